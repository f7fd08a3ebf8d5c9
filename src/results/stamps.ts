import * as z from "zod/mini";
import { hashContent, hashText } from "../host/hashes.js";
import { fingerprintSchema, type RecordFormat, readRecord, writeRecord } from "../host/records.js";
import type { Fingerprint, InputChange } from "../model/fingerprint.js";
import { stampSuffix } from "../model/results.js";
import type { Project } from "../project/project.js";

/** `<report>.stamp.json`: which files a report is about. */
export interface Stamp {
  readonly version: 1;
  readonly reportHash: string;
  readonly commit: string | null;
  /** How the command that wrote the report failed, if the report does not show it. */
  readonly brokenRun?: string;
  /** One hash for all of `inputs`. */
  readonly inputsHash: string;
  readonly inputs?: Fingerprint;
}

const stampFormat: RecordFormat<Stamp> = {
  what: "stamp",
  version: 1,
  schema: z.object({
    version: z.literal(1),
    reportHash: z.string(),
    commit: z.nullable(z.string()),
    brokenRun: z.optional(z.string()),
    inputsHash: z.string(),
    inputs: z.optional(fingerprintSchema),
  }),
};

/** Some runners write a report for each class. Of so many, only the first lists the inputs that all of them share. */
const mostLists = 10;

/** Stamps the files of one run. */
export async function writeStamps(
  project: Project,
  reports: readonly string[],
  inputs: Fingerprint,
  brokenRun?: string,
): Promise<void> {
  const { files } = project;
  const { commit } = await project.inputs.checkout();
  const inputsHash = hashOf(inputs);
  for (const [index, path] of reports.entries()) {
    const reportHash = hashContent(files, path, "report").hash;
    const listed = index === 0 || reports.length <= mostLists ? inputs : undefined;
    const record = { version: 1, reportHash, commit, brokenRun, inputsHash, inputs: listed } as const;
    writeRecord(files, path + stampSuffix, stampFormat, record);
  }
}

export interface CheckedStamp {
  /** The report's, absolute. */
  readonly path: string;
  readonly stamp?: Stamp;
  /** Whether the report is the one that was stamped. */
  readonly sameReport: boolean;
  /** What has changed since the stamp. Absent without one. */
  readonly changes?: readonly InputChange[];
}

/** Holds the files of one report to their stamps. `globs` name its inputs. */
export async function checkStamps(
  project: Project,
  reports: readonly string[],
  globs?: readonly string[],
): Promise<CheckedStamp[]> {
  const { files, inputs } = project;
  const stamps = reports.map((path) => readRecord(files, path + stampSuffix, stampFormat));
  const changedInputs = new Map<string, InputChange[]>();
  for (const { inputsHash, inputs: listed } of stamps.filter((each) => each !== undefined)) {
    if (listed && !changedInputs.has(inputsHash))
      changedInputs.set(inputsHash, await inputs.changesSince(listed, globs));
  }
  const unlisted = stamps.some((each) => each && !changedInputs.has(each.inputsHash));
  const now = unlisted ? hashOf(await inputs.fingerprint(globs)) : "";
  changedInputs.set(now, []);

  return reports.map((path, index) => {
    const stamp = stamps[index];
    if (!stamp) return { path, sameReport: false };
    const { hash } = hashContent(files, path, "report");
    const sameReport = hash === stamp.reportHash;
    const own = sameReport ? [] : [{ name: "the report itself", before: stamp.reportHash, after: hash }];
    const others = changedInputs.get(stamp.inputsHash) ?? [
      { name: "its inputs", before: stamp.inputsHash, after: now },
    ];
    return { path, stamp, sameReport, changes: [...own, ...others] };
  });
}

/** Whether running the tests again would say nothing new. */
export function isFresh({ stamp, changes }: CheckedStamp): boolean {
  return changes?.length === 0 && stamp?.brokenRun === undefined;
}

function hashOf(inputs: Fingerprint): string {
  return hashText(JSON.stringify(inputs));
}
