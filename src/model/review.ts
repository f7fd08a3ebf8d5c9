import type { Gated } from "./gate.js";
import type { Impact } from "./impact.js";
import type { Place } from "./location.js";

/** Each kind of weakening with its headline, in the order that a review lists them. */
export const weakeningHeadlines = {
  "base-unreadable": "Base could not be read",
  "requirement-removed": "Requirement removed",
  "requirement-reworded": "Requirement reworded",
  "requirement-moved": "Requirement moved",
  "requirement-changed": "Requirement changed",
  "evidence-removed": "Evidence removed",
  "evidence-changed": "Evidence changed",
  "evidence-hollow": "New evidence cannot fail",
  "command-changed": "Command changed",
  "covers-narrowed": "Less code named",
  "proof-relaxed": "Proof plan relaxed",
  "test-removed": "Test removed",
  "test-skipped": "Test skipped",
  "test-inverted": "Test inverted",
  "test-changed": "Test checks less",
  "scenario-removed": "Scenario removed",
  "scenario-changed": "Scenario changed",
  "example-removed": "Example removed",
  "example-changed": "Example changed",
  "rule-removed": "Rule removed",
  "rule-relaxed": "Rule relaxed",
  "violation-hidden": "Violation hidden",
  "baseline-grown": "Baseline grew",
  "obligation-removed": "Obligation removed",
  "obligation-changed": "Obligation changed",
  "configuration-relaxed": "Configuration relaxed",
  "report-changed": "Report changed",
  "waiver-added": "Proof waived",
  "approval-added": "New approval",
  "attestation-added": "New attestation",
  "record-changed": "Record changed",
  "audit-log-rewritten": "Audit log rewritten",
} as const;

export type WeakeningKind = keyof typeof weakeningHeadlines;

/** One way in which a branch made the gate easier to pass. */
export interface Weakening {
  /** A hash of the kind, the subject and both texts. It outlasts edits around the change, and no edit of it. */
  readonly id: string;
  readonly kind: WeakeningKind;
  readonly subject: string;
  /** What the base had, a line for each thing. Null if it had nothing. */
  readonly before: string | null;
  /** What the branch has in its place. */
  readonly after: string | null;
  /** On the branch; for something that is gone, where the base had it. */
  readonly location: Place;
  /** The requirements that rest on it directly. */
  readonly requirements: readonly string[];
}

export interface AcceptedWeakening extends Weakening {
  readonly reason: string;
  readonly by: string;
  readonly at: string;
}

/** Something that the branch added to the specification. */
export interface Addition {
  readonly kind: "requirement" | "evidence" | "test" | "scenario" | "example" | "rule" | "obligation" | "report";
  readonly subject: string;
  readonly location: Place;
}

export interface ReviewReport extends Gated {
  readonly version: 1;
  readonly ref: string;
  /** The merge base. */
  readonly base: string;
  /** Those that nobody has accepted. */
  readonly weakenings: readonly Weakening[];
  readonly accepted: readonly AcceptedWeakening[];
  readonly added: readonly Addition[];
  readonly impact: Impact;
}
