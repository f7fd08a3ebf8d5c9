import type { TestTier } from "../../model/requirements.js";
import { abridged, quoted } from "../../model/wording.js";
import type { ExpectedTest } from "./expected-tests.js";
import type { Join } from "./join.js";
import { Mismatches, reported } from "./mismatch.js";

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

/** The gate's reason: which tests have no result, and the causes that really hold. */
export function describeMissingTests(missing: MissingTests, join: Join): string {
  const tests = [...missing.keys()];
  const names = abridged(tests.map(({ testCases, name }) => `${testCases[0]} → ${quoted(name)}`));
  // A model that only names tests as evidence has no tiers, so results that match nothing are the whole story.
  const absent =
    join.expected.declaresTests || join.unknown.length === 0 ? absentTiers(tests, join) : new Map<TestTier, number>();
  const causes = [...absent].map(([tier, count]) => describeAbsentTier(tier, count, join.unknown.length > 0));

  const mismatches = [...new Set(missing.values())].filter((cause) => cause !== undefined).slice(0, 3);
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
  return `${tests.length} declared test(s) had no matching result (${names}) — ${causes.join("; and ")}`;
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
