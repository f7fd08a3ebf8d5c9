import type { ArtifactOptions } from "./artifacts.js";
import type { TraceReport } from "./trace.js";
import type { ImpactOptions, ImpactReport } from "./trace-impact.js";
import type { ModelOptions, ValidationReport } from "./validate.js";
import type { VerificationReport, VerifyOptions } from "./verify.js";

export type {
  Backing,
  RequirementVerdict,
  TestCaseVerdict,
  Verdict,
  Verification,
} from "../model/verification.js";
export type { Comparison, VerdictChange } from "./comparison.js";
export type { Impact, Touched } from "./impact.js";
export type { Traceability } from "./traceability.js";
export type {
  ArtifactOptions,
  ImpactOptions,
  ImpactReport,
  ModelOptions,
  TraceReport,
  ValidationReport,
  VerificationReport,
  VerifyOptions,
};

/** `ddd verify`: joins all evidence onto the requirements, writes `.loom/verification.*`, and decides the gate. */
export async function verifyRequirements(options?: VerifyOptions): Promise<VerificationReport> {
  return (await import("./verify.js")).verifyRequirements(options);
}

/** `ddd validate`: whether the model is consistent right now. Its errors are reported, not thrown. */
export async function validateModel(options?: ModelOptions): Promise<ValidationReport> {
  return (await import("./validate.js")).validateModel(options);
}

/** `ddd trace`: coverage, the matrix and the gaps, from the model alone. It writes `.loom/traceability.*`. */
export async function traceRequirements(options?: ArtifactOptions): Promise<TraceReport> {
  return (await import("./trace.js")).traceRequirements(options);
}

/** `ddd trace --changed`: the requirements, test cases, concerns and proofs that a set of changes touches. */
export async function traceImpact(options: ImpactOptions): Promise<ImpactReport> {
  return (await import("./trace-impact.js")).traceImpact(options);
}
