import type { RuleOf } from "../../model/intent.js";
import { breachFindings, findBreaches } from "../breaches.js";
import { type RuleCheck, spoken } from "../rule.js";

export function mustNotReference({ subject, target }: RuleOf<"must-not-reference">): RuleCheck {
  const wording = (user: string, used: string): string => `${user} must not reference ${used}`;
  return {
    inWords: wording(spoken(subject), spoken(target)),
    examines: subject,
    inspect(inspection) {
      const breaches = findBreaches(inspection, {
        code: inspection.select(subject),
        files: inspection.files(subject),
        forbidden: inspection.select(target),
        referencesOnly: true,
        rule: (used, user) => wording(inspection.itemFor(subject, user), inspection.itemFor(target, used)),
      });
      return breachFindings(inspection.survey, "forbidden-reference", breaches);
    },
  };
}
