import { tokensOf } from "../model/code-text.js";
import type { Assertion, Hollowness, SourceTest, TestsInSource } from "../model/source-tests.js";
import type { Parsed, SyntaxNode } from "./tree-sitter.js";

/** What a node in a test's body does. One that is none of these is only looked into. */
export type BodyPart =
  /** `compared` is what decides it. With nothing there, it fails whenever it is reached. */
  | {
      readonly kind: "assertion";
      readonly compared: readonly SyntaxNode[];
      readonly text?: string;
      readonly goesOn?: boolean;
    }
  | { readonly kind: "helper"; readonly body: SyntaxNode }
  | { readonly kind: "skip"; readonly unless?: SyntaxNode }
  /** Code from elsewhere, which could hold an assertion. */
  | { readonly kind: "call" }
  | { readonly kind: "rows"; readonly rows: readonly SyntaxNode[] };

/** What one language's tests look like, to the part of reading them that is the same for all that tree-sitter parses. */
export type Dialect = (node: SyntaxNode) => BodyPart | undefined;

export type Body = Pick<SourceTest, "assertions" | "hollow" | "skipped" | "skippedIf">;

const branch = /^(?:if|for|while|match|switch|try|enhanced_for|\w+_switch|select)_(?:statement|expression)$/;
const filler = /^(?:[{};]|pass_statement|ellipsis|string|empty_statement)$/;

/** What the body asserts, with the helpers that it calls, and whether it could fail. */
export function readBody(body: SyntaxNode | undefined, stepOf: Dialect): Body {
  const assertions: Assertion[] = [];
  const skippedIf: string[] = [];
  const followed = new Set([body]);
  let [skipped, canFail, branches] = [false, false, false];
  const pending: Guarded[] = body ? [{ node: body, guards: [], values: new Map() }] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, guards, values } = next;
    const step = stepOf(node);
    const where = { line: node.position.line, ...(guards.length > 0 && { guards }) };
    branches ||= branch.test(node.type) && step?.kind !== "assertion";
    const asserted = (text: string): void =>
      void assertions.push({ kind: "assertion", text, ...valuesIn(text, values, node), ...where });
    for (const [name, value] of assignedBy(node)) values.set(name, value);
    if (step?.kind === "assertion") {
      asserted(step.text ?? normalised(node));
      canFail ||= step.compared.length === 0 || !step.compared.every(isLiteral);
      if (!step.goesOn) continue;
    } else if (step?.kind === "skip") {
      const condition = step.unless ? `not ${normalised(step.unless)}` : conditionOf(node);
      if (condition === undefined) skipped = true;
      else skippedIf.push(condition);
    } else if (step?.kind === "call") {
      canFail = true;
      if (node.parent?.type === "expression_statement")
        assertions.push({ kind: "call", text: normalised(node), ...where });
    } else if (step?.kind === "rows") assertions.push(...rowsOf(step.rows));
    else if (step) {
      // Its arguments may be anything, and whatever it does may be what is tested.
      canFail = true;
      if (node.parent?.type === "expression_statement" && comparesParameter(step.body, stepOf))
        asserted(normalised(node));
      if (!followed.has(step.body)) pending.push({ node: step.body, guards, values: new Map() });
      followed.add(step.body);
    }
    for (const child of guardedChildren(next, stepOf).reverse()) pending.push(child);
  }
  const asserts = assertions.some(({ kind }) => kind === "assertion");
  const hollow: Hollowness = asserts ? "only-literals" : isEmpty(body) ? "empty" : "no-assertion";
  return { assertions, skipped, skippedIf, ...(!canFail && !(asserts && branches) && { hollow }) };
}

/** A node, and what may keep an assertion in it from failing the test. */
interface Guarded {
  readonly node: SyntaxNode;
  readonly guards: readonly string[];
  /** What each variable of its function was last given, as far as that has been read. */
  readonly values: Values;
}

type Values = Map<string, SyntaxNode | undefined>;

const assigning = /assignment|^(?:(?:short_var|let)_declaration|(?:var|const)_spec|variable_declarator|const_item)$/;

/** Of `a, b = f()` and `a += 1`, the values are not known. */
function assignedBy(node: SyntaxNode): [string, SyntaxNode | undefined][] {
  if (!assigning.test(node.type)) return [];
  const [names = [], values = []] = [
    node.child("left") ?? node.child("pattern") ?? node.child("name"),
    node.child("right") ?? node.child("value"),
  ].map((side) => (side && /^(?:expression|pattern)_list$/.test(side.type) ? itemsOf(side) : side ? [side] : []));
  const isPlain = names.length === values.length && node.children.some(({ type }) => /^:?=$/.test(type));
  return names.map(({ text }, at) => [text, isPlain ? values[at] : undefined]);
}

