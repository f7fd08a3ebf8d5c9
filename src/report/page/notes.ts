import type { ReportedTest } from "../../model/verification.js";
import type { ReportData } from "../report-data.js";
import type { Content } from "./dom.js";
import { badge, card, disclosure, longList, place, row, section, sentence, testName, verbatim } from "./parts.js";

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
    results("Results that match no declared test", unknownTests),
    results("Results of declared tests with no verifies", unlinkedTests),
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
  return [card(disclosure(`${heading} (${items.length})`, open, list))];
}

/** A failure must not lie folded away among thousands of passes. */
function results(heading: string, tests: readonly ReportedTest[]): HTMLElement[] {
  const failedFirst = tests.toSorted((a, b) => Number(b.status === "fail") - Number(a.status === "fail"));
  return group(heading, failedFirst, failedFirst[0]?.status === "fail", (it) => row(badge(it.status), testName(it)));
}
