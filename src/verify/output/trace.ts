import type { Coverage, Traceability } from "../../model/traceability.js";
import { inTreeOrder } from "../../model/tree.js";
import { abridged } from "../../model/wording.js";
import { codeList, markdownPage, markdownTable, markdownText } from "../../output/markup.js";
import { linesOf } from "../../output/text.js";
import { gapsOf, indentFor, selectionLines, sourceLines } from "../../output/verdicts.js";

function share({ covered, total, percent }: Coverage): string {
  return total === 0 ? "0/0" : `${covered}/${total} (${percent}%)`;
}

function tagNote({ gaps }: Traceability): string[] {
  const note = "A test that carries a requirement's id needs no test case. Only ddd verify sees those tests.";
  return gaps.requirementsWithoutTestCase.length > 0 ? [note] : [];
}

export function renderTraceability(traceability: Traceability): string {
  const { requirements, code } = traceability.coverage;
  const gaps = gapsOf(traceability).map(([heading, names]) => `${heading}: ${abridged(names, 10)}`);
  return linesOf([
    `Test cases cover ${share(requirements)} of the requirements and ${share(code)} of the named code.`,
    ...selectionLines(traceability),
    ...sourceLines(traceability),
    ...(gaps.length > 0 ? gaps : ["There are no gaps."]),
    ...tagNote(traceability),
  ]);
}

export function traceabilityMarkdown(traceability: Traceability): string {
  const { requirements, solutions, coverage } = traceability;
  const gaps = gapsOf(traceability);
  return markdownPage("Traceability", [
    ...selectionLines(traceability).map(markdownText),
    "## Requirements",
    inTreeOrder(requirements).map(({ item: { id, type, title, parents, solutionIds, ownTestCaseIds }, depth }) =>
      [
        `${indentFor(depth)}- **${markdownText(id)}** (${markdownText(type)}) ${markdownText(title)}`,
        parents.length > 1 && `also under ${codeList(parents.slice(1))}`,
        solutionIds.length > 0 && `solved by ${codeList(solutionIds)}`,
        ownTestCaseIds.length > 0 && `verified by ${codeList(ownTestCaseIds)}`,
      ]
        .filter(Boolean)
        .join(" — "),
    ),
    "## Coverage",
    markdownTable(
      ["Of", "Covered"],
      [
        ["Requirements", share(coverage.requirements)],
        ["Named code", share(coverage.code)],
        ...solutions.map((solution) => [`Solution ${codeList([solution.id])}`, share(solution.coverage)]),
      ],
    ),
    "## Matrix",
    ...matrix(traceability),
    "## Gaps",
    gaps.length > 0 ? gaps.map(([heading, names]) => `- ${heading}: ${names.map(markdownText).join(", ")}`) : "_None._",
  ]);
}

/** With more columns than this a grid is unreadable, and grows with the square of the model. */
const widestGrid = 30;

function matrix({ requirements, testCases }: Traceability): (string | string[])[] {
  if (testCases.length > widestGrid) {
    const rows = requirements.map(({ id, testCaseIds }) => [codeList([id]), codeList(testCaseIds) || "—"]);
    return [markdownTable(["Requirement", "Its own and its descendants' test cases"], rows)];
  }
  const rows = requirements.map(({ id, ownTestCaseIds, testCaseIds }) => [
    codeList([id]),
    ...testCases.map(({ id }) => (ownTestCaseIds.includes(id) ? "●" : testCaseIds.includes(id) ? "○" : "")),
  ]);
  return [
    markdownTable(["Requirement", ...testCases.map(({ id }) => codeList([id]))], rows),
    "● verifies it; ○ verifies one of its descendants.",
  ];
}
