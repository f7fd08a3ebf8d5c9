import type { Assertion, SourceTest } from "../../../model/source-tests.js";
import { type TS, ts } from "../compiler.js";
import { unwrapped } from "../syntax/nodes.js";
import {
  type Chain,
  chainOf,
  declarationOf,
  type FunctionNode,
  isAssertModule,
  isFunction,
  namesOf,
  valueBehind,
} from "./bindings.js";
import { guardsOf } from "./guards.js";
import { isLiteral, normalised, truthOf, valuesIn } from "./normalise.js";
import { isTestContext, lineOf, rowsOfLoop, runnerOf } from "./runners.js";

const assertingName = /^(?:(?:expect|assert)(?:[A-Z_].*)?|should)$/;
/** What AVA and node:test put on a test's `t`. */
const contextAssertion =
  /^(?:is|not|true|false|truthy|falsy|like|pass|fail|plan|snapshot|regex|notRegex|(?:not)?(?:[dD]eepEqual|[tT]hrows(?:Async)?))$/;
/** Comparisons that look at nothing but their arguments. A project's own matcher may run anything. */
const plainComparison =
  /^(?:to(?:Be(?:Truthy|Falsy|Defined|Undefined|Null|NaN|CloseTo|(?:Greater|Less)Than(?:OrEqual)?)?|(?:Strict)?Equal|Contain|Match|HaveLength)|assert|ok|is|not|true|false|truthy|falsy|pass|eql?|isTrue|isFalse|(?:not)?(?:[dD]eep)?(?:[sS]trict)?[eE]qual)$/;

/** What a test checks, given the arguments that follow its title. */
export function examine(parts: readonly TS.Node[]): Pick<SourceTest, "assertions" | "hollow"> {
  const bodies = parts.map(valueBehind).filter(isFunction);
  const examination = new Examination(bodies);
  for (const part of parts) examination.take(part);
  const { assertions, canFail } = examination;
  if (canFail || bodies.some((body) => body.getText().includes("@ts-expect-error"))) return { assertions };
  if (assertions.some(({ kind }) => kind === "assertion")) return { assertions, hollow: "only-literals" };
  const isEmpty = bodies.every(({ body }) => body && ts.isBlock(body) && body.statements.length === 0);
  return { assertions, hollow: isEmpty ? "empty" : "no-assertion" };
}

class Examination {
  readonly assertions: Assertion[] = [];
  /** Also when that is only in doubt. */
  canFail = false;
  private asserted = 0;
  /** The body, then each helper that is being read. */
  private readonly running: FunctionNode[] = [];
  /** The functions that were entered, and whether each asserts. */
  private readonly entered = new Map<FunctionNode, boolean>();

  constructor(private readonly bodies: readonly FunctionNode[]) {}

  /** A body, or what stands in for one: a macro and its arguments, or a function from elsewhere. */
  take(part: TS.Node): void {
    const value = valueBehind(part);
    if (isFunction(value)) {
      this.enter(value);
      return;
    }
    this.canFail = true;
    const before = this.asserted;
    this.visit(value);
    if (this.asserted === before) this.add(isLiteral(value) ? "row" : "call", part);
  }

  private enter(helper: FunctionNode): boolean {
    if (!this.entered.has(helper)) {
      const before = this.asserted;
      this.entered.set(helper, false);
      // An overload's signature has no body, and a default value may call anything.
      this.canFail ||= !helper.body || helper.parameters.some(({ initializer }) => initializer);
      this.canFail ||= helper.body !== undefined && !ts.isBlock(helper.body) && mayBePromise(helper.body);
      this.running.push(helper);
      if (helper.body) this.visit(helper.body);
      this.running.pop();
      this.entered.set(helper, this.asserted > before);
    }
    return this.entered.get(helper) ?? false;
  }

  private readonly visit = (node: TS.Node): void => {
    if (ts.isBlock(node)) {
      const end = node.statements.findIndex(ts.isReturnStatement);
      node.statements.slice(0, end < 0 ? undefined : end + 1).forEach(this.visit);
    } else if (ts.isIfStatement(node) && truthOf(node.expression) === false) {
      if (node.elseStatement) this.visit(node.elseStatement);
    } else if (ts.isThrowStatement(node)) {
      const guard = ts.findAncestor(node, (each) => ts.isIfStatement(each) || ts.isFunctionLike(each));
      const text = guard && ts.isIfStatement(guard) ? `if (${normalised(guard.expression)}) throw` : "throw";
      this.add("assertion", node, text);
      this.canFail = true;
    } else if ((ts.isCallExpression(node) || ts.isPropertyAccessExpression(node)) && isAssertion(node)) {
      this.add("assertion", node);
      const chain = chainOf(node);
      this.canFail ||= !comparesLiterals(chain) || !this.alwaysRuns(node);
      this.enterHelpersIn(node);
    } else {
      const [before, start] = [this.asserted, this.assertions.length];
      if (ts.isCallExpression(node)) this.call(node);
      else this.canFail ||= mayRunOtherCode(node);
      ts.forEachChild(node, this.visit);
      if (this.asserted > before) this.assertions.splice(start, 0, ...rowsOfLoop(node));
    }
  };

