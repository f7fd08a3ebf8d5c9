import type { Diagnostic } from "../../model/diagnostic.js";
import type { RunError, TestResult } from "../../model/results.js";

/** What one report file holds. Its paths and messages are still as the runner wrote them. */
export interface Reading {
  readonly results: readonly TestResult[];
  readonly runErrors: readonly RunError[];
  readonly warnings?: readonly Diagnostic[];
}

/** Throws an `InputError` at `file` when the text is not a whole report of its format. */
export type Reader = (text: string, file: string) => Reading;

export function anyFailed(results: readonly TestResult[]): boolean {
  return results.some(({ status }) => status === "fail");
}
