import type { ReviewReport } from "../model/review.js";
import { htmlReport } from "./document.js";

/** `ddd review --format html`. */
export function renderReviewReport(review: ReviewReport): string {
  const { ok, gateFailures, optOuts, warnings, ref } = review;
  return htmlReport({
    gate: { name: "Review", ok, gateFailures, optOuts, warnings, reservations: [] },
    subject: `against ${ref}`,
    review,
  });
}
