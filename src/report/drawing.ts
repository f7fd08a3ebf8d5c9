import { Graph, layout } from "@dagrejs/dagre";
import type { ModuleEdge, ModuleGraph, ModuleNode } from "../model/architecture.js";
import { groupBy } from "../model/collections.js";
import { arrowsOf, loopWidth } from "./arrows.js";
import type { Box, Drawing, Point } from "./report-data.js";

const mostArrowsInFull = 20;
/** Past these a drawing cannot be read, and laying it out would hold up the gate. */
const mostModules = 50;
const mostArrows = 80;

/** Where each module and arrow goes: a band for each layer, with lawful arrows pointing down. */
export function draw(graph: ModuleGraph): Drawing {
  const { nodes, edges, shows } = whatFits(graph);
  if (nodes.length === 0) return { shows, width: 0, height: 0, bands: [], boxes: [], arrows: [] };
  const bands = bandsOf({ ...graph, nodes });
  const placed = place(bands, edges);
  const { width, height } = placed.graph();
  // The names of the layers stand to the left of everything.
  const gutter = Math.max(...bands.map(({ label }) => 7 * label.length));
  const boxes = nodes.map((node): Box => {
    const { x = 0, y = 0 } = placed.node(node.id) ?? {};
    const left = Math.round(gutter + x - widthOf(node) / 2);
    return { node, x: left, y: y - boxHeight / 2, width: widthOf(node), height: boxHeight };
  });
  const wayOf = (edge: ModuleEdge): Point[] => {
    const points = placed.edge(edge.from, edge.to, nameOf(edge))?.points;
    const way = points ?? placed.edge(edge.to, edge.from, nameOf(edge))?.points.toReversed() ?? [];
    return way.slice(1, -1).map(({ x, y }) => ({ x: Math.round(gutter + x), y }));
  };
  const topOf = (band: number): number => (band === 0 ? 0 : (placed.node(border(band))?.y ?? height));
  return {
    shows,
    width: gutter + Math.ceil(width),
    height,
    bands: bands.map(({ label }, at) => ({ label, y: topOf(at), height: topOf(at + 1) - topOf(at) })),
    boxes,
    arrows: arrowsOf(edges, boxes, wayOf),
  };
}

function isBroken({ violates, toleratedBy }: ModuleEdge): boolean {
  return violates.length > 0 || toleratedBy !== undefined;
}

function whatFits({ nodes, edges }: ModuleGraph): Pick<ModuleGraph, "nodes" | "edges"> & Pick<Drawing, "shows"> {
  if (nodes.length <= mostModules) {
    const needed = edges.length <= mostArrowsInFull ? edges : withoutShortCuts(edges);
    const shows = needed.length === edges.length ? "everything" : "no short cuts";
    if (needed.length <= mostArrows) return { nodes, edges: needed, shows };
  }
  const worstFirst = edges.filter(isBroken).sort((a, b) => b.violates.length - a.violates.length);
  const broken = worstFirst.slice(0, mostModules / 2);
  const guilty = new Set(broken.flatMap(({ from, to }) => [from, to]));
  return { nodes: nodes.filter(({ id }) => guilty.has(id)), edges: broken, shows: "violations" };
}

/** Drops each lawful arrow whose target can still be reached along the lawful arrows that remain. */
function withoutShortCuts(edges: readonly ModuleEdge[]): ModuleEdge[] {
  const lawful = edges.filter((edge) => !isBroken(edge));
  const outgoing = new Map([...groupBy(lawful, ({ from }) => from)].map(([id, own]) => [id, new Set(own)]));
  for (const edge of lawful.toSorted((a, b) => a.files - b.files)) {
    outgoing.get(edge.from)?.delete(edge);
    const reached = new Set([edge.from]);
    for (const id of reached) for (const { to } of outgoing.get(id) ?? []) reached.add(to);
    if (!reached.has(edge.to)) outgoing.get(edge.from)?.add(edge);
  }
  return edges.filter((edge) => isBroken(edge) || outgoing.get(edge.from)?.has(edge));
}

interface Band {
  readonly label: string;
  readonly members: readonly ModuleNode[];
}

function bandsOf(graph: ModuleGraph): Band[] {
  const { layers, nodes } = graph;
  const [unlayered, outside] = [unlayeredUseLayers(graph) ? -1 : layers.length, layers.length + 1];
  const labels = new Map(layers.map(({ name }, index) => [index, name]))
    .set(unlayered, layers.length > 0 ? "in no layer" : "")
    .set(outside, "outside");
  return [...groupBy(nodes, ({ kind, layer }) => layer ?? (kind === "outside" ? outside : unlayered))]
    .sort(([a], [b]) => a - b)
    .map(([band, members]) => ({ label: labels.get(band) ?? "", members }));
}

/** Modules in no layer may be entry points, which belong above the layers, or shared code, which belongs below. */
function unlayeredUseLayers({ nodes, edges }: ModuleGraph): boolean {
  const layered = new Set(nodes.flatMap(({ id, layer }) => (layer === undefined ? [] : [id])));
  const unlayered = new Set(nodes.flatMap(({ id, kind }) => (kind === "module" && !layered.has(id) ? [id] : [])));
  const count = (sources: ReadonlySet<string>, targets: ReadonlySet<string>): number =>
    edges.filter(({ from, to }) => sources.has(from) && targets.has(to)).length;
  return count(unlayered, layered) > count(layered, unlayered);
}

const boxHeight = 42;

function widthOf({ name }: ModuleNode): number {
  return Math.max(88, 24 + 8 * name.length);
}

function border(band: number): string {
  return `above band ${band}`;
}

function nameOf({ from, to }: ModuleEdge): string {
  return `${from} ${to}`;
}

/** What is read of dagre's graph. Its own declarations do not resolve under Node's rules for modules. */
interface Placed {
  graph(): { readonly width: number; readonly height: number };
  node(id: string): Point | undefined;
  edge(from: string, to: string, name: string): { readonly points: readonly Point[] } | undefined;
}

/** Dagre knows no layers, so an unseen point between two bands is tied below all of one and above all of the next. */
function place(bands: readonly Band[], edges: readonly ModuleEdge[]): Placed {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ ranksep: bands.length > 1 ? 36 : 56, nodesep: 24, edgesep: 14, marginx: 20, marginy: 24 });
  const looped = new Set(edges.flatMap(({ from, to }) => (from === to ? [from] : [])));
  const bandOf = new Map<string, number>();
  for (const [at, { members }] of bands.entries()) {
    if (at + 1 < bands.length) graph.setNode(border(at + 1), { width: 0, height: 0 });
    for (const node of members) {
      bandOf.set(node.id, at);
      graph.setNode(node.id, { width: widthOf(node) + (looped.has(node.id) ? 2 * loopWidth : 0), height: boxHeight });
      if (at > 0) graph.setEdge(border(at), node.id, { weight: 1 });
      if (at + 1 < bands.length) graph.setEdge(node.id, border(at + 1), { weight: 1 });
    }
  }
  for (const edge of edges.filter(({ from, to }) => from !== to)) {
    const climbs = (bandOf.get(edge.from) ?? 0) > (bandOf.get(edge.to) ?? 0);
    const [upper, lower] = climbs ? [edge.to, edge.from] : [edge.from, edge.to];
    graph.setEdge(upper, lower, { weight: isBroken(edge) ? 40 : 20 }, nameOf(edge));
  }
  layout(graph);
  return graph;
}