/** A value that is longer stays a name, so that a large fixture is not copied into every assertion. */
export const longestValue = 2000;

const constantsByFile = new WeakMap<SyntaxNode, Values>();

function valuesIn(text: string, locals: Values, node: SyntaxNode): Pick<Assertion, "values"> {
  let root = node;
  while (root.parent) root = root.parent;
  const constants = constantsByFile.get(root) ?? new Map(descendants(root, isFunction).flatMap(assignedBy));
  constantsByFile.set(root, constants);
  const known = tokensOf(text).flatMap((name) => {
    const value = (locals.has(name) ? locals : constants).get(name);
    return value && value.end - value.start <= longestValue ? [[name, normalised(value)] as const] : [];
  });
  return known.length > 0 ? { values: Object.fromEntries(known) } : {};
}

/** Then what a test passes to this helper is part of an assertion. */
function comparesParameter(body: SyntaxNode, stepOf: Dialect): boolean {
  const parameters = descendants(body.parent?.child("parameters") ?? body)
    .filter(({ type, text }) => type === "identifier" && !/^(?:self|tb?)$/.test(text))
    .map(({ text }) => text);
  return descendants(body).some((node) => {
    const step = stepOf(node);
    return step?.kind === "assertion" && tokensOf(step.text ?? node.text).some((name) => parameters.includes(name));
  });
}

function guardedChildren({ node, guards, values }: Guarded, stepOf: Dialect): Guarded[] {
  const asserts = (part: SyntaxNode): boolean => descendants(part).some((each) => stepOf(each)?.kind === "assertion");
  const condition = stepOf(node)?.kind === "assertion" ? undefined : node.child("condition");
  const isCaught = node.children.some((handler) => catchesFailures(handler) && !asserts(handler));
  let reached = guards;
  return node.children.map((child) => {
    const own = [...reached];
    if (condition && child.field === "consequence") own.push(`if ${normalised(condition)}`);
    if (condition && child.field === "alternative") own.push(`unless ${normalised(condition)}`);
    if (isCaught && child.field === "body") own.push("its failure is caught");
    const exit = /^(?:block|statement_list)$/.test(node.type) ? returnIn(child) : undefined;
    // To leave after reporting a failure hides nothing.
    if (exit && !asserts(child)) {
      const when = conditionOf(exit);
      reached = [...reached, when === undefined ? "after a return" : `unless ${when}`];
    }
    return { node: child, guards: own, values };
  });
}

/** In Python a failed assertion is an `Exception`. In Java it is not. */
function catchesFailures({ type, children }: SyntaxNode): boolean {
  if (type !== "catch_clause" && type !== "except_clause") return false;
  const caught = children[type === "catch_clause" ? 2 : 1]?.text ?? "";
  const isBroad = type === "except_clause" && /^:$|\b(?:Base)?Exception\b/.test(caught);
  return isBroad || /\b(?:Assertion\w*Error|Throwable|Error)\b/.test(caught);
}

function isFunction({ type }: SyntaxNode): boolean {
  return /^(?:func|lambda|closure|method_declaration)/.test(type);
}

function returnIn(statement: SyntaxNode): SyntaxNode | undefined {
  if (!statement.text.includes("return")) return undefined;
  return descendants(statement, isFunction).find(({ type }) => type.startsWith("return_"));
}

/** The test that a function is, where `marks` is what its decorators or annotations add to its body. */
export function testAt(
  name: SyntaxNode,
  whole: SyntaxNode,
  body: Body,
  marks: Partial<SourceTest> & { readonly mayFailElsewhere?: boolean } = {},
): SourceTest {
  const { mayFailElsewhere, assertions = [], skipped, skippedIf = [], ...rest } = marks;
  const isHollow = body.hollow && !mayFailElsewhere && !assertions.some(({ kind }) => kind === "assertion");
  return {
    ...{ name: name.text, groups: [], tags: [], inverted: false, ...name.position, endLine: whole.endLine, ...rest },
    skipped: skipped === true || body.skipped,
    skippedIf: [...skippedIf, ...body.skippedIf],
    assertions: [...assertions, ...body.assertions],
    ...(isHollow && { hollow: body.hollow }),
  };
}

