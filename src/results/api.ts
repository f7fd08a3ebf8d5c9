import type { CheckScenariosOptions, CheckScenariosReport } from "../scenarios/check-scenarios.js";
import type { ReadResultsOptions, ReadResultsReport } from "./read-results.js";

export type { ReportFormat, ReportSource, RunError, TestResult, TestStatus } from "../model/results.js";
export type { ScenarioBinding, ScenarioState } from "../scenarios/binding.js";
export type { CheckScenariosOptions, CheckScenariosReport, ReadResultsOptions, ReadResultsReport };

/** Reads test reports of any format into one list. It gates nothing. */
export async function readResults(options: ReadResultsOptions = {}): Promise<ReadResultsReport> {
  return (await import("./read-results.js")).readResults(options);
}

/** Binds each scenario of a feature to the tests that prove it. It writes nothing. */
export async function checkScenarios(options: CheckScenariosOptions): Promise<CheckScenariosReport> {
  return (await import("../scenarios/check-scenarios.js")).checkScenarios(options);
}
