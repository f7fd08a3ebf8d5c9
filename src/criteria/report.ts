import type { Gated } from "../model/gate.js";
import type { Location } from "../model/location.js";

/** How one `command` entry came out. */
export interface CommandOutcome {
  readonly status: "pass" | "fail";
  /** Absent when it was ended or never started. */
  readonly exitCode?: number;
  readonly timedOut: boolean;
  /** Why it failed. */
  readonly message?: string;
  /** The end of its output, when it failed. */
  readonly output?: string;
}

export interface CriterionResult extends CommandOutcome {
  readonly requirement: string;
  readonly testCase: string;
  readonly command: string;
  readonly expects?: string;
  readonly location: Location;
}

export interface CriteriaReport extends Gated {
  readonly version: 1;
  readonly summary: { readonly criteria: number; readonly passed: number; readonly failed: number };
  readonly criteria: readonly CriterionResult[];
}
