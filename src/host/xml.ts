import { XMLParser, XMLValidator } from "fast-xml-parser";
import { inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import type { Place } from "../model/location.js";

/** A node as fast-xml-parser orders it: its one tag as the key of its children, and its attributes under `:@`. */
type ParsedNode = Readonly<Record<string, unknown>>;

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

  /** The child elements with one of these tags, or with none given, all of them. */
  children(...tags: string[]): XmlElement[] {
    return this.content()
      .map((node) => new XmlElement(node))
      .filter(({ tag }) => (tags.length === 0 ? !tag.startsWith("#") : tags.includes(tag)));
  }

  /** The elements at the end of a path of tags. */
  select(...path: string[]): XmlElement[] {
    return path.reduce<XmlElement[]>((found, tag) => found.flatMap((element) => element.children(tag)), [this]);
  }

  text(): string {
    return this.content()
      .map((node) => {
        const [verbatim] = (node["#cdata"] ?? []) as ParsedNode[];
        return verbatim ? String(verbatim["#text"]) : decodeContent(String(node["#text"] ?? ""));
      })
      .join("");
  }

  private content(): readonly ParsedNode[] {
    const content = this.node[this.tag];
    return Array.isArray(content) ? content : [];
  }
}

/** Logs and stack traces are most of a large report. The parser would build them up at 32 bytes a character. */
const unparsed = [
  ...["system-out", "system-err", "failure", "error", "flakyFailure", "flakyError", "rerunFailure", "rerunError"],
  ...["StdOut", "StdErr", "Message", "StackTrace", "DebugTrace", "Text"],
];

// Its defaults would turn `007` into 7, trim names, and expand the entities of a DTD.
const parser = new XMLParser({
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
  stopNodes: unparsed.map((tag) => `..${tag}`),
  maxNestedTags: limits.nesting - 1,
});

/** The root element of a whole, well-formed document. */
export function parseXml(text: string, file: string): XmlElement {
  let document: unknown;
  try {
    document = parser.parse(text);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (message.startsWith("Maximum nested")) throw inputError("nested-too-deep", { limit: limits.nesting }, { file });
    validate(text, file);
    throw notXml(message, { file });
  }
  // The parser alone accepts a document that stops midway.
  validate(text, file);
  const [root, second] = new XmlElement({ document }).children();
  if (root && !second) return root;
  throw notXml("it must have exactly one root element", { file });
}

function validate(text: string, file: string): void {
  const document = text.trimStart();
  const verdict = XMLValidator.validate(document);
  if (verdict === true) return;
  const { msg, line, col } = verdict.err;
  const endsInTag = document.trimEnd().endsWith(">");
  if (/^(Unclosed tag|Invalid '\[)/.test(msg) || (!endsInTag && !msg.startsWith("Extra text"))) {
    const cause = "its XML stops midway, as when a run is killed while writing. Run the tests again";
    throw inputError("malformed-report", { cause }, { file });
  }
  const linesSkipped = text.slice(0, text.length - document.length).split("\n").length - 1;
  throw notXml(msg, { file, line: line + linesSkipped, column: col });
}

function notXml(fault: string, place: Place): Error {
  const cause = `it is not well-formed XML (${fault.slice(0, 200).replace(/\s+/g, " ").replace(/\.$/, "")})`;
  return inputError("malformed-report", { cause }, place);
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
