import type { CodeSymbol } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { isOptional } from "../empty-selectors.js";
import type { Inspection } from "../inspection.js";
import { faultInConcern, offenceAt, type RuleCheck, spoken } from "../rule.js";
import type { Selection } from "../selection.js";
import { select, selectFiles } from "../selectors.js";
import { type CodeThing, symbolKey, type Thing } from "../things.js";

const typeKinds: ReadonlySet<CodeSymbol["kind"]> = new Set(["class", "interface", "type", "enum"]);

export function mustImplement({ subject, target }: RuleOf<"must-implement">): RuleCheck {
  return {
    inWords: `each type of ${spoken(subject)} must implement or extend ${spoken(target)}`,
    examines: subject,
    permits: [target],
    understands: (survey, selector) =>
      selectFiles(survey, subject)
        .flatMap((file) => survey.index.symbolsIn(file))
        .some(({ supertypes }) => supertypes.some(supertypeTest(select(survey, selector)))),
    inspect(inspection) {
      const { survey } = inspection;
      const selected = inspection.select(subject);
      const declarations = inspection
        .files(subject)
        .flatMap((file) => survey.declarationsIn(file))
        .filter(({ thing, symbol }) => typeKinds.has(symbol.kind) && selected.has(thing));
      const types = uniqueBy(
        declarations.map(({ thing }) => thing),
        symbolKey,
      );
      if (types.length === 0 && selected.matches().length > 0 && !isOptional(subject)) {
        const facts = { selector: subject.text, sought: "class, interface or other type", root: survey.index.root };
        return [faultInConcern(subject.location, diagnostic("empty-selector", facts))];
      }
      const conforming = descendantsAmong(inspection, types, supertypeTest(inspection.select(target)));
      return types
        .filter((type) => !conforming.has(symbolKey(type)))
        .map((type) => {
          const problem = diagnostic("missing-implementation", { type: type.symbol ?? "", target: spoken(target) });
          return offenceAt(survey.locateDeclaration(type), problem, type.symbol);
        });
    },
  };
}

/** A supertype that is built into the language, such as `Error` or `Clone`, may be named like any symbol. */
function supertypeTest({ has }: Selection): (thing: Thing) => boolean {
  return (thing) => has(thing) || (thing.kind === "global" && has({ kind: "package", name: "", symbol: thing.name }));
}

/** The keys of the types, and of their ancestors, that are required or descend from what is. */
function descendantsAmong(
  { survey, examined }: Inspection,
  types: readonly CodeThing[],
  isRequired: (thing: Thing) => boolean,
): Set<string> {
  const conforming = new Set<string>();
  const children = new Map<string, string[]>();
  const ancestry = new Map(types.map((type) => [symbolKey(type), type]));
  for (const [key, type] of ancestry) {
    const parents = survey.declarationsOf(type).flatMap(({ symbol }) => symbol.supertypes);
    for (const file of survey.filesOf([type])) examined.add(file);
    if (isRequired(type) || parents.some(isRequired)) conforming.add(key);
    for (const parent of conforming.has(key) ? [] : parents) {
      if (parent.kind !== "file") continue;
      ancestry.set(symbolKey(parent), parent);
      appendTo(children, symbolKey(parent), key);
    }
  }
  for (const key of conforming) for (const child of children.get(key) ?? []) conforming.add(child);
  return conforming;
}
