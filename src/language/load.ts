import type { Files } from "../host/files.js";
import type { ProjectFolder } from "../host/project-folder.js";
import { type Diagnostic, InputError, inputError, isError } from "../model/diagnostic.js";
import type { IntentModel } from "../model/intent.js";
import type { RequirementsModel } from "../model/requirements.js";
import { buildConcerns, buildModel } from "./build.js";
import { concernFilesIn } from "./file-kinds.js";
import { withoutFix } from "./fixes.js";

/** As much of the model as can be made out. Throws only for a file that is unreadable or past a limit. */
export async function readModel(
  project: ProjectFolder,
  path: string,
): Promise<{ model: RequirementsModel; diagnostics: Diagnostic[] }> {
  const { files } = project;
  const built = await buildModel(files, path);
  const diagnostics = files.withSourceLines(built.diagnostics.map(withoutFix));
  const pastLimit = diagnostics.filter(({ code }) => code === "nested-too-deep");
  if (pastLimit.length > 0) throw new InputError(pastLimit);
  return { model: built.model, diagnostics };
}

/** The concerns of a file, or of a folder and those below it; or an `InputError` with all that is wrong with them. */
export async function loadIntent(
  project: ProjectFolder,
  path: string,
): Promise<{ intent: IntentModel; warnings: Diagnostic[] }> {
  const { files } = project;
  const { model, diagnostics } = await buildConcerns(files, intentFiles(files, path));
  const warnings = files.withSourceLines(diagnostics.map(withoutFix));
  if (warnings.some(isError)) throw new InputError(warnings);
  if (model.concerns.length === 0) {
    throw inputError("no-concerns", { hasFiles: model.files.length > 0 }, { file: files.shown(path) });
  }
  return { intent: model, warnings };
}

function intentFiles(files: Files, path: string): string[] {
  const kind = files.kind(path);
  if (kind) return kind === "file" ? [files.absolute(path)] : concernFilesIn(files, path);
  const facts = { what: "intent folder", cause: "no such file or directory" };
  throw inputError("unreadable-file", facts, { file: files.shown(path) });
}
