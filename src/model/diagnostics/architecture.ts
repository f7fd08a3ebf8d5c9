import { abridged, counted, didYouMean, listed, quoted } from "../wording.js";
import { type DiagnosticDefinition, error, warning } from "./definition.js";

/** `act` says what the code does ("Imports Pool from db.ts"), and `rule` is the rule in words. */
export interface UseFacts {
  readonly act: string;
  readonly rule: string;
}

const forbiddenUse = ({ act, rule }: UseFacts): string => `${act}, but ${rule}.`;

export interface SelectorHints {
  readonly nearest?: readonly string[];
  /** Modules of the same name, further from the root. */
  readonly deeper?: readonly string[];
  /** The selector for a package or global of that name. */
  readonly external?: string;
}

function hints({ nearest = [], deeper = [], external }: SelectorHints): string {
  if (external) return ` Did you mean ${external}?`;
  const near = nearest.length > 0 ? ` Did you mean ${listed(nearest.map(quoted), "or")}?` : "";
  return deeper.length > 0 ? `${near} A module of that name lies deeper: ${abridged(deeper)}.` : near;
}

/** The next step stands apart from the message, so that a rule broken in forty places gives its advice once. */
function violation<Facts>(
  summary: string,
  nextStep: string,
  message: (facts: Facts) => string,
): DiagnosticDefinition<Facts> & { readonly nextStep: string } {
  return { ...error(summary, message), nextStep };
}

export const violations = {
  "forbidden-dependency": violation(
    "Code depends on what a `must_not depend_on` rule forbids.",
    "Remove the dependency, or move what is needed to a module that both sides may use.",
    forbiddenUse,
  ),
  "forbidden-reference": violation(
    "Code names what a `must_not reference` rule forbids.",
    "Remove the reference, or have the caller pass in what is needed.",
    forbiddenUse,
  ),
  "forbidden-access": violation(
    "Code outside an `only … accesses` boundary depends on what it guards.",
    "Go through the code that is allowed access, or move this code there.",
    forbiddenUse,
  ),
  "unlisted-dependency": violation(
    "Code depends on something that its `must_only depend_on` rule does not list.",
    "Remove the dependency, or add it to the rule if it is meant to be allowed.",
    forbiddenUse,
  ),
  "misplaced-code": violation(
    "Something is declared or used outside the modules of its `occur_only_in` rule.",
    "Move this code into one of the rule's modules, and call it there.",
    forbiddenUse,
  ),
  "layer-violation": violation(
    "A layer depends on one declared before it.",
    "Move what is needed down a layer, or have the upper layer pass it in.",
    forbiddenUse,
  ),
  "not-independent": violation(
    "One member of a `must_be independent` rule depends on another.",
    "Move what they share out of both, or let the code above them connect them.",
    forbiddenUse,
  ),
  "missing-dependency": violation(
    "A module or symbol lacks the dependency that `must_depend_on` requires.",
    "Add the dependency, or leave this one out of the rule with `except`.",
    ({ member, target }: { member: string; target: string }) => `${member} must depend on ${target}, and does not.`,
  ),
  "missing-reference": violation(
    "A module or symbol lacks the reference that `must_reference` requires.",
    "Add the reference, or leave this one out of the rule with `except`.",
    ({ member, target }: { member: string; target: string }) => `${member} must reference ${target}, and does not.`,
  ),
  "missing-implementation": violation(
    "A type does not implement or extend what `must_implement` requires.",
    "Declare that it does (in Go, give it the methods), or leave this type out of the rule with `except`.",
    ({ type, target }: { type: string; target: string }) =>
      `${type} neither implements nor extends ${target}, directly or by inheritance.`,
  ),
  "dependency-cycle": violation(
    "Files that `must_be acyclic` depend on each other in a circle.",
    "Break one link, for instance by moving what both ends need into a file of its own.",
    ({ cycle, group }: { cycle: number; group: number }) =>
      `This starts a cycle of ${cycle} files${group > cycle ? `, in a tangle of ${group}` : ""}.`,
  ),
  "module-cycle": violation(
    "Folders or packages that `must_be acyclic by module` depend on each other in a circle.",
    "Remove all the imports in one direction, for instance by moving what both need into a module of its own.",
    ({ names, group }: { names: readonly string[]; group: number }) =>
      `This starts a cycle of modules: ${names.length > 9 ? abridged(names, 8) : names.join(" → ")}${group >= names.length ? `, in a tangle of ${group}` : ""}.`,
  ),
  "deep-import": violation(
    "Code imports a file of a module that `must_be accessed_through` another.",
    "Import it from the entry point, and export it there if it is meant to be public.",
    forbiddenUse,
  ),
  "unreachable-file": violation(
    "No chain of dependencies leads to a file that `must_be reachable`.",
    "Use the file or delete it. If something else loads it, add it to the entry points.",
    ({ entries }: { entries: string }) => `No chain of dependencies leads from ${entries} to this file.`,
  ),
  misnamed: violation(
    "A file or symbol does not have the name that `must_be named` requires.",
    "Rename it, or leave it out of the rule with `except`.",
    ({ name, subject, pattern }: { name: string; subject: string; pattern: string }) =>
      `This is named ${name}, but each of ${subject} must be named ${quoted(pattern)}.`,
  ),
  "wrong-count": violation(
    "A file has more or fewer dependents, dependencies or links than `must_have` allows.",
    "Move, merge, split or delete the file, or leave it out of the rule with `except`.",
    ({ what, found, limit }: { what: string; found: readonly string[]; limit: string }) =>
      `The ${what} of this file must number ${limit}, and it has ${found.length === 0 ? "none" : `${found.length}: ${abridged(found)}`}.`,
  ),
  "expired-allowance": violation(
    "The date of an `allow … until` has passed.",
    "Remove the dependency and the allowance, or decide on a later date.",
    ({ text, until, because }: { text: string; until: string; because?: string }) =>
      `${text} expired after ${until}.${because === undefined ? "" : ` It was allowed because: ${because}`}`,
  ),
  "unlayered-file": violation(
    "A concern says `layers exhaustive`, and a file is in none of its layers.",
    "Add its module to a layer, or move it into one.",
    ({ layers }: { layers: readonly string[] }) => `This file is in none of the layers (${abridged(layers, 8)}).`,
  ),
  "overlapping-layers": violation(
    "Two layers of one concern select the same code.",
    "Take the code out of one of the layers with `except`.",
    ({ upper, lower, shared }: { upper: string; lower: string; shared: readonly string[] }) =>
      `The layers ${upper} and ${lower} both hold ${abridged(shared, 3)}.`,
  ),
  "empty-selector": violation(
    "A selector matches nothing, so its rule would pass whatever the code did.",
    "Correct the selector, or mark it `optional` if it may match nothing.",
    (facts: { selector: string; sought: string; root: string } & SelectorHints) =>
      `${facts.selector} matches no ${facts.sought} in ${facts.root}.${hints(facts)}`,
  ),
  "too-few-members": violation(
    "A `must_be independent` rule has one member, so it could never fail.",
    'List the members, or match their folders with a glob such as "features/*".',
    ({ selector, member }: { selector: string; member: string }) =>
      `${selector} has only one member, ${member}, so there is nothing for it to be independent of.`,
  ),
  "missing-target": violation(
    "The target of an `apply` is not in the code.",
    "Name the symbol, or Symbol.member, that the pattern is applied to.",
    ({ target, root, suggestion }: { target: string; root: string; suggestion?: string }) =>
      `The target ${target} is not declared in ${root}.${didYouMean(suggestion)}`,
  ),
};

