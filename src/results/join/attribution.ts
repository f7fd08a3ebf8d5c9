import { uniqueBy } from "../../model/collections.js";
import { joinedSpellings, type TestResult, titleReadings, titleSeparator } from "../../model/results.js";
import { comparable, type ExpectedTest, type ExpectedTests } from "./expected-tests.js";

interface Attribution {
  readonly test: ExpectedTest;
  /** The class whose last segment alone matched the suite. Another class may end the same way. */
  readonly abbreviatedClass?: string;
}

/** The expected tests that a result is a run of. A model may name it with its project's prefix, or without. */
export function attribute(result: TestResult, expected: ExpectedTests): Attribution[] {
  const spellings = result.project === undefined ? [result] : [result, withProject(result)];
  return uniqueBy(
    spellings.flatMap((spelt) => attributeReadings(spelt, expected)),
    ({ test }) => test,
  );
}

function withProject(result: TestResult): TestResult {
  const [outermost, ...inner] = result.ancestors ?? [];
  const prefixed = `[${result.project}] ${outermost ?? result.name}`;
  if (outermost === undefined) return { ...result, name: prefixed };
  return { ...result, ancestors: [prefixed, ...inner], suite: inner.at(-1) ?? prefixed };
}

function attributeReadings(result: TestResult, expected: ExpectedTests): Attribution[] {
  const { className, ancestors = [] } = result;
  for (const [taken, { name, suite }] of titleReadings(result).entries()) {
    // Each reading takes one more group into the name.
    const groups = ancestors.slice(0, ancestors.length - taken);
    for (const spelt of taken === 0 ? [name] : joinedSpellings(name)) {
      const attributions = attributeTitle({ name: spelt, suite, className, ancestors: groups }, expected);
      if (attributions.length > 0) return attributions;
    }
  }
  return [];
}

type Title = Pick<TestResult, "name" | "suite" | "className" | "ancestors">;

/** A title is undecorated only when it matches nothing as it is. */
function attributeTitle(result: Title, expected: ExpectedTests): Attribution[] {
  const title = comparable(result.name);
  const exact = under(title, result, expected);
  if (exact.length > 0 || (result.suite === undefined && expected.named(title))) return exact;

  const replay = splitReplay(title);
  if (replay && expected.isDeployableSlug(replay.slug)) {
    const replayed = under(replay.name, result, expected, ({ tiers }) => tiers.has("api"));
    if (replayed.length > 0) return replayed;
  }
  for (const name of baseNames(title, result.className)) {
    const folded = under(name, result, expected);
    if (folded.length > 0) return folded;
  }
  return [];
}

/** The tests called `name` whose suite the result is in. */
function under(
  name: string,
  result: Title,
  expected: ExpectedTests,
  eligible: (test: ExpectedTest) => boolean = () => true,
): Attribution[] {
  const bySuite = expected.named(name);
  if (!bySuite) return [];
  const suite = result.suite && comparable(result.suite);
  const className = result.className && comparable(result.className);
  const found = new Map<ExpectedTest, Attribution>();
  const take = (test: ExpectedTest | undefined, abbreviatedClass?: string): void => {
    if (test && eligible(test) && !found.has(test)) found.set(test, { test, abbreviatedClass });
  };

  for (const group of [suite, className, ...groupPaths(result.ancestors ?? [])]) {
    if (!group) continue;
    take(bySuite.get(group));
    const uiSuite = suiteOfUiSpec(group);
    if (uiSuite && bySuite.get(uiSuite)?.tiers.has("ui")) take(bySuite.get(uiSuite));
  }
  if (className && found.size === 0) take(bySuite.get(lastSegment(className)), className);
  // NUnit gives a fixture's arguments, or its type's, after its class: `Shop.OrderTest("visa")`.
  const [, fixture] = /^([\p{L}\p{N}_]+(?:[.+][\p{L}\p{N}_]+)+)[(<`]/u.exec(className ?? "") ?? [];
  if (fixture && found.size === 0) take(bySuite.get(fixture));
  if (fixture && found.size === 0) take(bySuite.get(lastSegment(fixture)), fixture);
  if (!suite && found.size === 0) take(onlyTest(bySuite, eligible));
  take(bySuite.get(undefined));
  return [...found.values()];
}

/** `b > c` and `a > b > c`: the longer ways to name the innermost of the groups `a`, `b` and `c`. */
function groupPaths(groups: readonly string[]): string[] {
  return groups.slice(1).map((_, start) => comparable(groups.slice(start).join(titleSeparator)));
}

function onlyTest(
  bySuite: ReadonlyMap<string | undefined, ExpectedTest>,
  eligible: (test: ExpectedTest) => boolean,
): ExpectedTest | undefined {
  let only: ExpectedTest | undefined;
  for (const test of bySuite.values()) {
    if (test.suite === undefined || !eligible(test)) continue;
    if (only) return undefined;
    only = test;
  }
  return only;
}

/** `pays against web_app`: an api test, replayed against one deployable. */
export function splitReplay(title: string): { name: string; slug: string } | undefined {
  const separator = " against ";
  const at = title.lastIndexOf(separator);
  return at < 0 ? undefined : { name: title.slice(0, at), slug: title.slice(at + separator.length) };
}

const mostBaseNames = 8;

/**
 * The names that a parameterised row may be a row of, longest first: `test_pay[visa]`, `pay(card: "visa")`,
 * `pay{String}[1]`, `TestPay/visa`. Prose is left alone: `pays (slowly)` and `read/write works` are names of their own.
 */
function baseNames(title: string, className: string = ""): string[] {
  const bracketed = /[\])}]$/.test(title);
  const nested = title.includes("/") && !/\s/.test(title);
  const names: string[] = [];
  for (const { index, 0: mark } of bracketed || nested ? title.matchAll(/(?<=\S)[[({/]/g) : []) {
    if (mark === "/" ? nested : bracketed) names.unshift(title.slice(0, index));
    if (names.length === mostBaseNames) break;
  }
  const method = methodOfSpacedRow(title, className);
  return method === undefined ? names : [...names, method];
}

/**
 * PHPUnit's `testPay with data set #0`, unittest's `test_pay (card='visa')` and MSTest's `Pay ("visa")`. With a space
 * before its bracket a row reads like prose, so what comes first must be named as those runners name a method.
 */
function methodOfSpacedRow(title: string, className: string): string | undefined {
  const [, dataSetOf] = /^(\S+) with data set [#"]/.exec(title) ?? [];
  const [, word = ""] = /^([\p{L}\p{N}_]+) [[(].*[\])]$/su.exec(title) ?? [];
  const isMethod = /^test[_\p{Lu}\d]/u.test(word) || (/^\p{Lu}/u.test(word) && /^\S+\.\p{Lu}/u.test(className));
  return dataSetOf ?? (isMethod ? word : undefined);
}

/** `OrderTest` of `com.shop.OrderTest`, in the notations of Java, .NET, Python, PHP, Rust and Go. */
export function lastSegment(className: string): string {
  return className.split(/::|[./\\$+]/).at(-1) ?? className;
}

/** `Shop e2e` for `e2e/Shop.ui.spec.ts`, the file that Playwright reports as the suite of a ui test. */
export function suiteOfUiSpec(suite: string): string | undefined {
  const extension = ".ui.spec.ts";
  return suite.endsWith(extension) ? `${suite.slice(0, -extension.length).split(/[\\/]/).at(-1)} e2e` : undefined;
}
