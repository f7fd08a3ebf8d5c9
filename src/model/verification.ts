import type { EvidenceOutcome } from "./evidence.js";
import type { Freshness, InputChange } from "./fingerprint.js";
import type { Gated } from "./gate.js";
import type { Location } from "./location.js";
import type { ProofStanding } from "./proofs.js";
import type { Evidence, RequirementStatus, RequirementType, SourceSummary } from "./requirements.js";
import type { RunError, TestResult } from "./results.js";
import type { KeptRequirements } from "./selection.js";
import type { CodeCoverage, Strength } from "./strength.js";

export type { CodeCoverage, Strength, Survivor } from "./strength.js";

/** From worst to best. Losing the last test case is a step down from having one that has not passed yet. */
export const verdicts = ["FAILING", "UNTESTED", "UNVERIFIED", "VERIFIED"] as const;
export type Verdict = (typeof verdicts)[number];
export type TestCaseStatus = Exclude<Verdict, "UNTESTED">;

/** `.loom/verification.json`. Its paths are relative to the project root. */
export interface Verification {
  readonly version: 1;
  /** Only under `--where`. */
  readonly selection?: KeptRequirements;
  readonly sources?: readonly SourceSummary[];
  readonly testCases: Readonly<Record<string, TestCaseVerdict>>;
  readonly requirements: Readonly<Record<string, RequirementVerdict>>;
  readonly summary: VerdictCounts;
  readonly diagnostics: {
    /** Results that match nothing in the model. */
    readonly unknownTests: readonly ReportedTest[];
    /** Results of declared tests that have no `verifies`. */
    readonly unlinkedTests: readonly ReportedTest[];
    /** Test cases with no evidence. */
    readonly unmappedTestCases: readonly string[];
    readonly runErrors: readonly RunError[];
  };
  readonly provenance: Provenance;
}

/** Which code a verification is about, and whether its reports are about the same. */
export interface Provenance {
  /** Null outside a git repository. */
  readonly commit: string | null;
  /** Whether the project's files differ from that commit. */
  readonly dirty: boolean;
  readonly reports: readonly ReportProvenance[];
}

export interface ReportProvenance {
  readonly path: string;
  readonly freshness: Freshness;
  /** The commit that was checked out when it was stamped. */
  readonly commit?: string;
  /** What has changed since then. */
  readonly changed?: readonly string[];
}

export interface ApprovalStanding {
  /** It is `suspect` once something that was approved has changed. */
  readonly status: "approved" | "suspect";
  readonly by: string;
  readonly at: string;
  readonly commit: string | null;
  readonly reason?: string;
  /** Each with its text as it was approved, and as it is. */
  readonly changes: readonly InputChange[];
}

export type ReportedTest = Pick<TestResult, "name" | "suite" | "status">;

export interface VerdictCounts {
  readonly verified: number;
  readonly failing: number;
  readonly untested: number;
  readonly unverified: number;
  readonly total: number;
}

export interface TestCaseVerdict {
  readonly status: TestCaseStatus;
  readonly backing: readonly Backing[];
  /** The first of `requirements`. */
  readonly requirement: string;
  readonly requirements: readonly string[];
  /** It stands for the tests that carry its requirement's id. */
  readonly implicit?: true;
  readonly title?: string;
  readonly location: Location;
  /** The reports that hold its results, by their `path` in the provenance. */
  readonly reports?: readonly string[];
}

/** One piece of a test case's evidence, and how it came out. */
export interface Backing extends EvidenceOutcome {
  readonly kind: Evidence["kind"];
  readonly name: string;
  readonly suite?: string;
  /** The glob that a test must be in. */
  readonly file?: string;
}

export interface RequirementVerdict {
  readonly verdict: Verdict;
  /** Its own and its descendants'. */
  readonly testCaseIds: readonly string[];
  readonly failingTestCaseIds: readonly string[];
  /** The two lists were cut short, as they are only above a hundred levels of descendants. The verdict is exact. */
  readonly abridged?: true;
  readonly title: string;
  readonly type: RequirementType;
  /** The first of `parents`. */
  readonly parent?: string;
  readonly parents: readonly string[];
  readonly description?: string;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly status?: RequirementStatus;
  readonly proof?: ProofStanding;
  /** Absent when no mutant of its code was measured. */
  readonly strength?: Strength;
  /** Absent without a coverage report, or when it names no code. */
  readonly coverage?: CodeCoverage;
  readonly approval?: ApprovalStanding;
  readonly location: Location;
}

/** Rounded down, so that 100 means all. */
export function percentOf(part: number, whole: number): number {
  return whole === 0 ? 100 : Math.floor((100 * part) / whole);
}

/** A verification with what the gate made of it. */
export interface VerificationOutcome extends Gated {
  readonly verification: Verification;
  /** The project root, as seen from the working directory. The verification's paths are relative to it. */
  readonly root: string;
  readonly missing: { readonly tests: number; readonly otherEvidence: number };
  readonly comparison?: Comparison;
}

export interface VerdictChange {
  readonly id: string;
  readonly before: Verdict;
  readonly after: Verdict;
}

export interface Comparison {
  readonly worse: readonly VerdictChange[];
  readonly better: readonly VerdictChange[];
  /** In the earlier run, and no longer in the model. */
  readonly vanished: readonly Omit<VerdictChange, "after">[];
  /** In the model, and not in the earlier run. */
  readonly added: readonly Omit<VerdictChange, "before">[];
}
