import type { ExportFormat, ExportOptions, ExportReport } from "../export/export.js";
import type { ImpactOptions, ImpactReport } from "../impact/trace-impact.js";
import type { ModelOptions } from "../project/project.js";
import type { ArtifactOptions } from "../verify/artifacts.js";
import type { TraceOptions, TraceReport } from "../verify/trace.js";
import type { ValidationReport } from "../verify/validate.js";
import type { VerificationReport, VerifyOptions } from "../verify/verify.js";

export type { Impact, Touched } from "../model/impact.js";
export type { SourceSummary } from "../model/requirements.js";
export type { KeptRequirements } from "../model/selection.js";
export type { Traceability } from "../model/traceability.js";
export type {
  Backing,
  Comparison,
  RequirementVerdict,
  TestCaseVerdict,
  Verdict,
  VerdictChange,
  Verification,
} from "../model/verification.js";
export type {
  ArtifactOptions,
  ExportFormat,
  ExportOptions,
  ExportReport,
  ImpactOptions,
  ImpactReport,
  ModelOptions,
  TraceOptions,
  TraceReport,
  ValidationReport,
  VerificationReport,
  VerifyOptions,
};

/** `ddd verify`: joins all evidence onto the requirements, writes `.loom/verification.*`, and decides the gate. */
export async function verifyRequirements(options?: VerifyOptions): Promise<VerificationReport> {
  return (await import("../verify/verify.js")).verifyRequirements(options);
}

/** `ddd validate`: whether the model is consistent right now. Its errors are reported, not thrown. */
export async function validateModel(options?: ModelOptions): Promise<ValidationReport> {
  return (await import("../verify/validate.js")).validateModel(options);
}

/** `ddd trace`: coverage, the matrix and the gaps, from the model alone. It writes `.loom/traceability.*`. */
export async function traceRequirements(options?: TraceOptions): Promise<TraceReport> {
  return (await import("../verify/trace.js")).traceRequirements(options);
}

/** `ddd trace --changed`: the requirements, test cases, concerns and proofs that a set of changes touches. */
export async function traceImpact(options: ImpactOptions): Promise<ImpactReport> {
  return (await import("../impact/trace-impact.js")).traceImpact(options);
}

/** `ddd export`: all requirements as JSON, CSV, ReqIF or `.ddd`. It writes a file only when given `out`. */
export async function exportRequirements(options?: ExportOptions): Promise<ExportReport> {
  return (await import("../export/export.js")).exportRequirements(options);
}
