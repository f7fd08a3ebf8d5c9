import type { SourceSummary } from "../requirements.js";
import { abridged, didYouMean, listed, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export interface UnknownName {
  readonly name: string;
  readonly suggestion?: string;
}

/** `a -> b -> a`, with the middle of a long cycle left out. */
function cycleOf(names: readonly string[]): string {
  const shown = names.length <= 8 ? names : [...names.slice(0, 5), `(${names.length - 5} more)`];
  return [...shown, names[0]].join(" -> ");
}

const syntaxDiagnostics = {
  "syntax-error": error(
    "The text of a `.ddd` or `.intent` file does not follow its grammar.",
    ({ cause }: { cause: string }) => cause,
  ),
  "keyword-case": error(
    "A keyword is written in the wrong case.",
    ({ found, keyword }: { found: string; keyword: string }) =>
      `Keywords are case-sensitive: write ${quoted(keyword)}, not ${quoted(found)}.`,
  ),
  "wrong-quotes": error(
    "A string is in curly or single quotes.",
    ({ quote }: { quote: string }) =>
      `${quote === "'" ? "This is a single quote" : `${quote} is a curly quote, as word processors write them`}. Strings take straight double quotes (").`,
  ),
  unclosed: error(
    "A string, comment, template or brace is opened and never closed.",
    ({ what, closer }: { what: string; closer: string }) => `This ${what} is never closed. Add the missing ${closer}.`,
  ),
  "lost-declaration": error(
    "Text that would be passed over as part of an application holds a requirement, test or import.",
    ({ what, advice }: { what: string; advice: string }) => `This reads like ${what}, but would be ignored. ${advice}`,
  ),
  "unread-line": warning(
    "A short line at a file's root, such as `theme dark`, is passed over as part of an application.",
    ({ word }: { word: string }) =>
      `${quoted(word)} starts no declaration that Throughline reads, so this line is passed over. If it is a note, put // before it.`,
  ),
  "duplicate-name": error(
    "An id or name is declared twice.",
    ({ what, name, first }: { what: string; name: string; first: string }) =>
      `The ${what} ${quoted(name)} is already declared at ${first}. Rename or remove one of them.`,
  ),
  "unresolved-reference": error(
    "A reference names nothing that is declared.",
    ({ what, name, where, suggestion }: UnknownName & { what: string; where?: string }) =>
      `There is no ${what} ${quoted(name)}${where === undefined ? "" : ` in ${where}`}.${didYouMean(suggestion)}`,
  ),
  "repeated-property": error(
    "A property, argument or binding is given twice.",
    ({ name }: { name: string }) => `${quoted(name)} is given twice here. Keep one.`,
  ),
  "invalid-value": error(
    "A value is not of the kind that its place takes.",
    ({ name, expected, found, suggestion }: UnknownName & { expected: string; found: string }) =>
      `${name} must be ${expected}, not ${found}.${didYouMean(suggestion)}`,
  ),
};

const modelDiagnostics = {
  "missing-import": error(
    "An imported file cannot be read.",
    ({ name, cause, suggestion }: UnknownName & { cause: string }) =>
      `Cannot import ${quoted(name)}: ${cause}. The path is relative to this file.${didYouMean(suggestion)}`,
  ),
  "unknown-source": error(
    "An `import` names a kind of source that does not exist.",
    ({ name, known, suggestion }: UnknownName & { known: readonly string[] }) =>
      `There is no kind of source ${quoted(name)}.${didYouMean(suggestion) || ` Use ${listed(known, "or")}.`}`,
  ),
  "empty-source": error(
    "The files that an `import` names hold no requirement.",
    ({ name, expected, passedOver }: { name: string; expected: string } & Pick<SourceSummary, "passedOver">) =>
      `There is no requirement in ${quoted(name)}${passedOver.map(({ cause, count }) => `; passed over ${count} (${cause})`).join("")}. A requirement there is ${expected}.`,
  ),
  "passed-over-item": warning(
    "Something in an imported file looks like a requirement, and is not read as one.",
    ({ name, cause }: { name: string; cause: string }) => `${name} is not read as a requirement: ${cause}.`,
  ),
  "malformed-source": error(
    "An imported file is not in the format that its `import` names.",
    ({ kind, cause }: { kind: string; cause: string }) => `Cannot read this as ${kind}: ${cause}.`,
  ),
  "unresolved-link": error(
    "A link in an imported file leads to no requirement.",
    ({ name, suggestion }: UnknownName) =>
      `This links to ${quoted(name)}, which is no requirement of the model.${didYouMean(suggestion) || " Mend the link, or import what it leads to."}`,
  ),
  "passed-over-link": warning(
    "A link in an imported file leads to an item that is not a requirement.",
    ({ name, cause }: { name: string; cause: string }) => `This link is left out. ${name} is no requirement: ${cause}.`,
  ),
  "uniform-ids": warning(
    "All the objects of a ReqIF file have one id.",
    ({ name }: { name: string }) =>
      `Every object has the id ${quoted(name)}, so each goes by its IDENTIFIER. Say so after the path, with { id: "IDENTIFIER" }, or name another attribute.`,
  ),
  "needless-mapping": error(
    "An `import` maps columns, and its format has none.",
    (_: undefined) => 'Only "import csv" and "import reqif" take a mapping. Remove it.',
  ),
  "unknown-property": error(
    "A declaration has a property that means nothing.",
    ({ owner, name, known, suggestion }: UnknownName & { owner: string; known: readonly string[] }) =>
      `A ${owner} has no property ${quoted(name)}; it takes ${listed(known)}.${didYouMean(suggestion)}`,
  ),
  "missing-property": error(
    "A declaration lacks a property that it must have.",
    ({ owner, name, example }: { owner: string; name: string; example: string }) =>
      `${owner} has no ${name}. Add one, such as ${example}.`,
  ),
  "parent-cycle": error(
    "A requirement is its own ancestor.",
    ({ ids }: { ids: readonly string[] }) => `These parents form a cycle: ${cycleOf(ids)}. Remove one "parent".`,
  ),
  "ambiguous-reference": error(
    "A short name fits several declarations.",
    ({ name, candidates }: { name: string; candidates: readonly string[] }) =>
      `${quoted(name)} could mean ${listed(candidates, "or")}. Use a name that fits only one.`,
  ),
  "test-without-suite": error("A test stands where nothing gives it a suite.", ({ endToEnd }: { endToEnd: boolean }) =>
    endToEnd
      ? "This end-to-end test belongs to no system, so it has no suite. Move it, or its deployable, into one."
      : 'This test has no suite. Move it into a context, aggregate, valueobject or domainService, or name one with "for".',
  ),
  "duplicate-test": warning(
    "Two declared tests have one suite and name, so they share their results.",
    ({ name, suite, first }: { name: string; suite: string; first: string }) =>
      `The suite ${quoted(suite)} already has a test ${quoted(name)}, at ${first}. The two share their results; rename one to tell them apart.`,
  ),
};

const intentDiagnostics = {
  "no-concerns": error(
    "The intent folder or file declares no concern.",
    ({ hasFiles }: { hasFiles: boolean }) =>
      `${hasFiles ? "No concern is declared here" : "There is no .intent file here"}, so there is nothing to check. Write a concern, or draft one with "intent init".`,
  ),
  "scope-cycle": error(
    "A scope is defined through itself.",
    ({ names }: { names: readonly string[] }) =>
      `These scopes are defined through each other: ${cycleOf(names)}. Where a module is meant, rename the scope of that name.`,
  ),
  "empty-list": error(
    "A list of selectors is empty, so its rule could never fail.",
    (_: object) => "This list is empty, so it selects nothing. Name at least one member.",
  ),
  "no-layers": error(
    "A concern says `layers exhaustive` and declares no layer.",
    ({ name }: { name: string }) => `The concern ${name} declares no layers. Add them, or remove "layers exhaustive".`,
  ),
  "empty-constraint": warning(
    "A constraint has no rules.",
    ({ name }: { name: string }) => `The constraint ${quoted(name)} has no rules, so it checks nothing.`,
  ),
  "unknown-pattern": error(
    "An `apply` names a pattern that is neither declared nor in the library.",
    ({ name, known, suggestion }: UnknownName & { known: readonly string[] }) =>
      `There is no pattern ${quoted(name)}.${didYouMean(suggestion) || ` Declare it${known.length > 0 ? `, or use one of ${abridged(known, 8)}` : ""}.`}`,
  ),
  "unknown-parameter": error(
    "An `apply` gives a parameter that its pattern does not have.",
    ({ pattern, name, known, suggestion }: UnknownName & { pattern: string; known: readonly string[] }) =>
      `${pattern} has no parameter ${quoted(name)}; it takes ${listed(known) || "none"}.${didYouMean(suggestion)}`,
  ),
  "missing-parameter": error(
    "An `apply` leaves out a parameter of its pattern.",
    ({ pattern, name, expected }: { pattern: string; name: string; expected: string }) =>
      `${pattern} needs the parameter ${quoted(name)}, ${expected}.`,
  ),
  "ill-typed-parameter": error(
    "An `apply` gives a parameter a value of another type.",
    ({ pattern, name, expected, found }: { pattern: string; name: string; expected: string; found: string }) =>
      `The parameter ${quoted(name)} of ${pattern} must be ${expected}, not ${found}.`,
  ),
  "empty-pattern": error(
    "A pattern states no property, so every spec would satisfy it.",
    ({ name }: { name: string }) =>
      `The pattern ${name} states nothing, so every spec would satisfy it. Add an invariant, step or reachable.`,
  ),
};

const formatDiagnostics = {
  "nothing-to-format": error(
    "`format` was given a file of another kind, or a folder with no `.ddd` or `.intent` file.",
    ({ isFolder }: { isFolder: boolean }) =>
      isFolder ? "There is no .ddd or .intent file in this folder." : "Only .ddd and .intent files can be formatted.",
  ),
  "not-unicode": error(
    "A file to format is neither UTF-8 nor UTF-16, so writing it back would lose characters.",
    (_: object) => "This file is neither UTF-8 nor UTF-16, and formatting would damage it. Save it as UTF-8.",
  ),
};

export const languageDiagnostics = {
  ...syntaxDiagnostics,
  ...modelDiagnostics,
  ...intentDiagnostics,
  ...formatDiagnostics,
};
