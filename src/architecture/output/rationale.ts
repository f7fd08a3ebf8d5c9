import type { ConcernRationale, RationaleReport, RationaleStatus } from "../../model/architecture.js";
import { formatPlace } from "../../model/location.js";
import type { Paint } from "../../output/text.js";
import { linesOf, oneLine } from "../../output/text.js";

export function renderRationale(report: RationaleReport, paint: Paint): string {
  if (report.concerns.length === 0) return `No concern governs ${report.for}.\n`;
  return report.concerns.map((concern) => linesOf(concernLines(concern, paint))).join("\n");
}

function concernLines(concern: ConcernRationale, paint: Paint): string[] {
  const section = (title: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [`  ${paint("bold", title)}`, ...items.map((item) => `    - ${oneLine(item)}`)];
  const standing = (status: RationaleStatus): string => (status === "unchecked" ? "" : ` [${status}]`);
  const rules = concern.structural_constraints.flatMap(({ name, status, rules }) =>
    rules.map(({ inWords }) => `${name}${standing(status)}: ${inWords}.`),
  );
  const obligations = concern.behavioral_obligations.map(({ pattern, target, refines, status }) => {
    const spec = refines === undefined ? "no spec is held to that" : `${refines} is held to that`;
    return `${target} must behave as the pattern ${pattern}; ${spec}.${standing(status)}`;
  });
  return [
    `${paint("bold", concern.name)}  ${paint("dim", formatPlace(concern.location))}`,
    ...section("Decided because:", concern.decided_because),
    ...section("Rules:", rules),
    ...section("Obligations:", obligations),
    ...section(
      "Already rejected:",
      concern.rejected_alternatives.map(({ name, reason }) => `${name}: ${reason}`),
    ),
    ...section("Revisit when:", concern.revisit_when),
  ];
}
