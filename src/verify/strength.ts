import type { Gated, GateOptions } from "../model/gate.js";
import type { RequirementsModel } from "../model/requirements.js";
import type { HollowTest } from "../model/strength.js";
import { counted } from "../model/wording.js";
import type { CodeByReference } from "../project/named-code.js";
import type { Project } from "../project/project.js";
import { assessStrength, findHollowTests } from "../strength/index.js";
import type { EvidenceReport } from "./evidence.js";
import { type Judgement, judge } from "./judge.js";

interface Question {
  readonly model: RequirementsModel;
  readonly part: RequirementsModel;
  readonly namedCode: CodeByReference;
  readonly evidence: EvidenceReport;
}

/** Judges the evidence, and then asks whether the tests behind it could have failed. */
export async function judgeWithStrength(
  project: Project,
  { model, part, namedCode, evidence }: Question,
  options: GateOptions,
): Promise<{
  judgement: Judgement;
  gathered: Pick<Gated, "gateFailures" | "optOuts">;
  hollowTests: readonly HollowTest[];
}> {
  const storedPath = (file: string): string => project.fromRoot(file);
  const first = judge(model, evidence, storedPath, part);
  // Only the join shows which tests are worth reading, and an inverted one among them changes a verdict.
  const { inverted, found, warnings } = await findHollowTests(project, first.resultsOf, evidence.originOf);
  const judged = inverted.size > 0 ? judge(model, { ...evidence, inverted }, storedPath, part) : first;
  const hollow = options.strict ? found.length : 0;

  const verdicts = judged.verification.requirements;
  const assessment = await assessStrength(
    project,
    {
      model,
      namedCode,
      reports: evidence.measurements,
      refused: evidence.refused,
      provenance: evidence.provenance.reports,
      results: evidence.reports.flatMap(({ results }) => results),
      backed: [...judged.resultsOf].flatMap(([id, results]) => (results.length > 0 ? [id] : [])),
      only: new Set(Object.keys(verdicts)),
      isGated: (id) => verdicts[id]?.verdict === "VERIFIED",
    },
    options,
  );
  const requirements = Object.entries(verdicts).map(([id, verdict]) => {
    const { strength, coverage } = assessment?.requirements.get(id) ?? {};
    return [id, strength || coverage ? { ...verdict, strength, coverage } : verdict];
  });
  return {
    judgement: {
      ...judged,
      verification: { ...judged.verification, requirements: Object.fromEntries(requirements) },
      warnings: [...judged.warnings, ...warnings, ...(assessment?.warnings ?? [])],
    },
    hollowTests: found,
    gathered: {
      gateFailures: [
        ...evidence.gateFailures,
        ...(hollow > 0 ? [`${counted(hollow, "hollow test")}, against --strict. Each has a hollow-test warning.`] : []),
        ...(assessment?.gateFailures ?? []),
      ],
      optOuts: [...evidence.optOuts, ...(assessment?.optOuts ?? [])],
    },
  };
}
