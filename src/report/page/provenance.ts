import type { ReportProvenance } from "../../model/verification.js";
import { sourceLines } from "../../output/verdicts.js";
import type { RequirementsData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, card, commitOf, longList, place, quiet, row, section, sentence } from "./parts.js";

/** What was read: the requirements that live elsewhere, and the reports, each with whether it is about this code. */
export function provenanceSection({ verification }: RequirementsData): HTMLElement | undefined {
  const cards = Object.entries({
    "Imported requirements": longList("plain", sourceLines(verification), sentence),
    Reports: longList("plain", verification.provenance.reports, reportItem),
  }).flatMap(([heading, list]) => (list ? card(html("h3", {}, heading), list) : []));
  return cards.length > 0 ? section("Provenance", cards) : undefined;
}

function reportItem(report: ReportProvenance): Content {
  const changed = longList("inline", report.changed ?? [], (file) => place({ file }), 20);
  return [
    row(badge(report.freshness), html("code", {}, report.path), html("span", { class: "quiet" }, stampOf(report))),
    changed && [quiet("Changed since then:"), changed],
  ];
}

export function stampOf({ freshness, commit }: ReportProvenance): Content {
  if (freshness === "unstamped") return "It does not say which code it ran on.";
  return commit !== undefined && ["stamped at commit ", commitOf(commit)];
}
