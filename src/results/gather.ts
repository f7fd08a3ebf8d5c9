import { groupBy } from "../model/collections.js";
import type { Diagnostic } from "../model/diagnostic.js";
import { type ReportSource, reportFlag, type TestReport } from "../model/results.js";
import type { Project } from "../project/project.js";
import type { ReadReport } from "./report-file.js";
import { filesOf, type RootedSource, readSource } from "./report-source.js";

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
  const flagged = reports.map((source) => ({ ...source, flag: reportFlag(source.adapter) }));
  if (flagged.length > 0) return gatherFrom(project, project.files.cwd, flagged, run);
  return gatherFrom(project, project.root, project.configuration.reports ?? [], run);
}

/** `base` is where the sources' paths start and their commands run. */
export async function gatherFrom(
  project: Project,
  base: string,
  given: readonly Omit<RootedSource, "base">[],
  run: boolean = false,
): Promise<GatheredReports> {
  const sources = given.map((source): RootedSource => ({ ...source, base }));
  const written = new Map<RootedSource, ReadReport>();
  for (const [command, sharing] of groupBy(run ? sources : [], (source) => source.command)) {
    if (command === undefined) continue;
    const { runSources } = await import("./run-sources.js");
    for (const [source, read] of await runSources(project, command, sharing)) written.set(source, read);
  }
  const reads: ReadReport[] = [];
  for (const source of sources) {
    reads.push(written.get(source) ?? (await readSource(project, source, filesOf(project, source))));
  }
  return { reports: reads.map(({ report }) => report), warnings: reads.flatMap(({ warnings }) => warnings) };
}
