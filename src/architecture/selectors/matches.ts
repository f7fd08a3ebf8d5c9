import type { Codebase } from "../../codebase/codebase.js";
import type { SelectorMatch } from "../../model/architecture.js";
import { uniqueBy } from "../../model/collections.js";
import type { Selector } from "../../model/intent.js";
import { comparePlaces } from "../../model/location.js";
import { lookupFor } from "../checking/examined-code.js";
import { composed, targetOf } from "./elements.js";
import { asWritten } from "./imports.js";
import { CodeLookup } from "./lookup.js";
import { select } from "./select.js";
import type { Match, Selection } from "./selection.js";

/**
 * What a selector matches, as `count` counts it: a module's files, a glob's files or folders, each symbol, and each
 * file that uses a package or a global.
 */
export function listMatches(lookup: CodeLookup, selector: Selector): SelectorMatch[] {
  const selection = select(lookup, selector);
  if (selection.namesUses) return filesUsing(lookup, selection);
  const declared = selection.matches().flatMap((match) => inCodebase(lookup, match));
  const foreign = selection.namesSymbols || selection.namesExternals ? fromOutside(lookup, selection) : [];
  const distinct = uniqueBy(
    declared,
    ({ kind, name, location }) => `${kind}\0${name}\0${location.file}\0${location.line}`,
  );
  return [...distinct, ...foreign].sort((a, b) => comparePlaces(a.location, b.location));
}

/** Each file in which something selected is used, at the first place. */
function filesUsing(lookup: CodeLookup, { has }: Selection): SelectorMatch[] {
  const { index } = lookup;
  return index.files.flatMap((file) => {
    const use = asWritten(index, file, index.usesIn(file)).find((it) => has(targetOf({ ...it, usedIn: file.path })));
    return use ? [{ kind: "file", name: file.path, location: lookup.locate(file.path, use) }] : [];
  });
}

function inCodebase(lookup: CodeLookup, { kind, name, elements }: Match): SelectorMatch[] {
  const [first] = elements;
  if (first && kind === "symbol") return [{ kind, name, location: lookup.locateDeclaration(first) }];
  if (first && kind === "path" && name !== composed(first.path)) {
    return [{ kind: "folder", name, location: lookup.locate(first.path) }];
  }
  return elements.map(({ path }) => ({ kind: "file", name: path, location: lookup.locate(path) }));
}

function fromOutside(lookup: CodeLookup, selection: Selection): SelectorMatch[] {
  const matches = lookup
    .externals()
    .filter(({ element }) => selection.has(element))
    .flatMap(({ element, uses }) => {
      const isSymbol =
        element.kind === "package" && !selection.has({ ...element, symbol: undefined, member: undefined });
      return uses.map(({ file, use }) => {
        const location = lookup.locate(file.path, use);
        const match: SelectorMatch = isSymbol
          ? { kind: "symbol", name: element.symbol ?? element.name, location }
          : { kind: element.kind, name: element.name, location };
        return { match, key: isSymbol ? `${element.name}\0${element.symbol}` : file.path };
      });
    })
    .sort((a, b) => comparePlaces(a.match.location, b.match.location));
  return uniqueBy(matches, ({ key }) => key).map(({ match }) => match);
}

/** What a selector matches in an open codebase, sorted by place. */
export async function selectorMatches(codebase: Codebase, selector: Selector): Promise<SelectorMatch[]> {
  return listMatches(await lookupFor(codebase, [selector]), selector);
}

/** Every module of an open codebase, by its dotted name. */
export function moduleNames({ index }: Codebase): string[] {
  return new CodeLookup(index).modules.keys();
}
