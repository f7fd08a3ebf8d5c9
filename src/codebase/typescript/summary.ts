import type { BlindSpot, CodeSymbol, Extent, ImportForm, Position, Use } from "../../model/code-index.js";

/** All that one file says, worked out from its text alone. */
export interface Summary {
  readonly surface: Surface;
  readonly body: Body;
  readonly symbols: readonly DeclaredSymbol[];
  /** The names that it declares for every other file. */
  readonly globals: readonly string[];
}

/** How a module is asked for. `path` and `types` are as in triple-slash references. A `url` need not lead anywhere. */
export type RequestKind = "import" | "require" | "path" | "types" | "url";

/** Something that code names: where the name starts, then the properties read from there. */
export interface Name {
  readonly root: RequestKind | "local" | "global";
  /** A module specifier, a top-level symbol of the file, or a name that nothing in scope declares. */
  readonly head: string;
  readonly path: readonly string[];
  /** What the file calls a default export or a whole module. In a package, these have no other known name. */
  readonly alias?: string;
}

/** A `Name` as one string: a quarter of the size, and its own key in a map. */
export type PackedName = string;

export function packName({ root, head, alias = "", path }: Name): PackedName {
  const start = `${root}\n${head}\n${alias}`;
  return path.length === 0 ? start : `${start}\n${path.join("\n")}`;
}

export function unpackName(packed: PackedName): Name {
  const head = packed.indexOf("\n") + 1;
  const alias = packed.indexOf("\n", head) + 1;
  const path = packed.indexOf("\n", alias) + 1;
  return {
    root: packed.slice(0, head - 1) as Name["root"],
    head: packed.slice(head, alias - 1),
    path: path === 0 ? [] : packed.includes("\n", path) ? packed.slice(path).split("\n") : [packed.slice(path)],
    alias: (path === 0 ? packed.slice(alias) : packed.slice(alias, path - 1)) || undefined,
  };
}

/** Whether it is a whole module that the file gives no name, as in `import "./setup"`. */
export function isBare(packed: PackedName): boolean {
  return packed.endsWith("\n") && packed.split("\n").length === 3;
}

/** What other files can see. */
export interface Surface {
  /** The top-level symbols that exist at run time, and those that do not. */
  readonly values: readonly string[];
  readonly types: readonly string[];
  /** The symbols that are exported under their own names. */
  readonly exported: readonly string[];
  /** Every other export, and the aliases that namespaces export, as `Namespace.alias`. */
  readonly forwards: readonly Forward[];
  readonly isCommonJs: boolean;
}

/** The name of `export * from`. */
export const everyName = "*";
/** The name of `export =` and `module.exports =`. */
export const wholeModule = "export=";

export interface Forward extends Position {
  readonly name: string;
  readonly origin: PackedName;
  readonly typeOnly: boolean;
}

export interface Body {
  readonly requests: readonly ModuleRequest[];
  /** Those in JSDoc, which only rules that see imports as written count. */
  readonly documented: readonly ModuleRequest[];
  readonly names: readonly PackedName[];
  readonly owners: readonly (readonly [symbol: string, member?: string])[];
  /** Each `Site`, end to end: a million small arrays would cost more than the parser's trees. */
  readonly sites: readonly number[];
  readonly blindSpots: readonly BlindSpot[];
}

export interface ModuleRequest extends Position {
  readonly kind: RequestKind;
  readonly specifier: string;
  /** Those that its kind and its specifier do not tell. */
  readonly forms?: readonly ImportForm[];
}

export type Owner = NonNullable<Use["owner"]>;

/** A place where a name is used. `name` and `owner` index the body's lists; no owner is -1. */
export type Site = readonly [name: number, role: Role, phase: Phase, line: number, column: number, owner: number];

export const siteLength: Site["length"] = 6;

export function sitesOf({ sites }: Body): Site[] {
  const site = (index: number): Site => sites.slice(index * siteLength, (index + 1) * siteLength) as unknown as Site;
  return Array.from({ length: sites.length / siteLength }, (_, index) => site(index));
}

export const roles = { import: 0, reExport: 1, reExportAll: 2, reference: 3 } as const;
export type Role = (typeof roles)[keyof typeof roles];

/** `elidable` is an import that only types use: the compiler drops it, unless it is configured to keep imports. */
export const phases = { runTime: 0, typeOnly: 1, elidable: 2 } as const;
export type Phase = (typeof phases)[keyof typeof phases];

export interface DeclaredSymbol extends Extent, Pick<CodeSymbol, "name" | "kind" | "members" | "decorators"> {
  readonly supertypes: readonly PackedName[];
}
