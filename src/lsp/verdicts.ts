import { dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Files } from "../host/files.js";
import { fileState } from "../host/files.js";
import { pollFile } from "../host/watch.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import { parseJson } from "../model/json.js";
import { limits } from "../model/limits.js";
import { verdicts } from "../model/verification.js";
import type { LatestVerdict } from "./hover-text.js";

const table = z.custom<object>((value) => typeof value === "object" && value !== null);
const verification = z.object({ version: z.literal(1), requirements: table, testCases: z.optional(table) });
const requirement = z.object({
  verdict: z.enum(verdicts),
  testCaseIds: z.optional(z.array(z.string())),
  strength: z.optional(z.object({ score: z.number() })),
});
const testCase = z.object({
  status: z.enum(verdicts),
  backing: z.array(z.object({ name: z.string(), status: z.string() })),
});

/** What the latest `ddd verify` wrote beside each model. */
export class LatestVerdicts {
  private readonly known = new Map<
    string,
    { readonly state?: string; readonly byId: ReadonlyMap<string, LatestVerdict> }
  >();

  /** `onChange` is called when a file that was asked about is written again. */
  constructor(private readonly onChange: () => void) {}

  /** By the id of a requirement or test case. A file that is missing or damaged holds no verdict. */
  of(files: Files, model: string): ReadonlyMap<string, LatestVerdict> {
    const path = join(dirname(model), ".loom", "verification.json");
    const state = files.kind(path) && fileState(path);
    const earlier = this.known.get(path);
    if (!earlier) pollFile(path, this.onChange);
    if (earlier && earlier.state === state) return earlier.byId;
    const byId = new Map<string, LatestVerdict>();
    this.known.set(path, { state, byId });
    try {
      addVerdicts(byId, parseJson(files.readText(path, "verification", limits.reportBytes), "verification", path));
    } catch (error) {
      diagnosticsOf(error);
    }
    return byId;
  }
}

function addVerdicts(byId: Map<string, LatestVerdict>, document: unknown): void {
  const { requirements = {}, testCases = {} } = z.safeParse(verification, document).data ?? {};
  for (const [id, entry] of Object.entries(testCases)) {
    const { data } = z.safeParse(testCase, entry);
    if (data) byId.set(id, { verdict: data.status, evidence: data.backing.map((row) => ({ testCase: id, ...row })) });
  }
  for (const [id, entry] of Object.entries(requirements)) {
    const { data } = z.safeParse(requirement, entry);
    const evidence = data?.testCaseIds?.flatMap((testCaseId) => byId.get(testCaseId)?.evidence ?? []) ?? [];
    if (data) byId.set(id, { verdict: data.verdict, evidence, strength: data.strength?.score });
  }
}
