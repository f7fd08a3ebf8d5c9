import { counted } from "../../model/wording.js";
import { type Expression, type Node, SpecProblem } from "../tla/syntax.js";
import { standardNames, type Token } from "../tla/tokens.js";
import type { Value } from "./values.js";

/** A definition, a `LAMBDA` or an argument. TLA+ passes arguments by name, so that they can be primed. */
export interface Operator {
  readonly kind: "operator";
  /** Only a definition has one. */
  readonly name?: Token;
  readonly parameters: readonly Token[];
  readonly body: Expression;
  readonly scope: Scope;
  /** Its last value, and the states in which that holds; a constant's holds in all. */
  known?: { readonly value: Value; readonly states?: object; readonly primed: boolean };
}

export type Meaning =
  | Operator
  | { readonly kind: "variable"; readonly index: number; readonly name: string }
  | { readonly kind: "value"; readonly value: Value }
  | { readonly kind: "standard"; readonly name: string };

export type Scope = (name: string, use: Token) => Meaning | undefined;

export function bind(outer: Scope, bound: string, meaning: Meaning): Scope {
  return (name, use) => (name === bound ? meaning : outer(name, use));
}

export function letScope({ definitions }: Node<"let">, outer: Scope): Scope {
  const meanings = new Map<string, Meaning>();
  const scope: Scope = (name, use) => meanings.get(name) ?? outer(name, use);
  for (const definition of definitions) meanings.set(definition.name.text, operator(definition, scope));
  return scope;
}

export function operator({ name, parameters, body }: Omit<Operator, "kind" | "scope">, scope: Scope): Operator {
  return { kind: "operator", name, parameters, body, scope, known: undefined };
}

/** What an expression stands for when it is passed to an operator. */
export function argument(operand: Expression, scope: Scope): Meaning {
  if (operand.kind === "lambda") return operator({ parameters: operand.parameters, body: operand.body }, scope);
  if (operand.kind === "name" && operand.operands.length === 0) return lookUp(operand, scope);
  return operator({ parameters: [], body: operand }, scope);
}

/** The scope of an operator's body in one call. */
export function callScope({ parameters, scope }: Operator, values: readonly Meaning[], at: Token): Scope {
  if (parameters.length !== values.length)
    throw new SpecProblem("invalid", `"${at.text}" takes ${counted(parameters.length, "argument")}`, at);
  return values.reduce((inner, value, index) => bind(inner, parameters[index]?.text ?? "", value), scope);
}

export function lookUp({ name, at }: Node<"name">, scope: Scope): Meaning {
  const meaning = scope(name, at);
  if (meaning) return meaning;
  if (standardNames.has(name)) return { kind: "standard", name };
  throw new SpecProblem("invalid", `"${name}" is not defined before this use`, at);
}
