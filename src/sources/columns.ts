import { groupBy } from "../model/collections.js";
import { requirementStatuses } from "../model/requirements.js";
import type { Found } from "./item.js";
import { type MappedField, type Mapping, mappedFields } from "./requirement-source.js";

// How the columns of a spreadsheet and the attributes of ReqIF become a requirement's fields, and back.

/** Where a file has several of one field's names, the first here wins and the others are attributes. */
const usualNames: Readonly<Record<MappedField, readonly string[]>> = {
  id: ["ReqIF.ForeignID", "id", "key", "uid", "issue key", "requirement id", "req id", "object identifier", "IE PUID"],
  title: ["ReqIF.Name", "title", "summary", "ReqIF.ChapterName", "name", "header", "heading", "object heading"],
  description: ["ReqIF.Text", "description", "text", "ReqIF.Description", "object text", "statement", "requirement"],
  type: ["type", "issue type", "work item type"],
  parent: ["parent key", "parent", "parents", "parent id", "parent ids", "links"],
};

/** Names are compared without their case, spaces and signs. */
export function keyOf(name: string): string {
  const folded = name.normalize().toLowerCase();
  return folded.replace(/[^\p{L}\p{N}]/gu, "") || folded.trim();
}

const usualKeys = new Map(mappedFields.map((field) => [field, usualNames[field].map(keyOf)]));
const allUsualKeys = new Set([...usualKeys.values()].flat());

/** The keys of the columns that may hold a field, the best first. One that is mapped to another field does not. */
export function keysFor(field: MappedField, mapping: Mapping): string[] {
  const mapped = mapping[field];
  if (mapped !== undefined) return mapped === "" ? [] : [keyOf(mapped)];
  const taken = mappedFields.map((other) => keyOf(mapping[other] ?? ""));
  return usualKeys.get(field)?.filter((key) => !taken.includes(key)) ?? [];
}

/** A plain `status` column is another tool's, with its own words, and so an attribute. */
export const ownColumns = { status: "ddd:status", priority: "ddd:priority" } as const;
export const verdictColumn = "verdict";
const verbatim = "attribute:";

/** The column for an attribute, marked if its name alone would be read as something else. */
export function columnFor(attribute: string, readAs: (name: string) => string = (name) => name): string {
  const isPlain =
    readAs(attribute) === attribute &&
    !allUsualKeys.has(keyOf(attribute)) &&
    !/^(ddd:|attribute:|verdict$|reqif\.prefix$)/i.test(attribute);
  return isPlain ? attribute : verbatim + attribute;
}

/** What the columns that hold no other field say. `readAs` gives an attribute's name. */
export function otherFields(
  cells: readonly (readonly [name: string, value: string])[],
  readAs: (name: string) => string = (name) => name,
): Pick<Found, "status" | "priority" | "attributes"> {
  const given = cells.filter(([, value]) => value !== "");
  const own = (column: string): string => given.find(([name]) => name.toLowerCase() === column)?.[1] ?? "";
  const status = requirementStatuses.find((it) => it === own(ownColumns.status));
  const priority = /^\d{1,15}$/.test(own(ownColumns.priority)) ? Number(own(ownColumns.priority)) : undefined;
  const used: unknown[] = [status && ownColumns.status, priority !== undefined && ownColumns.priority];
  const byName = groupBy(
    given.filter(([name]) => !used.includes(name.toLowerCase())),
    ([name]) => (name.toLowerCase().startsWith(verbatim) ? name.slice(verbatim.length) : readAs(name)).normalize(),
  );
  // Jira repeats a column for each of its values.
  const attributes = [...byName].map(([name, all]) => [name, all.map(([, value]) => value).join(", ")] as const);
  return { status, priority, attributes };
}
