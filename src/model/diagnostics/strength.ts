import type { Hollowness } from "../source-tests.js";
import { type Survivor, survivorSentence } from "../strength.js";
import { abridged, counted, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

const hollowCauses: Readonly<Record<Hollowness | "inverted", string>> = {
  empty: "cannot fail: its body is empty. Assert what the requirement says",
  "no-assertion": "cannot fail: it asserts nothing, and calls nothing that could. Assert what the requirement says",
  "only-literals": "cannot fail: it compares only literals. Assert something that the code gives",
  inverted: "is inverted: it passes when its body fails, so it verifies nothing. Mend the code, and remove the mark",
};

export const strengthDiagnostics = {
  "hollow-test": warning(
    "A test that backs a test case cannot fail, or is inverted. `--strict` fails on it.",
    ({ name, testCases, why }: { name: string; testCases: readonly string[]; why: Hollowness | "inverted" }) =>
      `The test ${quoted(name)}, which backs ${abridged(testCases)}, ${hollowCauses[why]}.`,
  ),
  "test-source-unread": warning(
    "A file of tests could not be read, so hollow tests in it were not looked for.",
    ({ cause }: { cause: string }) => `Hollow tests were not looked for here. ${cause}`,
  ),
  "test-ids-unread": warning(
    "A Python or Java file of tests does not parse, so an id in a marker or annotation may not bind.",
    ({ detail }: { detail: string }) =>
      `This file does not parse (${detail}), so some of its tests may not be bound to their ids.`,
  ),
  "surviving-mutant": warning(
    "In the editor: a change to this code that a requirement's own tests did not notice.",
    ({ id, survivor: { reason, replacement } }: { id: string; survivor: Survivor }) =>
      `Replaced by ${replacement.replace(/\s+/g, " ")}: ${survivorSentence(id, reason)}.`,
  ),
  "stryker-missing": error(
    "`ddd strength` needs Stryker and its plugin for the test runner among the project's dependencies.",
    ({ install }: { install?: string }) =>
      install === undefined
        ? "This project has no package.json, and `ddd strength` runs Stryker for JavaScript and TypeScript only. Pass another tool's report with --from-mutation, or a coverage report with --from-coverage."
        : `Stryker is not installed in this project. Install it with:\n  ${install}\nOr pass a report that was made elsewhere, with --from-mutation.`,
  ),
  "stryker-failed": error(
    "Stryker ended without a report, as it does when a test fails before anything is mutated.",
    ({ ending, output }: { ending: string; output: string }) =>
      `Stryker ${ending}, and wrote no report. The tests must pass as they are, in a copy of the project.${output && ` Its output ended:\n${output}`}`,
  ),
  "nothing-to-mutate": error(
    "`ddd strength` was asked about requirements that it cannot measure.",
    ({ cause }: { cause: string }) => `There is nothing to measure: ${cause}.`,
  ),
  "empty-measurement": error(
    "A mutation or coverage report has no content.",
    ({ format }: { format: string }) => `The ${format} report is empty. Its run may have crashed; run it again.`,
  ),
  "report-matches-no-source": error(
    "No path in a mutation or coverage report is a file of the project.",
    ({ paths }: { paths: readonly string[] }) =>
      paths.length === 0
        ? "This report names no source file, so it measures nothing. Check what its tool was told to include."
        : `No path in this report is a file of the project (${abridged(paths, 3)}). It may be of another project, or of built code.`,
  ),
  "report-paths-unmatched": warning(
    "Some paths in a mutation or coverage report are no file of the project, or could be several.",
    ({ paths }: { paths: readonly string[] }) =>
      `Left out ${counted(paths.length, "path")} that no one file of the project has: ${abridged(paths, 3)}.`,
  ),
  "mutants-unknown": warning(
    "A mutation run does not say what a requirement's own tests did with some mutants. They earn no credit.",
    ({ ids }: { ids: readonly string[] }) =>
      `For some mutants of ${abridged(ids)} the answer is unknown, and they earn no credit: the run stopped at the first test that failed, broke, or did not record each test. Have it record every killing test (disableBail, and coverageAnalysis "perTest"), as \`ddd strength\` does.`,
  ),
  "tests-not-in-mutation-run": warning(
    "None of a requirement's tests took part in the mutation run, so none of its mutants is killed.",
    ({ ids }: { ids: readonly string[] }) =>
      `No test of ${abridged(ids)} took part in the mutation run, so they killed nothing. They may not import the code that is named, or belong to another runner.`,
  ),
  "code-not-mutated": warning(
    "A mutation report has no mutant in some code that a measured requirement names.",
    ({ name, id }: { name: string; id: string }) =>
      `The mutation report has no mutant in ${quoted(name)}, so the strength of ${id} says nothing about it. If it has code that runs, have it mutated.`,
  ),
  "covers-not-reached": warning(
    "Data for each test shows that a requirement's own tests never run the code that its test case `covers`.",
    ({ name, id }: { name: string; id: string }) =>
      `No test of ${id} runs ${quoted(name)}. Cover the code that they do run, or add a test that reaches this.`,
  ),
  "code-never-ran": warning(
    "A coverage report shows that code named by `covers` or `entitles` never ran, or leaves it out.",
    ({ names, absent }: { names: readonly string[]; absent: boolean }) =>
      absent
        ? `The coverage report has no line of ${abridged(names)}. No test loads it, it is excluded, or it has nothing to run.`
        : `No test ran ${abridged(names)}. Add one that does, or name other code.`,
  ),
};
