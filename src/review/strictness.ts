import { select } from "../architecture/selectors/select.js";
import type { Allowance, Selector } from "../model/intent.js";
import { alternativesOf, isSelector, listOf, meaningOf, type SelectorComparison, selectorsIn } from "./selectors.js";

/** Those of a rule and of the constraint around it. They are not listed, so that one added later is compared too. */
export type Fields = Readonly<Record<string, unknown>>;

/** What the selectors of a kind of rule do. A kind that is not here is kept only by its equal. */
interface Sides {
  /** The more these take in, the more the rule forbids. */
  readonly constrains?: readonly string[];
  /** The rule holds for each member of this list. */
  readonly listed?: string;
  /** The more these take in together, the more passes. */
  readonly permits?: readonly string[];
}

const forbidding: Sides = { constrains: ["subject", "target"] };
const requiring: Sides = { listed: "subject", permits: ["target"] };
const sidesByKind: Readonly<Record<string, Sides>> = {
  "must-not-depend": forbidding,
  "must-not-reference": forbidding,
  "must-only-depend": { constrains: ["subject"], permits: ["subject", "target"] },
  "only-accesses": { constrains: ["target"], permits: ["subject", "target"] },
  "occur-only-in": { constrains: ["subject"], permits: ["target"] },
  "must-depend": requiring,
  "must-reference": requiring,
  "must-implement": { constrains: ["subject"] },
  acyclic: { constrains: ["subject"] },
  independent: { listed: "subject" },
  named: { constrains: ["subject"] },
  reachable: { constrains: ["subject"], permits: ["target"] },
  "accessed-through": { permits: ["target"] },
};

/** The changes of a setting that ask for more. Any other change of any field is a relaxation. */
const isStricter: Readonly<Record<string, (was: unknown, is: unknown, kind: unknown) => boolean>> = {
  transitively: (_, is) => is === true,
  ignoringTypes: (_, is, kind) => (sidesByKind[String(kind)] === requiring) === (is === true),
  within: (_, is) => is === undefined,
  severity: (_, is) => is === undefined,
  includeTests: (was, is) => is === true || was === false,
  byModule: (_, is) => is === true,
  allowances: (was = [], is = []) =>
    (is as Allowance[]).every(({ until, ...edge }) =>
      (was as Allowance[]).some(
        ({ until: last, ...old }) =>
          meaningOf(old) === meaningOf(edge) && (last === undefined || (until !== undefined && until <= last)),
      ),
    ),
};

/** `[a, b] must_not depend_on c` is kept by one rule for each of them. */
export function partsOf(fields: Fields): Fields[] {
  if (sidesByKind[String(fields.kind)] !== forbidding) return [fields];
  const members = (side: unknown): Selector[] => (isSelector(side) ? alternativesOf(side) : []);
  return members(fields.subject).flatMap((subject) =>
    members(fields.target).map((target) => ({ ...fields, subject, target })),
  );
}

/** Whether a rule of the branch forbids all that one of the base, of the same kind, did. */
export function keeps(code: SelectorComparison, was: Fields, is: Fields): boolean {
  if (hasNewOptional(was, is)) return false;
  if (was.kind === "layers") return keepsOrder(code, was.order as Selector[], is.order as Selector[]);
  const { constrains = [], listed, permits = [] } = sidesByKind[String(was.kind)] ?? {};
  const side = (fields: Fields, ...keys: readonly string[]): Selector =>
    listOf(keys.map((key) => fields[key]).filter(isSelector));
  const members = (fields: Fields): string[] => alternativesOf(side(fields, listed ?? "")).map(meaningOf);
  // In a loop, what a glob takes in rests on the variable.
  const holds = (wide: Selector, narrow: Selector): boolean =>
    was.forEach
      ? alternativesOf(narrow).every((each) => alternativesOf(wide).map(meaningOf).includes(meaningOf(each)))
      : code.holds(wide, narrow);
  const others = Object.keys({ ...was, ...is }).filter((key) => ![...constrains, listed, ...permits].includes(key));
  return (
    others.every(
      (key) => meaningOf(was[key]) === meaningOf(is[key]) || isStricter[key]?.(was[key], is[key], was.kind),
    ) &&
    members(was).every((member) => members(is).includes(member)) &&
    constrains.every((key) => holds(side(is, key), side(was, key))) &&
    holds(side(was, ...permits), side(is, ...permits))
  );
}

/** A selector that had to match something, and may now match nothing. */
function hasNewOptional(was: Fields, is: Fields): boolean {
  const optional = (fields: Fields): string[] =>
    selectorsIn(fields).flatMap((each) => (each.kind === "optional" ? meaningOf(each.base) : []));
  const named = new Set(selectorsIn(was).map(meaningOf));
  return optional(is).some((meaning) => named.has(meaning) && !optional(was).includes(meaning));
}

/** Whether all that was in a layer still is, and below all that it was below. */
function keepsOrder(code: SelectorComparison, was: readonly Selector[], is: readonly Selector[]): boolean {
  if (!code.holds(listOf(is), listOf(was))) return false;
  const examples = code.examplesOf([...was, ...is]);
  const [from = [], to = []] = [was, is].map((layers) =>
    examples.map((element) => layers.findIndex((layer) => select(code.lookup, layer).has(element))),
  );
  const depths = was.map((_, depth) => new Set(to.filter((_, at) => from[at] === depth)));
  return depths.every((upper, at) => depths.slice(at + 1).every((lower) => Math.max(...upper) < Math.min(...lower)));
}
