import { arityOf, longestValue } from "../../test-body.js";
import { type TS, ts } from "../compiler.js";
import { nameText, unwrapped } from "../syntax/nodes.js";
import { chainOf, isAssertModule, namesOf, valueBehind } from "./bindings.js";

/**
 * Code as one line that does not depend on layout, quotes, comments, casts, spare brackets or the order of keys.
 * A constant that holds plain data is written as its value, so that a changed expectation changes the text.
 */
export function normalised(written: TS.Node): string {
  const node = inlined(unwrapped(written));
  if (ts.isStringLiteralLike(node)) return JSON.stringify(isInlineSnapshot(node) ? unindented(node.text) : node.text);
  if (ts.isIdentifier(node) || ts.isNumericLiteral(node)) return node.text;
  if (ts.isJsxText(node)) return node.text.replace(/\s+/g, " ").trim();
  if (ts.isPropertyAssignment(node)) return `${keyText(node.name)}: ${normalised(node.initializer)}`;
  if (ts.isShorthandPropertyAssignment(node)) return `${node.name.text}: ${node.name.text}`;
  if (ts.isObjectLiteralExpression(node) && isUnordered(node))
    return `{${node.properties.map(normalised).sort().join(", ")}}`;
  if (ts.isPropertyAccessExpression(node) && node.getText() === "expect.soft") return "expect";
  if (ts.isArrowFunction(node)) return `(${node.parameters.map(normalised).join(", ")}) => ${normalised(node.body)}`;
  if (ts.isParameter(node) && !node.initializer && !node.dotDotDotToken) return normalised(node.name);
  if (ts.isBlock(node)) return `{ ${node.statements.map(normalised).join("; ")} }`;
  if (ts.isBinaryExpression(node)) return [node.left, node.operatorToken, node.right].map(operand).join(" ");
  if (ts.isConditionalExpression(node)) {
    return `${operand(node.condition)} ? ${operand(node.whenTrue)} : ${operand(node.whenFalse)}`;
  }
  if (
    node.kind === ts.SyntaxKind.SyntaxList &&
    ts.isCallExpression(node.parent) &&
    node.pos === node.parent.arguments.pos
  ) {
    return withoutMessage(node.parent).map(normalised).join(", ");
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

/** A call's arguments, less what an assertion of vitest, Playwright, chai, node:assert or AVA says when it fails. */
function withoutMessage(call: TS.CallExpression): readonly TS.Node[] {
  const last = call.arguments.at(-1);
  if (!last) return [];
  const chain = chainOf(call);
  const names = namesOf(chain);
  if (/^expect(?:,soft)?$/.test(names.join())) return call.arguments.slice(0, 1);
  // chai's chain has its subject already.
  const given = Number(names.includes("to") || names.includes("should"));
  const asserts = given > 0 || names.includes("assert") || names[0] === "t" || isAssertModule(chain.root);
  const arity = asserts ? arityOf(names.at(-1) ?? "") : undefined;
  const isMessage = arity !== undefined && given + call.arguments.length > arity && isText(last);
  return isMessage ? call.arguments.slice(0, -1) : call.arguments;
}

function isText(written: TS.Node): boolean {
  const node = valueBehind(written);
  if (ts.isBinaryExpression(node)) return [node.left, node.right].some((side) => ts.isStringLiteralLike(side));
  return ts.isStringLiteralLike(node) || ts.isTemplateExpression(node);
}

/** The constants in some code that `normalised` leaves as names, each with what it was given. */
export function valuesIn(node: TS.Node, found: [string, string][] = []): [string, string][] {
  const value = ts.isIdentifier(node) && inlined(node) === node ? valueBehind(node) : node;
  if (value !== node && ts.isExpression(value) && value.end - value.pos <= longestValue) {
    found.push([node.getText(), operand(value)]);
  }
  ts.forEachChild(node, (child) => void valuesIn(child, found));
  return found;
}

/** After a spread, a computed key or a repeated one, the later wins. */
function isUnordered({ properties }: TS.ObjectLiteralExpression): boolean {
  const keys = properties.map(({ name }) => name && nameText(name));
  return !keys.includes(undefined) && new Set(keys).size === keys.length;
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
  const isWorthIt = value.end - value.pos <= longestValue && !/^(\[\s*\]|\{\s*\})$/.test(value.getText());
  const isFixture = ts.isObjectLiteralExpression(value) && isInput(node);
  return isWorthIt && !isFixture && isLiteral(value) ? value : node;
}

/** Whether it is passed to the code under test, as `order` is in `expect(pay(order))`. */
function isInput(node: TS.Node): boolean {
  const callAround = (inner: TS.Node): TS.CallExpression | undefined =>
    ts.findAncestor(inner.parent, ts.isCallExpression);
  const inner = callAround(node);
  const outer = inner && callAround(inner);
  return outer?.expression.getText() === "expect" && inner?.pos !== outer.pos;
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
