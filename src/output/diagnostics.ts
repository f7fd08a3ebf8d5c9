import type { Diagnostic } from "../model/diagnostic.js";
import { formatPlace, type Place } from "../model/location.js";
import type { Paint } from "./text.js";
import { linesOf, oneLine } from "./text.js";

const widestExcerpt = 160;

export function renderDiagnostics(diagnostics: readonly Diagnostic[], paint: Paint): string {
  return linesOf(
    diagnostics.flatMap(({ code, severity, message, location, sourceLine }) => {
      const place = location ? `${paint("bold", formatPlace(location))}: ` : "";
      const label = paint(severity === "error" ? "red" : "yellow", `${severity}:`);
      const heading = `${place}${label} ${message}${location ? paint("dim", ` [${code}]`) : ""}`;
      return location && sourceLine !== undefined ? [heading, ...excerpt(sourceLine, location, paint)] : [heading];
    }),
  );
}

/** The source line, and under it carets at the place. A very long line is cut down to the part around the place. */
export function excerpt(sourceLine: string, place: Place, paint: Paint): string[] {
  const { line = 1, column = 1, endLine = line, endColumn = column + 1 } = place;
  const skipped = column > widestExcerpt - 20 ? column - 60 : 0;
  const shown = oneLine(sourceLine.slice(skipped, skipped + widestExcerpt)).trimEnd();
  const start = column - 1 - skipped;
  const width = Math.max(1, Math.min(endLine === line ? endColumn - column : Infinity, shown.length - start));
  const gutter = (label: string): string => paint("dim", `  ${label.padStart(String(line).length)} |`);
  return [`${gutter(String(line))} ${shown}`, `${gutter("")} ${" ".repeat(start)}${paint("red", "^".repeat(width))}`];
}
