import { appendTo, groupBy, groupByEach } from "../model/collections.js";
import { evidenceOfKind, type RequirementsModel } from "../model/requirements.js";
import { type TestResult, titleSeparator } from "../model/results.js";
import { fixedParts, type SourceTest } from "../model/source-tests.js";
import type { Project } from "../project/project.js";
import { TestCaseFinder, type TestTitle } from "../results/index.js";

/** A test as a mutation or coverage report names it: its groups or class and its title, run together. */
export interface NamedTest {
  readonly name: string;
  /** From the project root. */
  readonly file?: string;
  /** What its file suggests, in a language whose runners may leave the class out of the name. */
  readonly className?: string;
}

export type TestsByTestCase = ReadonlyMap<string, readonly NamedTest[]>;

/**
 * Which of the tests back each test case, by the rules that join results. Where a name's groups end is learnt from
 * `results`, else from the test's source, else from the titles that the model expects.
 */
export async function joinNamedTests(
  project: Project,
  model: RequirementsModel,
  tests: readonly NamedTest[],
  results: readonly TestResult[],
): Promise<TestsByTestCase> {
  const finder = new TestCaseFinder(model);
  const titles = titlesFromResults(project, tests, results);
  const untitled = (): NamedTest[] => tests.filter((test) => !titles.has(test));
  for (const [test, found] of await titlesFromSource(project, untitled())) titles.set(test, found);
  for (const [test, found] of titlesFromModel(finder, untitled(), titles)) titles.set(test, found);

  const joined = new Map<string, NamedTest[]>();
  const runs = new Map<TestResult, NamedTest>();
  for (const [test, found] of titles) {
    for (const title of found) {
      const file = test.file ?? (title.location && project.fromRoot(title.location.file));
      for (const id of finder.backedBy(title, file)) appendTo(joined, id, test);
      runs.set({ ...title, status: "pass" }, test);
    }
  }
  for (const [id, result] of await scenarioResults(project, model, [...runs.keys()])) {
    const test = runs.get(result);
    if (test) appendTo(joined, id, test);
  }
  return joined;
}

/** The tests of all these test cases, each once. */
export function testsOf(testCases: readonly string[], joined: TestsByTestCase): Set<NamedTest> {
  return new Set(testCases.flatMap((id) => joined.get(id) ?? []));
}

type Titles = Map<NamedTest, readonly TestTitle[]>;

function runTogether(parts: readonly string[]): string {
  return parts.join(" ").trim().normalize();
}

function titlesFromResults(project: Project, tests: readonly NamedTest[], results: readonly TestResult[]): Titles {
  const byName = groupByEach(results, ({ name, suite, ancestors = suite ? [suite] : [], className }) => {
    // Some reports have the test's file as its outermost group.
    const groups = /\.[cm]?[jt]sx?$/.test(ancestors[0] ?? "") ? [ancestors, ancestors.slice(1)] : [ancestors];
    const inClass = className === undefined ? [] : [`${className}.${name}`.normalize()];
    return [...new Set([...groups.map((each) => runTogether([...each, name])), ...inClass])];
  });
  const byTitle = groupBy(results, ({ name }) => runTogether([name]));
  const inItsClass = ({ name, className }: NamedTest): TestResult[] => {
    const namesakes = className === undefined ? [] : (byTitle.get(runTogether([name])) ?? []);
    if (new Set(namesakes.map((result) => result.className)).size === 1) return namesakes;
    return namesakes.filter((result) => `.${result.className}`.endsWith(`.${className}`));
  };
  const titles: Titles = new Map();
  for (const test of tests) {
    const found = (byName.get(runTogether([test.name])) ?? inItsClass(test)).filter(
      ({ location }) => !location || !test.file || project.fromRoot(location.file) === test.file,
    );
    if (found.length > 0) titles.set(test, found);
  }
  return titles;
}

