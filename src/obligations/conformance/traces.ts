import { formatPlace, type Place } from "../../model/location.js";
import type { TracesVerdict } from "../../model/obligations.js";
import { nearestName } from "../../model/suggestion.js";
import { abridged, counted, didYouMean, listed, quoted } from "../../model/wording.js";
import type { Machine } from "../embedded/machine.js";
import { describeMismatch, type Node, type Option, StateGraph, type Transition } from "./graph.js";
import { fits } from "./json-values.js";
import { linesOf, type TraceEntry, type TraceFile } from "./trace-file.js";

/** Every trace must be a behaviour of the spec. The verdict is that of the first one that is not. */
export function checkTraces(machine: Machine, traces: readonly TraceFile[]): TracesVerdict {
  const checker = new TraceChecker(new StateGraph(machine));
  for (const trace of traces) {
    const fault = checker.faultIn(trace);
    if (fault) return { ...fault, detail: `${formatPlace(fault.location)}: ${fault.detail}` };
  }
  const { steps, taken, graph } = checker;
  const untaken = graph.actions.filter((name) => !taken.has(name));
  const fit = `${counted(traces.length, "trace")} of ${counted(steps, "step")} ${traces.length === 1 ? "fits" : "fit"} the spec.`;
  const gaps = untaken.length > 0 ? ` No trace took ${listed(untaken, "or")}.` : "";
  return { status: "pass", detail: fit + gaps, steps, untaken };
}

type Fault = TracesVerdict & { readonly location: Place };

/** A trace may leave things out, so it is followed with every state that the spec could be in by then. */
class TraceChecker {
  steps = 0;
  /** The actions that some step must have been. */
  readonly taken: Set<string> = new Set();

  constructor(readonly graph: StateGraph) {}

  faultIn({ file, text }: TraceFile): Fault | undefined {
    const { graph } = this;
    let possible: readonly Node[] | undefined;
    let saysSomething = false;
    for (const entry of linesOf(text, graph.machine.variables)) {
      const location = { file, line: entry.line };
      if ("damage" in entry) return { status: "error", detail: entry.damage, location };
      const damage = graph.unknownVariableIn(entry.state) ?? (possible ? undefined : this.lacksStart(entry));
      if (damage) return { status: "error", detail: damage, location };
      saysSomething ||= Object.keys(entry.state).length > 0 || (possible !== undefined && entry.action !== undefined);

      const next = possible ? this.after(possible, entry) : graph.initial.filter((node) => this.shows(entry, node));
      if (next.length === 0) return { status: "fail", location, ...this.explain(possible, entry) };
      possible = next;
    }
    if (saysSomething) return undefined;
    const detail = possible
      ? "this trace names no action and no variable, so any run fits it."
      : "this trace is empty.";
    return { status: "error", detail, location: { file } };
  }

  private lacksStart({ action = "" }: TraceEntry): string | undefined {
    if (!this.graph.actions.includes(action)) return undefined;
    return `the first line is the initial state, and cannot be a step of ${action}. Write a line before it; {} will do.`;
  }

  private shows({ state }: TraceEntry, node: Node): boolean {
    return this.graph.differences(node, state).length === 0;
  }

  private after(possible: readonly Node[], entry: TraceEntry): Node[] {
    this.steps++;
    const stutters = entry.action === undefined ? possible.filter((node) => this.shows(entry, node)) : [];
    const transitions = possible
      .flatMap((node) => this.graph.transitionsFrom(node))
      .filter((transition) => isNamedBy(entry, transition) && this.shows(entry, transition.to));
    if (stutters.length === 0) {
      for (const name of transitions[0]?.names ?? [])
        if (transitions.every(({ names }) => names.includes(name))) this.taken.add(name);
    }
    return [...new Set([...stutters, ...transitions.map(({ to }) => to)])];
  }

  private explain(
    possible: readonly Node[] | undefined,
    entry: TraceEntry,
  ): Pick<TracesVerdict, "detail" | "mismatch"> {
    const { graph } = this;
    if (!possible) {
      const mismatch = graph.mismatch(
        graph.initial.map((to) => ({ action: "Init", to })),
        entry.state,
      );
      return { detail: `the trace starts with ${describeMismatch(mismatch)}.`, mismatch };
    }
    const enabled = possible.flatMap((node) => graph.transitionsFrom(node));
    const option = ({ path, to }: Transition): Option => ({ action: path.at(-1)?.label ?? "", to });
    const labels = abridged([...new Set(enabled.map((transition) => option(transition).action))], 10) || "no step";
    const { action, state } = entry;
    if (action === undefined) {
      const stutters = possible.map((to) => ({ action: "a stutter", to }));
      const mismatch = graph.mismatch([...enabled.map(option), ...stutters], state);
      const nearest = `After the nearest, ${mismatch.allowed[0]?.action}, the trace has ${describeMismatch(mismatch)}`;
      return { detail: `no step of the spec fits this line. It allows ${labels} here. ${nearest}.`, mismatch };
    }
    const named = enabled.filter((transition) => isNamedBy(entry, transition));
    const mismatch = graph.mismatch((named.length > 0 ? named : enabled).map(option), state);
    const step = entry.arguments ? `${action}(${JSON.stringify(entry.arguments).slice(1, -1)})` : action;
    if (named.length > 0) return { detail: `after ${step}, the trace has ${describeMismatch(mismatch)}.`, mismatch };
    const isKnown = graph.machine.actions.some((path) => path.includes(action));
    if (isKnown) return { detail: `the spec does not allow ${step} here. It allows ${labels}.`, mismatch };
    const advice = didYouMean(nearestName(action, graph.actions));
    return {
      detail: `${quoted(action)} is no action that the spec allows here. It allows ${labels}.${advice}`,
      mismatch,
    };
  }
}

function isNamedBy({ action, arguments: given }: TraceEntry, { names, path }: Transition): boolean {
  if (action === undefined) return true;
  if (!given) return names.includes(action);
  const values = path.find(({ name }) => name === action)?.arguments;
  return values?.length === given.length && values.every((value, index) => fits(given[index], value));
}
