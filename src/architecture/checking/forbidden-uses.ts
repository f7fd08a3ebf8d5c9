import type { SourceFile, Use } from "../../model/code-index.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { Location } from "../../model/location.js";
import { abridged, listed } from "../../model/wording.js";
import {
  type CodeElement,
  containerOf,
  fileElement,
  firstDependency,
  originOf,
  sameInnerModule,
  targetOf,
} from "../selectors/elements.js";
import type { CodeLookup } from "../selectors/lookup.js";
import type { Code, RuleContext, Site } from "./context.js";
import { type Finding, finding, type Occurrence } from "./rule.js";

/** What the rules that forbid a use have in common. */

type ForbiddenUseCode =
  | "forbidden-dependency"
  | "forbidden-reference"
  | "forbidden-access"
  | "unlisted-dependency"
  | "misplaced-code"
  | "layer-violation"
  | "deep-import"
  | "not-independent";

interface ForbiddenUse extends Site {
  /** The use's target, or a barrel on the way to it. */
  readonly forbidden: CodeElement;
  /** The symbol at fault, when the rule is not about its whole file. */
  readonly culprit?: string;
  /** What the rule's selectors saw in how it is used, if they asked. */
  readonly usage: string;
  /** The rule that it breaks, as a clause. */
  readonly rule: string;
}

export interface Prohibition {
  readonly code: Code;
  readonly files: readonly SourceFile[];
  readonly forbidden: Code;
  /** Whether a use counts only by naming a forbidden element, not by importing it or passing through it. */
  readonly referencesOnly?: boolean;
  readonly rule: (forbidden: CodeElement, user: CodeElement) => string;
}

/** Finds what the prohibitions forbid, and tells each occurrence once. */
export function forbid(
  context: RuleContext,
  code: ForbiddenUseCode,
  prohibitions: Prohibition | Prohibition[],
): Finding[] {
  const uses = [prohibitions].flat().flatMap((prohibition) => findForbiddenUses(context, prohibition));
  return groupIntoFindings(context.lookup, code, uses);
}

function findForbiddenUses(context: RuleContext, prohibition: Prohibition): ForbiddenUse[] {
  const { code, files, rule } = prohibition;
  const forbiddenUses: ForbiddenUse[] = [];
  for (const file of context.candidates(code, files, prohibition.forbidden)) {
    for (const use of context.usesBy(code, file)) {
      const forbidden = forbiddenIn({ file, use }, prohibition.forbidden.has, prohibition.referencesOnly);
      if (!forbidden) continue;
      const culprit = code.namesSymbols && !code.has(fileElement(file)) ? use.owner?.symbol : undefined;
      forbiddenUses.push({
        file,
        use,
        forbidden,
        culprit,
        usage: context.usageOf(forbidden),
        rule: rule(forbidden, originOf(file, use)),
      });
    }
  }
  return forbiddenUses;
}

export function forbiddenIn(
  { file, use }: Site,
  forbids: Code["has"],
  referencesOnly?: boolean,
): CodeElement | undefined {
  const { target } = use;
  if (referencesOnly && use.kind !== "reference") return undefined;
  if (target.kind === "file" && target.path === file.path) {
    // A file may use its own symbols. Only a border between modules inside it can be crossed.
    const crosses = !sameInnerModule(target, use);
    return crosses && forbids(target) && forbids({ ...target, symbol: undefined }) ? target : undefined;
  }
  if (referencesOnly) return [targetOf(use)].find(forbids);
  return firstDependency(use, forbids);
}

/**
 * One finding for all that a file takes from one forbidden file, package or global, at the first place it does.
 * Those that would fall on one place, as when `export *` reaches into many files, are one finding too.
 */
