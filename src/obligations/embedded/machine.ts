import { listed } from "../../model/wording.js";
import type { CheckPlan, Obligation } from "../obligation.js";
import { type Expression, named, SpecProblem } from "../tla/syntax.js";
import type { Token } from "../tla/tokens.js";
import { type ActionPath, actionsOf } from "./actions.js";
import type { Frame } from "./evaluator.js";
import { ModuleScopes } from "./modules.js";
import { type Assignment, Solver } from "./solver.js";
import { show, type Value } from "./values.js";

/** The value of each variable, in the order of declaration. */
export type State = readonly Value[];

export interface Step extends Assignment {
  readonly next: State;
}

export function keyOf(state: State): string {
  return state.map(show).join("\n");
}

/** A spec as states and the steps between them. Everything here throws a `SpecProblem` if the spec does not evaluate. */
export class Machine {
  readonly variables: readonly string[];
  private readonly modules: ModuleScopes;
  private readonly solver: Solver;
  private readonly plan: CheckPlan;
  private readonly constantNames: readonly string[];
  private readonly start: Token;
  private paths?: readonly ActionPath[];

  constructor({ spec, plan }: Obligation) {
    this.plan = plan;
    this.variables = spec.declared("variable");
    this.constantNames = spec.declared("constant");
    this.start = spec.root.tokens[0] as Token;
    this.modules = new ModuleScopes(spec, plan.constants);
    this.solver = new Solver(
      this.modules,
      this.variables.map(() => undefined),
    );
  }

  /** Where the first `ASSUME` that does not hold is. */
  falseAssumption(): Token | undefined {
    return this.modules.assumptions.find(({ body, scope }) => !this.solver.evaluator.holds(body, scope))?.at;
  }

  /** The constants that take no arguments. */
  constants(): [name: string, value: Value][] {
    return this.constantNames.flatMap((name): [string, Value][] => {
      const meaning = this.modules.root(name, this.start);
      if (!meaning || (meaning.kind === "operator" && meaning.parameters.length > 0)) return [];
      return [[name, this.solver.evaluator.call(meaning, [], this.start)]];
    });
  }

  initialStates(): State[] {
    const from = { now: this.solver.blank, next: undefined, calls: [] };
    const solutions = this.solver.solve(this.use(this.plan.init), this.modules.root, from);
    return solutions.map((solution) => this.complete(solution.now, solution));
  }

  stepsFrom(now: State): Step[] {
    const steps = this.solver.solve(this.use(this.plan.next), this.modules.root, {
      now,
      next: this.solver.blank,
      calls: [],
    });
    for (const step of steps) this.complete(step.next ?? [], step);
    return steps as Step[];
  }

  /** Whether a definition is true of a state, or of a step. */
  holds(name: string, now: State, next?: State): boolean {
    this.solver.evaluator.states = { now, next };
    return this.solver.evaluator.holds(this.use(name), this.modules.root);
  }

  get actions(): readonly ActionPath[] {
    this.paths ??= actionsOf(this.use(this.plan.next), this.modules);
    return this.paths;
  }

  /** The alternative that a step came from. */
  actionOf({ calls }: Assignment): ActionPath {
    const names = calls.map(({ name }) => name.text);
    const candidates = this.actions.filter((path) => path.every((name) => names.includes(name)));
    const leaves = candidates.filter(
      (path) => !candidates.some((it) => it.length > path.length && it.includes(path.at(-1) ?? "")),
    );
    // One action may use another, and is then the outer of the two.
    const depth = (path: ActionPath): number => names.indexOf(path.at(-1) ?? "");
    return leaves.sort((a, b) => depth(a) - depth(b))[0] ?? [names[0] ?? this.plan.next];
  }

  /** What a definition on the way to a step was applied to. */
  argumentsOf(step: Step, action: string): Value[] {
    const call = step.calls.find(({ name }) => name.text === action);
    this.solver.evaluator.states = step;
    const values = call?.values.filter((value) => value.kind !== "operator" || value.parameters.length === 0) ?? [];
    return values.map((value) => this.solver.evaluator.call(value, [], this.start));
  }

  /** Each variable's value, as TLA+. */
  shown(state: State): Record<string, string> {
    return Object.fromEntries(state.map((value, index) => [this.variables[index], show(value)]));
  }

  private use(name: string): Expression {
    return named(this.start, name);
  }

  private complete(frame: Frame, solution: Assignment): State {
    if (!frame.includes(undefined)) return frame as State;
    const open = listed(this.variables.filter((_, index) => frame[index] === undefined));
    const action = solution.next ? this.actionOf(solution).at(-1) : this.plan.init;
    const place = solution.calls.find(({ name }) => name.text === action)?.name;
    throw new SpecProblem("invalid", `${action} gives no value to ${open}`, place);
  }
}
