import type { SourceTest, TestsInSource } from "../../../model/source-tests.js";
import type { SourceText } from "../../connector.js";
import { type TS, ts } from "../compiler.js";
import { accessOf, nameText } from "../syntax/nodes.js";
import { ParsedFile } from "../syntax/parse.js";
import { examine } from "./assertions.js";
import { isFunction, namesDeclaredIn, valueBehind } from "./bindings.js";
import { normalised } from "./normalise.js";
import {
  isTestContext,
  type Marks,
  marksOfOptions,
  marksWhen,
  merged,
  type Runner,
  rowsOfLoop,
  runnerOf,
  skippedUnless,
  skippedWhen,
} from "./runners.js";

/** A test, a group or the file. */
interface Block {
  readonly outer?: Block;
  readonly titles: readonly string[];
  /** It grows while the block is read, since `test.skip()` may stand anywhere in it. */
  readonly marks: Marks[];
}

interface Declared extends Block {
  readonly call: TS.Node;
  /** The arguments that make up what it does. */
  readonly parts: readonly TS.Node[];
}

/** The tests of one file, written for vitest, jest, node:test, mocha, Playwright or AVA. */
export function readTests({ path, text }: Pick<SourceText, "path" | "text">): TestsInSource {
  const file = new ParsedFile(path, text, { linksToParents: true });
  try {
    const declared = declaredIn(file.tree);
    const hasOnly = declared.some((test) => marksOf(test).only);
    const tests = declared.map((test) => describe(test, file, hasOnly));
    if (!file.syntaxError) return { tests, helpers: helpersIn(file) };
    const { line, column, detail } = file.syntaxError;
    return { tests: tests.map((test) => ({ ...test, hollow: undefined })), syntaxError: { line, column, detail } };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { tests: [], syntaxError: { line: 1, column: 1, detail: "The code is nested too deeply to read." } };
  }
}

function describe(test: Declared, file: ParsedFile, hasOnly: boolean): SourceTest {
  const { skipped, skippedIf, inverted, only, templated, tags, rows } = marksOf(test);
  const { assertions, hollow } = examine(test.parts);
  return {
    name: test.titles.at(-1) ?? "",
    groups: test.titles.slice(0, -1),
    templated: templated || undefined,
    ...file.extentOf(test.call, test.call),
    tags: [...new Set(tags)],
    skipped: skipped || test.parts.length === 0 || (hasOnly && !only),
    skippedIf,
    inverted,
    assertions: [...rows, ...assertions],
    hollow,
  };
}

function helpersIn(file: ParsedFile): SourceTest[] {
  if (!/\bexports?\b/.test(file.tree.text)) return [];
  return namesDeclaredIn(file.tree)
    .filter((name) => isFunction(valueBehind(name)))
    .map((name) => describe({ titles: [name.text], marks: [], call: name.parent, parts: [name] }, file, false));
}

function marksOf({ outer, marks }: Block): Required<Marks> {
  return merged(outer ? marksOf(outer) : {}, ...marks);
}

function declaredIn(tree: TS.SourceFile): Declared[] {
  const tests: Declared[] = [];
  /** `around` is what the loops and conditions between the block and the node say. */
  const visit = (node: TS.Node, block: Block, around: readonly Marks[]): void => {
    if (ts.isIfStatement(node)) {
      visit(node.thenStatement, block, [...around, skippedUnless(node.expression)]);
      if (node.elseStatement) visit(node.elseStatement, block, [...around, skippedWhen(node.expression)]);
      return;
    }
    if (ts.isCallExpression(node)) {
      const runner = runnerOf(node.expression);
      const declared = runner && declaration(node, runner, block, around);
      if (declared) {
        if (runner.declares === "test") tests.push(declared);
        for (const part of declared.parts) visit(part, declared, []);
        return;
      }
      block.marks.push(...annotation(node));
    }
    const rows = rowsOfLoop(node);
    ts.forEachChild(node, (child) => visit(child, block, rows.length > 0 ? [...around, { rows }] : around));
  };
  visit(tree, { titles: [], marks: [] }, []);
  return tests;
}

function declaration(
  call: TS.CallExpression,
  runner: Runner,
  outer: Block,
  around: readonly Marks[],
): Declared | undefined {
  const [first, ...rest] = call.arguments;
  if (!first) return undefined;
  const title = valueBehind(first);
  const isText = ts.isStringLiteralLike(title) || ts.isTemplateExpression(title);
  const options = rest.map(valueBehind).find(ts.isObjectLiteralExpression);
  const isTimeout = (part: TS.Node): boolean => part === rest.at(-1) && ts.isNumericLiteral(valueBehind(part));
  const parts = rest.filter((part) => valueBehind(part) !== options && !(rest.length <= 3 && isTimeout(part)));
  const marks = [...around, runner.marks, options ? marksOfOptions(options) : {}];
  // Playwright's groups need no title.
  if (runner.declares === "group" && rest.length === 0 && isFunction(title)) {
    return { outer, titles: outer.titles, marks, call, parts: [first] };
  }
  // `test.skip(isMobile, "no room")` declares nothing.
  if (!isText && parts.every((part) => ts.isStringLiteralLike(part) || ts.isTemplateExpression(part))) return undefined;
  marks.push({ templated: !ts.isStringLiteralLike(title) });
  return { outer, titles: [...outer.titles, titleText(first)], marks, call, parts };
}

/** What is not known until the test runs is written `${…}`. */
function titleText(written: TS.Node): string {
  const node = valueBehind(written);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node)) {
    return node.head.text + node.templateSpans.map((span) => hole(span.expression) + span.literal.text).join("");
  }
  const isJoined =
    node === written && ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken;
  return isJoined ? titleText(node.left) + titleText(node.right) : hole(written);
}

function hole(node: TS.Node): string {
  const value = valueBehind(node);
  return ts.isStringLiteralLike(value) ? value.text : `\${${normalised(node)}}`;
}

/** `test.skip()`, `test.fail()`, `t.todo()`, `this.skip()` and the like, said from within a test or group. */
function annotation(call: TS.CallExpression): Marks[] {
  const { base, path } = accessOf(call.expression);
  const word = path.length === 0 ? nameText(base) : path.join(".");
  const isOwn = base.kind === ts.SyntaxKind.ThisKeyword || isTestContext(base);
  // AVA's `t.fail()` is an assertion.
  const words = isOwn ? ["skip", "todo"] : path.length > 0 && runnerOf(base) ? ["skip", "fixme", "fail"] : [];
  if (word === undefined || !words.includes(word)) return [];
  const guard = ts.findAncestor(call, (node) => ts.isIfStatement(node) || ts.isCatchClause(node) || isFunction(node));
  const given = call.arguments
    .slice(0, 1)
    .find((each) => !ts.isStringLiteralLike(each) && !ts.isTemplateExpression(each));
  if (guard && ts.isCatchClause(guard)) return word === "fail" ? [] : [{ skippedIf: ["an error is caught"] }];
  return [marksWhen(word, guard && ts.isIfStatement(guard) ? guard.expression : given)];
}
