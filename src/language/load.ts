import { deserialize, serialize } from "node:v8";
import { CacheEntry } from "../host/cache.js";
import type { Files } from "../host/files.js";
import type { ProjectFolder } from "../host/project-folder.js";
import { type Diagnostic, InputError, inputError, isError } from "../model/diagnostic.js";
import type { IntentModel } from "../model/intent.js";
import type { RequirementsModel } from "../model/requirements.js";
import type { Built } from "./build.js";
import { concernFilesIn, libraryFiles, roles } from "./file-kinds.js";
import { withoutFix } from "./fixes.js";

// Langium takes longer to load than a small project to check, so `build.js` is imported only when the cache misses.

/** As much of the model as can be made out. Throws only for a file that is unreadable or past a limit. */
export async function readModel(
  project: ProjectFolder,
  path: string,
  cache: boolean = false,
): Promise<{ model: RequirementsModel; diagnostics: Diagnostic[] }> {
  const { files } = project;
  const entry = cache ? new CacheEntry<string>(project.root, "model", contentOf(files, [path], roles.ddd)) : undefined;
  let built = restore<RequirementsModel>(entry);
  if (!built) {
    const fresh = await (await import("./build.js")).buildModel(files, path);
    // What an import leads to is not in the key.
    if (!fresh.hasImports) store(entry, fresh);
    built = fresh;
  }
  const diagnostics = files.withSourceLines(built.diagnostics.map(withoutFix));
  const pastLimit = diagnostics.filter(({ code }) => code === "nested-too-deep");
  if (pastLimit.length > 0) throw new InputError(pastLimit);
  return { model: built.model, diagnostics };
}

/** The concerns of a file, or of a folder and those below it; or an `InputError` with all that is wrong with them. */
export async function loadIntent(
  project: ProjectFolder,
  path: string,
  cache: boolean = false,
): Promise<{ intent: IntentModel; warnings: Diagnostic[] }> {
  const { files } = project;
  const [paths, library] = [intentFiles(files, path), libraryFiles(files)];
  const key = (): unknown => [contentOf(files, paths, roles.intent), contentOf(files, library, roles.intent)];
  const entry = cache ? new CacheEntry<string>(project.root, "concerns", key()) : undefined;
  let built = restore<IntentModel>(entry);
  if (!built) {
    built = await (await import("./build.js")).buildConcerns(files, paths, library);
    store(entry, built);
  }
  const warnings = files.withSourceLines(built.diagnostics.map(withoutFix));
  if (warnings.some(isError)) throw new InputError(warnings);
  if (built.model.concerns.length === 0)
    throw inputError("no-concerns", { hasFiles: paths.length > 0 }, { file: files.shown(path) });
  return { intent: built.model, warnings };
}

function intentFiles(files: Files, path: string): string[] {
  const kind = files.kind(path);
  if (kind) return kind === "file" ? [files.absolute(path)] : concernFilesIn(files, path);
  const facts = { what: "intent folder", cause: "no such file or directory. To draft a concern, run `intent init`" };
  throw inputError("unreadable-file", facts, { file: files.shown(path) });
}

/** With the paths as shown, since every location holds one. */
function contentOf(files: Files, paths: readonly string[], role: string): string[][] {
  return paths.map((path) => [files.shown(path), files.readText(path, role)]);
}

/** Not as JSON, which would copy a scope for every selector that names it. */
function store(entry: CacheEntry<string> | undefined, built: Built<unknown>): void {
  if (!built.diagnostics.some(isError)) entry?.write(serialize(built).toString("base64"));
}

function restore<Model>(entry: CacheEntry<string> | undefined): Built<Model> | undefined {
  const stored = entry?.read();
  try {
    return stored === undefined ? undefined : deserialize(Buffer.from(stored, "base64"));
  } catch {
    // A later Node wrote it.
    return undefined;
  }
}
