import { inputError } from "../../model/diagnostic.js";
import type { RunError, TestResult } from "../../model/results.js";
import { quoted } from "../../model/wording.js";
import { type Envelope, envelopesOf, type Message } from "./cucumber-envelope.js";
import { featurePath, type StepOutcome, scenarioOutcome } from "./cucumber-steps.js";
import { anyFailed, type Reading } from "./reading.js";
import { placeIn } from "./stack.js";
import { type Title, titleIn } from "./titles.js";

interface Attempt {
  readonly testCase: Message<"testCase">;
  readonly retried: boolean;
  readonly steps: Map<string, Message<"testStepFinished">["testStepResult"]>;
}

/** Cucumber's NDJSON messages: one result for the last attempt at each scenario or row of examples. */
export function readCucumberMessages(text: string, file: string): Reading {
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

  reading(): Reading {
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
