import { resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import * as z from "zod/mini";
import { reportSourceSchema } from "../host/configuration.js";
import type { Files } from "../host/files.js";
import { checkSettings } from "../host/settings.js";
import { uniqueBy } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import type { ReportSource, RunError } from "../model/results.js";
import { counted } from "../model/wording.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import { type GatheredReports, gatherFrom, gatherReports } from "../results/index.js";
import { type Binding, bindScenarios, type ScenarioBridge, type ScenarioState } from "./bind.js";
import { CucumberRuns, NodeIndex } from "./candidates.js";
import { parseFeature } from "./feature.js";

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
  const candidates = uniqueBy([...runs.candidatesFor(feature), ...nodes.candidatesFor(node)], ({ result }) => result);
  const runErrors = reports.flatMap((report) => report.runErrors);
  const bridge = summariseBinding(node, bindScenarios(feature.scenarios, candidates), runErrors);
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

interface ScenarioOptOuts {
  /** Accepts a scenario whose tests were skipped. */
  readonly allowSkipped?: boolean;
  /** Accepts a run that broke outside its tests. */
  readonly allowRunErrors?: boolean;
}

function summariseBinding(node: string, binding: Binding, runErrors: readonly RunError[]): ScenarioBridge {
  const scenarios = binding.scenarios.map(({ results: _results, ...scenario }) => scenario);
  const count = (wanted: ScenarioState): number => scenarios.filter(({ state }) => state === wanted).length;
  return {
    node,
    total: scenarios.length,
    bound: scenarios.length - count("unbound"),
    pass: count("pass"),
    fail: count("fail"),
    skip: count("skip"),
    unbound: count("unbound"),
    scenarios,
    extras: binding.extras,
    mismatches: scenarios.flatMap(({ key, matchedKey }) => (matchedKey === undefined ? [] : { key, matchedKey })),
    runErrors,
  };
}

/** Passes only when every scenario is bound and passing, in a run that did not break. */
function gateScenarios(bridge: ScenarioBridge, allowed: ScenarioOptOuts): Omit<Gated, "warnings"> {
  const { node, fail, skip, unbound, runErrors, bound, extras } = bridge;
  const gateFailures: string[] = [];
  const optOuts: string[] = [];
  const waivable = (what: string, advice: string, flag: string, waived: boolean | undefined): void => {
    if (waived) optOuts.push(`${flag} accepted ${what}.`);
    else gateFailures.push(`${what}. ${advice}, or pass ${flag}.`);
  };

  if (fail > 0) gateFailures.push(`${counted(fail, "scenario")} failing.`);
  if (unbound > 0) {
    const cause =
      bound === 0 && extras.length === 0
        ? `No test in the reports stands under a group called "spec:${node}".`
        : `Give a test under "spec:${node}" the scenario's exact title.`;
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
