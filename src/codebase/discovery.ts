import { join, posix, sep } from "node:path";
import { isWithin } from "../host/confined-files.js";
import type { Disk } from "../host/disk.js";
import type { Files } from "../host/files.js";
import { relativePath } from "../host/files.js";
import { git } from "../host/git.js";
import { Gitignore } from "../host/gitignore.js";
import { foldersFrom, type ProjectFolder, repositoryRoot } from "../host/project-folder.js";
import { inputError } from "../model/diagnostic.js";
import type { SourceTree } from "./connector.js";
import { languageOf } from "./languages.js";

const neverSource: ReadonlySet<string> = new Set(["node_modules", ".git", ".loom"]);

/**
 * With `parts`, only those folders are entered. Of the folders on the way, the manifests and other settings are listed.
 * With `wholeProject`, the configured exclusions do not hold, and no link is followed.
 */
export async function discover(
  project: ProjectFolder,
  disk: Disk,
  folder: string,
  parts?: readonly string[],
  { wholeProject = false }: { wholeProject?: boolean } = {},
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
      if (neverSource.has(name) || (wholeProject ? isLink : isExcluded(path))) continue;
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
    if (!repositoryRoot(files, root)) return tracked;
    const { stdout } = await git(root, "ls-files", "-z", "--recurse-submodules");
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
