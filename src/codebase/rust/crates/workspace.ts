import { posix } from "node:path";
import { compareText } from "../../../model/location.js";
import { builtInCrates } from "../prelude.js";
import { asCode, type Manifest, type Manifests } from "./manifests.js";
import { ModuleTree, nameByPath, type RustSources } from "./module-tree.js";
import { addModule, Module, type RustFile } from "./scope.js";

/** A crate that code can name. One of the workspace has a `root`. */
export interface Crate {
  readonly package: string;
  readonly root?: Module;
}

/** Where Cargo finds crates without being told, relative to the package. */
const programRoot = /^(?:build\.rs|src\/main\.rs|(?:src\/bin|examples)\/[^/]+(?:\.rs|\/main\.rs))$/;
const testRoot = /^(?:tests|benches)\/[^/]+(?:\.rs|\/main\.rs)$/;
/** The same where no manifest says which folder is the package. */
const likelyRoot = /\/(?:lib|main|bin\/[^/]+)\.rs$/;
const testFolder = /(?:^|\/)(?:tests|benches)\//;

/** The crates that the files of a codebase belong to, and the ones that those depend on. */
export class Workspace {
  /** Those of the codebase, less test code unless that was asked for. */
  readonly files: RustFile[];
  private readonly tree: ModuleTree;
  private readonly dependencies = new Map<Manifest, Map<string, () => Crate>>();

  constructor(
    private readonly sources: RustSources,
    private readonly manifests: Manifests,
    listed: readonly string[],
  ) {
    this.tree = new ModuleTree(sources);
    const paths = listed.filter((path) => !this.packagePath(path)?.startsWith("target/"));
    const packages = new Set(paths.flatMap((path) => this.manifestOf(path) ?? []));
    for (const manifest of packages) this.libraryOf(manifest);
    for (const manifest of packages) this.plant([posix.join(manifest.folder, "src/main.rs"), ...manifest.programs]);
    this.plant(paths.filter((path) => programRoot.test(this.packagePath(path) ?? "")));
    for (const manifest of packages) this.plant(manifest.tests, true);
    if (sources.includeTests)
      this.plant(
        paths.filter((path) => testRoot.test(this.packagePath(path) ?? "")),
        true,
      );
    for (const path of outermostFirst(paths)) if (!this.tree.modulesByFile.has(path)) this.adopt(path);

    const files = paths.flatMap((path) => this.tree.modulesByFile.get(path)?.file ?? []);
    this.files = files.filter(({ test }) => sources.includeTests || !test);
  }

  /** The crate that code in this module means by a name, if its manifest lists one. It is read on first use. */
  crateNamed(name: string, { manifest, root }: Module): Crate | undefined {
    if (builtInCrates.has(name)) return { package: name };
    if (!manifest) return undefined;
    const library = name === manifest.library.name ? this.libraryOf(manifest) : undefined;
    if (library && library !== root) return { package: asCode(manifest.name), root: library };
    return this.dependenciesOf(manifest).get(name)?.();
  }

  private dependenciesOf(manifest: Manifest): Map<string, () => Crate> {
    const known = this.dependencies.get(manifest);
    if (known) return known;
    const crates = new Map<string, () => Crate>();
    for (const { key, renames, folder } of manifest.dependencies) {
      const around = folder === undefined ? undefined : this.manifests.around(folder);
      const sibling = around?.folder === folder ? around : undefined;
      const name = renames === undefined ? (sibling?.library.name ?? key) : key;
      const crate = (): Crate => ({ package: asCode(renames ?? key), root: sibling && this.libraryOf(sibling) });
      crates.set(name, crate);
      // Only its own manifest, which is not at hand, says that `md-5` is `md5` in code and `xml-rs` is `xml`.
      const shortened = key.replace(/^rust_|_rs$|_(?=\d)/g, "");
      if (!sibling && !crates.has(shortened)) crates.set(shortened, crate);
    }
    this.dependencies.set(manifest, crates);
    return crates;
  }

  private libraryOf(manifest: Manifest): Module | undefined {
    const path = this.sources.locate(manifest.library.path);
    return path === undefined ? undefined : this.tree.crateAt(path, manifest);
  }

  private plant(roots: readonly string[], test: boolean = false): void {
    for (const path of roots.flatMap((root) => this.sources.locate(root) ?? [])) {
      this.tree.crateAt(path, this.manifestOf(path), test);
    }
  }

  /** A file that nothing declares takes the place that its folder suggests. */
  private adopt(path: string): void {
    const test = testFolder.test(this.packagePath(path) ?? posix.relative(this.sources.root, path));
    if (test && !this.sources.includeTests) return;
    const ownsFolder = path.endsWith("/mod.rs");
    if (likelyRoot.test(path) || path === posix.join(this.sources.root, "mod.rs")) {
      this.tree.crateAt(path, this.manifestOf(path), test);
      return;
    }
    const place = ownsFolder ? posix.dirname(path) : path.slice(0, -".rs".length);
    const outer = this.moduleOfFolder(posix.dirname(place));
    this.tree.grow({ path, module: this.attach(outer.module, place), test: test || outer.test, ownsFolder });
  }

  private moduleOfFolder(folder: string): { module: Module; test: boolean } {
    const known = this.tree.modulesByFolder.get(folder);
    if (known) return known;
    const manifest = this.manifests.around(folder);
    const tops = manifest ? [manifest.folder, posix.join(manifest.folder, "src")] : [this.sources.root];
    const isTop = tops.includes(folder) || posix.dirname(folder) === folder;
    const outer = isTop ? undefined : this.moduleOfFolder(posix.dirname(folder));
    const module = outer ? this.attach(outer.module, folder) : new Module(undefined, manifest);
    const found = { module, test: outer?.test ?? false };
    this.tree.modulesByFolder.set(folder, found);
    return found;
  }

  /** A stray `log.rs` must not capture the uses of the `log` crate, nor of anything that is declared. */
  private attach(parent: Module, place: string): Module {
    const { manifest } = parent;
    const module = new Module(parent, manifest);
    const name = posix.basename(place).normalize();
    const taken =
      parent.names.get(name)?.some(({ kind }) => kind === "module") ||
      (manifest && this.dependenciesOf(manifest).has(name));
    if (!taken) addModule(parent, name, module, true);
    return module;
  }

  private manifestOf(path: string): Manifest | undefined {
    return this.manifests.around(posix.dirname(path));
  }

  private packagePath(path: string): string | undefined {
    const manifest = this.manifestOf(path);
    return manifest && posix.relative(manifest.folder, path);
  }
}

/** So that a file has had its chance to be declared before it is taken for a stray. */
function outermostFirst(paths: readonly string[]): string[] {
  const depths = new Map(
    paths.map((path) => [path, nameByPath(path).length - (/\/(?:lib|main)\.rs$/.test(path) ? 1.5 : 0)]),
  );
  return paths.toSorted((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0) || compareText(a, b));
}
