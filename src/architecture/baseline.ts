import type { BaselineEntry } from "../model/architecture.js";
import { uniqueBy } from "../model/collections.js";
import { compareText } from "../model/location.js";
import { composed } from "./things.js";

export function entryKey({ concern, constraint, code, file, target = "", name = "" }: BaselineEntry): string {
  return composed([concern, constraint, file, code, target, name].join("\0"));
}

export interface Reckoning {
  /** Recorded, and no longer in the code. */
  readonly fixed: readonly BaselineEntry[];
  /** What an update would record, sorted. */
  readonly next: readonly BaselineEntry[];
}

/** An entry that this run did not look for, such as one of another concern, is neither fixed nor dropped. */
export function reckon(
  recorded: readonly BaselineEntry[],
  found: readonly BaselineEntry[],
  wasLookedFor: (entry: BaselineEntry) => boolean,
): Reckoning {
  const foundKeys = new Set(found.map(entryKey));
  const gone = recorded.filter((entry) => !foundKeys.has(entryKey(entry)));
  const next = uniqueBy([...found, ...gone.filter((entry) => !wasLookedFor(entry))], entryKey)
    .map((entry) => ({ entry, key: entryKey(entry) }))
    .sort((a, b) => compareText(a.key, b.key));
  return { fixed: gone.filter(wasLookedFor), next: next.map(({ entry }) => entry) };
}
