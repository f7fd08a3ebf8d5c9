import type { Location, Place } from "./location.js";

/** Whether a requirement's own tests notice small changes to its code, which are called mutants. */
export interface Strength {
  readonly killed: number;
  /** It is 0, and so is the score, only if the requirement names no code and its tests run none. */
  readonly total: number;
  /** From 0 to 100, rounded down. */
  readonly score: number;
  /** The mutants that earned no credit, in the order of their places. Of very many, the first: `total - killed` counts all. */
  readonly survivors: readonly Survivor[];
  /** How many mutants earned no credit for the reason `unknown`. */
  readonly unknown: number;
}

export interface Survivor {
  readonly location: Location;
  /** The kind of change, as the mutation tool names it. */
  readonly mutator: string;
  readonly original: string;
  readonly replacement: string;
  /**
   * `survived`: the requirement's tests ran the change and passed. `not-reached`: none of them runs that code.
   * `unknown`: the report does not say what they would have done, as when the run stopped at another test's failure.
   */
  readonly reason: "survived" | "not-reached" | "unknown";
}

/** How many lines of the code that a requirement names were run. */
export interface CodeCoverage {
  readonly covered: number;
  readonly total: number;
  /** From 0 to 100, rounded down. */
  readonly percent: number;
  /** `suite`: by any test at all. `own`: by the requirement's own tests. */
  readonly by: "suite" | "own";
}

/** What is said of a mutant that earned a requirement no credit. */
export function survivorSentence(id: string, reason: Survivor["reason"]): string {
  if (reason === "unknown") return `the run does not show whether this change breaks anything that ${id} checks`;
  return `this change breaks nothing that ${id} checks${reason === "not-reached" ? ": none of its tests runs this code" : ""}`;
}

/** A test that cannot fail, with the test cases that it backs. */
export interface HollowTest {
  readonly testCases: readonly string[];
  readonly warning: { readonly message: string; readonly location?: Place };
}
