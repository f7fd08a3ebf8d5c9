import { groupBy } from "../../model/collections.js";
import type { ProofEvent } from "../../model/proofs.js";
import { describeProof } from "../../output/verdicts.js";
import type { RequirementsData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, linkTo, longList, section, tag } from "./parts.js";

export function proofsSection({ verification, proofEvents }: RequirementsData): HTMLElement | undefined {
  const history = groupBy(proofEvents.toReversed(), (event) => event.todo_id);
  const cards = Object.entries(verification.requirements).flatMap(([id, { title, proof }]) => {
    if (!proof) return [];
    const state = describeProof(proof).replace(/^proof/, "Proof");
    return html(
      "article",
      { class: "card padded" },
      html("h3", {}, html("span", {}, linkTo(id), " ", title), badge(proof.status)),
      html(
        "p",
        { class: "quiet" },
        proof.verifiedAt === undefined
          ? `${state}. Capture it with: ddd done ${id}`
          : `${state}. It goes stale after ${proof.staleAfterDays} days.`,
      ),
      longList("history", history.get(id) ?? [], eventItem),
    );
  });
  return cards.length > 0 ? section("Proofs", cards) : undefined;
}

function eventItem({ timestamp, event, status, waived, actor, notes, commit_hash }: ProofEvent): Content {
  return [
    html(
      "p",
      { class: "row" },
      html("time", { datetime: timestamp }, `${new Date(timestamp).toISOString().slice(0, 16).replace("T", " ")} UTC`),
      badge(waived ? "waived" : status),
      tag(event),
      html("span", { class: "quiet" }, actor),
      commit_hash !== null && html("code", { class: "place" }, commit_hash.slice(0, 8)),
    ),
    html("p", {}, notes),
  ];
}
