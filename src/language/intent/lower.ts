import { type CstNode, isCompositeCstNode } from "langium";
import * as ast from "../../../generated/langium/ast.js";
import type {
  Binding,
  Boundary,
  CodeArgument,
  Concern,
  Constraint,
  IntentModel,
  Loop,
  NamedPath,
  ParameterType,
  Pattern,
  PatternApplication,
  RevisitTrigger,
  Rule,
  Scope,
  Selector,
} from "../../model/intent.js";
import type { Location } from "../../model/location.js";
import { quoted } from "../../model/wording.js";
import { cstOf, type DocumentGroup, declaredIn, fieldsOf, groupOf, locate, once } from "../documents.js";
import { concernsIn, cutsIn, definitionOf, loopNamed, ownScopes, patternsIn } from "./scope.js";

/** The plain model of a linked group, in which the name of a scope has given way to the scope itself. */
export const lowerConcerns = once(
  (group: DocumentGroup): IntentModel => ({
    files: group.documents.map(({ file }) => file),
    concerns: [...concernsIn(group).values()].map(lowerConcern),
    patterns: declaredIn(group, ast.isPattern)
      .filter((node) => patternsIn(group).get(node.name) === node)
      .map(lowerPattern),
  }),
);

export function lowerConcern(node: ast.Concern): Concern {
  const own = [...ownScopes(node).values()];
  return {
    name: node.name,
    scopes: own.filter(({ kind, accessors }) => kind === "scope" && !accessors).map(lowerScope),
    boundaries: own.flatMap(lowerBoundary),
    layers: own.filter(({ kind }) => kind === "layer").map(lowerScope),
    layersExhaustive: node.exhaustive[0] && locate(node.exhaustive[0]),
    constraints: node.constraints.map(lowerConstraint),
    applications: node.applications.flatMap(lowerApplication),
    decidedBecause: node.decisions.flatMap(({ reasons }) => reasons),
    rejectedAlternatives: node.rejections.flatMap(({ alternatives }) => alternatives.map(fieldsOf)),
    revisitWhen: node.revisits.flatMap(({ triggers }) => triggers.map(lowerTrigger)),
    location: locate(node, "name"),
  };
}

function lowerScope(node: ast.Scope): Scope {
  return { name: node.name, selector: membersOf(node), location: locate(node, "name") };
}

function lowerBoundary(node: ast.Scope): Boundary[] {
  if (!node.accessors) return [];
  const within = node.within && lowerSelector(node.within);
  return [
    {
      name: node.name,
      accessors: lowerSelector(node.accessors),
      target: membersOf(node),
      within,
      location: locate(node, "name"),
    },
  ];
}

function lowerTrigger(node: ast.Trigger): RevisitTrigger {
  const { reason, condition } = node;
  if (!condition) return { reason, location: locate(node) };
  const { selector, comparison, count } = condition;
  return { reason, condition: { selector: lowerSelector(selector), comparison, count }, location: locate(node) };
}

function lowerConstraint(node: ast.Constraint): Constraint {
  const [tests] = node.tests;
  return {
    name: node.name,
    rules: lowerRules(node.rules, []),
    because: node.reasons.map(({ text }) => text),
    severity: node.severities[0]?.level ?? "error",
    includeTests: tests && tests.value !== "false",
    allowances: node.allowances.map((allowance) => {
      const { until, because } = allowance;
      const [from, to] = [lowerSelector(allowance.from), lowerSelector(allowance.to)];
      return { from, to, until, because, text: `allow ${from.text} -> ${to.text}`, location: locate(allowance) };
    }),
    location: locate(node, "name"),
  };
}

function lowerRules(nodes: ast.Constraint["rules"], forEach: readonly Loop[]): Rule[] {
  return nodes.flatMap((node) => {
    if (ast.isForEach(node))
      return lowerRules(node.rules, [...forEach, { variable: node.variable, over: lowerSelector(node.over) }]);
    const rule = lowerRule(node);
    const text = forEach.reduceRight(
      (inner, { variable, over }) => `for each ${variable} in ${over.text} { ${inner} }`,
      rule.text,
    );
    return forEach.length === 0 ? rule : { ...rule, forEach, text };
  });
}

