import { posix } from "node:path";
import { uniqueBy } from "../../model/collections.js";
import { isError } from "../../model/diagnostic.js";
import { formatPlace } from "../../model/location.js";
import type { Comparison, VerificationOutcome } from "../../model/verification.js";
import { counted } from "../../model/wording.js";
import { columns, indented, linesOf, oneLine, type Paint } from "../../output/text.js";
import { describeProof, indentFor, selectionLines, sourceLines, verdictIcons } from "../../output/verdicts.js";
import { runErrorLines } from "../../results/index.js";
import { changeLines } from "../../signoff/approvals.js";
import { strengthLines } from "../../strength/index.js";
import type { ValidationReport } from "../validate.js";
import { explainRequirements, type Shortfall } from "./shortfalls.js";
import { specOnlyNotes } from "./spec-only.js";

const mostMessageLines = 20;
/** As many as the gate names. */
const mostRunErrors = 3;

export function summaryLine({ verification, missing }: VerificationOutcome): string {
  const { verified, total, failing, unverified, untested } = verification.summary;
  const { unknownTests, unlinkedTests, runErrors } = verification.diagnostics;
  const counts: [number, string][] = [
    [missing.tests, "declared test(s) with no result"],
    [missing.otherEvidence, "other piece(s) of evidence missing"],
    [unknownTests.length, "result(s) matching no declared test"],
    [unlinkedTests.length, "result(s) from declared tests with no `verifies`"],
    [runErrors.length, "run error(s)"],
  ];
  const notes = counts.flatMap(([count, what]) => (count > 0 ? [`${count} ${what}`] : [])).join(", ");
  const summary = `Verified ${verified}/${total} requirements (${failing} failing, ${unverified} unverified, ${untested} untested)${notes && ` — ${notes}`}.`;
  return [summary, ...selectionLines(verification)].join(" ");
}

/** The summary line, and under it whatever needs a look. */
export function renderVerification(outcome: VerificationOutcome, paint: Paint): string {
  const sections = [
    brokenRuns(outcome, paint),
    failures(outcome, paint),
    suspects(outcome, paint),
    proofMarks(outcome),
    strengthLines({ ...outcome.verification, root: outcome.root }, paint),
    specOnlyNotes(outcome.verification),
    outcome.comparison ? changes(outcome.comparison) : [],
  ];
  return linesOf([
    summaryLine(outcome),
    ...sourceLines(outcome.verification),
    ...sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])),
  ]);
}

/** The gate's reason has room for only a first line, and a compiler's complaint comes after that. */
function brokenRuns({ verification, root }: VerificationOutcome, paint: Paint): string[] {
  const long = verification.diagnostics.runErrors.filter(({ message }) => message.trim().includes("\n"));
  return uniqueBy(long, ({ message }) => message)
    .slice(0, mostRunErrors)
    .flatMap(({ message, location }) =>
      runErrorLines({ message, location: location && { ...location, file: posix.join(root, location.file) } }, paint),
    );
}

function failures({ verification, root }: VerificationOutcome, paint: Paint): string[] {
  return explainRequirements(verification, root)
    .filter(({ requirement }) => requirement.verdict === "FAILING")
    .flatMap(({ requirement: { id, title }, depth, shortfalls, through, isThroughShared }) => [
      `${indentFor(depth)}${verdictIcons.FAILING} ${paint("bold", id)} ${oneLine(title)}`,
      ...shortfalls
        .filter(({ failed }) => failed)
        .map((shortfall) => indented(describeFailure(shortfall, paint), indentFor(depth).length + 3)),
      ...(isThroughShared ? [indented(through ?? "", indentFor(depth).length + 3)] : []),
    ]);
}

function describeFailure({ what, message = "", place }: Shortfall, paint: Paint): string {
  const lines = message === "" ? [] : message.trimEnd().split(/\r?\n/).map(oneLine);
  const cut = lines.length - mostMessageLines;
  const shown = cut > 0 ? [...lines.slice(0, mostMessageLines), `… and ${cut} more line(s) in the report`] : lines;
  const heading = `${paint("red", what)}${place ? paint("dim", ` at ${formatPlace(place)}`) : ""}`;
  return [heading, ...shown.map((line) => `  ${line}`.trimEnd())].join("\n");
}

function suspects({ verification, root }: VerificationOutcome, paint: Paint): string[] {
  return Object.entries(verification.requirements).flatMap(([id, { approval, location }]) => {
    if (approval?.status !== "suspect") return [];
    const place = paint("dim", `at ${formatPlace({ ...location, file: posix.join(root, location.file) })}`);
    const approved = `${oneLine(approval.by)} approved it on ${approval.at.slice(0, 10)}`;
    return [
      `${verdictIcons.UNVERIFIED} ${paint("bold", id)} ${place} is suspect. Since ${approved}:`,
      ...changeLines(approval.changes).map((line) => `   ${line}`),
    ];
  });
}

function proofMarks({ verification }: VerificationOutcome): string[] {
  return Object.entries(verification.requirements).flatMap(([id, { proof }]) => {
    if (!proof) return [];
    const more =
      proof.verifiedAt === undefined ? `; capture it with: ddd done ${id}` : ` (${proof.verifiedAt.slice(0, 10)})`;
    const changed = proof.changed ? `: ${oneLine(proof.notes ?? "")}. Replay it with: ddd replay ${id}` : "";
    return [`${id}: ${describeProof(proof)}${more}${changed}`];
  });
}

function changes({ worse, better, vanished, added }: Comparison): string[] {
  const rows = [
    ...worse.map(({ id, before, after }) => ["  worse", id, `${before} → ${after}`]),
    ...better.map(({ id, before, after }) => ["  better", id, `${before} → ${after}`]),
    ...vanished.map(({ id, before }) => ["  vanished", id, `was ${before}`]),
    ...added.map(({ id, after }) => ["  added", id, `is ${after}`]),
  ];
  return rows.length === 0
    ? ["No verdict changed since the earlier run."]
    : ["Since the earlier run:", ...columns(rows)];
}

export function renderValidation({ ok, consistent, model, summary, sources, diagnostics }: ValidationReport): string {
  const errors = diagnostics.filter(isError).length;
  if (!consistent) return `${model} has ${counted(errors, "error")}.\n`;
  const contents = [
    counted(summary.requirements, "requirement"),
    counted(summary.solutions, "solution"),
    counted(summary.testCases, "test case"),
    counted(summary.tests, "declared test"),
  ].join(", ");
  const proofs = ok ? "" : ` But proofs.enforce is "fail", and ${counted(errors, "proof is", "proofs are")} overdue.`;
  return linesOf([`${model} is consistent: ${contents}.${proofs}`, ...sourceLines({ sources })]);
}
