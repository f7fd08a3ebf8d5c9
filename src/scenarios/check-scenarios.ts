import { resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import * as z from "zod/mini";
import { reportSourceSchema } from "../host/configuration.js";
import { Files, relativePath } from "../host/files.js";
import { foldersFrom } from "../host/project-folder.js";
import { checkSettings } from "../host/settings.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import type { FreshnessOptions, Gated } from "../model/gate.js";
import type { ReportSource, RunError } from "../model/results.js";
import { abridged, counted } from "../model/wording.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import {
  checkFreshness,
  type GatheredReports,
  gatherFrom,
  gatherReports,
  type ReportsFreshness,
} from "../results/index.js";
import type { FeatureBinding, ScenarioBinding, ScenarioCounts } from "./bind.js";
import { bindScenarios, type ScenarioBridge, type ScenarioState } from "./bind.js";
import { CucumberRuns, NodeIndex } from "./candidates.js";
import type { Feature } from "./feature.js";
import { parseFeature } from "./feature.js";

interface ScenarioOptions extends ProjectOptions, FreshnessOptions {
  /** Where `config`, `report` and the sources' paths start, and their commands run. Default: the working directory. */
  readonly root?: string;
  /** Default: `root`. */
  readonly featureRoot?: string;
  /** Default: `.agents/sdd/scenario-bridge.toml` if there is one, else the configured `reports`. */
  readonly config?: string;
  /** A JUnit report to read in place of any configuration. */
  readonly report?: string;
  /** Starts each source's command first. */
  readonly run?: boolean;
  /** Accepts a scenario whose tests were skipped. */
  readonly allowSkipped?: boolean;
  /** Accepts a run that broke outside its tests. */
  readonly allowRunErrors?: boolean;
}

export interface CheckScenariosOptions extends ScenarioOptions {
  /** The `.feature` file, relative to `featureRoot`. */
  readonly feature: string;
  /** Its tests stand under a group called `spec:<node>`. Default: what the feature's `@spec:<node>` tag names. */
  readonly node?: string;
}

export interface CheckScenariosReport extends ScenarioBridge, Gated {}

export interface CheckFeaturesOptions extends ScenarioOptions {
  /** Files, folders and globs, relative to `featureRoot`. */
  readonly features: readonly string[];
  /** The node of them all. Default: each one's `@spec:<node>` tag, else its path below the folder, less `.feature`. */
  readonly node?: string;
}

export interface CheckFeaturesReport extends ScenarioCounts, Gated {
  readonly features: readonly FeatureBinding[];
  readonly runErrors: readonly RunError[];
}

/** Binds each scenario of a feature to the tests that prove it. It writes nothing. */
export async function checkScenarios(options: CheckScenariosOptions): Promise<CheckScenariosReport> {
  const project = await openProject(options, options.root);
  const feature = openFeature(project, { path: pathOf(options.feature, options) }, options);
  const { features, ...report } = await bindFeatures(project, [feature], options);
  const [{ file: _file, ...binding }] = features as [FeatureBinding];
  return { ...binding, ...report };
}

/** Like `checkScenarios` for many features, with one run of the tests and one gate. */
export async function checkFeatures(options: CheckFeaturesOptions): Promise<CheckFeaturesReport> {
  if (options.features.length === 0) throw inputError("invalid-usage", { cause: "Name at least one feature." });
  const project = await openProject(options, options.root);
  const found = options.features.flatMap((given) => featuresAt(project, pathOf(given, options)));
  const features = uniqueBy(found, ({ path }) => path).map((file) => openFeature(project, file, options));
  return bindFeatures(project, features, options);
}

/** Whether what was given as a feature is a folder or a glob. A name that exists is never taken for a glob. */
export function namesSeveral(given: string, options: ScenarioOptions): boolean {
  return isSeveral(new Files(options.cwd ?? "."), pathOf(given, options));
}

