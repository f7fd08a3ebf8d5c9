import type { Location } from "./location.js";

export const engineChoices = ["auto", "apalache", "tlc", "embedded", "none"] as const;
export type EngineChoice = (typeof engineChoices)[number];
export type EngineName = Exclude<EngineChoice, "auto">;

export interface EngineOptions {
  /** Default: `auto`, which is Apalache if it is installed, else TLC, else the embedded checker. */
  readonly engine?: EngineChoice;
  /** Lets an obligation that no engine could decide through the gate. */
  readonly allowSkipped?: boolean;
  /** Seconds for each run of the checker. Default: `timeouts.obligationSeconds`, else 120. */
  readonly timeout?: number;
  /** How many steps Apalache explores. Default: ten more than the sum of the parameters. */
  readonly length?: number;
  /** `false` decides everything afresh. */
  readonly cache?: boolean;
}

export type ObligationStatus = "pass" | "fail" | "error" | "skipped";

/** One `apply … refines`. */
export interface Refinement {
  readonly concern: string;
  readonly pattern: string;
  readonly target: string;
  readonly refines: string;
  /** Of the `apply`. */
  readonly location: Location;
}

export interface CompiledObligation extends Refinement {
  /** The module that was written. Its `.cfg` is beside it. */
  readonly module?: string;
  /** Why none was. */
  readonly problem?: string;
}

/** What became of a refinement. */
export interface ObligationResult extends Refinement {
  readonly status: ObligationStatus;
  readonly engine: EngineName;
  /** One or two sentences: how much was explored, or why it failed or was not decided. */
  readonly detail: string;
  /** How many states there are, when the engine has seen all of them. */
  readonly states?: number;
  /** The bound, when the engine has seen only the behaviours of up to so many steps. */
  readonly steps?: number;
  /** The property that does not hold. */
  readonly property?: string;
  readonly counterexample?: readonly CounterexampleStep[];
}

export interface CounterexampleStep {
  readonly action?: string;
  /** Each variable's value, as TLA+. */
  readonly state: Readonly<Record<string, string>>;
}
