import type { Files } from "../host/files.js";
import { packagePath } from "../host/package.js";
import type { ProjectFolder } from "../host/project-folder.js";
import { uniqueBy } from "../model/collections.js";
import { type Diagnostic, inputError } from "../model/diagnostic.js";
import type { IntentModel } from "../model/intent.js";
import { analyseIntent } from "./intent/analyse.js";
import type { Source } from "./parse.js";
import { asDiagnostics, readSource, warningsOnly } from "./sources.js";
import type { Analysis } from "./symbols.js";

/** The concerns of a file, or of a folder and those below it; or an `InputError` with all that is wrong with them. */
export async function loadIntent(
  project: ProjectFolder,
  path: string,
): Promise<{ intent: IntentModel; warnings: Diagnostic[] }> {
  const { files } = project;
  const { model, findings } = examineIntent(files, intentFiles(files, path));
  const warnings = warningsOnly(asDiagnostics(files, findings));
  if (model.concerns.length === 0) {
    throw inputError("no-concerns", { hasFiles: model.files.length > 0 }, { file: files.shown(path) });
  }
  return { intent: model, warnings };
}

export function examineIntent(files: Files, paths: readonly string[]): Analysis<IntentModel> {
  const sources = paths.map((path) => readSource(files, path, "intent"));
  return analyseIntent(sources, () => libraryPatterns(files));
}

function intentFiles(files: Files, path: string): string[] {
  const kind = files.kind(path);
  if (kind === "file") return [files.absolute(path)];
  if (kind === "folder") return uniqueBy(files.glob(["**/*.intent"], path), (found) => files.real(found));
  const facts = { what: "intent folder", cause: "no such file or directory" };
  throw inputError("unreadable-file", facts, { file: files.shown(path) });
}

/** The patterns that ship with Throughline. */
export function libraryPatterns(files: Files): Source<"intent">[] {
  return files.glob(["**/*.intent"], packagePath("tla")).map((path) => readSource(files, path, "intent"));
}
