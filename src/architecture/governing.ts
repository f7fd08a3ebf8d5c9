import type { Codebase } from "../codebase/codebase.js";
import { relativePath } from "../host/files.js";
import type { SourceFile } from "../model/code-index.js";
import type { Concern } from "../model/intent.js";
import type { Project } from "../project/project.js";
import { examineCode } from "./checking/examined-code.js";
import type { ConcernRule } from "./checking/rule.js";
import { applicationRule, rulesOf } from "./rules/all.js";
import type { CodeLookup } from "./selectors/lookup.js";
import { selectsAnyOf } from "./selectors/select.js";

/** Whether whoever edits the file should know of the rule. No other file is parsed. */
function governs(lookup: CodeLookup, check: ConcernRule, file: SourceFile): boolean {
  if (check.instances) return check.instances(lookup).some((instance) => governs(lookup, instance, file));
  if (check.governs) return check.governs(lookup, file);
  return check.examines !== undefined && selectsAnyOf(lookup, check.examines, file);
}

/** For each concern that governs any of the files, those files, as they were given. */
export async function concernsGoverning(project: Project, files: readonly string[]): Promise<Map<string, string[]>> {
  const { intent } = await project.concerns();
  return governedFiles(project, await project.codebase(), intent.concerns, files);
}

/** A concern governs the code that its rules constrain, the specs that it refines, and the file that declares it. */
export async function governedFiles(
  project: Project,
  codebase: Codebase,
  concerns: readonly Concern[],
  files: readonly string[],
): Promise<Map<string, string[]>> {
  const code = await examineCode(codebase, concerns);
  const candidates = files.map((given) => {
    const sources = new Map([code(true), code(false)].map((lookup) => [lookup, sourceAt(project, lookup, given)]));
    const isGovernedBy = (check: ConcernRule): boolean => {
      const lookup = code(check.terms?.includeTests);
      const source = sources.get(lookup);
      return source !== undefined && governs(lookup, check, source);
    };
    return { given, path: project.files.real(given), isGovernedBy };
  });
  const entries = concerns.map((concern): [string, string[]] => {
    const checks = [...rulesOf(concern), ...concern.applications.map(applicationRule)];
    const specs = concern.applications.flatMap(({ refines }) => (refines ? [project.path(refines.path)] : []));
    const own = new Set([concern.location.file, ...specs].map((path) => project.files.real(path)));
    const governed = candidates.filter(({ path, isGovernedBy }) => own.has(path) || checks.some(isGovernedBy));
    return [concern.name, governed.map(({ given }) => given)];
  });
  return new Map(entries.filter(([, governed]) => governed.length > 0));
}

/** A file that is not written yet, or was deleted, is governed as its path says. One that rules leave out is not. */
function sourceAt({ files }: Project, lookup: CodeLookup, given: string): SourceFile | undefined {
  const { root } = lookup.index;
  const paths = [
    relativePath(files.absolute(root), files.absolute(given)),
    relativePath(files.real(root), files.real(given)),
  ];
  const indexed = paths.map((path) => lookup.fileAt(path)).find(Boolean);
  const path = paths.find((it) => !it.startsWith("../"));
  if (indexed || path === undefined || files.kind(given)) return indexed;
  return { path, module: lookup.moduleOf({ kind: "file", path }) };
}
