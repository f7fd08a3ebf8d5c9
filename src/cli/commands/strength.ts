import type { Command } from "commander";
import { type CommonFlags, defineCommand, jsonOption, modelOption, positiveInteger, terminalFor } from "../command.js";
import { addReportOptions, minStrengthOption, type ReportFlags, reportSourcesOf } from "../report-options.js";

export function strengthCommand(): Command {
  const command = defineCommand(
    "strength",
    "Score each requirement by the changes to its code that its own tests notice. It runs Stryker, unless a mutation report is given or configured.",
    "ddd strength AC-002 --min-strength 80",
  )
    .summary("Measure whether each requirement's tests would notice wrong code.")
    .argument("[ids...]", "the requirements to measure, with their descendants (default: all)")
    .addOption(modelOption())
    .addOption(minStrengthOption())
    .option("--force", "try every mutant again, whatever an earlier run found")
    .option("--concurrency <count>", "how many test runners Stryker starts (default: its own)", positiveInteger)
    .option("--require-fresh", "refuse a report that has no stamp")
    .option("--allow-stale", "let a report count although its inputs have changed");
  return addReportOptions(command, { measurements: true })
    .addOption(jsonOption())
    .action(async (ids: string[], flags: CommonFlags & ReportFlags & { json?: boolean }) => {
      const terminal = terminalFor(flags);
      const { measureStrength } = await import("../../strength/measure.js");
      const { renderStrength } = await import("../../strength/text.js");
      const { onProgress } = terminal;
      const report = await measureStrength({ ...flags, ids, reports: reportSourcesOf(flags), onProgress });
      terminal.gate("Strength", report, () => {
        if (flags.json) terminal.answerJson(report);
        else terminal.answer(renderStrength(report, terminal.paint));
      });
    });
}
