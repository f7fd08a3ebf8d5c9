import type { CommandResult } from "../../host/commands.js";
import type { Files } from "../../host/files.js";
import { limits } from "../../model/limits.js";
import type { CounterexampleStep } from "../../model/obligations.js";
import { endOfOutput } from "../../output/text.js";
import { type Check, configurationText, type Obligation } from "../obligation.js";
import { literal } from "../tla/tokens.js";
import type { Engine, SearchOutcome } from "./engine.js";
import { condensed, endedWithoutVerdict, runExternal } from "./external.js";

const exitCodes = { holds: 0, violation: 12, unsupported: 75, types: 120, syntax: 150, other: 255 } as const;

/** `ends` says that no behaviour is as long as the bound. */
type RunOutcome = SearchOutcome | { readonly kind: "ends"; readonly extent: { readonly steps: number } };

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
    // Every behaviour may simply end. But a false ASSUME, which leaves none at all, gets the same answer.
    if (together.kind === "ends") {
      const first = await this.run(obligation, [], 1);
      if (first.kind === "ends")
        return { kind: "error", cause: "An ASSUME is false for the values given, or the spec takes no step" };
      return first.kind === "holds" ? { ...together, kind: "holds" } : first;
    }
    if (together.kind !== "violated" || checks.length === 1) return together;
    // Apalache numbers the conjuncts of invariants and names none, so the one at fault is found by asking of each.
    for (const check of checks) {
      const alone = await this.run(obligation, [check], together.trace.length);
      if (alone.kind !== "holds" && alone.kind !== "ends") return alone;
    }
    return { kind: "undecided", cause: "it found a violation of the properties together and of none alone" };
  }

  private run(obligation: Obligation, checks: readonly Check[], within: number = Infinity): Promise<RunOutcome> {
    const { spec, plan } = obligation;
    const steps = Math.min(within, this.length ?? plan.length);
    const invariants = checks.length === 0 ? [] : [`--inv=${checks.map(({ operator }) => operator).join(",")}`];
    const flags = ["--config=Run.cfg", ...invariants, `--length=${steps}`, "--no-deadlock", "--out-dir=out"];
    const command = [...this.launcher, "check", ...flags];
    return runExternal(
      { spec, configuration: configurationText(plan, []), command, timeoutSeconds: this.timeoutSeconds },
      (result, folder): RunOutcome => {
        const [check] = checks;
        const outcome = /The outcome is: (\w+)/.exec(result.output)?.[1];
        // A deadlock has the exit code of a violation, and is none.
        if (result.exitCode === exitCodes.violation && outcome === "Error" && check) {
          return violation(check, folder, spec.declared("variable"));
        }
        if (result.exitCode !== exitCodes.holds) return failure(result);
        if (outcome === "ExecutionsTooShort") return { kind: "ends", extent: { steps } };
        return outcome === "NoError" ? { kind: "holds", extent: { steps } } : failure(result);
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
  const { exitCode, output } = result;
  // A missing annotation and a fault in TLA+ text share their code with a crash, and only the log tells them apart.
  const says = (pattern: RegExp): boolean => exitCode === exitCodes.other && pattern.test(output);
  if (exitCode === exitCodes.types || says(/Typing input error|(?:error|Error) in (?:the type )?annotation/))
    return {
      kind: "undecided",
      cause: `it needs a fitting @type annotation on every constant and variable (${report})`,
    };
  if (exitCode === exitCodes.syntax || says(/Parsing error/))
    return { kind: "error", cause: `The spec does not parse: ${report}` };
  if (exitCode === exitCodes.unsupported)
    return { kind: "undecided", cause: `it does not support the spec (${report})` };
  return endedWithoutVerdict(result);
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
