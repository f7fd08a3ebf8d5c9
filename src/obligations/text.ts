import { formatPlace } from "../model/location.js";
import type {
  CompiledObligation,
  CounterexampleStep,
  ObligationResult,
  ObligationStatus,
  Refinement,
} from "../model/obligations.js";
import { counted } from "../model/wording.js";
import { type Colour, columns, linesOf, oneLine, type Paint } from "../output/text.js";

const colours: Readonly<Record<ObligationStatus, Colour>> = {
  pass: "green",
  fail: "red",
  error: "red",
  skipped: "yellow",
};
const margin = " ".repeat("skipped ".length);

export function renderObligations(obligations: readonly ObligationResult[], paint: Paint): string {
  return linesOf(
    obligations.flatMap(({ status, engine, detail, counterexample, ...refinement }) => [
      `${paint(colours[status], status.padEnd(margin.length))}${title(refinement)}`,
      `${margin}${oneLine(detail)}${engine === "none" ? "" : paint("dim", ` [${engine}]`)}`,
      ...(status === "pass" ? [] : [`${margin}${paint("dim", `claimed at ${formatPlace(refinement.location)}`)}`]),
      ...(counterexample ? ["", ...counterexampleTable(counterexample).map((row) => margin + row), ""] : []),
    ]),
  );
}

export function renderObligationTotals(obligations: readonly ObligationResult[]): string {
  const totals = Object.keys(colours).flatMap((status) => {
    const { length } = obligations.filter((obligation) => obligation.status === status);
    return length === 0 ? [] : [`${length} ${status}`];
  });
  return `${counted(obligations.length, "obligation")}${totals.length > 0 ? ": " : ""}${totals.join(", ")}\n`;
}

export function renderCompiled(obligations: readonly CompiledObligation[], output: string, paint: Paint): string {
  const written = obligations.filter(({ module }) => module !== undefined).length;
  return linesOf([
    ...obligations.flatMap(({ module, problem = "", ...refinement }) => [
      `${module ? paint("green", "wrote".padEnd(margin.length)) : paint("red", "error".padEnd(margin.length))}${title(refinement)}`,
      margin + oneLine(module ?? problem),
    ]),
    `${counted(written, "obligation")} compiled to ${output}`,
  ]);
}

function title({ concern, pattern, target, refines }: Refinement): string {
  return oneLine(`${concern}: ${pattern} on ${target} (${refines})`);
}

/** A longer trace shows this many steps at each end. */
const stepsAtEachEnd = 20;

/** A table with the whole first state, and then for each step only what changed. */
export function counterexampleTable(steps: readonly CounterexampleStep[]): string[] {
  const rows = steps.map(({ action, state }, index) => {
    const before = steps[index - 1]?.state;
    const changes = Object.entries(state)
      .filter(([name, value]) => before?.[name] !== value)
      .map(([name, value]) => (before ? `${name}: ${before[name]} -> ${value}` : `${name} = ${value}`));
    const [first = "nothing", ...others] = changes;
    return [[String(index), before ? (action ?? "") : "Init", first], ...others.map((change) => ["", "", change])];
  });
  const hidden = rows.length - 2 * stepsAtEachEnd;
  if (hidden > 1)
    rows.splice(stepsAtEachEnd, hidden, [["…", "", `${counted(hidden, "step")} more, which --json lists`]]);
  return columns([["Step", "Action", "What changed"], ...rows.flat()]);
}
