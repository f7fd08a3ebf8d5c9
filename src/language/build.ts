import * as ast from "../../generated/langium/ast.js";
import type { Files } from "../host/files.js";
import type { IntentModel } from "../model/intent.js";
import type { RequirementsModel } from "../model/requirements.js";
import { lowerModel } from "./ddd/lower.js";
import type { DocumentGroup } from "./documents.js";
import { libraryFiles } from "./file-kinds.js";
import type { FixableDiagnostic } from "./fixes.js";
import { lowerConcerns } from "./intent/lower.js";
import { withServices } from "./module.js";

export interface Built<Model> {
  /** As much as could be made out, even when there are errors. */
  readonly model: Model;
  readonly diagnostics: readonly FixableDiagnostic[];
}

/** Parses, links, validates and lowers a model with its imports. */
export function buildModel(files: Files, entry: string): Promise<Built<RequirementsModel> & { hasImports: boolean }> {
  return withServices(async ({ shared }) => {
    const group = await shared.workspace.DocumentLoader.loadModel(files, entry);
    await shared.workspace.DocumentLoader.buildAlone(group);
    const root = group.documents[0]?.parseResult.value;
    const hasImports = ast.isDddFile(root) && root.imports.length > 0;
    return { model: lowerModel(group), diagnostics: group.diagnostics, hasImports };
  });
}

/** The same for concerns. The library is read only if an `apply` needs it. */
export function buildConcerns(
  files: Files,
  paths: readonly string[],
  library?: readonly string[],
): Promise<Built<IntentModel>> {
  return withServices(async ({ shared }) => {
    const loader = shared.workspace.DocumentLoader;
    const group = loader.loadConcerns(files, ".", paths);
    if (needsLibrary(group)) group.library = loader.loadConcerns(files, ".", library ?? libraryFiles(files));
    await loader.buildAlone(group);
    return { model: lowerConcerns(group), diagnostics: group.diagnostics };
  });
}

function needsLibrary({ documents }: DocumentGroup): boolean {
  const roots = documents.map(({ parseResult }) => parseResult.value).filter(ast.isIntentFile);
  const own = new Set(roots.flatMap(({ patterns }) => patterns.map(({ name }) => name)));
  const applications = roots.flatMap(({ concerns }) => concerns).flatMap((concern) => concern.applications);
  return applications.some(({ pattern }) => !own.has(pattern.$refText));
}
