import type { StampOptions, StampReport } from "../results/freshness.js";
import type { ApprovalReport, ApproveOptions, AttestationReport, AttestOptions } from "../signoff/sign.js";

export type { Freshness, InputChange } from "../model/fingerprint.js";
export type { ApprovalStanding, Provenance, ReportProvenance } from "../model/verification.js";
export type { ApprovalReport, ApproveOptions, AttestationReport, AttestOptions, StampOptions, StampReport };

/** `ddd stamp`: records which files each report is about. It refuses one that is older than any of them. */
export async function stampReports(options?: StampOptions): Promise<StampReport> {
  return (await import("../results/freshness.js")).stampReports(options);
}

/** `ddd approve`: records that each requirement, as it is worded, is met by its evidence. */
export async function approveRequirements(options: ApproveOptions): Promise<ApprovalReport> {
  return (await import("../signoff/sign.js")).approveRequirements(options);
}

/** `ddd attest`: records how a test case's manual checks came out. */
export async function attestTestCase(options: AttestOptions): Promise<AttestationReport> {
  return (await import("../signoff/sign.js")).attestTestCase(options);
}
