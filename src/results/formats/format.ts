import type { Diagnostic } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import type { Place } from "../../model/location.js";
import { chevronSeparator, type RunError, type TestResult, titleSeparator } from "../../model/results.js";

/** What one report file holds. Its paths and messages are still as the runner wrote them. */
export interface ParsedReport {
  readonly results: readonly TestResult[];
  readonly runErrors: readonly RunError[];
  readonly warnings?: readonly Diagnostic[];
  /** The day on which it says that its tests ran. */
  readonly date?: string;
}

/** What each file of this folder that is named after a format exports. */
export interface FormatReader {
  /** Whether a report is of this format, whatever it was said to be. */
  recognises(clues: Clues): boolean;
  /** Throws an `InputError` at `file` when the text is not a whole report of this format. */
  read(text: string, file: string): ParsedReport;
  /** What each result has once, if rows can be so short that the limit on bytes lets millions in. */
  readonly rowMark?: RegExp;
  /** Captures when the run began, if the format says so: as an ISO day, or in seconds since 1970. */
  readonly timeMark?: RegExp;
}

export interface Clues {
  readonly text: string;
  /** The tag of its root element, if it is XML. */
  readonly rootTag?: string;
  /** Its value, if it is one JSON document. */
  readonly json?: unknown;
}

export function isXml(text: string): boolean {
  return text.trimStart().startsWith("<");
}

export function anyFailed(results: readonly TestResult[]): boolean {
  return results.some(({ status }) => status === "fail");
}

export type Title = Pick<TestResult, "name" | "suite" | "ancestors" | "joined">;

export function titleIn(ancestors: readonly string[], name: string): Title {
  return { name, suite: ancestors.at(-1), ancestors };
}

/** For a runner that flattens a test's groups into its name: `Order > pay > charges once`. */
export function splitTitle(outer: readonly string[], flattened: string, separator: string = titleSeparator): Title {
  const parts = flattened.split(separator);
  if (parts.length === 1 || parts.length > limits.nesting) return titleIn(outer, flattened);
  return { ...titleIn([...outer, ...parts.slice(0, -1)], parts.at(-1) ?? flattened), joined: true };
}

/** `Order › charges once`. */
export function splitChevrons(outer: readonly string[], flattened: string): Title {
  return splitTitle(outer, flattened, chevronSeparator);
}

/** The name of a Go subtest, in whichever format. Go writes each space in it as an underscore. */
export const goSubtest = /^(?:Test|Fuzz|Benchmark)[^\s/]*\/\S*$/;

/** `TestCap` and `TestCap/gold` for `TestCap/gold/ten`. */
export function parentsOf(name: string): string[] {
  return Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index));
}

/** JavaScript runners list a test file as if it were the outermost group. "Next.js" and "loads a/b.js" are titles. */
export function isTestFile(group: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(group) && /^[^\s\\/]*[\\/]|(^|[\\/._-])(test|spec|cy|e2e)\.\w+$/.test(group);
}

/** `path:line` or `path:line:column`. */
export function parsePlace(text: string): Place {
  const [suffix = "", line, column] = /:(\d{1,9})(?::(\d{1,9}))?$/.exec(text) ?? [];
  return placeIn(text.slice(0, text.length - suffix.length), line, column);
}

/** Runners write 0, null or nothing for a line that they do not know. */
export function placeIn(file: string, line?: unknown, column?: unknown): Place {
  const known = (value: unknown): number | undefined =>
    Number.isSafeInteger(Number(value)) && Number(value) > 0 ? Number(value) : undefined;
  return { file, line: known(line), column: known(line) && known(column) };
}

/** The line of the test's own file at which a stack trace says that it failed. */
export function failurePlace(file: string, trace: string | undefined): Place | undefined {
  const name = `${file.split(/[\\/]/).at(-1)}:`;
  for (const frame of trace?.split("\n") ?? []) {
    const start = frame.lastIndexOf(name);
    if (start < 0 || /[^\s(\\/]/.test(frame.charAt(start - 1))) continue;
    const [, line, column] = /^(\d+)(?::(\d+))?/.exec(frame.slice(start + name.length)) ?? [];
    if (line) return placeIn(file, line, column);
  }
  return undefined;
}

/** The names of the rows that runners make up for a hook that failed, a crash or a file that did not load. */
const madeUpNames: readonly RegExp[] = [
  // JUnit, Gradle, Surefire, TestNG and PHPUnit
  /^(initializationError|executionError|classMethod|(before|after)(All|Class|Suite)|setUpBeforeClass|tearDownAfterClass)$/,
  // go-junit-report, gotestsum and Ginkgo
  /^(TestMain|\[(build|setup) failed\])$|^\[(Synchronized|Report)?(Before|After)Suite\]/,
  // mocha, jest-junit and bun
  /"(before|after) (all|each)" hook|Test execution failure: could be caused by test hooks|^\(unnamed\)$/,
  // unittest and bats
  /^(setUp|tearDown)(Class|Module)( \(.*\))?$|^(setup|teardown)_(file|suite)( failed)?$/,
];

/** Whether a row stands for a failure outside any test. No model names it, so as a row alone it would fail nothing. */
export function isMadeUpRow({ name, status, className = "" }: TestResult): boolean {
  if (status !== "fail") return false;
  if (className === "Test suite failed to run" || className === "unittest.loader._FailedTest") return true;
  // go-junit-report's, in a package. In a class it is somebody's test.
  if (name === "Failure") return /^\S*\/\S*$|^[a-z\d_.-]+$/.test(className);
  return madeUpNames.some((pattern) => pattern.test(name));
}

const outsideTests = " failed outside any test.";

function subjectOf({ name, className }: TestResult): string {
  return name.trim() || className || "A suite";
}

export function runErrorOf(row: TestResult): RunError {
  return { message: `${subjectOf(row)}${outsideTests} ${row.message ?? ""}`, location: row.location };
}

/** The failed rows that are not told again as one of these run errors. */
export function besidesRunErrors(failed: readonly TestResult[], runErrors: readonly RunError[]): TestResult[] {
  const told = new Set(runErrors.map(({ message }) => message.split(outsideTests, 1)[0]));
  return failed.filter((row) => !told.has(subjectOf(row)));
}
