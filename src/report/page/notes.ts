import type { ReportedTest } from "../../model/verification.js";
import type { ReportData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, longList, place, section } from "./parts.js";

/** What did not count towards any verdict, but may explain one. */
export function notesSection({ gate, requirements }: ReportData): HTMLElement | undefined {
  const { runErrors = [], unknownTests = [], unlinkedTests = [] } = requirements?.verification.diagnostics ?? {};
  const groups = [
    group("Run errors", runErrors, true, ({ message, location }) => [
      location && place(location),
      html("pre", { tabindex: 0 }, message),
    ]),
    group("Warnings", gate.warnings, true, ({ message, location }) => [location && place(location), " ", message]),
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
  return [
    html(
      "details",
      { class: "card padded", open },
      html("summary", {}, `${heading} (${items.length})`),
      longList("plain", items, show),
    ),
  ];
}

function testItem({ name, suite, status }: ReportedTest): Content {
  return html("p", { class: "row" }, badge(status), suite === undefined ? name : `${suite} › ${name}`);
}
