import { appendTo } from "../../model/collections.js";
import { compareText, formatPlace } from "../../model/location.js";
import type { RequirementsModel } from "../../model/requirements.js";
import type { TestResult } from "../../model/results.js";
import { attribute } from "./attribution.js";
import { comparable, type ExpectedTest, ExpectedTests } from "./expected-tests.js";
import { idsCarriedBy } from "./tags.js";

/** Which results belong to what. Its lists are sorted, so nothing depends on the order of reports or rows. */
export interface Join {
  readonly expected: ExpectedTests;
  readonly runs: ReadonlyMap<ExpectedTest, readonly TestResult[]>;
  /** For a test whose suite matched only the last segment of class names, those names. */
  readonly abbreviatedClasses: ReadonlyMap<ExpectedTest, ReadonlySet<string>>;
  /** By test case, the results that carry its id. */
  readonly tagged: ReadonlyMap<string, readonly TestResult[]>;
  /** Carried ids that name no test case, each with a result that carries it. */
  readonly strayTags: ReadonlyMap<string, TestResult>;
  /** The results that other evidence, such as a scenario, had already claimed. */
  readonly boundElsewhere: ReadonlySet<TestResult>;
  readonly unlinked: readonly TestResult[];
  readonly unknown: readonly TestResult[];
}

export function joinResults(
  model: RequirementsModel,
  results: readonly TestResult[],
  boundElsewhere: ReadonlySet<TestResult>,
): Join {
  const testCaseIds = new Map(model.testCases.map(({ id }) => [comparable(id), id]));
  const join = {
    expected: new ExpectedTests(model),
    runs: new Map<ExpectedTest, TestResult[]>(),
    abbreviatedClasses: new Map<ExpectedTest, Set<string>>(),
    tagged: new Map<string, TestResult[]>(),
    strayTags: new Map<string, TestResult>(),
    boundElsewhere,
    unlinked: [] as TestResult[],
    unknown: [] as TestResult[],
  };
  for (const result of results.toSorted(compareResults)) {
    let scored = boundElsewhere.has(result);
    for (const carried of idsCarriedBy(result)) {
      const testCase = testCaseIds.get(carried);
      if (testCase !== undefined) appendTo(join.tagged, testCase, result);
      else if (!join.strayTags.has(carried)) join.strayTags.set(carried, result);
      scored ||= testCase !== undefined;
    }
    const attributions = attribute(result, join.expected);
    for (const { test, abbreviatedClass } of attributions) {
      appendTo(join.runs, test, result);
      if (abbreviatedClass !== undefined) {
        join.abbreviatedClasses.set(
          test,
          (join.abbreviatedClasses.get(test) ?? new Set<string>()).add(abbreviatedClass),
        );
      }
      scored ||= test.testCases.length > 0;
    }
    if (!scored) (attributions.length > 0 ? join.unlinked : join.unknown).push(result);
  }
  return join;
}

function compareResults(a: TestResult, b: TestResult): number {
  const placeOf = ({ location }: TestResult): string => (location ? formatPlace(location) : "");
  return (
    compareText(a.suite ?? "", b.suite ?? "") ||
    compareText(a.name, b.name) ||
    compareText(a.status, b.status) ||
    compareText(a.className ?? "", b.className ?? "") ||
    compareText(a.message ?? "", b.message ?? "") ||
    compareText(placeOf(a), placeOf(b))
  );
}
