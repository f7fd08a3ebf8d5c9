import { counted } from "../model/wording.js";
import { renderDiagnostics } from "../output/diagnostics.js";
import type { Paint } from "../output/text.js";
import { columns, linesOf, oneLine } from "../output/text.js";
import type { DocumentResult, SpecFailure, SpecsReport } from "./report.js";

/** A wrong function can fail every cell of a long table, and the first few say it all. */
const mostFailures = 50;

export function renderSpecs(report: SpecsReport, paint: Paint): string {
  const { documents, failures, drift, summary, baseline } = report;
  const hidden = failures.length - mostFailures;
  const totals = [
    `${summary.passed} passed`,
    `${summary.failed} failed`,
    ...(summary.skipped > 0 ? [`${summary.skipped} not run`] : []),
  ];
  const driftNote = summary.drifted === 0 ? "no drift" : `${summary.drifted} drifted`;
  return [
    linesOf(documentLines(documents, paint)),
    ...failures.slice(0, mostFailures).map((failure) => renderFailure(failure, paint)),
    hidden > 0 ? `${counted(hidden, "more failure")} not shown; --json lists them all.\n` : "",
    renderDiagnostics(drift, paint),
    linesOf([
      paint(
        report.ok ? "green" : "red",
        `${counted(summary.examples, "example")}: ${totals.join(", ")}; ${driftNote}.`,
      ),
      ...(baseline.updated ? [`Updated ${baseline.file}; commit it.`] : []),
    ]),
  ]
    .filter((block) => block !== "")
    .join("\n");
}

function documentLines(documents: readonly DocumentResult[], paint: Paint): string[] {
  const rows = documents
    .map(({ file, examples }) => ({ file, ran: examples.filter(({ status }) => status !== "skip") }))
    .filter(({ ran }) => ran.length > 0)
    .map(({ file, ran }) => ({ file, ran: ran.length, passed: ran.filter(({ status }) => status === "pass").length }));
  return columns(rows.map(({ file, ran, passed }) => [file, `${passed} of ${counted(ran, "example")}`])).map(
    (line, index) =>
      `${rows[index]?.passed === rows[index]?.ran ? paint("green", "pass") : paint("red", "FAIL")}  ${line}`,
  );
}

function renderFailure(failure: SpecFailure, paint: Paint): string {
  const { expected, actual, stack = [] } = failure;
  const message = failure.message.split("\n").map(oneLine).join("\n  ");
  return (
    renderDiagnostics([{ ...failure, message }], paint) +
    linesOf([
      ...labelled("expected:", expected).map((line) => paint("green", line)),
      ...labelled("actual:", actual).map((line) => paint("red", line)),
      ...stack.map((frame) => paint("dim", `  at ${frame}`)),
    ])
  );
}

function labelled(label: string, value: string | undefined): string[] {
  return (value?.split("\n") ?? []).map((line, index) => `  ${(index === 0 ? label : "").padEnd(9)} ${oneLine(line)}`);
}
