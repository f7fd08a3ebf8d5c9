import { stringify } from "csv-stringify/sync";
import { attributeName } from "../sources/csv.js";
import { guarded } from "../sources/csv-table.js";
import { type Exported, otherCells } from "./exported.js";

export function writeCsv(requirements: readonly Exported[]): string {
  const others = requirements.map((requirement) => otherCells(requirement, attributeName));
  const columns = [...new Set(others.flatMap((cells) => [...cells.keys()]))];
  const rows = requirements.map(({ id, title, description = "", type, parents }, index) => [
    ...[id, title, description, type, parents.join(parents.some((parent) => /[,;|]/.test(parent)) ? "\n" : ", ")],
    ...columns.map((column) => others[index]?.get(column) ?? ""),
  ]);
  const header = ["id", "title", "description", "type", "parents", ...columns];
  // Excel takes a file without a byte-order mark for the system's code page. Where its delimiter is a semicolon or a
  // tab, text after one would start a cell of its own, and could be a formula.
  return stringify(
    [header, ...rows].map((cells) => cells.map(guarded)),
    { bom: true, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ },
  );
}
