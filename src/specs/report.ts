import { inspect } from "node:util";
import {
  type CatalogueCode,
  type Diagnostic,
  type DiagnosticCode,
  type DiagnosticFacts,
  diagnostic,
} from "../model/diagnostic.js";
import type { Fingerprint } from "../model/fingerprint.js";
import type { Gated } from "../model/gate.js";
import type { Location } from "../model/location.js";
import type { TestStatus } from "../model/results.js";
import { quoted } from "../model/wording.js";

/** A place in the document that it is listed under. */
export type Position = Omit<Location, "file">;

export type StepKind = "stimulus" | "sensor";

/** One expected value beside the actual one, both as text: a capture, a table cell, a code block or an error. */
export interface Slot {
  readonly label: string;
  readonly expected: string;
  readonly actual: string;
  readonly ok: boolean;
  readonly position: Position;
}

export interface StepResult {
  readonly sentence: string;
  readonly expression: string;
  readonly kind: StepKind;
  readonly status: "pass" | "fail";
  readonly position: Position;
  readonly slots: readonly Slot[];
}

export interface ExampleFailure {
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly position: Position;
  readonly expected?: string;
  readonly actual?: string;
  /** The frames of the project's own code in what a step threw. */
  readonly stack?: readonly string[];
}

export interface ExampleHeading {
  /** Its executable sentences. */
  readonly name: string;
  /** The headings that it is under, outermost first. */
  readonly headings: readonly string[];
  readonly position: Position;
}

export interface ExampleRun {
  /** `skip` when the run left it out. */
  readonly status: TestStatus;
  readonly durationMs: number;
  /** Up to and including the first that failed. */
  readonly steps: readonly StepResult[];
  readonly failures: readonly ExampleFailure[];
}

export type ExampleResult = ExampleHeading & ExampleRun;

/** Something that the baseline has as executable, and that no longer is. */
export interface Drift {
  readonly code: DiagnosticCode;
  readonly message: string;
  /** Absent for a step definition that no document used. */
  readonly file?: string;
  readonly position?: Position;
}

export interface Section {
  /** Its own heading last. */
  readonly headings: readonly string[];
  readonly line: number;
}

export interface DocumentResult {
  readonly file: string;
  /** Of the text that was run, whatever its encoding and line ends. */
  readonly digest: string;
  readonly sections: readonly Section[];
  readonly examples: readonly ExampleResult[];
}

/** `.verification/report.json`. */
export interface SpecsRecord {
  readonly version: 1;
  readonly documents: readonly DocumentResult[];
  readonly drift: readonly Drift[];
  /** The steps and the code that it ran on. Absent in the record of an earlier release. */
  readonly inputs?: Fingerprint;
  /** Their files are relative to the project root. Absent when there are none. */
  readonly warnings?: readonly Pick<Diagnostic, "code" | "message" | "location">[];
}

export interface RecordedSentence {
  readonly text: string;
  /** The expression that it matches. Absent for prose. */
  readonly step?: string;
}

export interface RecordedParagraph {
  readonly sentences: readonly RecordedSentence[];
}

/** `.verification/baseline.json`. It holds no line numbers, so moving text about does not disturb it. */
export interface Baseline {
  readonly version: 1;
  readonly steps: readonly string[];
  readonly documents: readonly { readonly file: string; readonly paragraphs: readonly RecordedParagraph[] }[];
}

/** The title of the test that `throughline/vitest` adds beside the examples. */
export const driftTestName = "no examples silently reverted to prose";

export interface SpecFailure extends Diagnostic, Pick<ExampleFailure, "expected" | "actual" | "stack"> {}

export interface SpecsReport extends Gated {
  readonly version: 1;
  readonly summary: {
    readonly examples: number;
    readonly passed: number;
    readonly failed: number;
    /** Left out by a filter, or not reached. */
    readonly skipped: number;
    readonly drifted: number;
  };
  readonly documents: readonly DocumentResult[];
  /** Those of every example, each with its whole place. */
  readonly failures: readonly SpecFailure[];
  readonly drift: readonly Diagnostic[];
  readonly baseline: { readonly file: string; readonly updated: boolean };
}

export function failure<Code extends CatalogueCode>(
  code: Code,
  facts: DiagnosticFacts<Code>,
  position: Position,
): ExampleFailure {
  return { code, message: diagnostic(code, facts).message, position };
}

/** The whole of a failure as plain text, for a reader that shows only a message. */
export function failureText({ message, expected, actual }: ExampleFailure): string {
  if (expected === undefined || actual === undefined) return message;
  if (!`${expected}${actual}`.includes("\n")) return `${message} Expected ${expected}, actual ${actual}.`;
  return `${message}\nExpected:\n${expected}\nActual:\n${actual}`;
}

export function overdue(seconds: number): string {
  return `did not finish in ${seconds} s. If it needs longer, give the step a timeoutSeconds option or set timeouts.stepSeconds.`;
}

export function shown(value: unknown): string {
  return typeof value === "string" ? quoted(value) : inspect(value, { depth: 6, breakLength: 100 });
}

export function described(error: unknown): string {
  if (error instanceof Error) return `${error.name}: ${error.message}`;
  return typeof error === "string" ? error : shown(error);
}
