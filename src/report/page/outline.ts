import { childrenOf, type Nested } from "../../model/tree.js";

export interface Outlined<Item> extends Nested<Item> {
  /** The parent that it stands under here. */
  readonly under?: string;
}

/**
 * Each parent followed by all of its children. A shared child stands under each of its parents, but its own children
 * only under the first: repeating whole branches could double the rows at every level.
 */
export function outline<Item extends { readonly id: string; readonly parents: readonly string[] }>(
  items: readonly Item[],
): Outlined<Item>[] {
  const lastFirst = items.toReversed();
  const children = childrenOf(lastFirst);
  const pending: Outlined<Item>[] = lastFirst.flatMap((item) => (item.parents.length === 0 ? { item, depth: 0 } : []));
  const rows: Outlined<Item>[] = [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    rows.push(next);
    if (next.under !== next.item.parents[0]) continue;
    for (const item of children.get(next.item.id) ?? []) {
      pending.push({ item, depth: next.depth + 1, under: next.item.id });
    }
  }
  return rows;
}
