import { hashText } from "../host/hashes.js";
import type { Prose } from "./prose.js";
import type { Position } from "./report.js";

/** A document's text in the one form that every way of saving it comes to. */
export class Source {
  readonly text: string;
  private readonly lineStarts: readonly number[];

  constructor(
    readonly file: string,
    text: string,
  ) {
    this.text = text.replace(/\r\n?/g, "\n").normalize("NFC");
    this.lineStarts = [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
  }

  get digest(): string {
    return hashText(this.text.trimEnd());
  }

  position(offset: number): Position {
    let low = 0;
    for (let high = this.lineStarts.length; high - low > 1; ) {
      const middle = (low + high) >>> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: offset - (this.lineStarts[low] ?? 0) + 1 };
  }

  /** Where some prose lies, or else the offset `whenEmpty`. */
  span({ offsets }: Prose, whenEmpty: number = 0): Position {
    const [first = whenEmpty] = offsets;
    const end = this.position(Math.max(first, offsets.at(-1) ?? first) + 1);
    return { ...this.position(first), endLine: end.line, endColumn: end.column };
  }
}
