import type { SourceTest, TestClass, TestsInSource } from "../../model/source-tests.js";
import type { SourceText } from "../connector.js";
import { dottedName } from "../outline/walk.js";
import {
  arityOf,
  type BodyPart,
  descendants,
  itemsOf,
  normalised,
  readBody,
  rowsOf,
  testAt,
  testsIn,
} from "../test-body.js";
import { loadGrammar, type SyntaxNode } from "../tree-sitter.js";
import { grammarGaps, links, listedNames, literalOf } from "./nodes.js";

/** A decorator, or one of a `pytestmark`: `skipif` of `pytest.mark.skipif(…)`, with its arguments. */
interface Mark {
  readonly name: string;
  readonly isPytests: boolean;
  readonly values: readonly SyntaxNode[];
}

/** The marks whose arguments are ids. Those of any other, such as `depends("TC-1")`, may mean something else. */
const carriesIds = /^(?:test_?cases?|requirements?|req|verifies|tags?)$/i;

/** The tests of pytest and unittest, found by their default names. */
export async function readTests({ path, text }: Pick<SourceText, "path" | "text">): Promise<TestsInSource> {
  const parsed = (await loadGrammar("python", grammarGaps)).parse(text);
  const { root } = parsed;
  const module = path.replace(/\.py$/, "").split("/");
  const classes = definitionsIn(root, "class_definition");
  const topFunctions = definitionsIn(root, "function_definition");
  const testsOf = (lineage: readonly SyntaxNode[], groups: readonly string[], outer: readonly Mark[]): SourceTest[] => {
    const marks = [...outer, ...lineage.flatMap((each) => [...marksOn(each), ...marksIn(each.child("body") ?? each)])];
    const members = (type: string): Map<string, SyntaxNode> =>
      new Map(lineage.toReversed().flatMap((each) => [...definitionsIn(each.child("body") ?? each, type)]));
    const functions = members("function_definition");
    const stepOf = dialect(topFunctions, functions);
    const own = [...functions].flatMap(([name, node]) => {
      const all = [...marks, ...marksOn(node)];
      if (!isTest(name, all)) return [];
      const facts = { groups, className: [...module, ...groups].join("."), ...factsOf(node, all) };
      return testAt(node.child("name") ?? node, node, readBody(node.child("body"), stepOf), facts);
    });
    const nested = [...members("class_definition")].flatMap(([name, node]) => {
      const bases = itemsOf(node.child("superclasses"));
      const inherited = new Set([node]);
      for (const each of inherited) {
        for (const base of itemsOf(each.child("superclasses"))) inherited.add(classes.get(base.text) ?? node);
      }
      const isTests = name.startsWith("Test") || bases.some(({ text }) => /Test/.test(text));
      return isTests && !groups.includes(name) ? testsOf([...inherited], [...groups, name], marks) : [];
    });
    return [...own, ...nested];
  };
  const found = testsIn(
    parsed,
    testsOf([root], [], []).sort((a, b) => a.line - b.line),
    descendants(root, isDefinition).filter(isDefinition),
    dialect(topFunctions, new Map()),
  );
  const ownName = module.filter((part) => part !== "__init__");
  return { ...found, classes: classesIn(root, ownName, marksIn(root), importedNames(root, module, ownName)) };
}

function isTest(name: string, marks: readonly Mark[]): boolean {
  return name.startsWith("test") && !marks.some((mark) => mark.name === "fixture");
}

