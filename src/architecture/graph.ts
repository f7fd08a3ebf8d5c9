import type { ModuleEdge, ModuleGraph, ModuleNode, Violation } from "../model/architecture.js";
import type { SourceFile } from "../model/code-index.js";
import { groupBy } from "../model/collections.js";
import type { Diagnostic } from "../model/diagnostic.js";
import { wholeFileCodes } from "../model/diagnostics/architecture.js";
import type { Concern } from "../model/intent.js";
import { compareText } from "../model/location.js";
import type { CodebaseOptions } from "../project/project.js";
import { asWarning } from "./checking/blind-spots.js";
import { evaluateRules, type RuleResults } from "./checking/evaluate.js";
import { type ExaminedCode, examineCode } from "./checking/examined-code.js";
import { chooseConcerns, type IntentOptions } from "./concerns.js";
import { rulesOf } from "./rules/all.js";
import { resolveLayers } from "./rules/layers.js";
import { composed, fileElement } from "./selectors/elements.js";
import { type CodeLookup, enclosingModules } from "./selectors/lookup.js";
import { allPartsOf, select } from "./selectors/select.js";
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
  const code = await examineCode(codebase, concerns);
  const results = evaluateRules(code, concerns, { now: project.now() });
  const graph = moduleGraph(code, concerns, results, options.depth);
  codebase.save();
  return { ...graph, warnings: [...warnings, ...results.blindSpots.map(asWarning)] };
}

/**
 * The modules and what they depend on. A file is drawn as part of the deepest module that a rule names, so that every
 * border which can be crossed is in the picture, and else as part of its module `depth` levels down.
 * The layers are those of the first concern that has any.
 */
export function moduleGraph(
  code: ExaminedCode,
  concerns: readonly Concern[],
  { violations, advisories, allowed }: Pick<RuleResults, "violations" | "advisories" | "allowed">,
  depth: number = 1,
): ModuleGraph {
  const lookup = code(true);
  const { index } = lookup;
  const layered = concerns.find(({ layers }) => layers.length > 0);
  const layersHolding = partsHolding(resolveLayers(lookup, layered?.layers ?? []));
  const named = namedModules(lookup, concerns);
  const placed = index.files.map((file) => ({
    file,
    name:
      enclosingModules(file.fullName ?? []).findLast((name) => named.has(name)) ??
      enclosingModules(file.module).findLast((name, level) => level < depth || named.has(name)) ??
      file.path,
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
  for (const violation of violations) drawing.mark(violation, "violates");
  for (const advisory of advisories) drawing.mark(advisory, "toleratedBy");
  for (const { edges, ...rule } of allowed) for (const edge of edges) drawing.mark({ ...rule, ...edge }, "toleratedBy");
  const layers = layered?.layers.map(({ name }) => ({ concern: layered.name, name })) ?? [];
  return { layers, nodes: drawing.nodes, edges: drawing.edges() };
}

function reached(lookup: CodeLookup, file: SourceFile): string[] {
  return lookup.index.reachOf(file).files.map((path) => lookup.shown(path));
}

function namedModules(lookup: CodeLookup, concerns: readonly Concern[]): Set<string> {
  const named = new Set<string>();
  const rules = concerns.flatMap(rulesOf);
  for (const rule of rules.flatMap((it) => (it.draws && it.instances?.(lookup)) || it)) {
    for (const name of rule.draws?.(lookup) ?? []) named.add(name.replaceAll("/", "."));
  }
  for (const selector of allPartsOf(rules.flatMap(({ selectors }) => selectors))) {
    if (selector.kind === "name") named.add(composed(selector.name));
    if (selector.kind !== "glob" && selector.kind !== "workspace" && selector.kind !== "tagged") continue;
    for (const { name } of select(lookup, selector).matches()) named.add(name.replaceAll("/", "."));
  }
  return named;
}

type Standing = "violates" | "toleratedBy";
type Link = { from: number; to: number; files: number } & Record<Standing, Set<string>>;
type Marked = Pick<Violation, "concern" | "constraint" | "file" | "target"> &
  Partial<Pick<Violation, "code" | "chain">>;

class Drawing {
  readonly nodes: ModuleNode[] = [];
  /** By shown path, or by `package "…"`: an index into `nodes`. */
  private readonly homes = new Map<string, number>();
  private readonly links = new Map<string, Link>();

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
  mark({ file, target, code, chain = [], concern, constraint }: Marked, standing: Standing): void {
    const rule = `${concern}.${constraint}`;
    const home = this.homes.get(file) ?? -1;
    const node = this.nodes[home];
    if (node && code && wholeFileCodes.has(code) && standing === "violates" && !node.violates?.includes(rule)) {
      this.nodes[home] = { ...node, violates: [...(node.violates ?? []), rule].sort() };
    }
    if (target === undefined) return;
    if (!this.homes.has(target)) this.addNode({ name: target, kind: "outside", files: 0 }, [target]);
    const path =
      code === "dependency-cycle" || code === "module-cycle"
        ? [file, ...chain.map((place) => place.file)]
        : [file, target];
    const stops = path.flatMap((stop) => this.homes.get(stop) ?? []);
    const steps = stops.slice(1).map((to, index) => ({ from: stops[index] ?? to, to }));
    const crossings = steps.filter(({ from, to }) => from !== to);
    for (const { from, to } of crossings.length > 0 ? crossings : steps.slice(0, 1)) {
      const link = this.link(from, to);
      link.files ||= 1;
      link[standing].add(rule);
    }
  }

  edges(): ModuleEdge[] {
    return [...this.links.values()]
      .sort((a, b) => a.from - b.from || a.to - b.to)
      .map(({ from, to, files, violates, toleratedBy }) => ({
        from: `m${from}`,
        to: `m${to}`,
        files,
        violates: [...violates].sort(),
        ...(toleratedBy.size > 0 && { toleratedBy: [...toleratedBy].sort() }),
      }));
  }

  private link(from: number, to: number): Link {
    const link = this.links.get(`${from} ${to}`) ?? {
      from,
      to,
      files: 0,
      violates: new Set<string>(),
      toleratedBy: new Set<string>(),
    };
    this.links.set(`${from} ${to}`, link);
    return link;
  }
}
