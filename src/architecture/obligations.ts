import type { ConcernResult, IntentReport } from "../model/architecture.js";
import { groupBy } from "../model/collections.js";
import type { Concern } from "../model/intent.js";
import type { EngineOptions, ObligationStatus } from "../model/obligations.js";
import type { Project } from "../project/project.js";
import { worstStatus } from "./check-structure.js";

const bearing: Readonly<Record<ObligationStatus, ConcernResult["status"]>> = {
  pass: "pass",
  fail: "fail",
  error: "fail",
  skipped: "incomplete",
};

/** The report of the concerns' rules, with their obligations decided too. */
export async function withObligations(
  project: Project,
  concerns: readonly Concern[],
  report: IntentReport,
  options: EngineOptions,
): Promise<IntentReport> {
  if (!concerns.some(({ applications }) => applications.some(({ refines }) => refines))) return report;
  const { decideObligations } = await import("../obligations/decide-obligations.js");
  const decided = await decideObligations(project, concerns, options);
  const byConcern = groupBy(decided.obligations, ({ concern }) => concern);
  return {
    ...report,
    ok: report.ok && decided.ok,
    obligations: decided.obligations,
    concerns: report.concerns.map((concern) => {
      const statuses = byConcern.get(concern.name)?.map(({ status }) => bearing[status]) ?? [];
      return { ...concern, status: worstStatus([concern.status, ...statuses]) };
    }),
    gateFailures: [...report.gateFailures, ...decided.gateFailures],
    optOuts: [...report.optOuts, ...decided.optOuts],
    warnings: [...report.warnings, ...decided.warnings],
  };
}
