import type { Coverage } from "../../model/traceability.js";
import { gapsOf } from "../../output/verdicts.js";
import type { RequirementsData } from "../report-data.js";
import { type Content, html } from "./dom.js";
import { card, headedList, linkTo, longList, quiet, section, words } from "./parts.js";

export function coverageSection(data: RequirementsData, matrix: HTMLElement): HTMLElement {
  const { coverage, solutions } = data.traceability;
  const known = (name: string): boolean =>
    Object.hasOwn(data.verification.requirements, name) || Object.hasOwn(data.verification.testCases, name);
  const gaps = gapsOf(data.traceability).map(([heading, names]) =>
    headedList(`${heading} (${names.length})`, "inline", names, (name) =>
      known(name) ? linkTo(name) : html("code", {}, name),
    ),
  );
  const shares: [string, Coverage][] = [
    ["Requirements", coverage.requirements],
    ["Named code", coverage.code],
    ...solutions.map((solution): [string, Coverage] => [[solution.id, solution.title].join(" "), solution.coverage]),
  ];
  return section(
    "Coverage",
    html(
      "div",
      { class: "pair" },
      card(
        html("h3", {}, "Covered by a test case"),
        longList(
          "shares",
          shares.filter(([, { total }]) => total > 0),
          share,
          12,
        ),
      ),
      card(html("h3", {}, "Gaps"), gaps.length > 0 ? gaps : quiet("There are none.")),
    ),
    matrix,
  );
}

function share([label, { covered, total }]: [string, Coverage]): Content {
  return [
    words(label),
    html("progress", { value: covered, max: total, "aria-label": label }),
    html("span", { class: "quiet" }, `${covered} of ${total}`),
  ];
}
