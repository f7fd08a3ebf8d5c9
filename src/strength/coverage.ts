import { posix } from "node:path";
import { appendTo } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import { type CodeCoverage, percentOf } from "../model/verification.js";
import type { NamedCode } from "../project/named-code.js";
import type { Project } from "../project/project.js";
import { holds, Placed, sizeOf } from "./placed.js";
import { parseCoverage } from "./reports/coverage-formats.js";
import { SourcePaths } from "./reports/source-paths.js";
import { joinedSpans, type Naming, type Span, type Subject } from "./subjects.js";
import { type NamedTest, type TestsByTestCase, testsOf } from "./test-names.js";

/** A line that can run. Its file is from the project root. */
interface Line {
  readonly file: string;
  readonly line: number;
  ran: boolean;
  /** Empty unless the report has a record for each test. */
  readonly ranBy: NamedTest[];
}

export interface CoverageRun {
  readonly lines: readonly Line[];
  readonly tests: readonly NamedTest[];
  readonly warnings: readonly Diagnostic[];
}

/** Several reports make one: a line ran if any of them says so. */
export async function readCoverage(project: Project, reports: readonly string[]): Promise<CoverageRun> {
  const lines = new Map<string, Line>();
  const tests = new Map<string | undefined, NamedTest>();
  const warnings: Diagnostic[] = [];
  for (const report of reports) {
    const text = project.files.readText(report, "coverage report", limits.reportBytes);
    const { files, folders } = parseCoverage(text, project.files.shown(report));
    const found = (await SourcePaths.of(project, report, folders)).match(files.map((each) => [each.path, each]));
    warnings.push(...found.warnings);
    for (const [file, { test: name, lines: listed }] of found.matched) {
      if (name !== undefined && !tests.has(name)) tests.set(name, { name });
      const test = tests.get(name);
      for (const [number, ran] of listed) {
        const line = lines.get(`${number} ${file}`) ?? { file, line: number, ran, ranBy: [] };
        lines.set(`${number} ${file}`, line);
        line.ran ||= ran;
        if (ran && test) line.ranBy.push(test);
      }
    }
  }
  return { lines: [...lines.values()], tests: [...tests.values()], warnings };
}

export interface Shares {
  readonly coverages: ReadonlyMap<string, CodeCoverage>;
  readonly warnings: readonly Diagnostic[];
}

/** For each requirement that names code, how much of it ran: under its own tests, if the report tells them apart. */
export function scoreCoverage(subjects: readonly Subject[], run: CoverageRun, joined: TestsByTestCase): Shares {
  const lines = new Placed(run.lines);
  const countRan = lines.counter(({ ran }) => ran);
  const byTest = new Map<NamedTest, number[]>();
  for (const [index, { ranBy }] of lines.items.entries()) for (const test of ranBy) appendTo(byTest, test, index);
  const languages = new Set(run.lines.map(({ file }) => posix.extname(file)));

  /** The first line of a declaration runs when its file is loaded, which is not the code running. */
  const bodyOf = (code: NamedCode): Span[] => {
    const body = lines.within([{ ...code, lines: code.lines?.map(([first, last]) => [first + 1, last]) }]);
    return body.length > 0 ? body : lines.within([code]);
  };
  const neverRan = ({ reference: { name, location }, code }: Naming): Diagnostic[] => {
    if (lines.within(code).length === 0) {
      const couldBeThere = code.some(({ file }) => languages.has(posix.extname(file)));
      return couldBeThere ? [diagnostic("code-never-ran", { names: [name], absent: true }, location)] : [];
    }
    const names = code
      .filter((part) => bodyOf(part).length > 0 && countRan(bodyOf(part)) === 0)
      .map(({ file, symbol }) => (symbol === undefined ? file : `${file}#${symbol}`));
    return names.length > 0 ? [diagnostic("code-never-ran", { names, absent: false }, location)] : [];
  };

  const coverages = new Map<string, CodeCoverage>();
  const warnings: Diagnostic[] = [];
  for (const { id, testCases, code, covers, entitles } of subjects) {
    const tests = [...testsOf(testCases, joined)];
    const own = [...new Set(tests.flatMap((test) => byTest.get(test) ?? []))];
    const countOwn = (spans: readonly Span[]): number => own.filter((index) => holds(spans, index)).length;
    const [by, count] = tests.length > 0 ? (["own", countOwn] as const) : (["suite", countRan] as const);
    const spans = joinedSpans(code.flatMap(bodyOf));
    const [covered, total] = [count(spans), sizeOf(spans)];
    if (total > 0) coverages.set(id, { covered, total, percent: percentOf(covered, total), by });

    warnings.push(...[...covers, ...entitles].flatMap(neverRan));
    for (const { reference, code: parts } of by === "own" ? covers : []) {
      const bodies = parts.map(bodyOf);
      if (bodies.some((body) => countRan(body) > 0) && bodies.every((body) => countOwn(body) === 0)) {
        warnings.push(diagnostic("covers-not-reached", { name: reference.name, id }, reference.location));
      }
    }
  }
  return { coverages, warnings };
}
