import { visit } from "jsonc-parser";
import * as z from "zod/mini";
import { parseJson } from "../model/json.js";
import { limits } from "../model/limits.js";
import { requirementStatuses } from "../model/requirements.js";
import { itemOf, malformed } from "./item.js";
import type { SourceContent, SourceRequest } from "./requirement-source.js";

const text = z.optional(z.string());
const requirement = z.object({
  id: z.string(),
  title: text,
  description: text,
  type: text,
  parents: z.optional(z.array(z.string())),
  // Not a record schema, which would drop an attribute called `__proto__`.
  attributes: z.optional(
    z.custom<Record<string, string>>(
      (value) => typeof value === "object" && Object.values(value ?? [0]).every((each) => typeof each === "string"),
    ),
  ),
  status: z.optional(z.enum(requirementStatuses)),
  priority: z.optional(z.int()),
});
const exported = z.object({ requirements: z.array(z.unknown()) });

/** What `ddd export` writes. */
export function readJson({ paths, files }: SourceRequest): SourceContent {
  const requirements = paths.flatMap((path) => {
    const file = files.shown(path);
    const content = files.readText(path, "requirements", limits.sourceBytes);
    const entries = z.safeParse(exported, parseJson(content, "file of requirements", file)).data?.requirements;
    if (!entries) throw malformed("exported requirements", 'it has no "requirements" list', { file });
    const lines = linesOfEntries(content);
    return entries.map((entry, index) => {
      const location = { file, line: lines[index] ?? 1, column: 1 };
      const { data, error } = z.safeParse(requirement, entry);
      if (data) return itemOf({ ...data, attributes: Object.entries(data.attributes ?? {}), location });
      const field = error.issues[0]?.path[0]?.toString() ?? "id";
      throw malformed("exported requirements", `this one's "${field}" is missing or of the wrong kind`, location);
    });
  });
  return { requirements, passedOver: [] };
}

function linesOfEntries(content: string): number[] {
  const lines: number[] = [];
  visit(content, {
    onObjectBegin: (_offset, _length, line, _column, pathOf) => {
      const [key, index] = pathOf();
      if (key === "requirements" && typeof index === "number") lines[index] = line + 1;
      // The objects inside an entry are of no interest.
      return key === undefined;
    },
  });
  return lines;
}
