import { parentPort, workerData } from "node:worker_threads";
import { check_spec_with_options, explore_init, explore_next, initSync } from "tla-checker";

export interface CheckerRequest {
  /** From `flatten`. */
  readonly module: string;
  readonly invariants: readonly string[];
  readonly mostStates: number;
}

export interface CheckerStep {
  readonly action?: string;
  readonly state: Readonly<Record<string, string>>;
}

export interface CheckerReply {
  /** The checker's name for what stopped it; absent when it saw every state. */
  readonly stop?: string;
  readonly message: string;
  readonly states: number;
  /** The number of the `Check` that is violated. */
  readonly violated?: number;
  readonly trace: readonly CheckerStep[];
}

interface CheckResult {
  readonly success: boolean;
  readonly error_type: string | null;
  readonly error_message: string | null;
  readonly states_explored: number;
  readonly trace: readonly string[] | null;
}

interface Transition {
  readonly action?: string | null;
  readonly state: { readonly display: Record<string, string>; readonly json: unknown };
}

initSync({ module: workerData as Uint8Array });
parentPort?.on("message", (request: CheckerRequest) => parentPort?.postMessage(check(request)));

function check({ module, invariants, mostStates }: CheckerRequest): CheckerReply {
  const options = {
    cfg_source: `${configuration("Checked")}${invariants.map((name) => `INVARIANT ${name}\n`).join("")}`,
    max_states: mostStates,
    // No path is longer than there are states, so depth is never what stops the search.
    max_depth: mostStates + 1,
    allow_deadlock: true,
  };
  const result: CheckResult = JSON.parse(check_spec_with_options(module, JSON.stringify(options)));
  const message = result.error_message ?? "";
  const reply = { message, states: result.states_explored, trace: [] };
  if (result.success) return reply;

  const stop = result.error_type ?? "Unknown";
  const invariant = invariants[Number(/^Invariant (\d+) violated$/.exec(message)?.[1])];
  const step = /^Assertion failed: "(Check\d+)"$/.exec(message)?.[1];
  const name = invariant ?? step;
  if (name === undefined) return { ...reply, stop };
  const violated = Number(name.replace("Check", ""));
  const trace = replay(module, statesOf(result.trace?.join("") ?? ""), step && `Breaking${violated}`);
  return { ...reply, stop, violated, trace };
}

function configuration(next: string): string {
  return `INIT Init\nNEXT ${next}\n`;
}

function statesOf(trace: string): Record<string, string>[] {
  return trace
    .split(/^State \d+\n/m)
    .slice(1)
    .map((state) =>
      Object.fromEntries([...state.matchAll(/^ {2}(\w+) = ([^\n]*)/gm)].map(([, name, value]) => [name, value])),
    );
}

/** The checker's trace names no actions and ends before a step that breaks a rule. Walking it again finds both. */
function replay(
  module: string,
  states: readonly Record<string, string>[],
  breaking: string | undefined,
): CheckerStep[] {
  const successors = (from: Transition | undefined, next: string = "Next"): Transition[] =>
    JSON.parse(explore_next(module, configuration(next), "{}", JSON.stringify(from?.state.json ?? {}))).transitions ??
    [];
  const arrivingAt = (state: Record<string, string>, options: readonly Transition[]): Transition | undefined =>
    options.find((option) => Object.entries(state).every(([name, value]) => option.state.display[name] === value));

  const initial: Transition["state"][] = JSON.parse(explore_init(module, configuration("Next"), "{}")).states ?? [];
  let last: Transition | undefined;
  const trace = states.map((state, index): CheckerStep => {
    last = arrivingAt(state, index === 0 ? initial.map((each) => ({ state: each })) : successors(last));
    return { action: last?.action ?? undefined, state };
  });
  const state = breaking === undefined ? undefined : successors(last, breaking)[0]?.state.display;
  return state ? [...trace, { action: arrivingAt(state, successors(last))?.action ?? undefined, state }] : trace;
}
