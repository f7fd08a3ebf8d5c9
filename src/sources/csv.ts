import type { Files } from "../host/files.js";
import { listed, quoted } from "../model/wording.js";
import { keyOf, keysFor, otherFields } from "./columns.js";
import { type Row, readTable } from "./csv-table.js";
import { type Found, itemOf, malformed } from "./item.js";
import {
  type MappedField,
  type Mapping,
  mappedFields,
  type PassedOver,
  type SourceContent,
  type SourceRequest,
} from "./requirement-source.js";

/** Each row under the header. */
export function readCsv({ paths, files, mapping }: SourceRequest): SourceContent {
  const passedOver: PassedOver[] = [];
  const rows = paths.flatMap((path) => readSheet(files, path, mapping, passedOver));
  const ids = new Set(rows.map(({ id }) => id.normalize()));
  return { requirements: rows.map(({ links, ...row }) => itemOf({ ...row, parents: idsIn(links, ids) })), passedOver };
}

/** A header's letter case and spacing are no part of an attribute's name. */
export function attributeName(header: string): string {
  return header.toLowerCase().replace(/\s+/g, " ");
}

function readSheet(files: Files, path: string, mapping: Mapping, passedOver: PassedOver[]): (Found & Links)[] {
  const file = files.shown(path);
  const table = readTable(files, path, (cells) => {
    const columns = columnsIn(cells, mapping);
    return columns.has("id") ? columns.size : 0;
  });
  if (!table) {
    const wanted = mapping.id === undefined ? '"id", "key" or "uid"' : quoted(mapping.id);
    const cause = `no header has a column ${wanted}. Name the column of ids after the path, as in { id: "Ref" }`;
    throw malformed("CSV", cause, { file });
  }
  const { header, rows, above } = table;
  for (const { line } of above) {
    const cause = `it stands above the header, which is on line ${header.line}`;
    passedOver.push({ name: "This row", cause, location: { file, line, column: 1 }, isSuspicious: true });
  }
  const columns = columnsIn(header.cells, mapping);
  const absent = mappedFields.find((field) => mapping[field] && !columns.has(field));
  if (absent) {
    const cause = `it has no column ${quoted(mapping[absent] ?? "")}, only ${listed(header.cells.filter(Boolean).map(quoted))}`;
    throw malformed("CSV", cause, { file, line: header.line });
  }

  const taken = new Set([...columns.values()].flat());
  const hasText = columns.has("title") || columns.has("description");
  return rows.flatMap((row) => {
    const { cells, line } = row;
    const location = { file, line, column: 1 };
    const field = (name: MappedField): string => (columns.get(name) ?? []).map((at) => cells[at] ?? "").join("\n");
    const [id, title, description] = [field("id"), field("title"), field("description")];
    const skip = (cause: string, isSuspicious: boolean): [] => {
      passedOver.push({ name: id || "This row", cause, location, isSuspicious });
      return [];
    };
    if (header.cells.every((name, at) => name === (cells[at] ?? ""))) return skip("it repeats the header", false);
    if (id === "") return skip("it has no id", true);
    refuseOverflow(row, header, file);
    if (hasText && title + description === "") return skip("it has no title and no description", true);
    const others = cells.flatMap((value, at) =>
      taken.has(at) ? [] : [[header.cells[at] || `column ${at + 1}`, value] as const],
    );
    const rest = otherFields(others, attributeName);
    return { id, title, description, type: field("type"), links: field("parent"), location, ...rest };
  });
}

interface Links {
  readonly links: string;
}

/** The indices of each field's column. Only parents may have several, as Jira writes them. */
function columnsIn(header: readonly string[], mapping: Mapping): Map<MappedField, number[]> {
  const keys = header.map(keyOf);
  const columns = new Map<MappedField, number[]>();
  for (const field of mappedFields) {
    const key = keysFor(field, mapping).find((it) => keys.includes(it));
    const indices = keys.flatMap((it, at) => (it === key ? [at] : []));
    if (indices.length > 0) columns.set(field, field === "parent" ? indices : indices.slice(0, 1));
  }
  return columns;
}

/** A delimiter that was typed in a cell has moved every later cell to the wrong column. */
function refuseOverflow({ cells, line }: Row, header: Row, file: string): void {
  if (!cells.slice(header.cells.length).some(Boolean)) return;
  const cause = `this row has ${cells.length} cells, and the header ${header.cells.length}. Put a cell that holds the delimiter in quotes`;
  throw malformed("CSV", cause, { file, line });
}

/** An id may hold a comma or a space itself, so a text is split only if it is none. Doorstop adds a hash to each. */
function idsIn(links: string, known: ReadonlySet<string>): string[] {
  const split = (text: string, separator: RegExp): string[] =>
    known.has(text) ? [text] : text.split(separator).map((part) => part.trim());
  return split(links.normalize(), /\n/)
    .flatMap((line) => split(line, /[,;|]/))
    .flatMap((part) => (split(part, /\s+/).every((word) => known.has(word)) ? split(part, /\s+/) : [part]))
    .map((id) => (known.has(id) ? id : id.replace(/:[\w=-]{32,}$/, "")))
    .filter(Boolean);
}