function isSeveral(files: Files, path: string): boolean {
  const kind = files.kind(path);
  return kind ? kind === "folder" : /[*?[{]/.test(relativePath(folderOf(files, path), path));
}

/** The path itself if it is a folder, else the nearest that exists above it. */
function folderOf(files: Files, path: string): string {
  return foldersFrom(path).find((folder) => files.kind(folder) === "folder") ?? path;
}

function pathOf(given: string, { cwd = ".", root = ".", featureRoot = root }: ScenarioOptions): string {
  return resolve(cwd, featureRoot, given);
}

interface FeatureFile {
  readonly path: string;
  /** Its path below the folder that it was found in, less `.feature`. */
  readonly defaultNode?: string;
}

function featuresAt({ files }: Project, given: string): FeatureFile[] {
  if (!isSeveral(files, given)) return [{ path: given }];
  const folder = folderOf(files, given);
  const glob = folder === given ? "**/*.feature" : relativePath(folder, given);
  const paths = files.glob([glob], folder).filter((path) => path.endsWith(".feature"));
  if (paths.length === 0) throw inputError("no-features", { path: files.shown(given) });
  return paths.map((path) => ({ path, defaultNode: relativePath(folder, path).slice(0, -".feature".length) }));
}

type FeatureOfNode = Feature & { readonly node: string };

function openFeature(
  { files }: Project,
  { path, defaultNode }: FeatureFile,
  options: { readonly node?: string },
): FeatureOfNode {
  const feature = parseFeature(files.readText(path, "feature"), files.shown(path));
  const node = options.node?.replace(/^spec:/, "") ?? feature.node ?? defaultNode;
  if (node?.trim()) return { ...feature, node };
  const cause =
    node === undefined
      ? `${feature.file} needs a node. Pass --node, or tag the feature with @spec:<node>.`
      : "The node must have a name, such as shop/cart.";
  throw inputError("invalid-usage", { cause });
}

async function bindFeatures(
  project: Project,
  given: readonly FeatureOfNode[],
  options: ScenarioOptions,
): Promise<CheckFeaturesReport> {
  const { reports, warnings, freshness } = await gatherSources(project, options);
  const results = reports.flatMap((report) => report.results);
  const runErrors = uniqueBy(
    [...reports.flatMap((report) => report.runErrors), ...(freshness?.runErrors ?? [])],
    (error) => JSON.stringify(error),
  );
  const nodes = new NodeIndex(results);
  const runs = new CucumberRuns(results, (file) => project.files.kind(file) === "file");
  const byNode = groupBy(given, ({ node }) => node);
  const features = [...byNode].flatMap(([node, sharing]) => {
    // A test is no extra when another feature of its node has its scenario.
    const taken = new Set<string>();
    const bindings = sharing.map((feature) => {
      const candidates = uniqueBy(
        [...runs.candidatesFor(feature), ...nodes.candidatesFor(node)],
        ({ result }) => result,
      );
      const binding = bindScenarios(feature.scenarios, candidates);
      for (const { key, matchedKey } of binding.scenarios) taken.add((matchedKey ?? key).normalize());
      return { file: feature.file, ...binding };
    });
    return bindings.map(({ file, scenarios, extras }): FeatureBinding => {
      const own = extras.filter((key) => !taken.has(key.normalize()));
      for (const key of own) taken.add(key.normalize());
      return {
        file,
        node,
        ...countsOf(scenarios),
        scenarios: scenarios.map(({ results: _results, ...scenario }) => scenario),
        extras: own,
        mismatches: scenarios.flatMap(({ key, matchedKey }) => (matchedKey === undefined ? [] : { key, matchedKey })),
      };
    });
  });
  const counts = countsOf(features.flatMap(({ scenarios }) => scenarios));
  return {
    ...counts,
    features,
    runErrors,
    ...gate(counts, features, runErrors, freshness, project.withGateDefaults(options)),
    warnings: [
      ...given.flatMap((feature) => feature.warnings),
      ...warnings,
      ...[...byNode.keys()].flatMap((node) => nodes.nearMisses(node)),
    ],
  };
}

function countsOf(scenarios: readonly ScenarioBinding[]): ScenarioCounts {
  const count = (wanted: ScenarioState): number => scenarios.filter(({ state }) => state === wanted).length;
  const [total, unbound] = [scenarios.length, count("unbound")];
  return { total, bound: total - unbound, pass: count("pass"), fail: count("fail"), skip: count("skip"), unbound };
}

/** Passes only when every scenario is bound and passing, in a run that did not break and is not stale. */
function gate(
  { fail, skip, unbound }: ScenarioCounts,
  features: readonly FeatureBinding[],
  runErrors: readonly RunError[],
  freshness: ReportsFreshness | undefined,
  allowed: ScenarioOptions,
): Omit<Gated, "warnings"> {
  const gateFailures = [...(freshness?.gateFailures ?? [])];
  const optOuts = [...(freshness?.optOuts ?? [])];
  const waivable = (what: string, advice: string, flag: string, waived: boolean | undefined): void => {
    if (waived) optOuts.push(`${flag} accepted ${what}.`);
    else gateFailures.push(`${what}. ${advice}, or pass ${flag}.`);
  };

  if (fail > 0) gateFailures.push(`${counted(fail, "scenario")} failing.`);
  if (unbound > 0) {
    const lacking = features.filter((feature) => feature.unbound > 0);
    const groups = abridged([...new Set(lacking.map(({ node }) => `"spec:${node}"`))]);
    const ran = new Set(features.filter(({ bound, extras }) => bound + extras.length > 0).map(({ node }) => node));
    const cause = lacking.some(({ node }) => ran.has(node))
      ? `Give a test under ${groups} the scenario's exact title.`
      : `No test in the reports stands under a group called ${groups}.`;
    gateFailures.push(`${counted(unbound, "scenario")} unbound. ${cause}`);
  }
  if (skip > 0)
    waivable(`${counted(skip, "scenario")} with a skipped test`, "Run it", "--allow-skipped", allowed.allowSkipped);
  if (runErrors.length > 0) {
    const what = `${counted(runErrors.length, "error")} outside any test`;
    waivable(what, "Mend the run", "--allow-run-errors", allowed.allowRunErrors);
  }
  return { ok: gateFailures.length === 0, gateFailures, optOuts };
}

const defaultConfig = ".agents/sdd/scenario-bridge.toml";

/** Only the project's configured reports have stamps. */
async function gatherSources(
  project: Project,
  options: ScenarioOptions,
): Promise<GatheredReports & { readonly freshness?: ReportsFreshness }> {
  const { root = ".", report, config, run, requireFresh } = options;
  const base = project.files.absolute(root);
  const path = resolve(base, config ?? defaultConfig);
  if (report === undefined && config === undefined && !project.files.kind(path)) {
    const gathered = await gatherReports(project, { run });
    if (gathered.reports.length === 0) throw inputError("no-scenario-source", { config: project.files.shown(path) });
    return {
      ...gathered,
      freshness: await checkFreshness(project, gathered.reports, project.withGateDefaults(options)),
    };
  }
  if (requireFresh) {
    const cause = "--require-fresh needs the reports of verification.config.json, since no others are stamped.";
    throw inputError("invalid-usage", { cause });
  }
  const sources =
    report === undefined
      ? readBridgeConfiguration(project.files, path).map((source) => ({ ...source, base }))
      : [{ adapter: "junit" as const, reportPath: report, base, flag: "--report" }];
  return gatherFrom(project, sources, run);
}

const schema = z.strictObject({ source: z.array(reportSourceSchema).check(z.minLength(1)) });

/** The `[[source]]` tables of `scenario-bridge.toml`. */
function readBridgeConfiguration(files: Files, path: string): ReportSource[] {
  const what = "bridge configuration";
  const file = files.shown(path);
  return checkSettings(schema, parseToml(files.readText(path, what), file), what, file).source;
}

function parseToml(text: string, file: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause = ""] = error.message.replace(/^Invalid TOML document: /, "").split("\n");
    throw inputError("malformed-toml", { cause }, { file, line: error.line, column: error.column });
  }
}
