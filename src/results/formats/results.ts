import * as z from "zod/mini";
import type { Clues, ParsedReport } from "./format.js";
import { hasList, maybe, readDocument, type TestList } from "./json.js";

const text = maybe(z.string());
const texts = maybe(z.array(z.string()));
const location = maybe(z.object({ file: z.string(), line: maybe(z.number()), column: maybe(z.number()) }));

const schema = z.object({
  version: maybe(z.literal(1)),
  results: z.array(
    z.object({
      name: z.string(),
      status: z.enum(["pass", "fail", "skip"]),
      suite: text,
      ancestors: texts,
      joined: maybe(z.boolean()),
      className: text,
      project: text,
      tags: texts,
      testCases: texts,
      flaky: maybe(z.boolean()),
      message: text,
      location,
    }),
  ),
  runErrors: maybe(z.array(z.object({ message: z.string(), location }))),
});

const tests: TestList = { format: "results", path: ["results"] };

export const rowMark = /"status"\s*:/g;

export function recognises({ json }: Clues): boolean {
  return hasList(json, tests);
}

/** Throughline's own format: what `--results` takes and `ddd results --json` prints. */
export function read(text: string, file: string): ParsedReport {
  const { document, warnings } = readDocument(tests, schema, text, file);
  return { results: document.results, runErrors: document.runErrors ?? [], warnings };
}
