import type { SourceFile, Use } from "../model/code-index.js";
import { appendTo, groupBy } from "../model/collections.js";
import { forbiddenIn } from "./breaches.js";
import { type Code, type Inspection, outside, type Site } from "./inspection.js";
import { type CodeThing, containerOf, fileThing, originOf, sameInnerModule, symbolKey, type Thing } from "./things.js";

/** A use from which a forbidden thing can be reached, and the shortest way on from it. */
export interface Chain extends Site {
  readonly length: number;
  readonly forbidden: Thing;
  readonly next?: Chain;
}

/** The part of a file that a use brings in. */
interface Stop {
  readonly key: string;
  readonly file: SourceFile;
  readonly uses: () => readonly Use[];
}

/**
 * The chains that lead from the uses to something forbidden, shortest first. They do not pass through `subject`
 * again: the code that they would pass has a chain of its own, and is the one to mend.
 */
export function chainsFrom(
  inspection: Inspection,
  starts: readonly Site[],
  subject: Code,
  forbids: (thing: Thing) => boolean,
): Chain[] {
  const stopsOf = stopFinder(inspection, outside(subject));
  const arrivals = new Map<string, Leg[]>();
  const legs: Leg[] = starts.map((site) => ({ site }));
  const queue: { chain: Chain; from?: string }[] = [];
  for (const leg of legs) {
    const { site, from } = leg;
    const forbidden = forbiddenIn(site, forbids);
    if (forbidden) queue.push({ chain: { ...site, length: 1, forbidden }, from });
    for (const { key, file, uses } of forbidden ? [] : stopsOf(site)) {
      if (!arrivals.has(key)) for (const use of uses()) legs.push({ site: { file, use }, from: key });
      appendTo(arrivals, key, leg);
    }
  }

  // Breadth first, backwards from the forbidden things: the first chain to reach a stop is its shortest.
  const chains: Chain[] = [];
  for (const { chain, from } of queue) {
    if (from === undefined) {
      chains.push(chain);
      continue;
    }
    for (const leg of arrivals.get(from) ?? []) {
      const longer = { ...leg.site, length: chain.length + 1, forbidden: chain.forbidden, next: chain };
      queue.push({ chain: longer, from: leg.from });
    }
    arrivals.delete(from);
  }
  return chains;
}

/** A use, and the key of the stop that makes it unless it is a start. */
interface Leg {
  readonly site: Site;
  readonly from?: string;
}

function isInternal({ file, use }: Site): boolean {
  return use.target.kind === "file" && use.target.path === file.path && sameInnerModule(use.target, use);
}

function stopFinder(inspection: Inspection, others: Code): (site: Site) => Stop[] {
  // No rule examines a file that is left out, such as a test helper, but a chain does not end at one.
  const onwardFrom = (file: SourceFile): readonly Use[] =>
    inspection.survey.fileAt(file.path) ? inspection.usesBy(others, file) : inspection.usesInPassing(file);
  const byOwner = new Map<SourceFile, Map<string, Use[]>>();
  const ownedBy = (file: SourceFile, symbol: CodeThing): readonly Use[] => {
    const owned = byOwner.get(file) ?? groupBy(onwardFrom(file), (use) => symbolKey(originOf(file, use)));
    byOwner.set(file, owned);
    return owned.get(symbolKey(symbol)) ?? [];
  };
  const stopAt = (module: CodeThing, part: string, pick: (uses: readonly Use[]) => readonly Use[]): Stop => {
    const file = inspection.survey.reachedAt(module.path);
    const leads = (use: Use): boolean => sameInnerModule(use, module) && (!!use.onLoad || !isInternal({ file, use }));
    const key = `${part}\0${symbolKey({ ...module, symbol: undefined })}`;
    return { key, file, uses: () => pick(onwardFrom(file).filter(leads)) };
  };
  return (site) => {
    const { file, use } = site;
    const { target } = use;
    const barrels = use.via.map((barrel) => stopAt(fileThing(barrel), "passed", sideEffects));
    if (target.kind !== "file") return barrels;
    if (isInternal(site)) return [{ key: symbolKey(target), file, uses: () => ownedBy(file, target) }];
    if (target.symbol === undefined) return [stopAt(target, "whole", (uses) => uses), ...barrels];
    return [stopAt(target, "named", withoutReExports), ...barrels];
  };
}

/** Passing through a barrel runs its bare imports and loose statements, and brings in nothing else. */
function sideEffects(uses: readonly Use[]): Use[] {
  return uses.filter(({ onLoad }) => onLoad);
}

/** Taking a name from a file does not bring in what the file only hands on, by `export … from` or in two steps. */
function withoutReExports(uses: readonly Use[]): Use[] {
  const keyOf = (use: Use): string => `${isOfWholeModule(use)} ${containerOf(use.target)}`;
  const keysOf = (kind: Use["kind"]): Set<string> => new Set(uses.filter((use) => use.kind === kind).map(keyOf));
  const [handedOn, referenced] = [keysOf("re-export"), keysOf("reference")];
  const isNeeded = (use: Use): boolean => use.onLoad || referenced.has(keyOf(use)) || !handedOn.has(keyOf(use));
  return uses.filter((use) => use.kind !== "re-export" && isNeeded(use));
}

function isOfWholeModule({ target }: Use): boolean {
  return target.kind !== "global" && target.symbol === undefined;
}
