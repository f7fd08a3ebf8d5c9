import type { Position } from "../../model/code-index.js";
import type { ModuleGraph } from "./module-graph.js";
import type { Resolution } from "./resolution/resolver.js";
import { everyName, type Forward, unpackName, wholeModule } from "./summary.js";

/** The re-exports passed so far, the last first. Chains that start alike share their start. */
export interface Trail {
  readonly hop: Position & { readonly path: string };
  /** The name under which the last one exports. */
  readonly name: string;
  readonly typeOnly: boolean;
  readonly before: Trail | undefined;
  readonly length: number;
}

export function passing(path: string, { name, line, column, typeOnly }: Forward, before: Trail | undefined): Trail {
  return after(before, { path, line, column }, name, typeOnly);
}

function after(before: Trail | undefined, hop: Trail["hop"], name: string, typeOnly: boolean): Trail {
  return { hop, name, typeOnly: typeOnly || (before?.typeOnly ?? false), before, length: (before?.length ?? 0) + 1 };
}

/** One file's own exports. */
export interface ExportTable {
  /** Whether each top-level symbol is only a type. */
  readonly symbols: ReadonlyMap<string, boolean>;
  /** A symbol that is exported under its own name has no `Forward`. */
  readonly exports: ReadonlyMap<string, Forward | undefined>;
  /** By `Namespace.alias`. */
  readonly nestedAliases: ReadonlyMap<string, Forward>;
  readonly stars: readonly Forward[];
  readonly isCommonJs: boolean;
}

/** A module that `export *` leads to, and the way there. */
export interface Starred {
  readonly specifier: string;
  readonly resolution: Resolution;
  readonly trail: Trail;
}

/** All that a file passes on by `export *`, at any depth. */
export interface StarTable {
  /** Those that the file names itself, and those where a chain ends. The rest lie on the way to these. */
  readonly modules: readonly Starred[];
  /** The file that exports each name. As in TypeScript, the first does. */
  readonly exporters: ReadonlyMap<string, Exporter>;
}

export interface Exporter {
  readonly path: string;
  readonly script?: string;
  readonly trail: Trail;
}

export class ExportTables {
  private readonly own = new Map<string, ExportTable>();
  private readonly starred = new Map<string, StarTable>();

  constructor(private readonly graph: ModuleGraph) {}

  of(path: string): ExportTable {
    const known = this.own.get(path);
    if (known) return known;
    const { values, types, exported, forwards, isCommonJs } = this.graph.summaryOf(path).surface;
    const symbols = new Map<string, boolean>();
    for (const name of values) symbols.set(name, false);
    for (const name of types) symbols.set(name, true);
    const exports = new Map<string, Forward | undefined>();
    const nestedAliases = new Map<string, Forward>();
    const stars: Forward[] = [];
    for (const name of exported) exports.set(name, undefined);
    for (const forward of forwards) {
      const { name } = forward;
      if (name === everyName) stars.push(forward);
      else if (name.includes(".") && symbols.has(name.slice(0, name.indexOf(".")))) nestedAliases.set(name, forward);
      else exports.set(name, forward);
    }
    const table = { symbols, exports, nestedAliases, stars, isCommonJs };
    this.own.set(path, table);
    return table;
  }

  starsOf(barrel: string): StarTable {
    const known = this.starred.get(barrel);
    if (known) return known;
    const modules: Starred[] = [];
    const exporters = new Map<string, Exporter>();
    const seen = new Set([barrel]);
    const pending = this.starsIn(barrel, undefined);
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { resolution, trail } = next;
      if (resolution.kind === "file" && seen.has(resolution.path)) continue;
      modules.push(next);
      if (resolution.kind !== "file") continue;
      const exporter = { path: resolution.path, script: resolution.script, trail };
      seen.add(exporter.path);
      for (const name of this.of(exporter.path).exports.keys()) {
        if (name !== "default" && name !== wholeModule && !exporters.has(name)) exporters.set(name, exporter);
      }
      for (const deeper of this.starsIn(exporter.path, trail)) pending.push(deeper);
    }
    const passed = new Set(modules.map(({ trail }) => trail.before));
    const table = { modules: modules.filter(({ trail }) => !trail.before || !passed.has(trail)), exporters };
    this.starred.set(barrel, table);
    return table;
  }

  /** The last first, as a stack wants them. `module.exports = require("x")` passes on all of `x` too. */
  private starsIn(path: string, before: Trail | undefined): Starred[] {
    const { stars, exports } = this.of(path);
    const whole = exports.get(wholeModule);
    return (whole ? [...stars, whole] : stars).toReversed().flatMap((star) => {
      const origin = unpackName(star.origin);
      if (origin.root === "local" || origin.root === "global" || origin.path.length > 0) return [];
      return [
        { specifier: origin.head, resolution: this.graph.resolve(path, origin), trail: passing(path, star, before) },
      ];
    });
  }
}

/** One trail after another. */
export function joined(first: Trail | undefined, second: Trail): Trail {
  if (!first) return second;
  let trail = first;
  for (const { hop, name, typeOnly } of stepsOf(second)) trail = after(trail, hop, name, typeOnly);
  return trail;
}

/** The first first. */
export function stepsOf(trail: Trail | undefined): Trail[] {
  const steps: Trail[] = [];
  for (let step = trail; step; step = step.before) steps.push(step);
  return steps.reverse();
}
