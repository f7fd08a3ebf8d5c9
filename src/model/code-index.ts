/**
 * What a codebase declares and uses, in terms that belong to no language.
 * Listing the files is cheap. Every other answer parses only the files that it needs, once.
 */
export interface CodeIndex {
  /** The codebase's folder, as shown to the user. */
  readonly root: string;
  /** Sorted by path. */
  readonly files: readonly SourceFile[];
  /** The source in languages that have no connector, sorted by path. */
  unread?(): readonly UnreadFile[];
  /**
   * Every use that the file makes of anything outside itself, and of its own top-level symbols.
   * It may also be asked of a file that is not listed but that a use leads to.
   */
  usesIn(file: SourceFile): readonly Use[];
  /** Where the uses of a file lead. Far cheaper than `usesIn`, so a rule asks it first and skips most files. */
  reachOf(file: SourceFile): Reach;
  symbolsIn(file: SourceFile): readonly CodeSymbol[];
  /** Where the file could not be read or followed. */
  blindSpotsIn(file: SourceFile): readonly BlindSpot[];
  /** Uses of members with these names through a value (`order.pay()`). Costly: it takes a type checker. */
  memberUsesIn(file: SourceFile, members: ReadonlySet<string>): readonly Use[];
  /** The file's imports as they are written. Nothing if its language cannot tell. */
  importsIn(file: SourceFile): readonly Import[] | undefined;
  /** What the file's nearest manifest says; its files mostly share one object. Nothing if its language cannot tell. */
  dependenciesOf(file: SourceFile): Dependencies | undefined;
  /** The value of a symbol of a file, or of a member of it, worked out without running anything. */
  constantIn(path: string, name: readonly string[]): Constant;
}

export type Constant =
  | { readonly value: number | string; readonly at: ConstantPlace }
  /** Why the value cannot be known, as a clause. */
  | { readonly cause: string; readonly at?: ConstantPlace };

export interface ConstantPlace extends Position {
  /** Relative to the codebase root. */
  readonly path: string;
}

export interface SourceFile {
  /** Relative to the codebase root, with `/`. */
  readonly path: string;
  /** The module that it is, outermost first: `features/cart.ts` is `["features", "cart"]`. */
  readonly module: readonly string[];
  /** What its language calls it whichever folder holds it, like `module`: a Java file's package, and its own name. */
  readonly fullName?: readonly string[];
  /** The module whose other files cannot be loaded without this one, as with `mod.rs` and `__init__.py`. */
  readonly opens?: readonly string[];
  /** Modules declared inside the file, each as a full path like `module`. */
  readonly innerModules?: readonly (readonly string[])[];
}

