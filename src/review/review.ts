import { dirname } from "node:path";
import { impactIn, mayChangeSpecification, unreadSubmodules } from "../impact/trace-impact.js";
import { languageOf } from "../language/file-kinds.js";
import { uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, inputError } from "../model/diagnostic.js";
import { comparePlaces } from "../model/location.js";
import { plainText } from "../model/requirements.js";
import type { ReviewReport } from "../model/review.js";
import { counted } from "../model/wording.js";
import { type ModelOptions, openProject } from "../project/project.js";
import { defaultSteps } from "../specs/inputs.js";
import { accept, sortOut } from "./acceptance.js";
import { type Branch, openBranch, textIn } from "./branch.js";
import { compareConfiguration } from "./configuration.js";
import { compareCovers } from "./covers.js";
import { compareEvidence, pairCitations } from "./evidence.js";
import { Findings, sealOf } from "./findings.js";
import { findHollowCommands } from "./hollow-evidence.js";
import { comparePipelines } from "./pipelines.js";
import { compareRecords } from "./records.js";
import { compareRequirements } from "./requirements.js";
import { compareScenarios } from "./scenarios.js";
import { compareTests } from "./tests.js";

export interface ReviewOptions extends ModelOptions {
  /** The working tree is compared with its merge base with this git ref. */
  readonly ref: string;
  /** The ids of weakenings to record as accepted. It needs a `reason`. */
  readonly accept?: readonly string[];
  readonly reason?: string;
  /** Who accepts. Default: git's user. */
  readonly by?: string;
}

/** Finds how a branch made the gate easier to pass. It runs none of the project's commands or code. */
export async function reviewChanges(options: ReviewOptions): Promise<ReviewReport> {
  const { ref, accept: ids = [], by } = options;
  const reason = options.reason?.trim() ?? "";
  if ((ids.length === 0) !== (reason === "")) {
    throw inputError("invalid-usage", { cause: "Give --accept and --reason together: an acceptance says why." });
  }
  const project = await openProject(options, options.model);
  const branch = await openBranch(project, ref, options.model);
  const findings = await compare(branch);
  const found = branch.wasAdopted ? findings.weakenings : [];
  if (ids.length > 0) {
    const logged = await accept(project, found, { ids, reason, by });
    const report = await reviewChanges({ ...options, accept: [], reason: undefined });
    return { ...report, warnings: [...logged, ...report.warnings] };
  }

  const { before, after, changes } = branch;
  const { weakenings, accepted, warnings } = sortOut(branch, found);
  const sides = { model: after.model, before: before.model, earlier: before.project.files };
  const added = uniqueBy(findings.added, ({ kind, subject }) => `${kind} ${subject}`);
  const nextStep = `Undo each, or have a person accept it: ddd review ${ref} --accept <id> --reason "…"`;
  return {
    version: 1,
    ok: weakenings.length === 0,
    ref,
    base: changes.base,
    weakenings,
    accepted,
    added: added.sort((a, b) => comparePlaces(a.location, b.location)),
    impact: await impactIn(project, { ...sides, changed: [...changes.earlier.keys()] }),
    gateFailures:
      weakenings.length === 0
        ? []
        : [`${counted(weakenings.length, "weakening")} that nobody has accepted. ${nextStep}`],
    optOuts:
      accepted.length === 0
        ? []
        : [`${counted(accepted.length, "weakening was", "weakenings were")} let through by --accept.`],
    warnings: [
      ...branch.warnings,
      ...unreadSubmodules(project, changes),
      ...otherModels(branch),
      ...findings.warnings,
      ...warnings,
    ],
  };
}

/** A comparison that loads a parser is left out when nothing that it reads has changed. */
async function compare(branch: Branch): Promise<Findings> {
  const { before, after } = branch;
  const findings = new Findings();
  const citations = pairCitations(branch);

  compareRequirements(branch, findings);
  await compareTests(branch, findings, citations);
  await compareScenarios(branch, findings, citations);
  if (mayChangeExamples(branch)) (await import("./examples.js")).compareExamples(branch, findings, citations);
  if (before.concerns !== after.concerns)
    await (await import("./architecture.js")).compareArchitecture(branch, findings, citations);
  if (before.concerns.length > 0 && branch.changed.some((path) => !after.project.files.kind(path)))
    await (await import("./architecture.js")).findEscapes(branch, findings);
  if ([...before.concerns, ...after.concerns].some(({ applications }) => applications.length > 0)) {
    await (await import("./obligations.js")).compareObligations(branch, findings, citations);
  }
  compareEvidence(branch, findings, citations);
  findHollowCommands(branch, findings, citations);
  await compareCovers(branch, findings);
  compareConfiguration(branch, findings);
  await comparePipelines(branch, findings);
  compareRecords(branch, findings);
  reportUnreadable(branch, findings);
  return findings;
}

function mayChangeExamples({ before: { project }, changed }: Branch): boolean {
  const isStepFile = project.files.tree().matcher(project.configuration.steps ?? defaultSteps, project.root);
  return mayChangeSpecification(changed) || changed.some(isStepFile);
}

/**
 * What the base asked for is not known, so the branch may have dropped any of it. As a weakening this can be
 * accepted, which the branch that mends a broken base needs. That holds for the specification as it stands.
 */
function reportUnreadable({ before, after, faults }: Branch, findings: Findings): void {
  const all = [...faults, ...findings.unreadable];
  if (all.length === 0) return;
  const { project, model, concerns } = after;
  const fileOf = ({ location }: Diagnostic): string => (location ? `${before.project.fromRoot(location.file)}: ` : "");
  const files = new Set([...model.files, ...concerns.map(({ location }) => location.file)]);
  const texts = [...files].map((file) => plainText(textIn(project, file, "file")));
  findings.weaken("base-unreadable", {
    subject: "what it asked for is not known",
    before: all.map((fault) => fileOf(fault) + fault.message),
    after: [`the specification as it stands (${sealOf([texts, project.configuration])})`],
    location: all[0]?.location ?? { file: project.files.shown(project.root) },
  });
}

function otherModels({ before, after, changed }: Branch): Diagnostic[] {
  const { files } = after.project;
  const reviewed = new Set([...before.model.files, ...after.model.files].map((file) => files.absolute(file)));
  const folders = new Set([...reviewed].map((path) => dirname(path)));
  return changed
    .filter(
      (path) =>
        languageOf(path) === "ddd" &&
        folders.has(dirname(path)) &&
        !reviewed.has(path) &&
        before.project.files.kind(path),
    )
    .map((path) => diagnostic("unreviewed-model", undefined, { file: files.shown(path) }));
}
