import { resolve } from "node:path";
import { relativePath } from "../host/files.js";
import { foldersFrom } from "../host/project-folder.js";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import type { ReportFormat, ReportSource, TestReport } from "../model/results.js";
import { listed } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { type ReadReport, readReportFile } from "./report-file.js";

/** A source with the folder that its path starts at. */
export interface RootedSource extends ReportSource {
  readonly base: string;
  /** The flag that named it. Absent for a configured source. */
  readonly flag?: string;
}

/** What is read from a folder. */
const extensions: Readonly<Record<ReportFormat, readonly string[]>> = {
  results: [".json"],
  vitest: [".json"],
  playwright: [".json"],
  junit: [".xml"],
  trx: [".trx"],
  tap: [".tap"],
  ctrf: [".json"],
  cucumber: [".ndjson", ".json"],
};

export function pathOf({ base, reportPath }: RootedSource): string {
  return resolve(base, reportPath.replaceAll("\\", "/"));
}

/** The files that are there now. A name that exists is never taken for a glob. */
export function filesOf({ files }: Project, source: RootedSource): string[] {
  const path = pathOf(source);
  const kind = files.kind(path);
  if (kind === "file") return [path];
  if (kind === "folder")
    return files.glob(
      extensions[source.adapter].map((extension) => `**/*${extension}`),
      path,
    );
  if (!isGlob(source)) return [];
  // The folders that exist are no part of the pattern, whatever brackets their names have.
  const start = foldersFrom(path).find((folder) => files.kind(folder) === "folder") ?? source.base;
  return files.glob([relativePath(start, path)], start);
}

export function isGlob({ reportPath }: RootedSource): boolean {
  return /[*?[{]/.test(reportPath);
}

/** Reads the files of one source as one report. */
export async function readSource(
  project: Project,
  source: RootedSource,
  paths: readonly string[],
): Promise<ReadReport> {
  const { adapter: format, flag } = source;
  const path = pathOf(source);
  const label = `${flag ? `${flag} ` : ""}${project.files.shown(path)}`;
  const kind = project.files.kind(path);
  if (kind === "file" || (!kind && !isGlob(source))) {
    const { report, warnings } = await readReportFile(project, path, format);
    return { report: { ...report, label }, warnings };
  }

  const parts: TestReport[] = [];
  const warnings: (readonly Diagnostic[])[] = [];
  for (const each of paths) {
    try {
      const read = await readReportFile(project, each, format);
      parts.push(read.report);
      warnings.push(read.warnings);
    } catch (error) {
      // Runners keep summaries of their own beside the reports. A damaged report is never passed over.
      if (kind !== "folder" || !isOtherFile(error)) throw error;
      warnings.push([diagnostic("other-file-ignored", undefined, { file: project.files.shown(each) })]);
    }
  }
  if (parts.length === 0) {
    const inFolder = `the folder has none among its ${listed(extensions[format])} files`;
    throw inputError("no-report-matched", { label, looked: kind ? inFolder : "no file has such a name" });
  }
  const results = parts.flatMap((part) => part.results);
  const runErrors = parts.flatMap((part) => part.runErrors);
  return { report: { format, label, results, runErrors }, warnings: warnings.flat() };
}

function isOtherFile(error: unknown): boolean {
  return error instanceof InputError && error.diagnostics.every(({ code }) => code === "not-a-report");
}
