import { formatPlace } from "../model/location.js";
import { counted } from "../model/wording.js";
import type { Paint } from "../output/text.js";
import { columns, linesOf, oneLine } from "../output/text.js";
import type { CriteriaReport, CriterionResult } from "./run-criteria.js";

export function renderCriteria({ criteria, summary, ok }: CriteriaReport, paint: Paint): string {
  const rows = columns(criteria.map(({ requirement, testCase, command }) => [requirement, testCase, command]));
  const total = `${counted(summary.criteria, "criterion", "criteria")}: ${summary.passed} passed, ${summary.failed} failed.`;
  return linesOf([
    ...criteria.flatMap((criterion, index) =>
      criterion.status === "pass"
        ? [`${paint("green", "pass")}  ${rows[index]}`]
        : [`${paint("red", "FAIL")}  ${rows[index]}`, ...explanation(criterion, paint)],
    ),
    "",
    paint(ok ? "green" : "red", total),
  ]);
}

function explanation({ location, message, output }: CriterionResult, paint: Paint): string[] {
  const lines = output ? output.split("\n") : [];
  return [
    `      ${paint("bold", formatPlace(location))}: ${message}`,
    ...lines.map((line) => `      ${paint("dim", "|")} ${oneLine(line)}`.trimEnd()),
  ];
}
