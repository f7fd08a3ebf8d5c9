import { appendTo } from "../../model/collections.js";
import type { RequirementsModel } from "../../model/requirements.js";
import type { TestResult } from "../../model/results.js";
import { fitsTemplate, fixedParts, type PlacedTest, type TestFile } from "../../model/source-tests.js";
import { attribute } from "./attribution.js";
import { comparable, ExpectedTests } from "./expected-tests.js";
import { placement } from "./places.js";
import { Tags } from "./tags.js";

/** What the join looks at in a result. */
export type TestTitle = Omit<TestResult, "status">;

/**
 * Says which test cases a test backs, by its title and tags, as the join does for a result.
 * A test that carries a requirement's id backs that requirement's implicit test case.
 */
export class TestCaseFinder {
  private readonly expected: ExpectedTests;
  private readonly tags: Tags;

  constructor(model: RequirementsModel) {
    this.expected = new ExpectedTests(model);
    this.tags = new Tags(model);
  }

  /** `file` is the test's, from the project root, if that is known. */
  backedBy(title: TestTitle, file?: string): string[] {
    const result: TestResult = { ...title, status: "pass" };
    const carried = [...this.tags.carriedBy(result)].flatMap((id) => this.tags.testCaseOf(id) ?? []);
    const origin = { given: file, files: file === undefined ? [] : [file], report: "", package: "." };
    const named = attribute(result, this.expected)
      .flatMap(({ test }) => [...this.expected.withTitleOf(test)])
      .filter((test) => test.file === undefined || placement(test.file, origin) === "inside");
    return [...new Set([...carried, ...named.flatMap(({ testCases }) => testCases)])];
  }

  /** The suites in which a test of this name is expected. `undefined` stands for any. */
  suitesOf(name: string): (string | undefined)[] {
    return [...(this.expected.named(comparable(name))?.keys() ?? [])];
  }

  /** The expected titles that a templated one can come out as. One with no words of its own would fit them all. */
  instancesOf({ name, ancestors = [], ...rest }: TestTitle): TestTitle[] {
    if (!/[\p{L}\p{N}]/u.test(fixedParts(name).join(""))) return [];
    const [template, group = ""] = [comparable(name), ancestors.at(-1)];
    return this.expected.all
      .filter((test) => fitsTemplate(template, test.name))
      .map(({ name, suite }) => {
        const groups = suite && fitsTemplate(comparable(group), suite) ? ancestors.with(-1, suite) : ancestors;
        return { ...rest, name, suite: groups.at(-1), ancestors: groups };
      });
  }
}

/** By test case, the source tests whose results would back it, in the order of the files. */
export function backingTests(model: RequirementsModel, files: readonly TestFile[]): Map<string, PlacedTest[]> {
  const finder = new TestCaseFinder(model);
  const backing = new Map<string, PlacedTest[]>();
  for (const test of files.flatMap(({ path, tests }) => tests.map((test) => ({ ...test, file: path })))) {
    const titles = titlesOf(test).flatMap((title) => [title, ...(test.templated ? finder.instancesOf(title) : [])]);
    for (const id of new Set(titles.flatMap((title) => finder.backedBy(title, test.file)))) appendTo(backing, id, test);
  }
  return backing;
}

/** Playwright reports a test's file as its outermost group. */
function titlesOf({ name, displayName, groups, className, tags, file }: PlacedTest): TestTitle[] {
  const readings = groups.length > 0 || className !== undefined ? [groups] : [groups, [file]];
  return (displayName === undefined ? [name] : [name, displayName]).flatMap((name) =>
    readings.map((ancestors) => ({ name, suite: ancestors.at(-1) ?? className, ancestors, className, tags })),
  );
}
