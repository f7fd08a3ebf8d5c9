import { posix } from "node:path";
import type { Target, Use } from "../../model/code-index.js";
import { groupBy } from "../../model/collections.js";
import type { Sources } from "../connector.js";
import { type Destination, type FileNames, inFile, inPackage } from "../outline/link.js";
import type { WrittenImport } from "../outline/outline.js";
import type { Module, Modules } from "./modules.js";
import type { PythonOutline } from "./nodes.js";
import { builtins } from "./standard.js";

/** A module of the user's own, or anything else that a name may stand for. */
type Meaning = ({ readonly module: Module } | { readonly target: Target; readonly module?: undefined }) & {
  readonly via: Use["via"];
  readonly importedAs?: string;
};

/** The names at the top of one file. */
interface Table {
  /** Absolute, and as the index has it. */
  readonly file: string;
  readonly path: string;
  readonly outline: PythonOutline;
  readonly declared: ReadonlySet<string>;
  /** By the name that they bind; the star imports are under `*`. */
  readonly imports: ReadonlyMap<string, readonly WrittenImport[]>;
}

/** The names that one search has met, so that modules which import each other end it. */
type Seen = Set<string>;

export class Names {
  private readonly tables = new Map<string, Table>();
  private readonly attributes = new Map<string, Meaning[]>();
  private readonly spellings: ReadonlyMap<string, string>;

  constructor(
    private readonly sources: Sources<PythonOutline>,
    private readonly modules: Modules,
  ) {
    this.spellings = new Map(sources.paths.map((path) => [posix.join(sources.tree.root, path).normalize(), path]));
  }

  in(path: string): FileNames {
    const table = this.tableOf(posix.join(this.sources.tree.root, path));
    const { outline } = table;
    return {
      outline,
      importsAlwaysRun: true,
      ofImport: (written) => this.imported(table, written, new Set()).map((meaning) => this.destination(meaning)),
      ofName: ({ path: name, boundBy }) => {
        const [first = "", ...rest] = name.split(".");
        const local = boundBy?.flatMap((place) => outline.imports[place] ?? []);
        const found = this.bound(table, first, new Set(), local);
        if (found.length === 0) return this.unbound(table, name, first);
        return found.flatMap(({ meaning, through }) =>
          rest
            .reduce((meanings, part) => meanings.flatMap((each) => this.step(each, part)), [meaning])
            .map((each) => this.destination(each, through)),
        );
      },
    };
  }

  /** A built-in, or else what the only star import from a library brings. */
  private unbound(table: Table, name: string, first: string): Destination[] {
    if (table.imports.has(first) || /^__\w+__$/.test(first)) return [];
    if (builtins.has(first)) return [{ target: { kind: "global", name } }];
    const [through, second] = this.starsFromLibraries(table);
    return through && !second ? [{ target: inPackage(through.from, name.split(".")), through }] : [];
  }

  private starsFromLibraries(table: Table): WrittenImport[] {
    return (table.imports.get("*") ?? []).filter((star) => this.moduleOf(table, star) === "library");
  }

  private destination(meaning: Meaning, through?: WrittenImport): Destination {
    const { module, via, importedAs } = meaning;
    // A namespace package has no file, so its folder stands for it.
    const target = module ? inFile(this.pathOf(module.file ?? module.folders[0] ?? "")) : meaning.target;
    return { target, via, importedAs, through };
  }

  /** The module that the import's text names. Nothing if it should be the user's, and is not there. */
  private moduleOf({ file }: Table, { from, takes }: WrittenImport, depth?: number): Module | "library" | undefined {
    const name = from.replace(/^\.+/, "");
    const parts = name ? name.split(".") : [];
    const ups = from.length - name.length;
    const folder = posix.dirname(file);
    const start =
      ups > 0
        ? this.modules.packageAt(posix.join(folder, "../".repeat(ups - 1)).replace(/(?<=.)\/$/, ""))
        : this.modules.top(folder, takes ? [...parts, takes] : parts);
    if (!start) return "library";
    return parts
      .slice(ups > 0 ? 0 : 1, depth)
      .reduce<Module | undefined>((module, part) => module && this.submodule(module, part), start);
  }

  private submodule(module: Module, name: string): Module | undefined {
    const child = this.modules.child(module, name);
    const native = child ? undefined : this.modules.nativeChild(module, name);
    return native ? { file: native, folders: [], importedAs: module.importedAs } : child;
  }

  private imported(table: Table, written: WrittenImport, seen: Seen, depth?: number): Meaning[] {
    const { from, takes } = written;
    const module = this.moduleOf(table, written, depth);
    const names = takes && takes !== "*" ? [takes] : [];
    if (module === "library") return [{ target: inPackage(from.split(".", depth).join("."), names), via: [] }];
    if (!module || (!module.file && module.folders.length === 0)) return [];
    const meaning = { module, via: [], importedAs: module.importedAs && from };
    return names[0] ? this.step(meaning, names[0], seen) : [meaning];
  }

