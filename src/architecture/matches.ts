import type { Codebase } from "../codebase/codebase.js";
import type { SelectorMatch } from "../model/architecture.js";
import { uniqueBy } from "../model/collections.js";
import type { Selector } from "../model/intent.js";
import { comparePlaces } from "../model/location.js";
import type { Match, Selection } from "./selection.js";
import { select } from "./selectors.js";
import { Survey } from "./survey.js";
import { composed } from "./things.js";

/**
 * What a selector matches, as `count` counts it: a module's files, a glob's files or folders, each symbol, and each
 * file that uses a package or a global.
 */
export function listMatches(survey: Survey, selector: Selector): SelectorMatch[] {
  const selection = select(survey, selector);
  const declared = selection.matches().flatMap((match) => inCodebase(survey, match));
  const foreign = selection.namesSymbols || selection.namesOutsiders ? fromOutside(survey, selection) : [];
  const distinct = uniqueBy(
    declared,
    ({ kind, name, location }) => `${kind}\0${name}\0${location.file}\0${location.line}`,
  );
  return [...distinct, ...foreign].sort((a, b) => comparePlaces(a.location, b.location));
}

function inCodebase(survey: Survey, { kind, name, things }: Match): SelectorMatch[] {
  const [first] = things;
  if (first && kind === "symbol") return [{ kind, name, location: survey.locateDeclaration(first) }];
  if (first && kind === "path" && name !== composed(first.path)) {
    return [{ kind: "folder", name, location: survey.locate(first.path) }];
  }
  return things.map(({ path }) => ({ kind: "file", name: path, location: survey.locate(path) }));
}

function fromOutside(survey: Survey, selection: Selection): SelectorMatch[] {
  const matches = survey
    .outsiders()
    .filter(({ thing }) => selection.has(thing))
    .flatMap(({ thing, uses }) => {
      const isSymbol = thing.kind === "package" && !selection.has({ kind: "package", name: thing.name });
      return uses.map(({ file, use }) => {
        const location = survey.locate(file.path, use);
        const match: SelectorMatch = isSymbol
          ? { kind: "symbol", name: thing.symbol ?? thing.name, location }
          : { kind: thing.kind, name: thing.name, location };
        return { match, key: isSymbol ? `${thing.name}\0${thing.symbol}` : file.path };
      });
    })
    .sort((a, b) => comparePlaces(a.match.location, b.match.location));
  return uniqueBy(matches, ({ key }) => key).map(({ match }) => match);
}

/** What a selector matches in an open codebase, sorted by place. */
export function selectorMatches({ index }: Codebase, selector: Selector): SelectorMatch[] {
  return listMatches(new Survey(index), selector);
}