/** Each kind of rule, by its verb and relation. */
const ruleWords: Readonly<
  Record<Rule["kind"], ast.Rule["verb"] | `${ast.Rule["verb"]} ${NonNullable<ast.Rule["relation"]>}`>
> = {
  "must-not-depend": "must_not depend_on",
  "must-not-reference": "must_not reference",
  "must-only-depend": "must_only depend_on",
  "must-depend": "must_depend_on",
  "must-reference": "must_reference",
  "must-implement": "must_implement",
  "occur-only-in": "occur_only_in",
  "only-accesses": "only accesses",
  "must-have": "must_have",
  "accessed-through": "must_be accessed_through",
  reachable: "must_be reachable",
  named: "must_be named",
  acyclic: "must_be acyclic",
  independent: "must_be independent",
};

function lowerRule(node: ast.Rule): Rule {
  const { verb, relation, ...rest } = node;
  const words = relation ? `${verb} ${relation}` : verb;
  const [kind] = Object.entries(ruleWords).find(([, written]) => written === words) ?? [];
  if (!kind) throw new Error(`No kind of rule is written "${words}".`);
  const fields = Object.entries(rest)
    .filter(([name]) => !name.startsWith("$"))
    .map(([name, value]) => [name, ast.isSelector(value) ? lowerSelector(value) : fieldsOf(value)]);
  return { kind, ...Object.fromEntries(fields), text: oneLine(cstOf(node)), location: locate(node) };
}

function oneLine(cst: CstNode): string {
  if (ast.isSelector(cst.astNode)) return lowerSelector(cst.astNode).text;
  return isCompositeCstNode(cst) ? Array.from(cst.content, oneLine).join(" ") : cst.text;
}

const loweredScopes = once((_: DocumentGroup) =>
  once((scope: ast.Scope): Selector => {
    const [members, within] = definitionOf(scope);
    return narrowed(lowerSelector(members), within);
  }),
);

function narrowed(base: Selector, within: ast.Selector | undefined): Selector {
  if (!within) return base;
  const modules = lowerSelector(within);
  return { kind: "within", base, modules, text: `${base.text} within ${modules.text}`, location: base.location };
}

/** What the scope's name stands for: one object, however often it is named. */
export function membersOf(scope: ast.Scope): Selector {
  return loweredScopes(groupOf(scope))(scope);
}

function lowerSelector(node: ast.Selector): Selector {
  const base = lowerTerm(node.base);
  const members = node.exclusions.map(lowerTerm);
  const [first] = members;
  if (!first) return base;
  const excluded = members.length === 1 ? first : listOf(members, first.location);
  return { kind: "except", base, excluded, text: `${base.text} except ${excluded.text}`, location: locate(node) };
}

export function lowerTerm(node: ast.Term): Selector {
  const location = locate(node);
  switch (node.$type) {
    case "OptionalSelector": {
      const base = lowerTerm(node.base);
      return { kind: "optional", base, text: `optional ${base.text}`, location };
    }
    case "ListSelector":
      return listOf(
        node.members.map((member) => narrowed(lowerSelector(member), member.within)),
        location,
      );
    case "ExternalSelector": {
      const { kind, pattern } = node;
      const text = `${kind} ${quoted(pattern)}`;
      return kind === "global" ? { kind, name: pattern, text, location } : { kind, pattern, text, location };
    }
    case "GlobSelector":
      return { kind: "glob", pattern: node.pattern, text: quoted(node.pattern), location };
    case "WildcardSelector":
      return { kind: "wildcard", pattern: node.pattern, text: node.pattern, location };
    case "NameSelector": {
      const { $refText: name, ref: scope } = node.scope;
      const loop = loopNamed(node, name);
      if (loop) return { kind: "variable", name, over: lowerSelector(loop.over), text: name, location };
      if (!scope || cutsIn(groupOf(node)).has(node)) return { kind: "name", name, text: name, location };
      return { kind: "scope", concern: scope.$container.name, name, selector: membersOf(scope), text: name, location };
    }
  }
}

