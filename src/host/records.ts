import * as z from "zod/mini";
import { inputError } from "../model/diagnostic.js";
import type { Fingerprint } from "../model/fingerprint.js";
import { limits } from "../model/limits.js";
import { quoted } from "../model/wording.js";
import type { Files } from "./files.js";
import { hashText } from "./hashes.js";
import type { ProjectFolder } from "./project-folder.js";
import { describeIssue } from "./settings.js";

/** A kind of versioned JSON file that Throughline writes and later reads back. */
export interface RecordFormat<Content extends { readonly version: number }> {
  /** Its name in messages: "baseline", "proof". */
  readonly what: string;
  readonly version: number;
  readonly schema: z.ZodMiniType<Content>;
}

/** The record, or nothing if there is no such file. One that is damaged or of a newer version is refused. */
export function readRecord<Content extends { readonly version: number }>(
  files: Files,
  path: string,
  format: RecordFormat<Content>,
): Content | undefined {
  if (!files.kind(path)) return undefined;
  const { what, version: known, schema } = format;
  const place = { file: files.shown(path) };
  const text = files.readText(path, what, limits.reportBytes);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const cause = /^<{7} /m.test(text) ? "it has merge conflict markers" : "it is not valid JSON";
    throw inputError("damaged-record", { what, cause }, place);
  }
  const version = z.safeParse(z.object({ version: z.number() }), value).data?.version ?? known;
  if (version > known) throw inputError("newer-record", { what, version, known }, place);
  const parsed = z.safeParse(schema, value, { reportInput: true });
  if (parsed.success) return parsed.data;
  throw inputError("damaged-record", { what, cause: parsed.error.issues.slice(0, 1).map(describeIssue).join() }, place);
}

/** Writes the record, unless that would overwrite one that cannot be read. */
export function writeRecord<Content extends { readonly version: number }>(
  files: Files,
  path: string,
  format: RecordFormat<Content>,
  content: Content,
): void {
  readRecord(files, path, format);
  files.write(path, `${JSON.stringify(content, null, 2)}\n`);
}

/** Not a record schema, which would drop a file called `__proto__`. */
export const fingerprintSchema = z.custom<Fingerprint>(
  (value) =>
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every((each) => typeof each === "string"),
);

/** Who made a record, when, and at which commit. */
export const occasionFields = {
  by: z.string(),
  at: z.iso.datetime({ offset: true }),
  commit: z.nullable(z.string()),
};

/** Records of which there is one for each subject, in a file of its own, so that branches merge. */
export interface RecordKind<Content extends { readonly version: number }> extends RecordFormat<Content> {
  /** From the project root. */
  readonly folder: string;
  /** The field that names the subject. */
  readonly idField: keyof Content & string;
}

export interface StoredRecord<Content> {
  readonly path: string;
  readonly record: Content;
}

/** Finds the records of one kind. A ledger writes them. */
export class RecordStore<Content extends { readonly version: number }> {
  constructor(
    private readonly project: ProjectFolder,
    readonly kind: RecordKind<Content>,
  ) {}

  find(id: string): StoredRecord<Content> | undefined {
    const { files } = this.project;
    const { what, idField } = this.kind;
    const { plain, hashed } = fileNamesOf(id);
    for (const name of plain ? [hashed, plain] : [hashed]) {
      const path = this.pathOf(name);
      const record = readRecord(files, path, this.kind);
      if (!record) continue;
      const found = String(record[idField]);
      if (found === id) return { path, record };
      // Where file names ignore case, the plain name opens the record of an id that differs only in case.
      if (folded(found) !== folded(id)) {
        const cause = `its ${idField} is ${quoted(found)}, not ${quoted(id)}`;
        throw inputError("damaged-record", { what, cause }, { file: files.shown(path) });
      }
    }
    return undefined;
  }

  /** The records that these ids have. Most ids have none, and cost no call to the file system. */
  findAll(ids: readonly string[]): Map<string, StoredRecord<Content>> {
    const names = new Set(this.names().map(folded));
    const anyHashed = [...names].some((name) => name.includes("~"));
    const found = new Map<string, StoredRecord<Content>>();
    for (const id of ids) {
      const listed = names.has(folded(`${id}.json`)) || (anyHashed && names.has(folded(fileNamesOf(id).hashed)));
      const stored = listed && this.find(id);
      if (stored) found.set(id, stored);
    }
    return found;
  }

  /** Gives where each id's first record goes: `<id>.json`, unless that would be another's file on some system. */
  newPaths(): (id: string) => string {
    const taken = new Set(this.names().map(folded));
    return (id) => {
      const { plain, hashed } = fileNamesOf(id);
      const name = plain === undefined || taken.has(folded(plain)) ? hashed : plain;
      taken.add(folded(name));
      return this.pathOf(name);
    };
  }

  /** The paths of the records that are not among these. */
  otherThan(paths: readonly string[]): string[] {
    const known = new Set(paths.map(folded));
    return this.names()
      .map((name) => this.pathOf(name))
      .filter((path) => !known.has(folded(path)));
  }

  private names(): string[] {
    const { project, kind } = this;
    const folder = project.path(kind.folder);
    if (!project.files.kind(folder)) return [];
    return project.files.list(folder, `folder of ${kind.what}s`).filter((name) => name.endsWith(".json"));
  }

  private pathOf(name: string): string {
    return this.project.confinedPath(`${this.kind.folder}/${name}`);
  }
}

/** The names that an id's record may have. `plain` is absent when some file system would refuse or change it. */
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
