import { posix } from "node:path";
import { languageOf } from "../codebase/languages.js";
import { sourceTestsIn } from "../codebase/source-tests.js";
import { filesMatching } from "../impact/changed-code.js";
import { withoutComments } from "../model/code-text.js";
import { plainText } from "../model/requirements.js";
import type { SourceTest } from "../model/source-tests.js";
import type { BackingTest } from "./assertions.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { difference, type Finding, type Lines } from "./findings.js";
import { isTestCode } from "./renames.js";

// A JavaScript test also checks less when something outside its own body changes.

const mock = /\b(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)\(\s*(?:import\(\s*)?["'](\.[^"']*)["']/g;

/** The mocks that are new to a test's file, and stand in for code that its requirement's test cases cover. */
export function newMocks({ before, after, renames }: Branch, was: BackingTest, is: BackingTest): Lines {
  const mockedBy = ({ project }: Side, { test: { file } }: BackingTest): string[] =>
    Array.from(withoutComments(textIn(project, project.path(file), "test file")).matchAll(mock), ([, path = ""]) => {
      const stem = posix.join(posix.dirname(file), path).replace(/\.[cm]?[jt]sx?$/, "");
      const endings = [".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", "/index.ts", "/index.js"];
      return endings.map((ending) => stem + ending).find((each) => project.files.kind(project.path(each))) ?? stem;
    });
  const known = new Set(mockedBy(before, was).map((file) => renames.followedIn(file, before.project, after.project)));
  const fresh = mockedBy(after, is).filter((file) => !known.has(file));
  if (fresh.length === 0) return {};
  const covered = after.model.testCases
    .filter(({ requirements }) => requirements.some((id) => is.requirements.includes(id)))
    .flatMap(({ covers }) => covers.flatMap((each) => (each.kind === "source" ? filesMatching(each.path, fresh) : [])));
  return { after: [...new Set(covered)].map((file) => `mocks ${file}, which it covers`) };
}

/** Any other path stays as it is. */
export function testFileOfSnapshot(path: string): string {
  return path.replace(/__snapshots__[\\/]([^\\/]+)\.snap$/, "$1");
}

const snapshot = /^exports\[`((?:\\.|[^`\\])*) \d+`\] = `((?:\\[\s\S]|[^`\\])*)`;/gm;

/** A stored snapshot is an expected value. */
export function changedSnapshots({ before, after }: Branch, was: BackingTest, is: BackingTest): Lines {
  const linesOf = ({ project }: Side, { test: { file, groups, name } }: BackingTest): string[] => {
    const path = project.path(posix.join(posix.dirname(file), "__snapshots__", `${posix.basename(file)}.snap`));
    // Vitest puts a mark between the titles, and Jest does not.
    const titles = [" > ", " "].map((mark) => [...groups, name].join(mark));
    return Array.from(textIn(project, path, "snapshot").matchAll(snapshot))
      .filter(([, title = ""]) => titles.includes(title))
      .flatMap(([, , value = ""]) => value.split("\n").flatMap((line) => plainText(line) || []));
  };
  const had = was.lines.some((line) => line.includes("Snapshot")) ? linesOf(before, was) : [];
  return had.length === 0 ? {} : difference(had, linesOf(after, is));
}

const exportedFunction = /^export (?:async )?(?:function|const) ([\w$]+)/gm;

/** The functions of the tests' own modules that lost an assertion. */
export async function weakenedHelpers(branch: Branch): Promise<(Finding & { readonly name: string })[]> {
  const { before, after, renames, changed } = branch;
  /** Each is read as the body of a test that bears its name. */
  const helpersIn = async ({ project }: Side, path: string): Promise<Map<string, SourceTest>> => {
    const text = textIn(project, path, "test file");
    const names = Array.from(text.matchAll(exportedFunction), ([, name = ""]) => name);
    if (names.length === 0) return new Map();
    const asTests = [text, ...names.map((name) => `test("${name}", ${name});`)].join("\n");
    const { tests } = await sourceTestsIn(project, project.fromRoot(path), asTests);
    return new Map(tests.filter(({ name }) => names.includes(name)).map((test) => [test.name, test]));
  };
  const checksOf = ({ assertions }: SourceTest): string[] =>
    assertions.flatMap(({ kind, text, guards = [] }) => (kind === "assertion" ? [text, ...guards].join(" // ") : []));

  const found: (Finding & { name: string })[] = [];
  for (const path of changed.filter((each) => languageOf(each)?.name === "typescript")) {
    const [file, later] = [before.project.fromRoot(path), renames.laterPath(path)];
    if (!isTestCode(file)) continue;
    const [had, has] = [await helpersIn(before, path), await helpersIn(after, later)];
    for (const [name, was] of had) {
      const is = has.get(name);
      if (!is) continue;
      const lines = difference(checksOf(was).sort(), checksOf(is).sort(), (old, now) => renames.isSameCode(old, now));
      const location = { file: after.project.files.shown(later), line: is.assertions[0]?.line };
      if (lines.before.length > 0) found.push({ name, subject: `${name} in ${file}`, location, ...lines });
    }
  }
  return found;
}
