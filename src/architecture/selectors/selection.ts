import type { SourceFile } from "../../model/code-index.js";
import { uniqueBy } from "../../model/collections.js";
import { type CodeElement, type FileElement, symbolKey } from "./elements.js";
import type { CodeLookup } from "./lookup.js";

/** What a selector means in one codebase. */
export interface Selection {
  /** Parses nothing, unless it asks for a decorator. */
  has(element: CodeElement): boolean;
  /** What it matches in the codebase, or just in the given files. Only a selection of symbols parses, and only those. */
  matches(among?: readonly SourceFile[]): readonly Match[];
  /** Whether it can tell one symbol of a file from another. */
  readonly namesSymbols: boolean;
  /** Whether it names a package or a global, which need not be in use. */
  readonly namesExternals: boolean;
  /** Whether it picks by how something is used, and so has no matches among the declarations. */
  readonly namesUses?: boolean;
  /** The members that it names, whose uses only a type checker can find. */
  readonly members: readonly string[];
}

/** One listed module, one file or folder that a glob matches, or one symbol. */
export interface Match {
  readonly kind: "module" | "path" | "symbol";
  readonly name: string;
  /** Never empty. */
  readonly elements: readonly FileElement[];
  has(element: CodeElement): boolean;
}

export const plainSelection = { namesSymbols: false, namesExternals: false, members: [] } as const;

/** Of packages or globals. */
export function ofExternals(has: Selection["has"]): Selection {
  return { ...plainSelection, namesExternals: true, has, matches: () => [] };
}

export function ofUses(has: Selection["has"]): Selection {
  return { ...ofExternals(has), namesUses: true };
}

export function elementsOf(selection: Selection, among?: readonly SourceFile[]): FileElement[] {
  return selection.matches(among).flatMap(({ elements }) => elements);
}

export function union(selections: readonly Selection[]): Selection {
  return {
    has: (element) => selections.some((selection) => selection.has(element)),
    matches: (among) =>
      uniqueBy(
        selections.flatMap((selection) => selection.matches(among)),
        ({ kind, name, elements }) => [kind, name, elements.map(symbolKey)].join(),
      ),
    namesSymbols: selections.some(({ namesSymbols }) => namesSymbols),
    namesExternals: selections.some(({ namesExternals }) => namesExternals),
    namesUses: selections.some(({ namesUses }) => namesUses),
    members: [...new Set(selections.flatMap(({ members }) => members))],
  };
}

export function difference(base: Selection, excluded: Selection): Selection {
  const keep = (element: CodeElement): boolean => !excluded.has(element);
  return {
    ...union([base, excluded]),
    namesExternals: base.namesExternals,
    has: (element) => base.has(element) && keep(element),
    matches: (among) => narrowed(base.matches(among), keep),
  };
}

export function intersection(lookup: CodeLookup, base: Selection, modules: Selection): Selection {
  return {
    ...union([base, modules]),
    namesExternals: (base.namesExternals && modules.namesExternals) || Boolean(base.namesUses || modules.namesUses),
    has: (element) => base.has(element) && modules.has(element),
    matches: (among) => narrowed(base.matches(lookup.filesOf(elementsOf(modules, among))), modules.has),
  };
}

/** The matches, less the elements that fail the test. */
export function narrowed(matches: readonly Match[], keep: (element: CodeElement) => boolean): Match[] {
  return matches.flatMap((match) => {
    const elements = match.elements.filter(keep);
    return elements.length === 0
      ? []
      : [{ ...match, elements, has: (element: CodeElement) => match.has(element) && keep(element) }];
  });
}

/** Finds which of many parts hold an element, without asking every part. */
export function partsHolding<Part extends Pick<Match, "elements" | "has">>(
  parts: readonly Part[],
): (element: CodeElement) => Part[] {
  const candidates = new Map<string, Set<Part>>();
  for (const part of parts) {
    for (const { path } of part.elements) candidates.set(path, (candidates.get(path) ?? new Set()).add(part));
  }
  return (element) => {
    if (element.kind === "file" && element.importedAs === undefined) {
      return [...(candidates.get(element.path) ?? [])].filter((part) => part.has(element));
    }
    const key = JSON.stringify(element);
    const holding = candidates.get(key) ?? new Set(parts.filter((part) => part.has(element)));
    candidates.set(key, holding);
    return [...holding];
  };
}
