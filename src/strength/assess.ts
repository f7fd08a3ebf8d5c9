import { uniqueBy } from "../model/collections.js";
import type { Diagnostic } from "../model/diagnostic.js";
import { admit, type Gated, type GateOptions } from "../model/gate.js";
import type { RequirementsModel } from "../model/requirements.js";
import type { MeasurementFormat, ReportFile, TestReport, TestResult } from "../model/results.js";
import type { ReportProvenance, RequirementVerdict } from "../model/verification.js";
import { abridged, counted } from "../model/wording.js";
import type { CodeByReference } from "../project/named-code.js";
import type { Project } from "../project/project.js";
import { type MutationRun, mutationRunOf } from "./reports/mutation.js";
import { readMutationDocument } from "./reports/mutation-format.js";
import { scoreMutants } from "./score.js";
import { storedRuns, whyStale } from "./stored-runs.js";
import { type Subject, subjectsOf, testCasesWithTests } from "./subjects.js";
import { joinNamedTests, type TestsByTestCase } from "./test-names.js";

export interface Measurements {
  readonly model: RequirementsModel;
  readonly namedCode: CodeByReference;
  /** The mutation and coverage reports. With no mutation report, the runs that `ddd strength` stored are read. */
  readonly reports: readonly TestReport[];
  /** What their stamps say. */
  readonly refused?: ReadonlyMap<ReportFile, string>;
  readonly provenance: readonly ReportProvenance[];
  /** Test results, which show how the tests are named. */
  readonly results: readonly TestResult[];
  /** The test cases that those results back. */
  readonly backed?: Iterable<string>;
  /** The requirements to assess. Default: all. */
  readonly only?: ReadonlySet<string>;
  /** The requirements that `minStrength` holds for. */
  readonly isGated: (id: string) => boolean;
}

export interface AssessedRequirement extends Pick<RequirementVerdict, "testCaseIds" | "strength" | "coverage"> {
  /** Why it has no `strength`. */
  readonly unmeasured?: string;
}

export interface Assessment extends Omit<Gated, "ok"> {
  readonly requirements: ReadonlyMap<string, AssessedRequirement>;
}

/** Joins mutants and coverage onto the requirements, and holds them to `minStrength`. It runs nothing. */
export async function assess(project: Project, given: Measurements, options: GateOptions): Promise<Assessment> {
  const { model, results, only } = given;
  const subjects = subjectsOf(model, given.namedCode).filter(({ id }) => only?.has(id) ?? true);
  const mutation = await mutationRuns(project, given, options);
  const tests = mutation.runs.flatMap((run) => run.tests);
  const joined: TestsByTestCase = tests.length > 0 ? await joinNamedTests(project, model, tests, results) : new Map();
  const backed = new Set([...testCasesWithTests(model), ...(given.backed ?? []), ...joined.keys()]);
  const tested = new Set(subjects.filter(({ testCases }) => testCases.some((id) => backed.has(id))));
  const scores = scoreMutants([...tested], mutation.runs, joined);
  const shares = await coverageOf(project, given, subjects);

  const written = new Set(model.testCases.map(({ id }) => id));
  const requirements = new Map(
    subjects.map((subject): [string, AssessedRequirement] => {
      const { id, testCases } = subject;
      const testCaseIds = testCases.filter((each) => written.has(each) || backed.has(each));
      const strength = scores.strengths.get(id);
      const why = tested.has(subject) ? mutation.whyNot(subject) : "no test backs it";
      return [
        id,
        { testCaseIds, strength, coverage: shares?.coverages.get(id), unmeasured: strength ? undefined : why },
      ];
    }),
  );
  const untested = new Set(subjects.filter((subject) => !tested.has(subject)).map(({ id }) => id));
  const gated = model.requirements.map(({ id }) => id).filter((id) => given.isGated(id) && !untested.has(id));
  const warnings = [...mutation.runs.flatMap((run) => run.warnings), ...scores.warnings, ...(shares?.warnings ?? [])];
  return {
    requirements,
    gateFailures: [...mutation.gateFailures, ...belowTheBar(gated, requirements, options)],
    optOuts: mutation.optOuts,
    warnings: project.files.withSourceLines(uniqueBy(warnings, (warning) => JSON.stringify(warning))),
  };
}

