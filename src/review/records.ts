import { dirname } from "node:path";
import { logFile, readAuditLog } from "../host/audit-log.js";
import { type RecordKind, readRecord } from "../host/records.js";
import { groupBy } from "../model/collections.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import type { Place } from "../model/location.js";
import { type ProofRecord, proofKind } from "../proofs/store.js";
import { type Approval, approvalKind } from "../signoff/approvals.js";
import { type Attestation, attestationKind } from "../signoff/attestations.js";
import type { Branch, Side } from "./branch.js";
import { difference, differs, essenceOf, type Findings, sealOf } from "./findings.js";

/** Finds where someone's word has come to stand in for evidence, and where what was on record has gone. */
export function compareRecords(branch: Branch, findings: Findings): void {
  compareApprovals(branch, findings);
  compareAttestations(branch, findings);
  compareProofs(branch, findings);
  compareLogs(branch, findings);
}

function compareApprovals(branch: Branch, findings: Findings): void {
  const linesOf = (it?: Approval): string[] =>
    it ? [`approved by ${it.by}`, ...Object.entries(it.approved).map((entry) => entry.join(": "))] : [];
  for (const { id, was, is, location } of changedRecords(branch, approvalKind)) {
    const [before, after] = [linesOf(was), linesOf(is)];
    const about = { location, requirements: [id], before, after };
    if (is && before.join() !== after.join()) findings.weaken("approval-added", { ...about, subject: id });
    // Without its approval, a requirement that changed is no longer suspect.
    if (!is && branch.lineage.successorOf(id))
      findings.weaken("record-changed", { ...about, subject: `the approval of ${id}` });
  }
}

function compareAttestations(branch: Branch, findings: Findings): void {
  const linesOf = (it?: Attestation): string[] =>
    it ? [`${it.result}, attested by ${it.by} at ${it.at}${it.note ? `: ${it.note}` : ""} (record ${sealOf(it)})`] : [];
  for (const { id, was, is, location } of changedRecords(branch, attestationKind)) {
    const testCase = branch.after.model.testCases.find((each) => each.id === id);
    const about = { location, requirements: testCase?.requirements, before: linesOf(was), after: linesOf(is) };
    if (is?.result === "pass") findings.weaken("attestation-added", { ...about, subject: id });
    if (!is && was?.result === "fail" && testCase)
      findings.weaken("record-changed", { ...about, subject: `the attestation of ${id}` });
  }
}

function compareProofs(branch: Branch, findings: Findings): void {
  const { project } = branch.after;
  const proofs = changedRecords(branch, proofKind);
  const isLogged = proofs.length > 0 && project.files.kind(project.path(logFile)) !== undefined;
  const events = groupBy(isLogged ? readAuditLog(project).events : [], ({ todo_id }) => todo_id);
  const stateOf = (it?: ProofRecord): string[] => (it ? [`${it.last_verified_status}, by ${it.last_verified_by}`] : []);
  const excuseOf = (it?: ProofRecord): string[] => {
    if (it?.last_verified_status !== "pass" || it.last_verified_by === "gates") return [];
    const { waiver, last_verified_by, last_verified_at, last_verified_notes } = it;
    if (waiver && last_verified_by === "waiver")
      return [`waived by ${waiver.actor}: ${waiver.reason} (record ${sealOf(waiver)})`];
    return [`passed by hand at ${last_verified_at}: ${last_verified_notes}`];
  };
  for (const { id, was, is, location } of proofs) {
    const about = { subject: `the proof of ${id}`, location, requirements: [id], before: stateOf(was) };
    const wasRun = ({ last_verified_at: at }: ProofRecord): boolean =>
      at !== was?.last_verified_at &&
      (!isLogged || Boolean(events.get(id)?.some(({ timestamp, status }) => timestamp === at && status === "pass")));
    if (!is) {
      if (branch.lineage.successorOf(id)) findings.weaken("record-changed", about);
    } else if (excuseOf(is).length > 0 && differs(difference(excuseOf(was), excuseOf(is)))) {
      findings.weaken("waiver-added", { ...about, subject: id, after: excuseOf(is) });
    } else if (is.last_verified_status === "pass" && !wasRun(is)) {
      findings.weaken("record-changed", {
        ...about,
        after: [`${stateOf(is)}, with no such run in the audit log (record ${sealOf(is)})`],
      });
    }
  }
}

interface RecordChange<Content> {
  readonly id: string;
  readonly was?: Content;
  readonly is?: Content;
  readonly location: Place;
}

/** A record that was damaged at the base counts as absent there. One that is damaged now is an `InputError`. */
export function changedRecords<Content extends { readonly version: number }>(
  { before, after, changed }: Branch,
  kind: RecordKind<Content>,
): RecordChange<Content>[] {
  const recordsOf = ({ project }: Side, read: (path: string) => Content | undefined): Map<string, [Content, Place]> => {
    const paths = changed.filter((path) => dirname(path) === project.path(kind.folder) && path.endsWith(".json"));
    return new Map(
      paths.flatMap((path) => {
        const record = read(path);
        return record ? [[String(record[kind.idField]), [record, { file: project.files.shown(path) }]]] : [];
      }),
    );
  };
  const was = recordsOf(before, (path) => {
    try {
      return readRecord(before.project.files, path, kind);
    } catch (error) {
      diagnosticsOf(error);
      return undefined;
    }
  });
  const is = recordsOf(after, (path) => readRecord(after.project.files, path, kind));
  return [...new Map([...was, ...is])]
    .map(([id, [, location]]) => ({ id, was: was.get(id)?.[0], is: is.get(id)?.[0], location }))
    .filter((change) => essenceOf(change.was) !== essenceOf(change.is));
}

/** A merge may put the lines in any order, but must keep each. One that is no event may be cleared away. */
function compareLogs({ before, after, changes }: Branch, findings: Findings): void {
  if (!changes.earlier.has(before.project.path(logFile))) return;
  const kept = new Set(readAuditLog(after.project).events.map(essenceOf));
  const lost = readAuditLog(before.project).events.filter((event) => !kept.has(essenceOf(event)));
  if (lost.length === 0) return;
  findings.weaken("audit-log-rewritten", {
    subject: logFile,
    before: lost.map(
      ({ timestamp, event, todo_id, actor, status }) => `${timestamp} ${event} of ${todo_id} by ${actor}: ${status}`,
    ),
    location: { file: after.project.files.shown(after.project.path(logFile)) },
  });
}
