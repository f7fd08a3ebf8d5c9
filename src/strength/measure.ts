import { dirname, join } from "node:path";
import { reportFiles } from "../host/report-files.js";
import { InputError, inputError, isError } from "../model/diagnostic.js";
import { checkPercentages, type FreshnessOptions, type Gated, type GateOptions } from "../model/gate.js";
import type { RequirementsModel } from "../model/requirements.js";
import { isMeasurement, type ReportSource, type TestResult } from "../model/results.js";
import { nearestName } from "../model/suggestion.js";
import { withDescendants } from "../model/tree.js";
import { abridged, didYouMean, quoted } from "../model/wording.js";
import { json } from "../output/text.js";
import { codeReferencesOf, resolveCode } from "../project/named-code.js";
import { type ModelOptions, openProject, type Project } from "../project/project.js";
import {
  backingTests,
  checkFreshness,
  configuredSources,
  gatherFrom,
  gatherReports,
  type ReportOptions,
} from "../results/index.js";
import { type AssessedRequirement, assess } from "./assess.js";
import type { MutateOptions } from "./stryker/mutate.js";
import { subjectsOf, testCasesWithTests } from "./subjects.js";

export interface StrengthOptions
  extends ModelOptions,
    ReportOptions,
    MutateOptions,
    FreshnessOptions,
    Pick<GateOptions, "minStrength"> {}

/** The paths of its survivors are relative to the project root. */
export interface StrengthReport extends Gated {
  readonly version: 1;
  /** The project root, as seen from the working directory. */
  readonly root: string;
  readonly requirements: Readonly<Record<string, AssessedRequirement & { readonly title: string }>>;
}

/** Scores requirements by the mutants that their own tests kill. Without a report to read, it runs Stryker. */
export async function measureStrength(given: StrengthOptions = {}): Promise<StrengthReport> {
  checkPercentages(given);
  const project = await openProject(given, given.model);
  const options = project.withGateDefaults(given);
  const { model, warnings } = await project.model(options.model);
  project.inputs.treatAsSpecifications(model.sources);
  const ids = options.ids?.map((id) => knownId(model, id)) ?? [];
  const all = model.requirements.map(({ id }) => id);
  const only = withDescendants(model.requirements, ids.length > 0 ? ids : all);
  const { named: namedCode, diagnostics } = await resolveCode(project, codeReferencesOf(model));
  if (diagnostics.some(isError)) throw new InputError(project.files.withSourceLines(diagnostics));

  // The command that writes a coverage report may write a test report too, which then needs its new stamp.
  const gathered = await gatherReports(project, options, [
    ...(options.run ? (["tests"] as const) : []),
    "mutation",
    "coverage",
  ]);
  const reports = gathered.measurements;
  const freshness = await checkFreshness(project, reports, options);
  const results = await resultsAtHand(project, options.reports);
  const isReadingOnly = reports.some(({ format }) => format === "mutation") || options.reports?.some(measures);
  if (!isReadingOnly) {
    // A tag backs a test case without a word of it in the model.
    const { findSourceTests } = await import("../codebase/source-tests.js");
    const tagged = backingTests(model, await findSourceTests(project));
    const backed = new Set([...testCasesWithTests(model), ...tagged.keys()]);
    const subjects = subjectsOf(model, namedCode).filter(
      ({ id, testCases }) => only.has(id) && testCases.some((each) => backed.has(each)),
    );
    if (subjects.length === 0)
      throw inputError("nothing-to-mutate", { cause: `no test backs ${abridged([...only]) || "a requirement"}` });
    await (await import("./stryker/mutate.js")).mutate(project, { model, subjects, results }, { ...options, ids });
  }

  const isGated = (id: string): boolean => only.has(id);
  const assessment = await assess(
    project,
    { ...freshness, model, namedCode, reports, results, only, isGated },
    options,
  );
  const broken = [...reports.flatMap(({ runErrors }) => runErrors), ...freshness.runErrors].map(
    ({ message }) => message,
  );
  const gateFailures = [...new Set(broken), ...freshness.gateFailures, ...assessment.gateFailures];
  const requirements = model.requirements.flatMap(({ id, title }) => {
    const assessed = assessment.requirements.get(id);
    return assessed ? [[id, { title, ...assessed }] as const] : [];
  });
  const kept = { version: 1, requirements: Object.fromEntries(requirements) } as const;
  project.files.write(join(dirname(project.modelPath(options.model)), ".loom", "strength.json"), json(kept), {
    durable: false,
  });
  return {
    ...kept,
    root: project.files.shown(project.root),
    ok: gateFailures.length === 0,
    gateFailures,
    optOuts: [...freshness.optOuts, ...assessment.optOuts],
    warnings: [...warnings, ...gathered.warnings, ...freshness.warnings, ...assessment.warnings],
  };
}

function measures({ adapter }: ReportSource): boolean {
  return isMeasurement(adapter);
}

function knownId({ requirements }: RequirementsModel, typed: string): string {
  const [id, ids] = [typed.normalize(), requirements.map((requirement) => requirement.id)];
  if (ids.includes(id)) return id;
  throw inputError("invalid-usage", {
    cause: `There is no requirement ${quoted(id)}.${didYouMean(nearestName(id, ids))}`,
  });
}

/** Only the names and tags of the tests matter here, so a report need be neither fresh nor there. */
async function resultsAtHand(project: Project, given: readonly ReportSource[] = []): Promise<TestResult[]> {
  const flagged = given.filter((source) => !measures(source));
  const present = configuredSources(project).filter(
    (source) => !isMeasurement(source.adapter) && reportFiles(project.files, source).length > 0,
  );
  const { reports } = await (flagged.length > 0
    ? gatherReports(project, { reports: flagged })
    : gatherFrom(project, present));
  return reports.flatMap(({ results }) => results);
}
