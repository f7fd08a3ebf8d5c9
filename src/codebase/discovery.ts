import { join, posix, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isWithin } from "../host/confined-files.js";
import type { Disk } from "../host/disk.js";
import { type Files, relativePath } from "../host/files.js";
import { foldersFrom, type ProjectFolder } from "../host/project-folder.js";
import { inputError } from "../model/diagnostic.js";
import type { SourceTree } from "./connector.js";
import { languageOf } from "./languages.js";

const neverSource: ReadonlySet<string> = new Set(["node_modules", ".git", ".loom"]);

/** With `parts`, only those folders are entered. Of the folders on the way, the manifests and other settings are listed. */
export async function discover(
  project: ProjectFolder,
  disk: Disk,
  folder: string,
  parts?: readonly string[],
): Promise<SourceTree> {
  const { files } = project;
  const real = (path: string): string => files.real(path).replaceAll(sep, "/");
  project.admit(folder);
  const root = real(folder);
  const isExcluded = exclusions(project, folder);
  const wanted = parts?.map((part) => `${relativePath(folder, part)}/`.replace(/^\.?\//, "").normalize());
  const paths: string[] = [];
  const mounts = new Map<string, string>();

  /** Whether a link adds files. One into what is listed anyway, or to a folder around that, does not. */
  const mount = (path: string, target: string): boolean => {
    if (isWithin(target, root) || foldersFrom(target).some((each) => each === root || mounts.has(each))) return false;
    project.admit(`${root}/${path}`);
    mounts.set(target, path);
    return true;
  };

  // A folder that is missing is an error, as the root is.
  for (const part of parts ?? []) files.list(part, "codebase");
  const tracked = trackedFiles(files, root);
  const above = Gitignore.above(files, root, files.real(project.root));
  // Under a folder that is ignored there is no `outer`: nothing counts there but what git tracks.
  const pending: { prefix: string; realFolder: string; outer?: Gitignore }[] = [
    { prefix: "", realFolder: root, outer: above },
  ];
  for (const { prefix, realFolder, outer } of pending) {
    const listing = disk.list(`${root}/${prefix}`.slice(0, -1));
    const gitignore = listing.get(".gitignore")?.kind === "file" ? outer?.inside(prefix) : outer;
    for (const { name, kind, isLink } of listing.values()) {
      const path = prefix + name;
      if (neverSource.has(name) || isExcluded(path)) continue;
      const mayBeSource = kind === "folder" || languageOf(name) !== undefined;
      const leadsToPart = wanted?.some((part) => part.startsWith(`${path.normalize()}/`));
      const isBeside = wanted && !leadsToPart && !wanted.some((part) => path.normalize().startsWith(part));
      if (isBeside && (mayBeSource || !kind)) continue;
      const isIgnored = !leadsToPart && (gitignore?.ignores(kind === "folder" ? `${path}/` : path) ?? true);
      if (isIgnored && !(mayBeSource && (await tracked()).has(path.normalize()))) continue;
      if (!kind) {
        // A name without an extension may be a folder of sources. Emacs locks a file by a link called `.#name`.
        if ((mayBeSource || !name.includes(".")) && !name.startsWith(".#"))
          throw inputError("dangling-link", {}, { file: files.shown(join(folder, path)) });
        continue;
      }
      const realPath = isLink ? real(`${root}/${path}`) : `${realFolder}/${name}`;
      if (isLink ? !mount(path, realPath) : mounts.size > 0 && mounts.has(realPath)) continue;
      if (kind === "file") paths.push(path);
      else pending.push({ prefix: `${path}/`, realFolder: realPath, outer: isIgnored ? undefined : gitignore });
    }
  }
  return { root, paths: paths.sort(), mounts };
}

/** The source files that git tracks under a folder, and the folders on the way. It is asked at most once. */
function trackedFiles(files: Files, root: string): () => Promise<ReadonlySet<string>> {
  const ask = async (): Promise<ReadonlySet<string>> => {
    const tracked = new Set<string>();
    if (!foldersFrom(root).some((folder) => files.kind(join(folder, ".git")))) return tracked;
    const { git } = await import("../host/git.js");
    // A repository's own settings could name a program as its file monitor, and reading runs nothing.
    const { stdout } = await git(root, "-c", "core.fsmonitor=false", "ls-files", "-z", "--recurse-submodules");
    for (const file of stdout.normalize().split("\0").filter(languageOf)) {
      for (let path = file; !tracked.has(path); path = posix.dirname(path)) tracked.add(path);
    }
    return tracked;
  };
  let answer: Promise<ReadonlySet<string>> | undefined;
  return () => (answer ??= ask());
}

/** The configured globs are relative to the project root, and may have been typed on Windows. */
function exclusions({ files, root, configuration }: ProjectFolder, folder: string): (path: string) => boolean {
  const { exclude = [] } = configuration;
  if (exclude.length === 0) return () => false;
  const matches = files.tree().matcher(exclude, root);
  return (path) => matches(files.absolute(`${folder}/${path}`));
}

interface IgnoreFile {
  readonly patterns: Ignore;
  /** From a path relative to the codebase to one relative to this file's folder. */
  readonly localPath: (path: string) => string;
}

/** The `.gitignore` files in force in one folder of a codebase. */
class Gitignore {
  private constructor(
    private readonly files: Files,
    private readonly root: string,
    private readonly nearestFirst: readonly IgnoreFile[],
  ) {}

  /**
   * Those above the codebase, as far up as its repository or else its project. One that ignores the whole
   * codebase has no say, nor has any above it: the user asked for this folder by name.
   */
  static above(files: Files, root: string, projectRoot: string): Gitignore {
    const folders = foldersFrom(root);
    const repository = folders.findIndex((folder) => files.kind(join(folder, ".git")));
    const top = repository >= 0 ? repository : folders.indexOf(projectRoot);
    const found: IgnoreFile[] = [];
    for (const folder of folders.slice(1, top + 1)) {
      if (files.kind(join(folder, ".gitignore")) !== "file") continue;
      const patterns = readPatterns(files, folder);
      const prefix = `${relativePath(folder, root)}/`;
      if (patterns.ignores(prefix)) break;
      found.push({ patterns, localPath: (path) => prefix + path });
    }
    return new Gitignore(files, root, found);
  }

  /** With the file of this folder added. `prefix` is its path in the codebase with a final `/`, or empty. */
  inside(prefix: string): Gitignore {
    const patterns = readPatterns(this.files, join(this.root, prefix));
    const added: IgnoreFile = { patterns, localPath: (path) => path.slice(prefix.length) };
    return new Gitignore(this.files, this.root, [added, ...this.nearestFirst]);
  }

  /** A folder's path ends in `/`, and is asked about before anything in it. */
  ignores(path: string): boolean {
    for (const [index, { patterns, localPath }] of this.nearestFirst.entries()) {
      const { ignored, unignored } = patterns.test(localPath(path).normalize());
      if (unignored && path.endsWith("/")) this.readmit(path, this.nearestFirst.slice(index + 1));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** A farther file that ignores a folder would also ignore all that is in it, though a nearer one overruled it. */
  private readmit(folder: string, overruled: readonly IgnoreFile[]): void {
    for (const { patterns, localPath } of overruled) {
      patterns.add(`!/${localPath(folder).replace(/[\\*?[]/g, "\\$&")}`.normalize());
    }
  }
}

function readPatterns(files: Files, folder: string): Ignore {
  const text = files.readText(join(folder, ".gitignore"), ".gitignore file");
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(text.normalize());
}
