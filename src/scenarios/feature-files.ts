import { appendTo } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import type { EvidenceOf } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import type { Project } from "../project/project.js";
import type { Scenario } from "./binding.js";
import { type Feature, parseFeature } from "./feature.js";

export type ScenarioEvidence = EvidenceOf<"scenario" | "feature">;

interface Shelved {
  readonly text: string;
  readonly feature: Feature;
  /** By name, and by `@id:<slug>`. */
  readonly named: ReadonlyMap<string, readonly Scenario[]>;
}

/** Checking a model and judging it both need its features. A file is parsed again only when its text has changed. */
const parsed = new WeakMap<Project, Map<string, Shelved>>();

/** Each suggestion reads every candidate, so only the first few mistakes get one. */
const mostSuggestions = 50;

/** The feature files that evidence names, each read once. Its methods throw an `InputError` at the evidence. */
export class FeatureFiles {
  private readonly opened = new Map<string, Shelved>();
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

  private open(entry: ScenarioEvidence): Shelved {
    const shelved = this.opened.get(entry.file) ?? this.read(entry);
    this.opened.set(entry.file, shelved);
    return shelved;
  }

  private read({ file, location }: ScenarioEvidence): Shelved {
    const { project } = this;
    const path = project.path(file);
    if (project.files.kind(path) !== "file") {
      throw inputError("missing-feature", { path: file, suggestion: this.suggest(file, () => this.all()) }, location);
    }
    const text = project.files.readText(path, "feature");
    const known = parsed.get(project) ?? new Map<string, Shelved>();
    const earlier = known.get(path);
    if (earlier?.text === text) return earlier;
    const feature = parseFeature(text, project.files.shown(path));
    const shelved = { text, feature, named: byName(feature.scenarios) };
    parsed.set(project, known.set(path, shelved));
    return shelved;
  }

  private all(): string[] {
    const { project } = this;
    this.featureFiles ??= project.files.glob(["**/*.feature"], project.root).map((path) => project.fromRoot(path));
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
