import type { CompileObligationsOptions, CompileReport } from "./compile-obligations.js";
import type { ObligationsReport } from "./gate.js";
import type { VerifyObligationsOptions } from "./verify-obligations.js";

export type {
  CompiledObligation,
  CounterexampleStep,
  EngineChoice,
  EngineOptions,
  ObligationResult,
  ObligationStatus,
} from "../model/obligations.js";
export type { CompileObligationsOptions, CompileReport, ObligationsReport, VerifyObligationsOptions };

/** Writes a TLA+ module and its `.cfg` for every `apply … refines`, as `intent compile` does. */
export async function compileObligations(options?: CompileObligationsOptions): Promise<CompileReport> {
  return (await import("./compile-obligations.js")).compileObligations(options);
}

/** Decides the obligations in a compiled folder, as `intent verify` does. */
export async function verifyObligations(options?: VerifyObligationsOptions): Promise<ObligationsReport> {
  return (await import("./verify-obligations.js")).verifyObligations(options);
}
