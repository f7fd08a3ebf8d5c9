import { posix } from "node:path";
import { formatPlace } from "../model/location.js";
import { type CodeCoverage, type Strength, survivorSentence } from "../model/strength.js";
import { abridged, counted } from "../model/wording.js";
import { columns, linesOf, oneLine, type Paint } from "../output/text.js";
import type { AssessedRequirement } from "./assess.js";
import { survivorsOf } from "./survivors.js";

interface Shown {
  readonly requirements: Readonly<Record<string, AssessedRequirement & { readonly title: string }>>;
  /** The project root, as seen from the working directory. */
  readonly root: string;
}

const mostDiffLines = 4;

export function renderStrength(report: Shown, paint: Paint): string {
  return linesOf(strengthLines(report, paint));
}

/** Each survivor as a small diff at its place, then the scores. Nothing, if nothing was measured. */
export function strengthLines({ requirements, root }: Shown, paint: Paint): string[] {
  const all = Object.entries(requirements);
  const diffs = survivorsOf(all).map(({ id, survivor: { location, original, replacement, reason } }) => [
    `${paint("bold", formatPlace({ ...location, file: posix.join(root, location.file) }))}: ${survivorSentence(id, reason)}`,
    ...diffLines("-", original).map((line) => paint("red", line)),
    ...diffLines("+", replacement).map((line) => paint("green", line)),
  ]);
  const cut = all.flatMap(([id, { strength: s }]) => (s && s.total - s.killed > s.survivors.length ? [id] : []));
  const isOfCoverage = all.some(([, it]) => it.coverage) && !all.some(([, it]) => it.strength);
  const strengths = all.flatMap(([id, { title, strength, unmeasured }]) => {
    if (strength) return [[`  ${id}`, percentCell(strength.score), describeStrength(strength), title]];
    return unmeasured === undefined || isOfCoverage
      ? []
      : [[`  ${id}`, "   —", "not measured", `${title} (${unmeasured})`]];
  });
  const coverage = (by: CodeCoverage["by"]): string[][] =>
    all.flatMap(([id, { title, coverage: share }]) =>
      share?.by === by
        ? [[`  ${id}`, percentCell(share.percent), `${share.covered} of ${counted(share.total, "line")}`, title]]
        : [],
    );
  const table = (heading: string, rows: readonly string[][]): string[] =>
    rows.length > 0 ? [heading, ...columns(rows)] : [];
  const sections = [
    ...diffs,
    cut.length > 0 ? [`Only the first survivors of ${abridged(cut)} are shown.`] : [],
    table("Strength, the share of changes to a requirement's code that its own tests notice:", strengths),
    table("Coverage of each requirement's named code, by its own tests:", coverage("own")),
    table(
      "Coverage of each requirement's named code. It is the whole suite's, and not the requirement's own:",
      coverage("suite"),
    ),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).slice(1);
}

function percentCell(percent: number): string {
  return `${percent}%`.padStart(4);
}

function describeStrength({ killed, total, unknown }: Strength): string {
  if (total === 0) return "its tests reach no mutant";
  return `${killed} of ${total} killed${unknown > 0 ? `, ${unknown} unknown` : ""}`;
}

function diffLines(sign: string, code: string): string[] {
  const lines = code.split(/\r?\n/).map((line) => `  ${sign} ${oneLine(line).trim()}`);
  return lines.length > mostDiffLines ? [...lines.slice(0, mostDiffLines - 1), `  ${sign} …`] : lines;
}
