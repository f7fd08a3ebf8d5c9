import { formatPlace, type Place } from "../../model/location.js";
import type { VerificationOutcome } from "../../model/verification.js";
import { annotation, type InRepository, summaryTable } from "../../output/github.js";
import { type JunitCase, renderJunit } from "../../output/junit.js";
import { markdownText } from "../../output/markup.js";
import { json, linesOf, type Paint } from "../../output/text.js";
import { verdictIcons } from "../../output/verdicts.js";
import { headline } from "./markdown.js";
import { type ExplainedRequirement, explainRequirements } from "./shortfalls.js";
import { specOnlyNotes } from "./spec-only.js";
import { renderVerification, summaryLine } from "./text.js";

/** What goes to stdout, and to stderr when stdout is one document that has no room for the summary line. */
export function verificationOutput(
  outcome: VerificationOutcome,
  format: "text" | "json" | "github" | "junit",
  paint: Paint,
  inRepository: InRepository,
): { answer: string; aside: string } {
  const summary = `${summaryLine(outcome)}\n`;
  switch (format) {
    case "text":
      return { answer: renderVerification(outcome, paint), aside: "" };
    case "github":
      return { answer: verificationAnnotations(outcome, inRepository), aside: "" };
    case "json":
      return { answer: json({ ...outcome.verification, comparison: outcome.comparison }), aside: summary };
    case "junit":
      return { answer: verificationJunit(outcome), aside: summary };
  }
}

function reasons({ shortfalls, through }: ExplainedRequirement): string[] {
  const own = shortfalls.map(({ what, place, message }) =>
    [place ? `${what} at ${formatPlace(place)}` : what, message].filter(Boolean).join("\n"),
  );
  return through === undefined ? own : [...own, through];
}

function troubled({ verification, root }: VerificationOutcome): ExplainedRequirement[] {
  return explainRequirements(verification, root).filter(
    ({ requirement: { verdict } }) => verdict === "FAILING" || verdict === "UNVERIFIED",
  );
}

function verificationAnnotations(outcome: VerificationOutcome, inRepository: InRepository): string {
  return linesOf([
    summaryLine(outcome),
    ...troubled(outcome).map((explained) => {
      const { id, verdict, title } = explained.requirement;
      const text = [title, ...reasons(explained)].join("\n");
      const level = verdict === "FAILING" ? "error" : "warning";
      return annotation({ level, title: `${id} is ${verdict}`, text, place: explained.place }, inRepository);
    }),
    ...outcome.gateFailures.map((text) =>
      annotation({ level: "error", title: "Verification gate failed", text }, inRepository),
    ),
  ]);
}

/** GitHub shows only ten annotations of a level for each step, so the summary has every place. */
export function jobSummary(outcome: VerificationOutcome, inRepository: InRepository): string {
  const at = (place: Place): string => formatPlace({ ...place, file: inRepository(place.file) });
  const rows = troubled(outcome).map(({ requirement: { id, verdict, title }, place, shortfalls, through }) => {
    const own = shortfalls.map(({ what, place }) => (place ? `${what} at ${at(place)}` : what));
    return [
      `**${markdownText(id)}** ${markdownText(title)}`,
      `${verdictIcons[verdict]} ${verdict}`,
      markdownText(at(place)),
      markdownText([...own, through].filter(Boolean).join("; ")),
    ];
  });
  return linesOf([
    `## Verification ${outcome.ok ? "passed" : "failed"}`,
    "",
    headline(outcome.verification),
    "",
    ...[...outcome.gateFailures, ...outcome.optOuts].flatMap((sentence) => [markdownText(sentence), ""]),
    ...summaryTable(["Requirement", "Verdict", "Place", "Why"], rows, "in verification.html"),
  ]);
}

/** A case for each requirement. A gate that failed with none failing gets a case too, so that the file shows red. */
function verificationJunit({ verification, root, gateFailures }: VerificationOutcome): string {
  const cases = explainRequirements(verification, root).map((explained): JunitCase => {
    const { id, title, type, verdict } = explained.requirement;
    const kind = verdict === "FAILING" ? "failure" : "skipped";
    const problem = { kind, message: verdict, detail: reasons(explained).join("\n") } as const;
    return {
      name: `${id} ${title}`,
      className: type,
      place: explained.place,
      note: specOnlyNotes(verification, explained.requirement.testCaseIds).join("\n"),
      ...(verdict !== "VERIFIED" && { problem }),
    };
  });
  if (gateFailures.length > 0 && verification.summary.failing === 0) {
    cases.push({
      name: "Verification gate",
      className: "gate",
      problem: { kind: "failure", message: gateFailures.join(" ") },
    });
  }
  const { selection } = verification;
  return renderJunit(selection ? `requirements where ${selection.where.join(", ")}` : "requirements", cases);
}
