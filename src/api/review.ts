import type { ReviewReport } from "../model/review.js";
import type { ReviewOptions } from "../review/review.js";

export type { AcceptedWeakening, Addition, Weakening, WeakeningKind } from "../model/review.js";
export type { ReviewOptions, ReviewReport };

/** `ddd review`: how a branch made the gate easier to pass, what it added, and what it touches. */
export async function reviewChanges(options: ReviewOptions): Promise<ReviewReport> {
  return (await import("../review/review.js")).reviewChanges(options);
}
