import { resolve } from "node:path";
import { uniqueBy } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import { type GatheredReports, gatherFrom, gatherReports } from "../results/gather.js";
import { bindScenarios } from "./bind.js";
import type { ScenarioBridge } from "./binding.js";
import { readBridgeConfiguration } from "./bridge-configuration.js";
import { CucumberRuns } from "./cucumber-runs.js";
import { parseFeature } from "./feature.js";
import { gateScenarios, type ScenarioOptOuts, summariseBinding } from "./gate.js";
import { NodeIndex } from "./nodes.js";

export interface CheckScenariosOptions extends ProjectOptions, ScenarioOptOuts {
  /** The `.feature` file, relative to `featureRoot`. */
  readonly feature: string;
  /** Its tests stand under a group called `spec:<node>`. */
  readonly node: string;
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
}

export interface CheckScenariosReport extends ScenarioBridge, Gated {}

const defaultConfig = ".agents/sdd/scenario-bridge.toml";

/** Binds each scenario of a feature to the tests that prove it. It writes nothing. */
export async function checkScenarios(options: CheckScenariosOptions): Promise<CheckScenariosReport> {
  const { root = ".", featureRoot = root } = options;
  const node = options.node.replace(/^spec:/, "");
  if (node.trim() === "") throw inputError("invalid-usage", { cause: "The node must have a name, such as shop/cart." });
  const project = await openProject(options, root);
  const { files } = project;
  const path = resolve(files.absolute(featureRoot), options.feature);
  const feature = parseFeature(files.readText(path, "feature"), files.shown(path));

  const { reports, warnings } = await gatherSources(project, files.absolute(root), options);
  const results = reports.flatMap((report) => report.results);
  const nodes = new NodeIndex(results);
  const runs = new CucumberRuns(results, (file) => files.kind(file) === "file");
  const claims = uniqueBy([...runs.claimsOf(feature), ...nodes.claimsOf(node)], ({ result }) => result);
  const runErrors = reports.flatMap((report) => report.runErrors);
  const bridge = summariseBinding(node, bindScenarios(feature.scenarios, claims), runErrors);
  return {
    ...bridge,
    ...gateScenarios(bridge, options),
    warnings: [...feature.warnings, ...warnings, ...nodes.nearMisses(node)],
  };
}

async function gatherSources(project: Project, root: string, options: CheckScenariosOptions): Promise<GatheredReports> {
  const { report, config, run } = options;
  if (report !== undefined) return gatherFrom(project, root, [{ adapter: "junit", reportPath: report }]);
  const path = resolve(root, config ?? defaultConfig);
  if (config !== undefined || project.files.kind(path)) {
    return gatherFrom(project, root, readBridgeConfiguration(project.files, path), run);
  }
  const gathered = await gatherReports(project, { run });
  if (gathered.reports.length === 0) throw inputError("no-scenario-source", { config: project.files.shown(path) });
  return gathered;
}
