import type { ModuleEdge, ModuleGraph, ModuleNode } from "../../model/architecture.js";
import { groupBy } from "../../model/collections.js";
import { mermaidText } from "../../output/markup.js";
import { linesOf, oneLine } from "../../output/text.js";

const red = "#d1242f";

export function renderMermaid(graph: ModuleGraph): string {
  const nodeLine = (node: ModuleNode): string => {
    const label = `"${mermaidText(nameOf(node))}"`;
    return node.kind === "module" ? `${node.id}[${label}]` : `${node.id}([${label}])`;
  };
  const edgeLine = (edge: ModuleEdge): string => {
    const arrow = isViolating(edge) ? "==>" : edge.toleratedBy && "-.->";
    return `${edge.from} ${arrow ? `${arrow}|"${mermaidText(labelOf(edge))}"|` : "-->"} ${edge.to}`;
  };
  const violating = graph.edges.flatMap((edge, index) => (isViolating(edge) ? [index] : []));
  const body = [
    ...byLayer(graph, nodeLine, (id, name) => `subgraph ${id}["${mermaidText(name)}"]`, "end"),
    ...graph.edges.map(edgeLine),
    ...graph.nodes.flatMap(({ id, violates }) => (violates ? `style ${id} stroke:${red},color:${red}` : [])),
    ...(violating.length > 0 ? [`linkStyle ${violating.join(",")} stroke:${red},color:${red}`] : []),
  ];
  return linesOf(["flowchart TD", ...body.map((line) => `  ${line}`)]);
}

export function renderDot(graph: ModuleGraph): string {
  const nodeLine = (node: ModuleNode): string => {
    const looks = `${node.kind === "module" ? "" : ", shape=ellipse"}${node.violates ? `, color="${red}", fontcolor="${red}"` : ""}`;
    return `${node.id} [label=${dotText(nameOf(node))}${looks}];`;
  };
  const edgeLine = (edge: ModuleEdge): string => {
    // A violating edge points the wrong way, so it must not decide which module is drawn above which.
    const marked = ` [label=${dotText(labelOf(edge))}, color="${red}", fontcolor="${red}", penwidth=2, constraint=false]`;
    const tolerated = edge.toleratedBy ? ` [label=${dotText(labelOf(edge))}, style=dashed, constraint=false]` : "";
    return `${edge.from} -> ${edge.to}${isViolating(edge) ? marked : tolerated};`;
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

function nameOf({ name, violates }: ModuleNode): string {
  return violates ? `${name} violates ${violates.join(", ")}` : name;
}

function labelOf({ violates, toleratedBy = [] }: ModuleEdge): string {
  return violates.length > 0 ? `violates ${violates.join(", ")}` : `tolerated by ${toleratedBy.join(", ")}`;
}

function dotText(text: string): string {
  return `"${oneLine(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
}
