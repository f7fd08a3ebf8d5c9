import type { Summarise } from "../connector.js";
import type { Declaration, Outline } from "../outline/outline.js";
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

export interface JavaOutline extends Outline {
  /** Empty for the unnamed package. */
  readonly package: string;
}

interface Around extends Context {
  /** The top-level type, if this stands directly in its body. */
  readonly memberOf?: Declaration;
  /** A type here is made, extended or tested for, so that something of it is left at run time. */
  readonly atRunTime?: boolean;
}

type JavaWalk = Walk<JavaOutline, Around>;
type Visit = Visitor<JavaOutline, Around>;

export const links: ReadonlySet<string> = new Set(["field_access", "scoped_identifier", "scoped_type_identifier"]);

/** Valid Java that tree-sitter-java 0.23 rejects. */
export const grammarGaps: readonly GrammarGap[] = [
  // `import module java.base;`
  [/\bimport\s+module\s+[\w.]+\s*;/g, ""],
  // `case Shape.Circle(var r)`: the grammar takes only a simple name for a record pattern
  [/\.(?<=(?:\bcase|\binstanceof|[(,])\s*[\w.]+)(?=[\w.]*\((?:\)|\s*[\w.<>?[\]]+(?:\s+\w|\()))/g, "_"],
  // `case A _, B _ ->`
  [/\s+_(?=\s*,)(?<=\bcase\b[^:;]*)|\s+_(?=\s*(?:->|:))(?<=\bcase\b[^:;]*,[^:;]*)/g, ""],
  // `String @Nullable ... names`, `case final Circle c`
  [/@[\w.]+\s*(?=\.\.\.)|\bfinal\b(?<=\bcase\s+final)/g, ""],
];

/** Types, variables and methods hide only their own kind. */
const typeKey = (name: string): string => `type ${name}`;
const methodKey = (name: string): string => `${name}()`;

export async function summariser(): Promise<Summarise<JavaOutline>> {
  const grammar = await loadGrammar("java", grammarGaps);
  return ({ text }) => {
    const parsed = grammar.parse(text);
    const name = dottedName(parsed.root.childOfType("package_declaration")?.children.at(-2), links)?.join(".") ?? "";
    const outline = { ...emptyOutline(parsed), package: name };
    const { imports, references } = new Walk<JavaOutline, Around>(outline, visitors, typeKey).run(parsed.root, {
      scope: new Scope(),
    });
    // A lone method or variable is inherited, unless a static import could have brought it.
    const isImported = (name: string): boolean =>
      imports.some(({ from, binds }) => binds === name || (binds === "*" && /\.\p{Lu}/u.test(from)));
    return {
      ...outline,
      references: references.filter(
        ({ path, role }) => role === "type" || !/^\p{Ll}[^.]*$/u.test(path) || isImported(path),
      ),
    };
  };
}

const visitTypeName: Visit = (walk, node, context) => {
  const path = dottedName(node, links);
  if (!path) walk.visit(startOf(node, links), context);
  else if (path[0] !== "var")
    walk.refer(context, node, path, context.atRunTime ? "value" : "type", typeKey(path[0] ?? ""));
};

/** `a.b.c` or, with `last`, the call `a.b.c.last()`. Its first name may be a variable, a type or a package. */
function referToValue(walk: JavaWalk, node: SyntaxNode, context: Around, last: readonly string[] = []): void {
  const path = dottedName(node, links);
  const names = [...(path ?? []), ...last];
  if (!path) walk.visit(startOf(node, links), context);
  else if (names[0] !== "this") walk.refer(context, node, names, "value");
  // A field is bound as `this.name` too, which no parameter hides. An inherited one is bound as neither.
  else if (names.length > 2 && context.scope.find(`this.${names[1]}`, node.start))
    walk.refer(context, node, names.slice(1), "value", `this.${names[1]}`);
}

function namedType(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "generic_type") return namedType(node.children[0]);
  if (node?.type === "annotated_type") return namedType(node.children.at(-1));
  const path = dottedName(node, links);
  return path?.[0] === "var" ? undefined : path;
}

const kinds: ReadonlyMap<string, Declaration["kind"]> = new Map([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["interface_declaration", "interface"],
  ["annotation_type_declaration", "interface"],
  ["enum_declaration", "enum"],
]);

/** The context of a member's code. Directly in a top-level type, the member is noted and owns that code. */
function enterMember(walk: JavaWalk, name: SyntaxNode | undefined, whole: SyntaxNode, context: Around): Around {
  const { memberOf, scope, owner } = context;
  if (!memberOf || !name) return { scope, owner };
  if (!memberOf.members.some((member) => member.name === name.text)) memberOf.members.push(memberAt(name, whole));
  return { scope, owner: walk.ownerFor(memberOf.name, name.text) };
}

function bindType(scope: Scope, name: string): void {
  // `Inner.make()` is written like a variable's method.
  for (const key of [typeKey(name), name]) scope.bind(key);
}

const visitType: Visit = (walk, node, context) => {
  const name = node.child("name");
  if (!name) return walk.visitChildren(node, context);
  const declaration =
    context.owner === undefined ? walk.declare(name, node, kinds.get(node.type) ?? "class") : undefined;
  if (!declaration) bindType(context.scope, name.text);
  const owner = declaration ? walk.ownerFor(name.text) : enterMember(walk, name, node, context).owner;
  const head = { scope: new Scope(context.scope), owner };
  const body = { scope: new Scope(head.scope), owner, memberOf: declaration };
  for (const child of node.children) {
    if (["superclass", "super_interfaces", "extends_interfaces"].includes(child.type)) {
      const types = child.childOfType("type_list")?.children ?? child.children;
      declaration?.supertypes.push(...types.flatMap((type) => namedType(type)?.join(".") ?? []));
      walk.visit(child, { ...head, atRunTime: true });
    } else if (child.type === "modifiers") {
      declaration?.decorators.push(...child.children.flatMap((it) => namedType(it.child("name"))?.join(".") ?? []));
      walk.visit(child, { ...body, memberOf: undefined });
    } else if (child.field === "body") walk.visitChildren(child, body);
    else if (child.field === "parameters" || child.type === "permits") walk.visit(child, body);
    else if (child !== name) walk.visit(child, head);
  }
};

const visitMethod: Visit = (walk, node, context) => {
  const name = node.child("name");
  const isConstructor = node.type.endsWith("constructor_declaration");
  if (name && !isConstructor) context.scope.bind(methodKey(name.text));
  const { owner } = enterMember(walk, isConstructor ? undefined : name, node, context);
  walk.visitChildren(node, { scope: new Scope(context.scope), owner }, "name");
};

/** Fields, local variables, parameters, and all else that has a type and then a name. */
const visitVariables: Visit = (walk, node, context) => {
  const isField =
    ["field_declaration", "constant_declaration", "enum_constant"].includes(node.type) ||
    node.parent?.parent?.type === "record_declaration";
  const declarators = node.children.filter(({ type }) => type === "variable_declarator");
  const isPattern = node.type === "type_pattern" || node.type === "record_pattern_component";
  const type = namedType(node.child("type") ?? node.child("right") ?? (isPattern ? node.children.at(-2) : undefined));
  const names = (declarators.length > 0 ? declarators : [node]).map((each) =>
    isPattern ? each.childOfType("identifier") : each.child("name"),
  );
  const own = names.map((name) => enterMember(walk, isField ? name : undefined, node, context))[0] ?? context;
  for (const name of names.flatMap((each) => each ?? [])) {
    context.scope.bind(name.text, { type, from: isField ? 0 : name.start });
    if (isField) context.scope.bind(`this.${name.text}`, { type });
  }
  const inner = isPattern || node.type === "instanceof_expression" ? { ...own, atRunTime: true } : own;
  for (const child of node.children) if (!names.includes(child)) walk.visit(child, inner);
};

const visitCall: Visit = (walk, node, context) => {
  const [object, name] = [node.child("object"), node.child("name")];
  if (!name) return walk.visitChildren(node, context);
  if (object) referToValue(walk, object, context, [name.text]);
  else walk.refer(context, name, [name.text], "value", methodKey(name.text));
  if (name.text === "forName" && /^(?:java\.lang\.)?Class$/.test(object?.text ?? ""))
    noteLoadedClass(walk, node, context);
  walk.visitChildren(node, context, "object", "name");
};

function noteLoadedClass(walk: JavaWalk, call: SyntaxNode, { owner }: Around): void {
  const argument = call.child("arguments")?.children[1] ?? call;
  const from = /^"([\w.$]+)"$/.exec(argument.text)?.[1]?.replaceAll("$", ".");
  if (from) walk.outline.imports.push({ from, forms: ["dynamic"], optional: true, owner, ...argument.position });
  else walk.noteComputedImport(argument);
}

const visitMethodReference: Visit = (walk, node, context) => {
  const [object, last] = [node.children[0], node.children.at(-1)];
  if (object && last?.type === "identifier" && dottedName(object, links))
    referToValue(walk, object, context, [last.text]);
  else walk.visit(object, { ...context, atRunTime: true });
  walk.visit(node.childOfType("type_arguments"), context);
};

const visitLambda: Visit = (walk, node, context) => {
  const inner = { scope: new Scope(context.scope), owner: context.owner };
  const parameters = node.child("parameters");
  if (parameters?.type === "formal_parameters") walk.visit(parameters, inner);
  else for (const name of [parameters, ...(parameters?.children ?? [])]) inner.scope.bind(name?.text ?? "");
  walk.visit(node.child("body"), inner);
};

const visitImport: Visit = ({ outline }, node) => {
  const name = node.children.find(({ type }) => type.endsWith("identifier"));
  const path = dottedName(name, links);
  if (!name || !path) return;
  const binds = node.childOfType("asterisk") ? "*" : path.at(-1);
  outline.imports.push({ from: path.join("."), binds, forms: [], ...name.position });
};

const visitPackage: Visit = (walk, node, context) => {
  for (const child of node.children) if (child.type.endsWith("annotation")) walk.visit(child, context);
};

const visitAnnotation: Visit = (walk, node, context) => {
  const name = node.child("name");
  if (name) visitTypeName(walk, name, { ...context, atRunTime: true });
  walk.visit(node.child("arguments"), context);
};

const visitTypeParameter: Visit = (walk, node, context) => {
  context.scope.bind(typeKey(node.childOfType("type_identifier")?.text ?? ""));
  walk.visitChildren(node, context);
};

const block: Visit = (walk, node, { scope, owner }) => walk.visitChildren(node, { scope: new Scope(scope), owner });
const atRunTime: Visit = (walk, node, context) => walk.visitChildren(node, { ...context, atRunTime: true });
/** A label, or a constant of whichever enum is being switched on, is no name in scope. */
const withoutBareNames: Visit = (walk, node, context) => {
  for (const child of node.children) if (child.type !== "identifier") walk.visit(child, context);
};

const byVisitor: readonly (readonly [Visit, string])[] = [
  [visitTypeName, "type_identifier scoped_type_identifier"],
  [(walk, node, context) => referToValue(walk, node, context), "identifier field_access scoped_identifier"],
  [visitType, [...kinds.keys()].join(" ")],
  [visitMethod, "method_declaration constructor_declaration compact_constructor_declaration"],
  [visitMethod, "annotation_type_element_declaration"],
  [visitVariables, "field_declaration constant_declaration enum_constant local_variable_declaration resource"],
  [visitVariables, "formal_parameter spread_parameter catch_formal_parameter"],
  [visitVariables, "instanceof_expression type_pattern record_pattern_component"],
  [
    (walk, node, { scope, owner }) => visitVariables(walk, node, { scope: new Scope(scope), owner }),
    "enhanced_for_statement",
  ],
  [(walk, node, context) => walk.visitChildren(node, context, "name", "key"), "variable_declarator element_value_pair"],
  [visitCall, "method_invocation"],
  [visitMethodReference, "method_reference"],
  [visitLambda, "lambda_expression"],
  [visitImport, "import_declaration"],
  [visitAnnotation, "annotation marker_annotation"],
  [visitTypeParameter, "type_parameter"],
  [block, "block constructor_body class_body switch_block switch_rule for_statement catch_clause"],
  [block, "try_with_resources_statement"],
  [atRunTime, "object_creation_expression array_creation_expression cast_expression class_literal catch_type"],
  [(walk, node, context) => walk.visitChildren(node, { ...context, atRunTime: false }), "type_arguments"],
  [withoutBareNames, "labeled_statement break_statement continue_statement switch_label"],
  [visitPackage, "package_declaration"],
  [() => {}, "requires_module_directive exports_module_directive opens_module_directive"],
  [(walk, node, context) => walk.visitChildren(node, context, "name"), "module_declaration"],
];

const visitors: ReadonlyMap<string, Visit> = new Map(
  byVisitor.flatMap(([visitor, types]) => types.split(" ").map((type) => [type, visitor] as const)),
);
