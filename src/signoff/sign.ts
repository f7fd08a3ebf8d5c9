import { openLedger } from "../host/ledger.js";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import type { InputChange } from "../model/fingerprint.js";
import { plainText } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { counted } from "../model/wording.js";
import { linesOf } from "../output/text.js";
import { resolveCode } from "../project/named-code.js";
import { type ModelOptions, openProject } from "../project/project.js";
import { approvable, approvalKind, changeLines, readApprovals } from "./approvals.js";
import { attestable, attestationKind, hashAttachments } from "./attestations.js";

interface SignOptions extends ModelOptions {
  /** Who signs. Default: git's user. */
  readonly by?: string;
}

export interface ApproveOptions extends SignOptions {
  readonly ids?: readonly string[];
  /** Approve every requirement that is not approved as it stands. */
  readonly all?: boolean;
  readonly reason?: string;
}

export interface ApprovalReport {
  readonly version: 1;
  readonly by: string;
  /** Each with what had changed since its last approval. */
  readonly approved: readonly {
    readonly id: string;
    readonly file: string;
    readonly changes: readonly InputChange[];
  }[];
  readonly warnings: readonly Diagnostic[];
}

/** Records that each requirement, as it is worded now, is met by the evidence that it has now. */
export async function approveRequirements(options: ApproveOptions): Promise<ApprovalReport> {
  const { ids = [], all = false, reason } = options;
  if (all === ids.length > 0) {
    throw inputError("invalid-usage", { cause: "Name the requirements to approve, or pass --all, but not both." });
  }
  const project = await openProject(options, options.model);
  const { model, warnings } = await project.model(options.model);
  const { standings } = readApprovals(project, model);
  const chosen = all
    ? model.requirements.filter(({ id }) => standings.get(id)?.status !== "approved")
    : named(ids, model.requirements, "requirement");

  const covered = approvable(model);
  const ledger = await openLedger(project, approvalKind, options.by);
  const entries = await ledger.enterAll(
    chosen.map(({ id }) => id),
    (_, { actor, timestamp, commit }, id) => ({
      record: { version: 1 as const, id, by: actor, at: timestamp, commit, reason, approved: covered(id) },
      logged: { event: "approval", status: "pass", notes: reason ?? "" },
    }),
  );
  const approved = entries.map(({ record: { id }, path }) => ({
    id,
    file: project.files.shown(path),
    changes: standings.get(id)?.changes ?? [],
  }));
  return { version: 1, by: ledger.actor, approved, warnings: [...warnings, ...ledger.warnings] };
}

export function renderApprovals({ by, approved }: ApprovalReport): string {
  if (approved.length === 0) return "Every requirement is already approved as it stands.\n";
  return linesOf([
    ...approved.flatMap(({ id, changes }) => [`Approved ${id}`, ...changeLines(changes).map((line) => `  ${line}`)]),
    `Recorded ${counted(approved.length, "approval")} by ${by}. Commit .verification/.`,
  ]);
}

export interface AttestOptions extends SignOptions {
  /** A test case with `manual` evidence. */
  readonly id: string;
  readonly result: "pass" | "fail";
  readonly note?: string;
  /** Files in the project that back the result. Each stays where it is, and its hash is recorded. */
  readonly attach?: readonly string[];
}

export interface AttestationReport {
  readonly version: 1;
  readonly id: string;
  readonly result: "pass" | "fail";
  readonly by: string;
  readonly file: string;
  readonly warnings: readonly Diagnostic[];
}

/** Records how a test case's manual checks came out. */
export async function attestTestCase(options: AttestOptions): Promise<AttestationReport> {
  const { result, note, attach = [] } = options;
  if (result !== "pass" && result !== "fail") {
    throw inputError("invalid-usage", { cause: 'The result must be "pass" or "fail".' });
  }
  const project = await openProject(options, options.model);
  const { model, warnings } = await project.model(options.model);
  const [testCase] = named([options.id], model.testCases, "test case");
  const manual = testCase?.evidence.filter((entry) => entry.kind === "manual") ?? [];
  if (!testCase || manual.length === 0) throw inputError("no-manual-evidence", { id: options.id }, testCase?.location);
  const { diagnostics } = await resolveCode(project, testCase.covers);
  if (diagnostics.length > 0) throw new InputError(project.files.withSourceLines(diagnostics));

  const { id } = testCase;
  const about = {
    instructions: manual.map(({ instruction }) => plainText(instruction)),
    subject: (await attestable(project, model, [testCase]))(testCase),
    attachments: hashAttachments(
      project,
      attach.map((path) => project.fromRoot(path)),
    ),
  };
  const ledger = await openLedger(project, attestationKind, options.by);
  const { path } = await ledger.enter(id, (_, { actor, timestamp, commit }) => ({
    record: { version: 1 as const, id, result, by: actor, at: timestamp, commit, note, ...about },
    logged: { event: "attestation", status: result, notes: note ?? "" },
  }));
  const file = project.files.shown(path);
  return { version: 1, id, result, by: ledger.actor, file, warnings: [...warnings, ...ledger.warnings] };
}

export function renderAttestation({ id, result, by, file }: AttestationReport): string {
  return `Recorded that ${id} ${result === "pass" ? "passes" : "fails"}, as attested by ${by}. Commit ${file}.\n`;
}

/** All of them or an error, so that one slip writes nothing. */
function named<Item extends { readonly id: string }>(
  typed: readonly string[],
  items: readonly Item[],
  what: "requirement" | "test case",
): Item[] {
  const byId = new Map(items.map((item) => [item.id.normalize(), item]));
  const ids = [...new Set(typed.map((id) => id.normalize()))];
  const unknown = ids
    .filter((id) => !byId.has(id))
    .map((id) => diagnostic("unknown-id", { what, id, suggestion: nearestName(id, byId.keys()) }));
  if (unknown.length > 0) throw new InputError(unknown);
  return ids.flatMap((id) => byId.get(id) ?? []);
}
