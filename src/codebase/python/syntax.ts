import type { Summarise } from "../connector.js";
import type { Declaration } from "../outline/outline.js";
import { type Binding, dottedName, emptyOutline, memberAt, Scope, startOf, Walk } from "../outline/walk.js";
import { loadGrammar, type SyntaxNode } from "../tree-sitter.js";
import { visitCall, visitCondition, visitImport, visitTry } from "./imports.js";
import {
  type Around,
  grammarGaps,
  links,
  listedNames,
  literalOf,
  type PythonOutline,
  type PythonWalk,
  type Visit,
} from "./nodes.js";

export async function summariser(): Promise<Summarise<PythonOutline>> {
  const grammar = await loadGrammar("python", grammarGaps);
  return ({ path, text }) => {
    const parsed = grammar.parse(text);
    const outline: PythonOutline = emptyOutline(parsed);
    const scope = new Scope();
    const file: Around["file"] = { released: [], exports: [] };
    new Walk(outline, visitors).run(parsed.root, { scope, closure: scope, place: "module", file }, () => {
      for (const [inner, name] of file.released) inner.release(name);
    });
    if (file.exports.length > 0 && !file.exports.includes(undefined))
      outline.exported = file.exports.flatMap((names) => names ?? []);
    const isPackage = /(?:^|\/)__init__\.pyi?$/.test(path);
    for (const { binds, takes, forms, isLocal } of outline.imports) {
      if (binds && !isLocal && ((isPackage && takes) || outline.exported?.includes(binds))) forms.push("re-export");
    }
    return outline;
  };
}

const visitName: Visit = (walk, node, context) => {
  const path = dottedName(node, links);
  if (path) walk.refer(context, node, path, context.inAnnotation ? "type" : "value");
  else walk.visit(startOf(node, links), context);
};

/** Binds the names in the target of an assignment, a loop or an `as`. Returns the owner of the code that gives their value. */
function bindTarget(walk: PythonWalk, target: SyntaxNode | undefined, whole: SyntaxNode, context: Around): Around {
  let inner = context;
  const pending = target ? [target] : [];
  for (const node of pending) {
    if (node.type === "identifier") inner = bindName(walk, node, whole, context, "variable").inner;
    else if (node.type !== "attribute" && node.type !== "subscript") pending.push(...node.children);
    else {
      const [self, name, deeper] = dottedName(node, links) ?? [];
      if (self === "self" && name && !deeper) addMember(context.type, node.children.at(-1) ?? node, whole);
      walk.visit(node, context);
    }
  }
  return target?.type === "identifier" ? inner : context;
}

function bindName(
  walk: PythonWalk,
  name: SyntaxNode,
  whole: SyntaxNode,
  context: Around,
  kind: Declaration["kind"],
): { inner: Around; declaration?: Declaration } {
  const { place, scope, type } = context;
  if (place === "module") {
    const declaration = walk.declare(name, whole, kind);
    return { declaration, inner: { ...context, owner: walk.ownerFor(name.text) } };
  }
  // In a class, `date: date = None` and `def list(self) -> list` mean the outer name.
  const isOnlyAnnotated = whole.type === "assignment" && !whole.child("right");
  if (place === "function") scope.bind(name.text, typed(whole));
  else if (!isOnlyAnnotated) scope.bind(name.text, { from: whole.end });
  if (!type || !context.inTypeBody) return { inner: context };
  addMember(type, name, whole);
  return { inner: { ...context, owner: walk.ownerFor(type.name, name.text) } };
}

function addMember(type: Declaration | undefined, name: SyntaxNode, whole: SyntaxNode): void {
  if (type && !type.members.some((member) => member.name === name.text)) type.members.push(memberAt(name, whole));
}

function typed(node: SyntaxNode): Binding {
  return { type: dottedName(node.child("type")?.children[0], links) };
}

function enter(context: Around, place: Around["place"], outer: Scope = context.closure): Around {
  const scope = new Scope(outer);
  return { ...context, scope, place, closure: place === "class" ? outer : scope, inTypeBody: false };
}

/** The context in which the type parameters of `def f[T]`, `class C[T]` or `type A[T]` are visible. */
function withTypeParameters(walk: PythonWalk, list: SyntaxNode | undefined, context: Around): Around {
  if (!list) return context;
  const inner = { ...context, scope: new Scope(context.scope), closure: new Scope(context.closure) };
  for (const { text } of list.children) {
    for (const scope of [inner.scope, inner.closure]) scope.bind(text.replace(/^\*+|\s*:[\s\S]*/g, ""));
  }
  walk.visit(list, inner);
  return inner;
}

const visitDefinition: Visit = (walk, node, context) => {
  const name = node.child("name");
  if (!name) return walk.visitChildren(node, context);
  const isClass = node.type === "class_definition";
  const { inner, declaration } = bindName(walk, name, node, context, isClass ? "class" : "function");
  if (declaration?.name === "__getattr__") walk.outline.makesNames = true;
  for (const decorator of node.parent?.type === "decorated_definition" ? node.parent.children.slice(0, -1) : []) {
    const applied = decorator.children[1];
    const path = dottedName(applied?.type === "call" ? applied.children[0] : applied, links);
    if (path) declaration?.decorators.push(path.join("."));
    walk.visit(decorator, inner);
  }
  const head = withTypeParameters(walk, node.child("type_parameters"), inner);
  if (!isClass) return visitFunction(walk, node, head);
  for (const base of node.child("superclasses")?.children ?? []) {
    const path = dottedName(base.type === "subscript" ? base.children[0] : base, links);
    if (path) declaration?.supertypes.push(path.join("."));
    walk.visit(base, head);
  }
  walk.visit(node.child("body"), { ...enter(head, "class"), type: declaration, inTypeBody: !!declaration });
};

