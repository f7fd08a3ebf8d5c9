import { decodeBuffer } from "encoding-sniffer";
import { SaxesParser } from "saxes";
import { inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import { malformed } from "../item.js";

/** Unlike those of a test report, each knows its line. */
export interface Element {
  /** Without its namespace's prefix. */
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly content: (Element | string)[];
  readonly line: number;
}

/** Hierarchy takes two elements for each level. */
const deepest = 3 * limits.nesting;

/** The root element of a well-formed document. */
export function parseXml(bytes: Buffer, file: string): Element | undefined {
  const parser = new SaxesParser();
  const document: Element = { tag: "", attributes: {}, content: [], line: 1 };
  const open = [document];
  let line = 1;
  parser.on("opentagstart", () => {
    // The parser has read one character past the name, which may be a line break.
    line = parser.line - Number(parser.column === 0);
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (open.length > deepest) throw inputError("nested-too-deep", { limit: deepest }, { file, line });
    const element = { tag: name.slice(name.indexOf(":") + 1), attributes, content: [], line };
    open.at(-1)?.content.push(element);
    open.push(element);
  });
  parser.on("closetag", () => open.pop());
  for (const event of ["text", "cdata"] as const) parser.on(event, (text) => open.at(-1)?.content.push(text));
  parser.on("error", ({ message }) => {
    const cause = `it is not well-formed XML (${message.replace(/^[\d:]+ |\.$/g, "")})`;
    throw malformed("ReqIF", cause, { file, line: parser.line });
  });
  parser.write(textOf(bytes, file)).close();
  return children(document)[0];
}

function textOf(bytes: Buffer, file: string): string {
  try {
    return decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 64 });
  } catch {
    throw malformed("ReqIF", "its encoding is not supported; export it as UTF-8", { file });
  }
}

function children({ content }: Element): Element[] {
  return content.filter((node) => typeof node !== "string");
}

/** The elements at the end of a path of tags, in which `*` is any. */
export function select(from: Element, ...path: string[]): Element[] {
  return path.reduce((found, tag) => found.flatMap(children).filter((it) => tag === "*" || it.tag === tag), [from]);
}

const paragraph = /^(p|div|h[1-6]|blockquote|pre|table|dl|hr|address)$/;
const ownLine = /^(li|tr|dt|dd|caption|ul|ol)$/;

/** XHTML as text: a blank line between paragraphs, a line for each item or row, and a bar between cells. */
export function plainTextOf(element: Element): string {
  // Runs of these two marks become one line break, or two if a paragraph ends there.
  const [lineEnd, paragraphEnd] = ["\v", "\f"];
  const render = (node: Element | string, isVerbatim: boolean): string => {
    if (typeof node === "string") return isVerbatim ? node.replaceAll(" ", "\0") : node.replace(/[ \t\r\n]+/g, " ");
    const { tag, content, attributes } = node;
    if (tag === "br") return "\n";
    if (tag === "tr") return lineEnd + children(node).map(plainTextOf).join(" | ") + lineEnd;
    const text = content.map((inner) => render(inner, isVerbatim || tag === "pre")).join("");
    if (tag === "object" || tag === "img") return text.trim() || `[${attributes.alt || attributes.data || tag}]`;
    if (tag === "li") return `${lineEnd}- ${text.trim()}${lineEnd}`;
    const mark = paragraph.test(tag) ? paragraphEnd : ownLine.test(tag) ? lineEnd : "";
    return mark + text + mark;
  };
  return render(element, false)
    .replace(/\s+/g, (space) => {
      if (space.includes(paragraphEnd)) return "\n\n";
      return space.replace(/[^\n]/g, "") || (space.includes(lineEnd) ? "\n" : space.replace(/ +/g, " "));
    })
    .trim()
    .replaceAll("\0", " ");
}
