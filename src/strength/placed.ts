import { comparePlaces, type Place } from "../model/location.js";
import type { NamedCode } from "../project/named-code.js";
import { joinedSpans, linesOfCode, type Span } from "./subjects.js";

/**
 * Mutants or lines in the order of their places, so that what lies in some code is a few spans of indices.
 * Counting them then costs the same for a requirement that names all the code as for one that names a line.
 */
export class Placed<Item extends Place & { readonly line: number }> {
  readonly items: readonly Item[];
  private readonly files = new Map<string, Span>();

  constructor(items: Iterable<Item>) {
    this.items = [...items].sort(comparePlaces);
    for (const [index, { file }] of this.items.entries())
      this.files.set(file, [this.files.get(file)?.[0] ?? index, index]);
  }

  /** The indices of the items that start in the code. */
  within(code: readonly Pick<NamedCode, "file" | "lines">[]): Span[] {
    const spans = code.flatMap((part) => {
      const inFile = this.files.get(part.file);
      const indicesOf = ([first, last]: Span): Span[] =>
        inFile ? [[this.firstAfter(first - 1, inFile), this.firstAfter(last, inFile) - 1]] : [];
      return linesOfCode(part).flatMap(indicesOf);
    });
    return joinedSpans(spans.filter(([first, last]) => first <= last));
  }

  /** A function that tells how many items of a kind some spans hold. */
  counter(isOfKind: (item: Item) => boolean): (spans: readonly Span[]) => number {
    const before = [0];
    for (const item of this.items) before.push((before.at(-1) ?? 0) + Number(isOfKind(item)));
    return (spans) => spans.reduce((sum, [first, last]) => sum + (before[last + 1] ?? 0) - (before[first] ?? 0), 0);
  }

  private firstAfter(line: number, [first, last]: Span): number {
    return partitionPoint(first, last + 1, (index) => (this.items[index]?.line ?? 0) <= line);
  }
}

export function sizeOf(spans: readonly Span[]): number {
  return spans.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}

export function holds(spans: readonly Span[], index: number): boolean {
  const next = partitionPoint(0, spans.length, (at) => (spans[at]?.[1] ?? 0) < index);
  return (spans[next]?.[0] ?? Number.POSITIVE_INFINITY) <= index;
}

/** The first number from `low` up to `high` of which `isBefore` is false. */
function partitionPoint(low: number, high: number, isBefore: (index: number) => boolean): number {
  if (low >= high) return low;
  const middle = (low + high) >>> 1;
  return isBefore(middle) ? partitionPoint(middle + 1, high, isBefore) : partitionPoint(low, middle, isBefore);
}
