import type { Assertion } from "../../../model/source-tests.js";
import { type TS, ts } from "../compiler.js";
import { nameText, unwrapped } from "../syntax/nodes.js";
import { importOf, isFunction, ownerOfParameter, valueBehind } from "./bindings.js";
import { normalised, operand, truthOf } from "./normalise.js";

/** What is said of a test or group, and holds for all that is in it. */
export interface Marks {
  readonly skipped?: boolean;
  readonly skippedIf?: readonly string[];
  readonly inverted?: boolean;
  readonly only?: boolean;
  readonly templated?: boolean;
  readonly tags?: readonly string[];
  readonly rows?: readonly Assertion[];
}

export function merged(...all: readonly Marks[]): Required<Marks> {
  return {
    skipped: all.some((marks) => marks.skipped),
    skippedIf: all.flatMap((marks) => marks.skippedIf ?? []),
    inverted: all.some((marks) => marks.inverted),
    only: all.some((marks) => marks.only),
    templated: all.some((marks) => marks.templated),
    tags: all.flatMap((marks) => marks.tags ?? []),
    rows: all.flatMap((marks) => marks.rows ?? []),
  };
}

/** A function that declares tests or groups, such as `it.skip` or `describe.each(rows)`. */
export interface Runner {
  readonly declares: "test" | "group";
  readonly marks: Marks;
}

const runnerModules = /^(?:node:test|ava|vitest|mocha|@jest\/globals|@playwright\/test|bun:test)$/;

const marksByWord: ReadonlyMap<string, Marks> = new Map([
  ...["skip", "todo", "fixme"].map((word): [string, Marks] => [word, { skipped: true }]),
  ...["fails", "failing", "fail", "expectFailure"].map((word): [string, Marks] => [word, { inverted: true }]),
  ...["concurrent", "sequential", "serial", "parallel", "shuffle"].map((word): [string, Marks] => [word, {}]),
  ["only", { only: true }],
]);

function runnerNamed(name: string): Runner | undefined {
  const [, prefix, test, group] = /^([xf]?)(?:(it|test|specify)|(describe|suite|context))$/.exec(name) ?? [];
  if (!test && !group) return undefined;
  return { declares: test ? "test" : "group", marks: { skipped: prefix === "x", only: prefix === "f" } };
}

function marked(runner: Runner | undefined, marks: Marks | undefined): Runner | undefined {
  return runner && marks && { ...runner, marks: merged(runner.marks, marks) };
}

/** `aliases` are the names being followed, which may go round in a circle. */
export function runnerOf(written: TS.Node, aliases: readonly TS.Node[] = []): Runner | undefined {
  const node = unwrapped(written);
  if (ts.isIdentifier(node)) return aliases.includes(node) ? undefined : runnerCalled(node, [...aliases, node]);
  if (ts.isConditionalExpression(node)) {
    const [yes, no] = [runnerOf(node.whenTrue, aliases), runnerOf(node.whenFalse, aliases)];
    if (!yes || !no) return undefined;
    return yes.marks.skipped ? marked(no, skippedWhen(node.condition)) : marked(yes, skippedUnless(node.condition));
  }
  if (ts.isPropertyAccessExpression(node)) {
    const outer = runnerOf(node.expression, aliases);
    const inner = runnerNamed(node.name.text);
    if (inner) return outer || isTestContext(node.expression) ? inner : undefined;
    return marked(outer, marksByWord.get(node.name.text));
  }
  const isCall = ts.isCallExpression(node);
  if (!isCall && !ts.isTaggedTemplateExpression(node)) return undefined;
  const [callee, argument] = isCall ? [unwrapped(node.expression), node.arguments[0]] : [node.tag, node.template];
  if (!ts.isPropertyAccessExpression(callee) || !argument) return undefined;
  const marks = marksOfCall(callee.name.text, argument);
  return marks && marked(runnerOf(callee.expression, aliases), marks);
}

