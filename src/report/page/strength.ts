import type { Place } from "../../model/location.js";
import type { CodeCoverage, Strength, Survivor } from "../../model/verification.js";
import { counted } from "../../model/wording.js";
import { type Content, html } from "./dom.js";
import { difference, longList, quiet, row, tag } from "./parts.js";

const reasons: Readonly<Record<Survivor["reason"], string>> = {
  survived: "Its tests still pass after this change.",
  "not-reached": "None of its tests runs this code.",
  unknown: "The report does not say whether its tests notice this change.",
};

export function strengthOf(
  { killed, total, score, survivors }: Strength,
  weak: boolean,
  at: (location: Place) => Content,
): Content {
  const unlisted = total - killed - survivors.length;
  return [
    row(
      html("strong", {}, `${score}%`),
      weak && tag("weak", "doubtful"),
      total === 0
        ? "It names no code, and its tests run none."
        : `Its own tests notice ${killed} of ${counted(total, "small change")} to its code.`,
    ),
    longList(
      "survivors",
      survivors,
      ({ location, original, replacement, reason }) => [
        row(html("span", { class: "quiet" }, reasons[reason]), at(location)),
        difference(original, replacement),
      ],
      3,
    ),
    unlisted > 0 && quiet(`The verification does not list the other ${unlisted} that went unnoticed.`),
  ];
}

export function coverageOf({ covered, total, percent, by }: CodeCoverage): Content {
  const runner = by === "own" ? "Its own tests ran" : "The whole suite, not only its own tests, ran";
  return row(html("strong", {}, `${percent}%`), `${runner} ${covered} of ${counted(total, "line")} of its code.`);
}
