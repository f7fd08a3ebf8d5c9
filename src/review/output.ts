import { groupBy } from "../model/collections.js";
import type { Impact } from "../model/impact.js";
import { formatPlace } from "../model/location.js";
import { type AcceptedWeakening, type ReviewReport, type Weakening, weakeningHeadlines } from "../model/review.js";
import { abridged, counted, listed } from "../model/wording.js";
import { annotation, type InRepository } from "../output/github.js";
import { markdownText } from "../output/markup.js";
import { columns, linesOf, oneLine, type Paint } from "../output/text.js";

/** Of each side of one weakening. `--json` has them all. */
const mostLines = 12;
const longestLine = 300;

function headline({ kind, subject }: Weakening): string {
  return oneLine(`${weakeningHeadlines[kind]}: ${subject}`);
}

function diffLines({ before, after }: Weakening): string[] {
  const side = (mark: string, text: string | null): string[] => {
    const lines = text?.split("\n") ?? [];
    const shown = lines
      .slice(0, mostLines)
      .map((line) => oneLine(line.length > longestLine ? `${line.slice(0, longestLine)}…` : line));
    return [...shown, ...(lines.length > mostLines ? [`… and ${lines.length - mostLines} more`] : [])].map(
      (line) => `${mark} ${line}`,
    );
  };
  return [...side("-", before), ...side("+", after)];
}

function bearing({ requirements, subject }: Weakening): string[] {
  const others = requirements.filter((id) => id !== subject);
  return others.length > 0 ? [`bears on ${abridged(others)}`] : [];
}

function acceptanceOf({ by, at, reason }: AcceptedWeakening): string {
  return `Accepted by ${by} on ${at.slice(0, 10)}: ${reason}`;
}

function verdictOf({ weakenings, accepted }: ReviewReport): string {
  const rest = accepted.length > 0 ? `, and ${accepted.length} accepted` : "";
  if (weakenings.length > 0) return `${counted(weakenings.length, "weakening")} to undo or accept${rest}`;
  return accepted.length > 0 ? counted(accepted.length, "accepted weakening") : "no weakening";
}

/** A line for each kind of thing. */
function additions({ added }: ReviewReport): string[] {
  return [...groupBy(added, ({ kind }) => kind)].map(([kind, all]) => {
    const count =
      kind === "evidence" ? counted(all.length, "piece of evidence", "pieces of evidence") : counted(all.length, kind);
    // New evidence can make a requirement green by itself, so a reviewer is shown more of it.
    return `${count}: ${abridged(
      all.map(({ subject }) => subject),
      kind === "evidence" ? 20 : 5,
    )}`;
  });
}

/** The requirements that are touched for a reason of their own, each with the way from it to the change. */
function impactLines({ requirements, testCases }: Impact): (readonly [id: string, why: string])[] {
  const reasons = new Map(testCases.map(({ id, reasons }) => [`test case ${id}`, `${id} ${reasons[0]}`]));
  return requirements.flatMap(({ id, reasons: all }) => {
    const own = all.filter((reason) => !reason.startsWith("child ")).map((reason) => reasons.get(reason) ?? reason);
    return own.length > 0 ? [[id, abridged(own, 2)] as const] : [];
  });
}

function impactSummary({ files, requirements, concerns, proofs }: Impact): string {
  const kinds = Object.entries({ requirement: requirements, concern: concerns, proof: proofs });
  const counts = kinds.flatMap(([noun, { length }]) => (length > 0 ? counted(length, noun) : []));
  return `Changes to ${counted(files.length, "file")} touch ${listed(counts) || "no requirement or concern"}.`;
}

