import type { Use } from "../../model/code-index.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { offenceAt, type RuleCheck, spoken } from "../rule.js";
import { partsHolding } from "../selection.js";
import { distantOwnerOf, fileThing, firstDependency, originOf, targetOf } from "../things.js";

/** `must_depend_on` and `must_reference`, which differ only in the uses that satisfy them. */
export function mustUse({ kind, subject, target, location }: RuleOf<"must-depend" | "must-reference">): RuleCheck {
  const byName = kind === "must-reference";
  return {
    inWords: `each of ${spoken(subject)} must ${byName ? "reference" : "depend on"} ${spoken(target)}`,
    examines: subject,
    permits: [target],
    inspect(inspection) {
      const { has } = inspection.select(target);
      const satisfies = (use: Use): boolean =>
        byName ? use.kind === "reference" && has(targetOf(use)) : firstDependency(use, has) !== undefined;
      // A required symbol need not use itself: `*Logger must_reference BaseLogger`.
      const members = inspection
        .select(subject)
        .matches()
        .filter(({ things }) => !things.every((thing) => has(thing) && !has(fileThing(thing))));
      const membersHolding = partsHolding(members);
      const lacking = new Set(members);
      for (const file of inspection.files(subject)) {
        for (const use of inspection.usesIn(file).filter(satisfies)) {
          const owner = distantOwnerOf(use);
          const owning = owner ? membersHolding(owner).filter(({ kind }) => kind === "symbol") : [];
          for (const member of [...membersHolding(originOf(file, use)), ...owning]) lacking.delete(member);
        }
      }
      return [...lacking].map(({ name, things: [only, second] }) => {
        // No one file of a folder is to blame for what the folder lacks.
        const place = only && !second ? inspection.survey.locateDeclaration(only) : location;
        const facts = { member: name, target: spoken(target) };
        return offenceAt(place, diagnostic(byName ? "missing-reference" : "missing-dependency", facts), name);
      });
    },
  };
}
