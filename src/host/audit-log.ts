import * as z from "zod/mini";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import { type ProofEvent, proofEventKinds, proofStatuses } from "../model/proofs.js";
import { splitLines } from "./files.js";
import type { ProjectFolder } from "./project-folder.js";
import { describeIssue } from "./settings.js";

export const logFile = ".verification/verification_events.jsonl";
export const attributesFile = ".verification/.gitattributes";

const outcome = { status: z.enum(proofStatuses), reason: z.optional(z.string()) };

const eventSchema = z.object({
  version: z.literal(1),
  timestamp: z.iso.datetime({ offset: true }),
  event: z.enum(proofEventKinds),
  todo_id: z.string(),
  actor: z.string(),
  status: z.enum(proofStatuses),
  waived: z.boolean(),
  notes: z.string(),
  commit_hash: z.nullable(z.string()),
  proofs: z.array(z.object({ gate: z.string(), ...outcome })),
  artifacts_checked: z.number(),
  artifacts: z.array(z.object({ path: z.string(), ...outcome })),
  waiver_reason: z.optional(z.string()),
}) satisfies z.ZodMiniType<ProofEvent>;

interface AuditLog {
  /** Oldest first, in whatever order a merge left the lines. */
  readonly events: ProofEvent[];
  readonly warnings: Diagnostic[];
}

export function readAuditLog(project: ProjectFolder): AuditLog {
  const { files } = project;
  const path = project.confinedPath(logFile);
  const lines = files.kind(path) ? splitLines(files.readText(path, "audit log", limits.reportBytes)) : [];
  const log: AuditLog = { events: [], warnings: [] };
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const read = readEvent(line);
    if ("event" in read) log.events.push(read);
    else log.warnings.push(diagnostic("unreadable-proof-event", read, { file: files.shown(path), line: index + 1 }));
  }
  log.events.sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
  return log;
}

function readEvent(line: string): ProofEvent | { readonly cause: string } {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return { cause: /^[<=>|]{7}/.test(line) ? "is a merge conflict marker" : "is torn (it is not complete JSON)" };
  }
  const parsed = z.safeParse(eventSchema, value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const newer = z.safeParse(z.object({ version: z.number().check(z.gt(1)) }), value).success;
  const fault = parsed.error.issues.slice(0, 1).map(describeIssue).join();
  return { cause: newer ? "was written by a later release" : `is damaged (${fault})` };
}
