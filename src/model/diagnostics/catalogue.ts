import { architectureDiagnostics } from "./architecture.js";
import { codebaseDiagnostics } from "./codebase.js";
import type { DiagnosticDefinition } from "./definition.js";
import { fileDiagnostics } from "./files.js";
import { languageDiagnostics } from "./language.js";
import { obligationDiagnostics } from "./obligations.js";
import { proofDiagnostics } from "./proofs.js";
import { resultDiagnostics } from "./results.js";
import { reviewDiagnostics } from "./review.js";
import { scenarioDiagnostics } from "./scenarios.js";
import { specDiagnostics } from "./specs.js";
import { strengthDiagnostics } from "./strength.js";
import { verdictDiagnostics } from "./verdicts.js";

/** Every code that Throughline reports, with its severity and its wording. */
export const catalogue = {
  ...fileDiagnostics,
  ...languageDiagnostics,
  ...codebaseDiagnostics,
  ...architectureDiagnostics,
  ...obligationDiagnostics,
  ...resultDiagnostics,
  ...scenarioDiagnostics,
  ...specDiagnostics,
  ...proofDiagnostics,
  ...verdictDiagnostics,
  ...strengthDiagnostics,
  ...reviewDiagnostics,
};

/** The same codes, under the headings of their reference page. */
export const diagnosticAreas: Readonly<Record<string, Readonly<Record<string, DiagnosticDefinition<never>>>>> = {
  "Files and configuration": fileDiagnostics,
  "The two languages": languageDiagnostics,
  "Source code": codebaseDiagnostics,
  "Architecture rules": architectureDiagnostics,
  Obligations: obligationDiagnostics,
  "Test reports": resultDiagnostics,
  Scenarios: scenarioDiagnostics,
  "Executable markdown and criteria": specDiagnostics,
  Proofs: proofDiagnostics,
  Verification: verdictDiagnostics,
  Strength: strengthDiagnostics,
  Review: reviewDiagnostics,
};
