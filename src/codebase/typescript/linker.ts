import type { Target } from "../../model/code-index.js";
import { inputError } from "../../model/diagnostic.js";
import { type Exporter, ExportTables, joined, passing, type Starred, stepsOf, type Trail } from "./export-tables.js";
import { isDeclarationFile } from "./file-kinds.js";
import type { ModuleGraph } from "./module-graph.js";
import { type Forward, type Name, unpackName, wholeModule } from "./summary.js";

/** Where a name leads. */
export interface Destination {
  readonly target: Target;
  readonly trail: Trail | undefined;
  /** The target is only a type. */
  readonly erased?: boolean;
  /** The name means a whole module, with all that it exports. */
  readonly isNamespace?: boolean;
  /** The specifier, in the target, past which the name could not be followed. */
  readonly lostAt?: string;
}

/** A name on its way: in a file's own terms, or as a path into what the file, and the script behind it, export. */
type Step = { readonly file: string; readonly trail: Trail | undefined } & (
  | { readonly name: Name }
  | { readonly exported: readonly string[]; readonly alias: string | undefined; readonly script?: string }
);

const longChain = 1_000;
const mostLongChainSteps = 1_000_000;

const globalObjects: ReadonlySet<string> = new Set(["globalThis", "window", "self", "global"]);

/** Follows names through imports, aliases and barrels to their declarations. */
export class Linker {
  private readonly tables: ExportTables;
  private longChainSteps = 0;

  constructor(private readonly graph: ModuleGraph) {
    this.tables = new ExportTables(graph);
  }

  /** Mostly one destination, but a global may have several declarations, and an asset has none. */
  follow(file: string, name: Name): Destination[] {
    return this.withinLimit(this.travel({ file, name, trail: undefined }));
  }

  /** The destinations, and for each that is a namespace, all that can be reached through it. */
  withExports(destinations: readonly Destination[], exceptDefault: boolean): readonly Destination[] {
    return this.opened(destinations, exceptDefault, () => true);
  }

  /** Enough of `withExports` to reach the same files: a module's own symbols lead no further than the module. */
  withFiles(destinations: readonly Destination[], exceptDefault: boolean): readonly Destination[] {
    return this.opened(
      destinations,
      exceptDefault,
      ({ path, script }, name) => this.tables.of(path).exports.get(name) !== undefined || script !== undefined,
    );
  }

  private opened(
    destinations: readonly Destination[],
    exceptDefault: boolean,
    isWanted: (exporter: Omit<Exporter, "trail">, name: string) => boolean,
  ): readonly Destination[] {
    if (!destinations.some(({ isNamespace }) => isNamespace)) return destinations;
    const all = [...destinations];
    const seen = new Set<string>();
    for (const { target, trail, isNamespace } of all) {
      if (!isNamespace || target.kind !== "file" || seen.has(target.path)) continue;
      const file = target.path;
      const { exports } = this.tables.of(file);
      const { modules, exporters } = this.tables.starsOf(file);
      const take = (exporter: Omit<Exporter, "trail">, name: string): void => {
        if (!isWanted(exporter, name)) return;
        for (const destination of this.travel({ file, trail, exported: [name], alias: undefined }))
          all.push(destination);
      };
      for (const name of exports.keys())
        if (name !== "default" || !exceptDefault || seen.size > 0) take({ path: file }, name);
      for (const [name, exporter] of exporters) if (!exports.has(name)) take(exporter, name);
      for (const starred of modules)
        for (const destination of destinationsOfStar(starred, [], trail)) all.push(destination);
      seen.add(file);
    }
    return this.withinLimit(all);
  }

  /** Each barrel of a chain depends on all that follow it, so examining every one of thousands would not end. */
  private withinLimit(destinations: Destination[]): Destination[] {
    for (const { trail } of destinations) {
      if (!trail || trail.length <= longChain) continue;
      this.longChainSteps += trail.length;
      if (this.longChainSteps > mostLongChainSteps) {
        const { path, line, column } = stepsOf(trail)[0]?.hop ?? trail.hop;
        const { files, tree } = this.graph.sources;
        const file = files.shown(`${tree.root}/${path}`);
        throw inputError("barrels-too-deep", { length: trail.length }, { file, line, column });
      }
    }
    return destinations;
  }

  private travel(start: Step): Destination[] {
    const destinations: Destination[] = [];
    const passed = new Set<Forward>();
    const starts = [start];
    for (const first of starts) {
      let step: Step | undefined = first;
      while (step) {
        if ("name" in step) step = this.leaveFile(step, step.name, destinations, passed);
        else step = this.forkToScript(step, starts) ? this.enterFile(step, destinations, passed) : undefined;
      }
      // A type is in the declaration file alone.
      if (destinations.every(({ erased }) => erased)) break;
    }
    return destinations;
  }

  /**
   * Code that imports `a.d.ts` runs the script that it describes, so the name sets out again from there.
   * False if the name has been this way before.
   */
  private forkToScript(step: Extract<Step, { exported: unknown }>, starts: Step[]): boolean {
    const { script } = step;
    if (script === undefined || isDeclarationFile(starts[0]?.file ?? "")) return true;
    if (starts.some(({ file }, index) => index > 0 && file === script)) return false;
    starts.push({ ...step, file: script, script: undefined });
    return true;
  }

