import { posix } from "node:path";
import type { Target } from "../../model/code-index.js";
import { appendTo, groupBy } from "../../model/collections.js";
import type { Sources } from "../connector.js";
import { type Destination, inFile } from "../outline/link.js";
import type { Declaration, WrittenImport } from "../outline/outline.js";
import type { Modules } from "./modules.js";
import type { GoOutline, Method } from "./syntax.js";

export interface GoFile {
  readonly path: string;
  /** Absolute. */
  readonly folder: string;
  readonly outline: GoOutline;
}

/** The files of one folder that have one package clause. */
export interface Package {
  readonly name: string;
  readonly files: readonly GoFile[];
  /** Several where each build tag has its own. */
  readonly declarations: ReadonlyMap<string, readonly { file: GoFile; declaration: Declaration }[]>;
  /** By their receiver. */
  readonly methods: ReadonlyMap<string, readonly { file: GoFile; method: Method }[]>;
}

/** An import, with the user's own package that it leads to, if it does. */
interface Imported {
  readonly written: WrittenImport;
  readonly own?: Package;
  readonly isLost?: boolean;
  readonly importedAs?: string;
}

const predeclared: ReadonlySet<string> = new Set(
  `any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32 float64 imag
  int int8 int16 int32 int64 len make max min new panic print println real recover rune string uint uint8 uint16 uint32
  uint64 uintptr`.split(/\s+/),
);

/** The packages, each read when first asked for, and what the names in their files mean. */
export class Packages {
  private readonly byFolder = new Map<string, ReadonlyMap<string, Package>>();
  private readonly imports = new Map<GoFile, readonly Imported[]>();
  private readonly listed: ReadonlyMap<string, readonly string[]>;

  constructor(
    private readonly sources: Sources<GoOutline>,
    private readonly modules: Modules,
  ) {
    this.listed = groupBy(sources.paths, (path) => this.folderOf(path));
  }

  all(): Package[] {
    return [...this.listed.keys()].flatMap((folder) => [...this.in(folder).values()]);
  }

  fileAt(path: string): GoFile {
    const folder = this.folderOf(path);
    const outline = this.sources.summaries.of(path);
    return (
      this.in(folder)
        .get(outline.package)
        ?.files.find((file) => file.path === path) ?? { path, folder, outline }
    );
  }

  of(file: GoFile): Package {
    return this.in(file.folder).get(file.outline.package) ?? packageOf([file]);
  }

  ofImport(file: GoFile, sought: WrittenImport): Destination[] {
    const { own, isLost, importedAs } = this.importsOf(file).find(({ written }) => written === sought) ?? {};
    if (!own) return isLost ? [] : [{ target: { kind: "package", name: sought.from } }];
    const alongWith = own.files.map(({ path }) => path).filter((path) => !isTest(path));
    return alongWith.map((path, index) => ({ target: inFile(path), importedAs, ...(index === 0 && { alongWith }) }));
  }

  ofName(file: GoFile, name: string): Destination[] {
    const parts = name.split(".");
    const [first = "", ...rest] = parts;
    const imports = this.importsOf(file);
    const through = (imported: Imported, names: readonly string[]): Destination[] => {
      const { written, own, isLost, importedAs } = imported;
      const [symbol, member] = names;
      const library: Target[] = isLost ? [] : [{ kind: "package", name: written.from, symbol, member }];
      return (own ? declaredIn(own, names, file) : library).map((target) => ({ target, importedAs, through: written }));
    };
    const qualifier = rest.length > 0 && imports.find((imported) => localName(imported) === first);
    const here = declaredIn(this.of(file), parts, file).map((target) => ({ target }));
    // The name of a library's package is only a guess, and cannot be one that this package declares.
    if (qualifier && (here.length === 0 || qualifier.own || qualifier.written.binds)) return through(qualifier, rest);
    if (here.length > 0) return here;
    if (predeclared.has(first)) return [{ target: { kind: "global", name: first } }];
    const dotted = imports.filter(({ written }) => written.binds === ".");
    const own = dotted.filter((each) => each.own).flatMap((each) => through(each, parts));
    const [library, second] = dotted.filter((each) => !each.own);
    return own.length === 0 && library && !second && /^\p{Lu}/u.test(first) ? through(library, parts) : own;
  }

  private importsOf(file: GoFile): readonly Imported[] {
    const imports =
      this.imports.get(file) ??
      file.outline.imports.map((written): Imported => {
        const place = this.modules.locate(file.folder, written.from);
        if (!place) return { written, isLost: this.modules.mayBeOwn(file.folder, written.from) };
        // A folder may also hold a generator in `package main`, and tests in a package of their own.
        const own = [...this.in(place.folder).values()].find(
          ({ name, files }) => name !== "main" && name !== "" && files.some(({ path }) => !isTest(path)),
        );
        return { written, own, isLost: !own, importedAs: place.isOtherModule ? written.from : undefined };
      });
    this.imports.set(file, imports);
    return imports;
  }

  private in(folder: string): ReadonlyMap<string, Package> {
    const known = this.byFolder.get(folder);
    if (known) return known;
    const { disk, tree, summaries, includeTests } = this.sources;
    // Generated files that git ignores, and packages outside the codebase, still declare what is named.
    const paths = (disk.kind(folder) === "folder" ? [...disk.list(folder).values()] : [])
      .filter(({ name, kind }) => kind === "file" && /^[^._].*\.go$/.test(name) && (includeTests || !isTest(name)))
      .map(({ name }) => posix.relative(tree.root, `${folder}/${name}`))
      .sort();
    const files = paths.map((path) => ({ path, folder, outline: summaries.of(path) }));
    const byName = groupBy(files, ({ outline }) => outline.package);
    const packages = new Map([...byName].map(([name, own]) => [name, packageOf(own)]));
    this.byFolder.set(folder, packages);
    return packages;
  }

  private folderOf(path: string): string {
    return posix.dirname(posix.join(this.sources.tree.root, path));
  }
}

export function isTest(path: string): boolean {
  return path.endsWith("_test.go");
}

function packageOf(files: readonly GoFile[]): Package {
  const declarations = new Map<string, { file: GoFile; declaration: Declaration }[]>();
  const methods = new Map<string, { file: GoFile; method: Method }[]>();
  for (const file of files) {
    for (const declaration of file.outline.declarations)
      appendTo(declarations, declaration.name, { file, declaration });
    for (const method of file.outline.methods) appendTo(methods, method.receiver, { file, method });
  }
  return { name: files[0]?.outline.package ?? "", files, declarations, methods };
}

/** Of a name with one declaration for each build tag, a file that has one means its own. */
function declaredIn({ declarations }: Package, names: readonly string[], user: GoFile): Target[] {
  const files = (declarations.get(names[0] ?? "") ?? []).map(({ file }) => file);
  const visible = files.includes(user) ? [user] : files.filter(({ path }) => isTest(user.path) || !isTest(path));
  return visible.map(({ path }) => inFile(path, names));
}

/** A library is not read, so its name is taken from its path as `goimports` takes it: `yaml` for `gopkg.in/yaml.v3`. */
function localName({ written: { binds, from }, own }: Imported): string {
  const last = posix.basename(from.replace(/\/v(?:[2-9]|\d\d+)$/, ""));
  return binds ?? own?.name ?? last.replace(/^go-/, "").replace(/\W.*/, "");
}
