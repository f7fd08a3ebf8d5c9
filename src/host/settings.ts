import { visit } from "jsonc-parser";
import * as z from "zod/mini";
import { toDotPath } from "zod/v4/core";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import { parseJson } from "../model/json.js";
import { nearestName } from "../model/suggestion.js";
import { listed, quoted } from "../model/wording.js";
import type { Files } from "./files.js";

/** Reads a JSON file of settings. `JSON.parse` keeps only the last of two equal keys, so those are refused. */
export function readSettings<Schema extends z.ZodMiniType>(
  files: Files,
  path: string,
  what: string,
  schema: Schema,
): z.output<Schema> {
  const [file, text] = [files.shown(path), files.readText(path, what)];
  const value = parseJson(text, what, file);
  const enclosing: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void enclosing.push(new Set()),
    onObjectEnd: () => void enclosing.pop(),
    onObjectProperty: (key, _offset, _length, line, column) => {
      const place = { file, line: line + 1, column: column + 1 };
      if (enclosing.at(-1)?.has(key)) throw inputError("repeated-key", { what, key }, place);
      enclosing.at(-1)?.add(key);
    },
  });
  return checkSettings(schema, value, what, file);
}

/** Holds what a user wrote in a settings file to its schema, and reports every fault in plain words. */
export function checkSettings<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  what: string,
  file: string,
): z.output<Schema> {
  const parsed = z.safeParse(schema, value, { reportInput: true });
  if (parsed.success) return parsed.data;
  throw new InputError(
    parsed.error.issues.flatMap((issue): Diagnostic[] => {
      if (issue.code !== "unrecognized_keys") {
        return [diagnostic("invalid-setting", { what, key: keyOf(issue), cause: causeOf(issue) }, { file })];
      }
      const known = keysAt(schema, issue.path);
      return issue.keys.map((key) =>
        diagnostic("unknown-key", { what, key, suggestion: nearestName(key, known) }, { file }),
      );
    }),
  );
}

/** The first thing that is wrong with a value, as a clause: `results[3].name must be a string`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  return `${keyOf(issue)} ${causeOf(issue)}`;
}

function keyOf({ path }: z.core.$ZodIssue): string {
  return toDotPath(path) || "the top level";
}

function causeOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is missing";
      return `must be ${/^[aeiou]/.test(issue.expected) ? "an" : "a"} ${issue.expected}`;
    case "invalid_value": {
      const allowed = issue.values.map((value) => (typeof value === "string" ? quoted(value) : String(value)));
      return `must be ${listed(allowed, "or")}`;
    }
    case "too_small":
      return issue.origin === "number"
        ? `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}`
        : "must not be empty";
    case "too_big":
      return `must be at most ${issue.maximum}`;
    case "custom":
      return issue.message;
    default:
      return "is not valid";
  }
}

function keysAt(schema: z.core.$ZodType | undefined, path: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodMiniOptional) return keysAt(schema.def.innerType, path);
  if (schema instanceof z.ZodMiniArray) return keysAt(schema.def.element, path.slice(1));
  if (!(schema instanceof z.ZodMiniObject)) return [];
  return path.length === 0 ? Object.keys(schema.shape) : keysAt(schema.shape[String(path[0])], path.slice(1));
}
