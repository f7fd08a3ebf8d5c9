import type { Position } from "../../../model/code-index.js";
import { type TS, ts } from "../compiler.js";
import { nameText } from "./nodes.js";
import { ParsedFile } from "./parse.js";

/** As much of an expression as its value can be worked out from. It is JSON, so that it can be cached. */
export type Term = Position &
  (
    | { readonly kind: "literal"; readonly value: number | string }
    | { readonly kind: "name"; readonly name: string }
    | { readonly kind: "member"; readonly of: Term; readonly key: string }
    | { readonly kind: "operation"; readonly operator: string; readonly operands: readonly Term[] }
    /** A field without a key is spread. Later fields win. */
    | { readonly kind: "object"; readonly fields: readonly Field[] }
    | { readonly kind: "module"; readonly specifier: string }
    | { readonly kind: "unknown"; readonly cause: string }
  );

export interface Field {
  readonly key?: string;
  readonly term: Term;
}

/** What the top level of a file says about values. */
export interface FileTerms {
  readonly locals: readonly Field[];
  readonly exports: readonly Field[];
  /** Each `name.key` that the file writes to anywhere. `*` is a key that is computed. */
  readonly writes: readonly (Position & { readonly path: readonly string[] })[];
  readonly syntaxError?: Position;
}

export function termsOf(path: string, text: string): FileTerms {
  const file = new ParsedFile(path, text);
  const reader = new TermReader(file);
  for (const statement of file.tree.statements) reader.statement(statement);
  return { locals: reader.locals, exports: reader.exports, writes: writesIn(file), syntaxError: file.syntaxError };
}

function has(node: TS.HasModifiers, kind: TS.SyntaxKind): boolean {
  return ts.getModifiers(node)?.some((modifier) => modifier.kind === kind) ?? false;
}

/** Without what only the type checker sees. */
function bare(node: TS.Expression): TS.Expression {
  const wraps =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return wraps ? bare(node.expression) : node;
}

function keyOf(node: TS.AccessExpression | TS.PropertyName): string | undefined {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  if (!ts.isElementAccessExpression(node)) return ts.isComputedPropertyName(node) ? undefined : node.text;
  const key = node.argumentExpression;
  return ts.isStringLiteralLike(key) || ts.isNumericLiteral(key) ? key.text : undefined;
}

class TermReader {
  readonly locals: Field[] = [];
  readonly exports: Field[] = [];

  constructor(private readonly file: ParsedFile) {}

  statement(node: TS.Statement): void {
    const first = this.locals.length;
    if (ts.isVariableStatement(node)) {
      const isConstant = (node.declarationList.flags & ts.NodeFlags.Const) !== 0;
      for (const { name, initializer } of node.declarationList.declarations) {
        const cause = isConstant ? "it is declared without a value" : "it is not declared with const, so it may change";
        this.declare(name, isConstant && initializer ? this.term(initializer) : this.unknown(name, cause));
      }
    } else if (ts.isEnumDeclaration(node)) this.declare(node.name, this.enumeration(node));
    else if (ts.isClassDeclaration(node) && node.name) this.declare(node.name, this.fieldsOfClass(node));
    else if (ts.isImportDeclaration(node)) this.imports(node);
    else if (ts.isExportDeclaration(node)) this.reExports(node);
    else if (ts.isExportAssignment(node)) this.exports.push({ key: "default", term: this.term(node.expression) });
    else if (
      (ts.isFunctionDeclaration(node) || ts.isModuleDeclaration(node)) &&
      node.name &&
      ts.isIdentifier(node.name)
    ) {
      const cause = `it is a ${ts.isFunctionDeclaration(node) ? "function" : "namespace, which is not read"}`;
      this.declare(node.name, this.unknown(node.name, cause));
    }
    if (!ts.canHaveModifiers(node) || !has(node, ts.SyntaxKind.ExportKeyword)) return;
    for (const { key = "" } of this.locals.slice(first))
      this.exports.push({ key: has(node, ts.SyntaxKind.DefaultKeyword) ? "default" : key, term: this.name(node, key) });
  }

  private declare(name: TS.BindingName, term: Term): void {
    if (ts.isIdentifier(name)) this.locals.push({ key: name.text, term });
    else {
      for (const element of name.elements) {
        if (!ts.isBindingElement(element)) continue;
        const isPlain = ts.isObjectBindingPattern(name) && !element.dotDotDotToken && !element.initializer;
        this.declare(
          element.name,
          this.member(element, term, isPlain ? nameText(element.propertyName ?? element.name) : undefined),
        );
      }
    }
  }

  private imports({ importClause: clause, moduleSpecifier }: TS.ImportDeclaration): void {
    const module = this.module(moduleSpecifier);
    if (clause?.name) this.declare(clause.name, this.member(clause.name, module, "default"));
    const bindings = clause?.namedBindings;
    if (bindings && ts.isNamespaceImport(bindings)) this.declare(bindings.name, module);
    else {
      for (const { name, propertyName = name } of bindings?.elements ?? [])
        this.declare(name, this.member(name, module, propertyName.text));
    }
  }

  private reExports({ exportClause: clause, moduleSpecifier }: TS.ExportDeclaration): void {
    const module = moduleSpecifier && this.module(moduleSpecifier);
    if (clause && ts.isNamedExports(clause)) {
      for (const { name, propertyName: own = name } of clause.elements)
        this.exports.push({
          key: name.text,
          term: module ? this.member(own, module, own.text) : this.name(own, own.text),
        });
    } else if (module && clause) this.exports.push({ key: clause.name.text, term: module });
    // A name of the file's own hides one from `export *`, wherever that stands.
    else if (module) this.exports.unshift({ term: module });
  }

