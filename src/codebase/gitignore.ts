import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { type Files, relativePath } from "../host/files.js";
import { foldersFrom } from "../host/project-folder.js";

interface IgnoreFile {
  readonly patterns: Ignore;
  /** From a path relative to the codebase to one relative to this file's folder. */
  readonly localPath: (path: string) => string;
}

/** The `.gitignore` files in force in one folder of a codebase. */
export class Gitignore {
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
