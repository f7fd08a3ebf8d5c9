import { type TS, ts } from "../compiler.js";
import { roles } from "../summary.js";
import { boundNames, isAmbient, isGlobalBlock } from "./nodes.js";
import { meanings, type Scope } from "./scope.js";
import type { Visitors, Walk } from "./walk.js";

/** The nodes that declare a name or open a scope. Variables are with the expressions that they may destructure. */
export const declarationVisitors: Visitors = {
  Block: inBlock,
  CaseBlock: inBlock,
  ForStatement: inBlock,
  ForInStatement: inBlock,
  ForOfStatement: inBlock,
  CatchClause: inBlock,
  MappedType: inType,
  TypeLiteral: inType,
  FunctionType: inType,
  ConstructorType: inType,
  CallSignature: inType,
  ConstructSignature: inType,
  MethodSignature: inType,
  IndexSignature: inType,

  FunctionExpression: visitFunction,
  ArrowFunction: visitFunction,
  MethodDeclaration: visitFunction,
  Constructor: visitFunction,
  GetAccessor: visitFunction,
  SetAccessor: visitFunction,
  FunctionDeclaration(walk, node: TS.FunctionDeclaration, scope) {
    if (node.name) scope.declare(node.name.text, meanings.value);
    visitFunction(walk, node, scope);
  },
  ClassStaticBlockDeclaration(walk, node: TS.ClassStaticBlockDeclaration, scope) {
    walk.visit(node.body, scope.inner("function"));
  },
  Parameter(walk, node: TS.ParameterDeclaration, scope) {
    declareVariables(node.name, scope);
    walk.visitChildren(node, scope);
  },
  BindingElement(walk, node: TS.BindingElement, scope) {
    for (const name of [node.propertyName, node.name]) if (name && !ts.isIdentifier(name)) walk.visit(name, scope);
    walk.visit(node.initializer, scope);
  },

  ClassDeclaration(walk, node: TS.ClassDeclaration, scope) {
    if (node.name) scope.declare(node.name.text, meanings.value | meanings.type);
    walk.visitChildren(node, scope.inner("block", isAmbient(node)));
  },
  ClassExpression(walk, node: TS.ClassExpression, scope) {
    const inner = scope.inner();
    if (node.name) inner.declare(node.name.text, meanings.value | meanings.type);
    walk.visitChildren(node, inner);
  },
  InterfaceDeclaration: visitTypeDeclaration,
  TypeAliasDeclaration: visitTypeDeclaration,
  EnumDeclaration(walk, node: TS.EnumDeclaration, scope) {
    scope.declare(node.name.text, meanings.any);
    const inner = scope.inner();
    for (const { name } of node.members) if (ts.isIdentifier(name)) inner.declare(name.text, meanings.value);
    walk.visitAll(node.members, inner);
  },
  ModuleDeclaration: visitNamespace,

  TypeParameter(walk, node: TS.TypeParameterDeclaration, scope) {
    scope.declare(node.name.text, meanings.type);
    walk.visitChildren(node, scope);
  },
  ConditionalType(walk, node: TS.ConditionalTypeNode, scope) {
    walk.visitAll([node.checkType, node.falseType], scope);
    walk.visitAll([node.extendsType, node.trueType], scope.inner("conditional"));
  },
  InferType(walk, { typeParameter }: TS.InferTypeNode, scope) {
    scope.nearest("conditional").declare(typeParameter.name.text, meanings.type);
    walk.visit(typeParameter.constraint, scope);
  },
};

function inBlock(walk: Walk, node: TS.Node, scope: Scope): void {
  walk.visitChildren(node, scope.inner());
}

function inType(walk: Walk, node: TS.Node, scope: Scope): void {
  walk.visitChildren(node, scope.inner("block", true));
}

function visitTypeDeclaration(walk: Walk, node: TS.InterfaceDeclaration | TS.TypeAliasDeclaration, scope: Scope): void {
  scope.declare(node.name.text, meanings.type);
  inType(walk, node, scope);
}

/** Returns the scope of the parameters. Decorators and a computed name cannot see them, nor they the body's names. */
export function visitFunction(walk: Walk, node: TS.FunctionLikeDeclaration, scope: Scope): Scope {
  const isNamedExpression = ts.isFunctionExpression(node) && node.name;
  const inner = scope.inner();
  if (isNamedExpression) inner.declare(isNamedExpression.text, meanings.value);
  if (node.name && ts.isComputedPropertyName(node.name)) walk.visit(node.name, scope);
  walk.visitAll(node.modifiers, scope);
  for (const { modifiers, name, type, initializer } of node.parameters) {
    walk.visitAll(modifiers, scope);
    declareVariables(name, inner);
    if (!ts.isIdentifier(name)) walk.visit(name, inner);
    walk.visit(type, inner);
    walk.visit(initializer, inner);
  }
  walk.visitAll(node.typeParameters, inner);
  walk.visit(node.type, inner);
  if (node.body && ts.isBlock(node.body)) walk.visitAll(node.body.statements, inner.inner("function"));
  else walk.visit(node.body, inner);
  return inner;
}

export function declareVariables(name: TS.BindingName, scope: Scope): void {
  for (const { text } of boundNames(name)) scope.declare(text, meanings.value);
}

function visitNamespace(walk: Walk, node: TS.ModuleDeclaration, scope: Scope): void {
  const { name, body } = node;
  const inner = scope.inner("function", isAmbient(node));
  if (ts.isStringLiteral(name)) {
    // Augmenting a module depends on it. Elsewhere the same words only describe a package.
    if (ts.isExternalModule(walk.file.tree) && name.text.startsWith(".")) {
      walk.mention(roles.import, walk.request("import", name.text, name), name, true);
    }
  } else if (!isGlobalBlock(node as TS.Node)) {
    scope.declare(name.text, holdsValues(node) ? meanings.namespace | meanings.value : meanings.namespace);
    if (scope.exportPrefix !== undefined) inner.exportPrefix = `${scope.exportPrefix}${name.text}.`;
  }
  walk.visit(body, inner);
}

/** A namespace of nothing but types leaves its name free for a value from elsewhere. */
export function holdsValues({ body }: TS.ModuleDeclaration): boolean {
  if (!body || !ts.isModuleBlock(body)) return body !== undefined;
  return body.statements.some((inner) => !ts.isInterfaceDeclaration(inner) && !ts.isTypeAliasDeclaration(inner));
}