function runnerCalled(name: TS.Identifier, aliases: readonly TS.Node[]): Runner | undefined {
  const imported = importOf(name);
  if (imported) {
    const isWhole = (imported.name ?? "default") === "default" && runnerModules.test(imported.module);
    return runnerNamed(isWhole ? "test" : (imported.name ?? "")) ?? runnerNamed(name.text);
  }
  const value = valueBehind(name);
  if (isFunction(value)) return undefined;
  return (value === name ? undefined : runnerOf(value, aliases)) ?? runnerNamed(name.text);
}

function marksOfCall(word: string, argument: TS.Node): Marks | undefined {
  if (word === "each" || word === "for") return { templated: true, rows: rowsOf(argument) };
  if (word === "skipIf") return skippedWhen(argument);
  if (word === "runIf" || word === "if") return skippedUnless(argument);
  return word === "extend" || word === "prop" ? {} : undefined;
}

/** The `t` of `test("…", (t) => …)`, or a part of it. */
export function isTestContext(node: TS.Node): boolean {
  const call = ts.isIdentifier(node) ? ownerOfParameter(node)?.parent : undefined;
  return call !== undefined && ts.isCallExpression(call) && runnerOf(call.expression)?.declares === "test";
}

export function skippedWhen(condition: TS.Node): Marks {
  const truth = truthOf(condition);
  return truth === undefined ? { skippedIf: [normalised(condition)] } : { skipped: truth };
}

export function skippedUnless(condition: TS.Node): Marks {
  const truth = truthOf(condition);
  return truth === undefined ? { skippedIf: [`!${operand(condition)}`] } : { skipped: !truth };
}

/** `{ skip: true, tag: "@TC-1" }`. */
export function marksOfOptions({ properties }: TS.ObjectLiteralExpression): Marks {
  const marks = properties.map((property): Marks => {
    const word = nameText(property.name) ?? "";
    const value = ts.isPropertyAssignment(property) ? property.initializer : property.name;
    if (!value) return {};
    if (word !== "tag" && word !== "tags") return marksWhen(word, value);
    const list = valueBehind(value);
    const tags = (ts.isArrayLiteralExpression(list) ? list.elements : [list]).map(valueBehind);
    return { tags: tags.filter(ts.isStringLiteralLike).map(({ text }) => text.replace(/^@/, "")) };
  });
  return merged(...marks);
}

/** What a word such as `skip` says under a condition. A test that is inverted only at times is left as it is. */
export function marksWhen(word: string, condition: TS.Node | undefined): Marks {
  const marks = marksByWord.get(word) ?? {};
  if (!condition) return marks;
  if (marks.skipped) return skippedWhen(condition);
  return truthOf(condition) ? marks : {};
}

/** The rows of a list or of a template table. A table that is computed is one row. */
export function rowsOf(written: TS.Node): Assertion[] {
  const table = valueBehind(written);
  const row = (node: TS.Node, text: string): Assertion => ({ kind: "row", text, line: lineOf(node) });
  if (ts.isArrayLiteralExpression(table)) return table.elements.map((each) => row(each, normalised(each)));
  if (!ts.isTemplateExpression(table)) return [row(written, normalised(written))];
  const width = table.head.text.split("|").length;
  const cells = table.templateSpans.map(({ expression }) => expression);
  const textFrom = (start: number): string =>
    cells
      .slice(start, start + width)
      .map(normalised)
      .join(" | ");
  return cells.flatMap((cell, index) => (index % width === 0 ? [row(cell, textFrom(index))] : []));
}

/** The rows of `for (const row of […])` and `[…].forEach(…)`, where they are written out. */
export function rowsOfLoop(node: TS.Node): Assertion[] {
  const callee = ts.isCallExpression(node) ? node.expression : undefined;
  const isForEach = callee && ts.isPropertyAccessExpression(callee) && callee.name.text === "forEach";
  const table = isForEach ? callee.expression : ts.isForOfStatement(node) ? node.expression : undefined;
  return table && ts.isArrayLiteralExpression(valueBehind(table)) ? rowsOf(table) : [];
}

export function lineOf(node: TS.Node): number {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}
