import { describeEvidence, type Evidence } from "../model/requirements.js";
import type { BackingTest } from "./assertions.js";
import type { Branch } from "./branch.js";
import { ignoredFailure } from "./commands.js";
import type { Citations } from "./evidence.js";
import type { Findings } from "./findings.js";
import type { Citation } from "./lineage.js";

// To add evidence is no weakening, unless it cannot fail and is all that turns a requirement of the base green.

export function findHollowCommands(branch: Branch, findings: Findings, { kept }: Citations): void {
  const { lineage } = branch;
  const known = new Set(kept.values());
  for (const citation of lineage.after.filter((each) => !known.has(each) && cannotFail(each.entry))) {
    const requirements = waitingFor(branch, [citation.requirement], [citation]).filter((id) =>
      [...lineage.citationsFor(id)].every((other) => known.has(other) || cannotFail(other.entry)),
    );
    const { testCase: subject, entry } = citation;
    const about = { subject, location: entry.location, requirements };
    if (requirements.length > 0) findings.weaken("evidence-hollow", { ...about, after: [describeEvidence(entry)] });
  }
}

function cannotFail(entry: Evidence): boolean {
  if (entry.kind !== "command") return false;
  const parts = entry.command.replace(/"[^"$`]*"|'[^']*'/g, "").split(/[&|;\n]+/);
  if (parts.every((part) => /^\s*(?:true|:|exit 0|(?:echo|printf)\b[^$`]*|)\s*$/.test(part))) return true;
  return entry.expects === undefined && new RegExp(`${ignoredFailure.source}[^&|;\\[]*$`).test(entry.command);
}

/** `former` has what each test was at the base. */
export function findHollowTests(
  branch: Branch,
  findings: Findings,
  { kept }: Citations,
  tests: readonly BackingTest[],
  former: ReadonlyMap<BackingTest, BackingTest>,
): void {
  const running = tests.filter(({ test }) => !test.skipped);
  const sound = running.filter(({ test }) => !test.hollow);
  const [named, backed] = [
    sound.flatMap(({ citations }) => citations),
    sound.flatMap(({ requirements }) => requirements),
  ];
  const known = new Set(kept.values());
  for (const each of running.filter((it) => it.test.hollow && (former.get(it)?.test.skipped ?? true))) {
    const alone = each.citations.filter((citation) => !named.includes(citation));
    const requirements = [
      ...alone.flatMap((citation) => (known.has(citation) ? citation.requirement : [])),
      ...waitingFor(branch, each.requirements, alone).filter((id) => !backed.includes(id)),
    ];
    const about = { subject: each.name, location: each.location, requirements };
    if (requirements.length > 0)
      findings.weaken("evidence-hollow", { ...about, after: [...each.lines, "(it cannot fail)"] });
  }
}

/** The base's requirements that these count for, and that had no evidence or had none in these citations' test cases. */
function waitingFor({ before, lineage }: Branch, ids: readonly string[], citations: readonly Citation[]): string[] {
  const { requirements, testCases } = before.model;
  const served = new Set([
    ...lineage.before.flatMap(({ requirement, testCase }) => [requirement, testCase]),
    ...requirements.flatMap(({ parents }) => parents),
  ]);
  return [
    ...requirements.map(({ id }) => id).filter((id) => !served.has(id) && ids.some((it) => lineage.countsFor(it, id))),
    ...testCases.flatMap(({ id, requirements }) =>
      !served.has(id) && citations.some(({ testCase }) => testCase === id) ? requirements : [],
    ),
  ];
}
