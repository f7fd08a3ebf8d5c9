import { globAmong } from "../../model/glob.js";
import { depthOf, titlesBy } from "./ecosystem.js";

/** What a project tells its runner, as text: a configuration is code, and `init` runs none. */
export interface RunnerSettings {
  readonly arguments: readonly string[];
  readonly configuration: string;
}

/** Test files, those that the runner is likeliest to run first. Paths start where it runs. */
export function likeliestToRun(paths: readonly string[], settings: RunnerSettings): string[] {
  const named = matcher(settings.arguments.filter((word) => !word.startsWith("-")));
  const included = matcher(valuesOf("include|testMatch|roots?|rootDir|dir|spec|files|testDir", settings.configuration));
  const excluded = matcher(valuesOf("exclude|testPathIgnorePatterns|ignore|testIgnore", settings.configuration));
  return (
    paths
      .map((path) => ({ path, score: Number(named(path)) + Number(included(path)) - 2 * Number(excluded(path)) }))
      // mocha, for one, does not look into the folders under `test` unless it is told to.
      .sort((a, b) => b.score - a.score || depthOf(a.path) - depthOf(b.path))
      .map(({ path }) => path)
  );
}

/** The string, or the strings in the list, that follow one of the keys. */
function valuesOf(keys: string, configuration: string): string[] {
  const text = String.raw`"[^"\n]*"|'[^'\n]*'`;
  const setting = new RegExp(String.raw`\b(?:${keys})["']?\s*:\s*(${text}|\[(?:${text}|[^\]"'])*\])`, "g");
  return [...configuration.matchAll(setting)]
    .flatMap(([, value = ""]) => value.match(new RegExp(text, "g")) ?? [])
    .map((literal) => literal.slice(1, -1));
}

/** Runners take a glob, or any part of a path. */
function matcher(patterns: readonly string[]): (path: string) => boolean {
  const tests = patterns
    .map((pattern) => pattern.replace(/^(?:<rootDir>|\.)?\/|^\.$/, ""))
    .filter((pattern) => pattern !== "")
    .map((pattern) => {
      const glob = globAmong(pattern, []);
      return (path: string): boolean => path.includes(pattern) || glob.lists(path);
    });
  return (path) => tests.some((test) => test(path));
}

export const plainTestTitles = titlesBy(
  /^[ \t]*(?:it|test)\(\s*(["'])([^"'\\\n>#]+)\1\s*,/gm,
  /\.(?:skip|only|todo|skipIf|runIf|each)\b|\bx(?:describe|it)\(|\/\*[^*]/,
);