export interface UnreadFile {
  readonly path: string;
  /** As people call it: `C#`. */
  readonly language: string;
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Where a declaration's name stands, and the last line of its code. Of several that merge, that is the last one's. */
export interface Extent extends Position {
  readonly endLine: number;
}

/** A top-level declaration. */
export interface CodeSymbol extends Extent {
  readonly name: string;
  readonly kind: "class" | "interface" | "type" | "enum" | "function" | "variable" | "namespace";
  /** The full path of the inner module that declares it, if one does. */
  readonly innerModule?: readonly string[];
  /** One that is written in another file has the symbol's own extent, and its true place as `writtenAt`. */
  readonly members: readonly (Extent & {
    readonly name: string;
    readonly writtenAt?: Extent & { readonly path: string };
  })[];
  /** What it directly implements or extends, wherever that is stated. */
  readonly supertypes: readonly Target[];
  /** The names of its decorators, annotations or attributes, with `.` between parts. Absent if its language cannot tell. */
  readonly decorators?: readonly string[];
  /** The other files that hold code of it, as `impl` blocks may. */
  readonly continuedIn?: readonly string[];
}

/** The declaration that a name leads to, past every alias and barrel. Without `symbol` it is the module itself. */
export type Target =
  | {
      readonly kind: "file";
      /** The `path` of a file of the index, or one outside it, relative to the codebase root. */
      readonly path: string;
      readonly innerModule?: readonly string[];
      readonly symbol?: string;
      readonly member?: string;
    }
  | {
      readonly kind: "package";
      /** With its subpath, and with `node:` for a module of Node's own: `pg/lib/client`, `node:fs`. */
      readonly name: string;
      /** Dots lead into it, as in Python and Java. On npm, `lodash.debounce` is no part of `lodash`. */
      readonly isDotted?: boolean;
      readonly symbol?: string;
      readonly member?: string;
    }
  /** With the properties read from it: `process.env.HOME`. */
  | { readonly kind: "global"; readonly name: string };

/** `os`, `os.path` and `os.path.join` for a use of the last. */
export function namesOfPackage({ name, isDotted, symbol, member }: Extract<Target, { kind: "package" }>): string[] {
  if (!isDotted) return [name];
  const parts = [...name.split("."), symbol, member].filter(Boolean);
  return parts.map((_, index) => parts.slice(0, index + 1).join("."));
}

export interface Use extends Position {
  /** An import and a re-export depend on their target; a reference also names it in code. */
  readonly kind: "import" | "re-export" | "reference";
  readonly target: Target;
  /** The re-exports passed on the way to the target, nearest first. The user depends on those files too. */
  readonly via: readonly (Position & { readonly path: string })[];
  /** The package name, with its subpath, by which a workspace package of this codebase was imported. */
  readonly importedAs?: string;
  /** The files that are built into one unit with the target, as those of a Go package are. A chain goes on from each. */
  readonly alongWith?: readonly string[];
  /** Nothing of it is left at run time. */
  readonly typeOnly: boolean;
  /** It happens whatever is taken from the file: a bare import, or a statement that belongs to no declaration. */
  readonly onLoad?: boolean;
  /** The top-level symbol, and its member, whose code makes the use. */
  readonly owner?: {
    readonly symbol: string;
    readonly member?: string;
    /** Where the symbol is declared, when that is another file or inner module, as it may be for an `impl` block. */
    readonly declaredIn?: Target;
  };
  /** The full path of the inner module that makes the use, if one does. */
  readonly innerModule?: readonly string[];
}

/** Where the uses of a file lead, without repeats and in no order. */
export interface Reach {
  /** The `path` of each target and of each `via`. */
  readonly files: readonly string[];
  /** The `name` of each package target, each name that selects a dotted one, and each `importedAs`. */
  readonly packages: readonly string[];
  /** The `name` of each global target. */
  readonly globals: readonly string[];
}

export interface BlindSpot extends Position {
  readonly kind: "syntax-error" | "unresolved-import" | "computed-import";
  /** The parser's message, or the specifier. */
  readonly detail: string;
  /** The barrel that holds the unresolved specifier, when this file only imports a name through it. */
  readonly through?: string;
}

/** The ways to write an import. docs/intent-language.md says what each means. */
export const importForms = [
  "relative",
  "subpath",
  "alias",
  "base-url",
  "dynamic",
  "require",
  "re-export",
  "type",
  "inline-type",
  "directive",
  "jsdoc",
  "unresolved",
] as const;

export type ImportForm = (typeof importForms)[number];

/** One import. It stands at the last of its names or after it, and before the names of the next one. */
export interface Import extends Position, Pick<Use, "importedAs"> {
  /** The file or package that it names, without a symbol and short of any barrel. The file may be an asset, or missing. */
  readonly target: Target;
  readonly forms: readonly ImportForm[];
}

/** The lists of a manifest. */
export type DependencyKind = "production" | "dev" | "peer" | "optional";

export interface Dependencies {
  /** The name of each package that the manifest declares. */
  readonly declared: readonly string[];
  /** Of a package as code names it, with any subpath. Nothing for the manifest's own package. */
  about(name: string): PackageFacts | undefined;
}

export interface PackageFacts {
  readonly declaredAs: readonly DependencyKind[];
  /** It comes with the language, and needs no declaration. */
  readonly isBuiltIn?: boolean;
  /** What its own manifest says, if that is at hand. The licence is empty if it states none. */
  readonly installed?: { readonly license: string; readonly isDeprecated: boolean };
}
