import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { Glob, isNegation } from "../model/glob.js";

/** Told of what a glob reaches and cannot read. It may throw. */
export type OnUnreadable = (path: string, what: "folder" | "target of this link", error: unknown) => void;

interface Entry {
  readonly path: string;
  readonly name: string;
  readonly kind: "file" | "folder" | "dangling";
  /** Where a link leads. */
  readonly target?: string;
  readonly error?: unknown;
}

/** Installed packages, git's own files, and the links by which Emacs locks a file. */
const neverMatched = /(?:^|\/)(?:node_modules|\.git|\.#[^/]*)(?:\/|$)/;

/** Finds files by glob. It lists each folder once, so it serves only until the files may have changed. */
export class FileTree {
  /** By default, what cannot be read is passed over, which suits a search for suggestions. */
  constructor(
    private readonly onUnreadable: OnUnreadable = () => {},
    private readonly listings: Map<string, readonly Entry[]> = new Map(),
  ) {}

  /** The files that match, sorted. They and `folder`, where the globs start, are absolute. */
  glob(patterns: readonly string[], folder: string, exclude: readonly string[] = []): string[] {
    const unwanted = [
      ...exclude.filter((it) => !isNegation(it)),
      ...patterns.filter(isNegation).map((it) => it.slice(1)),
    ];
    const isExcluded = this.matcher(unwanted, folder);
    const found = patterns
      .filter((pattern) => pattern !== "" && !isNegation(pattern))
      .flatMap((pattern) => {
        const { start, glob } = this.locate(pattern, folder);
        if (neverMatched.test(portable(relative(folder, start))) || (start !== folder && isExcluded(start))) return [];
        if (!statSync(start, { throwIfNoEntry: false })?.isFile()) return this.walk(start, glob, isExcluded);
        return glob.selects("") ? [start] : [];
      });
    return [...new Set(found.map(portable))].sort();
  }

  /** Whether any of the globs takes in an absolute path. `!glob` takes in all that the glob does not. */
  matcher(patterns: readonly string[], folder: string): (path: string) => boolean {
    const tests = patterns.filter(Boolean).map((pattern) => {
      const negated = isNegation(pattern);
      const { start, glob } = this.locate(pattern.slice(Number(negated)), folder);
      const prefix = join(start, sep);
      return (path: string): boolean => {
        const inside = `${path}${sep}`.startsWith(prefix);
        return negated !== (inside && glob.selects(portable(`${path}${sep}`.slice(prefix.length))));
      };
    });
    return (path) => tests.some((test) => test(path));
  }

  /** The names that exist are no part of the pattern, whatever characters they have. */
  private locate(pattern: string, folder: string): { start: string; glob: Glob } {
    const names = pattern.split(/\/|\\(?![()[\]{}!])/);
    let [start, rest] = [folder, pattern];
    for (let count = 1; count <= names.length; count++) {
      const path = resolve(folder, `${names.slice(0, count).join("/")}/`);
      if (!existsSync(path)) break;
      [start, rest] = [path, names.slice(count).join("/") || "**"];
    }
    const quiet = new FileTree(undefined, this.listings);
    return { start, glob: Glob.of(rest, (literal) => quiet.walk(start, literal, () => false).length > 0) };
  }

  private walk(start: string, glob: Glob, isExcluded: (path: string) => boolean): string[] {
    const found: string[] = [];
    const visit = (folder: string, prefix: string, links: readonly string[]): void => {
      for (const { path, name, kind, target, error } of this.list(folder)) {
        const inner = prefix + name;
        if (kind === "file") {
          if (glob.lists(inner) && !isExcluded(path)) found.push(path);
        } else if (kind === "dangling") {
          // What has no extension, and is in no hidden folder, may have been a folder of matches.
          const reached = glob.lists(inner) || (!inner.includes(".") && glob.enters(inner));
          if (reached && !isExcluded(path)) this.onUnreadable(path, "target of this link", error);
        } else if (glob.enters(inner) && !isExcluded(path)) {
          if (target === undefined) visit(path, `${inner}/`, links);
          else if (!leadsBack(target, folder, links)) visit(path, `${inner}/`, [...links, target]);
        }
      }
    };
    if (existsSync(start)) visit(start, "", []);
    return found;
  }

  private list(folder: string): readonly Entry[] {
    try {
      const entries =
        this.listings.get(folder) ??
        readdirSync(folder, { withFileTypes: true })
          .filter(({ name }) => !neverMatched.test(name))
          .flatMap((entry) => entryOf(folder, entry));
      this.listings.set(folder, entries);
      return entries;
    } catch (error) {
      // One that is gone since its parent was listed hides nothing.
      if (!/^ENO(ENT|TDIR)$/.test((error as NodeJS.ErrnoException).code ?? ""))
        this.onUnreadable(folder, "folder", error);
      return [];
    }
  }
}

/** Nothing for a socket or a pipe. */
function entryOf(folder: string, entry: Dirent): Entry[] {
  const { name } = entry;
  const path = join(folder, name);
  try {
    const target = entry.isSymbolicLink() ? realpathSync(path) : undefined;
    const found = target === undefined ? entry : statSync(target);
    if (found.isDirectory()) return [{ path, name, kind: "folder", target }];
    return found.isFile() ? [{ path, name, kind: "file" }] : [];
  } catch (error) {
    return [{ path, name, kind: "dangling", error }];
  }
}

/** Whether following a link would go round in a circle. */
function leadsBack(target: string, folder: string, followed: readonly string[]): boolean {
  return followed.includes(target) || join(realpathSync(folder), sep).startsWith(join(target, sep));
}

function portable(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}
