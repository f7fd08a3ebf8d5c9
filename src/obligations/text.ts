import { formatPlace } from "../model/location.js";
import type {
  CompiledObligation,
  CounterexampleStep,
  Mismatch,
  ObligationResult,
  ObligationStatus,
  Refinement,
} from "../model/obligations.js";
import { whatWasChecked } from "../model/obligations.js";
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
    obligations.flatMap((result) => {
      const { status, engine, detail, driver, traces, location } = result;
      const passed = [driver, traces].flatMap((part) => (part?.status === "pass" ? [part.detail] : []));
      const tables = tablesOf(result);
      const lines = [
        oneLine(detail) + (engine === "none" ? "" : paint("dim", ` [${engine}]`)),
        ...passed.map(oneLine),
        paint("dim", oneLine(whatWasChecked(result))),
        ...(status === "pass" ? [] : [paint("dim", `claimed at ${formatPlace(location)}`)]),
        ...(tables.length > 0 ? [...tables, ""] : []),
      ];
      return [
        paint(colours[status], status.padEnd(margin.length)) + title(result),
        ...lines.map((line) => line && margin + line),
      ];
    }),
  );
}

/** All that there is to say of an obligation, for an output that has one text for it. */
export function explanation(result: ObligationResult): string {
  return [result.detail, whatWasChecked(result), ...tablesOf(result)].join("\n");
}

/** Each after an empty line. */
function tablesOf({ counterexample, driver, traces }: ObligationResult): string[] {
  const tables = [
    counterexample && counterexampleTable(counterexample, driver?.run !== undefined),
    driver?.mismatch && mismatchTable(driver.mismatch, "In the code"),
    traces?.mismatch && mismatchTable(traces.mismatch, "In the trace"),
  ];
  return tables.flatMap((table) => (table ? ["", ...table] : []));
}

/** A row for each observed variable, and a column for each of the nearest steps that the spec allows. */
function mismatchTable({ observed, allowed }: Mismatch, source: string): string[] {
  const shown = allowed.slice(0, 3);
  const rows = Object.entries(observed).map(([name, value]) => [
    name,
    value,
    ...shown.map(({ state, differs }) => `${state[name]}${differs.includes(name) ? " *" : ""}`),
  ]);
  const heading = ["Variable", source, ...shown.map(({ action }) => `Expected after ${action}`)];
  return rows.length > 0 ? columns([heading, ...rows]) : [];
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

/** A table with the whole first state, and then for each step only what changed. `joinRepeats` gives a long wait one row. */
export function counterexampleTable(steps: readonly CounterexampleStep[], joinRepeats: boolean = false): string[] {
  const rows = stretchesOf(steps, joinRepeats).map(([first, last]) => {
    const { action, state = {} } = steps[last] ?? {};
    const before = steps[first - 1]?.state;
    const changes = Object.entries(state)
      .filter(([name, value]) => before?.[name] !== value)
      .map(([name, value]) => (before ? `${name}: ${before[name]} -> ${value}` : `${name} = ${value}`));
    const [change = "nothing", ...others] = changes;
    return [
      [first === last ? String(first) : `${first}-${last}`, before ? (action ?? "") : "Init", change],
      ...others.map((change) => ["", "", change]),
    ];
  });
  const hidden = rows.length - 2 * stepsAtEachEnd;
  if (hidden > 1)
    rows.splice(stepsAtEachEnd, hidden, [["…", "", `${counted(hidden, "step")} more, which --json lists`]]);
  return columns([["Step", "Action", "What changed"], ...rows.flat()]);
}

/** The first and last index of each row. Five or more steps of one action are joined, but never the final step. */
function stretchesOf(steps: readonly CounterexampleStep[], joinRepeats: boolean): [first: number, last: number][] {
  const stretches: [number, number][] = [];
  for (let first = 0, last = 0; first < steps.length; first = ++last) {
    while (joinRepeats && last + 2 < steps.length && steps[last + 1]?.action === steps[first]?.action) last++;
    if (last - first < 4) last = first;
    stretches.push([first, last]);
  }
  return stretches;
}
