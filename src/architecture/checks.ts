import type { RuleSummary } from "../model/architecture.js";
import type { Concern, PatternApplication, Rule, RuleOf, Selector } from "../model/intent.js";
import type { Location } from "../model/location.js";
import type { RuleCheck } from "./rule.js";
import { acyclic } from "./rules/acyclic.js";
import { independent } from "./rules/independent.js";
import { layerOrder } from "./rules/layers.js";
import { layersExhaustive } from "./rules/layers-exhaustive.js";
import { mustImplement } from "./rules/must-implement.js";
import { mustNotDepend } from "./rules/must-not-depend.js";
import { mustNotReference } from "./rules/must-not-reference.js";
import { mustOnlyDepend } from "./rules/must-only-depend.js";
import { mustUse } from "./rules/must-use.js";
import { occurOnlyIn } from "./rules/occur-only-in.js";
import { onlyAccesses } from "./rules/only-accesses.js";
import { targetExists } from "./rules/target-exists.js";

const rules: { readonly [Kind in Rule["kind"]]: (rule: RuleOf<Kind>) => RuleCheck } = {
  "must-not-depend": mustNotDepend,
  "must-not-reference": mustNotReference,
  "must-depend": mustUse,
  "must-reference": mustUse,
  "must-only-depend": mustOnlyDepend,
  "occur-only-in": occurOnlyIn,
  "must-implement": mustImplement,
  "only-accesses": onlyAccesses,
  acyclic,
  independent,
};

/** A rule in its place in a concern. */
export interface Check extends RuleCheck {
  readonly constraint: string;
  readonly summary: RuleSummary;
  readonly selectors: readonly Selector[];
  readonly ignoringTypes?: boolean;
}

/** Everything that a concern says about the code's structure: its boundaries, its layers and its constraints. */
export function checksOf({ boundaries, layers, layersExhaustive: exhaustiveAt, constraints }: Concern): Check[] {
  const checks = boundaries.map(({ name, accessors, target, within, location }): Check => {
    const text = `only ${accessors.text} accesses ${target.text}${within ? ` within ${within.text}` : ""}`;
    const check = placed(name, text, location, onlyAccesses({ subject: accessors, target, within }));
    return { ...check, selectors: within ? [accessors, target, within] : [accessors, target] };
  });
  const selectors = layers.map(({ selector }) => selector);
  if (layers[0]) {
    const text = `layers ${layers.map(({ name }) => name).join(" > ")}`;
    checks.push({ ...placed("layers", text, layers[0].location, layerOrder(layers)), selectors });
  }
  if (exhaustiveAt) {
    checks.push({ ...placed("layers", "layers exhaustive", exhaustiveAt, layersExhaustive(layers)), selectors });
  }
  return [...checks, ...constraints.flatMap(({ name, rules }) => rules.map((rule) => ruleCheck(name, rule)))];
}

export function applicationCheck(application: PatternApplication): Check {
  const { pattern, target, location } = application;
  return placed("apply", `apply ${pattern.name} to ${target}`, location, targetExists(application));
}

function ruleCheck(constraint: string, rule: Rule): Check {
  // TypeScript cannot correlate a key with its own entry's parameter.
  const meaning = (rules[rule.kind] as (rule: Rule) => RuleCheck)(rule);
  const { subject, ignoringTypes, text, location } = rule;
  const inWords = ignoringTypes ? `${meaning.inWords} (types aside)` : meaning.inWords;
  const target = "target" in rule ? rule.target : undefined;
  return {
    ...placed(constraint, text, location, { ...meaning, inWords }),
    selectors: target ? [subject, target] : [subject],
    ignoringTypes,
  };
}

function placed(constraint: string, text: string, location: Location, check: RuleCheck): Check {
  return { ...check, constraint, summary: { text, inWords: check.inWords, location }, selectors: [] };
}
