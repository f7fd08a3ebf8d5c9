import type { SourceFile, Target, Use } from "../../model/code-index.js";
import { quoted } from "../../model/wording.js";

/**
 * A file, symbol, member, package or global.
 * Rules ask one question of both ends of a use, "is this selected?", so both ends have the shape of a target.
 */
export type CodeElement = FileElement | (Exclude<Target, { kind: "file" }> & Usage);
export type FileElement = Extract<Target, { kind: "file" }> & Pick<Use, "importedAs"> & Usage;

/** How something is used. It is filled in only for a rule that asks, with `dependency`, `license` or `imported`. */
export interface Usage {
  /** The path of the file whose manifest speaks for it. */
  readonly usedIn?: string;
  readonly forms?: readonly string[];
}

export interface RuleUse extends Use, Usage {
  /** It is an import that no name is taken from. What it names may be an asset, or missing. */
  readonly isBare?: boolean;
}

export function fileElement({ path }: { readonly path: string }): FileElement {
  return { kind: "file", path };
}

/** The code that makes the use. */
export function originOf({ path }: SourceFile, { innerModule, owner }: Use): FileElement {
  return { kind: "file", path, innerModule, symbol: owner?.symbol, member: owner?.member };
}

/** The symbol whose code makes the use, when that code stands apart from its declaration, as a Rust `impl` may. */
export function distantOwnerOf({ owner }: Use): FileElement | undefined {
  return owner?.declaredIn?.kind === "file" ? { ...owner.declaredIn, member: owner.member } : undefined;
}

/** A file of a workspace package is also that package, if it was imported by the package's name. */
export function targetOf({ target, importedAs, via, usedIn, forms }: RuleUse): CodeElement {
  const named = importedAs !== undefined && target.kind === "file" ? { ...target, importedAs } : target;
  if (usedIn === undefined) return named;
  // A package that a barrel hands on is the barrel's to declare.
  return { ...named, forms, usedIn: (target.kind === "package" && via.at(-1)?.path) || usedIn };
}

/** Each barrel passed, then the target. */
export function elementsUsed(use: RuleUse): CodeElement[] {
  return [...use.via.map((barrel) => barrelOf(use, barrel)), targetOf(use)];
}

function barrelOf({ importedAs, usedIn }: RuleUse, { path }: Use["via"][number]): FileElement {
  return { kind: "file", path, importedAs, usedIn };
}

/** The package that the element is, or was imported as. */
export function packageOf(element: CodeElement): string | undefined {
  return element.kind === "package" ? element.name : element.kind === "file" ? element.importedAs : undefined;
}

/** Whether both lie in the same inner module of their file, or both in none. */
export function sameInnerModule(a: Pick<Use, "innerModule">, b: Pick<Use, "innerModule">): boolean {
  return a.innerModule?.join(".") === b.innerModule?.join(".");
}

/** The file, package or global that holds the element. */
export function containerOf(element: CodeElement): string {
  if (element.kind === "file") return element.path;
  return `${element.kind} ${quoted(element.kind === "global" ? element.name.split(".", 1).join() : element.name)}`;
}

/** Equal for the same symbol, whichever of its members is meant. */
export function symbolKey({ path, innerModule, symbol }: FileElement): string {
  return `${path}\0${innerModule?.join(".") ?? ""}\0${symbol ?? ""}`;
}

/** The nearest of the elements that a use depends on (each barrel passed, then its target) that passes the test. */
export function firstDependency(use: Use, test: (element: CodeElement) => boolean): CodeElement | undefined {
  const target = targetOf(use);
  const symbol = target.kind === "global" ? undefined : target.symbol;
  for (const barrel of use.via) {
    const element = barrelOf(use, barrel);
    // A symbol that a rule lets through (`db except Row`) is let through its barrels too.
    if (test(element) && test({ ...element, symbol })) return element;
  }
  return test(target) ? target : undefined;
}

/** Composed, as names are compared: macOS and some editors store an accent apart from its letter. */
export function composed(text: string): string {
  return text.normalize("NFC");
}
