import { dirname } from "node:path";
import { type CommandResult, runCommand } from "../host/commands.js";
import { fileStamp } from "../host/files.js";
import { diagnostic, inputError } from "../model/diagnostic.js";
import { quoted } from "../model/wording.js";
import { endOfOutput } from "../output/text.js";
import type { Project } from "../project/project.js";
import { Localiser } from "./localiser.js";
import { anyFailed } from "./readers/reading.js";
import type { ReadReport } from "./report-file.js";
import { filesOf, isGlob, pathOf, type RootedSource, readSource } from "./report-source.js";

const outputLines = 10;

/** Runs a command once, and reads what it wrote for each source that names it. */
export async function runSources(
  project: Project,
  command: string,
  sources: readonly RootedSource[],
): Promise<Map<RootedSource, ReadReport>> {
  const earlier = sources.flatMap((source) => filesOf(project, source));
  const stamps = new Map(earlier.map((path) => [path, fileStamp(path)]));
  const isLeftOver = (path: string): boolean => stamps.get(path) === fileStamp(path);
  // Some runners, and every shell redirect, fail where the folder is missing, as an ignored one is in a fresh clone.
  for (const source of sources) if (!isGlob(source)) project.files.makeFolder(dirname(pathOf(source)));
  const run = await runCommand(project, command, { cwd: sources[0]?.base });
  const output = run.ok ? "" : endOfOutput(new Localiser(project, project.root).message(run.output), outputLines);

  const reads = new Map<RootedSource, ReadReport>();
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
function explains(reads: readonly ReadReport[], { exitCode, timedOut }: CommandResult): boolean {
  if (timedOut || exitCode === undefined) return false;
  return reads.some(({ report }) => anyFailed(report.results) || report.runErrors.length > 0);
}
