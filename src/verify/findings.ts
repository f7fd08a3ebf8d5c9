import type { IntentReport } from "../architecture/api.js";
import type { Project } from "../host/project.js";
import { type Diagnostic, inputError } from "../model/diagnostic.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import type { Evidence, RequirementsModel } from "../model/requirements.js";
import { evidenceOfKind } from "../model/requirements.js";
import type { TestResult } from "../model/results.js";
import { proofStandings } from "../proofs/evidence.js";
import { gatherReports, type ReportOptions } from "../results/gather.js";
import { driftTestName } from "../specs/report.js";
import type { Findings } from "./judge.js";

export interface GatheredFindings extends Findings {
  /** The check of the concerns that the model names. */
  readonly architecture?: IntentReport;
  readonly warnings: readonly Diagnostic[];
}

/** Collects every kind of evidence that the model names, loading only the means that it needs. */
export async function gatherFindings(
  project: Project,
  model: RequirementsModel,
  options: ReportOptions,
): Promise<GatheredFindings> {
  const { run = false } = options;
  const proofs = proofStandings(project, model);
  const { reports, warnings: reportWarnings } = await gatherReports(project, options);
  if (reports.length === 0 && needsTestResults(model)) throw inputError("no-report", undefined);

  const outcomes = new Map<Evidence, EvidenceOutcome>();
  const record = (found: ReadonlyMap<Evidence, EvidenceOutcome>): void => {
    for (const [entry, outcome] of found) outcomes.set(entry, outcome);
  };
  let warnings: readonly Diagnostic[] = reportWarnings;
  const boundResults = new Set<TestResult>();
  let architecture: IntentReport | undefined;

  const scenarios = evidenceOfKind(model, "scenario", "feature");
  if (scenarios.length > 0) {
    const { scenarioOutcomes } = await import("../scenarios/evidence.js");
    const bound = await scenarioOutcomes(project, scenarios, reports);
    record(bound.outcomes);
    for (const result of bound.used) boundResults.add(result);
    warnings = [...warnings, ...bound.warnings];
  }
  const specs = evidenceOfKind(model, "spec");
  if (specs.length > 0) {
    const { specOutcomes } = await import("../specs/evidence.js");
    record(await specOutcomes(project, specs, { run }));
    // Under vitest each example is a test too. Its document speaks for it, so it is no stranger to the model.
    const documents = new Set(specs.map(({ file }) => project.fromRoot(project.path(file))));
    for (const result of reports.flatMap(({ results }) => results)) {
      if (documents.has(result.ancestors?.[0] ?? "") || result.name === driftTestName) boundResults.add(result);
    }
  }
  const commands = evidenceOfKind(model, "command");
  if (run && commands.length > 0) {
    const { commandOutcomes } = await import("../criteria/evidence.js");
    record(await commandOutcomes(project, commands));
  }
  const concerns = evidenceOfKind(model, "concern");
  if (concerns.length > 0) {
    const { concernOutcomes } = await import("../architecture/evidence.js");
    const checked = await concernOutcomes(
      project,
      concerns.map(({ name }) => name),
      { graph: true },
    );
    for (const entry of concerns) {
      const outcome = checked.outcomes.get(entry.name);
      if (outcome) outcomes.set(entry, outcome);
    }
    architecture = checked.report;
    warnings = [...warnings, ...checked.report.warnings];
  }
  return { reports, outcomes, boundResults, proofs, architecture, warnings };
}

/** A model with no evidence of any other kind has only test results to be verified by. */
function needsTestResults(model: RequirementsModel): boolean {
  return (
    model.tests.some(({ testCase }) => testCase !== undefined) ||
    evidenceOfKind(model, "test", "tagged", "scenario", "feature").length > 0 ||
    (evidenceOfKind(model, "spec", "concern", "command").length === 0 && !model.requirements.some(({ proof }) => proof))
  );
}
