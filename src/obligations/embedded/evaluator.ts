import { counted } from "../../model/wording.js";
import { type Bound, type Expression, type Node, SpecProblem } from "../tla/syntax.js";
import { stringValue, type Token } from "../tla/tokens.js";
import type { ModuleScopes, Use } from "./modules.js";
import { applied, exact, invalid, operations } from "./operators.js";
import { argument, bind, callScope, letScope, type Meaning, type Operator, type Scope } from "./scope.js";
import { combinations } from "./sets.js";
import {
  asBoolean,
  asMapping,
  asSequence,
  asSet,
  brief,
  equal,
  mapping,
  SetValue,
  setOf,
  tuple,
  type Value,
} from "./values.js";

/** The value of each variable, in the order of declaration. One that an action has not set yet has none. */
export type Frame = readonly (Value | undefined)[];

/** The states that unprimed and primed variables are read in. */
export interface States {
  readonly now: Frame;
  readonly next?: Frame;
}

export class UnsetVariable extends SpecProblem {
  constructor(variable: string, at: Token) {
    super("unsupported", `a formula in which ${variable} is read before an equation gives it a value`, at);
  }
}

const radixes: Readonly<Record<string, number>> = { b: 2, o: 8, h: 16 };

/** Gives expressions the values that TLC gives them. Throws a `SpecProblem` where they have none. */
export class Evaluator {
  states: States = { now: [] };
  private primed = false;
  /** Counts the reads of variables, so that a value which took none is known to be constant. */
  private reads = 0;
  private readonly literals = new Map<Expression, Value>();

  constructor(
    private readonly modules: ModuleScopes,
    private readonly isEnabled: (action: Expression, scope: Scope) => boolean,
  ) {}

  value(expression: Expression, scope: Scope): Value {
    try {
      return this.unplacedValue(expression, scope);
    } catch (error) {
      throw placed(error, expression);
    }
  }

  holds(expression: Expression, scope: Scope): boolean {
    try {
      return asBoolean(this.unplacedValue(expression, scope));
    } catch (error) {
      throw placed(error, expression);
    }
  }

  elements(set: Expression, scope: Scope): readonly Value[] {
    try {
      return asSet(this.unplacedValue(set, scope)).elements;
    } catch (error) {
      throw placed(error, set);
    }
  }

  /** Whether `test` holds for some binding of the names. It stops at the first. */
  some(bounds: readonly Bound[], scope: Scope, test: (inner: Scope) => boolean): boolean {
    const lists = bounds.map(({ set }) => this.elements(set, scope));
    const from = (index: number, inner: Scope): boolean => {
      const bound = bounds[index];
      return bound ? (lists[index] ?? []).some((value) => from(index + 1, bindTo(inner, bound, value))) : test(inner);
    };
    return from(0, scope);
  }

  /** The branch of an `IF` or `CASE` that applies. */
  branch({ form, operands, at }: Node<"form">, scope: Scope): Expression {
    const part = (index: number): Expression => operands[index] as Expression;
    if (form === "IF") return part(this.holds(part(0), scope) ? 1 : 2);
    for (let index = 0; index < operands.length; index += 2) {
      if (part(index).at.text === "OTHER" || this.holds(part(index), scope)) return part(index + 1);
    }
    throw new SpecProblem("invalid", "no arm of this CASE applies", at);
  }

  private unplacedValue(expression: Expression, scope: Scope): Value {
    switch (expression.kind) {
      case "literal": {
        const value = this.literals.get(expression) ?? literalValue(expression.text);
        this.literals.set(expression, value);
        return value;
      }
      case "name":
      case "qualified":
        return this.used(this.modules.useOf(expression, scope) as Use, scope);
      case "form":
        return this.form(expression, scope);
      case "binder":
        return this.binder(expression, scope);
      case "let":
        return this.value(expression.body, letScope(expression, scope));
      case "lambda":
        return invalid("a LAMBDA can only be the argument of an operator");
      case "instance":
        return invalid("an INSTANCE has no value. Name one of its definitions with !");
      case "opaque":
        throw new SpecProblem("unsupported", expression.what);
    }
  }

  private used({ meaning, operands, at }: Use, scope: Scope): Value {
    return this.call(meaning, operands.length === 0 ? [] : operands.map((operand) => argument(operand, scope)), at);
  }

  call(meaning: Meaning, values: readonly Meaning[], at: Token): Value {
    if (meaning.kind === "standard") return this.standard(meaning.name, values, at);
    if (meaning.kind === "operator") {
      const scope = callScope(meaning, values, at);
      return values.length === 0 ? this.remembered(meaning) : this.value(meaning.body, scope);
    }
    if (values.length > 0) invalid(`"${at.text}" takes no arguments`);
    if (meaning.kind === "value") return meaning.value;
    this.reads++;
    const frame = this.primed ? this.states.next : this.states.now;
    if (!frame) invalid(`${meaning.name} is primed outside an action`);
    const value = frame[meaning.index];
    if (value === undefined) throw new UnsetVariable(`${meaning.name}${this.primed ? "'" : ""}`, at);
    return value;
  }

  private remembered(operator: Operator): Value {
    const { known } = operator;
    const { states, primed, reads } = this;
    if (known && !known.states) return known.value;
    if (known?.states === states && known.primed === primed) {
      this.reads++;
      return known.value;
    }
    const value = this.value(operator.body, operator.scope);
    operator.known = { value, states: this.reads === reads ? undefined : states, primed };
    return value;
  }

