import {
  GrammarUtils,
  type ReferenceInfo,
  type ValidationAcceptor,
  type ValidationChecks,
  type ValidationRegistry,
} from "langium";
import * as ast from "../../../generated/langium/ast.js";
import { uniqueBy } from "../../model/collections.js";
import { type ParameterType, traitValues } from "../../model/intent.js";
import { limits } from "../../model/limits.js";
import { nearestName } from "../../model/suggestion.js";
import { listed, quoted } from "../../model/wording.js";
import { cstOf, groupOf, locate } from "../documents.js";
import type { Fix } from "../fixes.js";
import {
  nameOf,
  placeAfter,
  referenceIn,
  report,
  reportDuplicate,
  reportDuplicates,
  reportRepeats,
  type Validator,
  type Written,
} from "../validation.js";
import { argumentFor, literalValue, millisecondsIn, partsOf, typeOf } from "./lower.js";
import { concernsIn, cutsIn, loopNamed, loopsAround, ownScopes, patternsIn, visibleAt } from "./scope.js";

export function registerIntentChecks(registry: ValidationRegistry, validator: IntentValidator): void {
  const checks: ValidationChecks<ast.ThroughlineAstType> = {
    Concern: [validator.checkNameIsFree, validator.checkMemberNames, validator.checkLayers],
    Constraint: [validator.checkHasRules, validator.checkSettings],
    ForEach: validator.checkLoop,
    Allowance: validator.checkDate,
    Rule: validator.checkNamePattern,
    ListSelector: validator.checkList,
    ExternalSelector: [validator.checkExternal, validator.checkPlaceholders],
    GlobSelector: [validator.checkGlob, validator.checkPlaceholders],
    NameSelector: validator.checkCanBeFollowed,
    Pattern: [validator.checkNameIsFree, validator.checkPattern],
    PatternProperty: validator.checkFormula,
    Application: [validator.checkArguments, validator.checkHasSpec],
    CodeValue: validator.checkCodeValue,
    Binding: [validator.checkBinding, validator.checkFormula],
    Literal: validator.checkLiteral,
  };
  registry.register(checks, validator);
}

const parameterTypes: Readonly<Record<ParameterType, { readonly expected: string; readonly example: string }>> = {
  int: { expected: "a whole number", example: "1" },
  duration: { expected: "a duration such as 30s", example: "30s" },
  string: { expected: "a string", example: '""' },
};

export class IntentValidator implements Validator {
  checkNameIsFree(node: ast.Concern | ast.Pattern, accept: ValidationAcceptor): void {
    const first = (ast.isConcern(node) ? concernsIn : patternsIn)(groupOf(node)).get(node.name);
    if (first && first !== node) reportDuplicate(accept, node.$type.toLowerCase(), nameOf(node), nameOf(first));
  }

  checkMemberNames(node: ast.Concern, accept: ValidationAcceptor): void {
    // To bring in the same scope twice does no harm.
    const uses = uniqueBy(node.uses, ({ scope }) => scope.ref).filter(
      ({ scope }) => scope.ref && scope.ref !== ownScopes(node).get(scope.$refText),
    );
    reportDuplicates(accept, "scope or layer", [
      ...node.scopes.map(nameOf),
      ...uses.map((use) => referenceIn(use, use.scope)),
    ]);
    reportDuplicates(accept, "constraint", node.constraints.map(nameOf));
  }

  checkLayers({ name, exhaustive: [exhaustive], scopes }: ast.Concern, accept: ValidationAcceptor): void {
    if (exhaustive && !scopes.some(({ kind }) => kind === "layer"))
      report(accept, "no-layers", { name }, cstOf(exhaustive));
  }

  checkHasRules(node: ast.Constraint, accept: ValidationAcceptor): void {
    if (node.rules.length === 0) report(accept, "empty-constraint", { name: node.name }, cstOf(node, "name"));
  }

  checkSettings({ severities, tests }: ast.Constraint, accept: ValidationAcceptor): void {
    reportRepeats(accept, [...severities, ...tests].map(nameOf));
  }

  checkLoop(node: ast.ForEach, accept: ValidationAcceptor): void {
    const written = (loop: ast.ForEach): Written => ({ name: loop.variable, at: cstOf(loop, "variable") });
    const outer = loopNamed(node, node.variable);
    if (outer) reportDuplicate(accept, "variable", written(node), written(outer));
    if (node.rules.length > 0) return;
    report(
      accept,
      "invalid-value",
      { name: "A `for each`", expected: "given rules", found: "empty" },
      cstOf(node, "variable"),
    );
  }

