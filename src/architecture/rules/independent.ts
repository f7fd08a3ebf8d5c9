import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { isOptional } from "../checking/empty-selectors.js";
import { forbid, type Prohibition } from "../checking/forbidden-uses.js";
import { faultInConcern, type RuleCheck, spoken } from "../checking/rule.js";
import { membersOf } from "../selectors/members.js";
import { partsHolding } from "../selectors/selection.js";

export function independent({ subject }: RuleOf<"independent">): RuleCheck {
  return {
    inWords: `the members of ${spoken(subject)} must not depend on each other`,
    examines: subject,
    canFail: (context) => membersOf(context.lookup, subject).length > 1,
    check(context) {
      const { lookup } = context;
      const { namesSymbols } = context.select(subject);
      const members = membersOf(lookup, subject);
      if (members[0] && members.length === 1 && !isOptional(subject)) {
        const facts = { selector: subject.text, member: members[0].name };
        return [faultInConcern(subject.location, diagnostic("too-few-members", facts))];
      }
      const membersHolding = partsHolding(members);
      const prohibitions = members.map(
        ({ name, elements, has }): Prohibition => ({
          code: { has, namesSymbols },
          files: lookup.filesOf(elements),
          forbidden: {
            has: (element) => element.kind === "file" && !has(element) && membersHolding(element).length > 0,
            namesSymbols,
          },
          rule: (element) => `${name} must be independent of ${membersHolding(element)[0]?.name}`,
        }),
      );
      return forbid(context, "not-independent", prohibitions);
    },
  };
}
