import { type Diagnostic, inputError } from "../model/diagnostic.js";
import type { Concern } from "../model/intent.js";
import { nearestName } from "../model/suggestion.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";

export interface IntentOptions extends ProjectOptions {
  /** A folder of `.intent` files, or one file. Default: the configured one, else `intent`. */
  readonly path?: string;
  /** The names of the concerns to take. Default: all. */
  readonly concerns?: readonly string[];
  /** Whether to read and write the cache in `.loom/`. Default: true. */
  readonly cache?: boolean;
}

export interface ChosenConcerns {
  readonly project: Project;
  readonly concerns: readonly Concern[];
  readonly warnings: readonly Diagnostic[];
  /** Whether these are all the concerns of the project. */
  readonly everyConcern: boolean;
}

export async function chooseConcerns(options: IntentOptions): Promise<ChosenConcerns> {
  const project = await openProject(options, options.path);
  const path = project.intentPath(options.path);
  const { intent, warnings } = await project.concerns(path);
  const wanted = new Set(options.concerns?.map((name) => name.normalize("NFC")));
  const known = intent.concerns.map(({ name }) => name);
  for (const name of wanted) {
    if (!known.includes(name))
      throw inputError("no-such-concern", { name, known, suggestion: nearestName(name, known) });
  }
  const concerns = intent.concerns.filter(({ name }) => wanted.size === 0 || wanted.has(name));
  return { project, concerns, warnings, everyConcern: wanted.size === 0 && path === project.intentPath() };
}
