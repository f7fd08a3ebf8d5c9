import type { CodeSymbol } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf, Selector } from "../../model/intent.js";
import type { RuleContext } from "../checking/context.js";
import { isOptional } from "../checking/empty-selectors.js";
import { faultInConcern, findingAt, type RuleCheck, spoken } from "../checking/rule.js";
import { type CodeElement, type FileElement, symbolKey } from "../selectors/elements.js";
import { select, selectFiles } from "../selectors/select.js";
import type { Selection } from "../selectors/selection.js";

const typeKinds: ReadonlySet<CodeSymbol["kind"]> = new Set(["class", "interface", "type", "enum"]);

export function mustImplement({ subject, target }: RuleOf<"must-implement">): RuleCheck {
  return {
    inWords: `each type of ${spoken(subject)} must implement or extend ${spoken(target)}`,
    examines: subject,
    permits: [target],
    understands: (lookup, selector) =>
      selectFiles(lookup, subject)
        .flatMap((file) => lookup.index.symbolsIn(file))
        .some(({ supertypes }) => supertypes.some(supertypeTest(select(lookup, selector)))),
    canFail: (context) => typesOf(context, subject).length > 0,
    check(context) {
      const { lookup } = context;
      const selected = context.select(subject);
      const types = typesOf(context, subject);
      if (types.length === 0 && selected.matches().length > 0 && !isOptional(subject)) {
        const facts = { selector: subject.text, sought: "class, interface or other type", root: lookup.index.root };
        return [faultInConcern(subject.location, diagnostic("empty-selector", facts))];
      }
      const conforming = descendantsAmong(context, types, supertypeTest(context.select(target)));
      return types
        .filter((type) => !conforming.has(symbolKey(type)))
        .map((type) => {
          const problem = diagnostic("missing-implementation", { type: type.symbol ?? "", target: spoken(target) });
          return findingAt(lookup.locateDeclaration(type), problem, type.symbol);
        });
    },
  };
}

function typesOf(context: RuleContext, selector: Selector): FileElement[] {
  const { has } = context.select(selector);
  const types = context
    .files(selector)
    .flatMap((file) => context.lookup.declarationsIn(file))
    .flatMap(({ element, symbol }) => (typeKinds.has(symbol.kind) && has(element) ? [element] : []));
  return uniqueBy(types, symbolKey);
}

/** A supertype that is built into the language, such as `Error` or `Clone`, may be named like any symbol. */
function supertypeTest({ has }: Selection): (element: CodeElement) => boolean {
  return (element) =>
    has(element) || (element.kind === "global" && has({ kind: "package", name: "", symbol: element.name }));
}

/** The keys of the types, and of their ancestors, that are required or descend from what is. */
function descendantsAmong(
  { lookup, examined }: RuleContext,
  types: readonly FileElement[],
  isRequired: (element: CodeElement) => boolean,
): Set<string> {
  const conforming = new Set<string>();
  const children = new Map<string, string[]>();
  const ancestry = new Map(types.map((type) => [symbolKey(type), type]));
  for (const [key, type] of ancestry) {
    const parents = lookup.declarationsOf(type).flatMap(({ symbol }) => symbol.supertypes);
    for (const file of lookup.filesOf([type])) examined.add(file);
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
