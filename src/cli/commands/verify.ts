import { type Command, Option } from "commander";
import {
  addFormatOptions,
  addModelArgument,
  addSynonym,
  collect,
  defineCommand,
  jsonOption,
  type ModelFlags,
  percentage,
  terminalFor,
} from "../command.js";
import { addReportOptions, minStrengthOption, type ReportFlags, reportSourcesOf } from "../report-options.js";
import { exitCodes } from "../terminal.js";

/** A command that reads a model and writes its reports into `.loom/`. */
function reportingCommand(name: string, description: string, example: string): Command {
  const command = addModelArgument(defineCommand(name, description, example));
  command.option("--out <dir>", "write .loom/ in this folder (default: the model's)");
  return addSynonym(command, "output", "out");
}

function whereOption(): Option {
  const help = "only the requirements that fit, and their descendants (repeatable)";
  return new Option("--where <attribute=value>", help).argParser(collect);
}

export function verdictCommands(): Command[] {
  return [verifyCommand(), validateCommand(), traceCommand()];
}

interface VerifyFlags extends ModelFlags, ReportFlags {
  readonly format: "text" | "json" | "github" | "junit";
  readonly regressions: boolean;
}

function verifyCommand(): Command {
  const command = reportingCommand(
    "verify",
    "Give each requirement a verdict from its evidence, and write .loom/verification.html.",
    "ddd verify --run --strict",
  )
    .addOption(whereOption())
    .optionsGroup("A stricter gate:")
    .option("--require-all", "fail unless every requirement is VERIFIED")
    .option("--min <percent>", "fail below this share of VERIFIED requirements", percentage)
    .addOption(minStrengthOption())
    .option("--require-fresh", "refuse a report that has no stamp")
    .option("--require-approved", "fail on a requirement that was never approved")
    .option("--strict", "--require-all and --require-fresh, and fail on any failed or hollow test")
    .option("--compare <verification.json>", "list the verdicts that changed since an earlier run")
    .option("--no-regressions", "with --compare, fail if a verdict got worse or a verified requirement vanished")
    .optionsGroup("A more lenient gate:")
    .option("--allow-stale", "let a report count although its inputs have changed")
    .option("--allow-suspect", "accept a requirement that changed after it was approved")
    .option("--allow-missing", "accept evidence that has no result")
    .option("--allow-run-errors", "accept a test run that broke outside its tests");
  addReportOptions(command, { measurements: true }).option("--only-stale", "with --run, leave out what is fresh");
  addFormatOptions(command, ["text", "json", "github", "junit"]);
  return command.action(async (model: string | undefined, flags: VerifyFlags) => {
    const terminal = terminalFor(flags);
    const { verifyRequirements } = await import("../../verify/verify.js");
    const { repositoryPaths } = await import("../../host/project-folder.js");
    const { verificationOutput } = await import("../../verify/output/formats.js");
    const report = await verifyRequirements({
      ...flags,
      model: model ?? flags.model,
      reports: reportSourcesOf(flags),
      noRegressions: flags.regressions ? undefined : true,
      jobSummary: flags.format === "github" ? process.env.GITHUB_STEP_SUMMARY : undefined,
      onProgress: terminal.onProgress,
    });
    const { answer, aside } = verificationOutput(report, flags.format, terminal.paint, repositoryPaths(process.cwd()));
    terminal.gate("Verification", report, () => {
      terminal.answer(answer);
      terminal.aside(aside);
    });
    terminal.hint(`Report: ${report.artifacts.find((path) => path.endsWith(".html"))}`);
  });
}

function validateCommand(): Command {
  return addModelArgument(
    defineCommand(
      "validate",
      "Check that the model is consistent, and that what it names exists.",
      "ddd validate model.ddd",
    ),
  )
    .addOption(jsonOption())
    .action(async (model: string | undefined, flags: ModelFlags & { json?: boolean }) => {
      const terminal = terminalFor(flags);
      const { validateModel } = await import("../../verify/validate.js");
      const { renderValidation } = await import("../../verify/output/text.js");
      const report = await validateModel({ model: model ?? flags.model });
      terminal.diagnostics(report.diagnostics);
      if (flags.json) terminal.answerJson(report);
      else terminal.answer(renderValidation(report));
      if (!report.ok) process.exitCode = report.consistent ? exitCodes.gateFailed : exitCodes.unusableInput;
    });
}

function traceCommand(): Command {
  return reportingCommand(
    "trace",
    "Show what has no test case, or which requirements a branch touches.",
    "ddd trace --changed origin/main",
  )
    .addOption(whereOption().conflicts("changed"))
    .option("--changed <ref>", "name what the changes since this git ref touch")
    .addOption(jsonOption())
    .action(
      async (
        argument: string | undefined,
        flags: ModelFlags & { json?: boolean; out?: string; changed?: string; where?: string[] },
      ) => {
        const terminal = terminalFor(flags);
        const model = argument ?? flags.model;
        if (flags.changed === undefined) {
          const { renderTraceability } = await import("../../verify/output/trace.js");
          const { traceRequirements } = await import("../../verify/trace.js");
          const { traceability, warnings } = await traceRequirements({ model, out: flags.out, where: flags.where });
          terminal.diagnostics(warnings);
          if (flags.json) terminal.answerJson(traceability);
          else terminal.answer(renderTraceability(traceability));
        } else {
          const { traceImpact } = await import("../../impact/trace-impact.js");
          const { renderImpact } = await import("../../impact/text.js");
          const { impact, warnings } = await traceImpact({ model, changed: flags.changed });
          terminal.diagnostics(warnings);
          if (flags.json) terminal.answerJson({ version: 1, ...impact });
          else terminal.answer(renderImpact(impact));
        }
      },
    );
}
