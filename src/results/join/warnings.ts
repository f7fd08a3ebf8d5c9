import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import type { RequirementsModel } from "../../model/requirements.js";
import type { TestReport } from "../../model/results.js";
import type { Join } from "./join.js";
import { strayTagWarnings } from "./tags.js";

export function joinWarnings(model: RequirementsModel, reports: readonly TestReport[], join: Join): Diagnostic[] {
  return [
    ...idleReports(reports, join),
    ...unscoredFailures(join),
    ...strayTagWarnings(join.strayTags, model),
    ...looseNames(model, join),
  ];
}

/** A report that added nothing is most likely the wrong file, and must not vanish silently. */
function idleReports(reports: readonly TestReport[], join: Join): Diagnostic[] {
  const unknown = new Set(join.unknown);
  return reports
    .filter(({ results }) => results.every((result) => unknown.has(result)))
    .map(({ label, results }) =>
      diagnostic("report-added-nothing", { label, count: results.length, generated: join.expected.declaresTests }),
    );
}

/** They decide no verdict, but a red test run must not pass for a green one. */
function unscoredFailures({ unknown, unlinked }: Join): Diagnostic[] {
  const tests = [...unknown, ...unlinked].filter(({ status }) => status === "fail").map(({ name }) => name);
  return tests.length > 0 ? [diagnostic("unscored-failures", { tests })] : [];
}

function looseNames(model: RequirementsModel, join: Join): Diagnostic[] {
  return model.testCases
    .flatMap(({ evidence }) => evidence)
    .flatMap((entry) => {
      const test = entry.kind === "test" && entry.suite === undefined && join.expected.find(entry.name, undefined);
      if (!test) return [];
      const suites = [...new Set(join.runs.get(test)?.flatMap(({ suite }) => suite ?? []))];
      return suites.length > 1
        ? [diagnostic("test-in-several-suites", { name: test.name, suites }, entry.location)]
        : [];
    });
}
