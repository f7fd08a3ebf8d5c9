import type { PatternProperty } from "../model/intent.js";
import type { ObligationResult } from "../model/obligations.js";
import { parseModule, Spec, type TlaModule } from "./tla/spec.js";

/** How to check a compiled module: everything that its `.cfg` says, and what a `.cfg` cannot. */
export interface CheckPlan {
  readonly init: string;
  readonly next: string;
  readonly constants: readonly ConstantSetting[];
  readonly checks: readonly Check[];
  /** How many steps a bounded checker needs for these parameters. */
  readonly length: number;
}

/** `name = value` for a number, a model value or a set of model values; `name <- value` for a definition of the module. */
export interface ConstantSetting {
  readonly name: string;
  readonly by: "=" | "<-";
  readonly value: string;
}

export interface Check {
  /** As the pattern names it. */
  readonly property: string;
  readonly kind: PatternProperty["kind"];
  /** The definition that must never be false. For a `reachable` it is the negation, so a violation is the witness. */
  readonly operator: string;
  /** For a step, the definition of `[][operator]_vars`. */
  readonly always?: string;
}

export interface Obligation {
  /** Its root is the compiled module. */
  readonly spec: Spec;
  readonly plan: CheckPlan;
}

/** An obligation as plain data, for another thread or process. Its first module is the root. */
export interface PortableObligation {
  readonly modules: readonly Pick<TlaModule, "file" | "text">[];
  readonly plan: CheckPlan;
}

export function packed({ spec, plan }: Obligation): PortableObligation {
  return { modules: [...spec.modules.values()].map(({ file, text }) => ({ file, text })), plan };
}

export function unpacked({ modules, plan }: PortableObligation): Obligation {
  const [root, ...others] = modules.map(({ file, text }) => parseModule(text, file));
  return { spec: new Spec(root as TlaModule, others), plan };
}

/** A TLC configuration. A spec that comes to an end breaks no property, so deadlock is not checked. */
export function configurationText(plan: CheckPlan, checks: readonly Check[]): string {
  return [
    ...plan.constants.map(({ name, by, value }) => `CONSTANT ${name} ${by} ${value}`),
    `INIT ${plan.init}`,
    `NEXT ${plan.next}`,
    ...checks.map(({ operator, always }) => (always ? `PROPERTY ${always}` : `INVARIANT ${operator}`)),
    "CHECK_DEADLOCK FALSE\n",
  ].join("\n");
}

export function safetyChecks({ checks }: CheckPlan): Check[] {
  return checks.filter(({ kind }) => kind !== "reachable");
}

export function reachabilityChecks({ checks }: CheckPlan): Check[] {
  return checks.filter(({ kind }) => kind === "reachable");
}

/** The configuration that is written beside the module, to check it by hand. */
export function handConfigurationText(plan: CheckPlan): string {
  const witnesses = reachabilityChecks(plan).map(({ operator }) => `\\* INVARIANT ${operator}\n`);
  const advice = "\n\\* Each of these must be VIOLATED when it is turned on by itself: its trace reaches the state.\n";
  return configurationText(plan, safetyChecks(plan)) + (witnesses.length > 0 ? advice + witnesses.join("") : "");
}

export type Decision = Pick<ObligationResult, "status" | "detail" | "property" | "counterexample" | "states" | "steps">;

/** A cause, which may or may not be several sentences already, with its full stop. */
export function sentence(cause: string): string {
  return /[.?]$/.test(cause) ? cause : `${cause}.`;
}
