import { formatPlace, type Location } from "../../model/location.js";
import type { CounterexampleStep, EngineName } from "../../model/obligations.js";
import type { Check, Obligation } from "../obligation.js";
import type { Spec } from "../tla/spec.js";

export type SearchOutcome =
  /** In all of the `states`, or in every behaviour of up to `steps` steps. */
  | { readonly kind: "holds"; readonly extent: { readonly states: number } | { readonly steps: number } }
  | { readonly kind: "violated"; readonly check: Check; readonly trace: readonly CounterexampleStep[] }
  | Undecided;

export type Undecided =
  /** The spec is at fault. */
  | { readonly kind: "error"; readonly cause: string }
  /** The engine is not up to it. */
  | { readonly kind: "undecided"; readonly cause: string };

export interface Engine {
  readonly name: Exclude<EngineName, "none">;
  /** Looks for a behaviour that violates one of the checks. */
  search(obligation: Obligation, checks: readonly Check[]): Promise<SearchOutcome>;
  close?(): Promise<void>;
}

export const howToGetTlc =
  "download tla2tools.jar from https://github.com/tlaplus/tlaplus/releases and set TLA2TOOLS_JAR to its path";

/** The compiled module assumes only that a value which the spec fixes equals its parameter. */
export function falseAssumption({ root }: Spec, place: Location): Undecided {
  if (place.file !== root.file)
    return { kind: "error", cause: `${formatPlace(place)}: this ASSUME is false for the values given` };
  const equation = root.text.split("\n")[place.line - 1]?.replace("ASSUME ", "");
  return { kind: "error", cause: `The spec fixes a value that differs from its parameter: ${equation} is false` };
}

export const outOfRoom = "it ran out of stack or memory, on deep recursion or a very large set";

export function outOfTime(seconds: number): Undecided {
  return { kind: "undecided", cause: `it reached the time limit of ${seconds} s, which --timeout raises` };
}
