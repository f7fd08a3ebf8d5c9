import { type TS, ts } from "../compiler.js";
import { accessOf, boundNames, nameText, unwrapped } from "../syntax/nodes.js";

export type FunctionNode = TS.FunctionDeclaration | TS.FunctionExpression | TS.ArrowFunction;

/** What a name was imported as. The `name` of a whole module or a default export is absent. */
export interface Imported {
  readonly module: string;
  readonly name?: string;
}

const scopes = new WeakMap<TS.Node, ReadonlyMap<string, TS.Node>>();

/** The node that declares a name, in a tree with links to parents. Nothing for a global. */
export function declarationOf(name: TS.Identifier): TS.Node | undefined {
  for (let scope: TS.Node | undefined = name.parent; scope; scope = scope.parent) {
    const names = scopes.get(scope) ?? new Map(namesDeclaredIn(scope).map((each) => [each.text, each.parent]));
    scopes.set(scope, names);
    const declaration = names.get(name.text);
    if (declaration) return declaration;
  }
  return undefined;
}

export function namesDeclaredIn(scope: TS.Node): TS.Identifier[] {
  if (ts.isFunctionLike(scope)) return scope.parameters.flatMap(({ name }) => boundNames(name));
  if (ts.isCatchClause(scope)) return scope.variableDeclaration ? boundNames(scope.variableDeclaration.name) : [];
  if (ts.isForStatement(scope) || ts.isForOfStatement(scope) || ts.isForInStatement(scope)) {
    return scope.initializer ? namesDeclaredBy(scope.initializer) : [];
  }
  return "statements" in scope ? (scope as TS.Block).statements.flatMap(namesDeclaredBy) : [];
}

function namesDeclaredBy(node: TS.Node): TS.Identifier[] {
  if (ts.isVariableStatement(node)) return namesDeclaredBy(node.declarationList);
  if (ts.isVariableDeclarationList(node)) return node.declarations.flatMap(({ name }) => boundNames(name));
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return node.name ? [node.name] : [];
  if (!ts.isImportDeclaration(node)) return [];
  const { name, namedBindings } = node.importClause ?? {};
  const named = namedBindings && (ts.isNamespaceImport(namedBindings) ? [namedBindings] : namedBindings.elements);
  return [...(name ? [name] : []), ...(named ?? []).map((each) => each.name)];
}

/** What an expression stands for: the value of a `const`, the declaration of a function, or else itself. */
export function valueBehind(expression: TS.Node): TS.Node {
  const node = unwrapped(expression);
  const declaration = ts.isIdentifier(node) ? declarationOf(node) : undefined;
  if (!declaration) return node;
  if (ts.isFunctionDeclaration(declaration)) return declaration;
  const isConstant = ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
  return isConstant && declaration.initializer ? unwrapped(declaration.initializer) : node;
}

export function isFunction(node: TS.Node): node is FunctionNode {
  return ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node) || ts.isArrowFunction(node);
}

/** By `import` or by `require`. */
export function importOf(name: TS.Identifier): Imported | undefined {
  const declaration = declarationOf(name);
  if (!declaration) return undefined;
  const isPart = ts.isImportSpecifier(declaration) || ts.isBindingElement(declaration);
  const part = isPart ? nameText(declaration.propertyName ?? declaration.name) : undefined;
  const statement = ts.findAncestor(declaration, ts.isImportDeclaration);
  if (statement) return { module: nameText(statement.moduleSpecifier) ?? "", name: part };
  const variable = ts.isBindingElement(declaration) ? declaration.parent.parent : declaration;
  if (!ts.isVariableDeclaration(variable) || !variable.initializer) return undefined;
  const { base, path } = accessOf(variable.initializer);
  if (!ts.isCallExpression(base) || nameText(base.expression) !== "require") return undefined;
  return { module: nameText(base.arguments[0]) ?? "", name: part ?? path.at(-1) };
}

/** The function of which this name is a parameter, or a part of one. */
export function ownerOfParameter(name: TS.Identifier): TS.Node | undefined {
  const declaration = declarationOf(name);
  const whole = declaration && ts.isBindingElement(declaration) ? declaration.parent.parent : declaration;
  return whole && ts.isParameter(whole) ? whole.parent : undefined;
}

/** `expect(a).not.toBe(b)` is the root `expect`, the names `not` and `toBe`, and the arguments `a` and `b`. */
export interface Chain {
  readonly root: TS.Node;
  readonly names: readonly string[];
  readonly arguments: readonly TS.Expression[];
}

export function chainOf(node: TS.Node): Chain {
  const { base, path } = accessOf(node);
  if (!ts.isCallExpression(base)) return { root: base, names: path, arguments: [] };
  const inner = chainOf(base.expression);
  return { root: inner.root, names: [...inner.names, ...path], arguments: [...inner.arguments, ...base.arguments] };
}

/** A chain's names, from its root on, with the root as it was exported. */
export function namesOf({ root, names }: Chain): string[] {
  return ts.isIdentifier(root) ? [importOf(root)?.name ?? root.text, ...names] : ["", ...names];
}

export function isAssertModule(root: TS.Node): boolean {
  return ts.isIdentifier(root) && /^(?:node:)?assert(?:\/strict)?$/.test(importOf(root)?.module ?? "");
}
