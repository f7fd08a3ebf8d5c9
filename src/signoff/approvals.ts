import * as z from "zod/mini";
import { fingerprintSchema, occasionFields, type RecordKind, RecordStore } from "../host/records.js";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import {
  changesBetween,
  describeChanges,
  type Fingerprint,
  fingerprintOf,
  type InputChange,
} from "../model/fingerprint.js";
import { compareText } from "../model/location.js";
import { byRequirement, describeEvidence, type RequirementsModel, wordingOf } from "../model/requirements.js";
import type { ApprovalStanding } from "../model/verification.js";
import { quoted } from "../model/wording.js";
import { oneLine } from "../output/text.js";
import type { Project } from "../project/project.js";

const approval = z.object({
  version: z.literal(1),
  id: z.string(),
  ...occasionFields,
  reason: z.optional(z.string()),
  /** The texts themselves, so that a change can be shown and a pull request reads as one. */
  approved: fingerprintSchema,
});

/** `.verification/approvals/<id>.json`. */
export type Approval = z.output<typeof approval>;

export const approvalKind: RecordKind<Approval> = {
  what: "approval",
  version: 1,
  schema: approval,
  folder: ".verification/approvals",
  idField: "id",
};

/** What an approval of each requirement covers: its text, its parents' text, and its own test cases' evidence. */
export function approvable(model: RequirementsModel): (id: string) => Fingerprint {
  const requirements = new Map(model.requirements.map((requirement) => [requirement.id, requirement]));
  const testCases = byRequirement(model.testCases);
  const declared = groupBy(model.tests, ({ testCase }) => testCase);
  const text = (id: string): string => {
    const requirement = requirements.get(id);
    return requirement ? wordingOf(requirement) : "";
  };
  return (id) => {
    const evidence = (testCases.get(id) ?? []).map(({ id, evidence }): [string, string] => {
      const tests = (declared.get(id) ?? []).map(({ name, suite }) => `test ${quoted(name)} in ${quoted(suite)}`);
      const entries = [...tests, ...evidence.map(describeEvidence)].map((entry) => entry.normalize());
      return [`the evidence of ${id}`, entries.sort(compareText).join("\n")];
    });
    const parents = (requirements.get(id)?.parents ?? []).map((it): [string, string] => [`its parent ${it}`, text(it)]);
    return fingerprintOf([["its text", text(id)], ...parents, ...evidence]);
  };
}

export interface Approvals {
  /** Of each requirement that was ever approved. */
  readonly standings: ReadonlyMap<string, ApprovalStanding>;
  /** The approvals of requirements that are not in the model. */
  readonly orphans: readonly Diagnostic[];
}

export function readApprovals(project: Project, model: RequirementsModel): Approvals {
  const store = new RecordStore(project, approvalKind);
  const stored = store.findAll(model.requirements.map(({ id }) => id));
  const standings = new Map<string, ApprovalStanding>();
  const now = stored.size > 0 ? approvable(model) : () => ({});
  for (const [id, { record }] of stored) {
    const { by, at, commit, reason, approved } = record;
    const changes = changesBetween(approved, now(id));
    standings.set(id, { status: changes.length > 0 ? "suspect" : "approved", by, at, commit, reason, changes });
  }
  const orphans = store
    .otherThan([...stored.values()].map(({ path }) => path))
    .map((path) => diagnostic("orphaned-approval", undefined, { file: project.files.shown(path) }));
  return { standings, orphans };
}

/** A warning at each requirement that has changed since it was approved. */
export function suspectWarnings(project: Project, model: RequirementsModel): Diagnostic[] {
  const { standings } = readApprovals(project, model);
  return model.requirements.flatMap(({ id, location }) => {
    const standing = standings.get(id);
    if (standing?.status !== "suspect") return [];
    const facts = { id, by: standing.by, changes: describeChanges(standing.changes) };
    return [diagnostic("suspect-requirement", facts, location)];
  });
}

/** What has changed since an approval, with the old text and the new. */
export function changeLines(changes: readonly InputChange[]): string[] {
  const marked = (mark: string, text: string | undefined, other: string | undefined): string[] =>
    (text?.split("\n") ?? [])
      .filter((line) => !other?.split("\n").includes(line))
      .map((line) => `  ${mark} ${oneLine(line)}`);
  return changes.flatMap((change) => [
    `${oneLine(describeChanges([change]))}:`,
    ...marked("-", change.before, change.after),
    ...marked("+", change.after, change.before),
  ]);
}
