import { splitLines } from "../../host/files.js";
import { limits } from "../../model/limits.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean, quoted } from "../../model/wording.js";
import { isObject, type Json, type Observation } from "./json-values.js";

export interface TraceFile {
  /** As shown to the user. */
  readonly file: string;
  readonly text: string;
}

/** The initial state of a trace, or one step. */
export interface TraceEntry {
  readonly action?: string;
  readonly arguments?: readonly Json[];
  readonly state: Observation;
}

export type TraceLine = { readonly line: number } & (TraceEntry | { readonly damage: string });

const keys: readonly string[] = ["action", "arguments", "state"];

/** Each line that is not blank. */
export function* linesOf(text: string, variables: readonly string[]): Generator<TraceLine> {
  for (const [index, line] of splitLines(text).entries()) {
    if (line.trim() === "") continue;
    const entry = entryOf(line, variables);
    yield typeof entry === "string" ? { line: index + 1, damage: entry } : { line: index + 1, ...entry };
  }
}

function isDeeperThan(levels: number, json: unknown): boolean {
  if (typeof json !== "object" || json === null) return false;
  return levels === 0 || Object.values(json).some((inner) => isDeeperThan(levels - 1, inner));
}

/** The entry, or what is wrong with the line. */
function entryOf(line: string, variables: readonly string[]): TraceEntry | string {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return "this line is not JSON. A trace has one whole object on each line.";
  }
  if (isDeeperThan(limits.nesting, json)) return `this line is nested over ${limits.nesting} levels deep.`;
  if (!isObject(json)) return 'this line is not an object such as { "action": "Fail", "state": { … } }.';
  // Many languages write a field that has no value as null.
  const [action, values, state] = keys.map((key) => json[key] ?? undefined);
  if (action !== undefined && typeof action !== "string") return '"action" must be a string.';
  if (values !== undefined && !Array.isArray(values)) return '"arguments" must be an array.';
  if (values !== undefined && action === undefined) return '"arguments" needs an "action".';
  if (state !== undefined && !isObject(state)) return '"state" must be an object.';

  // A logger's own fields, such as the time, are passed over. One that was meant for us would leave its step unchecked.
  const absent = keys.filter((key) => !Object.hasOwn(json, key));
  for (const key of Object.keys(json).filter((each) => !keys.includes(each))) {
    if (state === undefined && variables.includes(key)) return `the variable ${quoted(key)} belongs inside "state".`;
    const meant = nearestName(key, absent);
    if (meant || absent.length === keys.length)
      return `${quoted(key)} is neither "action" nor "state".${didYouMean(meant)}`;
  }
  return { action, arguments: values, state: state ?? {} };
}
