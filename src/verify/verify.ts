import { readAuditLog } from "../host/audit-log.js";
import { repositoryPaths } from "../host/project-folder.js";
import { inputError } from "../model/diagnostic.js";
import { checkPercentages, type GateOptions } from "../model/gate.js";
import { proofActs } from "../model/proofs.js";
import { type RequirementsModel, summariesOf } from "../model/requirements.js";
import { select, type WhereOptions } from "../model/selection.js";
import type { VerificationOutcome } from "../model/verification.js";
import { json } from "../output/text.js";
import { openProject } from "../project/project.js";
import { renderVerificationReport } from "../report/verification-report.js";
import type { ReportOptions } from "../results/index.js";
import { type ArtifactOptions, artifactFolder, writeArtifacts } from "./artifacts.js";
import { compareVerdicts, readVerdicts } from "./comparison.js";
import { gatherEvidence } from "./evidence.js";
import { decideGate, missingOtherEvidence } from "./gate.js";
import { jobSummary } from "./output/formats.js";
import { verificationMarkdown } from "./output/markdown.js";
import { verificationMermaid } from "./output/mermaid.js";
import { judgeWithStrength } from "./strength.js";
import { trace } from "./trace.js";
import { loadConsistentModel } from "./validate.js";

export interface VerifyOptions extends ArtifactOptions, ReportOptions, GateOptions, WhereOptions {
  /** An earlier `verification.json` to compare with. */
  readonly compare?: string;
  /** A Markdown file to add a summary to, such as `$GITHUB_STEP_SUMMARY`. */
  readonly jobSummary?: string;
}

export interface VerificationReport extends VerificationOutcome {
  /** The files that were written. */
  readonly artifacts: readonly string[];
}

/** Joins all evidence onto the requirements, writes `.loom/verification.*`, and decides the gate. */
export async function verifyRequirements(given: VerifyOptions = {}): Promise<VerificationReport> {
  checkUsage(given);
  const project = await openProject(given, given.model);
  const options = project.withGateDefaults(given);
  const { files } = project;
  const modelPath = project.modelPath(options.model);
  const { model, namedCode, diagnostics } = await loadConsistentModel(project, modelPath);
  const { part, selection } = select(model, options.where);
  const earlier = options.compare === undefined ? undefined : readVerdicts(files, options.compare);
  if (options.compare !== undefined) project.inputs.leaveOut([options.compare]);
  project.inputs.treatAsSpecifications(model.sources);
  const evidence = await gatherEvidence(project, withEvidenceOf(part, model), options);
  const history = readAuditLog(project);

  const { judgement, gathered, hollowTests } = await judgeWithStrength(
    project,
    { model, part, namedCode, evidence },
    options,
  );
  const verification = { ...judgement.verification, selection, sources: summariesOf(model) };
  // What --where leaves out has not vanished.
  for (const { id } of model.requirements) if (!Object.hasOwn(verification.requirements, id)) earlier?.delete(id);
  const comparison = earlier && compareVerdicts(earlier, verification);
  const gate = decideGate(judgement, gathered, comparison, options);
  const outcome: VerificationOutcome = {
    ...gate,
    warnings: [...diagnostics, ...evidence.warnings, ...history.warnings, ...judgement.warnings],
    verification,
    root: files.shown(project.root),
    missing: { tests: judgement.missingTests?.count ?? 0, otherEvidence: missingOtherEvidence(verification).length },
    comparison,
  };

  const page = await renderVerificationReport(project, outcome, {
    modelPath,
    folder: artifactFolder(modelPath, options),
    minStrength: options.minStrength,
    hollowTests,
    resultsOf: judgement.resultsOf,
    causes: judgement.missingTests?.causes,
    traceability: trace({ ...part, testCases: judgement.testCases }, namedCode),
    proofEvents: history.events.filter(({ event }) => proofActs.some((act) => act === event)),
    architecture: evidence.architecture,
  });
  const artifacts = writeArtifacts(files, modelPath, options, {
    "verification.json": json(verification),
    "verification.md": verificationMarkdown(outcome),
    "verification.mmd": verificationMermaid(verification),
    "verification.html": page,
  });
  if (options.jobSummary) {
    const { appendLine } = await import("../host/shared-files.js");
    appendLine(files, options.jobSummary, jobSummary(outcome, repositoryPaths(files.cwd)));
  }
  return { ...outcome, artifacts };
}

/** Only the part's evidence is gathered, but approvals and attestations cover text that may lie outside it. */
function withEvidenceOf(part: RequirementsModel, model: RequirementsModel): RequirementsModel {
  if (part === model) return model;
  const wanted = new Set(part.testCases.map(({ id }) => id));
  return { ...model, tests: part.tests, testCases: model.testCases.filter(({ id }) => wanted.has(id)) };
}

function checkUsage({ noRegressions, compare, ...gate }: VerifyOptions): void {
  checkPercentages(gate);
  if (noRegressions && compare === undefined) {
    throw inputError("invalid-usage", { cause: "--no-regressions needs --compare <earlier verification.json>." });
  }
}
