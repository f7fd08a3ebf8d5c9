import { stripVTControlCharacters } from "node:util";

/** The lines, each ended by a newline. */
export function linesOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

export function indented(text: string, by: number): string {
  return text.replace(/^(?=.)/gm, " ".repeat(by));
}

/** A user's text on one line, without the control characters that would drive a terminal. */
export function oneLine(text: string): string {
  return text.replace(/\r\n|[\p{Cc}\u2028\u2029]/gu, " ");
}

/** Rows with their cells padded into columns. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  }
  return cells.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export function json(document: unknown): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}

export type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Colours text for a terminal, or leaves it alone. Meaning never rests on it. */
export type Paint = (colour: Colour, text: string) => string;

export const plain: Paint = (_colour, text) => text;

/** What a command printed, without its colours and with one form of line ends and of accents. */
export function plainOutput(output: string): string {
  return stripVTControlCharacters(output).replaceAll("\r\n", "\n").normalize();
}

/** The last lines of a command's output that are not blank, fit to be shown. */
export function endOfOutput(output: string, lineCount: number = 20): string {
  const lines = plainOutput(output)
    .split(/[\r\n]/)
    .filter((line) => line.trim() !== "");
  return lines.slice(-lineCount).join("\n").slice(-4000);
}
