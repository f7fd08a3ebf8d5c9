import { diagnostic, InputError, inputError } from "../model/diagnostic.js";
import type { Requirement } from "../model/requirements.js";
import { claimOf } from "./claim.js";
import { confinePlan, openProofContext, proofNamed } from "./context.js";
import type { ProofRecord } from "./record.js";
import { rerun } from "./replay.js";
import { type ModelCheck, type ProofOptions, type ProofReport, reportOf } from "./report.js";
import { type CapturedProof, isCaptured, resultOf, vouch, waive } from "./verification.js";

/** The two ways for a person to make a proof pass. Both are logged, and shown wherever the proof is. */

export interface WaiveProofOptions extends ProofOptions {
  readonly id: string;
  /** Why the failure is acceptable. */
  readonly reason: string;
}

export interface VouchForProofOptions extends ProofOptions {
  readonly id: string;
  /** What was checked, and how. */
  readonly notes: string;
}

export async function waiveProof(options: WaiveProofOptions, checkModel: ModelCheck): Promise<ProofReport> {
  const reason = requiredText(options.reason, '--waive needs --reason "…", saying why the failure is acceptable.');
  const context = await openProofContext(options, checkModel);
  const { project, ledger } = context;
  const { requirement, record } = proofNamed(context, options.id);
  confinePlan(project, requirement);
  const result = await rerun(context, requirement, captured(record, requirement), (proof, current, occasion) =>
    waive(proof, current, occasion, reason),
  );
  const needless = result.waived ? [] : [diagnostic("nothing-to-waive", requirement)];
  return reportOf({
    at: project.now(),
    results: [result],
    gateFailures: [],
    warnings: [...needless, ...ledger.warnings],
  });
}

export async function vouchForProof(options: VouchForProofOptions, checkModel: ModelCheck): Promise<ProofReport> {
  const notes = requiredText(options.notes, '--manual needs --notes "…", saying what was checked.');
  const context = await openProofContext(options, checkModel);
  const { project, ledger, modelErrors } = context;
  if (modelErrors.length > 0) throw new InputError(modelErrors);
  const { requirement } = proofNamed(context, options.id);
  const entry = await ledger.enter(requirement.id, (stored, occasion) =>
    vouch(captured(stored, requirement), claimOf(requirement), occasion, notes),
  );
  const results = [resultOf(entry, requirement.title)];
  return reportOf({ at: project.now(), results, gateFailures: [], warnings: ledger.warnings });
}

function requiredText(text: string | undefined, cause: string): string {
  if (!text?.trim()) throw inputError("invalid-usage", { cause });
  return text.trim();
}

function captured(record: ProofRecord | undefined, { id, location }: Requirement): CapturedProof {
  if (!isCaptured(record)) throw inputError("proof-not-captured", { id }, location);
  return record;
}
