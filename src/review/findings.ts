import { diffArrays } from "diff";
import { hashText } from "../host/hashes.js";
import type { Diagnostic } from "../model/diagnostic.js";
import { comparePlaces, compareText, type Place } from "../model/location.js";
import { type Addition, type Weakening, type WeakeningKind, weakeningHeadlines } from "../model/review.js";
import type { Citation } from "./lineage.js";

export interface ChangedLines {
  readonly before?: readonly string[];
  readonly after?: readonly string[];
}

export interface FoundWeakening extends ChangedLines {
  /** Paths in it, and in the lines, are from the project root, so that an id is the same from every folder. */
  readonly subject: string;
  readonly location: Place;
  readonly requirements?: readonly string[];
}

/** What the comparisons of one review have found. */
export class Findings {
  readonly added: Addition[] = [];
  readonly warnings: Diagnostic[] = [];
  /** Why some of the base could not be compared. */
  readonly unreadable: Diagnostic[] = [];
  private readonly found = new Map<string, Weakening>();
  private readonly carried = new Map<Citation, boolean>();

  weaken(kind: WeakeningKind, { subject, location, requirements = [], ...lines }: FoundWeakening): void {
    const text = (of: readonly string[] = []): string | null => (of.length === 0 ? null : of.join("\n").normalize());
    const change = { kind, subject: subject.normalize(), before: text(lines.before), after: text(lines.after) };
    const id = idOf(change);
    const all = new Set([...(this.found.get(id)?.requirements ?? []), ...requirements]);
    this.found.set(id, { id, ...change, location: placeOf(location), requirements: [...all].sort(compareText) });
  }

  add(kind: Addition["kind"], subject: string, location: Place): void {
    this.added.push({ kind, subject, location: placeOf(location) });
  }

  /** Says whether one of the things that a citation stood for still speaks for its requirement. */
  vouch(citation: Citation, isCarriedOver: boolean): void {
    this.carried.set(citation, isCarriedOver && (this.carried.get(citation) ?? true));
  }

  /** Whether all of them do, so that an entry which was only renamed is no loss. */
  isCarriedOver(citation: Citation): boolean {
    return this.carried.get(citation) ?? false;
  }

  get weakenings(): Weakening[] {
    const kinds = Object.keys(weakeningHeadlines);
    return [...this.found.values()].sort(
      (a, b) =>
        kinds.indexOf(a.kind) - kinds.indexOf(b.kind) ||
        comparePlaces(a.location, b.location) ||
        compareText(a.id, b.id),
    );
  }
}

export function idOf({
  kind,
  subject,
  before,
  after,
}: Record<"kind" | "subject" | "before" | "after", unknown>): string {
  return sealOf([kind, subject, before, after]);
}

/** A short hash. In a weakening's lines it makes the id rest on the whole of something that is too long to show. */
export function sealOf(value: unknown): string {
  return hashText(essenceOf(value)).slice(-12);
}

function placeOf({ file, line, column }: Place): Place {
  return { file, line, column };
}

/** Past this many, all the lines are shown, since the cost of a diff grows with their square. */
const mostEdits = 1000;

/** The lines that went and those that came. */
export function difference(
  before: readonly string[],
  after: readonly string[],
  comparator?: (was: string, is: string) => boolean,
): Required<ChangedLines> {
  const parts = diffArrays([...before], [...after], { comparator, maxEditLength: mostEdits });
  if (!parts) return { before, after };
  return {
    before: parts.flatMap(({ removed, value }) => (removed ? value : [])),
    after: parts.flatMap(({ added, value }) => (added ? value : [])),
  };
}

export function differs({ before = [], after = [] }: ChangedLines): boolean {
  return before.length + after.length > 0;
}

/** Any part of a model as text, without its places and with its keys in order. */
export function essenceOf(value: unknown): string {
  const withoutPlaces = (key: string, each: unknown): unknown => {
    if (/^location$|Location$/.test(key)) return undefined;
    if (typeof each !== "object" || each === null || Array.isArray(each)) return each;
    return Object.fromEntries(
      (each instanceof Map ? [...each] : Object.entries(each)).sort(([a], [b]) => compareText(a, b)),
    );
  };
  return JSON.stringify(value, withoutPlaces) ?? "";
}

/** `name: value` for each field that is set. Fields that no comparison knows of are judged by these lines. */
export function fieldLines(fields: object, prefix: string = ""): string[] {
  return Object.entries(fields)
    .filter(([key, value]) => value !== undefined && !/^location$|Location$/.test(key))
    .map(([key, value]) => `${prefix}${key}: ${essenceOf(value)}`)
    .sort(compareText);
}
