import { hashText } from "../../host/hashes.js";
import { Lines } from "../../model/lines.js";
import type { Position } from "../report.js";

/** Text as it reads, with the offset in the document that each of its code units came from. */
export interface Prose {
  readonly text: string;
  readonly offsets: readonly number[];
}

/** Stands on both sides of a code span. It is a noncharacter, so that a backtick inside the span is only a backtick. */
export const codeMark = "\uFDD0";

export const noProse: Prose = { text: "", offsets: [] };

export function proseAt(text: string, offset: number): Prose {
  return { text, offsets: new Array<number>(text.length).fill(offset) };
}

export function sliceProse({ text, offsets }: Prose, start: number, end?: number): Prose {
  return { text: text.slice(start, end), offsets: offsets.slice(start, end) };
}

export function joinProse(pieces: readonly Prose[]): Prose {
  const offsets: number[] = [];
  for (const piece of pieces) for (const offset of piece.offsets) offsets.push(offset);
  return { text: pieces.map(({ text }) => text).join(""), offsets };
}

/** Replaces each match of a global pattern. Plain text takes the place of what it replaces; `undefined` keeps it. */
export function replaceProse(
  prose: Prose,
  pattern: RegExp,
  replacement: (match: RegExpExecArray) => Prose | string | undefined,
): Prose {
  const pieces: Prose[] = [];
  let kept = 0;
  for (const match of prose.text.matchAll(pattern)) {
    const piece = replacement(match);
    if (piece === undefined) continue;
    pieces.push(sliceProse(prose, kept, match.index));
    pieces.push(typeof piece === "string" ? proseAt(piece, prose.offsets[match.index] ?? 0) : piece);
    kept = match.index + match[0].length;
  }
  return pieces.length === 0 ? prose : joinProse([...pieces, sliceProse(prose, kept)]);
}

export function trimProse(prose: Prose): Prose {
  return sliceProse(prose, prose.text.length - prose.text.trimStart().length, prose.text.trimEnd().length);
}

/** As the reader sees it: code spans are their content. */
export function withoutCodeMarks(prose: Prose): Prose {
  return replaceProse(prose, /\uFDD0/g, () => "");
}

/** As the writer typed it: code spans are in backticks. */
export function written({ text }: Prose): string {
  return text.replaceAll(codeMark, "`");
}

/** A document's text in the one form that every way of saving it comes to. */
export class Source {
  readonly text: string;
  private readonly lines: Lines;

  constructor(
    readonly file: string,
    text: string,
  ) {
    this.text = text.replace(/\r\n?/g, "\n").normalize("NFC");
    this.lines = new Lines(this.text);
  }

  get digest(): string {
    return hashText(this.text.trimEnd());
  }

  position(offset: number): Position {
    return this.lines.positionAt(offset);
  }

  /** Where some prose lies, or else the offset `whenEmpty`. */
  span({ offsets }: Prose, whenEmpty: number = 0): Position {
    const [first = whenEmpty] = offsets;
    const end = this.position(Math.max(first, offsets.at(-1) ?? first) + 1);
    return { ...this.position(first), endLine: end.line, endColumn: end.column };
  }
}
