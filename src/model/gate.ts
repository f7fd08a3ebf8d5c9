import { type Diagnostic, inputError } from "./diagnostic.js";
import { describeChanges, type InputChange } from "./fingerprint.js";

/** What every gating command's report has. `ok` is true exactly when there are no `gateFailures`. */
export interface Gated {
  readonly ok: boolean;
  /** Each reason that the gate failed, as a sentence with the next step. */
  readonly gateFailures: readonly string[];
  /** Each opt-out that let something through, as a sentence naming the flag. */
  readonly optOuts: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

/** How each reason that is about missing evidence ends. */
export const acceptPartialRun = "pass --allow-missing to accept a partial run.";

export interface FreshnessOptions {
  /** Let a run count although its inputs have changed since. */
  readonly allowStale?: boolean;
  /** Refuse a run whose inputs are not known. */
  readonly requireFresh?: boolean;
}

/** What makes `ddd verify` fail, besides a failing requirement. */
export interface GateOptions extends FreshnessOptions {
  /** Fail unless every requirement is VERIFIED. */
  readonly requireAll?: boolean;
  /** Fail below this percentage of VERIFIED requirements. */
  readonly min?: number;
  /** Fail on a verified requirement whose tests kill less than this percentage of its mutants, or were not measured. */
  readonly minStrength?: number;
  readonly allowMissing?: boolean;
  readonly allowRunErrors?: boolean;
  /** Fail on a verdict that is worse than in the run compared with. */
  readonly noRegressions?: boolean;
  /** Accept a requirement that has changed since it was approved. It is still not VERIFIED. */
  readonly allowSuspect?: boolean;
  /** Fail on a requirement that was never approved. */
  readonly requireApproved?: boolean;
  /** `requireAll` and `requireFresh`, and a hollow test or any failed one fails the gate, named in the model or not. */
  readonly strict?: boolean;
}

export function checkPercentages({ min, minStrength }: GateOptions): void {
  for (const [flag, value = 0] of Object.entries({ "--min": min, "--min-strength": minStrength })) {
    if (!(value >= 0 && value <= 100))
      throw inputError("invalid-usage", { cause: `${flag} takes a percentage from 0 to 100.` });
  }
}

/** The defaults of every command's gate. */
export interface GateSettings extends GateOptions {
  readonly allowUnresolved?: boolean;
  readonly allowUnread?: boolean;
  readonly allowSkipped?: boolean;
  readonly failOnRevisit?: boolean;
}

/** What the gate makes of a recorded run. */
export interface Admission extends Pick<Gated, "gateFailures" | "optOuts"> {
  /** Why what passed in it verifies nothing. Absent if it counts. */
  readonly refusal?: string;
}

/** `changes` are those since the run, and absent if it has no stamp. `remedy` says how to get a fresh one. */
export function admit(
  name: string,
  changes: readonly InputChange[] | undefined,
  remedy: string,
  { allowStale, requireFresh }: FreshnessOptions,
): Admission {
  if (changes ? changes.length === 0 : !requireFresh) return { gateFailures: [], optOuts: [] };
  if (!changes) {
    const refusal = `${name} has no stamp, so it may be about other code`;
    return { refusal, gateFailures: [`${refusal}, against --require-fresh. ${remedy}.`], optOuts: [] };
  }
  const since = describeChanges(changes);
  if (allowStale) return { gateFailures: [], optOuts: [`--allow-stale let ${name} count, although ${since}.`] };
  const refusal = `${name} is stale: ${since}`;
  // Redirected output is new each time, so running again would not help.
  const hint = changes.every(({ before }) => before === undefined)
    ? " If that is only output, have git ignore it."
    : "";
  return { refusal, gateFailures: [`${refusal}. ${remedy}, or pass --allow-stale.${hint}`], optOuts: [] };
}
