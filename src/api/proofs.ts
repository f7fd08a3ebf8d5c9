import type { DueProofsReport, ListProofsOptions, ProofHistoryReport } from "../proofs/list.js";
import type { ModelCheck, ProofReport } from "../proofs/report.js";
import type {
  CaptureProofOptions,
  ReplayProofsOptions,
  VouchForProofOptions,
  WaiveProofOptions,
} from "../proofs/run-proofs.js";

export type * from "../model/proofs.js";
export type { ProofOptions } from "../proofs/report.js";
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

const checkModel: ModelCheck = async (project, modelPath) =>
  (await import("../verify/validate.js")).modelErrors(project, modelPath);

/** `ddd done`: runs a requirement's gates, hashes its artifacts and records them as the baseline. */
export async function captureProof(options: CaptureProofOptions): Promise<ProofReport> {
  return (await import("../proofs/run-proofs.js")).captureProof(options, checkModel);
}

/** `ddd replay`: runs the proofs that are due again, and holds them to their baselines. */
export async function replayProofs(options: ReplayProofsOptions = {}): Promise<ProofReport> {
  return (await import("../proofs/run-proofs.js")).replayProofs(options, checkModel);
}

/** `ddd replay --waive`: replays a proof and accepts exactly the failures that it has now. */
export async function waiveProof(options: WaiveProofOptions): Promise<ProofReport> {
  return (await import("../proofs/run-proofs.js")).waiveProof(options, checkModel);
}

/** `ddd replay --manual`: records that a person checked a proof. It runs nothing. */
export async function vouchForProof(options: VouchForProofOptions): Promise<ProofReport> {
  return (await import("../proofs/run-proofs.js")).vouchForProof(options, checkModel);
}

/** `ddd replay --stale`: the proofs that a replay would take. It runs nothing. */
export async function listDueProofs(options: ListProofsOptions = {}): Promise<DueProofsReport> {
  return (await import("../proofs/list.js")).listDueProofs(options);
}

/** `ddd replay --history`: the audit log. */
export async function readProofHistory(options: ListProofsOptions = {}): Promise<ProofHistoryReport> {
  return (await import("../proofs/list.js")).readProofHistory(options);
}
