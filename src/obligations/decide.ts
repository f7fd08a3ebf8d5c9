import type { ObligationResult } from "../model/obligations.js";
import { counted } from "../model/wording.js";
import { type Engine, howToGetTlc, type SearchOutcome } from "./engines/engine.js";
import { type Obligation, reachabilityChecks, safetyChecks } from "./obligation.js";

export type Decision = Pick<ObligationResult, "status" | "detail" | "property" | "counterexample" | "states" | "steps">;

const engineTitles: Readonly<Record<Engine["name"], string>> = {
  embedded: "The embedded checker",
  tlc: "TLC",
  apalache: "Apalache",
};

/** An obligation passes when no property is violated and every `reachable` state has been seen. */
export async function decide(obligation: Obligation, engine: Engine): Promise<Decision> {
  const safety = await engine.search(obligation, safetyChecks(obligation.plan));
  if (safety.kind === "violated") {
    const { property, kind } = safety.check;
    const steps = safety.trace.length - 1;
    const when =
      steps === 0 ? "in an initial state" : kind === "step" ? `by step ${steps}` : `after ${counted(steps, "step")}`;
    return { status: "fail", detail: `${property} is violated ${when}.`, property, counterexample: safety.trace };
  }
  if (safety.kind !== "holds") return withoutVerdict(safety, engine);

  const { extent } = safety;
  const explored = "states" in extent ? counted(extent.states, "state") : `up to ${counted(extent.steps, "step")}`;
  for (const check of reachabilityChecks(obligation.plan)) {
    const witness = await engine.search(obligation, [check]);
    if (witness.kind === "violated") continue;
    if (witness.kind !== "holds") return withoutVerdict(witness, engine);
    const { property } = check;
    if ("states" in extent)
      return { ...vacuous(`${property} is never reached in the spec's ${explored}`), property, ...extent };
    const cause = `${property} was not reached in ${explored}, a bound that --length raises`;
    return withoutVerdict({ kind: "undecided", cause }, engine);
  }
  if ("states" in extent && extent.states < 2) {
    return vacuous(extent.states === 0 ? "the spec has no initial state" : "the spec never leaves its first state");
  }
  const { length } = obligation.plan.checks;
  if (length === 0) return vacuous("the pattern states no property");
  const hold = counted(length, "property holds", "properties hold");
  return { status: "pass", detail: `${hold} ${"states" in extent ? "over all" : "for"} ${explored}.`, ...extent };
}

/** A cause, which may or may not be several sentences already, with its full stop. */
export function sentence(cause: string): string {
  return /[.?]$/.test(cause) ? cause : `${cause}.`;
}

function vacuous(cause: string): Decision {
  return { status: "fail", detail: `The obligation is vacuous: ${cause}.` };
}

function withoutVerdict({ kind, cause }: Extract<SearchOutcome, { cause: string }>, engine: Engine): Decision {
  if (kind === "error") return { status: "error", detail: sentence(cause) };
  const advice = {
    embedded: ` TLC reads all of TLA+ and is faster on large models: ${howToGetTlc}.`,
    apalache: ` TLC needs no types and no bound: ${howToGetTlc}, then pass --engine tlc.`,
    tlc: "",
  }[engine.name];
  return { status: "skipped", detail: `${engineTitles[engine.name]} could not decide it: ${sentence(cause)}${advice}` };
}
