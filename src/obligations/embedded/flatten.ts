import type { Check, Obligation } from "../obligation.js";
import { type Expression, SpecProblem } from "../tla/syntax.js";
import type { Token } from "../tla/tokens.js";
import { print } from "./print.js";
import { ModuleScopes, type Scope } from "./scope.js";
import { Unfolder } from "./unfold.js";

/** An obligation as the one module, in the small part of TLA+, that the checker is given. */
export interface FlatModule {
  readonly text: string;
  /** The spec's name for each of the module's variables. */
  readonly variables: ReadonlyMap<string, string>;
  /** The spec's name for `Action0`, `Action1` and so on. */
  readonly actions: readonly string[];
  /** Where each `ASSUME` was, in the checker's order. */
  readonly assumptions: readonly Token[];
}

interface Action {
  readonly name: string;
  readonly body: Expression;
  readonly scope: Scope;
}

/**
 * Defines `Init`, `Next`, `Check<n>` for each check, `Checked` (a `Next` that asserts the step checks) and
 * `Breaking<n>` (the steps that violate one). Throws a `SpecProblem`.
 */
export function flatten({ spec, plan }: Obligation, checks: readonly Check[]): FlatModule {
  const { root, assumptions } = new ModuleScopes(spec);
  const unfolder = new Unfolder(spec.declared("variable"), plan.constants, root);
  const [at] = spec.root.tokens;
  if (!at) throw new SpecProblem("invalid", "the module is empty", { file: spec.root.file });
  const use = (name: string): Expression => ({ kind: "name", at, name, operands: [] });
  const text = (body: Expression, scope: Scope = root): string => print(unfolder.unfold(body, scope));

  const actions = actionsOf({ name: plan.next, body: use(plan.next), scope: root });
  const steps = checks.flatMap(({ kind }, index) => (kind === "step" ? [index] : []));
  const body = [
    ...assumptions.map((assumption) => `ASSUME ${text(assumption.body, assumption.scope)}`),
    `Init == ${text(use(plan.init))}`,
    // The checker names a step after its definition only if that is not a disjunction.
    ...actions.map((action, index) => `Action${index} == (TRUE /\\ ${text(action.body, action.scope)})`),
    `Next == ${actions.map((_, index) => `Action${index}`).join(" \\/ ")}`,
    ...checks.map(({ operator }, index) => `Check${index} == ${text(use(operator))}`),
    `Checked == ${["Next", ...steps.map((index) => `Assert(Check${index}, "Check${index}")`)].join(" /\\ ")}`,
    ...steps.map((index) => `Breaking${index} == Next /\\ (~Check${index})`),
  ];
  const lines = [
    "---- MODULE Flat ----",
    "EXTENDS Integers, FiniteSets, Sequences, TLC",
    `VARIABLES ${[...unfolder.variables.values()].join(", ")}`,
    ...unfolder.recursive.map(({ name, parameters }) => `RECURSIVE ${name}(${parameters.map(() => "_").join(", ")})`),
    ...unfolder.recursive.map(
      ({ name, parameters, body }) => `${name}(${parameters.join(", ")}) == ${body && print(body)}`,
    ),
    ...body,
    "====\n",
  ];
  return {
    text: lines.join("\n"),
    variables: new Map([...unfolder.variables].map(([own, flat]) => [flat, own])),
    actions: actions.map(({ name }) => name),
    assumptions: assumptions.map((assumption) => assumption.at),
  };
}

/** Splits the next-state relation into its alternatives, each under the name of the last definition on the way to it. */
function actionsOf(action: Action): Action[] {
  const { body, scope } = action;
  if (body.kind === "form" && body.form === "\\/")
    return body.operands.flatMap((each) => actionsOf({ ...action, body: each }));
  if (body.kind === "binder" && body.form === "\\E") {
    const alternatives = body.body.kind === "form" && body.body.form === "\\/" ? body.body.operands : [body.body];
    return alternatives.map((each) => ({
      name: each.kind === "name" ? each.name : action.name,
      body: { ...body, body: each },
      scope,
    }));
  }
  if (body.kind !== "name") return [action];
  const meaning = scope(body.name, body.at);
  const plain =
    meaning?.kind === "operator" && !meaning.recursive && meaning.parameters.length + body.operands.length === 0;
  return plain
    ? actionsOf({ name: body.name, body: meaning.body, scope: meaning.scope })
    : [{ ...action, name: body.name }];
}
