import type { RuleOf } from "../../model/intent.js";
import { forbid } from "../checking/forbidden-uses.js";
import { type RuleCheck, spoken } from "../checking/rule.js";

export function mustNotReference({ subject, target }: RuleOf<"must-not-reference">): RuleCheck {
  const wording = (user: string, used: string): string => `${user} must not reference ${used}`;
  return {
    inWords: wording(spoken(subject), spoken(target)),
    examines: subject,
    guards: target,
    check(context) {
      return forbid(context, "forbidden-reference", {
        code: context.select(subject),
        files: context.files(subject),
        forbidden: context.select(target),
        referencesOnly: true,
        rule: (used, user) => wording(context.itemFor(subject, user), context.itemFor(target, used)),
      });
    },
  };
}
