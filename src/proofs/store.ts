import * as z from "zod/mini";
import { hashText } from "../host/hashes.js";
import { type RecordFormat, readRecord } from "../host/records.js";
import { inputError } from "../model/diagnostic.js";
import { proofStatuses } from "../model/proofs.js";
import { quoted } from "../model/wording.js";
import type { Project } from "../project/project.js";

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
  waiver: z.optional(z.object({ reason: z.string(), actor: z.string(), timestamp, covers: z.array(z.string()) })),
});

/** `.verification/proofs/<id>.json`. */
export type ProofRecord = z.output<typeof proofRecord>;
export type Baseline = NonNullable<ProofRecord["verification_artifacts"]>;
export type CapturedGate = z.output<typeof gateResult>;
export type CapturedFile = z.output<typeof fileArtifact>;

export const proofFormat: RecordFormat<ProofRecord> = { what: "proof", version: 1, schema: proofRecord };

/** Where the ledger is, from the project root. */
export const proofsFolder = ".verification/proofs";
export const logFile = ".verification/verification_events.jsonl";
export const attributesFile = ".verification/.gitattributes";
/** An empty folder, so git never sees one that a killed process left. */
export const lockFolder = ".verification/proofs.lock";

/** The names that an id's proof may have. `plain` is absent when some file system would refuse or change it. */
function fileNamesOf(id: string): { readonly plain?: string; readonly hashed: string } {
  const portable = /^[\p{L}\p{N}\p{M}_-]+$/u.test(id) && Buffer.byteLength(id) <= 200;
  const windowsDevice = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i.test(id);
  const hashed = `${id.slice(0, 40).replace(/[^\w-]/g, "_")}~${hashText(id).slice(-12)}.json`;
  return portable && !windowsDevice ? { plain: `${id}.json`, hashed } : { hashed };
}

/** Equal for names that are one file on macOS or Windows. */
function folded(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

interface StoredProof {
  readonly path: string;
  readonly record: ProofRecord;
}

export function findProof(project: Project, id: string): StoredProof | undefined {
  const { plain, hashed } = fileNamesOf(id);
  for (const name of plain ? [hashed, plain] : [hashed]) {
    const path = pathOf(project, name);
    const record = readRecord(project.files, path, proofFormat);
    if (record?.todo_id === id) return { path, record };
    // Where file names ignore case, the plain name opens the proof of an id that differs only in case.
    if (record && folded(record.todo_id) !== folded(id)) {
      const cause = `its todo_id is ${quoted(record.todo_id)}, not ${quoted(id)}`;
      throw inputError("damaged-record", { what: "proof", cause }, { file: project.files.shown(path) });
    }
  }
  return undefined;
}

/** The proofs that these ids have. Most ids have none, and cost no call to the file system. */
export function findProofs(project: Project, ids: readonly string[]): Map<string, StoredProof> {
  const names = new Set(storedNames(project).map(folded));
  const anyHashed = [...names].some((name) => name.includes("~"));
  const found = new Map<string, StoredProof>();
  for (const id of ids) {
    const listed = names.has(folded(`${id}.json`)) || (anyHashed && names.has(folded(fileNamesOf(id).hashed)));
    const stored = listed && findProof(project, id);
    if (stored) found.set(id, stored);
  }
  return found;
}

/** Where an id's first proof goes: `<id>.json`, unless that would be another proof's file on some system. */
export function pathForNewProof(project: Project, id: string): string {
  const { plain, hashed } = fileNamesOf(id);
  const free = plain !== undefined && !storedNames(project).some((name) => folded(name) === folded(plain));
  return pathOf(project, free ? plain : hashed);
}

/** The paths of the stored proofs that are not among these. */
export function proofsOtherThan(project: Project, paths: readonly string[]): string[] {
  const known = new Set(paths.map(folded));
  return storedNames(project)
    .map((name) => pathOf(project, name))
    .filter((path) => !known.has(folded(path)));
}

function storedNames(project: Project): string[] {
  const folder = project.path(proofsFolder);
  if (!project.files.kind(folder)) return [];
  return project.files.list(folder, "folder of proofs").filter((name) => name.endsWith(".json"));
}

function pathOf(project: Project, name: string): string {
  return project.confinedPath(`${proofsFolder}/${name}`);
}
