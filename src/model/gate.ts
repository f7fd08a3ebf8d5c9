import type { Diagnostic } from "./diagnostic.js";

/** What every gating command's report has. `ok` is true exactly when there are no `gateFailures`. */
export interface Gated {
  readonly ok: boolean;
  /** Each reason that the gate failed, as a sentence with the next step. */
  readonly gateFailures: readonly string[];
  /** Each opt-out that let something through, as a sentence naming the flag. */
  readonly optOuts: readonly string[];
  readonly warnings: readonly Diagnostic[];
}
