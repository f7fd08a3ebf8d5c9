import { counted, didYouMean, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export const proofDiagnostics = {
  "unknown-proof": error(
    "`ddd done` or `ddd replay` was given an id that no requirement has.",
    ({ id, suggestion }: { id: string; suggestion?: string }) =>
      `The model has no requirement ${quoted(id)}.${didYouMean(suggestion)}`,
  ),
  "no-proof-plan": error(
    "A requirement that is to be proved has no plan, or one that checks nothing.",
    ({ id }: { id: string }) =>
      `${id} has no proof plan that checks anything. Give it one, such as: proof { gates [ "test:npm test" ] }`,
  ),
  "proof-not-captured": error(
    'A requirement has a proof plan and no capture. In `ddd validate` it is a warning when `proofs.enforce` is "warn".',
    ({ id }: { id: string }) => `The proof of ${id} was never captured. Run \`ddd done ${id}\`.`,
  ),
  "stale-critical-proof": error(
    'A critical proof is overdue. It is a warning when `proofs.enforce` is "warn".',
    ({ id, days, ahead }: { id: string; days: number; ahead: boolean }) =>
      `The critical proof of ${id} ${ahead ? "is dated in the future" : `was last verified more than ${counted(days, "day")} ago`}. Run \`ddd replay ${id}\`.`,
  ),
  "stale-proof": warning(
    "A proof was overdue when a replay began.",
    ({ id, days, ahead }: { id: string; days: number; ahead: boolean }) =>
      `The proof of ${id} was stale: ${ahead ? "it was dated in the future" : `it had not been verified for more than ${counted(days, "day")}`}.`,
  ),
  "orphaned-proof": warning(
    "A stored proof belongs to no requirement of the model.",
    () =>
      "This proof belongs to no requirement of the model, so it is not replayed. If its requirement is gone, delete it; if that was renamed, capture the new id too.",
  ),
  "no-proofs": warning(
    "A replay found nothing that is captured or `Done`.",
    () => "There is no proof to replay. Give a requirement a `proof` block, and capture it with `ddd done <id>`.",
  ),
  "proof-before-done": warning(
    "A proof was captured for a requirement whose status is not `Done`.",
    ({ id }: { id: string }) => `${id} is captured, but the model does not say that it is done. Set \`status: Done\`.`,
  ),
  "nothing-to-waive": warning(
    "`--waive` was given for a proof that passes.",
    ({ id }: { id: string }) => `The proof of ${id} passes, so no waiver was recorded.`,
  ),
  "proof-superseded": warning(
    "A proof was recaptured or deleted while it was being replayed.",
    ({ id }: { id: string }) =>
      `The proof of ${id} was recaptured or deleted during this replay. The outcome is in the log, and the proof was left as it is.`,
  ),
  "unreadable-proof-event": warning(
    "A line of the audit log is torn, damaged or of a later release. It is kept and passed over.",
    ({ cause }: { cause: string }) => `This line of the audit log ${cause}, and is passed over.`,
  ),
  "ledger-locked": error(
    "The lock on the proofs cannot be taken.",
    ({ cause }: { cause: string }) => `Cannot lock the proofs: ${cause}. Nothing was recorded.`,
  ),
};
