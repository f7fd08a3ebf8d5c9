import type { Code, Heading, Nodes, Paragraph, PhrasingContent, RootContent, Table, TableCell } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { frontmatterFromMarkdown } from "mdast-util-frontmatter";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { frontmatter } from "micromark-extension-frontmatter";
import { gfmTable } from "micromark-extension-gfm-table";
import { inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import type { Section } from "../report.js";
import {
  codeMark,
  joinProse,
  noProse,
  type Prose,
  proseAt,
  replaceProse,
  type Source,
  sliceProse,
  trimProse,
  withoutCodeMarks,
} from "./prose.js";

export interface Cell extends Prose {
  readonly start: number;
}

export interface TableBlock {
  readonly kind: "table";
  readonly start: number;
  readonly headers: readonly Cell[];
  /** Each has as many cells as there are headers. */
  readonly rows: readonly (readonly Cell[])[];
  /** For each row, the first cell with text that lies past the last header. */
  readonly extraCells: readonly (Cell | undefined)[];
}

export interface CodeBlock {
  readonly kind: "code" | "error";
  readonly start: number;
  readonly content: Prose;
}

export type Block = TableBlock | CodeBlock;

/** A paragraph, and the tables and code blocks that follow it directly. */
export interface Part {
  readonly prose: Prose;
  readonly blocks: Block[];
}

/** What can be one example: a paragraph, or the paragraphs of one list item. */
export interface Passage {
  readonly headings: readonly string[];
  readonly start: number;
  readonly parts: Part[];
}

interface Markdown {
  readonly passages: readonly Passage[];
  readonly sections: readonly Section[];
}

// The parser takes quadratic time over these, so they are refused before it starts.
const deepLine = new RegExp(String.raw`^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){${limits.nesting + 1}}`, "m");

/** A document may also open with a rule. Front matter begins with a key, perhaps after comments. */
const yamlStart = /^---[ \t]*\n(?:#.*\n)*["']?[\p{L}\p{N}_$.-]+(?: [\p{L}\p{N}_-]+)?["']? *:\s/u;

export function parseMarkdown(source: Source): Markdown {
  const deep = deepLine.exec(source.text);
  if (deep) checkDepth(Infinity, deep.index, source);
  const matter: ("yaml" | "toml")[] = yamlStart.test(source.text) ? ["yaml"] : ["toml"];
  const text = withoutCallouts(source.text);
  const root = fromMarkdown(text, {
    extensions: [gfmTable(), frontmatter(matter)],
    mdastExtensions: [gfmTableFromMarkdown(), frontmatterFromMarkdown(matter)],
  });
  const reader = new Reader(source, text);
  reader.read(root.children, false, 0);
  return { passages: reader.passages, sections: reader.sections };
}

/** The fences of Docusaurus and VitePress (`:::tip`), and the openers of MkDocs (`!!! note`, `??? note`, `=== "Tab"`). */
const callout = /^([ \t>]*)(?:(:{3}.*)|((?:!!!|\?\?\?\+?) +[\w-]{3,}(?: [\w-]+){0,3}(?: +".*")?|===[+!]? +".+") *)$/gm;

/**
 * To CommonMark a callout's marker is a part of a sentence, and its indented text is code. So a fence is read as a
 * rule, and an opener as a list item that holds what is indented by four. Every offset stays as it is.
 */
function withoutCallouts(text: string): string {
  return text.replace(callout, (line, indent: string, fence?: string) =>
    `${indent}${fence ? "___" : "-   ___"}`.padEnd(line.length),
  );
}

class Reader {
  readonly passages: Passage[] = [];
  readonly sections: Section[] = [];
  private open: { readonly level: number; readonly section: Section }[] = [];

  /** `parsed` is the text that the parser was given. */
  constructor(
    private readonly source: Source,
    private readonly parsed: string,
  ) {}

  read(nodes: readonly RootContent[], inListItem: boolean, depth: number): void {
    let passage: Passage | undefined;
    let part: Part | undefined;
    for (const node of nodes) {
      checkDepth(depth, startOf(node), this.source);
      if (node.type === "paragraph") {
        if (!passage || !inListItem) {
          passage = { headings: this.headings, start: startOf(node), parts: [] };
          this.passages.push(passage);
        }
        part = { prose: this.paragraph(node, inListItem), blocks: [] };
        passage.parts.push(part);
      } else if (node.type === "table") part?.blocks.push(this.table(node));
      else if (node.type === "code") part?.blocks.push(this.code(node));
      else if (!(node.type === "html" && node.value.startsWith("<!--"))) {
        part = undefined;
        if (node.type === "heading") this.heading(node);
        else if ("children" in node) {
          const isItem = node.type === "listItem" && this.parsed[startOf(node)] === this.source.text[startOf(node)];
          this.read(node.children, isItem, node.type === "list" ? depth : depth + 1);
        }
      }
    }
  }

  private get headings(): readonly string[] {
    return this.open.at(-1)?.section.headings ?? [];
  }

  private heading(node: Heading): void {
    const { line } = this.source.position(startOf(node));
    this.open = this.open.filter(({ level }) => level < node.depth);
    const title = withoutCodeMarks(readInline(node.children, this.source)).text;
    const section = { headings: [...this.headings, title], line };
    this.open.push({ level: node.depth, section });
    this.sections.push(section);
  }

  /** Without a task list's box, or the marker of an alert such as `[!NOTE]`. */
  private paragraph(node: Paragraph, inListItem: boolean): Prose {
    const prose = readInline(node.children, this.source);
    const marker = (inListItem ? /^\[[ xX]\] / : /^\[![A-Z]+\] /).exec(prose.text);
    return marker ? sliceProse(prose, marker[0].length) : prose;
  }

  private table(node: Table): TableBlock {
    const width = node.children[0]?.children.length ?? 0;
    const cellOf = (cell: TableCell): Cell => ({
      ...withoutCodeMarks(readInline(cell.children, this.source)),
      start: startOf(cell),
    });
    const [headers = [], ...rows] = node.children.map((row) =>
      Array.from({ length: width }, (_, index) => {
        const cell = row.children[index];
        return cell ? cellOf(cell) : { ...noProse, start: startOf(row) };
      }),
    );
    const extraCells = node.children.slice(1).map((row) =>
      row.children
        .slice(width)
        .map(cellOf)
        .find(({ text }) => text !== ""),
    );
    return { kind: "table", start: startOf(node), headers, rows, extraCells };
  }

  private code(node: Code): CodeBlock {
    const start = startOf(node);
    const text = this.parsed;
    const fenced = text.startsWith("```", start) || text.startsWith("~~~", start);
    const { offsets } = aligned(node.value, fenced ? text.indexOf("\n", start) + 1 : start, { text });
    // A code block keeps what only looks like a callout.
    const original = (at: number, index: number): string | undefined =>
      text[at] === this.source.text[at] ? node.value[index] : this.source.text[at];
    const content = { text: offsets.map(original).join(""), offsets };
    return { kind: node.lang?.toLowerCase() === "error" ? "error" : "code", start, content };
  }
}

function startOf(node: Nodes): number {
  return node.position?.start.offset ?? 0;
}

function checkDepth(depth: number, offset: number, source: Source): void {
  if (depth <= limits.nesting) return;
  throw inputError("nested-too-deep", { limit: limits.nesting }, { file: source.file, ...source.position(offset) });
}

// Chinese and Japanese put no space between words, so a line that wraps there must not gain one.
const unspaced = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uFF01-\uFF5E]`;
const spacing = new RegExp(
  String.raw`(\uFDD0[^\uFDD0]*\uFDD0)|(?<=${unspaced})(\n)(?=${unspaced})|\s{2,}|[^\S ]`,
  "gu",
);

/** Text that is pasted from a terminal may bring them along. A code span keeps its own. */
const colourCodes = /(\uFDD0[^\uFDD0]*\uFDD0)|\p{Cc}(?<!\s)\[[\d;]*m/gu;

/** The words of a paragraph, heading or cell, without emphasis, colours, link targets, comments or line wraps. */
function readInline(nodes: readonly PhrasingContent[], source: Source): Prose {
  const typed = joinProse(nodes.map((node) => wordsOf(node, source, 1)));
  const words = replaceProse(typed, colourCodes, ([, code]) => (code ? undefined : ""));
  return trimProse(replaceProse(words, spacing, ([, code, wrap]) => (code ? undefined : wrap ? "" : " ")));
}

function wordsOf(node: PhrasingContent, source: Source, depth: number): Prose {
  const start = startOf(node);
  checkDepth(depth, start, source);
  switch (node.type) {
    case "text":
      return aligned(node.value, start, source);
    case "html":
      // Tags stay, because `<header>` reads as one.
      return node.value.startsWith("<!--") ? noProse : aligned(node.value, start, source);
    case "break":
      return proseAt(" ", start);
    case "inlineCode": {
      const code = replaceProse(aligned(node.value, start, source), /\n\s*/g, () => " ");
      const end = node.position?.end.offset ?? start;
      return joinProse([proseAt(codeMark, start), code, proseAt(codeMark, end - 1)]);
    }
    default:
      return "children" in node ? joinProse(node.children.map((child) => wordsOf(child, source, depth + 1))) : noProse;
  }
}

const entity = /&#?\w{1,32};/y;

/** Finds each character of a node's value in the source, past the escapes and line prefixes that the parser dropped. */
export function aligned(value: string, start: number, { text }: Pick<Source, "text">): Prose {
  const offsets: number[] = [];
  let at = start;
  for (let index = 0; index < value.length; index++) {
    while (text[at] !== value[index] && /[\\`>\s]/.test(text[at] ?? "")) at++;
    offsets.push(at);
    entity.lastIndex = at;
    const spelled = text[at] === "&" ? entity.exec(text)?.[0] : undefined;
    if (spelled && !value.startsWith(spelled, index)) at += spelled.length;
    else if (text[at] === value[index]) at++;
  }
  return { text: value, offsets };
}
