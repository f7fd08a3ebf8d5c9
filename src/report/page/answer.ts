import { percentOf, type Verdict, type VerdictCounts } from "../../model/verification.js";
import { counted } from "../../model/wording.js";
import type { ReportData, RequirementsData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, linkTo, longList, mark, toneOf } from "./parts.js";

/** Did the gate pass, and if not, why. */
export function answer({ gate, requirements, architecture }: ReportData): HTMLElement {
  const status = gate.ok ? "pass" : "fail";
  const sentences = (className: string, texts: readonly string[]): Content =>
    texts.length > 0 &&
    html(
      "ul",
      { class: className },
      texts.map((text) =>
        html(
          "li",
          {},
          text.replace(/^[a-z]/, (first) => first.toUpperCase()),
        ),
      ),
    );
  const summary = architecture?.summary;
  return html(
    "header",
    { class: `answer ${toneOf(status)}` },
    html("h1", {}, mark(status), `${gate.name} ${gate.ok ? "passed" : "failed"}`),
    sentences("reasons", gate.gateFailures),
    requirements && sources(requirements),
    sentences("opt-outs", gate.optOuts),
    requirements
      ? tally(requirements.verification.summary)
      : summary &&
          html(
            "p",
            {},
            `${counted(summary.rules, "rule")} of ${counted(summary.concerns, "concern")}, over ${counted(summary.files, "file")}.`,
          ),
    requirements && changes(requirements),
  );
}

export function countsByVerdict({ verified, failing, unverified, untested }: VerdictCounts): [Verdict, number][] {
  return [
    ["VERIFIED", verified],
    ["FAILING", failing],
    ["UNVERIFIED", unverified],
    ["UNTESTED", untested],
  ];
}

const mostSources = 6;

/** The requirements that fail by their own evidence, not through a child. */
function sources({ verification: { requirements, testCases } }: RequirementsData): Content {
  const own = new Set(
    Object.values(testCases).flatMap(({ status, requirements }) => (status === "FAILING" ? requirements : [])),
  );
  const failing = Object.entries(requirements).filter(([id, { proof }]) => own.has(id) || proof?.status === "fail");
  const items = failing.slice(0, mostSources).map(([id, { title }]) => html("li", {}, linkTo(id), " ", title));
  const more = failing.length > mostSources && html("li", {}, `and ${failing.length - mostSources} more`);
  return failing.length > 0 && html("ul", { class: "sources", "aria-label": "Where it fails" }, items, more);
}

function tally(summary: VerdictCounts): HTMLElement {
  const present = countsByVerdict(summary).filter(([, count]) => count > 0);
  const bar = present.map(([verdict, count]) => html("span", { class: toneOf(verdict), style: `flex-grow:${count}` }));
  return html(
    "div",
    { class: "tally" },
    html(
      "p",
      {},
      html("strong", {}, `${percentOf(summary.verified, summary.total)}%`),
      ` of ${counted(summary.total, "requirement")} verified`,
    ),
    html("div", { class: "bar", "aria-hidden": "true" }, bar),
    html(
      "ul",
      {},
      present.map(([verdict, count]) => html("li", {}, mark(verdict), `${count} ${verdict.toLowerCase()}`)),
    ),
  );
}

function changes({ comparison }: RequirementsData): Content {
  if (!comparison) return undefined;
  const lines: Content[] = [
    ...[...comparison.worse, ...comparison.better].map(({ id, before, after }) => [
      linkTo(id),
      " went from ",
      badge(before),
      " to ",
      badge(after),
    ]),
    ...comparison.vanished.map(({ id, before }) => [html("code", {}, id), " vanished; it was ", badge(before)]),
  ];
  return [
    html("h2", {}, lines.length > 0 ? "Since the earlier run" : "No verdict changed since the earlier run"),
    longList("plain", lines, (line) => line),
  ];
}