  private leaveFile(
    { file, trail }: Step,
    name: Name,
    destinations: Destination[],
    passed: Set<Forward>,
  ): Step | undefined {
    const { root, head, path, alias } = name;
    if (root === "global") {
      if (trail) destinations.push(deadEnd(trail, trail.name));
      this.reachGlobal([head, ...path], trail, destinations);
      return undefined;
    }
    if (root === "local") {
      const { symbols, nestedAliases } = this.tables.of(file);
      destinations.push({ target: symbolTarget(file, head, path[0]), trail, erased: symbols.get(head) });
      for (let depth = 1; nestedAliases.size > 0 && depth <= path.length; depth++) {
        const forward = nestedAliases.get([head, ...path.slice(0, depth)].join("."));
        if (forward && !passed.has(forward)) return along(file, forward, path.slice(depth), trail, passed);
      }
      return undefined;
    }
    const resolution = this.graph.resolve(file, name);
    if (resolution.kind === "file")
      return { file: resolution.path, script: resolution.script, exported: path, alias, trail };
    if (resolution.kind === "package") {
      // `import * as x` is never more than the module, while `require` may return a class.
      const called = root === "require" || path[0] === "default" ? alias : undefined;
      for (const target of packageTargets(resolution.name, path, called)) destinations.push({ target, trail });
    } else if (trail)
      destinations.push(deadEnd(trail, trail.name, resolution.kind === "unresolved" ? head : undefined));
    return undefined;
  }

  private enterFile(
    { file, trail, exported, alias }: Extract<Step, { exported: unknown }>,
    destinations: Destination[],
    passed: Set<Forward>,
  ): Step | undefined {
    const { exports, symbols, isCommonJs } = this.tables.of(file);
    const [first, ...rest] = exported;
    const own = (head: string): Step => ({ file, trail, name: { root: "local", head, path: rest } });
    const forward = first === undefined ? undefined : exports.get(first);
    if (forward && !passed.has(forward)) return along(file, forward, rest, trail, passed, alias);
    if (first !== undefined && !forward && exports.has(first)) return own(first);
    // Importing the default of a CommonJS module gives the module.
    if (first === "default" && isCommonJs) return { file, trail, exported: rest, alias };
    const whole = exports.get(wholeModule);
    if (whole && !passed.has(whole)) return along(file, whole, exported, trail, passed, alias);

    if (first !== undefined && first !== "default" && !forward) {
      const { modules, exporters } = this.tables.starsOf(file);
      const exporter = exporters.get(first);
      if (exporter)
        return { file: exporter.path, script: exporter.script, trail: joined(trail, exporter.trail), exported, alias };
      // A declaration file exports what it declares without saying so.
      if (symbols.has(first)) return own(first);
      // Any module whose exports are not known may be the one.
      for (const starred of modules.filter(({ resolution }) => resolution.kind !== "file")) {
        for (const destination of destinationsOfStar(starred, exported, trail)) destinations.push(destination);
      }
    }
    destinations.push({ target: symbolTarget(file, first), trail, isNamespace: first === undefined });
    return undefined;
  }

  /** `window.fetch` is also `fetch`. */
  private reachGlobal(words: readonly string[], trail: Trail | undefined, destinations: Destination[]): void {
    for (const [index, word] of words.entries()) {
      destinations.push({ target: { kind: "global", name: words.slice(index).join(".") }, trail });
      for (const path of this.graph.globals.get(word) ?? []) {
        destinations.push({ target: symbolTarget(path, word, words[index + 1]), trail });
      }
      if (!globalObjects.has(word)) return;
    }
  }
}

/** The step that an export leads to. Renaming one of the file's own symbols is no re-export. */
function along(
  file: string,
  forward: Forward,
  rest: readonly string[],
  trail: Trail | undefined,
  passed: Set<Forward>,
  alias?: string,
): Step {
  passed.add(forward);
  const origin = unpackName(forward.origin);
  const name = { root: origin.root, head: origin.head, alias: origin.alias ?? alias, path: origin.path.concat(rest) };
  return { file, name, trail: origin.root === "local" ? trail : passing(file, forward, trail) };
}

function destinationsOfStar(starred: Starred, path: readonly string[], before: Trail | undefined): Destination[] {
  const { resolution, specifier } = starred;
  const trail = joined(before, starred.trail);
  if (resolution.kind === "file") {
    const files = [resolution.path, resolution.script ?? []].flat();
    return files.map((file) => ({ target: { kind: "file", path: file }, trail }));
  }
  if (resolution.kind === "package") return packageTargets(resolution.name, path).map((target) => ({ target, trail }));
  return [deadEnd(trail, path[0], resolution.kind === "unresolved" ? specifier : undefined)];
}

/** The last barrel, when what it passes on is an asset or a global, or cannot be found. */
function deadEnd({ hop, before }: Trail, symbol: string | undefined, lostAt?: string): Destination {
  return { target: symbolTarget(hop.path, symbol), trail: before, lostAt };
}

function symbolTarget(path: string, symbol: string | undefined, member?: string): Target {
  if (symbol === undefined) return { kind: "file", path };
  return member === undefined ? { kind: "file", path, symbol } : { kind: "file", path, symbol, member };
}

/** A package's default export may be a class or the module itself, so `pg.Client` is taken both ways. */
function packageTargets(name: string, path: readonly string[], alias?: string): Target[] {
  const isDefault = path[0] === "default";
  const rest = isDefault ? path.slice(1) : path;
  const readings = alias === undefined ? [rest] : rest.length === 0 ? [[alias]] : [[alias, ...rest], rest];
  return readings.map(([symbol, member]) => ({
    kind: "package",
    name,
    ...(symbol !== undefined && { symbol }),
    ...(member !== undefined && { member }),
  }));
}
