import { isDeepStrictEqual } from "node:util";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { ProofResult } from "../model/proofs.js";
import type { Requirement } from "../model/requirements.js";
import { counted } from "../model/wording.js";
import { type Claim, checksNothing, claimOf } from "./claim.js";
import { confinePlan, openProofContext, type ProofContext, proofNamed } from "./context.js";
import { listing, orphansBeside, type SurveyedProof, surveyProofs } from "./evidence.js";
import type { Observation } from "./observer.js";
import { type ModelCheck, type ProofReport, type ReplayProofsOptions, reportOf } from "./report.js";
import { isDue } from "./standing.js";
import {
  type CapturedProof,
  isCaptured,
  noChecks,
  type Occasion,
  replay,
  resultOf,
  type Verification,
} from "./verification.js";

export async function replayProofs(options: ReplayProofsOptions, checkModel: ModelCheck): Promise<ProofReport> {
  const context = await openProofContext(options, checkModel);
  const { project, model, modelErrors, ledger } = context;
  const named = options.id !== undefined;
  const proofs = named ? [proofNamed(context, options.id)] : surveyProofs(project, model.requirements);
  const isChosen = ({ standing }: SurveyedProof): boolean => named || options.force === true || isDue(standing);
  const chosen = proofs.filter(isChosen);
  for (const { requirement } of chosen) confinePlan(project, requirement);

  const results: ProofResult[] = [];
  const gateFailures = modelErrors.length > 0 ? [brokenModel(modelErrors)] : [];
  for (const proof of chosen) {
    const { requirement, record } = proof;
    const result = isCaptured(record) ? await rerun(context, requirement, record, replay) : neverCaptured(requirement);
    results.push(result);
    if (result.status !== "pass") gateFailures.push(failureOf(proof, result));
  }
  return reportOf({
    at: project.now(),
    results,
    notDue: proofs.filter((proof) => !isChosen(proof)).map(listing),
    stale: proofs.flatMap(({ standing }) => (standing.stale ? standing.staleAfterDays : [])),
    gateFailures,
    warnings: [
      ...proofs.flatMap(staleWarning),
      ...(named || modelErrors.length > 0 ? [] : orphansBeside(project, proofs)),
      ...(proofs.length === 0 && modelErrors.length === 0 ? [diagnostic("no-proofs", {})] : []),
      ...ledger.warnings,
    ],
  });
}

/** Runs a captured proof's plan as it now stands, and records what `conclude` makes of it. */
export async function rerun(
  { observer, ledger }: ProofContext,
  requirement: Requirement,
  proof: CapturedProof,
  conclude: (proof: CapturedProof, current: Claim & Observation, occasion: Occasion) => Verification,
): Promise<ProofResult> {
  const claim = claimOf(requirement);
  const current = { ...claim, ...(await observer.observe(claim, proof.verification_artifacts)) };
  const entry = await ledger.enter(requirement.id, (stored, occasion) =>
    isCaptured(stored) && isDeepStrictEqual(stored.verification_artifacts, proof.verification_artifacts)
      ? conclude(stored, current, occasion)
      : { ...conclude(proof, current, occasion), superseded: true },
  );
  return resultOf(entry, requirement.title);
}

function neverCaptured({ id, title }: Requirement): ProofResult {
  return { todo_id: id, title, status: "unknown", waived: false, manual: false, notes: "never captured", ...noChecks };
}

function failureOf({ requirement, record }: SurveyedProof, result: ProofResult): string {
  const { id } = requirement;
  if (!isCaptured(record)) return diagnostic("proof-not-captured", { id }).message;
  const step = checksNothing(claimOf(requirement))
    ? "Put the plan back, or delete its file in .verification/proofs."
    : `Mend it, accept the change with \`ddd done ${id}\`, or waive it with \`ddd replay ${id} --waive --reason "…"\`.`;
  return `${id} ${result.status === "fail" ? "does not hold" : "cannot be verified"}: ${result.notes}. ${step}`;
}

function brokenModel(errors: readonly Diagnostic[]): string {
  return `The model has ${counted(errors.length, "error")}, so proofs may have been missed. Run \`ddd validate\`.`;
}

function staleWarning({ requirement: { id, location }, standing }: SurveyedProof): Diagnostic[] {
  const overdue = standing.stale && standing.verifiedAt !== undefined;
  return overdue ? [diagnostic("stale-proof", { id, days: standing.staleAfterDays }, location)] : [];
}