  private standard(name: string, values: readonly Meaning[], at: Token): Value {
    const [sequence, test] = values;
    if (name === "SelectSeq" && sequence && test) {
      const items = asSequence(this.call(sequence, [], at));
      return tuple(items.filter((value) => asBoolean(this.call(test, [{ kind: "value", value }], at))));
    }
    const operation = operations.get(name);
    if (!operation) throw new SpecProblem("unsupported", name);
    if (operation.length !== values.length) invalid(`"${name}" takes ${counted(operation.length, "argument")}`);
    return operation(...values.map((value) => this.call(value, [], at)));
  }

  private form(node: Node<"form">, scope: Scope): Value {
    const { form, operands } = node;
    const first = operands[0] as Expression;
    const second = operands[1] as Expression;
    switch (form) {
      case "/\\":
        return operands.every((operand) => this.holds(operand, scope));
      case "\\/":
        return operands.some((operand) => this.holds(operand, scope));
      case "=>":
        return !this.holds(first, scope) || this.holds(second, scope);
      case "=":
        return equal(this.value(first, scope), this.value(second, scope));
      case "IF":
      case "CASE":
        return this.value(this.branch(node, scope), scope);
      case "'":
        return this.inNextState(first, scope);
      case "UNCHANGED":
        return equal(this.inNextState(first, scope), this.value(first, scope));
      case "ENABLED":
        if (this.primed) throw new SpecProblem("unsupported", "a prime on ENABLED");
        this.reads++;
        return this.isEnabled(first, scope);
      case "apply":
        return this.application(first, this.value(second, scope), scope);
      case "except": {
        const path = operands.slice(2).map((key) => this.value(key, scope));
        const replacement = (value: Value): Value => this.value(second, bind(scope, "@", { kind: "value", value }));
        return except(this.value(first, scope), path, replacement);
      }
    }
    const own = this.modules.useOf(node, scope);
    if (own) return this.used(own, scope);
    const operation = operations.get(form);
    if (!operation) throw new SpecProblem("unsupported", form);
    return operation(...operands.map((operand) => this.value(operand, scope)));
  }

  inNextState(expression: Expression, scope: Scope): Value {
    if (this.primed) invalid("this is primed twice");
    this.primed = true;
    try {
      return this.value(expression, scope);
    } finally {
      this.primed = false;
    }
  }

  /** `f[x \in S] == …` may be recursive, and `S` infinite, so only the one value is worked out. */
  private application(func: Expression, key: Value, scope: Scope): Value {
    const meaning = func.kind === "form" ? undefined : this.modules.useOf(func, scope)?.meaning;
    if (meaning?.kind !== "operator" || meaning.body.kind !== "binder" || meaning.body.at !== meaning.name)
      return applied(this.value(func, scope), key);
    const { bounds, body } = meaning.body;
    const keys = bounds.length === 1 ? [key] : asSequence(key);
    const fits = ({ set }: Bound, index: number): boolean => this.set(set, meaning.scope).has(keys[index] as Value);
    if (keys.length !== bounds.length || !bounds.every(fits))
      invalid(`${brief(key)} is not in the domain of ${func.at.text}`);
    return this.value(body, bindAll(meaning.scope, bounds, keys));
  }

  private set(expression: Expression, scope: Scope): SetValue {
    return asSet(this.value(expression, scope));
  }

  private binder({ form, bounds, body }: Node<"binder">, scope: Scope): Value {
    if (form === "\\E") return this.some(bounds, scope, (inner) => this.holds(body, inner));
    if (form === "\\A") return !this.some(bounds, scope, (inner) => !this.holds(body, inner));
    if (form === "map" || form === "function") {
      const entries = combinations(bounds.map(({ set }) => this.elements(set, scope))).map((keys): [Value, Value] => [
        keys.length === 1 ? (keys[0] as Value) : tuple(keys),
        this.value(body, bindAll(scope, bounds, keys)),
      ]);
      return form === "map" ? setOf(entries.map(([, value]) => value)) : mapping(entries);
    }
    const [bound, surplus] = bounds;
    if (!bound || surplus) invalid("only one name or tuple can be bound here");
    const fits = (value: Value): boolean => this.holds(body, bindTo(scope, bound, value));
    if (form === "CHOOSE") return this.elements(bound.set, scope).find(fits) ?? invalid("no value fits this CHOOSE");

    return new SetValue(this.elements(bound.set, scope).filter(fits));
  }
}

function placed(error: unknown, { at }: Expression): unknown {
  return error instanceof SpecProblem && !error.place ? new SpecProblem(error.kind, error.what, at) : error;
}

function literalValue(text: string): Value {
  if (text.startsWith('"')) return stringValue(text);
  if (text.includes(".")) throw new SpecProblem("unsupported", `the number ${text}`);
  const radix = text.startsWith("\\") ? radixes[text.charAt(1).toLowerCase()] : undefined;
  return exact(radix ? Number.parseInt(text.slice(2), radix) : Number(text), () => text);
}

/** As in TLC, a key outside the domain leaves the function as it is. */
function except(func: Value, [key, ...rest]: readonly Value[], replacement: (old: Value) => Value): Value {
  if (key === undefined) return replacement(func);
  const old = asMapping(func).at(key);
  return old === undefined ? func : asMapping(func).with(key, except(old, rest, replacement));
}

function bindTo(scope: Scope, { names, tuple: isTuple }: Bound, whole: Value): Scope {
  const values = isTuple ? asSequence(whole) : [whole];
  if (values.length !== names.length) invalid(`${brief(whole)} is not a tuple of ${names.length}`);
  return values.reduce<Scope>(
    (inner, value, at) => bind(inner, names[at]?.text ?? "", { kind: "value", value }),
    scope,
  );
}

function bindAll(scope: Scope, bounds: readonly Bound[], values: readonly Value[]): Scope {
  return bounds.reduce((inner, bound, index) => bindTo(inner, bound, values[index] as Value), scope);
}