export type ViolationCode = keyof typeof violations;

/** The violations that are a fault of a file or symbol by itself, and of none of its dependencies. */
export const wholeFileCodes: ReadonlySet<ViolationCode> = new Set([
  "unlayered-file",
  "unreachable-file",
  "misnamed",
  "wrong-count",
]);

export const architectureDiagnostics = {
  ...violations,
  "unparsable-source": error(
    "A source file that a rule examines has a syntax error.",
    ({ detail }: { detail: string }) => `This code does not parse, so a dependency may be hidden: ${detail}`,
  ),
  "unresolved-import": error(
    "A source file that a rule examines imports code that cannot be found.",
    ({ detail, through }: { detail: string; through?: string }) =>
      `${through ? `This passes through ${through}, where ` : ""}${quoted(detail)} cannot be found, so what it depends on is unknown.`,
  ),
  "unread-source": error(
    "A rule's folders hold source in a language that is not read.",
    ({ language, files }: { language: string; files: readonly string[] }) =>
      `${language} is not read, so no rule can vouch for ${abridged(files, 10)}.`,
  ),
  "computed-import": warning(
    "A source file that a rule examines imports a name that is computed at run time.",
    (_: { detail: string }) => "What this imports is computed at run time, so no rule can check it.",
  ),
  "unanswered-selector": error(
    "A selector asks what cannot be told of the examined code, such as the licence of a package that is not installed.",
    ({ selector, cause }: { selector: string; cause: string }) =>
      `${selector} may match more than was found: ${cause}.`,
  ),
  "mistyped-package": warning(
    "A `package` selector matches nothing, and is one slip from a package that a manifest declares.",
    ({ selector, suggestion }: { selector: string; suggestion: string }) =>
      `${selector} matches nothing that is used or declared. If that is meant, mark it \`optional\`.${didYouMean(suggestion)}`,
  ),
  "unneeded-allowance": warning(
    "An `allow` excuses nothing.",
    ({ text }: { text: string }) => `${text} excuses no violation. Remove it, so that the dependency cannot come back.`,
  ),
  "revisit-due": warning(
    "The condition of a `revisit when` holds.",
    ({ concern, reason, condition, count }: { concern: string; reason: string; condition: string; count: number }) =>
      `Revisit ${concern}: ${quoted(reason)}. ${condition} holds, at ${count}.`,
  ),
  "baseline-outdated": warning(
    "The architecture baseline excuses something that no longer occurs.",
    ({ fixed }: { fixed: readonly string[] }) =>
      `${counted(fixed.length, "entry is", "entries are")} fixed: ${abridged(fixed)}. Run with --update-baseline, so that what is fixed cannot come back.`,
  ),
  "no-such-concern": error(
    "`--concern` names a concern that is not declared.",
    ({ name, known, suggestion }: { name: string; known: readonly string[]; suggestion?: string }) =>
      `There is no concern ${quoted(name)}.${didYouMean(suggestion) || ` The concerns are ${abridged(known, 8)}.`}`,
  ),
  "nothing-to-translate": error(
    "`intent init --from` finds no rules that it can read.",
    ({ advice }: { advice: string }) => `No rules were read from this file. ${advice}`,
  ),
  "draft-exists": error(
    "`intent init` would have to overwrite a file.",
    (_: object) => "This file already exists, and was left as it is. Name another file for the draft.",
  ),
};
