import { join } from "node:path";
import { hashText } from "../host/hashes.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import { describeChanges, type InputChange } from "../model/fingerprint.js";
import type { RequirementsModel } from "../model/requirements.js";
import type { Project } from "../project/project.js";
import { checkStamps } from "../results/index.js";
import type { MutationDocument } from "./reports/mutation-format.js";

/** A report that `ddd strength` left in `.loom/strength/`. Like all there it is derived, and one that is damaged is a miss. */
export interface StoredRun {
  /** Absolute. */
  readonly path: string;
  /** What has changed since it was made. */
  readonly changes: readonly InputChange[];
  /** Only if it still holds: the files and the model are as they were. */
  readonly document?: MutationDocument;
}

/** Each choice of requirements has a file of its own, so that a narrow run does not cost a wide one its results. */
export function storedRunPath(project: Project, ids: readonly string[] = []): string {
  const name = ids.length === 0 ? "all" : hashText(ids.toSorted().join("\n")).slice(-12);
  return join(folderOf(project), `${name}.json`);
}

function folderOf({ root }: Project): string {
  return join(root, ".loom", "strength");
}

export function hasStoredRuns(project: Project): boolean {
  return project.files.kind(folderOf(project)) === "folder";
}

export async function storedRuns(project: Project, model: RequirementsModel): Promise<StoredRun[]> {
  const { readMutationDocument } = await import("./reports/mutation-format.js");
  const folder = folderOf(project);
  const names = hasStoredRuns(project) ? project.files.list(folder, "folder") : [];
  const runs: StoredRun[] = [];
  for (const path of names.filter((name) => /^\w+\.json$/.test(name)).map((name) => join(folder, name))) {
    try {
      const [checked] = await checkStamps(project, [path]);
      if (!checked?.sameReport || !checked.changes) continue;
      const document = checked.changes.length === 0 ? readMutationDocument(project.files, path) : undefined;
      const isOfThisModel = document?.throughline?.model === hashOfModel(model);
      runs.push({ path, changes: checked.changes, document: isOfThisModel ? document : undefined });
    } catch (error) {
      diagnosticsOf(error);
    }
  }
  return runs;
}

export function whyStale({ changes }: StoredRun): string {
  return changes.length > 0 ? describeChanges(changes) : "the model changed";
}

const hashes = new WeakMap<RequirementsModel, string>();

/** Of what decides which code and tests are a requirement's, and not of its wording or its place. */
export function hashOfModel(model: RequirementsModel): string {
  const { requirements, solutions, testCases, tests } = model;
  const links = requirements.map(({ id, parents }) => [id, parents]);
  const withoutWording = (key: string, value: unknown): unknown =>
    ["location", "title"].includes(key) ? undefined : value;
  const hash = hashes.get(model) ?? hashText(JSON.stringify([links, solutions, testCases, tests], withoutWording));
  hashes.set(model, hash);
  return hash;
}
