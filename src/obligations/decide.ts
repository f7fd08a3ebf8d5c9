import { uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import type { EngineName, EngineOptions, ObligationResult, ObligationStatus } from "../model/obligations.js";
import { abridged, counted } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { cachedDecision } from "./cache.js";
import type { Compiled } from "./compile.js";
import { findEngine } from "./engines/choose.js";
import { type Engine, howToGetTlc, type SearchOutcome } from "./engines/engine.js";
import { type Decision, type Obligation, reachabilityChecks, safetyChecks, sentence } from "./obligation.js";

const defaultTimeoutSeconds = 120;

export async function decideCompiled(
  project: Project,
  all: readonly Compiled[],
  options: EngineOptions,
): Promise<ObligationsReport> {
  const { engine: choice = "auto", cache = true, length } = options;
  const seconds = options.timeout ?? project.configuration.timeouts?.obligationSeconds ?? defaultTimeoutSeconds;
  const found = choice === "none" || all.length === 0 ? undefined : findEngine(project.files, choice, length);
  let engine: Engine | undefined;

  async function decideOne({ refinement, obligation, problem }: Compiled): Promise<Decision & { engine: EngineName }> {
    if (!obligation) return { status: "error", detail: problem, engine: "none" };
    if (!found) return { status: "skipped", detail: "It was compiled and not checked.", engine: "none" };
    const afresh = async (): Promise<Decision> => {
      project.progress(`Model-checking ${refinement.pattern} on ${refinement.target}`);
      engine ??= await found.load(seconds);
      return decide(obligation, engine);
    };
    return { ...(await (cache ? cachedDecision(project, obligation, found, afresh) : afresh())), engine: found.name };
  }

  const results: ObligationResult[] = [];
  try {
    for (const compiled of all) results.push({ ...compiled.refinement, ...(await decideOne(compiled)) });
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

const engineTitles: Readonly<Record<Engine["name"], string>> = {
  embedded: "The embedded checker",
  tlc: "TLC",
  apalache: "Apalache",
};

/** An obligation passes when no property is violated and every `reachable` state has been seen. */
async function decide(obligation: Obligation, engine: Engine): Promise<Decision> {
  const safety = await engine.search(obligation, safetyChecks(obligation.plan));
  if (safety.kind === "violated") {
    const { property, kind } = safety.check;
    const steps = safety.trace.length - 1;
    const when =
      steps === 0 ? "in an initial state" : kind === "step" ? `by step ${steps}` : `after ${counted(steps, "step")}`;
    return { status: "fail", detail: `${property} is violated ${when}.`, property, counterexample: safety.trace };
  }
  if (safety.kind !== "holds") return withoutVerdict(safety, engine);

  const { extent } = safety;
  const explored = "states" in extent ? counted(extent.states, "state") : `up to ${counted(extent.steps, "step")}`;
  for (const check of reachabilityChecks(obligation.plan)) {
    const witness = await engine.search(obligation, [check]);
    if (witness.kind === "violated") continue;
    if (witness.kind !== "holds") return withoutVerdict(witness, engine);
    const { property } = check;
    if ("states" in extent)
      return { ...vacuous(`${property} is never reached in the spec's ${explored}`), property, ...extent };
    const cause = `${property} was not reached in ${explored}, a bound that --length raises`;
    return withoutVerdict({ kind: "undecided", cause }, engine);
  }
  if ("states" in extent && extent.states < 2) {
    return vacuous(extent.states === 0 ? "the spec has no initial state" : "the spec never leaves its first state");
  }
  const { length } = obligation.plan.checks;
  if (length === 0) return vacuous("the pattern states no property");
  const hold = counted(length, "property holds", "properties hold");
  return { status: "pass", detail: `${hold} ${"states" in extent ? "over all" : "for"} ${explored}.`, ...extent };
}

function vacuous(cause: string): Decision {
  return { status: "fail", detail: `The obligation is vacuous: ${cause}.` };
}

function withoutVerdict({ kind, cause }: Extract<SearchOutcome, { cause: string }>, engine: Engine): Decision {
  if (kind === "error") return { status: "error", detail: sentence(cause) };
  const advice = {
    embedded: ` TLC reads all of TLA+ and is faster on large models: ${howToGetTlc}.`,
    apalache: ` TLC needs no types and no bound: ${howToGetTlc}, then pass --engine tlc.`,
    tlc: "",
  }[engine.name];
  return { status: "skipped", detail: `${engineTitles[engine.name]} could not decide it: ${sentence(cause)}${advice}` };
}

export interface ObligationsReport extends Gated {
  readonly obligations: ObligationResult[];
}

function gateObligations(
  obligations: ObligationResult[],
  warnings: readonly Diagnostic[],
  { engine, allowSkipped }: EngineOptions,
): ObligationsReport {
  const about = (status: ObligationStatus, predicate: string, next: string): string[] => {
    const names = obligations
      .filter((each) => each.status === status)
      .map(({ pattern, target }) => `${pattern} on ${target}`);
    return names.length === 0
      ? []
      : [`${counted(names.length, "obligation")} ${predicate} (${abridged(names)})${next}`];
  };
  const optOut = engine === "none" ? "--engine none" : allowSkipped ? "--allow-skipped" : undefined;
  const gateFailures = [
    ...about("fail", "failed", ". Correct the spec, or the parameters of the apply."),
    ...about("error", "could not be checked", ". Correct the spec or its `with`."),
    ...(optOut ? [] : about("skipped", "went undecided", ". Use another --engine, or pass --allow-skipped.")),
  ];
  const optOuts = optOut ? about("skipped", "went undecided", `, which ${optOut} allows.`) : [];
  return { ok: gateFailures.length === 0, gateFailures, optOuts, warnings, obligations };
}