function admittedFiles({ reports, refused }: Measurements, format: MeasurementFormat): string[] {
  const files = reports.filter((report) => report.format === format).flatMap((report) => report.files);
  return [...new Set(files.filter((file) => !refused?.has(file)).map(({ path }) => path))].sort();
}

interface AdmittedRuns extends Pick<Gated, "gateFailures" | "optOuts"> {
  readonly runs: readonly MutationRun[];
  /** Why they give a requirement no strength. */
  whyNot(subject: Subject): string;
}

const noMutant = "the run has no mutant of its code";

async function mutationRuns(project: Project, given: Measurements, options: GateOptions): Promise<AdmittedRuns> {
  if (!given.reports.some(({ format }) => format === "mutation")) return ownRuns(project, given.model);
  const [runs, gateFailures, optOuts]: [MutationRun[], string[], string[]] = [[], [], []];
  const knownStale = new Set(given.provenance.filter(({ freshness }) => freshness === "stale").map(({ path }) => path));
  for (const path of admittedFiles(given, "mutation")) {
    const run = await mutationRunOf(project, path, readMutationDocument(project.files, path));
    // The report quotes the source, so it can be seen to be stale without a stamp.
    const changes = knownStale.has(project.fromRoot(path)) ? [] : run.changes;
    const admission = admit(project.files.shown(path), changes, "Run the mutation tests again", options);
    if (!admission.refusal) runs.push(run);
    gateFailures.push(...admission.gateFailures);
    optOuts.push(...admission.optOuts);
  }
  const showReach = runs.every(({ showsReach }) => showsReach);
  const whyNot = ({ code }: Subject): string => {
    if (runs.length === 0) return "the mutation report does not count";
    return code.length > 0 || showReach
      ? noMutant
      : "it names no code, and the report does not say what each test runs";
  };
  return { runs, gateFailures, optOuts, whyNot };
}

/** Nobody asked for these by name, so one that is stale fails no gate. It only measures nothing. */
async function ownRuns(project: Project, model: RequirementsModel): Promise<AdmittedRuns> {
  const stored = await storedRuns(project, model);
  const runs: MutationRun[] = [];
  for (const { path, document } of stored) if (document) runs.push(await mutationRunOf(project, path, document));
  const asked = new Set(runs.flatMap(({ requirements = [] }) => requirements));
  const stale = stored.find(({ document }) => !document);
  const unasked = stale
    ? `the last run of \`ddd strength\` is stale: ${whyStale(stale)}`
    : "no mutation run was made for it";
  return { runs, gateFailures: [], optOuts: [], whyNot: ({ id }) => (asked.has(id) ? noMutant : unasked) };
}

async function coverageOf(
  project: Project,
  given: Measurements,
  subjects: readonly Subject[],
): Promise<{ coverages: ReadonlyMap<string, AssessedRequirement["coverage"]>; warnings: Diagnostic[] } | undefined> {
  const paths = admittedFiles(given, "coverage");
  if (paths.length === 0) return undefined;
  const { readCoverage, scoreCoverage } = await import("./coverage.js");
  const run = await readCoverage(project, paths);
  const joined = await joinNamedTests(project, given.model, run.tests, given.results);
  const { coverages, warnings } = scoreCoverage(subjects, run, joined);
  return { coverages, warnings: [...run.warnings, ...warnings] };
}

function belowTheBar(
  ids: readonly string[],
  requirements: ReadonlyMap<string, AssessedRequirement>,
  { minStrength }: GateOptions,
): string[] {
  if (minStrength === undefined) return [];
  const weak = ids.flatMap((id) => {
    const { killed = 0, total = 0, score } = requirements.get(id)?.strength ?? {};
    return score !== undefined && (100 * killed) / Math.max(total, 1) < minStrength ? [`${id} has ${score}%`] : [];
  });
  const unmeasured = ids.filter((id) => !requirements.get(id)?.strength);
  const [first] = unmeasured;
  const why = requirements.get(first ?? "")?.unmeasured ?? "it has too many levels of descendants";
  const flag = `--min-strength ${minStrength}`;
  return [
    weak.length > 0 &&
      `${counted(weak.length, "requirement")} below ${flag} (${abridged(weak)}). Add assertions that the surviving changes would break.`,
    first !== undefined &&
      `${counted(unmeasured.length, "requirement")} backed by tests and not measured, against ${flag} (${abridged(unmeasured)}). For ${first}, ${why}. Run \`ddd strength\`, or pass --from-mutation.`,
  ].filter((sentence) => sentence !== false);
}
