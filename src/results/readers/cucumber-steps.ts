import type { TestResult } from "../../model/results.js";
import { quoted } from "../../model/wording.js";

export interface StepOutcome {
  /** Absent for a hook. */
  readonly text?: string;
  /** In lower case. */
  readonly status: string;
  readonly message?: string;
}

/** A scenario passes when it has steps and all passed. Undefined, ambiguous and pending fail, as in a strict run. */
export function scenarioOutcome(steps: readonly StepOutcome[]): Pick<TestResult, "status" | "message"> {
  const broken = steps.find(({ status }) => status !== "passed" && status !== "skipped");
  if (broken) {
    const subject = broken.text === undefined ? "A hook" : `The step ${quoted(broken.text)}`;
    const predicate = broken.status === "failed" ? "failed" : `is ${broken.status}`;
    return { status: "fail", message: `${subject} ${predicate}. ${broken.message ?? ""}` };
  }
  const skipped = steps.find(({ status }) => status === "skipped");
  if (skipped) return { status: "skip", message: skipped.message };
  return steps.some(({ text }) => text !== undefined)
    ? { status: "pass" }
    : { status: "skip", message: "It has no steps." };
}

/** The JVM names a feature by a URI: `classpath:shop/cart.feature`, `file:src/cart.feature`. */
export function featurePath(uri: string): string {
  return uri.replace(/^(classpath:\/?|file:(?!\/))/, "");
}
