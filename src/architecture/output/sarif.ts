import { version } from "../../host/package.js";
import type { IntentReport } from "../../model/architecture.js";
import { catalogue } from "../../model/diagnostics/catalogue.js";
import type { Place } from "../../model/location.js";
import { json } from "../../output/text.js";
import { type Problem, problemsOf } from "./problems.js";

const summaries: ReadonlyMap<string, string> = new Map(
  Object.entries(catalogue).map(([code, { summary }]) => [code, summary]),
);

/** SARIF 2.1.0, which code-scanning services and editors read. */
export function renderSarif(report: IntentReport): string {
  const problems = problemsOf(report);
  const codes = [...new Set(problems.map(({ code }) => code))].sort();
  const rules = codes.map((id) => ({
    id,
    shortDescription: { text: summaries.get(id) ?? "The obligation of an `apply … refines` was not proved." },
  }));
  return json({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Throughline", semanticVersion: version, rules } },
        columnKind: "utf16CodeUnits",
        results: problems.map((problem) => resultOf(problem, codes.indexOf(problem.code))),
      },
    ],
  });
}

function resultOf(
  { code, level, text, place, chain = [], rule, concern, constraint }: Problem,
  ruleIndex: number,
): object {
  const steps =
    place && chain.length > 0 ? [place, ...chain].map((step) => ({ location: locationOf(step) })) : undefined;
  return {
    ruleId: code,
    ruleIndex,
    level,
    // A single brace would start a placeholder.
    message: { text: text.replace(/[{}]/g, "$&$&") },
    locations: place && [locationOf(place)],
    relatedLocations: rule && [{ id: 1, ...locationOf(rule), message: { text: "The rule" } }],
    codeFlows: steps && [{ threadFlows: [{ locations: steps }] }],
    properties: concern && { concern, constraint },
  };
}

function locationOf({ file, line, column, endLine, endColumn }: Place): object {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  const region = line === undefined ? undefined : { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
