import { groupBy, groupByEach } from "./collections.js";
import { limits } from "./limits.js";
import { compareText } from "./location.js";

interface Member {
  readonly id: string;
  readonly parents: readonly string[];
}

export interface Nested<Item> {
  readonly item: Item;
  readonly depth: number;
}

/** Each parent followed by its descendants, siblings in the order given. A shared child is under its first parent. */
export function inTreeOrder<Item extends Member>(items: readonly Item[]): Nested<Item>[] {
  const children = groupBy(items.toReversed(), ({ parents }) => parents.at(0));
  const pending = (children.get(undefined) ?? []).map((item) => ({ item, depth: 0 }));
  const ordered: Nested<Item>[] = [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    ordered.push(next);
    for (const item of children.get(next.item.id) ?? []) pending.push({ item, depth: next.depth + 1 });
  }
  return ordered;
}

/** By parent, all of its children. */
export function childrenOf<Item extends Member>(items: Iterable<Item>): Map<string, Item[]> {
  return groupByEach(items, ({ parents }) => parents);
}

/** These ids, and those of all their descendants. */
export function withDescendants(items: Iterable<Member>, ids: Iterable<string>): Set<string> {
  const children = childrenOf(items);
  const family = new Set(ids);
  for (const member of family) for (const child of children.get(member) ?? []) family.add(child.id);
  return family;
}

/** Each item once, after all of its children. */
export function childrenFirst<Item extends Member>(items: readonly Item[]): Item[] {
  const children = childrenOf(items);
  const parentsToCome = new Map(items.map(({ id, parents }) => [id, parents.length]));
  const ordered = items.filter(({ parents }) => parents.length === 0);
  for (const { id } of ordered) {
    for (const child of children.get(id) ?? []) {
      const left = (parentsToCome.get(child.id) ?? 0) - 1;
      parentsToCome.set(child.id, left);
      if (left === 0) ordered.push(child);
    }
  }
  return ordered.reverse();
}

/** A value for each item, computed from the values of its children. */
export function foldUp<Item extends Member, Value>(
  items: readonly Item[],
  combine: (item: Item, children: readonly Value[]) => Value,
): Map<string, Value> {
  const children = childrenOf(items);
  const values = new Map<string, Value>();
  for (const item of childrenFirst(items)) {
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
 * For each item, its own ids and its descendants', sorted, each once.
 * Along a very long chain of parents the lists would grow with the square of its length, so there they are cut short.
 */
export function gatherUp<Item extends Member>(
  items: readonly Item[],
  idsOf: (item: Item) => readonly string[],
): Map<string, Gathered> {
  return foldUp<Item, Gathered & { height: number }>(items, (item, children) => {
    const height = children.reduce((tallest, child) => Math.max(tallest, child.height + 1), 0);
    const ids = [...new Set([...idsOf(item), ...children.flatMap((child) => child.ids)])].sort(compareText);
    const cut = height > limits.nesting && ids.length > limits.nesting;
    const abridged = cut || children.some((child) => child.abridged);
    return { ids: cut ? ids.slice(0, limits.nesting) : ids, abridged, height };
  });
}
