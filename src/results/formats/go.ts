import * as z from "zod/mini";
import { diagnostic, inputError } from "../../model/diagnostic.js";
import type { RunError, TestResult, TestStatus } from "../../model/results.js";
import { type Clues, isXml, type ParsedReport, parentsOf } from "./format.js";
import { maybe, parseLine } from "./json.js";

const text = maybe(z.string());

/** One line of `go test -json`. An event of the compiler has an `ImportPath`, and every other a `Package`. */
const eventSchema = z.object({
  Action: z.string(),
  Package: text,
  Test: text,
  Output: text,
  ImportPath: text,
  FailedBuild: text,
  Key: text,
  Value: text,
});

type Event = z.output<typeof eventSchema>;

export const rowMark = /"Action":"run"/g;

export const timeMark = /"Time":\s*"(\d{4}-\d\d-\d\d)/;

export function recognises({ text }: Clues): boolean {
  return (!isXml(text) && /^\{("\w+": ?("([^"\\\n]|\\.)*"|[\d.]+), ?){0,8}"Action":/m.test(text)) || unbuilt.test(text);
}

/** Before Go 1.24, this line of plain text is all that tells of a package which did not build. */
const unbuilt = /^FAIL\t(\S+) \[(?:build|setup) failed\]/m;

/** The events of `go test -json`. A test with subtests is a result too, as it is to Go. Its package is its suite. */
export function read(text: string, file: string): ParsedReport {
  if (!recognises({ text })) throw inputError("not-a-report", { format: "go", cause: "it has no event" }, { file });
  const runs: PackageRun[] = [];
  const latest = new Map<string, PackageRun>();
  const compilerOutput = new Map<string | undefined, string>();
  const runErrors: RunError[] = [];
  let logLines = 0;
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.startsWith("{")) {
      const [, name] = unbuilt.exec(line) ?? [];
      if (name) runErrors.push({ message: `The package ${name} did not build.` });
      else if (line.trim() !== "") logLines++;
      continue;
    }
    const event = parseLine(eventSchema, line, { file, line: index + 1 });
    const { Action, Package = "", ImportPath, Output = "" } = event;
    if (Action.startsWith("build-")) {
      compilerOutput.set(ImportPath, (compilerOutput.get(ImportPath) ?? "") + Output);
      continue;
    }
    let run = latest.get(Package);
    if (!run || run.ending) {
      run = new PackageRun(Package);
      latest.set(Package, run);
      runs.push(run);
    }
    run.take(event);
  }
  if (runs.length + runErrors.length === 0) runErrors.push({ message: "The run stopped before its first package." });
  return {
    results: runs.flatMap((run) => run.results()),
    runErrors: [...runErrors, ...runs.flatMap((run) => run.faults(compilerOutput)).map((message) => ({ message }))],
    warnings: logLines === 0 ? [] : [diagnostic("log-lines-in-report", { count: logLines }, { file })],
  };
}

interface TestRun {
  readonly name: string;
  readonly testCases: string[];
  /** Absent when it never finished. */
  status?: TestStatus;
  output: string;
}

function isEnding(action: string): action is TestStatus {
  return action === "pass" || action === "fail" || action === "skip";
}

/** What Go prints around a test's or a package's own output. */
const framing = /^(=== [A-Z]+ | *--- (PASS|FAIL|SKIP): |(PASS|FAIL)$|(ok +|FAIL)\t)/;

/** One run of one package's test program. */
class PackageRun {
  ending?: Event;
  private output = "";
  private readonly tests: TestRun[] = [];
  /** Under `-count`, a name runs several times. */
  private readonly latest = new Map<string, TestRun>();

  constructor(private readonly name: string) {}

  take(event: Event): void {
    const { Action, Test, Output = "", Key, Value = "" } = event;
    const said = framing.test(Output.trimEnd()) ? "" : Output;
    if (Test === undefined) {
      this.output += said;
      if (isEnding(Action)) this.ending = event;
      return;
    }
    let test = this.latest.get(Test);
    if (!test || Action === "run") {
      test = { name: Test, testCases: [], output: "" };
      this.latest.set(Test, test);
      this.tests.push(test);
    }
    test.output += said.replace(/^ {4}/, "");
    if (Action === "attr" && Key === "testCase") test.testCases.push(...(Value.match(/[^\s,]+/g) ?? []));
    if (isEnding(Action)) test.status = Action;
  }

  results(): TestResult[] {
    return this.counted().map(({ name, status, testCases, output }) => ({
      name,
      status: status ?? "fail",
      suite: this.name,
      className: this.name,
      testCases,
      message: status === "pass" ? undefined : `${status ? "" : "It never finished.\n"}${output}`,
    }));
  }

  /** What went wrong outside the tests, or kept some of them from running. */
  faults(compilerOutput: ReadonlyMap<string | undefined, string>): string[] {
    const { name, ending, output } = this;
    if (!ending) return [`The report stops before the end of the package ${name}.`];
    if (ending.FailedBuild)
      return [`The package ${name} did not build.\n${compilerOutput.get(ending.FailedBuild) ?? ""}`];
    if (ending.Action !== "fail") return [];
    const failed = this.counted().filter(({ status = "fail" }) => status === "fail");
    if (failed.length === 0)
      return [`The package ${name} failed outside its tests, as it does when TestMain fails.\n${output}`];
    // A panic or a time-out ends the program, so the tests after it leave no trace.
    const [crash] =
      /^(?:panic|fatal error): .*/m.exec([...failed, { output }].map((each) => each.output).join("\n")) ?? [];
    if (crash || failed.some(({ status }) => !status))
      return [`The tests of ${name} stopped midway. ${crash ?? output}`];
    const parents = new Set(this.tests.flatMap((test) => parentsOf(test.name)));
    const explained = new Set(failed.flatMap((test) => parentsOf(test.name)));
    return failed
      .filter((test) => parents.has(test.name) && !explained.has(test.name))
      .map((test) => `${test.name} failed outside its subtests.\n${test.output}`);
  }

  /** A benchmark that went well has no ending. */
  private counted(): TestRun[] {
    return this.tests.filter(({ name, status }) => status || !name.startsWith("Benchmark"));
  }
}
