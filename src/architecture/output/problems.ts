import type { IntentReport } from "../../model/architecture.js";
import type { Severity } from "../../model/diagnostics/definition.js";
import { formatPlace, type Location, type Place } from "../../model/location.js";
import { chainLines } from "./check.js";

/** Anything in a report that a CI system should point at, told so that it can be read on its own. */
export interface Problem {
  readonly level: Severity;
  readonly code: string;
  readonly title: string;
  /** What is wrong, and on further lines the next step and the concern's reasons. */
  readonly text: string;
  readonly place?: Place;
  readonly chain?: readonly Location[];
  readonly rule?: Location;
  readonly concern?: string;
  readonly constraint?: string;
}

export function problemsOf(report: IntentReport): Problem[] {
  const reasons = new Map(
    report.concerns.map(({ name, decidedBecause }) => [name, decidedBecause.map((it) => `Decided because: ${it}`)]),
  );
  const violations = report.violations.map((violation): Problem => {
    const { concern, constraint, code, message, nextStep, chain, rule } = violation;
    const lines = [message, ...chainLines(violation), nextStep];
    const text = [...lines, `Rule: ${rule.text} (${formatPlace(rule.location)})`, ...(reasons.get(concern) ?? [])].join(
      "\n",
    );
    const title = `${concern}.${constraint}`;
    return { level: "error", code, title, text, place: violation, chain, rule: rule.location, concern, constraint };
  });
  const obligations = report.obligations
    .filter(({ status }) => status !== "pass")
    .map(
      ({ concern, pattern, target, status, detail, location }): Problem => ({
        level: status === "skipped" && report.ok ? "warning" : "error",
        code: `obligation-${status}`,
        title: `${concern}: ${pattern} on ${target}`,
        text: [detail, ...(reasons.get(concern) ?? [])].join("\n"),
        place: location,
      }),
    );
  const diagnostics = [...report.blindSpots, ...report.warnings].map(
    ({ severity, code, message, location }): Problem => ({
      level: severity,
      code,
      title: code,
      text: message,
      place: location,
    }),
  );
  return [...violations, ...obligations, ...diagnostics];
}
