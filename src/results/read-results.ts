import { type Diagnostic, inputError } from "../model/diagnostic.js";
import type { RunError, TestResult } from "../model/results.js";
import { openProject, type ProjectOptions } from "../project/project.js";
import { gatherReports, type ReportOptions } from "./sources.js";

export interface ReadResultsOptions extends ProjectOptions, ReportOptions {}

export interface ReadResultsReport {
  /** In the order of the reports, and of the rows in each. */
  readonly results: readonly TestResult[];
  readonly runErrors: readonly RunError[];
  readonly warnings: readonly Diagnostic[];
}

/** Reads test reports of any format into one list. It gates nothing. */
export async function readResults(options: ReadResultsOptions = {}): Promise<ReadResultsReport> {
  const project = await openProject(options);
  const { reports, warnings } = await gatherReports(project, options);
  if (reports.length === 0) throw inputError("no-report", undefined);
  return {
    results: reports.flatMap(({ results }) => results),
    runErrors: reports.flatMap(({ runErrors }) => runErrors),
    warnings,
  };
}
