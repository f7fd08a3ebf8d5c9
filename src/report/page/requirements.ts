import type { Verdict } from "../../model/verification.js";
import { counted } from "../../model/wording.js";
import type { RequirementsData } from "../report-data.js";
import { countsByVerdict } from "./answer.js";
import { append, button, html } from "./dom.js";
import { mark, section } from "./parts.js";
import { type RequirementRow, requirementRows, searchable } from "./requirement-tree.js";

/** Laying out thousands of rows takes seconds, so the list holds a stretch of them, which grows on request. */
const stretch = 200;

/** The requirement tree, with the means to search it, filter it and link into it. */
export class RequirementsSection {
  readonly element: HTMLElement;
  private readonly rows: readonly RequirementRow[];
  private readonly search = html("input", {
    type: "search",
    placeholder: "Search titles, ids, tests, messages  ( / )",
    "aria-label": "Search requirements",
  });
  private readonly count = html("p", { class: "quiet", role: "status" });
  private readonly filters = new Map<Verdict, HTMLButtonElement>();
  private readonly list = html("ul", { class: "tree card" });
  private readonly earlier = button("", () => this.show(this.first - stretch, this.end), { class: "more" });
  private readonly later = button("", () => this.show(this.first, this.end + stretch), { class: "more" });
  /** What the filters leave, and the part of it that is in the list. */
  private remaining: { readonly row: RequirementRow; readonly matched: boolean }[] = [];
  private first = 0;
  private end = 0;

  constructor(data: RequirementsData) {
    this.rows = requirementRows(data);
    for (const [verdict, count] of countsByVerdict(data.verification.summary)) {
      const label = [mark(verdict), `${verdict.toLowerCase()} ${count}`];
      this.filters.set(
        verdict,
        button(label, () => this.toggle(verdict), { "aria-pressed": "false", disabled: count === 0 }),
      );
    }
    this.element = section(
      "Requirements",
      html(
        "div",
        { class: "controls" },
        this.search,
        html("div", { role: "group", "aria-label": "Filter by verdict" }, [...this.filters.values()]),
      ),
      this.earlier,
      this.list,
      this.later,
      this.count,
    );
    this.applyFilters();
    this.search.addEventListener("input", () => this.applyFilters());
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === this.search) return;
      event.preventDefault();
      this.search.focus();
    });
    addEventListener("beforeprint", () => {
      for (const { row } of this.remaining) if (row.fallsShort) row.open();
      this.show(0, this.remaining.length);
    });
  }

  /** Opens a requirement, or the one that a test case verifies, whatever the filters were hiding. */
  reveal(id: string): void {
    const row =
      this.rows.find(({ detail }) => detail.requirement.id === id) ??
      this.rows.find(({ detail }) => detail.testCases.some((testCase) => testCase.id === id));
    if (!row) return;
    const position = (): number => this.remaining.findIndex((entry) => entry.row === row);
    if (position() < 0) {
      this.search.value = "";
      for (const filter of this.filters.values()) filter.ariaPressed = "false";
      this.applyFilters();
    }
    const at = position();
    if (at < this.first || at >= this.end) this.show(at - stretch / 2, at + stretch / 2);
    row.open();
    row.focus();
  }

  private toggle(verdict: Verdict): void {
    const filter = this.filters.get(verdict);
    if (filter) filter.ariaPressed = String(filter.ariaPressed !== "true");
    this.applyFilters();
  }

  /** The ancestors of a match stay, dimmed, so that it keeps its place in the tree. */
  private applyFilters(): void {
    const words = searchable(this.search.value).split(/\s+/).filter(Boolean);
    const verdicts = [...this.filters].flatMap(([verdict, { ariaPressed }]) =>
      ariaPressed === "true" ? [verdict] : [],
    );
    const ancestors = new Set<string | undefined>();
    this.remaining = this.rows
      .toReversed()
      .flatMap((row) => {
        const { id, parent, verdict } = row.detail.requirement;
        const matched = (verdicts.length === 0 || verdicts.includes(verdict)) && row.mentions(words);
        if (!matched && !ancestors.has(id)) return [];
        ancestors.add(parent);
        return { row, matched };
      })
      .reverse();
    const matches = this.remaining.filter(({ matched }) => matched).length;
    this.count.textContent =
      matches === this.rows.length ? "" : `Found ${matches} of ${counted(this.rows.length, "requirement")}.`;
    this.show(0, stretch);
  }

  private show(first: number, end: number): void {
    [this.first, this.end] = [Math.max(0, first), Math.min(this.remaining.length, end)];
    this.list.replaceChildren();
    append(
      this.list,
      this.remaining.slice(this.first, this.end).map(({ row, matched }) => row.item(!matched)),
    );
    this.earlier.hidden = this.first === 0;
    this.earlier.textContent = `Show earlier (${this.first} above)`;
    this.later.hidden = this.end === this.remaining.length;
    this.later.textContent = `Show more (${this.remaining.length - this.end} left)`;
  }
}
