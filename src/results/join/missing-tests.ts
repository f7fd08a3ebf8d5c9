import { groupBy } from "../../model/collections.js";
import type { TestTier } from "../../model/requirements.js";
import { type TestResult, titleSeparator } from "../../model/results.js";
import { nearestName } from "../../model/suggestion.js";
import { abridged, quoted } from "../../model/wording.js";
import { lastSegment, splitReplay, suiteOfUiSpec } from "./attribution.js";
import type { Join } from "./expected-tests.js";
import { comparable, type ExpectedTest } from "./expected-tests.js";
import { describeMisplaced } from "./places.js";

/** The linked tests that have no usable result, each with the cause if one can be seen. */
export type MissingTests = ReadonlyMap<ExpectedTest, string | undefined>;

export function findMissingTests(join: Join): MissingTests {
  const missing = new Map<ExpectedTest, string | undefined>();
  let mismatches: Mismatches | undefined;
  for (const test of join.expected.all) {
    if (test.testCases.length === 0) continue;
    const classes = [...(join.abbreviatedClasses.get(test) ?? [])];
    if (classes.length > 1) {
      const suite = quoted(test.suite ?? "");
      missing.set(
        test,
        `the SUITE is ambiguous: ${suite} ends ${abridged(classes.map(quoted))}; name one class in full`,
      );
    } else if (!join.runs.has(test) && test.file !== undefined && join.misplaced.has(test)) {
      missing.set(test, describeMisplaced(test.file, join.misplaced.get(test) ?? [], join.isBroken));
    } else if (!join.runs.has(test)) {
      mismatches ??= new Mismatches(join);
      missing.set(test, mismatches.explain(test));
    }
  }
  return missing;
}

const runners: Readonly<Record<TestTier, string>> = {
  unit: "backend unit-test runner",
  api: "api e2e runner",
  ui: "ui e2e (Playwright) runner",
};

/** The linked tests with no result: how many, and why as far as the reports show. */
export interface MissingTestsSummary {
  readonly count: number;
  readonly causes: readonly string[];
  /** The gate's reason: the first few tests, and the causes. */
  readonly diagnosis: string;
}

export function describeMissingTests(missing: MissingTests, join: Join): MissingTestsSummary {
  const tests = [...missing.keys()];
  const names = abridged(tests.map(({ testCases, name }) => `${testCases[0]} → ${quoted(name)}`));
  const mismatches = [...new Set(missing.values())].filter((cause) => cause !== undefined).slice(0, 3);
  const causes = join.isBroken
    ? [...([...missing.values()].includes(undefined) ? [mayNotHaveRun] : []), ...mismatches]
    : causesInWholeRun(missing, mismatches, join);
  const diagnosis = `${tests.length} declared test(s) had no matching result (${names}) — ${causes.join("; and ")}`;
  return { count: tests.length, causes, diagnosis };
}

export const mayNotHaveRun = "the test run broke, and may have stopped before it got there";

function causesInWholeRun(missing: MissingTests, mismatches: readonly string[], join: Join): string[] {
  const tests = [...missing.keys()];
  // A model that only names tests as evidence has no tiers, so results that match nothing are the whole story.
  const absent =
    join.expected.declaresTests || join.unknown.length === 0 ? absentTiers(tests, join) : new Map<TestTier, number>();
  const causes = [...absent].map(([tier, count]) => describeAbsentTier(tier, count, join.unknown.length > 0));

  const unexplained = tests.filter((test) => !missing.get(test) && ![...test.tiers].some((tier) => absent.has(tier)));
  const [stranger] = join.unknown;
  if (stranger) {
    const cause =
      mismatches.join("; also ") ||
      `none resembles a missing test, which either did not run or differs in BOTH name and suite (for one, ${reported(stranger)})`;
    causes.push(`${join.unknown.length} result(s) matched no declared test — ${cause}`);
  } else {
    causes.push(...mismatches);
    if (unexplained.length > 0) {
      causes.push(
        `every supplied result was attributed to a declared test, so ${unexplained.length} test(s) simply did not run in the reports given (filtered out, or in a report that was not passed)`,
      );
    }
  }
  return causes;
}

/** The tiers that no result reached, with how many of their tests are missing. */
function absentTiers(missing: readonly ExpectedTest[], join: Join): Map<TestTier, number> {
  const reached = new Set([...join.runs.keys()].flatMap(({ tiers }) => [...tiers]));
  // Results bound by a tag or a scenario show that a unit-test runner's report was passed.
  if (join.tagged.size > 0 || join.boundElsewhere.size > 0) reached.add("unit");
  const absent = new Map<TestTier, number>();
  for (const { tiers } of missing) {
    for (const tier of tiers) if (!reached.has(tier)) absent.set(tier, (absent.get(tier) ?? 0) + 1);
  }
  return absent;
}

function describeAbsentTier(tier: TestTier, count: number, someUnmatched: boolean): string {
  const share = `${count} of the missing test(s) are ${tier}`;
  return someUnmatched
    ? `no result was attributed to ANY ${tier} test (${share}): either the ${runners[tier]}'s report was not passed, or it was and its titles do not match`
    : `no result for ANY ${tier} test was supplied (${share}), so the ${runners[tier]}'s report was most likely not passed — each runner project writes its own report, and --from-vitest / --from-playwright / --results are repeatable: pass every one`;
}

/** Looking for a similar name reads every unmatched result, so it is done for the first few missing tests only. */
const mostSimilaritySearches = 10;
const mostNamesakes = 100;

/**
 * Finds, among the results that matched nothing, the one that was meant for a missing test, and says what differs.
 * After a broken run, a result from another suite or with an unlike name is most likely just another test.
 */
