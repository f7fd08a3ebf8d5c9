import type { CheckIntentOptions } from "../architecture/check.js";
import type { DraftConcernOptions, DraftReport } from "../architecture/draft.js";
import type { GraphArchitectureOptions, GraphReport } from "../architecture/graph.js";
import type { ExplainRationaleOptions } from "../architecture/rationale.js";
import type { TranslateRulesOptions, TranslationReport } from "../architecture/translate/translate.js";
import type { IntentReport, RationaleReport } from "../model/architecture.js";
import type { CompileObligationsOptions, CompileReport, VerifyObligationsOptions } from "../obligations/folder.js";
import type { ObligationsReport } from "../obligations/gate.js";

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
  TranslateRulesOptions,
  TranslationReport,
};

/** Holds the code to its concerns: their rules, their obligations and their revisit triggers. */
export async function checkIntent(options: CheckIntentOptions = {}): Promise<IntentReport> {
  return (await import("../architecture/check.js")).checkIntent(options);
}

/** Why the architecture is as it is: each concern's reasons, what it rejected, and its rules in words. */
export async function explainRationale(options: ExplainRationaleOptions = {}): Promise<RationaleReport> {
  return (await import("../architecture/rationale.js")).explainRationale(options);
}

/** The modules by layer and their dependencies, with those that break a rule marked. */
export async function graphArchitecture(options: GraphArchitectureOptions = {}): Promise<GraphReport> {
  return (await import("../architecture/graph.js")).graphArchitecture(options);
}

/** Writes a first concern that states the order of dependencies which the code has today. It overwrites nothing. */
export async function draftConcern(options: DraftConcernOptions = {}): Promise<DraftReport> {
  return (await import("../architecture/draft.js")).draftConcern(options);
}

/** Writes another tool's rules as a concern, and says of each how well it came over. It overwrites nothing. */
export async function translateRules(options: TranslateRulesOptions): Promise<TranslationReport> {
  return (await import("../architecture/translate/translate.js")).translateRules(options);
}

export type {
  CodeParameter,
  CompiledObligation,
  CounterexampleStep,
  DriverResult,
  EngineChoice,
  EngineOptions,
  Mismatch,
  ObligationResult,
  ObligationStatus,
  TracesResult,
} from "../model/obligations.js";
export type { CompileObligationsOptions, CompileReport, ObligationsReport, VerifyObligationsOptions };

/** Writes a TLA+ module and its `.cfg` for every `apply … refines`, as `intent compile` does. */
export async function compileObligations(options?: CompileObligationsOptions): Promise<CompileReport> {
  return (await import("../obligations/folder.js")).compileObligations(options);
}

/** Decides the obligations in a compiled folder, as `intent verify` does. */
export async function verifyObligations(options?: VerifyObligationsOptions): Promise<ObligationsReport> {
  return (await import("../obligations/folder.js")).verifyObligations(options);
}