  checkDate(node: ast.Allowance, accept: ValidationAcceptor): void {
    // A date that does not exist, such as 30 February, comes back as another.
    if (node.until === undefined || new Date(node.until).toJSON()?.slice(0, 10) === node.until) return;
    const facts = { name: "until", expected: 'a date such as "2027-06-30"', found: quoted(node.until) };
    report(accept, "invalid-value", facts, cstOf(node, "until"));
  }

  checkNamePattern(node: ast.Rule, accept: ValidationAcceptor): void {
    if (node.pattern === undefined || /^[^/]+$/.test(node.pattern)) return;
    const facts = {
      name: "named",
      expected: 'a name without folders, such as "*Controller"',
      found: quoted(node.pattern),
    };
    report(accept, "invalid-value", facts, cstOf(node, "pattern"));
  }

  /** Braces have a meaning of their own in a glob, so only a near miss of a variable is a mistake. */
  checkPlaceholders(node: ast.GlobSelector | ast.ExternalSelector, accept: ValidationAcceptor): void {
    const variables = loopsAround(node).map(({ variable }) => variable);
    for (const [, name = ""] of variables.length > 0 ? node.pattern.matchAll(/\{([^{},]+)\}/g) : []) {
      const meant = variables.includes(name) ? undefined : nearestName(name, variables);
      if (meant === undefined) continue;
      const facts = { name: "A variable in a string", expected: `{${meant}}`, found: `{${name}}` };
      report(accept, "invalid-value", facts, cstOf(node));
    }
  }

  checkList(node: ast.ListSelector, accept: ValidationAcceptor): void {
    if (node.members.length === 0) report(accept, "empty-list", {}, cstOf(node));
  }

  checkExternal(node: ast.ExternalSelector, accept: ValidationAcceptor): void {
    const { kind, pattern } = node;
    const values = traitValues.get(kind);
    if (values && !values.includes(pattern)) {
      const facts = { name: kind, expected: listed(values.map(quoted), "or"), found: quoted(pattern) };
      report(accept, "invalid-value", facts, cstOf(node, "pattern"));
    } else if (pattern.trim() === "" && kind !== "license") {
      const name = kind.endsWith("ed") ? `What follows ${kind}` : `A ${kind}`;
      report(accept, "invalid-value", { name, expected: "named", found: "empty" }, cstOf(node));
    }
  }

  checkGlob(node: ast.GlobSelector, accept: ValidationAcceptor): void {
    if (node.pattern !== "") return;
    report(accept, "invalid-value", { name: "A glob", expected: "a path", found: "empty" }, cstOf(node));
  }

  checkCanBeFollowed(node: ast.NameSelector, accept: ValidationAcceptor): void {
    const cuts = cutsIn(groupOf(node));
    const cut = cuts.get(node);
    if (Array.isArray(cut)) report(accept, "scope-cycle", { names: cut }, cstOf(node));
    else if (cut && [...cuts].find(([, other]) => other === cut)?.[0] === node) {
      report(accept, "nested-too-deep", { limit: limits.nesting }, cstOf(node));
    }
  }

  checkPattern(node: ast.Pattern, accept: ValidationAcceptor): void {
    if (node.properties.length === 0) report(accept, "empty-pattern", { name: node.name }, cstOf(node, "name"));
    const constants = node.parameters.flatMap((it) =>
      it.constant === undefined ? [] : { name: it.constant, at: cstOf(it, "constant") },
    );
    // A formula speaks of parameters and observed state alike, so they share their names.
    const namespaces = {
      name: [...node.parameters, ...node.observes].map(nameOf),
      property: node.properties.map(nameOf),
      constant: constants,
    };
    for (const [what, names] of Object.entries(namespaces)) {
      reportDuplicates(accept, what, names);
      for (const written of uniqueBy(names, ({ name }) => name)) this.checkTlaName(written, accept);
    }
  }

  private checkTlaName({ name, at }: Written, accept: ValidationAcceptor): void {
    if (/^[0-9_]*[A-Za-z]\w*$/.test(name)) return;
    const expected = "made of ASCII letters, digits and underscores";
    report(accept, "invalid-value", { name: "A name in TLA+", expected, found: quoted(name) }, at);
  }

  checkFormula(node: ast.PatternProperty | ast.Binding, accept: ValidationAcceptor): void {
    if (node.formula?.trim() !== "") return;
    report(accept, "invalid-value", { name: "A formula", expected: "TLA+", found: "empty" }, cstOf(node, "formula"));
  }

  checkBinding(node: ast.Binding, accept: ValidationAcceptor): void {
    this.checkTlaName(nameOf(node), accept);
    if (node.word !== undefined) this.checkTlaName({ name: node.word, at: cstOf(node, "word") }, accept);
  }

