import { posix } from "node:path";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { RunError, TestReport, TestResult } from "../model/results.js";
import { fitsTemplate, type PlacedTest, type TestFile } from "../model/source-tests.js";
import type { Project } from "../project/project.js";

/** What a file must hold for parsing it to be worth while. */
const mayCarryIds = /\bmark\.(?:test_?case|req|verifies|tag)|\brecord_property\b|@(?:[\w.]+\.)?(?:Tag|DisplayName)\b/i;

interface Tagged {
  readonly report: TestReport;
  readonly warnings: readonly Diagnostic[];
}

/** Adds the ids that JUnit XML leaves out: those in pytest's markers, and in JUnit 5's `@Tag` and `@DisplayName`. */
export async function withSourceTags(project: Project, report: TestReport): Promise<Tagged> {
  const named = report.format === "junit" ? report.results.flatMap(({ className }) => className ?? []) : [];
  const stems = new Set([...new Set(named)].filter((name) => !/\s/.test(name)).flatMap((name) => name.split(/[.$]/)));
  if (stems.size === 0) return { report, warnings: [] };
  const paths = (await project.inputs.paths()).filter(
    (path) => /\.(?:py|java)$/.test(path) && stems.has(posix.parse(path).name),
  );
  if (paths.length === 0) return { report, warnings: [] };

  const { findSourceTests } = await import("../codebase/source-tests.js");
  const withoutIds: string[] = [];
  const wanted = (path: string, text: string): boolean => {
    const isWanted = mayCarryIds.test(text);
    if (!isWanted) withoutIds.push(path);
    return isWanted;
  };
  const read = await findSourceTests(project, { paths, wanted, cache: project.cachesModels });
  const tests = read.flatMap(({ path, tests }) => tests.map((test) => ({ ...test, file: path })));
  const byClass = groupBy(tests, ({ className = "" }) => className.replace(/.*[.$]/, ""));
  const files = report.files.map((file) => {
    const reportPath = project.fromRoot(file.path);
    const firstRows = groupBy(
      file.results.filter(({ name }) => /^\[1\] |^repetition 1 of \d+$/.test(name)),
      ({ className }) => className,
    );
    const tagged = (result: TestResult): TestResult => {
      const className = dotted(result.className ?? "");
      const inClass = (byClass.get(className.replace(/.*\./, "")) ?? []).filter((test) =>
        `.${dotted(test.className ?? "")}`.endsWith(`.${className}`),
      );
      // Two services may each have a `tests/test_cart.py`. The one nearest to the report is meant.
      const rivals = inClass.length === 0 ? [] : withoutIds.filter((path) => mayHold(path, className));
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
  const { runErrors, warnings } = unparsed(project, read, report);
  return { report: { ...report, files, results: files.flatMap(({ results }) => results), runErrors }, warnings };
}

/** A file that does not parse may lose an id. Where that could hide a failure, the run counts as broken. */
function unparsed(
  project: Project,
  read: readonly TestFile[],
  report: TestReport,
): { runErrors: RunError[]; warnings: Diagnostic[] } {
  const [runErrors, warnings]: [RunError[], Diagnostic[]] = [[...report.runErrors], []];
  for (const { path, syntaxError } of read) {
    if (!syntaxError) continue;
    const own = report.results.filter(({ className = "" }) => mayHold(path, dotted(className)));
    const { line, column, detail } = syntaxError;
    const location = { file: project.files.shown(project.path(path)), line, column };
    if (own.length > 0) warnings.push(diagnostic("test-ids-unread", { detail }, location));
    if (own.some(({ status }) => status === "fail"))
      runErrors.push({ message: `a test in ${location.file} failed, and its ids could not be read`, location });
  }
  return { runErrors, warnings };
}

function dotted(className: string): string {
  return className.normalize().replaceAll("$", ".");
}

/** Whether the class is that of this file, or one in it. */
function mayHold(path: string, className: string): boolean {
  const module = `.${path.replace(/\.\w+$/, "").replaceAll("/", ".")}`;
  const parts = className.split(".");
  return parts.some((_, last) => module.endsWith(`.${parts.slice(0, last + 1).join(".")}`));
}

function sharedFolders(a: string, b: string): number {
  const others = b.split("/");
  return a.split("/").findIndex((part, index) => part !== others[index]);
}

/** pytest and Surefire name the method, with any parameters after it. Gradle gives the display name, or only a row's. */
function sourcesOf({ name: written, status }: TestResult, tests: readonly PlacedTest[]): PlacedTest[] {
  const name = written.normalize();
  const method = /^[\p{L}\p{N}_$]+(?=$|[[({])/u.exec(name)?.[0];
  const namesItsRows = ({ rowName = "%s" }: PlacedTest): boolean => rowName !== "%s" && fitsTemplate(rowName, name);
  const ways = [
    (test: PlacedTest) => test.name.normalize() === method,
    (test: PlacedTest) => test.displayName?.normalize() === name,
    // JUnit's `ReplaceUnderscores`, which puts any parameters in brackets.
    (test: PlacedTest) => test.name.normalize().replaceAll("_", " ") === name.replace(/ \(.*\)$/, ""),
    (test: PlacedTest) => status === "pass" && !isNumbered(name) && namesItsRows(test),
    // Not a test that is inherited from another file, whose method is named all the same.
    (test: PlacedTest) => test.rowName !== undefined && method === undefined && fitsTemplate(test.rowName, name),
    namesItsRows,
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
