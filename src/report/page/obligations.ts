import type { CounterexampleStep, ObligationResult } from "../../model/obligations.js";
import { type Content, html } from "./dom.js";
import { isForPaper } from "./paper.js";
import { badge, place, quiet, row, table, tag } from "./parts.js";

export function obligationItem(obligation: ObligationResult): Content {
  const { status, pattern, target, refines, detail, engine, counterexample } = obligation;
  return [
    row(badge(status), `${pattern} on ${target}`, place({ file: refines }), engine !== "none" && tag(engine)),
    quiet(detail),
    counterexample && run(counterexample),
  ];
}

/** Every variable at every step, with the values that changed set apart. A table of them is wider than paper. */
function run(steps: readonly CounterexampleStep[]): HTMLElement {
  const variables = [...new Set(steps.flatMap(({ state }) => Object.keys(state)))];
  const rows = steps.map(({ action, state }, index) => ({
    step: `${index} ${index === 0 ? "Init" : (action ?? "")}`,
    values: variables.map((name) =>
      html(steps[index - 1]?.state[name] === state[name] || index === 0 ? "span" : "mark", {}, state[name]),
    ),
  }));
  const content = isForPaper()
    ? rows.map(({ step, values }) =>
        row(
          html("strong", {}, step),
          values.map((value, at) => html("span", {}, `${variables[at]} = `, value)),
        ),
      )
    : table(
        ["Step", ...variables],
        rows.map(({ step, values }) => [step, ...values]),
      );
  return html("div", { class: "steps" }, content);
}
