import { counted } from "../../model/wording.js";
import type { ConstantSetting } from "../obligation.js";
import { type Bound, type Expression, form, SpecProblem } from "../tla/syntax.js";
import type { Token } from "../tla/tokens.js";
import { standardNames } from "../tla/tokens.js";
import { modelValue } from "./print.js";
import { type Meaning, meaningOf, type Scope, within } from "./scope.js";

type Node<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;
type Operator = Extract<Meaning, { kind: "operator" }>;

export interface RecursiveOperator {
  readonly name: string;
  readonly parameters: readonly string[];
  body?: Expression;
}

const mostNodes = 500_000;

/**
 * Replaces every definition and constant by what it stands for, and moves each prime onto the variables under it.
 * What is left names only variables, bound variables that are all distinct, and recursive and standard operators.
 */
export class Unfolder {
  /** The checker's name for each variable. Its parser reserves words that TLA+ does not. */
  readonly variables: ReadonlyMap<string, string>;
  readonly recursive: RecursiveOperator[] = [];
  private readonly recursiveByBody = [new Map<Expression, string>(), new Map<Expression, string>()] as const;
  private nodes = 0;

  constructor(
    variables: readonly string[],
    private readonly constants: readonly ConstantSetting[],
    private readonly root: Scope,
  ) {
    this.variables = new Map(variables.map((name, index) => [name, `var${index}`]));
  }

  unfold(expression: Expression, scope: Scope, primed: boolean = false): Expression {
    const { at } = expression;
    if (++this.nodes > mostNodes) throw new SpecProblem("unsupported", "definitions that unfold to this size");
    switch (expression.kind) {
      case "literal":
        return expression;
      case "name":
        return this.reference(expression, scope, primed);
      case "form":
        return this.form(expression, scope, primed);
      case "binder":
        return this.binder(expression, scope, primed);
      case "let": {
        const meanings = new Map<string, Meaning>();
        const inner = within(scope, meanings);
        for (const each of expression.definitions) meanings.set(each.name.text, meaningOf(each, inner, false));
        return this.unfold(expression.body, inner, primed);
      }
      case "lambda":
        throw new SpecProblem("invalid", "a LAMBDA can only be the argument of an operator", at);
      case "opaque":
        throw new SpecProblem("unsupported", expression.what, at);
    }
  }

  private reference(use: Node<"name">, scope: Scope, primed: boolean): Expression {
    const { name, at, operands } = use;
    const meaning = scope(name, at);
    if (!meaning) return this.standard(use, scope, primed);
    if (meaning.kind === "unsupported") throw new SpecProblem("unsupported", meaning.what, at);
    if (meaning.kind === "operator") return this.call(meaning, use, scope, primed);
    if (meaning.kind === "constant") return this.constant(use, scope, primed);
    if (operands.length > 0) throw new SpecProblem("invalid", `"${name}" takes no arguments`, at);
    if (meaning.kind === "variable") return atom(at, `${this.variables.get(name)}${primed ? "'" : ""}`);
    if (!primed || meaning.primed !== false) return meaning.term;
    throw new SpecProblem("unsupported", "a prime on @ or on a parameter of a recursive operator", at);
  }

  private constant(use: Node<"name">, scope: Scope, primed: boolean): Expression {
    const setting = this.constants.find(({ name }) => name === use.name);
    if (!setting) throw new SpecProblem("invalid", `nothing gives a value to the constant ${use.name}`, use.at);
    if (setting.by === "=") return atom(use.at, setting.value === use.name ? modelValue(use.name) : setting.value);
    const operator = this.root(setting.value, use.at);
    if (operator?.kind !== "operator") throw new SpecProblem("invalid", `"${setting.value}" is not defined`, use.at);
    return this.call(operator, use, scope, primed);
  }

  private standard({ name, at, operands }: Node<"name">, scope: Scope, primed: boolean): Expression {
    if (!standardNames.has(name)) throw new SpecProblem("invalid", `"${name}" is not defined before this use`, at);
    const [sequence, test] = operands;
    if (name !== "SelectSeq" || !sequence || !test) {
      return form(at, name, ...operands.map((operand) => this.unfold(operand, scope, primed)));
    }
    const element = atom(at, this.freshName());
    const inner = within(scope, new Map([["%test", argument(test, scope)]]));
    const kept = this.unfold({ kind: "name", at, name: "%test", operands: [element] }, inner, primed);
    return form(at, name, this.unfold(sequence, scope, primed), element, kept);
  }

