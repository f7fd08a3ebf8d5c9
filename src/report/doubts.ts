import type { Strength } from "../model/verification.js";
import type { RequirementsData } from "./report-data.js";

/** Reasons to look twice at a requirement, whatever its verdict. */
export const doubts = ["suspect", "stale", "weak", "hollow"] as const;
export type Doubt = (typeof doubts)[number];

/** For each doubt, the requirements that raise it themselves, not through a child. */
export function doubtsIn({
  verification,
  minStrength,
  hollowTests,
}: RequirementsData): Record<Doubt, ReadonlySet<string>> {
  const { requirements, testCases, provenance } = verification;
  const staleReports = new Set(provenance.reports.flatMap((it) => (it.freshness === "stale" ? [it.path] : [])));
  const hollow = hollowTests.flatMap((test) => test.testCases.flatMap((id) => testCases[id]?.requirements ?? []));
  const found: Record<Doubt, Set<string>> = {
    suspect: new Set(),
    stale: new Set(),
    weak: new Set(),
    hollow: new Set(hollow),
  };
  for (const { requirements: verified, backing, reports } of Object.values(testCases)) {
    if (backing.some(({ stale }) => stale) || reports?.some((path) => staleReports.has(path))) {
      for (const id of verified) found.stale.add(id);
    }
  }
  for (const [id, { approval, proof, strength }] of Object.entries(requirements)) {
    if (approval?.status === "suspect") found.suspect.add(id);
    if (proof?.verifiedAt !== undefined && (proof.stale || proof.changed)) found.stale.add(id);
    if (strength && isWeak(strength, minStrength)) found.weak.add(id);
  }
  return found;
}

/** With no `--min-strength`, one change that went unnoticed is enough, and so are tests that run no code. */
export function isWeak({ score }: Strength, minStrength: number = 100): boolean {
  return score < minStrength;
}
