import type { CommandResult } from "../../host/commands.js";
import type { Files } from "../../host/files.js";
import { limits } from "../../model/limits.js";
import type { CounterexampleStep } from "../../model/obligations.js";
import { endOfOutput } from "../../output/text.js";
import { type Check, configurationText, type Obligation } from "../obligation.js";
import { literal } from "../tla/tokens.js";
import type { Engine, SearchOutcome } from "./engine.js";
import { condensed, endedWithoutVerdict, runExternal } from "./external.js";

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

/** The states of a trace in Apalache's Informal Trace Format; none if the text is not one. */
export function readItfTrace(text: string, variables: readonly string[]): CounterexampleStep[] {
  let trace: unknown;
  try {
    trace = JSON.parse(text);
  } catch {
    return [];
  }
  return itemsOf(fieldsOf(trace).get("states")).map((state) => {
    const values = fieldsOf(state);
    return { state: Object.fromEntries(variables.map((name) => [name, asTla(values.get(name))])) };
  });
}

function asTla(value: unknown): string {
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "string" || typeof value === "number") return literal(value);
  if (Array.isArray(value)) return `<<${value.map(asTla).join(", ")}>>`;
  const fields = fieldsOf(value);
  const verbatim = fields.get("#bigint") ?? fields.get("#unserializable");
  if (verbatim !== undefined) return String(verbatim);
  if (fields.has("#tup")) return asTla(fields.get("#tup"));
  if (fields.has("#set")) return `{${itemsOf(fields.get("#set")).map(asTla).join(", ")}}`;
  if (fields.has("#map")) {
    const entries = itemsOf(fields.get("#map")).map((entry) => itemsOf(entry).map(asTla).join(" :> "));
    return entries.length === 0 ? "<<>>" : `(${entries.join(" @@ ")})`;
  }
  return `[${[...fields].map(([key, field]) => `${key} |-> ${asTla(field)}`).join(", ")}]`;
}

function fieldsOf(value: unknown): Map<string, unknown> {
  return new Map(typeof value === "object" && value !== null ? Object.entries(value) : []);
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
