import { dirname } from "node:path";
import type { CommandResult } from "../host/commands.js";
import { fileState } from "../host/files.js";
import { isGlob, pathOf, reportFiles } from "../host/report-files.js";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import type { Fingerprint } from "../model/fingerprint.js";
import {
  adapterFacts,
  isMeasurement,
  type MeasurementFormat,
  type ReportSource,
  reportFlag,
  type TestReport,
} from "../model/results.js";
import { listed, quoted } from "../model/wording.js";
import { endOfOutput } from "../output/text.js";
import type { Project } from "../project/project.js";
import { anyFailed } from "./formats/format.js";
import { type LoadedReport, ReportCleaner, readReportFile } from "./report-file.js";
import { withSourceTags } from "./source-tags.js";
import { checkStamps, isFresh, writeStamps } from "./stamps.js";

export interface ReportOptions {
  /** The reports to read, relative to the working directory. Default: the configured ones. */
  readonly reports?: readonly ReportSource[];
  /** Starts each report's command first. */
  readonly run?: boolean;
  /** With `run`: starts only the commands whose reports are not fresh. */
  readonly onlyStale?: boolean;
}

export interface GatheredReports {
  readonly reports: TestReport[];
  /** The mutation and coverage reports. */
  readonly measurements: TestReport[];
  readonly warnings: Diagnostic[];
}

/** A source with the folder in which its path starts and its command runs. */
interface RootedSource extends ReportSource {
  readonly base: string;
  /** The flag that named it. Absent for a configured source. */
  readonly flag?: string;
}

type ReportKind = "tests" | MeasurementFormat;

function kindOf({ adapter }: ReportSource): ReportKind {
  return isMeasurement(adapter) ? adapter : "tests";
}

/** Of each kind, reads the given reports, else the configured ones, else none. What `run` produces is stamped. */
export async function gatherReports(
  project: Project,
  options: ReportOptions,
  kinds: readonly ReportKind[] = ["tests"],
): Promise<GatheredReports> {
  const { reports = [], run, onlyStale } = options;
  if (onlyStale && !run) throw inputError("invalid-usage", { cause: "--only-stale goes with --run." });
  const configured = configuredSources(project);
  const flagged = reports.map((source): RootedSource => {
    const given = { ...source, base: project.files.cwd, flag: reportFlag(source.adapter) };
    // A flag that names a configured report picks it, with its command.
    const same = source.command ? undefined : configured.find((each) => pathOf(each) === pathOf(given));
    return same ? { ...given, ...same, adapter: source.adapter } : given;
  });
  const sources = kinds.flatMap((kind) => {
    const isOfKind = (source: ReportSource): boolean => kindOf(source) === kind;
    return (flagged.some(isOfKind) ? flagged : configured).filter(isOfKind);
  });
  const filesOf = (source: RootedSource): string[] => reportFiles(project.files, source);
  project.inputs.leaveOut(flagged.flatMap(filesOf));

  const written = new Map<RootedSource, LoadedReport>();
  const starts = new Map<RootedSource, Fingerprint>();
  for (const [command, sharing] of commandsOf(run ? sources : [])) {
    const stamps = await Promise.all(sharing.map((source) => checkStamps(project, filesOf(source), source.inputs)));
    if (onlyStale && stamps.every((checked) => checked.length > 0 && checked.every(isFresh))) continue;
    for (const source of sharing) starts.set(source, await project.inputs.fingerprint(source.inputs));
    for (const [source, read] of await runSources(project, command, sharing)) written.set(source, read);
  }
  // Only now, so that what a later command writes does not make an earlier one's report stale.
  project.inputs.leaveOut(flagged.flatMap(filesOf));
  for (const [source, { report, brokenRun }] of written) {
    const inputs = await project.inputs.fingerprintAfterRun(starts.get(source) ?? {}, source.inputs);
    const paths = report.files.map(({ path }) => path);
    await writeStamps(project, paths, inputs, brokenRun);
  }
  return readSources(project, sources, written, run);
}

export function configuredSources({ configuration, root }: Project): RootedSource[] {
  return (configuration.reports ?? []).map((source) => ({ ...source, base: root }));
}

/** Like `gatherReports` for sources that are not the project's own. It stamps nothing. */
export async function gatherFrom(
  project: Project,
  sources: readonly RootedSource[],
  run: boolean = false,
): Promise<GatheredReports> {
  const written = new Map<RootedSource, LoadedReport>();
  for (const [command, sharing] of commandsOf(run ? sources : [])) {
    for (const [source, read] of await runSources(project, command, sharing)) written.set(source, read);
  }
  return readSources(project, sources, written, run);
}

function commandsOf(sources: readonly RootedSource[]): [command: string, sources: RootedSource[]][] {
  return [...groupBy(sources, ({ command }) => command)].flatMap(([command, sharing]) =>
    command === undefined ? [] : [[command, sharing]],
  );
}

