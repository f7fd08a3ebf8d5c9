import { Language, Parser, type Tree } from "web-tree-sitter";
import { bundledPath } from "../host/package.js";
import type { BlindSpot, Position } from "../model/code-index.js";
import { Lines, lastAtOrBefore } from "../model/lines.js";
import { quoted } from "../model/wording.js";

/**
 * Valid code that a grammar rejects, as a global pattern, and what to show the grammar in its place.
 * It is tried only on lines that did not parse. Nodes keep the text and the places that the file has.
 */
export type GrammarGap = readonly [pattern: RegExp, standIn: string];

export interface Parsed {
  readonly root: SyntaxNode;
  /** The first only, since the rest mostly follow from it. The tree still holds all the code around it. */
  readonly syntaxError?: BlindSpot;
}

interface Source {
  readonly text: string;
  readonly lines: Lines;
}

interface Span {
  readonly start: number;
  readonly end: number;
}

interface Edit extends Span {
  readonly text: string;
}

/** A node of tree-sitter's tree, copied out of WebAssembly once so that reading it is cheap and needs no clean-up. */
export class SyntaxNode implements Span {
  /** Tokens such as `::` too, whose type is their text, but no comments. What did not parse is under an `ERROR`. */
  readonly children: SyntaxNode[] = [];

  constructor(
    readonly source: Source,
    readonly type: string,
    /** What it is to its parent, such as `name` or `body`. */
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly parent: SyntaxNode | undefined,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get position(): Position {
    return this.source.lines.positionAt(this.start);
  }

  get endLine(): number {
    return this.source.lines.positionAt(Math.max(this.start, this.end - 1)).line;
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  childOfType(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}

let runtime: Promise<void> | undefined;
const loaded = new Map<string, Promise<Language>>();

/** The grammar of the package `tree-sitter-<name>`. The build copies that of each such dependency beside the bundle. */
export async function loadGrammar(name: string, gaps: readonly GrammarGap[] = []): Promise<Grammar> {
  runtime ??= Parser.init({ locateFile: () => bundledPath("web-tree-sitter.wasm") });
  const language = loaded.get(name) ?? runtime.then(() => Language.load(bundledPath(`tree-sitter-${name}.wasm`)));
  loaded.set(name, language);
  return new Grammar(await language, gaps);
}

/** One error may hide the next, so gaps are looked for again after each repair, but not for ever. */
const mostRepairs = 4;

export class Grammar {
  constructor(
    private readonly language: Language,
    private readonly gaps: readonly GrammarGap[],
  ) {}

  parse(text: string): Parsed {
    return this.parsePart({ source: { text, lines: new Lines(text) }, start: 0, end: text.length });
  }

  /** Part of a file, such as the body of a macro, as if it stood between `before` and `after`. */
  parsePart(part: Span & { readonly source: Source }, before: string = "", after: string = ""): Parsed {
    const { source, start, end } = part;
    const repairs: Edit[] = [];
    let untried: Edit[] | undefined;
    for (let round = 0; ; round++) {
      const edits = [{ start, end: start, text: before }, ...repairs, { start: end, end, text: after }];
      const { root, errors } = this.parseEdited(source, edits);
      const [first] = errors;
      if (!first) return { root };
      untried ??= this.gapsIn(source.text.slice(start, end), start);
      const isOnFaultyLine = onLinesOf(source, errors);
      const next = untried.filter(isOnFaultyLine);
      if (next.length === 0 || round === mostRepairs) return { root, syntaxError: describe(first) };
      untried = untried.filter((edit) => !isOnFaultyLine(edit));
      for (const edit of next) repairs.push(edit);
      repairs.sort(compareSpans);
    }
  }

  private gapsIn(text: string, offset: number): Edit[] {
    return this.gaps.flatMap(([pattern, standIn]) =>
      Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
        start: offset + index,
        end: offset + index + found.length,
        text: standIn,
      })),
    );
  }

