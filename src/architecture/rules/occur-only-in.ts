import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { breachFindings, findBreaches } from "../breaches.js";
import { outside } from "../inspection.js";
import { offenceAt, type RuleCheck, spoken } from "../rule.js";
import { thingsOf } from "../selection.js";
import type { Thing } from "../things.js";

export function occurOnlyIn({ subject, target }: RuleOf<"occur-only-in">): RuleCheck {
  const wording = (confined: string): string => `${confined} may occur only in ${spoken(target)}`;
  return {
    inWords: wording(spoken(subject)),
    permits: [target],
    governs: () => true,
    inspect(inspection) {
      const { survey } = inspection;
      const confined = inspection.select(subject);
      const elsewhere = outside(inspection.select(target));
      const rule = (thing: Thing): string => wording(inspection.itemFor(subject, thing));
      const declarations = thingsOf(confined)
        .filter(elsewhere.has)
        .map((thing) => {
          const act = thing.symbol ? `This declares ${thing.symbol}` : "This file is here";
          return offenceAt(
            survey.locateDeclaration(thing),
            diagnostic("misplaced-code", { act, rule: rule(thing) }),
            thing.symbol,
          );
        });
      const uses = findBreaches(inspection, {
        code: elsewhere,
        files: survey.index.files,
        forbidden: confined,
        rule,
      });
      return [...declarations, ...breachFindings(survey, "misplaced-code", uses)];
    },
  };
}
