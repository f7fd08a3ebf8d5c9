import type { SourceFile } from "../../model/code-index.js";
import { appendTo } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import { type ComparisonOperator, holds, type RuleOf } from "../../model/intent.js";
import { compareText } from "../../model/location.js";
import type { RuleContext } from "../checking/context.js";
import { shownContainer } from "../checking/forbidden-uses.js";
import { findingAt, type RuleCheck, spoken } from "../checking/rule.js";
import { type CodeElement, elementsUsed, fileElement } from "../selectors/elements.js";

const comparisonWords: Readonly<Record<ComparisonOperator, string>> = {
  ">": "more than",
  ">=": "at least",
  "<": "fewer than",
  "<=": "at most",
  "==": "exactly",
};

type Counts = (element: CodeElement) => boolean;

/** A limit on how many files use each file, how many files and packages it uses, or both together. */
export function mustHave({ subject, measure, comparison, count, target }: RuleOf<"must-have">): RuleCheck {
  const limit = `${comparisonWords[comparison]} ${count}`;
  const what = `${measure}${target ? ` in ${spoken(target)}` : ""}`;
  return {
    inWords: `the ${what} of each file of ${spoken(subject)} must number ${limit}`,
    examines: subject,
    permits: target && [target],
    requiresUses: true,
    canFail: () => comparison !== ">=" || count > 0,
    check(context) {
      const counts: Counts = target ? context.select(target).has : () => true;
      const users = measure === "dependencies" ? [] : context.usersOf(context.select(subject));
      const dependents = dependentsAmong(context, users, counts);
      return context.files(subject).flatMap((file) => {
        const used = measure === "dependents" ? [] : dependenciesOf(context, file, counts);
        const found = [...new Set([...(dependents.get(file.path) ?? []), ...used])].sort(compareText);
        if (holds(found.length, comparison, count)) return [];
        const problem = diagnostic("wrong-count", { what, found, limit });
        // With the number in its entry, a baseline lets an excess grow no further.
        const excess = found.length >= count && !comparison.startsWith(">") ? ` ${found.length}` : "";
        return [findingAt(context.lookup.locate(file.path), problem, measure + excess)];
      });
    },
  };
}

function dependentsAmong(context: RuleContext, users: readonly SourceFile[], counts: Counts): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  for (const user of users.filter((file) => counts(fileElement(file)))) {
    for (const path of context.filesUsedBy(user)) {
      if (path !== user.path) appendTo(dependents, path, context.lookup.shown(user.path));
    }
  }
  return dependents;
}

function dependenciesOf(context: RuleContext, file: SourceFile, counts: Counts): string[] {
  return context
    .usesIn(file)
    .flatMap(elementsUsed)
    .filter((it) => it.kind !== "global" && (it.kind !== "file" || it.path !== file.path) && counts(it))
    .map((element) => shownContainer(context.lookup, element));
}
