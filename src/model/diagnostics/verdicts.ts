import { abridged, counted, didYouMean, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export const verdictDiagnostics = {
  "no-requirements": error(
    "The model declares nothing to verify.",
    (_: undefined) =>
      'The model has no requirement declarations. Add one, such as: requirement US-001 { type: UserStory  title: "…" }',
  ),
  "nothing-selected": error(
    "`--where` fits no requirement.",
    ({ where, cause, known, suggestion }: { where: string; cause: string; known?: string[]; suggestion?: string }) =>
      `--where ${where} selects nothing: ${cause}.${didYouMean(suggestion) || (known ? ` There are: ${abridged(known.map(quoted), 10)}.` : "")}`,
  ),
  "unknown-concern-evidence": error(
    "Evidence names a concern that does not exist.",
    ({ name, folder, suggestion }: { name: string; folder: string; suggestion?: string }) =>
      `There is no concern ${quoted(name)} in ${folder}.${didYouMean(suggestion)}`,
  ),
  "unknown-code-file": error(
    '`code "…"` names no file.',
    ({ path, suggestion }: { path: string; suggestion?: string }) =>
      `No file under the project root matches ${quoted(path)}.${didYouMean(suggestion)}`,
  ),
  "unknown-code-symbol": error(
    '`code "…"` names a symbol or member that its file does not declare.',
    ({ path, name, suggestion }: { path: string; name: string; suggestion?: string }) =>
      `${quoted(name)} is not declared in ${path}.${didYouMean(suggestion)}`,
  ),
  "code-outside-codebase": error(
    '`code "…"` names a symbol in a file that is not indexed.',
    ({ path, codebase }: { path: string; codebase: string }) =>
      `${path} is not a source file of the codebase (${codebase}), so its symbols are not known. Name the file alone, or set "codebase" in verification.config.json.`,
  ),
  "not-a-verification": error(
    "The file given to `--compare` or `--verdicts` is not a `verification.json`.",
    ({ cause }: { cause: string }) => `This is not a verification.json that ddd verify wrote: ${cause}.`,
  ),
  "unknown-git-ref": error(
    "`ddd review` or `--changed` cannot compare with the given ref.",
    ({ ref, cause }: { ref: string; cause: string }) => `Cannot list the changes since ${quoted(ref)}: ${cause}.`,
  ),
  "report-added-nothing": warning(
    "A report is empty, or none of its results matches the model.",
    ({ label, count, generated }: { label: string; count: number; generated: boolean }) =>
      count === 0
        ? `${label} holds no results — check that the run it reports found its tests.`
        : `none of the ${count} result(s) in ${label} matched a declared test — ${generated ? "check it is a report of this model's generated suites" : "ddd results prints the names and suites that it holds"}.`,
  ),
  "unscored-failures": warning(
    "Tests failed that back no test case, and so change no verdict.",
    ({ tests }: { tests: readonly string[] }) =>
      `No verdict shows ${counted(tests.length, "failed test")} that no test case names: ${abridged(tests.map(quoted))}.`,
  ),
  "unknown-test-case-tag": warning(
    "A result carries what looks like one of the model's ids, and it names no test case or requirement.",
    ({ tag, test, suggestion }: { tag: string; test: string; suggestion?: string }) =>
      `The test ${quoted(test)} carries ${tag}, which names no test case or requirement.${didYouMean(suggestion)}`,
  ),
  "test-in-several-suites": warning(
    '`test "…"` evidence without `in` matches results in several suites.',
    ({ name, suites }: { name: string; suites: readonly string[] }) =>
      `Tests called ${quoted(name)} ran in several suites (${abridged(suites.map(quoted))}), and all of them count. Add in "<suite>" to mean one.`,
  ),
  "unstamped-report": warning(
    "A report has no stamp, so nothing shows that it is about the code as it is.",
    ({ name, date, days }: { name: string; date?: string; days?: number }) =>
      `${name} has no stamp, so it may be about other code.${days === undefined ? "" : ` Its tests ran on ${date}, ${days < 1 ? "today" : `${counted(days, "day")} ago`}.`} Use --run, or \`ddd stamp\` after the tests.`,
  ),
  "unstamped-specs-run": warning(
    "The last run of the executable markdown does not record its inputs.",
    (_: undefined) =>
      "The last run of the executable markdown has no stamp, so it may be about other code. Run `ddd specs`, or add --run.",
  ),
  "report-older-than-inputs": error(
    "`ddd stamp` was given a report that cannot be about the code as it is.",
    ({ later }: { later: readonly string[] }) =>
      `This report is older than a change to ${abridged(later)}, so nothing was stamped. Run the tests again. If they write such files themselves, have git ignore those, or set the report's "inputs".`,
  ),
  "unmatched-inputs": error(
    "An `inputs` glob matches no file, so nothing could make a run stale.",
    ({ glob }: { glob: string }) => `In verification.config.json, "inputs" has ${quoted(glob)}, which matches no file.`,
  ),
  "unknown-id": error(
    "A command was given an id that the model does not have.",
    ({ what, id, suggestion }: { what: string; id: string; suggestion?: string }) =>
      `The model has no ${what} ${quoted(id)}.${didYouMean(suggestion)}`,
  ),
  "no-manual-evidence": error(
    "`ddd attest` was given a test case that has no manual check.",
    ({ id }: { id: string }) =>
      `${id} has no manual evidence to attest. Give it some: evidence { manual "What to check" }`,
  ),
  "suspect-requirement": warning(
    "A requirement, a parent's text or its evidence has changed since it was approved.",
    ({ id, by, changes }: { id: string; by: string; changes: string }) =>
      `${id} is suspect: since ${by} approved it, ${changes}. If its evidence still meets it, run: ddd approve ${id}`,
  ),
  "orphaned-approval": warning(
    "An approval is of a requirement that is not in the model.",
    (_: undefined) =>
      "This approves a requirement that the model does not have. If it was renamed, approve it under its new id; then delete this file.",
  ),
  "test-in-several-files": warning(
    '`test "…"` evidence matches results from several files or packages.',
    ({ name, files }: { name: string; files: readonly string[] }) =>
      `Tests called ${quoted(name)} ran in several places (${abridged(files)}), so one may stand in for another. Write file "<path>" after it to mean one.`,
  ),
  "verdicts-lacking": warning(
    "The file given to `--verdicts` has no verdict for some requirements.",
    ({ ids }: { ids: readonly string[] }) =>
      `--verdicts has no verdict for ${abridged(ids)}, so the export has none. Run ddd verify on the whole model first.`,
  ),
  "characters-left-out": warning(
    "A requirement holds a control character that ReqIF cannot.",
    ({ ids }: { ids: readonly string[] }) => `Control characters are left out of ${abridged(ids)}, since XML has none.`,
  ),
  "done-but-not-verified": warning(
    "A requirement has `status: Done` and is not VERIFIED.",
    ({ id, verdict }: { id: string; verdict: string }) => `${id} is marked Done, but it is ${verdict}.`,
  ),
};
