import type { VerificationOutcome } from "../../model/verification.js";
import type { Paint } from "../../output/text.js";
import { json } from "../../output/text.js";
import { verificationAnnotations, verificationJunit } from "./ci.js";
import { renderVerification, summaryLine } from "./text.js";

/** What goes to stdout, and to stderr when stdout is one document that has no room for the summary line. */
export function verificationOutput(
  outcome: VerificationOutcome,
  format: "text" | "json" | "github" | "junit",
  paint: Paint,
): { answer: string; aside: string } {
  const summary = `${summaryLine(outcome)}\n`;
  switch (format) {
    case "text":
      return { answer: renderVerification(outcome, paint), aside: "" };
    case "github":
      return { answer: verificationAnnotations(outcome), aside: "" };
    case "json":
      return { answer: json({ ...outcome.verification, comparison: outcome.comparison }), aside: summary };
    case "junit":
      return { answer: verificationJunit(outcome), aside: summary };
  }
}
