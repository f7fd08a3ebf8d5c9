import type { Command } from "commander";
import { type CommonFlags, defineCommand, jsonOption, modelOption, terminalFor } from "../command.js";

interface SpecsFlags extends CommonFlags {
  readonly grep?: string;
  readonly acceptDrift?: boolean;
  readonly json?: boolean;
}

interface CriteriaFlags extends CommonFlags {
  readonly model?: string;
  readonly json?: boolean;
}

export function specCommands(): Command[] {
  return [specsCommand(), criteriaCommand()];
}

function specsCommand(): Command {
  return defineCommand(
    "specs",
    "Run the examples in markdown documents, and notice any that stopped running.",
    "ddd specs docs/pricing.md --grep Discounts",
  )
    .argument("[paths...]", "run only the documents at or under these paths")
    .option("--grep <text>", "run only the examples whose headings or sentences contain the text")
    .option("--accept-drift", "make the documents as they are now the baseline")
    .addOption(jsonOption())
    .action(async (paths: string[], flags: SpecsFlags) => {
      const terminal = terminalFor(flags);
      const { runSpecs } = await import("../../specs/run-specs.js");
      const { renderSpecs } = await import("../../specs/text.js");
      const toStderr = (chunk: Uint8Array): void => {
        terminal.clearProgress();
        process.stderr.write(chunk);
      };
      const { grep, acceptDrift } = flags;
      const onOutput = flags.quiet ? undefined : toStderr;
      const report = await runSpecs({ paths, grep, acceptDrift, onOutput, onProgress: terminal.onProgress });
      terminal.gate("Specs", report, () =>
        flags.json ? terminal.answerJson(report) : terminal.answer(renderSpecs(report, terminal.paint)),
      );
    });
}

function criteriaCommand(): Command {
  return defineCommand(
    "criteria",
    "Run the commands that the model names as evidence.",
    "ddd criteria US-001 --model model.ddd",
  )
    .argument("[id]", "a requirement, with its descendants, or a test case (default: all)")
    .addOption(modelOption())
    .addOption(jsonOption())
    .action(async (id: string | undefined, flags: CriteriaFlags) => {
      const terminal = terminalFor(flags);
      const { runCriteria } = await import("../../criteria/run-criteria.js");
      const { renderCriteria } = await import("../../criteria/text.js");
      const report = await runCriteria({ id, model: flags.model, onProgress: terminal.onProgress });
      terminal.gate("Criteria", report, () =>
        flags.json ? terminal.answerJson(report) : terminal.answer(renderCriteria(report, terminal.paint)),
      );
    });
}
