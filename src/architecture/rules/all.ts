import type { RuleSummary } from "../../model/architecture.js";
import {
  type Concern,
  type Constraint,
  type PatternApplication,
  type Rule,
  type RuleOf,
  type Scope,
  type Selector,
  selectorsOf,
} from "../../model/intent.js";
import type { ConcernRule, RuleCheck } from "../checking/rule.js";
import { accessedThrough } from "./accessed-through.js";
import { acyclic } from "./acyclic.js";
import { acyclicModules } from "./acyclic-modules.js";
import { instancesOf } from "./for-each.js";
import { independent } from "./independent.js";
import { layerOrder, layersExhaustive } from "./layers.js";
import { mustHave } from "./must-have.js";
import { mustImplement } from "./must-implement.js";
import { mustNotDepend } from "./must-not-depend.js";
import { mustNotReference } from "./must-not-reference.js";
import { mustOnlyDepend } from "./must-only-depend.js";
import { mustUse } from "./must-use.js";
import { named } from "./named.js";
import { occurOnlyIn } from "./occur-only-in.js";
import { onlyAccesses } from "./only-accesses.js";
import { reachable } from "./reachable.js";
import { targetExists } from "./target-exists.js";

/** The meaning of each kind of rule. A new one is a file in this folder and a line here. */
const meanings: { readonly [Kind in Rule["kind"]]: (rule: RuleOf<Kind>) => RuleCheck } = {
  "must-not-depend": mustNotDepend,
  "must-not-reference": mustNotReference,
  "must-depend": mustUse,
  "must-reference": mustUse,
  "must-only-depend": mustOnlyDepend,
  "occur-only-in": occurOnlyIn,
  "must-implement": mustImplement,
  "only-accesses": onlyAccesses,
  "accessed-through": accessedThrough,
  "must-have": mustHave,
  reachable,
  named,
  acyclic: (rule) => (rule.byModule ? acyclicModules(rule) : acyclic(rule)),
  independent,
};

/** Everything that a concern says about the code's structure: its boundaries, its layers and its constraints. */
export function rulesOf({ boundaries, layers, layersExhaustive: exhaustiveAt, constraints }: Concern): ConcernRule[] {
  const rules = boundaries.map(({ name, accessors, target, within, location }) => {
    const text = `only ${accessors.text} accesses ${target.text}${within ? ` within ${within.text}` : ""}`;
    const selectors = within ? [accessors, target, within] : [accessors, target];
    return placed(name, { text, location }, selectors, onlyAccesses({ subject: accessors, target, within }));
  });
  const selectors = layers.map(({ selector }) => selector);
  if (layers[0]) {
    const text = `layers ${layers.map(({ name }) => name).join(" > ")}`;
    rules.push(placed("layers", { text, location: layers[0].location }, selectors, layerOrder(layers)));
  }
  if (exhaustiveAt) {
    const written = { text: "layers exhaustive", location: exhaustiveAt };
    rules.push(placed("layers", written, selectors, layersExhaustive(layers)));
  }
  return [...rules, ...constraints.flatMap((terms) => terms.rules.map((rule) => constraintRule(terms, rule)))];
}

export function applicationRule(application: PatternApplication): ConcernRule {
  const { pattern, target, location } = application;
  return placed("apply", { text: `apply ${pattern.name} to ${target}`, location }, [], targetExists(application));
}

/** A scope states no rule, but it must match something even while no rule names it. */
export function scopeRule({ name, selector, location }: Scope): ConcernRule {
  const meaning = { inWords: `${name} stands for ${selector.text}`, check: () => [] };
  return {
    ...placed(name, { text: `scope ${name} { ${selector.text} }`, location }, [selector], meaning),
    isScope: true,
  };
}

function constraintRule(terms: Constraint, rule: Rule): ConcernRule {
  // TypeScript cannot correlate a key with its own entry's parameter.
  const meaning = (meanings[rule.kind] as (rule: Rule) => RuleCheck)(rule);
  const { ignoringTypes, asWritten, forEach = [], text, location } = rule;
  const inWords = [
    ...forEach.map(({ variable, over }) => `for each ${variable} in ${over.text},`),
    meaning.inWords,
    ...(asWritten ? ["(by imports as written)"] : []),
    ...(ignoringTypes ? ["(types aside)"] : []),
  ].join(" ");
  const because = terms.because.length > 0 ? terms.because : undefined;
  return {
    ...placed(terms.name, { text, location, because }, selectorsOf(rule), { ...meaning, inWords }),
    ignoringTypes,
    asWritten: asWritten || meaning.asWritten,
    terms,
    ...(forEach.length > 0 && {
      loops: forEach.map(({ over }) => over),
      instances: (lookup) => instancesOf(lookup, rule).map((instance) => constraintRule(terms, instance)),
    }),
  };
}

function placed(
  constraint: string,
  { text, location, because }: Omit<RuleSummary, "inWords">,
  selectors: readonly Selector[],
  meaning: RuleCheck,
): ConcernRule {
  return {
    ...meaning,
    constraint,
    summary: { text, inWords: meaning.inWords, ...(because && { because }), location },
    selectors,
  };
}
