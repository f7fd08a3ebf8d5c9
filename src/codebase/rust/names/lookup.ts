import type { Entry, Import, Module, Scope } from "../crates/scope.js";
import { distinct, fits, type Meaning, type Namespace, reachedThrough } from "./meaning.js";

export type FollowImport = (entry: Import) => readonly Meaning[];

export interface Lookup {
  readonly found: Meaning[];
  /** When nothing was found: the name as it would be in each outside crate that a glob brings in. */
  readonly guesses: Meaning[];
  /** When nothing was found: whether a macro could still have declared it. */
  readonly incomplete: boolean;
}

/** What a scope itself declares or imports by this name. Without an `importer`, privacy is the compiler's affair. */
export function lookUpDeclared(
  scope: Scope,
  name: string,
  namespace: Namespace,
  follow: FollowImport,
  importer?: Module,
): Meaning[] {
  const meanings: Meaning[] = [];
  for (const entry of scope.names.get(name) ?? []) {
    if (!isVisible(entry, scope, importer)) continue;
    for (const meaning of meaningsOf(entry, follow)) if (fits(meaning, namespace)) meanings.push(meaning);
  }
  return meanings;
}

/** A scope to look in, and the glob that led there from an earlier one. */
interface Stop {
  readonly scope: Scope;
  readonly route?: Route;
}

interface Route {
  readonly from: Stop;
  readonly glob: Import;
  readonly source: Meaning;
}

/** A name in a scope, which globs supply only if nothing there declares it. Globs may form cycles. */
export function lookUp(start: Scope, name: string, namespace: Namespace, follow: FollowImport): Lookup {
  const found: Meaning[] = [];
  const guesses: Meaning[] = [];
  let incomplete = false;
  const stops = new Map<Scope, Stop>().set(start, { scope: start, route: undefined });
  for (const stop of stops.values()) {
    const { scope, route } = stop;
    const importer = route?.from.scope.module;
    const declared = lookUpDeclared(scope, name, namespace, follow, importer);
    for (const meaning of declared) found.push(along(route, meaning, name));
    if (declared.length > 0) continue;
    incomplete ||= scope.module.incomplete;

    for (const glob of scope.globs) {
      if (!isVisible(glob, scope, importer)) continue;
      for (const source of follow(glob)) {
        const next = { from: stop, glob, source };
        if (source.kind === "module") {
          if (!stops.has(source.module)) stops.set(source.module, { scope: source.module, route: next });
        } else if (source.kind === "item") {
          const isVariant = source.item.written.members.some((member) => member.name === name);
          if (isVariant) found.push(along(next, { kind: "item", item: source.item, member: name, via: [] }, name));
        } else if (source.kind === "external") {
          guesses.push(along(next, { kind: "external", path: [...source.path, name], via: [] }, name));
        } else incomplete = true;
      }
    }
  }
  return { found: distinct(found), guesses: distinct(guesses), incomplete };
}

function along(last: Route | undefined, found: Meaning, name: string): Meaning {
  let meaning = found;
  for (let route = last; route; route = route.from.route) {
    const { via, importedAs } = route.source;
    meaning = reachedThrough(meaning, [route.glob, ...via], importedAs && [...importedAs, name]);
  }
  return meaning;
}

/** A `macro_rules!` is in scope by its place in the text: in its own block or module, and all below. */
export function lookUpMacro(start: Scope, name: string): Meaning[] {
  for (let scope: Scope | undefined = start; scope; scope = scope.outer ?? scope.module.parent) {
    const macros = scope.macros.get(name);
    if (macros) return macros.map((item) => ({ kind: "item", item, via: [] }));
  }
  return [];
}

function isVisible({ written }: Entry, scope: Scope, importer: Module | undefined): boolean {
  return written.public || !importer || importer.isWithin(scope.module);
}

function meaningsOf(entry: Entry, follow: FollowImport): Meaning[] {
  if (entry.kind === "module") return [{ kind: "module", module: entry.module, via: [] }];
  if (entry.kind === "item") return [{ kind: "item", item: entry, via: [] }];
  return follow(entry).map((meaning) => reachedThrough(meaning, [entry]));
}
