import { basename, extname } from "node:path";
import { languageOf } from "../codebase/languages.js";
import { type Files, splitLines } from "../host/files.js";
import { isName, significantTokens } from "../model/code-text.js";
import { appendTo } from "../model/collections.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import type { Project } from "../project/project.js";
import { mayBeVariable, renamesIn } from "./renamed-names.js";

/** A line that this many new files have, such as `}`, says nothing of where one came from. */
const commonLine = 20;

/**
 * What a refactoring renamed, so that whatever only follows it is not taken for a change. Git is not asked, since
 * it knows nothing of a file that has not been added yet. Paths are absolute.
 */
export class Renames {
  private moves?: { readonly forward: ReadonlyMap<string, string>; readonly back: ReadonlyMap<string, string> };
  private names?: ReadonlySet<string>;

  constructor(
    private readonly earlier: Files,
    private readonly present: Files,
    private readonly changed: readonly string[],
  ) {}

  laterPath(path: string): string {
    return this.present.kind(path) ? path : (this.moved().forward.get(this.present.absolute(path)) ?? path);
  }

  earlierPath(path: string): string {
    return this.earlier.kind(path) ? path : (this.moved().back.get(this.present.absolute(path)) ?? path);
  }

  followedIn(text: string, before: Project, after: Project): string {
    const follow = (path: string): string => {
      const [was, is] = [before.path(path), this.laterPath(before.path(path))];
      return is === was ? path : `${path.startsWith("./") ? "./" : ""}${after.fromRoot(is)}`;
    };
    return follow(text) === text ? text.replace(/[^\s"'=:#]+/g, follow) : follow(text);
  }

  /** Whether two pieces of code differ at most in names that the source, or `isRenamed`, has changed. */
  isSameCode(before: string, after: string, isRenamed?: (was: string, is: string) => boolean): boolean {
    if (before === after) return true;
    const [old, now] = [significantTokens(before), significantTokens(after)];
    const follows = (was: string, is: string = "", at: number): boolean =>
      isName(was) &&
      isName(is) &&
      (this.renamedNames().has(`${was} ${is}`) || (mayBeVariable(old, at) && Boolean(isRenamed?.(was, is))));
    return old.length === now.length && old.every((token, at) => token === now[at] || follows(token, now[at], at));
  }

  /** Each deleted file goes with the new file of its type that has most of its lines, if that is half of them. */
  private moved(): NonNullable<typeof this.moves> {
    if (this.moves) return this.moves;
    const deleted = this.changed.filter((path) => this.present.kind(path) !== "file");
    const added = deleted.length === 0 ? [] : this.changed.filter((path) => this.earlier.kind(path) !== "file");
    const linesOf = (files: Files, path: string): string[] => [
      ...new Set(splitLines(textOf(files, path)).flatMap((line) => line.trim() || [])),
    ];
    const holders = new Map<string, string[]>();
    for (const path of added) for (const line of linesOf(this.present, path)) appendTo(holders, line, path);
    const pairs = (added.length === 0 ? [] : deleted).flatMap((from) => {
      const lines = linesOf(this.earlier, from).filter((line) => (holders.get(line)?.length ?? 0) <= commonLine);
      const shared = new Map<string, number>();
      for (const to of lines.flatMap((line) => holders.get(line) ?? [])) shared.set(to, (shared.get(to) ?? 0) + 1);
      return [...shared]
        .filter(([to, count]) => 2 * count >= lines.length && typeOf(to) === typeOf(from))
        .map(([to, count]) => ({ from, to, score: count / lines.length + Number(basename(to) === basename(from)) }));
    });
    const [forward, back] = [new Map<string, string>(), new Map<string, string>()];
    for (const { from, to } of pairs.sort((a, b) => b.score - a.score)) {
      if (forward.has(from) || back.has(to)) continue;
      forward.set(from, to);
      back.set(to, from);
    }
    this.moves = { forward, back };
    return this.moves;
  }

  private renamedNames(): ReadonlySet<string> {
    this.names ??= new Set(
      this.changed.filter(languageOf).flatMap((path) => {
        const [was, is] = [textOf(this.earlier, path), textOf(this.present, this.laterPath(path))];
        return was === "" ? [] : renamesIn(path, was, is, isTestCode(this.present.shown(path)));
      }),
    );
    return this.names;
  }
}

export function isNamedAsTest(path: string): boolean {
  return /\.(?:test|spec|cy)\.\w+$|(?:^|\/)__tests__\/|(?:^|\/)test_[^/]*$|_test\.\w+$/.test(path);
}

/** Tests, and what serves them. */
export function isTestCode(path: string): boolean {
  return (
    isNamedAsTest(path) ||
    /\.(?:steps|driver|fixture)\.[^/]+$|(?:^|\/)(?:(?:tests?|e2e)\/|test[_-]?(?:util|helper|support)|conftest\.py$)/.test(
      path,
    )
  );
}

function typeOf(path: string): string {
  return languageOf(path)?.name ?? extname(path);
}

/** A file that is gone, too large or out of reach is like no other. */
export function textOf(files: Files, path: string): string {
  try {
    return files.readText(path, "changed file");
  } catch (error) {
    diagnosticsOf(error);
    return "";
  }
}
