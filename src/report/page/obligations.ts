import {
  type CodeParameter,
  type CounterexampleStep,
  type Mismatch,
  type ObligationResult,
  whatWasChecked,
} from "../../model/obligations.js";
import { type Content, html } from "./dom.js";
import { isForPaper } from "./paper.js";
import { badge, longList, place, quiet, row, sentence, table, tag } from "./parts.js";

export function obligationItem(obligation: ObligationResult): Content {
  const { status, pattern, target, refines, detail, engine, counterexample, parameters, driver, traces } = obligation;
  // The obligation's own detail is that of its worst part.
  const other = (text: string): Content => text !== detail && quiet(sentence(text));
  return [
    row(badge(status), `${pattern} on ${target}`, place({ file: refines }), engine !== "none" && tag(engine)),
    html("p", {}, sentence(detail)),
    html("p", {}, heldToSpec(obligation)),
    longList("parameters", parameters ?? [], parameterItem),
    driver && [
      row(
        badge(driver.status),
        tag("driver"),
        place({ file: driver.file }),
        driver.recorded && tag("from its last run"),
      ),
      other(driver.detail),
      driver.mismatch && mismatchOf(driver.mismatch, "In the code"),
    ],
    counterexample && run(counterexample),
    traces && [
      row(badge(traces.status), tag("traces"), place(traces.location ?? { file: traces.glob })),
      other(traces.detail),
      traces.mismatch && mismatchOf(traces.mismatch, "In the trace"),
    ],
  ];
}

export function heldToSpec(obligation: ObligationResult): HTMLElement {
  return html("span", { class: obligation.checked === "code" ? "quiet" : "caution" }, whatWasChecked(obligation));
}

function parameterItem({ name, value, code }: CodeParameter): Content {
  return quiet(html("code", {}, `${name} = ${value}`), " is read from ", html("code", {}, code));
}

/** What was observed, above each step that the spec allowed there, with the values that differ set apart. */
function mismatchOf({ observed, allowed }: Mismatch, source: string): HTMLElement {
  return states("Mismatch", [
    { label: source, state: observed, marked: [...new Set(allowed.flatMap(({ differs }) => differs))] },
    ...allowed.map(({ action, state, differs }) => ({ label: `Expected after ${action}`, state, marked: differs })),
  ]);
}

/** Every variable at every step, with the values that changed set apart. */
function run(steps: readonly CounterexampleStep[]): HTMLElement {
  return states(
    "Step",
    steps.map(({ action, state }, index) => ({
      label: `${index} ${index === 0 ? "Init" : (action ?? "")}`,
      state,
      marked: Object.keys(state).filter((name) => index > 0 && steps[index - 1]?.state[name] !== state[name]),
    })),
  );
}

interface LabelledState extends Pick<CounterexampleStep, "state"> {
  readonly label: string;
  readonly marked: readonly string[];
}

/** A table on the screen. On paper, which is narrower than many variables, a paragraph for each state. */
function states(heading: string, rows: readonly LabelledState[]): HTMLElement {
  const variables = [...new Set(rows.flatMap(({ state }) => Object.keys(state)))];
  const valueIn = ({ state, marked }: LabelledState, name: string): Content =>
    html(marked.includes(name) ? "mark" : "span", {}, state[name]);
  const content = isForPaper()
    ? rows.map((it) =>
        row(
          html("strong", {}, it.label),
          Object.keys(it.state).map((name) => html("span", {}, `${name} = `, valueIn(it, name))),
        ),
      )
    : table(
        [heading, ...variables],
        rows.map((it) => [it.label, ...variables.map((name) => valueIn(it, name))]),
      );
  return html("div", { class: "steps" }, content);
}
