import { groupBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { Scope } from "../../model/intent.js";
import { breachFindings, findBreaches } from "../breaches.js";
import { type Finding, faultInConcern, type RuleCheck } from "../rule.js";
import { partsHolding, type Selection, thingsOf } from "../selection.js";
import { select, selectsAnyOf } from "../selectors.js";
import type { Survey } from "../survey.js";
import type { CodeThing, Thing } from "../things.js";

export interface Layer extends Scope, Selection {
  /** 0 for the top layer. */
  readonly depth: number;
  readonly things: readonly CodeThing[];
}

export function resolveLayers(survey: Survey, scopes: readonly Scope[]): Layer[] {
  return scopes.map((scope, depth) => {
    const selection = select(survey, scope.selector);
    return { ...scope, ...selection, depth, things: thingsOf(selection) };
  });
}

export function layerOrder(scopes: readonly Scope[]): RuleCheck {
  return {
    inWords: `no layer may depend on one above it (from the top: ${scopes.map(({ name }) => name).join(", ")})`,
    governs: (survey, file) => scopes.some(({ selector }) => selectsAnyOf(survey, selector, file)),
    inspect(inspection) {
      const { survey } = inspection;
      const layers = resolveLayers(survey, scopes);
      const layersHolding = partsHolding(layers);
      // Code that two layers claim is reported as that, and meanwhile counts for the upper one.
      const layerOf = (thing: Thing): Layer | undefined => layersHolding(thing)[0];
      const namesSymbols = layers.some((layer) => layer.namesSymbols);
      const breaches = layers.slice(1).flatMap((layer) =>
        findBreaches(inspection, {
          code: { has: (thing) => layerOf(thing) === layer, namesSymbols },
          files: survey.filesOf(layer.things),
          forbidden: { has: (thing) => (layerOf(thing)?.depth ?? Infinity) < layer.depth, namesSymbols },
          rule: (thing) => `the layer ${layer.name} must not depend on ${layerOf(thing)?.name}, which is above it`,
        }),
      );
      return [...overlaps(survey, layers, layersHolding), ...breachFindings(survey, "layer-violation", breaches)];
    },
  };
}

function overlaps(survey: Survey, layers: readonly Layer[], layersHolding: (thing: Thing) => Layer[]): Finding[] {
  const claims = layers.flatMap(({ things }) =>
    things.flatMap((thing) => {
      const [upper, lower] = layersHolding(thing);
      return upper && lower ? [{ upper, lower, name: thing.symbol ?? survey.shown(thing.path) }] : [];
    }),
  );
  return [...groupBy(claims, ({ upper, lower }) => `${upper.depth} ${lower.depth}`).values()].flatMap((pair) =>
    pair.slice(0, 1).map(({ upper, lower }) => {
      const facts = { upper: upper.name, lower: lower.name, shared: [...new Set(pair.map(({ name }) => name))] };
      return faultInConcern(lower.location, diagnostic("overlapping-layers", facts));
    }),
  );
}
