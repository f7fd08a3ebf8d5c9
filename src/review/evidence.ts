import { groupBy } from "../model/collections.js";
import { describeEvidence, type Evidence, plainText } from "../model/requirements.js";
import type { Branch } from "./branch.js";
import { compareCommand } from "./commands.js";
import { difference, differs, type Findings, fieldLines } from "./findings.js";
import type { Citation } from "./lineage.js";

/** Which of the base's citations the branch still makes. Those of a requirement that was removed are in neither. */
export interface Citations {
  readonly kept: ReadonlyMap<Citation, Citation>;
  readonly lost: ReadonlySet<Citation>;
}

export function pairCitations(branch: Branch): Citations {
  const { lineage, follow } = branch;
  const [kept, lost] = [new Map<Citation, Citation>(), new Set<Citation>()];
  const twins = groupBy(lineage.after, keyOf);
  for (const citation of lineage.before.filter(({ requirement }) => lineage.successorOf(requirement))) {
    const twin = twins.get(keyOf(citation))?.[0];
    if (twin) kept.set(citation, twin);
    else {
      const entry = followed(citation.entry, follow);
      for (const other of lineage.citationsFor(citation.requirement)) {
        if (!asksAsMuch(other.entry, entry) || (entry.kind === "tagged" && other.testCase !== citation.testCase))
          continue;
        kept.set(citation, other);
        break;
      }
    }
    if (!kept.has(citation)) lost.add(citation);
  }
  return { kept, lost };
}

function keyOf({ requirement, testCase, entry }: Citation): string {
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
export function compareEvidence(branch: Branch, findings: Findings, { kept, lost }: Citations): void {
  const { before, after, lineage } = branch;
  const known = new Set([...kept.values()].map(({ entry }) => entry));
  const fresh = groupBy(
    lineage.after.filter(({ entry }) => !known.has(entry)),
    ({ testCase }) => testCase,
  );
  const testCases = new Map(after.model.testCases.map((testCase) => [testCase.id, testCase]));
  const texts = (citations: readonly Citation[] = []): string[] => [
    ...new Set(citations.map(({ entry }) => describeEvidence(entry))),
  ];

  const gone = groupBy(
    [...lost].filter((citation) => !findings.isCarriedOver(citation)),
    ({ testCase }) => testCase,
  );
  for (const [id, citations] of gone) {
    const requirements = citations.map(({ requirement }) => requirement);
    const now = testCases.get(id);
    const [first] = citations;
    const replacements = fresh.get(id);
    const location = replacements?.[0]?.entry.location ?? now?.location ?? first?.entry.location ?? { file: "" };
    const verifies = (ids: readonly string[]): string => `verifies ${[...new Set(ids)].join(", ")}`;
    const isElsewhere =
      now && !requirements.every((each) => now.requirements.some((it) => lineage.countsFor(it, each)));
    const lines = isElsewhere
      ? {
          before: [verifies(requirements), ...texts(citations)],
          after: [verifies(now.requirements), ...texts(replacements)],
        }
      : { before: texts(citations), after: texts(replacements) };
    findings.weaken(lines.after.length > 0 ? "evidence-changed" : "evidence-removed", {
      subject: id,
      location,
      requirements,
      ...lines,
    });
  }
  const renamed = new Set([...lost].map(({ testCase }) => testCase));
  for (const [id, citations] of fresh) {
    for (const { requirement, entry } of renamed.has(id) ? [] : citations) {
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
