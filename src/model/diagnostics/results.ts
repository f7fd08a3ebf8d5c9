import { adapterFacts, type ReportAdapter, reportFlag } from "../results.js";
import { abridged, counted, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export const resultDiagnostics = {
  "no-report": error(
    "A command needs test results, and no report was given or configured.",
    () =>
      'No test report was given. Pass one, such as --from-junit report.xml, or set "reports" in verification.config.json.',
  ),
  "no-report-matched": error(
    "A folder or glob given as a report holds no report.",
    ({ label, looked }: { label: string; looked: string }) =>
      `${label} matches no report: ${looked}. Run the tests first, or correct the path.`,
  ),
  "empty-report": error(
    "A report file has no content.",
    () => "The test report is empty. The run may have crashed before writing it; run the tests again.",
  ),
  "malformed-report": error(
    "A report is cut off, or breaks the rules of its format.",
    ({ cause }: { cause: string }) => `The test report is malformed: ${cause}.`,
  ),
  "too-many-results": error(
    "One report file holds more results than the limit.",
    ({ limit }: { limit: number }) =>
      `The test report has more results than the limit of ${limit.toLocaleString("en-US")}. Leave out the tests that the model does not name.`,
  ),
  "not-a-report": error(
    "A file is not a test report of any format that Throughline reads.",
    ({ format, cause }: { format?: ReportAdapter; cause: string }) =>
      `This is not ${format ? adapterFacts[format].name : "a test report"}: ${cause}.`,
  ),
  "wrong-report-format": error(
    "A report was given under the flag or adapter of another format.",
    ({ given, actual }: { given: ReportAdapter; actual: ReportAdapter }) =>
      `This is ${adapterFacts[actual].name}, not ${adapterFacts[given].name}. Pass it with ${reportFlag(actual)}, or configure it with the adapter ${quoted(actual)}.`,
  ),
  "report-not-written": error(
    "Under `--run`, a command did not write its report. One left from an earlier run is never read in its place.",
    ({ command, ending, leftOver, output }: { command: string; ending: string; leftOver: boolean; output: string }) =>
      `The command ${quoted(command)} ${ending} and did not write this report.${leftOver ? " What is there is from an earlier run, and was not read. A build tool may have skipped tests that it thinks up to date." : ""} Check that it writes to this path.${output && ` Its output ended:\n${output}`}`,
  ),
  "report-not-run": warning(
    "`--run` was given with a report flag, and no command is configured for that report.",
    () =>
      "--run started no tests for this report, so it was read as it is. To have it written first, configure it with a command.",
  ),
  "stale-reports-ignored": warning(
    "Under `--run`, some files of a folder or glob were left from an earlier run.",
    ({ files }: { files: readonly string[] }) =>
      `Left out ${counted(files.length, "report")} that this run did not write: ${abridged(files)}.`,
  ),
  "other-file-ignored": warning(
    "A folder of reports also holds a file that is not one.",
    () => "This file is in a folder of reports but is not one, and was left out.",
  ),
  "log-lines-in-report": warning(
    "A JSON report has other output before or after it.",
    ({ count }: { count: number }) =>
      `Passed over ${counted(count, "line")} of other output around the JSON report. Have the runner write the report to a file of its own.`,
  ),
};
