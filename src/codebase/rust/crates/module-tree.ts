import { posix } from "node:path";
import type { Summary, WrittenModule } from "../summary.js";
import { type Manifest, pathOf } from "./manifests.js";
import { addModule, Block, type Import, type Item, Module, type RustFile, type Scope } from "./scope.js";

/** The files of a codebase and those around it. */
export interface RustSources {
  readonly root: string;
  readonly includeTests: boolean;
  /** The absolute path as the disk spells it, if there is such a file. */
  locate(path: string): string | undefined;
  /** By its path from the root. */
  summaryOf(path: string): Summary;
}

/** A file that is to become the body of a module. */
export interface Placement {
  readonly path: string;
  readonly module: Module;
  readonly test: boolean;
  /** Whether its submodules lie beside it, as those of `lib.rs` and `mod.rs` do, and not in a folder of its name. */
  readonly ownsFolder: boolean;
  /** Its name, when a `#[path]` makes that differ from its place on the disk. */
  readonly name?: readonly string[];
}

/** Where the `mod` declarations of one scope lead. */
interface Site {
  readonly scope: Scope;
  readonly name: readonly string[];
  readonly folder: string;
  /** What `#[path]` is relative to. */
  readonly pathFolder: string;
  readonly test: boolean;
  readonly relocated: boolean;
}

/** Modules, found by following `mod` declarations. A file is the body of one module: the first that claims it. */
export class ModuleTree {
  readonly modulesByFile: Map<string, Module> = new Map();
  /** The module whose submodules a folder holds. */
  readonly modulesByFolder: Map<string, { module: Module; test: boolean }> = new Map();
  private readonly pending: Placement[] = [];
  /** These wait, so that a file declared both for tests and otherwise is not taken for test code. */
  private readonly testDeclarations: (() => void)[] = [];

  constructor(private readonly sources: RustSources) {}

  /** The root of the crate that begins at this file. */
  crateAt(path: string, manifest: Manifest | undefined, test: boolean = false): Module {
    return (
      this.modulesByFile.get(path) ??
      this.grow({ path, module: new Module(undefined, manifest), test, ownsFolder: true })
    );
  }

  /** Reads a file and all that it declares. */
  grow(placement: Placement): Module {
    this.claim(placement);
    while (this.pending.length > 0 || this.testDeclarations.length > 0) {
      for (const next of this.pending.splice(0)) this.read(next);
      if (this.pending.length === 0) for (const follow of this.testDeclarations.splice(0)) follow();
    }
    return placement.module;
  }

  private claim(placement: Placement): Module {
    this.modulesByFile.set(placement.path, placement.module);
    this.pending.push(placement);
    return placement.module;
  }

  private read(placement: Placement): void {
    const path = posix.relative(this.sources.root, placement.path);
    const summary = this.sources.summaryOf(path);
    const test = placement.test || summary.test === true;
    const module = placement.name ?? nameByPath(path);
    const file: RustFile = { path, module, test, summary, scopes: [], items: [], imports: [], missingModules: [] };
    placement.module.file = file;

    const sites = this.sitesOf(file, placement);
    for (const [index, { scope, folder, test }] of sites.entries()) {
      file.scopes.push(scope);
      if (!(scope instanceof Module)) continue;
      scope.incomplete = summary.scopes[index]?.expandsMacros === true || summary.syntaxError !== undefined;
      if (!this.modulesByFolder.has(folder)) this.modulesByFolder.set(folder, { module: scope, test });
    }
    for (const written of summary.modules) {
      const site = sites[written.scope];
      if (!site || written.body !== undefined) continue;
      if (written.test) this.testDeclarations.push(() => this.follow(file, site, written));
      else this.follow(file, site, written);
    }
    enterNames(file);
  }

  /** One for each scope of the file. */
  private sitesOf(file: RustFile, { path, module, ownsFolder, name }: Placement): Site[] {
    const pathFolder = posix.dirname(path);
    const isFrontFile =
      name === undefined && (/(?:^|\/)(?:lib|main)\.rs$/.test(file.path) ? ownsFolder : file.path === "mod.rs");
    const sites: Site[] = [
      {
        scope: module,
        name: isFrontFile ? file.module.slice(0, -1) : file.module,
        folder: ownsFolder ? pathFolder : path.slice(0, -".rs".length),
        pathFolder,
        test: file.test,
        relocated: name !== undefined,
      },
    ];
    const inline = new Map(file.summary.modules.map((written) => [written.body, written]));
    for (const [index, { parent }] of file.summary.scopes.entries()) {
      const outer = parent === undefined ? undefined : sites[parent];
      const written = inline.get(index);
      if (outer)
        sites.push(written ? this.inlineSite(file, outer, written) : { ...outer, scope: new Block(outer.scope) });
    }
    return sites;
  }

  private inlineSite(file: RustFile, outer: Site, written: WrittenModule): Site {
    const module = submodule(outer, written);
    const name = [...outer.name, written.name];
    const test = outer.test || written.test === true;
    module.file = file;
    if (!test || this.sources.includeTests) {
      module.innerModule = name;
      addModule(outer.scope, written.name, module, written.public);
    }
    const placed = pathOf(outer.pathFolder, written.paths[0]);
    const folder = placed ?? posix.join(outer.folder, written.name);
    return {
      scope: module,
      name,
      folder,
      pathFolder: folder,
      test,
      relocated: outer.relocated || placed !== undefined,
    };
  }

  private follow(file: RustFile, site: Site, written: WrittenModule): void {
    const test = site.test || written.test === true;
    const modules = written.paths.flatMap((attribute) => {
      const placed = pathOf(site.pathFolder, attribute);
      const usual = posix.join(site.folder, written.name);
      const { locate } = this.sources;
      const path = placed === undefined ? (locate(`${usual}.rs`) ?? locate(`${usual}/mod.rs`)) : locate(placed);
      if (path === undefined) return [];
      const relocated = (site.relocated || placed !== undefined) && !file.path.startsWith("../");
      const name = relocated ? [...site.name, written.name] : undefined;
      const ownsFolder = placed !== undefined || path.endsWith("/mod.rs");
      return (
        this.modulesByFile.get(path) ?? this.claim({ path, module: submodule(site, written), test, ownsFolder, name })
      );
    });
    if (test && !this.sources.includeTests) return;
    if (modules.length === 0) {
      file.missingModules.push(written);
      modules.push(Object.assign(submodule(site, written), { incomplete: true }));
    }
    for (const module of modules) addModule(site.scope, written.name, module, written.public);
  }
}

function submodule({ scope: { module } }: Site, { sharesMacros }: WrittenModule): Module {
  return new Module(module, module.manifest, sharesMacros);
}

function enterNames(file: RustFile): void {
  for (const written of file.summary.items) {
    const item: Item = { kind: "item", written, file, scope: scopeOf(file, written) };
    file.items.push(item);
    item.scope.addItem(item);
  }
  for (const written of file.summary.imports) {
    const entry: Import = { kind: "import", written, file, scope: scopeOf(file, written) };
    file.imports.push(entry);
    entry.scope.addImport(entry);
  }
}

export function scopeOf(file: RustFile, written: { readonly scope: number }): Scope {
  const scope = file.scopes[written.scope];
  if (!scope) throw new Error(`${file.path} has no scope ${written.scope}.`);
  return scope;
}

/** `storage/mod.rs` and `storage.rs` are both `storage`. */
export function nameByPath(path: string): string[] {
  return path
    .normalize()
    .replace(/(?:\/mod)?\.rs$/, "")
    .split("/");
}
