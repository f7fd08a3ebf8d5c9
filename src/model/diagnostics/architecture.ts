import { abridged, counted, didYouMean, listed, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

/** `act` says what the code does ("Imports Pool from db.ts"), and `rule` is the rule in words. */
export interface Breach {
  readonly act: string;
  readonly rule: string;
}

const breach = ({ act, rule }: Breach): string => `${act}, but ${rule}.`;

export interface SelectorHints {
  readonly nearest?: readonly string[];
  /** Modules of the same name, further from the root. */
  readonly deeper?: readonly string[];
  /** The selector for a package or global of that name. */
  readonly outsider?: string;
}

function hints({ nearest = [], deeper = [], outsider }: SelectorHints): string {
  if (outsider) return ` Did you mean ${outsider}?`;
  const near = nearest.length > 0 ? ` Did you mean ${listed(nearest.map(quoted), "or")}?` : "";
  return deeper.length > 0 ? `${near} A module of that name lies deeper: ${abridged(deeper)}.` : near;
}

const violations = {
  "forbidden-dependency": error("Code depends on what a `must_not depend_on` rule forbids.", breach),
  "forbidden-reference": error("Code names what a `must_not reference` rule forbids.", breach),
  "forbidden-access": error("Code outside an `only … accesses` boundary depends on what it guards.", breach),
  "unlisted-dependency": error("Code depends on something that its `must_only depend_on` rule does not list.", breach),
  "misplaced-code": error("Something is declared or used outside the modules of its `occur_only_in` rule.", breach),
  "layer-violation": error("A layer depends on one declared before it.", breach),
  "not-independent": error("One member of a `must_be independent` rule depends on another.", breach),
  "missing-dependency": error(
    "A module or symbol lacks the dependency that `must_depend_on` requires.",
    ({ member, target }: { member: string; target: string }) => `${member} must depend on ${target}, and does not.`,
  ),
  "missing-reference": error(
    "A module or symbol lacks the reference that `must_reference` requires.",
    ({ member, target }: { member: string; target: string }) => `${member} must reference ${target}, and does not.`,
  ),
  "missing-implementation": error(
    "A type does not implement or extend what `must_implement` requires.",
    ({ type, target }: { type: string; target: string }) =>
      `${type} neither implements nor extends ${target}, directly or by inheritance.`,
  ),
  "dependency-cycle": error(
    "Files that `must_be acyclic` depend on each other in a circle.",
    ({ cycle, tangle }: { cycle: number; tangle: number }) =>
      `This starts a cycle of ${cycle} files${tangle > cycle ? `, in a tangle of ${tangle}` : ""}.`,
  ),
  "unlayered-file": error(
    "A concern says `layers exhaustive`, and a file is in none of its layers.",
    ({ layers }: { layers: readonly string[] }) => `This file is in none of the layers (${abridged(layers, 8)}).`,
  ),
  "overlapping-layers": error(
    "Two layers of one concern select the same code.",
    ({ upper, lower, shared }: { upper: string; lower: string; shared: readonly string[] }) =>
      `The layers ${upper} and ${lower} both hold ${abridged(shared, 3)}.`,
  ),
  "empty-selector": error(
    "A selector matches nothing, so its rule would pass whatever the code did.",
    (facts: { selector: string; sought: string; root: string } & SelectorHints) =>
      `${facts.selector} matches no ${facts.sought} in ${facts.root}.${hints(facts)}`,
  ),
  "too-few-members": error(
    "A `must_be independent` rule has one member, so it could never fail.",
    ({ selector, member }: { selector: string; member: string }) =>
      `${selector} has only one member, ${member}, so there is nothing for it to be independent of.`,
  ),
  "missing-target": error(
    "The target of an `apply` is not in the code.",
    ({ target, root, suggestion }: { target: string; root: string; suggestion?: string }) =>
      `The target ${target} is not declared in ${root}.${didYouMean(suggestion)}`,
  ),
};

export type ViolationCode = keyof typeof violations;

/** Apart from the messages, so that a rule broken in forty places gives its advice once. */
export const nextSteps: Readonly<Record<ViolationCode, string>> = {
  "forbidden-dependency": "Remove the dependency, or move what is needed to a module that both sides may use.",
  "forbidden-reference": "Remove the reference, or have the caller pass in what is needed.",
  "forbidden-access": "Go through the code that is allowed access, or move this code there.",
  "unlisted-dependency": "Remove the dependency, or add it to the rule if it is meant to be allowed.",
  "misplaced-code": "Move this code into one of the rule's modules, and call it there.",
  "layer-violation": "Move what is needed down a layer, or have the upper layer pass it in.",
  "not-independent": "Move what they share out of both, or let the code above them connect them.",
  "missing-dependency": "Add the dependency, or leave this one out of the rule with `except`.",
  "missing-reference": "Add the reference, or leave this one out of the rule with `except`.",
  "missing-implementation": "Declare that it does, or leave this type out of the rule with `except`.",
  "dependency-cycle": "Break one link, for instance by moving what both ends need into a file of its own.",
  "unlayered-file": "Add its module to a layer, or move it into one.",
  "overlapping-layers": "Take the code out of one of the layers with `except`.",
  "empty-selector": "Correct the selector, or mark it `optional` if it may match nothing.",
  "too-few-members": 'List the members, or match their folders with a glob such as "features/*".',
  "missing-target": "Name the symbol, or Symbol.member, that the pattern is applied to.",
};

export const structureDiagnostics = {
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
  "computed-import": warning(
    "A source file that a rule examines imports a name that is computed at run time.",
    (_: { detail: string }) => "What this imports is computed at run time, so no rule can check it.",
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
  "draft-exists": error(
    "`intent init` would have to overwrite a file.",
    (_: object) => "This file already exists, and was left as it is. Name another file for the draft.",
  ),
};
