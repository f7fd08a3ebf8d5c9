import { groupBy, uniqueBy } from "../../model/collections.js";
import { globAmong } from "../../model/glob.js";
import type { Selector } from "../../model/intent.js";
import { type CodeElement, composed } from "./elements.js";
import type { CodeLookup } from "./lookup.js";
import { select } from "./select.js";
import { elementsOf, type Match, narrowed } from "./selection.js";

/** Each listed item is one member, but a glob gives one for each folder, and a wildcard one for each symbol. */
export function membersOf(lookup: CodeLookup, selector: Selector): Match[] {
  return uniqueBy(listMembers(lookup, selector), ({ name, elements }) => `${name}\0${elements[0]?.path}`);
}

function listMembers(lookup: CodeLookup, selector: Selector): readonly Match[] {
  const selection = select(lookup, selector);
  switch (selector.kind) {
    case "scope":
      return listMembers(lookup, selector.selector);
    case "optional":
    case "except":
    case "within":
      return narrowed(listMembers(lookup, selector.base), selection.has);
    case "list":
      return selector.members.flatMap((member) =>
        member.kind === "scope" && selector.members.length > 1
          ? asOneMember(lookup, member)
          : listMembers(lookup, member),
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

function asOneMember(lookup: CodeLookup, selector: Selector): Match[] {
  const selection = select(lookup, selector);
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
