import type { ReportProvenance } from "../../model/verification.js";
import type { RequirementsData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, commitOf, longList, place, quiet, row, section } from "./parts.js";

/** The test reports that were read, and whether each is about this code. */
export function reportsSection({ verification }: RequirementsData): HTMLElement | undefined {
  const list = longList("plain", verification.provenance.reports, (report) => [
    row(badge(report.freshness), place({ file: report.path }), html("span", { class: "quiet" }, stampOf(report))),
    report.changed?.length ? [quiet("Changed since then:"), longList("inline", report.changed, file, 20)] : undefined,
  ]);
  return list ? section("Reports", html("div", { class: "card padded" }, list)) : undefined;
}

export function stampOf({ freshness, commit }: ReportProvenance): Content {
  if (freshness === "unstamped") return "It does not say which code it ran on.";
  return commit !== undefined && ["stamped at commit ", commitOf(commit)];
}

function file(path: string): Content {
  return html("code", {}, path);
}
