import { type AstNode, AstUtils, GrammarAST, type LangiumDocument } from "langium";
import type { Formatter } from "langium/lsp";
import type { TextEdit } from "vscode-languageserver";
import { leavesOf, syntaxErrorsIn } from "./documents.js";
import type { Language } from "./file-kinds.js";
import { type Scan, scanOf } from "./syntax/lexer.js";
import { endOf, isKind, matchBraces, type Token } from "./syntax/tokens.js";

const lineBreak = /\r\n?|\n/g;
const indents: Readonly<Record<Language, string>> = { ddd: "  ", intent: "    " };

interface OpenBracket {
  readonly piece: Piece;
  /** Of the line that it is on. */
  readonly indent: string;
}

/**
 * Changes only white space. A block written on one line stays on one; in a longer block each entry gets a line of its
 * own. It works on tokens, since Langium's `AbstractFormatter` sees only the tree, and foreign text is not in it.
 */
export class LayoutFormatter implements Formatter {
  readonly formatOnTypeOptions = undefined;

  constructor(private readonly language: Language) {}

  /** A file that does not parse stays as it is. */
  format(document: LangiumDocument): string {
    const text = document.textDocument.getText();
    const scan = scanOf(document);
    if (!scan || syntaxErrorsIn(document).length > 0) return text;
    const pieces = piecesOf(text, scan, document.parseResult.value);
    const newline = text.match(lineBreak)?.[0] ?? "\n";
    const layout = new Layout(this.language, foreignIndent(pieces) ?? indents[this.language], newline);
    const texts = pieces.map((piece, index) => layout.place(piece, pieces[index - 1]));
    return texts.length === 0 ? "" : texts.join("") + newline;
  }

  formatDocument(document: LangiumDocument): TextEdit[] {
    const { textDocument } = document;
    const [text, newText] = [textDocument.getText(), this.format(document)];
    const range = { start: textDocument.positionAt(0), end: textDocument.positionAt(text.length) };
    return newText === text ? [] : [{ range, newText }];
  }

  /** Layout depends on the whole file, so the server offers neither this nor formatting on type. */
  formatDocumentRange(): TextEdit[] {
    return [];
  }

  formatDocumentOnType(): TextEdit[] {
    return [];
  }
}

/** Foreign text is never moved, so in a file that has some, its indentation sets the step for the rest. */
function foreignIndent(pieces: readonly Piece[]): string | undefined {
  let depth = 0;
  for (const { text, gap, isForeign, isComment } of pieces) {
    if (text === "}") depth--;
    const indent = isForeign && !isComment && breaksIn(gap).length > 0 ? indentIn(gap) : "";
    if (depth > 0 && indent !== "" && indent.length % depth === 0) return indent.slice(0, indent.length / depth);
    if (text === "{") depth++;
  }
  return undefined;
}

function breaksIn(gap: string): string[] {
  return gap.match(lineBreak) ?? [];
}

function indentIn(gap: string): string {
  return gap.split(lineBreak).at(-1) ?? "";
}

class Layout {
  private readonly open: OpenBracket[] = [];
  private lineIndent = "";

  constructor(
    private readonly language: Language,
    private readonly step: string,
    private readonly newline: string,
  ) {}

  /** The piece, after the white space that it should have. */
  place(piece: Piece, previous: Piece | undefined): string {
    const gap = this.gapBefore(piece, previous);
    if (breaksIn(gap).length > 0) this.lineIndent = indentIn(gap);
    if (isOpener(piece)) this.open.push({ piece, indent: this.lineIndent });
    if (isCloser(piece)) this.open.pop();
    return gap + (piece.isComment && !piece.isForeign ? piece.text.trimEnd() : piece.text);
  }

  private gapBefore(piece: Piece, previous: Piece | undefined): string {
    if (!previous) return piece.isPinned ? indentIn(piece.gap) : "";
    const written = breaksIn(piece.gap);
    if (piece.isForeign || piece.isPinned || (previous.isForeign && written.length === 0)) return piece.gap;
    const joinsHead = piece.text === "{" && !previous.isComment && !previous.isForeign;
    if (joinsHead || (written.length === 0 && !this.needsOwnLine(piece))) return this.space(piece, previous);
    const breaks = written.slice(0, isOpener(previous) || isCloser(piece) ? 1 : 2).join("") || this.newline;
    return breaks + this.indentOf(piece);
  }

  private needsOwnLine(piece: Piece): boolean {
    const inside = this.open.at(-1)?.piece;
    return (inside === undefined || inside.opensLongBlock) && (piece.startsEntry || isCloser(piece));
  }

  private indentOf(piece: Piece): string {
    const inside = this.open.at(-1);
    if (inside && isCloser(piece)) return inside.indent;
    const inner = inside ? inside.indent + this.step : "";
    const inList = inside !== undefined && inside.piece.text !== "{";
    const startsAnew = piece.startsEntry || piece.isComment || piece.text === "{" || inList;
    return startsAnew ? inner : inner + this.step;
  }

