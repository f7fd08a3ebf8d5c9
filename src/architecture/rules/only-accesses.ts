import type { Selector } from "../../model/intent.js";
import { type Code, outside } from "../checking/context.js";
import { forbid } from "../checking/forbidden-uses.js";
import { type RuleCheck, spoken } from "../checking/rule.js";
import { selectsAnyOf } from "../selectors/select.js";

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
    guards: target,
    permits: [subject],
    governs: (lookup, file) => !within || [within, subject, target].some((side) => selectsAnyOf(lookup, side, file)),
    check(context) {
      const guarded = context.select(target);
      const beyond: Code[] = within ? [outside(context.select(within))] : [];
      return forbid(context, "forbidden-access", {
        code: outside(context.select(subject), guarded, ...beyond),
        files: within ? context.files(within) : context.usersOf(guarded),
        forbidden: guarded,
        rule: (used) => wording(context.itemFor(target, used)),
      });
    },
  };
}
