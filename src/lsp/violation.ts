import type { Violation } from "../model/architecture.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { Concern } from "../model/intent.js";
import type { Location } from "../model/location.js";

/** A violation as an editor shows it: with the reason for the rule, and links to the rule and along the chain. */
export function describeViolation(
  violation: Violation,
  concern: Concern | undefined,
): Diagnostic & { readonly related: readonly { readonly location: Location; readonly message: string }[] } {
  const { file, line, column, endLine, endColumn, code, rule, chain } = violation;
  const name = `${violation.concern}.${violation.constraint}`;
  const reasons = file === rule.location.file ? [] : (concern?.decidedBecause ?? []);
  const lines = [
    violation.message,
    `Rule ${name}: ${rule.text}`,
    ...reasons.map((reason) => `Decided because: ${reason}`),
    violation.nextStep,
  ];
  return {
    code,
    severity: "error",
    message: lines.join("\n"),
    location: { file, line, column, endLine, endColumn },
    related: [
      { location: rule.location, message: `The rule, in ${name}` },
      ...chain.map((location, index) => ({
        location,
        message: index === chain.length - 1 ? "Ends here" : "Leads through here",
      })),
    ],
  };
}
