import type { Diagnostic } from "../model/diagnostic.js";
import type { ProofEvent } from "../model/proofs.js";
import { attributesFile, logFile, readAuditLog } from "./audit-log.js";
import { currentAuthor, headCommit } from "./git.js";
import type { ProjectFolder } from "./project-folder.js";
import { type RecordKind, RecordStore, writeRecord } from "./records.js";
import { appendLine, sweepUnfinishedWrites, whileLocked } from "./shared-files.js";

/** An empty folder, so git never sees one that a killed process left. Earlier releases take the same lock. */
const lockFolder = ".verification/proofs.lock";
/** Two branches each add lines to the end of the log, and git is to keep both. */
const mergeRule = "verification_events.jsonl merge=union";
/** That one, or another that the project chose for the log. */
const anyMergeRule = /^[ \t]*\/?verification_events\.jsonl[ \t].*\bmerge\b/m;
/** The lock is given up this often, long before another writer would take it for abandoned. */
const turnMilliseconds = 500;

/** Who acts, when, and at which commit. */
export interface Occasion {
  readonly actor: string;
  readonly timestamp: string;
  readonly commit: string | null;
}

export interface LedgerEntry<Content> {
  /** Without one the act is only logged. */
  readonly record?: Content;
  readonly logged: Pick<ProofEvent, "event" | "status" | "notes"> & Partial<ProofEvent>;
}

/** Sees the subject's record as it is once no other command can change it. */
type Decide<Content, Entry> = (stored: Content | undefined, occasion: Occasion, id: string) => Entry;

/** `by` is who acts. Default: git's user. */
export async function openLedger<Content extends { readonly version: number }>(
  project: ProjectFolder,
  kind: RecordKind<Content>,
  by?: string,
): Promise<Ledger<Content>> {
  const [commit = null, actor] = await Promise.all([
    headCommit(project.root),
    by?.trim() || currentAuthor(project.root),
  ]);
  return new Ledger(project, new RecordStore(project, kind), actor, commit);
}

/** Writes records and logs each act. Its lock is held only for the writing. */
export class Ledger<Content extends { readonly version: number }> {
  readonly warnings: Diagnostic[] = [];
  private prepared = false;

  constructor(
    private readonly project: ProjectFolder,
    readonly store: RecordStore<Content>,
    readonly actor: string,
    readonly commit: string | null,
  ) {}

  async enter<Entry extends LedgerEntry<Content>>(
    id: string,
    decide: Decide<Content, Entry>,
  ): Promise<Entry & { readonly path: string }> {
    return this.whileLocked(() => this.write(id, decide, this.store.newPaths()));
  }

  /** Like `enter` for each id. A damaged record of any of them is refused before anything is written. */
  async enterAll<Entry extends LedgerEntry<Content>>(
    ids: readonly string[],
    decide: Decide<Content, Entry>,
  ): Promise<(Entry & { readonly path: string })[]> {
    this.store.findAll(ids);
    const entries: (Entry & { readonly path: string })[] = [];
    while (entries.length < ids.length) {
      await this.whileLocked(() => {
        const [newPath, start] = [this.store.newPaths(), performance.now()];
        for (const id of ids.slice(entries.length)) {
          entries.push(this.write(id, decide, newPath));
          if (performance.now() - start > turnMilliseconds) break;
        }
      });
    }
    return entries;
  }

  private whileLocked<Result>(work: () => Result): Promise<Result> {
    return whileLocked(this.project.files, this.project.confinedPath(lockFolder), work);
  }

  private write<Entry extends LedgerEntry<Content>>(
    id: string,
    decide: Decide<Content, Entry>,
    newPath: (id: string) => string,
  ): Entry & { readonly path: string } {
    const { project, store, actor, commit } = this;
    const stored = store.find(id);
    const path = stored?.path ?? newPath(id);
    const timestamp = project.now().toISOString();
    const entry = decide(stored?.record, { actor, timestamp, commit }, id);
    const { event, status, notes, waived = false, ...details } = entry.logged;
    const act = {
      version: 1,
      timestamp,
      event,
      todo_id: id,
      actor,
      status,
      waived,
      notes,
      commit_hash: commit,
    } as const;
    this.prepare();
    // The log comes first: a kill in between leaves an event that changed nothing, never a change with no event.
    this.log({ ...act, proofs: [], artifacts_checked: 0, artifacts: [], ...details });
    if (entry.record) writeRecord(project.files, path, store.kind, entry.record);
    return { ...entry, path };
  }

  private prepare(): void {
    if (this.prepared) return;
    this.prepared = true;
    const { files } = this.project;
    const folder = this.project.confinedPath(this.store.kind.folder);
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
