import { join } from "node:path";
import { diagnostic } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import type { CompiledObligation } from "../model/obligations.js";
import { counted } from "../model/wording.js";
import { openProject, type ProjectOptions } from "../project/project.js";
import { compileConcerns } from "./compile.js";
import { writeFolder } from "./folder-writer.js";
import { defaultFolder } from "./manifest.js";

export interface CompileObligationsOptions extends ProjectOptions {
  /** A folder of `.intent` files, or one file. Default: the configured one, else `intent`. */
  readonly path?: string;
  /** The folder to write. Default: `.loom/obligations`. */
  readonly output?: string;
}

export interface CompileReport extends Gated {
  readonly output: string;
  readonly obligations: readonly CompiledObligation[];
}

/** Writes a TLA+ module and its `.cfg` for every `apply … refines`. */
export async function compileObligations(options: CompileObligationsOptions = {}): Promise<CompileReport> {
  const project = await openProject(options, options.path);
  const { files } = project;
  const { intent, warnings } = await project.concerns(options.path);
  const folder = files.absolute(options.output ?? project.path(defaultFolder));
  const obligations = writeFolder(project, folder, compileConcerns(project, intent.concerns)).map(
    ({ compiled, location, ...names }): CompiledObligation => ({
      ...names,
      location: { ...location, file: files.shown(project.path(location.file)) },
      ...("module" in compiled ? { module: files.shown(join(folder, compiled.module)) } : compiled),
    }),
  );
  const unrefined = intent.concerns
    .flatMap(({ applications }) => applications.filter(({ refines }) => !refines))
    .map(({ pattern, target, location }) =>
      diagnostic("nothing-to-compile", { pattern: pattern.name, target }, location),
    );
  const failed = obligations.filter(({ problem }) => problem !== undefined).length;
  return {
    ok: failed === 0,
    gateFailures:
      failed === 0 ? [] : [`${counted(failed, "obligation")} could not be compiled. Correct the spec or its \`with\`.`],
    optOuts: [],
    warnings: [...warnings, ...unrefined],
    output: files.shown(folder),
    obligations,
  };
}
