import type { CodeSymbol } from "../../../model/code-index.js";
import { groupBy } from "../../../model/collections.js";
import type { SourceText } from "../../connector.js";
import { ts } from "../compiler.js";
import { isAlwaysModule, isTypeScript } from "../file-kinds.js";
import {
  type Body,
  type DeclaredSymbol,
  type Forward,
  type Name,
  type Owner,
  type PackedName,
  type Phase,
  packName,
  phases,
  roles,
  type Summary,
  type Surface,
} from "../summary.js";
import { declarationVisitors } from "./declaration-visitors.js";
import { type Declaration, declarationsIn } from "./declarations.js";
import { jsdocImports } from "./jsdoc-imports.js";
import { importedType, lookupOf, moduleVisitors, noteFileReferences } from "./module-visitors.js";
import { hasModifier, isAmbient } from "./nodes.js";
import { Outline, requiredIn } from "./outline.js";
import { ParsedFile } from "./parse.js";
import { referenceVisitors } from "./reference-visitors.js";
import { type Alias, meanings, nameOf, type Subject } from "./scope.js";
import { type DraftExport, type Mention, type Visitor, Walk } from "./walk.js";

let visitorsByKind: (Visitor<never> | undefined)[] | undefined;

function visitorTable(): (Visitor<never> | undefined)[] {
  const table = new Array<Visitor<never> | undefined>(ts.SyntaxKind.Count).fill(undefined);
  for (const [kind, visitor] of Object.entries({ ...declarationVisitors, ...referenceVisitors, ...moduleVisitors })) {
    table[ts.SyntaxKind[kind as keyof typeof ts.SyntaxKind]] = visitor;
  }
  return table;
}

export function summarise({ path, text, includeTests }: SourceText): Summary {
  const file = new ParsedFile(path, text);
  const walk = new Walk(file, includeTests);
  visitorsByKind ??= visitorTable();
  walk.run(visitorsByKind);
  noteFileReferences(walk);
  noteRestatedGlobals(walk);

  const outline = new Outline(file);
  const exports = exportsOf(walk, outline);
  // A variable that holds a loaded module is an import, not a symbol.
  const declarations = outline.declarations.filter(
    ({ name, node, isGlobal }) =>
      isGlobal || !ts.isVariableDeclaration(node) || nameOf(localLookup(walk, name))?.root === "local",
  );
  const body = bodyOf(walk, outline);
  const isModule = ts.isExternalModule(file.tree) || isAlwaysModule(path) || body.names.some(isCommonJsName);
  const byName = [...groupBy(declarations, ({ name }) => name)];
  return {
    surface: surfaceOf(file, byName, exports, outline.assignsToExports),
    body,
    symbols: byName.map(([name, parts]) => symbolOf(walk, name, parts)),
    globals: byName.filter(([, parts]) => !isModule || parts.some(({ isGlobal }) => isGlobal)).map(([name]) => name),
  };
}

/** `declare const process: …` only gives the global a type, and does not shadow it. */
function noteRestatedGlobals(walk: Walk): void {
  const { statements, isDeclarationFile } = walk.file.tree;
  const restated = statements
    .filter((each) => !isDeclarationFile && isAmbient(each) && !hasModifier(each, ts.SyntaxKind.ExportKeyword))
    .flatMap((each) => declarationsIn(each, ""))
    .filter(({ kind, isGlobal }) => !isGlobal && (kind === "variable" || kind === "function"));
  const names = new Set(restated.map(({ name }) => name));
  for (const { role, subject, at, typeOnly } of names.size > 0 ? [...walk.mentions] : []) {
    const name = role === roles.reference ? nameOf(subject) : undefined;
    if (name?.root === "local" && names.has(name.head)) walk.mention(role, { ...name, root: "global" }, at, typeOnly);
  }
}

function isCommonJsName(packed: PackedName): boolean {
  return /^(?:require|global\n(?:module|exports))\n/.test(packed);
}

function localLookup(walk: Walk, head: string): Subject {
  return { scope: walk.fileScope, head, path: [], meaning: meanings.value };
}

function exportsOf(walk: Walk, outline: Outline): DraftExport[] {
  const exports = [...walk.exports];
  for (const { name, exportedAs, node, at } of outline.declarations) {
    if (exportedAs === undefined) continue;
    const origin: Subject = ts.isVariableDeclaration(node)
      ? localLookup(walk, name)
      : { root: "local", head: name, path: [], alias: undefined };
    exports.push({ name: exportedAs, origin, at, typeOnly: false });
    // `export const a = require("./a")` hands the module on.
    if (nameOf(origin)?.root !== "local") walk.mention(roles.reExport, origin, at, false);
  }
  for (const { name, value, node } of outline.assignedAliases) {
    const required = requiredIn(value);
    const origin: Subject | undefined = required
      ? { root: "require", head: required.specifier, path: required.path }
      : lookupOf(value, walk.fileScope, meanings.any);
    if (origin) exports.push({ name, origin, at: node, typeOnly: false });
  }
  return exports;
}

function surfaceOf(
  file: ParsedFile,
  symbols: readonly (readonly [string, readonly Declaration[]])[],
  exports: readonly DraftExport[],
  isCommonJs: boolean,
): Surface {
  const exported = new Set<string>();
  const forwards: Forward[] = [];
  for (const { name, origin: subject, at, typeOnly } of exports) {
    const origin = nameOf(subject);
    if (origin?.root === "local" && origin.head === name && origin.path.length === 0) exported.add(name);
    else if (origin) {
      const { line, column } = file.positionOf(at);
      forwards.push({ name, origin: packName(origin), typeOnly, line, column });
    }
  }
  const values: string[] = [];
  const types: string[] = [];
  for (const [name, parts] of symbols) (parts.every(({ erased }) => erased) ? types : values).push(name);
  forwards.sort((a, b) => a.line - b.line || a.column - b.column);
  return { values, types, exported: [...exported], forwards, isCommonJs };
}

