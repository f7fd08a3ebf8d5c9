import type { RuleOf } from "../../model/intent.js";
import { outside } from "../checking/context.js";
import { forbid } from "../checking/forbidden-uses.js";
import { type RuleCheck, spoken } from "../checking/rule.js";
import { difference } from "../selectors/selection.js";

export function accessedThrough({ subject, target }: RuleOf<"accessed-through">): RuleCheck {
  const rule = `${spoken(subject)} may be accessed only through ${spoken(target)}`;
  return {
    inWords: rule,
    examines: subject,
    permits: [target],
    // What the entry point hands on is meant to be reached.
    asWritten: true,
    governs: () => true,
    canFail(context) {
      const inner = difference(context.select(subject), context.select(target));
      return inner.matches().length > 0 && context.files(subject).length < context.lookup.index.files.length;
    },
    check(context) {
      const guarded = context.select(subject);
      return forbid(context, "deep-import", {
        code: outside(guarded),
        files: context.usersOf(guarded),
        forbidden: difference(guarded, context.select(target)),
        rule: () => rule,
      });
    },
  };
}
