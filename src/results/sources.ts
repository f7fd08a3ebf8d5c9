import { dirname, resolve } from "node:path";
import type { CommandResult } from "../host/commands.js";
import { fileStamp, relativePath } from "../host/files.js";
import { foldersFrom } from "../host/project-folder.js";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import { formatFacts, type ReportSource, reportFlag, type TestReport } from "../model/results.js";
import { listed, quoted } from "../model/wording.js";
import { endOfOutput } from "../output/text.js";
import type { Project } from "../project/project.js";
import { anyFailed } from "./formats/format.js";
import { type LoadedReport, ReportCleaner, readReportFile } from "./report-file.js";

export interface ReportOptions {
  /** The reports to read, relative to the working directory. Default: the configured ones. */
  readonly reports?: readonly ReportSource[];
  /** Starts each report's command first. */
  readonly run?: boolean;
}

export interface GatheredReports {
  readonly reports: TestReport[];
  readonly warnings: Diagnostic[];
}

/** Reads the given reports, else the configured ones; with neither, there are none. */
export function gatherReports(project: Project, { reports = [], run }: ReportOptions): Promise<GatheredReports> {
  const configured = (project.configuration.reports ?? []).map((source) => ({ ...source, base: project.root }));
  const flagged = reports.map((source): RootedSource => {
    const given = { ...source, base: project.files.cwd, flag: reportFlag(source.adapter) };
    // A flag that names a configured report picks it, with its command.
    const same = source.command ? undefined : configured.find((each) => pathOf(each) === pathOf(given));
    return same ? { ...given, ...same, adapter: source.adapter } : given;
  });
  return gatherFrom(project, flagged.length > 0 ? flagged : configured, run);
}

export async function gatherFrom(
  project: Project,
  sources: readonly RootedSource[],
  run: boolean = false,
): Promise<GatheredReports> {
  const written = new Map<RootedSource, LoadedReport>();
  for (const [command, sharing] of groupBy(run ? sources : [], (source) => source.command)) {
    if (command === undefined) continue;
    for (const [source, read] of await runSources(project, command, sharing)) written.set(source, read);
  }
  const reads: LoadedReport[] = [];
  for (const source of sources) {
    reads.push(written.get(source) ?? (await readSource(project, source, filesOf(project, source))));
  }
  const unrun = sources
    .filter(({ flag, command }) => run && flag && command === undefined)
    .map((source) => diagnostic("report-not-run", undefined, { file: project.files.shown(pathOf(source)) }));
  return {
    reports: reads.map(({ report }) => report),
    warnings: [...unrun, ...reads.flatMap(({ warnings }) => warnings)],
  };
}

/** A source with the folder in which its path starts and its command runs. */
interface RootedSource extends ReportSource {
  readonly base: string;
  /** The flag that named it. Absent for a configured source. */
  readonly flag?: string;
}

function pathOf({ base, reportPath }: RootedSource): string {
  return resolve(base, reportPath.replaceAll("\\", "/"));
}

/** The files that are there now. A name that exists is never taken for a glob. */
function filesOf({ files }: Project, source: RootedSource): string[] {
  const path = pathOf(source);
  const kind = files.kind(path);
  if (kind === "file") return [path];
  if (kind === "folder")
    return files.glob(
      formatFacts[source.adapter].extensions.map((extension) => `**/*${extension}`),
      path,
    );
  if (!isGlob(source)) return [];
  // The folders that exist are no part of the pattern, whatever brackets their names have.
  const start = foldersFrom(path).find((folder) => files.kind(folder) === "folder") ?? source.base;
  return files.glob([relativePath(start, path)], start);
}

function isGlob({ reportPath }: RootedSource): boolean {
  return /[*?[{]/.test(reportPath);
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
    const inFolder = `the folder has none among its ${listed(formatFacts[format].extensions)} files`;
    throw inputError("no-report-matched", { label, looked: kind ? inFolder : "no file has such a name" });
  }
  const results = parts.flatMap((part) => part.results);
  const runErrors = parts.flatMap((part) => part.runErrors);
  return { report: { format, label, results, runErrors }, warnings: warnings.flat() };
}

function isOtherFile(error: unknown): boolean {
  return error instanceof InputError && error.diagnostics.every(({ code }) => code === "not-a-report");
}

const outputLines = 10;

/** Runs a command once, and reads what it wrote for each source that names it. */
async function runSources(
  project: Project,
  command: string,
  sources: readonly RootedSource[],
): Promise<Map<RootedSource, LoadedReport>> {
  const earlier = sources.flatMap((source) => filesOf(project, source));
  const stamps = new Map(earlier.map((path) => [path, fileStamp(path)]));
  const isLeftOver = (path: string): boolean => stamps.get(path) === fileStamp(path);
  // Some runners, and every shell redirect, fail where the folder is missing, as an ignored one is in a fresh clone.
  for (const source of sources) if (!isGlob(source)) project.files.makeFolder(dirname(pathOf(source)));
  const { runCommand } = await import("../host/commands.js");
  const run = await runCommand(project, command, { cwd: sources[0]?.base });
  const output = run.ok ? "" : endOfOutput(new ReportCleaner(project, project.root).message(run.output), outputLines);

  const reads = new Map<RootedSource, LoadedReport>();
  for (const source of sources) {
    const paths = filesOf(project, source);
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
    const [source, { report, warnings }] = first;
    const error = {
      message: `The command ${quoted(command)} ${run.ending}, which no failing test explains.\n${output}`.trim(),
    };
    reads.set(source, { report: { ...report, runErrors: [...report.runErrors, error] }, warnings });
  }
  return reads;
}

/** A runner exits with an error when a test fails. Being ended from outside is never explained by that. */
function explains(reads: readonly LoadedReport[], { exitCode, timedOut }: CommandResult): boolean {
  if (timedOut || exitCode === undefined) return false;
  return reads.some(({ report }) => anyFailed(report.results) || report.runErrors.length > 0);
}
