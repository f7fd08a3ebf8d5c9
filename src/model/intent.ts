import { importForms } from "./code-index.js";
import type { Location } from "./location.js";

/** What a set of `.intent` files declares, in the order of files and then of declaration. */
export interface IntentModel {
  readonly files: readonly string[];
  readonly concerns: readonly Concern[];
  /** The user's own patterns. Those of the library are reached through the applications that use them. */
  readonly patterns: readonly Pattern[];
}

export interface Concern {
  readonly name: string;
  readonly scopes: readonly Scope[];
  readonly boundaries: readonly Boundary[];
  /** Top layer first. */
  readonly layers: readonly Scope[];
  /** Where the concern says `layers exhaustive`, if it does. */
  readonly layersExhaustive?: Location;
  readonly constraints: readonly Constraint[];
  readonly applications: readonly PatternApplication[];
  readonly decidedBecause: readonly string[];
  readonly rejectedAlternatives: readonly { readonly name: string; readonly reason: string }[];
  readonly revisitWhen: readonly RevisitTrigger[];
  readonly location: Location;
}

/** A named selection: a `scope` that lists its members, or a `layer`. */
export interface Scope {
  readonly name: string;
  readonly selector: Selector;
  readonly location: Location;
}

/** `scope name { only A accesses B within C }`. As a selector, its name stands for B. */
export interface Boundary {
  readonly name: string;
  readonly accessors: Selector;
  readonly target: Selector;
  readonly within?: Selector;
  readonly location: Location;
}

export type Selector = {
  /** The selector as it would be written, on one line. */
  readonly text: string;
  readonly location: Location;
} & (
  | { readonly kind: "scope"; readonly concern: string; readonly name: string; readonly selector: Selector }
  /** A dotted name that is no scope: a module if there is one, else a symbol. */
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "wildcard"; readonly pattern: string }
  | { readonly kind: "glob"; readonly pattern: string }
  | { readonly kind: "package"; readonly pattern: string }
  | { readonly kind: "global"; readonly name: string }
  | { readonly kind: Trait; readonly pattern: string }
  /** The variable of a `for each`. Until a member is filled in, it stands for all of `over`. */
  | { readonly kind: "variable"; readonly name: string; readonly over: Selector }
  | { readonly kind: "list"; readonly members: readonly Selector[] }
  | { readonly kind: "except"; readonly base: Selector; readonly excluded: Selector }
  | { readonly kind: "within"; readonly base: Selector; readonly modules: Selector }
  | { readonly kind: "optional"; readonly base: Selector }
);

/** The selectors that are a word and a string, and pick code by something that is true of it. */
export type Trait = "workspace" | "tagged" | "decorated" | "dependency" | "license" | "imported";

const dependencyTraits = [
  "production",
  "dev",
  "peer",
  "optional",
  "undeclared",
  "duplicate",
  "deprecated",
  "built-in",
] as const;

export type DependencyTrait = (typeof dependencyTraits)[number];

/** For the traits that take one of a few words. */
export const traitValues: ReadonlyMap<string, readonly string[]> = new Map<Trait, readonly string[]>([
  ["dependency", dependencyTraits],
  ["imported", [...importForms, "ancestor"]],
]);

export interface Constraint {
  readonly name: string;
  /** Those inside a `for each` are among them, each with its loops. */
  readonly rules: readonly Rule[];
  readonly because: readonly string[];
  readonly severity: "error" | "warning";
  /** Absent unless the constraint says, and then it is as for the whole run. */
  readonly includeTests?: boolean;
  readonly allowances: readonly Allowance[];
  readonly location: Location;
}

/** `allow A -> B until "…" because "…"`. */
export interface Allowance {
  readonly from: Selector;
  readonly to: Selector;
  /** Its last day, as `2027-06-30`. */
  readonly until?: string;
  readonly because?: string;
  /** `allow A -> B`. */
  readonly text: string;
  readonly location: Location;
}

/** `for each variable in over`. */
export interface Loop {
  readonly variable: string;
  readonly over: Selector;
}

