import { basename, dirname, posix, resolve } from "node:path";
import type { Files } from "../host/files.js";
import type { ProjectFolder } from "../host/project-folder.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { RequirementsModel } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import { quoted } from "../model/wording.js";
import { analyseModel } from "./ddd/analyse.js";
import { type Finding, type Named, replacing } from "./finding.js";
import type { Source } from "./parse.js";
import { asDiagnostics, readSource, warningsOnly } from "./sources.js";
import type { Analysis } from "./symbols.js";

/** As much of the model as can be made out. Throws only for a file that is unreadable or past a limit. */
export async function readModel(
  project: ProjectFolder,
  path: string,
): Promise<{ model: RequirementsModel; diagnostics: Diagnostic[] }> {
  const { model, findings } = examineModel(project.files, path);
  const diagnostics = asDiagnostics(project.files, findings);
  warningsOnly(diagnostics.filter(({ code }) => code === "nested-too-deep"));
  return { model, diagnostics };
}

export function examineModel(files: Files, path: string): Analysis<RequirementsModel> {
  const { sources, missing } = followImports(files, path);
  const analysis = analyseModel(sources);
  if (missing.length === 0) return analysis;
  // Without one of its files, a model's unresolved references say nothing.
  return {
    ...analysis,
    findings: [...missing, ...analysis.findings.filter(({ code }) => code !== "unresolved-reference")],
  };
}

/** Each file once: the entry, then each import followed by what that imports. */
function followImports(files: Files, entry: string): { sources: Source<"ddd">[]; missing: Finding[] } {
  const sources: Source<"ddd">[] = [];
  const missing: Finding[] = [];
  const seen = new Set<string>();
  const pending = [files.absolute(entry)];
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    const real = files.real(path);
    if (seen.has(real)) continue;
    seen.add(real);
    const source = readSource(files, path, "ddd");
    sources.push(source);
    const found: string[] = [];
    for (const imported of importsOf(files, source)) {
      if (files.kind(imported.path) === "file") found.push(imported.path);
      else missing.push(missingImport(files, imported, missing.length < 20));
    }
    for (const next of found.reverse()) pending.push(next);
  }
  return { sources, missing };
}

export interface Import extends Named {
  /** Absolute. */
  readonly path: string;
}

export function importsOf(files: Files, source: Source<"ddd">): Import[] {
  const folder = dirname(files.absolute(source.file));
  const realFolder = dirname(files.real(source.file));
  return source.root.imports.map((node) => {
    const name = node.path.replaceAll("\\", "/");
    // Through a symbolic link, an import is relative to where the file really is.
    const [shown, real] = [resolve(folder, name), resolve(realFolder, name)];
    const path = files.real(shown) === files.real(real) ? shown : real;
    return { name, location: source.locate(node, "path"), path };
  });
}

function missingImport(files: Files, { name, path, location }: Import, suggest: boolean): Finding {
  const folder = dirname(path);
  const neighbours = suggest && files.kind(folder) === "folder" ? files.list(folder, "folder") : [];
  const models = neighbours.filter((neighbour) => neighbour.endsWith(".ddd"));
  const near = models.find((model) => model === `${basename(path)}.ddd`) ?? nearestName(basename(path), models);
  const suggestion = near && name.slice(0, name.length - posix.basename(name).length) + near;
  const cause = files.kind(path) === "folder" ? "it is a folder" : "there is no such file";
  return replacing(
    diagnostic("missing-import", { name, cause, suggestion }, location),
    suggestion && quoted(suggestion),
  );
}
