import { resolve } from "node:path";
import { baselinePath } from "../architecture/baseline.js";
import { readEntries } from "../architecture/baseline-format.js";
import { evaluateRules } from "../architecture/checking/evaluate.js";
import { examineCode } from "../architecture/checking/examined-code.js";
import type { Codebase } from "../codebase/codebase.js";
import { languageOf } from "../codebase/languages.js";
import { isWithin } from "../host/confined-files.js";
import type { BaselineEntry, Violation } from "../model/architecture.js";
import { groupBy } from "../model/collections.js";
import type { Concern } from "../model/intent.js";
import { compareText } from "../model/location.js";
import { Project } from "../project/project.js";
import type { Branch, Side } from "./branch.js";
import type { Citations } from "./evidence.js";
import { exclusionOf } from "./file-sets.js";
import type { Findings } from "./findings.js";
import { byConcern } from "./lineage.js";
import { isTestCode } from "./renames.js";
import { compareRules, demandsOf } from "./rules.js";
import { codebaseIfAny, concernsInTodaysNames, meaningOf, SelectorComparison } from "./selectors.js";

/** Compares the rules as they are written, what they find in the branch's code, and the baseline. */
export async function compareArchitecture(branch: Branch, findings: Findings, citations: Citations): Promise<void> {
  const { before, after, changes } = branch;
  if (before.concerns.length + after.concerns.length === 0) return;
  const rules = ({ concerns }: Side): string =>
    concerns
      .flatMap(demandsOf)
      .map(({ concern, group, fields }) => [concern, group, meaningOf(fields)])
      .join();
  const scope = ({ project: { configuration } }: Side): string =>
    JSON.stringify([configuration.codebase, configuration.exclude, configuration.includeTests]);
  const isSameScope = scope(before) === scope(after);
  const isSame = rules(before) === rules(after) && ![...citations.lost].some(({ entry }) => entry.kind === "concern");
  if (isSame && isSameScope && !changes.earlier.has(after.project.path(baselinePath))) return;

  const codebase = after.concerns.length > 0 ? await after.project.codebase() : await codebaseIfAny(after.project);
  if (!codebase) {
    for (const { concern, group, lines, location } of before.concerns.flatMap(demandsOf)) {
      findings.weaken("rule-removed", { subject: `${concern}.${group}`, before: lines, location });
    }
    return;
  }
  const asConfigured = new Project(after.project.files, after.project.root, before.project.configuration);
  const formerCode = isSameScope ? codebase : ((await codebaseIfAny(asConfigured)) ?? codebase);
  const lookup = (await examineCode(codebase, [...before.concerns, ...after.concerns]))(true);
  const former = await concernsInTodaysNames(branch, lookup);
  compareRules(branch, findings, citations, former, new SelectorComparison(lookup));

  const was = await violationsOf(after.project, formerCode, former);
  const is = await violationsOf(after.project, codebase, after.concerns);
  findHidden(branch, findings, was, is);
  compareBaselines(branch, findings, was);
  formerCode.save();
  codebase.save();
}

/** One occurrence of a violation, with its paths from the root, as a baseline would hold it. */
interface FoundViolation extends BaselineEntry {
  readonly violation?: Violation;
}

/** A rule that only warns objects to nothing. */
async function violationsOf(
  project: Project,
  codebase: Codebase,
  concerns: readonly Concern[],
): Promise<FoundViolation[]> {
  const binding = concerns.map((it) => ({
    ...it,
    constraints: it.constraints.filter(({ severity }) => severity !== "warning"),
  }));
  const { occurrences, violations } = evaluateRules(await examineCode(codebase, binding), binding, {
    now: project.now(),
  });
  const byFile = groupBy(violations, ({ concern, constraint, file }) => [concern, constraint, file].join("\0"));
  return occurrences.map((each) => ({
    ...each,
    file: project.fromRoot(each.file),
    target: each.target && project.fromRoot(each.target),
    violation: byFile.get([each.concern, each.constraint, each.file].join("\0"))?.[0],
  }));
}

/** It names no rule, so that renaming a rule changes nothing. */
function describe({ file, target, name }: BaselineEntry): string {
  const what = [name, target].filter(Boolean).join(" in ");
  return `${file}${what && ` → ${what}`}`.normalize();
}

function byRule<Entry extends BaselineEntry>(entries: readonly Entry[]): Map<string, Entry[]> {
  return groupBy(entries, ({ concern, constraint }) => `${concern}.${constraint}`);
}

