import { posix } from "node:path";
import type { Disk } from "../../../host/disk.js";
import { isSource } from "../file-kinds.js";
import { type Packages, packageNameOf } from "./packages.js";

/** The compiler options that say where an import leads. Paths are absolute. */
export interface ResolutionOptions {
  readonly paths?: Readonly<Record<string, readonly string[]>>;
  /** Of the file that sets `paths`. */
  readonly pathsFolder?: string;
  readonly baseUrl?: string;
  readonly rootDirs?: readonly string[];
  readonly moduleSuffixes?: readonly string[];
  /** Those of `exports` that hold, beyond the ones that the import itself implies. */
  readonly conditions: readonly string[];
}

export interface Search {
  readonly specifier: string;
  readonly importer: string;
  readonly options: ResolutionOptions;
  readonly isRequire: boolean;
  /** The file that runs is sought, and not one that declares its types. */
  readonly atRunTime?: boolean;
  /** Workspace packages count as installed. No other does, since its name is all that rules need. */
  readonly inWorkspace?: boolean;
  /** The source that stands in for a file of build output. */
  readonly sourceOf?: (output: string) => string | undefined;
}

const plain: readonly string[] = [".ts", ".tsx", ".d.ts", ".js", ".jsx"];
/** The extensions that each written one may stand for, in the order in which they are tried. */
const families: readonly (readonly [written: RegExp, tried: readonly string[]])[] = [
  [/(?:\.d\.ts|\.[jt]s)$/, plain],
  [/\.[jt]sx$/, [".tsx", ".ts", ".d.ts", ".jsx", ".js"]],
  [/(?:\.d\.mts|\.m[jt]s)$/, [".mts", ".d.mts", ".mjs"]],
  [/(?:\.d\.cts|\.c[jt]s)$/, [".cts", ".d.cts", ".cjs"]],
];

/**
 * One search for the file of a specifier, by the rules of TypeScript's `bundler` resolution, which accept all that
 * its other styles do. The compiler's own resolver would have to be loaded on every run, and be shown a false file
 * system to find components and packages that are neither built nor installed. Paths are absolute, with `/`.
 */
export class Lookup {
  /** The first installed package that the search led into. */
  soughtPackage: string | undefined;
  readonly file: string | undefined;

  constructor(
    private readonly context: { readonly disk: Disk; readonly packages: Packages; readonly root: string },
    private readonly search: Search,
  ) {
    const specifier = search.specifier.replaceAll("\\", "/");
    this.file = isRelative(specifier) ? this.relative(specifier) : (this.mapped(specifier) ?? this.bare(specifier));
  }

  private relative(specifier: string): string | undefined {
    const { importer, options } = this.search;
    const path = posix.join(importer, "..", specifier, /(?:^|\/)\.\.?$/.test(specifier) ? "/" : "");
    const { rootDirs = [] } = options;
    const [own] = rootDirs.filter((root) => path.startsWith(`${root}/`)).sort((a, b) => b.length - a.length);
    const twins = own === undefined ? [] : rootDirs.map((root) => root + path.slice(own.length));
    return first([path, ...twins], (each) => this.fileOrFolder(each));
  }

  /** By `paths`, or else by `baseUrl`. */
  private mapped(specifier: string): string | undefined {
    const { paths, pathsFolder = "", baseUrl } = this.search.options;
    const [targets, star = ""] = bestMatch(paths, specifier) ?? [];
    if (!targets) return baseUrl === undefined ? undefined : this.fileOrFolder(joinPath(baseUrl, specifier));
    return first(targets, (target) => {
      const path = joinPath(baseUrl ?? pathsFolder, withStar(target, star));
      return (isSource(target) ? this.existing(path) : undefined) ?? this.fileOrFolder(path);
    });
  }

  private bare(specifier: string): string | undefined {
    const { packages } = this.context;
    const { importer, inWorkspace } = this.search;
    if (isAbsolute(specifier)) return this.fileOrFolder(posix.normalize(specifier));
    if (specifier.startsWith("#")) {
      const folder = packages.folderAround(importer);
      const [value, star] = (folder && bestMatch(packages.manifestIn(folder)?.imports, specifier)) || [];
      return folder && this.target(folder, value, star);
    }
    const name = packageNameOf(specifier);
    const subpath = `.${specifier.slice(name.length)}`;
    this.soughtPackage ??= name;
    const folder = inWorkspace ? packages.workspaceFolders(name, importer)[0] : undefined;
    if (folder === undefined) return undefined;
    const { exports, typesVersions } = packages.manifestIn(folder) ?? {};
    if (exports) return this.target(folder, ...exportedAs(exports, subpath));
    const [typed = [], star = ""] =
      bestMatch<unknown>(Object(Object.values(typesVersions ?? {})[0]), subpath.slice(2)) ?? [];
    const paths = [...(this.search.atRunTime ? [] : [typed].flat()).map((path) => withStar(`${path}`, star)), subpath];
    return first(paths, (path) => this.fileOrFolder(posix.join(folder, path === "." ? "/" : path)));
  }

