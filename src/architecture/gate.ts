import type { BaselineEntry, BaselineSummary } from "../model/architecture.js";
import { type Diagnostic, diagnostic, isError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import { abridged, counted, quoted } from "../model/wording.js";
import { asWarning } from "./blind-spots.js";
import type { StructureResult } from "./check-structure.js";

export interface GatePolicy {
  /** Let a syntax error or an unresolved import in examined code pass, with a warning. Default: false. */
  readonly allowUnresolved?: boolean;
  /** Fail when the condition of a `revisit when` holds. Default: a warning. */
  readonly failOnRevisit?: boolean;
}

export function structureGate(result: StructureResult, policy: GatePolicy, baseline?: BaselineSummary): Gated {
  const { violations, blindSpots, revisit } = result;
  const faults = blindSpots.filter(isError);
  const gateFailures: string[] = [];
  const optOuts: string[] = [];
  const warnings: Diagnostic[] = blindSpots.filter((spot) => policy.allowUnresolved || !isError(spot)).map(asWarning);

  if (violations.length > 0) {
    const concerns = abridged([...new Set(violations.map(({ concern }) => concern))]);
    const count = counted(violations.length, baseline ? "new violation" : "violation");
    gateFailures.push(`${count} of ${concerns}. Mend the code or, if the decision has changed, the concern.`);
  }
  if (faults.length > 0) {
    const unseen = `${counted(faults.length, "place")} in the examined code could not be followed`;
    if (policy.allowUnresolved) optOuts.push(`${unseen}, which --allow-unresolved lets pass.`);
    else gateFailures.push(`${unseen}, so a violation may be hidden. Mend that, or pass --allow-unresolved.`);
  }
  for (const due of revisit) {
    warnings.push(diagnostic("revisit-due", due, due.location));
    if (policy.failOnRevisit) {
      gateFailures.push(
        `${due.concern} is due for review: ${quoted(due.reason)}. Decide again, then change its trigger.`,
      );
    }
  }
  if (baseline?.excused) {
    optOuts.push(
      `${counted(baseline.excused, "known violation is", "known violations are")} excused by ${baseline.file}.`,
    );
  }
  if (baseline?.fixed.length && !baseline.updated) {
    warnings.push(
      diagnostic("baseline-outdated", { fixed: baseline.fixed.map(describeEntry) }, { file: baseline.file }),
    );
  }
  return { ok: gateFailures.length === 0, gateFailures, optOuts, warnings };
}

function describeEntry({ concern, constraint, file, target, name }: BaselineEntry): string {
  const what = [name, target].filter(Boolean).join(" in ");
  return `${file}${what && ` → ${what}`} (${concern}.${constraint})`;
}
