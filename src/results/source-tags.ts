import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { RunError, TestReport, TestResult } from "../model/results.js";
import { fitsTemplate, type TestFile } from "../model/source-tests.js";
import type { Project } from "../project/project.js";
import { isCalled, lastPart, mayHold, readClasses, sharedFolders, type TestOfClass } from "./test-classes.js";

interface Tagged {
  readonly report: TestReport;
  readonly warnings: readonly Diagnostic[];
}

/** Adds the ids that JUnit XML leaves out: those in pytest's markers, and in JUnit 5's `@Tag` and `@DisplayName`. */
export async function withSourceTags(project: Project, report: TestReport): Promise<Tagged> {
  const named = report.format === "junit" ? report.results.flatMap(({ className }) => className ?? []) : [];
  const classNames = [...new Set(named)].filter((name) => !/\s/.test(name));
  if (classNames.length === 0) return { report, warnings: [] };
  const { tests, withIds, unparsed } = await readClasses(project, classNames);
  if (withIds.length === 0) return { report, warnings: [] };

  const byClass = groupBy(tests, ({ className = "" }) => lastPart(className));
  const files = report.files.map((file) => {
    const reportPath = project.fromRoot(file.path);
    const firstRows = groupBy(
      file.results.filter(({ name }) => /^\[1\] |^repetition 1 of \d+$/.test(name)),
      ({ className }) => className,
    );
    const tagged = (result: TestResult): TestResult => {
      const { className = "" } = result;
      const inClass = (byClass.get(lastPart(className)) ?? []).filter((test) =>
        isCalled(test.className ?? "", className),
      );
      // Two services may each have a `tests/test_cart.py`. The one nearest to the report is meant.
      const rivals = inClass.length === 0 ? [] : unparsed.filter((path) => mayHold(path, className));
      const nearest = Math.max(
        ...[...inClass.map((test) => test.file), ...rivals].map((path) => sharedFolders(path, reportPath)),
      );
      const isNearest = (path: string): boolean => sharedFolders(path, reportPath) === nearest;
      const sources = sourcesOf(
        result,
        inClass.filter((test) => isNearest(test.file)),
      );
      // Each test has one first row. With as many of those as tests, all have run, and a failure of any fails each.
      const enabled = sources.filter(({ skipped }) => !skipped);
      const allRan = isNumbered(result.name) && firstRows.get(result.className)?.length === enabled.length;
      const candidates = allRan ? [enabled.flatMap(({ tags }) => tags)] : sources.map(({ tags }) => tags);
      return withTags(result, [...candidates, ...rivals.filter(isNearest).map(() => [])]);
    };
    return { ...file, results: file.results.map(tagged) };
  });
  const { runErrors, warnings } = syntaxErrors(project, withIds, report);
  return { report: { ...report, files, results: files.flatMap(({ results }) => results), runErrors }, warnings };
}

/** A file that does not parse may lose an id. Where that could hide a failure, the run counts as broken. */
function syntaxErrors(
  project: Project,
  read: readonly TestFile[],
  report: TestReport,
): { runErrors: RunError[]; warnings: Diagnostic[] } {
  const [runErrors, warnings]: [RunError[], Diagnostic[]] = [[...report.runErrors], []];
  for (const { path, syntaxError } of read) {
    if (!syntaxError) continue;
    const own = report.results.filter(({ className = "" }) => mayHold(path, className));
    const { line, column, detail } = syntaxError;
    const location = { file: project.files.shown(project.path(path)), line, column };
    if (own.length > 0) warnings.push(diagnostic("test-ids-unread", { detail }, location));
    if (own.some(({ status }) => status === "fail"))
      runErrors.push({ message: `a test in ${location.file} failed, and its ids could not be read`, location });
  }
  return { runErrors, warnings };
}

/** pytest and Surefire name the method, with any parameters after it. Gradle gives the display name, or only a row's. */
function sourcesOf({ name: written, status }: TestResult, tests: readonly TestOfClass[]): TestOfClass[] {
  const name = written.normalize();
  const method = /^[\p{L}\p{N}_$]+(?=$|[[({])/u.exec(name)?.[0];
  const namesItsRows = ({ rowName = "%s" }: TestOfClass): boolean => rowName !== "%s" && fitsTemplate(rowName, name);
  const ways = [
    (test: TestOfClass) => test.name.normalize() === method,
    (test: TestOfClass) => test.displayName?.normalize() === name,
    // JUnit's `ReplaceUnderscores`, which puts any parameters in brackets.
    (test: TestOfClass) => test.name.normalize().replaceAll("_", " ") === name.replace(/ \(.*\)$/, ""),
    (test: TestOfClass) => status === "pass" && !isNumbered(name) && namesItsRows(test),
    // Not a test that is inherited from a library, whose method is named all the same.
    (test: TestOfClass) => test.rowName !== undefined && method === undefined && fitsTemplate(test.rowName, name),
    namesItsRows,
    (test: TestOfClass) => test.name === "",
  ];
  return ways.map((fits) => tests.filter(fits)).find((found) => found.length > 0) ?? [];
}

/** What JUnit calls a row of a parameterised or repeated test that has no `name` of its own. */
function isNumbered(name: string): boolean {
  return /^\[\d+\] |^repetition \d+ of \d+$/.test(name);
}

/** Where it could be any of several tests, a pass counts only for what all of them carry, and anything else for each. */
function withTags(result: TestResult, candidates: readonly (readonly string[])[]): TestResult {
  const found = candidates
    .flat()
    .filter((tag) => result.status !== "pass" || candidates.every((tags) => tags.includes(tag)));
  return found.length === 0 ? result : { ...result, tags: [...new Set([...(result.tags ?? []), ...found])] };
}
