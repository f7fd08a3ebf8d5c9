import type { ConcernResult, IntentReport } from "../model/architecture.js";
import { diagnostic } from "../model/diagnostic.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import type { Location } from "../model/location.js";
import type { EvidenceOf } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { counted } from "../model/wording.js";
import { explanation } from "../obligations/index.js";
import type { EvidenceProvider } from "../project/evidence-provider.js";
import type { Project } from "../project/project.js";
import { type CheckIntentOptions, checkConcerns } from "./check.js";

export const provider: EvidenceProvider<EvidenceOf<"concern">> = {
  name: ({ name }) => name,

  async check(entries, project) {
    const { intent } = await project.concerns();
    const names = new Set(intent.concerns.map(({ name }) => name));
    const folder = project.files.shown(project.intentPath());
    return entries
      .filter(({ name }) => !names.has(name))
      .map(({ name, location }) =>
        diagnostic("unknown-concern-evidence", { name, folder, suggestion: nearestName(name, names) }, location),
      );
  },

  async evaluate(entries, project, { run, onlyStale }) {
    const names = entries.map(({ name }) => name);
    const { outcomes, report } = await concernOutcomes(project, names, { graph: true, run, onlyStale });
    return {
      outcomes: names.map((name) => outcomes.get(name) ?? { status: "missing", message: "there is no such concern" }),
      warnings: report.warnings,
      optOuts: report.optOuts,
      architecture: report,
    };
  },
};

/** How each named concern stands as evidence, by its rules and obligations. A name that is no concern has no outcome. */
export async function concernOutcomes(
  project: Project,
  names: Iterable<string>,
  options: CheckIntentOptions = {},
): Promise<{ outcomes: Map<string, EvidenceOutcome>; report: IntentReport }> {
  const { intent, warnings } = await project.concerns();
  const wanted = new Set(names);
  const concerns = intent.concerns.filter(({ name }) => wanted.has(name));
  const report = await checkConcerns({ project, concerns, warnings, everyConcern: false }, options);
  return {
    outcomes: new Map(
      report.concerns.map((concern) => [
        concern.name,
        { ...withReasons(outcomeOf(concern, report), concern), ...obligationsOf(concern, report) },
      ]),
    ),
    report,
  };
}

function obligationsOf({ name }: ConcernResult, report: IntentReport): Pick<EvidenceOutcome, "obligations"> {
  const own = report.obligations.filter(({ concern }) => concern === name);
  return own.length > 0
    ? { obligations: own.map(({ pattern, target, checked }) => ({ pattern, target, checked })) }
    : {};
}

function withReasons(outcome: EvidenceOutcome, { decidedBecause }: ConcernResult): EvidenceOutcome {
  if (outcome.status !== "fail" || decidedBecause.length === 0) return outcome;
  return { ...outcome, message: `${outcome.message}\nDecided because: ${decidedBecause.join(" ")}` };
}

function outcomeOf(
  { name, status, constraints, applications, checksNothing, location }: ConcernResult,
  report: IntentReport,
): EvidenceOutcome {
  if (status === "pass") {
    if (!checksNothing) return { status };
    const lack =
      constraints.length > 0
        ? "no rule that the code could break (a single layer, member or file, `severity warning`, or an optional selector that matches nothing)"
        : `no rule and no obligation${applications.length > 0 ? " (an `apply` needs `refines`)" : ""}`;
    return { status: "missing", message: `${name} has ${lack}, so it shows nothing.`, location };
  }
  const [violation, ...others] = report.violations.filter(({ concern }) => concern === name);
  if (violation) {
    const more = others.length > 0 ? ` (And ${counted(others.length, "more violation")}.)` : "";
    const because = violation.rule.because ? `\nBecause: ${violation.rule.because.join(" ")}` : "";
    return { status: "fail", message: violation.message + more + because, location: placeOf(violation) };
  }
  const obligations = report.obligations.filter((it) => it.concern === name && it.status !== "pass");
  const obligation = obligations.find((it) => it.status !== "skipped") ?? obligations[0];
  const blindSpot = report.blindSpots.find(({ concerns }) => concerns.includes(name));
  if (blindSpot && status === "incomplete")
    return { status: "fail", message: blindSpot.message, location: blindSpot.location };
  return {
    status: status === "fail" ? "fail" : "skip",
    message:
      obligation &&
      `${obligation.pattern} on ${obligation.target}: ${obligation.checked === "code" ? explanation(obligation) : obligation.detail}`,
    location: obligation?.location,
  };
}

function placeOf({ file, line, column }: Location): Location {
  return { file, line, column };
}
