import type { Position } from "./code-index.js";

/** From offsets in a text, whose lines end in `\n`, to lines and columns. */
export class Lines {
  private readonly starts: number[] = [0];

  constructor(text: string) {
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) this.starts.push(end + 1);
  }

  positionAt(offset: number): Position {
    const index = lastAtOrBefore(this.starts, offset);
    return { line: index + 1, column: offset - (this.starts[index] ?? 0) + 1 };
  }
}

/** The index of the last of the ascending numbers that is at most `value`, or -1. */
export function lastAtOrBefore(ascending: readonly number[], value: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? 0) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
