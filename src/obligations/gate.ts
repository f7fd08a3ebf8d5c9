import type { Diagnostic } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import type { EngineOptions, ObligationResult, ObligationStatus } from "../model/obligations.js";
import { abridged, counted } from "../model/wording.js";

export interface ObligationsReport extends Gated {
  readonly obligations: ObligationResult[];
}

export function gateObligations(
  obligations: ObligationResult[],
  warnings: readonly Diagnostic[],
  { engine, allowSkipped }: EngineOptions,
): ObligationsReport {
  const about = (status: ObligationStatus, predicate: string, next: string): string[] => {
    const names = obligations
      .filter((each) => each.status === status)
      .map(({ pattern, target }) => `${pattern} on ${target}`);
    return names.length === 0
      ? []
      : [`${counted(names.length, "obligation")} ${predicate} (${abridged(names)})${next}`];
  };
  const optOut = engine === "none" ? "--engine none" : allowSkipped ? "--allow-skipped" : undefined;
  const gateFailures = [
    ...about("fail", "failed", ". Correct the spec, or the parameters of the apply."),
    ...about("error", "could not be checked", ". Correct the spec or its `with`."),
    ...(optOut ? [] : about("skipped", "went undecided", ". Use another --engine, or pass --allow-skipped.")),
  ];
  const optOuts = optOut ? about("skipped", "went undecided", `, which ${optOut} allows.`) : [];
  return { ok: gateFailures.length === 0, gateFailures, optOuts, warnings, obligations };
}
