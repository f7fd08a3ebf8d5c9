import type { MeasurementFormat } from "../../model/results.js";
import type { Clues } from "./format.js";

/** Which measurement a text is, by its look. Inside a JSON string a quote is escaped, so no test's message misleads. */
export function measurementIn({ text, rootTag }: Clues): MeasurementFormat | undefined {
  // Clover's root is `coverage` too, but it has no `packages`.
  if (rootTag === "coverage") return text.includes("<packages") ? "coverage" : undefined;
  if (rootTag === "report" || /^\s*(?:mode: (?:set|count|atomic)\b|TN:|SF:)/.test(text)) return "coverage";
  const isMutation =
    /^\s*\{/.test(text) && /"files"\s*:\s*\{/.test(text) && /"(?:mutants|schemaVersion)"\s*:/.test(text);
  return isMutation ? "mutation" : undefined;
}
