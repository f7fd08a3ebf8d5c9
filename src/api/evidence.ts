import type { CriteriaReport, RunCriteriaOptions } from "../criteria/run-criteria.js";
import type { ReadResultsOptions, ReadResultsReport } from "../results/read-results.js";
import type {
  CheckFeaturesOptions,
  CheckFeaturesReport,
  CheckScenariosOptions,
  CheckScenariosReport,
} from "../scenarios/check-scenarios.js";
import type { SpecsReport } from "../specs/report.js";
import type { RunSpecsOptions } from "../specs/run-specs.js";

export type { ReportFormat, ReportSource, RunError, TestResult, TestStatus } from "../model/results.js";
export type { ScenarioBinding, ScenarioState } from "../scenarios/bind.js";
export type {
  CheckFeaturesOptions,
  CheckFeaturesReport,
  CheckScenariosOptions,
  CheckScenariosReport,
  ReadResultsOptions,
  ReadResultsReport,
};

/** Reads test reports of any format into one list. It gates nothing. */
export async function readResults(options: ReadResultsOptions = {}): Promise<ReadResultsReport> {
  return (await import("../results/read-results.js")).readResults(options);
}

/** Binds each scenario of a feature to the tests that prove it. It writes nothing. */
export async function checkScenarios(options: CheckScenariosOptions): Promise<CheckScenariosReport> {
  return (await import("../scenarios/check-scenarios.js")).checkScenarios(options);
}

/** Like `checkScenarios` for many features, with one run of the tests and one gate. */
export async function checkFeatures(options: CheckFeaturesOptions): Promise<CheckFeaturesReport> {
  return (await import("../scenarios/check-scenarios.js")).checkFeatures(options);
}

export type { CriterionResult } from "../criteria/run-criteria.js";
export type { DocumentResult, ExampleResult, Slot, SpecFailure, StepResult } from "../specs/report.js";
export type { CriteriaReport, RunCriteriaOptions, RunSpecsOptions, SpecsReport };

/** Runs the executable markdown, as `ddd specs` does. */
export async function runSpecs(options: RunSpecsOptions = {}): Promise<SpecsReport> {
  return (await import("../specs/run-specs.js")).runSpecs(options);
}

/** Runs all of the executable markdown, and makes it the baseline as it is now. */
export function acceptDrift(
  options: Omit<RunSpecsOptions, "acceptDrift" | "paths" | "grep"> = {},
): Promise<SpecsReport> {
  return runSpecs({ ...options, acceptDrift: true });
}

/** Runs the model's `command` evidence, as `ddd criteria` does. */
export async function runCriteria(options: RunCriteriaOptions = {}): Promise<CriteriaReport> {
  return (await import("../criteria/run-criteria.js")).runCriteria(options);
}
