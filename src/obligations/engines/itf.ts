import type { CounterexampleStep } from "../../model/obligations.js";
import { literal } from "../tla/tokens.js";

/** The states of a trace in Apalache's Informal Trace Format; none if the text is not one. */
export function readItfTrace(text: string, variables: readonly string[]): CounterexampleStep[] {
  let trace: unknown;
  try {
    trace = JSON.parse(text);
  } catch {
    return [];
  }
  return itemsOf(fieldsOf(trace).get("states")).map((state) => {
    const values = fieldsOf(state);
    return { state: Object.fromEntries(variables.map((name) => [name, asTla(values.get(name))])) };
  });
}

function asTla(value: unknown): string {
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "string" || typeof value === "number") return literal(value);
  if (Array.isArray(value)) return `<<${value.map(asTla).join(", ")}>>`;
  const fields = fieldsOf(value);
  const verbatim = fields.get("#bigint") ?? fields.get("#unserializable");
  if (verbatim !== undefined) return String(verbatim);
  if (fields.has("#tup")) return asTla(fields.get("#tup"));
  if (fields.has("#set")) return `{${itemsOf(fields.get("#set")).map(asTla).join(", ")}}`;
  if (fields.has("#map")) {
    const entries = itemsOf(fields.get("#map")).map((entry) => itemsOf(entry).map(asTla).join(" :> "));
    return entries.length === 0 ? "<<>>" : `(${entries.join(" @@ ")})`;
  }
  return `[${[...fields].map(([key, field]) => `${key} |-> ${asTla(field)}`).join(", ")}]`;
}

function fieldsOf(value: unknown): Map<string, unknown> {
  return new Map(typeof value === "object" && value !== null ? Object.entries(value) : []);
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
