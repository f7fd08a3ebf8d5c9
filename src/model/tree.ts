import { groupBy } from "./collections.js";
import { limits } from "./limits.js";
import { compareText } from "./location.js";

interface Member {
  readonly id: string;
  readonly parent?: string;
}

export interface Nested<Item> {
  readonly item: Item;
  readonly depth: number;
}

/** Each parent followed by its descendants, siblings in the order given. */
export function inTreeOrder<Item extends Member>(items: readonly Item[]): Nested<Item>[] {
  const children = groupBy(items.toReversed(), ({ parent }) => parent);
  const pending = (children.get(undefined) ?? []).map((item) => ({ item, depth: 0 }));
  const ordered: Nested<Item>[] = [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    ordered.push(next);
    for (const item of children.get(next.item.id) ?? []) pending.push({ item, depth: next.depth + 1 });
  }
  return ordered;
}

/** A value for each item, computed from the values of its children. */
export function foldUp<Item extends Member, Value>(
  items: readonly Item[],
  combine: (item: Item, children: readonly Value[]) => Value,
): Map<string, Value> {
  const children = groupBy(items, ({ parent }) => parent);
  const values = new Map<string, Value>();
  for (const { item } of inTreeOrder(items).reverse()) {
    const below = (children.get(item.id) ?? []).flatMap(({ id }) => values.get(id) ?? []);
    values.set(item.id, combine(item, below));
  }
  return values;
}

export interface Gathered {
  readonly ids: readonly string[];
  readonly abridged: boolean;
}

/**
 * For each item, its own ids and its descendants', sorted.
 * Along a very long chain of parents the lists would grow with the square of its length, so there they are cut short.
 */
export function gatherUp<Item extends Member>(
  items: readonly Item[],
  idsOf: (item: Item) => readonly string[],
): Map<string, Gathered> {
  return foldUp<Item, Gathered & { height: number }>(items, (item, children) => {
    const height = children.reduce((tallest, child) => Math.max(tallest, child.height + 1), 0);
    const ids = [...idsOf(item), ...children.flatMap((child) => child.ids)].sort(compareText);
    const cut = height > limits.nesting && ids.length > limits.nesting;
    const abridged = cut || children.some((child) => child.abridged);
    return { ids: cut ? ids.slice(0, limits.nesting) : ids, abridged, height };
  });
}
