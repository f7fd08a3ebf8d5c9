import { basename, dirname, relative, resolve, sep } from "node:path";
import { appendTo } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import { isNegation } from "../model/glob.js";
import { limits } from "../model/limits.js";
import { compareText } from "../model/location.js";
import type { Earlier } from "./changes.js";
import { ConfinedFiles } from "./confined-files.js";
import { FileTree } from "./file-tree.js";
import { type DirectoryEntry, Files } from "./files.js";

/**
 * The file system as it was where a branch began: today's, with the changed files as they were then. So nothing is
 * checked out, a path means the same on both sides, and the cost follows the size of the change.
 */
export class EarlierFiles extends Files {
  /** Each file that is gone, and each folder on the way to one, by the folder that held it. */
  private readonly gone = new Map<string, string[]>();
  private readonly deleted: string[];
  private readonly realCwd: string;

  constructor(
    private readonly present: Files,
    private readonly earlier: ReadonlyMap<string, Earlier>,
  ) {
    super(present.cwd);
    this.realCwd = present.real(".");
    this.deleted = [...earlier.keys()].filter((path) => !this.isNew(path) && present.kind(path) !== "file");
    for (let path of this.deleted) {
      for (let isKnown = false; !isKnown && (earlier.has(path) || present.kind(path) !== "folder"); ) {
        isKnown = this.gone.has(dirname(path));
        appendTo(this.gone, dirname(path), basename(path));
        path = dirname(path);
      }
    }
  }

  override kind(path: string): "file" | "folder" | undefined {
    if (this.gone.has(this.absolute(path))) return "folder";
    const was = this.earlierOf(path);
    if (was?.kind === "link") return this.present.kind(this.targetOf(path, was)) ?? "file";
    if (was) return was.kind === "absent" ? undefined : "file";
    return this.present.kind(path);
  }

  override real(path: string): string {
    return this.present.real(path);
  }

  override readBytes(path: string, what: string, limitBytes: number = limits.fileBytes): Buffer {
    let [at, was] = [path, this.earlierOf(path)];
    for (let links = 0; was?.kind === "link" && links < limits.nesting; links++) {
      at = this.targetOf(at, was);
      was = this.earlier.get(at);
    }
    if (!was) return this.present.readBytes(at, what, limitBytes);
    if (this.present instanceof ConfinedFiles) this.present.confine(at, what);
    if (was.kind === "file" && was.bytes.length <= limitBytes) return was.bytes;
    const place = { file: this.shown(path) };
    if (was.kind === "file" || was.kind === "too-large")
      throw inputError("file-too-large", { what, limitBytes }, place);
    throw inputError("unreadable-file", { what, cause: "no such file or directory" }, place);
  }

  override list(folder: string, what: string): string[] {
    if (this.present instanceof ConfinedFiles) this.present.confine(folder);
    return this.entries(folder, what)
      .map(({ name }) => name)
      .sort(compareText);
  }

  override entries(folder: string, what: string): DirectoryEntry[] {
    const path = this.absolute(folder);
    const gone = new Set(this.gone.get(path));
    const now = gone.size > 0 && this.present.kind(path) !== "folder" ? [] : this.present.entries(path, what);
    const restored = [...gone].map((name): DirectoryEntry => {
      const isFolder = this.gone.has(resolve(path, name));
      return { name, isFile: () => !isFolder, isDirectory: () => isFolder, isSymbolicLink: () => false };
    });
    return [...now.filter(({ name }) => !gone.has(name) && !this.isNew(resolve(path, name))), ...restored];
  }

  override tree(): FileTree {
    return new EarlierTree(this.present.tree(), this.deleted, (path) => this.isNew(resolve(path)));
  }

  private isNew(path: string): boolean {
    return this.earlier.get(path)?.kind === "absent";
  }

  /** A link that did not change may lead to a file that did. */
  private earlierOf(path: string): Earlier | undefined {
    const behindLinks = (): string => resolve(this.cwd, relative(this.realCwd, this.real(path)));
    return this.earlier.get(this.absolute(path)) ?? this.earlier.get(behindLinks());
  }

  private targetOf(link: string, { target }: { readonly target: string }): string {
    return resolve(dirname(this.absolute(link)), target);
  }
}

class EarlierTree extends FileTree {
  constructor(
    private readonly present: FileTree,
    private readonly deleted: readonly string[],
    private readonly isNew: (path: string) => boolean,
  ) {
    super();
  }

  override glob(patterns: readonly string[], folder: string, exclude: readonly string[] = []): string[] {
    const negated = patterns.filter(isNegation).map((pattern) => pattern.slice(1));
    const isWanted = this.matcher(
      patterns.filter((pattern) => !isNegation(pattern)),
      folder,
    );
    const isUnwanted = this.matcher([...exclude, ...negated], folder);
    const restored = this.deleted.filter((path) => isWanted(path) && !isUnwanted(path));
    const kept = this.present.glob(patterns, folder, exclude).filter((path) => !this.isNew(path));
    return [...kept, ...restored.map((path) => path.replaceAll(sep, "/"))].sort();
  }
}
