import { posix } from "node:path";
import type { Dependencies, PackageFacts } from "../../model/code-index.js";
import type { Sources } from "../connector.js";
import { declaredDependencies } from "../workspace-packages.js";
import { foldersAbove, Packages, packageNameOf } from "./resolution/packages.js";

/** What each file's nearest `package.json` says of the packages that it may import. */
export class ManifestDependencies {
  private readonly packages: Packages;
  private readonly byFolder = new Map<string, Dependencies>();

  constructor(private readonly sources: Sources<unknown>) {
    this.packages = new Packages(sources.files, sources.disk, sources.tree);
  }

  of(path: string): Dependencies {
    const importer = posix.join(this.sources.tree.root, path);
    const { disk, tree } = this.sources;
    const folders = [...foldersAbove(importer)];
    const folder = folders.find((it) => this.isPackage(it)) ?? tree.root;
    // A folder inside a package may have packages installed of its own.
    const start = folders.find((it) => it === folder || disk.kind(`${it}/node_modules`) === "folder") ?? folder;
    const known = this.byFolder.get(start) ?? this.read(folder, start);
    this.byFolder.set(start, known);
    return known;
  }

  /** A manifest with no name and no dependencies only sets the module format. */
  private isPackage(folder: string): boolean {
    const manifest = this.packages.manifestIn(folder);
    return manifest !== undefined && (Boolean(manifest.name) || declaredDependencies(manifest).size > 0);
  }

  private read(folder: string, start: string): Dependencies {
    const manifest = this.packages.manifestIn(folder) ?? {};
    const declared = declaredDependencies(manifest);
    const about = (imported: string): PackageFacts | undefined => {
      if (imported.startsWith("node:")) return { declaredAs: [], isBuiltIn: true };
      const own = packageNameOf(imported);
      if (own === manifest.name) return undefined;
      // Some packages exist only as types.
      const name = declared.has(own) || !declared.has(typesOf(own)) ? own : typesOf(own);
      return { declaredAs: declared.get(name) ?? [], installed: this.installed(name, start) };
    };
    return { declared: [...declared.keys()], about };
  }

  private installed(name: string, folder: string): PackageFacts["installed"] {
    const place = this.packages.installed(name, `${folder}/package.json`);
    const manifest = place === undefined ? undefined : this.packages.manifestIn(place);
    if (!manifest) return undefined;
    // Old packages have `{ "type": "MIT" }`, or a list of those.
    const licenses = [manifest.license ?? manifest.licenses ?? []].flat().map((it) => Object(it).type ?? it);
    return { license: licenses.join(" OR "), isDeprecated: Boolean(manifest.deprecated) };
  }

  isInstalled(imported: string, path: string): boolean {
    const [name, importer] = [packageNameOf(imported), posix.join(this.sources.tree.root, path)];
    return name.startsWith("node:") || [name, typesOf(name)].some((it) => this.packages.installed(it, importer));
  }
}

/** `@types/babel__core` for `@babel/core`. */
function typesOf(name: string): string {
  return `@types/${name.replace(/^@(.*)\//, "$1__")}`;
}
