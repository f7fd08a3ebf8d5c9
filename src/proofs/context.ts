import { currentAuthor, headCommit } from "../host/git.js";
import { type Diagnostic, InputError, inputError, isError } from "../model/diagnostic.js";
import type { Requirement, RequirementsModel } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { openProject, type Project } from "../project/project.js";
import { claimOf } from "./claim.js";
import { type SurveyedProof, surveyProofs } from "./evidence.js";
import { judgesFor } from "./judges.js";
import { Ledger } from "./ledger.js";
import { Observer, pathsOf } from "./observer.js";
import type { ModelCheck, ProofOptions } from "./report.js";

/** A model, as far as it could be read, and the means to run and record its proofs. */
export interface ProofContext {
  readonly project: Project;
  readonly model: RequirementsModel;
  readonly modelErrors: readonly Diagnostic[];
  readonly observer: Observer;
  readonly ledger: Ledger;
}

export async function openProofContext(options: ProofOptions, checkModel: ModelCheck): Promise<ProofContext> {
  const project = await openProject(options, options.model);
  const modelPath = project.modelPath(options.model);
  const [{ model, diagnostics }, commit = null, actor] = await Promise.all([
    project.modelWithErrors(modelPath),
    headCommit(project.root),
    currentAuthor(project.root),
  ]);
  const modelErrors = diagnostics.filter(isError);
  const circumstances = { head: commit, modelIsBroken: modelErrors.length > 0 };
  const observer = new Observer(project, judgesFor(project, modelPath, checkModel), circumstances);
  return { project, model, modelErrors, observer, ledger: new Ledger(project, { actor, commit }) };
}

export function requirementNamed(
  { model, modelErrors }: Pick<ProofContext, "model" | "modelErrors">,
  id: string,
): Requirement {
  const found = model.requirements.find((requirement) => requirement.id.normalize("NFC") === id.normalize("NFC"));
  if (found) return found;
  // The requirement may well be there, in the part that could not be read.
  if (modelErrors.length > 0) throw new InputError(modelErrors);
  const ids = model.requirements.map((requirement) => requirement.id);
  throw inputError("unknown-proof", { id, suggestion: nearestName(id, ids) });
}

/** Asking for a proof by name says that it should be there, whatever the requirement's status. */
export function proofNamed(
  context: Pick<ProofContext, "project" | "model" | "modelErrors">,
  id: string,
): SurveyedProof {
  const requirement = requirementNamed(context, id);
  const [proof] = surveyProofs(context.project, [{ ...requirement, status: "Done" }]);
  if (!proof) throw inputError("no-proof-plan", requirement, requirement.location);
  return proof;
}

/** Refuses a plan that names a path outside the project, before anything is run. */
export function confinePlan(project: Project, requirement: Requirement): void {
  for (const path of pathsOf(claimOf(requirement))) project.confinedPath(path, requirement.proof?.location);
}
