import { groupBy } from "../../model/collections.js";
import { membersOf } from "../../model/requirements.js";
import { doubts, type RequirementsData } from "../report-data.js";
import { countsByVerdict } from "./answer.js";
import { append, button, type Content, html } from "./dom.js";
import { mark } from "./parts.js";
import { type RequirementRow, searchable } from "./requirement-row.js";

/** What the reader has asked to see. */
export interface Choice {
  readonly query: string;
  /** Verdicts and doubts. */
  readonly pressed: readonly string[];
  /** No attribute's name or value is empty, so an empty one here stands for any. */
  readonly attribute: string;
  readonly value: string;
}

export const everything: Choice = { query: "", pressed: [], attribute: "", value: "" };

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
  private readonly attribute = html("select", { "aria-label": "Filter by attribute" });
  private readonly value = html("select", { "aria-label": "Its value" });
  private readonly values: ReadonlyMap<string, readonly [name: string, value: string][]>;

  constructor(
    data: RequirementsData,
    private readonly changed: () => void,
  ) {
    const { doubted } = data;
    const byVerdict = countsByVerdict(data.verification.summary).map(([verdict, count]) =>
      this.toggle(verdict, count, mark(verdict)),
    );
    // "weak 0" would reassure a reader where nothing was measured.
    const byDoubt = doubts.flatMap((doubt) =>
      doubted[doubt].length > 0 ? this.toggle(doubt, doubted[doubt].length) : [],
    );
    const requirements = Object.values(data.verification.requirements);
    this.values = groupBy(
      requirements.flatMap(({ attributes = {} }) => Object.entries(attributes)),
      ([name]) => name,
    );
    offer(this.attribute, "Any attribute", this.values.keys());
    this.offerValues();
    this.attribute.addEventListener("input", () => this.offerValues());
    this.element = html(
      "div",
      { class: "controls", role: "search" },
      this.search,
      html("div", { role: "group", "aria-label": "Filter by verdict" }, byVerdict),
      byDoubt.length > 0 && html("div", { role: "group", "aria-label": "Filter by doubt" }, byDoubt),
      this.values.size > 0 && [this.attribute, this.value],
    );
    this.element.addEventListener("input", changed);
  }

  get choice(): Choice {
    const pressed = [...this.buttons].flatMap(([name, { ariaPressed }]) => (ariaPressed === "true" ? [name] : []));
    return { query: this.search.value, pressed, attribute: this.attribute.value, value: this.value.value };
  }

  set choice({ query, pressed, attribute, value }: Choice) {
    this.search.value = query;
    this.attribute.value = attribute;
    this.offerValues();
    this.value.value = value;
    for (const [name, element] of this.buttons)
      element.ariaPressed = String(pressed.includes(name) && !element.disabled);
  }

  matcher(): (row: RequirementRow) => boolean {
    const { query, pressed, attribute, value } = this.choice;
    const words = searchable(query).split(/\s+/).filter(Boolean);
    const chosenDoubts = doubts.filter((doubt) => pressed.includes(doubt));
    const anyVerdict = pressed.length === chosenDoubts.length;
    const fits = ([name, given]: [string, string]): boolean =>
      name === attribute && (value === "" || membersOf(given).includes(value));
    return (row) =>
      (attribute === "" || Object.entries(row.detail.requirement.attributes ?? {}).some(fits)) &&
      (anyVerdict || pressed.includes(row.detail.requirement.verdict)) &&
      (chosenDoubts.length === 0 || chosenDoubts.some((doubt) => row.detail.doubts.includes(doubt))) &&
      row.mentions(words);
  }

  private offerValues(): void {
    offer(
      this.value,
      "Any value",
      this.values.get(this.attribute.value)?.flatMap(([, value]) => membersOf(value)) ?? [],
    );
    this.value.hidden = this.attribute.value === "";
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

function offer(select: HTMLSelectElement, any: string, choices: Iterable<string>): void {
  const sorted = [...new Set(choices)].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  select.replaceChildren(html("option", { value: "" }, any));
  append(
    select,
    sorted.map((value) => html("option", { value }, value)),
  );
}
