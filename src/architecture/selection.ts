import type { SourceFile } from "../model/code-index.js";
import { uniqueBy } from "../model/collections.js";
import type { Survey } from "./survey.js";
import { type CodeThing, symbolKey, type Thing } from "./things.js";

/** What a selector means in one codebase. */
export interface Selection {
  /** Never parses. */
  has(thing: Thing): boolean;
  /** What it matches in the codebase, or just in the given files. Only a selection of symbols parses, and only those. */
  matches(among?: readonly SourceFile[]): readonly Match[];
  /** Whether it can tell one symbol of a file from another. */
  readonly namesSymbols: boolean;
  /** Whether it names a package or a global, which need not be in use. */
  readonly namesOutsiders: boolean;
  /** The members that it names, whose uses only a type checker can find. */
  readonly members: readonly string[];
}

/** One listed module, one file or folder that a glob matches, or one symbol. */
export interface Match {
  readonly kind: "module" | "path" | "symbol";
  readonly name: string;
  /** Never empty. */
  readonly things: readonly CodeThing[];
  has(thing: Thing): boolean;
}

export const plainSelection = { namesSymbols: false, namesOutsiders: false, members: [] } as const;

export function thingsOf(selection: Selection, among?: readonly SourceFile[]): CodeThing[] {
  return selection.matches(among).flatMap(({ things }) => things);
}

export function union(selections: readonly Selection[]): Selection {
  return {
    has: (thing) => selections.some((selection) => selection.has(thing)),
    matches: (among) =>
      uniqueBy(
        selections.flatMap((selection) => selection.matches(among)),
        ({ kind, name, things }) => [kind, name, things.map(symbolKey)].join(),
      ),
    namesSymbols: selections.some(({ namesSymbols }) => namesSymbols),
    namesOutsiders: selections.some(({ namesOutsiders }) => namesOutsiders),
    members: [...new Set(selections.flatMap(({ members }) => members))],
  };
}

export function difference(base: Selection, excluded: Selection): Selection {
  const keep = (thing: Thing): boolean => !excluded.has(thing);
  return {
    ...union([base, excluded]),
    namesOutsiders: base.namesOutsiders,
    has: (thing) => base.has(thing) && keep(thing),
    matches: (among) => narrowed(base.matches(among), keep),
  };
}

export function intersection(survey: Survey, base: Selection, modules: Selection): Selection {
  return {
    ...union([base, modules]),
    namesOutsiders: base.namesOutsiders && modules.namesOutsiders,
    has: (thing) => base.has(thing) && modules.has(thing),
    matches: (among) => narrowed(base.matches(survey.filesOf(thingsOf(modules, among))), modules.has),
  };
}

/** The matches, less the things that fail the test. */
export function narrowed(matches: readonly Match[], keep: (thing: Thing) => boolean): Match[] {
  return matches.flatMap((match) => {
    const things = match.things.filter(keep);
    return things.length === 0 ? [] : [{ ...match, things, has: (thing: Thing) => match.has(thing) && keep(thing) }];
  });
}

/** Finds which of many parts hold a thing, without asking every part. */
export function partsHolding<Part extends Pick<Match, "things" | "has">>(
  parts: readonly Part[],
): (thing: Thing) => Part[] {
  const candidates = new Map<string, Set<Part>>();
  for (const part of parts) {
    for (const { path } of part.things) candidates.set(path, (candidates.get(path) ?? new Set()).add(part));
  }
  return (thing) => {
    if (thing.kind === "file" && thing.importedAs === undefined) {
      return [...(candidates.get(thing.path) ?? [])].filter((part) => part.has(thing));
    }
    const key = JSON.stringify(thing);
    const holding = candidates.get(key) ?? new Set(parts.filter((part) => part.has(thing)));
    candidates.set(key, holding);
    return [...holding];
  };
}
