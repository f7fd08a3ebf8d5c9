import type { Import, Scope } from "../crates/scope.js";
import type { Workspace } from "../crates/workspace.js";
import { builtInCrates, builtInDerives, builtInMacros, prelude, primitives } from "../prelude.js";
import { isCapitalised } from "../syntax/paths.js";
import { type FollowImport, lookUp, lookUpDeclared, lookUpMacro } from "./lookup.js";
import { crateMeaning, distinct, type Meaning, moduleMeaning, type Namespace, reachedThrough } from "./meaning.js";

/** Follows paths to declarations. Every `#[cfg]` alternative counts, so one path may have several meanings. */
export class Resolver {
  private readonly imports = new Map<Import, readonly Meaning[]>();
  private readonly follow: FollowImport = (entry) => this.ofImport(entry);

  constructor(private readonly workspace: Workspace) {}

  ofPath(scope: Scope, path: string, namespace: Namespace, opaque: boolean = false): Meaning[] {
    const { workspace, follow } = this;
    return walk({ workspace, follow, scope, writtenIn: opaque ? "macro" : "code" }, path, namespace);
  }

  /**
   * An import that needs another is put off until that one is settled, so a chain of any length takes no stack.
   * While it waits it means nothing, which is what ends a cycle and keeps `use time::time` from finding itself.
   */
  ofImport(wanted: Import): readonly Meaning[] {
    const waiting = this.imports.has(wanted) ? [] : [wanted];
    for (let entry = waiting.at(-1); entry; entry = waiting.at(-1)) {
      this.imports.set(entry, []);
      let needed: Import | undefined;
      const meanings = this.attempt(entry, (other) => {
        if (!this.imports.has(other)) needed ??= other;
        return this.imports.get(other) ?? [];
      });
      if (needed) {
        waiting.push(needed);
      } else {
        this.imports.set(entry, meanings);
        waiting.pop();
      }
    }
    return this.imports.get(wanted) ?? [];
  }

  /**
   * What a macro or a derive that nothing in scope declares may be, by `#[macro_use] extern crate`. A crate outside the
   * workspace is not read, so there are several candidates unless it is listed, namesake or alone.
   */
  ofMacroUse(scope: Scope, name: string): Meaning[] {
    const crates = scope.module.root.macroCrates.filter(
      ({ written: { macros = [] } }) => macros.length === 0 || macros.includes(name),
    );
    if (crates.length === 0 || name.includes("::") || builtInMacros.has(name) || builtInDerives.has(name)) return [];
    const named = crates.filter(({ written }) => written.macros?.length || written.path === name);
    const meanings = (named.length > 0 ? named : crates)
      .flatMap(this.follow)
      .flatMap((crate) => nextName(crate, name, "macro", this.follow))
      .filter((meaning) => meaning.kind !== "external" || !builtInCrates.has(meaning.path[0] ?? ""));
    const declared = meanings.filter(({ kind }) => kind === "item");
    if (declared.length > 0) return declared.slice(0, 1);
    const outside = meanings.filter(({ kind }) => kind === "external");
    if (outside.length === 0 || named.length > 0) return outside;
    const byGlob = lookUp(scope.module, name, "macro", this.follow).guesses;
    return [...outside, ...byGlob.filter((guess) => "path" in guess && !builtInCrates.has(guess.path[0] ?? ""))];
  }

  private attempt({ written: { path, name, externCrate }, scope }: Import, follow: FollowImport): Meaning[] {
    const { workspace } = this;
    if (!externCrate)
      return walk({ workspace, follow, scope, writtenIn: "use" }, path, name === "*" ? "prefix" : "any");
    if (path === "self") return [moduleMeaning(scope.module.root)];
    return [crateMeaning(workspace.crateNamed(path, scope.module) ?? { package: path })];
  }
}

/** Where a path is written. */
interface Origin {
  readonly workspace: Workspace;
  readonly follow: FollowImport;
  readonly scope: Scope;
  readonly writtenIn: "use" | "code" | "macro";
}

/** Follows a path one name at a time. */
function walk(origin: Origin, path: string, namespace: Namespace): Meaning[] {
  const absolute = path.startsWith("::");
  const [first = "", ...rest] = path.slice(absolute ? 2 : 0).split("::");
  const start = absolute
    ? outOfScope(origin, first, [])
    : firstName(origin, first, rest.length > 0 ? "prefix" : namespace);
  if (rest.length === 0) return start;
  const along = (choose: (prefixes: Meaning[]) => Meaning[]): Meaning[] =>
    rest.reduce((prefixes, name, index) => {
      const next = index === rest.length - 1 ? namespace : "prefix";
      return distinct(choose(prefixes).flatMap((prefix) => nextName(prefix, name, next, origin.follow)));
    }, start);
  const found = along(modulesFirst);
  return found.length > 0 ? found : along((prefixes) => prefixes);
}

