import { groupBy } from "../model/collections.js";
import type { Location } from "../model/location.js";
import type { CodeReference } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import { resolveCode } from "../project/named-code.js";
import type { Branch } from "./branch.js";
import { lostFiles } from "./file-sets.js";
import { difference, type Findings } from "./findings.js";

interface Naming {
  readonly id: string;
  readonly requirements: readonly string[];
  readonly references: readonly CodeReference[];
  readonly location: Location;
}

/** Finds code that a requirement's test cases covered and cover no longer. Under `minStrength`, its solutions' too. */
export async function compareCovers(branch: Branch, findings: Findings): Promise<void> {
  const { before, after } = branch;
  if (before.model === after.model) return;
  const [was = [], is = []] = [before, after].map(({ model }) =>
    model.testCases.map((testCase): Naming => ({ ...testCase, references: testCase.covers })),
  );
  await compare(branch, findings, "covers", was, is);
  if (!("minStrength" in (before.project.configuration.gate ?? {}))) return;
  const [had = [], has = []] = [before, after].map(({ model }) =>
    model.solutions.map((it): Naming => ({ ...it, requirements: [it.requirement], references: it.entitles })),
  );
  await compare(branch, findings, "entitles", had, has);
}

async function compare(
  branch: Branch,
  findings: Findings,
  verb: string,
  was: readonly Naming[],
  is: readonly Naming[],
): Promise<void> {
  const { lineage } = branch;
  const byId = groupBy(is, ({ id }) => id);
  const lostEvidence = new Set(
    findings.weakenings.filter(({ kind }) => kind === "evidence-removed").map(({ subject }) => subject),
  );
  for (const { id, requirements, references, location } of was) {
    const [same] = byId.get(id) ?? [];
    const missing = references.filter(({ name }) => !same?.references.some((other) => other.name === name));
    const live = requirements.filter((each) => lineage.successorOf(each));
    // The removal of a whole test case is told once.
    if (missing.length === 0 || live.length === 0 || (!same && lostEvidence.has(id))) continue;
    const heirs = same
      ? [same]
      : is.filter((other) => other.requirements.some((it) => live.some((each) => lineage.countsFor(it, each))));
    const now = heirs.flatMap((heir) => heir.references);
    const lost: CodeReference[] = [];
    for (const reference of missing) if (!(await isStillNamed(branch, reference, now))) lost.push(reference);
    if (lost.length === 0) continue;
    const lines = (all: readonly CodeReference[]): string[] =>
      all.map(({ kind, name }) => `${verb} ${kind === "source" ? `code ${quoted(name)}` : name}`);
    const gained = difference(lines(references), lines(same?.references ?? [])).after;
    findings.weaken("covers-narrowed", {
      subject: id,
      location: same?.location ?? location,
      requirements: live,
      before: lines(lost),
      after: gained,
    });
  }
}

/** By a reference as wide or wider, or by one that follows the code to its new file or name. */
async function isStillNamed(branch: Branch, was: CodeReference, now: readonly CodeReference[]): Promise<boolean> {
  const { before, after, renames } = branch;
  if (was.kind === "element") {
    const names = now.filter(({ kind }) => kind === "element").map(({ name }) => name);
    const has = ({ model }: typeof before, name: string): boolean => model.elements.some((each) => each.name === name);
    const isRenamed = !has(after, was.name) && names.some((name) => !has(before, name));
    return isRenamed || names.some((name) => `${was.name}.`.startsWith(`${name}.`));
  }
  const sources = now.filter((reference) => reference.kind === "source");
  const holdsIt = ({ symbol, member }: typeof was): boolean =>
    symbol === undefined ||
    (renames.isSameCode(was.symbol ?? "", symbol) &&
      (member === undefined || renames.isSameCode(was.member ?? "", member)));
  const holders = sources.filter(holdsIt);
  if (
    lostFiles(
      branch,
      [was.path],
      holders.map(({ path }) => path),
    ).length === 0
  )
    return true;
  const hasMoved = was.symbol !== undefined && holders.some(({ symbol }) => symbol !== undefined);
  return hasMoved && (await resolveCode(after.project, [was])).diagnostics.length > 0;
}
