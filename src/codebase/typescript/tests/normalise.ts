import { type TS, ts } from "../compiler.js";
import { nameText, unwrapped } from "../syntax/nodes.js";
import { valueBehind } from "./bindings.js";

/** A constant that is longer stays a name, so that a large fixture is not copied into every assertion. */
const longestConstant = 2000;

/**
 * Code as one line that does not depend on layout, quotes, comments, casts or spare brackets.
 * A constant that holds plain data is written as its value, so that a changed expectation changes the text.
 */
export function normalised(written: TS.Node): string {
  const node = inlined(unwrapped(written));
  if (ts.isStringLiteralLike(node)) return JSON.stringify(isInlineSnapshot(node) ? unindented(node.text) : node.text);
  if (ts.isIdentifier(node) || ts.isNumericLiteral(node)) return node.text;
  if (ts.isJsxText(node)) return node.text.replace(/\s+/g, " ").trim();
  if (ts.isPropertyAssignment(node)) return `${keyText(node.name)}: ${normalised(node.initializer)}`;
  if (ts.isArrowFunction(node)) return `(${node.parameters.map(normalised).join(", ")}) => ${normalised(node.body)}`;
  if (ts.isParameter(node) && !node.initializer && !node.dotDotDotToken) return normalised(node.name);
  if (ts.isBlock(node)) return `{ ${node.statements.map(normalised).join("; ")} }`;
  if (ts.isBinaryExpression(node)) return [node.left, node.operatorToken, node.right].map(operand).join(" ");
  if (ts.isConditionalExpression(node)) {
    return `${operand(node.condition)} ? ${operand(node.whenTrue)} : ${operand(node.whenFalse)}`;
  }
  const children = node.getChildren();
  if (children.length === 0) return node.kind === ts.SyntaxKind.SyntaxList ? "" : node.getText();
  const isOperator = ts.isExpression(node) && !ts.isArrayLiteralExpression(node);
  const parts = children.map(isOperator ? operand : normalised).filter((part) => part !== ";" && part !== "");
  if (parts.at(-1) === ",") parts.pop();
  return parts.reduce((text, part, index) => text + (needsSpace(parts[index - 1], part) ? " " : "") + part, "");
}

/** Brackets follow from the tree, so those that only a formatter adds or drops make no difference. */
export function operand(written: TS.Node): string {
  const node = unwrapped(written);
  const isLoose = [ts.isBinaryExpression, ts.isConditionalExpression, ts.isAwaitExpression, ts.isArrowFunction];
  return isLoose.some((is) => is(node)) ? `(${normalised(node)})` : normalised(node);
}

function needsSpace(before: string | undefined, after: string): boolean {
  if (before === undefined) return false;
  return before === "," || (/^[a-z]+$/.test(before) && /^[\w$"]/.test(after));
}

function keyText(name: TS.PropertyName): string {
  const key = nameText(name);
  if (key === undefined) return normalised(name);
  return /^[\w$]+$/.test(key) ? key : JSON.stringify(key);
}

function isInlineSnapshot({ parent }: TS.Node): boolean {
  if (!ts.isCallExpression(parent) || !ts.isPropertyAccessExpression(parent.expression)) return false;
  return parent.expression.name.text.endsWith("InlineSnapshot");
}

function unindented(text: string): string {
  return text.replace(/^[ \t]+/gm, "").trim();
}

function inlined(node: TS.Node): TS.Node {
  if (!ts.isIdentifier(node) || (node.parent as TS.NamedDeclaration).name === node) return node;
  const value = valueBehind(node);
  // An empty list or object is there to be filled.
  const isWorthIt = value.end - value.pos <= longestConstant && !/^(\[\s*\]|\{\s*\})$/.test(value.getText());
  return isWorthIt && isLiteral(value) ? value : node;
}

/** Data that is written out in full. `isLeaf` admits more at any depth. */
export function isLiteral(written: TS.Node, isLeaf: (node: TS.Node) => boolean = () => false): boolean {
  const node = unwrapped(written);
  const all = (nodes: readonly TS.Node[]): boolean => nodes.every((each) => isLiteral(each, isLeaf));
  if (ts.isArrayLiteralExpression(node)) return all(node.elements);
  if (ts.isObjectLiteralExpression(node)) return all(node.properties);
  if (ts.isPropertyAssignment(node)) return nameText(node.name) !== undefined && all([node.initializer]);
  if (ts.isPrefixUnaryExpression(node)) return all([node.operand]);
  if (ts.isBinaryExpression(node)) return all([node.left, node.right]);
  if (ts.isIdentifier(node) && ["undefined", "NaN", "Infinity"].includes(node.text)) return true;
  const { TrueKeyword, FalseKeyword, NullKeyword } = ts.SyntaxKind;
  return ts.isLiteralExpression(node) || [TrueKeyword, FalseKeyword, NullKeyword].includes(node.kind) || isLeaf(node);
}

/** What a condition always comes to, if it is written as `true`, `false`, a number or a text. */
export function truthOf(condition: TS.Node): boolean | undefined {
  const node = valueBehind(condition);
  if (node.kind === ts.SyntaxKind.TrueKeyword) return true;
  if (node.kind === ts.SyntaxKind.FalseKeyword) return false;
  if (ts.isNumericLiteral(node)) return node.text !== "0";
  return ts.isStringLiteralLike(node) ? node.text !== "" : undefined;
}
