import { InputError, inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import type { ReportFormat } from "../../model/results.js";
import { detectFormat } from "./detect.js";
import type { Reader, Reading } from "./reading.js";

/** Each is loaded on first use, with its libraries. */
const readers: Readonly<Record<ReportFormat, () => Promise<Reader>>> = {
  results: async () => (await import("./results-document.js")).readResultsDocument,
  vitest: async () => (await import("./vitest.js")).readVitest,
  playwright: async () => (await import("./playwright.js")).readPlaywright,
  junit: async () => (await import("./junit.js")).readJunit,
  trx: async () => (await import("./trx.js")).readTrx,
  tap: async () => (await import("./tap.js")).readTap,
  ctrf: async () => (await import("./ctrf.js")).readCtrf,
  cucumber: async () => (await import("./cucumber.js")).readCucumber,
};

/** What each result has once, in the formats whose rows can be so short that the limit on bytes lets millions in. */
const rowMarks: Readonly<Partial<Record<ReportFormat, RegExp>>> = {
  results: /"status"\s*:/g,
  vitest: /"title"\s*:/g,
  ctrf: /"status"\s*:/g,
  junit: /<testcase\b/g,
  tap: /^[ \t]*(not )?ok\b/gm,
};

function hasTooManyRows(format: ReportFormat, text: string): boolean {
  const mark = rowMarks[format];
  let rows = 0;
  for (const _ of mark ? text.matchAll(mark) : []) if (++rows > limits.reportResults) return true;
  return false;
}

/** Reads a report of the given format. One of another format is refused with the flag that takes it. */
export async function readReport(format: ReportFormat, text: string, file: string): Promise<Reading> {
  if (text.trim() === "") throw inputError("empty-report", undefined, { file });
  if (hasTooManyRows(format, text)) throw inputError("too-many-results", { limit: limits.reportResults }, { file });
  const read = await readers[format]();
  try {
    return read(text, file);
  } catch (error) {
    const actual = error instanceof InputError ? detectFormat(text) : undefined;
    if (actual && actual !== format) throw inputError("wrong-report-format", { given: format, actual }, { file });
    throw error;
  }
}