async function titlesFromSource(project: Project, tests: readonly NamedTest[]): Promise<Titles> {
  const titles: Titles = new Map();
  const byFile = groupBy(tests, ({ file }) => file);
  const paths = [...byFile.keys()].filter((file) => file !== undefined);
  if (paths.length === 0) return titles;
  const { findSourceTests } = await import("../codebase/source-tests.js");
  for (const { path, tests: written } of await findSourceTests(project, { paths, cache: project.cachesModels })) {
    const byName = groupBy(written, ({ groups, name }) => runTogether([...groups, name]));
    const templates = written.filter(({ templated }) => templated).map(templateOf);
    templates.sort((a, b) => b.fixedLength - a.fixedLength);
    for (const test of byFile.get(path) ?? []) {
      const name = runTogether([test.name]);
      const exact = byName.get(name)?.map((each) => titleOf(each, [...each.groups, each.name]));
      const template = exact ? undefined : templates.find((each) => each.fixedLength > 0 && each.pattern.test(name));
      const found = template ? [titleOf(template.test, template.pattern.exec(name)?.slice(1) ?? [])] : exact;
      if (found) titles.set(test, found);
    }
  }
  return titles;
}

function titleOf({ className, tags }: SourceTest, path: readonly string[]): TestTitle {
  return { name: path.at(-1) ?? "", suite: path.at(-2), ancestors: path.slice(0, -1), className, tags };
}

/** The pattern captures each group, and the title. */
function templateOf(test: SourceTest): { test: SourceTest; pattern: RegExp; fixedLength: number } {
  const titles = [...test.groups, test.name].map((title) => fixedParts(title.normalize()));
  const literally = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const pattern = titles.map((parts) => `(${parts.map(literally).join(".*?")})`).join(" ");
  return { test, pattern: new RegExp(`^${pattern}$`, "s"), fixedLength: titles.flat().join("").length };
}

/**
 * A name is read as a class and a method, as a title alone, and as a suite and title that the model expects.
 * One that merely ends in such a title may be another test's, so it counts only if no other name could be meant.
 */
function titlesFromModel(finder: TestCaseFinder, tests: readonly NamedTest[], known: Titles): Titles {
  const readings = new Map(tests.map((test) => [test, readingsOf(test, finder)]));
  const claims = new Map<string, Set<string>>();
  const keyOf = ({ name, suite }: TestTitle): string => JSON.stringify([name, suite]);
  for (const [test, titles] of [...known, ...readings]) {
    for (const key of titles.flatMap((title) => [keyOf(title), keyOf({ name: title.name })])) {
      claims.set(key, (claims.get(key) ?? new Set<string>()).add(test.name));
    }
  }
  const isSure = (reading: Reading): boolean => !reading.partial || claims.get(keyOf(reading))?.size === 1;
  return new Map([...readings].map(([test, found]) => [test, found.filter(isSure)]));
}

interface Reading extends TestTitle {
  readonly partial?: boolean;
}

function readingsOf(test: NamedTest, finder: TestCaseFinder): Reading[] {
  const whole = runTogether([test.name]);
  const bare = whole.startsWith(`${test.className}.`) ? whole.slice(`${test.className}.`.length) : whole;
  const [, className = test.className, method = bare] =
    /^([\p{L}\p{N}_.+]+)\.([\p{L}\p{N}_]+(?: ?[([].*)?)$/su.exec(whole) ?? [];
  if (className) return [{ name: method, suite: className, className }];
  const split = [...whole.matchAll(/ /g)].flatMap(({ index }) => {
    const [groups, name] = [whole.slice(0, index), whole.slice(index + 1)];
    return finder.suitesOf(name).flatMap((suite): Reading[] => {
      if (suite === undefined) return [{ name, partial: true }];
      const spelt = suite.replaceAll(titleSeparator, " ");
      return ` ${groups}`.endsWith(` ${spelt}`) ? [{ name, suite, partial: groups !== spelt }] : [];
    });
  });
  return [{ name: whole }, ...split];
}

/** The results that `scenario` and `feature` evidence binds, each with its test case. */
async function scenarioResults(
  project: Project,
  model: RequirementsModel,
  results: readonly TestResult[],
): Promise<[testCase: string, result: TestResult][]> {
  const entries = evidenceOfKind(model, "scenario", "feature");
  if (entries.length === 0) return [];
  const { provider } = await import("../scenarios/index.js");
  const reports = [{ format: "results", label: "", results, runErrors: [], files: [] }] as const;
  const { outcomes } = await provider.evaluate(entries, project, { model, reports, run: false });
  const bound = new Map<unknown, readonly TestResult[]>(
    entries.map((entry, at) => [entry, outcomes[at]?.results ?? []]),
  );
  return model.testCases.flatMap(({ id, evidence }) =>
    evidence.flatMap((entry) => bound.get(entry) ?? []).map((result): [string, TestResult] => [id, result]),
  );
}
