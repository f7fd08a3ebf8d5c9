import { groupBy } from "../model/collections.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import { compareText, type Place } from "../model/location.js";
import type { ProofStanding } from "../model/proofs.js";
import type { Evidence, RequirementsModel } from "../model/requirements.js";
import type { TestReport, TestResult } from "../model/results.js";
import type { ReportedTest, TestCaseVerdict, Verification } from "../model/verification.js";
import { joinResults } from "../results/join/join.js";
import { describeMissingTests, findMissingTests } from "../results/join/missing-tests.js";
import { backingOf } from "./backing.js";
import { countVerdicts, rollUp, statusOf } from "./roll-up.js";
import { joinWarnings, prematurelyDone } from "./warnings.js";

/** Everything that was gathered for a model. */
export interface Findings {
  readonly reports: readonly TestReport[];
  readonly outcomes?: ReadonlyMap<Evidence, EvidenceOutcome>;
  /** The results that those outcomes rest on. */
  readonly boundResults?: ReadonlySet<TestResult>;
  readonly proofs?: ReadonlyMap<string, ProofStanding>;
}

export interface Judgement {
  readonly verification: Verification;
  /** The linked tests with no result: how many, and why as far as the reports show. */
  readonly missingTests?: { readonly count: number; readonly diagnosis: string };
  readonly warnings: readonly Diagnostic[];
}

/** Joins the findings onto the model. `storedPath` gives a shown path as the verification holds it. */
export function judge(
  model: RequirementsModel,
  { reports, outcomes = new Map(), boundResults = new Set(), proofs = new Map() }: Findings,
  storedPath: (file: string) => string,
): Judgement {
  const stored = <Item extends { readonly location?: Place }>(item: Item): Item =>
    item.location ? { ...item, location: { ...item.location, file: storedPath(item.location.file) } } : item;

  const join = joinResults(
    model,
    reports.flatMap(({ results }) => results),
    boundResults,
  );
  const missing = findMissingTests(join);
  const declared = groupBy(model.tests, ({ testCase }) => testCase);
  const testCases = new Map(
    model.testCases.map((testCase): [string, TestCaseVerdict] => {
      const { id, requirement, title, location } = testCase;
      const backing = backingOf(testCase, declared.get(id) ?? [], { join, missing, outcomes }).map(stored);
      return [id, stored({ status: statusOf(backing), backing, requirement, title, location })];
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
    missingTests:
      missing.size === 0 ? undefined : { count: missing.size, diagnosis: describeMissingTests(missing, join) },
    warnings: [...joinWarnings(model, reports, join), ...prematurelyDone(model.requirements, requirements)],
  };
}

function reportedTest({ name, suite, status }: TestResult): ReportedTest {
  return { name, suite, status };
}
