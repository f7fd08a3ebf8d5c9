import { EventEmitter } from "node:events";
import { performance } from "node:perf_hooks";
import { clearTimeout, setImmediate, setTimeout } from "node:timers";
import type { Block } from "../markdown/parse.js";
import type { Source } from "../markdown/prose.js";
import type { Example, PlannedStep } from "../plan.js";
import {
  described,
  type ExampleFailure,
  type ExampleRun,
  failure,
  overdue,
  type Slot,
  type StepResult,
  shown,
} from "../report.js";
import type { Attachment, StepGroup } from "../steps/define.js";
import { compare, compareError } from "./compare.js";

interface RunSettings {
  readonly stepSeconds: number;
  /** Awaited before each step, so that a supervisor knows what is running and for how long it may. */
  readonly onStep?: (step: PlannedStep, seconds: number) => Promise<void>;
  /** The frames worth showing of what a step threw. */
  readonly framesOf?: (stack: string) => string[];
}

type States = Map<StepGroup, object>;

/** Runs the steps in order on fresh state, and stops at the first that fails. */
export async function runExample(example: Example, settings: RunSettings): Promise<ExampleRun> {
  const started = real.now();
  const states: States = new Map();
  const steps: StepResult[] = [];
  let failures = example.faults;
  for (const planned of example.steps) {
    if (failures.length > 0) break;
    const { sentence, position, step } = planned;
    const outcome = await runStep(planned, states, example.source, settings);
    failures = outcome.failures;
    const status = failures.length === 0 ? "pass" : "fail";
    steps.push({ sentence, expression: step.expression, kind: step.kind, status, position, slots: outcome.slots });
  }
  const durationMs = Math.round((real.now() - started) * 10) / 10;
  return { status: failures.length === 0 ? "pass" : "fail", durationMs, steps, failures };
}

async function runStep(
  planned: PlannedStep,
  states: States,
  source: Source,
  settings: RunSettings,
): Promise<{ slots: Slot[]; failures: ExampleFailure[] }> {
  const { sentence, position, step } = planned;
  const seconds = step.timeoutSeconds ?? settings.stepSeconds;
  await settings.onStep?.(planned, seconds);
  const result = await attempt(() => perform(planned, states, source), seconds);
  if (result.kind === "returned") {
    const failures = result.value
      .filter(({ ok }) => !ok)
      .map(({ label, expected, actual, position: at }) => ({
        ...failure("value-mismatch", { label, sentence }, at),
        expected,
        actual,
      }));
    return { slots: result.value, failures };
  }
  if (result.kind === "overdue") {
    return { slots: [], failures: [failure("step-failed", { sentence, cause: overdue(seconds) }, position)] };
  }
  const { kind, error } = result;
  const stack = error instanceof Error && error.stack ? settings.framesOf?.(error.stack) : undefined;
  const cause = kind === "stray" ? `ran while an error went unhandled: ${described(error)}` : causeOf(error);
  return { slots: [], failures: [{ ...failure("step-failed", { sentence, cause }, position), stack }] };
}

/** The steps are used wrongly. Its message is a predicate, and no `error` block can expect it. */
class Misuse extends Error {}

async function perform(planned: PlannedStep, states: States, source: Source): Promise<Slot[]> {
  const { step, captures, attachment, expectedError } = planned;
  const state = states.get(step.group) ?? (await freshState(step.group));
  states.set(step.group, state);
  const values = captures.map(({ value }) => value());
  // A sensor that changed what it is compared with would always agree with it.
  if (step.kind === "sensor") deepFreeze(values);
  let returned: unknown;
  try {
    returned = await step.handler(state, ...values, ...(attachment ? [contentOf(attachment)] : []));
  } catch (error) {
    if (!expectedError) throw error;
    return [compareError(expectedError, described(error), source)];
  }
  if (expectedError) return [compareError(expectedError, undefined, source)];
  if (step.kind === "sensor") return compare(planned, values, returned, source);
  if (returned === undefined) return [];
  if (!isRecord(returned)) {
    throw new Misuse(
      `returned ${shown(returned)}. A stimulus returns the fields that change as an object, or nothing.`,
    );
  }
  states.set(step.group, deepFreeze({ ...state, ...returned }));
  return [];
}

