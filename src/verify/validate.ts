import { type Diagnostic, diagnostic, diagnosticsOf, InputError, isError } from "../model/diagnostic.js";
import { type RequirementsModel, type SourceSummary, summariesOf } from "../model/requirements.js";
import { type CodeByReference, codeReferencesOf, resolveCode } from "../project/named-code.js";
import { type ModelOptions, openProject, type Project } from "../project/project.js";
import { enforceProofs } from "../proofs/evidence.js";
import { suspectWarnings } from "../signoff/approvals.js";
import { checkEvidence } from "./evidence.js";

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
  readonly sources?: readonly SourceSummary[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Says whether the model is consistent right now. Its errors are reported, not thrown. */
export async function validateModel(options: ModelOptions = {}): Promise<ValidationReport> {
  const project = await openProject(options, options.model);
  const path = project.modelPath(options.model);
  const { model, diagnostics: found } = await checkConsistency(project, path);
  const consistent = !found.some(isError);
  const recorded = consistent ? [...enforceProofs(project, model), ...suspectWarnings(project, model)] : [];
  const diagnostics = [...found, ...project.files.withSourceLines(recorded)];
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
    sources: summariesOf(model),
    diagnostics,
  };
}

export interface CheckedModel {
  readonly model: RequirementsModel;
  readonly namedCode: CodeByReference;
  readonly diagnostics: readonly Diagnostic[];
}

/** What is wrong with a model: within its own text, or in what it names outside it. */
export async function checkConsistency(project: Project, modelPath: string): Promise<CheckedModel> {
  const { model, diagnostics } = await project.modelWithErrors(modelPath);
  if (diagnostics.some(isError)) return { model, namedCode: new Map(), diagnostics };
  const code = await resolveCode(project, codeReferencesOf(model)).catch((error) => ({
    named: new Map(),
    diagnostics: diagnosticsOf(error),
  }));
  const outside = project.files.withSourceLines([...code.diagnostics, ...(await checkEvidence(project, model))]);
  const { requirements, tests, elements } = model;
  const empty = requirements.length + tests.length + elements.length === 0;
  return {
    model,
    namedCode: code.named,
    diagnostics: [...diagnostics, ...(empty ? [noRequirements(model)] : []), ...outside],
  };
}

/** Like `checkConsistency`, for a job that needs a sound model with requirements in it. */
export async function loadConsistentModel(project: Project, modelPath: string): Promise<CheckedModel> {
  const checked = await checkConsistency(project, modelPath);
  if (checked.diagnostics.some(isError)) throw new InputError(checked.diagnostics);
  if (checked.model.requirements.length === 0) throw new InputError([noRequirements(checked.model)]);
  return checked;
}

function noRequirements({ files: [file = ""] }: RequirementsModel): Diagnostic {
  return diagnostic("no-requirements", undefined, { file });
}

/** The errors that `ddd validate` finds in a model. */
export async function modelErrors(project: Project, modelPath: string): Promise<Diagnostic[]> {
  return (await checkConsistency(project, modelPath)).diagnostics.filter(isError);
}
