import type { CommandResult } from "../../host/commands.js";
import type { CounterexampleStep } from "../../model/obligations.js";
import { type Check, configurationText, type Obligation } from "../obligation.js";
import type { Spec } from "../tla/spec.js";
import { type Engine, falseAssumption, type SearchOutcome } from "./engine.js";
import { condensed, endedWithoutVerdict, runExternal } from "./external.js";

/** One worker, which is TLC's default, makes the counterexample a shortest one and the same every time. */
const flags: readonly string[] = ["-tool", "-metadir", "states", "-config", "Run.cfg"];

export class TlcEngine implements Engine {
  readonly name = "tlc";

  constructor(
    private readonly launcher: readonly string[],
    private readonly timeoutSeconds: number,
  ) {}

  search({ spec, plan }: Obligation, checks: readonly Check[]): Promise<SearchOutcome> {
    const { launcher, timeoutSeconds } = this;
    return runExternal(
      { spec, configuration: configurationText(plan, checks), command: [...launcher, ...flags], timeoutSeconds },
      (result) => readTlcOutput(result, checks, spec),
    );
  }
}

interface Message {
  readonly code: number;
  readonly isError: boolean;
  readonly text: string;
}

/** From TLC's `tlc2.output.EC`. */
const codes = {
  outOfResources: [1001, 1002, 1003, 1005],
  falseAssumption: 2104,
  violatedInitially: 2107,
  violated: [2107, 2110, 2112],
  success: 2193,
  totals: 2199,
  state: 2217,
  parseFailed: 3002,
} as const;

/** What a run with `-tool` says. Only its own word that it finished, with exit code 0, counts as holding. */
export function readTlcOutput(
  result: Pick<CommandResult, "exitCode" | "ending" | "output">,
  checks: readonly Check[],
  spec: Spec,
): SearchOutcome {
  const fileOf = (module: string): string => spec.modules.get(module)?.file ?? `${module}.tla`;
  const output = result.output.replaceAll("\r\n", "\n");
  const messages = [...output.matchAll(/^@!@!@STARTMSG (\d+):(\d) @!@!@\n(.*?)^@!@!@ENDMSG/gms)].map(
    ([, code, severity, text = ""]): Message => ({ code: Number(code), isError: severity === "1", text }),
  );
  const find = (code: number): Message | undefined => messages.findLast((message) => message.code === code);
  const failure = messages.find(({ isError }) => isError);
  if (!failure) {
    const states = /([\d,]+) distinct states? found/.exec(find(codes.totals)?.text ?? "")?.[1];
    if (result.exitCode !== 0 || !find(codes.success) || !states) return endedWithoutVerdict(result);
    return { kind: "holds", extent: { states: Number(states.replaceAll(",", "")) } };
  }

  const named = /^(?:Invariant|Action property) (\w+) is violated/.exec(failure.text)?.[1];
  const check = checks.find(({ operator, always = operator }) => always === named);
  if (check && codes.violated.some((code) => code === failure.code)) {
    const states =
      failure.code === codes.violatedInitially ? [failure] : messages.filter(({ code }) => code === codes.state);
    return { kind: "violated", check, trace: states.map(({ text }) => stepOf(text, spec.declared("variable"))) };
  }
  if (codes.outOfResources.some((code) => code === failure.code))
    return { kind: "undecided", cause: condensed(failure.text) };

  const placed = (text: string): string =>
    condensed(text).replace(
      /line (\d+), col (\d+) to line \d+, col \d+ of module (\w+)/g,
      (_, line, column, module) => `${fileOf(module)}:${line}:${column}`,
    );
  if (failure.code === codes.falseAssumption) {
    const [, line, column, module = ""] = /line (\d+), col (\d+) .* of module (\w+)/.exec(failure.text) ?? [];
    return falseAssumption(spec, { file: fileOf(module), line: Number(line), column: Number(column) });
  }
  if (failure.code !== codes.parseFailed)
    return { kind: "error", cause: `The spec does not evaluate: ${placed(failure.text)}` };
  return { kind: "error", cause: `The spec does not parse: ${placed(parserReport(output, fileOf))}` };
}

/** The parser writes outside TLC's messages, among lines of progress. */
function parserReport(output: string, fileOf: (module: string) => string): string {
  const [, syntax, module] =
    /\*\*\*Parse Error\*\*\*(.*?)Residual stack.*?Could not parse module (\w+)/s.exec(output) ?? [];
  if (syntax && module) return `${fileOf(module)}: ${syntax}`;
  const report = /STARTMSG 2220.*?ENDMSG 2220 @!@!@(.*?)@!@!@/s.exec(output)?.[1] ?? "";
  return report.replace(/^(Parsing file|Semantic processing|Linting|Semantic errors|\*\*\* Errors).*/gm, "");
}

/** A heading, then `/\ name = value` for each variable; with one variable there is no bullet. Long values wrap. */
function stepOf(text: string, variables: readonly string[]): CounterexampleStep {
  const action = /^\d+: <(\w+)(?:\(.*\))? line /.exec(text)?.[1];
  const values = new Map(
    [...text.matchAll(/^(?:\/\\ )?(\w+) = (.*(?:\n[ \t].*)*)/gm)].map(([, name, value = ""]) => [
      name,
      value.replace(/\n\s*/g, " "),
    ]),
  );
  const state = Object.fromEntries(variables.map((name) => [name, values.get(name) ?? ""]));
  return { ...(action && !text.startsWith("1:") && { action }), state };
}
