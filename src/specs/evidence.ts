import { spelledOnDisk } from "../host/project-folder.js";
import { appendTo, groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, InputError } from "../model/diagnostic.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import { staleOutcome } from "../model/evidence.js";
import { admit, type FreshnessOptions } from "../model/gate.js";
import type { EvidenceOf } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { counted, quoted } from "../model/wording.js";
import type { Evaluation, EvidenceProvider } from "../project/evidence-provider.js";
import type { Project } from "../project/project.js";
import { documentGlobs, inputGlobs } from "./inputs.js";
import { Source } from "./markdown/prose.js";
import { readReport } from "./records.js";
import {
  type DocumentResult,
  type Drift,
  driftTestName,
  type ExampleResult,
  failureText,
  type Section,
  type SpecsRecord,
} from "./report.js";

type Spec = EvidenceOf<"spec">;

/** Each suggestion reads every candidate, so only the first few faults get one. */
const mostSuggestions = 20;

export const provider: EvidenceProvider<Spec> = {
  name: ({ file, section }) => (section === undefined ? file : `${file} § ${section}`),
  check: unknownSpecs,

  async evaluate(specs, project, context) {
    const { reports, run, onlyStale } = context;
    const isFresh = async (): Promise<boolean> => {
      const { outcomes } = await lastRunOf(specs, project, { requireFresh: true });
      return outcomes.every(({ status }) => status === "pass");
    };
    if (run && !(onlyStale && (await isFresh()))) await (await import("./run-specs.js")).runSpecsIn(project);
    // Under vitest each example is a test too. Its document speaks for it, so it is no stranger to the model.
    const documents = new Set(specs.map(({ file }) => project.fromRoot(project.path(file))));
    const usedResults = reports
      .flatMap(({ results }) => results)
      .filter(({ name, ancestors }) => documents.has(ancestors?.[0] ?? "") || name === driftTestName);
    return { ...(await lastRunOf(specs, project, context)), usedResults };
  },
};

/** The entries that name a document or a section which does not exist. */
async function unknownSpecs(specs: readonly Spec[], project: Project): Promise<Diagnostic[]> {
  const documents = new SpecDocuments(project, reportIfUsable(project));
  const faults: Diagnostic[] = [];
  for (const { file, section, location } of specs) {
    const suggest = (name: string, candidates: () => Iterable<string>): string | undefined =>
      faults.length < mostSuggestions ? nearestName(name, candidates()) : undefined;
    const document = await documents.at(file);
    if (!document) {
      const known = (): string[] =>
        project.files.search(["**/*.md"], project.root).map((path) => project.fromRoot(path));
      faults.push(diagnostic("unknown-spec", { file, suggestion: suggest(file, known) }, location));
    } else if (section !== undefined) {
      const lines = document.sections.get(sectionName(section))?.map(({ line }) => line);
      if (!lines) {
        const suggestion = suggest(section, () => document.sections.keys());
        faults.push(diagnostic("unknown-section", { file, section, suggestion }, location));
      } else if (lines.length > 1) faults.push(diagnostic("ambiguous-section", { file, section, lines }, location));
    }
  }
  return faults;
}

