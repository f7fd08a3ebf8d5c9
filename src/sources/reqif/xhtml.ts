import type { XmlElement } from "../../host/xml.js";

const paragraph = /^(p|div|h[1-6]|blockquote|pre|table|dl|hr|address)$/;
const ownLine = /^(li|tr|dt|dd|caption|ul|ol)$/;

/** XHTML as text: a blank line between paragraphs, a line for each item or row, and a bar between cells. */
export function plainTextOf(element: XmlElement): string {
  // Runs of these two marks become one line break, or two if a paragraph ends there.
  const [lineEnd, paragraphEnd] = ["\v", "\f"];
  const render = (node: XmlElement | string, isVerbatim: boolean): string => {
    if (typeof node === "string") return isVerbatim ? node.replaceAll(" ", "\0") : node.replace(/[ \t\r\n]+/g, " ");
    const { tag } = node;
    if (tag === "br") return "\n";
    if (tag === "tr") return lineEnd + node.children().map(plainTextOf).join(" | ") + lineEnd;
    const text = node
      .content()
      .map((inner) => render(inner, isVerbatim || tag === "pre"))
      .join("");
    if (tag === "object" || tag === "img")
      return text.trim() || `[${node.attribute("alt") || node.attribute("data") || tag}]`;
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
