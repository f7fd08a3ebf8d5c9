import { counted, didYouMean, listed, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export const specDiagnostics = {
  "unmatched-specs-glob": error(
    "A glob in `docs` or `steps` matches no file.",
    ({ key, glob }: { key: string; glob: string }) =>
      `No file matches ${quoted(glob)}. Set ${quoted(key)} in verification.config.json to globs that do, relative to the project root.`,
  ),
  "not-a-spec": error(
    "`ddd specs` was given a path with no executable markdown in it.",
    ({ path, suggestion }: { path: string; suggestion?: string }) =>
      `${quoted(path)} is not among the documents that "docs" includes.${didYouMean(suggestion)}`,
  ),
  "no-example-selected": error(
    "The filter of `ddd specs` leaves no example.",
    (_: object) => "No example matches the filter. Run `ddd specs --json` to see every example's name and headings.",
  ),
  "unloadable-steps": error(
    "A steps file throws, exits or hangs while it loads.",
    ({ cause }: { cause: string }) => `Cannot load the steps: ${cause}`,
  ),
  "invalid-step": error(
    "A step's expression or a parameter type is malformed.",
    ({ expression, cause }: { expression: string; cause: string }) => `${quoted(expression)} cannot be used: ${cause}`,
  ),
  "ambiguous-step": error(
    "Several steps match one sentence.",
    ({ sentence, steps }: { sentence: string; steps: readonly string[] }) =>
      `${quoted(sentence)} matches ${listed(steps)}. Reword or remove steps until only one matches.`,
  ),
  "nothing-to-compare": error(
    "A sensor has no capture, table or code block to be compared with.",
    ({ expression }: { expression: string }) =>
      `The sensor ${quoted(expression)} has nothing to compare with. Give it a parameter, or follow the sentence with a table or a code block.`,
  ),
  "unmatched-row": error(
    "A sentence is executable in some rows of a table of examples and not in others.",
    ({ sentence, expression }: { sentence: string; expression: string }) =>
      `This row gives ${quoted(sentence)}, which matches no step. Other rows match ${quoted(expression)}; correct its cells.`,
  ),
  "repeated-column": error(
    "Two columns of a table that gives values have one header.",
    ({ header }: { header: string }) =>
      `An earlier column is also called ${quoted(header)}, so one of them would be lost. Rename one.`,
  ),
  "extra-cell": error(
    "A row of a table that a step uses has more cells than the table has headers.",
    ({ text }: { text: string }) =>
      `The cell ${quoted(text)} has no header, so it would be lost. Add a column for it, or write a | inside a cell as \\|.`,
  ),
  "value-mismatch": error(
    "A sensor's value is not the one in the document.",
    ({ label, sentence }: { label: string; sentence: string }) => `In ${quoted(sentence)}, ${label} differs.`,
  ),
  "step-failed": error(
    "A step throws, outlasts its time limit, ends the process or returns something unusable.",
    ({ sentence, cause }: { sentence: string; cause: string }) => `${quoted(sentence)} ${cause}`,
  ),
  "no-sensor": warning(
    "An example has no sensor and no `error` block.",
    (_: object) => "This example checks nothing. Add a sentence that matches a sensor, or an `error` block.",
  ),
  "near-miss": warning(
    "A sentence would match a step but for one mistyped word, or a value that the step does not take.",
    ({ word, meant, expression }: { word: string; meant?: string; expression: string }) =>
      meant === undefined
        ? `This sentence is not run, because ${quoted(word)} is no value that ${quoted(expression)} takes.`
        : `This sentence is not run. With ${quoted(meant)} for ${quoted(word)} it would match ${quoted(expression)}.`,
  ),
  "unused-column": warning(
    "A column of a table of examples is in no executable sentence.",
    ({ header }: { header: string }) =>
      `The column ${quoted(header)} is not checked: no executable sentence contains <${header}>.`,
  ),
  "empty-table": warning(
    "A table of examples has headers and no rows.",
    (_: object) => "This table of examples has no rows, so its paragraph is never run. Add a row.",
  ),
  "unused-attachment": warning(
    "A table or code block follows another, so no step receives it.",
    (_: object) => "A step takes one table or code block, so this one is not checked. Put a sentence before it.",
  ),
  "drifted-sentence": error(
    "A sentence of an executable paragraph no longer matches a step.",
    ({ sentence, removed, nearest }: { sentence: string; removed?: string; nearest?: string }) =>
      `${quoted(sentence)} no longer matches a step${removed === undefined ? "" : `: ${quoted(removed)} is not defined any more`}.${nearest === undefined ? "" : ` The nearest step is ${quoted(nearest)}.`}`,
  ),
  "removed-sentence": error(
    "An executable paragraph matches fewer steps than it did.",
    ({ sentence, before, now }: { sentence: string; before: number; now: number }) =>
      `This paragraph matched ${counted(before, "step")} and now matches ${now}: ${quoted(sentence)} is no longer in it.`,
  ),
  "removed-paragraph": error(
    "An executable paragraph is gone.",
    ({ text }: { text: string }) => `The executable paragraph ${quoted(text)} is gone.`,
  ),
  "removed-spec": error(
    "A document with executable paragraphs is gone.",
    ({ count }: { count: number }) =>
      `This document had ${counted(count, "executable paragraph")}, and is gone or no longer included by "docs".`,
  ),
  "removed-step": error(
    "A step definition is gone, and no new one takes its place.",
    ({ expression }: { expression: string }) => `The step ${quoted(expression)} is not defined any more.`,
  ),
  "unknown-spec": error(
    "Evidence names a markdown file that does not exist.",
    ({ file, suggestion }: { file: string; suggestion?: string }) =>
      `There is no document ${quoted(file)} under the project root.${didYouMean(suggestion)}`,
  ),
  "unknown-section": error(
    "Evidence names a heading that its document does not have.",
    ({ file, section, suggestion }: { file: string; section: string; suggestion?: string }) =>
      `${file} has no section ${quoted(section)}.${didYouMean(suggestion)}`,
  ),
  "ambiguous-section": error(
    "Evidence names a heading that its document has several times.",
    ({ file, section, lines }: { file: string; section: string; lines: readonly number[] }) =>
      `${file} has a section ${quoted(section)} at lines ${listed(lines.map(String))}. Rename one, or put its parent first, as in ${quoted(`Parent > ${section}`)}.`,
  ),
  "unknown-criteria-id": error(
    "`ddd criteria` was given an id that is no requirement or test case.",
    ({ id, suggestion }: { id: string; suggestion?: string }) =>
      `The model has no requirement or test case ${quoted(id)}.${didYouMean(suggestion)}`,
  ),
  "no-criteria": error(
    "There is no command for `ddd criteria` to run.",
    ({ id }: { id?: string }) =>
      `${id === undefined ? "The model" : quoted(id)} has no criteria. Add evidence { command "…" } to a test case${id === undefined ? "" : " under it"}.`,
  ),
};