class Mismatches {
  private readonly byName: ReadonlyMap<string, readonly TestResult[]>;
  private readonly byReplayedName: ReadonlyMap<string | undefined, readonly TestResult[]>;
  private readonly bySuite: ReadonlyMap<string | undefined, readonly TestResult[]>;
  private searchesLeft = mostSimilaritySearches;

  constructor(private readonly join: Join) {
    this.byName = groupBy(join.unknown, ({ name }) => comparable(name));
    this.byReplayedName = groupBy(join.unknown, ({ name }) => splitReplay(comparable(name))?.name);
    this.bySuite = groupBy(join.unknown, (result) => this.declaredSuiteOf(result));
  }

  explain(test: ExpectedTest): string | undefined {
    const namesakes = this.byName.get(test.name) ?? [];
    const nested = namesakes.slice(0, mostNamesakes).find((result) => outerGroupAt(test, result) >= 0);
    if (nested) return suiteIsOuter(test, nested);
    const [sameName] = namesakes;
    if (sameName && !this.join.isBroken) return this.suiteDiffers(test, sameName);
    const [replay] = this.byReplayedName.get(test.name) ?? [];
    if (replay) return this.replayDiffers(test, replay);

    const neighbours = test.suite === undefined ? [] : (this.bySuite.get(test.suite) ?? []);
    const neighbour = this.join.isBroken
      ? this.similarTo(test, neighbours)
      : (this.similarTo(test, neighbours.length > 0 ? neighbours : this.join.unknown) ?? neighbours[0]);
    if (!neighbour) return undefined;
    const name = `the NAME does not match: ${reported(neighbour)}${unseenDifference(test.name, neighbour.name)}`;
    if (test.suite === undefined) return `${name}; the model has ${quoted(test.name)}`;
    if (neighbours.length === 0) {
      return `BOTH the name and the suite differ: ${reported(neighbour)}; the model has ${titleOf(test)}`;
    }
    const declared = this.join.expected.inSuite(test.suite);
    const names = [test, ...declared.slice(0, 5).filter((other) => other !== test)].map(({ name }) => quoted(name));
    const more = declared.length > names.length ? ", …" : "";
    return `${name}; suite ${quoted(test.suite)} is correct, but no declared test in it is called that (declared there: ${names.join(", ")}${more})`;
  }

  private suiteDiffers(test: ExpectedTest, result: TestResult): string {
    const suites = this.join.expected.named(test.name)?.size ?? 0;
    if (result.suite === undefined && suites > 1) {
      return `the SUITE is missing: ${reported(result)}; ${suites} declared tests have that name, so the result must say which suite it is in`;
    }
    return `the SUITE does not match: ${reported(result)}; the name is correct, but it is declared in suite ${quoted(test.suite ?? "")}`;
  }

  private replayDiffers(test: ExpectedTest, result: TestResult): string {
    const { expected } = this.join;
    const slug = splitReplay(comparable(result.name))?.slug ?? "";
    const suffix = `the replay SUFFIX does not resolve: ${reported(result)}`;
    if (!test.tiers.has("api"))
      return `${suffix}; only an api test is replayed against a deployable, and this is not one`;
    if (!expected.isDeployableSlug(slug)) {
      return `${suffix}; ${quoted(slug)} is no deployable of this model (its slugs: ${abridged(expected.deployableSlugs.map(quoted))})`;
    }
    if (result.suite === undefined) return `${suffix}; it could be a replay of more than one declared test`;
    return this.suiteDiffers(test, result);
  }

  private similarTo(test: ExpectedTest, results: readonly TestResult[]): TestResult | undefined {
    if (this.searchesLeft-- <= 0) return undefined;
    const nameOf = ({ name }: TestResult): string =>
      comparable((test.tiers.has("api") && splitReplay(name)?.name) || name);
    const nearest = nearestName(test.name, results.map(nameOf));
    return nearest === undefined ? undefined : results.find((result) => nameOf(result) === nearest);
  }

  private declaredSuiteOf({ suite, className }: TestResult): string | undefined {
    return [suite, suite && suiteOfUiSpec(suite), className, className && lastSegment(className)]
      .map((candidate) => candidate && comparable(candidate))
      .find((candidate) => candidate && this.join.expected.inSuite(candidate).length > 0);
  }
}

/** Two names that print alike would leave the reader with nothing to correct. */
function unseenDifference(declared: string, found: string): string {
  const visible = (text: string): string => comparable(text).replace(/[\s\p{Cf}]/gu, "");
  if (visible(declared) !== visible(found) || comparable(declared) === comparable(found)) return "";
  return ", which differs only in spaces or invisible characters, such as a no-break space";
}

function outerGroupAt({ suite }: ExpectedTest, { ancestors = [] }: TestResult): number {
  return ancestors.slice(0, -1).findLastIndex((group) => comparable(group) === suite);
}

function suiteIsOuter(test: ExpectedTest, result: TestResult): string {
  const path = (result.ancestors ?? []).slice(outerGroupAt(test, result)).join(titleSeparator);
  return `the SUITE does not match: ${reported(result)}; a suite is the innermost group, and ${quoted(test.suite ?? "")} is an outer one (as evidence, write in ${quoted(path)})`;
}

function reported(result: TestResult): string {
  return `reported ${titleOf(result)}`;
}

function titleOf({ name, suite }: Pick<TestResult, "name" | "suite">): string {
  return `{name: ${quoted(name)}${suite === undefined ? "" : `, suite: ${quoted(suite)}`}}`;
}
