import type { Diagnostic } from "../model/diagnostic.js";
import type { Place } from "../model/location.js";
import { quoted } from "../model/wording.js";

/** An edit that mends a mistake. */
export interface Fix {
  readonly title: string;
  /** What to replace; empty for an insertion. */
  readonly location: Place;
  readonly text: string;
}

export interface FixableDiagnostic extends Diagnostic {
  readonly fix?: Fix;
}

export function changeTo(location: Place, text: string): Fix {
  return { title: `Change to ${text.startsWith('"') ? text : quoted(text)}`, location, text };
}

/** The diagnostic, mended by putting `text` in its place. */
export function replacing(found: Diagnostic, text: string | undefined): FixableDiagnostic {
  return text === undefined || !found.location ? found : { ...found, fix: changeTo(found.location, text) };
}

/** Only an editor has a use for the fix. */
export function withoutFix({ fix: _, ...diagnostic }: FixableDiagnostic): Diagnostic {
  return diagnostic;
}
