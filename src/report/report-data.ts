import type { IntentReport } from "../model/architecture.js";
import type { Gated } from "../model/gate.js";
import type { ProofEvent } from "../model/proofs.js";
import type { Traceability } from "../model/traceability.js";
import type { VerificationOutcome } from "../model/verification.js";

/** All that the page knows. It travels inside the HTML file as JSON. */
export interface ReportData {
  readonly gate: Gated & { readonly name: string };
  /** The model or the intent folder that was checked. */
  readonly subject: string;
  readonly requirements?: RequirementsData;
  readonly architecture?: IntentReport;
}

export interface RequirementsData extends Pick<VerificationOutcome, "verification" | "root" | "comparison"> {
  readonly traceability: Traceability;
  readonly proofEvents: readonly ProofEvent[];
}

export const dataElementId = "report-data";