/** Where declarations merge, the first of these kinds describes the symbol. */
const kindOrder: readonly CodeSymbol["kind"][] = [
  "class",
  "enum",
  "interface",
  "type",
  "function",
  "variable",
  "namespace",
];

function symbolOf({ file, fileScope }: Walk, name: string, parts: readonly Declaration[]): DeclaredSymbol {
  let kind: CodeSymbol["kind"] = "namespace";
  const members = new Map<string, CodeSymbol["members"][number]>();
  const supertypes: PackedName[] = [];
  for (const part of parts) {
    if (kindOrder.indexOf(part.kind) < kindOrder.indexOf(kind)) kind = part.kind;
    for (const { name, at, node } of part.members) {
      const extent = file.extentOf(at, node);
      members.set(name, { name, ...extent, ...members.get(name), endLine: extent.endLine });
    }
    for (const node of part.supertypes) {
      const subject = ts.isImportTypeNode(node)
        ? importedType(node, fileScope)
        : lookupOf(node, fileScope, meanings.any);
      const named = subject && nameOf(subject);
      if (named) supertypes.push(packName(named));
    }
  }
  const decorators = [
    ...new Set(parts.flatMap((part) => (part.kind === "class" ? decoratorsOf(part, fileScope) : []))),
  ];
  const extent = file.extentOf(parts[0]?.at ?? file.tree, parts.at(-1)?.node ?? file.tree);
  return {
    name,
    kind,
    ...extent,
    members: [...members.values()],
    supertypes,
    decorators: decorators.length > 0 ? decorators : undefined,
  };
}

/** Each as it is written and, if an import renames it, as it is exported. */
function decoratorsOf({ node }: Declaration, scope: Walk["fileScope"]): string[] {
  const decorators = (ts.canHaveDecorators(node) && ts.getDecorators(node)) || [];
  return decorators.flatMap(({ expression }) => {
    const written = lookupOf(
      ts.isCallExpression(expression) ? expression.expression : expression,
      scope,
      meanings.value,
    );
    const exported = written && nameOf(written)?.path.at(-1);
    return written ? [[written.head, ...written.path].join("."), exported ?? []].flat() : [];
  });
}

/** Looks up what a finished walk has noted, and keeps what names a top-level symbol or anything outside the file. */
function bodyOf(walk: Walk, outline: Outline): Body {
  const { file } = walk;
  const found: { mention: Mention; name: Name; offset: number }[] = [];
  for (const mention of walk.mentions) {
    const name = nameOf(mention.subject, mention.typeOnly ? markUsedAsType : markUsedAsValue);
    if (!name || !isWorthNoting(name, mention)) continue;
    found.push({ mention, name, offset: file.offsetOf(mention.at) });
  }
  found.sort((a, b) => a.offset - b.offset || a.mention.role - b.mention.role);

  const names = new NameList();
  const owners: Body["owners"][number][] = [];
  const sites: number[] = [];
  const canElide = isTypeScript(file.path);
  let previous: Owner | undefined;
  for (const { mention, name, offset } of found) {
    const isHandedOn = name.root !== "global" && outline.isReExportAt(offset);
    // Like `export { own }`, this is no use of the symbol.
    if (isHandedOn && name.root === "local") continue;
    const role = isHandedOn ? roles.reExport : mention.role;
    const owner = outline.ownerAt(offset);
    if (owner && (owner.symbol !== previous?.symbol || owner.member !== previous.member)) {
      owners.push(owner.member === undefined ? [owner.symbol] : [owner.symbol, owner.member]);
      previous = owner;
    }
    const { line, column } = file.positionOf(offset);
    sites.push(names.indexOf(name), role, phaseOf(mention, canElide), line, column, owner ? owners.length - 1 : -1);
  }
  const { syntaxError } = file;
  const blindSpots = syntaxError ? [syntaxError, ...walk.blindSpots] : walk.blindSpots;
  return { requests: walk.requests, documented: jsdocImports(file), names: names.packed, owners, sites, blindSpots };
}

/** The distinct names of a file. */
class NameList {
  readonly packed: PackedName[] = [];
  /** Most names recur bare, and telling so by their first word spares packing them again. */
  private readonly bare = new Map<string | Name, number>();
  private readonly all = new Map<PackedName, number>();

  indexOf(name: Name): number {
    const isOwn = name.root === "local" || name.root === "global";
    const shortcut = !isOwn ? name : name.path.length === 0 && name.root === "local" ? name.head : undefined;
    const known = shortcut === undefined ? undefined : this.bare.get(shortcut);
    if (known !== undefined) return known;
    const packed = packName(name);
    const index = this.all.get(packed) ?? this.packed.push(packed) - 1;
    this.all.set(packed, index);
    if (shortcut !== undefined) this.bare.set(shortcut, index);
    return index;
  }
}

function markUsedAsType(alias: Alias): void {
  alias.usedAsType = true;
}

function markUsedAsValue(alias: Alias): void {
  alias.usedAsValue = true;
}

const neverGlobals: ReadonlySet<string> = new Set(["", "undefined", "this", "arguments"]);

function isWorthNoting({ root, head }: Name, { role }: Mention): boolean {
  if (root === "global") return !neverGlobals.has(head);
  // `export { own }` is part of the declaration, and no use of it.
  return root !== "local" || role !== roles.reExport;
}

function phaseOf({ typeOnly, declares }: Mention, canElide: boolean): Phase {
  if (typeOnly) return phases.typeOnly;
  return canElide && declares?.usedAsType && !declares.usedAsValue ? phases.elidable : phases.runTime;
}
