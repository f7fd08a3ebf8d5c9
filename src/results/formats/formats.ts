import { InputError, inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import { adapterFacts, isMeasurement, type ReportAdapter, type ReportFormat } from "../../model/results.js";
import { type Clues, type FormatReader, isXml, type ParsedReport } from "./format.js";
import { measurementIn } from "./measurements.js";

/** Each is loaded on first use, with its libraries. A report of no stated format is of the first that recognises it. */
const readers: Readonly<Record<ReportFormat, () => Promise<FormatReader>>> = {
  vitest: () => import("./vitest.js"),
  playwright: () => import("./playwright.js"),
  ctrf: () => import("./ctrf.js"),
  results: () => import("./results.js"),
  junit: () => import("./junit.js"),
  trx: () => import("./trx.js"),
  cucumber: () => import("./cucumber.js"),
  go: () => import("./go.js"),
  tap: () => import("./tap.js"),
};

/** Reads a report of the given format. One of another format is refused with the flag that takes it. */
export async function readReport(format: ReportAdapter, text: string, file: string): Promise<ParsedReport> {
  if (isMeasurement(format)) return recognised(format, text, file);
  if (text.trim() === "") throw inputError("empty-report", undefined, { file });
  const { read, rowMark, timeMark } = await readers[format]();
  let rows = 0;
  for (const _ of rowMark ? text.matchAll(rowMark) : []) {
    if (++rows > limits.reportResults) throw inputError("too-many-results", { limit: limits.reportResults }, { file });
  }
  try {
    return { ...read(text, file), date: dayOf(timeMark?.exec(text)?.[1]) };
  } catch (error) {
    const actual = error instanceof InputError ? await detectFormat(text) : undefined;
    if (actual && actual !== format) throw inputError("wrong-report-format", { given: format, actual }, { file });
    throw error;
  }
}

/** A measurement is only recognised here, which is enough to run and stamp it. `strength` reads what it says. */
async function recognised(given: ReportAdapter, text: string, file: string): Promise<ParsedReport> {
  const actual = await detectFormat(text);
  if (actual === given) return { results: [], runErrors: [] };
  if (actual) throw inputError("wrong-report-format", { given, actual }, { file });
  if (text.trim() === "") throw inputError("empty-measurement", { format: given }, { file });
  throw inputError("not-a-report", { format: given, cause: `it should be ${adapterFacts[given].help}` }, { file });
}

function dayOf(time: string | undefined): string | undefined {
  const date = new Date(Number(time) * 1000 || (time ?? Number.NaN));
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString().slice(0, 10);
}

export async function detectFormat(text: string): Promise<ReportAdapter | undefined> {
  const measurement = measurementIn({ text, rootTag: isXml(text) ? rootTag(text) : undefined });
  if (measurement) return measurement;
  const clues = await cluesIn(text);
  for (const format of Object.keys(readers) as ReportFormat[]) {
    if ((await readers[format]()).recognises(clues)) return format;
  }
  return undefined;
}

async function cluesIn(text: string): Promise<Clues> {
  if (isXml(text)) return { text, rootTag: rootTag(text) };
  try {
    return { text, json: (await import("./json.js")).parseDocument(text, "").value };
  } catch (error) {
    if (error instanceof InputError) return { text };
    throw error;
  }
}

function rootTag(text: string): string | undefined {
  for (const [, tag] of text.matchAll(/<!--.*?(?:-->|$)|<(?:[\w.-]+:)?([\w.-]+)/gs)) if (tag) return tag;
  return undefined;
}
