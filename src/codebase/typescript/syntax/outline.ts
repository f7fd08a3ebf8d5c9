import { basename } from "node:path";
import { lastAtOrBefore } from "../../../model/lines.js";
import { type TS, ts } from "../compiler.js";
import { isComponent, withoutExtension } from "../file-kinds.js";
import { everyName, type Owner, wholeModule } from "../summary.js";
import { type Declaration, declarationsIn, declared, shapeOfValue } from "./declarations.js";
import { isRequireCall } from "./loading-calls.js";
import { accessOf, isPlainText, nameText, unwrapped } from "./nodes.js";
import type { ParsedFile } from "./parse.js";

/** The top level of a file: what it declares, and which declaration any place in it belongs to. */
export class Outline {
  readonly declarations: Declaration[] = [];
  /** The exported values that are declared elsewhere. */
  readonly assignedAliases: AssignedExport[] = [];
  readonly assignsToExports: boolean = false;
  /** Of those, the values that `module.exports` or `export =` is given, in order. */
  private readonly handedOn: TS.Node[] = [];
  /** The `a` of `export default a`, which is the code of that export and of no other. */
  private readonly defaultAlias: TS.Node | undefined;
  private readonly handedOnStarts: readonly number[];
  private readonly starts: readonly number[];
  /** Places are mostly asked about in order. */
  private latest: { readonly declaration: Declaration; readonly starts: readonly number[] } | undefined;

  constructor({ path, tree }: ParsedFile) {
    // A component goes by the name of its file.
    const anonymous = isComponent(path) ? withoutExtension(basename(path)) : "default";
    for (const statement of tree.statements) {
      for (const declaration of declarationsIn(statement, anonymous)) this.declarations.push(declaration);
      for (const assigned of assignedExportsIn(statement)) {
        const isCommonJs = !ts.isExportAssignment(statement) || statement.isExportEquals;
        if (isCommonJs) this.assignsToExports = true;
        if (isAlias(assigned.value)) {
          this.assignedAliases.push(assigned);
          if (isCommonJs) this.handedOn.push(assigned.value);
          else this.defaultAlias = assigned.value;
        } else if (assigned.name !== everyName) this.declarations.push(declarationOf(assigned, anonymous));
      }
    }
    this.starts = this.declarations.map(({ node }) => node.pos);
    this.handedOnStarts = this.handedOn.map(({ pos }) => pos);
    const exportsDefault = this.declarations.some(({ exportedAs }) => exportedAs === "default");
    if (isComponent(path) && !exportsDefault && !this.assignedAliases.some(({ name }) => name === "default")) {
      this.declarations.push(declared(shapeOfValue(), anonymous, tree, tree, "default"));
    }
  }

  /** Whether the place is in CommonJS's way of writing `export { a } from "./a"`. */
  isReExportAt(offset: number): boolean {
    const value = this.handedOn[lastAtOrBefore(this.handedOnStarts, offset)];
    return value !== undefined && covers(value, offset);
  }

  ownerAt(offset: number): Owner | undefined {
    if (this.defaultAlias && covers(this.defaultAlias, offset)) return { symbol: "default" };
    const declaration = this.declarations[lastAtOrBefore(this.starts, offset)];
    if (!declaration || offset >= declaration.node.end) return undefined;
    const { name: symbol, members } = declaration;
    if (this.latest?.declaration !== declaration)
      this.latest = { declaration, starts: members.map(({ node }) => node.pos) };
    const index = lastAtOrBefore(this.latest.starts, offset);
    const last = members[index];
    if (last && offset < last.node.end) return { symbol, member: last.name };
    // The properties that a constructor's parameters declare are listed after it, and lie within it.
    const around = last && ts.isParameter(last.node) ? members.findLast(({ node }) => covers(node, offset)) : undefined;
    return around ? { symbol, member: around.name } : { symbol };
  }
}

function covers({ pos, end }: TS.Node, offset: number): boolean {
  return pos <= offset && offset < end;
}

function isAlias(value: TS.Node): boolean {
  return ts.isIdentifier(accessOf(value).base) || requiredIn(value) !== undefined;
}

function declarationOf({ name: exportedAs, value, node }: AssignedExport, anonymous: string): Declaration {
  const inner = unwrapped(value);
  const ownName = ts.isClassExpression(inner) || ts.isFunctionExpression(inner) ? inner.name : undefined;
  const name = exportedAs === wholeModule || exportedAs === "default" ? (nameText(ownName) ?? anonymous) : exportedAs;
  return declared(shapeOfValue(value), name, node, ownName ?? node, exportedAs);
}

/** A value that a statement exports: by `export default`, `export =`, `module.exports =` or `exports.name =`. */
export interface AssignedExport {
  readonly name: string;
  readonly value: TS.Node;
  /** All of its code. */
  readonly node: TS.Node;
}

function assignedExportsIn(statement: TS.Statement): AssignedExport[] {
  if (ts.isExportAssignment(statement)) {
    const { isExportEquals, expression: value } = statement;
    return isExportEquals ? exportsOfWhole(value, statement) : [{ name: "default", value, node: statement }];
  }
  if (!ts.isExpressionStatement(statement)) return [];
  const names: string[] = [];
  let value: TS.Node = statement.expression;
  for (; ts.isBinaryExpression(value) && value.operatorToken.kind === ts.SyntaxKind.EqualsToken; value = value.right) {
    const name = exportNamedBy(value.left);
    if (name !== undefined) names.push(name);
  }
  // Compilers open a CommonJS file by setting each export to `void 0`.
  if (ts.isVoidExpression(value)) return [];
  return [...new Set(names)].flatMap((name) =>
    name === wholeModule ? exportsOfWhole(value, statement) : [{ name, value, node: statement }],
  );
}

function exportNamedBy(target: TS.Node): string | undefined {
  const { base, path } = accessOf(target);
  const words = [nameText(base), ...path];
  const [first, name = wholeModule, deeper] = words[0] === "module" ? words.slice(1) : words;
  return first === "exports" && deeper === undefined && words.length > 1 ? name : undefined;
}

/** An object literal exports each of its properties, and all of whatever is spread into it. */
function exportsOfWhole(value: TS.Node, statement: TS.Node): AssignedExport[] {
  const inner = unwrapped(value);
  if (!ts.isObjectLiteralExpression(inner)) return [{ name: wholeModule, value, node: statement }];
  return inner.properties.flatMap((node): AssignedExport[] => {
    if (ts.isSpreadAssignment(node)) return [{ name: everyName, value: node.expression, node }];
    const name = nameText(node.name);
    if (name === undefined) return [];
    if (ts.isShorthandPropertyAssignment(node)) return [{ name, value: node.name, node }];
    return [{ name, value: ts.isPropertyAssignment(node) ? node.initializer : node, node }];
  });
}

/** The specifier and properties of `require("x").a`. */
export function requiredIn(value: TS.Node): { specifier: string; path: readonly string[] } | undefined {
  const { base, path } = accessOf(value);
  const specifier = isRequireCall(base) ? base.arguments[0] : undefined;
  return isPlainText(specifier) ? { specifier: specifier.text, path } : undefined;
}
