import { type TS, ts } from "../compiler.js";
import { isSource } from "../file-kinds.js";
import { type Name, type RequestKind, roles } from "../summary.js";
import { visitFunction } from "./declaration-visitors.js";
import { type Access, accessOf, importMetaPath, isPlainText, nameText, unwrapped } from "./nodes.js";
import { extended, meanings, Scope } from "./scope.js";
import type { Walk } from "./walk.js";

/** What becomes of a loaded module: nothing, anything, or it is given a name in a scope. */
type Fate = "discarded" | "used" | { readonly name: TS.BindingName; readonly home: Scope };

/** Deals with `import("x")`, `import("x").then(…)`, `require("x")`, AMD and their computed forms, and no other call. */
export function visitLoadingCall(walk: Walk, node: TS.CallExpression, scope: Scope): boolean {
  const { expression: callee, arguments: given } = node;
  if (visitAmdCall(walk, node, scope)) return true;
  if (ts.isPropertyAccessExpression(callee)) {
    if (loadsByPattern(callee)) noteComputed(walk, node);
    const [callback, ...others] = given;
    if (callee.name.text !== "then" || !isImportCall(callee.expression) || !isInlineFunction(callback)) return false;
    const home = visitFunction(walk, callback, scope);
    const [parameter] = callback.parameters;
    visitCall(walk, callee.expression, [], scope, parameter ? { name: parameter.name, home } : "discarded");
    walk.visitAll(others, scope);
    return true;
  }
  return visitLoad(walk, { base: node, path: [] }, scope, "used");
}

/** `require.context`, `import.meta.glob` and the like, by which a bundler takes in whole folders. */
function loadsByPattern({ expression, name }: TS.PropertyAccessExpression): boolean {
  if (name.text === "context") return nameText(unwrapped(expression)) === "require";
  return /^(?:glob(?:Eager)?|webpackContext)$/.test(name.text) && importMetaPath(expression) !== undefined;
}

const amdLoaders: ReadonlySet<string | undefined> = new Set(["define", "require", "requirejs"]);
/** What an AMD loader supplies itself. */
const amdSpecials: ReadonlySet<string> = new Set(["require", "exports", "module"]);

/** `define("name", ["a"], function (a) {})`, `require(["a"], …)` and `define(function (require) {})`. */
function visitAmdCall(walk: Walk, { expression: callee, arguments: given }: TS.CallExpression, scope: Scope): boolean {
  if (!ts.isIdentifier(callee) || !amdLoaders.has(callee.text)) return false;
  const [first, second] = isPlainText(given[0]) ? given.slice(1) : given;
  const list = first && ts.isArrayLiteralExpression(first) ? first.elements : undefined;
  const factory = list ? second : first;
  if (!list && !isInlineFunction(factory)) return false;
  walk.visitAll([callee, ...given.filter((argument) => argument !== factory || !isInlineFunction(argument))], scope);
  const home = isInlineFunction(factory) ? visitFunction(walk, factory, scope) : undefined;
  const parameters = isInlineFunction(factory) ? factory.parameters : [];
  // Before any postponed step asks whether the factory's `require` is the real one.
  if (home && parameters.some(({ name }) => nameText(name) === "require")) walk.realRequires.add(home);
  walk.onceDeclared(() => {
    // A file's own function may be called `define`. A UMD wrapper's parameter of that name is the loader.
    const declared = scope.find(callee.text, meanings.value);
    if (declared && !(declared instanceof Scope && (!declared.isFile || walk.realRequires.has(declared)))) return;
    for (const [index, specifier] of (list ?? []).entries()) {
      if (!isPlainText(specifier)) {
        noteComputed(walk, specifier);
        continue;
      }
      if (amdSpecials.has(specifier.text)) continue;
      const loaded = walk.request("require", specifier.text, specifier);
      const name = parameters[index]?.name;
      if (name && home) bind(walk, name, loaded, home);
      else
        for (const role of home ? [roles.import] : [roles.import, roles.reference])
          walk.mention(role, loaded, specifier, false);
    }
  });
  return true;
}

/** `new URL("./a.js", import.meta.url)`, as a worker, a worklet or a child process is given its script. */
export function noteScriptAddress(walk: Walk, node: TS.NewExpression, scope: Scope): void {
  const [first] = node.arguments ?? [];
  if (isModuleAddress(node) && isPlainText(first) && isSource(first.text)) noteScript(walk, "url", first, scope);
  if (!first || !/^(?:Shared)?Worker$/.test(nameText(node.expression) ?? "") || !isModuleAddress(first)) return;
  // What a worker is given must exist, and is a script even without an extension.
  const [address] = first.arguments;
  if (isPlainText(address)) noteScript(walk, "path", address, scope);
  else noteComputed(walk, address);
}

function isModuleAddress(node: TS.Node): node is TS.NewExpression & { arguments: [TS.Expression, TS.Expression] } {
  if (!ts.isNewExpression(node) || nameText(node.expression) !== "URL") return false;
  const base = node.arguments?.[1];
  return base !== undefined && importMetaPath(base)?.join() === "url";
}

function noteScript(walk: Walk, kind: RequestKind, address: TS.StringLiteralLike, scope: Scope): void {
  if (/^(?:\/|\w+:)/.test(address.text)) return;
  const script = walk.request(kind, address.text, address);
  // A worker's address that has an extension is met twice, and is one use.
  if (kind === "url" || !isSource(address.text)) walk.mention(roles.import, script, address, scope.erased);
}

