import { appendTo } from "../model/collections.js";
import { comparePlaces } from "../model/location.js";
import type { Survivor } from "../model/verification.js";

interface Measured {
  readonly testCaseIds: readonly string[];
  readonly strength?: { readonly survivors: readonly Survivor[] };
}

/**
 * Each survivor with a requirement that it concerns, in the order of their places.
 * A parent is named only where none of its descendants is, since the missing assertion belongs to them.
 */
export function survivorsOf(
  requirements: Iterable<readonly [id: string, requirement: Measured]>,
): { readonly id: string; readonly survivor: Survivor }[] {
  const narrowestFirst = [...requirements]
    .reverse()
    .sort(([, a], [, b]) => a.testCaseIds.length - b.testCaseIds.length);
  const namedFor = new Map<string, (readonly string[])[]>();
  const found = narrowestFirst.flatMap(([id, { testCaseIds, strength }]) => {
    const own = new Set(testCaseIds);
    return (strength?.survivors ?? []).flatMap((survivor) => {
      const key = JSON.stringify([survivor.location, survivor.replacement]);
      // Many unrelated requirements may share a survivor, so only the last few are looked at.
      if (
        namedFor
          .get(key)
          ?.slice(-10)
          .some((inner) => inner.every((each) => own.has(each)))
      )
        return [];
      appendTo(namedFor, key, testCaseIds);
      return [{ id, survivor }];
    });
  });
  return found.reverse().sort((a, b) => comparePlaces(a.survivor.location, b.survivor.location));
}
