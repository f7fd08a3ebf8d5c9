import { unescape as unescapeUrl } from "node:querystring";
import * as z from "zod/mini";
import { inputError } from "../../model/diagnostic.js";
import type { RunError, TestResult } from "../../model/results.js";
import { quoted } from "../../model/wording.js";
import type { Clues } from "./format.js";
import { anyFailed, type ParsedReport, placeIn, type Title, titleIn } from "./format.js";
import { checkShape, maybe, parseDocument, parseLine } from "./json.js";

export const timeMark = /"(?:start_timestamp|seconds)":\s*"?(\d{10}|\d{4}-\d\d-\d\d)/;

export function recognises({ text, json }: Clues): boolean {
  return isCucumberMessages(text) || (Array.isArray(json) && json.some((item) => "elements" in Object(item)));
}

/** Either of Cucumber's reports. A result's groups are its feature and rule, and its place is in the feature file. */
export function read(text: string, file: string): ParsedReport {
  if (isCucumberMessages(text)) return readCucumberMessages(text, file);
  if (text.trimStart().startsWith("[")) return readCucumberJson(text, file);
  const cause = "it is neither a stream of messages nor a JSON list of features";
  throw inputError("not-a-report", { format: "cucumber", cause }, { file });
}

function isCucumberMessages(text: string): boolean {
  return /^\s*\{\s*"(meta|source|gherkinDocument|pickle|parseError|testRunStarted)"\s*:\s*\{/.test(text);
}

const id = z.string();
const text = maybe(z.string());
const location = maybe(z.object({ line: z.number() }));
const exception = maybe(z.object({ message: text }));
const stepResult = z.object({ status: z.string(), message: text, exception });
const scenario = maybe(z.object({ id, name: z.string(), location }));
const rule = maybe(z.object({ name: z.string(), children: z.array(z.object({ scenario })) }));

/** The part of the Cucumber Messages protocol that decides outcomes. An envelope holds one message. */
const envelopeSchema = z.partial(
  z.object({
    gherkinDocument: z.object({
      feature: maybe(z.object({ name: z.string(), children: z.array(z.object({ scenario, rule })) })),
    }),
    parseError: z.object({ message: z.string(), source: maybe(z.object({ uri: text, location })) }),
    pickle: z.object({
      id,
      uri: z.string(),
      name: z.string(),
      location,
      astNodeIds: maybe(z.array(id)),
      tags: maybe(z.array(z.object({ name: z.string() }))),
      steps: z.array(z.object({ id, text: z.string() })),
    }),
    testCase: z.object({ id, pickleId: id, testSteps: z.array(z.object({ id, pickleStepId: maybe(id) })) }),
    testCaseStarted: z.object({ id, testCaseId: id, attempt: maybe(z.number()) }),
    testStepFinished: z.object({ testCaseStartedId: id, testStepId: id, testStepResult: stepResult }),
    testCaseFinished: z.object({ testCaseStartedId: id, willBeRetried: maybe(z.boolean()) }),
    testRunStarted: z.object({}),
    testRunHookFinished: z.object({ result: stepResult }),
    testRunFinished: z.object({ success: maybe(z.boolean()), message: text, exception }),
  }),
);

type Envelope = z.output<typeof envelopeSchema>;
type Message<Kind extends keyof Envelope> = NonNullable<Envelope[Kind]>;

function* envelopesOf(ndjson: string, file: string): Generator<Envelope> {
  for (const [index, line] of ndjson.split("\n").entries()) {
    if (line.trim() !== "") yield parseLine(envelopeSchema, line, { file, line: index + 1 });
  }
}

interface Attempt {
  readonly testCase: Message<"testCase">;
  readonly retried: boolean;
  readonly steps: Map<string, Message<"testStepFinished">["testStepResult"]>;
}

/** Cucumber's NDJSON messages: one result for the last attempt at each scenario or row of examples. */
function readCucumberMessages(text: string, file: string): ParsedReport {
  const run = new Run(file);
  for (const envelope of envelopesOf(text, file)) run.take(envelope);
  return run.reading();
}

class Run {
  private readonly scenarios = new Map<string, { title: Title; line?: number }>();
  private readonly pickles = new Map<string, Message<"pickle">>();
  private readonly testCases = new Map<string, Message<"testCase">>();
  private readonly attempts = new Map<string, Attempt>();
  private readonly results: TestResult[] = [];
  private readonly runErrors: RunError[] = [];
  private ended = false;

  constructor(private readonly file: string) {}

  take(envelope: Envelope): void {
    const { gherkinDocument, parseError, pickle, testCase, testCaseStarted, testStepFinished } = envelope;
    const { testCaseFinished, testRunStarted, testRunHookFinished, testRunFinished } = envelope;
    if (gherkinDocument) this.declare(gherkinDocument);
    if (parseError) this.failToParse(parseError);
    if (pickle) this.pickles.set(pickle.id, pickle);
    if (testCase) this.testCases.set(testCase.id, testCase);
    if (testCaseStarted) this.start(testCaseStarted);
    if (testStepFinished) {
      const { testCaseStartedId, testStepId, testStepResult } = testStepFinished;
      this.known(this.attempts, testCaseStartedId).steps.set(testStepId, testStepResult);
    }
    if (testCaseFinished) this.finish(testCaseFinished);
    if (testRunHookFinished?.result.status === "FAILED") {
      this.runErrors.push({ message: `A hook of the run failed. ${reasonOf(testRunHookFinished.result) ?? ""}` });
    }
    if (testRunStarted) this.ended = false;
    if (testRunFinished) this.end(testRunFinished);
  }

  reading(): ParsedReport {
    if (!this.ended) throw this.malformed("its messages stop before the end of the run. Run the tests again");
    for (const { testCase } of this.attempts.values()) {
      this.runErrors.push({ message: `${quoted(this.known(this.pickles, testCase.pickleId).name)} never finished.` });
    }
    return { results: this.results, runErrors: this.runErrors };
  }

  private declare({ feature }: Message<"gherkinDocument">): void {
    if (!feature) return;
    for (const child of feature.children) {
      const groups = child.rule ? [feature.name, child.rule.name] : [feature.name];
      for (const { scenario } of child.rule?.children ?? [child]) {
        if (!scenario) continue;
        this.scenarios.set(scenario.id, { title: titleIn(groups, scenario.name), line: scenario.location?.line });
      }
    }
  }

  /** A feature that does not parse ends the run before it starts. */
  private failToParse({ message, source }: Message<"parseError">): void {
    const location = source?.uri ? placeIn(featurePath(source.uri), source.location?.line) : undefined;
    this.runErrors.push({ message, location });
    this.ended = true;
  }

  private start({ id, testCaseId, attempt = 0 }: Message<"testCaseStarted">): void {
    this.attempts.set(id, { testCase: this.known(this.testCases, testCaseId), retried: attempt > 0, steps: new Map() });
  }

  private finish({ testCaseStartedId, willBeRetried }: Message<"testCaseFinished">): void {
    const attempt = this.known(this.attempts, testCaseStartedId);
    this.attempts.delete(testCaseStartedId);
    if (willBeRetried) return;
    const pickle = this.known(this.pickles, attempt.testCase.pickleId);
    // A row of examples goes by its outline's name, without its values filled in.
    const scenario = this.scenarios.get(pickle.astNodeIds?.[0] ?? "");
    this.results.push({
      ...(scenario?.title ?? { name: pickle.name }),
      ...scenarioOutcome(stepsOf(attempt, pickle)),
      tags: pickle.tags?.map(({ name }) => name),
      flaky: attempt.retried,
      location: placeIn(featurePath(pickle.uri), pickle.location?.line ?? scenario?.line),
    });
  }

  private end(finished: Message<"testRunFinished">): void {
    this.ended = true;
    const explained = anyFailed(this.results) || this.runErrors.length > 0;
    if (finished.exception || (finished.success === false && !explained)) {
      this.runErrors.push({ message: reasonOf(finished) || "The run failed, though no scenario did." });
    }
  }

  private known<Item>(items: ReadonlyMap<string, Item>, id: string): Item {
    const item = items.get(id);
    if (item === undefined) throw this.malformed(`a message refers to ${quoted(id)}, which no earlier one introduces`);
    return item;
  }

  private malformed(cause: string): Error {
    return inputError("malformed-report", { cause }, { file: this.file });
  }
}

function stepsOf({ testCase, steps }: Attempt, pickle: Message<"pickle">): StepOutcome[] {
  const texts = new Map(pickle.steps.map(({ id, text }) => [id, text]));
  return testCase.testSteps.map(({ id, pickleStepId = "" }) => {
    const result = steps.get(id) ?? { status: "without a result" };
    return { text: texts.get(pickleStepId), status: result.status.toLowerCase(), message: reasonOf(result) };
  });
}

function reasonOf(outcome: {
  status?: string;
  message?: string;
  exception?: { message?: string };
}): string | undefined {
  return outcome.message ?? outcome.exception?.message;
}

const hookSchema = z.object({
  result: maybe(z.object({ status: z.string(), error_message: maybe(z.unknown()) })),
});
const hooks = { before: maybe(z.array(hookSchema)), after: maybe(z.array(hookSchema)) };
const stepSchema = z.extend(hookSchema, { name: maybe(z.string()), hidden: maybe(z.boolean()), ...hooks });
const tags = maybe(z.array(z.union([z.string(), z.object({ name: z.string() })])));

const elementSchema = z.object({
  name: maybe(z.string()),
  type: maybe(z.string()),
  line: maybe(z.number()),
  tags,
  steps: maybe(z.array(stepSchema)),
  ...hooks,
});

const featureSchema = z.object({
  name: z.string(),
  uri: z.string(),
  elements: maybe(z.array(elementSchema)),
});

/** Cucumber's older report, a JSON list of features. */
function readCucumberJson(text: string, file: string): ParsedReport {
  const features = checkShape(z.array(featureSchema), parseDocument(text, file).value, { file });
  return { results: features.flatMap(resultsOf), runErrors: [] };
}

function resultsOf({ name, uri, elements = [] }: z.output<typeof featureSchema>): TestResult[] {
  const results: TestResult[] = [];
  // A background is an element of its own, before each scenario that it ran for.
  let background: StepOutcome[] = [];
  for (const element of elements) {
    if (element.type === "background") {
      background = elementSteps(element);
      continue;
    }
    results.push({
      ...titleIn([name], element.name ?? ""),
      ...scenarioOutcome([...background, ...elementSteps(element)]),
      tags: element.tags?.map((tag) => (typeof tag === "string" ? tag : tag.name)),
      location: placeIn(featurePath(uri), element.line),
    });
    background = [];
  }
  return results;
}

function elementSteps({ before = [], steps = [], after = [] }: z.output<typeof elementSchema>): StepOutcome[] {
  const ofHooks = (list: readonly z.output<typeof hookSchema>[] = []): StepOutcome[] =>
    list.map((hook) => outcomeOf(hook));
  const ofSteps = steps.flatMap((step) => [
    ...ofHooks(step.before),
    outcomeOf(step, step.hidden ? undefined : (step.name ?? "")),
    ...ofHooks(step.after),
  ]);
  return [...ofHooks(before), ...ofSteps, ...ofHooks(after)];
}

function outcomeOf({ result }: z.output<typeof hookSchema>, text?: string): StepOutcome {
  const message = typeof result?.error_message === "string" ? result.error_message : undefined;
  return { text, status: result?.status.toLowerCase() ?? "skipped", message };
}

interface StepOutcome {
  /** Absent for a hook. */
  readonly text?: string;
  /** In lower case. */
  readonly status: string;
  readonly message?: string;
}

/** A scenario passes when it has steps and all passed. Undefined, ambiguous and pending fail, as in a strict run. */
function scenarioOutcome(steps: readonly StepOutcome[]): Pick<TestResult, "status" | "message"> {
  const broken = steps.find(({ status }) => status !== "passed" && status !== "skipped");
  if (broken) {
    const subject = broken.text === undefined ? "A hook" : `The step ${quoted(broken.text)}`;
    const predicate = broken.status === "failed" ? "failed" : `is ${broken.status}`;
    return { status: "fail", message: `${subject} ${predicate}. ${broken.message ?? ""}` };
  }
  const skipped = steps.find(({ status }) => status === "skipped");
  if (skipped) return { status: "skip", message: skipped.message };
  return steps.some(({ text }) => text !== undefined)
    ? { status: "pass" }
    : { status: "skip", message: "It has no steps." };
}

/** The JVM names a feature by a URI: `classpath:shop/cart.feature`, `file:src/my%20cart.feature`. */
function featurePath(uri: string): string {
  // A whole file URL is decoded where all places are.
  return uri.startsWith("file:/") ? uri : unescapeUrl(uri.replace(/^(classpath:\/?|file:)/, ""));
}
