import type { Concern } from "../model/intent.js";
import type { ObligationOptions } from "../model/obligations.js";
import type { CodebaseOptions, Project } from "../project/project.js";
import type { ObligationsReport } from "./gate.js";

export { explanation, renderObligations } from "./text.js";

/** Compiles and decides every `apply … refines` of the concerns. Most have none, so the compiler is loaded late. */
export async function decideObligations(
  project: Project,
  concerns: readonly Concern[],
  options: ObligationOptions & CodebaseOptions,
): Promise<ObligationsReport> {
  const [{ compileConcerns }, { decideCompiled }] = await Promise.all([import("./compile.js"), import("./decide.js")]);
  return decideCompiled(project, await compileConcerns(project, concerns, options), options);
}
