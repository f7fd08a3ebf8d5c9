import { groupBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { Scope } from "../../model/intent.js";
import { forbid, type Prohibition } from "../checking/forbidden-uses.js";
import { type Finding, faultInConcern, findingAt, type RuleCheck } from "../checking/rule.js";
import type { CodeElement, FileElement } from "../selectors/elements.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { select, selectsAnyOf } from "../selectors/select.js";
import { elementsOf, partsHolding, type Selection } from "../selectors/selection.js";

export interface Layer extends Scope, Selection {
  /** 0 for the top layer. */
  readonly depth: number;
  readonly elements: readonly FileElement[];
}

export function resolveLayers(lookup: CodeLookup, scopes: readonly Scope[]): Layer[] {
  return scopes.map((scope, depth) => {
    const selection = select(lookup, scope.selector);
    return { ...scope, ...selection, depth, elements: elementsOf(selection) };
  });
}

export function layerOrder(scopes: readonly Scope[]): RuleCheck {
  return {
    inWords: `no layer may depend on one above it (from the top: ${scopes.map(({ name }) => name).join(", ")})`,
    governs: (lookup, file) => scopes.some(({ selector }) => selectsAnyOf(lookup, selector, file)),
    canFail: (context) => scopes.filter(({ selector }) => context.files(selector).length > 0).length > 1,
    check(context) {
      const { lookup } = context;
      const layers = resolveLayers(lookup, scopes);
      const layersHolding = partsHolding(layers);
      // Code that two layers select is reported as that, and meanwhile counts for the upper one.
      const layerOf = (element: CodeElement): Layer | undefined => layersHolding(element)[0];
      const namesSymbols = layers.some((layer) => layer.namesSymbols);
      const prohibitions = layers.slice(1).map(
        (layer): Prohibition => ({
          code: { has: (element) => layerOf(element) === layer, namesSymbols },
          files: lookup.filesOf(layer.elements),
          forbidden: { has: (element) => (layerOf(element)?.depth ?? Infinity) < layer.depth, namesSymbols },
          rule: (element) => `the layer ${layer.name} must not depend on ${layerOf(element)?.name}, which is above it`,
        }),
      );
      return [...overlaps(lookup, layers, layersHolding), ...forbid(context, "layer-violation", prohibitions)];
    },
  };
}

function overlaps(
  lookup: CodeLookup,
  layers: readonly Layer[],
  layersHolding: (element: CodeElement) => Layer[],
): Finding[] {
  const shared = layers.flatMap(({ elements }) =>
    elements.flatMap((element) => {
      const [upper, lower] = layersHolding(element);
      return upper && lower ? [{ upper, lower, name: element.symbol ?? lookup.shown(element.path) }] : [];
    }),
  );
  return [...groupBy(shared, ({ upper, lower }) => `${upper.depth} ${lower.depth}`).values()].flatMap((pair) =>
    pair.slice(0, 1).map(({ upper, lower }) => {
      const facts = { upper: upper.name, lower: lower.name, shared: [...new Set(pair.map(({ name }) => name))] };
      return faultInConcern(lower.location, diagnostic("overlapping-layers", facts));
    }),
  );
}

export function layersExhaustive(layers: readonly Scope[]): RuleCheck {
  return {
    inWords: "every file must be in one of the layers",
    permits: layers.map(({ selector }) => selector),
    governs: () => true,
    check(context) {
      const { lookup } = context;
      const layered = new Set(layers.flatMap(({ selector }) => context.files(selector)));
      const problem = diagnostic("unlayered-file", { layers: layers.map(({ name }) => name) });
      return lookup.index.files
        .filter((file) => !layered.has(file))
        .map(({ path }) => findingAt(lookup.locate(path), problem));
    },
  };
}
