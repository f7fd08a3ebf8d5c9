import type { Command } from "commander";
import type { CheckScenariosOptions } from "../../api/evidence.js";
import { addFormatOptions, type CommonFlags, collect, defineCommand, jsonOption, terminalFor } from "../command.js";
import { addReportOptions, type ReportFlags, reportSourcesOf } from "../report-options.js";

export function resultCommands(): Command[] {
  return [resultsCommand(), scenariosCommand()];
}

function resultsCommand(): Command {
  const command = defineCommand(
    "results",
    "Print what test reports hold, in one form for every runner.",
    "ddd results --from-junit target/surefire-reports --json",
  );
  return addReportOptions(command)
    .addOption(jsonOption())
    .action(async (flags: CommonFlags & ReportFlags & { json?: boolean }) => {
      const { readResults } = await import("../../results/read-results.js");
      const { renderResults, resultsDocument } = await import("../../results/text.js");
      const terminal = terminalFor(flags);
      const { onProgress } = terminal;
      const report = await readResults({ reports: reportSourcesOf(flags), run: flags.run, onProgress });
      terminal.diagnostics(report.warnings);
      if (flags.json) terminal.answerJson(resultsDocument(report));
      else terminal.answer(renderResults(report, terminal.paint));
    });
}

function scenariosCommand(): Command {
  const command = defineCommand(
    "scenarios",
    "Check that each Gherkin scenario has a passing test.",
    "ddd scenarios --feature features/checkout.feature --node shop/checkout --run",
  )
    .requiredOption("--feature <file>", "a .feature file, a folder or a glob (repeatable)", collect)
    .option("--node <node>", "the tests stand under a group called spec:<node> (default: each feature's own)")
    .option("--config <file>", "the sources of results (default: .agents/sdd/scenario-bridge.toml, else `reports`)")
    .option("--report <path>", "read this JUnit report in place of any configuration")
    .option("--root <folder>", "where the configuration and the reports are (default: the working directory)")
    .option("--feature-root <folder>", "where the feature is (default: --root)")
    .option("--run", "first run each source's command")
    .option("--require-fresh", "refuse a report that has no stamp")
    .option("--allow-stale", "let a report count although its inputs have changed")
    .option("--allow-skipped", "accept a scenario whose test was skipped")
    .option("--allow-run-errors", "accept a run that broke outside its tests");
  return addFormatOptions(command, ["text", "json", "toon"]).action(
    async (
      flags: CommonFlags & Omit<CheckScenariosOptions, "feature"> & { feature: [string, ...string[]]; format: string },
    ) => {
      const { checkFeatures, checkScenarios, namesSeveral } = await import("../../scenarios/check-scenarios.js");
      const { renderScenarios, scenariosDocument, toon } = await import("../../scenarios/text.js");
      const terminal = terminalFor(flags);
      const options = { ...flags, onProgress: terminal.onProgress };
      const [feature, ...more] = flags.feature;
      const report =
        more.length > 0 || namesSeveral(feature, flags)
          ? await checkFeatures({ ...options, features: flags.feature })
          : await checkScenarios({ ...options, feature });
      terminal.gate("Scenario", report, () => {
        if (flags.format === "json") terminal.answerJson(scenariosDocument(report));
        else if (flags.format === "toon") terminal.answer(toon(scenariosDocument(report)));
        else terminal.answer(renderScenarios(report, terminal.paint));
      });
    },
  );
}
