import { afterAll, beforeAll, describe, test, vi } from "vitest";
import type { Fingerprint } from "../model/fingerprint.js";
import { formatPlace } from "../model/location.js";
import { counted } from "../model/wording.js";
import { renderDiagnostics } from "../output/diagnostics.js";
import { plain } from "../output/text.js";
import { openProject, type Project } from "../project/project.js";
import { conclude, driftDiagnostic, noExamples, startRun } from "./conclude.js";
import { readInputs } from "./inputs.js";
import type { Example } from "./plan.js";
import { orVoidReport } from "./records.js";
import { driftTestName, type ExampleFailure, type ExampleRun, failureText } from "./report.js";
import { runExample } from "./run/example.js";
import { openSuite } from "./suite.js";

export interface VerificationTestsOptions {
  /** Where the search for `verification.config.json` begins. Default: the process's working directory. */
  readonly cwd?: string;
  /** Make the documents as they are now the baseline, if every test runs. */
  readonly acceptDrift?: boolean;
}

/** Defines a test for each example, in a `describe` for each document and heading, and one for drift. Await it. */
export async function defineVerificationTests(options: VerificationTestsOptions = {}): Promise<void> {
  const { acceptDrift = false } = options;
  const project = await openProject(options);
  const inputs = await orVoidReport(project, () => readInputs(project));
  // Through vitest, so that the project's aliases and plugins reach the steps.
  const load = (path: string): Promise<unknown> => vi.importActual(path);
  const { outline, examples } = await orVoidReport(project, () => openSuite(project, inputs, load));
  const runs = new Map<number, ExampleRun>();
  let checkedDrift = false;
  let start: Fingerprint = {};

  const nodes = examples.map((example, index) => ({
    groups: [project.fromRoot(example.source.file), ...example.heading.headings],
    define: (): void =>
      // Each step has its own time limit.
      test(example.heading.name, { timeout: 0 }, async () => {
        const run = await runExample(example, { stepSeconds: inputs.stepSeconds, framesOf: outsideFrames });
        runs.set(index, run);
        if (run.status === "fail") throw errorFor(project, example, run.failures);
      }),
  }));

  beforeAll(async () => {
    start = await startRun(project);
  }, 0);
  defineGroups(nodes, 0);
  if (examples.length === 0) {
    test("the documents have examples", () => {
      throw new Error(noExamples);
    });
  }
  test(driftTestName, () => {
    checkedDrift = true;
    if (outline.drift.length === 0 || acceptDrift) return;
    const drift = project.files.withSourceLines(outline.drift.map((found) => driftDiagnostic(project, found)));
    throw new Error(`${renderDiagnostics(drift, plain)}If that was meant, run \`ddd specs --accept-drift\`.`);
  });
  afterAll(async () => {
    const filtered = !checkedDrift || runs.size < examples.length;
    const { warnings, drift, optOuts } = await conclude(project, outline, runs, { filtered, acceptDrift, start });
    if (warnings.length > 0) console.warn(renderDiagnostics(warnings, plain));
    if (optOuts.length > 0)
      console.warn(`acceptDrift let ${counted(outline.drift.length, "change")} into the baseline.`);
    if (acceptDrift && checkedDrift && drift.length > 0) throw new Error("acceptDrift needs a run with no filter.");
  }, 0);
}

interface TestNode {
  readonly groups: readonly string[];
  readonly define: () => void;
}

/** Neighbours that share their next group go into one `describe`, so the tests keep the document's order. */
function defineGroups(nodes: readonly TestNode[], depth: number): void {
  let members: TestNode[] = [];
  for (const [index, node] of nodes.entries()) {
    const group = node.groups[depth];
    if (group === undefined) {
      node.define();
      continue;
    }
    members.push(node);
    if (nodes[index + 1]?.groups[depth] === group) continue;
    const inner = members;
    describe(group, () => defineGroups(inner, depth + 1));
    members = [];
  }
}

/** Left as V8 wrote them, for vitest to map back to the source. */
function outsideFrames(stack: string): string[] {
  return stack.split("\n").filter((line) => /^ +at /.test(line));
}

/** Its first frame is in the markdown, so vitest and editors show the sentence that failed. */
function errorFor(project: Project, { source }: Example, failures: readonly ExampleFailure[]): Error {
  const lines = failures.map(
    (failure) => `${formatPlace({ file: source.file, ...failure.position })}: ${failureText(failure)}`,
  );
  const error = new Error(lines.join("\n"));
  const [{ position, stack = [], expected, actual } = {}] = failures;
  const frame = `    at ${formatPlace({ file: project.files.absolute(source.file), ...position })}`;
  error.stack = [`Error: ${error.message}`, frame, ...stack].join("\n");
  // Given both, vitest draws a diff, which only a text of several lines needs.
  return `${expected}${actual}`.includes("\n") ? Object.assign(error, { expected, actual }) : error;
}
