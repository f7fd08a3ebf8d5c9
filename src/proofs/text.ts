import type {
  ArtifactCheck,
  GateCheck,
  ListedProof,
  ProofCheck,
  ProofEvent,
  ProofResult,
  ProofRun,
  ProofStatus,
} from "../model/proofs.js";
import { counted } from "../model/wording.js";
import { type Colour, columns, linesOf, oneLine, type Paint } from "../output/text.js";

const colours: Readonly<Record<ProofStatus, Colour>> = { pass: "green", fail: "red", unknown: "yellow" };
/** Past this many, the artifacts that pass are counted and not named. */
const mostArtifactsNamed = 10;
const widestDetail = 300;

export function renderCapture({ results }: ProofRun, paint: Paint): string {
  return linesOf([
    paint("bold", "⚡ PROOF CAPTURED"),
    "",
    ...results.flatMap((result) => resultLines(result, "captured", paint)),
  ]);
}

export function renderReplay({ results, summary, not_due, stale_after_days: days }: ProofRun, paint: Paint): string {
  return linesOf([
    paint("bold", "⚡ VERIFICATION REPORT"),
    "",
    ...results.flatMap((result) => [...resultLines(result, "no drift", paint), ""]),
    ...(not_due.length > 0 ? ["Not due, so not replayed (--force replays them):", ...listedLines(not_due), ""] : []),
    "Summary:",
    `  ${counted(summary.total, "requirement")} verified`,
    `  ${summary.passed} passed${summary.waived > 0 ? ` (${summary.waived} waived)` : ""}`,
    `  ${summary.failed} failed`,
    ...(summary.unknown > 0 ? [`  ${summary.unknown} unknown`] : []),
    `  ${summary.stale} stale${days === undefined ? "" : ` (not verified in >${counted(days, "day")})`}`,
  ]);
}

/** `fine` is what is said of a check that passed. */
function resultLines(result: ProofResult, fine: string, paint: Paint): string[] {
  const line = (subject: string, check: ProofCheck): string[] => checkLines(subject, check, fine, paint);
  return [
    paint("bold", `ℹ ${result.todo_id}: ${oneLine(result.title)}`),
    ...result.changes.flatMap((change) => line(`Requirement: ${change.part} changed`, change)),
    ...result.proofs.flatMap((check) => [...line(`Proof: ${check.gate}`, check), ...gateEvidence(check, paint)]),
    ...shownArtifacts(result.artifacts).flatMap((check) => line(`Artifact: ${check.path}`, check)),
    `  ${verdict(result, fine, paint)}`,
  ];
}

function checkLines(subject: string, check: ProofCheck, fine: string, paint: Paint): string[] {
  const { status, waived, reason = fine, details = [] } = check;
  const outcome = waived ? paint("yellow", "WAIVED") : paint(colours[status], status.toUpperCase());
  return [
    `  ● ${oneLine(subject)} → ${outcome} (${oneLine(reason)})`,
    ...details.map((detail) => evidenceLine(detail)),
  ];
}

function gateEvidence({ mutation, diff = [] }: GateCheck, paint: Paint): string[] {
  const counts = Object.entries(mutation ?? {}).map(([name, count]) => `${name} ${count}`);
  return [
    ...(mutation ? [evidenceLine(`mutants: ${counts.join(", ")}`)] : []),
    ...diff.map((line) => paint(line.startsWith("+") ? "green" : "red", evidenceLine(line))),
  ];
}

function evidenceLine(text: string): string {
  return `      ${oneLine(text.length > widestDetail ? `${text.slice(0, widestDetail)}…` : text)}`;
}

function shownArtifacts(artifacts: readonly ArtifactCheck[]): readonly ArtifactCheck[] {
  const drifted = artifacts.filter(({ status }) => status !== "pass");
  const passing = artifacts.length - drifted.length;
  if (passing <= mostArtifactsNamed) return artifacts;
  return [...drifted, { path: counted(passing, drifted.length > 0 ? "other file" : "file"), status: "pass" }];
}

function verdict(result: ProofResult, fine: string, paint: Paint): string {
  const { status, waiver, notes } = result;
  if (result.manual) return `${paint("yellow", "✓ PASSED (manual)")} ${oneLine(notes)}`;
  if (result.waived && waiver) {
    return `${paint("yellow", "✓ WAIVED")} ${oneLine(`by ${waiver.actor} on ${waiver.timestamp.slice(0, 10)}: ${waiver.reason}`)}`;
  }
  if (status === "pass") return `${paint("green", "✓ PASSED")} (all proofs passed, ${fine})`;
  return `${paint(colours[status], status === "fail" ? "✗ FAILED" : "? UNKNOWN")} (${tally(result) || oneLine(notes)})`;
}

function tally({ proofs, artifacts, changes }: ProofResult): string {
  const part = (checks: readonly ProofCheck[], wanted: ProofStatus, noun: string, predicate: string): string[] => {
    const count = checks.filter(({ status, waived }) => status === wanted && !waived).length;
    return count > 0 ? [`${counted(count, noun)} ${predicate}`] : [];
  };
  return [
    ...part(changes, "fail", "change", "to the requirement"),
    ...part(proofs, "fail", "proof", "failed"),
    ...part(proofs, "unknown", "proof", "unknown"),
    ...part(artifacts, "fail", "artifact", "drifted"),
  ].join(", ");
}

export function renderDue(due: readonly ListedProof[], total: number): string {
  return linesOf([`${due.length} of ${counted(total, "proof")} due${due.length > 0 ? ":" : "."}`, ...listedLines(due)]);
}

function listedLines(proofs: readonly ListedProof[]): string[] {
  return columns(
    proofs.map((proof) => {
      const notes = stateOf(proof) === "pass" ? "" : `: ${proof.last_verified_notes}`;
      return [`  ${proof.todo_id}`, stateOf(proof), ageOf(proof), `${proof.title}${notes}`];
    }),
  );
}

function stateOf({ status, waived, manual }: Pick<ListedProof, "status" | "waived"> & { manual?: boolean }): string {
  if (waived) return "waived";
  return manual ? "pass (manual)" : status;
}

function ageOf({ last_verified_at, stale, verification_policy }: ListedProof): string {
  if (last_verified_at === null) return "never verified";
  const verified = `verified ${last_verified_at.slice(0, 10)}`;
  if (stale) return `${verified}, stale after ${counted(Number(verification_policy), "day")}`;
  return verified;
}

export function renderHistory(events: readonly ProofEvent[], id: string | undefined): string {
  if (events.length === 0) return `The audit log has no event${id === undefined ? "" : ` for ${id}`}.\n`;
  return linesOf(
    columns(
      events.map((event) => [event.timestamp, event.todo_id, event.event, stateOf(event), event.actor, event.notes]),
    ),
  );
}
