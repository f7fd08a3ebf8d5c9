import { appendTo, groupBy } from "../model/collections.js";
import type { Place } from "../model/location.js";
import type { Branch } from "./branch.js";
import type { Citations } from "./evidence.js";
import { type ChangedLines, difference, type Findings } from "./findings.js";
import type { Citation } from "./lineage.js";

/** Something that evidence rests on and that can be followed along a branch: a test, scenario, example or obligation. */
export interface Check {
  readonly name: string;
  readonly location: Place;
  /** What it does and expects. */
  readonly lines: readonly string[];
  readonly requirements: readonly string[];
  /** Those that name it. One that carries an id needs none. */
  readonly citations: readonly Citation[];
}

interface CheckKind<Item extends Check> {
  readonly noun: "test" | "scenario" | "example" | "obligation";
  readonly before: readonly Item[];
  readonly after: readonly Item[];
}

/**
 * Pairs each check of the base with what became of it, and reports those that are new and those that are gone.
 * Gives the pairs, for the caller to compare.
 */
export function followChecks<Item extends Check>(
  branch: Branch,
  findings: Findings,
  citations: Citations,
  { noun, before, after }: CheckKind<Item>,
): (readonly [was: Item, is: Item])[] {
  const { lineage } = branch;
  const successors = pair(branch, before, after);
  const known = new Set(successors.values());
  for (const { name, location } of after.filter((check) => !known.has(check))) findings.add(noun, name, location);

  const byLines = groupBy(after, ({ lines }) => lines.join("\n"));
  return before.flatMap((was) => {
    const is = successors.get(was);
    // Of two that were alike, one is enough.
    const heirs = is ? [is] : was.lines.length > 0 && noun !== "test" ? (byLines.get(was.lines.join("\n")) ?? []) : [];
    const isBacked = (id: string): boolean =>
      heirs.some(({ requirements }) => requirements.some((it) => lineage.countsFor(it, id)));
    for (const citation of was.citations) findings.vouch(citation, isBacked(citation.requirement));
    const live = was.requirements.filter((id) => lineage.successorOf(id));
    // The loss of a requirement, or of the entry that named the check, is told once.
    const isTold = (id: string): boolean =>
      was.citations.some((citation) => citation.requirement === id && citations.lost.has(citation));
    const unbacked = live.filter((id) => !isBacked(id) && !isTold(id));
    const standsAlone = was.requirements.length === 0 || noun === "example" || noun === "obligation";
    if (unbacked.length > 0 || (heirs.length === 0 && standsAlone)) {
      const lines: ChangedLines = is ? { before: [`backs ${unbacked.join(", ")}`] } : { before: was.lines };
      findings.weaken(`${noun}-removed`, {
        subject: was.name,
        location: (is ?? was).location,
        requirements: live,
        ...lines,
      });
      if (!standsAlone) return [];
    }
    return is && (standsAlone || live.some(isBacked)) ? [[was, is] as const] : [];
  });
}

/** By name and content, then by name, then by content, and last by the most lines in common, if that is half. */
function pair<Item extends Check>(
  { renames, after: now }: Branch,
  before: readonly Item[],
  after: readonly Item[],
): Map<Item, Item> {
  const successors = new Map<Item, Item>();
  const free = new Set(after);
  const files = new Map<string, string>();
  const fileOf = ({ location: { file } }: Item): string => {
    if (!files.has(file)) files.set(file, now.project.files.shown(renames.laterPath(file)));
    return files.get(file) ?? file;
  };
  const keys: ((check: Item) => unknown)[] = [
    (check) => [check.name, fileOf(check), check.lines],
    (check) => [check.name, check.lines],
    (check) => [check.name, fileOf(check)],
    (check) => check.lines.length > 0 && check.lines,
    (check) => check.name,
  ];
  for (const keyOf of keys) {
    const candidates = groupBy([...free].reverse(), (check) => JSON.stringify(keyOf(check)));
    for (const was of before.filter((check) => !successors.has(check) && keyOf(check))) {
      const is = candidates.get(JSON.stringify(keyOf(was)))?.pop();
      if (is && free.delete(is)) successors.set(was, is);
    }
  }
  const holders = new Map<string, Item[]>();
  for (const check of free) for (const line of new Set(check.lines)) appendTo(holders, line, check);
  for (const was of before.filter((check) => !successors.has(check))) {
    const lines = new Set(was.lines);
    const sharing = [...lines].flatMap((line) => holders.get(line)?.filter((check) => free.has(check)) ?? []);
    const [[is] = [], ...rest] = [...groupBy(sharing, (check) => check).values()].sort((a, b) => b.length - a.length);
    const shared = sharing.length - rest.flat().length;
    if (is && 2 * shared >= lines.size && free.delete(is)) successors.set(was, is);
  }
  return successors;
}

/** Reports a check that lost a step, or has its steps in another order. It may gain steps. */
export function compareSteps(findings: Findings, noun: "scenario" | "example", was: Check, is: Check): void {
  const lines = difference(was.lines, is.lines);
  if (lines.before.length === 0) return;
  findings.weaken(`${noun}-changed`, {
    subject: was.name,
    location: is.location,
    requirements: was.requirements,
    ...lines,
  });
}

/** The fields of a check that these citations name. */
export function namedBy(citations: readonly Citation[]): Pick<Check, "citations" | "requirements"> {
  return { citations, requirements: [...new Set(citations.map(({ requirement }) => requirement))] };
}
