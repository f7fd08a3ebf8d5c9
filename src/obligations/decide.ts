import {
  type CheckResult,
  type EngineName,
  isDecided,
  type ObligationOptions,
  type ObligationResult,
  type ObligationStatus,
} from "../model/obligations.js";
import { counted } from "../model/wording.js";
import type { CodebaseOptions, Project } from "../project/project.js";
import { cachedDecision } from "./cache.js";
import type { Compiled } from "./compile.js";
import { findEngines, type Installation } from "./engines/choose.js";
import { type Engine, howToGetTlc, type Undecided } from "./engines/engine.js";
import { gateObligations, type ObligationsReport } from "./gate.js";
import { type Decision, type Obligation, reachabilityChecks, safetyChecks, sentence } from "./obligation.js";

const defaultTimeoutSeconds = 120;

const lastResort = "Apalache was asked last, since Throughline has never been run against a real one.";

export async function decideCompiled(
  project: Project,
  all: readonly Compiled[],
  options: ObligationOptions & CodebaseOptions,
): Promise<ObligationsReport> {
  const { engine: choice = "auto", cache = true, length, run, onlyStale, codebase } = options;
  const seconds = options.timeout ?? project.configuration.timeouts?.obligationSeconds ?? defaultTimeoutSeconds;
  const installed = choice === "none" || all.length === 0 ? [] : findEngines(project.files, choice, length);
  const engines = new Map<Installation, Engine>();

  async function decideSpec({ refinement, obligation, problem }: Compiled): Promise<Decision & { engine: EngineName }> {
    if (!obligation) return { status: "error", detail: problem, engine: "none" };
    let undecided: (Decision & { engine: EngineName }) | undefined;
    for (const found of installed) {
      const afresh = async (): Promise<Decision> => {
        project.progress(`Model-checking ${refinement.pattern} on ${refinement.target}`);
        const engine = engines.get(found) ?? (await found.load(seconds));
        engines.set(found, engine);
        return decide(obligation, engine);
      };
      const decision = await (cache ? cachedDecision(project, obligation, found, afresh) : afresh());
      if (undecided && decision.status === "skipped")
        return { ...undecided, detail: `${undecided.detail} ${decision.detail}` };
      if (undecided) return { ...decision, detail: `${decision.detail} ${lastResort}`, engine: found.name };
      if (decision.status !== "skipped") return { ...decision, engine: found.name };
      undecided = { ...decision, engine: found.name };
    }
    return undecided ?? { status: "skipped", detail: "It was compiled and not checked.", engine: "none" };
  }

  async function decideOne(compiled: Compiled): Promise<ObligationResult> {
    const { refinement, obligation, code } = compiled;
    const spec = await decideSpec(compiled);
    if (!obligation || !code) return { ...refinement, ...spec, checked: "spec" };
    const { application, parameters, departures } = code;
    // To follow a spec that breaks the pattern shows nothing.
    const isWorthFollowing = spec.status === "pass" || (spec.status === "skipped" && choice !== "none");
    const conformance =
      isWorthFollowing && (application.driver || application.traces)
        ? await (await import("./conformance/conformance.js")).holdCodeToSpec(
            project,
            { obligation, application },
            { run, onlyStale, codebase, seconds },
          )
        : {};
    const held = [conformance.driver, conformance.traces].filter((part) => part !== undefined);
    const pins = departures.map((detail): CheckResult => ({ status: "fail", detail }));
    return {
      ...refinement,
      ...spec,
      ...worstOf(spec, [...pins, ...held]),
      ...(conformance.driver?.run && { counterexample: conformance.driver.run }),
      checked: held.some(isDecided) ? "code" : "spec",
      ...(parameters.length > 0 && { parameters }),
      ...conformance,
    };
  }

  const results: ObligationResult[] = [];
  try {
    for (const compiled of all) results.push(await decideOne(compiled));
  } finally {
    for (const engine of engines.values()) await engine.close?.();
  }
  return gateObligations(results, options);
}

const fromWorst: readonly ObligationStatus[] = ["fail", "error", "skipped"];

/** The worst status, with the cause of every part that did not pass. */
function worstOf(spec: CheckResult, others: readonly CheckResult[]): CheckResult {
  const faults = fromWorst.flatMap((status) => [spec, ...others].filter((part) => part.status === status));
  const [worst] = faults;
  return worst ? { status: worst.status, detail: faults.map(({ detail }) => detail).join(" ") } : spec;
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

function withoutVerdict({ kind, cause }: Undecided, engine: Engine): Decision {
  if (kind === "error") return { status: "error", detail: sentence(cause) };
  const advice = {
    embedded: ` TLC reads all of TLA+ and is faster on large models: ${howToGetTlc}.`,
    apalache: ` TLC needs no types and no bound: ${howToGetTlc}, then pass --engine tlc.`,
    tlc: "",
  }[engine.name];
  return { status: "skipped", detail: `${engineTitles[engine.name]} could not decide it: ${sentence(cause)}${advice}` };
}
