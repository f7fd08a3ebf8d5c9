import type { IntentReport } from "../model/architecture.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import type { FreshnessOptions } from "../model/gate.js";
import type { Evidence, RequirementsModel } from "../model/requirements.js";
import type { TestReport, TestResult } from "../model/results.js";
import type { Project } from "./project.js";

/** One kind of evidence. It gets all of its entries at once, so that it can batch its work. */
export interface EvidenceProvider<Entry extends Evidence = Evidence> {
  /** What a verdict calls the entry. */
  name(entry: Entry): string;
  /** Finds the entries that name something which does not exist. It runs nothing. */
  check?(entries: readonly Entry[], project: Project): Promise<readonly Diagnostic[]>;
  evaluate(entries: readonly Entry[], project: Project, context: EvidenceContext): Promise<Evaluation>;
}

/** What `ddd verify` knows before it asks the providers. */
export interface EvidenceContext extends FreshnessOptions {
  readonly model: RequirementsModel;
  readonly reports: readonly TestReport[];
  /** Whether the user's commands and code may be run. */
  readonly run: boolean;
  /** With `run`: what was recorded for the files as they are need not run again. */
  readonly onlyStale?: boolean;
}

export interface Evaluation {
  /** One for each entry, in their order. */
  readonly outcomes: readonly EvidenceOutcome[];
  readonly warnings?: readonly Diagnostic[];
  /** A reason for each recorded run that was refused, whose outcomes are then `stale`. */
  readonly gateFailures?: readonly string[];
  /** Each opt-out that let something through. */
  readonly optOuts?: readonly string[];
  /** The test results that the outcomes account for, so that they are not reported as unknown. */
  readonly usedResults?: readonly TestResult[];
  /** The check of the concerns, for the HTML report. */
  readonly architecture?: IntentReport;
}
