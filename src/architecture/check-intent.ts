import type { IntentReport } from "../model/architecture.js";
import type { EngineOptions } from "../model/obligations.js";
import type { CodebaseOptions } from "../project/project.js";
import { checkRules } from "./check-rules.js";
import type { GatePolicy } from "./gate.js";
import { moduleGraph } from "./module-graph.js";
import { withObligations } from "./obligations.js";
import { type IntentOptions, type OpenIntent, openIntent } from "./open-intent.js";

export interface CheckIntentOptions extends IntentOptions, CodebaseOptions, GatePolicy, EngineOptions {
  /** Record today's violations, so that later runs fail only on new ones. Default: false. */
  readonly updateBaseline?: boolean;
  /** Whether to decide the obligations of `apply … refines` too. Default: true. */
  readonly obligations?: boolean;
  /** Whether the report should hold the module graph, which takes reading every file. Default: false. */
  readonly graph?: boolean;
}

/** Holds the code to its concerns: their rules, their obligations and their revisit triggers. */
export async function checkIntent(options: CheckIntentOptions = {}): Promise<IntentReport> {
  return checkOpenIntent(await openIntent(options), options);
}

export async function checkOpenIntent(
  { project, concerns, warnings, everyConcern }: OpenIntent,
  options: CheckIntentOptions,
): Promise<IntentReport> {
  project.progress("Checking the architecture");
  const codebase = await project.codebase(options);
  const rules = await checkRules(project, codebase, concerns, { ...options, everyConcern });
  const graph = options.graph ? moduleGraph(codebase.index, concerns, rules.violations) : undefined;
  codebase.save();
  const report = { ...rules, warnings: [...warnings, ...rules.warnings], graph };
  return options.obligations === false ? report : withObligations(project, concerns, report, options);
}
