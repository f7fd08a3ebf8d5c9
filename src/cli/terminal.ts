import { styleText } from "node:util";
import type { Diagnostic } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import { renderDiagnostics } from "../output/diagnostics.js";
import { json, oneLine, type Paint, plain } from "../output/text.js";

export const exitCodes = { passed: 0, gateFailed: 1, unusableInput: 2, fault: 3 } as const;

function paintFor(stream: NodeJS.WriteStream): Paint {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return wanted ? (colour, text) => styleText(colour, text, { validateStream: false }) : plain;
}

/** A command's two streams: the answer goes to stdout, and everything about the answer to stderr. */
export class Terminal {
  readonly paint: Paint = paintFor(process.stdout);
  readonly paintAside: Paint = paintFor(process.stderr);
  private showingProgress = false;

  /** `quiet` drops progress and warnings, never a reason for failure or a note that an opt-out was used. */
  constructor(private readonly quiet: boolean) {}

  answer(text: string): void {
    this.clearProgress();
    process.stdout.write(text);
  }

  answerJson(document: unknown): void {
    this.answer(json(document));
  }

  aside(text: string): void {
    this.clearProgress();
    process.stderr.write(text);
  }

  diagnostics(diagnostics: readonly Diagnostic[]): void {
    const shown = diagnostics.filter(({ severity }) => severity === "error" || !this.quiet);
    this.aside(renderDiagnostics(shown, this.paintAside));
  }

  readonly onProgress = (activity: string): void => {
    if (this.quiet || !process.stderr.isTTY) return;
    this.aside(this.paintAside("dim", `${oneLine(activity)}…`.slice(0, (process.stderr.columns || 80) - 1)));
    this.showingProgress = true;
  };

  /** A pointer for a person at a terminal. A program that reads the streams never sees it. */
  hint(text: string): void {
    if (!this.quiet && process.stderr.isTTY) this.aside(this.paintAside("dim", `${text}\n`));
  }

  /** Ends a command that has no gate: its warnings, then the report as JSON or as text. */
  report<Report extends { readonly version: number; readonly warnings?: readonly Diagnostic[] }>(
    report: Report,
    asJson: boolean | undefined,
    render: (report: Report, paint: Paint) => string,
  ): void {
    this.diagnostics(report.warnings ?? []);
    this.answer(asJson ? json(report) : render(report, this.paint));
  }

  /** Ends a gating command: its warnings, then its answer, then each opt-out and reason, then the exit code. */
  gate(name: string, report: Gated, answer: () => void): void {
    this.diagnostics(report.warnings);
    answer();
    for (const optOut of report.optOuts) this.aside(`${this.paintAside("yellow", "note:")} ${optOut}\n`);
    for (const reason of report.gateFailures)
      this.aside(`${this.paintAside("red", `${name} gate failed:`)} ${reason}\n`);
    process.exitCode = report.ok ? exitCodes.passed : exitCodes.gateFailed;
  }

  clearProgress(): void {
    if (this.showingProgress) process.stderr.write("\r\x1b[K");
    this.showingProgress = false;
  }
}
