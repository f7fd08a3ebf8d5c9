import { formatPlace, type Place } from "../../model/location.js";
import { append, button, type Content, html } from "./dom.js";
import { isForPaper } from "./paper.js";

/** Each tone has a shape of its own, so that colour is never the only sign. */
const glyphs = { good: "✓", bad: "✕", doubtful: "!", none: "–" } as const;
export type Tone = keyof typeof glyphs;

const tones: Readonly<Record<string, Tone>> = {
  verified: "good",
  pass: "good",
  approved: "good",
  fresh: "good",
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

export function tag(text: Content, tone: Tone = "none"): HTMLElement {
  return html("span", { class: `tag ${tone}` }, text);
}

/** A user's words within a line. They run in their own direction, and leave the rest of the line in order. */
export function words(text: string | undefined): Content {
  return text !== undefined && html("bdi", {}, text);
}

export function quiet(...content: Content[]): HTMLElement {
  return html("p", { class: "quiet" }, content);
}

export function row(...content: Content[]): HTMLElement {
  return html("p", { class: "row" }, content);
}

export function card(...content: Content[]): HTMLElement {
  return html("div", { class: "card padded" }, content);
}

export function testName({ suite, name }: { readonly suite?: string; readonly name: string }): HTMLElement {
  return html("span", {}, suite && html("span", { class: "quiet" }, words(suite), " › "), words(name));
}

/** A message or a piece of code, with its own line breaks. */
export function verbatim(...content: Content[]): HTMLElement {
  return html("pre", { tabindex: 0 }, content);
}

/** A text as it was and as it is. */
export function difference(before: string | undefined, after: string | undefined): HTMLElement {
  const side = (tagName: "del" | "ins", sign: string, text: string | undefined): Content =>
    text !== undefined && html(tagName, {}, html("span", { class: "sign" }, sign), html("span", { dir: "auto" }, text));
  return html("pre", { class: "difference", tabindex: 0 }, side("del", "− ", before), side("ins", "+ ", after));
}

export function commitOf(hash: string): HTMLElement {
  return html("code", { title: hash }, hash.slice(0, 10));
}

export function time(timestamp: string): HTMLElement {
  const date = new Date(timestamp);
  const shown = Number.isNaN(date.getTime()) ? timestamp : `${date.toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return html("time", { datetime: timestamp }, shown);
}

/** Who signed, when, and for which code. */
export function signature({ by, at, commit }: { by: string; at: string; commit: string | null }): Content {
  return ["by ", words(by), " on ", time(at), commit !== null && [", at commit ", commitOf(commit)]];
}

const quoted = /("(?:[^"\\]|\\.)*")/;
const closingCommand = /(?<=: )((?:ddd|intent) .*[^.])$/;

/** Only these get a capital, since any other first word may be a user's name for a file or a parameter. */
const ownFirstWord = /^(?=(?:the|no|none|every) )./;

/** A sentence written for the terminal, where "2 test(s)" lets scripts match it, as a person would set it. */
export function sentence(text: string): Content {
  const [prose = "", command] = text.replace(ownFirstWord, (first) => first.toUpperCase()).split(closingCommand);
  // Splitting by a group leaves what it matched at the odd places.
  return [
    prose.split(quoted).map((piece, at) => (at % 2 === 1 ? words(piece) : withCode(withPlurals(piece)))),
    command && html("code", { class: "typed" }, command),
  ];
}

function withPlurals(text: string): string {
  return text.replace(/\b(\d+)((?: [a-z]+){1,4})\(s\)/g, (_all, count: string, noun: string) =>
    count === "1" && !noun.startsWith(" of ") ? `1${noun}` : `${count}${noun}s`,
  );
}

function withCode(text: string): Content {
  return text
    .split(/(`[^`]+`|(?<!\S)--[a-z][a-z-]*)/)
    .map((piece, at) => (at % 2 === 1 ? html("code", { class: "typed" }, piece.replaceAll("`", "")) : piece));
}

export function disclosure(heading: Content, open: boolean, ...content: Content[]): HTMLElement {
  return html("details", { open: open || isForPaper() }, html("summary", {}, heading), content);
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
  const id = `/${title.toLowerCase()}`;
  return html(
    "section",
    { id, "data-landmark": id, "aria-label": title, tabindex: -1 },
    html("h2", {}, title),
    content,
  );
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

/** A long list under a small heading, or nothing if it is empty. */
export function headedList<Item>(
  heading: string,
  className: string,
  items: readonly Item[],
  show: (item: Item) => Content,
): Content {
  return items.length > 0 && [html("h4", {}, heading), longList(className, items, show)];
}

/** A list that shows a `batch` of items at first, and a hundred more at each request. */
export function longList<Item>(
  className: string,
  items: readonly Item[],
  show: (item: Item) => Content,
  batch: number = 100,
): Content {
  const list = html("ul", { class: className });
  const more = button("", () => add(100)[0]?.focus(), { class: "more" });
  function add(count: number): HTMLElement[] {
    const shown = list.childElementCount;
    const added = items.slice(shown, shown + count).map((item) => html("li", { tabindex: -1 }, show(item)));
    append(list, added);
    more.hidden = list.childElementCount === items.length;
    more.textContent = `Show more (${items.length - list.childElementCount} left)`;
    return added;
  }
  add(isForPaper() ? items.length : batch);
  return items.length > 0 && [list, !more.hidden && more];
}
