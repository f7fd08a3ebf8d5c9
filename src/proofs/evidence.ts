import { RecordStore } from "../host/records.js";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import { changesBetween, describeChanges, fingerprintOf, type InputChange } from "../model/fingerprint.js";
import type { ListedProof, ProofStanding } from "../model/proofs.js";
import type { Requirement, RequirementsModel } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { daysBetween } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { ArtifactReader, hashesOf } from "./artifacts.js";
import { claimOf, hashClaim } from "./claim.js";
import { waivedArtifacts } from "./drift.js";
import { type ProofRecord, proofKind } from "./store.js";

/** The state of each requirement that is captured, or is `Done` and has a plan. It hashes artifacts, and runs nothing. */
export function proofStandings(project: Project, model: RequirementsModel): Map<string, ProofStanding> {
  const reader = new ArtifactReader(project);
  return new Map(
    trackedProofs(project, model.requirements).map(({ requirement: { id }, standing, record }) => {
      const changes = standing.status === "pass" && record ? changedArtifacts(record, reader) : [];
      if (changes.length === 0) return [id, standing];
      const notes = `since it was last verified, ${describeChanges(changes)}`;
      return [id, { ...standing, status: "unknown", notes, changed: changes.map(({ name }) => name) }];
    }),
  );
}

function changedArtifacts(record: ProofRecord, reader: ArtifactReader): InputChange[] {
  const captured = record.verification_artifacts?.file_artifacts ?? [];
  const verified = Object.entries({ ...hashesOf(captured), ...record.accepted_artifacts }).filter(([, hash]) => hash);
  const now = reader.read(record.artifact_patterns, record.verification_artifacts);
  // A record may lack `accepted_artifacts`, and then only its waiver tells what was accepted.
  const onlyWaived = record.last_verified_by === "waiver" && !record.accepted_artifacts;
  const waived = onlyWaived ? waivedArtifacts(now, captured, record.waiver?.covers ?? []) : [];
  return changesBetween(fingerprintOf(verified), hashesOf(now.files)).filter(({ name }) => !waived.includes(name));
}

/** Proofs that were never captured and critical ones gone stale, as `proofs.enforce` has them reported. */
export function enforceProofs(project: Project, model: RequirementsModel): Diagnostic[] {
  const enforce = project.configuration.proofs?.enforce ?? "off";
  if (enforce === "off") return [];
  const severity = enforce === "fail" ? "error" : "warning";
  return trackedProofs(project, model.requirements)
    .flatMap(({ requirement: { id, proof }, standing: { stale, verifiedAt, staleAfterDays: days } }) => {
      if (!proof || !stale) return [];
      if (verifiedAt === undefined) return [diagnostic("proof-not-captured", { id }, proof.location)];
      const ahead = isAhead(verifiedAt, project.now());
      return proof.critical ? [diagnostic("stale-critical-proof", { id, days, ahead }, proof.location)] : [];
    })
    .map((each) => ({ ...each, severity }));
}

/** A requirement that is captured, or that should be. */
export interface TrackedProof {
  readonly requirement: Requirement;
  readonly standing: ProofStanding;
  /** Absolute, like `record` only when it is stored. */
  readonly path?: string;
  readonly record?: ProofRecord;
}

export function trackedProofs(project: Project, requirements: readonly Requirement[]): TrackedProof[] {
  const now = project.now();
  const stored = new RecordStore(project, proofKind).findAll(requirements.map(({ id }) => id));
  return requirements.flatMap((requirement) => {
    const found = stored.get(requirement.id);
    const standing = standingOf(requirement, found?.record, now);
    return standing ? [{ requirement, standing, ...found }] : [];
  });
}

/** A warning for each stored proof that is not among those of the whole model. */
export function orphansBeside(project: Project, tracked: readonly TrackedProof[]): Diagnostic[] {
  const paths = tracked.flatMap(({ path }) => path ?? []);
  return new RecordStore(project, proofKind)
    .otherThan(paths)
    .map((path) => diagnostic("orphaned-proof", {}, { file: project.files.shown(path) }));
}

export function listing({ requirement, standing }: TrackedProof): ListedProof {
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

/** Nothing for a requirement that owes no proof yet: one that was never captured, and has no plan or is not `Done`. */
function standingOf(requirement: Requirement, record: ProofRecord | undefined, now: Date): ProofStanding | undefined {
  if (!record && !(requirement.proof && requirement.status === "Done")) return undefined;
  const claim = claimOf(requirement);
  const staleAfterDays = Number(claim.verification_policy);
  const unknown = { status: "unknown", waived: false, manual: false, staleAfterDays } as const;
  if (!record?.verification_artifacts) return { ...unknown, stale: true, notes: "never captured" };

  const verifiedAt = record.last_verified_at ?? undefined;
  const ahead = isAhead(verifiedAt, now);
  const stale = verifiedAt === undefined || ahead || daysBetween(verifiedAt, now) > staleAfterDays;
  if (record.last_verified_status === "pass" && ahead) {
    return { ...unknown, stale, verifiedAt, notes: "its last verification is dated in the future" };
  }
  // A pass says nothing about a title or plan that was written after it.
  if (record.last_verified_status === "pass" && record.last_verified_claim !== hashClaim(claim)) {
    return { ...unknown, stale, verifiedAt, notes: "its title or plan changed since it was last verified" };
  }
  return {
    status: record.last_verified_status,
    stale,
    waived: record.last_verified_by === "waiver",
    manual: record.last_verified_by === "manual",
    staleAfterDays,
    verifiedAt,
    notes: record.last_verified_notes,
  };
}

/** A date in the future would never grow old. Up to a day is allowed for clocks that are set differently. */
export function isAhead(verifiedAt: string | undefined, now: Date): boolean {
  return verifiedAt !== undefined && daysBetween(verifiedAt, now) < -1;
}

export function isDue({ status, stale }: ProofStanding): boolean {
  return stale || status !== "pass";
}

/** A model, as far as it could be read. */
export interface PartlyReadModel {
  readonly model: RequirementsModel;
  readonly modelErrors: readonly Diagnostic[];
}

export function requirementNamed({ model, modelErrors }: PartlyReadModel, id: string): Requirement {
  const found = model.requirements.find((requirement) => requirement.id.normalize("NFC") === id.normalize("NFC"));
  if (found) return found;
  // The requirement may well be there, in the part that could not be read.
  if (modelErrors.length > 0) throw new InputError(modelErrors);
  const ids = model.requirements.map((requirement) => requirement.id);
  throw inputError("unknown-proof", { id, suggestion: nearestName(id, ids) });
}

/** Asking for a proof by name says that it should be there, whatever the requirement's status. */
export function proofNamed(project: Project, read: PartlyReadModel, id: string): TrackedProof {
  const requirement = requirementNamed(read, id);
  const [proof] = trackedProofs(project, [{ ...requirement, status: "Done" }]);
  if (!proof) throw inputError("no-proof-plan", requirement, requirement.location);
  return proof;
}
