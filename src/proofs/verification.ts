import { hashText } from "../host/hashes.js";
import type { LedgerEntry, Occasion } from "../host/ledger.js";
import { changesBetween, type Fingerprint, fingerprintOf } from "../model/fingerprint.js";
import type { ProofCheck, ProofChecks, ProofEventKind, ProofResult, ProofStatus } from "../model/proofs.js";
import { abridged } from "../model/wording.js";
import { type Artifacts, hashesOf } from "./artifacts.js";
import { type Claim, hashClaim } from "./claim.js";
import { driftOf } from "./drift.js";
import type { PlanRun } from "./gates/runner.js";
import type { CapturedArtifacts, CapturedGate, ProofRecord } from "./store.js";

/** The four things that can happen to a proof, each a pure step from the record before to the record after. */

export interface ProofTransition {
  readonly event: ProofEventKind;
  readonly record: ProofRecord;
  readonly checks: ProofChecks;
}

export type CapturedProof = ProofRecord & { readonly verification_artifacts: CapturedArtifacts };

export function isCaptured(record: ProofRecord | undefined): record is CapturedProof {
  return Boolean(record?.verification_artifacts);
}

export const noChecks: ProofChecks = { proofs: [], artifacts: [], changes: [] };

export function capture(id: string, claim: Claim, run: PlanRun, occasion: Occasion): ProofTransition {
  const baseline = baselineOf(run, occasion);
  const { checks } = driftOf({ ...claim, baseline }, { ...claim, ...run });
  const status = statusOf(checks);
  const record: ProofRecord = {
    version: 1,
    todo_id: id,
    ...claim,
    verification_artifacts: baseline,
    last_verified_at: occasion.timestamp,
    last_verified_status: status,
    last_verified_notes: status === "pass" ? "captured" : `captured while not passing: ${faultsOf(checks)}`,
    last_verified_by: "gates",
    last_verified_claim: hashClaim(claim),
  };
  return { event: "capture", record, checks };
}

export function replay(proof: CapturedProof, current: Claim & PlanRun, occasion: Occasion): ProofTransition {
  const { waiver } = proof;
  const baseline = proof.verification_artifacts;
  const { checks, fingerprints } = driftOf({ ...proof, baseline }, current, waiver?.covers);
  const status = statusOf(checks);
  const clean = fingerprints.length === 0;
  const waived = status === "pass" && !clean;
  const notes = waived && waiver ? waiver.reason : faultsOf(checks);
  const record: ProofRecord = {
    ...proof,
    last_verified_at: occasion.timestamp,
    last_verified_status: status,
    last_verified_notes: clean ? "all proofs passed, no drift" : notes,
    last_verified_by: waived ? "waiver" : "gates",
    last_verified_claim: hashClaim(current),
    accepted_artifacts: waived ? driftedArtifacts(proof, current.artifacts) : undefined,
    // Once the failure is mended its waiver is spent, and the same failure coming back is news.
    waiver: clean ? undefined : waiver,
  };
  return { event: "replay", record, checks };
}

/** A replay that accepts exactly the failures it finds. With none, it is a plain replay. */
export function waive(
  proof: CapturedProof,
  current: Claim & PlanRun,
  occasion: Occasion,
  reason: string,
): ProofTransition {
  const covers = [...driftOf({ ...proof, baseline: proof.verification_artifacts }, current).fingerprints];
  const waiver = { reason, actor: occasion.actor, timestamp: occasion.timestamp, covers };
  return { ...replay({ ...proof, waiver }, current, occasion), event: covers.length > 0 ? "waiver" : "replay" };
}

export function vouch(
  proof: CapturedProof,
  claim: Claim,
  artifacts: Artifacts,
  occasion: Occasion,
  notes: string,
): ProofTransition {
  const record: ProofRecord = {
    ...proof,
    last_verified_at: occasion.timestamp,
    last_verified_status: "pass",
    last_verified_notes: notes,
    last_verified_by: "manual",
    accepted_artifacts: driftedArtifacts(proof, artifacts),
    last_verified_claim: hashClaim(claim),
  };
  return { event: "manual", record, checks: noChecks };
}

function baselineOf({ gates, artifacts }: PlanRun, { timestamp, commit }: Occasion): CapturedArtifacts {
  const results = [...gates].map(
    ([
      proof_gate,
      { status, reason, identity, command, transcript, outputHash, mutation, reportWritten },
    ]): CapturedGate => ({
      proof_gate,
      status,
      reason,
      command,
      // A gate that runs no command has its outcome as its output.
      output_hash: outputHash ?? hashText(JSON.stringify([status, reason, identity, mutation])),
      output: transcript && [...transcript.lines],
      output_truncated: transcript?.truncated || undefined,
      mutation,
      report_written: reportWritten,
    }),
  );
  return {
    completed_at: timestamp,
    proof_plan_results: results,
    file_artifacts: [...artifacts.files],
    glob_version: 2,
    commit_hash: commit,
    repo_state_hash: hashText(JSON.stringify([commit, artifacts.files.map(({ path, hash }) => [path, hash])])),
  };
}

function isOpen({ status, waived }: ProofCheck): boolean {
  return status !== "pass" && !waived;
}

function statusOf({ proofs, artifacts, changes }: ProofChecks): ProofStatus {
  const open = [...proofs, ...artifacts, ...changes].filter(isOpen);
  if (open.length === 0) return "pass";
  return open.some(({ status }) => status === "fail") ? "fail" : "unknown";
}

function faultsOf({ proofs, artifacts, changes }: ProofChecks): string {
  return abridged([
    ...changes.filter(isOpen).map(({ part, reason }) => `${part} changed (${reason})`),
    ...proofs.filter(isOpen).map(({ gate, reason }) => `${gate} (${reason})`),
    ...artifacts.filter(isOpen).map(({ path, reason }) => `${path} (${reason})`),
  ]);
}

export function resultOf({ record, checks }: ProofTransition, title: string): ProofResult {
  const { waiver } = record;
  const applied = waiver && [...checks.proofs, ...checks.artifacts, ...checks.changes].some(({ waived }) => waived);
  return {
    todo_id: record.todo_id,
    title,
    status: record.last_verified_status,
    waived: record.last_verified_by === "waiver",
    manual: record.last_verified_by === "manual",
    notes: record.last_verified_notes,
    ...checks,
    ...(applied && { waiver: { reason: waiver.reason, actor: waiver.actor, timestamp: waiver.timestamp } }),
  };
}

/** The artifacts that differ from the capture, if any do. */
function driftedArtifacts({ verification_artifacts }: CapturedProof, now: Artifacts): Fingerprint | undefined {
  const changes = changesBetween(hashesOf(verification_artifacts.file_artifacts), hashesOf(now.files));
  return changes.length > 0 ? fingerprintOf(changes.map(({ name, after = "" }) => [name, after])) : undefined;
}

/** The step as the ledger takes it. */
export function entryOf(transition: ProofTransition): ProofTransition & LedgerEntry<ProofRecord> {
  const { event, record, checks } = transition;
  const waived = record.last_verified_by === "waiver";
  const logged = {
    event,
    status: record.last_verified_status,
    waived,
    notes: record.last_verified_notes,
    proofs: checks.proofs.map(({ gate, status, reason }) => ({ gate, status, reason })),
    artifacts_checked: checks.artifacts.length,
    artifacts: checks.artifacts
      .filter(({ status }) => status !== "pass")
      .map(({ path, status, reason }) => ({ path, status, reason })),
    waiver_reason: waived ? record.waiver?.reason : undefined,
  };
  return { ...transition, logged };
}
