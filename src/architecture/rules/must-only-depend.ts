import type { RuleOf } from "../../model/intent.js";
import { breachFindings, findBreaches } from "../breaches.js";
import { type RuleCheck, spoken } from "../rule.js";
import { union } from "../selection.js";

export function mustOnlyDepend({ subject, target }: RuleOf<"must-only-depend">): RuleCheck {
  const rule = `${spoken(subject)} may depend only on itself and ${spoken(target)}`;
  return {
    inWords: rule,
    examines: subject,
    permits: [target],
    inspect(inspection) {
      const code = inspection.select(subject);
      const allowed = union([code, inspection.select(target)]);
      const breaches = findBreaches(inspection, {
        code,
        files: inspection.files(subject),
        // Nobody means to list `Promise` and `Math`. A global is forbidden by naming it in a `must_not`.
        forbidden: { ...allowed, has: (thing) => thing.kind !== "global" && !allowed.has(thing) },
        rule: () => rule,
      });
      return breachFindings(inspection.survey, "unlisted-dependency", breaches);
    },
  };
}
