import { groupBy } from "../../model/collections.js";

/**
 * The strongly connected components of a graph: the largest groups whose nodes all lead to each other.
 * Each comes after every one that it leads to. This is Tarjan's algorithm, with a stack of its own for long chains.
 */
export function components<Node>(nodes: Iterable<Node>, successorsOf: (node: Node) => Iterable<Node>): Node[][] {
  const found: Node[][] = [];
  const open: Node[] = [];
  /** A node's position in `open`; infinite once it is in a component. */
  const positions = new Map<Node, number>();
  const path: { position: number; lowest: number; successors: Iterator<Node> }[] = [];
  const enter = (node: Node): void => {
    positions.set(node, open.length);
    path.push({ position: open.length, lowest: open.length, successors: successorsOf(node)[Symbol.iterator]() });
    open.push(node);
  };
  for (const root of nodes) {
    if (!positions.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.successors.next();
      if (!next.done) {
        const position = positions.get(next.value);
        if (position === undefined) enter(next.value);
        else visit.lowest = Math.min(visit.lowest, position);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
      if (visit.lowest < visit.position) continue;
      const component = open.splice(visit.position);
      for (const node of component) positions.set(node, Infinity);
      found.push(component);
    }
  }
  return found;
}

export interface Link<Node> {
  readonly from: Node;
  readonly to: Node;
}

/** Past this many steps, the search settles for the shortest cycle so far, so that a huge group stays linear. */
const searchSteps = 1_000_000;

/** A shortest cycle that starts with one of the `candidates`, among links that all lie in one component. */
export function shortestCycle<Node, Edge extends Link<Node>>(
  candidates: ReadonlyMap<Node, readonly Edge[]>,
  links: ReadonlyMap<Node, readonly Edge[]>,
): Edge[] {
  let best: Edge[] = [];
  let steps = 0;
  for (const [start, firstLinks] of candidates) {
    if (best.length === 2 || steps > searchSteps) break;
    const reachedBy = new Map<Node, Edge>();
    let frontier = firstLinks;
    for (let length = 1; frontier.length > 0 && !reachedBy.has(start) && length !== best.length; length++) {
      steps += frontier.length;
      frontier = frontier.flatMap((link) => {
        if (reachedBy.has(link.to)) return [];
        reachedBy.set(link.to, link);
        return links.get(link.to) ?? [];
      });
    }
    if (reachedBy.has(start)) best = walkBack(start, reachedBy);
  }
  return best;
}

function walkBack<Node, Edge extends Link<Node>>(start: Node, reachedBy: ReadonlyMap<Node, Edge>): Edge[] {
  const cycle: Edge[] = [];
  for (let link = reachedBy.get(start); link; link = link.from === start ? undefined : reachedBy.get(link.from)) {
    cycle.push(link);
  }
  return cycle.reverse();
}

/** The links inside each group of nodes that all lead to each other. */
export function tangles<Edge extends Link<unknown>>(links: readonly Edge[]): Edge[][] {
  const outgoing = groupBy(links, ({ from }) => from);
  const groups = components(outgoing.keys(), (node) => outgoing.get(node)?.map(({ to }) => to) ?? []);
  const groupOf = new Map(groups.flatMap((group) => group.map((node) => [node, group] as const)));
  const inside = links.filter(({ from, to }) => groupOf.get(from) === groupOf.get(to));
  return [...groupBy(inside, ({ from }) => groupOf.get(from)).values()];
}
