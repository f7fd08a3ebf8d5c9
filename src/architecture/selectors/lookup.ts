import { posix } from "node:path";
import type { CodeIndex, CodeSymbol, Position, SourceFile, UnreadFile, Use } from "../../model/code-index.js";
import { appendTo, groupBy, uniqueBy } from "../../model/collections.js";
import type { Location } from "../../model/location.js";
import { type CodeElement, composed, type FileElement, fileElement, sameInnerModule } from "./elements.js";
import { Users } from "./imports.js";

export interface Declaration {
  readonly element: FileElement;
  readonly symbol: CodeSymbol;
}

/** Something from beyond the codebase, with its first use in each file. */
export interface External {
  readonly element: Exclude<CodeElement, FileElement>;
  readonly uses: readonly { readonly file: SourceFile; readonly use: Use }[];
}

/** A package of the workspace. */
export interface LocalPackage {
  readonly name: string;
  readonly tags: readonly string[];
  /** Its folder, from the codebase root. */
  readonly path: string;
}

/** The index, with the tables that rules consult. Those that take parsing are built on first use. */
export class CodeLookup {
  readonly modules: Modules;
  private readonly byPath: ReadonlyMap<string, SourceFile>;
  private readonly leftOut = new Map<string, SourceFile>();
  private readonly fileTables = new Map<SourceFile, ReadonlyMap<string, readonly Declaration[]>>();
  private symbolTable?: ReadonlyMap<string, readonly Declaration[]>;
  private externalTable?: readonly External[];

  private bySegment?: ReadonlyMap<string, readonly SourceFile[]>;
  private byOpened?: ReadonlyMap<string | undefined, readonly SourceFile[]>;
  private byPackage?: ReadonlyMap<LocalPackage | undefined, readonly SourceFile[]>;
  private readonly packagesByPath: ReadonlyMap<string, LocalPackage>;
  private readonly packagesByName: ReadonlyMap<string, LocalPackage>;
  private readonly userTables = new Map<boolean, Users>();

  constructor(
    readonly index: CodeIndex,
    readonly workspace: readonly LocalPackage[] = [],
  ) {
    this.packagesByPath = new Map(workspace.map((member) => [composed(member.path) || ".", member]));
    this.packagesByName = new Map(workspace.map((member) => [member.name, member]));
    this.byPath = new Map(index.files.map((file) => [file.path, file]));
    this.modules = new Modules(index.files, () => index.unread?.() ?? []);
  }

  fileAt(path: string): SourceFile | undefined {
    return this.byPath.get(path);
  }