function requirementsOn({ lineage }: Branch, concern: string = ""): string[] {
  return (byConcern(lineage.before).get(concern) ?? []).map(({ requirement }) => requirement);
}

function findHidden(
  branch: Branch,
  findings: Findings,
  was: readonly FoundViolation[],
  is: readonly FoundViolation[],
): void {
  const { before, after, renames } = branch;
  const isNoNews = new Set([...is, ...formerBaseline(branch)].map(describe));
  const wasExcluded = exclusionOf(before.project);
  const isExhaustive = after.concerns.some(({ layersExhaustive }) => layersExhaustive);
  const hidden = was.filter((found) => {
    // Giving new code a layer is what `layers exhaustive` asks for.
    if (found.code === "unlayered-file" && isExhaustive) return false;
    return !isNoNews.has(describe(found)) && !wasExcluded(renames.earlierPath(after.project.path(found.file)));
  });
  for (const [subject, all] of byRule(hidden)) {
    const [first] = all;
    findings.weaken("violation-hidden", {
      subject,
      before: [...new Set(all.map((each) => `objects to ${describe(each)}`))].sort(compareText),
      location: first?.violation ?? { file: after.project.files.shown(after.project.path(first?.file ?? ".")) },
      requirements: requirementsOn(branch, first?.concern),
    });
  }
}

/** With the paths that its files have on the branch. */
function formerBaseline({ before, follow }: Branch): BaselineEntry[] {
  const entries = readEntries(before.project.files, before.project.path(baselinePath));
  return entries.map((entry) => ({ ...entry, file: follow(entry.file), target: entry.target && follow(entry.target) }));
}

/** A new rule may arrive with what it finds excused, as long as no rule of the base forbade that. */
function compareBaselines(branch: Branch, findings: Findings, forbidden: readonly FoundViolation[]): void {
  const { before, after, renames } = branch;
  const path = after.project.path(baselinePath);
  const keyOf = ({ code, file, target }: BaselineEntry): string => [code, file, target].join("\0").normalize();
  const known = groupBy(formerBaseline(branch), keyOf);
  const isKnown = (entry: BaselineEntry): boolean =>
    Boolean(known.get(keyOf(entry))?.some(({ name = "" }) => renames.isSameCode(name, entry.name ?? "")));
  const [oldRules, rules] = [before, after].map(
    ({ concerns }) => new Set(concerns.flatMap(demandsOf).map(({ concern, group }) => `${concern}.${group}`)),
  );
  const wasForbidden = new Set(forbidden.map(describe));
  for (const [subject, entries] of byRule(readEntries(after.project.files, path))) {
    const isNewRule = rules?.has(subject) && !oldRules?.has(subject);
    const grown = entries.filter((entry) => !isKnown(entry) && (!isNewRule || wasForbidden.has(describe(entry))));
    if (grown.length === 0) continue;
    findings.weaken("baseline-grown", {
      subject,
      after: [...new Set(grown.map((entry) => `excuses ${describe(entry)}`))].sort(compareText),
      location: { file: after.project.files.shown(path) },
      requirements: requirementsOn(branch, grown[0]?.concern),
    });
  }
}

/** A file that the code still uses, moved to where no rule looks: out of the codebase, or under the name of a test. */
export async function findEscapes({ before, after, changed, renames }: Branch, findings: Findings): Promise<void> {
  const wasExcluded = exclusionOf(before.project);
  const wasExamined = (path: string): boolean =>
    before.project.codebaseFolders().some((folder) => isWithin(folder, path)) &&
    !isTestCode(before.project.fromRoot(path)) &&
    !wasExcluded(path);
  const moved = changed.filter((path) => languageOf(path) && renames.laterPath(path) !== path && wasExamined(path));
  const index = moved.length > 0 ? (await codebaseIfAny(after.project))?.index : undefined;
  if (!index) return;
  const absolute = (path: string): string => resolve(index.root, path);
  const examined = new Set(index.files.map(({ path }) => absolute(path)));
  const escaped = moved.filter((path) => !examined.has(renames.laterPath(path)));
  if (escaped.length === 0) return;
  const used = new Set(index.files.flatMap((file) => [...index.reachOf(file).files].map(absolute)));
  for (const path of escaped.filter((each) => used.has(renames.laterPath(each)))) {
    findings.weaken("violation-hidden", {
      subject: before.project.fromRoot(path),
      before: ["the rules examine it"],
      after: [`${after.project.fromRoot(renames.laterPath(path))}, which they do not, and the code still uses`],
      location: { file: after.project.files.shown(renames.laterPath(path)) },
    });
  }
}
