import { join } from "node:path";
import { writtenAt } from "../host/files.js";
import { pathOf, type ReportPlace, reportFiles } from "../host/report-files.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, inputError } from "../model/diagnostic.js";
import { describeChanges, type InputChange } from "../model/fingerprint.js";
import { type Admission, admit, type FreshnessOptions } from "../model/gate.js";
import { compareText } from "../model/location.js";
import { type ReportFile, type RunError, stampSuffix, type TestReport } from "../model/results.js";
import type { ReportProvenance } from "../model/verification.js";
import { abridged, counted, daysBetween } from "../model/wording.js";
import { linesOf } from "../output/text.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import { readReportFile } from "./report-file.js";
import { configuredSources, isOtherFile } from "./sources.js";
import { type CheckedStamp, checkStamps, writeStamps } from "./stamps.js";

export interface ReportsFreshness extends Omit<Admission, "refusal"> {
  readonly provenance: readonly ReportProvenance[];
  /** The files whose passes verify nothing, each with the reason. */
  readonly refused: ReadonlyMap<ReportFile, string>;
  /** The failures of commands that stamps remember. */
  readonly runErrors: readonly RunError[];
  readonly warnings: readonly Diagnostic[];
}

/** Holds each report to its stamp, and decides whether it counts. */
export async function checkFreshness(
  project: Project,
  reports: readonly Pick<TestReport, "files" | "inputs">[],
  options: FreshnessOptions,
): Promise<ReportsFreshness> {
  const checked: (CheckedStamp & { readonly file: ReportFile })[] = [];
  for (const { files, inputs } of reports) {
    const stamps = await checkStamps(
      project,
      files.map(({ path }) => path),
      inputs,
    );
    for (const [index, file] of files.entries())
      checked.push({ path: file.path, sameReport: false, ...stamps[index], file });
  }
  checked.sort((a, b) => compareText(a.path, b.path));

  const refused = new Map<ReportFile, string>();
  const admissions: Admission[] = [];
  const warnings: Diagnostic[] = [];
  // Files with one cause share one sentence, since a folder may hold hundreds.
  for (const alike of groupBy(checked, ({ changes }) => changes && describeChanges(changes)).values()) {
    const [first, ...others] = [...new Set(alike.map(({ path }) => project.files.shown(path)))];
    const name = others.length === 0 ? `${first}` : `${first} (like ${abridged(others, 2)})`;
    const { changes } = alike[0] ?? {};
    const admission = admit(name, changes, "Run the tests with --run, or run them and then `ddd stamp`", options);
    admissions.push(admission);
    if (admission.refusal) for (const { file } of alike) refused.set(file, admission.refusal);
    else if (!changes) {
      const [date] = alike.flatMap(({ file }) => file.date ?? []).sort();
      const days = date === undefined ? undefined : Math.floor(daysBetween(date, project.now()));
      warnings.push(diagnostic("unstamped-report", { name, date, days }));
    }
  }
  const broken = new Set(checked.flatMap(({ stamp, sameReport }) => (sameReport && stamp?.brokenRun) || []));
  return {
    provenance: uniqueBy(checked, ({ path }) => path).map((each) => provenanceOf(project, each)),
    refused,
    runErrors: [...broken].map((message) => ({ message })),
    gateFailures: admissions.flatMap(({ gateFailures }) => gateFailures),
    optOuts: admissions.flatMap(({ optOuts }) => optOuts),
    warnings,
  };
}

/** What has changed since a report was stamped. Nothing if it has no stamp, or was written again since. */
export async function changesSinceStamp(project: Project, path: string): Promise<readonly InputChange[]> {
  const owner = configuredSources(project).find((source) => reportFiles(project.files, source).includes(path));
  const [checked] = await checkStamps(project, [path], owner?.inputs);
  return (checked?.sameReport && checked.changes) || [];
}

