import { appendTo, uniqueBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import type { Location } from "../../model/location.js";
import { quoted } from "../../model/wording.js";
import { keyOf, keysFor, otherFields } from "../columns.js";
import { itemOf, malformed } from "../item.js";
import {
  type MappedField,
  type Mapping,
  mappedFields,
  type PassedOver,
  type SourceContent,
  type SourceItem,
  type SourceRequest,
} from "../requirement-source.js";
import { type Placement, type ReqifDocument, readDocument, type SpecObject, type Value } from "./document.js";

/** The `SOURCE-TOOL-ID` of our own exports, in which every object is a requirement. */
export const ourTool = "Throughline";

/** The objects that are no chapters, with their hierarchy and relations as parents. */
export async function readReqif({ paths, files, mapping }: SourceRequest): Promise<SourceContent> {
  const documents: ReqifDocument[] = [];
  for (const path of paths) {
    const [file, bytes] = [files.shown(path), files.readBytes(path, "requirements", limits.sourceBytes)];
    const isZip = bytes.toString("latin1", 0, 2) === "PK";
    for (const xml of isZip ? await (await import("./archive.js")).unpack(bytes, file) : [bytes])
      documents.push(await readDocument(xml, file));
  }
  const diagnostics: Diagnostic[] = [];
  const entries = documents.flatMap((document) => entriesOf(document, mapping, diagnostics));
  const passedOver = entries
    .filter(({ isChapter }) => isChapter)
    .map(({ id, object }): PassedOver => ({ name: id, cause: "it is a chapter", location: object.location }));
  const links = new Links(entries, diagnostics);
  for (const document of documents) links.addHierarchy(document);
  for (const document of documents) links.addRelations(document);
  const requirements = entries.filter(({ isChapter }) => !isChapter).map((entry) => requirementOf(entry, links));
  return { requirements, passedOver, diagnostics };
}

interface Entry {
  readonly object: SpecObject;
  readonly id: string;
  readonly isChapter: boolean;
  readonly fields: Partial<Record<MappedField, Value>>;
}

const chapterType = /^(heading|chapter|section|folder|document|title)s?( ?type)?$/i;

function entriesOf(document: ReqifDocument, mapping: Mapping, diagnostics: Diagnostic[]): Entry[] {
  const { file, tool, objects, placements } = document;
  // The type and the parents have places of their own in ReqIF, so only a mapping takes them from an attribute.
  const wanted = mappedFields.map((field) => [field, keysFor(field, { type: "", parent: "", ...mapping })] as const);
  const read = objects.map((object) => ({ object, values: valuesByKey(object) }));
  const absent = wanted.find(([field, [key = ""]]) => mapping[field] && !read.some(({ values }) => values.has(key)));
  if (absent && read.length > 0)
    throw malformed("ReqIF", `no object has the attribute ${quoted(mapping[absent[0]] ?? "")}`, { file });

  const hasChapterTypes = objects.some(({ type }) => chapterType.test(type));
  // DOORS numbers the objects of each module from 1, and gives the module a prefix.
  const prefixes = new Map(placements.map(({ object, values }) => [object, values.find(isPrefix)?.[1]]));
  const entries = read.map(({ object, values }): Entry => {
    const fields: Entry["fields"] = Object.fromEntries(
      wanted.map(([field, keys]) => [field, keys.map((key) => values.get(key)).find(Boolean)]),
    );
    const [, id = object.identifier] = fields.id ?? [];
    const prefix = /^\d+$/.test(id) ? (object.values.find(isPrefix)?.[1] ?? prefixes.get(object.identifier)) : "";
    const isHeading = !fields.description && (values.has("reqifchaptername") || values.has("objectheading"));
    const isChapter = tool !== ourTool && (hasChapterTypes ? chapterType.test(object.type) : isHeading);
    return { object, id: (prefix ?? "") + id, isChapter, fields };
  });

  // What is the same for all, as in a file that was made anonymous, tells none apart.
  const ids = entries.filter(({ isChapter }) => !isChapter).map(({ id }) => id);
  if (mapping.id !== undefined || ids.length < 3 || new Set(ids).size > 1) return entries;
  diagnostics.push(diagnostic("uniform-ids", { name: ids[0] ?? "" }, { file }));
  return entries.map((entry) => ({ ...entry, id: entry.object.identifier }));
}

function isPrefix([name, text]: Value): boolean {
  return name === "ReqIF.Prefix" && text !== "";
}

/** Those that are not empty. A mapping may also name the object's own `IDENTIFIER`, `LONG-NAME` and `DESC`. */
function valuesByKey({ identifier, longName, desc, values }: SpecObject): Map<string, Value> {
  const all: Value[] = [["IDENTIFIER", identifier], ["LONG-NAME", longName], ["DESC", desc], ...values];
  return new Map(all.filter(([, text]) => text !== "").map((value) => [keyOf(value[0]), value]));
}

function requirementOf(entry: Entry, links: Links): SourceItem {
  const { object, id, fields } = entry;
  const { location } = object;
  const named = fields.parent?.[1].split(/\s*[,;\n]\s*/).map((id) => ({ id, location })) ?? [];
  const linked = links.parents.get(entry)?.map(({ entry: { id }, location }) => ({ id, location })) ?? [];
  const parents = uniqueBy([...linked, ...named], ({ id }) => id);
  const used = Object.values(fields);
  return itemOf({
    id,
    title: fields.title?.[1] ?? object.longName,
    description: fields.description?.[1] ?? object.desc,
    type: fields.type?.[1] ?? object.type,
    parents: parents.map(({ id }) => id),
    linkPlaces: parents.map((link) => (link.location.file === location.file ? link.location : undefined)),
    location,
    ...otherFields([...object.values.filter((value) => !used.includes(value)), ...(links.others.get(entry) ?? [])]),
  });
}

// A relation leads from a child to its parent, unless its name or the hierarchy says otherwise.
const upwards = /\b(parent|child of|satisf\w+|refine\w*|derive\w*|implement\w*)\b/i;
const downwards = /\b(child|children|contains|decompos\w+|is parent of|parent of|by)\b/i;
const sideways = /\b(relate[sd]?|conflict\w*|duplicat\w*|depend\w*|block\w*|referenc\w*|clone\w*|see also)\b/i;

class Links {
  readonly parents = new Map<Entry, { readonly entry: Entry; readonly location: Location }[]>();
  /** The relations that are not about parents, as attributes of their sources. */
  readonly others = new Map<Entry, Value[]>();
  private readonly entries: ReadonlyMap<string, Entry>;

  constructor(
    entries: readonly Entry[],
    private readonly diagnostics: Diagnostic[],
  ) {
    this.entries = new Map(entries.map((entry) => [entry.object.identifier, entry]));
  }

  addHierarchy({ placements }: ReqifDocument): void {
    for (const { object, above, location } of placements) {
      const [child, parent] = [this.find(object, location), this.requirementAt(above)];
      if (child && parent) appendTo(this.parents, child, { entry: parent, location });
    }
  }

  addRelations({ relations }: ReqifDocument): void {
    for (const { type, location, ...ends } of relations) {
      const [source, target] = [this.find(ends.source, location), this.find(ends.target, location)];
      if (!source || !target) continue;
      const words = type.replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, " ");
      const [child, parent] = downwards.test(words) && !/child of/i.test(words) ? [target, source] : [source, target];
      const chapter = [source, target].find(({ isChapter }) => isChapter);
      const isNamed = upwards.test(words) || downwards.test(words);
      const isParental = !sideways.test(words) && (isNamed || !this.isUnder(parent, child));
      if (chapter)
        this.diagnostics.push(diagnostic("passed-over-link", { name: chapter.id, cause: "it is a chapter" }, location));
      else if (!isParental) appendTo(this.others, source, [type || "relation", target.id]);
      else appendTo(this.parents, child, { entry: parent, location });
    }
  }

  /** By the links so far, and among its nearest ancestors only, which keeps the cost in step with the file. */
  private isUnder(entry: Entry, ancestor: Entry): boolean {
    const family = new Set([entry]);
    for (const member of family) {
      if (member === ancestor || family.size > limits.nesting) break;
      for (const parent of this.parents.get(member) ?? []) family.add(parent.entry);
    }
    return family.has(ancestor);
  }

  /** The nearest one, through any chapters. */
  private requirementAt(placement: Placement | undefined): Entry | undefined {
    const entry = placement && this.entries.get(placement.object);
    return entry?.isChapter ? this.requirementAt(placement?.above) : entry;
  }

  private find(identifier: string, location: Location): Entry | undefined {
    const entry = this.entries.get(identifier);
    if (!entry) this.diagnostics.push(diagnostic("unresolved-link", { name: identifier }, location));
    return entry;
  }
}
