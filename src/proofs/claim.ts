import { hashText } from "../host/hashes.js";
import { type RequirementChange, staleAfterDays } from "../model/proofs.js";
import type { ProofPlan, Requirement } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import type { ProofRecord } from "./store.js";

/** What a proof is a proof of: a requirement's title and plan, as a record holds them. */
export type Claim = Pick<
  ProofRecord,
  "title" | "proof_plan" | "artifact_patterns" | "critical" | "verification_policy"
>;

const noPlan: Omit<ProofPlan, "location"> = { gates: [], artifacts: [], critical: false };

export function claimOf({ title, proof }: Requirement): Claim {
  const plan = proof ?? noPlan;
  return {
    title: canonical(title),
    proof_plan: [...new Set(plan.gates.map(canonical))],
    artifact_patterns: [...new Set(plan.artifacts.map(canonical))],
    critical: plan.critical,
    verification_policy: String(staleAfterDays(plan)),
  };
}

/** The same text whichever editor saved the model. */
function canonical(text: string): string {
  return text.replaceAll("\r\n", "\n").normalize("NFC");
}

export function checksNothing(claim: Claim): boolean {
  return claim.proof_plan.length === 0 && claim.artifact_patterns.length === 0;
}

/** Equal for two claims exactly when there are no changes between them. */
export function hashClaim({ title, proof_plan, artifact_patterns, critical, verification_policy }: Claim): string {
  return hashText(
    JSON.stringify([title, proof_plan.toSorted(), artifact_patterns.toSorted(), critical, verification_policy]),
  );
}

export function changesBetween(captured: Claim, current: Claim): RequirementChange[] {
  const title = captured.title === current.title ? [] : [`was ${quoted(captured.title)}, is ${quoted(current.title)}`];
  return [
    ...title.map((reason): RequirementChange => ({ part: "title", status: "fail", reason })),
    ...planChanges(captured, current).map((reason): RequirementChange => ({ part: "plan", status: "fail", reason })),
  ];
}

function planChanges(captured: Claim, current: Claim): string[] {
  if (checksNothing(current)) return ["the plan was removed"];
  const [daysThen, daysNow] = [captured.verification_policy, current.verification_policy];
  return [
    ...listChanges("gate", captured.proof_plan, current.proof_plan),
    ...listChanges("artifact", captured.artifact_patterns, current.artifact_patterns),
    ...(captured.critical === current.critical ? [] : [`\`critical\` was ${current.critical ? "added" : "removed"}`]),
    ...(daysThen === daysNow ? [] : [`it goes stale after ${daysNow} days, not ${daysThen}`]),
  ];
}

function listChanges(noun: string, before: readonly string[], after: readonly string[]): string[] {
  const [had, has] = [new Set(before), new Set(after)];
  return [
    ...before.filter((item) => !has.has(item)).map((item) => `${noun} ${quoted(item)} was removed`),
    ...after.filter((item) => !had.has(item)).map((item) => `${noun} ${quoted(item)} was added`),
  ];
}
