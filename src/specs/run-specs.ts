import { inputError } from "../model/diagnostic.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import { conclude, startRun } from "./conclude.js";
import { documentsUnder, readInputs } from "./inputs.js";
import { orVoidReport } from "./records.js";
import type { SpecsReport } from "./report.js";
import { supervise } from "./run/supervise.js";

export interface RunSpecsOptions extends ProjectOptions {
  /** Only the documents at or under these paths. */
  readonly paths?: readonly string[];
  /** Only the examples whose headings or sentences contain this text, in any case. */
  readonly grep?: string;
  /** Make the documents as they are now the baseline. */
  readonly acceptDrift?: boolean;
  /** Given what the steps print. Without it that is dropped. */
  readonly onOutput?: (chunk: Uint8Array) => void;
}

export async function runSpecs(options: RunSpecsOptions = {}): Promise<SpecsReport> {
  return runSpecsIn(await openProject(options), options);
}

export async function runSpecsIn(project: Project, options: RunSpecsOptions = {}): Promise<SpecsReport> {
  const { paths = [], grep, acceptDrift = false } = options;
  const filtered = paths.length > 0 || grep !== undefined;
  if (filtered && acceptDrift) {
    throw inputError("invalid-usage", { cause: "--accept-drift needs a full run. Leave out the paths and --grep." });
  }
  const inputs = await orVoidReport(project, () => readInputs(project));
  const files = paths.length > 0 ? documentsUnder(project, paths, inputs) : undefined;
  const start = await startRun(project);
  project.progress("Running the executable markdown");
  const { outline, runs } = await supervise(project, inputs, { files, grep }, options.onOutput);
  return conclude(project, outline, runs, { filtered, acceptDrift, files, start });
}
