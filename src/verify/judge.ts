import type { Diagnostic } from "../model/diagnostic.js";
import { diagnostic } from "../model/diagnostic.js";
import { staleOutcome } from "../model/evidence.js";
import { compareText, type Place } from "../model/location.js";
import type { Evidence, Requirement, RequirementsModel, TestCase } from "../model/requirements.js";
import type { OriginOf, ReportFile, RunError, TestReport, TestResult } from "../model/results.js";
import type {
  Backing,
  Provenance,
  ReportedTest,
  RequirementVerdict,
  TestCaseVerdict,
  Verification,
} from "../model/verification.js";
import { quoted } from "../model/wording.js";
import { joinTests } from "../results/index.js";
import { countVerdicts, rollUp, type Standings, statusOf } from "./roll-up.js";

/** Everything that was gathered for a model. */
export interface GatheredEvidence extends Standings {
  readonly reports: readonly TestReport[];
  readonly originOf: OriginOf;
  /** The files of reports whose passes verify nothing, each with the reason. */
  readonly refused?: ReadonlyMap<ReportFile, string>;
  /** Besides those in the reports. */
  readonly runErrors?: readonly RunError[];
  readonly provenance: Provenance;
  /** How each entry came out that is not a test result of its own. */
  readonly backing?: ReadonlyMap<Evidence, Backing>;
  /** The results that those entries rest on. */
  readonly usedResults?: ReadonlySet<TestResult>;
  /** The passes of tests that are marked to pass when they fail. */
  readonly inverted?: ReadonlySet<TestResult>;
}

export interface Judgement {
  readonly verification: Verification;
  /** Those that were judged, the implicit ones included. */
  readonly testCases: readonly TestCase[];
  /** By test case, the results that back it. */
  readonly resultsOf: ReadonlyMap<string, readonly TestResult[]>;
  /** The failed tests that decide no verdict. */
  readonly otherFailures: readonly TestResult[];
  /** The linked tests with no result: how many, and why as far as the reports show. */
  readonly missingTests?: { readonly count: number; readonly causes: readonly string[]; readonly diagnosis: string };
  readonly warnings: readonly Diagnostic[];
}

/** Joins the evidence onto the model, or a `part` of it. `storedPath` gives a shown path as the verification holds it. */
export function judge(
  model: RequirementsModel,
  evidence: GatheredEvidence,
  storedPath: (file: string) => string,
  part: RequirementsModel = model,
): Judgement {
  const { reports, provenance, backing = new Map(), usedResults = new Set(), refused = new Map() } = evidence;
  const stored = <Item extends { readonly location?: Place }>(item: Item): Item =>
    item.location ? { ...item, location: { ...item.location, file: storedPath(item.location.file) } } : item;

  const reported = reports.flatMap((report) => report.runErrors);
  // The stamp of a run that has just broken remembers what its report already has.
  const remembered = evidence.runErrors?.filter(({ message }) => !reported.some((error) => error.message === message));
  const runErrors = [...reported, ...(remembered ?? [])].map(stored);
  const join = joinTests(model, reports, runErrors, backing, usedResults, evidence.originOf, part);
  const fileOf = new Map<TestResult, ReportFile>();
  for (const file of reports.flatMap(({ files }) => files)) for (const result of file.results) fileOf.set(result, file);
  const refusalOf = (result: TestResult): string | undefined => {
    const file = fileOf.get(result);
    return file && refused.get(file);
  };

  const resultsOf = new Map<string, TestResult[]>();
  const testCases = new Map(
    join.testCases.map((testCase): [string, TestCaseVerdict] => {
      const { id, requirement, requirements, implicit, title, location } = testCase;
      const joined = join.backingOf(testCase);
      const results = joined.flatMap((row) => row.results ?? []);
      resultsOf.set(id, results);
      const rows = joined.map((row) => stored(unlessStale(unlessInverted(row, evidence.inverted), refusalOf)));
      const files = new Set(results.flatMap((result) => fileOf.get(result)?.path ?? []));
      const from = files.size > 0 ? [...files].map(storedPath).sort(compareText) : undefined;
      const links = { requirement, requirements, implicit };
      return [id, stored({ status: statusOf(rows), backing: rows, ...links, title, location, reports: from })];
    }),
  );
  const requirements = rollUp(part.requirements.map(stored), testCases, evidence);
  // A provider uses all the results of a feature or a document, though the model may name only some of them.
  const scored = new Set([...resultsOf.values()].flat());
  const unscored = [...usedResults].filter((result) => result.status === "fail" && !scored.has(result));

  return {
    resultsOf,
    otherFailures: [...join.otherFailures, ...unscored],
    testCases: join.testCases,
    verification: {
      version: 1,
      testCases: Object.fromEntries(testCases),
      requirements: Object.fromEntries(requirements),
      summary: countVerdicts([...requirements.values()]),
      diagnostics: {
        unknownTests: join.unknown.map(reportedTest),
        unlinkedTests: join.unlinked.map(reportedTest),
        unmappedTestCases: [...testCases].flatMap(([id, { backing }]) => (backing.length === 0 ? [id] : [])),
        runErrors: runErrors.sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b))),
      },
      provenance,
    },
    missingTests: join.missing,
    warnings: [...join.warnings, ...prematurelyDone(part.requirements, requirements)],
  };
}

/** Like a test that was skipped, it neither verifies nor fails. */
function unlessInverted(row: Backing, inverted: ReadonlySet<TestResult> | undefined): Backing {
  const result = row.status === "pass" && inverted && row.results?.find((each) => inverted.has(each));
  if (!result) return row;
  const message = `${quoted(result.name)} is inverted: it passes when its body fails, so it verifies nothing.`;
  return { ...row, status: "skip", message, location: result.location };
}

/** A pass needs each of its tests to have passed in a report that counts. */
function unlessStale(
  { results = [], ...row }: Backing,
  refusalOf: (result: TestResult) => string | undefined,
): Backing {
  if (row.status !== "pass" || !results.some(refusalOf)) return row;
  const testOf = ({ ancestors, suite, className, name, location }: TestResult): string =>
    JSON.stringify([ancestors, suite, className, name, location?.file]);
  const counting = new Set(results.filter((result) => !refusalOf(result)).map(testOf));
  const [refusal] = results.flatMap((result) => (counting.has(testOf(result)) ? [] : (refusalOf(result) ?? [])));
  return refusal === undefined ? row : { ...row, ...staleOutcome(refusal) };
}

function reportedTest({ name, suite, status }: TestResult): ReportedTest {
  return { name, suite, status };
}

function prematurelyDone(
  requirements: readonly Requirement[],
  verdicts: ReadonlyMap<string, RequirementVerdict>,
): Diagnostic[] {
  return requirements.flatMap(({ id, status, location }) => {
    const verdict = verdicts.get(id)?.verdict ?? "UNTESTED";
    return status === "Done" && verdict !== "VERIFIED"
      ? [diagnostic("done-but-not-verified", { id, verdict }, location)]
      : [];
  });
}
