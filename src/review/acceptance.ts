import * as z from "zod/mini";
import { readAuditLog } from "../host/audit-log.js";
import { occasionFields, type RecordKind, RecordStore } from "../host/records.js";
import { type Diagnostic, diagnostic, InputError } from "../model/diagnostic.js";
import type { AcceptedWeakening, Weakening } from "../model/review.js";
import { nearestName } from "../model/suggestion.js";
import type { Project } from "../project/project.js";
import type { Branch } from "./branch.js";
import { essenceOf, idOf } from "./findings.js";
import { changedRecords } from "./records.js";

const acceptance = z.object({
  version: z.literal(1),
  id: z.string(),
  /** The change itself, so that the record can be read in a pull request. */
  kind: z.string(),
  subject: z.string(),
  before: z.nullable(z.string()),
  after: z.nullable(z.string()),
  reason: z.string(),
  ...occasionFields,
});

/** `.verification/accepted/<id>.json`. */
type Acceptance = z.output<typeof acceptance>;

const acceptanceKind: RecordKind<Acceptance> = {
  what: "acceptance",
  version: 1,
  schema: acceptance,
  folder: ".verification/accepted",
  idField: "id",
};

/** Records all of the ids or, if one is not among the weakenings, none. Gives the ledger's warnings. */
export async function accept(
  project: Project,
  weakenings: readonly Weakening[],
  { ids, reason, by }: { readonly ids: readonly string[]; readonly reason: string; readonly by?: string },
): Promise<readonly Diagnostic[]> {
  const byId = new Map(weakenings.map((weakening) => [weakening.id, weakening]));
  const unknown = ids.filter((id) => !byId.has(id));
  if (unknown.length > 0) {
    throw new InputError(
      unknown.map((id) => diagnostic("unknown-weakening", { id, suggestion: nearestName(id, byId.keys()) })),
    );
  }
  const ledger = await (await import("../host/ledger.js")).openLedger(project, acceptanceKind, by);
  await ledger.enterAll([...new Set(ids)], (_, { actor, timestamp, commit }, id) => {
    const { kind = "", subject = "", before = null, after = null } = byId.get(id) ?? {};
    return {
      record: { version: 1 as const, id, kind, subject, before, after, reason, by: actor, at: timestamp, commit },
      logged: { event: "acceptance", status: "pass", notes: reason },
    };
  });
  return ledger.warnings;
}

export interface Standing {
  readonly weakenings: readonly Weakening[];
  readonly accepted: readonly AcceptedWeakening[];
  readonly warnings: readonly Diagnostic[];
}

/**
 * Parts the weakenings that were accepted from the rest. An acceptance counts only on the branch that brings it, so
 * that one which was merged long ago does not excuse the same change when it is made again.
 */
export function sortOut(branch: Branch, found: readonly Weakening[]): Standing {
  const { project } = branch.after;
  const brought = changedRecords(branch, acceptanceKind).filter(({ is }) => is);
  const [logged, spent] = [project, branch.before.project].map((side) =>
    brought.length > 0 ? actsIn(side) : undefined,
  );
  const wanted = new Set(found.map(({ id }) => id));
  const isBrought = new Set(brought.map(({ id }) => id));

  const warnings: Diagnostic[] = [];
  const valid = new Map<string, Acceptance>();
  for (const [id, { record, path }] of new RecordStore(project, acceptanceKind).findAll([...wanted])) {
    const act = essenceOf([id, record.by, record.at, record.reason]);
    let cause: string | undefined;
    if (!isBrought.has(id) || spent?.has(act)) cause = "it was made for an earlier change, or git ignores it";
    else if (idOf(record) !== id) cause = "its record was edited";
    else if (!logged?.has(act)) cause = "the audit log has no such act";
    if (cause === undefined) valid.set(id, record);
    else warnings.push(diagnostic("void-acceptance", { id, cause }, { file: project.files.shown(path) }));
  }
  for (const { id, location } of brought.filter((each) => !wanted.has(each.id))) {
    warnings.push(diagnostic("void-acceptance", { id, cause: "its change has been edited or undone" }, location));
  }
  return {
    weakenings: found.filter(({ id }) => !valid.has(id)),
    accepted: found.flatMap((weakening) => {
      const record = valid.get(weakening.id);
      return record ? { ...weakening, reason: record.reason, by: record.by, at: record.at } : [];
    }),
    warnings,
  };
}

function actsIn(project: Project): Set<string> {
  const acts = readAuditLog(project).events.filter(({ event }) => event === "acceptance");
  return new Set(acts.map(({ todo_id, actor, timestamp, notes }) => essenceOf([todo_id, actor, timestamp, notes])));
}
