import { type TS, ts } from "../compiler.js";
import { roles } from "../summary.js";
import { declareVariables } from "./declaration-visitors.js";
import { declaresRealRequire, noteScriptAddress, visitLoad, visitLoadingCall } from "./loading-calls.js";
import { visitImportType } from "./module-visitors.js";
import { accessOf, importMetaPath, isPlainText, nameText, unwrapped } from "./nodes.js";
import { meanings, type Scope } from "./scope.js";
import type { Visitors, Walk } from "./walk.js";

/** The nodes that name something, as a value or as a type. */
export const referenceVisitors: Visitors = {
  Identifier(walk, node: TS.Identifier, scope) {
    refer(walk, node, [], scope);
  },
  PropertyAccessExpression: visitValue,
  ElementAccessExpression: visitValue,
  ShorthandPropertyAssignment(walk, node: TS.ShorthandPropertyAssignment, scope) {
    walk.visit(node.name, scope);
    walk.visit(node.objectAssignmentInitializer, scope);
  },
  CallExpression(walk, node: TS.CallExpression, scope) {
    if (!visitLoadingCall(walk, node, scope)) walk.visitChildren(node, scope);
  },
  NewExpression(walk, node: TS.NewExpression, scope) {
    noteScriptAddress(walk, node, scope);
    walk.visitChildren(node, scope);
  },
  ExpressionStatement(walk, { expression }: TS.ExpressionStatement, scope) {
    const inner = ts.isVoidExpression(expression) ? expression.expression : expression;
    if (!visitLoad(walk, { base: inner, path: [] }, scope, "discarded")) walk.visit(inner, scope);
  },

  VariableDeclarationList(walk, node: TS.VariableDeclarationList, scope) {
    const home = node.flags & ts.NodeFlags.BlockScoped ? scope : scope.nearest("function");
    for (const declaration of node.declarations) visitVariable(walk, declaration, scope, home);
  },
  VariableDeclaration(walk, caught: TS.VariableDeclaration, scope) {
    visitVariable(walk, caught, scope, scope);
  },

  TypeReference(walk, node: TS.TypeReferenceNode, scope) {
    if (!ts.isConstTypeReference(node)) referToType(walk, node.typeName, scope);
    walk.visitAll(node.typeArguments, scope);
  },
  TypeQuery(walk, node: TS.TypeQueryNode, scope) {
    visitValue(walk, node.exprName, scope.inner("block", true));
    walk.visitAll(node.typeArguments, scope);
  },
  IndexedAccessType: visitIndexedType,
  TypePredicate(walk, node: TS.TypePredicateNode, scope) {
    walk.visit(node.type, scope);
  },
  HeritageClause(walk, node: TS.HeritageClause, scope) {
    for (const { expression, typeArguments } of node.types) {
      if (node.token === ts.SyntaxKind.ImplementsKeyword || scope.erased) referToType(walk, expression, scope);
      else walk.visit(expression, scope);
      walk.visitAll(typeArguments, scope);
    }
  },

  JsxOpeningElement: visitTag,
  JsxSelfClosingElement: visitTag,
  JsxClosingElement: skip,
  JsxNamespacedName: skip,
  BreakStatement: skip,
  ContinueStatement: skip,
  LabeledStatement(walk, node: TS.LabeledStatement, scope) {
    walk.visit(node.statement, scope);
  },
  IfStatement(walk, node: TS.IfStatement, scope) {
    if (!walk.includeTests && isInSourceTest(node.expression)) walk.visit(node.elseStatement, scope);
    else walk.visitChildren(node, scope);
  },
};

function skip(): void {}

function refer(walk: Walk, node: TS.Identifier, path: readonly string[], scope: Scope): void {
  walk.mention(roles.reference, { scope, head: node.text, path, meaning: meanings.value }, node, scope.erased);
  if (node.text.startsWith("$") && walk.file.path.endsWith(".svelte")) referToStore(walk, node);
}

/** In Svelte, `$count` reads the store `count`. */
function referToStore(walk: Walk, node: TS.Identifier): void {
  const { fileScope: scope } = walk;
  const head = node.text.slice(1);
  walk.onceDeclared(() => {
    if (scope.find(head, meanings.value))
      walk.mention(roles.reference, { scope, head, path: [], meaning: meanings.value }, node, false);
  });
}

