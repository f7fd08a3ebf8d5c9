import type { Diagnostic } from "../model/diagnostic.js";
import type { Fingerprint } from "../model/fingerprint.js";
import { counted } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { inputGlobs } from "./inputs.js";
import { baselinePath, voidReport, writeBaseline, writeReport } from "./records.js";
import type { DocumentResult, Drift, ExampleRun, SpecFailure, SpecsReport } from "./report.js";
import type { Outline } from "./suite.js";

interface RunScope {
  /** What `startRun` gave. */
  readonly start: Fingerprint;
  readonly filtered: boolean;
  readonly acceptDrift: boolean;
  /** The documents whose drift and warnings this run answers for. Default: all. */
  readonly files?: ReadonlySet<string>;
}

export const noExamples = "No sentence in the documents matches a step, so nothing was checked.";

const unrun: ExampleRun = { status: "skip", durationMs: 0, steps: [], failures: [] };

/** Begins a run under either runner: voids the last one, and notes the code that this one is about. */
export function startRun(project: Project): Promise<Fingerprint> {
  voidReport(project);
  return project.inputs.fingerprint(inputGlobs(project));
}

/** Ends a run under either runner: writes the report, moves the baseline if it may move, and gates. */
export async function conclude(
  project: Project,
  outline: Outline,
  runs: ReadonlyMap<number, ExampleRun>,
  { filtered, acceptDrift, files, start }: RunScope,
): Promise<SpecsReport> {
  let index = 0;
  const documents = outline.documents.map((document) => ({
    ...document,
    examples: document.examples.map((heading) => ({ ...heading, ...(runs.get(index++) ?? unrun) })),
  }));
  const accepted = acceptDrift && !filtered;
  const standing = accepted ? [] : outline.drift;
  const drift = standing.filter(({ file }) => !files || (file !== undefined && files.has(file)));
  const summary = { ...tally(documents), drifted: drift.length };
  const gateFailures = reasonsFor(summary, filtered);
  const ok = gateFailures.length === 0;

  const updated = (accepted || (ok && !filtered)) && writeBaseline(project, outline.baseline);
  const warnings = outline.warnings.map(({ code, message, location }) => ({
    code,
    message,
    location: location && { ...location, file: project.fromRoot(location.file) },
  }));
  writeReport(project, {
    version: 1,
    documents: documents.map(withoutStacks),
    drift: standing,
    inputs: await project.inputs.fingerprintAfterRun(start, inputGlobs(project)),
    ...(warnings.length > 0 && { warnings }),
  });

  const shown = (file: string): string => project.files.shown(project.path(file));
  const shownDocuments = documents.map((document) => ({ ...document, file: shown(document.file) }));
  const answersFor = new Set([...(files ?? documents.map(({ file }) => file))].map(shown));
  const letThrough = accepted ? outline.drift.length : 0;
  return {
    version: 1,
    ok,
    gateFailures,
    optOuts: letThrough === 0 ? [] : [`--accept-drift let ${counted(letThrough, "change")} into the baseline.`],
    warnings: project.files.withSourceLines(
      outline.warnings.filter(({ location }) => answersFor.has(location?.file ?? "")),
    ),
    summary,
    documents: shownDocuments,
    failures: project.files.withSourceLines(shownDocuments.flatMap(failuresIn)),
    drift: project.files.withSourceLines(drift.map((found) => driftDiagnostic(project, found))),
    baseline: { file: project.files.shown(baselinePath(project)), updated },
  };
}

function tally(documents: readonly DocumentResult[]): Omit<SpecsReport["summary"], "drifted"> {
  const all = documents.flatMap(({ examples }) => examples);
  const count = (wanted: ExampleRun["status"]): number => all.filter(({ status }) => status === wanted).length;
  return { examples: all.length, passed: count("pass"), failed: count("fail"), skipped: count("skip") };
}

function reasonsFor({ examples, failed, skipped, drifted }: SpecsReport["summary"], filtered: boolean): string[] {
  return [
    examples === 0 && noExamples,
    failed > 0 && `${counted(failed, "example")} failed. Correct the code or the document.`,
    skipped > 0 && !filtered && `${counted(skipped, "example")} did not run, because too many others hung or crashed.`,
    drifted > 0 &&
      `${counted(drifted, "executable part")} drifted. Restore what was lost or, if that was meant, run \`ddd specs --accept-drift\`.`,
  ].filter((reason) => reason !== false);
}

/** Stacks depend on the runner and on the working directory, and the stored report must not. */
function withoutStacks(document: DocumentResult): DocumentResult {
  const examples = document.examples.map((example) => ({
    ...example,
    failures: example.failures.map((failure) => ({ ...failure, stack: undefined })),
  }));
  return { ...document, examples };
}

function failuresIn({ file, examples }: DocumentResult): SpecFailure[] {
  return examples
    .flatMap(({ failures }) => failures)
    .map(({ position, ...failure }) => ({ ...failure, severity: "error", location: { file, ...position } }));
}

export function driftDiagnostic(project: Project, { code, message, file, position }: Drift): Diagnostic {
  const path = file === undefined ? baselinePath(project) : project.path(file);
  return { code, severity: "error", message, location: { file: project.files.shown(path), ...position } };
}
