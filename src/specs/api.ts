import type { CriteriaReport } from "../criteria/report.js";
import type { RunCriteriaOptions } from "../criteria/run-criteria.js";
import type { SpecsReport } from "./report.js";
import type { RunSpecsOptions } from "./run-specs.js";

export type { CriterionResult } from "../criteria/report.js";
export type { DocumentResult, ExampleResult, Slot, SpecFailure, StepResult } from "./report.js";
export type { CriteriaReport, RunCriteriaOptions, RunSpecsOptions, SpecsReport };

/** Runs the executable markdown, as `ddd specs` does. */
export async function runSpecs(options: RunSpecsOptions = {}): Promise<SpecsReport> {
  return (await import("./run-specs.js")).runSpecs(options);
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
