import { appendTo } from "../../model/collections.js";
import type { RequirementsModel, TestTier } from "../../model/requirements.js";
import type { TestResult } from "../../model/results.js";

/** A test that the model expects a result for. Declarations with one suite and name share one of these. */
export interface ExpectedTest {
  readonly name: string;
  /** Absent for `evidence { test "name" }`, which takes that name in any suite. */
  readonly suite?: string;
  readonly tiers: ReadonlySet<TestTier>;
  /** Empty when no declaration of it has `verifies`. */
  readonly testCases: readonly string[];
}

/** Titles are compared composed, since file systems and editors differ in how they store accents. */
export function comparable(text: string): string {
  return text.normalize("NFC");
}

/** The model's declared tests and `test` evidence, indexed by title. */
export class ExpectedTests {
  readonly all: ExpectedTest[] = [];
  /** Whether the model declares tests of its own, as against naming them in `evidence`. */
  readonly declaresTests: boolean;
  private readonly byName = new Map<string, Map<string | undefined, Expecting>>();
  private readonly bySuite = new Map<string | undefined, ExpectedTest[]>();
  private readonly slugs: ReadonlySet<string>;

  constructor(model: RequirementsModel) {
    this.declaresTests = model.tests.length > 0;
    this.slugs = new Set(model.deployables.map(({ slug }) => comparable(slug)));
    for (const { name, suite, tier, testCase } of model.tests) this.expect(name, suite, tier, testCase);
    for (const { id, evidence } of model.testCases) {
      for (const entry of evidence) if (entry.kind === "test") this.expect(entry.name, entry.suite, "unit", id);
    }
  }

  find(name: string, suite: string | undefined): ExpectedTest | undefined {
    return this.named(comparable(name))?.get(suite && comparable(suite));
  }

  /** The tests with this composed name, by suite. */
  named(name: string): ReadonlyMap<string | undefined, ExpectedTest> | undefined {
    return this.byName.get(name);
  }

  inSuite(suite: string | undefined): readonly ExpectedTest[] {
    return this.bySuite.get(suite) ?? [];
  }

  isDeployableSlug(word: string): boolean {
    return this.slugs.has(word);
  }

  get deployableSlugs(): string[] {
    return [...this.slugs];
  }

  private expect(title: string, group: string | undefined, tier: TestTier, testCase: string | undefined): void {
    const [name, suite] = [comparable(title), group && comparable(group)];
    const suites = this.byName.get(name) ?? new Map<string | undefined, Expecting>();
    let test = suites.get(suite);
    if (!test) {
      test = { name, suite, tiers: new Set(), testCases: [] };
      this.byName.set(name, suites.set(suite, test));
      appendTo(this.bySuite, suite, test);
      this.all.push(test);
    }
    test.tiers.add(tier);
    if (testCase !== undefined) test.testCases.push(testCase);
  }
}

interface Expecting extends ExpectedTest {
  readonly tiers: Set<TestTier>;
  readonly testCases: string[];
}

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
  /** The results that other evidence, such as a scenario, rests on. */
  readonly boundElsewhere: ReadonlySet<TestResult>;
  readonly unlinked: readonly TestResult[];
  readonly unknown: readonly TestResult[];
}