  private enumeration({ name, members }: TS.EnumDeclaration): Term {
    const fields: Field[] = [];
    const inEnum = (node: TS.Identifier): Term =>
      fields.some(({ key }) => key === node.text)
        ? this.member(node, this.name(node, name.text), node.text)
        : this.name(node, node.text);
    let [base, offset]: [Term | undefined, number] = [undefined, -1];
    for (const member of members) {
      [base, offset] = member.initializer ? [this.term(member.initializer, inEnum), 0] : [base, offset + 1];
      const at = this.file.positionOf(member);
      const count: Term = { ...at, kind: "literal", value: offset };
      const counted: Term = base ? { ...at, kind: "operation", operator: "+", operands: [base, count] } : count;
      fields.push({ key: keyOf(member.name), term: base && offset === 0 ? base : counted });
    }
    return { ...this.file.positionOf(name), kind: "object", fields };
  }

  private fieldsOfClass(node: TS.ClassDeclaration): Term {
    const fields = node.members.filter(ts.isPropertyDeclaration).flatMap((property): Field[] => {
      const { name, initializer } = property;
      const isFixed = has(property, ts.SyntaxKind.ReadonlyKeyword) && has(property, ts.SyntaxKind.StaticKeyword);
      const term =
        isFixed && initializer
          ? this.term(initializer)
          : this.unknown(name, "it is not static readonly, so it may change");
      return keyOf(name) === undefined ? [] : [{ key: keyOf(name), term }];
    });
    return { ...this.file.positionOf(node), kind: "object", fields };
  }

  private term(written: TS.Expression, named?: (node: TS.Identifier) => Term): Term {
    const node = bare(written);
    const at = this.file.positionOf(node);
    const operation = (operator: TS.SyntaxKind, ...operands: TS.Expression[]): Term => ({
      ...at,
      kind: "operation",
      operator: ts.tokenToString(operator) ?? "",
      operands: operands.map((operand) => this.term(operand, named)),
    });
    if (ts.isNumericLiteral(node)) return { ...at, kind: "literal", value: Number(node.text) };
    if (ts.isStringLiteralLike(node)) return { ...at, kind: "literal", value: node.text };
    if (ts.isIdentifier(node)) return named?.(node) ?? this.name(node, node.text);
    if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node))
      return this.member(node, this.term(node.expression, named), keyOf(node));
    if (ts.isPrefixUnaryExpression(node)) return operation(node.operator, node.operand);
    if (ts.isBinaryExpression(node)) return operation(node.operatorToken.kind, node.left, node.right);
    if (ts.isObjectLiteralExpression(node))
      return { ...at, kind: "object", fields: node.properties.map((it) => this.field(it)) };
    if (!ts.isCallExpression(node)) return this.unknown(node, "it is known only when the code runs");
    const [frozen] = node.expression.getText(this.file.tree) === "Object.freeze" ? node.arguments : [];
    return frozen
      ? this.term(frozen)
      : this.unknown(node, "it is the result of a call, which is known only when the code runs");
  }

  private field(node: TS.ObjectLiteralElementLike): Field {
    if (ts.isSpreadAssignment(node)) return { term: this.term(node.expression) };
    const key = keyOf(node.name);
    if (key === undefined) return { term: this.unknown(node, "a computed key may replace it") };
    if (ts.isShorthandPropertyAssignment(node)) return { key, term: this.term(node.name) };
    return {
      key,
      term: ts.isPropertyAssignment(node) ? this.term(node.initializer) : this.unknown(node, "it is a function"),
    };
  }

  private member(node: TS.Node, of: Term, key: string | undefined): Term {
    if (key === undefined) return this.unknown(node, "which member it is, is known only when the code runs");
    return { ...this.file.positionOf(node), kind: "member", of, key };
  }

  private module(specifier: TS.Expression): Term {
    return { ...this.file.positionOf(specifier), kind: "module", specifier: nameText(specifier) ?? "" };
  }

  private name(node: TS.Node, name: string): Term {
    return { ...this.file.positionOf(node), kind: "name", name };
  }

  private unknown(node: TS.Node, cause: string): Term {
    return { ...this.file.positionOf(node), kind: "unknown", cause };
  }
}

function writesIn(file: ParsedFile): FileTerms["writes"] {
  const writes: FileTerms["writes"][number][] = [];
  const pending: TS.Node[] = [file.tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const path = pathWrittenBy(node, file.tree);
    if (path && path.length > 1) writes.push({ ...file.positionOf(node), path });
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  return writes;
}

function pathWrittenBy(node: TS.Node, tree: TS.SourceFile): string[] | undefined {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    return kind >= FirstAssignment && kind <= LastAssignment ? pathOf(node.left) : undefined;
  }
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return node.operator === PlusPlusToken || node.operator === MinusMinusToken ? pathOf(node.operand) : undefined;
  if (ts.isDeleteExpression(node)) return pathOf(node.expression);
  const [target] =
    ts.isCallExpression(node) && /^Object\.(assign|define)/.test(node.expression.getText(tree)) ? node.arguments : [];
  return target && pathOf(target)?.concat("*");
}

function pathOf(written: TS.Expression): string[] | undefined {
  const node = bare(written);
  if (ts.isIdentifier(node)) return [node.text];
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return undefined;
  return pathOf(node.expression)?.concat(keyOf(node) ?? "*");
}
