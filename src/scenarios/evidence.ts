import { groupBy, uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, diagnosticsOf } from "../model/diagnostic.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import type { TestResult } from "../model/results.js";
import type { Evaluation, EvidenceContext, EvidenceProvider } from "../project/evidence-provider.js";
import type { Project } from "../project/project.js";
import { bindScenarios } from "./bind.js";
import { CucumberRuns } from "./cucumber-runs.js";
import { FeatureFiles, type ScenarioEvidence } from "./feature-files.js";
import { NodeIndex } from "./nodes.js";
import { outcomeOfScenarios } from "./outcome.js";

export const provider: EvidenceProvider<ScenarioEvidence> = {
  name: (entry) => (entry.kind === "scenario" ? entry.name : entry.file),
  check,
  evaluate,
};

/** Finds `scenario` and `feature` evidence that names nothing, and faults in the features that it names. */
async function check(entries: readonly ScenarioEvidence[], project: Project): Promise<Diagnostic[]> {
  const features = new FeatureFiles(project);
  const found = entries.flatMap((entry) => {
    try {
      features.scenariosOf(entry);
      return features.featureOf(entry).warnings;
    } catch (error) {
      return diagnosticsOf(error);
    }
  });
  return uniqueBy(found, ({ message, location }) => JSON.stringify([message, location]));
}

/** Judges `scenario` and `feature` evidence by the reports. */
async function evaluate(
  entries: readonly ScenarioEvidence[],
  project: Project,
  { reports }: EvidenceContext,
): Promise<Evaluation> {
  const features = new FeatureFiles(project);
  const results = reports.flatMap((report) => report.results);
  const nodes = new NodeIndex(results);
  const runs = new CucumberRuns(results, (file) => project.files.kind(file) === "file");
  const outcomes = new Map<ScenarioEvidence, EvidenceOutcome>();
  const usedResults: TestResult[] = [];
  const warnings: Diagnostic[] = [];

  for (const [node, ofNode] of groupBy(entries, (entry) => entry.node?.replace(/^spec:/, ""))) {
    for (const warning of node === undefined ? [] : nodes.nearMisses(node)) warnings.push(warning);
    for (const [feature, sharing] of groupBy(ofNode, (entry) => features.featureOf(entry))) {
      const claims = node === undefined ? runs.claimsOf(feature) : nodes.claimsOf(node);
      const bound = new Map(bindScenarios(feature.scenarios, claims).scenarios.map((each) => [each.key, each]));
      for (const { key, matchedKey, location, results: own } of bound.values()) {
        for (const result of own) usedResults.push(result);
        if (matchedKey) warnings.push(diagnostic("probable-title-mismatch", { key, matchedKey }, location));
      }
      for (const entry of sharing) {
        const scenarios = features.scenariosOf(entry).flatMap(({ key }) => bound.get(key) ?? []);
        outcomes.set(entry, outcomeOfScenarios(scenarios, { node, ran: claims.length > 0 }));
      }
    }
  }
  return { outcomes: entries.flatMap((entry) => outcomes.get(entry) ?? []), usedResults, warnings };
}
