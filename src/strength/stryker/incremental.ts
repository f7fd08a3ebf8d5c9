import { testFilesAmong } from "../../codebase/source-tests.js";
import { isWithin } from "../../host/confined-files.js";
import type { Project } from "../../project/project.js";
import { type MutationDocument, readMutationDocument, type WrittenMutant } from "../reports/mutation-format.js";
import type { StoredRun } from "../stored-runs.js";
import type { LinesToMutate } from "./process.js";

/*
 * Stryker's incremental mode keeps a killed mutant for as long as any one of its killers is unchanged. That settles a
 * file's score, but a test that was added or mended since would get no credit. It tries a survivor again whenever a
 * test that reaches it is new or changed, which is the rule that is needed here. So killed mutants are handed to it as
 * survivors, with their killers, and are known by those when they come back.
 */

/** What Stryker may reuse of an earlier run. Nothing, once something has changed that it does not watch. */
export async function reusable(
  project: Project,
  { path, changes }: StoredRun,
  scope: LinesToMutate,
): Promise<MutationDocument | undefined> {
  const document = readMutationDocument(project.files, path);
  const testFiles = document.testFiles ?? {};
  const changed = new Set(changes.map(({ name }) => name));
  const others = changes
    .filter(({ name, before }) => before !== undefined && !(name in testFiles))
    .map(({ name }) => name);
  const isSource = (file: string): boolean =>
    project.codebaseFolders().some((folder) => isWithin(folder, project.path(file)));
  if (!others.every(isSource) || (await testFilesAmong(others)).length > 0) return undefined;

  const files = Object.entries(document.files).flatMap(([file, entry]) => {
    const spans = changed.has(file) ? [] : (scope.get(file) ?? []);
    // Stryker would carry over a mutant outside the scope unchecked, and cannot tell which tests a static one rests on.
    const mutants = entry.mutants
      .filter(({ location: { start, end } }) => spans.some(([first, last]) => first <= start.line && end.line <= last))
      .filter((mutant) => !mutant.static)
      .map((mutant): WrittenMutant => (mutant.status === "Killed" ? { ...mutant, status: "Survived" } : mutant));
    return mutants.length > 0 ? [[file, { ...entry, mutants }] as const] : [];
  });
  // An edit anywhere in a file of tests may be to a helper that all of them call.
  const sameTests = Object.entries(testFiles).filter(([file]) => !changed.has(file));
  return { ...document, files: Object.fromEntries(files), testFiles: Object.fromEntries(sameTests) };
}

export function withKillsRestored(document: MutationDocument): MutationDocument {
  const restored = (mutant: WrittenMutant): WrittenMutant =>
    mutant.status === "Survived" && mutant.killedBy?.length ? { ...mutant, status: "Killed" } : mutant;
  const files = Object.entries(document.files).map(([file, entry]) => [
    file,
    { ...entry, mutants: entry.mutants.map(restored) },
  ]);
  return { ...document, files: Object.fromEntries(files) };
}
