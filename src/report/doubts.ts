import type { RequirementsData } from "./report-data.js";

/** Reasons to look twice at a requirement, whatever its verdict. */
export const doubts = ["suspect", "stale", "weak"] as const;
export type Doubt = (typeof doubts)[number];

/** For each doubt, the requirements that raise it themselves, not through a child. */
export function doubtsIn({ verification }: RequirementsData): Record<Doubt, ReadonlySet<string>> {
  const { requirements, testCases, provenance } = verification;
  const staleReports = new Set(provenance.reports.flatMap((it) => (it.freshness === "stale" ? [it.path] : [])));
  const found: Record<Doubt, Set<string>> = { suspect: new Set(), stale: new Set(), weak: new Set() };
  for (const { requirement, backing, reports } of Object.values(testCases)) {
    if (backing.some(({ stale }) => stale) || reports?.some((path) => staleReports.has(path))) {
      found.stale.add(requirement);
    }
  }
  for (const [id, { approval, proof }] of Object.entries(requirements)) {
    if (approval?.status === "suspect") found.suspect.add(id);
    if (proof?.verifiedAt !== undefined && (proof.stale || proof.changed)) found.stale.add(id);
  }
  return found;
}
