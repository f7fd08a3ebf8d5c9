import type { IntentReport } from "../../model/architecture.js";
import { type Provenance, percentOf, type Verdict, type VerdictCounts } from "../../model/verification.js";
import { counted } from "../../model/wording.js";
import { describeBacking } from "../../output/verdicts.js";
import { type Gate, headline, isUnreserved, type ReportData, type RequirementsData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, commitOf, linkTo, longList, mark, quiet, sentence, tag, toneOf, words } from "./parts.js";
import { reviewExtent } from "./review.js";

/** The header stays short, so that the requirements start on the first screen. */
const shownAtFirst = 8;

/** Did the gate pass, for which code, and what stands against it. */
export function answer({ gate, subject, requirements, architecture, review }: ReportData): HTMLElement {
  const status = isUnreserved(gate) ? "pass" : gate.ok ? "reserved" : "fail";
  return html(
    "header",
    { class: `answer ${toneOf(status)}`, "data-landmark": "answer" },
    html("h1", {}, mark(status), headline(gate)),
    html(
      "p",
      { class: "subject" },
      html("code", {}, subject),
      requirements && checkout(requirements.verification.provenance),
    ),
    requirements ? tally(requirements.verification.summary) : architecture && extent(architecture),
    review && reviewExtent(review),
    reasons(gate, requirements),
    requirements && missing(requirements),
    reservations(gate),
    requirements && changes(requirements),
    part("Warnings", html("a", { href: "#/notes" }, `${gate.warnings.length} in the notes`), gate.warnings.length > 0),
  );
}

function part(heading: string, content: Content, present: boolean = true): Content {
  return present && html("div", { class: "part" }, html("h2", {}, heading), html("div", {}, content));
}

function checkout({ commit, dirty }: Provenance): Content {
  if (commit === null) return ", with no commit to name";
  return [" at commit ", commitOf(commit), " ", dirty && tag("with uncommitted changes", "doubtful")];
}

function extent({ summary: { rules, concerns, files } }: IntentReport): HTMLElement {
  return html("p", {}, `${counted(rules, "rule")} of ${counted(concerns, "concern")}, over ${counted(files, "file")}.`);
}

export function countsByVerdict({ verified, failing, unverified, untested }: VerdictCounts): [Verdict, number][] {
  return [
    ["VERIFIED", verified],
    ["FAILING", failing],
    ["UNVERIFIED", unverified],
    ["UNTESTED", untested],
  ];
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

/** The failing requirements are listed under the reason that counts them. */
function reasons({ gateFailures }: Gate, requirements: RequirementsData | undefined): Content {
  const items = gateFailures
    .filter((reason) => !requirements?.aboutMissing.includes(reason))
    .map((reason) => [sentence(reason), reason.endsWith(" failing.") && requirements && failing(requirements)]);
  const list = longList("reasons", items, (item) => item);
  return part("Why it failed", list, items.length > 0);
}

/** The requirements that fail by their own evidence, and how many only fail through those. */
function failing({ verification: { requirements, testCases, summary } }: RequirementsData): Content {
  const own = new Set(
    Object.values(testCases).flatMap(({ status, requirements }) => (status === "FAILING" ? requirements : [])),
  );
  const sources = Object.entries(requirements).filter(([id, { proof }]) => own.has(id) || proof?.status === "fail");
  const above = summary.failing - sources.length;
  return [
    longList("sources", sources, ([id, { title }]) => [mark("fail"), linkTo(id), " ", words(title)], shownAtFirst),
    above > 0 && quiet(`and ${counted(above, "parent")} above`),
  ];
}

/** Stale evidence is left to the reason that names its report. */
function missing({ verification, aboutMissing, causes = [] }: RequirementsData): Content {
  const failsGate = aboutMissing.length > 0;
  const entries = Object.entries(verification.testCases).flatMap(([id, { backing }]) =>
    backing.filter(({ status, stale }) => status === "missing" && !stale).map((entry) => ({ id, entry })),
  );
  const content = [
    failsGate && [
      html("p", {}, sentence("This fails the gate. Supply it, or pass --allow-missing to accept a partial run.")),
      longList("reasons", causes, (cause) => sentence(`${cause}.`)),
    ],
    longList(
      "missing",
      entries,
      ({ id, entry }) => [mark("missing"), linkTo(id), " ", words(describeBacking(entry))],
      shownAtFirst,
    ),
  ];
  return part(`Missing evidence (${entries.length})`, content, entries.length > 0 || failsGate);
}

function reservations(gate: Gate): Content {
  const all = [...gate.reservations, ...gate.optOuts.map((text) => ({ text, ids: undefined }))];
  const list = longList("reasons reservations", all, ({ text, ids }) => [
    sentence(text),
    ids && [": ", longList("inline", ids, linkTo, shownAtFirst)],
  ]);
  return part("Reservations", list, all.length > 0);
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
    ...comparison.added.map(({ id, after }) => [linkTo(id), " was added; it is ", badge(after)]),
  ];
  const list = longList("changes", lines, (line) => line, shownAtFirst);
  return part("Since the earlier run", list || quiet("No verdict changed."));
}
