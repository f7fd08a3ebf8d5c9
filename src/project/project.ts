import type { Codebase } from "../codebase/codebase.js";
import { findProject, ProjectFolder, type ProjectOptions } from "../host/project-folder.js";
import { type Diagnostic, InputError, isError } from "../model/diagnostic.js";
import type { GateSettings } from "../model/gate.js";
import type { IntentModel } from "../model/intent.js";
import type { RequirementsModel } from "../model/requirements.js";
import { Inputs } from "./inputs.js";

export type { ProjectOptions };

export interface ModelOptions extends ProjectOptions {
  /** The `.ddd` file. Default: the configured one, else the only one in the working directory. */
  readonly model?: string;
}

export interface CodebaseOptions {
  /** The folder of source code, or several. Default: as configured, else `src`. */
  readonly codebase?: string | readonly string[];
  /** Default: as configured, else false. */
  readonly includeTests?: boolean;
  /** Whether to read and write the cache in `.loom/`. Default: true. */
  readonly cache?: boolean;
}

/** Finds the project around `input` (the model or the intent folder), or around the working directory. */
export async function openProject(
  options: ProjectOptions & Pick<CodebaseOptions, "cache">,
  input?: string,
): Promise<Project> {
  const { files, root, configuration } = await findProject(options, input);
  const project = new Project(files, root, configuration, options);
  project.cachesModels = options.cache !== false;
  return project;
}

/** A project for the length of one run. It opens each of its inputs once, when it is first asked for. */
export class Project extends ProjectFolder {
  /** Whether the requirements and concerns are kept in `.loom/`. Not for unsaved text or an earlier commit. */
  cachesModels = false;
  readonly inputs: Inputs = new Inputs(this);
  private readonly models = new Opened<{ model: RequirementsModel; diagnostics: Diagnostic[] }>(this);
  private readonly intents = new Opened<{ intent: IntentModel; warnings: Diagnostic[] }>(this);
  private readonly codebases = new Opened<Codebase>(this);

  /** The options, with the configuration's `gate` wherever they say nothing, and with what `strict` implies. */
  withGateDefaults<Options extends object>(options: Options): Options & GateSettings {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const settled: Options & GateSettings = { ...options, ...this.configuration.gate, ...Object.fromEntries(given) };
    return settled.strict ? { ...settled, requireAll: true, requireFresh: true } : settled;
  }

  /** The requirements, or an `InputError` with all that is wrong with them. */
  async model(path?: string): Promise<{ model: RequirementsModel; warnings: Diagnostic[] }> {
    const { model, diagnostics } = await this.modelWithErrors(path);
    if (diagnostics.some(isError)) throw new InputError(diagnostics);
    return { model, warnings: diagnostics };
  }

  /** As much of the requirements as can be made out. Throws only for a file that is unreadable or past a limit. */
  modelWithErrors(path?: string): Promise<{ model: RequirementsModel; diagnostics: Diagnostic[] }> {
    const entry = this.modelPath(path);
    return this.models.once(entry, async () =>
      (await import("../language/load.js")).readModel(this, entry, this.cachesModels),
    );
  }

  /** The concerns of a file or folder, or an `InputError` with all that is wrong with them. */
  concerns(path?: string): Promise<{ intent: IntentModel; warnings: Diagnostic[] }> {
    const folder = this.intentPath(path);
    return this.intents.once(folder, async () =>
      (await import("../language/load.js")).loadIntent(this, folder, this.cachesModels),
    );
  }

  /** Lists the source files. Each is parsed only when the index is asked something that needs it. */
  codebase(options: CodebaseOptions = {}): Promise<Codebase> {
    const { codebase, includeTests = this.configuration.includeTests ?? false, cache = true } = options;
    const folders = this.codebaseFolders(codebase);
    const parts = folders.length > 1 ? folders : undefined;
    const settings = { folder: this.codebasePath(codebase), parts, includeTests, cache };
    return this.codebases.once(JSON.stringify(settings), async () =>
      (await import("../codebase/codebase.js")).readCodebase(this, settings),
    );
  }
}

/** What has been opened since the last of the user's commands, which may have changed it, ended. */
class Opened<Input> {
  private readonly inputs = new Map<string, { readonly commandsRun: number; readonly input: Promise<Input> }>();

  constructor(private readonly project: ProjectFolder) {}

  once(key: string, open: () => Promise<Input>): Promise<Input> {
    const { commandsRun } = this.project;
    const known = this.inputs.get(key);
    if (known?.commandsRun === commandsRun) return known.input;
    const input = open();
    this.inputs.set(key, { commandsRun, input });
    return input;
  }
}
