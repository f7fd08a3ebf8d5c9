import { hashText } from "../host/hashes.js";
import { compareText } from "../model/location.js";
import type { ArtifactCheck, GateCheck, ProofCheck, ProofChecks } from "../model/proofs.js";
import { counted } from "../model/wording.js";
import type { Artifacts } from "./artifacts.js";
import { type Claim, changesBetween } from "./claim.js";
import type { GateOutcome } from "./gates/gate.js";
import type { PlanRun } from "./gates/runner.js";
import { diffOf, type Transcript } from "./output/transcript.js";
import type { CapturedArtifacts, CapturedFile, CapturedGate } from "./store.js";

export interface Drift {
  readonly checks: ProofChecks;
  /** One for each check that did not pass, the same only for the same failure. A waiver holds these. */
  readonly fingerprints: readonly string[];
}

const mostLinesShown = 50;

/** Holds what is true now to what was captured. `covered` are the fingerprints of a waiver. */
export function driftOf(
  captured: Claim & { readonly baseline: CapturedArtifacts },
  current: Claim & PlanRun,
  covered: readonly string[] = [],
): Drift {
  const waived = new Set(covered);
  const fingerprints: string[] = [];
  const judged = <Check extends ProofCheck>(check: Check, ...identity: unknown[]): Check => {
    if (check.status === "pass") return check;
    const fingerprint = hashFailure(check, identity);
    fingerprints.push(fingerprint);
    return waived.has(fingerprint) ? { ...check, waived: true } : check;
  };
  const results = new Map(captured.baseline.proof_plan_results.map((result) => [result.proof_gate, result]));
  const checks = {
    proofs: [...current.gates].map(([gate, now]) =>
      judged(checkGate(gate, now, results.get(gate)), gate, now.identity, now.transcript?.hash),
    ),
    artifacts: checkArtifacts(current.artifacts, captured.baseline.file_artifacts).map((check) =>
      judged(check, check.path, check.actual),
    ),
    changes: changesBetween(captured, current).map((change) => judged(change, change.part)),
  };
  return { checks, fingerprints };
}

/** The paths of the artifacts whose difference from the capture is one that a waiver `covers`. */
export function waivedArtifacts(
  now: Artifacts,
  captured: readonly CapturedFile[],
  covers: readonly string[],
): string[] {
  return checkArtifacts(now, captured)
    .filter((check) => covers.includes(hashFailure(check, [check.path, check.actual])))
    .map(({ path }) => path);
}

function hashFailure({ reason }: ProofCheck, identity: readonly unknown[]): string {
  return hashText(JSON.stringify([reason, ...identity]));
}

function checkGate(gate: string, now: GateOutcome, captured: CapturedGate | undefined): GateCheck {
  const { status, mutation, transcript } = now;
  const details = now.details?.length ? bounded(now.details) : undefined;
  if (status !== "pass") {
    const regressed = status === "fail" && captured?.status === "pass";
    return {
      gate,
      status,
      reason: regressed ? `passed at capture, now: ${now.reason}` : now.reason,
      details,
      mutation,
    };
  }
  if (captured && Boolean(mutation) !== Boolean(captured.mutation)) {
    const reason = mutation ? "no mutation summary was captured to compare with" : "it is no longer a mutation report";
    return { gate, status: "fail", reason, mutation };
  }
  if (mutation && captured?.mutation && mutation.survived > captured.mutation.survived) {
    const reason = `${counted(mutation.survived, "mutant")} survived, up from ${captured.mutation.survived} at capture`;
    return { gate, status: "fail", reason, details, mutation };
  }
  if (transcript && captured && transcript.hash !== captured.output_hash) {
    return { gate, status: "fail", ...changedOutput(captured, transcript) };
  }
  return { gate, status, mutation };
}

function changedOutput(captured: CapturedGate, now: Transcript): Pick<GateCheck, "reason" | "diff" | "details"> {
  const { output_hash: hash = "", output: lines = [], output_truncated: truncated = false } = captured;
  const diff = diffOf({ hash, lines, truncated }, now);
  const details = [
    ...(captured.status === "pass"
      ? []
      : ["It passes now, but the output that was captured is that of a failing run."]),
    ...(truncated || now.truncated ? ["Only the last 1 MiB of the sorted output is kept to show changes in."] : []),
  ];
  // Each side is bounded alone, so that a long list of what went does not hide what came.
  const sides = ["-", "+"].flatMap((mark) => bounded(diff.filter((line) => line.startsWith(mark))));
  return { reason: "output changed", diff: sides, details: details.length > 0 ? details : undefined };
}

function checkArtifacts({ files, unmatched }: Artifacts, captured: readonly CapturedFile[]): ArtifactCheck[] {
  const checks = new Map<string, ArtifactCheck>();
  for (const path of unmatched) checks.set(path, { path, status: "fail", reason: "matches no file" });
  for (const { path, hash } of captured) checks.set(path, { path, status: "fail", reason: "missing", expected: hash });
  for (const { path, hash: actual } of files) {
    const expected = checks.get(path)?.expected;
    const reason = expected === undefined ? "new file" : "hash mismatch";
    checks.set(
      path,
      expected === actual ? { path, status: "pass" } : { path, status: "fail", reason, expected, actual },
    );
  }
  return [...checks.values()].sort((a, b) => compareText(a.path, b.path));
}

function bounded(lines: readonly string[]): readonly string[] {
  const over = lines.length - mostLinesShown;
  return over > 0 ? [...lines.slice(0, mostLinesShown), `… and ${counted(over, "more line")}`] : lines;
}
