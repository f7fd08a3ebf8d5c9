import { groupBy } from "../model/collections.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import { quoted } from "../model/wording.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { type Check, compareSteps, followChecks, namedBy } from "./checks.js";
import type { Citations } from "./evidence.js";
import type { Findings } from "./findings.js";
import type { Citation } from "./lineage.js";

/** Compares the Gherkin scenarios that evidence names, a row of examples at a time. */
export async function compareScenarios(branch: Branch, findings: Findings, citations: Citations): Promise<void> {
  const { before, after, lineage, changes } = branch;
  const [was, is] = [byFeature(before, lineage.before), byFeature(after, lineage.after)];
  const isEdited = [...was.keys(), ...is.keys()].some((path) => changes.earlier.has(path));
  if (!isEdited && ![...citations.lost].some(({ entry }) => entry.kind === "scenario" || entry.kind === "feature"))
    return;

  const { scenarioRuns } = await import("../scenarios/feature.js");
  const runsIn = ({ project }: Side, path: string, naming: readonly Citation[]): Check[] =>
    scenarioRuns(textIn(project, path, "feature"), project.files.shown(path)).flatMap(
      ({ name, title, steps, location }) => {
        const names = [name.normalize(), title.normalize()];
        const own = naming.filter(({ entry }) => entry.kind !== "scenario" || names.includes(entry.name.normalize()));
        return own.length === 0 ? [] : { name: quoted(title), location, lines: steps, ...namedBy(own) };
      },
    );
  const formerRuns = [...was].flatMap(([path, naming]) => {
    try {
      return runsIn(before, path, naming);
    } catch (error) {
      findings.unreadable.push(...diagnosticsOf(error));
      return [];
    }
  });
  const kind = {
    noun: "scenario",
    before: formerRuns,
    after: [...is].flatMap((each) => runsIn(after, ...each)),
  } as const;
  for (const pair of followChecks(branch, findings, citations, kind)) compareSteps(findings, "scenario", ...pair);
}

function byFeature({ project }: Side, citations: readonly Citation[]): Map<string, Citation[]> {
  const named = groupBy(citations, ({ entry }) =>
    entry.kind === "scenario" || entry.kind === "feature" ? project.path(entry.file) : "",
  );
  named.delete("");
  return named;
}
