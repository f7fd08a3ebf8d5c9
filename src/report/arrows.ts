import type { ModuleEdge } from "../model/architecture.js";
import { groupBy } from "../model/collections.js";
import type { Arrow, Box, Point } from "./report-data.js";

/** The room beside a module for a violation inside it. */
export const loopWidth = 34;
const headLength = 8;

/** Where an arrow meets a box, and the place along the row that it heads for from there. */
interface Port {
  readonly box: Box;
  readonly y: number;
  readonly towards: number;
  x: number;
}

/**
 * Turns the points that the layout gives into curves. An arrow bends only between two rows of boxes, and goes
 * straight through a row in the lane that the layout kept for it, so it never runs behind a box.
 */
export function arrowsOf(
  edges: readonly ModuleEdge[],
  boxes: readonly Box[],
  wayOf: (edge: ModuleEdge) => readonly Point[],
): Arrow[] {
  const byId = new Map(boxes.map((box) => [box.node.id, box]));
  const rows = new Map(boxes.map(({ y, height }) => [y + height / 2, height]));
  const ports: Port[] = [];
  const pending = edges.flatMap((edge): (() => Arrow)[] => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    if (!from || !to) return [];
    if (from === to) return [() => loop(edge, from)];
    const down = Math.sign(to.y - from.y);
    const lanes = wayOf(edge).flatMap(({ x, y }) => {
      const height = rows.get(y);
      return height === undefined ? [] : [-down, down].map((side) => ({ x, y: y + (side * height) / 2 }));
    });
    const start = portOf(from, down, lanes[0]?.x ?? centreOf(to));
    const end = portOf(to, -down, lanes.at(-1)?.x ?? centreOf(from));
    ports.push(start, end);
    return [() => curve(edge, [start, ...lanes], end, down)];
  });
  spread(ports);
  return pending.map((arrow) => arrow());
}

function centreOf({ x, width }: Box): number {
  return x + width / 2;
}

function portOf(box: Box, side: number, towards: number): Port {
  return { box, x: centreOf(box), y: side > 0 ? box.y + box.height : box.y, towards };
}

/** Arrows that share a side of a box each get their own place on it, in the order that keeps them from crossing. */
function spread(ports: readonly Port[]): void {
  for (const side of groupBy(ports, ({ box, y }) => `${box.node.id} ${y}`).values()) {
    for (const [at, port] of side.toSorted((a, b) => a.towards - b.towards).entries()) {
      port.x = Math.round(port.box.x + (port.box.width * (at + 1)) / (side.length + 1));
    }
  }
}

function curve(edge: ModuleEdge, before: readonly Point[], tip: Point, down: number): Arrow {
  const neck = { x: tip.x, y: tip.y - down * headLength };
  const stops = [...before, neck];
  const steps = stops.map(({ x, y }, at) => {
    const last = stops[at - 1];
    if (!last) return `M${x},${y}`;
    const half = (last.y + y) / 2;
    return `C${last.x},${half} ${x},${half} ${x},${y}`;
  });
  const [a = neck, b = neck] = stops.slice(stops.length / 2 - 1);
  return {
    edge,
    line: steps.join(" "),
    head: `M${tip.x},${tip.y} L${neck.x - 4},${neck.y} h8 z`,
    middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
  };
}

function loop(edge: ModuleEdge, { x, y, width, height }: Box): Arrow {
  const [side, top, bottom] = [x + width, y + 6, y + height - 6];
  return {
    edge,
    line: `M${side},${top} C${side + loopWidth},${top} ${side + loopWidth},${bottom} ${side + headLength},${bottom}`,
    head: `M${side},${bottom} l${headLength},-4 v8 z`,
    middle: { x: side + 0.75 * loopWidth, y: y + height / 2 },
  };
}
