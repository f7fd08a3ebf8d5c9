import type { Location, Place } from "./location.js";
import { counted, listed } from "./wording.js";

export const engineChoices = ["auto", "apalache", "tlc", "embedded", "none"] as const;
export type EngineChoice = (typeof engineChoices)[number];
export type EngineName = Exclude<EngineChoice, "auto">;

export interface EngineOptions {
  /** Default: `auto`, which is TLC if it is installed, else the embedded checker. Apalache gets what they cannot decide. */
  readonly engine?: EngineChoice;
  /** Lets an obligation that no engine could decide through the gate. */
  readonly allowSkipped?: boolean;
  /** Seconds for each run of the checker. Default: `timeouts.obligationSeconds`, else 120. */
  readonly timeout?: number;
  /** How many steps Apalache explores. Default: ten more than the sum of the parameters. */
  readonly length?: number;
  /** `false` decides everything afresh. */
  readonly cache?: boolean;
}

export interface ObligationOptions extends EngineOptions {
  /** Run each driver. Default: false, which takes its last result while that still counts. */
  readonly run?: boolean;
  /** With `run`, leave out a driver whose last result still counts. */
  readonly onlyStale?: boolean;
}

export type ObligationStatus = "pass" | "fail" | "error" | "skipped";

/** One `apply … refines`. */
export interface Refinement {
  readonly concern: string;
  readonly pattern: string;
  readonly target: string;
  readonly refines: string;
  /** Of the `apply`. */
  readonly location: Location;
}

export interface CompiledObligation extends Refinement {
  /** The module that was written. Its `.cfg` is beside it. */
  readonly module?: string;
  /** Why none was. */
  readonly problem?: string;
}

export interface CheckResult {
  readonly status: ObligationStatus;
  readonly detail: string;
}

/** `code` if a driver or a trace held the code to the spec, whether or not it passed. */
export type Checked = "spec" | "code";

/** What became of a refinement. Its status and detail are those of its worst part: spec, parameters, driver or traces. */
export interface ObligationResult extends Refinement {
  readonly status: ObligationStatus;
  readonly engine: EngineName;
  /** One or two sentences: how much was explored, or why it failed or was not decided. */
  readonly detail: string;
  /** How many states there are, when the engine has seen all of them. */
  readonly states?: number;
  /** The bound, when the engine has seen only the behaviours of up to so many steps. */
  readonly steps?: number;
  /** The property that does not hold. */
  readonly property?: string;
  readonly counterexample?: readonly CounterexampleStep[];
  readonly checked: Checked;
  /** The arguments that were read from the code. */
  readonly parameters?: readonly CodeParameter[];
  readonly driver?: DriverResult;
  readonly traces?: TracesResult;
}

export interface CodeParameter {
  readonly name: string;
  /** As the code has it. A duration is in seconds. */
  readonly value: number | string;
  /** The value after `==`, if the code has another. */
  readonly expected?: number | string;
  /** `path#Symbol.member`. */
  readonly code: string;
  /** Where the value is written. */
  readonly location: Location;
}

/** Where the code and the spec part. */
export interface Mismatch {
  /** Each variable that the code showed, as JSON text. */
  readonly observed: Readonly<Record<string, string>>;
  /** Up to eight of the steps that the spec allowed, the nearest first. */
  readonly allowed: readonly (Required<CounterexampleStep> & { readonly differs: readonly string[] })[];
}

export interface DriverVerdict extends CheckResult {
  /** The shortest run to the fault, in the spec's states. */
  readonly run?: readonly CounterexampleStep[];
  readonly mismatch?: Mismatch;
  readonly coverage?: {
    /** How many of the spec's transitions the code took. A transition is a state with an action that it allows. */
    readonly taken: number;
    /** Absent if there are too many to count. */
    readonly total?: number;
    readonly steps: number;
    /** Given when the walk was a sample. */
    readonly seed?: number;
    readonly untaken: readonly string[];
    readonly unobserved: readonly string[];
  };
}

export interface DriverResult extends DriverVerdict {
  readonly file: string;
  /** Whether it is the result of an earlier run, whose inputs are unchanged. */
  readonly recorded: boolean;
  /** The inputs that have changed since the last run. */
  readonly changed?: readonly string[];
}

export interface TracesVerdict extends CheckResult {
  readonly steps?: number;
  /** The actions that no trace took. */
  readonly untaken?: readonly string[];
  /** Of the first line that is damaged, or that nothing fits. */
  readonly location?: Place;
  readonly mismatch?: Mismatch;
}

export interface TracesResult extends TracesVerdict {
  readonly glob: string;
  readonly files: readonly string[];
}

export function isDecided({ status }: Pick<CheckResult, "status">): boolean {
  return status === "pass" || status === "fail";
}

/** One sentence for every output: whether the code was held to the spec. */
export function whatWasChecked(result: ObligationResult): string {
  const { driver, traces, checked } = result;
  if (checked === "spec")
    return isDecided(result) ? "Only the spec was checked, not the code." : "The code was not held to the spec.";
  const means = [
    ...(driver && isDecided(driver) ? [`the driver ${driver.file}`] : []),
    ...(traces && isDecided(traces) ? [counted(traces.files.length, "trace")] : []),
  ];
  return `The code was held to the spec by ${listed(means)}.`;
}

export interface CounterexampleStep {
  readonly action?: string;
  /** Each variable's value, as TLA+. */
  readonly state: Readonly<Record<string, string>>;
}
