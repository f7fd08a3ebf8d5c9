import * as z from "zod/mini";
import type { Files } from "../host/files.js";
import { inputError } from "../model/diagnostic.js";
import { parseJson } from "../model/json.js";
import { limits } from "../model/limits.js";
import {
  type Comparison,
  type Verdict,
  type VerdictChange,
  type Verification,
  verdicts,
} from "../model/verification.js";

export function compareVerdicts(earlier: ReadonlyMap<string, Verdict>, { requirements }: Verification): Comparison {
  const changes = Object.entries(requirements).map(
    ([id, { verdict: after }]): VerdictChange => ({ id, before: earlier.get(id) ?? after, after }),
  );
  const gain = ({ before, after }: VerdictChange): number => verdicts.indexOf(after) - verdicts.indexOf(before);
  return {
    worse: changes.filter((change) => gain(change) < 0),
    better: changes.filter((change) => gain(change) > 0),
    vanished: [...earlier].flatMap(([id, before]) => (Object.hasOwn(requirements, id) ? [] : [{ id, before }])),
    added: changes.flatMap(({ id, after }) => (earlier.has(id) ? [] : [{ id, after }])),
  };
}

const verification = z.object({
  version: z.literal(1),
  // Not a record schema, which would drop a requirement called `__proto__`.
  requirements: z.custom<object>((value) => typeof value === "object" && value !== null && !Array.isArray(value)),
});
const requirement = z.object({ verdict: z.enum(verdicts) });

/** The verdicts in a `verification.json`. */
export function readVerdicts(files: Files, path: string): Map<string, Verdict> {
  const [what, file] = ["earlier verification", files.shown(path)];
  const parsed = z.safeParse(verification, parseJson(files.readText(path, what, limits.reportBytes), what, file));
  if (!parsed.success)
    throw inputError("not-a-verification", { cause: 'it needs "version": 1 and a "requirements" object' }, { file });
  return new Map(
    Object.entries(parsed.data.requirements).map(([id, entry]) => {
      const verdict = z.safeParse(requirement, entry).data?.verdict;
      if (!verdict) throw inputError("not-a-verification", { cause: `${id} has no verdict` }, { file });
      return [id, verdict];
    }),
  );
}
