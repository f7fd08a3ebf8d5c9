import type { ProofStanding } from "../model/proofs.js";
import type { SourceSummary } from "../model/requirements.js";
import type { KeptRequirements } from "../model/selection.js";
import type { Traceability } from "../model/traceability.js";
import { inTreeOrder, type Nested } from "../model/tree.js";
import type { Backing, RequirementVerdict, Verdict, Verification } from "../model/verification.js";
import { counted, quoted } from "../model/wording.js";

export const verdictIcons: Readonly<Record<Verdict, string>> = {
  FAILING: "❌",
  UNVERIFIED: "🟡",
  VERIFIED: "✅",
  UNTESTED: "⚪",
};

export type IdentifiedVerdict = RequirementVerdict & { readonly id: string };

export function requirementTree({ requirements }: Verification): Nested<IdentifiedVerdict>[] {
  return inTreeOrder(Object.entries(requirements).map(([id, requirement]) => ({ id, ...requirement })));
}

const deepestIndent = 24;

/** Indentation stops growing, so that a long chain of parents does not make output grow with its square. */
export function indentFor(depth: number): string {
  return "  ".repeat(Math.min(depth, deepestIndent));
}

/** `proof passed, waived, stale`. */
export function describeProof({ status, stale, waived, manual, verifiedAt }: ProofStanding): string {
  if (verifiedAt === undefined) return "proof not captured";
  const state = { pass: "passed", fail: "failed", unknown: "unknown" }[status];
  return [`proof ${state}`, waived && "waived", manual && "checked by hand", stale && "stale"]
    .filter(Boolean)
    .join(", ");
}

/** `test "pays" in "Order"`, much as the model names it. */
export function describeBacking({ kind, name, suite, file }: Backing): string {
  if (kind === "tagged") return `tagged ${name}`;
  if (kind === "concern") return `concern ${name}`;
  const place = file === undefined ? "" : ` file ${quoted(file)}`;
  return `${kind} ${quoted(name)}${suite === undefined ? "" : ` in ${quoted(suite)}`}${place}`;
}

/** The kinds of gap that the model has, each with its members. */
export function gapsOf({ gaps }: Traceability): [heading: string, names: readonly string[]][] {
  const all: [string, readonly string[]][] = [
    ["Stories with no solution", gaps.storiesWithoutSolution],
    ["Requirements with no test case", gaps.requirementsWithoutTestCase],
    ["Test cases with no evidence", gaps.testCasesWithoutEvidence],
    ["Named code that nothing covers", gaps.uncoveredCode],
  ];
  return all.filter(([, names]) => names.length > 0);
}

/** A sentence that says what `--where` kept, if it was used. */
export function selectionLines({ selection }: { readonly selection?: KeptRequirements }): string[] {
  if (!selection) return [];
  const { where, matching, selected, total } = selection;
  const family = selected > matching ? `: ${matching} that fit, and ${counted(selected - matching, "descendant")}` : "";
  return [`Limited by --where ${where.join(", ")} to ${selected} of ${counted(total, "requirement")}${family}.`];
}

/** For each import, how much it read, and how much it passed over and why. */
export function sourceLines({ sources = [] }: { readonly sources?: readonly SourceSummary[] }): string[] {
  return sources.map(({ kind, path, requirements, passedOver }) => {
    const total = passedOver.reduce((sum, { count }) => sum + count, 0);
    const causes = passedOver.map(({ cause, count }) => (count === total ? cause : `${count}: ${cause}`)).join("; ");
    return `Read ${counted(requirements, "requirement")} from ${kind} ${quoted(path)}, and passed over ${total === 0 ? "nothing" : `${total} (${causes})`}.`;
  });
}
