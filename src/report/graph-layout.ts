import type { ModuleEdge, ModuleGraph, ModuleNode } from "../model/architecture.js";
import { appendTo, groupBy } from "../model/collections.js";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  readonly bands: readonly (Box & { readonly label: string })[];
  readonly boxes: ReadonlyMap<string, Box>;
}

const nodeHeight = 42;
const rowGap = 34;
const columnGap = 18;
const padding = 22;
const bandGap = 8;
const widestRow = 620;
const narrowestDrawing = 380;

/** Places modules in rows, so that dependencies point down: a band for each layer, and in it a row for each depth. */
export function layOut(graph: ModuleGraph): GraphLayout {
  const depths = depthsOf(graph);
  const { layers } = graph;
  const [unlayered, outside] = [unlayeredUseLayers(graph) ? -1 : layers.length, layers.length + 1];
  const bandOf = ({ kind, layer }: ModuleNode): number => layer ?? (kind === "outside" ? outside : unlayered);
  const labels = new Map(layers.map(({ name }, index) => [index, name]))
    .set(unlayered, layers.length > 0 ? "in no layer" : "")
    .set(outside, "outside the codebase");
  const banded = ascending(groupBy(graph.nodes, bandOf)).map(([band, nodes]) => ({
    label: labels.get(band) ?? "",
    rows: ascending(groupBy(nodes, ({ id }) => depths.get(id) ?? 0)).flatMap(([, row]) => wrapped(row)),
  }));
  const width = banded
    .flatMap(({ rows }) => rows)
    .reduce((widest, row) => Math.max(widest, rowWidth(row) + 2 * padding), narrowestDrawing);

  const boxes = new Map<string, Box>();
  let top = 0;
  const bands = banded.map(({ label, rows }) => {
    for (const [index, row] of rows.entries()) {
      let x = (width - rowWidth(row)) / 2;
      for (const node of row) {
        boxes.set(node.id, {
          x,
          y: top + padding + index * (nodeHeight + rowGap),
          width: nodeWidth(node),
          height: nodeHeight,
        });
        x += nodeWidth(node) + columnGap;
      }
    }
    const band = { label, x: 0, y: top, width, height: 2 * padding + rows.length * (nodeHeight + rowGap) - rowGap };
    top += band.height + bandGap;
    return band;
  });
  return { width, height: Math.max(0, top - bandGap), bands, boxes };
}

/** Modules in no layer may be entry points, which belong above the layers, or shared code, which belongs below. */
function unlayeredUseLayers({ nodes, edges }: ModuleGraph): boolean {
  const layered = new Set(nodes.flatMap(({ id, layer }) => (layer === undefined ? [] : [id])));
  const unlayered = new Set(nodes.flatMap(({ id, kind }) => (kind === "module" && !layered.has(id) ? [id] : [])));
  const count = (sources: ReadonlySet<string>, targets: ReadonlySet<string>): number =>
    edges.filter(({ from, to }) => sources.has(from) && targets.has(to)).length;
  return count(unlayered, layered) > count(layered, unlayered);
}

const mostArrowsDrawnInFull = 20;

/** In a crowded drawing, the lawful arrows that only cut short a way down through other lawful ones. */
export function shortCuts({ edges }: ModuleGraph, { boxes }: GraphLayout): Set<ModuleEdge> {
  if (edges.length <= mostArrowsDrawnInFull) return new Set();
  const heightOf = (id: string): number => boxes.get(id)?.y ?? 0;
  // Arrows that point down form no cycle, so two of them can never each stand in for the other.
  const downward = edges.filter(({ from, to, violates }) => violates.length === 0 && heightOf(from) < heightOf(to));
  const outgoing = groupBy(downward, ({ from }) => from);
  const targetsOf = (id: string): string[] => outgoing.get(id)?.map(({ to }) => to) ?? [];
  return new Set(
    [...outgoing].flatMap(([from, arrows]) => {
      const twoStepsAway = new Set(targetsOf(from).flatMap(targetsOf));
      return arrows.filter(({ to }) => twoStepsAway.has(to));
    }),
  );
}

