import type { Selector } from "../../model/intent.js";
import { breachFindings, findBreaches } from "../breaches.js";
import { type Code, outside } from "../inspection.js";
import { type RuleCheck, spoken } from "../rule.js";
import { selectsAnyOf } from "../selectors.js";

interface Access {
  readonly subject: Selector;
  readonly target: Selector;
  readonly within?: Selector;
}

export function onlyAccesses({ subject, target, within }: Access): RuleCheck {
  const wording = (guarded: string): string =>
    `${within ? `within ${spoken(within)} ` : ""}only ${spoken(subject)} may access ${guarded}`;
  return {
    inWords: wording(spoken(target)),
    examines: within,
    permits: [subject],
    governs: (survey, file) => !within || [within, subject, target].some((side) => selectsAnyOf(survey, side, file)),
    inspect(inspection) {
      const { survey } = inspection;
      const guarded = inspection.select(target);
      const beyond: Code[] = within ? [outside(inspection.select(within))] : [];
      const breaches = findBreaches(inspection, {
        code: outside(inspection.select(subject), guarded, ...beyond),
        files: within ? inspection.files(within) : survey.index.files,
        forbidden: guarded,
        rule: (used) => wording(inspection.itemFor(target, used)),
      });
      return breachFindings(survey, "forbidden-access", breaches);
    },
  };
}
