import type { Summarise } from "../connector.js";
import type { Declaration, Member, Outline } from "../outline/outline.js";
import {
  type Context,
  dottedName,
  emptyOutline,
  memberAt,
  Scope,
  startOf,
  type Visitor,
  Walk,
} from "../outline/walk.js";
import { type GrammarGap, loadGrammar, type SyntaxNode } from "../tree-sitter.js";

export interface GoOutline extends Outline {
  readonly package: string;
  /** Those of interfaces too. */
  readonly methods: Method[];
  /** From an alias to the type that it names, spelled as in a signature. */
  readonly aliases: [name: string, type: string][];
  /** `var _ io.Reader = (*File)(nil)` */
  readonly assertions: [type: string, implemented: string][];
}

export interface Method extends Member {
  readonly receiver: string;
  /** The types of its parameters and results, without names or spacing. A type parameter is `?`. */
  readonly signature: string;
}

interface Around extends Context {
  readonly isTop?: boolean;
  /** A type here is made or tested for, so that something of it is left at run time. */
  readonly atRunTime?: boolean;
}

type GoWalk = Walk<GoOutline, Around>;
type Visit = Visitor<GoOutline, Around>;

export const links: ReadonlySet<string> = new Set(["selector_expression", "qualified_type"]);

/** Valid Go that tree-sitter-go 0.25 rejects. */
export const grammarGaps: readonly GrammarGap[] = [
  // `var ( a = 1 )` on one line
  [/\)(?=[ \t]*(?:\/\/.*)?$)(?<=^\s*(?:var|const)\s*\(.*)/gm, ";)"],
  // `new(1 + 2)`, and a function of one's own that is called `new` or `make`
  [/\b(?:new|make)(?=\()/g, "len"],
  // A last declaration with no line break after it
  [/(?<=[^\n])$/g, "\n"],
];

export async function summariser(): Promise<Summarise<GoOutline>> {
  const grammar = await loadGrammar("go", grammarGaps);
  return ({ text }) => {
    const parsed = grammar.parse(text);
    const name = parsed.root.childOfType("package_clause")?.children[1]?.text ?? "";
    const outline = { ...emptyOutline(parsed), package: name, methods: [], aliases: [], assertions: [] };
    return new Walk<GoOutline, Around>(outline, visitors).run(parsed.root, { scope: new Scope(), isTop: true });
  };
}

/** No rule is about the basic types, which are a large share of all names. */
const saysNothing = /^(?:_|bool|string|u?int\d*|float\d+)$/;

const visitName: Visit = (walk, node, context) => {
  const path = dottedName(node, links);
  const isType = node.type === "type_identifier" || node.type === "qualified_type";
  if (!path) walk.visit(startOf(node, links), context);
  else if (!saysNothing.test(path[0] ?? ""))
    walk.refer(context, node, path, isType && !context.atRunTime ? "type" : "value");
};

/** `pkg.Order` of `*pkg.Order[T]`, `&Order{}`, `(*Order)(nil)` or `new(Order)`. */
function namedType(node: SyntaxNode | undefined, isValue: boolean = false): string[] | undefined {
  switch (node?.type) {
    case "pointer_type":
    case "unary_expression":
    case "parenthesized_type":
    case "parenthesized_expression":
      return namedType(node.children[1], isValue);
    case "generic_type":
    case "composite_literal":
    case "type_conversion_expression":
      return namedType(node.child("type"));
    case "call_expression": {
      const callee = node.child("function");
      if (callee?.text === "new") return namedType(node.child("arguments")?.children[1]);
      return callee?.type === "parenthesized_expression" ? namedType(callee) : undefined;
    }
    default:
      return isValue ? undefined : dottedName(node, links);
  }
}

const named = (node: SyntaxNode | undefined, field: string = "name"): SyntaxNode[] =>
  node?.children.filter((child) => child.field === field && child.type !== ",") ?? [];

const listed = (list: SyntaxNode | undefined): SyntaxNode[] => list?.children.filter(({ type }) => type !== ",") ?? [];

function inner(context: Around, owner: number | undefined = context.owner): Around {
  return { scope: new Scope(context.scope), owner };
}

/** A type or a signature as text that is the same however it is laid out, and whatever its parameters are called. */
function spell(node: SyntaxNode | undefined, generics: readonly string[], depth: number = 0): string {
  if (!node || depth > 50) return "";
  const within = (child: SyntaxNode | undefined): string => spell(child, generics, depth + 1);
  if (node.type === "qualified_type") return node.text.replace(/\s/g, "");
  if (node.children.length === 0) return generics.includes(node.text) ? "?" : node.text;
  if (node.type === "parameter_list") {
    const types = node.children
      .filter(({ type }) => type.endsWith("parameter_declaration"))
      .flatMap((parameter) => {
        const type = `${parameter.type.startsWith("variadic") ? "… " : ""}${within(parameter.child("type"))}`;
        return Array<string>(named(parameter).length || 1).fill(type);
      });
    return `( ${types.join(" , ")} )`;
  }
  if (!node.child("parameters"))
    return node.children
      .map(within)
      .join(" ")
      .replace(/^interface \{ \}$/, "any");
  const result = node.child("result");
  return `func ${within(node.child("parameters"))} ${result?.type === "parameter_list" ? within(result) : `( ${within(result)} )`}`;
}

function bindTypeParameters(node: SyntaxNode, scope: Scope): string[] {
  const receiver = node.child("receiver")?.children[1]?.child("type")?.text ?? "";
  const names = [
    ...(node.child("type_parameters")?.children ?? []).flatMap((each) => named(each).map(({ text }) => text)),
    ...(/\[(.*)\]/s.exec(receiver)?.[1]?.split(",") ?? []).map((name) => name.trim()),
  ];
  for (const name of names) scope.bind(name);
  return names;
}

const visitFunction: Visit = (walk, node, context) => {
  const name = node.child("name");
  const receiver = namedType(node.child("receiver")?.children[1]?.child("type"))?.[0];
  const owner = name && (receiver ? walk.ownerFor(receiver, name.text) : walk.ownerFor(name.text));
  const head = inner(context, owner);
  const generics = bindTypeParameters(node, head.scope);
  if (name && receiver)
    walk.outline.methods.push({ ...memberAt(name, node), receiver, signature: spell(node, generics) });
  else if (name && name.text !== "_") walk.declare(name, node, "function");
  // In `func f(order order.Order)`, the parameter hides the package only in the body.
  const body = inner(head);
  for (const field of ["receiver", "parameters", "result"]) {
    for (const parameter of node.child(field)?.children ?? []) {
      for (const { text } of named(parameter)) {
        if (parameter.type.endsWith("declaration")) body.scope.bind(text, { type: namedType(parameter.child("type")) });
      }
    }
  }
  walk.visitChildren(node, head, "name", "body");
  walk.visit(node.child("body"), body);
};

const visitType: Visit = (walk, node, context) => {
  const [name, type] = [node.child("name"), node.child("type")];
  if (!name) return;
  const own = inner(context, context.isTop ? walk.ownerFor(name.text) : context.owner);
  const generics = bindTypeParameters(node, own.scope);
  walk.visitChildren(node, own, "name");
  if (!context.isTop) return context.scope.bind(name.text, { from: name.start });
  const isAlias = node.type === "type_alias";
  const kind = type?.type === "struct_type" ? "class" : type?.type === "interface_type" ? "interface" : "type";
  const declaration = walk.declare(name, node, kind);
  if (isAlias) walk.outline.aliases.push([name.text, spell(type, generics)]);
  if (kind === "type") addSupertype(declaration, isAlias ? type : undefined);
  else describeType(walk, declaration, kind === "class" ? type?.children[1] : type, generics);
};

/** Notes the fields, methods and embedded types in the body of a struct or an interface. */
function describeType(walk: GoWalk, declaration: Declaration, body: SyntaxNode | undefined, generics: string[]): void {
  for (const element of body?.children ?? []) {
    const names = named(element);
    if (element.type === "method_elem" && names[0]) {
      const method = memberAt(names[0], element);
      walk.outline.methods.push({ ...method, receiver: declaration.name, signature: spell(element, generics) });
    } else if (element.type === "type_elem") {
      // A union of types is a constraint, which no set of methods satisfies.
      if (element.children.length > 1 || !addSupertype(declaration, element.children[0]))
        declaration.supertypes.push("comparable");
    } else if (names.length === 0) addSupertype(declaration, element.child("type"));
    else declaration.members.push(...names.map((name) => memberAt(name, element)));
  }
}

function addSupertype(declaration: Declaration, type: SyntaxNode | undefined): boolean {
  const path = namedType(type);
  if (path) declaration.supertypes.push(path.join("."));
  return path !== undefined;
}

const visitValues: Visit = (walk, node, context) => {
  const names = named(node);
  const [type, values] = [namedType(node.child("type")), listed(node.child("value"))];
  for (const [index, name] of names.entries()) {
    const made = namedType(values[index], true);
    if (!context.isTop) context.scope.bind(name.text, { from: node.end, type: type ?? made });
    else if (name.text !== "_") walk.declare(name, node, "variable");
    if (context.isTop && type && made) walk.outline.assertions.push([made.join("."), type.join(".")]);
  }
  const owner = context.isTop && names[0] && names[0].text !== "_" ? walk.ownerFor(names[0].text) : context.owner;
  walk.visitChildren(node, { scope: context.scope, owner }, "name");
};

/** `a, b := …`, also in a `range` or a `select`. With `=` instead, the names are uses. */
const visitShortDeclaration: Visit = (walk, node, context) => {
  if (!node.childOfType(":=")) return walk.visitChildren(node, context);
  const values = node.type === "short_var_declaration" ? listed(node.child("right")) : [];
  for (const [index, { text }] of listed(node.child("left")).entries()) {
    context.scope.bind(text, { from: node.end, type: namedType(values[index], true) });
  }
  walk.visitChildren(node, context, "left");
};

const visitTypeSwitch: Visit = (walk, node, context) => {
  const own = inner(context);
  for (const { text } of listed(node.child("alias"))) own.scope.bind(text, { from: node.child("value")?.end });
  walk.visitChildren(node, own, "alias");
};

/** A bare name before a colon is a field, unless the literal is seen to be a map, a slice or an array. */
const visitKeyedElement: Visit = (walk, node, context) => {
  const isKeyedByValue = /^(?:map|slice|(?:implicit_length_)?array)_type$/.test(
    node.parent?.parent?.child("type")?.type ?? "",
  );
  const isField = node.child("key")?.children[0]?.type === "identifier" && !isKeyedByValue;
  walk.visitChildren(node, context, isField ? "key" : "");
};

const visitImport: Visit = ({ outline }, node) => {
  const path = node.child("path");
  const from = path?.text.slice(1, -1);
  // `import "C"` is cgo's preamble, and no package.
  if (!path || !from || from === "C") return;
  outline.imports.push({
    from,
    binds: node.child("name")?.text,
    forms: from.startsWith(".") ? ["relative"] : [],
    ...path.position,
  });
};

const block: Visit = (walk, node, context) => walk.visitChildren(node, inner(context));
const withoutNames: Visit = (walk, node, context) => walk.visitChildren(node, context, "name");
const madeAtRunTime: Visit = (walk, node, context) => {
  const own = node.type === "type_case" ? inner(context) : context;
  for (const child of node.children) walk.visit(child, child.field === "type" ? { ...own, atRunTime: true } : own);
};

const visitors: ReadonlyMap<string, Visit> = new Map<string, Visit>([
  ...["identifier", "type_identifier", ...links].map((type) => [type, visitName] as const),
  ...["function_declaration", "method_declaration", "func_literal"].map((type) => [type, visitFunction] as const),
  ...["short_var_declaration", "range_clause", "receive_statement"].map(
    (type) => [type, visitShortDeclaration] as const,
  ),
  ...["parameter", "variadic_parameter", "type_parameter"].map(
    (type) => [`${type}_declaration`, withoutNames] as const,
  ),
  ...["composite_literal", "type_assertion_expression", "type_conversion_expression", "type_case"].map(
    (type) => [type, madeAtRunTime] as const,
  ),
  ...["block", "if_statement", "for_statement", "expression_switch_statement"].map((type) => [type, block] as const),
  ...["expression_case", "default_case", "communication_case"].map((type) => [type, block] as const),
  [
    "argument_list",
    (walk, node, context) =>
      walk.visitChildren(
        node,
        /^(?:new|make)$/.test(node.parent?.children[0]?.text ?? "") ? { ...context, atRunTime: true } : context,
      ),
  ],
  ["import_spec", visitImport],
  ["type_spec", visitType],
  ["type_alias", visitType],
  ["var_spec", visitValues],
  ["const_spec", visitValues],
  ["type_switch_statement", visitTypeSwitch],
  ["keyed_element", visitKeyedElement],
]);
