import type { ModuleEdge, ModuleGraph, ModuleNode } from "../../model/architecture.js";
import { groupBy } from "../../model/collections.js";
import { mermaidText } from "../../output/markup.js";
import { linesOf, oneLine } from "../../output/text.js";

const red = "#d1242f";

export function renderMermaid(graph: ModuleGraph): string {
  const nodeLine = ({ id, name, kind }: ModuleNode): string =>
    kind === "module" ? `${id}["${mermaidText(name)}"]` : `${id}(["${mermaidText(name)}"])`;
  const edgeLine = (edge: ModuleEdge): string =>
    `${edge.from} ${isViolating(edge) ? `==>|"${mermaidText(labelOf(edge))}"|` : "-->"} ${edge.to}`;
  const violating = graph.edges.flatMap((edge, index) => (isViolating(edge) ? [index] : []));
  const body = [
    ...byLayer(graph, nodeLine, (id, name) => `subgraph ${id}["${mermaidText(name)}"]`, "end"),
    ...graph.edges.map(edgeLine),
    ...(violating.length > 0 ? [`linkStyle ${violating.join(",")} stroke:${red},color:${red}`] : []),
  ];
  return linesOf(["flowchart TD", ...body.map((line) => `  ${line}`)]);
}

export function renderDot(graph: ModuleGraph): string {
  const nodeLine = ({ id, name, kind }: ModuleNode): string =>
    `${id} [label=${dotText(name)}${kind === "module" ? "" : ", shape=ellipse"}];`;
  const edgeLine = (edge: ModuleEdge): string => {
    // A violating edge points the wrong way, so it must not decide which module is drawn above which.
    const marked = ` [label=${dotText(labelOf(edge))}, color="${red}", fontcolor="${red}", penwidth=2, constraint=false]`;
    return `${edge.from} -> ${edge.to}${isViolating(edge) ? marked : ""};`;
  };
  const body = [
    "node [shape=box];",
    ...byLayer(graph, nodeLine, (id, name) => `subgraph cluster_${id} { label=${dotText(name)};`, "}"),
    ...graph.edges.map(edgeLine),
  ];
  return linesOf(["digraph architecture {", ...body.map((line) => `  ${line}`), "}"]);
}

function byLayer(
  { nodes, layers }: ModuleGraph,
  nodeLine: (node: ModuleNode) => string,
  opening: (id: string, name: string) => string,
  closing: string,
): string[] {
  return [...groupBy(nodes, ({ layer }) => layer)].flatMap(([index, members]) => {
    const layer = index === undefined ? undefined : layers[index];
    const lines = members.map(nodeLine);
    return layer ? [opening(`layer${index}`, layer.name), ...lines.map((line) => `  ${line}`), closing] : lines;
  });
}

function isViolating({ violates }: ModuleEdge): boolean {
  return violates.length > 0;
}

function labelOf({ violates }: ModuleEdge): string {
  return `violates ${violates.join(", ")}`;
}

function dotText(text: string): string {
  return `"${oneLine(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
}
