import { posix } from "node:path";
import { languageOf } from "../codebase/languages.js";
import { findSourceTests } from "../codebase/source-tests.js";
import { filesMatching } from "../impact/changed-code.js";
import { tokensOf } from "../model/code-text.js";
import { groupBy } from "../model/collections.js";
import { plainText } from "../model/requirements.js";
import type { Assertion, PlacedTest } from "../model/source-tests.js";
import { type BackingTest, codeOf, compareAssertions, linesOf } from "./assertions.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { difference, type Lines } from "./findings.js";
import { declaring } from "./renamed-names.js";
import { isTestCode } from "./renames.js";

// A test also checks less when something outside its own body changes.

const mock = /\b(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)\(\s*(?:import\(\s*)?["'](\.[^"']*)["']/g;

const spy =
  /\bspyOn \( [^,]* , ["'](\w+)["'] \) \. mock|\b(?:patch(?: \. object)?|setattr) \( (?:[^,"']* , )?["'](?:[\w.]*\.)?(\w+)["']/g;

/** What newly stands in for code that the test cases of a test's requirements cover. */
export function newStandIns({ before, after, renames }: Branch, was: BackingTest, is: BackingTest): Lines {
  const covers = after.model.testCases
    .filter(({ requirements }) => requirements.some((id) => is.requirements.includes(id)))
    .flatMap((testCase) => testCase.covers);
  const mockedBy = (side: Side, { test }: BackingTest): string[] =>
    Array.from(linesOf(side, test).join("\n").matchAll(mock), ([, path = ""]) => {
      const stem = posix.join(posix.dirname(test.file), path).replace(/\.[cm]?[jt]sx?$/, "");
      const endings = [".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", "/index.ts", "/index.js"];
      return (
        endings.map((ending) => stem + ending).find((each) => side.project.files.kind(side.project.path(each))) ?? stem
      );
    });
  const known = new Set(mockedBy(before, was).map((file) => renames.followedIn(file, before.project, after.project)));
  const fresh = mockedBy(after, is).filter((file) => !known.has(file));
  const files = covers.flatMap((each) => (each.kind === "source" ? filesMatching(each.path, fresh) : []));

  const symbols = covers.flatMap((it) => (it.kind === "source" ? (it.symbol ?? []) : it.name.split(".").slice(-2, -1)));
  const members = covers.flatMap((it) =>
    it.kind === "source" ? (it.member ?? it.symbol ?? []) : it.name.split(".").slice(-1),
  );
  const replacedBy = (side: Side, { test }: BackingTest): string[] => {
    const own = codeOf(side, test);
    const spied = Array.from(own.join(" ").matchAll(spy), ([, one, other]) => one ?? other);
    return [
      ...members.filter((name) => spied.includes(name)),
      ...symbols.filter((name) => own.includes(name) && declares(side, test, name)),
    ];
  };
  const names = symbols.length > 0 ? difference(replacedBy(before, was), replacedBy(after, is)).after : [];
  return { after: [...new Set([...files, ...names])].map((what) => `mocks ${what}, which it covers`) };
}

/** Any other path stays as it is. */
export function testFileOfSnapshot(path: string): string {
  return path.replace(/__snapshots__[\\/]([^\\/]+)\.snap$/, "$1");
}

const snapshot = /^exports\[`((?:\\.|[^`\\])*) \d+`\] = `((?:\\[\s\S]|[^`\\])*)`;/gm;

/** A stored snapshot is an expected value. */
export function changedSnapshots({ before, after }: Branch, was: BackingTest, is: BackingTest): Lines {
  const storedFor = ({ project }: Side, { test: { file, groups, name } }: BackingTest): string[] => {
    const path = project.path(posix.join(posix.dirname(file), "__snapshots__", `${posix.basename(file)}.snap`));
    // Vitest puts a mark between the titles, and Jest does not.
    const titles = [" > ", " "].map((mark) => [...groups, name].join(mark));
    return Array.from(textIn(project, path, "snapshot").matchAll(snapshot))
      .filter(([, title = ""]) => titles.includes(title))
      .flatMap(([, , value = ""]) => value.split("\n").flatMap((line) => plainText(line) || []));
  };
  const had = was.lines.some((line) => line.includes("Snapshot")) ? storedFor(before, was) : [];
  return had.length === 0 ? {} : difference(had, storedFor(after, is));
}

/** The functions in the test code that changed, each as a test that backs nothing and only asserts. */
export async function changedHelpers({ changed }: Branch, { project }: Side): Promise<BackingTest[]> {
  const paths = changed.filter((path) => project.files.kind(path) === "file").map((path) => project.fromRoot(path));
  // A stand-in that always throws checks nothing.
  const checks = ({ kind, text, guards }: Assertion): boolean =>
    kind === "assertion" && (guards !== undefined || !/^(?:raise|throw|panic!\(\))$/.test(text));
  return (await findSourceTests(project, { paths: paths.filter(isTestCode) })).flatMap(({ path, helpers = [] }) =>
    helpers.map(({ hollow, assertions, ...helper }) => ({
      test: { ...helper, file: path, assertions: assertions.filter(checks) },
      name: `${helper.name} in ${path}`,
      location: { file: project.files.shown(project.path(path)), line: helper.line, column: helper.column },
      lines: [],
      requirements: [],
      claims: [],
    })),
  );
}

/** Those that lost an assertion, wherever they are now. */
export function weakenedHelpers(
  branch: Branch,
  before: readonly BackingTest[],
  after: readonly BackingTest[],
): { readonly helper: BackingTest; readonly lines: Lines }[] {
  const known = new Set(before.map(({ name }) => name));
  const isNewAs = (was: BackingTest, is: BackingTest): boolean =>
    !known.has(is.name) && branch.renames.isSameCode(was.test.name, is.test.name);
  const byName = groupBy(after, ({ name }) => name);
  return before.flatMap((was) => {
    if (was.test.assertions.length === 0) return [];
    // Overloads share a name, and any of them may be the one.
    const heirs = byName.get(was.name) ?? after.filter((is) => isNewAs(was, is));
    const losses = heirs.flatMap((helper) => {
      const lines = compareAssertions(branch, was, helper);
      return lines ? { helper, lines } : [];
    });
    return losses.length === heirs.length ? losses.slice(0, 1) : [];
  });
}

/** Whether a test names a helper of another file that is within its reach: in a folder around it, or one that it names. */
export function callsHelper(side: Side, { test }: BackingTest, { test: helper }: BackingTest): boolean {
  if (test.file === helper.file || languageOf(test.file) !== languageOf(helper.file)) return false;
  if (!codeOf(side, test).includes(helper.name)) return false;
  const { dir, name } = posix.parse(helper.file);
  const code = linesOf(side, test).join("\n");
  const isNear =
    posix.dirname(test.file).startsWith(dir) || [name, posix.basename(dir)].some((it) => code.includes(it));
  return isNear && !declares(side, test, helper.name);
}

function declares(side: Side, test: PlacedTest, name: string): boolean {
  return linesOf(side, test).some((line) => {
    const code = line.includes(name) && !/\b(?:require|import)\(/.test(line) ? tokensOf(line) : [];
    return code.some((token, at) => token === name && declaring.test(code[at - 1] ?? ""));
  });
}
