import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { ListedProof, ProofStanding } from "../model/proofs.js";
import type { Requirement, RequirementsModel } from "../model/requirements.js";
import type { Project } from "../project/project.js";
import type { ProofRecord } from "./record.js";
import { standingOf } from "./standing.js";
import { findProofs, proofsOtherThan } from "./stored-proofs.js";

export { readAuditLog as proofHistory } from "./audit-log.js";

/** The last recorded state of each requirement that is captured, or is `Done` and has a plan. It runs nothing. */
export function proofStandings(project: Project, model: RequirementsModel): Map<string, ProofStanding> {
  return new Map(
    surveyProofs(project, model.requirements).map(({ requirement, standing }) => [requirement.id, standing]),
  );
}

/** Proofs that were never captured and critical ones gone stale, as `proofs.enforce` has them reported. */
export function enforceProofs(project: Project, model: RequirementsModel): Diagnostic[] {
  const enforce = project.configuration.proofs?.enforce ?? "off";
  if (enforce === "off") return [];
  const severity = enforce === "fail" ? "error" : "warning";
  return surveyProofs(project, model.requirements)
    .flatMap(({ requirement: { id, proof }, standing: { stale, verifiedAt, staleAfterDays: days } }) => {
      if (!proof || !stale) return [];
      if (verifiedAt === undefined) return [diagnostic("proof-not-captured", { id }, proof.location)];
      return proof.critical ? [diagnostic("stale-critical-proof", { id, days }, proof.location)] : [];
    })
    .map((finding) => ({ ...finding, severity }));
}

/** A requirement that is captured, or that should be. */
export interface SurveyedProof {
  readonly requirement: Requirement;
  readonly standing: ProofStanding;
  /** Absolute, like `record` only when it is stored. */
  readonly path?: string;
  readonly record?: ProofRecord;
}

export function surveyProofs(project: Project, requirements: readonly Requirement[]): SurveyedProof[] {
  const now = project.now();
  const stored = findProofs(
    project,
    requirements.map(({ id }) => id),
  );
  return requirements.flatMap((requirement) => {
    const found = stored.get(requirement.id);
    const standing = standingOf(requirement, found?.record, now);
    return standing ? [{ requirement, standing, ...found }] : [];
  });
}

/** A warning for each stored proof that a survey of the whole model did not reach. */
export function orphansBeside(project: Project, surveyed: readonly SurveyedProof[]): Diagnostic[] {
  const paths = surveyed.flatMap(({ path }) => path ?? []);
  return proofsOtherThan(project, paths).map((path) =>
    diagnostic("orphaned-proof", {}, { file: project.files.shown(path) }),
  );
}

export function listing({ requirement, standing }: SurveyedProof): ListedProof {
  const { status, stale, waived, manual, verifiedAt = null, notes = null } = standing;
  return {
    todo_id: requirement.id,
    title: requirement.title,
    status,
    stale,
    waived,
    manual,
    last_verified_at: verifiedAt,
    last_verified_notes: notes,
    verification_policy: String(standing.staleAfterDays),
  };
}