function ascending<Value>(groups: ReadonlyMap<number, Value>): [number, Value][] {
  return [...groups].sort(([a], [b]) => a - b);
}

function nodeWidth({ name }: ModuleNode): number {
  return Math.max(84, 24 + 7.8 * name.length);
}

function rowWidth(row: readonly ModuleNode[]): number {
  return row.reduce((sum, node) => sum + nodeWidth(node) + columnGap, -columnGap);
}

function wrapped(nodes: readonly ModuleNode[]): ModuleNode[][] {
  const rows: ModuleNode[][] = [];
  for (const node of nodes) {
    const last = rows.at(-1);
    if (last && rowWidth([...last, node]) <= widestRow) last.push(node);
    else rows.push([node]);
  }
  return rows;
}

/** The longest chain of lawful dependencies above each module in its own layer. A cycle is opened where it is weakest. */
function depthsOf({ nodes, edges }: ModuleGraph): Map<string, number> {
  const layerOf = new Map(nodes.map(({ id, layer }) => [id, layer]));
  const outgoing = new Map<string, ModuleEdge[]>();
  const waitingOn = new Map(nodes.map(({ id }) => [id, 0]));
  for (const edge of edges) {
    if (edge.violates.length > 0 || layerOf.get(edge.from) !== layerOf.get(edge.to)) continue;
    appendTo(outgoing, edge.from, edge);
    waitingOn.set(edge.to, (waitingOn.get(edge.to) ?? 0) + edge.files);
  }
  const depths = new Map<string, number>();
  while (waitingOn.size > 0) {
    const [next] = [...waitingOn].reduce((least, entry) => (entry[1] < least[1] ? entry : least));
    waitingOn.delete(next);
    for (const { to, files } of outgoing.get(next) ?? []) {
      const waiting = waitingOn.get(to);
      if (waiting === undefined) continue;
      waitingOn.set(to, waiting - files);
      depths.set(to, Math.max(depths.get(to) ?? 0, (depths.get(next) ?? 0) + 1));
    }
  }
  return depths;
}

export interface Route {
  /** An SVG path. */
  readonly path: string;
  readonly middle: { readonly x: number; readonly y: number };
}

/** A curve between two boxes. One that passes other rows bows outwards, and one that goes up keeps to the right. */
export function route(from: Box, to: Box, layoutWidth: number): Route {
  const direction = Math.sign(to.y - from.y);
  const centre = (box: Box): number => box.x + box.width / 2;
  const rowsApart = Math.abs(to.y - from.y) / (nodeHeight + rowGap);
  const outwards = centre(from) + centre(to) > layoutWidth || direction < 0 ? 1 : -1;
  const bow = rowsApart > 1.8 ? outwards * Math.min(150, 45 + 22 * rowsApart) : 0;
  const port = (box: Box, other: Box): number => {
    const pull = (centre(other) + bow - centre(box)) / 5 + (direction < 0 ? 14 : 0);
    return centre(box) + Math.max(10 - box.width / 2, Math.min(box.width / 2 - 10, pull));
  };
  const [x1, x2] = [port(from, to), port(to, from)];
  const y1 = direction < 0 ? from.y : from.y + from.height;
  const y2 = direction > 0 ? to.y : to.y + to.height;
  const reach = direction === 0 ? 26 : (y2 - y1) / (bow === 0 ? 2 : 4);
  const [c1, c2] = [y1 + reach, direction === 0 ? y2 + reach : y2 - reach];
  return {
    path: `M${x1},${y1} C${x1 + bow},${c1} ${x2 + bow},${c2} ${x2},${y2}`,
    middle: { x: (x1 + x2) / 2 + 0.75 * bow, y: (y1 + y2 + 3 * (c1 + c2)) / 8 },
  };
}
