import type { Place } from "../model/location.js";
import { markdownTable } from "./markup.js";

/** Turns a path as shown into one from the repository's root. */
export type InRepository = (shown: string) => string;

export interface Annotation {
  readonly level: "error" | "warning";
  readonly title: string;
  readonly text: string;
  readonly place?: Place;
}

/** A GitHub Actions workflow command that annotates a line of a pull request. */
export function annotation({ level, title, text, place }: Annotation, inRepository: InRepository): string {
  const file = place && inRepository(place.file);
  const properties = Object.entries({ file, line: place?.line, col: place?.column, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join(",")}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

/** GitHub drops a step's summary that is over 1 MiB. This leaves room for the text around the table. */
const tableBytes = 900_000;

/** A table for a job summary, with all the rows that fit. `rest` says where the others are. */
export function summaryTable(header: readonly string[], rows: readonly (readonly string[])[], rest: string): string[] {
  if (rows.length === 0) return [];
  const encoder = new TextEncoder();
  let bytes = 0;
  const all = markdownTable(header, rows);
  const lines = all.filter((line) => {
    bytes += encoder.encode(line).length + 1;
    return bytes <= tableBytes;
  });
  return [...lines, "", ...(lines.length < all.length ? [`${all.length - lines.length} more are ${rest}.`, ""] : [])];
}