/** Checking a model uses the report only to save parsing, so a damaged one is for `lastRunOf` to refuse. */
function reportIfUsable(project: Project): SpecsRecord | undefined {
  try {
    return readReport(project);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** How each entry came out in the last run, and what that run warned of in their documents. */
async function lastRunOf(specs: readonly Spec[], project: Project, options: FreshnessOptions): Promise<Evaluation> {
  const outcomes: EvidenceOutcome[] = [];
  const report = readReport(project);
  const documents = new SpecDocuments(project, report);
  let included: ReadonlySet<string> | undefined;
  const isIncluded = (file: string): boolean => {
    included ??= new Set(documentGlobs(project).paths.map((path) => project.files.shown(path)));
    return included.has(file);
  };
  const current = new Set<string | undefined>();
  for (const spec of specs) {
    const document = await documents.at(spec.file);
    outcomes.push(outcomeOf(spec, document, isIncluded));
    if (document?.current) current.add(document.file.normalize());
  }
  const warnings = (report?.warnings ?? [])
    .map(
      ({ code, message, location }): Diagnostic => ({
        code,
        severity: "warning",
        message,
        location: location && { ...location, file: project.files.shown(project.path(location.file)) },
      }),
    )
    .filter(({ location }) => current.has(location?.file.normalize()));
  const found = { outcomes, warnings: project.files.withSourceLines(warnings) };
  return report && outcomes.some(({ status }) => status === "pass") ? ifFresh(found, report, project, options) : found;
}

/** The outcomes, with no pass among them if the steps or the code have changed since the run. */
async function ifFresh(
  { outcomes, warnings = [] }: Evaluation,
  { inputs }: SpecsRecord,
  project: Project,
  options: FreshnessOptions,
): Promise<Evaluation> {
  const name = "the last run of the executable markdown";
  const changes = inputs && (await project.inputs.changesSince(inputs, inputGlobs(project)));
  const { refusal, ...gated } = admit(name, changes, "Run `ddd specs` or add --run", options);
  const admitted = (passed: EvidenceOutcome): EvidenceOutcome =>
    refusal ? staleOutcome(refusal) : changes?.length ? { ...passed, stale: true } : passed;
  return {
    ...gated,
    outcomes: outcomes.map((outcome) => (outcome.status === "pass" ? admitted(outcome) : outcome)),
    warnings: changes || refusal ? warnings : [...warnings, diagnostic("unstamped-specs-run", undefined)],
  };
}

const rerun = "Run `ddd specs`, or add --run.";

function missing(message: string): EvidenceOutcome {
  return { status: "missing", message };
}

function outcomeOf(
  spec: Spec,
  document: SpecDocument | undefined,
  isIncluded: (file: string) => boolean,
): EvidenceOutcome {
  if (!document) return missing(`There is no document ${quoted(spec.file)}.`);
  const { file, lastRun, current, sections } = document;
  if (!lastRun) {
    if (isIncluded(file)) return missing(`No specs report covers ${file}. ${rerun}`);
    return missing(`${file} is never run, because "docs" in verification.config.json does not include it.`);
  }
  if (!current) return missing(`${file} has changed since the last specs report. ${rerun}`);
  const named = spec.section === undefined ? undefined : (sections.get(sectionName(spec.section)) ?? []);
  const examples = lastRun.examples.filter(({ headings }) => named?.some((one) => isUnder(headings, one)) ?? true);
  return judge(
    document,
    examples,
    spec.section === undefined ? file : `The section ${quoted(spec.section)} of ${file}`,
  );
}

function judge({ file, drift }: SpecDocument, examples: readonly ExampleResult[], subject: string): EvidenceOutcome {
  const failed = examples.filter(({ status }) => status === "fail");
  if (failed.length > 0) {
    const failure = failed[0]?.failures[0];
    const others = failed.length > 1 ? ` (${counted(failed.length, "example")} failed.)` : "";
    return {
      status: "fail",
      message: failure && failureText(failure) + others,
      location: { file, ...failure?.position },
    };
  }
  const [drifted] = drift;
  if (drifted) {
    return {
      status: "fail",
      message: `${file} has drifted. ${drifted.message}`,
      location: { file, ...drifted.position },
    };
  }
  if (examples.length === 0) return missing(`${subject} has no examples: none of its sentences matches a step.`);
  const unrun = examples.filter(({ status }) => status === "skip").length;
  if (unrun > 0) return missing(`${subject} has ${counted(unrun, "example")} that the last run left out. ${rerun}`);
  if (examples.some(({ steps }) => steps.some(({ slots }) => slots.length > 0))) return { status: "pass" };
  return missing(`${subject} checks nothing: none of its examples has a sensor or an \`error\` block.`);
}

/** A document that evidence names, beside what the last run found in it. */
interface SpecDocument {
  /** As shown. */
  readonly file: string;
  /** By each of their names. */
  readonly sections: ReadonlyMap<string, readonly Section[]>;
  readonly lastRun?: DocumentResult;
  /** The last run was of the present text. */
  readonly current: boolean;
  readonly drift: readonly Drift[];
}

/** Reads each document once, and parses it only if the report does not already hold its headings. */
class SpecDocuments {
  private readonly read: Map<string, SpecDocument> = new Map();
  private readonly results: ReadonlyMap<string, DocumentResult>;
  private readonly drift: ReadonlyMap<string | undefined, Drift[]>;

  constructor(
    private readonly project: Project,
    report: SpecsRecord | undefined,
  ) {
    this.results = new Map(report?.documents.map((document) => [document.file.normalize(), document]));
    this.drift = groupBy(report?.drift ?? [], ({ file }) => file?.normalize());
  }

  /** Nothing if there is no such file. */
  async at(pathFromRoot: string): Promise<SpecDocument | undefined> {
    const { project } = this;
    const path = project.path(spelledOnDisk(project, pathFromRoot));
    if (project.files.kind(path) !== "file") return undefined;
    const document = this.read.get(path) ?? (await this.open(path));
    this.read.set(path, document);
    return document;
  }

  private async open(path: string): Promise<SpecDocument> {
    const { files } = this.project;
    const source = new Source(files.shown(path), files.readText(path, "document"));
    const stored = this.project.fromRoot(path).normalize();
    const lastRun = this.results.get(stored);
    const current = lastRun?.digest === source.digest;
    const { sections } = current ? lastRun : (await import("./markdown/parse.js")).parseMarkdown(source);
    const byName = new Map<string, Section[]>();
    for (const section of sections) for (const name of namesOf(section)) appendTo(byName, name, section);
    return { file: source.file, sections: byName, lastRun, current, drift: this.drift.get(stored) ?? [] };
  }
}

/** Every name that selects a section: its heading, alone or after some of its parents, as in "Pricing > Discounts". */
export function namesOf({ headings }: Pick<Section, "headings">): string[] {
  return headings.map((_, index) => headings.slice(index).join(" > "));
}

/** A name as the model has it, in the form that headings are read to. */
export function sectionName(typed: string): string {
  return typed.normalize().replaceAll("`", "").replace(/\s+/g, " ").trim();
}

function isUnder(headings: readonly string[], section: Section): boolean {
  return section.headings.every((heading, index) => headings[index] === heading);
}
