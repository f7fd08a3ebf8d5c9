import type { SourceFile } from "../../model/code-index.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import type { RuleContext } from "../checking/context.js";
import { isOptional } from "../checking/empty-selectors.js";
import { findingAt, type RuleCheck, spoken } from "../checking/rule.js";
import type { CodeLookup } from "../selectors/lookup.js";

export function reachable({ subject, target, ignoringTypes }: RuleOf<"reachable">): RuleCheck {
  /** Without an entry point that is `optional`, the rule says nothing. */
  const sought = (context: RuleContext): Set<SourceFile> => {
    const entries = context.files(target);
    const files = new Set(entries.length === 0 && isOptional(target) ? [] : context.files(subject));
    for (const entry of entries) files.delete(entry);
    return files;
  };
  return {
    inWords: `each file of ${spoken(subject)} must be reachable from ${spoken(target)}`,
    examines: subject,
    permits: [target],
    requiresUses: true,
    canFail: (context) => sought(context).size > 0,
    check(context) {
      const problem = diagnostic("unreachable-file", { entries: spoken(target) });
      const files = unreached(context, context.files(target), sought(context), !ignoringTypes);
      return files.map(({ path }) => findingAt(context.lookup.locate(path), problem));
    },
  };
}

/** It looks inside the sought files first and stops at the last of them, so a sound folder costs only its own size. */
function unreached(
  context: RuleContext,
  entries: readonly SourceFile[],
  sought: Set<SourceFile>,
  withTypes: boolean,
): SourceFile[] {
  const { lookup } = context;
  const seen = new Set(entries);
  const [near, far]: [SourceFile[], SourceFile[]] = [[...entries], []];
  const passed: SourceFile[] = [];
  const reach = (paths: readonly string[]): void => {
    for (const file of paths.map((path) => lookup.reachedAt(path))) {
      if (!seen.has(file)) (sought.delete(file) ? near : far).push(file);
      seen.add(file);
    }
  };
  while (sought.size > 0) {
    const next = near.pop() ?? far.pop();
    if (next) {
      reach(context.filesUsedBy(next));
      passed.push(next);
      continue;
    }
    // These take more reading, so they come last.
    const declaring = passed.pop();
    if (!declaring) break;
    if (lookup.fileAt(declaring.path)) reach(neededUnnamed(lookup, declaring, withTypes));
  }
  return [...sought];
}

/** What a file needs without naming it: the files that open its modules or hold its types' methods, and its JSDoc imports. */
function neededUnnamed(lookup: CodeLookup, file: SourceFile, withTypes: boolean): string[] {
  const { index } = lookup;
  const documented = index.importsIn(file)?.filter(({ forms }) => withTypes && forms.includes("jsdoc")) ?? [];
  return [
    ...lookup.openersOf(file).map(({ path }) => path),
    ...index.symbolsIn(file).flatMap(({ continuedIn = [] }) => continuedIn),
    ...documented.flatMap(({ target }) => (target.kind === "file" && lookup.fileAt(target.path) ? target.path : [])),
  ];
}