async function readSources(
  project: Project,
  sources: readonly RootedSource[],
  written: ReadonlyMap<RootedSource, LoadedReport>,
  run: boolean = false,
): Promise<GatheredReports> {
  const [reports, warnings]: [TestReport[], (readonly Diagnostic[])[]] = [[], []];
  for (const source of sources) {
    const read = written.get(source) ?? (await readSource(project, source, reportFiles(project.files, source)));
    const { report, warnings: unread } = await withSourceTags(project, read.report);
    const broken = read.brokenRun === undefined ? [] : [{ message: read.brokenRun }];
    reports.push({ ...report, runErrors: [...report.runErrors, ...broken], inputs: source.inputs });
    warnings.push(read.warnings, unread);
  }
  const unrun = sources
    .filter(({ flag, command }) => run && flag && command === undefined)
    .map((source) => diagnostic("report-not-run", undefined, { file: project.files.shown(pathOf(source)) }));
  return {
    reports: reports.filter(({ format }) => !isMeasurement(format)),
    measurements: reports.filter(({ format }) => isMeasurement(format)),
    warnings: [...unrun, ...warnings.flat()],
  };
}

/** Reads the files of one source as one report. */
async function readSource(project: Project, source: RootedSource, paths: readonly string[]): Promise<LoadedReport> {
  const { adapter: format, flag } = source;
  const ranIn = source.base === project.root ? undefined : source.base;
  const path = pathOf(source);
  const label = `${flag ? `${flag} ` : ""}${project.files.shown(path)}`;
  const kind = project.files.kind(path);
  if (kind === "file" || (!kind && !isGlob(source))) {
    const { report, warnings } = await readReportFile(project, path, format, ranIn);
    return { report: { ...report, label }, warnings };
  }

  const parts: TestReport[] = [];
  const warnings: (readonly Diagnostic[])[] = [];
  for (const each of paths) {
    try {
      const read = await readReportFile(project, each, format, ranIn);
      parts.push(read.report);
      warnings.push(read.warnings);
    } catch (error) {
      // Runners keep summaries of their own beside the reports. A damaged report is never passed over.
      if (kind !== "folder" || !isOtherFile(error)) throw error;
      warnings.push([diagnostic("other-file-ignored", undefined, { file: project.files.shown(each) })]);
    }
  }
  if (parts.length === 0) {
    const inFolder = `the folder has none among its ${listed(adapterFacts[format].extensions)} files`;
    throw inputError("no-report-matched", { label, looked: kind ? inFolder : "no file has such a name" });
  }
  const results = parts.flatMap((part) => part.results);
  const runErrors = parts.flatMap((part) => part.runErrors);
  const files = parts.flatMap((part) => part.files);
  return { report: { format, label, results, runErrors, files }, warnings: warnings.flat() };
}

export function isOtherFile(error: unknown): boolean {
  return error instanceof InputError && error.diagnostics.every(({ code }) => code === "not-a-report");
}

const outputLines = 10;

/** Runs a command once, and reads what it wrote for each source that names it. */
async function runSources(
  project: Project,
  command: string,
  sources: readonly RootedSource[],
): Promise<Map<RootedSource, LoadedReport>> {
  const earlier = sources.flatMap((source) => reportFiles(project.files, source));
  const states = new Map(earlier.map((path) => [path, fileState(path)]));
  const isLeftOver = (path: string): boolean => states.get(path) === fileState(path);
  // Some runners, and every shell redirect, fail where the folder is missing, as an ignored one is in a fresh clone.
  for (const source of sources) if (!isGlob(source)) project.files.makeFolder(dirname(pathOf(source)));
  const { runCommand } = await import("../host/commands.js");
  const run = await runCommand(project, command, { cwd: sources[0]?.base });
  const output = run.ok ? "" : endOfOutput(new ReportCleaner(project, project.root).message(run.output), outputLines);

  const reads = new Map<RootedSource, LoadedReport>();
  for (const source of sources) {
    const paths = reportFiles(project.files, source);
    const written = paths.filter((path) => !isLeftOver(path));
    const leftOver = paths.filter(isLeftOver).map((path) => project.files.shown(path));
    if (written.length === 0) {
      const facts = { command, ending: run.ending, leftOver: leftOver.length > 0, output };
      throw inputError("report-not-written", facts, { file: project.files.shown(pathOf(source)) });
    }
    const { report, warnings } = await readSource(project, source, written);
    const ignored = leftOver.length > 0 ? [diagnostic("stale-reports-ignored", { files: leftOver })] : [];
    reads.set(source, { report, warnings: [...warnings, ...ignored] });
  }

  const [first] = reads;
  if (first && !run.ok && !explains([...reads.values()], run)) {
    const [source, read] = first;
    const brokenRun = `The command ${quoted(command)} ${run.ending}, which no failing test explains.\n${output}`.trim();
    reads.set(source, { ...read, brokenRun });
  }
  return reads;
}

/** A runner exits with an error when a test fails. Being ended from outside is never explained by that. */
function explains(reads: readonly LoadedReport[], { exitCode, timedOut }: CommandResult): boolean {
  if (timedOut || exitCode === undefined) return false;
  return reads.some(({ report }) => anyFailed(report.results) || report.runErrors.length > 0);
}
