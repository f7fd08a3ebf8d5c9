import { SpecProblem } from "../tla/syntax.js";
import { asSet, equal, Mapping, SetValue, setOf, sorted, type Value } from "./values.js";

const mostElements = 2 ** 21;

function requireListable(size: number): void {
  if (size > mostElements) throw new SpecProblem("unsupported", `listing a set of over ${mostElements} elements`);
}

/** A set that is known by a test, and can be listed too if the sets that it is made of can. */
function described(parts: readonly SetValue[], has: (value: Value) => boolean, list: () => Value[]): SetValue {
  const infinite = parts.find((part) => !part.isFinite);
  return new SetValue(infinite ? infinite.name : () => sorted(list()), has);
}

/** Every way to take one item from each list. */
export function combinations<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  requireListable(lists.reduce((size, { length }) => size * length, 1));
  return lists.reduce<Item[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
}

export function interval(low: number, high: number): SetValue {
  const list = (): number[] => {
    requireListable(high - low + 1);
    return Array.from({ length: high - low + 1 }, (_, index) => low + index);
  };
  return new SetValue(list, (value) => typeof value === "number" && value >= low && value <= high);
}

export function union(sets: readonly SetValue[]): SetValue {
  const list = (): Value[] => sets.flatMap(({ elements }) => elements);
  // Listed at once where that is cheap, or a set that grows with each step would be a chain of all its past.
  if (sets.every(({ isListed }) => isListed)) return setOf(list());
  return described(sets, (value) => sets.some((set) => set.has(value)), list);
}

export function filtered(set: SetValue, keeps: (value: Value) => boolean): SetValue {
  const list = (): Value[] => set.elements.filter(keeps);
  return set.isListed ? setOf(list()) : described([set], (value) => set.has(value) && keeps(value), list);
}

export function isSubset(part: SetValue, whole: SetValue): boolean {
  return part.elements.every((element) => whole.has(element));
}

export function subsets(set: SetValue): SetValue {
  return described(
    [set],
    (value) => value instanceof SetValue && isSubset(value, set),
    () => combinations(set.elements.map((element) => [[], [element]])).map((chosen) => setOf(chosen.flat())),
  );
}

/** The functions that take each key into its own set: `[S -> T]`, `[a : S, b : T]` and `S \X T` alike. */
export function functions({ keys, values: ranges }: Mapping): SetValue {
  const sets = ranges.map(asSet);
  return described(
    sets,
    (value) =>
      value instanceof Mapping &&
      value.keys.length === ranges.length &&
      value.entries.every(([key, image], index) => equal(key, keys[index] as Value) && sets[index]?.has(image)),
    () => combinations(sets.map(({ elements }) => elements)).map((values) => new Mapping(keys, values)),
  );
}

export function sequences(set: SetValue): SetValue {
  return new SetValue(
    "Seq",
    (value) => value instanceof Mapping && value.isSequence && value.values.every((item) => set.has(item)),
  );
}

export function permutations({ elements }: SetValue): SetValue {
  requireListable(elements.reduce<number>((size, _, index) => size * (index + 1), 1));
  const orders = elements.reduce<Value[][]>(
    (rows, element, placed) =>
      rows.flatMap((row) => Array.from({ length: placed + 1 }, (_, index) => row.toSpliced(index, 0, element))),
    [[]],
  );
  return setOf(orders.map((order) => new Mapping(elements, order)));
}
