import type { Concern } from "../model/intent.js";
import type { EngineOptions } from "../model/obligations.js";
import type { Project } from "../project/project.js";
import type { ObligationsReport } from "./decide.js";

export { renderObligations } from "./text.js";

/** Compiles and decides every `apply … refines` of the concerns. Most have none, so the compiler is loaded late. */
export async function decideObligations(
  project: Project,
  concerns: readonly Concern[],
  options: EngineOptions,
): Promise<ObligationsReport> {
  const [{ compileConcerns }, { decideCompiled }] = await Promise.all([import("./compile.js"), import("./decide.js")]);
  return decideCompiled(project, compileConcerns(project, concerns), options);
}
