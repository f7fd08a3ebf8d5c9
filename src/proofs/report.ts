import type { Diagnostic } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import type { ListedProof, ProofResult, ProofRun } from "../model/proofs.js";
import { quoted } from "../model/wording.js";
import type { Project, ProjectOptions } from "../project/project.js";

/** The errors that `ddd validate` finds. It needs every feature, so whoever runs a proof hands it in. */
export type ModelCheck = (project: Project, modelPath: string) => Promise<readonly Diagnostic[]>;

export interface ProofOptions extends ProjectOptions {
  /** The `.ddd` file. Default: the configured one, else the only one in the working directory. */
  readonly model?: string;
}

export interface ProofReport extends ProofRun, Gated {}

interface ReportParts {
  readonly at: Date;
  readonly results: readonly ProofResult[];
  readonly notDue?: readonly ListedProof[];
  /** The policy, in days, of each proof that was stale. */
  readonly stale?: readonly number[];
  readonly gateFailures: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export function reportOf({ at, results, notDue = [], stale = [], gateFailures, warnings }: ReportParts): ProofReport {
  const count = (status: ProofResult["status"]): number => results.filter((result) => result.status === status).length;
  return {
    version: 1,
    verified_at: at.toISOString(),
    summary: {
      total: results.length,
      passed: count("pass"),
      failed: count("fail"),
      unknown: count("unknown"),
      waived: results.filter(({ waived }) => waived).length,
      stale: stale.length,
    },
    stale_after_days: stale.toSorted((a, b) => a - b)[0],
    results,
    not_due: notDue,
    ok: gateFailures.length === 0,
    gateFailures,
    optOuts: [
      ...results.flatMap((result) => optOutOf(result, result.notes)),
      ...notDue.flatMap((proof) => optOutOf(proof, proof.last_verified_notes ?? "")),
    ],
    warnings,
  };
}

function optOutOf({ todo_id, waived, manual }: ProofResult | ListedProof, notes: string): string[] {
  if (waived) return [`${todo_id} passes only because of --waive: ${quoted(notes)}.`];
  return manual ? [`${todo_id} passes only because of --manual, with nothing run: ${quoted(notes)}.`] : [];
}
