import { posix } from "node:path";
import type { CodeIndex, CodeSymbol, Position, SourceFile, Use } from "../model/code-index.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import type { Location } from "../model/location.js";
import { Modules } from "./modules.js";
import { type CodeThing, composed, sameInnerModule, type Thing } from "./things.js";

export interface Declaration {
  readonly thing: CodeThing;
  readonly symbol: CodeSymbol;
}

/** Something from beyond the codebase, with its first use in each file. */
export interface Outsider {
  readonly thing: Exclude<Thing, CodeThing>;
  readonly uses: readonly { readonly file: SourceFile; readonly use: Use }[];
}

/** The index, with the tables that rules look things up in. Those that take parsing are built on first use. */
export class Survey {
  readonly modules: Modules;
  private readonly byPath: ReadonlyMap<string, SourceFile>;
  private readonly leftOut = new Map<string, SourceFile>();
  private readonly fileTables = new Map<SourceFile, ReadonlyMap<string, readonly Declaration[]>>();
  private symbolTable?: ReadonlyMap<string, readonly Declaration[]>;
  private outsiderTable?: readonly Outsider[];

  constructor(readonly index: CodeIndex) {
    this.byPath = new Map(index.files.map((file) => [file.path, file]));
    this.modules = new Modules(index.files);
  }

  fileAt(path: string): SourceFile | undefined {
    return this.byPath.get(path);
  }

  /** The file that a use leads to, even if it is left out of the codebase. */
  reachedAt(path: string): SourceFile {
    const file = this.fileAt(path) ?? this.leftOut.get(path);
    if (file) return file;
    const met = { path, module: this.moduleOf({ kind: "file", path }) };
    this.leftOut.set(path, met);
    return met;
  }

  /** The files that hold the things, each once. */
  filesOf(things: readonly CodeThing[]): SourceFile[] {
    return [...new Set(things.flatMap(({ path }) => this.fileAt(path) ?? []))];
  }

  /** A file that is not indexed, such as a style sheet or one not written yet, belongs where its path puts it. */
  moduleOf({ path, innerModule }: CodeThing): readonly string[] {
    return innerModule ?? this.fileAt(path)?.module ?? path.replace(/\.[^./]+$/, "").split("/");
  }

  shown(path: string): string {
    return posix.join(this.index.root, path);
  }

  locate(path: string, { line, column }: Position = { line: 1, column: 1 }): Location {
    return { file: this.shown(path), line, column };
  }

  /** Where the thing is declared; the top of its file if it is no symbol. */
  locateDeclaration(thing: CodeThing): Location {
    const [declaration] = this.declarationsOf(thing);
    const member = declaration?.symbol.members.find(({ name }) => name === thing.member);
    return this.locate(thing.path, member ?? declaration?.symbol);
  }

  declarationsIn(file: SourceFile): Declaration[] {
    return this.index.symbolsIn(file).map((symbol) => ({
      thing: { kind: "file", path: file.path, innerModule: symbol.innerModule, symbol: symbol.name },
      symbol,
    }));
  }

  /** Several where a language merges declarations. */
  declarationsOf(sought: CodeThing): readonly Declaration[] {
    const { path, symbol } = sought;
    const file = this.fileAt(path);
    if (!file || symbol === undefined) return [];
    const named = this.symbolsOf(file).get(composed(symbol)) ?? [];
    return named.filter(({ thing }) => sameInnerModule(thing, sought));
  }

  /** The declarations by name, in the given files or, parsing them all, in the whole codebase. */
  symbols(among?: readonly SourceFile[]): ReadonlyMap<string, readonly Declaration[]> {
    if (among) return this.tableOf(among);
    this.symbolTable ??= this.tableOf(this.index.files);
    return this.symbolTable;
  }

  /** Every package, package symbol and global that the codebase uses. It parses every file. */
  outsiders(): readonly Outsider[] {
    this.outsiderTable ??= findOutsiders(this);
    return this.outsiderTable;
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

function findOutsiders(survey: Survey): Outsider[] {
  const { index } = survey;
  const found = new Map<string, { thing: Outsider["thing"]; uses: Outsider["uses"][number][] }>();
  for (const file of index.files) {
    for (const use of index.usesIn(file)) {
      const thing = outsiderOf(survey, use);
      if (!thing) continue;
      const key = thing.kind === "global" ? thing.name : [thing.name, thing.symbol, thing.member].join("\0");
      const outsider = found.get(key) ?? { thing, uses: [] };
      found.set(key, outsider);
      outsider.uses.push({ file, use });
    }
  }
  return [...found.values()].map(({ thing, uses }) => ({ thing, uses: uniqueBy(uses, ({ file }) => file) }));
}

/** A workspace package is an outsider by its name, and so are its symbols unless its source is in the codebase. */
function outsiderOf(survey: Survey, { target, importedAs: name }: Use): Outsider["thing"] | undefined {
  if (target.kind !== "file") return target;
  if (name === undefined) return undefined;
  const { symbol, member } = target;
  return survey.fileAt(target.path) ? { kind: "package", name } : { kind: "package", name, symbol, member };
}
