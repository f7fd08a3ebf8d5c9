import type { GateOptions } from "../model/gate.js";
import type { Project } from "../project/project.js";
import type { Assessment, Measurements } from "./assess.js";
import { hasStoredRuns } from "./stored-runs.js";

export { findHollowTests } from "./hollow.js";
export { survivorsOf } from "./survivors.js";
export { strengthLines } from "./text.js";

/** Nothing, with nothing loaded, for a project that neither measures strength nor asks for it. */
export async function assessStrength(
  project: Project,
  given: Measurements,
  options: GateOptions,
): Promise<Assessment | undefined> {
  if (given.reports.length === 0 && options.minStrength === undefined && !hasStoredRuns(project)) return undefined;
  return (await import("./assess.js")).assess(project, given, options);
}
