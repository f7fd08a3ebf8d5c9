import type { Impact, Touched } from "../../model/impact.js";
import { type AcceptedWeakening, type ReviewReport, type Weakening, weakeningHeadlines } from "../../model/review.js";
import { counted } from "../../model/wording.js";
import { type Content, html } from "./dom.js";
import {
  badge,
  card,
  commitOf,
  difference,
  disclosure,
  headedList,
  longList,
  mark,
  place,
  quiet,
  row,
  section,
  signature,
  tag,
  words,
} from "./parts.js";

/** What the header says of a review. */
export function reviewExtent({ base, weakenings, accepted, added, impact }: ReviewReport): Content {
  const counts: [status: string, count: number, text: string][] = [
    ["fail", weakenings.length, `${counted(weakenings.length, "weakening")} to decide`],
    ["accepted", accepted.length, `${accepted.length} accepted`],
    ["pass", added.length, counted(added.length, "addition")],
  ];
  const reach = `${counted(impact.files.length, "file")}, which may affect ${counted(impact.requirements.length, "requirement")}`;
  return [
    html("p", {}, "Since the merge base, ", commitOf(base), `, the branch changed ${reach}.`),
    row(counts.map(([status, count, text]) => count > 0 && html("span", {}, mark(status), text))),
  ];
}

/** In the order that a reviewer needs them. */
export function reviewSections({ ref, weakenings, accepted, added, impact }: ReviewReport): HTMLElement[] {
  const open = longList("weakenings", weakenings, (weakening) =>
    weakeningCard(weakening, "fail", howToAccept(ref, weakening)),
  );
  const settled = longList("weakenings", accepted, (weakening) =>
    weakeningCard(weakening, "accepted", decision(weakening)),
  );
  const additions = longList("plain", added, ({ kind, subject, location }) =>
    row(tag(kind), words(subject), place(location)),
  );
  return [
    section("Weakenings", open || card(quiet(`There is none${settled ? " but those that were accepted" : ""}.`))),
    ...(settled ? [section("Accepted", settled)] : []),
    ...(additions ? [section("Added", card(additions))] : []),
    ...(impact.files.length > 0 ? [section("Impact", impactOf(impact))] : []),
  ];
}

function weakeningCard(weakening: Weakening, status: string, ending: Content): HTMLElement {
  const { id, kind, subject, before, after, location, requirements } = weakening;
  return html(
    "article",
    { class: "card padded", "data-landmark": id },
    html(
      "h3",
      {},
      html("span", {}, mark(status), `${weakeningHeadlines[kind]}: `, words(subject)),
      html("code", { class: "place" }, id),
    ),
    row(
      place(location),
      requirements.length > 0 && html("span", { class: "quiet" }, "It bears on"),
      longList("inline", requirements, (requirement) => html("code", {}, requirement), 12),
    ),
    (before ?? after) !== null && difference(before ?? undefined, after ?? undefined),
    ending,
  );
}

function howToAccept(ref: string, { id }: Weakening): Content {
  // A branch's name may hold characters that a shell would act on.
  const typed = /^[\w./@-]+$/.test(ref) ? ref : "<ref>";
  return quiet("If it is meant: ", html("code", {}, `ddd review ${typed} --accept ${id} --reason "…"`));
}

function decision({ by, at, reason }: AcceptedWeakening): Content {
  return [
    row(badge("accepted"), html("span", { class: "quiet" }, signature({ by, at, commit: null }))),
    html("blockquote", { dir: "auto" }, reason),
  ];
}

function impactOf({ files, requirements, testCases, concerns, proofs }: Impact): HTMLElement {
  const groups = Object.entries({
    Requirements: requirements,
    "Test cases": testCases,
    Concerns: concerns,
    Proofs: proofs,
  });
  return card(
    html("h3", {}, "What the changes may affect"),
    disclosure(
      `Changed files (${files.length})`,
      false,
      longList("plain", files, (file) => place({ file })),
    ),
    groups.map(([heading, touched]) => headedList(`${heading} (${touched.length})`, "plain", touched, touchedItem)),
  );
}

function touchedItem({ id, reasons, chain }: Touched): Content {
  return [
    row(html("code", {}, id), html("span", { class: "quiet" }, reasons.join("; "))),
    chain && chain.length > 1 && quiet(html("code", {}, chain.join(" → "))),
  ];
}