function listOf(members: readonly Selector[], location: Location): Selector {
  return { kind: "list", members, text: `[${members.map(({ text }) => text).join(", ")}]`, location };
}

export const lowerPattern = once(
  (node: ast.Pattern): Pattern => ({
    name: node.name,
    parameters: node.parameters.map(({ name, type, constant }) => ({ name, type, constant })),
    observes: node.observes.map(({ name }) => name),
    properties: node.properties.map((property) => ({ ...fieldsOf(property), location: locate(property, "formula") })),
    location: locate(node, "name"),
  }),
);

/** Nothing, when the pattern is unknown. */
function lowerApplication(node: ast.Application): PatternApplication[] {
  const pattern = node.pattern.ref;
  if (!pattern) return [];
  const values = pattern.parameters.flatMap((parameter) => {
    const literal = argumentFor(node, parameter)?.literal;
    return literal && typeOf(literal) === parameter.type ? [[parameter.name, literalValue(literal)] as const] : [];
  });
  const pathAfter = (keyword: ast.Refinement["name"]): NamedPath | undefined => {
    const entry = node.refinements.find(({ name }) => name === keyword);
    return entry && { path: entry.path, location: locate(entry, "path") };
  };
  return [
    {
      pattern: lowerPattern(pattern),
      arguments: new Map(values),
      codeArguments: pattern.parameters.flatMap((parameter) =>
        lowerCodeArgument(parameter, argumentFor(node, parameter)?.code),
      ),
      target: node.target.name,
      targetLocation: locate(node.target),
      refines: pathAfter("refines"),
      driver: pathAfter("driver"),
      traces: pathAfter("traces"),
      bindings: node.bindings.map(lowerBinding),
      location: locate(node, "pattern"),
    },
  ];
}

function lowerCodeArgument({ name, type, constant }: ast.Parameter, node: ast.CodeValue | undefined): CodeArgument[] {
  if (!node) return [];
  return [
    {
      ...partsOf(node),
      parameter: { name, type, constant },
      unitMilliseconds: millisecondsIn[node.unit ?? ""],
      pinned: node.pinned && literalValue(node.pinned),
      location: locate(node, "path"),
    },
  ];
}

/** The two sides of the last `#`. */
export function partsOf({ path }: ast.CodeValue): Pick<CodeArgument, "path" | "name"> {
  const [, file = path, name = ""] = /^(.*)#(.*)$/s.exec(path) ?? [];
  return { path: file, name };
}

export function argumentFor(node: ast.Application, { name }: ast.Parameter): ast.Argument | undefined {
  return node.arguments.find(({ parameter }) => parameter.$refText === name);
}

function lowerBinding(node: ast.Binding): Binding {
  const { name, literal, formula = "", word } = node;
  if (literal) return { name, value: { kind: "literal", literal: literalValue(literal) }, location: locate(literal) };
  if (word !== undefined) return { name, value: { kind: "name", name: word }, location: locate(node, "word") };
  return { name, value: { kind: "formula", formula }, location: locate(node, "formula") };
}

export function typeOf({ text, duration }: ast.Literal): ParameterType {
  if (text !== undefined) return "string";
  return duration === undefined ? "int" : "duration";
}

export const millisecondsIn: Readonly<Record<string, number>> = { ms: 1, s: 1e3, m: 6e4, h: 36e5 };

/** A duration becomes seconds. */
export function literalValue({ text, duration, number = 0 }: ast.Literal): number | string {
  if (duration === undefined) return text ?? number;
  return (Number.parseInt(duration, 10) * (millisecondsIn[duration.replace(/\d+/, "")] ?? 0)) / 1000;
}
