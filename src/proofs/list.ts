import { readAuditLog } from "../host/audit-log.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { ListedProof, ProofEvent } from "../model/proofs.js";
import { openProject } from "../project/project.js";
import { isDue, listing, orphansBeside, proofNamed, trackedProofs } from "./evidence.js";
import type { ProofOptions } from "./report.js";

export interface ListProofsOptions extends ProofOptions {
  /** Only this requirement. */
  readonly id?: string;
}

export interface DueProofsReport {
  readonly version: 1;
  readonly summary: { readonly total: number; readonly due: number; readonly stale: number };
  readonly due: readonly ListedProof[];
  readonly warnings: readonly Diagnostic[];
}

export interface ProofHistoryReport {
  readonly version: 1;
  /** Oldest first. */
  readonly events: readonly ProofEvent[];
  readonly warnings: readonly Diagnostic[];
}

export async function listDueProofs(options: ListProofsOptions = {}): Promise<DueProofsReport> {
  const project = await openProject(options, options.model);
  const { model } = await project.model(options.model);
  const { id } = options;
  const proofs =
    id === undefined
      ? trackedProofs(project, model.requirements)
      : [proofNamed(project, { model, modelErrors: [] }, id)];
  const due = proofs.filter(({ standing }) => isDue(standing)).map(listing);
  return {
    version: 1,
    summary: { total: proofs.length, due: due.length, stale: due.filter(({ stale }) => stale).length },
    due,
    warnings: id === undefined ? orphansBeside(project, proofs) : [],
  };
}

/** It needs no model, so the history of a requirement that is gone can still be read. */
export async function readProofHistory(options: ListProofsOptions = {}): Promise<ProofHistoryReport> {
  const { events, warnings } = readAuditLog(await openProject(options, options.model));
  const id = options.id?.normalize("NFC");
  return {
    version: 1,
    events: events.filter(({ todo_id }) => id === undefined || todo_id.normalize("NFC") === id),
    warnings,
  };
}
