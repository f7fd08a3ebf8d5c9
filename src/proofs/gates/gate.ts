import type { MutationSummary, ProofCheck } from "../../model/proofs.js";
import { nearestName } from "../../model/suggestion.js";
import { quoted } from "../../model/wording.js";
import type { Transcript } from "../output/transcript.js";

/** One entry of a plan's `gates`, read. */
export type PlanGate =
  | { readonly kind: "validate" | "commit" }
  | { readonly kind: "command"; readonly command: string; readonly comparesOutput: boolean }
  | { readonly kind: "file"; readonly path: string; readonly hash?: string }
  | { readonly kind: "concern"; readonly name: string }
  | { readonly kind: "acceptance"; readonly path: string }
  | { readonly kind: "unknown"; readonly reason: string };

/** How a gate came out just now, before any comparison with its capture. */
export interface GateOutcome extends Omit<ProofCheck, "waived"> {
  /** What tells this failure from another with the same reason. It is the same on every machine. */
  readonly identity?: string;
  readonly command?: string;
  /** Only for a gate whose output must not change. */
  readonly transcript?: Transcript;
  /** Of what a command printed, whether that is compared or not. */
  readonly outputHash?: string;
  readonly mutation?: MutationSummary;
  /** For an acceptance report in a plan with commands: whether one of them wrote it before it was read. */
  readonly reportWritten?: boolean;
}

export const validateGate = "validate_passes";

const bareGates = new Map<string, PlanGate>([
  [validateGate, { kind: "validate" }],
  ["state_commit", { kind: "commit" }],
]);

const comparedCommand = (command: string): PlanGate => ({ kind: "command", command, comparesOutput: true });

const gatesWithDetail = new Map<string, (detail: string) => PlanGate>([
  ["test", comparedCommand],
  ["build", comparedCommand],
  ["cmd", comparedCommand],
  ["exit", (command) => ({ kind: "command", command, comparesOutput: false })],
  ["file_exists", (path) => ({ kind: "file", path })],
  ["file_hash", fileHashGate],
  ["concern", (name) => ({ kind: "concern", name })],
  ["acceptance", (path) => ({ kind: "acceptance", path })],
]);

export function parseGate(text: string): PlanGate {
  const [head = "", ...tail] = text.split(":");
  const [type, detail] = [head.trim(), tail.join(":").trim()];
  const [bare, withDetail] = [bareGates.get(type), gatesWithDetail.get(type)];
  if (bare) return detail === "" ? bare : { kind: "unknown", reason: `${type} takes nothing after its name` };
  if (withDetail) return detail ? withDetail(detail) : { kind: "unknown", reason: `nothing follows "${type}:"` };
  const meant = nearestName(type, [...bareGates.keys(), ...gatesWithDetail.keys()]);
  const hint = meant ? `did you mean ${quoted(meant)}?` : 'to run a command, start it with "cmd:" or "exit:"';
  return { kind: "unknown", reason: `not a known gate; ${hint}` };
}

function fileHashGate(detail: string): PlanGate {
  const [, path, hash] = /^(.+):(sha256:[0-9a-f]{64})$/i.exec(detail) ?? [];
  if (path && hash) return { kind: "file", path, hash: hash.toLowerCase() };
  return { kind: "unknown", reason: "it must read file_hash:<path>:sha256:<64 hexadecimal digits>" };
}
