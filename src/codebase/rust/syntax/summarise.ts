import { appendTo } from "../../../model/collections.js";
import type { Summarise } from "../../connector.js";
import { loadGrammar, type SyntaxNode } from "../../tree-sitter.js";
import type { Summary } from "../summary.js";
import { marksTestCode, mayGenerateItems, noteAttribute, readAttributes } from "./attributes.js";
import { declare, isDeclaration, isImport, namedType, noteImports, pastReferences } from "./declarations.js";
import { grammarGaps } from "./grammar-gaps.js";
import { visitMacroBody, visitTokens } from "./macros.js";
import { isCapitalised, nameOf, pathOf } from "./paths.js";
import { type Attribute, type Context, type Variable, type Visitor, Walk } from "./walk.js";

export async function summariser(): Promise<Summarise<Summary>> {
  const grammar = await loadGrammar("rust", grammarGaps);
  return ({ text, includeTests }) => {
    const { root, syntaxError } = grammar.parse(text);
    const lists = { modules: [], items: [], impls: [], imports: [], references: [], owners: [] };
    const summary: Summary = { scopes: [{}], ...lists, syntaxError };
    const walk = new Walk(summary, grammar, includeTests, visit);
    walk.visit(root, { scope: 0, place: "module", module: summary, generics: [], variables: new Map(), macroDepth: 0 });
    walk.run();
    summary.references.sort((a, b) => a.line - b.line || a.column - b.column);
    return summary;
  };
}

/** Test code that is left out matters only for the files that it declares. */
const mayDeclareFiles = new Set([
  "mod_item",
  "declaration_list",
  "source_file",
  "expression_statement",
  "macro_invocation",
]);

function visit(walk: Walk, node: SyntaxNode, given: Context, attributes: readonly Attribute[]): void {
  const outer = attributes.some(marksTestCode) ? { ...given, test: true } : given;
  if (walk.isLeftOut(outer) && !(outer.place === "module" && mayDeclareFiles.has(node.type))) return;
  const context = isDeclaration(node) ? declare(walk, node, outer, attributes) : outer;
  for (const attribute of attributes) {
    if (mayGenerateItems(attribute)) walk.noteGeneratedItems(outer);
    noteAttribute(walk, context === outer ? outer : { ...context, scope: outer.scope }, attribute);
  }
  (isImport(node) ? noteImports : (visitors[node.type] ?? visitChildren))(walk, node, context, attributes);
}

/** All but the name that the node declares. An attribute goes with the child that follows it. */
function visitChildren(walk: Walk, node: SyntaxNode, outer: Context): void {
  let context = outer;
  let attributes: Attribute[] = [];
  // These hold their own attributes.
  const isWhole = node.type === "match_arm" || node.type.endsWith("field_initializer");
  for (const child of node.children) {
    if (child.type === "attribute_item") {
      attributes = attributes.concat(attributesOf(child));
      if (isWhole && attributes.some(marksTestCode)) context = { ...context, test: true };
    } else if (child.type === "inner_attribute_item") {
      if (!attributesOf(child).some(marksTestCode)) continue;
      if (context.place === "module" && context.macroDepth === 0) context.module.test = true;
      context = { ...context, test: true };
    } else if (child.type !== "visibility_modifier") {
      const isUse = child.field !== "name" || node.type === "struct_expression";
      if (isUse && (child.children.length > 0 || child.type in visitors)) walk.visit(child, context, attributes);
      attributes = [];
    }
  }
}

function attributesOf(item: SyntaxNode): Attribute[] {
  return readAttributes(item.childOfType("attribute")?.children ?? []);
}

