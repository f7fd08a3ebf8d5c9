import type { Gated } from "../model/gate.js";
import type { EngineOptions, ObligationResult, ObligationStatus } from "../model/obligations.js";
import { abridged, counted } from "../model/wording.js";

export interface ObligationsReport extends Gated {
  readonly obligations: ObligationResult[];
}

const predicates = { fail: "failed", error: "could not be checked", skipped: "went undecided" } as const;

export function gateObligations(
  obligations: ObligationResult[],
  { engine, allowSkipped }: EngineOptions,
): ObligationsReport {
  const about = (status: keyof typeof predicates, ending: (all: readonly ObligationResult[]) => string): string[] => {
    const found = obligations.filter((each) => each.status === status);
    const names = abridged(found.map(({ pattern, target }) => `${pattern} on ${target}`));
    return found.length === 0
      ? []
      : [`${counted(found.length, "obligation")} ${predicates[status]} (${names})${ending(found)}`];
  };
  const nextSteps = (all: readonly ObligationResult[]): string => `. ${[...new Set(all.map(nextStep))].join(" ")}`;
  const optOut = engine === "none" ? "--engine none" : allowSkipped ? "--allow-skipped" : undefined;
  const gateFailures = [
    ...about("fail", nextSteps),
    ...about("error", nextSteps),
    ...(optOut ? [] : about("skipped", nextSteps)),
  ];
  const optOuts = optOut ? about("skipped", () => `, which ${optOut} allows.`) : [];
  return { ok: gateFailures.length === 0, gateFailures, optOuts, warnings: [], obligations };
}

function nextStep({ status, driver, traces, parameters }: ObligationResult): string {
  const causes = (part?: { readonly status: ObligationStatus }): boolean => part?.status === status;
  if (status === "skipped")
    return `${causes(driver) ? "Pass --run" : "Use another --engine"}, or pass --allow-skipped.`;
  if (status === "fail") {
    return causes(driver) || causes(traces) || parameters?.some(({ expected }) => expected !== undefined)
      ? "Mend the code or, if the design has changed, the spec."
      : "Correct the spec, or the parameters of the apply.";
  }
  if (causes(driver)) return "Correct the driver, and pass --run.";
  return causes(traces) ? "Write the traces again." : "Correct the spec or its `with`.";
}
