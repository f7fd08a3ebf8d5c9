import { compareText } from "./location.js";
import { abridged } from "./wording.js";

/**
 * What something rested on when it was recorded: for each named input, its hash or its own text.
 * Stamps, approvals, attestations, proofs and recorded runs all hold one, and count only while it is unchanged.
 */
export type Fingerprint = Readonly<Record<string, string>>;

/** Without `before` the input is new, and without `after` it is gone. */
export interface InputChange {
  readonly name: string;
  readonly before?: string;
  readonly after?: string;
}

/** Sorted by name. */
export function fingerprintOf(inputs: Iterable<readonly [name: string, value: string]>): Fingerprint {
  return Object.fromEntries([...inputs].sort(([a], [b]) => compareText(a, b)));
}

export function changesBetween(before: Fingerprint, after: Fingerprint): InputChange[] {
  const valueIn = (fingerprint: Fingerprint, name: string): string | undefined =>
    Object.hasOwn(fingerprint, name) ? fingerprint[name] : undefined;
  const names = [
    ...Object.keys(before).filter((name) => before[name] !== valueIn(after, name)),
    ...Object.keys(after).filter((name) => !Object.hasOwn(before, name)),
  ];
  return names.sort(compareText).map((name) => ({ name, before: valueIn(before, name), after: valueIn(after, name) }));
}

/** `src/a.ts changed, src/b.ts is new and 3 more`. */
export function describeChanges(changes: readonly InputChange[]): string {
  return abridged(
    changes.map(({ name, before, after }) => {
      if (after === undefined) return `${name} is gone`;
      return before === undefined ? `${name} is new` : `${name} changed`;
    }),
  );
}

/** Whether a recorded run is about the files as they are. Of one that is `unstamped`, that is not known. */
export type Freshness = "fresh" | "stale" | "unstamped";
