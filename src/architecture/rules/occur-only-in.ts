import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { outside } from "../checking/context.js";
import { forbid } from "../checking/forbidden-uses.js";
import { findingAt, type RuleCheck, spoken } from "../checking/rule.js";
import type { CodeElement } from "../selectors/elements.js";
import { elementsOf } from "../selectors/selection.js";

export function occurOnlyIn({ subject, target }: RuleOf<"occur-only-in">): RuleCheck {
  const wording = (confined: string): string => `${confined} may occur only in ${spoken(target)}`;
  return {
    inWords: wording(spoken(subject)),
    guards: subject,
    permits: [target],
    governs: () => true,
    check(context) {
      const { lookup } = context;
      const confined = context.select(subject);
      const elsewhere = outside(context.select(target));
      const rule = (element: CodeElement): string => wording(context.itemFor(subject, element));
      const declarations = elementsOf(confined)
        .filter(elsewhere.has)
        .map((element) => {
          const act = element.symbol ? `This declares ${element.symbol}` : "This file is here";
          return findingAt(
            lookup.locateDeclaration(element),
            diagnostic("misplaced-code", { act, rule: rule(element) }),
            element.symbol,
          );
        });
      const uses = forbid(context, "misplaced-code", {
        code: elsewhere,
        files: context.usersOf(confined),
        forbidden: confined,
        rule,
      });
      return [...declarations, ...uses];
    },
  };
}
