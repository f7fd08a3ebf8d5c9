import { writeRecord } from "../host/records.js";
import { appendLine, sweepUnfinishedWrites, whileLocked } from "../host/shared-files.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { ProofEvent } from "../model/proofs.js";
import type { Project } from "../project/project.js";
import { readAuditLog } from "./audit-log.js";
import {
  attributesFile,
  findProof,
  lockFolder,
  logFile,
  type ProofRecord,
  pathForNewProof,
  proofFormat,
  proofsFolder,
} from "./store.js";
import type { Occasion, Verification } from "./verification.js";

/** Two branches each add lines to the end of the log, and git is to keep both. */
const mergeRule = "verification_events.jsonl merge=union";
/** That one, or another that the project chose for the log. */
const anyMergeRule = /^[ \t]*\/?verification_events\.jsonl[ \t].*\bmerge\b/m;

interface Entry extends Verification {
  /** The verification is about a capture that has since been replaced: it is logged, and the record is left alone. */
  readonly superseded?: boolean;
}

/** Writes the proofs and the audit log. Gates run outside its lock, which is held only for the writing. */
export class Ledger {
  readonly warnings: Diagnostic[] = [];
  private prepared = false;

  constructor(
    private readonly project: Project,
    private readonly author: Omit<Occasion, "timestamp">,
  ) {}

  /** `decide` sees the proof as it is once no other command can change it. */
  enter(id: string, decide: (stored: ProofRecord | undefined, occasion: Occasion) => Entry): Promise<Entry> {
    const { project } = this;
    return whileLocked(project.files, project.confinedPath(lockFolder), () => {
      const stored = findProof(project, id);
      const path = stored?.path ?? pathForNewProof(project, id);
      const occasion = { ...this.author, timestamp: project.now().toISOString() };
      const entry = decide(stored?.record, occasion);
      this.prepare();
      // The log comes first: a kill in between leaves an event that changed nothing, never a change with no event.
      this.log(eventOf(entry, occasion));
      if (entry.superseded) this.warnings.push(diagnostic("proof-superseded", { id }));
      else writeRecord(project.files, path, proofFormat, entry.record);
      return entry;
    });
  }

  private prepare(): void {
    if (this.prepared) return;
    this.prepared = true;
    const { files } = this.project;
    const folder = this.project.confinedPath(proofsFolder);
    if (files.kind(folder)) sweepUnfinishedWrites(files, folder);
    const attributes = this.project.confinedPath(attributesFile);
    const rules = files.kind(attributes) ? files.readText(attributes, ".gitattributes file") : "";
    if (!anyMergeRule.test(rules)) appendLine(files, attributes, mergeRule);
  }

  private log(event: ProofEvent): void {
    const { project } = this;
    const { afterUnfinished } = appendLine(project.files, project.confinedPath(logFile), JSON.stringify(event));
    if (afterUnfinished) this.warnings.push(...readAuditLog(project).warnings.slice(-1));
  }
}

function eventOf({ event, record, checks }: Verification, { timestamp, actor, commit }: Occasion): ProofEvent {
  const waived = record.last_verified_by === "waiver";
  return {
    version: 1,
    timestamp,
    event,
    todo_id: record.todo_id,
    actor,
    status: record.last_verified_status,
    waived,
    notes: record.last_verified_notes,
    commit_hash: commit,
    proofs: checks.proofs.map(({ gate, status, reason }) => ({ gate, status, reason })),
    artifacts_checked: checks.artifacts.length,
    artifacts: checks.artifacts
      .filter(({ status }) => status !== "pass")
      .map(({ path, status, reason }) => ({ path, status, reason })),
    waiver_reason: waived ? record.waiver?.reason : undefined,
  };
}
