import { readRecord } from "../host/records.js";
import { inputError } from "../model/diagnostic.js";
import { quoted } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { fileNamesOf, folded, proofsFolder } from "./locations.js";
import { type ProofRecord, proofFormat } from "./record.js";

export interface StoredProof {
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
