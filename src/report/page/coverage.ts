import type { Coverage, TracedRequirement } from "../../model/traceability.js";
import { inTreeOrder, type Nested } from "../../model/tree.js";
import { gapsOf } from "../../output/verdicts.js";
import type { RequirementsData } from "../report-data.js";
import { button, type Content, html } from "./dom.js";
import { linkTo, longList, mark, scroller, section } from "./parts.js";

export function coverageSection(data: RequirementsData): HTMLElement {
  const { coverage, solutions } = data.traceability;
  const known = (name: string): boolean =>
    Object.hasOwn(data.verification.requirements, name) || Object.hasOwn(data.verification.testCases, name);
  const gaps = gapsOf(data.traceability).map(([heading, names]) => [
    html("h4", {}, `${heading} (${names.length})`),
    longList("inline", names, (name) => (known(name) ? linkTo(name) : html("code", {}, name))),
  ]);
  const shares: [string, Coverage][] = [
    ["Requirements", coverage.requirements],
    ["Named code", coverage.code],
    ...solutions.map((solution): [string, Coverage] => [[solution.id, solution.title].join(" "), solution.coverage]),
  ];
  return section(
    "Coverage",
    html(
      "div",
      { class: "pair" },
      html(
        "div",
        { class: "card padded" },
        html("h3", {}, "Covered by a test case"),
        longList(
          "shares",
          shares.filter(([, { total }]) => total > 0),
          share,
        ),
      ),
      html(
        "div",
        { class: "card padded" },
        html("h3", {}, "Gaps"),
        gaps.length > 0 ? gaps : html("p", { class: "quiet" }, "There are none."),
      ),
    ),
    matrix(data),
  );
}

function share([label, { covered, total }]: [string, Coverage]): Content {
  return [
    html("span", {}, label),
    html("progress", { value: covered, max: total, "aria-label": label }),
    html("span", { class: "quiet" }, `${covered} of ${total}`),
  ];
}

const rowsPerPage = 25;

/** A page at a time, with a column for each test case of that page: the whole grid would be the square of the model. */
function matrix(data: RequirementsData): HTMLElement {
  const rows = inTreeOrder(data.traceability.requirements);
  const grid = scroller(undefined);
  const position = html("span", { class: "quiet", role: "status" });
  const [previous, next] = [
    button("Previous", () => show(first - rowsPerPage)),
    button("Next", () => show(first + rowsPerPage)),
  ];
  let first = 0;
  function show(start: number): void {
    first = start;
    const page = rows.slice(first, first + rowsPerPage);
    grid.replaceChildren(matrixPage(page, data));
    position.textContent = `Requirements ${first + 1} to ${first + page.length} of ${rows.length}`;
    previous.disabled = first === 0;
    next.disabled = first + rowsPerPage >= rows.length;
  }
  show(0);
  return html(
    "div",
    { class: "card padded" },
    html("h3", {}, "Requirements by test case"),
    html(
      "p",
      { class: "quiet" },
      "A mark is the status of a test case that verifies the requirement. A dot is one that verifies a descendant.",
    ),
    grid,
    rows.length > rowsPerPage && html("div", { class: "controls" }, previous, next, position),
  );
}

function matrixPage(page: readonly Nested<TracedRequirement>[], { verification }: RequirementsData): HTMLElement {
  const columns = page.flatMap(({ item }) => item.ownTestCaseIds);
  const body = page.map(({ item, depth }) => {
    const [own, all] = [new Set(item.ownTestCaseIds), new Set(item.testCaseIds)];
    const cells = columns.map((id) => {
      const status = verification.testCases[id]?.status ?? "";
      if (own.has(id)) return html("td", { "aria-label": status.toLowerCase() }, mark(status));
      return all.has(id) ? html("td", { "aria-label": "through a descendant" }, "•") : html("td");
    });
    return html(
      "tr",
      {},
      html("th", { scope: "row", style: `--depth:${Math.min(depth, 6)}` }, linkTo(item.id), " ", item.title),
      cells,
    );
  });
  const head = html(
    "tr",
    {},
    html("td"),
    columns.map((id) => html("th", { scope: "col" }, linkTo(id))),
  );
  return html("table", { class: "matrix" }, html("thead", {}, head), html("tbody", {}, body));
}
