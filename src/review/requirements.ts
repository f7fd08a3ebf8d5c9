import { staleAfterDays } from "../model/proofs.js";
import { type ProofPlan, type Requirement, wordingOf } from "../model/requirements.js";
import { parseGate } from "../proofs/gates/gate.js";
import type { Branch } from "./branch.js";
import { compareCommand } from "./commands.js";
import { lostFiles } from "./file-sets.js";
import { difference, differs, type Findings, fieldLines } from "./findings.js";

export function compareRequirements(branch: Branch, findings: Findings): void {
  const { before, after, lineage } = branch;
  const known = new Set(before.model.requirements.map(({ id }) => lineage.successorOf(id)));
  for (const { id, title, location } of after.model.requirements.filter((each) => !known.has(each))) {
    findings.add("requirement", `${id} ${title}`, location);
  }
  for (const was of before.model.requirements) {
    const is = lineage.successorOf(was.id);
    const about = { subject: was.id, location: (is ?? was).location, requirements: [was.id] };
    const wording = wordingOf(was).split("\n");
    if (!is) {
      findings.weaken("requirement-removed", { ...about, before: wording });
      continue;
    }
    const reworded = difference(wording, wordingOf(is).split("\n"));
    if (differs(reworded)) findings.weaken("requirement-reworded", { ...about, ...reworded });

    if (was.parents.some((parent) => lineage.successorOf(parent) && !lineage.countsFor(is.id, parent))) {
      const under = ({ parents }: Requirement): string[] => parents.map((parent) => `parent ${parent}`);
      findings.weaken("requirement-moved", { ...about, before: under(was), after: under(is) });
    }
    const [had, has] = [otherFields(was, was), otherFields(is, was)];
    const changed = difference(had, has);
    const isOnlyDescribedMore =
      changed.before.length === 0 && changed.after.every((line) => line.startsWith("attribute "));
    if (!isOnlyDescribedMore) findings.weaken("requirement-changed", { ...about, ...changed });
    if (was.proof) comparePlans(branch, findings, was.proof, is);
  }
}

/** A priority decides nothing. Nor does a status, but that a requirement which is `Done` owes its proof. */
function otherFields(requirement: Requirement, was: Requirement): string[] {
  const { id, parent, parents, title, description, priority, proof, status, attributes = {}, ...rest } = requirement;
  const owesProof = was.proof && was.status === "Done";
  return [...fieldLines({ ...rest, status: owesProof ? status : undefined }), ...fieldLines(attributes, "attribute ")];
}

function comparePlans(
  branch: Branch,
  findings: Findings,
  was: ProofPlan,
  { id, proof: is, location }: Requirement,
): void {
  const { follow } = branch;
  const lines = (plan: ProofPlan | undefined): string[] => {
    if (!plan) return [];
    const { gates, artifacts, critical, staleAfterDays: _, ...rest } = plan;
    return [
      ...gates.map((gate) => `gate ${gate}`),
      ...artifacts.map((artifact) => `artifact ${artifact}`),
      ...(critical ? ["critical"] : []),
      `stale after ${staleAfterDays(plan)} days`,
      ...fieldLines(rest),
    ];
  };
  const about = { subject: id, location: is?.location ?? location, requirements: [id] };
  const others = (plan: ProofPlan): string =>
    lines({ ...plan, gates: [], artifacts: [], critical: false, staleAfterDays: 0 }).join();
  const isKept =
    is &&
    was.gates.every((gate) => is.gates.includes(follow(gate))) &&
    lostFiles(branch, was.artifacts, is.artifacts).length === 0 &&
    (is.critical || !was.critical) &&
    staleAfterDays(is) <= staleAfterDays(was) &&
    others(is) === others(was);
  if (!isKept) findings.weaken("proof-relaxed", { ...about, ...difference(lines(was), lines(is)) });
  for (const gate of was.gates.filter((each) => is?.gates.includes(follow(each)))) {
    const parsed = parseGate(gate);
    if (parsed.kind === "command") compareCommand(branch, findings, parsed.command, about);
  }
}
