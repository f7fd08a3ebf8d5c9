import { type DiagnosticCode, type DiagnosticFacts, diagnostic } from "../model/diagnostic.js";
import type { ExampleFailure, Position } from "./report.js";

export function failure<Code extends DiagnosticCode>(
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
