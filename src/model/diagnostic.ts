import { catalogue } from "./diagnostics/catalogue.js";
import type { Severity } from "./diagnostics/definition.js";
import { formatPlace, type Place } from "./location.js";

export type CatalogueCode = keyof typeof catalogue;
/** Nothing raises `embedded-modulo`. It is here so that programs which name it compile. */
export type DiagnosticCode = CatalogueCode | "embedded-modulo";
export type DiagnosticFacts<Code extends CatalogueCode> = Parameters<(typeof catalogue)[Code]["message"]>[0];

export interface Diagnostic {
  readonly code: DiagnosticCode;
  readonly severity: Severity;
  readonly message: string;
  readonly location?: Place;
  /** The text of the line that `location` starts on. */
  readonly sourceLine?: string;
  /** The name that the message suggests in place of the one written. */
  readonly suggestion?: string;
}

export function diagnostic<Code extends CatalogueCode>(
  code: Code,
  facts: DiagnosticFacts<Code>,
  location?: Place,
): Diagnostic {
  const { severity, message } = catalogue[code];
  // TypeScript cannot correlate a key with its own entry's parameter.
  const word = message as (facts: DiagnosticFacts<Code>) => string;
  const { suggestion }: { suggestion?: string } = Object(facts);
  return { code, severity, message: word(facts), ...(location && { location }), ...(suggestion && { suggestion }) };
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

/** The input or the usage is unusable. The CLI prints the diagnostics and exits with 2. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(
      diagnostics
        .map(({ location, message }) => (location ? `${formatPlace(location)}: ${message}` : message))
        .join("\n"),
    );
  }
}

export function inputError<Code extends CatalogueCode>(
  code: Code,
  facts: DiagnosticFacts<Code>,
  location?: Place,
): InputError {
  return new InputError([diagnostic(code, facts, location)]);
}

/** For a `catch` that reports bad input and goes on. Any other error is a fault of ours, and is thrown again. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof InputError) return error.diagnostics;
  throw error;
}
