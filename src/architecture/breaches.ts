import type { SourceFile, Use } from "../model/code-index.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { diagnostic } from "../model/diagnostic.js";
import type { Location } from "../model/location.js";
import { abridged, listed } from "../model/wording.js";
import type { Code, Inspection, Site } from "./inspection.js";
import { type Finding, finding, type Offence } from "./rule.js";
import type { Survey } from "./survey.js";
import { containerOf, fileThing, firstDependency, originOf, sameInnerModule, type Thing, targetOf } from "./things.js";

/** What the rules that forbid a use have in common: finding such uses, and telling each offence once. */

type BreachCode =
  | "forbidden-dependency"
  | "forbidden-reference"
  | "forbidden-access"
  | "unlisted-dependency"
  | "misplaced-code"
  | "layer-violation"
  | "not-independent";

export interface Breach extends Site {
  /** The use's target, or a barrel on the way to it. */
  readonly forbidden: Thing;
  /** The symbol at fault, when the rule is not about its whole file. */
  readonly culprit?: string;
  /** The rule that it breaks, as a clause. */
  readonly rule: string;
}

export interface Prohibition {
  readonly code: Code;
  readonly files: readonly SourceFile[];
  readonly forbidden: Code;
  /** Whether a use counts only by naming a forbidden thing, not by importing it or passing through it. */
  readonly referencesOnly?: boolean;
  readonly rule: (forbidden: Thing, user: Thing) => string;
}

export function findBreaches(inspection: Inspection, prohibition: Prohibition): Breach[] {
  const { code, files, rule } = prohibition;
  const breaches: Breach[] = [];
  for (const file of inspection.suspects(code, files, prohibition.forbidden)) {
    for (const use of inspection.usesBy(code, file)) {
      const forbidden = forbiddenIn({ file, use }, prohibition.forbidden.has, prohibition.referencesOnly);
      if (!forbidden) continue;
      const culprit = code.namesSymbols && !code.has(fileThing(file)) ? use.owner?.symbol : undefined;
      breaches.push({ file, use, forbidden, culprit, rule: rule(forbidden, originOf(file, use)) });
    }
  }
  return breaches;
}

export function forbiddenIn({ file, use }: Site, forbids: Code["has"], referencesOnly?: boolean): Thing | undefined {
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
export function breachFindings(survey: Survey, code: BreachCode, breaches: readonly Breach[]): Finding[] {
  const user = ({ file, culprit, rule }: Breach): string => [file.path, culprit, rule].join("\0");
  const byContainer = groupBy(breaches.toSorted(inReadingOrder), (it) => `${user(it)}\0${containerOf(it.forbidden)}`);
  const firstOfEachName = [...byContainer.values()].map((group) => uniqueBy(group, ({ use }) => nameOf(use.target)));
  const byPlace = groupBy(
    firstOfEachName,
    ([first]) => first && `${user(first)}\0${first.use.line}:${first.use.column}`,
  );
  return [...byPlace.values()].map((groups) => {
    const offences = groups.flat().map((breach) => ({ ...offenceOf(survey, breach), breach }));
    return finding(code, offences, ({ breach }, all) => ({
      message: diagnostic(code, { act: actOf(survey, breach, all), rule: breach.rule }).message,
      location: survey.locate(breach.file.path, breach.use),
      target: shownContainer(survey, breach.forbidden),
      chain: routeOf(survey, breach.use),
    }));
  });
}

function inReadingOrder({ use: a }: Breach, { use: b }: Breach): number {
  const unnamed = (use: Use): number => Number(nameOf(use.target) === undefined);
  return a.line - b.line || unnamed(a) - unnamed(b) || a.column - b.column;
}

function nameOf(thing: Thing): string | undefined {
  return thing.kind === "global" ? thing.name : thing.symbol;
}

function offenceOf(survey: Survey, { file, use, forbidden, culprit }: Breach): Offence {
  const outsider = forbidden.kind === "package" ? containerOf(forbidden) : undefined;
  const name = [culprit && `${culprit}:`, outsider, nameOf(use.target)].filter(Boolean).join(" ");
  return {
    file: survey.shown(file.path),
    target: forbidden.kind === "file" ? survey.shown(forbidden.path) : undefined,
    name: name || undefined,
  };
}

const verbs: Readonly<Record<Use["kind"], string>> = {
  import: "imports",
  "re-export": "re-exports",
  reference: "uses",
};

function actOf(survey: Survey, { use, forbidden, culprit }: Breach, all: readonly { breach: Breach }[]): string {
  const act = `${culprit ?? "This"} ${verbs[use.kind]}`;
  const names = all.flatMap(({ breach }) => spokenName(breach) ?? []);
  const member = use.target.kind === "global" || names.length > 1 ? undefined : use.target.member;
  const what = briefly(names) + (member ? `.${member}` : "");
  if (forbidden.kind === "global") return `${act} the global${names.length > 1 ? "s" : ""} ${what}`;
  const containers = new Set(all.map(({ breach }) => shownContainer(survey, breach.forbidden)));
  return `${act} ${what && `${what} from `}${briefly([...containers])}`;
}

/** A file's default export has another name in a barrel, so there it goes unnamed. */
function spokenName({ use: { target }, forbidden }: Breach): string | undefined {
  const name = nameOf(target);
  return name === "default" && containerOf(forbidden) !== containerOf(target) ? undefined : name;
}

function briefly(items: readonly string[]): string {
  return items.length > 4 ? abridged(items, 3) : listed(items);
}

export function shownContainer(survey: Survey, thing: Thing): string {
  return thing.kind === "file" ? survey.shown(thing.path) : containerOf(thing);
}

export function barrelsOf(survey: Survey, { via }: Use): Location[] {
  return via.map((barrel) => survey.locate(barrel.path, barrel));
}

/** The barrels that a use passes, and the declaration that it ends at. */
export function routeOf(survey: Survey, use: Use): Location[] {
  const barrels = barrelsOf(survey, use);
  return use.target.kind === "file" ? [...barrels, survey.locateDeclaration(use.target)] : barrels;
}
