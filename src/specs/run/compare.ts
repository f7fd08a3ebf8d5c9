import { isDeepStrictEqual } from "node:util";
import { counted, quoted } from "../../model/wording.js";
import type { CodeBlock, TableBlock } from "../markdown/parse.js";
import type { Source } from "../markdown/prose.js";
import type { PlannedStep } from "../plan.js";
import type { Position, Slot } from "../report.js";
import { shown } from "../report.js";
import { losesDigits } from "../steps/library.js";

/** What a sensor returned, against its attachment or else against the values that it captured. */
export function compare(step: PlannedStep, values: readonly unknown[], actual: unknown, source: Source): Slot[] {
  const { attachment, captures, position } = step;
  if (attachment?.kind === "table") return compareTable(attachment, actual, source);
  if (attachment) return [compareCode(attachment, actual, source)];
  const several = captures.length > 1;
  const actuals = several ? actual : [actual];
  if (!Array.isArray(actuals) || actuals.length !== captures.length) {
    const label = `the array of ${captures.length} values that the sensor must return`;
    return [{ label, expected: shown(values), actual: shown(actual), ok: false, position }];
  }
  return captures.map((capture, index) => ({
    label: several ? `value ${index + 1}` : "the value",
    expected: shown(values[index]),
    actual: shown(actuals[index]),
    ok: equal(values[index], actuals[index]),
    position: capture.text === "" ? position : source.span(capture),
  }));
}

/** Zero has no sign in prose, and accents are the same however they are composed. */
function equal(expected: unknown, actual: unknown): boolean {
  if (typeof expected === "string" && typeof actual === "string") return expected.normalize() === actual.normalize();
  return expected === actual || isDeepStrictEqual(expected, actual);
}

function compareCode({ content, start }: CodeBlock, actual: unknown, source: Source): Slot {
  // A code block cannot say how its lines end, nor whether the last one does.
  const text = typeof actual === "string" ? actual.normalize().replaceAll("\r\n", "\n") : undefined;
  const ok = text === content.text || text === `${content.text}\n`;
  let same = 0;
  while (!ok && same < content.text.length - 1 && content.text[same] === text?.[same]) same++;
  const position = source.position(content.offsets[same] ?? start);
  const asText = (ok ? content.text : text?.replace(/(?<!\n)\n$/, "")) ?? `${shown(actual)} (not a string)`;
  return { label: "the code block", expected: content.text, actual: asText, ok, position };
}

function compareTable({ headers, rows, start }: TableBlock, actual: unknown, source: Source): Slot[] {
  const position = source.position(start);
  const expected = counted(rows.length, "row");
  if (!Array.isArray(actual) || !Array.from(actual).every((row) => typeof row === "object" && row !== null)) {
    const label = "the array of rows that the sensor must return";
    return [{ label, expected, actual: shown(actual), ok: false, position }];
  }
  const ok = actual.length === rows.length;
  const extra = actual.length > rows.length ? `; the next is ${shown(actual[rows.length])}` : "";
  const count = { label: "the number of rows", expected, actual: counted(actual.length, "row") + extra, ok, position };
  const cells = rows.slice(0, actual.length).flatMap((row, index) =>
    row.map((cell, column): Slot => {
      const header = headers[column]?.text ?? "";
      const value: unknown = actual[index][Array.isArray(actual[index]) ? column : header];
      return {
        label: `${quoted(header)} in row ${index + 1}`,
        expected: typeof value === "number" && isNumeral(cell.text) ? cell.text : quoted(cell.text),
        actual: shown(value),
        ok: cellHolds(cell.text, value),
        position: source.span(cell, cell.start),
      };
    }),
  );
  return [count, ...cells];
}

function isNumeral(text: string): boolean {
  return /^[-+]?\d+(?:\.\d+)?$/.test(text);
}

function cellHolds(text: string, value: unknown): boolean {
  if (value === undefined || value === null) return text === "" || text === String(value);
  if (typeof value === "number" && isNumeral(text)) return Number(text) === value && !losesDigits(text);
  return (typeof value !== "object" || "toString" in value) && equal(text, String(value));
}

export function compareError({ content, start }: CodeBlock, message: string | undefined, source: Source): Slot {
  const wanted = content.text.trim();
  const position: Position = source.span(content, start);
  return {
    label: "the error",
    expected: `an error containing ${quoted(wanted)}`,
    actual: message === undefined ? "no error" : quoted(message),
    ok: message?.normalize().includes(wanted) ?? false,
    position,
  };
}
