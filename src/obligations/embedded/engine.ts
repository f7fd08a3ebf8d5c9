import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Files } from "../../host/files.js";
import { bundledPath } from "../../host/package.js";
import { formatPlace } from "../../model/location.js";
import type { CounterexampleStep } from "../../model/obligations.js";
import { type Engine, falseAssumption, outOfTime, type SearchOutcome } from "../engines/engine.js";
import type { Check, Obligation } from "../obligation.js";
import type { Spec } from "../tla/spec.js";
import { SpecProblem } from "../tla/syntax.js";
import type { CheckerReply, CheckerRequest, CheckerStep } from "./checker.worker.js";
import { type FlatModule, flatten } from "./flatten.js";
import { valueFromChecker } from "./print.js";

const mostStates = 1_000_000;

/** `tla-checker`, compiled to WebAssembly. A run cannot be interrupted, so it has a thread that can be ended. */
export class EmbeddedEngine implements Engine {
  readonly name = "embedded";
  private worker: Worker | undefined;

  constructor(
    private readonly files: Files,
    private readonly timeoutSeconds: number,
  ) {}

  async search(obligation: Obligation, checks: readonly Check[]): Promise<SearchOutcome> {
    try {
      const flat = flatten(obligation, checks);
      const invariants = checks.flatMap(({ kind }, index) => (kind === "step" ? [] : [`Check${index}`]));
      return outcomeOf(await this.ask({ module: flat.text, invariants, mostStates }), flat, checks, obligation.spec);
    } catch (error) {
      await this.close();
      return this.outcomeOfFailure(error);
    }
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }

  private async ask(request: CheckerRequest): Promise<CheckerReply> {
    this.worker ??= new Worker(bundledPath("checker.worker.js"), {
      workerData: this.files.readBytes(bundledPath("tla_checker_bg.wasm"), "embedded model checker"),
      execArgv: [],
    });
    this.worker.postMessage(request);
    const [reply] = await once(this.worker, "message", { signal: AbortSignal.timeout(this.timeoutSeconds * 1000) });
    return reply;
  }

  private outcomeOfFailure(error: unknown): SearchOutcome {
    if (error instanceof SpecProblem) {
      if (error.kind === "invalid") return { kind: "error", cause: error.message };
      return {
        kind: "undecided",
        cause: `it does not support ${error.what}${error.place ? ` (${formatPlace(error.place)})` : ""}`,
      };
    }
    const { name } = error as Error;
    if (name === "AbortError") return outOfTime(this.timeoutSeconds);
    if (name !== "RangeError" && name !== "RuntimeError") throw error;
    return { kind: "undecided", cause: "it ran out of stack or memory, on deep recursion or a very large set" };
  }
}

function outcomeOf(
  { stop, message, states, violated, trace }: CheckerReply,
  flat: FlatModule,
  checks: readonly Check[],
  spec: Spec,
): SearchOutcome {
  const check = checks[violated ?? -1];
  if (check) return { kind: "violated", check, trace: trace.map((step) => stepInSpec(step, flat)) };
  if (stop === undefined || stop === "NoInitialStates") return { kind: "holds", extent: { states } };
  if (stop === "MaxStatesExceeded" || stop === "MaxDepthExceeded") {
    return { kind: "undecided", cause: `the spec has over ${mostStates} states; a counter or clock may be unbounded` };
  }
  const assumption = stop === "AssumeViolation" ? flat.assumptions[Number(/\d+/.exec(message))] : undefined;
  return assumption ? falseAssumption(spec, assumption) : outcomeOfComplaint(stop, message, flat);
}

/** Tells a fault of the spec from a shortcoming of the checker, and puts it in the spec's own names. */
function outcomeOfComplaint(stop: string, message: string, { variables }: FlatModule): SearchOutcome {
  const cause = message
    .replace(/\s*(\(pass --|help:).*/s, "")
    .replace(/^Assume \d+ error/, "in an ASSUME")
    .replace(/^type mismatch: expected Bool, got Bool.*/, "an invariant is neither TRUE nor FALSE")
    .replace(/\bvar\d+\b/g, (name) => variables.get(name) ?? name)
    .replace(/ in action \w+/, " by an action");
  if (/^undefined variable `var\d/.test(message)) {
    return { kind: "undecided", cause: `${cause.split("`")[1]} is read before an equation gives it a value` };
  }
  if (cause.includes("too large")) return { kind: "undecided", cause };
  // It says nothing when it drops a definition, and only later that the name is missing.
  if (stop === "ParseError" || stop === "ConfigError" || /^(undefined|unknown|missing) /.test(cause)) {
    const example = 'as it does when a record has a field such as "Len" or "Head"';
    return { kind: "undecided", cause: `its parser dropped a definition, ${example} (${cause})` };
  }
  return { kind: "error", cause: `The spec does not evaluate: ${cause}` };
}

function stepInSpec({ action, state }: CheckerStep, { variables, actions }: FlatModule): CounterexampleStep {
  const name =
    action === undefined ? undefined : actions[actions.length === 1 ? 0 : Number(action.replace("Action", ""))];
  const values = [...variables].map(([flat, own]) => [own, valueFromChecker(state[flat] ?? "")]);
  return { ...(name && { action: name }), state: Object.fromEntries(values) };
}
