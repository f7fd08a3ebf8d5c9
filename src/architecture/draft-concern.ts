import { join } from "node:path";
import type { DraftLayer } from "../model/architecture.js";
import { type Diagnostic, InputError, inputError, isError } from "../model/diagnostic.js";
import type { CodebaseOptions } from "../project/project.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import { asWarning, BlindSpots } from "./blind-spots.js";
import { observedLayers } from "./draft.js";
import { renderDraft } from "./output/draft.js";
import { Survey } from "./survey.js";

export interface DraftConcernOptions extends ProjectOptions, CodebaseOptions {
  /** The folder to write `layers.intent` in, or the `.intent` file to write. Default: the project's intent folder. */
  readonly path?: string;
}

export interface DraftReport {
  readonly file: string;
  readonly concern: string;
  readonly layers: readonly DraftLayer[];
  /** What the draft could not see, and `intent check` will refuse without `--allow-unresolved`. */
  readonly warnings: readonly Diagnostic[];
}

/** Writes a first concern that states the order of dependencies which the code has today. It overwrites nothing. */
export async function draftConcern(options: DraftConcernOptions = {}): Promise<DraftReport> {
  const project = await openProject(options, options.path);
  const { files } = project;
  const given = project.intentPath(options.path);
  const path = given.endsWith(".intent") && files.kind(given) !== "folder" ? given : join(given, "layers.intent");
  if (files.kind(path)) throw inputError("draft-exists", {}, { file: files.shown(path) });

  project.progress("Reading the code");
  const codebase = await project.codebase(options);
  const layers = observedLayers(codebase.index);
  const concern = await unusedName(project, join(path, ".."));
  const blindSpots = new BlindSpots(new Survey(codebase.index));
  blindSpots.examine(concern, codebase.index.files);
  const warnings = files.withSourceLines(blindSpots.reports().filter(isError).map(asWarning));
  codebase.save();
  files.write(path, renderDraft(concern, layers));
  return { file: files.shown(path), concern, layers, warnings };
}

async function unusedName(project: Project, folder: string): Promise<string> {
  const taken = new Set<string>();
  try {
    for (const { name } of (await project.concerns(folder)).intent.concerns) taken.add(name);
  } catch (error) {
    // There are no concerns yet, or none that can be read; the next check will say which.
    if (!(error instanceof InputError)) throw error;
  }
  let name = "Layers";
  for (let number = 2; taken.has(name); number++) name = `Layers${number}`;
  return name;
}
