import { groupByEach } from "../model/collections.js";
import type { ProofStanding } from "../model/proofs.js";
import type { Requirement } from "../model/requirements.js";
import { foldUp, gatherUp } from "../model/tree.js";
import type {
  ApprovalStanding,
  Backing,
  RequirementVerdict,
  TestCaseStatus,
  TestCaseVerdict,
  Verdict,
  VerdictCounts,
} from "../model/verification.js";

export function statusOf(backing: readonly Backing[]): TestCaseStatus {
  if (backing.some(({ status }) => status === "fail")) return "FAILING";
  return backing.length > 0 && backing.every(({ status }) => status === "pass") ? "VERIFIED" : "UNVERIFIED";
}

/** What is recorded about requirements. It can hold one back, but only test cases verify one. */
export interface Standings {
  readonly proofs?: ReadonlyMap<string, ProofStanding>;
  readonly approvals?: ReadonlyMap<string, ApprovalStanding>;
}

/** Each requirement's verdict, over its own test cases and proof and those of its descendants. */
export function rollUp(
  requirements: readonly Requirement[],
  testCases: ReadonlyMap<string, TestCaseVerdict>,
  { proofs, approvals }: Standings,
): Map<string, RequirementVerdict> {
  const byRequirement = groupByEach(testCases, ([, verdict]) => verdict.requirements);
  const own = (id: string): [string, TestCaseVerdict][] => byRequirement.get(id) ?? [];
  const verdicts = foldUp<Requirement, Verdict>(requirements, ({ id }, children) => {
    const verdict = dominant([...own(id).map(([, { status }]) => status), proofVerdict(proofs?.get(id)), ...children]);
    return verdict === "VERIFIED" && approvals?.get(id)?.status === "suspect" ? "UNVERIFIED" : verdict;
  });
  const all = gatherUp(requirements, ({ id }) => own(id).map(([testCase]) => testCase));
  const failing = gatherUp(requirements, ({ id }) =>
    own(id).flatMap(([testCase, { status }]) => (status === "FAILING" ? [testCase] : [])),
  );
  return new Map(
    requirements.map(
      ({
        id,
        title,
        type,
        parent,
        parents,
        description,
        attributes,
        status,
        location,
      }): [string, RequirementVerdict] => [
        id,
        {
          verdict: verdicts.get(id) ?? "UNTESTED",
          testCaseIds: all.get(id)?.ids ?? [],
          failingTestCaseIds: failing.get(id)?.ids ?? [],
          abridged: all.get(id)?.abridged || undefined,
          title,
          type,
          parent,
          parents,
          description,
          attributes,
          status,
          proof: proofs?.get(id),
          approval: approvals?.get(id),
          location,
        },
      ],
    ),
  );
}

function proofVerdict(proof: ProofStanding | undefined): Verdict {
  if (proof?.status === "fail") return "FAILING";
  return proof?.status === "unknown" && proof.verifiedAt !== undefined ? "UNVERIFIED" : "UNTESTED";
}

const dominance: readonly Verdict[] = ["FAILING", "UNVERIFIED", "VERIFIED"];

function dominant(verdicts: readonly Verdict[]): Verdict {
  return dominance.find((verdict) => verdicts.includes(verdict)) ?? "UNTESTED";
}

export function countVerdicts(requirements: readonly RequirementVerdict[]): VerdictCounts {
  const count = (wanted: Verdict): number => requirements.filter(({ verdict }) => verdict === wanted).length;
  return {
    verified: count("VERIFIED"),
    failing: count("FAILING"),
    untested: count("UNTESTED"),
    unverified: count("UNVERIFIED"),
    total: requirements.length,
  };
}
