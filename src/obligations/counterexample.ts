import type { CounterexampleStep } from "../model/obligations.js";
import { counted } from "../model/wording.js";
import { columns } from "../output/text.js";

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
