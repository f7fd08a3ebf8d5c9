import { isDeepStrictEqual } from "node:util";
import { type Ledger, type Occasion, openLedger } from "../host/ledger.js";
import { type Diagnostic, diagnostic, InputError, inputError, isError } from "../model/diagnostic.js";
import type { ProofResult } from "../model/proofs.js";
import type { Requirement } from "../model/requirements.js";
import { counted } from "../model/wording.js";
import { openProject, type Project } from "../project/project.js";
import { ArtifactReader } from "./artifacts.js";
import { type Claim, checksNothing, claimOf } from "./claim.js";
import {
  isAhead,
  isDue,
  listing,
  orphansBeside,
  type PartlyReadModel,
  proofNamed,
  requirementNamed,
  type TrackedProof,
  trackedProofs,
} from "./evidence.js";
import { GateRunner, type PlanRun, pathsOf } from "./gates/runner.js";
import { type ModelCheck, type ProofOptions, type ProofReport, reportOf } from "./report.js";
import { type ProofRecord, proofKind } from "./store.js";
import {
  type CapturedProof,
  capture,
  entryOf,
  isCaptured,
  noChecks,
  type ProofTransition,
  replay,
  resultOf,
  vouch,
  waive,
} from "./verification.js";

export interface CaptureProofOptions extends ProofOptions {
  /** The requirement. */
  readonly id: string;
}

export async function captureProof(options: CaptureProofOptions, checkModel: ModelCheck): Promise<ProofReport> {
  const context = await openProofContext(options, checkModel);
  const { project, runner, ledger, modelErrors } = context;
  const requirement = requirementNamed(context, options.id);
  const { id, location } = requirement;
  const claim = claimOf(requirement);
  if (checksNothing(claim)) {
    throw modelErrors.length > 0 ? new InputError(modelErrors) : inputError("no-proof-plan", { id }, location);
  }
  confinePlan(project, requirement);
  // A damaged proof is refused now, and not after the gates have run.
  ledger.store.find(id);

  const run = await runner.run(claim);
  const entry = await ledger.enter(id, (stored, occasion) =>
    entryOf({
      ...capture(id, claim, run, occasion),
      event: isCaptured(stored) ? "recapture" : "capture",
    }),
  );
  const result = resultOf(entry, requirement.title);
  const early = requirement.status === "Done" ? [] : [diagnostic("proof-before-done", { id }, location)];
  return reportOf({
    at: project.now(),
    results: [result],
    gateFailures:
      result.status === "pass" ? [] : [`${id} was ${result.notes}. Mend that, then run \`ddd done ${id}\` again.`],
    warnings: [...early, ...ledger.warnings],
  });
}

export interface ReplayProofsOptions extends ProofOptions {
  /** Replay this requirement's proof, due or not. Default: those that are due. */
  readonly id?: string;
  /** Replay every proof. */
  readonly force?: boolean;
}

export async function replayProofs(options: ReplayProofsOptions, checkModel: ModelCheck): Promise<ProofReport> {
  const context = await openProofContext(options, checkModel);
  const { project, model, modelErrors, ledger } = context;
  const named = options.id !== undefined;
  const proofs = named ? [proofNamed(project, context, options.id)] : trackedProofs(project, model.requirements);
  const isChosen = ({ standing }: TrackedProof): boolean => named || options.force === true || isDue(standing);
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
      ...proofs.flatMap((proof) => staleWarning(proof, project.now())),
      ...(named || modelErrors.length > 0 ? [] : orphansBeside(project, proofs)),
      ...(proofs.length === 0 && modelErrors.length === 0 ? [diagnostic("no-proofs", {})] : []),
      ...ledger.warnings,
    ],
  });
}

/** Runs a captured proof's plan as it now stands, and records what `conclude` makes of it. */
async function rerun(
  { runner, ledger }: ProofContext,
  requirement: Requirement,
  proof: CapturedProof,
  conclude: (proof: CapturedProof, current: Claim & PlanRun, occasion: Occasion) => ProofTransition,
): Promise<ProofResult> {
  const claim = claimOf(requirement);
  const current = { ...claim, ...(await runner.run(claim, proof.verification_artifacts)) };
  const { verification, record } = await ledger.enter(requirement.id, (stored, occasion) => {
    // If the capture was replaced while the gates ran, their result is logged and the new capture left alone.
    const stands = isCaptured(stored) && isDeepStrictEqual(stored.verification_artifacts, proof.verification_artifacts);
    const verification = entryOf(conclude(stands ? stored : proof, current, occasion));
    return { verification, logged: verification.logged, record: stands ? verification.record : undefined };
  });
  if (!record) ledger.warnings.push(diagnostic("proof-superseded", requirement));
  return resultOf(verification, requirement.title);
}

function neverCaptured({ id, title }: Requirement): ProofResult {
  return { todo_id: id, title, status: "unknown", waived: false, manual: false, notes: "never captured", ...noChecks };
}

function failureOf({ requirement, record }: TrackedProof, result: ProofResult): string {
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

function staleWarning({ requirement: { id, location }, standing }: TrackedProof, now: Date): Diagnostic[] {
  const overdue = standing.stale && standing.verifiedAt !== undefined;
  return overdue
    ? [
        diagnostic(
          "stale-proof",
          { id, days: standing.staleAfterDays, ahead: isAhead(standing.verifiedAt, now) },
          location,
        ),
      ]
    : [];
}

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

/** One of two ways for a person to make a proof pass. Both are logged, and shown wherever the proof is. */
export async function waiveProof(options: WaiveProofOptions, checkModel: ModelCheck): Promise<ProofReport> {
  const reason = requiredText(options.reason, '--waive needs --reason "…", saying why the failure is acceptable.');
  const context = await openProofContext(options, checkModel);
  const { project, ledger } = context;
  const { requirement, record } = proofNamed(project, context, options.id);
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
  const { requirement, record } = proofNamed(project, context, options.id);
  const claim = claimOf(requirement);
  const before = captured(record, requirement).verification_artifacts;
  const artifacts = new ArtifactReader(project).read(claim.artifact_patterns, before);
  const entry = await ledger.enter(requirement.id, (stored, occasion) =>
    entryOf(vouch(captured(stored, requirement), claim, artifacts, occasion, notes)),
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

/** A model, and the means to run and record its proofs. */
interface ProofContext extends PartlyReadModel {
  readonly project: Project;
  readonly runner: GateRunner;
  readonly ledger: Ledger<ProofRecord>;
}

async function openProofContext(options: ProofOptions, checkModel: ModelCheck): Promise<ProofContext> {
  const project = await openProject(options, options.model);
  const modelPath = project.modelPath(options.model);
  const [{ model, diagnostics }, ledger] = await Promise.all([
    project.modelWithErrors(modelPath),
    openLedger(project, proofKind),
  ]);
  project.inputs.treatAsSpecifications(model.sources);
  const modelErrors = diagnostics.filter(isError);
  const validate = (): Promise<readonly Diagnostic[]> => checkModel(project, modelPath);
  const runner = new GateRunner(project, {
    head: ledger.commit,
    validate,
    modelIsBroken: modelErrors.length > 0,
    claims: model.requirements.map(claimOf),
  });
  return { project, model, modelErrors, runner, ledger };
}

/** Refuses a plan that names a path outside the project, before anything is run. */
function confinePlan(project: Project, requirement: Requirement): void {
  for (const path of pathsOf(claimOf(requirement))) project.confinedPath(path, requirement.proof?.location);
}
