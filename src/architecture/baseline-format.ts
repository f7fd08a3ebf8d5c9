import * as z from "zod/mini";
import type { Files } from "../host/files.js";
import { type RecordFormat, readRecord, writeRecord } from "../host/records.js";
import type { BaselineEntry } from "../model/architecture.js";

const format: RecordFormat<{ version: number; violations: readonly BaselineEntry[] }> = {
  what: "architecture baseline",
  version: 1,
  schema: z.object({
    version: z.literal(1),
    violations: z.array(
      z.object({
        concern: z.string(),
        constraint: z.string(),
        code: z.string(),
        file: z.string(),
        target: z.optional(z.string()),
        name: z.optional(z.string()),
      }),
    ),
  }),
};

export function readEntries(files: Files, path: string): readonly BaselineEntry[] {
  return readRecord(files, path, format)?.violations ?? [];
}

export function writeEntries(files: Files, path: string, violations: readonly BaselineEntry[]): void {
  writeRecord(files, path, format, { version: format.version, violations });
}
