import type { Expression, Node } from "../tla/syntax.js";
import type { Token } from "../tla/tokens.js";
import { Evaluator, type Frame, type States, UnsetVariable } from "./evaluator.js";
import type { ModuleScopes } from "./modules.js";
import { argument, callScope, letScope, type Meaning, type Scope } from "./scope.js";
import { equal, type Value } from "./values.js";

/** A definition that gave a variable its value. */
export interface Call {
  readonly name: Token;
  readonly values: readonly Meaning[];
}

/** One way to make a formula true, as far as it has been read. Without `next`, it is `now` that is being chosen. */
export interface Assignment extends States {
  /** Outermost first. */
  readonly calls: readonly Call[];
}

/**
 * Finds the states that satisfy an initial predicate or an action. As in TLC, it reads from left to right, and
 * `x' = e` or `x' \in S` gives `x'` its value if it has none yet.
 */
export class Solver {
  readonly evaluator: Evaluator;

  constructor(
    private readonly modules: ModuleScopes,
    readonly blank: Frame,
  ) {
    this.evaluator = new Evaluator(modules, (action, scope) => {
      const { states } = this.evaluator;
      try {
        return this.solve(action, scope, { now: states.now, next: blank, calls: [] }).length > 0;
      } finally {
        this.evaluator.states = states;
      }
    });
  }

  solve(formula: Expression, scope: Scope, from: Assignment): Assignment[] {
    this.evaluator.states = from;
    switch (formula.kind) {
      case "let":
        return this.solve(formula.body, letScope(formula, scope), from);
      case "binder": {
        if (formula.form !== "\\E" && formula.form !== "\\A") break;
        const parts: Part[] = [];
        this.evaluator.some(formula.bounds, scope, (inner) => parts.push([formula.body, inner]) < 0);
        return formula.form === "\\E" ? this.any(parts, from) : this.all(parts, from);
      }
      case "form": {
        const solutions = this.form(formula, scope, from);
        if (solutions) return solutions;
      }
    }
    const use = this.modules.useOf(formula, scope);
    if (use?.meaning.kind !== "operator") return this.evaluator.holds(formula, scope) ? [from] : [];
    const { name, body } = use.meaning;
    const values = use.operands.map((operand) => argument(operand, scope));
    return this.solve(body, callScope(use.meaning, values, use.at), from).map((solution) => {
      if (solution === from || !name) return solution;
      const calls = solution.calls.toSpliced(from.calls.length, 0, { name, values });
      return { now: solution.now, next: solution.next, calls };
    });
  }

  private form(node: Node<"form">, scope: Scope, from: Assignment): Assignment[] | undefined {
    const { evaluator } = this;
    const left = node.operands[0] as Expression;
    const right = node.operands[1] as Expression;
    switch (node.form) {
      case "/\\":
      case "\\/": {
        const parts = node.operands.map((operand): Part => [operand, scope]);
        return node.form === "\\/" ? this.any(parts, from) : this.all(parts, from);
      }
      case "=>":
        return evaluator.holds(left, scope) ? this.solve(right, scope, from) : [from];
      case "IF":
      case "CASE":
        return this.solve(evaluator.branch(node, scope), scope, from);
      case "UNCHANGED":
        return from.next && this.unchanged(left, scope, from);
      case "=": {
        const index = this.unset(left, scope, from);
        if (index !== undefined) return [assigned(from, index, evaluator.value(right, scope))];
        const mirrored = this.unset(right, scope, from);
        return mirrored === undefined ? undefined : [assigned(from, mirrored, evaluator.value(left, scope))];
      }
      case "\\in": {
        const index = this.unset(left, scope, from);
        if (index === undefined) return undefined;
        return evaluator.elements(right, scope).map((value) => assigned(from, index, value));
      }
      default:
        return undefined;
    }
  }

  private any(parts: readonly Part[], from: Assignment): Assignment[] {
    const found: Assignment[] = [];
    for (const [formula, scope] of parts) {
      for (const solution of this.solve(formula, scope, from)) found.push(solution);
      // It holds whatever is chosen later, and the other alternatives need not even have a value.
      if (found.at(-1) === from) break;
    }
    return found;
  }

  private all(parts: readonly Part[], from: Assignment, putOff: number = 0): Assignment[] {
    let found = [from];
    for (let index = 0; index < parts.length && found.length > 0; index++) {
      const part = parts[index] as Part;
      try {
        const [only] = found;
        found = only && found.length === 1 ? this.solve(...part, only) : found.flatMap((it) => this.solve(...part, it));
      } catch (error) {
        // A later part may give the variable its value.
        const rest = parts.slice(index + 1);
        const tried = index === 0 ? putOff : 0;
        if (!(error instanceof UnsetVariable) || tried >= rest.length) throw error;
        return found.flatMap((solution) => this.all([...rest, part], solution, tried + 1));
      }
    }
    return found;
  }

  private unchanged(expression: Expression, scope: Scope, from: Assignment): Assignment[] {
    if (expression.kind === "form" && expression.form === "tuple") {
      let found: Assignment | undefined = from;
      for (const operand of expression.operands) [found] = found ? this.unchanged(operand, scope, found) : [];
      return found ? [found] : [];
    }
    const use = this.modules.useOf(expression, scope);
    if (use?.meaning.kind === "operator") {
      const values = use.operands.map((operand) => argument(operand, scope));
      return this.unchanged(use.meaning.body, callScope(use.meaning, values, use.at), from);
    }
    this.evaluator.states = from;
    const before = this.evaluator.value(expression, scope);
    if (use?.meaning.kind === "variable" && from.next?.[use.meaning.index] === undefined)
      return [assigned(from, use.meaning.index, before)];
    return equal(before, this.evaluator.inNextState(expression, scope)) ? [from] : [];
  }

  /** The variable that the expression is, if that is one of those being chosen and has no value yet. */
  private unset(expression: Expression, scope: Scope, from: Assignment, primed: boolean = false): number | undefined {
    if (expression.kind === "form") {
      const [operand] = expression.operands;
      return expression.form === "'" && operand && !primed ? this.unset(operand, scope, from, true) : undefined;
    }
    const use = this.modules.useOf(expression, scope);
    if (!use || use.operands.length > 0) return undefined;
    const { meaning } = use;
    if (meaning.kind === "operator") return this.unset(meaning.body, meaning.scope, from, primed);
    const frame = primed ? from.next : from.now;
    return meaning.kind === "variable" && frame && frame[meaning.index] === undefined ? meaning.index : undefined;
  }
}

type Part = readonly [formula: Expression, scope: Scope];

function assigned({ now, next, calls }: Assignment, index: number, value: Value): Assignment {
  return next ? { now, next: next.with(index, value), calls } : { now: now.with(index, value), next, calls };
}
