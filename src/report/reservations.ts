import type { IntentReport } from "../model/architecture.js";
import type { RequirementVerdict } from "../model/verification.js";
import { abridged, counted } from "../model/wording.js";
import { selectionLines } from "../output/verdicts.js";
import { doubtsIn } from "./doubts.js";
import type { RequirementsData, Reservation } from "./report-data.js";

/** What a gate lets through without a word, and a reader would still want to be told. */
export function requirementReservations(data: RequirementsData, passed: boolean): Reservation[] {
  const { requirements, summary, provenance } = data.verification;
  const doubted = doubtsIn(data);
  const having = (holds: (requirement: RequirementVerdict) => boolean | undefined): string[] =>
    Object.entries(requirements).flatMap(([id, requirement]) => (holds(requirement) ? [id] : []));
  const about = (ids: readonly string[], one: string, several: string): Reservation[] =>
    ids.length > 0 ? [{ text: counted(ids.length, `requirement ${one}`, `requirements ${several}`), ids }] : [];
  const unverified = passed ? having(({ verdict }) => verdict !== "VERIFIED") : [];
  const waived = having(({ proof }) => proof?.waived);
  const byHand = having(({ proof }) => proof?.manual);
  const unstamped = provenance.reports.flatMap(({ path, freshness }) => (freshness === "unstamped" ? [path] : []));
  return [
    ...selectionLines(data.verification).map((text) => ({ text })),
    ...(passed && summary.verified === 0
      ? [{ text: "No requirement is verified." }]
      : about(unverified, "is not verified", "are not verified")),
    ...about(waived, "has a waived proof", "have waived proofs"),
    ...about(byHand, "has a proof that was checked by hand", "have proofs that were checked by hand"),
    ...about([...doubted.suspect], "has changed since its approval", "have changed since their approval"),
    ...about([...doubted.stale], "rests on stale evidence", "rest on stale evidence"),
    ...about([...doubted.weak], "has weak tests", "have weak tests"),
    ...about([...doubted.hollow], "rests on a test that cannot fail", "rest on tests that cannot fail"),
    ...naming(
      unstamped,
      "report has no stamp, so it may be",
      "reports have no stamp, so they may be",
      " about other code",
    ),
  ];
}

export function architectureReservations({ concerns, obligations }: IntentReport): Reservation[] {
  const idle = concerns.flatMap(({ name, checksNothing }) => (checksNothing ? [name] : []));
  const specOnly = obligations.flatMap(({ status, checked, pattern, target }) =>
    status === "pass" && checked === "spec" ? [`${pattern} on ${target}`] : [],
  );
  return [
    ...naming(idle, "concern checks", "concerns check", " nothing"),
    ...naming(specOnly, "obligation holds", "obligations hold", " for the spec, but the code was not held to it"),
  ];
}

function naming(names: readonly string[], one: string, several: string, rest: string): Reservation[] {
  return names.length > 0 ? [{ text: `${counted(names.length, one, several)}${rest}: ${abridged(names)}.` }] : [];
}
