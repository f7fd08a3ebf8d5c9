import type { ModuleEdge, ModuleGraph, ModuleNode, Violation } from "../model/architecture.js";
import type { CodeIndex, SourceFile } from "../model/code-index.js";
import { groupBy } from "../model/collections.js";
import type { Concern } from "../model/intent.js";
import { compareText } from "../model/location.js";
import { checksOf } from "./checks.js";
import { enclosingModules } from "./modules.js";
import { resolveLayers } from "./rules/layers.js";
import { partsHolding } from "./selection.js";
import { partsOf, select } from "./selectors.js";
import { Survey } from "./survey.js";
import { composed, fileThing } from "./things.js";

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
  const survey = new Survey(index);
  const layered = concerns.find(({ layers }) => layers.length > 0);
  const layersHolding = partsHolding(resolveLayers(survey, layered?.layers ?? []));
  const named = namedModules(survey, concerns);
  const placed = index.files.map((file) => ({
    file,
    name: enclosingModules(file.module).findLast((name, level) => level < depth || named.has(name)) ?? file.path,
    layer: layersHolding(fileThing(file))[0]?.depth,
  }));
  placed.sort((a, b) => (a.layer ?? Number.MAX_VALUE) - (b.layer ?? Number.MAX_VALUE) || compareText(a.name, b.name));

  const opened = new Set(
    placed.flatMap(({ file, name }) => enclosingModules(file.module).filter((outer) => outer.length < name.length)),
  );
  const drawing = new Drawing();
  for (const members of groupBy(placed, ({ name, layer }) => `${layer} ${name}`).values()) {
    const { name = "", layer } = members[0] ?? {};
    const holds = members.map(({ file }) => survey.shown(file.path));
    drawing.addNode(
      { name: opened.has(name) ? `${name} (rest)` : name, kind: "module", files: holds.length, layer },
      holds,
    );
  }
  for (const file of index.files) drawing.addDependencies(survey.shown(file.path), reached(survey, file));
  for (const violation of violations) drawing.mark(violation);
  const layers = layered?.layers.map(({ name }) => ({ concern: layered.name, name })) ?? [];
  return { layers, nodes: drawing.nodes, edges: drawing.edges() };
}

function reached(survey: Survey, file: SourceFile): string[] {
  return survey.index.reachOf(file).files.map((path) => survey.shown(path));
}

function namedModules(survey: Survey, concerns: readonly Concern[]): Set<string> {
  const named = new Set<string>();
  const selectors = new Set(concerns.flatMap(checksOf).flatMap((check) => check.selectors));
  for (const selector of selectors) {
    for (const part of partsOf(selector)) selectors.add(part);
    if (selector.kind === "name") named.add(composed(selector.name));
    if (selector.kind !== "glob") continue;
    for (const { name } of select(survey, selector).matches()) named.add(name.replaceAll("/", "."));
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
