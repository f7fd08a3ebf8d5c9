import type { Project } from "../host/project.js";
import { type Diagnostic, diagnostic, InputError, isError } from "../model/diagnostic.js";
import type { RequirementsModel } from "../model/requirements.js";
import { evidenceOfKind } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { recallIntent, recallModel } from "../project/recall.js";
import { resolveCodeReferences } from "./code-references.js";
import type { NamedFiles } from "./traceability.js";

export interface CheckedModel {
  readonly model: RequirementsModel;
  readonly namedFiles: NamedFiles;
  readonly diagnostics: readonly Diagnostic[];
}

/** What is wrong with a model: within its own text, or in what it names outside it. */
export async function checkConsistency(project: Project, modelPath: string): Promise<CheckedModel> {
  const { model, diagnostics } = await recallModel(project, modelPath);
  if (diagnostics.some(isError)) return { model, namedFiles: new Map(), diagnostics };
  const outside = await checkOutsideNames(project, model);
  const { requirements, tests, elements } = model;
  const empty = requirements.length + tests.length + elements.length === 0;
  return {
    model,
    namedFiles: outside.namedFiles,
    diagnostics: [...diagnostics, ...(empty ? [noRequirements(model)] : []), ...outside.diagnostics],
  };
}

/** The code, concerns, scenarios and documents that a model names must exist. */
export async function checkOutsideNames(
  project: Project,
  model: RequirementsModel,
): Promise<Omit<CheckedModel, "model">> {
  let namedFiles: NamedFiles = new Map();
  const checks: (() => Promise<readonly Diagnostic[]>)[] = [
    async () => {
      const resolved = await resolveCodeReferences(project, model);
      namedFiles = resolved.namedFiles;
      return resolved.diagnostics;
    },
    () => unknownConcerns(project, model),
    async () => {
      const entries = evidenceOfKind(model, "scenario", "feature");
      return entries.length === 0
        ? []
        : (await import("../scenarios/evidence.js")).checkScenarioEvidence(project, entries);
    },
    async () => {
      const entries = evidenceOfKind(model, "spec");
      return entries.length === 0 ? [] : (await import("../specs/evidence.js")).checkSpecEvidence(project, entries);
    },
  ];
  const found: (readonly Diagnostic[])[] = [];
  for (const check of checks) found.push(await check().catch(diagnosticsOf));
  return { namedFiles, diagnostics: project.files.withSourceLines(found.flat()) };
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

async function unknownConcerns(project: Project, model: RequirementsModel): Promise<Diagnostic[]> {
  const entries = evidenceOfKind(model, "concern");
  if (entries.length === 0) return [];
  const { intent } = await recallIntent(project, project.intentPath());
  const names = new Set(intent.concerns.map(({ name }) => name));
  const folder = project.files.shown(project.intentPath());
  return entries
    .filter(({ name }) => !names.has(name))
    .map(({ name, location }) =>
      diagnostic("unknown-concern-evidence", { name, folder, suggestion: nearestName(name, names) }, location),
    );
}

/** A named file that cannot be used makes the model inconsistent, and the other checks still have their say. */
function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof InputError) return error.diagnostics;
  throw error;
}
