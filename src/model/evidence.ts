import type { Place } from "./location.js";
import type { ObligationResult } from "./obligations.js";
import type { TestResult, TestStatus } from "./results.js";

export type EvidenceStatus = TestStatus | "missing";

/** How one piece of evidence came out. Every kind of evidence is reduced to this before the roll-up. */
export interface EvidenceOutcome {
  readonly status: EvidenceStatus;
  /** Why it did not pass. */
  readonly message?: string;
  /** Where it failed. */
  readonly location?: Place;
  readonly flaky?: boolean;
  /** A concern's obligations, each with whether the code was held to its spec. */
  readonly obligations?: readonly Pick<ObligationResult, "pattern" | "target" | "checked">[];
  /** What it was recorded for has changed since, or is not known. It is then `missing`, unless an opt-out lets it pass. */
  readonly stale?: boolean;
  /** Who checked it by hand. */
  readonly attestation?: {
    readonly by: string;
    readonly at: string;
    readonly commit: string | null;
    readonly note?: string;
    readonly attachments: readonly { readonly path: string; readonly hash: string }[];
  };
  /** The test results that it rests on. A verification leaves them out. */
  readonly results?: readonly TestResult[];
}

/** What becomes of a pass in a run that the gate refused. */
export function staleOutcome(refusal: string): EvidenceOutcome {
  return { status: "missing", stale: true, message: refusal };
}

const severity: Readonly<Record<EvidenceStatus, number>> = { pass: 0, skip: 1, missing: 2, fail: 3 };

/** The most pessimistic of several outcomes, the first among equals. */
export function worstOf<Outcome extends { readonly status: EvidenceStatus }>(
  outcomes: Iterable<Outcome>,
): Outcome | undefined {
  let worst: Outcome | undefined;
  for (const outcome of outcomes) {
    if (!worst || severity[outcome.status] > severity[worst.status]) worst = outcome;
  }
  return worst;
}
