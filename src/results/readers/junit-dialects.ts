import { type TestResult, titleSeparator } from "../../model/results.js";
import { splitChevrons, splitTitle, type Title, titleIn } from "./titles.js";

/** vitest and Playwright name a suite after its file, and join a test's groups and title into its name. */
export function titleInFile(name: string, groups: readonly string[]): Title {
  return name.includes(titleSeparator) ? splitTitle(groups, name) : splitChevrons(groups, name);
}

/** JUnit XML has one `name` and one `classname`, and each runner fits a test's groups and title into them its own way. */
export function titleInClass(name: string, className: string | undefined, groups: readonly string[]): Title {
  const group = groups.at(-1);
  if (group === undefined) return { name, suite: className };
  // mocha-junit-reporter has the title in `classname`, and in `name` after its groups.
  if (className && ` ${name}`.endsWith(` ${group} ${className}`)) return titleIn(groups, className);
  // jest-junit has the groups and the title in both.
  if (name === className && name.startsWith(`${group} `)) return titleIn(groups, name.slice(group.length + 1));
  return titleIn(groups, name);
}

/** mocha's xunit reporter and pytest put a whole run in one suite that is named after themselves. */
export function isRunnerName(suite: string): boolean {
  return suite === "Mocha Tests" || suite === "pytest";
}

/** The rows that JUnit, Gradle, Surefire, go-junit-report and mocha make up for a failure outside any test. */
const madeUpName =
  /^(|initializationError|executionError|classMethod|TestMain|\[(build|setup) failed\])$|"(before|after) (all|each)" hook/;

/**
 * Whether a row stands for a file that did not load or a hook that failed. No declared test has its name, so as a row
 * alone it would fail nothing. vitest names such a row after the file or the group, below that group's own rows.
 */
export function isBrokenRun(row: TestResult, file: string | undefined, groupsAbove: ReadonlySet<string>): boolean {
  if (row.status !== "fail") return false;
  if (madeUpName.test(row.name) || row.className === "Test suite failed to run") return true;
  if (row.message?.startsWith("collection failure")) return true;
  return row.suite === undefined && (groupsAbove.has(row.name) || row.name === file);
}
