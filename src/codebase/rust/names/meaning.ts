import type { Target } from "../../../model/code-index.js";
import type { Import, Item, Module } from "../crates/scope.js";
import type { Crate } from "../crates/workspace.js";
import { isCapitalised, type Path } from "../syntax/paths.js";

/** What a path leads to. */
export type Meaning = {
  /** The imports passed on the way, nearest first. */
  readonly via: readonly Import[];
  /** The path from the name of the workspace crate through which it was reached. */
  readonly importedAs?: Path;
} & (
  | { readonly kind: "module"; readonly module: Module }
  | { readonly kind: "item"; readonly item: Item; readonly member?: string }
  /** Something that a macro declares in this module, or that it takes from one of several crates by glob. */
  | { readonly kind: "unseen"; readonly module: Module; readonly path: Path }
  /** In a crate outside the workspace, whose name begins the path. */
  | { readonly kind: "external"; readonly path: Path }
  | { readonly kind: "global"; readonly path: Path }
);

/** Rust lets a module, a function and a macro share a name, so a lookup says which it can use. */
export type Namespace = "prefix" | "item" | "macro" | "trait" | "any";

export function fits(meaning: Meaning, namespace: Namespace): boolean {
  if (namespace === "any") return true;
  if (meaning.kind === "module") return namespace === "prefix";
  if (meaning.kind !== "item") return true;
  const { kind } = meaning.item.written;
  if (kind === "macro") return namespace === "macro" || namespace === "trait";
  if (namespace === "trait") return kind === "trait" || kind === "type";
  return namespace === "item" || (namespace === "prefix" && kind !== "fn" && kind !== "const");
}

/** `found`, as seen by code that first had to pass these imports. */
export function reachedThrough(found: Meaning, via: readonly Import[], importedAs?: Path): Meaning {
  if (via.length === 0 && !importedAs) return found;
  return importedAs ? { ...found, via: via.concat(found.via), importedAs } : { ...found, via: via.concat(found.via) };
}

/** Alternatives under `#[cfg]` often meet again, and would double at every step if they were not merged. */
export function distinct(meanings: Meaning[]): Meaning[] {
  if (meanings.length < 2) return meanings;
  const seen = new Map<unknown, Set<string | undefined>>();
  return meanings.filter((meaning) => {
    const subject = "item" in meaning ? meaning.item : "module" in meaning ? meaning.module : meaning.kind;
    const detail = "path" in meaning ? meaning.path.join("::") : "item" in meaning ? meaning.member : undefined;
    const details = seen.get(subject) ?? new Set();
    seen.set(subject, details);
    return !details.has(detail) && details.add(detail);
  });
}

export function moduleMeaning(module: Module): Meaning {
  return { kind: "module", module, via: [] };
}

export function crateMeaning({ package: name, root }: Crate): Meaning {
  return root ? { ...moduleMeaning(root), importedAs: [name] } : { kind: "external", path: [name], via: [] };
}

/** A meaning in the index's terms. What is local to a function has none. `isGlob` says that the path is a module's. */
export function targetOf(meaning: Meaning, isGlob: boolean = false): Target | undefined {
  switch (meaning.kind) {
    case "module":
      return inModule(meaning.module);
    case "unseen":
      return inModule(meaning.module, meaning.path[0], meaning.path[1]);
    case "item":
      return meaning.item.scope.outer
        ? undefined
        : inModule(meaning.item.scope.module, meaning.item.written.name, meaning.member);
    case "external":
      return inCrate(meaning.path, isGlob);
    case "global":
      return { kind: "global", name: meaning.path.join(".") };
  }
}

function inModule({ file, innerModule }: Module, symbol?: string, member?: string): Target | undefined {
  return file && { kind: "file", path: file.path, innerModule, symbol, member };
}

/** The crate's source is not read, so the symbol is the first name with a capital, else the last. */
function inCrate(path: Path, isGlob: boolean): Target {
  const capital = path.findIndex((name, index) => index > 0 && isCapitalised(name));
  const last = capital === -1 ? path.length - 1 : capital;
  const name = path.slice(0, last + 1).join("::");
  if (last === 0 || (isGlob && capital === -1)) return { kind: "package", name };
  return { kind: "package", name, symbol: path[last], member: path[last + 1] };
}