  private call(operator: Operator, { name, at, operands }: Node<"name">, scope: Scope, primed: boolean): Expression {
    const { parameters, body } = operator;
    if (parameters.length !== operands.length) {
      throw new SpecProblem("invalid", `"${name}" takes ${counted(parameters.length, "argument")}`, at);
    }
    if (operator.recursive) {
      const values = operands.map((operand) => this.unfold(operand, scope, primed));
      return { kind: "name", at, name: this.recursiveName(operator, primed), operands: values };
    }
    const meanings = new Map(
      operands.map((operand, index) => [parameters[index]?.text ?? "", argument(operand, scope)]),
    );
    return this.unfold(body, within(operator.scope, meanings), primed);
  }

  private recursiveName({ parameters, body, scope }: Operator, primed: boolean): string {
    const names = this.recursiveByBody[primed ? 1 : 0];
    const known = names.get(body);
    if (known) return known;
    const terms = new Map(parameters.map((parameter) => [parameter.text, this.freshName()]));
    const operator: RecursiveOperator = { name: this.freshName(), parameters: [...terms.values()] };
    names.set(body, operator.name);
    this.recursive.push(operator);
    const meanings = new Map([...terms].map(([name, text]) => [name, term(atom(body.at, text), primed)]));
    operator.body = this.unfold(body, within(scope, meanings), primed);
    return operator.name;
  }

  private form({ at, form: name, operands }: Node<"form">, scope: Scope, primed: boolean): Expression {
    const [first, second, ...path] = operands;
    if (scope(at.text, at)?.kind === "operator" && name === at.text) {
      return this.reference({ kind: "name", at, name, operands }, scope, primed);
    }
    if (first && (name === "'" || name === "UNCHANGED")) {
      if (primed) throw new SpecProblem("invalid", "this is primed twice", at);
      const after = this.unfold(first, scope, true);
      return name === "'" ? after : unchanged(after, this.unfold(first, scope));
    }
    if (first && second && name === "except") {
      const base = this.unfold(first, scope, primed);
      const keys = path.map((key) => this.unfold(key, scope, primed));
      const old = keys.reduce((value, key) => form(at, "apply", value, key), base);
      return form(
        at,
        name,
        base,
        this.unfold(second, within(scope, new Map([["@", term(old, primed)]])), primed),
        ...keys,
      );
    }
    return { kind: "form", at, form: name, operands: operands.map((operand) => this.unfold(operand, scope, primed)) };
  }

  /** Each bound becomes one plain name. A function of several arguments becomes a function of one tuple. */
  private binder(binder: Node<"binder">, scope: Scope, primed: boolean): Expression {
    const { at } = binder;
    const meanings = new Map<string, Meaning>();
    const bind = ({ names, tuple }: Bound, value: Expression): void => {
      for (const [index, { text }] of names.entries())
        meanings.set(text, term(tuple ? component(value, index) : value));
    };
    const sets = binder.bounds.map(({ set }) => this.unfold(set, scope, primed));
    const joined = binder.form === "function" && sets.length > 1;
    const bounds = (joined ? [form(at, "\\X", ...sets)] : sets).map((set, index): Bound => {
      const text = this.freshName();
      for (const [position, bound] of binder.bounds.entries()) {
        if (joined) bind(bound, component(atom(at, text), position));
        else if (position === index) bind(bound, atom(at, text));
      }
      return { names: [{ ...at, text }], tuple: false, set };
    });
    return { ...binder, bounds, body: this.unfold(binder.body, within(scope, meanings), primed) };
  }

  private freshName(): string {
    return `name${this.nodes++}`;
  }
}

function atom(at: Token, text: string): Expression {
  return { kind: "literal", at, text };
}

function term(value: Expression, primed?: boolean): Meaning {
  return { kind: "term", term: value, primed };
}

function component(tuple: Expression, index: number): Expression {
  return form(tuple.at, "apply", tuple, atom(tuple.at, String(index + 1)));
}

function argument(operand: Expression, scope: Scope): Meaning {
  if (operand.kind === "lambda") return { kind: "operator", parameters: operand.parameters, body: operand.body, scope };
  const passedOn =
    operand.kind === "name" && operand.operands.length === 0 ? scope(operand.name, operand.at) : undefined;
  return passedOn?.kind === "operator" ? passedOn : { kind: "operator", parameters: [], body: operand, scope };
}

/** One equation for each variable, since the checker assigns a variable only from an equation of its own. */
function unchanged(after: Expression, before: Expression): Expression {
  if (after.kind !== "form" || before.kind !== "form" || after.form !== "tuple")
    return form(after.at, "=", after, before);
  const parts = after.operands.map((part, index) => unchanged(part, before.operands[index] ?? part));
  return form(after.at, "/\\", atom(after.at, "TRUE"), ...parts);
}