/** `functions` are the declarations that may be helpers. */
export function testsIn(
  { syntaxError }: Parsed,
  tests: readonly SourceTest[],
  functions: readonly SyntaxNode[],
  stepOf: Dialect,
): TestsInSource {
  if (syntaxError) {
    const { line, column, detail } = syntaxError;
    return { tests: tests.map(({ hollow, ...test }) => test), syntaxError: { line, column, detail } };
  }
  const lines = new Set(tests.map(({ line }) => line));
  const helpers = functions.flatMap((node) => {
    const name = node.child("name");
    return name && !lines.has(name.position.line) ? testAt(name, node, readBody(node.child("body"), stepOf)) : [];
  });
  return { tests, helpers };
}

export function rowsOf(rows: readonly SyntaxNode[]): Assertion[] {
  return rows.map((row) => ({ kind: "row", text: normalised(row), line: row.position.line }));
}

/** What stands between the brackets and commas of a list. */
export function itemsOf(list: SyntaxNode | undefined): SyntaxNode[] {
  return list?.children.filter(({ type }) => !/^[[\](){},]$/.test(type)) ?? [];
}

/** The node and all that is in it, in the order of the text. What `isWhole` accepts is not looked into. */
export function descendants(root: SyntaxNode, isWhole?: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    if (!isWhole?.(node)) for (const child of node.children.toReversed()) pending.push(child);
  }
  return found;
}

const arities = [
  /^fail(?:now)?$/,
  /^(?:(?:is)?(?:not?)?(?:ok|true|false|truthy|falsy|null|nil|none|empty|zero|error|defined|undefined)|exists|)$/,
  /^(?:(?:not)?(?:deep)?(?:strict)?(?:array|iterable|list|dict|set|count|json)?(?:eql?|equal(?:s|values|error)?)|ne|is(?:not)?|not|(?:not)?(?:same|in|contains?|includes?|match|regexp?)|len(?:gthof)?|(?:greater|less)(?:(?:or)?equal)?|error(?:is|as|contains)|elementsmatch|(?:is)?instance(?:of)?)$/,
];

/** By its name in any common library, how many arguments an assertion compares. Text beyond those is its message. */
export function arityOf(name: string): number | undefined {
  const word = name.toLowerCase().replace(/^(?:debug_)?assert_?/, "");
  const arity = arities.findIndex((names) => names.test(word));
  return arity < 0 ? undefined : arity;
}

/** Its tokens, the same whatever the layout, the comments, the quotes and the trailing commas. */
export function normalised(root: SyntaxNode, omitted: readonly SyntaxNode[] = []): string {
  const isToken = ({ type, children }: SyntaxNode): boolean =>
    children.length === 0 || /string(?:_literal)?$/.test(type);
  const tokens = descendants(root, (node) => node.type !== "concatenated_string" && isToken(node))
    .filter(
      (node) =>
        isToken(node) && node.type !== "concatenated_string" && node.text.trim() && !/^(?:;|\\\n)$/.test(node.text),
    )
    .filter((node) => !omitted.some(({ start, end }) => start <= node.start && node.end <= end))
    .map(({ type, text }) => (type === "string" ? text.replace(/^(\w*)'(.*)'$/s, '$1"$2"') : text))
    .filter((token, index, all) => token !== "," || !/^[)\]},]$/.test(all[index + 1] ?? ""))
    .filter((token, index, all) => token !== "," || all[index - 1] !== "(");
  const isJoined = (before: string, token: string): boolean =>
    /^(?:[([{.!]|::)$/.test(before) ||
    /^(?:[)\]},.:]|::)$/.test(token) ||
    (/^[([{!]$/.test(token) && /[\w)\]]$/.test(before));
  return tokens
    .map((token, index) => (index === 0 || isJoined(tokens[index - 1] ?? "", token) ? token : ` ${token}`))
    .join("");
}

function isLiteral(node: SyntaxNode): boolean {
  return !descendants(node).some(({ type }) => /identifier$|^(?:this|self)$/.test(type));
}

function isEmpty(body: SyntaxNode | undefined): boolean {
  const isFiller = ({ type }: SyntaxNode): boolean => filler.test(type);
  return !body || descendants(body, isFiller).every((node) => isFiller(node) || node.children.length > 0);
}

/** Of the nearest branch around the node. Nothing if it is always reached. */
function conditionOf(node: SyntaxNode): string | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (branch.test(outer.type)) return normalised(outer.child("condition") ?? outer.children[0] ?? outer);
  }
  return undefined;
}
