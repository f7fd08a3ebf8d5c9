import type { Use } from "../../model/code-index.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { findingAt, type RuleCheck, spoken } from "../checking/rule.js";
import { distantOwnerOf, fileElement, firstDependency, originOf, targetOf } from "../selectors/elements.js";
import { partsHolding } from "../selectors/selection.js";

/** `must_depend_on` and `must_reference`, which differ only in the uses that satisfy them. */
export function mustUse({ kind, subject, target, location }: RuleOf<"must-depend" | "must-reference">): RuleCheck {
  const byName = kind === "must-reference";
  return {
    inWords: `each of ${spoken(subject)} must ${byName ? "reference" : "depend on"} ${spoken(target)}`,
    examines: subject,
    permits: [target],
    requiresUses: true,
    check(context) {
      const { has } = context.select(target);
      const satisfies = (use: Use): boolean =>
        byName ? use.kind === "reference" && has(targetOf(use)) : firstDependency(use, has) !== undefined;
      // A required symbol need not use itself: `*Logger must_reference BaseLogger`.
      const members = context
        .select(subject)
        .matches()
        .filter(({ elements }) => !elements.every((element) => has(element) && !has(fileElement(element))));
      const membersHolding = partsHolding(members);
      const lacking = new Set(members);
      for (const file of context.files(subject)) {
        for (const use of context.usesIn(file).filter(satisfies)) {
          const owner = distantOwnerOf(use);
          const owning = owner ? membersHolding(owner).filter(({ kind }) => kind === "symbol") : [];
          for (const member of [...membersHolding(originOf(file, use)), ...owning]) lacking.delete(member);
        }
      }
      return [...lacking].map(({ name, elements: [only, second] }) => {
        // No one file of a folder is to blame for what the folder lacks.
        const place = only && !second ? context.lookup.locateDeclaration(only) : location;
        const facts = { member: name, target: spoken(target) };
        return findingAt(place, diagnostic(byName ? "missing-reference" : "missing-dependency", facts), name);
      });
    },
  };
}
