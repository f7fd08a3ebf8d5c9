import type { IntentReport } from "../../model/architecture.js";
import { annotation } from "../../output/github.js";
import { linesOf } from "../../output/text.js";
import { summaryLines } from "./check.js";
import { problemsOf } from "./problems.js";

export function renderAnnotations(report: IntentReport): string {
  const annotations = problemsOf(report).map(({ level, title, text, place }) => annotation(level, title, text, place));
  return linesOf([...annotations, ...summaryLines(report)]);
}
