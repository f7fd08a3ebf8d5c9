import type { IntentReport, RationaleReport } from "../model/architecture.js";
import type { CheckIntentOptions } from "./check-intent.js";
import type { DraftConcernOptions, DraftReport } from "./draft-concern.js";
import type { ExplainRationaleOptions } from "./explain-rationale.js";
import type { GraphArchitectureOptions, GraphReport } from "./graph-architecture.js";

export type {
  ConcernRationale,
  ConcernResult,
  IntentReport,
  ModuleGraph,
  RationaleReport,
  Violation,
} from "../model/architecture.js";
export type {
  CheckIntentOptions,
  DraftConcernOptions,
  DraftReport,
  ExplainRationaleOptions,
  GraphArchitectureOptions,
  GraphReport,
};

/** Holds the code to its concerns: their rules, their obligations and their revisit triggers. */
export async function checkIntent(options: CheckIntentOptions = {}): Promise<IntentReport> {
  return (await import("./check-intent.js")).checkIntent(options);
}

/** Why the architecture is as it is: each concern's reasons, what it rejected, and its rules in words. */
export async function explainRationale(options: ExplainRationaleOptions = {}): Promise<RationaleReport> {
  return (await import("./explain-rationale.js")).explainRationale(options);
}

/** The modules by layer and their dependencies, with those that break a rule marked. */
export async function graphArchitecture(options: GraphArchitectureOptions = {}): Promise<GraphReport> {
  return (await import("./graph-architecture.js")).graphArchitecture(options);
}

/** Writes a first concern that states the order of dependencies which the code has today. It overwrites nothing. */
export async function draftConcern(options: DraftConcernOptions = {}): Promise<DraftReport> {
  return (await import("./draft-concern.js")).draftConcern(options);
}
