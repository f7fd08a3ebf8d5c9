import type { Code, Heading, Html, Nodes, Paragraph, TableCell } from "mdast";
import { type Files, splitLines } from "../host/files.js";
import { inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import type { Location } from "../model/location.js";
import { plainText } from "../model/requirements.js";
import { type Found, itemOf } from "./item.js";
import { parseInBatches } from "./markdown-batches.js";
import type { SourceItem } from "./requirement-source.js";

/** The text that opens a block of markdown, without its marks. */
export interface Opening {
  /** `prose` declares nothing: a paragraph, a table's row, or a line that markdown does not read as it looks. */
  readonly kind: "heading" | "item" | "prose";
  /** Of a heading. */
  readonly depth?: number;
  readonly text: string;
  readonly location: Location;
  /** For what looks like a heading or a list item, a clause that says why it is none. */
  readonly hiddenBecause?: string;
}

/** Says which requirement a block declares. `parent` is the nearest one around it. */
export type Recogniser = (opening: Opening, parent: Found | undefined) => Found | undefined;

/** After its mark, a no-break space would make a heading or a list item mere text. */
const pastedSpace = /^(\s*(?:#{1,6}|[-*+]|\d+[.)]))\u00A0/;
const blockMark = /^\s*(?:#{1,6}|[-*+]|\d+[.)]) /;
/** A line that opens with a name and a colon is no mere wrapped text. */
const label = /^\s*[^\s:]+:/;

/** The requirements of a markdown file, nested by level. Each has the text under it that no other has. */
export function readOutline(files: Files, path: string, recognise: Recogniser): SourceItem[] {
  const lines = splitLines(files.readText(path, "requirements")).map((line) => line.replace(pastedSpace, "$1 "));
  const outline = new Outline(files.shown(path), lines, recognise);
  for (const { root, linesBefore } of parseInBatches(lines)) outline.read(root, linesBefore);

  const owners = new Array<Block | undefined>(lines.length);
  for (const block of outline.blocks) {
    owners.fill(block, block.firstLine - 1, block.lastLine);
    owners.fill(undefined, block.firstLine - 1, block.openingEnds);
  }
  for (const [index, line] of lines.entries()) owners[index]?.lines.push(line);
  return outline.blocks.map(({ found, parent, isItem, lines }) =>
    itemOf({
      ...found,
      parents: parent ? [parent.found.id] : [],
      description: `${isItem ? (found.title ?? "") : ""}\n${bodyOf(lines)}`,
    }),
  );
}

/** Without the indentation of a list, or the rule that parts it from the next section. */
function bodyOf(lines: readonly string[]): string {
  const indent = lines.reduce((least, line) => (/\S/.test(line) ? Math.min(least, line.search(/\S/)) : least), 1000);
  return lines
    .map((line) => line.slice(indent).trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trimEnd()
    .replace(/(^\n?|\n\n)(-{3,}|\*{3,}|_{3,})$/, "");
}

/** The section or list item of a requirement. */
interface Block {
  readonly found: Found;
  readonly parent?: Block;
  readonly isItem: boolean;
  readonly firstLine: number;
  readonly openingEnds: number;
  /** Absent for a section that runs to the end of the file. */
  lastLine?: number;
  readonly lines: string[];
}

class Outline {
  readonly blocks: Block[] = [];
  /** Those that are open, outermost first. */
  private sections: { readonly depth: number; readonly block: Block }[] = [];
  private linesBefore = 0;

  constructor(
    private readonly file: string,
    private readonly lines: readonly string[],
    private readonly recognise: Recogniser,
  ) {}

  read(root: Nodes, linesBefore: number): void {
    this.linesBefore = linesBefore;
    this.visit(root);
  }

  private locate({ position }: Nodes): Required<Location> {
    const { start = { line: 1, column: 1 }, end = start } = position ?? {};
    const [line, endLine] = [start.line + this.linesBefore, end.line + this.linesBefore];
    return { file: this.file, line, column: start.column, endLine, endColumn: end.column };
  }

  /** `item` is the nearest list item around the node that is a requirement. */
  private visit(node: Nodes, item?: Block, level: number = 0): void {
    const { line, endLine } = this.locate(node);
    if (level > limits.nesting)
      throw inputError("nested-too-deep", { limit: limits.nesting }, { file: this.file, line });
    if (node.type === "heading") {
      for (const { depth, block } of this.sections) if (depth >= node.depth) block.lastLine = line - 1;
      this.sections = this.sections.filter(({ depth }) => depth < node.depth);
      const block = this.open("heading", node, item);
      if (block) this.sections.push({ depth: node.depth, block });
    } else if (node.type === "listItem" && node.children[0]?.type === "paragraph") {
      const block = this.open("item", node.children[0], item);
      if (block) block.lastLine = endLine;
      for (const child of node.children.slice(1)) this.visit(child, block ?? item, level + 1);
    } else if (node.type === "paragraph" || node.type === "tableRow") {
      const text = node.type === "paragraph" ? node : node.children[0];
      if (text) this.open("prose", text, item);
      this.mention(line + 1, endLine, label);
    } else if (node.type === "html" || node.type === "code") {
      const cause = whyHidden(node, this.lines.slice(line - 1, endLine), line);
      if (cause) this.mention(line, endLine, blockMark, cause);
    } else if ("children" in node) for (const child of node.children) this.visit(child, item, level + 1);
  }

  /** Shows the recogniser the lines inside a block that may have been meant to open one. */
  private mention(first: number, last: number, opens: RegExp, hiddenBecause?: string): void {
    for (const [offset, line] of this.lines.slice(first - 1, last).entries()) {
      if (!opens.test(line)) continue;
      const text = plainText(line.replace(blockMark, "").replace(/[*`]|__/g, ""));
      const location = { file: this.file, line: first + offset, column: line.search(/\S/) + 1 };
      this.recognise({ kind: "prose", text, location, hiddenBecause }, undefined);
    }
  }

  private open(kind: Opening["kind"], node: Heading | Paragraph | TableCell, item?: Block): Block | undefined {
    const location = this.locate(node.children[0] ?? node);
    const depth = node.type === "heading" ? node.depth : undefined;
    const parent = item ?? this.sections.at(-1)?.block;
    // `##REQ-1` is no heading, but was meant as one.
    const text = plainText(textIn(node)).replace(kind === "prose" ? /^#{2,}/ : "", "");
    const found = this.recognise({ kind, depth, text, location }, parent?.found);
    if (!found) return undefined;
    const { line: firstLine, endLine: openingEnds } = this.locate(node);
    const block: Block = { found, parent, isItem: kind === "item", firstLine, openingEnds, lines: [] };
    this.blocks.push(block);
    return block;
  }
}

/** Nothing for a comment or a closed code fence, which hide their lines on purpose. */
function whyHidden(node: Code | Html, lines: readonly string[], line: number): string | undefined {
  if (node.type === "html") {
    if (!node.value.trimStart().startsWith("<!--"))
      return `it is in the HTML that starts on line ${line}, which a blank line would end`;
    return node.value.includes("-->") ? undefined : `the comment on line ${line} is never closed`;
  }
  const fence = /`{3,}|~{3,}/.exec(lines[0] ?? "")?.[0];
  if (fence === undefined) return "it is indented so far that it is code";
  return lines.slice(1).at(-1)?.includes(fence) ? undefined : `the code fence on line ${line} is never closed`;
}

/** Of inline HTML, only comments and the usual marks go: in a specification, `<name>` is a placeholder. */
function textIn(node: Nodes): string {
  if ("children" in node) return node.children.map(textIn).join("");
  if (node.type === "break") return " ";
  if (node.type === "html")
    return /^<(!--|\/?(a|b|br|code|em|i|span|strong|su[bp]|u)\b)/i.test(node.value) ? "" : node.value;
  return node.type === "text" || node.type === "inlineCode" ? node.value : "";
}
