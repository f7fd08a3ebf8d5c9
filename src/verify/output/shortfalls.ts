import { posix } from "node:path";
import { groupByEach } from "../../model/collections.js";
import type { Place } from "../../model/location.js";
import { childrenOf } from "../../model/tree.js";
import type { Verification } from "../../model/verification.js";
import { abridged } from "../../model/wording.js";
import { describeBacking, describeProof, type IdentifiedVerdict, requirementTree } from "../../output/verdicts.js";
import { changeLines } from "../../signoff/approvals.js";

/** One thing that keeps a requirement from being verified. */
export interface Shortfall {
  readonly failed: boolean;
  /** `TC-001: test "pays" failed`. */
  readonly what: string;
  readonly message?: string;
  readonly place?: Place;
}

export interface ExplainedRequirement {
  readonly requirement: IdentifiedVerdict;
  readonly depth: number;
  readonly place: Place;
  /** Of its own test cases and proof. */
  readonly shortfalls: readonly Shortfall[];
  /** `through AC-001, AC-002`: the children that share its verdict. */
  readonly through?: string;
  /** One of those children is listed under another parent. */
  readonly isThroughShared: boolean;
}

const happened = { fail: "failed", skip: "was skipped", missing: "is missing" } as const;

/** The requirements in tree order, with what holds each back. Places are as seen from where `root` is. */
export function explainRequirements(verification: Verification, root: string): ExplainedRequirement[] {
  const shown = (place: Place): Place => ({ ...place, file: posix.join(root, place.file) });
  const tree = requirementTree(verification);
  const children = childrenOf(tree.map(({ item }) => item));
  const testCases = groupByEach(Object.entries(verification.testCases), ([, { requirements }]) => requirements);
  return tree.map(({ item: requirement, depth }) => {
    const shortfalls = (testCases.get(requirement.id) ?? []).flatMap(
      ([id, { backing, implicit, location }]): Shortfall[] => {
        if (backing.length === 0) return [{ failed: false, what: `${id} has no evidence`, place: shown(location) }];
        return backing.flatMap((row) => {
          if (row.status === "pass") return [];
          const what = `${implicit ? "" : `${id}: `}${describeBacking(row)} ${row.stale ? "has no fresh result" : happened[row.status]}`;
          return [
            { failed: row.status === "fail", what, message: row.message, place: shown(row.location ?? location) },
          ];
        });
      },
    );
    const { proof, approval } = requirement;
    if (approval?.status === "suspect") {
      const what = `suspect: it changed after ${approval.by} approved it on ${approval.at.slice(0, 10)}`;
      shortfalls.push({ failed: false, what, message: changeLines(approval.changes).join("\n") });
    }
    if (proof?.verifiedAt !== undefined && proof.status !== "pass") {
      const message = `${proof.notes ?? ""}\nReplay it with: ddd replay ${requirement.id}`.trim();
      shortfalls.push({ failed: proof.status === "fail", what: describeProof(proof), message });
    }
    const alike = (children.get(requirement.id) ?? []).filter(({ verdict }) => verdict === requirement.verdict);
    const through = alike.length === 0 ? undefined : `through ${abridged(alike.map(({ id }) => id))}`;
    const isThroughShared = alike.some(({ parent }) => parent !== requirement.id);
    return { requirement, depth, place: shown(requirement.location), shortfalls, through, isThroughShared };
  });
}