  /** Of `exports` or `imports`. A condition whose file is missing gives way to the next. */
  private target(folder: string, value?: unknown, star: string = ""): string | undefined {
    const { options, isRequire, atRunTime } = this.search;
    const conditions = [isRequire ? "require" : "import", ...(atRunTime ? [] : ["types"]), ...options.conditions];
    return first(targetsOf(value, conditions), (target) => {
      const filled = withStar(target, star);
      if (filled.startsWith("./")) return this.manifestFile(posix.join(folder, filled));
      return /^[.#/]/.test(filled) ? undefined : this.bare(filled);
    });
  }

  private fileOrFolder(path: string): string | undefined {
    return (path.endsWith("/") ? undefined : this.asFile(path)) ?? this.asFolder(path.replace(/\/$/, ""));
  }

  private asFolder(folder: string): string | undefined {
    const manifest = this.isInstalled(folder) ? undefined : this.context.packages.manifestIn(folder);
    const entries = [...(this.search.atRunTime ? [] : [manifest?.typings, manifest?.types]), manifest?.main];
    const index = (inside: string): string | undefined => this.withExtension(posix.join(inside, "index"), plain);
    const entry = first(
      entries.flatMap((written) => (typeof written === "string" ? posix.join(folder, written) : [])),
      (path) => this.manifestFile(path) ?? index(path),
    );
    return entry ?? index(folder);
  }

  /** A manifest that names a TypeScript file means that very one. */
  private manifestFile(path: string): string | undefined {
    return (/\.[cm]?tsx?$/.test(path) ? this.existing(path) : undefined) ?? this.asFile(path);
  }

  private asFile(path: string): string | undefined {
    const [written, tried] = families.find(([pattern]) => pattern.test(path)) ?? [];
    if (written && tried)
      return this.withExtension(path.replace(written, ""), tried) ?? this.withExtension(path, plain);
    // A component or an asset is found only if the specifier spells out its extension.
    const extension = posix.extname(path);
    const isSpelledOut = extension !== "" && this.search.specifier.endsWith(extension);
    if (!isSpelledOut) return this.withExtension(path, plain);
    return (
      this.withExtension(path.slice(0, -extension.length), [`.d${extension}.ts`]) ??
      this.withExtension(path, plain.toSpliced(1, 0, ""))
    );
  }

  private withExtension(stem: string, extensions: readonly string[]): string | undefined {
    const { atRunTime, options } = this.search;
    return first(extensions, (extension) =>
      atRunTime && extension.startsWith(".d.")
        ? undefined
        : first(options.moduleSuffixes ?? [""], (suffix) => this.existing(stem + (extension && suffix) + extension)),
    );
  }

  private existing(path: string): string | undefined {
    if (this.isInstalled(path)) return undefined;
    return this.search.sourceOf?.(path) ?? (this.context.disk.kind(path) === "file" ? path : undefined);
  }

  /** Whether the path is in a package under `node_modules`, other than one that the codebase itself lies in. */
  private isInstalled(path: string): boolean {
    if (!path.includes("/node_modules/")) return false;
    const [, packages, inner = ""] = /^(.*\/node_modules\/)(.+)/.exec(path) ?? [];
    const name = packageNameOf(inner);
    if (packages === undefined || `${this.context.root}/`.startsWith(`${packages}${name}/`)) return false;
    // A name that a probe has given an extension is not the package's.
    if (!name.startsWith("@types") && !(name === inner && isSource(name))) this.soughtPackage ??= name;
    return true;
  }
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:[\\/]|$)/.test(specifier);
}

export function isAbsolute(path: string): boolean {
  return /^(?:[A-Z]:)?\//i.test(path);
}

export function joinPath(folder: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  return isAbsolute(path) ? posix.normalize(path) : posix.join(folder, path);
}

/** The entry for a name, and what its `*` stands for: the very name, else the pattern with the longest start. */
export function bestMatch<Value>(
  entries: Readonly<Record<string, Value>> | undefined,
  name: string,
): [value: Value, star: string, pattern: string] | undefined {
  let best: [Value, string, string] | undefined;
  for (const [pattern, value] of Object.entries(entries ?? {})) {
    if (pattern === name) return [value, "", pattern];
    const [start = "", end] = pattern.split("*");
    if (end === undefined || !name.startsWith(start) || !name.slice(start.length).endsWith(end)) continue;
    const lead = best ? start.length - best[2].indexOf("*") || pattern.length - best[2].length : 1;
    if (lead > 0) best = [value, name.slice(start.length, name.length - end.length), pattern];
  }
  return best;
}

/** What a manifest's `exports` gives for `.` or `./subpath`, and what its `*` stands for. */
export function exportedAs(exports: unknown, subpath: string): [value?: unknown, star?: string] {
  const hasSubpaths = Object.keys(Object(exports)).some((key) => key.startsWith("."));
  const [value, star] = bestMatch<unknown>(hasSubpaths ? Object(exports) : { ".": exports }, subpath) ?? [];
  return [value, star];
}

export function targetsOf(value: unknown, conditions: readonly string[]): string[] {
  if (typeof value === "string") return [value];
  return Object.entries(value ?? {})
    .filter(([key]) => Array.isArray(value) || key === "default" || conditions.includes(key))
    .flatMap(([, inner]) => targetsOf(inner, conditions));
}

export function withStar(target: string, star: string): string {
  return target.replaceAll("*", () => star);
}

function first<Item>(items: readonly Item[], attempt: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = attempt(item);
    if (found !== undefined) return found;
  }
  return undefined;
}
