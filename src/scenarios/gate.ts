import type { Gated } from "../model/gate.js";
import type { RunError } from "../model/results.js";
import { counted } from "../model/wording.js";
import type { Binding } from "./bind.js";
import type { ScenarioBridge, ScenarioState } from "./binding.js";

export interface ScenarioOptOuts {
  /** Accepts a scenario whose tests were skipped. */
  readonly allowSkipped?: boolean;
  /** Accepts a run that broke outside its tests. */
  readonly allowRunErrors?: boolean;
}

export function summariseBinding(node: string, binding: Binding, runErrors: readonly RunError[]): ScenarioBridge {
  const scenarios = binding.scenarios.map(({ results: _results, ...scenario }) => scenario);
  const count = (wanted: ScenarioState): number => scenarios.filter(({ state }) => state === wanted).length;
  return {
    node,
    total: scenarios.length,
    bound: scenarios.length - count("unbound"),
    pass: count("pass"),
    fail: count("fail"),
    skip: count("skip"),
    unbound: count("unbound"),
    scenarios,
    extras: binding.extras,
    mismatches: scenarios.flatMap(({ key, matchedKey }) => (matchedKey === undefined ? [] : { key, matchedKey })),
    runErrors,
  };
}

/** Passes only when every scenario is bound and passing, in a run that did not break. */
export function gateScenarios(bridge: ScenarioBridge, allowed: ScenarioOptOuts): Omit<Gated, "warnings"> {
  const { node, fail, skip, unbound, runErrors, bound, extras } = bridge;
  const gateFailures: string[] = [];
  const optOuts: string[] = [];
  const waivable = (what: string, advice: string, flag: string, waived: boolean | undefined): void => {
    if (waived) optOuts.push(`${flag} accepted ${what}.`);
    else gateFailures.push(`${what}. ${advice}, or pass ${flag}.`);
  };

  if (fail > 0) gateFailures.push(`${counted(fail, "scenario")} failing.`);
  if (unbound > 0) {
    const cause =
      bound === 0 && extras.length === 0
        ? `No test in the reports stands under a group called "spec:${node}".`
        : `Give a test under "spec:${node}" the scenario's exact title.`;
    gateFailures.push(`${counted(unbound, "scenario")} unbound. ${cause}`);
  }
  if (skip > 0)
    waivable(`${counted(skip, "scenario")} with a skipped test`, "Run it", "--allow-skipped", allowed.allowSkipped);
  if (runErrors.length > 0) {
    const what = `${counted(runErrors.length, "error")} outside any test`;
    waivable(what, "Mend the run", "--allow-run-errors", allowed.allowRunErrors);
  }
  return { ok: gateFailures.length === 0, gateFailures, optOuts };
}
