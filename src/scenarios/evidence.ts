import type { Project } from "../host/project.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, InputError } from "../model/diagnostic.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import type { Evidence } from "../model/requirements.js";
import type { TestReport, TestResult } from "../model/results.js";
import { bindScenarios } from "./bind.js";
import { CucumberRuns } from "./cucumber-runs.js";
import { FeatureShelf, type ScenarioEvidence } from "./feature-files.js";
import { NodeIndex } from "./nodes.js";
import { outcomeOfScenarios } from "./outcome.js";

export interface ScenarioOutcomes {
  readonly outcomes: Map<Evidence, EvidenceOutcome>;
  /** The results that are bound to some scenario of the features named. */
  readonly used: Set<TestResult>;
  readonly warnings: Diagnostic[];
}

/** Finds `scenario` and `feature` evidence that names nothing, and faults in the features that it names. */
export function checkScenarioEvidence(project: Project, entries: readonly Evidence[]): Diagnostic[] {
  const shelf = new FeatureShelf(project);
  const found = scenarioEntries(entries).flatMap((entry) => {
    try {
      shelf.scenariosOf(entry);
      return shelf.featureOf(entry).warnings;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return error.diagnostics;
    }
  });
  return uniqueBy(found, ({ message, location }) => JSON.stringify([message, location]));
}

/** Judges `scenario` and `feature` evidence by the reports. */
export function scenarioOutcomes(
  project: Project,
  entries: readonly Evidence[],
  reports: readonly TestReport[],
): ScenarioOutcomes {
  const shelf = new FeatureShelf(project);
  const results = reports.flatMap((report) => report.results);
  const nodes = new NodeIndex(results);
  const runs = new CucumberRuns(results, (file) => project.files.kind(file) === "file");
  const judged: ScenarioOutcomes = { outcomes: new Map(), used: new Set(), warnings: [] };

  for (const [node, ofNode] of groupBy(scenarioEntries(entries), (entry) => entry.node?.replace(/^spec:/, ""))) {
    for (const warning of node === undefined ? [] : nodes.nearMisses(node)) judged.warnings.push(warning);
    for (const [feature, sharing] of groupBy(ofNode, (entry) => shelf.featureOf(entry))) {
      const claims = node === undefined ? runs.claimsOf(feature) : nodes.claimsOf(node);
      const bound = new Map(bindScenarios(feature.scenarios, claims).scenarios.map((each) => [each.key, each]));
      for (const { key, matchedKey, location, results: own } of bound.values()) {
        for (const result of own) judged.used.add(result);
        if (matchedKey) judged.warnings.push(diagnostic("probable-title-mismatch", { key, matchedKey }, location));
      }
      for (const entry of sharing) {
        const scenarios = shelf.scenariosOf(entry).flatMap(({ key }) => bound.get(key) ?? []);
        judged.outcomes.set(entry, outcomeOfScenarios(scenarios, { node, ran: claims.length > 0 }));
      }
    }
  }
  return judged;
}

function scenarioEntries(entries: readonly Evidence[]): ScenarioEvidence[] {
  return entries.filter((entry) => entry.kind === "scenario" || entry.kind === "feature");
}
