import { type TS, ts } from "../compiler.js";
import { chainOf, type FunctionNode, isFunction, valueBehind } from "./bindings.js";
import { normalised, operand, truthOf } from "./normalise.js";

const timers = /^(?:setTimeout|setImmediate|setInterval)$/;

/** What may keep an assertion from failing its test. `running` are the functions that the test is known to run. */
export function guardsOf(assertion: TS.Node, running: readonly FunctionNode[]): string[] {
  const guards: string[] = [];
  if (ts.isCallExpression(assertion) && ts.isPropertyAccessExpression(assertion.expression)) {
    const { root } = chainOf(assertion);
    if (ts.isIdentifier(root) && isFunction(valueBehind(root))) guards.push(`${root.text} is this file's own`);
  }
  for (let node = assertion; node.parent && !running.some((each) => each === node); node = node.parent) {
    guards.push(...guardsAround(node));
  }
  return guards;
}

function guardsAround(node: TS.Node): string[] {
  const { parent } = node;
  if (isFunction(node)) {
    if (ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(parent)) return ["only if its function is called"];
    if (!ts.isCallExpression(parent)) return [];
    const { parent: next } = parent;
    if (ts.isPropertyAccessExpression(next) && next.name.text === "catch" && ts.isCallExpression(next.parent)) {
      // A handler that is given by name, as `done` is, passes the failure on.
      const [handler] = next.parent.arguments;
      if (handler && isFunction(handler) && handler.parameters.length === 0) return ["its failure is caught"];
    }
    const { expression: callee } = parent;
    if (ts.isPropertyAccessExpression(callee) && callee.name.text === "forEach") return guardsOfLoop(callee.expression);
    return timers.test(callee.getText()) ? ["in a timer"] : [];
  }
  if (ts.isForOfStatement(parent) && node === parent.statement) return guardsOfLoop(parent.expression);
  if (ts.isConditionalExpression(parent) && node !== parent.condition) {
    return [node === parent.whenTrue ? `if ${normalised(parent.condition)}` : `if !${operand(parent.condition)}`];
  }
  if (ts.isIfStatement(parent) && node !== parent.expression && truthOf(parent.expression) === undefined) {
    return [
      node === parent.thenStatement ? `if ${normalised(parent.expression)}` : `if !${operand(parent.expression)}`,
    ];
  }
  if (ts.isBinaryExpression(parent) && node === parent.right && parent.operatorToken.getText() !== "=") {
    return [`${operand(parent.left)} ${parent.operatorToken.getText()} …`];
  }
  if (ts.isTryStatement(parent) && node === parent.tryBlock && parent.catchClause) {
    return parent.catchClause.block.statements.some(ts.isThrowStatement) ? [] : ["its failure is caught"];
  }
  if (!ts.isBlock(parent)) return [];
  return parent.statements
    .filter((each) => each.end <= node.pos)
    .filter(ts.isIfStatement)
    .filter(({ thenStatement: then }) => (ts.isBlock(then) ? then.statements : [then]).some(ts.isReturnStatement))
    .map(({ expression }) => `if !${operand(expression)}`);
}

/** Rows that are written out are compared one by one. */
function guardsOfLoop(table: TS.Node): string[] {
  const rows = valueBehind(table);
  return ts.isArrayLiteralExpression(rows) && rows.elements.length > 0 ? [] : [`for each of ${normalised(table)}`];
}
