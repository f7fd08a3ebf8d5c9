import { formatPlace, type Place } from "../../model/location.js";
import type { Token } from "./tokens.js";

export type Expression = { readonly at: Token } & (
  | { readonly kind: "literal"; readonly text: string }
  | { readonly kind: "name"; readonly name: string; readonly operands: readonly Expression[] }
  /** A built-in operator by its symbol, or a bracketed form such as `tuple`. A record's keys are string operands. */
  | { readonly kind: "form"; readonly form: string; readonly operands: readonly Expression[] }
  | { readonly kind: "binder"; readonly form: BinderForm; readonly bounds: readonly Bound[]; readonly body: Expression }
  | { readonly kind: "let"; readonly definitions: readonly Definition[]; readonly body: Expression }
  | { readonly kind: "lambda"; readonly parameters: readonly Token[]; readonly body: Expression }
  /** Each substitution is a definition of one of the module's constants or variables. */
  | { readonly kind: "instance"; readonly module: Token; readonly substitutions: readonly Definition[] }
  /** `instance!member`. */
  | { readonly kind: "qualified"; readonly instance: Expression; readonly member: Expression }
  /** Valid TLA+ that is read only to get past it. */
  | { readonly kind: "opaque"; readonly what: string }
);

export type Node<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

export type BinderForm = "\\A" | "\\E" | "CHOOSE" | "filter" | "map" | "function";

/** `x \in S`, or `<<x, y>> \in S`. */
export interface Bound {
  readonly names: readonly Token[];
  readonly tuple: boolean;
  readonly set: Expression;
}

export interface Definition {
  readonly name: Token;
  readonly parameters: readonly Token[];
  readonly body: Expression;
}

export function form(at: Token, name: string, ...operands: readonly Expression[]): Expression {
  return { kind: "form", at, form: name, operands };
}

export function named(at: Token, name: string, operands: readonly Expression[] = []): Node<"name"> {
  return { kind: "name", at, name, operands };
}

/** `None == CHOOSE x : x \notin S`: the usual way to name a value that is like no other. */
export function isFreshValue({ parameters, body: choice }: Definition): boolean {
  if (parameters.length > 0 || choice.kind !== "binder" || choice.form !== "CHOOSE") return false;
  const [bound] = choice.bounds;
  const { body } = choice;
  const negated = body.kind === "form" && body.form === "~";
  const test = negated ? body.operands[0] : body;
  if (bound?.set.kind !== "opaque" || test?.kind !== "form" || test.form !== (negated ? "\\in" : "\\notin"))
    return false;
  return test.operands[0]?.kind === "name" && test.operands[0].name === bound.names[0]?.text;
}

/** Why a spec cannot be checked: it is wrong, or it is right and beyond the embedded checker. */
export class SpecProblem extends Error {
  constructor(
    readonly kind: "invalid" | "unsupported",
    readonly what: string,
    readonly place?: Place,
  ) {
    super(place ? `${formatPlace(place)}: ${what}` : what);
  }
}