const visitFunction: Visit = (walk, node, context) => {
  const body = enter(context, "function");
  for (const parameter of node.child("parameters")?.children ?? []) {
    const first = parameter.children[0];
    const name = parameter.type === "typed_parameter" || parameter.child("name") ? first : parameter;
    if (name) body.scope.bind(name.text.replace(/^\*+/, ""), typed(parameter));
    walk.visit(parameter.child("type"), context);
    walk.visit(parameter.child("value"), context);
  }
  walk.visit(node.child("return_type"), context);
  walk.visit(node.child("body"), body);
};

const visitComprehension: Visit = (walk, node, context) => {
  const inner = enter(context, "function");
  // The first iterable is evaluated outside, where `[order for order in order]` means another `order`.
  const first = node.childOfType("for_in_clause");
  for (const child of node.children) {
    if (child !== first) walk.visit(child, inner);
    else {
      bindTarget(walk, child.child("left"), child, inner);
      walk.visitChildren(child, context, "left");
    }
  }
};

const binding =
  (field: string): Visit =>
  (walk, node, context) => {
    const target = node.child(field);
    if (context.place === "module" && target?.text === "__all__") {
      context.file.exports.push(listedNames(node.child("right")));
      return walk.visit(node.child("right"), context);
    }
    const inner = bindTarget(walk, target, node, context);
    walk.visitChildren(node, node.type === "assignment" ? inner : context, field);
  };

/** In an annotation a string is a type that is not declared yet, except in `Literal[…]` and `Annotated[…]`. */
const visitString: Visit = (walk, node, context) => {
  const text = context.inAnnotation ? literalOf(node) : undefined;
  if (text === undefined) return walk.visitChildren(node, context);
  for (let outer = node.parent; outer && !outer.type.endsWith("statement"); outer = outer.parent) {
    if (/^(?:subscript|generic_type)$/.test(outer.type) && /^[\w.]*\b(?:Literal|Annotated)\s*\[/.test(outer.text))
      return;
  }
  for (const [name] of text.replace(/(["']).*?\1/g, "").matchAll(/\p{ID_Start}[\p{ID_Continue}.]*|_[\w.]*/gu)) {
    walk.refer(context, node, name.split("."), "type");
  }
};

/** A lone name in a pattern captures. A dotted one, or that of a class, is looked up. */
const visitPattern: Visit = (walk, node, context) => {
  const pending = [node];
  for (const part of pending) {
    const isLookup = part.type === "dotted_name" && (part.children.length > 1 || part.parent?.type === "class_pattern");
    if (isLookup) walk.refer(context, part, part.text.split(/\s*\.\s*/), "value");
    else if (part.type === "identifier") bindName(walk, part, part, context, "variable");
    else pending.push(...part.children.slice(part.type === "keyword_pattern" ? 1 : 0));
  }
};

const visitTypeAlias: Visit = (walk, node, context) => {
  const left = node.child("left")?.children[0];
  const name = left?.children[0] ?? left;
  const inner = name ? bindName(walk, name, node, context, "type").inner : context;
  walk.visit(node.child("right"), withTypeParameters(walk, left?.childOfType("type_parameter"), inner));
};

const release: Visit = (_, node, { scope, file }) => {
  for (const { text } of node.children.slice(1)) file.released.push([scope, text]);
};

const visitors: ReadonlyMap<string, Visit> = new Map<string, Visit>([
  ["identifier", visitName],
  ["attribute", visitName],
  ["member_type", (walk, node, context) => walk.visit(node.children[0], context)],
  ["type", (walk, node, context) => walk.visitChildren(node, { ...context, inAnnotation: true })],
  ["keyword_argument", (walk, node, context) => walk.visit(node.child("value"), context)],
  ["string", visitString],
  ["call", visitCall],
  ["import_statement", visitImport],
  ["import_from_statement", visitImport],
  ["future_import_statement", () => {}],
  ["decorated_definition", (walk, node, context) => walk.visit(node.child("definition"), context)],
  ["function_definition", visitDefinition],
  ["class_definition", visitDefinition],
  ["lambda", visitFunction],
  ["type_alias_statement", visitTypeAlias],
  ["list_comprehension", visitComprehension],
  ["set_comprehension", visitComprehension],
  ["dictionary_comprehension", visitComprehension],
  ["generator_expression", visitComprehension],
  ["assignment", binding("left")],
  [
    "augmented_assignment",
    (walk, node, context) =>
      node.child("left")?.text === "__all__" ? binding("left")(walk, node, context) : walk.visitChildren(node, context),
  ],
  ["for_statement", binding("left")],
  ["for_in_clause", binding("left")],
  ["named_expression", binding("name")],
  ["as_pattern", binding("alias")],
  ["case_pattern", visitPattern],
  ["global_statement", release],
  ["nonlocal_statement", release],
  ["if_statement", visitCondition],
  ["elif_clause", visitCondition],
  ["try_statement", visitTry],
]);
