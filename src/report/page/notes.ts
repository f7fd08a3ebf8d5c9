import type { ReportedTest } from "../../model/verification.js";
import type { ReportData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, disclosure, longList, place, row, section, sentence, verbatim, words } from "./parts.js";

/** What did not count towards any verdict, but may explain one. */
export function notesSection({ gate, requirements }: ReportData): HTMLElement | undefined {
  const { runErrors = [], unknownTests = [], unlinkedTests = [] } = requirements?.verification.diagnostics ?? {};
  const groups = [
    group("Run errors", runErrors, true, ({ message, location }) => [location && place(location), verbatim(message)]),
    group("Warnings", gate.warnings, true, ({ message, location }) => [
      location && place(location),
      " ",
      sentence(message),
    ]),
    group("Results that match no declared test", unknownTests, false, testItem),
    group("Results of declared tests with no verifies", unlinkedTests, false, testItem),
  ].flat();
  return groups.length > 0 ? section("Notes", groups) : undefined;
}

function group<Item>(
  heading: string,
  items: readonly Item[],
  open: boolean,
  show: (item: Item) => Content,
): HTMLElement[] {
  if (items.length === 0) return [];
  const list = longList("plain", items, show);
  return [html("div", { class: "card padded" }, disclosure(`${heading} (${items.length})`, open, list))];
}

function testItem({ name, suite, status }: ReportedTest): Content {
  return row(badge(status), html("span", {}, suite !== undefined && [words(suite), " › "], words(name)));
}
