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
  /** Valid TLA+ that is read only to get past it. */
  | { readonly kind: "opaque"; readonly what: string }
);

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