  /** What a name at the top of a file, or one that these imports bind, stands for. */
  private bound(
    table: Table,
    name: string,
    seen: Seen,
    local?: readonly WrittenImport[],
  ): { meaning: Meaning; through?: WrittenImport }[] {
    const found: ReturnType<Names["bound"]> = (local ?? table.imports.get(name) ?? []).flatMap((through) =>
      this.imported(table, through, seen, through.binds?.includes(".") ? 1 : undefined).map((meaning) => ({
        meaning,
        through,
      })),
    );
    if (local) return found;
    if (table.declared.has(name)) found.push({ meaning: { target: inFile(table.path, [name]), via: [] } });
    if (found.length > 0) return found;
    // The last star import wins.
    for (const through of (table.imports.get("*") ?? []).toReversed()) {
      const module = this.moduleOf(table, through);
      if (typeof module !== "object" || !isSource(module.file)) continue;
      const { exported } = this.tableOf(module.file).outline;
      if (exported ? !exported.includes(name) : name.startsWith("_")) continue;
      const meanings = exported ? this.attribute(module, name, seen) : this.inSource(module.file, name, seen);
      if (meanings.length > 0) return meanings.map((meaning) => ({ meaning, through }));
    }
    return [];
  }

  /** From `a` to `a.name`. */
  private step(meaning: Meaning, name: string, seen?: Seen): Meaning[] {
    if (!meaning.module) return [{ ...meaning, target: deeper(meaning.target, name) }];
    const { module, via, importedAs } = meaning;
    const key = `${module.file ?? module.folders}\0${name}`;
    // Only a search that starts here is complete: one inside another skips what that has seen.
    const isFresh = !seen?.size;
    const found = (isFresh && this.attributes.get(key)) || this.attribute(module, name, new Set(seen));
    if (isFresh) this.attributes.set(key, found);
    return found.map((next) => ({ ...next, via: [...via, ...next.via], importedAs: importedAs ?? next.importedAs }));
  }

  private attribute(module: Module, name: string, seen: Seen): Meaning[] {
    const { file, folders } = module;
    const bound = isSource(file) ? this.inSource(file, name, seen) : [];
    const child = this.submodule(module, name);
    const isChild = ({ module: other }: Meaning): boolean => !!other && other.file === child?.file;
    if (child && bound.every(isChild)) return [{ module: child, via: [] }];
    if (bound.length > 0 || !file) return bound;
    const table = isSource(file) ? this.tableOf(file) : undefined;
    const isFromElsewhere = (written: WrittenImport): boolean => {
      const from = table && this.moduleOf(table, written);
      return typeof from !== "object" || from.file !== file;
    };
    const mayHaveIt =
      !table || table.outline.makesNames || table.imports.has("*") || table.imports.get(name)?.some(isFromElsewhere);
    // Of a plain module the file is known whatever the name is. In a package, the name may be a missing file.
    const isKnown = folders.length === 0 || mayHaveIt || name.startsWith("__");
    return isKnown ? [{ target: inFile(this.pathOf(file), [name]), via: [] }] : [];
  }

  private inSource(file: string, name: string, seen: Seen): Meaning[] {
    const key = `${file}\0${name}`;
    if (seen.has(key)) return [];
    seen.add(key);
    const table = this.tableOf(file);
    return this.bound(table, name, seen).map(({ meaning, through }) =>
      through
        ? { ...meaning, via: [{ path: table.path, line: through.line, column: through.column }, ...meaning.via] }
        : meaning,
    );
  }

  private pathOf(file: string): string {
    return this.spellings.get(file.normalize()) ?? posix.relative(this.sources.tree.root, file);
  }

  private tableOf(file: string): Table {
    const known = this.tables.get(file);
    if (known) return known;
    const path = this.pathOf(file);
    const outline = this.sources.summaries.of(path);
    const binding = outline.imports.filter(({ binds, isLocal }) => binds && !isLocal);
    const imports = groupBy(binding, ({ binds = "" }) => binds.replace(/\..*/, ""));
    const table = { file, path, outline, imports, declared: new Set(outline.declarations.map(({ name }) => name)) };
    this.tables.set(file, table);
    return table;
  }
}

function isSource(file: string | undefined): file is string {
  return file !== undefined && /\.pyi?$/.test(file);
}

function deeper(target: Target, name: string): Target {
  if (target.kind === "global" || target.member !== undefined) return target;
  if (target.symbol === undefined) return { ...target, symbol: name };
  return { ...target, member: name };
}