  /** All the files that a glob could match: those with the rarest of the names that it spells out. */
  filesNear(glob: string): readonly SourceFile[] {
    const plain = /[{([\\]/.test(glob) ? glob.replace(/[^/]*[{([\\].*/s, "") : glob;
    const names = plain.split("/").filter((name) => /^[^*?]+$/.test(name) && !/^\.\.?$/.test(name));
    if (names.length === 0) return this.index.files;
    this.bySegment ??= bySegment(this.index.files);
    return names.map((name) => this.bySegment?.get(name) ?? []).reduce((a, b) => (b.length < a.length ? b : a));
  }

  /** The innermost package of the workspace around a file, or the one that an outside package's name means. */
  packageHolding(element: CodeElement): LocalPackage | undefined {
    if (element.kind === "global") return undefined;
    if (element.kind === "package")
      return this.packagesByName.get(element.name.replace(/^((?:@[^/]+\/)?[^/]+).*/s, "$1"));
    // The codebase may itself lie in a package, some folders up.
    const folders = enclosingModules(element.path.split("/"), "/").reverse();
    const inner = folders.find((folder) => this.packagesByPath.has(folder));
    if (inner !== undefined || element.path.startsWith("../")) return this.packagesByPath.get(inner ?? "");
    return this.workspace.findLast(({ path }) => /^(?:\.{1,2}(?:\/|$))*$/.test(path));
  }

  filesOfPackage(member: LocalPackage): readonly SourceFile[] {
    this.byPackage ??= groupBy(this.index.files, (file) => this.packageHolding(fileElement(file)));
    return this.byPackage.get(member) ?? [];
  }

  /** The files that open the modules which this one is in. */
  openersOf({ module }: SourceFile): SourceFile[] {
    this.byOpened ??= groupBy(this.index.files, ({ opens }) => opens && composed(opens.join(".")));
    return ["", ...enclosingModules(module)].flatMap((name) => this.byOpened?.get(name) ?? []);
  }

  users(asWritten: boolean): Users {
    const table = this.userTables.get(asWritten) ?? new Users(this.index, asWritten);
    this.userTables.set(asWritten, table);
    return table;
  }

  /** The file that a use leads to, even if it is left out of the codebase. */
  reachedAt(path: string): SourceFile {
    const file = this.fileAt(path) ?? this.leftOut.get(path);
    if (file) return file;
    const met = { path, module: this.moduleOf({ kind: "file", path }) };
    this.leftOut.set(path, met);
    return met;
  }

  /** The files that hold the elements, each once. */
  filesOf(elements: readonly FileElement[]): SourceFile[] {
    return [...new Set(elements.flatMap(({ path }) => this.fileAt(path) ?? []))];
  }

  /** A file that is not indexed, such as a style sheet or one not written yet, belongs where its path puts it. */
  moduleOf({ path, innerModule }: FileElement): readonly string[] {
    return innerModule ?? this.fileAt(path)?.module ?? path.replace(/\.[^./]+$/, "").split("/");
  }

  shown(path: string): string {
    return posix.join(this.index.root, path);
  }

  locate(path: string, { line, column }: Position = { line: 1, column: 1 }): Location {
    return { file: this.shown(path), line, column };
  }

  /** Where the element is declared; the top of its file if it is no symbol. */
  locateDeclaration(element: FileElement): Location {
    const [declaration] = this.declarationsOf(element);
    const member = declaration?.symbol.members.find(({ name }) => name === element.member);
    return this.locate(element.path, member ?? declaration?.symbol);
  }

  declarationsIn(file: SourceFile): Declaration[] {
    return this.index.symbolsIn(file).map((symbol) => ({
      element: { kind: "file", path: file.path, innerModule: symbol.innerModule, symbol: symbol.name },
      symbol,
    }));
  }

  /** Several where a language merges declarations. */
  declarationsOf(sought: FileElement): readonly Declaration[] {
    const { path, symbol } = sought;
    const file = this.fileAt(path);
    if (!file || symbol === undefined) return [];
    const named = this.symbolsOf(file).get(composed(symbol)) ?? [];
    return named.filter(({ element }) => sameInnerModule(element, sought));
  }

  /** The declarations by name, in the given files or, parsing them all, in the whole codebase. */
  symbols(among?: readonly SourceFile[]): ReadonlyMap<string, readonly Declaration[]> {
    if (among) return this.tableOf(among);
    this.symbolTable ??= this.tableOf(this.index.files);
    return this.symbolTable;
  }

  /** Every package, package symbol and global that the codebase uses. It parses every file. */
  externals(): readonly External[] {
    this.externalTable ??= findExternals(this);
    return this.externalTable;
  }

  private symbolsOf(file: SourceFile): ReadonlyMap<string, readonly Declaration[]> {
    const table = this.fileTables.get(file) ?? this.tableOf([file]);
    this.fileTables.set(file, table);
    return table;
  }

  private tableOf(files: readonly SourceFile[]): Map<string, Declaration[]> {
    const declarations = files.flatMap((file) => this.declarationsIn(file));
    return groupBy(declarations, ({ symbol }) => composed(symbol.name));
  }
}

function bySegment(files: readonly SourceFile[]): Map<string, SourceFile[]> {
  const table = new Map<string, SourceFile[]>();
  for (const file of files) for (const name of new Set(composed(file.path).split("/"))) appendTo(table, name, file);
  return table;
}

function findExternals(lookup: CodeLookup): External[] {
  const { index } = lookup;
  const found = new Map<string, { element: External["element"]; uses: External["uses"][number][] }>();
  for (const file of index.files) {
    for (const use of index.usesIn(file)) {
      const element = externalOf(lookup, use);
      if (!element) continue;
      const key = element.kind === "global" ? element.name : [element.name, element.symbol, element.member].join("\0");
      const external = found.get(key) ?? { element, uses: [] };
      found.set(key, external);
      external.uses.push({ file, use });
    }
  }
  return [...found.values()].map(({ element, uses }) => ({ element, uses: uniqueBy(uses, ({ file }) => file) }));
}

/** A workspace package is an external by its name, and so are its symbols unless its source is in the codebase. */
function externalOf(lookup: CodeLookup, { target, importedAs: name }: Use): External["element"] | undefined {
  if (target.kind !== "file") return target;
  if (name === undefined) return undefined;
  const { symbol, member } = target;
  return lookup.fileAt(target.path) ? { kind: "package", name } : { kind: "package", name, symbol, member };
}

type Table = ReadonlyMap<string, readonly FileElement[]>;

/** The modules by dotted name. Each top-level one is tabled when first asked for, since most rules name few. */
export class Modules {
  private readonly filesByTop: ReadonlyMap<string, readonly SourceFile[]>;
  private readonly withInnerModules: readonly SourceFile[];
  private readonly tables = new Map<string, Table>();
  private byFullName?: Table;

  constructor(
    private readonly files: readonly SourceFile[],
    private readonly unread: () => readonly UnreadFile[],
  ) {
    this.filesByTop = groupBy(files, ({ module }) => topOf(module[0] ?? ""));
    this.withInnerModules = files.filter(({ innerModules }) => innerModules?.length);
  }

  /** The module's files, or the part of a file that it is. */
  get(name: string): readonly FileElement[] | undefined {
    const top = topOf(name);
    const table = this.tables.get(top) ?? this.tableFor(top);
    this.tables.set(top, table);
    this.byFullName ??= tableByFullName(this.files);
    // A folder is a module even if none of its source can be read.
    const holdsIt = ({ path }: UnreadFile): boolean => enclosingModules(path.split("/").slice(0, -1)).includes(name);
    return table.get(name) ?? this.byFullName.get(name) ?? (this.unread().some(holdsIt) ? [] : undefined);
  }

  keys(): string[] {
    return [...new Set([...tableOf(this.files).keys(), ...tableByFullName(this.files).keys()])];
  }

  private tableFor(top: string): Table {
    const holdsIt = ({ innerModules }: SourceFile): boolean =>
      innerModules?.some((module) => topOf(module[0] ?? "") === top) ?? false;
    return tableOf([...new Set([...(this.filesByTop.get(top) ?? []), ...this.withInnerModules.filter(holdsIt)])]);
  }
}

/** A file's name may have dots of its own: `app.config.ts` is found as `app.config`. */
function topOf(name: string): string {
  return composed(name.split(".", 1).join());
}

function tableByFullName(files: readonly SourceFile[]): Table {
  return tableOf(files.flatMap(({ path, fullName }) => (fullName ? { path, module: fullName } : [])));
}

function tableOf(files: readonly SourceFile[]): Table {
  const table = new Map<string, FileElement[]>();
  for (const file of files) {
    const element = fileElement(file);
    for (const name of enclosingModules(file.module)) appendTo(table, name, element);
    for (const innerModule of file.innerModules ?? []) {
      appendTo(table, composed(innerModule.join(".")), { ...element, innerModule });
    }
  }
  return table;
}

/** `a`, `a.b` and `a.b.c` for the module `a.b.c`. */
export function enclosingModules(module: readonly string[], separator: string = "."): string[] {
  const names: string[] = [];
  for (const part of module)
    names.push(names.length === 0 ? composed(part) : `${names.at(-1)}${separator}${composed(part)}`);
  return names;
}
