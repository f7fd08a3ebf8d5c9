import { type TS, ts } from "../compiler.js";
import { everyName, type Name, roles } from "../summary.js";
import { withAlias } from "./loading-calls.js";
import { accessOf, hasModifier, isPlainText } from "./nodes.js";
import { extended, type Lookup, meanings, type Scope, type Subject } from "./scope.js";
import type { Visitors, Walk } from "./walk.js";

/** The statements and types that import, or export what is declared elsewhere. */
export const moduleVisitors: Visitors = {
  ImportDeclaration: visitImport,
  ExportDeclaration: visitExport,
  ImportEqualsDeclaration(walk, node: TS.ImportEqualsDeclaration, scope) {
    const { name, moduleReference: reference, isTypeOnly } = node;
    const origin = ts.isExternalModuleReference(reference)
      ? requiredBy(walk, reference.expression, name.text)
      : lookupOf(reference, scope, meanings.any);
    if (!origin) return;
    declareImport(walk, name, origin, scope, isTypeOnly);
    if (hasModifier(node, ts.SyntaxKind.ExportKeyword)) reExport(walk, name.text, origin, name, scope, isTypeOnly);
  },
  ImportType: visitImportType,
};

/** `members` are those that an index then takes from it. */
export function visitImportType(
  walk: Walk,
  node: TS.ImportTypeNode,
  scope: Scope,
  members: readonly string[] = [],
): void {
  const { argument, qualifier, typeArguments } = node;
  walk.visitAll(typeArguments, scope);
  const name = importedType(node, scope);
  if (!name) return;
  walk.request("import", name.head, argument, ["inline-type"]);
  for (const role of [roles.import, roles.reference])
    walk.mention(role, extended(name, members), qualifier ?? argument, true);
}

/** What `import("x").A.B` names. */
export function importedType({ argument, qualifier }: TS.ImportTypeNode, scope: Scope): Name | undefined {
  if (!ts.isLiteralTypeNode(argument) || !isPlainText(argument.literal)) return undefined;
  const named = qualifier && lookupOf(qualifier, scope, meanings.any);
  return { root: "import", head: argument.literal.text, path: named ? [named.head, ...named.path] : [] };
}

function visitImport(walk: Walk, { moduleSpecifier, importClause }: TS.ImportDeclaration, scope: Scope): void {
  if (!isPlainText(moduleSpecifier)) return;
  const typeOnly = importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword;
  const saysType = typeOnly || (!importClause?.name && listsOnlyTypes(importClause?.namedBindings));
  const module = walk.request("import", moduleSpecifier.text, moduleSpecifier, saysType ? ["type"] : undefined);
  const declare = (local: TS.Identifier, path: string[], inlineType: boolean = false): void =>
    declareImport(walk, local, withAlias(extended(module, path), local.text), scope, typeOnly || inlineType);

  const { name, namedBindings } = importClause ?? {};
  if (name) declare(name, ["default"]);
  if (namedBindings && ts.isNamespaceImport(namedBindings)) declare(namedBindings.name, []);
  else if (namedBindings?.elements.length) {
    for (const element of namedBindings.elements) {
      declare(element.name, [(element.propertyName ?? element.name).text], element.isTypeOnly);
    }
  } else if (!name) walk.mention(roles.import, module, moduleSpecifier, typeOnly || scope.erased);
}

/** `{ type A, type B }`. */
function listsOnlyTypes(names: TS.NamedImportBindings | TS.NamedExportBindings | undefined): boolean {
  const elements: readonly TS.ImportOrExportSpecifier[] = names && "elements" in names ? names.elements : [];
  return elements.length > 0 && elements.every(({ isTypeOnly }) => isTypeOnly);
}

function declareImport(walk: Walk, local: TS.Identifier, origin: Subject, scope: Scope, typeOnly: boolean): void {
  walk.mention(roles.import, origin, local, typeOnly || scope.erased, scope.declareAlias(local.text, origin));
}

function visitExport(walk: Walk, node: TS.ExportDeclaration, scope: Scope): void {
  const { moduleSpecifier: from, exportClause: clause, isTypeOnly } = node;
  if (from && !isPlainText(from)) return;
  const saysType = isTypeOnly || listsOnlyTypes(clause);
  const module = from && walk.request("import", from.text, from, saysType ? ["re-export", "type"] : ["re-export"]);
  if (clause && ts.isNamedExports(clause)) {
    for (const { name, propertyName = name, isTypeOnly: inlineType } of clause.elements) {
      const origin: Subject = module
        ? withAlias(extended(module, [propertyName.text]), name.text)
        : { scope, head: propertyName.text, path: [], meaning: meanings.any };
      reExport(walk, name.text, origin, propertyName, scope, isTypeOnly || inlineType);
    }
    if (module && clause.elements.length === 0) walk.mention(roles.import, module, node, isTypeOnly || scope.erased);
  } else if (module) reExport(walk, clause?.name.text ?? everyName, module, clause?.name ?? node, scope, isTypeOnly);
}

function reExport(walk: Walk, name: string, origin: Subject, at: TS.Node, scope: Scope, asType: boolean): void {
  const typeOnly = asType || scope.erased;
  walk.mention(name === everyName ? roles.reExportAll : roles.reExport, origin, at, typeOnly);
  if (scope.exportPrefix !== undefined) walk.exports.push({ name: scope.exportPrefix + name, origin, at, typeOnly });
}

function requiredBy(walk: Walk, specifier: TS.Node, alias: string): Name | undefined {
  return isPlainText(specifier) ? withAlias(walk.request("require", specifier.text, specifier), alias) : undefined;
}

/** What a node names, if it is no more than a name with properties. */
export function lookupOf(node: TS.Node, scope: Scope, meaning: number): Lookup | undefined {
  const { base, path } = accessOf(node);
  return ts.isIdentifier(base) ? { scope, head: base.text, path, meaning } : undefined;
}

/** Triple-slash references, and a component's `<script src>`. */
export function noteFileReferences(walk: Walk): void {
  const { tree, externalScripts } = walk.file;
  for (const { fileName, pos } of tree.referencedFiles) {
    walk.mention(roles.import, walk.request("path", fileName, pos), pos, true);
  }
  for (const { fileName, pos } of tree.typeReferenceDirectives) {
    walk.mention(roles.import, walk.request("types", fileName, pos), pos, true);
  }
  for (const { specifier, offset } of externalScripts) {
    walk.mention(roles.reExport, walk.request("import", specifier, offset), offset, false);
  }
}
