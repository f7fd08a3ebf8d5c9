import { type WordRole, wordRoles } from "../language/editing/words.js";
import type { Declaration, DeclarationKind } from "../language/symbols.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { comparePlaces, formatPlace, type Location } from "../model/location.js";
import type { Session, Subject } from "./session.js";

export interface OutlineEntry {
  readonly declaration: Declaration;
  readonly detail?: string;
  readonly children: readonly OutlineEntry[];
}

export function outlineOf({ unit, source }: Subject): OutlineEntry[] {
  const { requirements = [], solutions = [], testCases = [] } = unit.language === "ddd" ? unit.model : {};
  const titles = new Map(
    [...requirements, ...solutions, ...testCases].map(({ location, title }) => [formatPlace(location), title]),
  );
  const own = unit.symbols.declarations.filter(({ location }) => location.file === source.file);
  const members = groupBy(
    own.sort((a, b) => comparePlaces(a.location, b.location)),
    ({ container }) => container,
  );
  const inside = (container?: Declaration): OutlineEntry[] =>
    (members.get(container) ?? []).map((declaration) => ({
      declaration,
      detail: titles.get(formatPlace(declaration.location)) ?? declaration.kind,
      children: inside(declaration),
    }));
  return inside();
}

const mostSymbols = 1000;

/** The declarations whose names hold the query's letters in order, as editors match them. */
export async function findDeclarations({ workspace }: Session, query: string): Promise<Declaration[]> {
  const letters = [...query.toLowerCase()];
  const matches = ({ name }: Declaration): boolean =>
    [...name.toLowerCase()].reduce((found, letter) => found + Number(letter === letters[found]), 0) === letters.length;
  const found = (await workspace.everyUnit()).flatMap(({ symbols }) => symbols.declarations.filter(matches));
  return uniqueBy(found, ({ location }) => formatPlace(location)).slice(0, mostSymbols);
}

export interface Highlight {
  readonly location: Location;
  readonly role: WordRole | DeclarationKind | "selector";
  readonly declares?: boolean;
}

/** What each word of the file is, in order. */
export function highlightsOf({ unit: { symbols }, source }: Subject): Highlight[] {
  const names = symbols.selectors.filter(({ kind }) => kind === "name" || kind === "wildcard");
  const all: Highlight[] = [
    ...wordRoles(source),
    ...symbols.declarations.map(({ location, kind }) => ({ location, role: kind, declares: true })),
    ...symbols.mentions.map(({ location, declaration }) => ({ location, role: declaration.kind })),
    ...names.map(({ location }): Highlight => ({ location, role: "selector" })),
  ];
  // Few editors take a token of several lines.
  const own = all.filter(({ location }) => location.file === source.file && location.line === location.endLine);
  return uniqueBy(own, ({ location }) => formatPlace(location)).sort((a, b) => comparePlaces(a.location, b.location));
}
