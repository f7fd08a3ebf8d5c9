import { resolve } from "node:path";
import { adapterFacts, type ReportSource, stampSuffix } from "../model/results.js";
import { type Files, relativePath } from "./files.js";
import { foldersFrom } from "./project-folder.js";

/** Where reports are, with the folder in which their path starts. */
export interface ReportPlace {
  readonly base: string;
  readonly reportPath: string;
  /** Decides which files of a folder are read. Default: those of every format. */
  readonly adapter?: ReportSource["adapter"];
}

export function pathOf({ base, reportPath }: ReportPlace): string {
  return resolve(base, reportPath.replaceAll("\\", "/"));
}

/** The files that are there now, without their stamps. A name that exists is never taken for a glob. */
export function reportFiles(files: Files, place: ReportPlace): string[] {
  const path = pathOf(place);
  const kind = files.kind(path);
  const stamps = [`**/*${stampSuffix}`];
  if (kind === "file") return [path];
  if (kind === "folder") {
    const formats = place.adapter ? [adapterFacts[place.adapter]] : Object.values(adapterFacts);
    const globs = formats.flatMap(({ extensions }) => extensions.map((extension) => `**/*${extension}`));
    return files.glob(globs, path, stamps);
  }
  if (!isGlob(place)) return [];
  // The folders that exist are no part of the pattern, whatever brackets their names have.
  const start = foldersFrom(path).find((folder) => files.kind(folder) === "folder") ?? place.base;
  return files.glob([relativePath(start, path)], start, stamps);
}

export function isGlob({ reportPath }: ReportPlace): boolean {
  return /[*?[{]/.test(reportPath);
}
