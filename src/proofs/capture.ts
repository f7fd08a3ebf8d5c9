import { diagnostic, InputError, inputError } from "../model/diagnostic.js";
import { checksNothing, claimOf } from "./claim.js";
import { confinePlan, openProofContext, requirementNamed } from "./context.js";
import { type ModelCheck, type ProofOptions, type ProofReport, reportOf } from "./report.js";
import { findProof } from "./stored-proofs.js";
import { capture, isCaptured, resultOf } from "./verification.js";

export interface CaptureProofOptions extends ProofOptions {
  /** The requirement. */
  readonly id: string;
}

export async function captureProof(options: CaptureProofOptions, checkModel: ModelCheck): Promise<ProofReport> {
  const context = await openProofContext(options, checkModel);
  const { project, observer, ledger, modelErrors } = context;
  const requirement = requirementNamed(context, options.id);
  const { id, location } = requirement;
  const claim = claimOf(requirement);
  if (checksNothing(claim)) {
    throw modelErrors.length > 0 ? new InputError(modelErrors) : inputError("no-proof-plan", { id }, location);
  }
  confinePlan(project, requirement);
  // A damaged proof is refused now, and not after the gates have run.
  findProof(project, id);

  const observation = await observer.observe(claim);
  const entry = await ledger.enter(id, (stored, occasion) => ({
    ...capture(id, claim, observation, occasion),
    event: isCaptured(stored) ? "recapture" : "capture",
  }));
  const result = resultOf(entry, requirement.title);
  const early = requirement.status === "Done" ? [] : [diagnostic("proof-before-done", { id }, location)];
  return reportOf({
    at: project.now(),
    results: [result],
    gateFailures:
      result.status === "pass" ? [] : [`${id} was ${result.notes}. Mend that, then run \`ddd done ${id}\` again.`],
    warnings: [...early, ...ledger.warnings],
  });
}
