import type { IntentReport } from "../model/architecture.js";
import { type Diagnostic, diagnosticsOf, inputError } from "../model/diagnostic.js";
import type { FreshnessOptions, Gated } from "../model/gate.js";
import { type Evidence, type EvidenceOf, evidenceOfKind, type RequirementsModel } from "../model/requirements.js";
import type { TestReport } from "../model/results.js";
import type { Backing } from "../model/verification.js";
import type { Evaluation, EvidenceProvider } from "../project/evidence-provider.js";
import type { Project } from "../project/project.js";
import { proofStandings } from "../proofs/evidence.js";
import { checkFreshness, gatherReports, Origins, type ReportOptions } from "../results/index.js";
import { readApprovals } from "../signoff/approvals.js";
import type { GatheredEvidence } from "./judge.js";

/**
 * Every kind of evidence but `test` and `tagged`, in the order of their turns. Each is loaded only when the model
 * uses it. Those two are joined last, by `judge`, since a result that no provider has used may be unknown.
 */
const providers = [
  provider(["scenario", "feature"], () => import("../scenarios/index.js")),
  provider(["spec"], () => import("../specs/evidence.js")),
  provider(["command"], () => import("../criteria/evidence.js")),
  provider(["manual"], () => import("../signoff/attestations.js")),
  provider(["concern"], () => import("../architecture/index.js")),
];

interface ListedProvider {
  readonly kinds: readonly Evidence["kind"][];
  readonly load: () => Promise<{ readonly provider: EvidenceProvider }>;
}

function provider<Kind extends Evidence["kind"]>(
  kinds: readonly Kind[],
  load: () => Promise<{ readonly provider: EvidenceProvider<EvidenceOf<Kind>> }>,
): ListedProvider {
  return { kinds, load };
}

async function* providersOf(model: RequirementsModel): AsyncGenerator<[EvidenceProvider, Evidence[]]> {
  for (const { kinds, load } of providers) {
    const entries = evidenceOfKind(model, ...kinds);
    if (entries.length > 0) yield [(await load()).provider, entries];
  }
}

/** The evidence that names something which does not exist, or cannot be used. */
export async function checkEvidence(project: Project, model: RequirementsModel): Promise<Diagnostic[]> {
  const found: (readonly Diagnostic[])[] = [];
  for await (const [provider, entries] of providersOf(model)) {
    found.push((await provider.check?.(entries, project).catch(diagnosticsOf)) ?? []);
  }
  return found.flat();
}

export interface EvidenceReport extends GatheredEvidence, Omit<Gated, "ok"> {
  /** The mutation and coverage reports. */
  readonly measurements: readonly TestReport[];
  /** The check of the concerns that the model names. */
  readonly architecture?: IntentReport;
}

/** Reads the test reports and the stored records, and asks each provider how its entries came out. */
export async function gatherEvidence(
  project: Project,
  model: RequirementsModel,
  options: ReportOptions & FreshnessOptions,
): Promise<EvidenceReport> {
  const approvals = readApprovals(project, model);
  const { reports, measurements, warnings } = await gatherReports(project, options, ["tests", "mutation", "coverage"]);
  if (reports.length === 0 && needsTestResults(model)) throw inputError("no-report", undefined);
  const [checkout, freshness] = await Promise.all([
    project.inputs.checkout(),
    checkFreshness(project, [...reports, ...measurements], options),
  ]);

  const context = { ...options, model, reports, run: options.run ?? false };
  const backing = new Map<Evidence, Backing>();
  const evaluations: Evaluation[] = [];
  for await (const [provider, entries] of providersOf(model)) {
    const evaluation = await provider.evaluate(entries, project, context);
    evaluations.push(evaluation);
    for (const [at, entry] of entries.entries()) {
      const outcome = evaluation.outcomes[at];
      if (outcome) backing.set(entry, { kind: entry.kind, name: provider.name(entry), ...outcome });
    }
  }
  const sources = [freshness, ...evaluations];
  const origins = new Origins(project, reports);
  return {
    reports,
    measurements,
    originOf: (result) => origins.of(result),
    refused: freshness.refused,
    runErrors: freshness.runErrors,
    provenance: { ...checkout, reports: freshness.provenance },
    // Last, since what has just run may have written their artifacts.
    proofs: proofStandings(project, model),
    approvals: approvals.standings,
    backing,
    usedResults: new Set(evaluations.flatMap(({ usedResults = [] }) => usedResults)),
    warnings: [...warnings, ...sources.flatMap((source) => source.warnings ?? []), ...approvals.orphans],
    gateFailures: sources.flatMap(({ gateFailures = [] }) => gateFailures),
    optOuts: sources.flatMap(({ optOuts = [] }) => optOuts),
    architecture: evaluations.find(({ architecture }) => architecture)?.architecture,
  };
}

/** A model with no evidence of any other kind has only test results to be verified by. */
function needsTestResults(model: RequirementsModel): boolean {
  return (
    model.tests.some(({ testCase }) => testCase !== undefined) ||
    evidenceOfKind(model, "test", "tagged", "scenario", "feature").length > 0 ||
    (model.testCases.every(({ evidence }) => evidence.length === 0) && !model.requirements.some(({ proof }) => proof))
  );
}
