import { type Diagnostic, inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import type { ReportFormat, TestReport } from "../model/results.js";
import type { Project } from "../project/project.js";
import { Localiser } from "./localiser.js";
import { detectFormat } from "./readers/detect.js";
import { readReport } from "./readers/read-report.js";

export interface ReadReport {
  readonly report: TestReport;
  readonly warnings: readonly Diagnostic[];
}

/** Reads one report file. With no format stated, its content decides. */
export async function readReportFile(project: Project, path: string, stated?: ReportFormat): Promise<ReadReport> {
  const file = project.files.shown(path);
  const text = project.files.readText(path, "test report", limits.reportBytes);
  const format = stated ?? detectFormat(text);
  if (!format) throw inputError("not-a-report", { cause: "it is cut off, or in no format that can be read" }, { file });
  const { results, runErrors, warnings = [] } = await readReport(format, text, file);
  // `ddd results --json` prints shown paths, and they must read back the same.
  const localiser = new Localiser(project, format === "results" ? project.files.cwd : project.root);
  const report: TestReport = {
    format,
    label: file,
    results: results.map((result) => localiser.result(result)),
    runErrors: runErrors.map((error) => localiser.runError(error)),
  };
  return { report, warnings };
}
