import { sep } from "node:path";
import { isWithin } from "../host/confined-files.js";
import type { Disk } from "../host/disk.js";
import { foldersFrom, type ProjectFolder } from "../host/project-folder.js";
import { Gitignore } from "./gitignore.js";

/** The files of a codebase, of every kind, that are neither ignored nor excluded. */
export interface SourceTree {
  /** Absolute, with `/` and without symbolic links. */
  readonly root: string;
  /** Relative to the root, sorted. A file that links also lead to is listed once. */
  readonly paths: readonly string[];
  /** The links that lead out of the root: from the real path of each target to the path that it is listed under. */
  readonly mounts: ReadonlyMap<string, string>;
}

const neverSource: ReadonlySet<string> = new Set(["node_modules", ".git", ".loom"]);

export async function discover(project: ProjectFolder, disk: Disk, folder: string): Promise<SourceTree> {
  const { files } = project;
  const real = (path: string): string => files.real(path).replaceAll(sep, "/");
  project.admit(folder);
  const root = real(folder);
  const isExcluded = exclusions(project, folder);
  const paths: string[] = [];
  const mounts = new Map<string, string>();

  /** Whether a link adds files. One into what is listed anyway, or to a folder around that, does not. */
  const mount = (path: string, target: string): boolean => {
    if (isWithin(target, root) || foldersFrom(target).some((each) => each === root || mounts.has(each))) return false;
    project.admit(`${root}/${path}`);
    mounts.set(target, path);
    return true;
  };

  const pending = [{ prefix: "", realFolder: root, outer: Gitignore.above(files, root, files.real(project.root)) }];
  for (const { prefix, realFolder, outer } of pending) {
    const listing = disk.list(`${root}/${prefix}`.slice(0, -1));
    const gitignore = listing.get(".gitignore")?.kind === "file" ? outer.inside(prefix) : outer;
    for (const { name, kind, isLink } of listing.values()) {
      const path = prefix + name;
      if (neverSource.has(name) || isExcluded(path) || gitignore.ignores(kind === "folder" ? `${path}/` : path))
        continue;
      const realPath = isLink ? real(`${root}/${path}`) : `${realFolder}/${name}`;
      if (isLink ? !mount(path, realPath) : mounts.size > 0 && mounts.has(realPath)) continue;
      if (kind === "folder") pending.push({ prefix: `${path}/`, realFolder: realPath, outer: gitignore });
      else paths.push(path);
    }
  }
  return { root, paths: paths.sort(), mounts };
}

/** The configured globs are relative to the project root, and may have been typed on Windows. */
function exclusions({ files, root, configuration }: ProjectFolder, folder: string): (path: string) => boolean {
  const { exclude = [] } = configuration;
  if (exclude.length === 0) return () => false;
  const matches = files.tree().matcher(exclude, root);
  return (path) => matches(files.absolute(`${folder}/${path}`));
}
