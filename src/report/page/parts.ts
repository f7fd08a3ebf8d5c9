import { formatPlace, type Place } from "../../model/location.js";
import { append, button, type Content, html } from "./dom.js";

/** Each tone has a shape of its own, so that colour is never the only sign. */
const glyphs = { good: "✓", bad: "✕", doubtful: "!", none: "–" } as const;
export type Tone = keyof typeof glyphs;

const tones: Readonly<Record<string, Tone>> = {
  verified: "good",
  pass: "good",
  failing: "bad",
  fail: "bad",
  error: "bad",
  untested: "none",
};

export function toneOf(status: string): Tone {
  return tones[status.toLowerCase()] ?? "doubtful";
}

export function mark(status: string): HTMLElement {
  const tone = toneOf(status);
  return html("span", { class: `mark ${tone}`, "aria-hidden": "true" }, glyphs[tone]);
}

export function badge(status: string): HTMLElement {
  return html("span", { class: `badge ${toneOf(status)}` }, mark(status), status.toLowerCase());
}

export function tag(text: string, tone: Tone = "none"): HTMLElement {
  return html("span", { class: `tag ${tone}` }, text);
}

export function place(location: Place): HTMLElement {
  return html("code", { class: "place" }, formatPlace(location));
}

/** To a requirement, or to the requirement that a test case verifies. */
export function linkTo(id: string): HTMLElement {
  return html("a", { class: "id", href: `#${encodeURIComponent(id)}` }, id);
}

/** The slash keeps a section's address apart from every id of a model. */
export function section(title: string, ...content: Content[]): HTMLElement {
  return html("section", { id: `/${title.toLowerCase()}`, "aria-label": title }, html("h2", {}, title), content);
}

export function table(headings: readonly Content[], rows: readonly (readonly Content[])[]): HTMLElement {
  const head = html(
    "tr",
    {},
    headings.map((heading) => html("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return scroller(html("table", {}, html("thead", {}, head), html("tbody", {}, body)));
}

/** Wide content scrolls by itself, by keyboard too, instead of widening the page. */
export function scroller(content: Content): HTMLElement {
  return html("div", { class: "scroller", tabindex: 0 }, content);
}

const batch = 100;

/** A list that shows a hundred items at a time. */
export function longList<Item>(className: string, items: readonly Item[], show: (item: Item) => Content): Content {
  const list = html("ul", { class: className });
  const more = button("", showMore, { class: "more" });
  function showMore(): void {
    const shown = list.childElementCount;
    append(
      list,
      items.slice(shown, shown + batch).map((item) => html("li", {}, show(item))),
    );
    more.hidden = list.childElementCount === items.length;
    more.textContent = `Show more (${items.length - list.childElementCount} left)`;
  }
  showMore();
  return items.length > 0 && [list, more];
}
