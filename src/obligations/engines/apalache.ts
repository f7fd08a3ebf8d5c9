import type { CommandResult } from "../../host/commands.js";
import type { Files } from "../../host/files.js";
import { limits } from "../../model/limits.js";
import { endOfOutput } from "../../output/text.js";
import { type Check, configurationText, type Obligation } from "../obligation.js";
import type { Engine, SearchOutcome } from "./engine.js";
import { condensed, endedWithoutVerdict, runExternal } from "./external.js";
import { readItfTrace } from "./itf.js";

const exitCodes = { holds: 0, violation: 12, evaluation: 75, types: 120, syntax: 150 } as const;

/** A bounded checker: it takes state and step properties alike as invariants. */
export class ApalacheEngine implements Engine {
  readonly name = "apalache";

  constructor(
    private readonly launcher: readonly string[],
    private readonly timeoutSeconds: number,
    private readonly length: number | undefined,
  ) {}

  async search(obligation: Obligation, checks: readonly Check[]): Promise<SearchOutcome> {
    const together = await this.run(obligation, checks);
    if (together.kind !== "violated" || checks.length === 1) return together;
    // Apalache numbers the conjuncts of invariants and names none, so the one at fault is found by asking of each.
    for (const check of checks) {
      const alone = await this.run(obligation, [check], together.trace.length);
      if (alone.kind !== "holds") return alone;
    }
    return { kind: "undecided", cause: "it found a violation of the properties together and of none alone" };
  }

  private run(obligation: Obligation, checks: readonly Check[], within: number = Infinity): Promise<SearchOutcome> {
    const { spec, plan } = obligation;
    const steps = Math.min(within, this.length ?? plan.length);
    const invariants = checks.length === 0 ? [] : [`--inv=${checks.map(({ operator }) => operator).join(",")}`];
    const flags = ["--config=Run.cfg", ...invariants, `--length=${steps}`, "--no-deadlock", "--out-dir=out"];
    const command = [...this.launcher, "check", ...flags];
    return runExternal(
      { spec, configuration: configurationText(plan, []), command, timeoutSeconds: this.timeoutSeconds },
      (result, folder) => {
        const [check] = checks;
        const outcome = /The outcome is: (\w+)/.exec(result.output)?.[1];
        // A deadlock has the exit code of a violation, and is none.
        if (result.exitCode === exitCodes.violation && outcome === "Error" && check) {
          return violation(check, folder, spec.declared("variable"));
        }
        const finished =
          result.exitCode === exitCodes.holds && (outcome === "NoError" || outcome === "ExecutionsTooShort");
        return finished ? { kind: "holds", extent: { steps } } : failure(result);
      },
    );
  }
}

/** Without its trace, the exit code alone could make a `reachable` state count as seen. */
function violation(check: Check, folder: Files, variables: readonly string[]): SearchOutcome {
  const [path] = folder.glob(["**/{violation,counterexample}*.itf.json"], "out");
  const trace = path ? readItfTrace(folder.readText(path, "counterexample", limits.reportBytes), variables) : [];
  if (trace.length === 0) return { kind: "undecided", cause: "it reported a violation and wrote no readable trace" };
  return { kind: "violated", check, trace };
}

function failure(result: CommandResult): SearchOutcome {
  // Each line of its log ends with a level and a time, such as `E@11:13:37.003`.
  const errors = [...result.output.matchAll(/^(.*)E@[\d:.]+\s*$/gm)].map(([, line]) => line);
  const report = condensed(errors.length > 0 ? errors.join("\n") : endOfOutput(result.output, 5));
  switch (result.exitCode) {
    case exitCodes.syntax:
      return { kind: "error", cause: `The spec does not parse: ${report}` };
    case exitCodes.evaluation:
      return { kind: "error", cause: `The spec does not evaluate: ${report}` };
    case exitCodes.types:
      return {
        kind: "undecided",
        cause: `it needs a fitting @type annotation on every constant and variable (${report})`,
      };
    default:
      return endedWithoutVerdict(result);
  }
}
