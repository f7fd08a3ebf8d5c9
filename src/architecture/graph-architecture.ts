import type { ModuleGraph } from "../model/architecture.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { CodebaseOptions } from "../project/project.js";
import { asWarning } from "./blind-spots.js";
import { checkStructure } from "./check-structure.js";
import { moduleGraph } from "./module-graph.js";
import { type IntentOptions, openIntent } from "./open-intent.js";

export interface GraphArchitectureOptions extends IntentOptions, CodebaseOptions {
  /** How many levels of modules to draw where no rule names a deeper one. Default: 1. */
  readonly depth?: number;
}

export interface GraphReport extends ModuleGraph {
  readonly warnings: readonly Diagnostic[];
}

/** The modules by layer, and their dependencies. An edge that breaks a rule is marked even if a baseline excuses it. */
export async function graphArchitecture(options: GraphArchitectureOptions = {}): Promise<GraphReport> {
  const { project, concerns, warnings } = await openIntent(options);
  project.progress("Reading the code");
  const codebase = await project.codebase(options);
  const { violations, blindSpots } = checkStructure(codebase.index, concerns);
  const graph = moduleGraph(codebase.index, concerns, violations, options.depth);
  codebase.save();
  return { ...graph, warnings: [...warnings, ...blindSpots.map(asWarning)] };
}
