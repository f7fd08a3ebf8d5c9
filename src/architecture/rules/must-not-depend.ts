import type { SourceFile, Use } from "../../model/code-index.js";
import { appendTo, groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf, Selector } from "../../model/intent.js";
import type { Location } from "../../model/location.js";
import { type Code, outside, type RuleContext, type Site } from "../checking/context.js";
import {
  barrelsOf,
  forbid,
  forbiddenIn,
  type Prohibition,
  routeOf,
  shownContainer,
} from "../checking/forbidden-uses.js";
import { type Finding, finding, type RuleCheck, spoken } from "../checking/rule.js";
import {
  type CodeElement,
  containerOf,
  type FileElement,
  fileElement,
  originOf,
  sameInnerModule,
  symbolKey,
} from "../selectors/elements.js";
import type { CodeLookup } from "../selectors/lookup.js";

export function mustNotDepend({ subject, target, transitively }: RuleOf<"must-not-depend">): RuleCheck {
  const wording = (user: string, used: string): string =>
    `${user} must not depend on ${used}${transitively ? ", even indirectly" : ""}`;
  return {
    inWords: wording(spoken(subject), spoken(target)),
    examines: subject,
    guards: target,
    check(context) {
      const { lookup } = context;
      const code = context.select(subject);
      const forbidden = context.select(target);
      const files =
        !transitively && isAllButOne(subject) && !code.namesSymbols
          ? context.usersOf(forbidden)
          : context.files(subject);
      const rule: Prohibition["rule"] = (used, user) =>
        wording(context.itemFor(subject, user), context.itemFor(target, used));
      const direct = forbid(context, "forbidden-dependency", { code, files, forbidden, rule });
      if (!transitively) return direct;

      const starts = files.flatMap((file) => context.usesBy(code, file).map((use) => ({ file, use })));
      const indirect = chainsFrom(context, starts, code, forbidden.has).filter(({ length }) => length > 1);
      const byFile = groupBy(indirect, ({ file }) => file);
      return [...direct, ...[...byFile.values()].map((chains) => chainFinding(lookup, chains, rule))];
    },
  };
}

/** As `"features/*" except feature` is. Listing its files for each feature would take quadratic time. */
function isAllButOne(subject: Selector): boolean {
  return subject.kind === "except" && subject.excluded.kind === "variable";
}

/** A file's shortest chain is shown. Each other way out of it is an occurrence too, so that a baseline excuses no new one. */
function chainFinding(lookup: CodeLookup, chains: readonly Chain[], ruleFor: Prohibition["rule"]): Finding {
  const occurrences = uniqueBy(chains, ({ next }) => next?.file).map((chain) => ({
    file: lookup.shown(chain.file.path),
    target: chain.next && lookup.shown(chain.next.file.path),
    name: "transitively",
    site: chain,
    chain,
  }));
  return finding("forbidden-dependency", occurrences, ({ chain, target }) => {
    const rule = ruleFor(chain.forbidden, originOf(chain.file, chain.use));
    const act = `This leads to ${shownContainer(lookup, chain.forbidden)} in ${chain.length} steps`;
    return {
      message: diagnostic("forbidden-dependency", { act, rule }).message,
      location: lookup.locate(chain.file.path, chain.use),
      target,
      chain: placesAlong(lookup, chain),
    };
  });
}

function placesAlong(lookup: CodeLookup, start: Chain): Location[] {
  const places: Location[][] = [];
  let link = start;
  for (; link.next; link = link.next) {
    const { path } = link.next.file;
    const stop = link.use.via.findIndex((barrel) => barrel.path === path);
    places.push(barrelsOf(lookup, link.use).slice(0, stop < 0 ? undefined : stop), [
      lookup.locate(path, link.next.use),
    ]);
  }
  return [...places.flat(), ...routeOf(lookup, link.use)];
}

/** A use from which a forbidden element can be reached, and the shortest way on from it. */
interface Chain extends Site {
  readonly length: number;
  readonly forbidden: CodeElement;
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
function chainsFrom(
  context: RuleContext,
  starts: readonly Site[],
  subject: Code,
  forbids: (element: CodeElement) => boolean,
): Chain[] {
  const stopsOf = stopFinder(context, outside(subject));
  const reachedBy = new Map<string, Leg[]>();
  const legs: Leg[] = starts.map((site) => ({ site }));
  const queue: { chain: Chain; from?: string }[] = [];
  for (const leg of legs) {
    const { site, from } = leg;
    const forbidden = forbiddenIn(site, forbids);
    if (forbidden) queue.push({ chain: { ...site, length: 1, forbidden }, from });
    for (const { key, file, uses } of forbidden ? [] : stopsOf(site)) {
      if (!reachedBy.has(key)) for (const use of uses()) legs.push({ site: { file, use }, from: key });
      appendTo(reachedBy, key, leg);
    }
  }

  // Breadth first, backwards from the forbidden elements: the first chain to reach a stop is its shortest.
  const chains: Chain[] = [];
  for (const { chain, from } of queue) {
    if (from === undefined) {
      chains.push(chain);
      continue;
    }
    for (const leg of reachedBy.get(from) ?? []) {
      const longer = { ...leg.site, length: chain.length + 1, forbidden: chain.forbidden, next: chain };
      queue.push({ chain: longer, from: leg.from });
    }
    reachedBy.delete(from);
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

function stopFinder(context: RuleContext, others: Code): (site: Site) => Stop[] {
  // No rule examines a file that is left out, such as a test helper, but a chain does not end at one.
  const onwardFrom = (file: SourceFile): readonly Use[] =>
    context.lookup.fileAt(file.path) ? context.usesBy(others, file) : context.usesInPassing(file);
  const byOwner = new Map<SourceFile, Map<string, Use[]>>();
  const ownedBy = (file: SourceFile, symbol: FileElement): readonly Use[] => {
    const owned = byOwner.get(file) ?? groupBy(onwardFrom(file), (use) => symbolKey(originOf(file, use)));
    byOwner.set(file, owned);
    return owned.get(symbolKey(symbol)) ?? [];
  };
  const stopAt = (module: FileElement, part: string, pick: (uses: readonly Use[]) => readonly Use[]): Stop => {
    const file = context.lookup.reachedAt(module.path);
    const leads = (use: Use): boolean => sameInnerModule(use, module) && (!!use.onLoad || !isInternal({ file, use }));
    const key = `${part}\0${symbolKey({ ...module, symbol: undefined })}`;
    return { key, file, uses: () => pick(onwardFrom(file).filter(leads)) };
  };
  return (site) => {
    const { file, use } = site;
    const { target } = use;
    const barrels = [
      ...use.via.map((barrel) => stopAt(fileElement(barrel), "passed", sideEffects)),
      ...(use.alongWith ?? []).map((path) => stopAt(fileElement({ path }), "whole", (uses) => uses)),
    ];
    if (target.kind !== "file" || !context.leadsOn(use)) return barrels;
    if (isInternal(site)) return [{ key: symbolKey(target), file, uses: () => ownedBy(file, target) }];
    if (target.symbol === undefined || context.asWritten) return [stopAt(target, "whole", (uses) => uses), ...barrels];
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
