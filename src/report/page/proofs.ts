import { groupBy } from "../../model/collections.js";
import type { ProofEvent, ProofStanding } from "../../model/proofs.js";
import { describeProof } from "../../output/verdicts.js";
import type { RequirementsData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { badge, commitOf, linkTo, longList, row, section, tag, time, words } from "./parts.js";

export function proofsSection({ verification, proofEvents }: RequirementsData): HTMLElement | undefined {
  const history = groupBy(proofEvents.toReversed(), (event) => event.todo_id);
  const cards = Object.entries(verification.requirements).flatMap(([id, { title, proof }]) => {
    if (!proof) return [];
    const state = describeProof(proof).replace(/^proof/, "Proof");
    return html(
      "article",
      { class: "card padded" },
      html("h3", {}, html("span", {}, linkTo(id), " ", words(title)), proofBadge(proof)),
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

/** A pass that is waived or too old is not shown as one. */
export function proofBadge({ status, waived, stale }: ProofStanding): HTMLElement {
  if (waived) return badge("waived");
  return badge(status === "pass" && stale ? "stale" : status);
}

function eventItem({ timestamp, event, status, waived, actor, notes, commit_hash }: ProofEvent): Content {
  return [
    row(
      time(timestamp),
      badge(waived ? "waived" : status),
      tag(event),
      html("span", { class: "quiet" }, words(actor), commit_hash !== null && [" at commit ", commitOf(commit_hash)]),
    ),
    html("p", { class: "description" }, notes),
  ];
}
