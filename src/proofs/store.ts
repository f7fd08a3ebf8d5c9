import * as z from "zod/mini";
import { fingerprintSchema, type RecordKind } from "../host/records.js";
import { proofStatuses } from "../model/proofs.js";

const status = z.enum(proofStatuses);
const timestamp = z.iso.datetime({ offset: true });
const count = z.int().check(z.nonnegative());

const gateResult = z.object({
  proof_gate: z.string(),
  status,
  reason: z.optional(z.string()),
  command: z.optional(z.string()),
  output_hash: z.optional(z.string()),
  /** The normalised lines, kept so that a change can be shown. */
  output: z.optional(z.array(z.string())),
  output_truncated: z.optional(z.boolean()),
  /** For an `acceptance:` gate in a plan with commands: whether one of them wrote the report before it was read. */
  report_written: z.optional(z.boolean()),
  mutation: z.optional(z.object({ total: count, killed: count, survived: count, errors: count })),
});

const fileArtifact = z.object({ path: z.string(), hash: z.string(), size: count });

const proofRecord = z.object({
  version: z.literal(1),
  todo_id: z.string(),
  title: z.string(),
  proof_plan: z.array(z.string()),
  artifact_patterns: z.array(z.string()),
  critical: z.boolean(),
  verification_policy: z.string().check(z.regex(/^\d+$/)),
  verification_artifacts: z.nullable(
    z.object({
      completed_at: timestamp,
      proof_plan_results: z.array(gateResult),
      file_artifacts: z.array(fileArtifact),
      /** How the artifact patterns were read. Absent for version 1. */
      glob_version: z.optional(z.literal(2)),
      // Held to hexadecimal, since it becomes an argument of git.
      commit_hash: z.nullable(z.string().check(z.regex(/^[0-9a-f]{4,64}$/))),
      repo_state_hash: z.string(),
    }),
  ),
  last_verified_at: z.nullable(timestamp),
  last_verified_status: status,
  last_verified_notes: z.string(),
  last_verified_by: z.enum(["gates", "waiver", "manual"]),
  /** A hash of the title and plan that the last verification was about. */
  last_verified_claim: z.string(),
  /** The artifacts that differed from the capture when a waiver or a manual check let it pass; "" for one gone. */
  accepted_artifacts: z.optional(fingerprintSchema),
  waiver: z.optional(z.object({ reason: z.string(), actor: z.string(), timestamp, covers: z.array(z.string()) })),
});

/** `.verification/proofs/<id>.json`. */
export type ProofRecord = z.output<typeof proofRecord>;
export type CapturedArtifacts = NonNullable<ProofRecord["verification_artifacts"]>;
export type CapturedGate = z.output<typeof gateResult>;
export type CapturedFile = z.output<typeof fileArtifact>;

export const proofKind: RecordKind<ProofRecord> = {
  what: "proof",
  version: 1,
  schema: proofRecord,
  folder: ".verification/proofs",
  idField: "todo_id",
};
