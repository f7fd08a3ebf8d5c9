import { posix } from "node:path";
import { uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import { Glob } from "../../model/glob.js";
import type { RuleOf } from "../../model/intent.js";
import { quoted } from "../../model/wording.js";
import { findingAt, type RuleCheck, spoken } from "../checking/rule.js";
import { symbolKey } from "../selectors/elements.js";
import { elementsOf } from "../selectors/selection.js";

export function named({ subject, pattern }: RuleOf<"named">): RuleCheck {
  return {
    inWords: `each of ${spoken(subject)} must be named ${quoted(pattern)}`,
    examines: subject,
    requiresUses: true,
    check(context) {
      const glob = Glob.of(pattern, () => false);
      const selection = context.select(subject);
      // A syntax error may hide a symbol, but not a file's name.
      if (selection.namesSymbols) for (const file of context.files(subject)) context.examined.add(file);
      return uniqueBy(elementsOf(selection), symbolKey).flatMap((element) => {
        const symbol = element.member ?? element.symbol ?? element.innerModule?.at(-1);
        const name = symbol ?? posix.basename(element.path);
        const spellings = symbol === undefined ? [name, name.replace(/(?:\.d)?\.[^.]+$/, "")] : [name];
        if (spellings.some((it) => glob.selects(it))) return [];
        const problem = diagnostic("misnamed", { name, subject: context.itemFor(subject, element), pattern });
        return [findingAt(context.lookup.locateDeclaration(element), problem, symbol)];
      });
    },
  };
}
