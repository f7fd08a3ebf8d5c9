import { spelledOnDisk } from "../host/project-folder.js";
import { type Diagnostic, InputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import { formatPlace } from "../model/location.js";
import { nearestName } from "../model/suggestion.js";
import { counted, quoted } from "../model/wording.js";
import type { Project } from "../project/project.js";
import type { GateOutcome } from "./gates/gate.js";
import { mutationOutcome } from "./gates/mutation.js";
import { testReportOutcome } from "./gates/test-report.js";
import type { Judges } from "./observer.js";
import type { ModelCheck } from "./report.js";

/** Each judge loads its part of Throughline only when a plan asks for it. */
export function judgesFor(project: Project, modelPath: string, checkModel: ModelCheck): Judges {
  return {
    validate: () =>
      orUnusable("the model cannot be checked", async () => validation(await checkModel(project, modelPath))),
    concern: (name) => orUnusable("the concern cannot be checked", () => concern(project, name)),
    acceptance: (path) =>
      orUnusable("the report cannot be read", () =>
        acceptance(project, project.confinedPath(spelledOnDisk(project, path))),
      ),
  };
}

function validation(errors: readonly Diagnostic[]): GateOutcome {
  if (errors.length === 0) return { status: "pass", command: "ddd validate" };
  return { ...failure(`validation finds ${counted(errors.length, "error")}`, errors), command: "ddd validate" };
}

async function concern(project: Project, name: string): Promise<GateOutcome> {
  const { concernOutcomes } = await import("../architecture/evidence.js");
  const { outcomes, report } = await concernOutcomes(project, [name]);
  const outcome = outcomes.get(name);
  if (!outcome) return noSuchConcern(project, name);
  if (outcome.status === "pass") return { status: "pass" };
  // The outcome tells only of the first fault, and a waiver for that must not cover the rest.
  const faults = [
    ...report.violations.map(({ message, ...location }) => ({ message, location })),
    ...report.obligations
      .filter(({ status }) => status !== "pass")
      .map(({ pattern, target, detail, location }) => ({ message: `${pattern} on ${target}: ${detail}`, location })),
  ];
  const told = faults.length > 0 ? faults : [{ message: outcome.message ?? name, location: outcome.location }];
  if (outcome.status === "fail") return failure("the concern does not hold", told);
  return { ...failure("the concern was not fully checked", told), status: "unknown" };
}

async function noSuchConcern(project: Project, name: string): Promise<GateOutcome> {
  const { intent } = await project.concerns();
  const meant = nearestName(
    name,
    intent.concerns.map((each) => each.name),
  );
  return { status: "fail", reason: `there is no such concern${meant ? `; did you mean ${quoted(meant)}?` : ""}` };
}

async function acceptance(project: Project, path: string): Promise<GateOutcome> {
  const { files } = project;
  const mutation = mutationOutcome(files.readText(path, "acceptance report", limits.reportBytes), files.shown(path));
  if (mutation) return mutation;
  const { readReportFile } = await import("../results/report-file.js");
  return testReportOutcome((await readReportFile(project, path)).report);
}

/** Input that one gate cannot use fails that gate, and the other proofs are still replayed. */
async function orUnusable(reason: string, judge: () => Promise<GateOutcome>): Promise<GateOutcome> {
  try {
    return await judge();
  } catch (error) {
    if (error instanceof InputError) return failure(reason, error.diagnostics);
    throw error;
  }
}

function failure(reason: string, errors: readonly Pick<Diagnostic, "message" | "location">[]): GateOutcome {
  return {
    status: "fail",
    reason,
    details: errors.map(({ location, message }) => (location ? `${formatPlace(location)}: ${message}` : message)),
    // Without the places, which move with every edit above them.
    identity: errors.map(({ message }) => message).join("\n"),
  };
}
