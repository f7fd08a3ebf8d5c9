import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import { globAmong } from "../../model/glob.js";
import type { RuleOf, Selector } from "../../model/intent.js";
import { isOptional } from "../checking/empty-selectors.js";
import { forbid, type Prohibition } from "../checking/forbidden-uses.js";
import type { RuleContext } from "../checking/rule.js";
import { faultInConcern, type RuleCheck, spoken } from "../checking/rule.js";
import { type CodeElement, composed } from "../selectors/elements.js";
import { elementsOf, type Match, narrowed, partsHolding } from "../selectors/selection.js";

export function independent({ subject }: RuleOf<"independent">): RuleCheck {
  const distinctMembers = (context: RuleContext): Match[] =>
    uniqueBy(membersOf(context, subject), ({ name, elements }) => `${name}\0${elements[0]?.path}`);
  return {
    inWords: `the members of ${spoken(subject)} must not depend on each other`,
    examines: subject,
    canFail: (context) => distinctMembers(context).length > 1,
    check(context) {
      const { lookup } = context;
      const { namesSymbols } = context.select(subject);
      const members = distinctMembers(context);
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

/** Each listed item is one member, but a glob gives one for each folder, and a wildcard one for each symbol. */
function membersOf(context: RuleContext, selector: Selector): readonly Match[] {
  const selection = context.select(selector);
  switch (selector.kind) {
    case "scope":
      return membersOf(context, selector.selector);
    case "optional":
    case "except":
    case "within":
      return narrowed(membersOf(context, selector.base), selection.has);
    case "list":
      return selector.members.flatMap((member) =>
        member.kind === "scope" && selector.members.length > 1
          ? asOneMember(context, member)
          : membersOf(context, member),
      );
    case "glob": {
      // A file beside the folders, such as the barrel that gathers them, is no member.
      const folders = foldersOf(selector.pattern, selection.matches());
      return folders.length > 0 ? folders : selection.matches();
    }
    default:
      return selection.matches();
  }
}

function asOneMember(context: RuleContext, selector: Selector): Match[] {
  const selection = context.select(selector);
  const elements = elementsOf(selection);
  return elements.length === 0 ? [] : [{ kind: "module", name: selector.text, elements, has: selection.has }];
}

function foldersOf(glob: string, matches: readonly Match[]): Match[] {
  const elements = matches.flatMap((match) => match.elements);
  const matcher = globAmong(
    glob.replace(/\/\*\*(\/\*)?$/, ""),
    elements.map(({ path }) => path),
  );
  const byFolder = groupBy(elements, ({ path }) => matcher.matchesIn(path).find((it) => it !== composed(path)));
  return [...byFolder].flatMap(([name, held]) => {
    const has = (element: CodeElement): boolean =>
      element.kind === "file" && composed(element.path).startsWith(`${name}/`);
    return name === undefined ? [] : [{ kind: "path", name, elements: held, has }];
  });
}
