import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { isWithin } from "../../../host/confined-files.js";
import type { Disk } from "../../../host/disk.js";
import type { Files } from "../../../host/files.js";
import { appendTo } from "../../../model/collections.js";
import { parseJson } from "../../../model/json.js";
import type { SourceTree } from "../../connector.js";

const dependencyFields = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"] as const;

const localDependency = /^(?:(?:file:|link:|workspace:(?=\.))(.+)|workspace:(.+)@.*)$/;

type Manifest = Partial<
  Record<
    "name" | "main" | "types" | "typings" | "exports" | "tsconfig" | "license" | "licenses" | "deprecated",
    unknown
  > &
    Record<(typeof dependencyFields)[number] | "imports" | "typesVersions", Record<string, unknown>>
>;

/** `@scope/name` of `@scope/name/sub/path`. */
export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** The packages whose source is in the codebase, and those that it only depends on. Paths are absolute, with `/`. */
export class Packages {
  private readonly workspace = new Map<string, string[]>();
  private readonly renames = new Map<string, { folder: string; path?: string; realName?: string }[]>();
  private readonly manifests = new Map<string, Manifest | undefined>();

  constructor(
    private readonly files: Files,
    private readonly disk: Disk,
    tree: SourceTree,
  ) {
    const inside = tree.paths
      .filter((path) => /(?:^|\/)package\.json$/.test(path))
      .map((path) => posix.dirname(`${tree.root}/${path}`));
    const around = this.namedFolderAround(`${tree.root}/package.json`);
    for (const folder of new Set(around === undefined ? inside : [around, ...inside])) {
      this.noteRenames(folder);
      const name = this.manifestIn(folder)?.name;
      // An example is often named after the package that it shows, and Node's own modules outrank any package.
      if (typeof name === "string" && !this.declares(folder, name) && !isBuiltin(name))
        appendTo(this.workspace, name, folder);
    }
  }

  /** The folder of the package that holds a path. A manifest without a name only sets the module format. */
  namedFolderAround(path: string): string | undefined {
    for (const folder of foldersAbove(path)) if (this.manifestIn(folder)?.name) return folder;
    return undefined;
  }

  folderAround(path: string): string | undefined {
    return [...foldersAbove(path)].find((folder) => this.manifestIn(folder));
  }

  /** The folders that the name may mean from this file: none for an outside package, and several if it is ambiguous. */
  workspaceFolders(name: string, importer: string): readonly string[] {
    const folders = this.workspace.get(name) ?? this.renamed(name, importer);
    if (folders.length === 0) return folders;
    const installed = this.installed(name, importer);
    if (installed !== undefined) {
      return folders.filter((folder) => this.disk.real(folder) === this.disk.real(installed));
    }
    const own = folders.findLast((folder) => isWithin(folder, importer));
    return own === undefined ? folders : [own];
  }

  /** Whether it is installed, or a manifest above the file says that it should be. */
  isDependency(name: string, importer: string): boolean {
    const isDeclared = [...foldersAbove(importer)].some((folder) => this.declares(folder, name));
    return isDeclared || this.installed(name, importer) !== undefined;
  }

  /** A manifest may give a workspace package another name: `"db": "file:../db"` or `"db": "workspace:@acme/db@*"`. */
  private renamed(name: string, importer: string): readonly string[] {
    const rename = this.renames.get(name)?.findLast(({ folder }) => isWithin(folder, importer));
    if (!rename) return [];
    const { folder, path, realName = "" } = rename;
    if (path === undefined) return this.workspace.get(realName) ?? [];
    const target = posix.join(folder, path).replace(/\/$/, "");
    return [...this.workspace.values()].flat().filter((each) => each === target);
  }

  private noteRenames(folder: string): void {
    for (const field of dependencyFields) {
      for (const [name, wanted] of Object.entries(this.manifestIn(folder)?.[field] ?? {})) {
        const [, path, realName] = localDependency.exec(String(wanted)) ?? [];
        if (path ?? realName) appendTo(this.renames, name, { folder, path, realName });
      }
    }
  }

  private declares(folder: string, name: string): boolean {
    return dependencyFields.some((field) => Object.hasOwn(this.manifestIn(folder)?.[field] ?? {}, name));
  }

  installed(name: string, importer: string): string | undefined {
    const places = [...foldersAbove(importer)].map((folder) => posix.join(folder, "node_modules"));
    const place = places.find(
      (each) => this.disk.kind(each) === "folder" && this.disk.kind(`${each}/${name}`) === "folder",
    );
    return place === undefined ? undefined : `${place}/${name}`;
  }

  manifestIn(folder: string): Manifest | undefined {
    if (!this.manifests.has(folder)) {
      const path = posix.join(folder, "package.json");
      const text = this.disk.kind(path) === "file" ? this.files.readText(path, "configuration") : undefined;
      const parsed = text === undefined ? undefined : parseJson(text, "package manifest", this.files.shown(path));
      this.manifests.set(folder, parsed === undefined ? undefined : (Object(parsed) as Manifest));
    }
    return this.manifests.get(folder);
  }
}

/** Nearest first. An installed package does not inherit from the project that installed it. */
export function* foldersAbove(path: string): Generator<string> {
  for (let end = path.lastIndexOf("/"); end >= 0; end = end > 0 ? path.lastIndexOf("/", end - 1) : -1) {
    const folder = path.slice(0, end) || "/";
    if (folder.endsWith("/node_modules")) return;
    yield folder;
  }
}
