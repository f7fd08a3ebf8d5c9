import { posix } from "node:path";
import type { BaselineEntry, BaselineSummary } from "../model/architecture.js";
import type { CodeIndex } from "../model/code-index.js";
import { uniqueBy } from "../model/collections.js";
import type { Concern } from "../model/intent.js";
import { compareText } from "../model/location.js";
import type { Project } from "../project/project.js";
import { evaluateRules, type RuleResults } from "./checking/evaluate.js";
import type { ExaminedCode } from "./checking/examined-code.js";
import { composed } from "./selectors/elements.js";

export const baselinePath = ".verification/intent-baseline.json";

export interface BaselineOptions {
  /** Record today's violations, so that later runs fail only on new ones. Default: false. */
  readonly updateBaseline?: boolean;
  readonly allowUnresolved?: boolean;
  readonly allowUnread?: boolean;
  /** The concerns are all that the project has, so an entry of any other is obsolete. */
  readonly everyConcern?: boolean;
}

/** Checks the rules, excusing what the project's baseline holds, if it has one. */
export async function checkAgainstBaseline(
  project: Project,
  code: ExaminedCode,
  concerns: readonly Concern[],
  { updateBaseline = false, allowUnresolved, allowUnread, everyConcern }: BaselineOptions,
): Promise<{ result: RuleResults; baseline?: BaselineSummary }> {
  const { files } = project;
  const path = project.path(baselinePath);
  const options = { allowUnresolved, allowUnread, now: project.now() };
  if (!updateBaseline && !files.kind(path)) return { result: evaluateRules(code, concerns, options) };

  const { readEntries, writeEntries } = await import("./baseline-format.js");
  const recorded = readEntries(files, path);
  const known = new Set(recorded.map(entryKey));
  const stored = (occurrence: BaselineEntry): BaselineEntry => ({
    ...occurrence,
    file: project.fromRoot(occurrence.file),
    target: occurrence.target && project.fromRoot(occurrence.target),
  });
  const isExcused = (occurrence: BaselineEntry): boolean => updateBaseline || known.has(entryKey(stored(occurrence)));
  const result = evaluateRules(code, concerns, { ...options, isExcused });

  const checked = new Set(concerns.map(({ name }) => name));
  const readTests = new Map(
    [true, false, undefined].map((tests) => [tests, readTest(project, code(tests).index, concerns)]),
  );
  const takesTests = new Map(
    concerns.flatMap(({ name, constraints }) => constraints.map((it) => [`${name}.${it.name}`, it.includeTests])),
  );
  const wasRead = (constraint: string, file: string): boolean =>
    !result.unsure.has(constraint) && Boolean(readTests.get(takesTests.get(constraint))?.(file));
  // An entry that this run did not look for, such as one of another concern, is neither fixed nor dropped.
  const wasLookedFor = ({ concern, constraint, file }: BaselineEntry): boolean =>
    checked.has(concern) ? wasRead(`${concern}.${constraint}`, file) : Boolean(everyConcern);
  const found = result.occurrences.map(stored);
  const foundKeys = new Set(found.map(entryKey));
  const gone = recorded.filter((entry) => !foundKeys.has(entryKey(entry)));
  const fixed = gone.filter(wasLookedFor);
  const excused = result.concerns.reduce((sum, concern) => sum + concern.excused, 0);
  const baseline = { file: files.shown(path), excused, fixed };
  if (!updateBaseline) return { result, baseline };
  const next = uniqueBy([...found, ...gone.filter((entry) => !wasLookedFor(entry))], entryKey)
    .map((entry) => ({ entry, key: entryKey(entry) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ entry }) => entry);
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

function entryKey({ concern, constraint, code, file, target = "", name = "" }: BaselineEntry): string {
  return composed([concern, constraint, file, code, target, name].join("\0"));
}
