import * as z from "zod/mini";
import { fingerprintSchema, type RecordFormat, readRecord, writeRecord } from "../host/records.js";
import type { Project } from "../project/project.js";
import type { Baseline, SpecsRecord } from "./report.js";

const text = z.string();
const texts = z.array(text);
const optionalText = z.optional(text);

const baselineFormat: RecordFormat<Baseline> = {
  what: "baseline",
  version: 1,
  schema: z.object({
    version: z.literal(1),
    steps: texts,
    documents: z.array(
      z.object({
        file: text,
        paragraphs: z.array(z.object({ sentences: z.array(z.object({ text, step: optionalText })) })),
      }),
    ),
  }),
};

const end = z.optional(z.number());
const position = z.object({ line: z.number(), column: z.number(), endLine: end, endColumn: end });
const code = z.custom<SpecsRecord["drift"][number]["code"]>((value) => typeof value === "string");

const step = z.object({
  sentence: text,
  expression: text,
  kind: z.enum(["stimulus", "sensor"]),
  status: z.enum(["pass", "fail"]),
  position,
  slots: z.array(z.object({ label: text, expected: text, actual: text, ok: z.boolean(), position })),
});

const example = z.object({
  name: text,
  headings: texts,
  position,
  status: z.enum(["pass", "fail", "skip"]),
  durationMs: z.number(),
  steps: z.array(step),
  failures: z.array(z.object({ code, message: text, position, expected: optionalText, actual: optionalText })),
});

const reportFormat: RecordFormat<SpecsRecord> = {
  what: "specs report",
  version: 1,
  schema: z.object({
    version: z.literal(1),
    documents: z.array(
      z.object({
        file: text,
        digest: text,
        sections: z.array(z.object({ headings: texts, line: z.number() })),
        examples: z.array(example),
      }),
    ),
    drift: z.array(z.object({ code, message: text, file: optionalText, position: z.optional(position) })),
    inputs: z.optional(fingerprintSchema),
    warnings: z.optional(
      z.array(z.object({ code, message: text, location: z.optional(z.extend(position, { file: text })) })),
    ),
  }),
};

const reportFile = ".verification/report.json";

export function baselinePath(project: Project): string {
  return project.path(project.configuration.baseline ?? ".verification/baseline.json");
}

export function readBaseline(project: Project): Baseline | undefined {
  return readRecord(project.files, baselinePath(project), baselineFormat);
}

/** Whether that changed it. An equal one is left alone, however it is formatted. */
export function writeBaseline(project: Project, baseline: Baseline): boolean {
  if (JSON.stringify(readBaseline(project)) === JSON.stringify(baseline)) return false;
  writeRecord(project.files, baselinePath(project), baselineFormat, baseline);
  return true;
}

export function readReport(project: Project): SpecsRecord | undefined {
  return readRecord(project.files, project.path(reportFile), reportFormat);
}

export function writeReport(project: Project, record: SpecsRecord): void {
  writeRecord(project.files, project.path(reportFile), reportFormat, record);
}

/** A run that breaks off must not leave the passes of an earlier one standing as evidence. */
export function voidReport(project: Project): void {
  if (project.files.kind(project.path(reportFile))) writeReport(project, { version: 1, documents: [], drift: [] });
}

export async function orVoidReport<Result>(project: Project, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    voidReport(project);
    throw error;
  }
}
