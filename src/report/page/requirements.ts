import type { IntentReport } from "../../model/architecture.js";
import { counted } from "../../model/wording.js";
import type { RequirementsData } from "../report-data.js";
import { append, button, html } from "./dom.js";
import { EvidenceView } from "./evidence.js";
import { type Choice, everything, Filters } from "./filters.js";
import type { Changeable } from "./navigation.js";
import { isForPaper } from "./paper.js";
import { section } from "./parts.js";
import { type RequirementRow, requirementRows } from "./requirement-row.js";

/** Laying out thousands of rows takes seconds, so the list holds a stretch of them, which grows on request. */
const stretch = 200;
const mostOpenAtFirst = 20;

interface TreeView {
  readonly choice: Choice;
  readonly first: number;
  readonly end: number;
  readonly open: readonly string[];
}

/** The requirement tree, with the means to search it, filter it and link into it. */
export class RequirementsSection implements Changeable<TreeView> {
  readonly element: HTMLElement;
  readonly filters: Filters;
  private readonly rows: readonly RequirementRow[];
  private readonly total: number;
  private readonly count = html("p", { class: "count quiet", role: "status" });
  private readonly list = html("ul", { class: "tree card" });
  private readonly earlier = button("", () => this.grow(this.first - 1, this.first - stretch, this.end), {
    class: "more",
  });
  private readonly later = button("", () => this.grow(this.end, this.first, this.end + stretch), { class: "more" });
  /** What the filters leave, and the part of it that is in the list. */
  private remaining: { readonly row: RequirementRow; readonly matched: boolean }[] = [];
  private first = 0;
  private end = 0;

  constructor(data: RequirementsData, architecture: IntentReport | undefined) {
    this.rows = requirementRows(data, new EvidenceView(data, architecture));
    this.total = data.verification.summary.total;
    this.filters = new Filters(data, () => this.applyFilters());
    this.element = section("Requirements", this.filters.element, this.count, this.earlier, this.list, this.later);
    const homes = this.rows.filter(({ isHome }) => isHome);
    const open = isForPaper() ? homes : homes.filter(({ fallsShort }) => fallsShort).slice(0, mostOpenAtFirst);
    for (const row of open) row.open = true;
    this.applyFilters(0, isForPaper() ? this.rows.length : stretch);
  }

  view(): TreeView {
    const open = this.rows.flatMap((row) => (row.open ? [row.key] : []));
    return { choice: this.filters.choice, first: this.first, end: this.end, open };
  }

  restore({ choice, first, end, open }: TreeView): void {
    const keys = new Set(open);
    for (const row of this.rows) row.open = keys.has(row.key);
    this.filters.choice = choice;
    this.applyFilters(first, end);
    // The report may have been written anew, with fewer or more rows, since the view was kept.
    if (this.end - this.first < stretch) this.show(Math.min(this.first, this.end - stretch), this.first + stretch);
  }

  /** Goes to a requirement or a test case, whatever the filters were hiding. False if there is none of that id. */
  reveal(id: string): boolean {
    const own = this.rows.find(({ detail, isHome }) => isHome && detail.requirement.id === id);
    const row = own ?? this.rows.find(({ detail }) => detail.testCases.some((testCase) => testCase.id === id));
    if (!row) return false;
    const position = (): number => this.remaining.findIndex((entry) => entry.row === row);
    if (position() < 0) {
      this.filters.choice = everything;
      this.applyFilters();
    }
    const at = position();
    if (at < this.first || at >= this.end) this.show(at - stretch / 2, at + stretch / 2);
    row.open = true;
    row.focus(own ? undefined : id)?.scrollIntoView();
    return true;
  }

  /** The ancestors of a match stay, dimmed, so that it keeps its place in the tree. */
  private applyFilters(first: number = 0, end: number = stretch): void {
    const matches = this.filters.matcher();
    const found = new Set<string>();
    let depthBelow = 0;
    this.remaining = this.rows
      .toReversed()
      .flatMap((row) => {
        const matched = matches(row);
        if (!matched && row.depth >= depthBelow) return [];
        if (matched) found.add(row.detail.requirement.id);
        depthBelow = row.depth;
        return { row, matched };
      })
      .reverse();
    const all = counted(this.total, "requirement");
    this.count.textContent = found.size === this.total ? `All ${all}.` : `Found ${found.size} of ${all}.`;
    this.show(first, end);
  }

  /** The keyboard goes on from the new row that is next to the old ones. */
  private grow(next: number, first: number, end: number): void {
    this.show(first, end);
    this.remaining[next]?.row.focus()?.scrollIntoView({ block: "nearest" });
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
