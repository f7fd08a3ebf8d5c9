import type { Place } from "./location.js";

/** The formats of test reports: what messages call each, what `--help` says, and what is read from a folder. */
export const formatFacts = {
  results: { name: "a results document", help: "a results document", extensions: [".json"] },
  vitest: { name: "a vitest or jest JSON report", help: "vitest or jest JSON", extensions: [".json"] },
  playwright: { name: "a Playwright JSON report", help: "Playwright JSON", extensions: [".json"] },
  junit: { name: "a JUnit XML report", help: "JUnit XML", extensions: [".xml"] },
  trx: { name: "a TRX report", help: ".NET TRX", extensions: [".trx"] },
  tap: { name: "a TAP stream", help: "TAP", extensions: [".tap"] },
  ctrf: { name: "a CTRF report", help: "CTRF JSON", extensions: [".json"] },
  cucumber: { name: "a Cucumber report", help: "Cucumber messages or JSON", extensions: [".ndjson", ".json"] },
  go: { name: "the output of go test -json", help: "go test -json", extensions: [".json", ".jsonl", ".ndjson"] },
} as const;

export type ReportFormat = keyof typeof formatFacts;
export const reportFormats = Object.keys(formatFacts) as readonly ReportFormat[];

/** The reports that say how good the tests are, and not how they came out. */
export const measurementFacts = {
  mutation: {
    name: "a mutation report",
    help: "Stryker's JSON, from JavaScript, .NET or Scala",
    extensions: [".json"],
  },
  coverage: {
    name: "a coverage report",
    help: "LCOV, Cobertura, JaCoCo or a Go cover profile",
    extensions: [".info", ".lcov", ".xml", ".out"],
  },
} as const;

export type MeasurementFormat = keyof typeof measurementFacts;
export const measurementFormats = Object.keys(measurementFacts) as readonly MeasurementFormat[];

export type ReportAdapter = ReportFormat | MeasurementFormat;
export const adapterFacts = { ...formatFacts, ...measurementFacts };

export function isMeasurement(adapter: ReportAdapter): adapter is MeasurementFormat {
  return adapter in measurementFacts;
}

export type TestStatus = "pass" | "fail" | "skip";

/** One executed leaf test, whatever ran it. */
export interface TestResult {
  readonly name: string;
  readonly status: TestStatus;
  /** The innermost group. */
  readonly suite?: string;
  /** Every enclosing group, outermost first. */
  readonly ancestors?: readonly string[];
  /** The runner joined groups and title with ` > `, so the last `ancestors` may be the start of the title. */
  readonly joined?: boolean;
  readonly className?: string;
  /** The Playwright project that the report wrote before the title, as `[chromium] `. */
  readonly project?: string;
  /** The runner's tags, without a leading `@`. */
  readonly tags?: readonly string[];
  /** Test cases that the runner says it verifies: JUnit's `testCase` property. */
  readonly testCases?: readonly string[];
  /** It was retried, and this is the final outcome. */
  readonly flaky?: boolean;
  readonly message?: string;
  readonly location?: Place;
}

/** Where a result's test is, as far as its report shows. Paths start at the project root. */
export interface Origin {
  /** The test's file as the report gives it. */
  readonly given?: string;
  /** The files of the project that this may mean: several if it is relative to an unknown package. */
  readonly files: readonly string[];
  readonly report: string;
  /** The folder of the package that holds the report, else `.`. A test with no known file is taken to be in it. */
  readonly package: string;
}

export type OriginOf = (result: TestResult) => Origin;

/** The run broke outside any test: a file that did not load, a failed hook, a crashed host. */
export interface RunError {
  readonly message: string;
  readonly location?: Place;
}

/** What one flag or configured source gave, over all the files that it matched. A measurement has no results. */
export interface TestReport {
  readonly format: ReportAdapter;
  /** How the user named it: `--from-vitest unit.json`, or the path alone when it is configured. */
  readonly label: string;
  readonly results: readonly TestResult[];
  readonly runErrors: readonly RunError[];
  readonly files: readonly ReportFile[];
  /** The source's own `inputs`. */
  readonly inputs?: readonly string[];
}

export interface ReportFile {
  /** Absolute. */
  readonly path: string;
  readonly results: readonly TestResult[];
  /** The day on which it says that its tests ran: `2024-05-01`. */
  readonly date?: string;
}

/** A report's stamp lies beside it, under its name with this added. */
export const stampSuffix = ".stamp.json";

/** Where a report is, and optionally the command that writes it. */
export interface ReportSource {
  readonly adapter: ReportAdapter;
  /** A file, a folder or a glob. */
  readonly reportPath: string;
  readonly command?: string;
  /** Globs, from the project root, of the files that its tests rest on. Default: all but specifications and prose. */
  readonly inputs?: readonly string[];
}

/** The flag that takes a report of this format. */
export function reportFlag(format: ReportAdapter): string {
  return format === "results" ? "--results" : `--from-${format}`;
}

export const titleSeparator = " > ";
/** What Playwright and AVA put in its place. */
export const chevronSeparator = " › ";

/** A title that was put together from the parts of a joined one, whichever separator the runner had between them. */
export function joinedSpellings(title: string): string[] {
  return title.includes(titleSeparator) ? [title, title.replaceAll(titleSeparator, chevronSeparator)] : [title];
}

/**
 * Each name and innermost group that a result can stand for, the shortest name first. There are several only when it
 * is `joined`: `Order > a > b` is the test "b" in "a", or the test "a > b" in "Order".
 */
export function titleReadings({
  name,
  suite,
  ancestors = [],
  joined,
}: TestResult): Pick<TestResult, "name" | "suite">[] {
  const readings = [{ name, suite }];
  for (let start = joined ? ancestors.length - 1 : -1; start >= 0; start--) {
    readings.push({ name: [...ancestors.slice(start), name].join(titleSeparator), suite: ancestors[start - 1] });
  }
  return readings;
}
