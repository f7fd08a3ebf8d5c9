import * as z from "zod/mini";
import { type TestResult, type TestStatus, titleSeparator } from "../../model/results.js";
import type { Clues, ParsedReport } from "./format.js";
import { failurePlace, isMadeUpRow, isTestFile, placeIn, runErrorOf, titleIn } from "./format.js";
import { hasList, maybe, readDocument, type TestList } from "./json.js";

const testSchema = z.object({
  name: z.string(),
  status: z.enum(["passed", "failed", "skipped", "pending", "other"]),
  rawStatus: maybe(z.string()),
  // The specification has a list; reporters written before it have one joined text.
  suite: maybe(z.union([z.string(), z.array(z.string())])),
  message: maybe(z.string()),
  trace: maybe(z.string()),
  filePath: maybe(z.string()),
  line: maybe(z.number()),
  tags: maybe(z.array(z.string())),
  retries: maybe(z.number()),
  flaky: maybe(z.boolean()),
});

type Test = z.output<typeof testSchema>;

const schema = z.object({ results: z.object({ tests: z.array(testSchema) }) });

const tests: TestList = { format: "ctrf", path: ["results", "tests"] };

export const rowMark = /"status"\s*:/g;

export const timeMark = /"start":\s*(\d{10})/;

export function recognises({ json }: Clues): boolean {
  return hasList(json, tests);
}

/** The Common Test Report Format. An error of the run can only be a row in it. */
export function read(text: string, file: string): ParsedReport {
  const { document, warnings } = readDocument(tests, schema, text, file);
  const results = document.results.tests.map(resultOf);
  return { results, runErrors: results.filter(isMadeUpRow).map(runErrorOf), warnings };
}

function resultOf(test: Test): TestResult {
  const { name, suite = [], message, trace, filePath, line, tags, retries = 0, flaky } = test;
  const path = (typeof suite === "string" ? suite.split(titleSeparator) : suite).filter((group) => group !== "");
  const groups = path.slice(path.findIndex(isTestFile) + 1);
  // Reporters for jest, vitest and mocha repeat the groups in the name.
  const repeated = [" > ", " "].map((joint) => groups.join(joint) + joint).find((start) => name.startsWith(start));
  const status = statusOf(test);
  return {
    status,
    ...titleIn(groups, groups.length > 0 ? name.slice(repeated?.length) : name),
    tags,
    flaky: flaky || retries > 0,
    message: status === "pass" ? undefined : [message, trace].join("\n"),
    location: filePath ? (failurePlace(filePath, trace) ?? placeIn(filePath, line)) : undefined,
  };
}

function statusOf({ status, rawStatus = "" }: Test): TestStatus {
  if (status === "passed") return "pass";
  return status === "failed" || (status === "other" && /fail|error|broken|time/i.test(rawStatus)) ? "fail" : "skip";
}
