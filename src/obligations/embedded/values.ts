import { compareText } from "../../model/location.js";
import { SpecProblem } from "../tla/syntax.js";
import { literal } from "../tla/tokens.js";

/** A symbol is a model value, equal to nothing but itself. */
export type Value = boolean | number | string | symbol | Mapping | SetValue;

/** A function. Tuples, sequences and records are functions too. */
export class Mapping {
  constructor(
    /** Sorted. */
    readonly keys: readonly Value[],
    readonly values: readonly Value[],
  ) {}

  get isSequence(): boolean {
    const { keys } = this;
    return keys.length === 0 || (keys[0] === 1 && keys.at(-1) === keys.length);
  }

  get entries(): [Value, Value][] {
    return this.keys.map((key, index) => [key, this.values[index] as Value]);
  }

  at(key: Value): Value | undefined {
    return this.values[indexIn(this.keys, key)];
  }

  with(key: Value, value: Value): Mapping {
    return new Mapping(this.keys, this.values.with(indexIn(this.keys, key), value));
  }
}

export function tuple(values: readonly Value[]): Mapping {
  return new Mapping(
    values.map((_, index) => index + 1),
    values,
  );
}

/** Of two entries with one key, the first counts. */
export function mapping(entries: readonly (readonly [Value, Value])[]): Mapping {
  const inOrder = distinct(entries, ([a], [b]) => compare(a, b));
  return new Mapping(
    inOrder.map(([key]) => key),
    inOrder.map(([, value]) => value),
  );
}

/** A set is listed only when that is asked for, so that `f \in [S -> Nat]` is a test and no search. */
export class SetValue {
  constructor(
    /** The sorted elements, or a way to list them. An infinite set has its name here. */
    private source: readonly Value[] | (() => readonly Value[]) | string,
    private readonly test?: (value: Value) => boolean,
  ) {}

  has(value: Value): boolean {
    return this.test && !this.isListed ? this.test(value) : indexIn(this.elements, value) >= 0;
  }

  get isFinite(): boolean {
    return typeof this.source !== "string";
  }

  get isListed(): boolean {
    return typeof this.source === "object";
  }

  get elements(): readonly Value[] {
    if (typeof this.source === "string")
      throw new SpecProblem("unsupported", `the infinite set ${this.source}, other than to test membership`);
    if (typeof this.source === "function") this.source = this.source();
    return this.source;
  }

  get name(): string {
    return typeof this.source === "string" ? this.source : show(this);
  }
}

export function setOf(values: readonly Value[]): SetValue {
  return new SetValue(sorted(values));
}

export function sorted(values: readonly Value[]): Value[] {
  return distinct(values, compare);
}

function distinct<Item>(items: readonly Item[], order: (a: Item, b: Item) => number): Item[] {
  return items.toSorted(order).filter((item, index, all) => index === 0 || order(all[index - 1] as Item, item) !== 0);
}

function indexIn(values: readonly Value[], wanted: Value): number {
  for (let low = 0, high = values.length - 1; low <= high; ) {
    const middle = (low + high) >> 1;
    const order = compare(values[middle] as Value, wanted);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

export function equal(a: Value, b: Value): boolean {
  return a === b || (typeof a === "object" && compare(a, b) === 0);
}

/** One order over all values, so that equal sets are listed alike and `CHOOSE` always takes the same element. */
function compare(a: Value, b: Value): number {
  if (a === b) return 0;
  if (typeof a !== typeof b) return compareText(typeof a, typeof b);
  if (typeof a === "number" || typeof a === "boolean") return Number(a) - Number(b);
  if (typeof a !== "object") return compareText(a.toString(), b.toString());
  if (a instanceof SetValue) return b instanceof SetValue ? compareLists(a.elements, b.elements) : 1;
  return b instanceof Mapping ? compareLists(a.keys, b.keys) || compareLists(a.values, b.values) : -1;
}

function compareLists(a: readonly Value[], b: readonly Value[]): number {
  let order = a.length - b.length;
  for (let index = 0; order === 0 && index < a.length; index++) order = compare(a[index] as Value, b[index] as Value);
  return order;
}

/** The value as TLA+. Two values are equal exactly if their texts are. */
export function show(value: Value): string {
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "symbol") return value.description ?? "";
  if (typeof value !== "object") return literal(value);
  if (value instanceof SetValue) return `{${value.elements.map(show).join(", ")}}`;
  if (value.isSequence) return `<<${value.values.map(show).join(", ")}>>`;
  if (value.keys.every((key) => typeof key === "string" && /^\w+$/.test(key)))
    return `[${value.entries.map(([key, field]) => `${String(key)} |-> ${show(field)}`).join(", ")}]`;
  return `(${value.entries.map((entry) => entry.map(show).join(" :> ")).join(" @@ ")})`;
}

/** For a message: short, and also of an infinite set. */
export function brief(value: Value): string {
  const text = value instanceof SetValue ? value.name : show(value);
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

function mistaken(value: Value, wanted: string): never {
  throw new SpecProblem("invalid", `${brief(value)} is ${wanted}`);
}

export function asBoolean(value: Value): boolean {
  return typeof value === "boolean" ? value : mistaken(value, "neither TRUE nor FALSE");
}

export function asInteger(value: Value): number {
  return typeof value === "number" ? value : mistaken(value, "not an integer");
}

export function asSet(value: Value): SetValue {
  return value instanceof SetValue ? value : mistaken(value, "not a set");
}

export function asMapping(value: Value): Mapping {
  return value instanceof Mapping ? value : mistaken(value, "not a function, record or sequence");
}

export function asSequence(value: Value): readonly Value[] {
  return value instanceof Mapping && value.isSequence ? value.values : mistaken(value, "not a sequence");
}
