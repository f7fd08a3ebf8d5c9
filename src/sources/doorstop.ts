import { basename, dirname, extname, join } from "node:path";
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type YAMLMap } from "yaml";
import type { Files } from "../host/files.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { Location } from "../model/location.js";
import { type Found, itemOf, malformed } from "./item.js";
import type { PassedOver, SourceContent, SourceRequest } from "./requirement-source.js";

const documentSettings = ".doorstop.yml";

interface Document {
  readonly prefix: string;
  readonly isMarkdown: boolean;
  readonly isSkipped: boolean;
}

interface Item extends Found {
  readonly links: readonly { readonly uid: string; readonly location: Location }[];
  /** Why it is no requirement. */
  readonly cause?: string;
}

/** The items of every document, with their links as parents. */
export function readDoorstop({ paths, files }: SourceRequest): SourceContent {
  const documentOf = documentFinder(files);
  const passedOver: PassedOver[] = [];
  const items = paths.flatMap((path) => {
    const id = basename(path, extname(path));
    const document = documentOf(dirname(path));
    if (!document) return [];
    const [isUid, isInFormat] = [comparable(id) !== undefined, document.isMarkdown === /\.md$/i.test(path)];
    if (isUid && isInFormat) return readItem(files, path, id, document);
    // Doorstop publishes a document under its bare prefix.
    const [name, prefix] = [id.toLowerCase(), document.prefix.toLowerCase()];
    if ((isUid || isInFormat) && name !== prefix && name.startsWith(prefix)) {
      const format = document.isMarkdown ? "markdown" : "yaml";
      const cause = isUid ? `its document's itemformat is ${format}` : "its file's name is no uid";
      passedOver.push({ name: id, cause, location: { file: files.shown(path) }, isSuspicious: true });
    }
    return [];
  });

  const byUid = new Map(items.map((item) => [comparable(item.id), item]));
  const diagnostics: Diagnostic[] = [];
  const requirements = items.flatMap(({ links, cause, ...found }) => {
    if (cause !== undefined) {
      passedOver.push({ name: found.id, cause, location: found.location });
      return [];
    }
    const kept = links.flatMap(({ uid, location }) => {
      const { id = uid, cause } = byUid.get(comparable(uid) ?? "") ?? {};
      if (cause === undefined) return { id, location };
      diagnostics.push(diagnostic("passed-over-link", { name: id, cause }, location));
      return [];
    });
    return itemOf({ ...found, parents: kept.map(({ id }) => id), linkPlaces: kept.map(({ location }) => location) });
  });
  return { requirements, passedOver, diagnostics };
}

/** Doorstop takes `REQ3`, `req-3` and `REQ003` for one uid. Nothing for a text that is no uid. */
function comparable(uid: string): string | undefined {
  const [, prefix, rest = ""] =
    /^([\p{L}\p{N}_.-]+)[-_.]([\p{L}\p{N}_]+)$/u.exec(uid) ?? /^(.*\D)(\d+)$/.exec(uid) ?? [];
  return prefix && `${prefix.toLowerCase()} ${rest.replace(/^0+(?=\d+$)/, "")}`;
}

/** A file belongs to the nearest document at or above its folder. */
function documentFinder(files: Files): (folder: string) => Document | undefined {
  const known = new Map<string, Document | undefined>();
  const find = (folder: string): Document | undefined => {
    if (!known.has(folder)) {
      const above = dirname(folder);
      known.set(folder, readDocument(files, folder) ?? (above === folder ? undefined : find(above)));
    }
    return known.get(folder);
  };
  return find;
}

function readDocument(files: Files, folder: string): Document | undefined {
  const path = join(folder, documentSettings);
  if (files.kind(path) !== "file") return undefined;
  const { fields } = parseFields(files.readText(path, "Doorstop document"), files.shown(path));
  const setting = (name: string): string => textOf(fields?.getIn(["settings", name], true));
  return {
    prefix: setting("prefix"),
    isMarkdown: setting("itemformat") === "markdown",
    isSkipped: files.kind(join(folder, ".doorstop.skip")) === "file",
  };
}

/** These are read as something else, or are Doorstop's own bookkeeping. */
const notAttributes: ReadonlySet<string> = new Set(["active", "normative", "header", "text", "links", "reviewed"]);
/** Front matter, an optional heading, and the text. */
const markdownItem = /^(?:(\s*---[ \t]*\n(?:.*?\n)??)---[ \t]*(?:\n|$))?\s*(?:#[ \t]+([^\n]*))?(.*)$/s;

function readItem(files: Files, path: string, id: string, document: Document): Item {
  const file = files.shown(path);
  const content = files.readText(path, "Doorstop item").replace(/\r\n?/g, "\n");
  const [, yaml = "", heading, body] = document.isMarkdown ? (markdownItem.exec(content) ?? []) : [content, content];
  const { fields, locate } = parseFields(yaml, file);
  const field = (name: string): string => textOf(fields?.get(name, true));
  const isOff = (name: string): boolean =>
    fields?.has(name) === true && !/^(true|yes|on|enabled|1)$/i.test(field(name));
  const causes = [
    document.isSkipped && "its document is skipped",
    isOff("active") && "it is inactive",
    isOff("normative") && "it is not normative",
  ];

  const listed = fields?.get("links", true);
  const links = (isSeq(listed) ? listed.items : [listed])
    .flatMap((link) => (isMap(link) ? link.items.map(({ key }) => key) : [link]))
    .map((link) => ({ uid: textOf(link), location: locate(link) }))
    .filter(({ uid }) => uid !== "");
  const others = (fields?.items ?? []).map(({ key, value }) => [textOf(key), textOf(value)] as const);
  return {
    id,
    title: heading ?? field("header"),
    description: body ?? field("text"),
    attributes: [["document", document.prefix], ...others.filter(([name]) => !notAttributes.has(name))],
    links,
    cause: causes.find((cause) => cause !== false),
    location: { file, line: 1, column: 1 },
  };
}

function parseFields(text: string, file: string): { fields?: YAMLMap; locate: (node: unknown) => Location } {
  const lineCounter = new LineCounter();
  const at = (offset: number): Location => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col };
  };
  // In the failsafe schema every value is text, so that level 1.10 does not become 1.1.
  const { contents, errors } = parseDocument(text, { schema: "failsafe", lineCounter, prettyErrors: false });
  const [error] = errors;
  if (error) throw malformed("Doorstop", `it is not YAML (${error.message})`, at(error.pos[0]));
  if (!isMap(contents) && textOf(contents) !== "") throw malformed("Doorstop", "it is no YAML mapping", at(0));
  return {
    fields: isMap(contents) ? contents : undefined,
    locate: (node) => at((isNode(node) && node.range?.[0]) || 0),
  };
}

function textOf(node: unknown): string {
  if (isScalar(node))
    return node.type === "PLAIN" && /^(null|~)$/.test(`${node.value}`) ? "" : `${node.value ?? ""}`.trim();
  if (isSeq(node)) return node.items.map(textOf).join(", ");
  if (isMap(node)) return `{${node.items.map(({ key, value }) => `${textOf(key)}: ${textOf(value)}`).join(", ")}}`;
  return isNode(node) ? String(node) : "";
}
