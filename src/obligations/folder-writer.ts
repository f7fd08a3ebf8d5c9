import { join } from "node:path";
import { relativePath } from "../host/files.js";
import { hashText } from "../host/hashes.js";
import { readRecord, writeRecord } from "../host/records.js";
import { removeOutput } from "../host/scratch.js";
import { inputError } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import type { Project } from "../project/project.js";
import type { Compiled } from "./compile.js";
import { type ManifestEntry, manifestFormat, manifestName } from "./manifest.js";
import { handConfigurationText, type Obligation } from "./obligation.js";

/** The text of each file by its path in the folder, and the spec that it is a copy of. */
type Contents = Map<string, { readonly text: string; readonly source?: string }>;

/**
 * Writes each module and its `.cfg` beside copies of the modules that it extends, so that the folder stands alone.
 * What an earlier run wrote is replaced or removed; any other file is left as it is.
 */
export function writeFolder(project: Project, folder: string, all: readonly Compiled[]): ManifestEntry[] {
  const { files } = project;
  const contents: Contents = new Map();
  const topModules = new Map<string, string>();
  const obligations = all.map(({ claim, obligation, problem }): ManifestEntry => {
    const { file, line, column } = claim.location;
    const compiled = obligation ? place(project, obligation, contents, topModules) : { problem };
    return { ...claim, location: { file: project.fromRoot(file), line, column }, compiled };
  });
  const manifestPath = join(folder, manifestName);
  const earlier = new Set(readRecord(files, manifestPath, manifestFormat)?.written);
  for (const [path, { source }] of contents) {
    const target = join(folder, path);
    if (source !== undefined && files.real(source) === files.real(target)) {
      // The spec itself lives in the folder. It is the user's, now and in any later run.
      contents.delete(path);
      earlier.delete(path);
    } else if (files.kind(target) && !earlier.has(path))
      throw inputError("output-in-the-way", {}, { file: files.shown(target) });
  }

  const root = relativePath(folder, project.root);
  const written = [...contents.keys()].sort(compareText);
  for (const [path, { text }] of contents) files.write(join(folder, path), text);
  for (const path of earlier) if (!contents.has(path)) removeOutput(files, join(folder, path));
  writeRecord(files, manifestPath, manifestFormat, { version: manifestFormat.version, root, written, obligations });
  return obligations;
}

/** An obligation gets a folder of its own when one of its modules has the name of a different one. */
function place(
  project: Project,
  { spec, plan }: Obligation,
  contents: Contents,
  topModules: Map<string, string>,
): ManifestEntry["compiled"] {
  const [, ...copies] = spec.modules.values();
  // Some file systems ignore case.
  const clashes = [...spec.modules.values()].some(
    ({ name, text }) => (topModules.get(name.toLowerCase()) ?? text) !== text,
  );
  if (!clashes) for (const { name, text } of spec.modules.values()) topModules.set(name.toLowerCase(), text);
  const prefix = clashes ? `${spec.root.name}/` : "";
  const module = `${prefix}${spec.root.name}.tla`;
  contents.set(module, { text: spec.root.text });
  contents.set(`${prefix}${spec.root.name}.cfg`, { text: handConfigurationText(plan) });
  for (const { name, text, file } of copies) contents.set(`${prefix}${name}.tla`, { text, source: file });
  return {
    module,
    hash: hashText(spec.root.text),
    plan,
    sources: copies.map(({ file, text }) => ({ file: project.fromRoot(file), hash: hashText(text) })),
  };
}
