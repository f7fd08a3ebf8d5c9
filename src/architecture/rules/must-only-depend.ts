import type { RuleOf } from "../../model/intent.js";
import { forbid } from "../checking/forbidden-uses.js";
import { type RuleCheck, spoken } from "../checking/rule.js";
import { union } from "../selectors/selection.js";

export function mustOnlyDepend({ subject, target }: RuleOf<"must-only-depend">): RuleCheck {
  const rule = `${spoken(subject)} may depend only on itself and ${spoken(target)}`;
  return {
    inWords: rule,
    examines: subject,
    permits: [target],
    check(context) {
      const code = context.select(subject);
      const allowed = union([code, context.select(target)]);
      return forbid(context, "unlisted-dependency", {
        code,
        files: context.files(subject),
        // Nobody means to list `Promise` and `Math`. A global is forbidden by naming it in a `must_not`.
        forbidden: { ...allowed, has: (element) => element.kind !== "global" && !allowed.has(element) },
        rule: () => rule,
      });
    },
  };
}
