import { groupBy } from "../model/collections.js";
import { describeEvidence, type Evidence, plainText } from "../model/requirements.js";
import type { Branch } from "./branch.js";
import { compareCommand } from "./commands.js";
import { difference, differs, type Findings, fieldLines } from "./findings.js";
import type { Claim } from "./lineage.js";

/** Which of the base's claims the branch still makes. Those of a requirement that was removed are in neither. */
export interface Claims {
  readonly kept: ReadonlyMap<Claim, Claim>;
  readonly lost: ReadonlySet<Claim>;
}

export function pairClaims(branch: Branch): Claims {
  const { lineage, follow } = branch;
  const [kept, lost] = [new Map<Claim, Claim>(), new Set<Claim>()];
  const twins = groupBy(lineage.after, keyOf);
  for (const claim of lineage.before.filter(({ requirement }) => lineage.successorOf(requirement))) {
    const twin = twins.get(keyOf(claim))?.[0];
    if (twin) kept.set(claim, twin);
    else {
      const entry = followed(claim.entry, follow);
      for (const other of lineage.claimsFor(claim.requirement)) {
        if (!asksAsMuch(other.entry, entry) || (entry.kind === "tagged" && other.testCase !== claim.testCase)) continue;
        kept.set(claim, other);
        break;
      }
    }
    if (!kept.has(claim)) lost.add(claim);
  }
  return { kept, lost };
}

function keyOf({ requirement, testCase, entry }: Claim): string {
  return JSON.stringify([requirement, testCase, describeEvidence(entry)]);
}

function followed(entry: Evidence, follow: (text: string) => string): Evidence {
  if (entry.kind === "command") return { ...entry, command: follow(entry.command) };
  return "file" in entry && entry.file !== undefined ? { ...entry, file: follow(entry.file) } : entry;
}

/** Any field that differs, also one that is added to the language later, makes it another entry. */
function asksAsMuch(is: Evidence, was: Evidence): boolean {
  let relaxed = is;
  if (is.kind === "command" && was.kind === "command" && was.expects === undefined)
    relaxed = { ...is, expects: undefined };
  if (is.kind === "manual" && was.kind === "manual" && (is.days ?? Infinity) <= (was.days ?? Infinity)) {
    relaxed = { ...is, days: was.days };
  }
  return describeEvidence(relaxed) === describeEvidence(was);
}

/** It runs after the comparisons of what evidence names, which vouch for entries that were only renamed. */
export function compareEvidence(branch: Branch, findings: Findings, { kept, lost }: Claims): void {
  const { before, after, lineage } = branch;
  const known = new Set([...kept.values()].map(({ entry }) => entry));
  const fresh = groupBy(
    lineage.after.filter(({ entry }) => !known.has(entry)),
    ({ testCase }) => testCase,
  );
  const testCases = new Map(after.model.testCases.map((testCase) => [testCase.id, testCase]));
  const texts = (claims: readonly Claim[] = []): string[] => [
    ...new Set(claims.map(({ entry }) => describeEvidence(entry))),
  ];

  const gone = groupBy(
    [...lost].filter((claim) => !findings.isCarriedOver(claim)),
    ({ testCase }) => testCase,
  );
  for (const [id, claims] of gone) {
    const requirements = claims.map(({ requirement }) => requirement);
    const now = testCases.get(id);
    const [first] = claims;
    const replacements = fresh.get(id);
    const location = replacements?.[0]?.entry.location ?? now?.location ?? first?.entry.location ?? { file: "" };
    const verifies = (ids: readonly string[]): string => `verifies ${[...new Set(ids)].join(", ")}`;
    const isElsewhere =
      now && !requirements.every((each) => now.requirements.some((it) => lineage.countsFor(it, each)));
    const lines = isElsewhere
      ? {
          before: [verifies(requirements), ...texts(claims)],
          after: [verifies(now.requirements), ...texts(replacements)],
        }
      : { before: texts(claims), after: texts(replacements) };
    findings.weaken(lines.after.length > 0 ? "evidence-changed" : "evidence-removed", {
      subject: id,
      location,
      requirements,
      ...lines,
    });
  }
  const renamed = new Set([...lost].map(({ testCase }) => testCase));
  for (const [id, claims] of fresh) {
    for (const { requirement, entry } of renamed.has(id) ? [] : claims) {
      findings.add("evidence", `${describeEvidence(entry)} for ${requirement}`, entry.location);
    }
  }
  for (const { entry, requirement } of kept.keys()) {
    if (entry.kind === "command") compareCommand(branch, findings, entry.command, { requirements: [requirement] });
  }

  const withEvidence = new Set(lineage.before.map(({ testCase }) => testCase));
  const formerIds = new Set(before.model.testCases.map(({ id }) => id));
  const newcomers = after.model.testCases.filter(({ id }) => !formerIds.has(id));
  for (const was of before.model.testCases) {
    const is = testCases.get(was.id);
    const others = ({ id, requirement, requirements, title, covers, evidence, ...rest }: typeof was): string[] =>
      fieldLines(rest);
    const about = { subject: was.id, location: (is ?? was).location, requirements: was.requirements };
    const changed = is ? difference(others(was), others(is)) : {};
    if (differs(changed)) findings.weaken("evidence-changed", { ...about, ...changed });
    // Until it has evidence, a test case keeps its requirement from being verified.
    const isRenumbered = (other: typeof was): boolean => plainText(other.title ?? "") === plainText(was.title ?? "");
    const heirs = withEvidence.has(was.id) ? undefined : is ? [is] : newcomers.filter(isRenumbered);
    const released = was.requirements.filter(
      (id) =>
        heirs &&
        lineage.successorOf(id) &&
        !heirs.some(({ requirements }) => requirements.some((it) => lineage.countsFor(it, id))),
    );
    if (released.length > 0)
      findings.weaken("evidence-removed", { ...about, before: [`testCase ${was.id} verifies ${released.join(", ")}`] });
  }
}
