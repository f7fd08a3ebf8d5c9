import type { Files } from "../../host/files.js";
import type { ReportSource } from "../../model/results.js";

/** One way to build and test a package. Its paths start at the package's folder. */
export interface Ecosystem {
  /** The name of a file that makes its folder a package. */
  readonly manifest: RegExp;
  readonly testFile: RegExp;
  /** What a package's command does with the tests of one inside it. Absent if that depends on its settings. */
  readonly innerPackages?: "run" | "skipped";
  /** Where a package may keep all of its code, if not simply in `src`. */
  sourceFolder?(folder: PackageFolder): string | undefined;
  /** Nothing if it has no way to run tests. */
  tests(folder: PackageFolder): Tests | undefined;
  /** The command by which it builds before its tests, if it does. */
  build?(folder: PackageFolder): string | undefined;
  /** The names of a file's tests that will surely run, as the report will have them. */
  titles(source: string, path: string): string[];
}

/** A package, as an ecosystem sees it. */
export interface PackageFolder {
  readonly files: Files;
  /** Absolute. */
  readonly path: string;
  /** Its files that git does not ignore. */
  readonly paths: readonly string[];
  /** Those of them that are tests. */
  readonly testFiles: readonly string[];
  readonly isRoot: boolean;
  has(path: string): boolean;
  /** Whether it, or a folder above it in the project, has the file. */
  inherits(name: string): boolean;
  /** Empty if there is no such file. */
  read(path: string): string;
}

/** How a package's tests are run. Commands start in its folder. */
export interface Tests {
  readonly runner?: string;
  readonly report?: ReportSource & { readonly command: string };
  /** What runs them all, for when no single test can be named. */
  readonly command?: string;
  /** The runner is only the likely one: nothing in the package says to start it. */
  readonly assumed?: boolean;
  /** They start other programs of the repository, so no list of files is all that they rest on. */
  readonly endToEnd?: boolean;
  /** The test files that the command runs, the surest first. Default: all. */
  readonly testFiles?: readonly string[];
  /** What a run writes, as lines of a `.gitignore` in the package. */
  readonly writes?: readonly string[];
  /** A section that the runner's own configuration needs, if it lacks the first of these lines. */
  readonly settings?: { readonly file: string; readonly lines: readonly string[] };
  /** What it would take to have a report. */
  readonly advice?: string;
}

/** The last group of each match, unless something in the file suggests that its tests may not run by those names. */
export function titlesBy(test: RegExp, mayNotRun: RegExp): Ecosystem["titles"] {
  return (source) => (mayNotRun.test(source) ? [] : [...source.matchAll(test)].flatMap((match) => match.at(-1) ?? []));
}

/** One word of a command. Double quotes where they are enough, since Windows knows no others. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_@+=:,./-]+$/u.test(text)) return text;
  return /["$`\\]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

export function depthOf(path: string): number {
  return path === "." ? 0 : path.split("/").length;
}
