import { formatPlace } from "../../model/location.js";
import type { CounterexampleStep } from "../../model/obligations.js";
import { falseAssumption, outOfRoom, type SearchOutcome, type Undecided } from "../engines/engine.js";
import type { Check, Obligation } from "../obligation.js";
import { SpecProblem } from "../tla/syntax.js";
import { keyOf, Machine, type State } from "./machine.js";

const mostStates = 1_000_000;

/** Gives the spec's machine to `work`, and turns whatever stops either into a cause. */
export async function withMachine<Result>(
  obligation: Obligation,
  work: (machine: Machine) => Result | Promise<Result>,
): Promise<Result | Undecided> {
  let machine: Machine | undefined;
  try {
    machine = new Machine(obligation);
    const assumption = machine.falseAssumption();
    return assumption ? falseAssumption(obligation.spec, assumption) : await work(machine);
  } catch (error) {
    if (error instanceof RangeError) return { kind: "undecided", cause: outOfRoom };
    if (!(error instanceof SpecProblem)) throw error;
    const { kind, what, place, message } = error;
    if (kind === "invalid")
      return { kind: "error", cause: machine ? `The spec does not evaluate: ${message}` : message };
    return { kind: "undecided", cause: `it does not support ${what}${place ? ` (${formatPlace(place)})` : ""}` };
  }
}

/** A state that has been reached, and the one from which it first was. */
interface Reached {
  readonly state: State;
  readonly from?: Reached;
}

/** Breadth first, so that a counterexample is a shortest one. */
export function search(machine: Machine, checks: readonly Check[]): SearchOutcome {
  const ofSteps = checks.filter(({ kind }) => kind === "step");
  const ofStates = checks.filter(({ kind }) => kind !== "step");
  const reached = new Map<string, Reached>();
  const violation = (state: State, from?: Reached): SearchOutcome | undefined => {
    const key = keyOf(state);
    const isNew = !reached.has(key);
    if (isNew) reached.set(key, { state, from });
    const check =
      (isNew ? ofStates.find(({ operator }) => !machine.holds(operator, state)) : undefined) ??
      (from && ofSteps.find(({ operator }) => !machine.holds(operator, from.state, state)));
    return check && { kind: "violated", check, trace: traceTo({ state, from }, machine) };
  };
  for (const state of machine.initialStates()) {
    const found = violation(state);
    if (found) return found;
  }
  for (const from of reached.values()) {
    if (reached.size > mostStates)
      return {
        kind: "undecided",
        cause: `the spec has over ${mostStates} states; a counter or clock may be unbounded`,
      };
    for (const { next } of machine.stepsFrom(from.state)) {
      const found = violation(next, from);
      if (found) return found;
    }
  }
  return { kind: "holds", extent: { states: reached.size } };
}

function traceTo(last: Reached, machine: Machine): CounterexampleStep[] {
  const trace: CounterexampleStep[] = [];
  for (let at: Reached | undefined = last; at; at = at.from) {
    const key = keyOf(at.state);
    const step = at.from && machine.stepsFrom(at.from.state).find(({ next }) => keyOf(next) === key);
    trace.push({ ...(step && { action: machine.actionOf(step).at(-1) }), state: machine.shown(at.state) });
  }
  return trace.reverse();
}
