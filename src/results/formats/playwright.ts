import * as z from "zod/mini";
import type { Place } from "../../model/location.js";
import type { RunError, TestResult } from "../../model/results.js";
import type { Clues, ParsedReport } from "./format.js";
import { placeIn, titleIn } from "./format.js";
import { hasList, maybe, readDocument, type TestList } from "./json.js";

const position = { file: maybe(z.string()), line: maybe(z.number()), column: maybe(z.number()) };
const errorSchema = z.object({
  message: maybe(z.string()),
  value: maybe(z.string()),
  location: maybe(z.object(position)),
});

const testSchema = z.object({
  status: z.enum(["expected", "unexpected", "flaky", "skipped"]),
  expectedStatus: maybe(z.string()),
  results: maybe(z.array(z.object({ status: maybe(z.string()), error: maybe(errorSchema) }))),
});

const specSchema = z.object({
  title: z.string(),
  tags: maybe(z.array(z.string())),
  tests: z.array(testSchema),
  ...position,
});

type Position = Partial<Place>;
type Spec = z.output<typeof specSchema>;
type Test = z.output<typeof testSchema>;

interface Suite {
  readonly title: string;
  readonly specs?: readonly Spec[];
  readonly suites?: readonly Suite[];
}

const suiteSchema: z.ZodMiniType<Suite> = z.object({
  title: z.string(),
  specs: maybe(z.array(specSchema)),
  suites: maybe(z.array(z.lazy(() => suiteSchema))),
});

const schema = z.object({
  config: maybe(z.object({ rootDir: maybe(z.string()) })),
  suites: z.array(suiteSchema),
  errors: maybe(z.array(errorSchema)),
});

const statuses = { expected: "pass", flaky: "pass", unexpected: "fail", skipped: "skip" } as const;

const tests: TestList = { format: "playwright", path: ["suites"] };

export const timeMark = /"startTime":\s*"(\d{4}-\d\d-\d\d)/;

export function recognises({ json }: Clues): boolean {
  return hasList(json, tests);
}

/** Playwright's JSON report: one result for each project that ran a spec. The spec's file is its outermost group. */
export function read(text: string, file: string): ParsedReport {
  const { document, warnings } = readDocument(tests, schema, text, file);
  const rootDir = document.config?.rootDir;
  const results: TestResult[] = [];
  const runErrors = (document.errors ?? []).map(
    ({ message, value, location }): RunError => ({
      message: message ?? value ?? "The run failed outside any test.",
      location: placeOf(location),
    }),
  );
  let interrupted = false;

  const walk = ({ specs = [], suites = [] }: Suite, ancestors: readonly string[]): void => {
    for (const spec of specs) {
      for (const test of spec.tests) {
        results.push(resultOf(spec, test, ancestors, rootDir));
        interrupted ||= test.results?.at(-1)?.status === "interrupted";
      }
    }
    for (const suite of suites) walk(suite, suite.title ? [...ancestors, suite.title] : ancestors);
  };
  for (const suite of document.suites) walk(suite, [suite.title.replaceAll("\\", "/")]);

  if (interrupted && runErrors.length === 0) runErrors.push({ message: "The run was interrupted." });
  return { results, runErrors, warnings };
}

function resultOf(spec: Spec, test: Test, ancestors: readonly string[], rootDir: string | undefined): TestResult {
  const status = statuses[test.status];
  const attempts = test.results ?? [];
  const last = attempts.at(-1);
  const error = status === "fail" ? last?.error : undefined;
  const passedUnexpectedly = status === "fail" && test.expectedStatus === "failed" && last?.status === "passed";
  return {
    status,
    ...titleIn(ancestors, spec.title),
    tags: spec.tags,
    flaky: test.status === "flaky" || attempts.length > 1,
    message: passedUnexpectedly ? "It is marked test.fail(), but passed." : (error?.message ?? error?.value),
    location: placeOf(error?.location) ?? placeOf(spec, rootDir),
  };
}

function placeOf({ file, line, column }: Position = {}, folder?: string): Place | undefined {
  return file ? placeIn(folder ? `${folder}/${file}` : file, line, column) : undefined;
}