export type Rule = {
  readonly subject: Selector;
  readonly ignoringTypes: boolean;
  /** Whether an import leads only to the file that it names, and not on through barrels. */
  readonly asWritten: boolean;
  /** The loops around it, outermost first. Absent if there are none. */
  readonly forEach?: readonly Loop[];
  /** The rule as it would be written, on one line, with its loops. */
  readonly text: string;
  readonly location: Location;
} & (
  | { readonly kind: "must-not-depend"; readonly target: Selector; readonly transitively: boolean }
  | { readonly kind: "must-not-reference"; readonly target: Selector }
  | { readonly kind: "must-depend"; readonly target: Selector }
  | { readonly kind: "must-reference"; readonly target: Selector }
  | { readonly kind: "must-only-depend"; readonly target: Selector }
  | { readonly kind: "occur-only-in"; readonly target: Selector }
  | { readonly kind: "must-implement"; readonly target: Selector }
  /** `only A accesses B` inside a constraint: A is the subject. */
  | { readonly kind: "only-accesses"; readonly target: Selector }
  | { readonly kind: "accessed-through"; readonly target: Selector }
  | { readonly kind: "reachable"; readonly target: Selector }
  | { readonly kind: "named"; readonly pattern: string }
  | {
      readonly kind: "must-have";
      readonly measure: "dependents" | "dependencies" | "links";
      readonly comparison: ComparisonOperator;
      readonly count: number;
      /** What counts. Without it, everything does. */
      readonly target?: Selector;
    }
  | { readonly kind: "acyclic"; readonly byModule: boolean }
  | { readonly kind: "independent" }
);

export type RuleOf<Kind extends Rule["kind"]> = Extract<Rule, { kind: Kind }>;

/** Those of its loops, its subject and its target. */
export function selectorsOf(rule: Rule): Selector[] {
  const loops = rule.forEach?.map(({ over }) => over) ?? [];
  return [...loops, rule.subject, ...("target" in rule && rule.target ? [rule.target] : [])];
}

export type ComparisonOperator = ">" | ">=" | "<" | "<=" | "==";

export function holds(count: number, comparison: ComparisonOperator, limit: number): boolean {
  return count === limit ? comparison.endsWith("=") : comparison.startsWith(count > limit ? ">" : "<");
}

export interface RevisitTrigger {
  readonly reason: string;
  readonly condition?: { readonly selector: Selector; readonly comparison: ComparisonOperator; readonly count: number };
  readonly location: Location;
}

export type ParameterType = "int" | "duration" | "string";

export interface Pattern {
  readonly name: string;
  readonly parameters: readonly PatternParameter[];
  readonly observes: readonly string[];
  readonly properties: readonly PatternProperty[];
  readonly location: Location;
}

export interface PatternParameter {
  readonly name: string;
  readonly type: ParameterType;
  /** The constant of the hand-written spec that it sets, when it has an `as`. */
  readonly constant?: string;
}

export interface PatternProperty {
  readonly kind: "invariant" | "step" | "reachable";
  readonly name: string;
  /** TLA+, exactly as written between the backticks. */
  readonly formula: string;
  /** Of the opening backtick; TLA+ lists align by column. */
  readonly location: Location;
}

export interface PatternApplication {
  readonly pattern: Pattern;
  /** A value for each parameter that is not read from the code. Durations are whole seconds. */
  readonly arguments: ReadonlyMap<string, number | string>;
  readonly codeArguments: readonly CodeArgument[];
  /** `Symbol` or `Symbol.member`. */
  readonly target: string;
  readonly targetLocation: Location;
  /** The hand-written spec, relative to the project root. */
  readonly refines?: NamedPath;
  /** The module through which the spec drives the code. */
  readonly driver?: NamedPath;
  /** A glob of the recorded runs that must fit the spec. */
  readonly traces?: NamedPath;
  readonly bindings: readonly Binding[];
  readonly location: Location;
}

export interface NamedPath {
  readonly path: string;
  readonly location: Location;
}

/** `code "path#name" in unit == pinned`. */
export interface CodeArgument extends NamedPath {
  readonly parameter: PatternParameter;
  /** `Symbol`, with any members after dots. */
  readonly name: string;
  /** For a duration, how long one of the code's units is. */
  readonly unitMilliseconds?: number;
  /** The value that it must have. A duration is in whole seconds. */
  readonly pinned?: number | string;
}

/** One entry of `with`. */
export interface Binding {
  readonly name: string;
  readonly value:
    | { readonly kind: "name"; readonly name: string }
    | { readonly kind: "formula"; readonly formula: string }
    /** Durations are whole seconds. */
    | { readonly kind: "literal"; readonly literal: number | string };
  /** Of the value. */
  readonly location: Location;
}
