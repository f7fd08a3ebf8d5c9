import { groupBy } from "../../model/collections.js";
import type { SourceTest, TestClass, TestMethod, TestsInSource } from "../../model/source-tests.js";
import type { SourceText } from "../connector.js";
import {
  arityOf,
  type Dialect,
  descendants,
  itemsOf,
  normalised,
  readBody,
  rowsOf,
  testAt,
  testsIn,
} from "../test-body.js";
import { loadGrammar, type SyntaxNode } from "../tree-sitter.js";
import { grammarGaps } from "./syntax.js";

interface Annotation {
  /** Without its package. */
  readonly name: string;
  readonly node: SyntaxNode;
}

const marksTest = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)$/;
/** Any other annotation may bring in code that checks something, as `@SpringBootTest` does for an empty test. */
const changesNothing =
  /^(?:Test|ParameterizedTest|RepeatedTest|Nested|Tags?|DisplayName|Order|SuppressWarnings|\w+Source|(?:En|Dis)abled\w*|Ignore)$/;

/** The tests of JUnit 4 and 5. */
export async function readTests({ text }: Pick<SourceText, "text">): Promise<TestsInSource> {
  const parsed = (await loadGrammar("java", grammarGaps)).parse(text);
  const { root } = parsed;
  const prefix = root.childOfType("package_declaration")?.children.at(-2)?.text.concat(".") ?? "";
  const all = descendants(root);
  const methods = all.filter(({ type }) => type === "method_declaration");
  const isJUnit4 = /\b(?:org\.junit\.Assert|junit\.framework)\b/.test(text);
  const stepOf = dialect(
    groupBy(methods, (method) => method.child("name")?.text),
    isJUnit4,
  );
  const constants = new Map(
    all
      .filter(({ type, parent }) => type === "variable_declarator" && parent?.type === "field_declaration")
      .map((it) => [it.child("name")?.text, it.child("value")]),
  );
  const textOf = (value: SyntaxNode | undefined): string | undefined => {
    const literal = value?.type === "identifier" ? constants.get(value.text) : value;
    return literal?.type === "string_literal" ? literal.text.slice(1, -1).replace(/\\(["'\\])/g, "$1") : undefined;
  };

  const texts = (found: readonly Annotation[], key?: string): string[] =>
    found.flatMap(({ node }) => textOf(argumentOf(node, key)) ?? []);
  const tagsIn = (annotations: readonly Annotation[]): string[] => {
    const tags = [
      ...texts(called(/^Tag$/, annotations)),
      ...texts(called(/^DisplayName$/, annotations)).flatMap(idsIn),
    ];
    return [...new Set(tags.map((tag) => tag.replace(/^@/, "")))];
  };
  const methodOf = (method: SyntaxNode, around: readonly Annotation[] = []): TestMethod => {
    const own = annotationsOn(method);
    const [displayName] = texts(called(/^DisplayName$/, own));
    const [rowName] = texts(called(/^(?:Parameterized|Repeated)Test$/, own), "name");
    const hasRows = called(/^(?:Parameterized|Repeated)Test$|^Test(?:Factory|Template)$/, own).length > 0;
    return {
      name: nameOf(method),
      ...(displayName !== undefined && { displayName }),
      ...(hasRows && { rowName: templateOf(rowName) }),
      tags: tagsIn([...around, ...own]),
      skipped: called(/^(?:Disabled|Ignore)$/, [...around, ...own]).length > 0,
    };
  };
  const classNameOf = (nesting: readonly SyntaxNode[]): string => prefix + nesting.map(nameOf).join("$");

  const testMethods = methods.filter((it) => it.child("body") && called(marksTest, annotationsOn(it)).length > 0);
  const tests = testMethods.map((method) => {
    const classes = classesAround(method);
    const [around, own] = [annotationsAround(classes), annotationsOn(method)];
    const annotations = [...around, ...own];
    const expected = called(/^Test$/, own).flatMap(
      ({ node }) => argumentOf(node, "expected") ?? argumentOf(node, "expectedExceptions") ?? [],
    );
    const facts: Partial<SourceTest> = {
      ...methodOf(method, around),
      groups: classes.map(nameOf),
      className: classNameOf(classes),
      skippedIf: called(/^(?:En|Dis)abled\w/, annotations).map(({ node }) => normalised(node)),
      assertions: [
        ...called(/Source$/, own).flatMap(({ node }) => rowsOf(rowsIn(node))),
        ...expected.map((type) => ({
          kind: "assertion" as const,
          text: `expected = ${normalised(type)}`,
          line: type.position.line,
        })),
      ],
    };
    const mayFailElsewhere =
      annotations.some((it) => !changesNothing.test(it.name)) || classes.some((it) => it.child("superclass"));
    return testAt(method.child("name") ?? method, method, readBody(method.child("body"), stepOf), {
      ...facts,
      mayFailElsewhere,
    });
  });

  const types = all.filter(({ type }) => type === "class_declaration" || type === "interface_declaration");
  const nestingOf = (type: SyntaxNode): SyntaxNode[] => [...classesAround(type), type];
  const imports = root.children
    .filter(({ type }) => type === "import_declaration")
    .map(({ children }) =>
      children.flatMap(({ type, text }) => (/^(?:import|static|;)$/.test(type) ? [] : text)).join(""),
    );
  const inFile = types.map((type) => classNameOf(nestingOf(type)).replaceAll("$", "."));
  const classes = types.map(
    (type): TestClass => ({
      className: classNameOf(nestingOf(type)),
      bases: basesOf(type).flatMap((base) => fullNames(base, [...inFile, ...imports, `${prefix}*`])),
      tags: tagsIn(annotationsAround(nestingOf(type))),
      handedDown: tagsIn(called(/^Tag$/, annotationsOn(type))),
      methods: testMethods.flatMap((method) => (method.parent?.parent === type ? methodOf(method) : [])),
    }),
  );
  return { ...testsIn(parsed, tests, methods, stepOf), classes };
}

function nameOf(declaration: SyntaxNode): string {
  return declaration.child("name")?.text ?? "";
}

function called(pattern: RegExp, annotations: readonly Annotation[]): Annotation[] {
  return annotations.filter(({ name }) => pattern.test(name));
}

/** What a class says holds for the classes in it only if they are `@Nested`. */
function annotationsAround(classes: readonly SyntaxNode[]): Annotation[] {
  const first = classes.findLastIndex(
    (each, depth) => depth === 0 || called(/^Nested$/, annotationsOn(each)).length === 0,
  );
  return classes.slice(first).flatMap(annotationsOn);
}

/** As written after `extends` and `implements`, without type arguments. */
function basesOf(declaration: SyntaxNode): string[] {
  return declaration.children
    .filter(({ type }) => /^superclass$|_interfaces$/.test(type))
    .flatMap((clause) =>
      clause.childOfType("type_list") ? itemsOf(clause.childOfType("type_list")) : clause.children.slice(1),
    )
    .map(({ text }) => text.replace(/<.*|\s/gs, ""));
}

/** What a type's name may mean, given the names in sight, of which some end in `*`. */
function fullNames(name: string, inSight: readonly string[]): string[] {
  const [head = "", ...rest] = name.split(".");
  const named = inSight.find((each) => `.${each}`.endsWith(`.${head}`));
  if (named) return [[named, ...rest].join(".")];
  const inPackages = inSight.flatMap((each) => (each.endsWith("*") ? each.slice(0, -1) + name : []));
  return rest.length > 0 ? [...inPackages, name] : inPackages;
}

function classesAround(method: SyntaxNode): SyntaxNode[] {
  const classes: SyntaxNode[] = [];
  for (let node = method.parent; node; node = node.parent)
    if (node.type.endsWith("_declaration")) classes.unshift(node);
  return classes;
}

/** With those inside others, as in `@Tags({@Tag("a")})`. */
function annotationsOn(declaration: SyntaxNode): Annotation[] {
  const modifiers = declaration.childOfType("modifiers");
  return (modifiers ? descendants(modifiers) : [])
    .filter(({ type }) => type.endsWith("annotation"))
    .map((node) => ({ node, name: node.child("name")?.text.replace(/.*\./s, "") ?? "" }));
}

function argumentOf(annotation: SyntaxNode, key: string = "value"): SyntaxNode | undefined {
  const given = itemsOf(annotation.child("arguments")).find((item) => (item.child("key")?.text ?? "value") === key);
  return given?.child("key") ? given.child("value") : given;
}

function rowsIn(source: SyntaxNode): SyntaxNode[] {
  const lists = descendants(source).filter(({ type }) => type === "element_value_array_initializer");
  return lists.length > 0 ? lists.flatMap(itemsOf) : [source];
}

/** `@TC-1` and `[TC-1]`, as in the title of any test. */
function idsIn(title: string): string[] {
  return Array.from(
    title.matchAll(/(?<![\p{L}\p{N}_])@([\p{L}\p{N}_./~-]*[\p{L}\p{N}_])|\[([^[\]\s]*\p{L}[^[\]\s]*)\]/gu),
    ([, tag, id]) => tag ?? id ?? "",
  );
}

/** From JUnit's `{0} pays` to a templated title. With no name given, a row may be called anything. */
function templateOf(rowName: string = "{index}"): string {
  return rowName.replace(/\{[^{}]*\}/g, "%s").replaceAll("''", "'");
}

/** JUnit 4 and Hamcrest take a message first, JUnit 5 and TestNG last, and AssertJ in a call of its own. */
function messageOf(call: SyntaxNode, isJUnit4: boolean): SyntaxNode[] {
  const name = call.child("name")?.text ?? "";
  if (/^(?:as|describedAs|withFailMessage|overridingErrorMessage)$/.test(name)) return call.children.slice(1);
  const values = itemsOf(call.child("arguments"));
  const arity = /^assert(?:That|Throws)/.test(name) ? 2 : /^assert|^fail$/.test(name) ? arityOf(name) : undefined;
  const message = values.at(isJUnit4 || name === "assertThat" ? 0 : -1);
  // Without text in it, it may be a tolerance.
  const isText = message && descendants(message).some(({ type }) => type === "string_literal");
  return isText && values.length > (arity ?? Infinity) ? [message] : [];
}

function dialect(methods: ReadonlyMap<string | undefined, readonly SyntaxNode[]>, isJUnit4: boolean): Dialect {
  return (node) => {
    if (node.type === "assert_statement")
      return { kind: "assertion", compared: node.children.slice(1, 2), text: normalised(node, node.children.slice(2)) };
    if (node.type === "throw_statement") return { kind: "assertion", compared: [], text: "throw" };
    if (node.type === "object_creation_expression" || node.type === "method_reference") return { kind: "call" };
    if (node.type !== "method_invocation") return undefined;
    // A chain such as `assertThat(a).isEqualTo(b)` is one assertion, which its first call names.
    const calls = [node];
    for (const call of calls) if (call.child("object")?.type === node.type) calls.push(call.child("object") ?? call);
    const first = calls.at(-1) ?? node;
    const [object, name = ""] = [first.child("object")?.text, first.child("name")?.text];
    if (/^System\.(?:out|err)$/.test(object ?? "")) return undefined;
    const [helper, overload] = (calls.length === 1 && (object ?? "this") === "this" && methods.get(name)) || [];
    const body = overload ? undefined : helper?.child("body");
    if (body) return { kind: "helper", body };
    if (/^assume[A-Z]/.test(name)) return { kind: "skip", unless: node };
    if (!/^(?:assert|verify)|^fail$/.test(name)) return { kind: "call" };
    const isPlain = /^assert(?:Not)?(?:Equals|Same|Null|True|False|That)$/.test(name) && !helper;
    const compared = isPlain ? calls.flatMap((call) => itemsOf(call.child("arguments"))) : [];
    return {
      kind: "assertion",
      compared,
      text: normalised(
        node,
        calls.flatMap((call) => messageOf(call, isJUnit4)),
      ),
    };
  };
}
