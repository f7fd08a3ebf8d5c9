import type { ApplicationResult, ConcernResult, IntentReport, Violation } from "../../model/architecture.js";
import type { CounterexampleStep, ObligationResult } from "../../model/obligations.js";
import { type Content, html } from "./dom.js";
import { graphFigure } from "./graph.js";
import { badge, longList, place, section, table, tag } from "./parts.js";

export function architectureSection(report: IntentReport): HTMLElement {
  const concerns = report.concerns.toSorted((a, b) => Number(a.status === "pass") - Number(b.status === "pass"));
  return section(
    "Architecture",
    html(
      "div",
      { class: "pair" },
      report.graph && graphFigure(report.graph),
      html(
        "div",
        {},
        concerns.map((concern) => concernCard(concern, report)),
      ),
    ),
  );
}

function concernCard(concern: ConcernResult, report: IntentReport): HTMLElement {
  const { name, status, decidedBecause, rejectedAlternatives, revisitWhen, constraints, applications } = concern;
  const violations = report.violations.filter((violation) => violation.concern === name);
  const blindSpots = report.blindSpots.filter(({ concerns }) => concerns.includes(name));
  const obligations = report.obligations.filter((obligation) => obligation.concern === name);
  const isDue = (reason: string): boolean =>
    report.revisit.some((due) => due.concern === name && due.reason === reason);
  const part = <Item>(
    heading: string,
    className: string,
    items: readonly Item[],
    show: (item: Item) => Content,
  ): Content => items.length > 0 && [html("h4", {}, heading), longList(className, items, show)];
  return html(
    "article",
    { class: "card padded concern" },
    html("h3", {}, name, badge(status)),
    place(concern.location),
    part("Decided because", "reasons", decidedBecause, (reason) => reason),
    part("Violations", "problems", violations, violationItem),
    part("Not followed", "problems", blindSpots, ({ message, location }) => [place(location), html("p", {}, message)]),
    part("Rules", "plain", constraints, (constraint) => [
      html("p", { class: "row" }, badge(constraint.status), constraint.name),
      html(
        "ul",
        { class: "rules" },
        constraint.rules.map(({ text, inWords }) => html("li", { title: inWords }, html("code", {}, text))),
      ),
    ]),
    part("Obligations", "plain", obligations, obligationItem),
    part(
      "Patterns",
      "plain",
      applications.filter(
        (application) => !obligations.some(({ location }) => location.line === application.location.line),
      ),
      undecided,
    ),
    part("Rejected", "reasons", rejectedAlternatives, (alternative) => [
      html("code", {}, alternative.name),
      " ",
      alternative.reason,
    ]),
    part("Revisit when", "reasons", revisitWhen, (reason) => [
      reason,
      " ",
      isDue(reason) && tag("due now", "doubtful"),
    ]),
  );
}

function violationItem(violation: Violation): Content {
  const { message, sourceLine, chain, nextStep } = violation;
  return [
    place(violation),
    html("p", {}, message),
    sourceLine !== undefined && html("pre", { tabindex: 0 }, sourceLine.trim()),
    chain.length > 1 &&
      html(
        "p",
        { class: "chain" },
        chain.map((link) => ["→ ", place(link), " "]),
      ),
    html("p", { class: "quiet" }, nextStep),
  ];
}

function undecided({ pattern, target, targetExists }: ApplicationResult): Content {
  return `${pattern} on ${target}: ${targetExists ? "only the target's existence was checked" : "the target does not exist"}.`;
}

function obligationItem({
  status,
  pattern,
  target,
  refines,
  detail,
  engine,
  counterexample,
}: ObligationResult): Content {
  return [
    html(
      "p",
      { class: "row" },
      badge(status),
      `${pattern} on ${target}`,
      place({ file: refines }),
      engine !== "none" && tag(engine),
    ),
    html("p", { class: "quiet" }, detail),
    counterexample && stepTable(counterexample),
  ];
}

/** Every variable at every step, with the values that changed set apart. */
function stepTable(steps: readonly CounterexampleStep[]): HTMLElement {
  const variables = Object.keys(steps[0]?.state ?? {});
  const rows = steps.map(({ action, state }, index) => [
    `${index} ${index === 0 ? "Init" : (action ?? "")}`,
    ...variables.map((name) =>
      html(steps[index - 1]?.state[name] === state[name] || index === 0 ? "span" : "mark", {}, state[name]),
    ),
  ]);
  return html("div", { class: "steps" }, table(["Step", ...variables], rows));
}