/** Every class, since one that pytest does not collect may still hand tests down to one that it does. */
function classesIn(
  block: SyntaxNode,
  owner: readonly string[],
  outer: readonly Mark[],
  fullNames: FullNames,
): TestClass[] {
  return [...definitionsIn(block, "class_definition")].flatMap(([name, node]) => {
    const body = node.child("body") ?? node;
    const marks = [...marksOn(node), ...marksIn(body)];
    const found: TestClass = {
      className: [...owner, name].join("."),
      bases: itemsOf(node.child("superclasses")).flatMap((base) =>
        fullNames(dottedName(base.type === "subscript" ? base.children[0] : base, links) ?? []),
      ),
      tags: idsOf([...outer, ...marks]),
      handedDown: idsOf(marks),
      methods: [...definitionsIn(body, "function_definition")].flatMap(([name, method]) =>
        isTest(name, marksOn(method)) ? { name, tags: idsOf(marksOn(method), method), skipped: false } : [],
      ),
    };
    return [found, ...classesIn(body, [...owner, name], [...outer, ...marks], fullNames)];
  });
}

/** What a dotted name may mean at the top of a module. */
type FullNames = (name: readonly string[]) => string[];

function importedNames(root: SyntaxNode, module: readonly string[], ownName: readonly string[]): FullNames {
  const [meanings, starred] = [new Map<string, string>(), [ownName.join(".")]];
  for (const statement of descendants(root, isDefinition).filter(({ type }) =>
    /^import(?:_from)?_statement$/.test(type),
  )) {
    const source = statement.child("module_name");
    const from = source?.text.replace(/^\.+/, (dots) => `${module.slice(0, -dots.length).join(".")}.`) ?? "";
    const within = (name: string): string => [...from.split("."), name].filter(Boolean).join(".");
    for (const item of statement.children.filter((child) => child !== source)) {
      if (item.type === "wildcard_import") starred.push(within(""));
      if (item.type === "aliased_import")
        meanings.set(item.child("alias")?.text ?? "", within(item.child("name")?.text ?? ""));
      if (item.type !== "dotted_name") continue;
      const [head = ""] = item.text.split(".");
      meanings.set(head, within(head));
    }
  }
  return ([head, ...rest]) => {
    if (head === undefined) return [];
    const meaning = meanings.get(head);
    return (meaning ? [meaning] : starred.map((each) => `${each}.${head}`)).map((each) => [each, ...rest].join("."));
  };
}

function isDefinition({ type }: SyntaxNode): boolean {
  return type === "function_definition";
}

/** Of two with one name, Python keeps the later. */
function definitionsIn(block: SyntaxNode, type: string): Map<string, SyntaxNode> {
  const definitions = block.children.map((child) => child.child("definition") ?? child);
  return new Map(
    definitions.filter((node) => node.type === type).map((node) => [node.child("name")?.text ?? "", node]),
  );
}

function markOf(expression: SyntaxNode | undefined): Mark {
  const isCall = expression?.type === "call";
  const path = dottedName(isCall ? expression.children[0] : expression, links) ?? [];
  return {
    name: path.at(-1) ?? "",
    isPytests: path.at(-2) === "mark",
    values: itemsOf(expression?.child("arguments")),
  };
}

function marksOn({ parent }: SyntaxNode): Mark[] {
  return (parent?.children ?? []).filter(({ type }) => type === "decorator").map(({ children }) => markOf(children[1]));
}

function marksIn(block: SyntaxNode): Mark[] {
  return block.children.flatMap(({ children: [statement] }) => {
    const value = statement?.child("left")?.text === "pytestmark" ? statement.child("right") : undefined;
    return (value?.type === "list" || value?.type === "tuple" ? itemsOf(value) : value ? [value] : []).map(markOf);
  });
}

function idsOf(marks: readonly Mark[], test?: SyntaxNode): string[] {
  const recorded = (test?.child("body")?.children ?? [])
    .map(({ children }) => markOf(children[0]))
    .filter(({ name, values }) => name === "record_property" && literalOf(values[0]) === "testCase")
    .flatMap(({ values }) => literalOf(values[1])?.split(/[\s,]+/) ?? []);
  const marked = marks
    .filter(({ name, isPytests }) => isPytests && carriesIds.test(name))
    .flatMap(({ values }) =>
      values.flatMap((value) => listedNames(value.child("name") ? value.children.at(-1) : value) ?? []),
    );
  return [...new Set([...marked, ...recorded].map((tag) => tag.replace(/^@/, "")))];
}

