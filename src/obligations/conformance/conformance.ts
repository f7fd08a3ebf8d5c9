import { relativePath } from "../../host/files.js";
import { describeChanges } from "../../model/fingerprint.js";
import type { PatternApplication } from "../../model/intent.js";
import { limits } from "../../model/limits.js";
import { compareText } from "../../model/location.js";
import type {
  CheckResult,
  DriverResult,
  DriverVerdict,
  ObligationResult,
  TracesResult,
} from "../../model/obligations.js";
import { quoted } from "../../model/wording.js";
import type { CodebaseOptions, Project } from "../../project/project.js";
import { EmbeddedEngine } from "../embedded/engine.js";
import type { Undecided } from "../engines/engine.js";
import { type Obligation, sentence } from "../obligation.js";
import { DriverRecord } from "./driver-record.js";

export interface AppliedObligation {
  readonly obligation: Obligation;
  readonly application: PatternApplication;
}

export interface ConformanceOptions {
  readonly run?: boolean;
  readonly onlyStale?: boolean;
  readonly codebase?: CodebaseOptions["codebase"];
  readonly seconds: number;
}

/** Holds the code to the spec, with the driver and the traces that the `apply` names. */
export async function holdCodeToSpec(
  project: Project,
  applied: AppliedObligation,
  options: ConformanceOptions,
): Promise<Pick<ObligationResult, "driver" | "traces">> {
  const { driver, traces } = applied.application;
  // The driver goes first, since the code that it runs may write traces.
  return {
    driver: driver && (await driverResult(project, applied, driver.path, options)),
    traces: traces && (await tracesResult(project, applied, traces.path, options)),
  };
}

async function driverResult(
  project: Project,
  { obligation, application }: AppliedObligation,
  file: string,
  { run, onlyStale, codebase, seconds }: ConformanceOptions,
): Promise<DriverResult> {
  const { files } = project;
  const path = project.path(file);
  if (files.kind(path) !== "file")
    return { file, recorded: false, status: "error", detail: `There is no driver at ${files.shown(path)}.` };
  const traces = application.traces ? traceFiles(project, application.traces.path) : [];
  const record = new DriverRecord(project, obligation, application, traces);
  const last = run && !onlyStale ? undefined : await record.read();
  const isFresh = last?.changes.length === 0;
  // An error may have been the machine's, and traces that are missing may be the driver's to write.
  const isDone = isFresh && last.verdict.status !== "error" && (!application.traces || traces.length > 0);
  if (run && !isDone) {
    project.progress(`Driving ${application.target} with ${file}`);
    const { runDriver } = await import("./run-driver.js");
    const verdict = await record.write(
      project.codebaseFolders(codebase).map((folder) => project.fromRoot(folder)),
      async () => {
        const { outcome, loaded, globs } = await runDriver(project, path, obligation, seconds);
        const fromRoot = loaded.map((each) => relativePath(files.real(project.root), each)).sort(compareText);
        return { verdict: verdictOf<DriverVerdict>(outcome), loaded: fromRoot, globs };
      },
    );
    return { file, recorded: false, ...verdict };
  }
  if (isFresh) return { file, recorded: true, ...last.verdict };
  const cause = last ? `Since ${file} last ran, ${describeChanges(last.changes)}` : `${file} has not been run`;
  const changed = last?.changes.map(({ name }) => name);
  return { file, recorded: false, status: "skipped", detail: `${cause}. Pass --run to run it.`, changed };
}

async function tracesResult(
  project: Project,
  { obligation }: AppliedObligation,
  glob: string,
  { seconds }: ConformanceOptions,
): Promise<TracesResult> {
  const { files } = project;
  const paths = traceFiles(project, glob);
  const found = { glob, files: paths.map((path) => files.shown(path)) };
  if (paths.length === 0)
    return { ...found, status: "error", detail: `No trace matches ${quoted(glob)}. Run what writes them.` };
  const engine = new EmbeddedEngine(seconds);
  try {
    const traces = paths.map((path) => ({
      file: files.shown(path),
      text: files.readText(path, "trace", limits.reportBytes),
    }));
    return { ...found, ...verdictOf(await engine.checkTraces(obligation, traces)) };
  } finally {
    await engine.close();
  }
}

/** A path is a file if there is one, since real names may look like globs. */
function traceFiles(project: Project, glob: string): string[] {
  const path = project.path(glob);
  return project.files.kind(path) === "file" ? [path] : project.files.glob([glob.replaceAll("\\", "/")], project.root);
}

function verdictOf<Decided extends CheckResult>(outcome: Decided | Undecided): Decided | CheckResult {
  if (!("cause" in outcome)) return outcome;
  if (outcome.kind === "error") return { status: "error", detail: sentence(outcome.cause) };
  const detail = `Drivers and traces need the embedded checker, which could not follow the spec: ${sentence(outcome.cause)}`;
  return { status: "skipped", detail };
}
