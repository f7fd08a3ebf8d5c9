import type {
  AllowedDependency,
  ApplicationResult,
  ConcernResult,
  IntentReport,
  Violation,
} from "../../model/architecture.js";
import { counted } from "../../model/wording.js";
import type { ArchitectureData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { graphFigure } from "./graph.js";
import { obligationItem } from "./obligations.js";
import { badge, headedList, place, quiet, row, section, tag, verbatim, words } from "./parts.js";

/** A drawing that is wider than this gets the page's whole width. */
const widestBeside = 560;

export function architectureSection(report: ArchitectureData): HTMLElement {
  const { graph, drawing } = report;
  const concerns = report.concerns.toSorted((a, b) => Number(a.status === "pass") - Number(b.status === "pass"));
  return section(
    "Architecture",
    html(
      "div",
      { class: (drawing?.width ?? 0) <= widestBeside && "pair" },
      graph && drawing && graphFigure(graph, drawing),
      html(
        "div",
        {},
        concerns.map((concern) => concernCard(concern, report)),
      ),
    ),
  );
}

function concernCard(concern: ConcernResult, report: IntentReport): HTMLElement {
  const { name, status, decidedBecause, rejectedAlternatives, revisitWhen, constraints, applications } = concern;
  const violations = report.violations.filter((violation) => violation.concern === name);
  const advisories = report.advisories.filter((advisory) => advisory.concern === name);
  const allowed = report.allowed.filter((allowance) => allowance.concern === name);
  const blindSpots = report.blindSpots.filter(({ concerns }) => concerns.includes(name));
  const obligations = report.obligations.filter((obligation) => obligation.concern === name);
  const isDue = (reason: string): boolean =>
    report.revisit.some((due) => due.concern === name && due.reason === reason);
  const letThrough = leniencies(concern, report);
  const standing = concern.checksNothing ? "checks nothing" : letThrough.length > 0 ? "passes with exceptions" : status;
  return html(
    "article",
    { class: "card padded concern" },
    html("h3", {}, name, badge(status === "pass" ? standing : status)),
    row(place(concern.location), letThrough),
    headedList("Decided because", "reasons", decidedBecause, words),
    headedList("Violations", "problems", violations, violationItem),
    headedList("Warnings", "problems lenient", advisories, violationItem),
    headedList("Allowed", "problems lenient", allowed, allowedItem),
    headedList("Not followed", "problems", blindSpots, ({ message, location }) => [
      place(location),
      html("p", {}, message),
    ]),
    headedList("Rules", "plain", constraints, (constraint) => [
      row(
        badge(constraint.advisories && constraint.status === "pass" ? "warning" : constraint.status),
        constraint.name,
        constraint.advisories !== undefined && tag("warns only"),
      ),
      constraint.rules[0]?.because?.map((reason) => quiet("Because: ", words(reason))),
      html(
        "ul",
        { class: "rules" },
        constraint.rules.map(({ text, inWords }) => html("li", { title: inWords }, html("code", {}, text))),
      ),
    ]),
    headedList("Obligations", "plain", obligations, obligationItem),
    headedList(
      "Patterns",
      "plain",
      applications.filter(
        (application) => !obligations.some(({ location }) => location.line === application.location.line),
      ),
      undecided,
    ),
    headedList("Rejected", "reasons", rejectedAlternatives, (alternative) => [
      html("code", {}, alternative.name),
      " ",
      words(alternative.reason),
    ]),
    headedList("Revisit when", "reasons", revisitWhen, (reason) => [
      words(reason),
      " ",
      isDue(reason) && tag("due now", "doubtful"),
    ]),
  );
}

/** What breaks a concern's rules without failing it. */
export function leniencies({ name, excused }: ConcernResult, { advisories, allowed }: IntentReport): HTMLElement[] {
  const own = (all: readonly { readonly concern: string }[]): number => all.filter((it) => it.concern === name).length;
  const counts: [count: number, noun: string, why: string][] = [
    [excused, "violation", "in the baseline"],
    [own(advisories), "violation", "with only a warning"],
    [own(allowed), "exception", "allowed"],
  ];
  return counts.flatMap(([count, noun, why]) => (count > 0 ? tag(`${counted(count, noun)} ${why}`, "doubtful") : []));
}

function violationItem(violation: Violation): Content {
  const { message, sourceLine, chain, nextStep } = violation;
  return [
    place(violation),
    html("p", {}, message),
    sourceLine !== undefined && verbatim(sourceLine.trim()),
    chain.length > 1 &&
      html(
        "p",
        { class: "chain" },
        chain.map((link) => ["→ ", place(link), " "]),
      ),
    quiet(nextStep),
  ];
}

function allowedItem({ text, until, because, location }: AllowedDependency): Content {
  return [
    place(location),
    row(html("code", {}, text), tag(until === undefined ? "with no end" : `until ${until}`, "doubtful")),
    because !== undefined && quiet("Because: ", words(because)),
  ];
}

function undecided({ pattern, target, targetExists }: ApplicationResult): Content {
  return `${pattern} on ${target}: ${targetExists ? "only the target's existence was checked" : "the target does not exist"}.`;
}
