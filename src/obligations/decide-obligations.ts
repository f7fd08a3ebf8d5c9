import { uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { Concern } from "../model/intent.js";
import type { EngineName, EngineOptions, ObligationResult } from "../model/obligations.js";
import type { Project } from "../project/project.js";
import { cachedDecision } from "./cache.js";
import { type Compiled, compileConcerns } from "./compile.js";
import { type Decision, decide } from "./decide.js";
import { findEngine } from "./engines/choose.js";
import type { Engine } from "./engines/engine.js";
import { gateObligations, type ObligationsReport } from "./gate.js";
import type { Obligation } from "./obligation.js";

export type { EngineOptions };

const defaultTimeoutSeconds = 120;

/** Compiles and decides every `apply … refines` of the concerns. */
export function decideObligations(
  project: Project,
  concerns: readonly Concern[],
  options: EngineOptions,
): Promise<ObligationsReport> {
  return decideCompiled(project, compileConcerns(project, concerns), options);
}

export async function decideCompiled(
  project: Project,
  all: readonly Compiled[],
  options: EngineOptions,
): Promise<ObligationsReport> {
  const { engine: choice = "auto", cache = true, length } = options;
  const seconds = options.timeout ?? project.configuration.timeouts?.obligationSeconds ?? defaultTimeoutSeconds;
  const found = choice === "none" || all.length === 0 ? undefined : findEngine(project.files, choice, length);
  let engine: Engine | undefined;

  async function decideOne({ claim, obligation, problem }: Compiled): Promise<Decision & { engine: EngineName }> {
    if (!obligation) return { status: "error", detail: problem, engine: "none" };
    if (!found) return { status: "skipped", detail: "It was compiled and not checked.", engine: "none" };
    const afresh = async (): Promise<Decision> => {
      project.progress(`Model-checking ${claim.pattern} on ${claim.target}`);
      engine ??= await found.load(seconds);
      return decide(obligation, engine);
    };
    return { ...(await (cache ? cachedDecision(project, obligation, found, afresh) : afresh())), engine: found.name };
  }

  const results: ObligationResult[] = [];
  try {
    for (const compiled of all) results.push({ ...compiled.claim, ...(await decideOne(compiled)) });
  } finally {
    await engine?.close?.();
  }
  const decided = all.flatMap(({ obligation }, index) =>
    obligation && ["pass", "fail"].includes(results[index]?.status ?? "") ? obligation : [],
  );
  const warnings = found?.name === "embedded" ? moduloWarnings(decided) : [];
  return gateObligations(results, warnings, options);
}

/** One for each module that uses `%`. */
function moduloWarnings(obligations: readonly Obligation[]): Diagnostic[] {
  const uses = obligations.flatMap(({ spec }) => spec.tokens.filter(({ text }) => text === "%"));
  return uniqueBy(uses, ({ file }) => file).map(({ file, line, column }) =>
    diagnostic("embedded-modulo", {}, { file, line, column }),
  );
}