/** Beside `mod error`, `use tracing::error` is a macro. Only a path that then leads nowhere shows it to be a module. */
function modulesFirst(prefixes: Meaning[]): Meaning[] {
  const modules = prefixes.filter(({ kind }) => kind === "module");
  return modules.length > 0 ? modules : prefixes;
}

function firstName(origin: Origin, name: string, namespace: Namespace): Meaning[] {
  const { scope, workspace, follow, writtenIn } = origin;
  const { module } = scope;
  if (name === "crate" || name === "") return [moduleMeaning(module.root)];
  if (name === "self") return [moduleMeaning(module)];
  if (name === "super") return module.parent ? [moduleMeaning(module.parent)] : [];
  const macros = namespace === "macro" || namespace === "any" ? lookUpMacro(scope, name) : [];
  if (macros.length > 0 && namespace === "macro") return macros;

  // In a `use`, a glob may not shadow a crate. Not asking the globs also keeps them from waiting on each other.
  const crate = writtenIn === "use" ? workspace.crateNamed(name, module) : undefined;
  const itself = crate && namespace === "any" ? [crateMeaning(crate)] : [];
  let guesses: Meaning[] = [];
  for (let outer: Scope | undefined = scope; outer; outer = outer.outer) {
    const lookup = crate ? undefined : lookUp(outer, name, namespace, follow);
    const found = lookup?.found ?? lookUpDeclared(outer, name, namespace, follow);
    const usable = namespace === "prefix" ? found.filter((meaning) => !isNamedAfterItsCrate(meaning)) : found;
    if (usable.length > 0) return [...usable, ...macros, ...itself];
    guesses = guesses.concat(lookup?.guesses ?? []);
  }
  return macros.length > 0 ? macros : undeclared(origin, name, namespace, guesses);
}

/** After `use anyhow::anyhow`, `anyhow::Result` still begins with the crate. */
function isNamedAfterItsCrate(meaning: Meaning): boolean {
  return meaning.kind === "external" && meaning.path.length === 2 && meaning.path[0] === meaning.path[1];
}

/** `guesses` are what the name would be in each outside crate that a glob imports. With several, it stays unknown. */
function undeclared(origin: Origin, name: string, namespace: Namespace, guesses: Meaning[]): Meaning[] {
  if (namespace === "macro" || prelude.has(name) || (namespace === "trait" && builtInDerives.has(name))) {
    return [{ kind: "global", path: [name], via: [] }];
  }
  if (primitives.has(name)) return [];
  if (origin.writtenIn === "use" || (namespace === "prefix" && !isCapitalised(name)))
    return outOfScope(origin, name, guesses);
  return guesses.length === 1 && isCapitalised(name) ? guesses : [];
}

/** An `extern crate` of the root, a dependency, or in the 2015 edition any name of the root. */
function outOfScope({ scope, workspace, follow, writtenIn }: Origin, name: string, guesses: Meaning[]): Meaning[] {
  const { root, manifest } = scope.module;
  const entries = root.names.get(name) ?? [];
  const aliased = entries.flatMap((entry) =>
    entry.kind === "import" && entry.written.externCrate ? follow(entry) : [],
  );
  if (aliased.length > 0) return aliased;
  const listed = workspace.crateNamed(name, scope.module);
  if (listed) return [crateMeaning(listed)];
  const unlisted = [crateMeaning({ package: name })];
  if (!manifest && !isCapitalised(name)) return unlisted;

  const atRoot = lookUp(root, name, "any", follow).found.filter((meaning) => !isNamedAfterItsCrate(meaning));
  if (atRoot.length > 0) return atRoot;
  const [guess] = guesses;
  if (guess?.kind === "external" && guesses.length === 1) {
    const [crate = "", ...within] = guess.path;
    // `use std::io::prelude::*` is in many files, and holds no module.
    const mayHoldModules = builtInCrates.has(crate) ? within.length === 1 : workspace.crateNamed(crate, scope.module);
    if (mayHoldModules || isCapitalised(name)) return guesses;
  }
  if (!isCapitalised(name)) return writtenIn === "macro" ? [] : unlisted;
  const mayExist = scope.module.incomplete || guesses.length > 0;
  return mayExist ? [{ kind: "unseen", module: scope.module, path: [name], via: [] }] : [];
}

function nextName(from: Meaning, name: string, namespace: Namespace, follow: FollowImport): Meaning[] {
  if (from.kind === "item") return [{ ...from, member: from.member ?? name }];
  if (from.kind !== "module") return [{ ...from, path: [...from.path, name] }];
  const { module, via, importedAs } = from;
  if (name === "super") return module.parent ? [{ ...from, module: module.parent }] : [];
  const { found, guesses, incomplete } = lookUp(module, name, namespace, follow);
  const unseen: Meaning[] = incomplete || guesses.length > 0 ? [{ kind: "unseen", module, path: [name], via: [] }] : [];
  const meanings = found.length > 0 ? found : guesses.length === 1 ? guesses : unseen;
  return meanings.map((meaning) => reachedThrough(meaning, via, importedAs && [...importedAs, name]));
}
