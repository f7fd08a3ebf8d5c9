import { type Command, Option } from "commander";
import { type EngineOptions, engineChoices } from "../../model/obligations.js";
import { addSynonym, type CommonFlags, defineCommand, jsonOption, positiveInteger, terminalFor } from "../command.js";

interface CompileFlags extends CommonFlags {
  readonly output?: string;
  readonly json?: boolean;
}

interface VerifyFlags extends CommonFlags, EngineOptions {
  readonly obligations?: string;
  readonly json?: boolean;
}

export function obligationCommands(): Command[] {
  return [compileCommand(), verifyCommand()];
}

/** The flags of `EngineOptions`, but for `--no-cache`, which a command may want for more than obligations. */
export function addEngineOptions(command: Command): Command {
  return command
    .optionsGroup("Model checking:")
    .addOption(new Option("--engine <engine>", "the model checker").choices(engineChoices).default("auto"))
    .option("--allow-skipped", "accept an obligation that the engine could not decide")
    .option("--timeout <seconds>", "the time limit of each run of the model checker (default: 120)", positiveInteger)
    .option("--length <steps>", "how far Apalache explores (default: from the parameters)", positiveInteger)
    .optionsGroup("Options:");
}

function compileCommand(): Command {
  const command = defineCommand(
    "compile",
    "Write a TLA+ obligation for each applied pattern.",
    "intent compile intent/ --output obligations",
  );
  return addSynonym(command, "out", "output")
    .argument("[path]", 'a folder of .intent files, or one file (default: configured, or "intent")')
    .option("-o, --output <dir>", "the folder to write (default: .loom/obligations)")
    .addOption(jsonOption())
    .action(async (path: string | undefined, flags: CompileFlags) => {
      const { compileObligations } = await import("../../obligations/folder.js");
      const { renderCompiled } = await import("../../obligations/text.js");
      const terminal = terminalFor(flags);
      const report = await compileObligations({ path, output: flags.output });
      terminal.gate("Compile", report, () => {
        if (flags.json) terminal.answerJson({ version: 1, ...report });
        else terminal.answer(renderCompiled(report.obligations, report.output, terminal.paint));
      });
    });
}

function verifyCommand(): Command {
  const command = defineCommand(
    "verify",
    "Model-check the obligations that `intent compile` wrote.",
    "intent verify --obligations obligations --engine tlc",
  ).option("--obligations <dir>", "the folder that `intent compile` wrote (default: .loom/obligations)");
  return addEngineOptions(command)
    .option("--no-cache", "decide everything afresh")
    .addOption(jsonOption())
    .action(async (flags: VerifyFlags) => {
      const { verifyObligations } = await import("../../obligations/folder.js");
      const { renderObligations, renderObligationTotals } = await import("../../obligations/text.js");
      const terminal = terminalFor(flags);
      const report = await verifyObligations({ ...flags, onProgress: terminal.onProgress });
      terminal.gate("Obligation", report, () => {
        if (flags.json) terminal.answerJson({ version: 1, ...report });
        else
          terminal.answer(
            renderObligations(report.obligations, terminal.paint) + renderObligationTotals(report.obligations),
          );
      });
    });
}
