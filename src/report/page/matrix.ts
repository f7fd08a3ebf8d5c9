import type { TracedRequirement } from "../../model/traceability.js";
import type { Nested } from "../../model/tree.js";
import type { RequirementsData } from "../report-data.js";
import { append, button, type Content, html } from "./dom.js";
import type { Changeable } from "./navigation.js";
import { outline } from "./outline.js";
import { isForPaper } from "./paper.js";
import { linkTo, mark, quiet, scroller, words } from "./parts.js";

const rowsPerPage = 25;
const columnsOnPaper = 15;

type Rows = readonly Nested<TracedRequirement>[];

/** A page at a time, with a column for each test case of that page: the whole grid would be the square of the model. */
export class Matrix implements Changeable<number> {
  readonly element: HTMLElement;
  private readonly pages: readonly Rows[];
  private readonly grid = scroller(undefined);
  private readonly position = html("span", { class: "quiet", role: "status" });
  private readonly previous = button("Previous", () => this.restore(this.page - 1));
  private readonly next = button("Next", () => this.restore(this.page + 1));
  private page = 0;

  constructor(private readonly data: RequirementsData) {
    this.pages = inPieces(outline(data.traceability.requirements), rowsPerPage);
    this.element = html(
      "div",
      { class: "card padded", "data-landmark": "matrix" },
      html("h3", {}, "Requirements by test case"),
      quiet(
        "A test case of the requirement itself has a tick if it is verified, a cross if it is failing, and else a “!”. ",
        "One of a descendant has a dot.",
      ),
      this.pages.length > 1 && html("div", { class: "controls" }, this.previous, this.next, this.position),
      this.grid,
    );
    if (isForPaper())
      append(
        this.grid,
        this.pages.map((rows) => this.sheets(rows)),
      );
    else this.restore(0);
  }

  view(): number {
    return this.page;
  }

  restore(page: number): void {
    this.page = Math.max(0, Math.min(page, this.pages.length - 1));
    const rows = this.pages[this.page] ?? [];
    this.grid.replaceChildren(this.table(rows, columnsOf(rows)));
    this.position.textContent = `Page ${this.page + 1} of ${this.pages.length}`;
    // A button that is disabled outright would drop the keyboard's focus.
    this.previous.ariaDisabled = String(this.page === 0);
    this.next.ariaDisabled = String(this.page === this.pages.length - 1);
  }

  /** Paper cannot scroll, so further columns go into further tables, with the rows that have a mark in them. */
  private sheets(rows: Rows): Content {
    const [first = [], ...rest] = inPieces(columnsOf(rows), columnsOnPaper);
    const marked = (columns: readonly string[]): Rows =>
      rows.filter(({ item }) => [...item.ownTestCaseIds, ...item.testCaseIds].some((id) => columns.includes(id)));
    return [this.table(rows, first), rest.map((columns) => this.table(marked(columns), columns))];
  }

  private table(rows: Rows, columns: readonly string[]): HTMLElement {
    const body = rows.map(({ item, depth }) => {
      const [own, all] = [new Set(item.ownTestCaseIds), new Set(item.testCaseIds)];
      const cells = columns.map((id) => {
        const status = this.data.verification.testCases[id]?.status ?? "";
        if (own.has(id)) return html("td", { "aria-label": status.toLowerCase() }, mark(status));
        return all.has(id) ? html("td", { "aria-label": "through a descendant" }, "•") : html("td");
      });
      const style = `--depth:${Math.min(depth, 6)}`;
      return html(
        "tr",
        {},
        html("th", { scope: "row", style }, linkTo(item.id), " ", words(item.title)),
        covered(item),
        cells,
      );
    });
    const head = html(
      "tr",
      {},
      ["Requirement", "Covered"].map((heading) => html("th", { scope: "col", class: "named" }, heading)),
      columns.map((id) => html("th", { scope: "col" }, linkTo(id))),
    );
    return html("table", { class: "matrix" }, html("thead", {}, head), html("tbody", {}, body));
  }
}

/** A parent's test cases may all be on other pages, so each row says in words whether it has any. */
function covered({ ownTestCaseIds, testCaseIds }: TracedRequirement): HTMLElement {
  if (testCaseIds.length === 0) return html("td", { class: "covered gap" }, "no");
  return html("td", { class: "covered" }, ownTestCaseIds.length > 0 ? "directly" : "by its children");
}

function columnsOf(rows: Rows): string[] {
  return [...new Set(rows.flatMap(({ item }) => item.ownTestCaseIds))];
}

function inPieces<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
