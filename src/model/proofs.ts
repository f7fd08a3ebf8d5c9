import type { ProofPlan } from "./requirements.js";

/** Fields in snake case are stored or printed as JSON under those names. */

export const proofStatuses = ["pass", "fail", "unknown"] as const;
export type ProofStatus = (typeof proofStatuses)[number];

/** A proof's last recorded state, known without running anything. */
export interface ProofStanding {
  readonly status: ProofStatus;
  /** It was never verified, or longer ago than its plan allows. */
  readonly stale: boolean;
  /** It passes only because its failures were waived. */
  readonly waived: boolean;
  /** It passes because someone said so, with nothing run. */
  readonly manual: boolean;
  readonly staleAfterDays: number;
  readonly verifiedAt?: string;
  /** The artifacts that have changed since then, which make its status `unknown`. */
  readonly changed?: readonly string[];
  /** What failed, or the reason for the waiver, or the notes of the manual check. */
  readonly notes?: string;
}

export function staleAfterDays(plan: Pick<ProofPlan, "critical" | "staleAfterDays">): number {
  return plan.staleAfterDays ?? (plan.critical ? 30 : 90);
}

/** How one gate, artifact or part of the requirement came out. */
export interface ProofCheck {
  readonly status: ProofStatus;
  /** Why it did not pass, as a short clause. */
  readonly reason?: string;
  /** The evidence for `reason`, a line each: failed tests, the end of a command's output. */
  readonly details?: readonly string[];
  /** It did not pass, and a waiver covers exactly this. */
  readonly waived?: boolean;
}

export interface MutationSummary {
  readonly total: number;
  readonly killed: number;
  readonly survived: number;
  readonly errors: number;
}

export interface GateCheck extends ProofCheck {
  readonly gate: string;
  /** Lines of output that went (`- `) and came (`+ `) since capture. */
  readonly diff?: readonly string[];
  readonly mutation?: MutationSummary;
}

export interface ArtifactCheck extends ProofCheck {
  /** From the project root. */
  readonly path: string;
  readonly expected?: string;
  readonly actual?: string;
}

/** A way in which the requirement is no longer the one that was captured. */
export interface RequirementChange extends ProofCheck {
  readonly part: "title" | "plan";
}

export interface ProofChecks {
  readonly proofs: readonly GateCheck[];
  readonly artifacts: readonly ArtifactCheck[];
  readonly changes: readonly RequirementChange[];
}

export interface Waiver {
  readonly reason: string;
  readonly actor: string;
  readonly timestamp: string;
}

/** One proof, as it was just captured, replayed or checked by hand. */
export interface ProofResult extends ProofChecks {
  readonly todo_id: string;
  readonly title: string;
  readonly status: ProofStatus;
  readonly waived: boolean;
  readonly manual: boolean;
  /** What `last_verified_notes` now says. */
  readonly notes: string;
  readonly waiver?: Waiver;
}

/** A proof that is listed and not run. */
export interface ListedProof {
  readonly todo_id: string;
  readonly title: string;
  readonly status: ProofStatus;
  readonly stale: boolean;
  readonly waived: boolean;
  readonly manual: boolean;
  readonly last_verified_at: string | null;
  readonly last_verified_notes: string | null;
  /** The days after which it goes stale. */
  readonly verification_policy: string;
}

/** What a capture or a replay found. */
export interface ProofRun {
  readonly version: 1;
  readonly verified_at: string;
  readonly summary: {
    readonly total: number;
    /** Including those that are waived. */
    readonly passed: number;
    readonly failed: number;
    readonly unknown: number;
    readonly waived: number;
    /** The proofs that were stale when the run began. */
    readonly stale: number;
  };
  /** The shortest policy among the stale proofs, in days. Absent when none is stale. */
  readonly stale_after_days?: number;
  readonly results: readonly ProofResult[];
  readonly not_due: readonly ListedProof[];
}

/** What can happen to a proof. */
export const proofActs = ["capture", "recapture", "replay", "manual", "waiver"] as const;
export const proofEventKinds = [...proofActs, "approval", "attestation", "acceptance"] as const;
export type ProofEventKind = (typeof proofEventKinds)[number];

/** One line of the audit log. `todo_id` is its subject, and only an act on a proof has gates and artifacts. */
export interface ProofEvent {
  readonly version: 1;
  readonly timestamp: string;
  readonly event: ProofEventKind;
  readonly todo_id: string;
  readonly actor: string;
  readonly status: ProofStatus;
  readonly waived: boolean;
  readonly notes: string;
  readonly commit_hash: string | null;
  readonly proofs: readonly Pick<GateCheck, "gate" | "status" | "reason">[];
  readonly artifacts_checked: number;
  /** Only those that did not pass. */
  readonly artifacts: readonly Pick<ArtifactCheck, "path" | "status" | "reason">[];
  readonly waiver_reason?: string;
}
