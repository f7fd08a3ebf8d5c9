import type { Codebase } from "../codebase/codebase.js";
import type { Files } from "../host/files.js";
import type { IntentReport, Violation } from "../model/architecture.js";
import { isError } from "../model/diagnostic.js";
import type { Concern } from "../model/intent.js";
import type { Project } from "../project/project.js";
import { type BaselineOptions, checkAgainstBaseline } from "./baseline-file.js";
import { type GatePolicy, structureGate } from "./gate.js";

/** Holds an open codebase to the concerns' rules. It decides no obligation, and does not save the cache. */
export async function checkRules(
  project: Project,
  { index }: Codebase,
  concerns: readonly Concern[],
  options: GatePolicy & BaselineOptions = {},
): Promise<IntentReport> {
  const { result, baseline } = await checkAgainstBaseline(project, index, concerns, options);
  const { ok, gateFailures, optOuts, warnings } = structureGate(result, options, baseline);
  const constraints = result.concerns.flatMap((concern) => concern.constraints);
  return {
    version: 1,
    ok,
    summary: {
      files: index.files.length,
      concerns: concerns.length,
      constraints: constraints.length,
      rules: constraints.reduce((sum, { rules }) => sum + rules.length, 0),
      violations: result.violations.length,
      computedImports: result.blindSpots.filter(({ code }) => code === "computed-import").length,
    },
    violations: withSource(project.files, result.violations),
    blindSpots: options.allowUnresolved ? [] : project.files.withSourceLines(result.blindSpots.filter(isError)),
    obligations: [],
    revisit: result.revisit,
    concerns: result.concerns,
    baseline,
    gateFailures,
    optOuts,
    warnings: project.files.withSourceLines(warnings),
  };
}

/** Adds each violation's line of source and, as the index knows only where things start, the end of its word. */
function withSource(files: Files, violations: readonly Violation[]): Violation[] {
  const located = violations.map((violation) => ({ location: violation, sourceLine: violation.sourceLine }));
  return files.withSourceLines(located).map(({ location: violation, sourceLine = "" }) => {
    const { line, column } = violation;
    const word = /^(?:(["'`]).*?\1|[\p{ID_Continue}$]+)/u.exec(sourceLine.slice(column - 1, column + 200));
    return {
      ...violation,
      endLine: violation.endLine ?? line,
      endColumn: violation.endColumn ?? column + (word?.[0].length ?? 1),
      sourceLine,
    };
  });
}