  /** Parses from the first edit to the last. One that overlaps an earlier one is left out. */
  private parseEdited(source: Source, edits: readonly Edit[]): ReturnType<typeof copy> {
    let text = "";
    const made: Edit[] = [];
    const starts: number[] = [];
    for (const edit of edits) {
      const from = made.at(-1)?.end ?? edit.start;
      if (edit.start < from) continue;
      text += source.text.slice(from, edit.start);
      made.push(edit);
      starts.push(text.length);
      text += edit.text;
    }
    const inSource = (offset: number): number => {
      const index = lastAtOrBefore(starts, offset);
      const { start, end, text: shown } = made[index] as Edit;
      const into = offset - (starts[index] ?? 0);
      return into < shown.length ? Math.min(start + into, end) : end + into - shown.length;
    };
    const parser = new Parser().setLanguage(this.language);
    const tree = parser.parse(text) as Tree;
    try {
      return copy(tree, source, inSource);
    } finally {
      tree.delete();
      parser.delete();
    }
  }
}

/** Most nodes are of these types, which leave little to ask the cursor. */
const punctuation: ReadonlySet<string> = new Set("()[]{},;.:");
const leaves: ReadonlySet<string> = new Set([...punctuation, "=", "identifier", "type_identifier", "field_identifier"]);

/** The errors are the `ERROR` nodes and those that the parser found missing, in the order of the text. */
function copy(
  tree: Tree,
  source: Source,
  inSource: (offset: number) => number,
): { root: SyntaxNode; errors: SyntaxNode[] } {
  const { hasError } = tree.rootNode;
  const errors: SyntaxNode[] = [];
  const cursor = tree.walk();
  const read = (type: string, parent: SyntaxNode | undefined): SyntaxNode => {
    const start = cursor.startIndex;
    if (!hasError && punctuation.has(type))
      return new SyntaxNode(source, type, undefined, inSource(start), inSource(start + 1), parent);
    const field = cursor.currentFieldName ?? undefined;
    const node = new SyntaxNode(source, type, field, inSource(start), inSource(cursor.endIndex), parent);
    if (hasError && (type === "ERROR" || cursor.nodeIsMissing)) errors.push(node);
    return node;
  };
  const root = read(cursor.nodeType, undefined);
  for (let parent = cursor.gotoFirstChild() ? root : undefined; parent; ) {
    const type = cursor.nodeType;
    const isComment = type.endsWith("comment");
    // Each question to the cursor is a call into WebAssembly, so a comment is looked into only for an error.
    if (!isComment || hasError) {
      const node = read(type, parent);
      if (!isComment) parent.children.push(node);
      if (!leaves.has(type) && cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
  cursor.delete();
  // A token that the grammar keeps hidden can be missing too, and then no node shows it.
  return { root, errors: hasError && errors.length === 0 ? [root] : errors };
}

/** The parser may notice a fault a line before or after its cause. */
function onLinesOf({ lines }: Source, errors: readonly SyntaxNode[]): (span: Span) => boolean {
  const faulty = new Set<number>();
  for (const { position, endLine } of errors) {
    for (let line = position.line - 1; line <= endLine + 1; line++) faulty.add(line);
  }
  return ({ start }) => faulty.has(lines.positionAt(start).line);
}

function compareSpans(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

const closers: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

function describe(error: SyntaxNode): BlindSpot {
  const at = (node: SyntaxNode, detail: string): BlindSpot => ({ kind: "syntax-error", ...node.position, detail });
  const { type, children } = error;
  if (type !== "ERROR" && children.length === 0) {
    return at(error, `expected ${/^\w+$/.test(type) ? type.replaceAll("_", " ") : quoted(type)}`);
  }
  const quotes = children.filter((child) => child.type === '"');
  if (quotes.length === 1) return at(quotes[0] ?? error, "this string is never closed");
  const open: SyntaxNode[] = [];
  for (const child of children) {
    if (closers[open.at(-1)?.type ?? ""] === child.type) open.pop();
    else if (Object.hasOwn(closers, child.type)) open.push(child);
  }
  const unclosed = open.at(-1);
  const endsTheFile = error.source.text.slice(error.end).trim() === "";
  if (unclosed && endsTheFile) return at(unclosed, `this ${quoted(unclosed.text)} is never closed`);
  return at(error, `unexpected ${quoted(/^(?:\w+|\S)?/u.exec(error.text)?.[0] ?? "")}`);
}
