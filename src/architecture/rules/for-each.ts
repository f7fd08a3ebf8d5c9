import type { Loop, Rule, Selector } from "../../model/intent.js";
import { quoted } from "../../model/wording.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { membersOf } from "../selectors/members.js";
import { bindVariable } from "../selectors/select.js";
import type { Match } from "../selectors/selection.js";

/** The rules that one in a `for each` stands for: a copy for each member, with the variable filled in. */
export function instancesOf(lookup: CodeLookup, rule: Rule): Rule[] {
  const [loop, ...inner] = rule.forEach ?? [];
  if (!loop) return [rule];
  return membersOf(lookup, loop.over).flatMap((member) => {
    const { fill, inText } = filler(lookup, loop, member);
    const filled = {
      ...rule,
      subject: fill(rule.subject),
      ...("target" in rule && rule.target && { target: fill(rule.target) }),
      ...(rule.kind === "named" && { pattern: inText(rule.pattern, true) }),
      forEach: inner.map(({ variable, over }) => ({ variable, over: fill(over) })),
    };
    return instancesOf(lookup, filled);
  });
}

interface Filler {
  /** A part without the variable stays the same object, so that it is worked out once for all members. */
  fill(selector: Selector): Selector;
  inText(text: string, isGlob: boolean): string;
}

function filler(lookup: CodeLookup, { variable, over }: Loop, member: Match): Filler {
  const name = shortName(lookup, member);
  const inText: Filler["inText"] = (text, isGlob) =>
    text.replaceAll(`{${variable}}`, () => (isGlob ? name.replace(/[*{\\]/g, "?") : name));
  const fill = (selector: Selector): Selector => {
    switch (selector.kind) {
      case "variable":
        return selector.name === variable ? bindVariable(lookup, selector, over, member) : selector;
      case "list": {
        const members = selector.members.map(fill);
        if (members.every((it, index) => it === selector.members[index])) return selector;
        return { ...selector, members, text: `[${members.map(({ text }) => text).join(", ")}]` };
      }
      case "except": {
        const [base, excluded] = [fill(selector.base), fill(selector.excluded)];
        if (base === selector.base && excluded === selector.excluded) return selector;
        return { ...selector, base, excluded, text: `${base.text} except ${excluded.text}` };
      }
      case "within": {
        const [base, modules] = [fill(selector.base), fill(selector.modules)];
        if (base === selector.base && modules === selector.modules) return selector;
        return { ...selector, base, modules, text: `${base.text} within ${modules.text}` };
      }
      case "optional": {
        const base = fill(selector.base);
        return base === selector.base ? selector : { ...selector, base, text: `optional ${base.text}` };
      }
      default: {
        if (!("pattern" in selector) || !selector.pattern.includes(`{${variable}}`)) return selector;
        const pattern = inText(selector.pattern, selector.kind === "glob");
        return { ...selector, pattern, text: selector.text.replace(/".*/s, () => quoted(pattern)) };
      }
    }
  };
  return { fill, inText };
}

/** `cart` for the folder `features/cart`, the file `features/cart.ts` and the module `features.cart`. */
function shortName(lookup: CodeLookup, { kind, name }: Match): string {
  const path = lookup.fileAt(name) ? name.replace(/(?:\.d)?\.[^./]+$/, "") : name;
  return path.slice(path.lastIndexOf(kind === "path" ? "/" : ".") + 1);
}