  checkArguments(node: ast.Application, accept: ValidationAcceptor): void {
    reportRepeats(
      accept,
      node.arguments.map((argument) => referenceIn(argument, argument.parameter)),
    );
    reportRepeats(accept, node.refinements.map(nameOf));
    reportRepeats(accept, node.bindings.map(nameOf));
    for (const parameter of node.pattern.ref?.parameters ?? []) {
      const facts = {
        pattern: node.pattern.$refText,
        name: parameter.name,
        expected: parameterTypes[parameter.type].expected,
      };
      const argument = argumentFor(node, parameter);
      const literal = argument?.literal ?? argument?.code?.pinned;
      if (!literal && !argument?.code)
        report(accept, "missing-parameter", facts, cstOf(node, "pattern"), addArgument(node, parameter));
      else if (literal && typeOf(literal) !== parameter.type) {
        const found = literal.text === undefined ? String(literal.duration ?? literal.number) : quoted(literal.text);
        report(accept, "ill-typed-parameter", { ...facts, found }, cstOf(literal));
      }
    }
  }

  checkHasSpec({ refinements, arguments: values }: ast.Application, accept: ValidationAcceptor): void {
    if (refinements.some(({ name }) => name === "refines")) return;
    for (const entry of refinements) report(accept, "needs-a-spec", { keyword: entry.name }, cstOf(entry, "name"));
    for (const { code } of values) if (code) report(accept, "needs-a-spec", { keyword: "code" }, cstOf(code));
  }

  checkCodeValue(node: ast.CodeValue, accept: ValidationAcceptor): void {
    const { path, name } = partsOf(node);
    if (path === "" || name.split(".").includes("")) {
      const facts = {
        name: "A value in the code",
        expected: '"file#Symbol" or "file#Symbol.member"',
        found: quoted(node.path),
      };
      report(accept, "invalid-value", facts, cstOf(node, "path"));
    }
    const { unit } = node;
    const type = node.$container.parameter.ref?.type;
    const at = unit === undefined ? cstOf(node) : cstOf(node, "unit");
    if (type === "duration" && !Object.hasOwn(millisecondsIn, unit ?? "")) {
      const expected = listed(
        Object.keys(millisecondsIn).map((each) => `"in ${each}"`),
        "or",
      );
      const found = unit === undefined ? "left out" : quoted(unit);
      report(accept, "invalid-value", { name: "The unit of a duration in the code", expected, found }, at);
    } else if (type && type !== "duration" && unit !== undefined) {
      report(
        accept,
        "invalid-value",
        { name: "What has a unit", expected: "a duration", found: parameterTypes[type].expected },
        at,
      );
    }
  }

  checkLiteral(node: ast.Literal, accept: ValidationAcceptor): void {
    const value = literalValue(node);
    const isIllTyped = ast.isArgument(node.$container) && node.$container.parameter.ref?.type !== typeOf(node);
    if (typeof value === "string" || Number.isSafeInteger(value) || isIllTyped) return;
    const expected = value < Number.MAX_SAFE_INTEGER ? "a whole number of seconds" : "of at most 15 digits";
    const facts = { name: node.duration ? "A duration" : "A number", expected, found: node.duration ?? "longer" };
    report(accept, "invalid-value", facts, cstOf(node));
  }

  explainUnresolved(info: ReferenceInfo, { name, at }: Written, accept: ValidationAcceptor): void {
    const { container, property } = info;
    // A name that is no scope is one in the code. What depends on another unresolved reference only echoes it.
    if (ast.isNameSelector(container) || (ast.isArgument(container) && container.$container.pattern.error)) return;
    if (ast.isUse(container) && property === "scope" && container.concern.error) return;
    const names = (): string[] => [...visibleAt(info).keys()];
    const facts = { name, suggestion: groupOf(container).suggest(name, names) };
    if (ast.isApplication(container)) report(accept, "unknown-pattern", { ...facts, known: names().sort() }, at);
    else if (ast.isArgument(container)) {
      report(
        accept,
        "unknown-parameter",
        { ...facts, pattern: container.$container.pattern.$refText, known: names() },
        at,
      );
    } else if (ast.isUse(container) && property === "scope") {
      report(
        accept,
        "unresolved-reference",
        { ...facts, what: "scope or layer", where: `the concern ${container.concern.$refText}` },
        at,
      );
    } else
      report(
        accept,
        "unresolved-reference",
        { ...facts, what: ast.reflection.getReferenceType(info).toLowerCase() },
        at,
      );
  }
}

function addArgument(node: ast.Application, { name, type }: ast.Parameter): Fix {
  const title = `Add ${name}`;
  const text = `${name}: ${parameterTypes[type].example}`;
  const opening = GrammarUtils.findNodeForKeyword(node.$cstNode, "(");
  if (!opening) return { title, location: locate(node, "pattern"), text: `${node.pattern.$refText}(${text})` };
  return { title, location: placeAfter(opening), text: node.arguments.length > 0 ? `${text}, ` : text };
}
