import { encode } from "@toon-format/toon";
import { formatPlace } from "../model/location.js";
import { counted, quoted } from "../model/wording.js";
import { linesOf, oneLine, type Paint } from "../output/text.js";
import { reasonLines, runErrorLines, statusColours } from "../results/index.js";
import type { ScenarioBinding, ScenarioBridge } from "./bind.js";

type ScenarioRow = Pick<ScenarioBinding, "name" | "key" | "state" | "resultCount" | "matchedKey">;

type ScenariosDocument = Omit<ScenarioBridge, "scenarios"> & { readonly scenarios: readonly ScenarioRow[] };

/** What `--format json` and `--format toon` print. */
export function scenariosDocument(bridge: ScenarioBridge): ScenariosDocument {
  const { node, total, bound, pass, fail, skip, unbound, extras, mismatches, runErrors } = bridge;
  const scenarios = bridge.scenarios.map(({ name, key, state, resultCount, matchedKey }) => ({
    name,
    key,
    state,
    resultCount,
    ...(matchedKey !== undefined && { matchedKey }),
  }));
  return { node, total, bound, pass, fail, skip, unbound, scenarios, extras, mismatches, runErrors };
}

export function renderScenarios(bridge: ScenarioBridge, paint: Paint): string {
  const { node, total, bound, pass, fail, skip, unbound, scenarios, extras, mismatches, runErrors } = bridge;
  const sections = [
    scenarios.flatMap((scenario) => scenarioLines(scenario, paint)),
    unboundLines(node, scenarios, paint),
    [
      ...extras.map((key) => `${paint("dim", "EXTRA")}  ${oneLine(key)}`),
      ...mismatches.map(
        ({ key, matchedKey }) =>
          `${paint("yellow", "PROBABLE TITLE MISMATCH")}  scenario ${quoted(key)}, test ${quoted(matchedKey)}`,
      ),
      ...runErrors.flatMap((error) => runErrorLines(error, paint)),
    ],
    [`${bound}/${total} BOUND, ${pass} pass, ${fail} fail, ${unbound} unbound, ${skip} skip`],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map(linesOf)
    .join("\n");
}

const stateWidth = "UNBOUND  ".length;

function scenarioLines({ name, title, state, resultCount, reason }: ScenarioBinding, paint: Paint): string[] {
  const label = paint(state === "unbound" ? "red" : statusColours[state], state.toUpperCase().padEnd(stateWidth));
  const notes = [...(title === name ? [] : [title]), ...(resultCount > 1 ? [counted(resultCount, "result")] : [])];
  const aside = notes.length > 0 ? paint("dim", ` (${oneLine(notes.join(", "))})`) : "";
  const why = reason ? reasonLines(reason.message, reason.location, paint) : [];
  return [`${label}${oneLine(name)}${aside}`, ...why.map((line) => `${" ".repeat(stateWidth + 2)}${line}`)];
}

function unboundLines(node: string, scenarios: readonly ScenarioBinding[], paint: Paint): string[] {
  const lines = scenarios
    .filter(({ state }) => state === "unbound")
    .map(({ title, location: { file, line } }) => `  ${paint("dim", formatPlace({ file, line }))}  ${oneLine(title)}`);
  return lines.length === 0 ? [] : [`Titles to paste into tests under ${quoted(`spec:${node}`)}:`, ...lines];
}

export function toon(document: unknown): string {
  return `${encode(document)}\n`;
}