  private space(piece: Piece, previous: Piece): string {
    if (piece.isComment) return piece.gap || " ";
    if (previous.isComment) return " ";
    if (/^(\{\}|\[\])$/.test(previous.text + piece.text)) return "";
    if (/^[,:;.()]$/.test(piece.text) || /^[.(]$/.test(previous.text)) return "";
    if (previous.text === "[" || piece.text === "]") return this.language === "ddd" ? " " : "";
    // With nothing else between two entries of a line, a wider space shows where one ends.
    return piece.startsEntry && !/^[{,]$/.test(previous.text) ? "  " : " ";
  }
}

function isOpener({ text, isForeign }: Piece): boolean {
  return !isForeign && /^[{[(]$/.test(text);
}

function isCloser({ text, isForeign }: Piece): boolean {
  return !isForeign && /^[}\])]$/.test(text);
}

/** A token or a comment, with what the formatter must know of it. */
interface Piece {
  readonly text: string;
  /** The white space before it, as written. */
  readonly gap: string;
  readonly isComment: boolean;
  readonly isForeign: boolean;
  /** It begins a declaration, a property or a rule, unless it stands in a list. */
  readonly startsEntry: boolean;
  /** A `{` whose `}` is on a later line. */
  readonly opensLongBlock: boolean;
  /** It is before a formula or comment of several lines, on that one's first line: moving it would misalign the rest. */
  isPinned: boolean;
}

function piecesOf(text: string, scan: Scan, root: AstNode): Piece[] {
  const { tokens, comments } = scan;
  const ours = ownTokens(scan.own);
  const entries = entryOffsets(root);
  const longBlocks = new Set(
    [...matchBraces(tokens)]
      .filter(([open, close]) => tokens[open]?.startLine !== tokens[close]?.startLine)
      .map(([open]) => tokens[open]),
  );
  const foreignComments = commentsInForeignText(scan, ours);
  const isComment = new Set(comments);
  const ordered = [...tokens, ...comments].sort((a, b) => a.startOffset - b.startOffset);
  const pieces = ordered.map((token, index): Piece => {
    const previous = ordered[index - 1];
    return {
      text: token.image,
      gap: text.slice(previous ? endOf(previous) : 0, token.startOffset),
      isComment: isComment.has(token),
      isForeign: isComment.has(token) ? foreignComments.has(token) : !ours.has(token.startOffset),
      startsEntry: entries.has(token.startOffset),
      opensLongBlock: longBlocks.has(token),
      isPinned: token.startLine !== token.endLine && (isKind(token, "FORMULA") || isComment.has(token)),
    };
  });
  for (let index = pieces.length - 1; index > 0; index--) {
    const [previous, piece] = [pieces[index - 1], pieces[index]];
    if (previous && piece?.isPinned && !/[\r\n]/.test(piece.gap)) previous.isPinned = true;
  }
  return pieces;
}

/** The `ui` that the lexer keeps of a test's body is still part of that body. */
function ownTokens(parsed: readonly Token[]): Set<number> {
  const inBody = (index: number): boolean => parsed[index - 1]?.image === "{" && parsed[index + 1]?.image === "}";
  return new Set(
    parsed.filter(({ image }, index) => image !== "ui" || !inBody(index)).map(({ startOffset }) => startOffset),
  );
}

/** A comment goes with what follows it, unless it ends a line or a block. */
function commentsInForeignText({ tokens, comments }: Scan, ours: ReadonlySet<number>): Set<Token> {
  let after = 0;
  return new Set(
    comments.filter((comment) => {
      while ((tokens[after]?.startOffset ?? Infinity) < comment.startOffset) after++;
      const [previous, next] = [tokens[after - 1], tokens[after]];
      const trails = previous?.endLine === comment.startLine || next?.image === "}";
      const owner = trails && (!next || ours.has(next.startOffset)) ? previous : next;
      return owner !== undefined && !ours.has(owner.startOffset);
    }),
  );
}

function entryOffsets(root: AstNode): Set<number | undefined> {
  const nodes = AstUtils.streamAllContents(root).filter(
    ({ $containerIndex, $containerProperty }) => $containerIndex !== undefined && $containerProperty !== "exclusions",
  );
  const offsets = new Set(nodes.map(({ $cstNode }) => $cstNode?.offset));
  // These entries have no node of their own.
  let opensScope = false;
  for (const { offset, grammarSource, astNode, text } of leavesOf(root)) {
    const isOwnKeyword = GrammarAST.isKeyword(grammarSource) && /^(observes|with|platform)$/.test(text);
    if (opensScope || isOwnKeyword || (astNode.$type === "Decision" && text.startsWith('"'))) offsets.add(offset);
    opensScope = astNode.$type === "Scope" && text === "{";
  }
  return offsets;
}
