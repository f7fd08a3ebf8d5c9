import { encode } from "@toon-format/toon";
import { formatPlace } from "../model/location.js";
import { counted, quoted } from "../model/wording.js";
import { linesOf, oneLine, type Paint } from "../output/text.js";
import { reasonLines, runErrorLines, statusColours } from "../results/index.js";
import type { FeatureBinding, ScenarioBinding, ScenarioBridge, ScenarioCounts } from "./bind.js";
import type { CheckFeaturesReport } from "./check-scenarios.js";

type OneFeature = Omit<FeatureBinding, "file">;

/** What `--format json` and `--format toon` print. */
export function scenariosDocument(report: ScenarioBridge | CheckFeaturesReport): object {
  const { runErrors } = report;
  if (!("features" in report)) return { ...featureDocument(report), runErrors };
  const features = report.features.map((feature) => ({ file: feature.file, ...featureDocument(feature) }));
  return { ...countsIn(report), features, runErrors };
}

function featureDocument(feature: OneFeature): object {
  const { node, extras, mismatches } = feature;
  const scenarios = feature.scenarios.map(({ name, key, state, resultCount, matchedKey }) => ({
    name,
    key,
    state,
    resultCount,
    ...(matchedKey !== undefined && { matchedKey }),
  }));
  return { node, ...countsIn(feature), scenarios, extras, mismatches };
}

function countsIn({ total, bound, pass, fail, skip, unbound }: ScenarioCounts): ScenarioCounts {
  return { total, bound, pass, fail, skip, unbound };
}

export function renderScenarios(report: ScenarioBridge | CheckFeaturesReport, paint: Paint): string {
  const { total, bound, pass, fail, skip, unbound } = report;
  const runErrors = report.runErrors.flatMap((error) => runErrorLines(error, paint));
  const summary = `${bound}/${total} BOUND, ${pass} pass, ${fail} fail, ${unbound} unbound, ${skip} skip`;
  const sections =
    "features" in report
      ? [
          ...report.features.flatMap((feature) =>
            sectionsOf(feature, paint, [paint("bold", oneLine(`${feature.file} (spec:${feature.node})`))], []),
          ),
          runErrors,
          [`${counted(report.features.length, "feature")}: ${summary}`],
        ]
      : [...sectionsOf(report, paint, [], runErrors), [summary]];
  return sections
    .filter((lines) => lines.length > 0)
    .map(linesOf)
    .join("\n");
}

function sectionsOf(
  { node, scenarios, extras, mismatches }: OneFeature,
  paint: Paint,
  heading: readonly string[],
  notes: readonly string[],
): string[][] {
  return [
    [...heading, ...scenarios.flatMap((scenario) => scenarioLines(scenario, paint))],
    unboundLines(node, scenarios, paint),
    [
      ...extras.map((key) => `${paint("dim", "EXTRA")}  ${oneLine(key)}`),
      ...mismatches.map(
        ({ key, matchedKey }) =>
          `${paint("yellow", "PROBABLE TITLE MISMATCH")}  scenario ${quoted(key)}, test ${quoted(matchedKey)}`,
      ),
      ...notes,
    ],
  ];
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
