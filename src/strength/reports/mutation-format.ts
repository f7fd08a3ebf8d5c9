import * as z from "zod/mini";
import type { Files } from "../../host/files.js";
import { describeIssue } from "../../host/settings.js";
import { inputError } from "../../model/diagnostic.js";
import { parseJson } from "../../model/json.js";
import { limits } from "../../model/limits.js";

const position = z.object({ line: z.int().check(z.positive()), column: z.number() });
const testIds = z.nullish(z.array(z.string()));

const mutant = z.object({
  id: z.optional(z.union([z.string(), z.number()])),
  mutatorName: z.string(),
  replacement: z.nullish(z.string()),
  location: z.object({ start: position, end: position }),
  status: z.enum(["Killed", "Survived", "NoCoverage", "Timeout", "CompileError", "RuntimeError", "Ignored", "Pending"]),
  killedBy: testIds,
  coveredBy: testIds,
  /** It is in code that runs when its file is loaded, which no one test is seen to reach. */
  static: z.nullish(z.boolean()),
  testsCompleted: z.nullish(z.number()),
});

const source = z.nullish(z.string());
const test = z.looseObject({ id: z.string(), name: z.string() });

const schema = z.looseObject({
  files: z.record(z.string(), z.looseObject({ source, mutants: z.array(mutant) })),
  testFiles: z.nullish(z.record(z.string(), z.object({ source, tests: z.array(test) }))),
  projectRoot: z.nullish(z.string()),
  config: z.nullish(z.object({ disableBail: z.optional(z.unknown()) })),
  /** What `ddd strength` adds: the requirements whose code it had mutated, and a hash of the model that named it. */
  throughline: z.optional(z.object({ requirements: z.array(z.string()), model: z.string() })),
});

/** The JSON of mutation-testing-elements, which every Stryker writes. Lines and columns start at 1. */
export type MutationDocument = z.output<typeof schema>;
export type WrittenMutant = z.output<typeof mutant>;

export function readMutationDocument(files: Files, path: string): MutationDocument {
  const [what, file] = ["mutation report", files.shown(path)];
  const value = parseJson(files.readText(path, what, limits.reportBytes), what, file);
  const parsed = z.safeParse(schema, value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const cause = parsed.error.issues.slice(0, 1).map(describeIssue).join();
  throw inputError("not-a-report", { format: "mutation", cause }, { file });
}