  private call(node: TS.CallExpression): void {
    const callee = valueBehind(node.expression);
    const functions = node.arguments.map(valueBehind).filter(isFunction);
    const named = functions.filter((each) => !ts.findAncestor(each, (outer) => outer === node));
    for (const helper of named) this.enter(helper);
    if (isFunction(callee)) {
      const isNamed = ts.isIdentifier(node.expression);
      // Its arguments are what the helper's assertions compare.
      if (isNamed && this.enter(callee) && this.isForEffect(node)) this.add("assertion", node);
    } else if (!isHarmless(node)) {
      this.canFail = true;
      // The assertions in a callback are listed by themselves.
      if (this.isForEffect(node) && functions.length === named.length) this.add("call", node);
    }
  }

  private enterHelpersIn(node: TS.Node): void {
    const callee = ts.isCallExpression(node) && ts.isIdentifier(node.expression) && valueBehind(node.expression);
    if (callee && isFunction(callee)) this.enter(callee);
    ts.forEachChild(node, (child) => this.enterHelpersIn(child));
  }

  private isForEffect(call: TS.Node): boolean {
    const { parent } = call;
    if (ts.isAwaitExpression(parent) || ts.isParenthesizedExpression(parent)) return this.isForEffect(parent);
    const returnsFrom = ts.isReturnStatement(parent) ? ts.findAncestor(parent, isFunction) : parent;
    return ts.isExpressionStatement(parent) || this.bodies.some((body) => body === returnsFrom);
  }

  /** `if (wrong) assert(false)` compares only a literal, and is a check all the same. */
  private alwaysRuns({ parent }: TS.Node): boolean {
    if (isFunction(parent)) return this.bodies.includes(parent);
    const passesOn = [ts.isBlock, ts.isExpressionStatement, ts.isAwaitExpression, ts.isReturnStatement];
    const mayLeaveEarly = ts.isBlock(parent) && parent.statements.some(ts.isIfStatement);
    return !mayLeaveEarly && passesOn.some((is) => is(parent)) && this.alwaysRuns(parent);
  }

  private add(kind: Assertion["kind"], node: TS.Node, text: string = normalised(node)): void {
    const guards = kind === "assertion" ? guardsOf(node, this.running) : [];
    const values = kind === "assertion" ? valuesIn(node) : [];
    this.assertions.push({
      kind,
      text,
      line: lineOf(node),
      ...(guards.length > 0 && { guards }),
      ...(values.length > 0 && { values: Object.fromEntries(values) }),
    });
    if (kind === "assertion") this.asserted++;
  }
}

function isAssertion(node: TS.CallExpression | TS.PropertyAccessExpression): boolean {
  const chain = chainOf(node);
  const { root } = chain;
  const names = namesOf(chain);
  const last = names.at(-1) ?? "";
  // chai asserts by reading a property. In vitest and jest, a matcher that is not called does nothing.
  if (!ts.isCallExpression(node)) return names.slice(0, -1).some((name) => name === "to" || name === "should");
  if (isFunction(valueBehind(root)) && names.length === 1) return false;
  if (isBareExpect(names) || last === "skip") return false;
  if (isAssertModule(root)) return true;
  if (names.some((name) => assertingName.test(name))) return true;
  // A helper is handed the `t` of the test that calls it.
  return names.length === 2 && contextAssertion.test(last) && (names[0] === "t" || isTestContext(root));
}

function isBareExpect(names: readonly string[]): boolean {
  return names.join() === "expect";
}

function comparesLiterals(chain: Chain): boolean {
  const isConstant = (node: TS.Node): boolean => {
    const value = valueBehind(node);
    // A list or an object may have been changed since it was written.
    return !ts.isArrayLiteralExpression(value) && !ts.isObjectLiteralExpression(value) && isLiteral(value);
  };
  const names = namesOf(chain);
  const subjects = names.includes("should") ? [chain.root, ...chain.arguments] : chain.arguments;
  const isPlain = plainComparison.test(names.at(-1) ?? "") && !/^(?:expect|assert)./.test(names[0] ?? "");
  return isPlain && subjects.every((subject) => isLiteral(subject, isConstant));
}

/** Printing, making a mock, ending or skipping the test, and an `expect` that is given no matcher. */
function isHarmless(call: TS.CallExpression): boolean {
  const chain = chainOf(call);
  const { root } = chain;
  const names = namesOf(chain);
  if (isBareExpect(names) || /^(?:vi|jest),fn$/.test(names.join())) return true;
  if (!ts.isIdentifier(root)) return false;
  if (root.text === "console") return !declarationOf(root);
  if (names.length === 1) return root.text === "done" && call.arguments.length === 0 && isTestContext(root);
  const isAboutTheTest = /^(?:skip|todo|fixme|slow|log|diagnostic)$/.test(names.slice(1).join());
  return isAboutTheTest && (isTestContext(root) || runnerOf(root) !== undefined);
}

/** Besides calls. An assignment may run a setter, or feed a hook that asserts. */
function mayRunOtherCode(node: TS.Node): boolean {
  if (ts.isAwaitExpression(node) || ts.isReturnStatement(node)) return mayBePromise(node.expression);
  if (ts.isBinaryExpression(node)) return node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  const kinds = [ts.isNewExpression, ts.isTaggedTemplateExpression, ts.isSatisfiesExpression, ts.isDecorator];
  return kinds.some((is) => is(node));
}

/** One from elsewhere may be rejected. A call is judged by itself. */
function mayBePromise(value: TS.Node | undefined): boolean {
  return value !== undefined && !isLiteral(value) && !ts.isCallExpression(unwrapped(value));
}
