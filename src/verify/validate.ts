import { type Diagnostic, isError } from "../model/diagnostic.js";
import { type ModelOptions, openProject } from "../project/project.js";
import { enforceProofs } from "../proofs/evidence.js";
import { checkConsistency } from "./consistency.js";

export interface ValidationReport {
  readonly version: 1;
  /** It is consistent, and its proofs are as `proofs.enforce` demands. */
  readonly ok: boolean;
  readonly consistent: boolean;
  readonly model: string;
  readonly summary: {
    readonly requirements: number;
    readonly solutions: number;
    readonly testCases: number;
    readonly tests: number;
  };
  readonly diagnostics: readonly Diagnostic[];
}

/** Says whether the model is consistent right now. Its errors are reported, not thrown. */
export async function validateModel(options: ModelOptions = {}): Promise<ValidationReport> {
  const project = await openProject(options, options.model);
  const path = project.modelPath(options.model);
  const { model, diagnostics: found } = await checkConsistency(project, path);
  const consistent = !found.some(isError);
  const diagnostics = consistent ? [...found, ...project.files.withSourceLines(enforceProofs(project, model))] : found;
  const { requirements, solutions, testCases, tests } = model;
  return {
    version: 1,
    ok: !diagnostics.some(isError),
    consistent,
    model: project.files.shown(path),
    summary: {
      requirements: requirements.length,
      solutions: solutions.length,
      testCases: testCases.length,
      tests: tests.length,
    },
    diagnostics,
  };
}
