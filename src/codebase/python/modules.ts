import { posix } from "node:path";
import { foldersFrom } from "../../host/project-folder.js";
import type { Sources } from "../connector.js";
import { manifestNames, normalised, type PythonProject, readProject } from "./projects.js";
import { standardModules } from "./standard.js";

/** A module or package of the user's own. Paths are absolute. */
export interface Module {
  /** Its source, or its `__init__.py`. A namespace package has none. */
  readonly file?: string;
  /** Where its submodules lie. A namespace package may have a part under each root. */
  readonly folders: readonly string[];
  /** The name by which another project's package was imported. */
  readonly importedAs?: string;
}

/** Finds modules as Python would, with `sys.path` worked out from the layout of the folders. */
export class Modules {
  private readonly projects = new Map<string, PythonProject | undefined>();
  private readonly absolutes = new Map<string, Module | undefined>();
  private otherRoots?: readonly string[];

  constructor(private readonly sources: Pick<Sources<unknown>, "tree" | "files" | "disk">) {}

  projectAround(folder: string): PythonProject | undefined {
    if (!this.projects.has(folder)) {
      const { files, disk } = this.sources;
      const parent = posix.dirname(folder);
      const isTop = parent === folder || !parent.includes("/") || disk.kind(`${folder}/.git`);
      this.projects.set(folder, readProject(files, disk, folder) ?? (isTop ? undefined : this.projectAround(parent)));
    }
    return this.projects.get(folder);
  }

  /** The package that a folder is, with or without an `__init__.py`. */
  packageAt(folder: string): Module {
    return { file: this.sourceAt(`${folder}/__init__`), folders: [folder] };
  }

  /** A regular package or a module wins over any namespace package, whichever folder comes first. */
  child({ folders, importedAs }: Module, name: string): Module | undefined {
    const parts: string[] = [];
    for (const folder of folders) {
      const path = posix.join(folder, name);
      const isFolder = this.sources.disk.kind(path) === "folder";
      const init = isFolder ? this.sourceAt(`${path}/__init__`) : undefined;
      if (init) return { file: init, folders: [path], importedAs };
      const file = this.sourceAt(path);
      if (file) return { file, folders: [], importedAs };
      if (isFolder) parts.push(path);
    }
    return parts.length > 0 ? { folders: parts, importedAs } : undefined;
  }

  /** The file of an extension module, which is built from another language. */
  nativeChild({ folders }: Module, name: string): string | undefined {
    return folders.flatMap((folder) =>
      [...this.sources.disk.list(folder).keys()]
        .filter((file) => file.startsWith(`${name}.`) && /\.(?:pyx|so|pyd|c|cpp)$/.test(file))
        .map((file) => `${folder}/${file}`),
    )[0];
  }

  /** The top-level module that `import a.b.c` starts from, in a file of this folder. Nothing if it is not the user's. */
  top(folder: string, parts: readonly string[]): Module | undefined {
    const key = `${folder}\0${parts.join(".")}`;
    if (!this.absolutes.has(key)) this.absolutes.set(key, this.findTop(folder, parts));
    return this.absolutes.get(key);
  }

  private findTop(folder: string, [name = "", ...rest]: readonly string[]): Module | undefined {
    const project = this.projectAround(folder);
    const isStandard = standardModules.has(name);
    const isTaken = isStandard || project?.requirements.has(normalised(name)) === true;
    const leadsToSubmodule = (top: Module): boolean => {
      let module: Module | undefined = top;
      return rest.some((part) => {
        module = module && this.child(module, part);
        return module?.file !== undefined;
      });
    };
    // A folder of anything may have a library's name, and so may a file that is imported through its package.
    const accepted = (top: Module | undefined, mayBeLibrary: boolean): Module | undefined =>
      top && ((top.file && !mayBeLibrary) || leadsToSubmodule(top)) ? top : undefined;
    const own = this.child({ folders: project?.roots ?? [] }, name);
    if (accepted(own, isStandard) || (own && !isTaken && this.isHome(own, folder))) return own;
    for (const root of this.likelyRoots(folder, project)) {
      const top = accepted(this.child({ folders: [root] }, name), isTaken);
      if (top) return top;
    }
    const others = this.rootsOfProjects().flatMap(
      (root) => accepted(this.child({ folders: [root] }, name), isStandard) ?? [],
    );
    // With two candidates the package has no known files, so that importing from it is a blind spot.
    const [only, second] = others.filter(({ folders }) => folders.length > 0);
    return second ? { folders: [] } : only && { ...only, importedAs: name };
  }

  private isHome({ folders }: Module, folder: string): boolean {
    return folders.some((each) => `${folder}/`.startsWith(`${each}/`));
  }

  /** The folders around a file that are no packages, where a script may be started: nearest first. */
  private likelyRoots(folder: string, project: PythonProject | undefined): string[] {
    const { root } = this.sources.tree;
    const top = project?.folder ?? posix.dirname(root);
    const around = foldersFrom(folder).map((each) => each.replaceAll("\\", "/"));
    const isPackage = (each: string): boolean => this.packageAt(each).file !== undefined;
    let last = Math.max(around.indexOf(top), 0);
    while (last + 1 < around.length && isPackage(around[last] ?? "")) last++;
    const isInSourceRoot = (each: string): boolean =>
      project?.roots.some((it) => it !== project.folder && each.startsWith(`${it}/`)) ?? false;
    return around.slice(0, last + 1).filter((each) => !isPackage(each) && !isInSourceRoot(each));
  }

  private rootsOfProjects(): readonly string[] {
    const { root, paths } = this.sources.tree;
    this.otherRoots ??= [
      ...new Set(
        paths
          .filter(
            (path) =>
              manifestNames.includes(posix.basename(path)) && !/(?:^|\/)(?:tests?|site-packages)\/|\{/.test(path),
          )
          .flatMap((path) => this.projectAround(posix.dirname(posix.join(root, path)))?.roots ?? []),
      ),
    ];
    return this.otherRoots;
  }

  private sourceAt(stem: string): string | undefined {
    return [`${stem}.py`, `${stem}.pyi`].find((path) => this.sources.disk.kind(path) === "file");
  }
}
