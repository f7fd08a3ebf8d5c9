import type { CaptureProofOptions } from "./capture.js";
import type { DueProofsReport, ListProofsOptions, ProofHistoryReport } from "./list.js";
import type { VouchForProofOptions, WaiveProofOptions } from "./overrule.js";
import type { ProofReport, ReplayProofsOptions } from "./report.js";

export type * from "../model/proofs.js";
export type { ProofOptions } from "./report.js";
export type {
  CaptureProofOptions,
  DueProofsReport,
  ListProofsOptions,
  ProofHistoryReport,
  ProofReport,
  ReplayProofsOptions,
  VouchForProofOptions,
  WaiveProofOptions,
};

/** `ddd done`: runs a requirement's gates, hashes its artifacts and records them as the baseline. */
export async function captureProof(options: CaptureProofOptions): Promise<ProofReport> {
  return (await import("./capture.js")).captureProof(options);
}

/** `ddd replay`: runs the proofs that are due again, and holds them to their baselines. */
export async function replayProofs(options: ReplayProofsOptions = {}): Promise<ProofReport> {
  return (await import("./replay.js")).replayProofs(options);
}

/** `ddd replay --waive`: replays a proof and accepts exactly the failures that it has now. */
export async function waiveProof(options: WaiveProofOptions): Promise<ProofReport> {
  return (await import("./overrule.js")).waiveProof(options);
}

/** `ddd replay --manual`: records that a person checked a proof. It runs nothing. */
export async function vouchForProof(options: VouchForProofOptions): Promise<ProofReport> {
  return (await import("./overrule.js")).vouchForProof(options);
}

/** `ddd replay --stale`: the proofs that a replay would take. It runs nothing. */
export async function listDueProofs(options: ListProofsOptions = {}): Promise<DueProofsReport> {
  return (await import("./list.js")).listDueProofs(options);
}

/** `ddd replay --history`: the audit log. */
export async function readProofHistory(options: ListProofsOptions = {}): Promise<ProofHistoryReport> {
  return (await import("./list.js")).readProofHistory(options);
}