async function freshState({ createState }: StepGroup): Promise<object> {
  const state = await createState();
  if (isRecord(state)) return deepFreeze(state);
  throw new Misuse(`has ${shown(state)} as its state. The function given to steps() must return a plain object.`);
}

function isRecord(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function contentOf(block: Block): Attachment {
  if (block.kind !== "table") return block.content.text;
  return block.rows.map((row) => Object.fromEntries(row.map(({ text }, index) => [block.headers[index]?.text, text])));
}

function causeOf(error: unknown): string {
  if (error instanceof Misuse) return error.message;
  const text = described(error);
  const changedFrozen = /^TypeError: Cannot (?:assign to read only|add property|delete property|change a frozen)/;
  return `threw ${text}${changedFrozen.test(text) ? ". The state is frozen: return the fields that change." : ""}`;
}

// Taken before any step can replace the global ones with fakes.
const real = { clearTimeout, setImmediate, setTimeout, now: performance.now.bind(performance) };

type Attempt<Value> =
  | { readonly kind: "returned"; readonly value: Value }
  /** `stray`: from a timer or a promise that nothing awaited. */
  | { readonly kind: "threw" | "stray"; readonly error: unknown }
  | { readonly kind: "overdue" };

/** Runs a user's code to its end or its time limit. It cannot interrupt code that never yields. */
async function attempt<Value>(work: () => Promise<Value>, seconds: number): Promise<Attempt<Value>> {
  let settle: (attempt: Attempt<Value>) => void = () => {};
  const settled = new Promise<Attempt<Value>>((resolve) => {
    settle = resolve;
  });
  const onStray = (error: unknown): void => settle({ kind: "stray", error });
  process.on("uncaughtException", onStray).on("unhandledRejection", onStray);
  const timer = real.setTimeout(() => settle({ kind: "overdue" }), seconds * 1000);
  const started = real.now();
  const finish = (result: Attempt<Value>): void => {
    real.clearTimeout(timer);
    const late = real.now() - started > seconds * 1000;
    // One more turn, in which a rejection that it left behind is laid to it and not to the next step.
    real.setImmediate(() => settle(late ? { kind: "overdue" } : result));
  };
  work().then(
    (value) => finish({ kind: "returned", value }),
    (error: unknown) => finish({ kind: "threw", error }),
  );
  const result = await settled;
  real.clearTimeout(timer);
  process.off("uncaughtException", onStray).off("unhandledRejection", onStray);
  return result;
}

/** The methods that change a built-in object in spite of `Object.freeze`, by the tag of each kind of data. */
const mutators: ReadonlyMap<string, readonly string[]> = new Map([
  ["[object Object]", []],
  ["[object Array]", []],
  ["[object Error]", []],
  ["[object Map]", ["set", "delete", "clear"]],
  ["[object Set]", ["add", "delete", "clear"]],
  ["[object Date]", Object.getOwnPropertyNames(Date.prototype).filter((name) => name.startsWith("set"))],
]);

const frozen: WeakSet<object> = new WeakSet();

function refuse(): never {
  throw new TypeError("Cannot change a frozen object");
}

/** Freezes all the data that a value reaches. Live things (functions, promises, buffers, servers) would break, and stay. */
function deepFreeze<Value>(root: Value): Value {
  const waiting: unknown[] = [root];
  while (waiting.length > 0) {
    const value = waiting.pop();
    if (typeof value !== "object" || value === null || frozen.has(value) || value instanceof EventEmitter) continue;
    const methods = mutators.get(Object.prototype.toString.call(value));
    if (!methods) continue;
    frozen.add(value);
    for (const key of Reflect.ownKeys(value)) waiting.push(Object.getOwnPropertyDescriptor(value, key)?.value);
    if (value instanceof Map || value instanceof Set)
      for (const [key, item] of value.entries()) waiting.push(key, item);
    for (const method of methods) Reflect.defineProperty(value, method, { value: refuse });
    Object.freeze(value);
  }
  return root;
}