function factsOf(test: SyntaxNode, marks: readonly Mark[]): Parameters<typeof testAt>[3] {
  const called = (...names: string[]): Mark[] => marks.filter(({ name }) => names.includes(name));
  const condition = ({ name, values: [first] }: Mark): string =>
    `${name === "skipUnless" ? "not " : ""}${first ? normalised(first) : ""}`;
  const tables = called("parametrize");
  const columns = tables.flatMap(
    ({ values }) => listedNames(values[0])?.flatMap((names) => names.split(/\s*,\s*/)) ?? [],
  );
  const isOwn = (name: string): boolean => ["self", "record_property", ...columns].includes(name.replace(/\W.*/s, ""));
  return {
    tags: idsOf(marks, test),
    skipped: called("skip").length > 0,
    skippedIf: called("skipif", "skipIf", "skipUnless").map(condition),
    // With a condition, it may well be an ordinary test in the run that is judged.
    inverted: called("xfail", "expectedFailure").some(({ values }) =>
      values.every(({ text }) => /^(?:reason|strict|raises)\b/.test(text)),
    ),
    assertions: tables.flatMap(({ values: [, rows] }) =>
      rowsOf(rows && /^(?:list|tuple)$/.test(rows.type) ? itemsOf(rows) : rows ? [rows] : []),
    ),
    // A fixture or a decorator may be what does the checking.
    mayFailElsewhere:
      !itemsOf(test.child("parameters")).every(({ text }) => isOwn(text)) ||
      marks.some(({ name, isPytests }) => (isPytests ? name === "usefixtures" : !/^skip|^expectedFailure$/.test(name))),
  };
}

function dialect(
  functions: ReadonlyMap<string, SyntaxNode>,
  methods: ReadonlyMap<string, SyntaxNode>,
): (node: SyntaxNode) => BodyPart | undefined {
  return (node) => {
    const [, first] = node.children;
    if (node.type === "assert_statement" && first) {
      const condition = first.type === "parenthesized_expression" ? (first.children[1] ?? first) : first;
      return { kind: "assertion", compared: [condition], text: `assert ${normalised(condition)}` };
    }
    if (node.type === "raise_statement")
      return /\bSkip/.test(node.text) ? { kind: "skip" } : { kind: "assertion", compared: [], text: "raise" };
    // That a module can be imported, or a property read, may be the whole test.
    if (
      /^import|^await$/.test(node.type) ||
      (node.parent?.type === "expression_statement" && /^(?:attribute|subscript)$/.test(node.type))
    )
      return { kind: "call" };
    if (node.type !== "call") return undefined;
    const path = dottedName(node.children[0], links) ?? [];
    const [name = "", callee] = [path.at(-1), path.join(".")];
    if (/^(?:pytest\.(?:skip|xfail)|self\.skipTest)$/.test(callee)) return { kind: "skip" };
    if (/^(?:print|record_property)$/.test(callee)) return undefined;
    const body = (
      callee === name ? functions.get(name) : callee === `self.${name}` ? methods.get(name) : undefined
    )?.child("body");
    if (body) return { kind: "helper", body };
    if (!/^assert|^(?:raises|warns|fail)$/.test(name)) return { kind: "call" };
    const isPlain = /^self\.assert(?:Not)?(?:Equal|True|False|Is|IsNot|IsNone|IsNotNone|In|Greater|Less)$/.test(callee);
    const values = itemsOf(node.child("arguments"));
    const isStandard = /^(?:self\.assert[A-Z]\w*|(?:self|pytest)\.fail)$/.test(callee);
    const arity = arityOf(name) ?? Infinity;
    const message = values.filter((value, at) => isStandard && (at >= arity || value.child("name")?.text === "msg"));
    return { kind: "assertion", compared: isPlain ? values : [], text: normalised(node, message) };
  };
}
