import { basename, dirname } from "node:path";
import { tokensOf, withoutComments } from "../model/code-text.js";
import { type Branch, type Side, textIn } from "./branch.js";

// A test that only carries an id is not missed when its runner is told to pass it over.

const scripted = /^(?:vite|vitest|jest|playwright)\.(?:.+\.)?config\.(?:[cm]?[jt]s|json)$|^package\.json$/;
const ofPytest = /^(?:(?:pytest|tox)\.ini|setup\.cfg|pyproject\.toml)$/;

/** One pattern of a runner's settings. */
interface FilePattern {
  readonly text: string;
  readonly excludes: boolean;
  readonly folder: string;
  matches(path: string): boolean;
}

/** Tells which setting newly keeps a file's tests from running. Nothing if no runner's choice of files changed. */
export function newlyLeftOut({ before, after, changed }: Branch): ((file: string) => string | undefined) | undefined {
  const [was = [], is = []] = [before, after].map((side) => changed.flatMap((path) => filePatternsIn(side, path)));
  const lacking = (some: FilePattern[], others: FilePattern[]): FilePattern[] =>
    some.filter(({ text }) => !others.some((other) => other.text === text));
  const [gone, fresh] = [lacking(was, is), lacking(is, was)];
  if (gone.length + fresh.length === 0) return undefined;
  return (file) => {
    const path = after.project.path(file);
    const find = (among: FilePattern[], excludes: boolean): FilePattern | undefined =>
      among.find((each) => each.excludes === excludes && each.matches(path));
    // It may have been handed to another project of the runner.
    if (find(fresh, false) || find(was, true)) return undefined;
    const exclusion = find(fresh, true);
    if (exclusion) return `left out by ${exclusion.text}`;
    const listed = find(is, false) ? undefined : find(gone, false);
    return listed && is.some(({ excludes, folder }) => !excludes && folder === listed.folder)
      ? `no longer taken in by ${listed.text}`
      : undefined;
  };
}

function filePatternsIn({ project }: Side, path: string): FilePattern[] {
  const [name, folder] = [basename(path), dirname(path)];
  if (!scripted.test(name) && !ofPytest.test(name)) return [];
  const text = textIn(project, path, "test runner's settings");
  const options = text.replace(/^\s*[#;].*/gm, "").matchAll(/(--ignore(?:-glob)?)[= ]([^\s"']+)/g);
  const patterns = ofPytest.test(name) ? Array.from(options, ([, key = "", it = ""]) => [key, it]) : patternsIn(text);
  return patterns.map(([key = "", pattern = ""]) => {
    const glob = pattern.replace(/^<rootDir>\/|^\/|\/$/g, "");
    // Jest and Playwright look for a pattern anywhere in a path.
    const anywhere = key.startsWith("test") ? `**/${glob}` : glob;
    return {
      text: `${key} ${pattern} in ${project.fromRoot(path)}`,
      excludes: /exclude|ignore/i.test(key),
      folder,
      matches: project.files.tree().matcher([anywhere, `${anywhere}/**`], folder),
    };
  });
}

/** Each string under a key that chooses test files. Vitest's are those of `test` itself, and not of its `coverage`. */
function patternsIn(text: string): string[][] {
  const tokens = tokensOf(withoutComments(text));
  const unquoted = (token: string = ""): string => token.replace(/^["'`]|["'`]$/g, "");
  const keys = [""];
  return tokens.flatMap((token, at) => {
    if (token === "{") keys.push("");
    if (token === "}") keys.pop();
    if (tokens[at + 1] === ":") keys.splice(-1, 1, unquoted(token));
    const chooses = /(?:^|\.)(?:test\.(?:ex|in)clude|test(?:Ignore|Match|PathIgnorePatterns))$/.test(keys.join("."));
    return chooses && /^["'`][^!]/.test(token) && tokens[at + 1] !== ":" ? [[keys.at(-1) ?? "", unquoted(token)]] : [];
  });
}
