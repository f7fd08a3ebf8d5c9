import { appendTo, groupBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { type EvidenceOutcome, worstOf } from "../../model/evidence.js";
import { compareText, formatPlace } from "../../model/location.js";
import {
  type DeclaredTest,
  type Evidence,
  implicitTestCase,
  type RequirementsModel,
  type TestCase,
} from "../../model/requirements.js";
import type { Origin, OriginOf, RunError, TestReport, TestResult } from "../../model/results.js";
import type { Backing } from "../../model/verification.js";
import { quoted } from "../../model/wording.js";
import { besidesRunErrors, goSubtest, parentsOf } from "../formats/format.js";
import { attribute } from "./attribution.js";
import type { Join } from "./expected-tests.js";
import { type ExpectedTest, ExpectedTests, type TestName } from "./expected-tests.js";
import type { MissingTests, MissingTestsSummary } from "./missing-tests.js";
import { describeMissingTests, findMissingTests, mayNotHaveRun } from "./missing-tests.js";
import { namesakeWarnings, placement } from "./places.js";
import { Tags } from "./tags.js";

/** The test results of a run, joined onto a model. */
interface JoinedTests extends Pick<Join, "unknown" | "unlinked"> {
  /** Those that are written, then one for each requirement whose own id is carried by a result. */
  readonly testCases: readonly TestCase[];
  /** One row for each test that verifies the test case and each entry of its evidence. */
  backingOf(testCase: TestCase): Backing[];
  /** The failures that no test case names. */
  readonly otherFailures: readonly TestResult[];
  readonly missing?: MissingTestsSummary;
  readonly warnings: readonly Diagnostic[];
}

/**
 * `backing` is how each entry came out that is no test result of its own, and `usedResults` what those rest on.
 * Results are told apart by the whole model, but only those of its `part` can be missing.
 */
export function joinTests(
  model: RequirementsModel,
  reports: readonly TestReport[],
  runErrors: readonly RunError[],
  backing: ReadonlyMap<Evidence, Backing>,
  usedResults: ReadonlySet<TestResult>,
  originOf: OriginOf,
  part: RequirementsModel = model,
): JoinedTests {
  const tags = new Tags(model);
  const results = reports.flatMap((report) => report.results);
  const join = { ...joinResults(model, tags, results, usedResults, originOf), isBroken: runErrors.length > 0 };
  const otherFailures = failuresAmong([...join.unknown, ...join.unlinked], results);
  const wanted = new Set(part.testCases.map(({ id }) => id));
  const missing = new Map([...findMissingTests(join)].filter(([test]) => test.testCases.some((id) => wanted.has(id))));
  const declared = groupBy(model.tests, ({ testCase }) => testCase);
  return {
    testCases: [...part.testCases, ...part.requirements.filter(({ id }) => join.tagged.has(id)).map(implicitTestCase)],
    unknown: join.unknown,
    unlinked: join.unlinked,
    otherFailures,
    backingOf: (testCase) => backingOf(testCase, declared.get(testCase.id) ?? [], { join, missing, backing }),
    missing: missing.size === 0 ? undefined : describeMissingTests(missing, join),
    warnings: [
      ...idleReports(reports, join),
      ...unscoredFailures(besidesRunErrors(otherFailures, runErrors)),
      ...tags.warnings(join.strayTags),
      ...namesakeWarnings(part, join, originOf),
    ],
  };
}

function joinResults(
  model: RequirementsModel,
  tags: Tags,
  results: readonly TestResult[],
  boundElsewhere: ReadonlySet<TestResult>,
  originOf: OriginOf,
): Omit<Join, "isBroken"> {
  const join = {
    expected: new ExpectedTests(model),
    runs: new Map<ExpectedTest, TestResult[]>(),
    abbreviatedClasses: new Map<ExpectedTest, Set<string>>(),
    misplaced: new Map<ExpectedTest, Origin[]>(),
    tagged: new Map<string, TestResult[]>(),
    strayTags: new Map<string, TestResult>(),
    boundElsewhere,
    unlinked: [] as TestResult[],
    unknown: [] as TestResult[],
  };
  const isInPlace = (test: ExpectedTest, result: TestResult): boolean => {
    if (test.file === undefined) return true;
    const origin = originOf(result);
    const place = placement(test.file, origin);
    if (place !== "inside") appendTo(join.misplaced, test, origin);
    // A result that may be another test's proves nothing, but its failure is not hidden.
    return place === "inside" || (place === "unknown" && result.status === "fail");
  };
  for (const result of results.toSorted(compareResults)) {
    let scored = boundElsewhere.has(result);
    for (const carried of tags.carriedBy(result)) {
      if (tags.has(carried)) appendTo(join.tagged, carried, result);
      else if (!join.strayTags.has(carried)) join.strayTags.set(carried, result);
      scored ||= tags.has(carried);
    }
    const attributions = attribute(result, join.expected)
      .flatMap((found) => Array.from(join.expected.withTitleOf(found.test), (test) => ({ ...found, test })))
      .filter(({ test }) => isInPlace(test, result));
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

interface Gathered {
  readonly join: Join;
  readonly missing: MissingTests;
  /** How each entry came out that is not a test result of its own. */
  readonly backing: ReadonlyMap<Evidence, Backing>;
}

function backingOf(testCase: TestCase, declared: readonly DeclaredTest[], gathered: Gathered): Backing[] {
  const { id, evidence } = testCase;
  if (testCase.implicit) return [taggedRow(testCase.requirement, gathered.join)];
  const rows = [
    ...declared.map((test) => testRow(test, gathered)),
    ...evidence.map((entry) => {
      if (entry.kind === "test") return testRow(entry, gathered);
      const row = entry.kind === "tagged" ? taggedRow(id, gathered.join) : gathered.backing.get(entry);
      if (!row) throw new Error(`No provider gave an outcome for ${entry.kind} evidence.`);
      return row;
    }),
  ];
  const taggedUnasked = gathered.join.tagged.has(id) && !evidence.some(({ kind }) => kind === "tagged");
  return taggedUnasked ? [...rows, taggedRow(id, gathered.join)] : rows;
}

function testRow({ name, suite, file }: TestName, { join, missing }: Gathered): Backing {
  const test = join.expected.find(name, suite, file);
  const runs = (test && join.runs.get(test)) ?? [];
  const outcome = outcomeOfRuns(runs, name);
  const row = { kind: "test", name, suite, ...(file !== undefined && { file }) } as const;
  if (outcome && !(test && missing.has(test))) return { ...row, ...outcome };
  const message =
    (test && missing.get(test)) ?? `no result was reported for it${join.isBroken ? `: ${mayNotHaveRun}` : ""}`;
  // An ambiguous match proves nothing, but it must not hide a failure either.
  if (outcome?.status === "fail") return { ...row, ...outcome, message: `${message}\n${outcome.message ?? ""}`.trim() };
  return { ...row, status: "missing", message };
}

function taggedRow(id: string, join: Join): Backing {
  const name = `@${id}`;
  const outcome = outcomeOfRuns(join.tagged.get(id) ?? [], name);
  return {
    kind: "tagged",
    name,
    ...(outcome ?? { status: "missing", message: `no result carries ${name} or [${id}]` }),
  };
}

/** The worst run decides. Its title is given when it differs from the row's, as a parameterised or tagged one does. */
function outcomeOfRuns(runs: readonly TestResult[], rowName: string): EvidenceOutcome | undefined {
  const worst = worstOf(runs);
  if (!worst) return undefined;
  const { status, name, message, location } = worst;
  const flaky = runs.some((run) => run.flaky) || undefined;
  if (status === "pass") return { status, flaky, results: runs };
  if (name === rowName) return { status, message, location, flaky, results: runs };
  const happened = `${quoted(name)} ${status === "fail" ? "failed" : "was skipped"}`;
  return {
    status,
    message: message === undefined ? happened : `${happened}: ${message}`,
    location,
    flaky,
    results: runs,
  };
}

/** A report that added nothing is most likely the wrong file, unless its run broke. It must not vanish silently. */
function idleReports(reports: readonly TestReport[], join: Join): Diagnostic[] {
  const unknown = new Set(join.unknown);
  return reports
    .filter(({ results, runErrors }) => runErrors.length === 0 && results.every((result) => unknown.has(result)))
    .map(({ label, results }) =>
      diagnostic("report-added-nothing", { label, count: results.length, generated: join.expected.declaresTests }),
    );
}

/** Go fails a test along with its subtest, and that is one failure. */
function failuresAmong(some: readonly TestResult[], all: readonly TestResult[]): TestResult[] {
  const keyOf = ({ suite }: TestResult, name: string): string => `${suite}\0${name}`;
  const parents = new Set(
    all
      .filter(({ status, name }) => status === "fail" && goSubtest.test(name))
      .flatMap((subtest) => parentsOf(subtest.name).map((name) => keyOf(subtest, name))),
  );
  return some.filter((result) => result.status === "fail" && !parents.has(keyOf(result, result.name)));
}

/** They decide no verdict, but a red test run must not pass for a green one. */
function unscoredFailures(failed: readonly TestResult[]): Diagnostic[] {
  return failed.length > 0 ? [diagnostic("unscored-failures", { tests: failed.map(({ name }) => name) })] : [];
}
