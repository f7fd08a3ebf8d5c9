import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import { globAmong } from "../../model/glob.js";
import type { RuleOf, Selector } from "../../model/intent.js";
import { breachFindings, findBreaches } from "../breaches.js";
import { isOptional } from "../empty-selectors.js";
import type { Inspection } from "../inspection.js";
import { faultInConcern, type RuleCheck, spoken } from "../rule.js";
import { type Match, narrowed, partsHolding, thingsOf } from "../selection.js";
import { composed, type Thing } from "../things.js";

export function independent({ subject }: RuleOf<"independent">): RuleCheck {
  return {
    inWords: `the members of ${spoken(subject)} must not depend on each other`,
    examines: subject,
    inspect(inspection) {
      const { survey } = inspection;
      const { namesSymbols } = inspection.select(subject);
      const members = uniqueBy(membersOf(inspection, subject), ({ name, things }) => `${name}\0${things[0]?.path}`);
      if (members[0] && members.length === 1 && !isOptional(subject)) {
        const facts = { selector: subject.text, member: members[0].name };
        return [faultInConcern(subject.location, diagnostic("too-few-members", facts))];
      }
      const membersHolding = partsHolding(members);
      const breaches = members.flatMap(({ name, things, has }) =>
        findBreaches(inspection, {
          code: { has, namesSymbols },
          files: survey.filesOf(things),
          forbidden: {
            has: (thing) => thing.kind === "file" && !has(thing) && membersHolding(thing).length > 0,
            namesSymbols,
          },
          rule: (thing) => `${name} must be independent of ${membersHolding(thing)[0]?.name}`,
        }),
      );
      return breachFindings(survey, "not-independent", breaches);
    },
  };
}

/** Each listed item is one member, but a glob gives one for each folder, and a wildcard one for each symbol. */
function membersOf(inspection: Inspection, selector: Selector): readonly Match[] {
  const selection = inspection.select(selector);
  switch (selector.kind) {
    case "scope":
      return membersOf(inspection, selector.selector);
    case "optional":
    case "except":
    case "within":
      return narrowed(membersOf(inspection, selector.base), selection.has);
    case "list":
      return selector.members.flatMap((member) =>
        member.kind === "scope" && selector.members.length > 1
          ? asOneMember(inspection, member)
          : membersOf(inspection, member),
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

function asOneMember(inspection: Inspection, selector: Selector): Match[] {
  const selection = inspection.select(selector);
  const things = thingsOf(selection);
  return things.length === 0 ? [] : [{ kind: "module", name: selector.text, things, has: selection.has }];
}

function foldersOf(glob: string, matches: readonly Match[]): Match[] {
  const things = matches.flatMap((match) => match.things);
  const matcher = globAmong(
    glob.replace(/\/\*\*(\/\*)?$/, ""),
    things.map(({ path }) => path),
  );
  const byFolder = groupBy(things, ({ path }) => matcher.matchesIn(path).find((it) => it !== composed(path)));
  return [...byFolder].flatMap(([name, held]) => {
    const has = (thing: Thing): boolean => thing.kind === "file" && composed(thing.path).startsWith(`${name}/`);
    return name === undefined ? [] : [{ kind: "path", name, things: held, has }];
  });
}
