import * as z from "zod/mini";
import type { RunError, TestResult } from "../../model/results.js";
import type { Clues } from "./format.js";
import { anyFailed, failurePlace, type ParsedReport, placeIn, titleIn } from "./format.js";
import { hasList, maybe, readDocument, type TestList } from "./json.js";

const assertionSchema = z.object({
  title: z.string(),
  ancestorTitles: maybe(z.array(z.string())),
  status: z.enum(["passed", "failed", "pending", "skipped", "todo", "disabled", "focused"]),
  failureMessages: maybe(z.array(maybe(z.string()))),
  invocations: maybe(z.number()),
  location: maybe(z.object({ line: maybe(z.number()), column: maybe(z.number()) })),
  tags: maybe(z.array(z.string())),
});

const fileSchema = z.object({
  name: maybe(z.string()),
  status: maybe(z.string()),
  message: maybe(z.string()),
  assertionResults: z.array(assertionSchema),
});

const schema = z.object({
  success: maybe(z.boolean()),
  wasInterrupted: maybe(z.boolean()),
  numTotalTestSuites: maybe(z.number()),
  numFailedTestSuites: maybe(z.number()),
  /** Only jest has this. */
  numRuntimeErrorTestSuites: maybe(z.number()),
  testResults: z.array(fileSchema),
});

const tests: TestList = { format: "vitest", path: ["testResults"] };

export const rowMark = /"title"\s*:/g;

export const timeMark = /"startTime":\s*(\d{10})\d{3}\b/;

export function recognises({ json }: Clues): boolean {
  return hasList(json, tests);
}

/** The JSON report of vitest and jest. */
export function read(text: string, file: string): ParsedReport {
  const { document, warnings } = readDocument(tests, schema, text, file);
  const fromVitest = document.numTotalTestSuites !== undefined && document.numRuntimeErrorTestSuites === undefined;
  const files = document.testResults.map((each) => readFile(each, fromVitest));
  const results = files.flatMap((each) => each.results);
  const runErrors = files.flatMap((each) => each.runErrors);
  if (document.wasInterrupted) runErrors.push({ message: "The run was interrupted." });
  if (document.success === false && runErrors.length === 0 && !anyFailed(results)) {
    const cause = files.length === 0 ? "It found no test files." : "No test failed; see the runner's own output.";
    runErrors.push({ message: `The run failed. ${cause}` });
  }
  if (runErrors.length === 0 && hasUnexplainedGroup(document)) {
    runErrors.push({
      message:
        "A group failed though none of its tests did, as it does when a beforeAll or afterAll hook throws. See the runner's own output.",
    });
  }
  return { results, runErrors, warnings };
}

/** vitest counts its failed files and groups, and that is all it says of a group whose hook failed. */
function hasUnexplainedGroup(report: z.output<typeof schema>): boolean {
  const { testResults, numTotalTestSuites = 0, numFailedTestSuites = 0 } = report;
  const failuresByGroup = new Map<string, number>();
  for (const [file, { assertionResults }] of testResults.entries()) {
    for (const { ancestorTitles = [], status } of assertionResults) {
      let group = String(file);
      for (const title of ["", ...ancestorTitles]) {
        group += `\0${title}`;
        failuresByGroup.set(group, (failuresByGroup.get(group) ?? 0) + Number(status === "failed"));
      }
    }
  }
  const failures = [...failuresByGroup.values()].filter((count) => count > 0);
  // Groups of one name look like one here, and each of them may hold a failing test.
  const namesakes = Math.max(0, numTotalTestSuites - failuresByGroup.size);
  const mostExplained = Math.min(
    failures.length + namesakes,
    failures.reduce((sum, count) => sum + count, 0),
  );
  return numFailedTestSuites > mostExplained;
}

function readFile(
  { name, status, message, assertionResults }: z.output<typeof fileSchema>,
  fromVitest: boolean,
): ParsedReport {
  const results = assertionResults.map((assertion) => resultOf(assertion, name));
  // vitest's `message` is the file's own error. jest also puts its failing tests there, and marks what is more.
  const ownError = fromVitest ? message : message?.includes("Test suite failed to run");
  const explained = anyFailed(results) && !ownError;
  if (status !== "failed" || explained) return { results, runErrors: [] };
  const error: RunError = {
    message: message || "The file failed outside its tests, as it does when a beforeAll or afterAll hook throws.",
    location: name ? { file: name } : undefined,
  };
  return { results, runErrors: [error] };
}

function resultOf(assertion: z.output<typeof assertionSchema>, file: string | undefined): TestResult {
  const { title, ancestorTitles = [], failureMessages = [], invocations = 1, location, tags } = assertion;
  const status = assertion.status === "passed" ? "pass" : assertion.status === "failed" ? "fail" : "skip";
  // Each failed attempt of a retried test leaves its message.
  const message = status === "fail" ? [...new Set(failureMessages)].join("\n") : undefined;
  return {
    status,
    ...titleIn(ancestorTitles, title),
    tags,
    flaky: invocations > 1 || (status === "pass" && failureMessages.length > 0),
    message,
    location: file ? (failurePlace(file, message) ?? placeIn(file, location?.line, location?.column)) : undefined,
  };
}
