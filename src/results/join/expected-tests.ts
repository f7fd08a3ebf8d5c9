import { appendTo } from "../../model/collections.js";
import type { RequirementsModel, TestTier } from "../../model/requirements.js";
import type { Origin, TestResult } from "../../model/results.js";

/** A test that the model expects a result for. Declarations with one suite, name and file share one of these. */
export interface ExpectedTest {
  readonly name: string;
  /** Absent for `evidence { test "name" }`, which takes that name in any suite. */
  readonly suite?: string;
  /** The glob that its file must match. */
  readonly file?: string;
  readonly tiers: ReadonlySet<TestTier>;
  /** Empty when no declaration of it has `verifies`. */
  readonly testCases: readonly string[];
}

export type TestName = Pick<ExpectedTest, "name" | "suite" | "file">;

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
  /** By the test that `byName` holds for a title, all those with that title, by file. */
  private readonly byFile = new Map<ExpectedTest, Map<string | undefined, Expecting>>();
  private readonly bySuite = new Map<string | undefined, ExpectedTest[]>();
  private readonly slugs: ReadonlySet<string>;

  constructor(model: RequirementsModel) {
    this.declaresTests = model.tests.length > 0;
    this.slugs = new Set(model.deployables.map(({ slug }) => comparable(slug)));
    for (const { name, suite, tier, testCase } of model.tests) this.expect({ name, suite }, tier, testCase);
    for (const { id, evidence } of model.testCases) {
      for (const entry of evidence) if (entry.kind === "test") this.expect(entry, "unit", id);
    }
  }

  find(name: string, suite: string | undefined, file?: string): ExpectedTest | undefined {
    const titled = this.named(comparable(name))?.get(suite && comparable(suite));
    return titled && this.byFile.get(titled)?.get(file);
  }

  /** The tests that differ from one that `named` gave only in their `file`, and that test itself. */
  withTitleOf(test: ExpectedTest): Iterable<ExpectedTest> {
    return this.byFile.get(test)?.values() ?? [];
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

  private expect(written: TestName, tier: TestTier, testCase: string | undefined): void {
    const [name, suite, file] = [comparable(written.name), written.suite && comparable(written.suite), written.file];
    const added: Expecting = { name, suite, file, tiers: new Set(), testCases: [] };
    const suites = this.byName.get(name) ?? new Map<string | undefined, Expecting>();
    const titled = suites.get(suite) ?? added;
    const files = this.byFile.get(titled) ?? new Map<string | undefined, Expecting>();
    const test = files.get(file) ?? added;
    this.byName.set(name, suites.set(suite, titled));
    this.byFile.set(titled, files.set(file, test));
    if (titled === added) appendTo(this.bySuite, suite, test);
    if (test === added) this.all.push(test);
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
  /** There are run errors, so a test with no result may never have started. */
  readonly isBroken: boolean;
  readonly runs: ReadonlyMap<ExpectedTest, readonly TestResult[]>;
  /** For a test whose suite matched only the last segment of class names, those names. */
  readonly abbreviatedClasses: ReadonlyMap<ExpectedTest, ReadonlySet<string>>;
  /** For a test with a `file`, where the results ran that have its title and are not known to be there. */
  readonly misplaced: ReadonlyMap<ExpectedTest, readonly Origin[]>;
  /** By test case or requirement, the results that carry its id. */
  readonly tagged: ReadonlyMap<string, readonly TestResult[]>;
  /** Carried ids that name neither, each with a result that carries it. */
  readonly strayTags: ReadonlyMap<string, TestResult>;
  /** The results that other evidence, such as a scenario, rests on. */
  readonly boundElsewhere: ReadonlySet<TestResult>;
  readonly unlinked: readonly TestResult[];
  readonly unknown: readonly TestResult[];
}