function groupIntoFindings(
  lookup: CodeLookup,
  code: ForbiddenUseCode,
  forbiddenUses: readonly ForbiddenUse[],
): Finding[] {
  const user = ({ file, culprit, rule }: ForbiddenUse): string => [file.path, culprit, rule].join("\0");
  const byContainer = groupBy(
    forbiddenUses.toSorted(inReadingOrder),
    (it) => `${user(it)}\0${containerOf(it.forbidden)}`,
  );
  const firstOfEachName = [...byContainer.values()].map((group) => uniqueBy(group, ({ use }) => nameOf(use.target)));
  const byPlace = groupBy(
    firstOfEachName,
    ([first]) => first && `${user(first)}\0${first.use.line}:${first.use.column}`,
  );
  return [...byPlace.values()].map((groups) => {
    const occurrences = groups.flat().map((forbiddenUse) => ({ ...occurrenceOf(lookup, forbiddenUse), forbiddenUse }));
    return finding(code, occurrences, ({ forbiddenUse }, all) => ({
      message: diagnostic(code, { act: actOf(lookup, forbiddenUse, all) + forbiddenUse.usage, rule: forbiddenUse.rule })
        .message,
      location: lookup.locate(forbiddenUse.file.path, forbiddenUse.use),
      target: shownContainer(lookup, forbiddenUse.forbidden),
      chain: routeOf(lookup, forbiddenUse.use),
    }));
  });
}

function inReadingOrder({ use: a }: ForbiddenUse, { use: b }: ForbiddenUse): number {
  const unnamed = (use: Use): number => Number(nameOf(use.target) === undefined);
  return a.line - b.line || unnamed(a) - unnamed(b) || a.column - b.column;
}

function nameOf(element: CodeElement): string | undefined {
  return element.kind === "global" ? element.name : element.symbol;
}

function occurrenceOf(lookup: CodeLookup, { file, use, forbidden, culprit }: ForbiddenUse): Occurrence {
  const external = forbidden.kind === "package" ? containerOf(forbidden) : undefined;
  const name = [culprit && `${culprit}:`, external, nameOf(use.target)].filter(Boolean).join(" ");
  return {
    file: lookup.shown(file.path),
    target: forbidden.kind === "file" ? lookup.shown(forbidden.path) : undefined,
    name: name || undefined,
    site: { file, use },
  };
}

const verbs: Readonly<Record<Use["kind"], string>> = {
  import: "imports",
  "re-export": "re-exports",
  reference: "uses",
};

function actOf(
  lookup: CodeLookup,
  { use, forbidden, culprit }: ForbiddenUse,
  all: readonly { forbiddenUse: ForbiddenUse }[],
): string {
  const act = `${culprit ?? "This"} ${verbs[use.kind]}`;
  const names = all.flatMap(({ forbiddenUse }) => spokenName(forbiddenUse) ?? []);
  const member = use.target.kind === "global" || names.length > 1 ? undefined : use.target.member;
  const what = briefly(names) + (member ? `.${member}` : "");
  if (forbidden.kind === "global") return `${act} the global${names.length > 1 ? "s" : ""} ${what}`;
  const containers = new Set(all.map(({ forbiddenUse }) => shownContainer(lookup, forbiddenUse.forbidden)));
  return `${act} ${what && `${what} from `}${briefly([...containers])}`;
}

/** A file's default export has another name in a barrel, so there it goes unnamed. */
function spokenName({ use: { target }, forbidden }: ForbiddenUse): string | undefined {
  const name = nameOf(target);
  return name === "default" && containerOf(forbidden) !== containerOf(target) ? undefined : name;
}

function briefly(items: readonly string[]): string {
  return items.length > 4 ? abridged(items, 3) : listed(items);
}

export function shownContainer(lookup: CodeLookup, element: CodeElement): string {
  return element.kind === "file" ? lookup.shown(element.path) : containerOf(element);
}

export function barrelsOf(lookup: CodeLookup, { via }: Use): Location[] {
  return via.map((barrel) => lookup.locate(barrel.path, barrel));
}

/** The barrels that a use passes, and the declaration that it ends at. */
export function routeOf(lookup: CodeLookup, use: Use): Location[] {
  const barrels = barrelsOf(lookup, use);
  return use.target.kind === "file" ? [...barrels, lookup.locateDeclaration(use.target)] : barrels;
}