export function renderReview(report: ReviewReport, paint: Paint): string {
  const { weakenings, accepted, impact } = report;
  const entry = (weakening: Weakening, colour: "red" | "yellow", ...more: string[]): string[] => [
    `${paint(colour, weakening.id)}  ${paint("bold", headline(weakening))}`,
    `  ${paint("dim", oneLine([formatPlace(weakening.location), ...bearing(weakening)].join(", ")))}`,
    ...diffLines(weakening).map((line) => `  ${paint(line.startsWith("-") ? "red" : "green", line)}`),
    ...more.map((line) => `  ${oneLine(line)}`),
    "",
  ];
  const added = additions(report).map((line) => `  ${oneLine(line)}`);
  return linesOf([
    ...weakenings.flatMap((each) => entry(each, "red")),
    ...accepted.flatMap((each) => entry(each, "yellow", acceptanceOf(each))),
    ...(added.length > 0 ? ["Added", ...added, ""] : []),
    impactSummary(impact),
    ...columns(impactLines(impact).map(([id, why]) => [`  ${id}`, why])),
    "",
    paint(report.ok ? "green" : "red", `Since ${oneLine(report.ref)}: ${verdictOf(report)}.`),
  ]);
}

/** GitHub refuses a comment of more than 65,536 characters. This leaves room for the lists after the weakenings. */
const commentLength = 35_000;

/** A comment for a pull request. */
export function reviewMarkdown(report: ReviewReport, inRepository: InRepository): string {
  const { weakenings, accepted, impact, warnings } = report;
  const entry = (weakening: Weakening, ...more: string[]): string => {
    const { id, location } = weakening;
    const where = [formatPlace({ ...location, file: inRepository(location.file) }), ...bearing(weakening)].join(", ");
    // Each line of the block begins with a mark, so none can close it.
    const block = ["```diff", ...diffLines(weakening), "```"];
    const head = [`**${markdownText(headline(weakening))}**  `, `\`${id}\` ${markdownText(where)}`];
    return [...head, ...block, ...more.map((line) => `> ${markdownText(line)}`)].join("\n");
  };
  let length = 0;
  const fitting = (entries: readonly string[]): string[] => {
    const shown = entries.filter((each) => {
      length += each.length;
      return length <= commentLength;
    });
    return shown.length < entries.length
      ? [...shown, `… and ${entries.length - shown.length} more, which \`ddd review\` lists.`]
      : shown;
  };
  const section = (title: string, blocks: readonly string[]): string[] =>
    blocks.some(Boolean) ? [`### ${title}`, ...blocks.filter(Boolean)] : [];
  const list = (lines: readonly string[]): string =>
    [...lines.slice(0, mostLines), ...(lines.length > mostLines ? [`… and ${lines.length - mostLines} more`] : [])]
      .map((line) => `- ${markdownText(line.length > 3 * longestLine ? `${line.slice(0, 3 * longestLine)}…` : line)}`)
      .join("\n");
  const howToAccept = 'To accept one, run `ddd review <ref> --accept <id> --reason "…"` and commit `.verification/`.';
  const notices = warnings.map(({ location, message }) =>
    location ? `${inRepository(location.file)}: ${message}` : message,
  );
  const blocks = [
    `## Throughline review: ${verdictOf(report)}`,
    ...section("Weakenings", [
      ...fitting(weakenings.map((each) => entry(each))),
      weakenings.length > 0 ? howToAccept : "",
    ]),
    ...section("Accepted", fitting(accepted.map((each) => entry(each, acceptanceOf(each))))),
    ...section("Added", [list(additions(report))]),
    ...section("Impact", [impactSummary(impact), list(impactLines(impact).map((line) => line.join(": ")))]),
    ...section("Warnings", [list(notices)]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** Workflow commands for GitHub Actions. One that was accepted is a warning, so that it is still seen. */
export function reviewAnnotations({ weakenings, accepted }: ReviewReport, inRepository: InRepository): string {
  const annotate = (level: "error" | "warning", weakening: Weakening, last: string): string =>
    annotation(
      {
        level,
        title: headline(weakening),
        text: [...diffLines(weakening), last].join("\n"),
        place: weakening.location,
      },
      inRepository,
    );
  return linesOf([
    ...weakenings.map((each) => annotate("error", each, `Undo this, or have a person accept ${each.id}.`)),
    ...accepted.map((each) => annotate("warning", each, acceptanceOf(each))),
  ]);
}
