import { posix } from "node:path";
import { languageOf } from "../codebase/languages.js";
import { findSourceTests } from "../codebase/source-tests.js";
import { filesMatching } from "../impact/changed-code.js";
import { groupBy } from "../model/collections.js";
import { plainText } from "../model/requirements.js";
import type { Assertion } from "../model/source-tests.js";
import { type BackingTest, codeOf, codeWithSetUp, compareAssertions, linesOf } from "./assertions.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { type ChangedLines, difference } from "./findings.js";
import { isTestCode } from "./renames.js";

// A test also checks less when something outside its own body changes.

const mock = /\b(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)\(\s*(?:import\(\s*)?["'](\.[^"']*)["']/g;

const spy =
  /\bspyOn \( [^,]* , ["']\w+["'](?= \) \. mock)|\b(?:patch(?: \. object)?|setattr) \( (?:[^,"']* , )?["'][\w.]+["']/g;

/** What newly stands in for code that the test cases of a test's requirements cover. */
export function newStandIns(branch: Branch, was: BackingTest, is: BackingTest): ChangedLines {
  const { before, after, renames, follow } = branch;
  const covers = after.model.testCases
    .filter(({ requirements }) => requirements.some((id) => is.requirements.includes(id)))
    .flatMap((testCase) => testCase.covers);
  const known = new Set(mockedFiles(before, was).map(follow));
  const fresh = mockedFiles(after, is).filter((file) => !known.has(file));
  const files = covers.flatMap((each) => (each.kind === "source" ? filesMatching(each.path, fresh) : []));

  const named = covers.map((it) =>
    it.kind === "source" ? [it.symbol ?? [], it.member ?? []].flat() : it.name.split(".").slice(-2),
  );
  const replaced = named.filter((names) => isReplaced(branch, after, is, names, Object.is));
  const isFormerName = (old: string, now: string): boolean => renames.isSameCode(old, now);
  const symbols = replaced.filter((names) => !isReplaced(branch, before, was, names, isFormerName));
  const all = [...files, ...symbols.map((names) => names.join("."))];
  return { after: [...new Set(all)].map((what) => `mocks ${what}, which it covers`) };
}

function mockedFiles(side: Side, { test }: BackingTest): string[] {
  const { project } = side;
  return Array.from(linesOf(side, test).join("\n").matchAll(mock), ([, path = ""]) => {
    const stem = posix.join(posix.dirname(test.file), path).replace(/\.[cm]?[jt]sx?$/, "");
    const endings = [".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", "/index.ts", "/index.js"];
    return endings.map((ending) => stem + ending).find((each) => project.files.kind(project.path(each))) ?? stem;
  });
}

/** Whether a spy answers for a symbol or its member, or test code declares a symbol of that name. */
function isReplaced(
  { changed }: Branch,
  side: Side,
  it: BackingTest,
  [symbol, member]: readonly string[],
  isNamed: (written: string, name: string) => boolean,
): boolean {
  if (symbol === undefined) return false;
  const code = codeWithSetUp(side, it);
  const isSpied = code
    .join(" ")
    .match(spy)
    ?.some((call) => {
      const words = call.match(/\w+/g) ?? [];
      const isOwner = (word: string): boolean => isNamed(word, symbol) || word.toLowerCase() === symbol.toLowerCase();
      return isNamed(words.at(-1) ?? "", member ?? symbol) && words.some(isOwner);
    });
  const text = linesOf(side, it.test).join("\n");
  const imported = changed
    .map((path) => side.project.fromRoot(path))
    .filter((file) => languageOf(file) && text.includes(`/${posix.parse(file).name}`));
  const declared = [it.test.file, ...imported].filter(isTestCode).flatMap((file) => namesDeclaredIn(side, file));
  return isSpied || declared.some((name) => isNamed(name, symbol) && code.includes(name));
}

const declaration =
  /^(?:(?:export|pub|async) )*(?:const|let|var|function|class|def|func|fn) ([\w$]+)(?!.*\b(?:require|import)\()/;

/** At the top of a file. */
function namesDeclaredIn(side: Side, file: string): string[] {
  return linesOf(side, { file }).flatMap((line) => declaration.exec(line)?.[1] ?? []);
}

/** Any other path stays as it is. */
export function testFileOfSnapshot(path: string): string {
  return path.replace(/__snapshots__[\\/]([^\\/]+)\.snap$/, "$1");
}

const snapshot = /^exports\[`((?:\\.|[^`\\])*) \d+`\] = `((?:\\[\s\S]|[^`\\])*)`;/gm;

/** A stored snapshot is an expected value. */
export function changedSnapshots({ before, after }: Branch, was: BackingTest, is: BackingTest): ChangedLines {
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
      siblings: [],
      lines: [],
      requirements: [],
      citations: [],
    })),
  );
}

/** Those that lost an assertion, wherever they are now. */
export function weakenedHelpers(
  branch: Branch,
  before: readonly BackingTest[],
  after: readonly BackingTest[],
): { readonly helper: BackingTest; readonly lines: ChangedLines }[] {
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
  return isNear && !namesDeclaredIn(side, test.file).includes(helper.name);
}
