import { SpecProblem } from "../tla/syntax.js";
import { filtered, functions, interval, isSubset, permutations, sequences, subsets, union } from "./sets.js";
import {
  asBoolean,
  asInteger,
  asMapping,
  asSequence,
  asSet,
  brief,
  equal,
  mapping,
  SetValue,
  setOf,
  show,
  tuple,
  type Value,
} from "./values.js";

type Operation = (...operands: Value[]) => Value;

export function invalid(what: string): never {
  throw new SpecProblem("invalid", what);
}

export function exact(result: number, written: () => string): number {
  // Adding zero turns the -0 of JavaScript into 0.
  return Number.isSafeInteger(result) ? result + 0 : invalid(`${written()} overflows: integers end at 2^53 - 1`);
}

function arithmetic(symbol: string, operation: (a: number, b: number) => number): Operation {
  return (a, b) => exact(operation(asInteger(a), asInteger(b)), () => `${show(a)} ${symbol} ${show(b)}`);
}

function power(base: number, exponent: number): number {
  if (exponent < 0 || (base === 0 && exponent === 0)) invalid(`${base}^${exponent} is not defined`);
  // `**` on numbers need not be exact.
  return exponent > 64 ? base ** exponent : Number(BigInt(base) ** BigInt(exponent));
}

export function applied(func: Value, key: Value): Value {
  return asMapping(func).at(key) ?? invalid(`${brief(key)} is not in the domain of ${brief(func)}`);
}

function lengthOf(sequence: Value): number {
  return (typeof sequence === "string" ? sequence : asSequence(sequence)).length;
}

/** As in TLC, a string is a sequence to `Len`, `\o`, `Tail` and `SubSeq`. */
function part(sequence: Value, first: number, last: number): Value {
  if (first <= last && (first < 1 || last > lengthOf(sequence)))
    invalid(`${first}..${last} is not within ${brief(sequence)}`);
  const [start, end] = first > last ? [0, 0] : [first - 1, last];
  return typeof sequence === "string" ? sequence.slice(start, end) : tuple(asSequence(sequence).slice(start, end));
}

function intersection(a: SetValue, b: SetValue): SetValue {
  const [listed, tested] = b.isListed || !a.isFinite ? [b, a] : [a, b];
  return filtered(listed, (element) => tested.has(element));
}

function record(keysAndValues: readonly Value[]): ReturnType<typeof mapping> {
  return mapping(keysAndValues.flatMap((key, at) => (at % 2 ? [] : [[key, keysAndValues[at + 1] as Value] as const])));
}

/** The operators that need only the values of their operands, by symbol or name. */
export const operations: ReadonlyMap<string, Operation> = new Map(
  Object.entries<Operation>({
    TRUE: () => true,
    FALSE: () => false,
    BOOLEAN: () => setOf([false, true]),
    "~": (a) => !asBoolean(a),
    "<=>": (a, b) => asBoolean(a) === asBoolean(b),
    "=": equal,
    "#": (a, b) => !equal(a, b),

    Nat: () => new SetValue("Nat", (value) => typeof value === "number" && value >= 0),
    Int: () => new SetValue("Int", (value) => typeof value === "number"),
    "<": (a, b) => asInteger(a) < asInteger(b),
    ">": (a, b) => asInteger(a) > asInteger(b),
    "<=": (a, b) => asInteger(a) <= asInteger(b),
    ">=": (a, b) => asInteger(a) >= asInteger(b),
    negate: (a) => 0 - asInteger(a),
    "+": arithmetic("+", (a, b) => a + b),
    "-": arithmetic("-", (a, b) => a - b),
    "*": arithmetic("*", (a, b) => a * b),
    "^": arithmetic("^", power),
    "\\div": arithmetic("\\div", (a, b) => (b === 0 ? invalid(`${a} is divided by 0`) : Math.floor(a / b))),
    "%": arithmetic("%", (a, b) =>
      b > 0 ? (a % b) + (a % b < 0 ? b : 0) : invalid(`% needs a positive divisor, not ${b}`),
    ),
    "..": (a, b) => interval(asInteger(a), asInteger(b)),

    set: (...elements) => setOf(elements),
    STRING: () => new SetValue("STRING", (value) => typeof value === "string"),
    "\\in": (a, b) => asSet(b).has(a),
    "\\notin": (a, b) => !asSet(b).has(a),
    "\\subseteq": (a, b) => isSubset(asSet(a), asSet(b)),
    "\\cup": (a, b) => union([asSet(a), asSet(b)]),
    "\\cap": (a, b) => intersection(asSet(a), asSet(b)),
    "\\": (a, b) => filtered(asSet(a), (element) => !asSet(b).has(element)),
    "\\X": (...sets) => functions(tuple(sets)),
    SUBSET: (a) => subsets(asSet(a)),
    UNION: (a) => union(asSet(a).elements.map(asSet)),
    Cardinality: (a) => asSet(a).elements.length,
    // Listing refuses a set that is made from an infinite one, which may or may not be finite.
    IsFiniteSet: (a) => asSet(a).elements.length >= 0,

    tuple: (...items) => tuple(items),
    record: (...fields) => record(fields),
    records: (...fields) => functions(record(fields)),
    functions: (a, b) => functions(mapping(asSet(a).elements.map((key) => [key, b]))),
    DOMAIN: (a) => new SetValue(asMapping(a).keys),
    ":>": (a, b) => mapping([[a, b]]),
    "@@": (a, b) => mapping([...asMapping(a).entries, ...asMapping(b).entries]),

    Seq: (a) => sequences(asSet(a)),
    Len: lengthOf,
    Head: (a) => asSequence(a)[0] ?? invalid("the empty sequence has no Head"),
    Tail: (a) => (lengthOf(a) > 0 ? part(a, 2, lengthOf(a)) : invalid("the empty sequence has no Tail")),
    Append: (a, b) => tuple([...asSequence(a), b]),
    SubSeq: (a, first, last) => part(a, asInteger(first), asInteger(last)),
    "\\o": (a, b) =>
      typeof a === "string" && typeof b === "string" ? a + b : tuple([...asSequence(a), ...asSequence(b)]),

    Assert: (a, b) => asBoolean(a) || invalid(`an Assert failed with ${brief(b)}`),
    Permutations: (a) => permutations(asSet(a)),
    ToString: show,
    TLCEval: (a) => a,
    Print: (_, b) => b,
    PrintT: (_) => true,
  }),
);
