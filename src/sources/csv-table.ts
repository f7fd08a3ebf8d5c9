import { isUtf8 } from "node:buffer";
import { CsvError, type Options, parse } from "csv-parse/sync";
import { decode, type Files } from "../host/files.js";
import { limits } from "../model/limits.js";
import { malformed } from "./item.js";

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

const delimiters = [",", ";", "\t", "|"];
/** How far down the header may be. */
const mostTitleRows = 50;

/**
 * The rows of a spreadsheet's export. Its header is the row that `score` likes best, and its delimiter the one that
 * gives that row. Nothing if no row scores. `above` are the rows of another table, before that header.
 */
export function readTable(
  files: Files,
  path: string,
  score: (cells: readonly string[]) => number,
): { header: Row; rows: Row[]; above: Row[] } | undefined {
  const file = files.shown(path);
  const text = textOf(files, path);
  let best = { score: 0, delimiter: "", index: 0 };
  for (const delimiter of delimiters) {
    const options = { delimiter, to: mostTitleRows, relax_quotes: true, skip_records_with_error: true };
    for (const [index, { cells }] of rowsOf(text, options).entries())
      if (score(cells) > best.score) best = { score: score(cells), delimiter, index };
  }
  if (best.score === 0) return undefined;
  const all = allRows(text, best.delimiter, file);
  const [header, ...rows] = all.slice(best.index);
  const firstHeader = all.findIndex(({ cells }) => score(cells) > 0);
  const above = all.slice(firstHeader + 1, best.index).filter(({ cells }) => cells.filter(Boolean).length > 1);
  return header && { header, rows: rows.filter(({ cells }) => cells.some(Boolean)), above };
}

function textOf(files: Files, path: string): string {
  const bytes = files.readBytes(path, "requirements", limits.sourceBytes);
  const text = decode(bytes).replace(/\r\n?/g, "\n");
  const garbled = text.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (garbled < 0) return text;
  const place = { file: files.shown(path), line: text.slice(0, garbled).split("\n").length };
  const cause = text[garbled] === "\0" ? "it holds a NUL character, as a workbook does" : "it is not UTF-8 text";
  throw malformed("CSV", `${cause}. Save it as "CSV UTF-8"`, place);
}

/** A quote typed inside a cell is harmless, unless it may have joined two rows. */
function allRows(text: string, delimiter: string, file: string): Row[] {
  const attempt = (relax_quotes: boolean): Row[] | CsvError => {
    try {
      return rowsOf(text, { delimiter, relax_quotes });
    } catch (error) {
      if (error instanceof CsvError) return error;
      throw error;
    }
  };
  const strict = attempt(false);
  if (Array.isArray(strict)) return strict;
  const relaxed = attempt(true);
  if (Array.isArray(relaxed) && !relaxed.some(({ cells }) => cells.some((cell) => cell.includes("\n")))) return relaxed;
  const cause = "a quote in this row is not closed, or not doubled. Put the cell in quotes, and double those inside it";
  const before = strict.records ? rowsOf(text, { delimiter, to: Number(strict.records) }) : [];
  throw malformed("CSV", cause, { file, line: before.at(-1)?.nextLine ?? 1 });
}

function rowsOf(text: string, options: Options): (Row & { nextLine: number })[] {
  const records: string[][] = parse(text, { ...options, relax_column_count: true, trim: true });
  let nextLine = 1;
  return records.map((cells) => {
    const line = nextLine;
    nextLine += cells.join().split("\n").length;
    return { line, nextLine, cells: cells.map((cell) => unguarded(cell.trim())) };
  });
}

/** A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first. */
const formula = /^'*[=+\-@＝＋－＠]/;

export function guarded(text: string): string {
  return formula.test(text.trimStart()) ? `'${text.trimStart()}` : text;
}

function unguarded(cell: string): string {
  return cell.startsWith("'") && formula.test(cell) ? cell.slice(1) : cell;
}
