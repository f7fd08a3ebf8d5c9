import type { Codebase } from "../../codebase/codebase.js";
import { type Concern, type Selector, selectorsOf } from "../../model/intent.js";
import { CodeLookup } from "../selectors/lookup.js";
import { allPartsOf } from "../selectors/select.js";

/** The code as a constraint sees it: with tests, without them or, given nothing, as the run does. */
export type ExaminedCode = (includeTests?: boolean) => CodeLookup;

/** Opens as much as the concerns need: the workspace's packages, and the codebase with or without its tests. */
export async function examineCode(codebase: Codebase, concerns: readonly Concern[]): Promise<ExaminedCode> {
  const selectors = concerns.flatMap(selectorsIn);
  const usual = await lookupFor(codebase, selectors);
  const other = !codebase.includesTests;
  const asksOther = concerns.some(({ constraints }) => constraints.some((it) => it.includeTests === other));
  const unusual = asksOther ? await lookupFor(await codebase.counterpart(), selectors) : usual;
  return (includeTests) => (includeTests === other ? unusual : usual);
}

export async function lookupFor(codebase: Codebase, selectors: readonly Selector[]): Promise<CodeLookup> {
  const namesWorkspace = allPartsOf(selectors).some(({ kind }) => kind === "workspace" || kind === "tagged");
  return new CodeLookup(codebase.index, namesWorkspace ? await codebase.workspace() : []);
}

export function selectorsIn({ scopes, layers, boundaries, constraints, revisitWhen }: Concern): Selector[] {
  return [
    [...scopes, ...layers].map(({ selector }) => selector),
    boundaries.flatMap(({ accessors, target, within }) => [accessors, target, within]),
    constraints.flatMap(({ rules }) => rules.flatMap(selectorsOf)),
    constraints.flatMap(({ allowances }) => allowances.flatMap(({ from, to }) => [from, to])),
    revisitWhen.map(({ condition }) => condition?.selector),
  ].flatMap((some) => some.filter((selector) => selector !== undefined));
}
