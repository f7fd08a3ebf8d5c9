import { appendTo, groupBy, uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, diagnosticsOf, inputError } from "../model/diagnostic.js";
import { type EvidenceOutcome, worstOf } from "../model/evidence.js";
import type { EvidenceOf } from "../model/requirements.js";
import type { TestResult } from "../model/results.js";
import { nearestName } from "../model/suggestion.js";
import { quoted } from "../model/wording.js";
import type { Evaluation, EvidenceContext, EvidenceProvider } from "../project/evidence-provider.js";
import type { Project } from "../project/project.js";
import { type BoundScenario, bindScenarios, type Scenario } from "./bind.js";
import { CucumberRuns, NodeIndex } from "./candidates.js";
import { type Feature, parseFeature } from "./feature.js";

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

/** How `scenario` and `feature` evidence came out in the reports. */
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
      const candidates = node === undefined ? runs.candidatesFor(feature) : nodes.candidatesFor(node);
      const bound = new Map(bindScenarios(feature.scenarios, candidates).scenarios.map((each) => [each.key, each]));
      for (const { key, matchedKey, location, results: own } of bound.values()) {
        for (const result of own) usedResults.push(result);
        if (matchedKey) warnings.push(diagnostic("probable-title-mismatch", { key, matchedKey }, location));
      }
      for (const entry of sharing) {
        const scenarios = features.scenariosOf(entry).flatMap(({ key }) => bound.get(key) ?? []);
        outcomes.set(entry, outcomeOfScenarios(scenarios, { node, ran: candidates.length > 0 }));
      }
    }
  }
  return { outcomes: entries.flatMap((entry) => outcomes.get(entry) ?? []), usedResults, warnings };
}

type ScenarioEvidence = EvidenceOf<"scenario" | "feature">;

interface OpenFeature {
  readonly text: string;
  readonly feature: Feature;
  /** By name, and by `@id:<slug>`. */
  readonly named: ReadonlyMap<string, readonly Scenario[]>;
}

/** Checking a model and judging it both need its features. A file is parsed again only when its text has changed. */
const parsed = new WeakMap<Project, Map<string, OpenFeature>>();

/** Each suggestion reads every candidate, so only the first few mistakes get one. */
const mostSuggestions = 50;

/** The feature files that evidence names, each read once. Its methods throw an `InputError` at the evidence. */
class FeatureFiles {
  private readonly opened = new Map<string, OpenFeature>();
  private suggestions = 0;
  private featureFiles: string[] | undefined;

  constructor(private readonly project: Project) {}

  featureOf(entry: ScenarioEvidence): Feature {
    return this.open(entry).feature;
  }

  scenariosOf(entry: ScenarioEvidence): readonly Scenario[] {
    const { feature, named } = this.open(entry);
    if (entry.kind === "feature") return feature.scenarios;
    const { name, file: path, location } = entry;
    const found = named.get(name.normalize()) ?? [];
    if (found.length === 1) return found;
    const tagged = found.find(({ title }) => title !== name);
    if (tagged) throw inputError("ambiguous-scenario", { name, path, title: tagged.title }, location);
    throw inputError("unknown-scenario", { name, path, suggestion: this.suggest(name, () => named.keys()) }, location);
  }

  private open(entry: ScenarioEvidence): OpenFeature {
    const opened = this.opened.get(entry.file) ?? this.read(entry);
    this.opened.set(entry.file, opened);
    return opened;
  }

  private read({ file, location }: ScenarioEvidence): OpenFeature {
    const { project } = this;
    const path = project.path(file);
    if (project.files.kind(path) !== "file") {
      throw inputError("missing-feature", { path: file, suggestion: this.suggest(file, () => this.all()) }, location);
    }
    const text = project.files.readText(path, "feature");
    const known = parsed.get(project) ?? new Map<string, OpenFeature>();
    const earlier = known.get(path);
    if (earlier?.text === text) return earlier;
    const feature = parseFeature(text, project.files.shown(path));
    const opened = { text, feature, named: byName(feature.scenarios) };
    parsed.set(project, known.set(path, opened));
    return opened;
  }

  private all(): string[] {
    const { project } = this;
    this.featureFiles ??= project.files.search(["**/*.feature"], project.root).map((path) => project.fromRoot(path));
    return this.featureFiles;
  }

  private suggest(name: string, candidates: () => Iterable<string>): string | undefined {
    return ++this.suggestions > mostSuggestions ? undefined : nearestName(name, candidates());
  }
}

function byName(scenarios: readonly Scenario[]): Map<string, Scenario[]> {
  const named = new Map<string, Scenario[]>();
  for (const scenario of scenarios) {
    for (const name of new Set([scenario.name, scenario.title])) appendTo(named, name.normalize(), scenario);
  }
  return named;
}

interface BindingSource {
  /** Absent when the scenarios are bound to a Cucumber report. */
  readonly node?: string;
  /** The reports hold some result of the node or the feature. */
  readonly ran: boolean;
}

/** The worst of the scenarios that one piece of evidence names. */
function outcomeOfScenarios(scenarios: readonly BoundScenario[], source: BindingSource): EvidenceOutcome {
  const outcomes = scenarios.map((scenario) => outcomeOf(scenario, source));
  const worst = worstOf(outcomes) ?? { status: "missing" };
  const others = outcomes.filter(({ status }) => status !== "pass").length - 1;
  const flaky = scenarios.some(({ results }) => results.some((result) => result.flaky));
  return {
    ...worst,
    ...(others > 0 && source.ran && { message: `${worst.message}\n${others} more of its scenarios did not pass.` }),
    ...(flaky && { flaky }),
    results: scenarios.flatMap(({ results }) => results),
  };
}

function outcomeOf(scenario: BoundScenario, { node, ran }: BindingSource): EvidenceOutcome {
  const { name, title, state, reason, location } = scenario;
  const subject = `The scenario ${quoted(name)}`;
  if (state === "pass") return { status: state };
  if (state !== "unbound") {
    const message = `${subject} ${state === "fail" ? "failed" : "was skipped"}${reason?.message ? `: ${reason.message}` : "."}`;
    return { status: state, message, location: reason?.location ?? location };
  }
  if (node === undefined) {
    const message = ran
      ? `${subject} is not in the Cucumber report, though others of its feature are. Run it too.`
      : "No Cucumber report has this feature. Pass one with --from-cucumber, or name the `node` that its tests stand under.";
    return { status: ran ? "fail" : "missing", message, location };
  }
  const wrapper = quoted(`spec:${node}`);
  // The node's tests did run, so this is no partial run: nothing proves the scenario.
  const message = ran
    ? `${subject} has no test. Add one titled ${quoted(title)} under ${wrapper}.`
    : `No test in the reports stands under a group called ${wrapper}.`;
  return { status: ran ? "fail" : "missing", message, location };
}
