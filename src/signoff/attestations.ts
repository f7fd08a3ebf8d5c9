import * as z from "zod/mini";
import { hashContent, hashText } from "../host/hashes.js";
import { spelledOnDisk } from "../host/project-folder.js";
import { fingerprintSchema, occasionFields, type RecordKind, RecordStore } from "../host/records.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import { changesBetween, describeChanges, type Fingerprint, fingerprintOf } from "../model/fingerprint.js";
import {
  type Evidence,
  type EvidenceOf,
  plainText,
  type RequirementsModel,
  type TestCase,
  wordingOf,
} from "../model/requirements.js";
import { counted, daysBetween } from "../model/wording.js";
import type { EvidenceProvider } from "../project/evidence-provider.js";
import { type NamedCode, resolveCode, textOf } from "../project/named-code.js";
import type { Project } from "../project/project.js";

const attestation = z.object({
  version: z.literal(1),
  id: z.string(),
  result: z.enum(["pass", "fail"]),
  ...occasionFields,
  note: z.optional(z.string()),
  instructions: z.array(z.string()),
  /** The text of each requirement, and the hash of each piece of code that the test case covers. */
  subject: fingerprintSchema,
  attachments: fingerprintSchema,
});

/** `.verification/attestations/<test case>.json`. */
export type Attestation = z.output<typeof attestation>;

export const attestationKind: RecordKind<Attestation> = {
  what: "attestation",
  version: 1,
  schema: attestation,
  folder: ".verification/attestations",
  idField: "id",
};

type Manual = EvidenceOf<"manual">;

export const provider: EvidenceProvider<Manual> = {
  name: ({ instruction }) => instruction,

  async evaluate(entries, project, { model }) {
    const testCases = model.testCases.filter(({ evidence }) => evidence.some(({ kind }) => kind === "manual"));
    const stored = new RecordStore(project, attestationKind).findAll(testCases.map(({ id }) => id));
    const subjectOf = await attestable(project, model, testCases);
    const outcomes = new Map<Evidence, EvidenceOutcome>();
    for (const testCase of testCases) {
      const record = stored.get(testCase.id)?.record;
      const changes = record && changesSince(project, record, subjectOf(testCase));
      for (const entry of testCase.evidence.filter((it) => it.kind === "manual")) {
        const lapse = record ? changes || lapseOf(entry, record, project.now()) : "nobody has attested it";
        const signer = record ? ` ${record.by} attested it last.` : "";
        const message = `${lapse}.${signer} Do it, then record the result: ddd attest ${testCase.id} --pass`;
        outcomes.set(entry, record && !lapse ? outcomeOf(record) : { status: "missing", message });
      }
    }
    return { outcomes: entries.flatMap((entry) => outcomes.get(entry) ?? []) };
  },
};

function outcomeOf({ result, by, at, commit, note, attachments }: Attestation): EvidenceOutcome {
  const attached = Object.entries(attachments).map(([path, hash]) => ({ path, hash }));
  const message = `${by} attested on ${at.slice(0, 10)} that it fails${note ? `: ${note}` : "."}`;
  return {
    status: result,
    message: result === "fail" ? message : undefined,
    attestation: { by, at, commit, note, attachments: attached },
  };
}

function changesSince(project: Project, { at, subject, attachments }: Attestation, now: Fingerprint): string {
  const present = Object.keys(attachments)
    .map((path) => spelledOnDisk(project, path))
    .filter((path) => project.files.kind(project.path(path)) === "file");
  const changes = [...changesBetween(subject, now), ...changesBetween(attachments, hashAttachments(project, present))];
  return changes.length === 0 ? "" : `since it was attested on ${at.slice(0, 10)}, ${describeChanges(changes)}`;
}

/** Why an attestation of unchanged things does not count for this entry. */
function lapseOf({ instruction, days }: Manual, { at, instructions }: Attestation, now: Date): string | undefined {
  const on = at.slice(0, 10);
  if (!instructions.includes(plainText(instruction))) return `its instruction changed since it was attested on ${on}`;
  const age = daysBetween(at, now);
  // A day allows for clocks that disagree. More would keep it from ever expiring.
  if (age < -1) return `its attestation is dated ${on}, which is in the future`;
  if (days !== undefined && age > days) return `its attestation of ${on} expired after ${counted(days, "day")}`;
  return undefined;
}

/** What an attestation of each of these test cases is about. */
export async function attestable(
  project: Project,
  model: RequirementsModel,
  testCases: readonly TestCase[],
): Promise<(testCase: TestCase) => Fingerprint> {
  const wording = new Map(model.requirements.map((requirement) => [requirement.id, wordingOf(requirement)]));
  const { named } = await resolveCode(
    project,
    testCases.flatMap(({ covers }) => covers),
  );
  const files = new Set(await project.inputs.paths(["**"]));
  const hashOf = (code: NamedCode): [string, string] =>
    code.symbol === undefined
      ? [code.file.normalize(), hashContent(project.files, project.path(code.file), "covered file").hash]
      : [`${code.file.normalize()}#${code.symbol}`, hashText(textOf(project, code))];
  return ({ requirements, covers }) => {
    const code = covers.flatMap((reference) => {
      const all = named.get(reference) ?? [];
      // A folder may hold build output and caches, which another checkout lacks.
      const unignored = all.filter(({ file }) => files.has(file));
      return unignored.length > 0 ? unignored : all;
    });
    const texts = requirements.map((id): [string, string] => [`the text of ${id}`, wording.get(id) ?? ""]);
    return fingerprintOf([...texts, ...code.map(hashOf)]);
  };
}

/** `paths` are from the project root. */
export function hashAttachments(project: Project, paths: readonly string[]): Fingerprint {
  return fingerprintOf(
    paths.map((path) => [path.normalize(), hashContent(project.files, project.confinedPath(path), "attachment").hash]),
  );
}
