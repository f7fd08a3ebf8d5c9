import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { Disk } from "./disk.js";
import { type Files, relativePath } from "./files.js";
import { git } from "./git.js";
import { foldersFrom, repositoryRoot } from "./project-folder.js";

/**
 * The files under a folder that git does not ignore, by their paths from it, with those of submodules. Where git has
 * no answer, the `.gitignore` files are read. A tracked file may be listed though it is deleted.
 */
export async function unignoredFiles(files: Files, root: string): Promise<string[]> {
  const listed = repositoryRoot(files, root) ? await listedByGit(files, root) : [];
  // Git lists nothing in a folder that a repository around it ignores.
  if (listed.length > 0) return listed;
  const disk = new Disk(files);
  const paths: string[] = [];
  const pending = [{ prefix: "", outer: Gitignore.above(files, root, root) }];
  for (const { prefix, outer } of pending) {
    const listing = disk.list(join(root, prefix, "."));
    const gitignore = listing.get(".gitignore")?.kind === "file" ? outer.inside(prefix) : outer;
    for (const { name, kind, isLink } of listing.values()) {
      const path = kind === "folder" ? `${prefix}${name}/` : prefix + name;
      if (name === ".git" || name === "node_modules" || gitignore.ignores(path)) continue;
      if (kind === "file") paths.push(path);
      else if (kind === "folder" && !isLink) pending.push({ prefix: path, outer: gitignore });
    }
  }
  return paths;
}

async function listedByGit(files: Files, root: string): Promise<string[]> {
  const list = ["ls-files", "-z", "--stage", "--others", "--exclude-standard", "--exclude=node_modules"];
  const paths = new Set<string>();
  for (const entry of (await git(root, ...list)).stdout.split("\0")) {
    const staged = /^(\d{6}) \w+ \d\t/.exec(entry);
    const path = entry.slice(staged?.[0].length);
    // A submodule has a mode of its own, and a repository that is not tracked ends in a slash.
    if (staged?.[1] !== "160000" && !path.endsWith("/")) paths.add(path);
    else if (files.kind(join(root, path, ".git"))) {
      for (const inner of await listedByGit(files, join(root, path))) paths.add(`${path.replace(/\/$/, "")}/${inner}`);
    }
  }
  paths.delete("");
  return [...paths];
}

interface IgnoreFile {
  readonly patterns: Ignore;
  /** From a path relative to the tree to one relative to this file's folder. */
  readonly localPath: (path: string) => string;
}

/** The `.gitignore` files in force in one folder of a tree. */
export class Gitignore {
  private constructor(
    private readonly files: Files,
    private readonly root: string,
    private readonly nearestFirst: readonly IgnoreFile[],
  ) {}

  /**
   * Those above the tree, as far up as its repository or else its project. One that ignores the whole
   * tree has no say, nor has any above it: the user asked for this folder by name.
   */
  static above(files: Files, root: string, projectRoot: string): Gitignore {
    const folders = foldersFrom(root);
    const top = folders.indexOf(repositoryRoot(files, root) ?? projectRoot);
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

  /** With the file of this folder added. `prefix` is its path in the tree with a final `/`, or empty. */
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
