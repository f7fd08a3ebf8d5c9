import type { ConcernRationale, ConcernResult, RationaleReport, RationaleStatus } from "../model/architecture.js";
import { groupBy } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import type { Concern, PatternApplication } from "../model/intent.js";
import { formatPlace } from "../model/location.js";
import type { EngineOptions, ObligationResult } from "../model/obligations.js";
import { listed } from "../model/wording.js";
import { json, linesOf, oneLine, type Paint } from "../output/text.js";
import type { CodebaseOptions } from "../project/project.js";
import { checkConcerns } from "./check.js";
import { type ChosenConcerns, chooseConcerns, type IntentOptions } from "./concerns.js";
import { governedFiles } from "./governing.js";
import { rulesOf } from "./rules/all.js";

export interface ExplainRationaleOptions extends IntentOptions, CodebaseOptions, EngineOptions {
  /** The folder of source code. Only when it is given are the concerns checked, and their statuses filled in. */
  readonly codebase?: CodebaseOptions["codebase"];
  /** Take only the concerns that govern this file. It need not exist yet. */
  readonly for?: string;
  /** A file to write the report to, as JSON. */
  readonly output?: string;
}

/** Why the architecture is as it is: each concern's reasons, what it rejected, and its rules in words. */
export async function explainRationale(options: ExplainRationaleOptions = {}): Promise<RationaleReport> {
  if (/\.(?:intent|ddd)$/i.test(options.output ?? "")) {
    throw inputError("invalid-usage", {
      cause: `--output would replace ${options.output} with JSON. Name a .json file.`,
    });
  }
  const intent = await chooseConcerns({ ...options, cache: false });
  const { files } = intent.project;
  const file = options.for?.replaceAll("\\", "/");
  const concerns = file === undefined ? intent.concerns : await concernsFor(intent, file, options);
  const checked =
    options.codebase === undefined
      ? undefined
      : await checkConcerns({ ...intent, concerns, everyConcern: false }, options);
  const decided = new Map(checked?.obligations.map((result) => [formatPlace(result.location), result]));
  const report = {
    for: file && files.shown(file),
    concerns: concerns.map((concern, index) => rationaleOf(concern, checked?.concerns[index], decided)),
    warnings: checked?.warnings ?? intent.warnings,
  };
  if (options.output !== undefined) files.write(options.output, json(report));
  return report;
}

async function concernsFor(
  { project, concerns }: ChosenConcerns,
  file: string,
  options: CodebaseOptions,
): Promise<Concern[]> {
  if (project.files.kind(file) === "folder") {
    throw inputError("invalid-usage", {
      cause: `${project.files.shown(file)} is a folder. Name a file, which need not exist yet.`,
    });
  }
  const codebase = await project.codebase(options);
  const governing = await governedFiles(project, codebase, concerns, [file]);
  codebase.save();
  return concerns.filter(({ name }) => governing.has(name));
}

function rationaleOf(
  concern: Concern,
  result: ConcernResult | undefined,
  obligationsByPlace: ReadonlyMap<string, ObligationResult>,
): ConcernRationale {
  const statuses = new Map(
    result?.constraints.map(({ name, status, advisories }) => [
      name,
      status === "pass" && advisories ? ("warning" as const) : status,
    ]),
  );
  const statusOf = ({ location }: PatternApplication, index: number): RationaleStatus => {
    if (result?.applications[index]?.targetExists === false) return "fail";
    return obligationsByPlace.get(formatPlace(location))?.status ?? "unchecked";
  };
  return {
    name: concern.name,
    location: concern.location,
    decided_because: concern.decidedBecause,
    rejected_alternatives: concern.rejectedAlternatives,
    revisit_when: concern.revisitWhen.map(({ reason }) => reason),
    structural_constraints: [...groupBy(rulesOf(concern), ({ constraint }) => constraint)].map(([name, checks]) => ({
      name,
      status: statuses.get(name) ?? "unchecked",
      rules: checks.map(({ summary }) => summary),
    })),
    behavioral_obligations: concern.applications.map((application, index) => ({
      pattern: application.pattern.name,
      target: application.target,
      refines: application.refines?.path,
      driver: application.driver?.path,
      traces: application.traces?.path,
      status: statusOf(application, index),
      checked: obligationsByPlace.get(formatPlace(application.location))?.checked,
    })),
  };
}

export function renderRationale(report: RationaleReport, paint: Paint): string {
  if (report.concerns.length === 0) return `No concern governs ${report.for}.\n`;
  return report.concerns.map((concern) => linesOf(concernLines(concern, paint))).join("\n");
}

function concernLines(concern: ConcernRationale, paint: Paint): string[] {
  const section = (title: string, items: readonly string[]): string[] =>
    items.length === 0 ? [] : [`  ${paint("bold", title)}`, ...items.map((item) => `    - ${oneLine(item)}`)];
  const standing = (status: RationaleStatus): string => (status === "unchecked" ? "" : ` [${status}]`);
  const rules = concern.structural_constraints.flatMap(({ name, status, rules }) =>
    rules.map(
      ({ inWords, because }) =>
        `${name}${standing(status)}: ${inWords}.${because ? ` Because: ${because.join(" ")}` : ""}`,
    ),
  );
  const obligations = concern.behavioral_obligations.map(({ pattern, target, refines, driver, traces, status }) => {
    const means = [driver, traces].filter((path) => path !== undefined);
    const code =
      means.length > 0
        ? `and the code to that spec by ${listed(means)}`
        : "and only that spec is checked, not the code";
    const spec = refines === undefined ? "no spec is held to that" : `${refines} is held to that, ${code}`;
    return `${target} must behave as the pattern ${pattern}; ${spec}.${standing(status)}`;
  });
  return [
    `${paint("bold", concern.name)}  ${paint("dim", formatPlace(concern.location))}`,
    ...section("Decided because:", concern.decided_because),
    ...section("Rules:", rules),
    ...section("Obligations:", obligations),
    ...section(
      "Already rejected:",
      concern.rejected_alternatives.map(({ name, reason }) => `${name}: ${reason}`),
    ),
    ...section("Revisit when:", concern.revisit_when),
  ];
}
