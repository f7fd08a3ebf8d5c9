import { Mapping, SetValue, type Value } from "../embedded/values.js";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Some or all of a spec's variables, as the code has them. */
export type Observation = Readonly<Record<string, Json>>;

export function isObject(json: unknown): json is Observation {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

/** A function becomes an array if it is a sequence, an object if its keys can be written as text, and else pairs. */
export function toJson(value: Value): Json {
  if (typeof value === "symbol") return value.description ?? "";
  if (typeof value !== "object") return value;
  if (value instanceof SetValue) return value.elements.map(toJson);
  if (value.isSequence) return value.values.map(toJson);
  const pairs = value.entries.map((entry) => entry.map(toJson));
  return value.keys.some((key) => typeof key === "object") ? pairs : Object.fromEntries(pairs);
}

/** JSON does not tell a set from a sequence, or a string from a model value, so the spec's value says how to read it. */
export function fits(json: Json | undefined, value: Value): boolean {
  if (typeof value !== "object") return json === toJson(value);
  if (value instanceof Mapping && isObject(json)) {
    const fitsField = ([key, field]: [Value, Value]): boolean =>
      typeof key !== "object" && fits(json[String(toJson(key))], field);
    return Object.keys(json).length === value.keys.length && value.entries.every(fitsField);
  }
  if (!Array.isArray(json)) return false;
  if (value instanceof SetValue) return pairsOff(json, value.elements, fits);
  const inOrder = value.isSequence && json.length === value.keys.length;
  if (inOrder && value.values.every((item, index) => fits(json[index], item))) return true;
  return (
    !value.isSequence &&
    pairsOff(
      json,
      value.entries,
      (pair, [key, field]) => Array.isArray(pair) && pair.length === 2 && fits(pair[0], key) && fits(pair[1], field),
    )
  );
}

/** In any order. An element that the code has twice does not fit. */
function pairsOff<Item>(
  json: readonly Json[],
  items: readonly Item[],
  fit: (json: Json, item: Item) => boolean,
): boolean {
  const left = [...json];
  return (
    json.length === items.length &&
    items.every((item) => {
      const index = left.findIndex((each) => fit(each, item));
      return index >= 0 && left.splice(index, 1).length > 0;
    })
  );
}

/** What `observe` returned, as JSON. An `undefined` becomes `null`, which fits nothing, and so is not lost in silence. */
export function asJson(returned: unknown): Json {
  const replacer = (_: string, value: unknown): unknown => {
    if (value instanceof Set) return [...value];
    if (value instanceof Map)
      return [...value.keys()].some((key) => typeof key === "object") ? [...value] : Object.fromEntries(value);
    if (value instanceof Promise || ["undefined", "function", "symbol"].includes(typeof value)) return null;
    return typeof value === "bigint" ? Number(value) : value;
  };
  return JSON.parse(JSON.stringify(returned, replacer));
}
