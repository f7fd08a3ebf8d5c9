import { doubts, doubtsIn } from "../doubts.js";
import type { RequirementsData } from "../report-data.js";
import { countsByVerdict } from "./answer.js";
import { button, type Content, html } from "./dom.js";
import { mark } from "./parts.js";
import { type RequirementRow, searchable } from "./requirement-row.js";

/** What the reader has asked to see. */
export interface Choice {
  readonly query: string;
  /** Verdicts and doubts. */
  readonly pressed: readonly string[];
}

export const everything: Choice = { query: "", pressed: [] };

/** The controls that narrow the tree. Within a group of buttons any pressed one will do; all groups must agree. */
export class Filters {
  readonly element: HTMLElement;
  readonly search = html("input", {
    type: "search",
    dir: "auto",
    placeholder: "Search  ( / )",
    "aria-label": "Search requirements",
  });
  private readonly buttons = new Map<string, HTMLButtonElement>();

  constructor(
    data: RequirementsData,
    private readonly changed: () => void,
  ) {
    const doubted = doubtsIn(data);
    const byVerdict = countsByVerdict(data.verification.summary).map(([verdict, count]) =>
      this.toggle(verdict, count, mark(verdict)),
    );
    const byDoubt = doubts.map((doubt) => this.toggle(doubt, doubted[doubt].size));
    this.element = html(
      "div",
      { class: "controls", role: "search" },
      this.search,
      html("div", { role: "group", "aria-label": "Filter by verdict" }, byVerdict),
      html("div", { role: "group", "aria-label": "Filter by doubt" }, byDoubt),
    );
    this.element.addEventListener("input", changed);
  }

  get choice(): Choice {
    const pressed = [...this.buttons].flatMap(([name, { ariaPressed }]) => (ariaPressed === "true" ? [name] : []));
    return { query: this.search.value, pressed };
  }

  set choice({ query, pressed }: Choice) {
    this.search.value = query;
    for (const [name, element] of this.buttons)
      element.ariaPressed = String(pressed.includes(name) && !element.disabled);
  }

  matcher(): (row: RequirementRow) => boolean {
    const { query, pressed } = this.choice;
    const words = searchable(query).split(/\s+/).filter(Boolean);
    const chosenDoubts = doubts.filter((doubt) => pressed.includes(doubt));
    const anyVerdict = pressed.length === chosenDoubts.length;
    return (row) =>
      (anyVerdict || pressed.includes(row.detail.requirement.verdict)) &&
      (chosenDoubts.length === 0 || chosenDoubts.some((doubt) => row.doubts.includes(doubt))) &&
      row.mentions(words);
  }

  private toggle(name: string, count: number, sign?: Content): HTMLButtonElement {
    const press = (): void => {
      element.ariaPressed = String(element.ariaPressed !== "true");
      this.changed();
    };
    const label = [sign, `${name.toLowerCase()} ${count}`];
    const element = button(label, press, { "aria-pressed": "false", disabled: count === 0 });
    this.buttons.set(name, element);
    return element;
  }
}
