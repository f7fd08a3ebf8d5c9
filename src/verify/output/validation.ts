import { isError } from "../../model/diagnostic.js";
import { counted } from "../../model/wording.js";
import type { ValidationReport } from "../validate.js";

export function renderValidation({ ok, consistent, model, summary, diagnostics }: ValidationReport): string {
  const errors = diagnostics.filter(isError).length;
  if (!consistent) return `${model} has ${counted(errors, "error")}.\n`;
  const contents = [
    counted(summary.requirements, "requirement"),
    counted(summary.solutions, "solution"),
    counted(summary.testCases, "test case"),
    counted(summary.tests, "declared test"),
  ].join(", ");
  const proofs = ok ? "" : ` But proofs.enforce is "fail", and ${counted(errors, "proof is", "proofs are")} overdue.`;
  return `${model} is consistent: ${contents}.${proofs}\n`;
}
