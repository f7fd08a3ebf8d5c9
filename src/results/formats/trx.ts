import { parseXml, type XmlElement } from "../../host/xml.js";
import { inputError } from "../../model/diagnostic.js";
import type { Place } from "../../model/location.js";
import type { RunError, TestResult, TestStatus } from "../../model/results.js";
import type { Clues } from "./format.js";
import { anyFailed, isXml, type ParsedReport, placeIn } from "./format.js";

const passed = ["Passed", "PassedButRunAborted"];
const undecided = ["NotExecuted", "NotRunnable", "Inconclusive", "Pending", "InProgress", "Warning", "Completed"];
const brokenRun = ["Error", "Aborted", "Timeout", "Disconnected", "PassedButRunAborted"];

export const timeMark = /<Times\s[^<>]*\bstart="(\d{4}-\d\d-\d\d)/;

export function recognises({ rootTag }: Clues): boolean {
  return rootTag === "TestRun";
}

/** The report of `dotnet test --logger trx` and Visual Studio. A result with inner results counts as its leaves. */
export function read(text: string, file: string): ParsedReport {
  const run = isXml(text) ? parseXml(text, file) : undefined;
  if (run?.tag !== "TestRun") {
    const cause = run ? `its root is <${run.tag}>, not <TestRun>` : "it does not begin as XML";
    throw inputError("not-a-report", { format: "trx", cause }, { file });
  }
  const definitions = new Map(childrenOf(run, "TestDefinitions").map((test) => [test.attribute("id"), test]));
  const runErrors: RunError[] = [];

  const leavesOf = (row: XmlElement, outerDefinition?: XmlElement): TestResult[] => {
    const definition = definitions.get(row.attribute("testId")) ?? outerDefinition;
    const own = resultOf(row, definition);
    const leaves = childrenOf(row, "InnerResults").flatMap((inner) => leavesOf(inner, definition));
    if (leaves.length === 0) return [own];
    if (own.status === "fail" && !anyFailed(leaves)) {
      runErrors.push({ message: `${own.name} failed, though none of its rows did. ${own.message}` });
    }
    return leaves;
  };
  const results = childrenOf(run, "Results").flatMap((row) => leavesOf(row));
  return { results, runErrors: [...runErrors, ...summaryErrors(run, anyFailed(results) || runErrors.length > 0)] };
}

function childrenOf(parent: XmlElement, list: string): XmlElement[] {
  return parent.children(list).flatMap((element) => element.children());
}

function textAt(element: XmlElement, ...path: string[]): string {
  return (
    element
      .select(...path)[0]
      ?.text()
      .trim() ?? ""
  );
}

function resultOf(row: XmlElement, definition: XmlElement | undefined): TestResult {
  // Older versions follow the class with its assembly, and xUnit puts the class before the method.
  const className = definition?.children("TestMethod")[0]?.attribute("className")?.split(", ")[0];
  const testName = row.attribute("testName") ?? definition?.attribute("name") ?? "";
  const trace = textAt(row, "Output", "ErrorInfo", "StackTrace");
  return {
    name: className && testName.startsWith(`${className}.`) ? testName.slice(className.length + 1) : testName,
    status: statusOf(row.attribute("outcome") ?? "Error"),
    suite: className,
    className,
    tags: definition
      ?.select("TestCategory", "TestCategoryItem")
      .flatMap((item) => item.attribute("TestCategory") ?? []),
    testCases: definition
      ?.select("Properties", "Property")
      .filter((property) => textAt(property, "Key") === "testCase")
      .map((property) => textAt(property, "Value")),
    message: `${textAt(row, "Output", "ErrorInfo", "Message")}\n${trace}`,
    location: firstFrame(trace),
  };
}

function statusOf(outcome: string): TestStatus {
  if (passed.includes(outcome)) return "pass";
  return undecided.includes(outcome) ? "skip" : "fail";
}

/** A .NET frame is `at Class.Method() in path:line 12`. */
function firstFrame(trace: string): Place | undefined {
  const [, file, line] = /\) in (.{1,1000}?):line (\d+)/.exec(trace) ?? [];
  return file ? placeIn(file, line) : undefined;
}

function summaryErrors(run: XmlElement, failureShown: boolean): RunError[] {
  const errors = run
    .select("ResultSummary", "RunInfos", "RunInfo")
    .filter((info) => brokenRun.includes(info.attribute("outcome") ?? ""))
    .map((info) => ({ message: textAt(info, "Text") || "The test host reported an error." }))
    // xUnit also logs each failing row as an error of the run.
    .filter(({ message }) => !(failureShown && message.startsWith("[xUnit.net") && message.endsWith("[FAIL]")));
  const outcome = run.children("ResultSummary")[0]?.attribute("outcome") ?? "";
  const unexplained = brokenRun.includes(outcome) || (outcome === "Failed" && !failureShown);
  return errors.length === 0 && unexplained ? [{ message: `The run as a whole ended as ${outcome}.` }] : errors;
}
