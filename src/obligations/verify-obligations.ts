import type { EngineOptions } from "../model/obligations.js";
import { openProject, type ProjectOptions } from "../project/project.js";
import { decideCompiled } from "./decide-obligations.js";
import { readFolder } from "./folder-reader.js";
import type { ObligationsReport } from "./gate.js";
import { defaultFolder } from "./manifest.js";

export interface VerifyObligationsOptions extends ProjectOptions, EngineOptions {
  /** The folder that `compileObligations` wrote. Default: `.loom/obligations`. */
  readonly obligations?: string;
}

/** Decides the obligations in a compiled folder. */
export async function verifyObligations(options: VerifyObligationsOptions = {}): Promise<ObligationsReport> {
  const project = await openProject(options, options.obligations);
  const folder = project.files.absolute(options.obligations ?? project.path(defaultFolder));
  const report = await decideCompiled(project, readFolder(project.files, folder), options);
  if (report.obligations.length > 0) return report;
  const empty = `${project.files.shown(folder)} holds no obligations`;
  if (options.allowSkipped) return { ...report, optOuts: [`${empty}, which --allow-skipped allows.`] };
  return { ...report, ok: false, gateFailures: [`${empty}. Give an apply a spec to refine, or pass --allow-skipped.`] };
}