function referToType(walk: Walk, node: TS.Node, scope: Scope, members: readonly string[] = []): void {
  const { base, path } = accessOf(node);
  if (!ts.isIdentifier(base)) return;
  const meaning = path.length > 0 ? meanings.namespace : meanings.type;
  walk.mention(roles.reference, { scope, head: base.text, path: path.concat(members), meaning }, base, true);
}

/** `Order["pay"]` names a member, and `(typeof a)["b"]` and `typeof import("x")["b"]` take no more than `b`. */
function visitIndexedType(walk: Walk, node: TS.IndexedAccessTypeNode, scope: Scope): void {
  const { objectType, indexType } = node;
  const object = ts.isParenthesizedTypeNode(objectType) ? objectType.type : objectType;
  const path = ts.isLiteralTypeNode(indexType) && isPlainText(indexType.literal) && [indexType.literal.text];
  if (path && ts.isImportTypeNode(object)) visitImportType(walk, object, scope, path);
  else if (path && ts.isTypeReferenceNode(object)) {
    referToType(walk, object.typeName, scope, path);
    walk.visitAll(object.typeArguments, scope);
  } else if (path && ts.isTypeQueryNode(object) && ts.isIdentifier(object.exprName) && !object.typeArguments) {
    refer(walk, object.exprName, path, scope.inner("block", true));
  } else walk.visitChildren(node, scope);
}

function visitValue(walk: Walk, node: TS.Node, scope: Scope): void {
  const { base, path } = accessOf(node, (type) => walk.visit(type, scope));
  if (ts.isIdentifier(base)) refer(walk, base, path, scope);
  else if (base === node) walk.visitChildren(node, scope);
  else if (importMetaPath(base))
    walk.mention(roles.reference, { root: "global", head: "import.meta", path }, base, false);
  else if (!visitLoad(walk, { base, path }, scope, "used")) walk.visit(base, scope);
}

/** `home` is the scope that the variable belongs to. */
function visitVariable(walk: Walk, node: TS.VariableDeclaration, scope: Scope, home: Scope): void {
  const { name, type, initializer } = node;
  declareVariables(name, home);
  walk.visit(type, scope);
  if (!ts.isIdentifier(name)) walk.visit(name, scope);
  if (declaresRealRequire(walk, node)) walk.realRequires.add(home);
  if (!initializer) return;
  const access = accessOf(initializer);
  const { base, path } = access;
  // `const { a, b } = c` reads `c.a` and `c.b`, and does not pass `c` around.
  const properties = ts.isObjectBindingPattern(name) ? destructuredPaths(name) : [];
  if (ts.isIdentifier(base) && properties.length > 0) {
    for (const property of properties) refer(walk, base, [...path, ...property], scope);
  } else if (!visitLoad(walk, access, scope, { name, home })) {
    walk.visit(initializer, scope);
    return;
  }
  unwrapped(initializer, (cast) => walk.visit(cast, scope));
}

function destructuredPaths({ elements }: TS.ObjectBindingPattern): string[][] {
  return elements.flatMap(({ dotDotDotToken, propertyName, name }) => {
    const key = dotDotDotToken ? undefined : nameText(propertyName ?? name);
    if (key === undefined) return [[]];
    const deeper = ts.isObjectBindingPattern(name) ? destructuredPaths(name) : [];
    return deeper.length > 0 ? deeper.map((path) => [key, ...path]) : [[key]];
  });
}

/** `<div>` is an element of the page, whatever is called `div` in scope. */
function visitTag(walk: Walk, node: TS.JsxOpeningLikeElement, scope: Scope): void {
  const { tagName } = node;
  if (!ts.isIdentifier(tagName) || !/^[a-z]|-/.test(tagName.text)) walk.visit(tagName, scope);
  walk.visitAll(node.typeArguments, scope);
  walk.visit(node.attributes, scope);
}

export function isInSourceTest(condition: TS.Node): boolean {
  const inner = unwrapped(condition);
  const isConjunction =
    ts.isBinaryExpression(inner) && inner.operatorToken.kind === ts.SyntaxKind.AmpersandAmpersandToken;
  return (isConjunction ? [inner.left, inner.right] : [inner]).some(
    (part) => importMetaPath(part)?.join() === "vitest",
  );
}
