import { type X2jOptions, type XMLMetaData, XMLParser, XMLValidator } from "fast-xml-parser";
import { inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import type { Place } from "../model/location.js";

/** A node as fast-xml-parser orders it: its one tag as the key of its children, and its attributes under `:@`. */
type ParsedNode = Readonly<Record<string | symbol, unknown>>;

/** A view of one element. Values are decoded when asked for, so the bulk of a report, its logs, never is. */
export class XmlElement {
  readonly tag: string;

  constructor(private readonly node: ParsedNode) {
    this.tag = Object.keys(node)[0] ?? "";
  }

  attribute(name: string): string | undefined {
    const value = (this.node[":@"] as Readonly<Record<string, string>> | undefined)?.[`@_${name}`];
    return value === undefined ? undefined : decodeReferences(value);
  }

  /** Where it begins in the text, if its kind of document has `captureMetaData`. */
  get offset(): number {
    return (this.node[XMLParser.getMetaDataSymbol() as symbol] as XMLMetaData | undefined)?.startIndex ?? 0;
  }

  /** The child elements with one of these tags, or with none given, all of them. */
  children(...tags: string[]): XmlElement[] {
    const isWanted = (node: ParsedNode): boolean =>
      tags.length === 0 ? !("#text" in node || "#cdata" in node) : tags.some((tag) => tag in node);
    return this.nodes()
      .filter(isWanted)
      .map((node) => new XmlElement(node));
  }

  /** The elements at the end of a path of tags, in which `*` is any. */
  select(...path: string[]): XmlElement[] {
    return path.reduce<XmlElement[]>(
      (found, tag) => found.flatMap((element) => (tag === "*" ? element.children() : element.children(tag))),
      [this],
    );
  }

  /** Its texts and child elements, in order. */
  content(): (XmlElement | string)[] {
    return this.nodes().map((node) => {
      const [verbatim] = (node["#cdata"] ?? []) as ParsedNode[];
      if (verbatim) return String(verbatim["#text"]);
      return "#text" in node ? decodeContent(String(node["#text"])) : new XmlElement(node);
    });
  }

  text(): string {
    return this.content()
      .filter((each) => typeof each === "string")
      .join("");
  }

  private nodes(): readonly ParsedNode[] {
    const content = this.node[this.tag];
    return Array.isArray(content) ? content : [];
  }
}

/** Logs and stack traces are most of a large report. The parser would build them up at 32 bytes a character. */
const unparsed = [
  ...["system-out", "system-err", "failure", "error", "flakyFailure", "flakyError", "rerunFailure", "rerunError"],
  ...["StdOut", "StdErr", "Message", "StackTrace", "DebugTrace", "Text"],
];

/** How one kind of document is parsed, and how it is refused. */
export interface XmlKind {
  readonly options: X2jOptions;
  readonly deepest: number;
  /** Follows "its XML stops midway". */
  readonly whenCutOff: string;
  malformed(cause: string, place: Place): Error;
}

const report: XmlKind = {
  options: { stopNodes: unparsed.map((tag) => `..${tag}`) },
  deepest: limits.nesting,
  whenCutOff: "as when a run is killed while writing. Run the tests again",
  malformed: (cause, place) => inputError("malformed-report", { cause }, place),
};

// Its defaults would turn `007` into 7, trim names, and expand the entities of a DTD.
const asWritten: X2jOptions = {
  preserveOrder: true,
  ignoreAttributes: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  removeNSPrefix: true,
  parseTagValue: false,
  trimValues: false,
  processEntities: false,
  cdataPropName: "#cdata",
  jPath: false,
};

/** In the encoding that it declares. The tables of all encodings take a while to load. */
export async function decodeXml(bytes: Buffer, file: string, kind: XmlKind = report): Promise<string> {
  const { decodeBuffer } = await import("encoding-sniffer");
  try {
    // Only as far as a declaration reaches, since a failure's message may quote a page's <meta charset>.
    return decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 64 });
  } catch {
    throw kind.malformed("its encoding is not supported; write it as UTF-8", { file });
  }
}

/**
 * The root element of a whole document. Its tags must nest, but it may hold what runners write and strict parsers
 * refuse: control characters, unknown entities and prefixes, and a bare `&` or `<` in an attribute.
 */
export function parseXml(text: string, file: string, kind: XmlKind = report): XmlElement {
  let document: unknown;
  try {
    document = new XMLParser({ ...asWritten, ...kind.options, maxNestedTags: kind.deepest - 1 }).parse(text);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (message.startsWith("Maximum nested")) throw inputError("nested-too-deep", { limit: kind.deepest }, { file });
    validate(text, file, kind);
    throw kind.malformed(notXml(message), { file });
  }
  // The parser alone accepts a document that stops midway.
  validate(text, file, kind);
  const [root, second] = new XmlElement({ document }).children();
  if (root && !second) return root;
  throw kind.malformed(notXml("it must have exactly one root element"), { file });
}

function validate(text: string, file: string, kind: XmlKind): void {
  const document = text.trimStart();
  const verdict = XMLValidator.validate(document);
  if (verdict === true) return;
  const { msg, line, col } = verdict.err;
  const isCutInside = document.startsWith("<") && !document.trimEnd().endsWith(">") && !msg.startsWith("Extra text");
  if (isCutInside || /^(Unclosed tag|Invalid '\[)/.test(msg)) {
    throw kind.malformed(`its XML stops midway, ${kind.whenCutOff}`, { file });
  }
  const linesSkipped = text.slice(0, text.length - document.length).split("\n").length - 1;
  throw kind.malformed(notXml(msg), { file, line: line + linesSkipped, column: col });
}

function notXml(fault: string): string {
  return `it is not well-formed XML (${fault.slice(0, 200).replace(/\s+/g, " ").replace(/\.$/, "")})`;
}

/** The text of content that was left unparsed: CDATA as it stands, and no comment or tag. */
function decodeContent(content: string): string {
  return content.replace(
    /<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|<[^<>]*>|([^<]+)/gs,
    (_, verbatim?: string, plain?: string) => verbatim ?? decodeReferences(plain ?? ""),
  );
}

const predefined: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Decodes what XML itself defines. An entity that a DTD declares stays as it was written. */
function decodeReferences(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (whole, name?: string, number?: string) => {
    if (name) return predefined[name] ?? whole;
    const codePoint = Number(`0${number}`);
    return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : whole;
  });
}
