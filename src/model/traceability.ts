import type { RequirementType, SourceSummary } from "./requirements.js";
import type { KeptRequirements } from "./selection.js";

/** `.loom/traceability.json`: how the model hangs together, before any result. */
export interface Traceability {
  readonly version: 1;
  /** Only under `--where`. */
  readonly selection?: KeptRequirements;
  readonly sources?: readonly SourceSummary[];
  readonly requirements: readonly TracedRequirement[];
  readonly solutions: readonly TracedSolution[];
  readonly testCases: readonly TracedTestCase[];
  /** Everything that `entitles` or `covers` names. */
  readonly code: readonly { readonly name: string; readonly covered: boolean; readonly coveredBy: readonly string[] }[];
  readonly coverage: { readonly requirements: Coverage; readonly code: Coverage };
  readonly gaps: {
    readonly storiesWithoutSolution: readonly string[];
    readonly requirementsWithoutTestCase: readonly string[];
    readonly testCasesWithoutEvidence: readonly string[];
    readonly uncoveredCode: readonly string[];
  };
}

export interface Coverage {
  readonly covered: number;
  readonly total: number;
  readonly percent: number;
}

/** One row of the matrix. */
export interface TracedRequirement {
  readonly id: string;
  readonly title: string;
  readonly type: RequirementType;
  /** The first of `parents`. */
  readonly parent?: string;
  readonly parents: readonly string[];
  readonly description?: string;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly solutionIds: readonly string[];
  readonly ownTestCaseIds: readonly string[];
  /** Its own and its descendants'. */
  readonly testCaseIds: readonly string[];
}

export interface TracedSolution {
  readonly id: string;
  readonly requirement: string;
  readonly title?: string;
  readonly entitles: readonly string[];
  readonly coverage: Coverage;
}

export interface TracedTestCase {
  readonly id: string;
  /** The first of `requirements`. */
  readonly requirement: string;
  readonly requirements: readonly string[];
  readonly title?: string;
  readonly covers: readonly string[];
  /** The kind of each test and entry that backs it. */
  readonly evidence: readonly string[];
}
