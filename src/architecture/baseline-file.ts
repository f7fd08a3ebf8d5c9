import { posix } from "node:path";
import type { BaselineEntry, BaselineSummary } from "../model/architecture.js";
import type { CodeIndex } from "../model/code-index.js";
import type { Concern } from "../model/intent.js";
import type { Project } from "../project/project.js";
import { entryKey, reckon } from "./baseline.js";
import { checkStructure, type StructureResult } from "./check-structure.js";

export const baselinePath = ".verification/intent-baseline.json";

export interface BaselineOptions {
  /** Record today's violations, so that later runs fail only on new ones. Default: false. */
  readonly updateBaseline?: boolean;
  readonly allowUnresolved?: boolean;
  /** The concerns are all that the project has, so an entry of any other is obsolete. */
  readonly everyConcern?: boolean;
}

/** Checks the rules, excusing what the project's baseline holds, if it has one. */
export async function checkAgainstBaseline(
  project: Project,
  index: CodeIndex,
  concerns: readonly Concern[],
  { updateBaseline = false, allowUnresolved, everyConcern }: BaselineOptions,
): Promise<{ result: StructureResult; baseline?: BaselineSummary }> {
  const { files } = project;
  const path = project.path(baselinePath);
  if (!updateBaseline && !files.kind(path)) return { result: checkStructure(index, concerns, { allowUnresolved }) };

  const { readEntries, writeEntries } = await import("./baseline-format.js");
  const recorded = readEntries(files, path);
  const known = new Set(recorded.map(entryKey));
  const stored = (offence: BaselineEntry): BaselineEntry => ({
    ...offence,
    file: project.fromRoot(offence.file),
    target: offence.target && project.fromRoot(offence.target),
  });
  const isExcused = (offence: BaselineEntry): boolean => updateBaseline || known.has(entryKey(stored(offence)));
  const result = checkStructure(index, concerns, { allowUnresolved, isExcused });

  const checked = new Set(concerns.map(({ name }) => name));
  const wasRead = readTest(project, index, concerns);
  const { fixed, next } = reckon(recorded, result.offences.map(stored), ({ concern, constraint, file }) =>
    checked.has(concern) ? !result.unsure.has(`${concern}.${constraint}`) && wasRead(file) : Boolean(everyConcern),
  );
  const excused = result.concerns.reduce((sum, concern) => sum + concern.excused, 0);
  const baseline = { file: files.shown(path), excused, fixed };
  if (!updateBaseline) return { result, baseline };
  writeEntries(files, path, next);
  const added = next.filter((entry) => !known.has(entryKey(entry))).length;
  return { result, baseline: { ...baseline, updated: { entries: next.length, added, removed: fixed.length } } };
}

/** Whether this run saw the file, or that it is gone. It did not see a test, say, or a file of another codebase. */
function readTest(project: Project, index: CodeIndex, concerns: readonly Concern[]): (file: string) => boolean {
  const root = project.fromRoot(index.root);
  const read = new Set([
    ...index.files.map(({ path }) => posix.join(root, path)),
    ...concerns.map(({ location }) => project.fromRoot(location.file)),
  ]);
  return (file) => read.has(file) || !project.files.kind(project.path(file));
}
