import { describeChanges } from "../../model/fingerprint.js";
import {
  type Backing,
  percentOf,
  type ReportedTest,
  type Verification,
  type VerificationOutcome,
} from "../../model/verification.js";
import { codeList, markdownPage, markdownTable, markdownText } from "../../output/markup.js";
import { describeProof, indentFor, requirementTree, selectionLines, verdictIcons } from "../../output/verdicts.js";
import { specOnlyNotes } from "./spec-only.js";

export function verificationMarkdown(outcome: VerificationOutcome): string {
  const { verification } = outcome;
  const testCases = Object.entries(verification.testCases).map(([id, { status, backing }]) => [
    codeList([id]),
    status,
    backing.map(backingCell).join(", ") || "—",
  ]);
  return markdownPage("Verification", [
    headline(verification),
    ...gateSection(outcome),
    "## Requirements",
    requirementList(verification),
    "## Test cases",
    markdownTable(["Test case", "Status", "Backing tests"], testCases),
    ...specOnlyNotes(verification).map(markdownText),
    "## Diagnostics",
    ...diagnostics(verification),
  ]);
}

export function headline(verification: Verification): string {
  const { verified, failing, unverified, untested, total } = verification.summary;
  const counts = `Verified **${percentOf(verified, total)}%** of requirements — ${verified} verified, ${failing} failing, ${unverified} unverified, ${untested} untested (of ${total}).`;
  return [counts, ...selectionLines(verification).map(markdownText)].join(" ");
}

/** Failing requirements speak for themselves. Any other reason, and any opt-out, would not show in the verdicts. */
function gateSection({ ok, gateFailures, optOuts, verification }: VerificationOutcome): string[] {
  const sentences = [...gateFailures, ...optOuts];
  if (sentences.length === (verification.summary.failing > 0 ? 1 : 0)) return [];
  return [`## The gate ${ok ? "passed" : "failed"}`, ...sentences.map(markdownText)];
}

function requirementList(verification: Verification): string[] {
  return requirementTree(verification).map(
    ({ item: { id, verdict, title, parents, failingTestCaseIds, proof, approval }, depth }) => {
      const notes = [
        parents.length > 1 && `also under ${codeList(parents.slice(1))}`,
        failingTestCaseIds.length > 0 && `failing: ${codeList(failingTestCaseIds)}`,
        proof && describeProof(proof),
        approval?.status === "suspect" && `suspect: ${markdownText(describeChanges(approval.changes))}`,
      ];
      const line = `${indentFor(depth)}- ${verdictIcons[verdict]} **${markdownText(id)}** (${verdict}) ${markdownText(title)}`;
      return [line, ...notes.filter(Boolean)].join(" — ");
    },
  );
}

function backingCell({ kind, name, status, flaky, stale }: Backing): string {
  const result = !stale ? status : status === "pass" ? "pass, stale" : "no fresh result";
  return `${kind === "test" ? "" : `${kind} `}${markdownText(name)} (${result}${flaky ? ", flaky" : ""})`;
}

function diagnostics(verification: Verification): (string | string[])[] {
  const { unknownTests, unlinkedTests, unmappedTestCases, runErrors } = verification.diagnostics;
  const list = (heading: string, items: readonly string[]): (string | string[])[] =>
    items.length === 0 ? [] : [heading, items.map((item) => `- ${item}`)];
  return [
    ...(unknownTests.length === 0 ? ["_No unknown results._"] : []),
    ...list("Results that match no declared test:", unknownTests.map(testItem)),
    ...list("Results of declared tests with no `verifies`:", unlinkedTests.map(testItem)),
    ...list(
      "Test cases with no evidence:",
      unmappedTestCases.map((id) => codeList([id])),
    ),
    ...list(
      "Run errors:",
      runErrors.map(({ message }) => `“${markdownText(message)}”`),
    ),
  ];
}

/** The quotes keep a title that starts with `#` or `1.` from starting a block. */
function testItem({ name, suite, status }: ReportedTest): string {
  return `“${markdownText(name)}”${suite === undefined ? "" : ` in ${markdownText(suite)}`} (${status})`;
}
