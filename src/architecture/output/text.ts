import type { ApplicationResult, ConcernResult, IntentReport, Violation } from "../../model/architecture.js";
import { groupBy } from "../../model/collections.js";
import { wholeFileCodes } from "../../model/diagnostics/architecture.js";
import { comparePlaces, formatPlace } from "../../model/location.js";
import { counted } from "../../model/wording.js";
import { renderObligations } from "../../obligations/index.js";
import { excerpt, renderDiagnostics } from "../../output/diagnostics.js";
import type { Colour, Paint } from "../../output/text.js";
import { indented, linesOf, oneLine } from "../../output/text.js";

const marks: Readonly<Record<ConcernResult["status"], readonly [Colour, string]>> = {
  pass: ["green", "✓"],
  fail: ["red", "✗"],
  incomplete: ["yellow", "?"],
};

const longestChain = 12;

/** A line for each concern that holds; for each that does not, its violations by rule, and then its reasons. */
export function renderCheck(report: IntentReport, paint: Paint): string {
  const violations = groupBy(report.violations, ({ concern }) => concern);
  const obligations = groupBy(report.obligations, ({ concern }) => concern);
  const sections = report.concerns.map((concern) => {
    const decided = obligations.get(concern.name) ?? [];
    const own = violations.get(concern.name) ?? [];
    const unchecked = concern.applications.filter((it) => it.targetExists && !(it.refines && decided.length > 0));
    const body = [
      linesOf(ruleBlocks(own, paint)),
      own.length > 0 && concern.applications.length > 0 ? "\n" : "",
      renderObligations(decided, paint),
      linesOf(unchecked.map((application) => paint("dim", applicationNote(application)))),
      concern.status === "fail" ? linesOf([...reasonLines(concern, paint), ""]) : "",
    ];
    return `${heading(concern, own.length, paint)}\n${indented(body.join(""), 2)}`;
  });
  const parts = [sections.join(""), renderDiagnostics(report.blindSpots, paint), linesOf(summaryLines(report))];
  return parts.flatMap((part) => (part ? [`${part.trimEnd()}\n`] : [])).join("\n");
}

function heading(concern: ConcernResult, violations: number, paint: Paint): string {
  const { name, status, constraints, applications } = concern;
  // A concern of reasons alone has shown nothing, and earns no tick.
  const isWordsOnly = status === "pass" && constraints.length === 0 && applications.length === 0;
  const isWarned = status === "pass" && constraints.some(({ advisories }) => advisories);
  const mark = isWordsOnly ? paint("dim", "-") : isWarned ? paint("yellow", "!") : paint(...marks[status]);
  return `${mark} ${paint("bold", name)}  ${paint("dim", stateOf(concern, violations))}`;
}

function stateOf({ constraints, excused }: ConcernResult, violations: number): string {
  if (violations > 0) return counted(violations, "violation");
  if (constraints.some(({ status }) => status === "incomplete")) return "some code could not be followed";
  const advisories = constraints.reduce((sum, constraint) => sum + (constraint.advisories ?? 0), 0);
  if (advisories > 0) return counted(advisories, "warning");
  if (excused > 0) return `no new violations, ${excused} in the baseline`;
  const rules = constraints.flatMap((constraint) => constraint.rules).length;
  return rules === 0 ? "no rules" : counted(rules, "rule holds", "rules hold");
}

function ruleBlocks(violations: readonly Violation[], paint: Paint): string[] {
  const inRuleOrder = violations.toSorted((a, b) => comparePlaces(a.rule.location, b.rule.location));
  return [...groupBy(inRuleOrder, ({ rule }) => formatPlace(rule.location))].flatMap(([place, broken]) => [
    "",
    `${broken[0]?.constraint}: ${paint("cyan", oneLine(broken[0]?.rule.text ?? ""))}  ${paint("dim", place)}`,
    ...broken.flatMap((violation) => ["", ...violationLines(violation, paint)]),
    "",
    ...(broken[0]?.rule.because ?? []).map((reason) => `  ${paint("bold", "Because:")} ${oneLine(reason)}`),
    ...[...new Set(broken.map(({ nextStep }) => nextStep))].map((step) => `  ${paint("bold", "Next:")} ${step}`),
  ]);
}

function violationLines(violation: Violation, paint: Paint): string[] {
  const { message, code, sourceLine } = violation;
  return [
    `  ${paint("bold", oneLine(formatPlace(violation)))}: ${oneLine(message)} ${paint("dim", `[${code}]`)}`,
    ...(sourceLine?.trim() && !isAboutWholeFile(violation) ? excerpt(sourceLine, violation, paint) : []).map(
      (line) => `  ${line}`,
    ),
    ...chainLines(violation).map((line) => `    ${line}`),
  ];
}

/** Its place is the top of the file, whose first line has nothing to do with it. */
function isAboutWholeFile({ code, line, column }: Violation): boolean {
  return wholeFileCodes.has(code) && line === 1 && column === 1;
}

export function chainLines({ chain, message }: Violation): string[] {
  // The declaration alone adds nothing to a message that names its file.
  if (chain.length === 1 && chain.every(({ file }) => message.includes(file))) return [];
  const lines = chain.map(({ file, line }) => `→ ${oneLine(file)}:${line}`);
  if (lines.length <= longestChain) return lines;
  const half = longestChain / 2;
  return [...lines.slice(0, half), `  … ${lines.length - 2 * half} more`, ...lines.slice(-half)];
}

function applicationNote({ pattern, target, refines }: ApplicationResult): string {
  return refines === undefined
    ? `${pattern} on ${target}: only the target's existence was checked, as it refines no spec.`
    : `${pattern} on ${target}: the target exists; its obligation is left to \`intent check\`.`;
}

function reasonLines({ decidedBecause, rejectedAlternatives }: ConcernResult, paint: Paint): string[] {
  const section = (title: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [paint("bold", title), ...items.map((item) => `  - ${oneLine(item)}`)];
  const lines = [
    ...section("Decided because:", decidedBecause),
    ...section(
      "Already rejected:",
      rejectedAlternatives.map(({ name, reason }) => `${name}: ${reason}`),
    ),
  ];
  return lines.length === 0 ? [] : ["", ...lines];
}

export function summaryLines({ summary, advisories, obligations, baseline }: IntentReport): string[] {
  const passed = obligations.filter(({ status }) => status === "pass").length;
  const violation = baseline?.excused ? "new violation" : "violation";
  const findings = [
    summary.violations === 0 ? `no ${violation}s` : counted(summary.violations, violation),
    advisories.length > 0 && counted(advisories.length, "warning"),
    baseline?.excused && `${baseline.excused} known in the baseline`,
    obligations.length > 0 && `${passed} of ${counted(obligations.length, "obligation")} proved`,
    summary.computedImports > 0 && `${counted(summary.computedImports, "computed import")} not followed`,
  ];
  const checked = `${counted(summary.rules, "rule")} of ${counted(summary.concerns, "concern")}`;
  const lines = [
    `Checked ${counted(summary.files, "file")} against ${checked}: ${findings.filter(Boolean).join(", ")}.`,
  ];
  if (!baseline?.updated) return lines;
  const { entries, added, removed } = baseline.updated;
  return [
    ...lines,
    `Wrote ${baseline.file}: ${counted(entries, "entry", "entries")} (${added} added, ${removed} removed).`,
  ];
}
