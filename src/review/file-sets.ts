import { isNegation } from "../model/glob.js";
import { filesAt } from "../project/named-code.js";
import type { Project } from "../project/project.js";
import type { Branch } from "./branch.js";

/** The absolute paths of what some files, folders and globs take in. */
export function filesOf(project: Project, patterns: readonly string[]): string[] {
  const tree = project.files.tree();
  const isUnwanted = tree.matcher(
    patterns.filter(isNegation).map((each) => each.slice(1)),
    project.root,
  );
  return patterns
    .flatMap((pattern) => (isNegation(pattern) ? [] : filesAt(project, pattern, tree)))
    .map((file) => project.path(file))
    .filter((path) => !isUnwanted(path));
}

/** From the root, the files that the base's patterns took in, or would take in today, and the branch's leave out. */
export function lostFiles({ before, after, renames }: Branch, was: readonly string[], is: readonly string[]): string[] {
  if (was.join("\0") === is.join("\0")) return [];
  const kept = new Set(filesOf(after.project, is));
  const had = [...filesOf(before.project, was).map((path) => renames.laterPath(path)), ...filesOf(after.project, was)];
  return [...new Set(had)]
    .filter((path) => !kept.has(path) && after.project.files.kind(path) === "file")
    .map((path) => after.project.fromRoot(path));
}

/** Tells an absolute path that the globs leave out. */
export function exclusionOf(
  { files, root, configuration }: Project,
  globs: readonly string[] = configuration.exclude ?? [],
): (path: string) => boolean {
  return files.tree().matcher(globs, root);
}
