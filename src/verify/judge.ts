import type { Diagnostic } from "../model/diagnostic.js";
import { diagnostic } from "../model/diagnostic.js";
import { compareText, type Place } from "../model/location.js";
import type { ProofStanding } from "../model/proofs.js";
import type { Evidence, Requirement, RequirementsModel } from "../model/requirements.js";
import type { TestReport, TestResult } from "../model/results.js";
import type {
  Backing,
  ReportedTest,
  RequirementVerdict,
  TestCaseVerdict,
  Verification,
} from "../model/verification.js";
import { joinTests } from "../results/index.js";
import { countVerdicts, rollUp, statusOf } from "./roll-up.js";

/** Everything that was gathered for a model. */
export interface GatheredEvidence {
  readonly reports: readonly TestReport[];
  /** How each entry came out that is not a test result of its own. */
  readonly backing?: ReadonlyMap<Evidence, Backing>;
  /** The results that those entries rest on. */
  readonly usedResults?: ReadonlySet<TestResult>;
  readonly proofs?: ReadonlyMap<string, ProofStanding>;
}

export interface Judgement {
  readonly verification: Verification;
  /** The linked tests with no result: how many, and why as far as the reports show. */
  readonly missingTests?: { readonly count: number; readonly diagnosis: string };
  readonly warnings: readonly Diagnostic[];
}

/** Joins the evidence onto the model. `storedPath` gives a shown path as the verification holds it. */
export function judge(
  model: RequirementsModel,
  { reports, backing = new Map(), usedResults = new Set(), proofs = new Map() }: GatheredEvidence,
  storedPath: (file: string) => string,
): Judgement {
  const stored = <Item extends { readonly location?: Place }>(item: Item): Item =>
    item.location ? { ...item, location: { ...item.location, file: storedPath(item.location.file) } } : item;

  const join = joinTests(model, reports, backing, usedResults);
  const testCases = new Map(
    model.testCases.map((testCase): [string, TestCaseVerdict] => {
      const { id, requirement, title, location } = testCase;
      const rows = join.backingOf(testCase).map(stored);
      return [id, stored({ status: statusOf(rows), backing: rows, requirement, title, location })];
    }),
  );
  const requirements = rollUp(model.requirements.map(stored), testCases, proofs);
  const runErrors = reports.flatMap((report) => report.runErrors).map(stored);

  return {
    verification: {
      version: 1,
      testCases: Object.fromEntries(testCases),
      requirements: Object.fromEntries(requirements),
      summary: countVerdicts([...requirements.values()]),
      diagnostics: {
        unknownTests: join.unknown.map(reportedTest),
        unlinkedTests: join.unlinked.map(reportedTest),
        unmappedTestCases: [...testCases].flatMap(([id, { backing }]) => (backing.length === 0 ? [id] : [])),
        runErrors: runErrors.sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b))),
      },
    },
    missingTests: join.missing,
    warnings: [...join.warnings, ...prematurelyDone(model.requirements, requirements)],
  };
}

function reportedTest({ name, suite, status }: TestResult): ReportedTest {
  return { name, suite, status };
}

function prematurelyDone(
  requirements: readonly Requirement[],
  verdicts: ReadonlyMap<string, RequirementVerdict>,
): Diagnostic[] {
  return requirements.flatMap(({ id, status, location }) => {
    const verdict = verdicts.get(id)?.verdict ?? "UNTESTED";
    return status === "Done" && verdict !== "VERIFIED"
      ? [diagnostic("done-but-not-verified", { id, verdict }, location)]
      : [];
  });
}