function provenanceOf(project: Project, { path: report, stamp, changes }: CheckedStamp): ReportProvenance {
  const path = project.fromRoot(report);
  if (!changes) return { path, freshness: "unstamped" };
  const commit = stamp?.commit ?? undefined;
  if (changes.length === 0) return { path, freshness: "fresh", commit };
  return { path, freshness: "stale", commit, changed: changes.map(({ name }) => name) };
}

export interface StampOptions extends ProjectOptions {
  /** Files, folders or globs. Default: the configured reports. */
  readonly reports?: readonly string[];
}

export interface StampReport {
  readonly version: 1;
  readonly stamped: readonly { readonly report: string; readonly stamp: string; readonly inputs: number }[];
}

/** Vouches that reports made some other way are about the files as they are. If one cannot be, it stamps none. */
export async function stampReports(options: StampOptions = {}): Promise<StampReport> {
  const project = await openProject(options);
  const { files, inputs } = project;
  const configured = configuredSources(project);
  const given = options.reports?.map((reportPath): ReportPlace => ({ base: files.cwd, reportPath })) ?? [];
  const places = given.length > 0 ? given : configured;
  if (places.length === 0)
    throw inputError("invalid-usage", { cause: "Name the reports to stamp, or configure some." });

  const reports: string[] = [];
  for (const place of places) reports.push(...(await reportsAt(project, place)));
  inputs.leaveOut(reports);
  const owners = new Map(configured.flatMap((source) => reportFiles(files, source).map((path) => [path, source])));
  const runs = groupBy(new Set(reports), (path) => owners.get(path)?.inputs);
  const pending = [];
  for (const [globs, paths] of runs) {
    const stamps = await checkStamps(project, paths, globs);
    const sources = (await inputs.paths(globs)).map((path) => ({ path, at: writtenAt(join(project.root, path)) }));
    const unsure = stamps.filter(({ changes }) => changes?.length !== 0);
    for (const stamp of unsure) refuseIfOlder(project, stamp, sources);
    pending.push({ paths, unsure, fingerprint: await inputs.fingerprint(globs) });
  }

  const stamped: StampReport["stamped"][number][] = [];
  for (const { paths, unsure, fingerprint } of pending) {
    // A stamp that is fresh stays, with what it remembers of its run.
    await writeStamps(
      project,
      unsure.map(({ path }) => path),
      fingerprint,
    );
    const count = Object.keys(fingerprint).length;
    for (const path of paths)
      stamped.push({ report: files.shown(path), stamp: files.shown(path + stampSuffix), inputs: count });
  }
  return { version: 1, stamped };
}

/** What is stamped is no input of any report, so nothing but a report may be. */
async function reportsAt(project: Project, place: ReportPlace): Promise<string[]> {
  const path = pathOf(place);
  const found: string[] = [];
  for (const each of reportFiles(project.files, place)) {
    try {
      await readReportFile(project, each, place.adapter);
      found.push(each);
    } catch (error) {
      if (project.files.kind(path) !== "folder" || !isOtherFile(error)) throw error;
    }
  }
  if (found.length > 0) return found;
  throw inputError("no-report-matched", { label: project.files.shown(path), looked: "run the tests first" });
}

function refuseIfOlder(
  { files }: Project,
  { path, sameReport, changes = [] }: CheckedStamp,
  inputs: readonly { readonly path: string; readonly at: number }[],
): void {
  const written = writtenAt(path);
  const newer = inputs.filter(({ at }) => at > written).map((input) => input.path);
  // Deleting or moving an input leaves no newer file, but the last stamp shows it.
  const unrun = sameReport && written <= writtenAt(path + stampSuffix);
  const later = newer.length > 0 || !unrun ? newer : changes.map(({ name }) => name);
  if (later.length > 0) throw inputError("report-older-than-inputs", { later }, { file: files.shown(path) });
}

export function renderStamps({ stamped }: StampReport): string {
  return linesOf(stamped.map(({ report, inputs }) => `Stamped ${report} for ${counted(inputs, "input")}.`));
}
