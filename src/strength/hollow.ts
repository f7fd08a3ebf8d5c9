import { appendTo, groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, diagnosticsOf } from "../model/diagnostic.js";
import { comparePlaces } from "../model/location.js";
import { type OriginOf, type TestResult, titleReadings } from "../model/results.js";
import { fitsTemplate, fixedParts, type PlacedTest } from "../model/source-tests.js";
import type { HollowTest } from "../model/strength.js";
import type { Project } from "../project/project.js";

export interface HollowTests {
  /** Passes that mean that the test's body failed. */
  readonly inverted: ReadonlySet<TestResult>;
  readonly found: readonly HollowTest[];
  readonly warnings: readonly Diagnostic[];
}

/** Finds the source of each passing result that backs a test case, and warns of those that cannot fail. */
export async function findHollowTests(
  project: Project,
  resultsOf: ReadonlyMap<string, readonly TestResult[]>,
  originOf: OriginOf,
): Promise<HollowTests> {
  const testCasesOf = new Map<TestResult, string[]>();
  for (const [id, results] of resultsOf) {
    for (const result of results) if (result.status === "pass") appendTo(testCasesOf, result, id);
  }
  const byFile = groupBy(testCasesOf.keys(), fileFinder(project));
  const unread: Diagnostic[] = [];
  const accused = new Map<PlacedTest, string[]>();
  const inverted = new Set<TestResult>();

  for (const [file, results] of byFile) {
    const tests = await testsIn(project, file, results, unread);
    if (!tests.some(isHollow)) continue;
    const sourcesOf = sourceFinder(tests, file !== undefined);
    for (const result of results) {
      // A result with no file is no run of a namesake in another package.
      const folder = file === undefined ? originOf(result).package : ".";
      const sources = sourcesOf(result).filter((test) => folder === "." || test.file.startsWith(`${folder}/`));
      // Of several tests that it could be, one sound one leaves it in doubt.
      if (sources.length === 0 || !sources.every(isHollow)) continue;
      if (sources.every((test) => test.inverted)) inverted.add(result);
      for (const test of sources) for (const id of testCasesOf.get(result) ?? []) appendTo(accused, test, id);
    }
  }
  const found = [...accused]
    .sort(([a], [b]) => comparePlaces(a, b))
    .map(([{ name, hollow, file, line, column }, ids]) => {
      const place = { file: project.files.shown(project.path(file)), line, column };
      const testCases = [...new Set(ids)];
      return { testCases, warning: diagnostic("hollow-test", { name, testCases, why: hollow ?? "inverted" }, place) };
    });
  const warnings = project.files.withSourceLines(found.map(({ warning }) => warning));
  return { inverted, found, warnings: [...unread, ...warnings] };
}

function isHollow({ hollow, inverted }: PlacedTest): boolean {
  return inverted || hollow !== undefined;
}

/** The file of a result's test, from the project root, if its report gives one that is there. */
function fileFinder(project: Project): (result: TestResult) => string | undefined {
  const known = new Map<string | undefined, string | undefined>([[undefined, undefined]]);
  return ({ location }) => {
    const shown = location?.file;
    if (shown !== undefined && !known.has(shown)) {
      const isThere = project.files.kind(shown) === "file" && project.contains(shown);
      known.set(shown, isThere ? project.fromRoot(shown) : undefined);
    }
    return known.get(shown);
  };
}

/** The tests that run in a file. With none given, those of the test files that mention one of the results. */
async function testsIn(
  project: Project,
  file: string | undefined,
  results: readonly TestResult[],
  unread: Diagnostic[],
): Promise<PlacedTest[]> {
  const { findSourceTests, testFilesAmong } = await import("../codebase/source-tests.js");
  const orWarn = (error: unknown): never[] => {
    for (const { message: cause, location } of diagnosticsOf(error)) {
      unread.push(diagnostic("test-source-unread", { cause }, location));
    }
    return [];
  };
  const wanted = file === undefined ? mentioning(results) : undefined;
  const paths = file === undefined ? await project.inputs.paths().then(testFilesAmong, orWarn) : [file];
  const tests: PlacedTest[][] = [];
  for (const path of paths) {
    const [read] = await findSourceTests(project, { paths: [path], wanted, cache: project.cachesModels }).catch(orWarn);
    tests.push(read?.tests.filter(({ skipped }) => !skipped).map((test) => ({ ...test, file: path })) ?? []);
  }
  return tests.flat();
}

/** A call's first argument if that is a text, or a name before a bracket. */
const titleOrName = /\(\s*(["'`])((?:\\.|(?!\1)[^\\\n])*)\1|\b(\w+)(?=\s*\()/g;

function mentioning(results: readonly TestResult[]): (path: string, text: string) => boolean {
  const titles = new Set(
    results.flatMap(({ name, suite = name }) => [name, methodOf(name), name.replace(/.*::/, ""), suite]),
  );
  return (_path, text) => {
    for (const [, , title, name = ""] of text.normalize().matchAll(titleOrName)) {
      if (titles.has(title?.replace(/\\(.)/g, "$1") ?? name)) return true;
    }
    return false;
  };
}

/** `test_pay` of `test_pay[visa]`, `pay()` and `TestPay/visa`. */
function methodOf(name: string): string {
  return /^\w+(?=[[({/])/.exec(name)?.[0] ?? name;
}

/** The tests that a result may be a run of: those with its title, else those whose template or method it fits. */
function sourceFinder(tests: readonly PlacedTest[], areOfItsFile: boolean): (result: TestResult) => PlacedTest[] {
  const byName = groupBy(tests, ({ name }) => name.normalize());
  const byDisplayName = groupBy(tests, ({ displayName }) => displayName?.normalize());
  const templated = tests.filter(({ templated, name }) => templated && fixedParts(name).length > 1);
  return (result) => {
    const fitting = (candidates: (name: string) => readonly PlacedTest[] | undefined): PlacedTest[] =>
      titleReadings(result).flatMap(
        ({ name, suite }) =>
          candidates(name.normalize())?.filter(
            (test) => (areOfItsFile && isUngrouped(test)) || isIn(test, suite, result.className),
          ) ?? [],
      );
    const tiers = [
      (name: string) => byName.get(name) ?? byDisplayName.get(name),
      (name: string) => templated.filter((test) => fitsTemplate(test.name.normalize(), name)),
      (name: string) => byName.get(methodOf(name)),
    ];
    return tiers.reduce<PlacedTest[]>((found, tier) => (found.length > 0 ? found : fitting(tier)), []);
  };
}

/** In its own file such a test may stand under any suite: the runner's name for the file, or the group that calls it. */
function isUngrouped({ groups, className }: PlacedTest): boolean {
  return groups.length === 0 && className === undefined;
}

function isIn(test: PlacedTest, suite: string | undefined, className: string | undefined): boolean {
  const innermost = (name: string): string | undefined => name.split(/[./$+]/).at(-1);
  if (test.className !== undefined)
    return className === undefined || innermost(test.className) === innermost(className);
  // The suite is a package or a crate, which the file does not name.
  if (/\.(?:go|rs)$/.test(test.file)) return className !== undefined;
  const group = test.groups.at(-1)?.normalize();
  // A test in no group has its file or its runner as a suite, or nothing.
  if (group === undefined) return suite === undefined || /[./]|^(?:Root Suite|test|pytest)$/.test(suite);
  return suite === undefined || suite.normalize() === group || fitsTemplate(group, suite.normalize());
}