/** Deals with an access that starts at a loaded module, as `require("x").a` and `(await import("x")).a` do. */
export function visitLoad(walk: Walk, { base, path }: Access, scope: Scope, fate: Fate): boolean {
  const call = ts.isAwaitExpression(base) ? unwrapped(base.expression) : base;
  if (!isImportCall(call) && !isRequireCall(call, walk.requireNames)) return false;
  // Until it is awaited, an import is a promise, whose properties are not the module's.
  if (call === base && isImportCall(call)) visitCall(walk, call, [], scope, fate === "discarded" ? fate : "used");
  else visitCall(walk, call, path, scope, fate);
  return true;
}

function visitCall(walk: Walk, call: TS.CallExpression, path: readonly string[], scope: Scope, fate: Fate): void {
  const kind = call.expression.kind === ts.SyntaxKind.ImportKeyword ? "import" : "require";
  walk.visitAll(call.arguments, scope);
  if (kind === "require") walk.visit(call.expression, scope);
  walk.onceDeclared(() => {
    if (kind === "require" && isShadowed(walk, call.expression, scope)) return;
    const specifier = call.arguments[0] && unwrapped(call.arguments[0]);
    if (!isPlainText(specifier)) return noteComputed(walk, call);
    const loaded = extended(
      walk.request(kind, specifier.text, specifier, kind === "import" ? ["dynamic"] : undefined),
      path,
    );
    if (typeof fate === "object") return bind(walk, fate.name, loaded, fate.home);
    walk.mention(roles.import, loaded, specifier, false);
    if (fate === "used") walk.mention(roles.reference, loaded, specifier, false);
  });
}

/** Makes the names of a variable or pattern stand for the module, or for its exports. */
function bind(walk: Walk, name: TS.BindingName, loaded: Name, home: Scope): void {
  if (ts.isIdentifier(name)) {
    const origin = withAlias(loaded, name.text);
    walk.mention(roles.import, origin, name, false);
    // A `var` that is declared twice may hold either module, so there is no telling what is read from this one.
    if (!home.redeclareAsAlias(name.text, origin)) walk.mention(roles.reference, origin, name, false);
    return;
  }
  if (name.elements.length === 0) walk.mention(roles.import, loaded, name, false);
  for (const element of name.elements) {
    if (!ts.isBindingElement(element)) continue;
    const isNamed = ts.isObjectBindingPattern(name) && !element.dotDotDotToken;
    const key = isNamed ? nameText(element.propertyName ?? element.name) : undefined;
    if (key !== undefined) bind(walk, element.name, extended(loaded, [key]), home);
    else walk.mention(roles.reference, loaded, element, false);
  }
}

/** Remembers the local name of what has none of its own: a default export, or a whole module. */
export function withAlias(name: Name, alias: string): Name {
  const isNameless = name.path.length === 0 || name.path.join() === "default";
  return isNameless && alias !== "default" ? { root: name.root, head: name.head, path: name.path, alias } : name;
}

function noteComputed(walk: Walk, at: TS.Node): void {
  const detail = ((ts.isCallExpression(at) && at.arguments[0]) || at)
    .getText(walk.file.tree)
    .replace(/\s+/g, " ")
    .slice(0, 80);
  walk.blindSpots.push({ kind: "computed-import", ...walk.file.positionOf(at), detail });
}

function isShadowed(walk: Walk, callee: TS.Node, scope: Scope): boolean {
  if (!ts.isIdentifier(callee)) return false;
  const found = scope.find(callee.text, meanings.value);
  return found instanceof Scope ? !walk.realRequires.has(found) : callee.text !== "require";
}

/** `const require = createRequire(…)` and `declare const require` do not shadow the real one: they are it. */
export function declaresRealRequire(walk: Walk, { name, initializer }: TS.VariableDeclaration): boolean {
  return ts.isIdentifier(name) && walk.requireNames.has(name.text) && (!initializer || createsRequire(initializer));
}

function createsRequire(node: TS.Node): boolean {
  if (!ts.isCallExpression(node)) return false;
  const { base, path } = accessOf(node.expression);
  return /createRequire$/.test(path.at(-1) ?? nameText(base) ?? "");
}

function isImportCall(node: TS.Node): node is TS.CallExpression & { expression: TS.ImportExpression } {
  return ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
}

/** Under any of its names, or as `module.require(…)`, `process.getBuiltinModule(…)` or `createRequire(…)(…)`. */
export function isRequireCall(
  node: TS.Node,
  names?: ReadonlySet<string>,
): node is TS.CallExpression & { arguments: { length: 1 } } {
  if (!ts.isCallExpression(node) || node.arguments.length !== 1) return false;
  const callee = node.expression;
  if (ts.isIdentifier(callee)) return names?.has(callee.text) ?? callee.text === "require";
  if (!ts.isPropertyAccessExpression(callee)) return createsRequire(callee);
  return ["module.require", "process.getBuiltinModule"].includes(`${nameText(callee.expression)}.${callee.name.text}`);
}

function isInlineFunction(node: TS.Node | undefined): node is TS.ArrowFunction | TS.FunctionExpression {
  return node !== undefined && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
}
