import type { IntentReport } from "../model/architecture.js";
import type { HollowTest } from "../model/strength.js";
import type { Backing, RequirementVerdict, TestCaseVerdict, Verification } from "../model/verification.js";
import { abridged, counted, quoted } from "../model/wording.js";
import { selectionLines } from "../output/verdicts.js";
import type { RequirementsData, Reservation } from "./report-data.js";

export interface Grounds {
  readonly hollowTests: readonly HollowTest[];
  /** Without it, one change that went unnoticed makes tests weak, and so does running no code. */
  readonly minStrength?: number;
  readonly architecture?: IntentReport;
}

export function doubtsIn(
  verification: Verification,
  { hollowTests, minStrength = 100, architecture }: Grounds,
): RequirementsData["doubted"] {
  const { testCases, provenance } = verification;
  const restingOn = (holds: (testCase: TestCaseVerdict, id: string) => boolean | undefined): Set<string> =>
    new Set(Object.entries(testCases).flatMap(([id, testCase]) => (holds(testCase, id) ? testCase.requirements : [])));
  const oldReports = new Set(provenance.reports.flatMap(({ path, freshness }) => (freshness === "stale" ? path : [])));
  const oldDrivers = new Set(
    architecture?.obligations.flatMap(({ concern, driver }) => (driver?.changed ? concern : [])),
  );
  const isOld = ({ stale, kind, name }: Backing): boolean => stale || (kind === "concern" && oldDrivers.has(name));
  const stale = restingOn(({ backing, reports }) => backing.some(isOld) || reports?.some((it) => oldReports.has(it)));
  const hollow = new Set(hollowTests.flatMap((test) => test.testCases));
  return {
    suspect: having(verification, ({ approval }) => approval?.status === "suspect"),
    stale: having(
      verification,
      ({ proof }, id) => stale.has(id) || (proof?.verifiedAt !== undefined && (proof.stale || proof.changed)),
    ),
    weak: having(verification, ({ strength }) => strength && strength.score < minStrength),
    hollow: [...restingOn((_, id) => hollow.has(id))],
    flaky: [...restingOn(({ backing }) => backing.some(({ flaky }) => flaky))],
  };
}

function having({ requirements }: Verification, holds: (it: RequirementVerdict, id: string) => unknown): string[] {
  return Object.entries(requirements).flatMap(([id, requirement]) => (holds(requirement, id) ? id : []));
}

/** What a gate lets through without a word, and a reader would still want to be told. */
export function requirementReservations({ verification, doubted }: RequirementsData, passed: boolean): Reservation[] {
  const { summary, provenance, diagnostics } = verification;
  const about = (ids: readonly string[], one: string, several: string): Reservation[] =>
    ids.length > 0 ? [{ text: counted(ids.length, `requirement ${one}`, `requirements ${several}`), ids }] : [];
  const unverified = having(verification, ({ verdict }) => passed && verdict !== "VERIFIED");
  const waived = having(verification, ({ proof }) => proof?.waived);
  const byHand = having(verification, ({ proof }) => proof?.manual);
  const uncaptured = having(verification, ({ proof }) => proof && proof.verifiedAt === undefined);
  const unstamped = provenance.reports.flatMap(({ path, freshness }) => (freshness === "unstamped" ? path : []));
  const failed = [...diagnostics.unknownTests, ...diagnostics.unlinkedTests].flatMap(({ name, status }) =>
    status === "fail" ? quoted(name) : [],
  );
  return [
    ...selectionLines(verification).map((text) => ({ text })),
    ...(passed && summary.verified === 0
      ? [{ text: "No requirement is verified." }]
      : about(unverified, "is not verified", "are not verified")),
    ...naming(failed, "test", "tests", " failed that no test case names"),
    ...about(waived, "has a waived proof", "have waived proofs"),
    ...about(byHand, "has a proof that was checked by hand", "have proofs that were checked by hand"),
    ...about(uncaptured, "has a proof that was never captured", "have proofs that were never captured"),
    ...about(doubted.suspect, "has changed since its approval", "have changed since their approval"),
    ...about(doubted.stale, "rests on stale evidence", "rest on stale evidence"),
    ...about(doubted.weak, "has weak tests", "have weak tests"),
    ...about(doubted.hollow, "rests on a test that cannot fail", "rest on tests that cannot fail"),
    ...about(doubted.flaky, "rests on a flaky test", "rest on flaky tests"),
    ...naming(unstamped, "report has no stamp, so it", "reports have no stamp, so they", " may be about other code"),
  ];
}

export function architectureReservations({ concerns, obligations, revisit }: IntentReport): Reservation[] {
  const idle = concerns.flatMap(({ name, checksNothing }) => (checksNothing ? name : []));
  const due = new Set(revisit.map(({ concern }) => concern));
  const specOnly = obligations.flatMap(({ status, checked, pattern, target }) =>
    status === "pass" && checked === "spec" ? `${pattern} on ${target}` : [],
  );
  return [
    ...naming(idle, "concern checks", "concerns check", " nothing"),
    ...naming([...due], "concern is", "concerns are", " due to be decided again"),
    ...naming(specOnly, "obligation holds", "obligations hold", " for the spec, but the code was not held to it"),
  ];
}

function naming(names: readonly string[], one: string, several: string, rest: string): Reservation[] {
  return names.length > 0 ? [{ text: `${counted(names.length, one, several)}${rest}: ${abridged(names)}.` }] : [];
}
