import type { ModuleEdge, ModuleGraph, ModuleNode, Violation } from "../model/architecture.js";
import type { CodeIndex, SourceFile } from "../model/code-index.js";
import { groupBy } from "../model/collections.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { Concern } from "../model/intent.js";
import { compareText } from "../model/location.js";
import { mermaidText } from "../output/markup.js";
import { linesOf, oneLine } from "../output/text.js";
import type { CodebaseOptions } from "../project/project.js";
import { asWarning, evaluateRules } from "./checking/evaluate.js";
import { chooseConcerns, type IntentOptions } from "./concerns.js";
import { rulesOf } from "./rules/all.js";
import { resolveLayers } from "./rules/layers.js";
import { composed, fileElement } from "./selectors/elements.js";
import { CodeLookup, enclosingModules } from "./selectors/lookup.js";
import { partsOf, select } from "./selectors/select.js";
import { partsHolding } from "./selectors/selection.js";

export interface GraphArchitectureOptions extends IntentOptions, CodebaseOptions {
  /** How many levels of modules to draw where no rule names a deeper one. Default: 1. */
  readonly depth?: number;
}

export interface GraphReport extends ModuleGraph {
  readonly warnings: readonly Diagnostic[];
}

/** The modules by layer, and their dependencies. An edge that breaks a rule is marked even if a baseline excuses it. */
export async function graphArchitecture(options: GraphArchitectureOptions = {}): Promise<GraphReport> {
  const { project, concerns, warnings } = await chooseConcerns(options);
  project.progress("Reading the code");
  const codebase = await project.codebase(options);
  const { violations, blindSpots } = evaluateRules(codebase.index, concerns);
  const graph = moduleGraph(codebase.index, concerns, violations, options.depth);
  codebase.save();
  return { ...graph, warnings: [...warnings, ...blindSpots.map(asWarning)] };
}

/**
 * The modules and what they depend on. A file is drawn as part of the deepest module that a rule names, so that every
 * border which can be crossed is in the picture, and else as part of its module `depth` levels down.
 * The layers are those of the first concern that has any.
 */
export function moduleGraph(
  index: CodeIndex,
  concerns: readonly Concern[],
  violations: readonly Violation[],
  depth: number = 1,
): ModuleGraph {
  const lookup = new CodeLookup(index);
  const layered = concerns.find(({ layers }) => layers.length > 0);
  const layersHolding = partsHolding(resolveLayers(lookup, layered?.layers ?? []));
  const named = namedModules(lookup, concerns);
  const placed = index.files.map((file) => ({
    file,
    name: enclosingModules(file.module).findLast((name, level) => level < depth || named.has(name)) ?? file.path,
    layer: layersHolding(fileElement(file))[0]?.depth,
  }));
  placed.sort((a, b) => (a.layer ?? Number.MAX_VALUE) - (b.layer ?? Number.MAX_VALUE) || compareText(a.name, b.name));

  const opened = new Set(
    placed.flatMap(({ file, name }) => enclosingModules(file.module).filter((outer) => outer.length < name.length)),
  );
  const drawing = new Drawing();
  for (const members of groupBy(placed, ({ name, layer }) => `${layer} ${name}`).values()) {
    const { name = "", layer } = members[0] ?? {};
    const holds = members.map(({ file }) => lookup.shown(file.path));
    drawing.addNode(
      { name: opened.has(name) ? `${name} (rest)` : name, kind: "module", files: holds.length, layer },
      holds,
    );
  }
  for (const file of index.files) drawing.addDependencies(lookup.shown(file.path), reached(lookup, file));
  for (const violation of violations) drawing.mark(violation);
  const layers = layered?.layers.map(({ name }) => ({ concern: layered.name, name })) ?? [];
  return { layers, nodes: drawing.nodes, edges: drawing.edges() };
}

function reached(lookup: CodeLookup, file: SourceFile): string[] {
  return lookup.index.reachOf(file).files.map((path) => lookup.shown(path));
}

function namedModules(lookup: CodeLookup, concerns: readonly Concern[]): Set<string> {
  const named = new Set<string>();
  const selectors = new Set(concerns.flatMap(rulesOf).flatMap((check) => check.selectors));
  for (const selector of selectors) {
    for (const part of partsOf(selector)) selectors.add(part);
    if (selector.kind === "name") named.add(composed(selector.name));
    if (selector.kind !== "glob") continue;
    for (const { name } of select(lookup, selector).matches()) named.add(name.replaceAll("/", "."));
  }
  return named;
}

class Drawing {
  readonly nodes: ModuleNode[] = [];
  /** By shown path, or by `package "…"`: an index into `nodes`. */
  private readonly homes = new Map<string, number>();
  private readonly links = new Map<string, { from: number; to: number; files: number; violates: Set<string> }>();

  addNode(node: Omit<ModuleNode, "id">, holds: readonly string[]): void {
    for (const held of holds) this.homes.set(held, this.nodes.length);
    this.nodes.push({ id: `m${this.nodes.length}`, ...node });
  }

  addDependencies(file: string, targets: readonly string[]): void {
    const from = this.homes.get(file);
    for (const to of new Set(targets.map((target) => this.homes.get(target)))) {
      if (from !== undefined && to !== undefined && from !== to) this.link(from, to).files++;
    }
  }

  /** A violation inside one module is a loop on it. */
  mark({ file, target, code, chain, concern, constraint }: Violation): void {
    if (target === undefined) return;
    if (!this.homes.has(target)) this.addNode({ name: target, kind: "outside", files: 0 }, [target]);
    const path = code === "dependency-cycle" ? [file, ...chain.map((place) => place.file)] : [file, target];
    const stops = path.flatMap((stop) => this.homes.get(stop) ?? []);
    const steps = stops.slice(1).map((to, index) => ({ from: stops[index] ?? to, to }));
    const crossings = steps.filter(({ from, to }) => from !== to);
    for (const { from, to } of crossings.length > 0 ? crossings : steps.slice(0, 1)) {
      const link = this.link(from, to);
      link.files ||= 1;
      link.violates.add(`${concern}.${constraint}`);
    }
  }

  edges(): ModuleEdge[] {
    return [...this.links.values()]
      .sort((a, b) => a.from - b.from || a.to - b.to)
      .map(({ from, to, files, violates }) => ({
        from: `m${from}`,
        to: `m${to}`,
        files,
        violates: [...violates].sort(),
      }));
  }

  private link(from: number, to: number): { files: number; violates: Set<string> } {
    const link = this.links.get(`${from} ${to}`) ?? { from, to, files: 0, violates: new Set<string>() };
    this.links.set(`${from} ${to}`, link);
    return link;
  }
}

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
