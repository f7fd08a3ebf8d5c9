import type { Expression } from "../tla/syntax.js";
import type { ModuleScopes } from "./modules.js";
import { argument, bind, callScope, letScope, type Scope } from "./scope.js";

/** One alternative of the next-state relation: the definitions on the way to it. The last is its name. */
export type ActionPath = readonly string[];

/**
 * Splits a next-state relation as TLC does, through `\/`, `\E` and definitions. It also looks inside an outermost
 * conjunction, so that `clock < 9 /\ Next` has the actions of `Next`.
 */
export function actionsOf(next: Expression, modules: ModuleScopes): ActionPath[] {
  const split = (formula: Expression, scope: Scope, path: ActionPath, outermost: boolean): ActionPath[] => {
    if (formula.kind === "let") return split(formula.body, letScope(formula, scope), path, outermost);
    if (formula.kind === "binder" && formula.form === "\\E") {
      const names = formula.bounds.flatMap((bound) => bound.names);
      const inner = names.reduce((outer, { text }) => bind(outer, text, { kind: "value", value: 0 }), scope);
      return split(formula.body, inner, path, false);
    }
    if (formula.kind === "form" && formula.form === "\\/") {
      // A bare `\/ UNCHANGED vars` is a stutter, and no action.
      const alternatives = formula.operands.filter((it) => it.kind !== "form" || it.form !== "UNCHANGED");
      return alternatives.flatMap((operand) => split(operand, scope, path, false));
    }
    if (formula.kind === "form" && formula.form === "/\\" && outermost) {
      const parts = formula.operands.filter((operand) => isAction(operand, scope, new Set()));
      return parts.map((part) => split(part, scope, path, true)).find(({ length }) => length > 1) ?? [path];
    }
    const use = modules.useOf(formula, scope);
    if (use?.meaning.kind !== "operator") return [path];
    const { name, body } = use.meaning;
    if (name && path.filter((each) => each === name.text).length > 1) return [path];
    const values = use.operands.map((operand) => argument(operand, scope));
    return split(body, callScope(use.meaning, values, use.at), name ? [...path, name.text] : path, outermost);
  };
  return split(next, modules.root, [], true);
}

/** Whether it primes something. A member of an instance is taken to. */
function isAction(formula: Expression, scope: Scope, seen: Set<Expression>): boolean {
  if (seen.has(formula)) return false;
  seen.add(formula);
  if (formula.kind === "qualified" || ["'", "UNCHANGED"].includes(formula.at.text)) return true;
  if (formula.kind === "let") return isAction(formula.body, letScope(formula, scope), seen);
  if (formula.kind === "binder") return isAction(formula.body, scope, seen);
  if (formula.kind !== "name" && formula.kind !== "form") return false;
  const meaning = formula.kind === "name" ? scope(formula.name, formula.at) : undefined;
  if (meaning?.kind === "operator" && isAction(meaning.body, meaning.scope, seen)) return true;
  return formula.at.text !== "ENABLED" && formula.operands.some((operand) => isAction(operand, scope, seen));
}
