import * as z from "zod/mini";
import { describeIssue } from "../../host/settings.js";
import { type Diagnostic, diagnostic, inputError } from "../../model/diagnostic.js";
import { parseJson } from "../../model/json.js";
import { limits } from "../../model/limits.js";
import type { Place } from "../../model/location.js";
import type { ReportFormat } from "../../model/results.js";
import { quoted } from "../../model/wording.js";

/** How the documents of Playwright, vitest and jest begin. These runners can print them among other output. */
const documentStart = /^\{\s*"(?:config|numTotalTestSuites|numFailedTestSuites)"\s*:/m;

/** Parses a JSON report, passing over the log lines of a run whose standard output was redirected. */
export function parseDocument(text: string, file: string): { value: unknown; warnings: Diagnostic[] } {
  const start = text.search(documentStart);
  const end = endOfValue(text, Math.max(0, start), { file });
  const [before, after] = [text.slice(0, Math.max(0, start)), text.slice(end)];
  // A second document is more results, and must not be passed over as if it were a log.
  if (start < 0 || documentStart.test(after.trimStart())) {
    return { value: parseJson(text, "test report", file), warnings: [] };
  }
  const value = parseJson(before.replace(/[^\n]+/g, "") + text.slice(start, end), "test report", file);
  const count = `${before}\n${after}`.split("\n").filter((line) => line.trim() !== "").length;
  return { value, warnings: count === 0 ? [] : [diagnostic("log-lines-in-report", { count }, { file })] };
}

/** One line of a report that has a JSON message on each. */
export function parseLine<Schema extends z.ZodMiniType>(schema: Schema, line: string, place: Place): z.output<Schema> {
  endOfValue(line, 0, place);
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    throw inputError("malformed-report", { cause: "this line is cut off, or is not a JSON message" }, place);
  }
  return checkShape(schema, value, place);
}

/** Where the object or array at `start` ends. Refuses deep nesting before anything is built from it. */
function endOfValue(text: string, start: number, place: Place): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === "\\") index++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === "{" || character === "[") {
      if (++depth > limits.nesting) throw inputError("nested-too-deep", { limit: limits.nesting }, place);
    } else if ((character === "}" || character === "]") && --depth === 0) return index + 1;
  }
  return text.length;
}

/** Where a format keeps its tests. A document without a list there is not of that format. */
export interface TestList {
  readonly format: ReportFormat;
  readonly path: readonly string[];
}

export function hasList(value: unknown, { path }: TestList): boolean {
  return Array.isArray(path.reduce<unknown>((inner, key) => Object(inner)[key], value));
}

export function readDocument<Schema extends z.ZodMiniType>(
  list: TestList,
  schema: Schema,
  text: string,
  file: string,
): { document: z.output<Schema>; warnings: Diagnostic[] } {
  const { value, warnings } = parseDocument(text, file);
  if (!hasList(value, list)) {
    const { format, path } = list;
    throw inputError("not-a-report", { format, cause: `it has no ${quoted(path.join("."))} list` }, { file });
  }
  return { document: checkShape(schema, value, { file }), warnings };
}

/** The value as its schema types it, or an error that names the first field at fault. */
export function checkShape<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  place: Place,
): z.output<Schema> {
  const parsed = z.safeParse(schema, value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.slice(0, 1).map((issue) => {
    const misspelt = issue.code === "invalid_value" && typeof issue.input === "string";
    return `${describeIssue(issue)}${misspelt ? `, not ${quoted(String(issue.input))}` : ""}`;
  });
  throw inputError("malformed-report", { cause: causes.join() }, place);
}

/** A field that a runner may leave out or set to null. */
export function maybe<Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniType<z.output<Schema> | undefined> {
  return z.pipe(
    z.nullish(schema),
    z.transform((value) => value ?? undefined),
  );
}