const visitors: Readonly<Record<string, Visitor>> = {
  identifier(walk, node, context) {
    const name = nameOf(node);
    if (!walk.declaredNames.has(node) && !walk.variableAt(context, name, node))
      walk.refer(context, node, [name], "value");
  },
  scoped_identifier: visitPath,
  type_identifier: visitPath,
  scoped_type_identifier: visitPath,
  generic_type: visitPath,
  generic_type_with_turbofish: visitPath,
  field_expression(walk, node, context) {
    const [value, field] = [node.child("value"), node.child("field")];
    const isVariable = value?.type === "identifier" || value?.type === "self";
    if (isVariable && field?.type === "field_identifier") walk.referToMember(context, value, field, nameOf(field));
    visitChildren(walk, node, context);
  },
  lifetime: skip,
  label: skip,
  string_literal: skip,
  raw_string_literal: skip,

  block(walk, node, context) {
    const declares = node.children.some((child) => isDeclaration(child) || isImport(child));
    visitChildren(walk, node, { ...context, place: "code", scope: declares ? walk.openScope(context) : context.scope });
  },
  parameter: binding((node) => ({ start: node.end, end: node.parent?.parent?.end ?? node.end })),
  variadic_parameter: binding((node) => node),
  closure_parameters(walk, node, context) {
    const visible = { start: node.end, end: node.parent?.end ?? node.end };
    for (const child of node.children) if (child.type !== "parameter") bind(walk, child, context, visible);
    visitChildren(walk, node, context);
  },
  let_declaration: binding((node) => ({ start: node.end, end: node.parent?.end ?? node.end })),
  let_condition: binding((node) => {
    let owner = node.parent;
    while (owner?.type === "let_chain" || owner?.type === "match_pattern") owner = owner.parent;
    return { start: node.end, end: (owner?.child("consequence") ?? owner ?? node).end };
  }),
  for_expression: binding((node) => node.child("body") ?? node),
  match_arm: binding((node) => node),

  macro_invocation(walk, node, context) {
    walk.refer(context, node, pathOf(node.child("macro")), "macro");
    const body = node.childOfType("token_tree");
    if (body) visitMacroBody(walk, body, context);
  },
  macro_rule(walk, node, context) {
    const macroDepth = context.macroDepth + 1;
    walk.visit(node.child("right"), { ...context, macroDepth, quoted: true, opaque: true });
  },
  token_tree: visitTokens,
  token_repetition: visitTokens,
  ERROR(walk, node, context) {
    visitTokens(walk, node, { ...context, opaque: true });
  },
};

function skip(): void {}

function visitPath(walk: Walk, node: SyntaxNode, context: Context): void {
  // The grammar calls a path with braces after it a type, although it builds or matches a value.
  const isValue =
    node.type === "scoped_identifier" || /^(?:struct_expression|\w*struct_pattern)$/.test(node.parent?.type ?? "");
  walk.refer(
    context,
    node,
    pathOf(node, (other) => walk.visit(other, context)),
    isValue ? "value" : "type",
  );
}

/** For a node whose `pattern` declares variables, given where they are visible. */
function binding(visibleIn: (node: SyntaxNode) => Omit<Variable, "type">): Visitor {
  return (walk, node, context) => {
    const { start, end } = visibleIn(node);
    const pattern = node.child("pattern");
    const type = pattern?.type === "identifier" ? namedType(pastReferences(node.child("type")), context) : undefined;
    if (pattern) bind(walk, pattern, context, { start, end, type });
    visitChildren(walk, node, context);
  };
}

/** In `Some(Point { x: left })`, only `left` is a variable. */
function bind(walk: Walk, pattern: SyntaxNode, { variables }: Context, variable: Variable): void {
  const parts = [pattern];
  for (const part of parts) {
    if (part.type.endsWith("_pattern")) {
      for (const child of part.children) if (child.field !== "type" && child.field !== "condition") parts.push(child);
    } else if (/^(?:shorthand_field_)?identifier$/.test(part.type) && !isCapitalised(nameOf(part))) {
      walk.declaredNames.add(part);
      appendTo(variables, nameOf(part), variable);
    }
  }
}
