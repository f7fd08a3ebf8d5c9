import { inputError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import type { Location } from "../model/location.js";
import type { RequirementsModel, TestCase } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { withDescendants } from "../model/tree.js";
import { abridged, counted } from "../model/wording.js";
import { openProject, type ProjectOptions } from "../project/project.js";
import { type CommandOutcome, runCommands } from "./evidence.js";

export interface RunCriteriaOptions extends ProjectOptions {
  /** A requirement, which includes its descendants, or a test case. Default: the whole model. */
  readonly id?: string;
  /** Default: the configured one, else the only `.ddd` file in the working directory. */
  readonly model?: string;
}

export interface CriterionResult extends CommandOutcome {
  readonly requirement: string;
  readonly testCase: string;
  readonly command: string;
  readonly expects?: string;
  readonly location: Location;
}

export interface CriteriaReport extends Gated {
  readonly version: 1;
  readonly summary: { readonly criteria: number; readonly passed: number; readonly failed: number };
  readonly criteria: readonly CriterionResult[];
}

export async function runCriteria(options: RunCriteriaOptions = {}): Promise<CriteriaReport> {
  const { id } = options;
  const project = await openProject(options, options.model);
  const { model, warnings } = await project.model(options.model);
  const listed = (id === undefined ? model.testCases : testCasesUnder(model, id)).flatMap((testCase) =>
    testCase.evidence.filter((entry) => entry.kind === "command").map((entry) => ({ testCase, entry })),
  );
  if (listed.length === 0) throw inputError("no-criteria", { id });

  const outcomes = await runCommands(
    project,
    listed.map(({ entry }) => entry),
  );
  const criteria = listed.flatMap(({ testCase, entry }): CriterionResult[] => {
    const { command, expects, location } = entry;
    const outcome = outcomes.get(entry);
    return outcome
      ? [{ requirement: testCase.requirement, testCase: testCase.id, command, expects, location, ...outcome }]
      : [];
  });
  const failed = criteria.filter(({ status }) => status === "fail");
  const ids = [...new Set(failed.map(({ testCase }) => testCase))];
  return {
    version: 1,
    ok: failed.length === 0,
    gateFailures:
      failed.length === 0 ? [] : [`${counted(failed.length, "criterion", "criteria")} failed (${abridged(ids)}).`],
    optOuts: [],
    warnings,
    summary: { criteria: criteria.length, passed: criteria.length - failed.length, failed: failed.length },
    criteria,
  };
}

function testCasesUnder({ requirements, testCases }: RequirementsModel, typed: string): TestCase[] {
  const known = [...requirements, ...testCases].map(({ id }) => id);
  const id = known.find((candidate) => candidate.normalize() === typed.normalize());
  if (id === undefined) throw inputError("unknown-criteria-id", { id: typed, suggestion: nearestName(typed, known) });
  const family = withDescendants(requirements, [id]);
  return testCases.filter((testCase) => testCase.id === id || testCase.requirements.some((it) => family.has(it)));
}
