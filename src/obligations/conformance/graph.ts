import { uniqueBy } from "../../model/collections.js";
import type { Mismatch } from "../../model/obligations.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean, listed, quoted } from "../../model/wording.js";
import { keyOf, type Machine, type State } from "../embedded/machine.js";
import { show, type Value } from "../embedded/values.js";
import { fits, type Observation } from "./json-values.js";

export interface Node {
  readonly id: number;
  readonly state: State;
  transitions?: readonly Transition[];
}

/** A definition with what it is applied to. */
export interface Action {
  readonly name: string;
  readonly arguments: readonly Value[];
  /** As TLA+: `Deliver("first")`. */
  readonly label: string;
}

export interface Transition {
  /** From the next-state relation down to the action itself, which is the last. */
  readonly path: readonly Action[];
  /** The names of the path, and of the definitions that the action uses in turn. */
  readonly names: readonly string[];
  readonly to: Node;
}

/** The states of a spec and its transitions, worked out as far as they are asked for. */
export class StateGraph {
  readonly initial: readonly Node[];
  readonly nodes: Map<string, Node> = new Map();
  private readonly ways = new Map<string, Omit<Transition, "to">>();

  constructor(readonly machine: Machine) {
    this.initial = [...new Set(machine.initialStates().map((state) => this.nodeOf(state)))];
  }

  /** The name of each action. */
  get actions(): string[] {
    return [...new Set(this.machine.actions.flatMap((path) => path.at(-1) ?? []))];
  }

  transitionsFrom(node: Node): readonly Transition[] {
    node.transitions ??= this.machine.stepsFrom(node.state).map((step) => {
      const path = this.machine.actionOf(step).map((name): Action => {
        const values = this.machine.argumentsOf(step, name);
        return { name, arguments: values, label: values.length > 0 ? `${name}(${values.map(show).join(", ")})` : name };
      });
      const names = step.calls.map(({ name }) => name.text);
      // Many transitions go the same way, and one copy of it serves them all.
      const key = [...path.map(({ label }) => label), ...names].join("\n");
      const way = this.ways.get(key) ?? { path, names };
      this.ways.set(key, way);
      return { path: way.path, names: way.names, to: this.nodeOf(step.next) };
    });
    return node.transitions;
  }

  /** The variables on which a state and an observation differ. */
  differences({ state }: Node, observation: Observation): string[] {
    return this.machine.variables.filter(
      (name, index) => Object.hasOwn(observation, name) && !fits(observation[name], state[index] as Value),
    );
  }

  /** A sentence, if the observation names something that the spec does not have. */
  unknownVariableIn(observation: Observation): string | undefined {
    const { variables } = this.machine;
    const unknown = Object.keys(observation).find((name) => !variables.includes(name));
    if (unknown === undefined) return undefined;
    const advice = didYouMean(nearestName(unknown, variables)) || ` It has ${listed(variables)}.`;
    return `${quoted(unknown)} is no variable of the spec.${advice}`;
  }

  /** The nearest of the options first. */
  nearest<Option extends { readonly to: Node }>(options: readonly Option[], observation: Observation): Option[] {
    const distance = ({ to }: Option): number => this.differences(to, observation).length;
    return options.toSorted((a, b) => distance(a) - distance(b));
  }

  mismatch(options: readonly Option[], observation: Observation): Mismatch {
    const distinct = uniqueBy(options, ({ action, to }) => `${action} ${to.id}`);
    return {
      observed: Object.fromEntries(Object.entries(observation).map(([name, json]) => [name, JSON.stringify(json)])),
      allowed: this.nearest(distinct, observation)
        .slice(0, mostOptionsShown)
        .map(({ action, to }) => ({
          action,
          state: this.machine.shown(to.state),
          differs: this.differences(to, observation),
        })),
    };
  }

  private nodeOf(state: State): Node {
    const key = keyOf(state);
    const node = this.nodes.get(key) ?? { id: this.nodes.size, state, transitions: undefined };
    this.nodes.set(key, node);
    return node;
  }
}

/** A state that the spec allows next, and the label of the action that leads there. */
export interface Option {
  readonly action: string;
  readonly to: Node;
}

const mostOptionsShown = 8;

/** `x = 2 where the spec has 1`, against the nearest state that the spec allows. */
export function describeMismatch({ observed, allowed: [nearest] }: Mismatch): string {
  return listed(
    nearest?.differs.map((name) => `${name} = ${observed[name]} where the spec has ${nearest.state[name]}`) ?? [],
  );
}
