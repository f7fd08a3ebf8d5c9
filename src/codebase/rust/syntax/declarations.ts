import type { SyntaxNode } from "../../tree-sitter.js";
import type { Member, Owner, WrittenItem, WrittenModule } from "../summary.js";
import { has } from "./attributes.js";
import { nameOf, type Path, pathAmong, pathOf } from "./paths.js";
import type { Attribute, Context, Walk } from "./walk.js";

/** By node type. A field is only ever a member. */
const kinds: ReadonlyMap<string, WrittenItem["kind"] | "field"> = new Map([
  ["struct_item", "struct"],
  ["union_item", "struct"],
  ["enum_item", "enum"],
  ["trait_item", "trait"],
  ["type_item", "type"],
  ["associated_type", "type"],
  ["function_item", "fn"],
  ["function_signature_item", "fn"],
  ["const_item", "const"],
  ["static_item", "const"],
  ["macro_definition", "macro"],
  ["field_declaration", "field"],
  ["enum_variant", "field"],
] as const);

export function isDeclaration({ type }: SyntaxNode): boolean {
  return kinds.has(type) || type === "impl_item" || type === "mod_item";
}

export function isImport({ type }: SyntaxNode): boolean {
  return type === "use_declaration" || type === "extern_crate_declaration";
}

/** Notes a declaration, and returns the context of what is inside it. */
export function declare(walk: Walk, node: SyntaxNode, outer: Context, attributes: readonly Attribute[]): Context {
  const parameters = node.child("type_parameters")?.children.flatMap((each) => each.child("name")?.text ?? []) ?? [];
  const context: Context = { ...outer, variables: new Map(), generics: outer.generics.concat(parameters) };
  if (node.type === "impl_item") return declareImpl(walk, node, context);
  const name = node.child("name");
  if (!name) return context;
  if (node.type === "mod_item") return declareModule(walk, node, name, context, attributes);

  const kind = kinds.get(node.type) ?? "field";
  const aliasOf = kind === "type" ? namedType(node.child("type"), context)?.join("::") : undefined;
  const inside = declareItem(walk, context, attributes, { kind, name, last: node, public: isPublic(node), aliasOf });
  for (const bound of (kind === "trait" && node.child("bounds")?.children) || []) {
    const trait = pathOf(bound)?.join("::");
    if (trait) walk.summary.impls.push({ scope: context.scope, type: nameOf(name), trait, members: [] });
  }
  return inside;
}

/** An item or a member, whether it was parsed or only made out among a macro's tokens. */
export interface Declared extends Pick<WrittenItem, "public" | "aliasOf"> {
  readonly kind: WrittenItem["kind"] | "field";
  readonly name: SyntaxNode;
  /** The node that it ends with. */
  readonly last: SyntaxNode;
}

export function declareItem(
  walk: Walk,
  context: Context,
  attributes: readonly Attribute[],
  declared: Declared,
): Context {
  const { items, impls } = walk.summary;
  const { kind, aliasOf } = declared;
  const { scope } = context;
  const name = nameOf(declared.name);
  const named: Member = { name, ...declared.name.position, endLine: declared.last.endLine };
  if (context.place === "members") return declareMember(walk, context, named);
  if (kind === "field" || name === "_") return { ...context, place: "code" };

  const members: Member[] = [];
  const exported = kind === "macro" ? has(attributes, "macro_export") : declared.public;
  const paths = attributes.flatMap(({ name, parts }) =>
    name === "derive" ? parts.flatMap((part) => pathAmong(part, 0)?.path.join("::") ?? []) : name,
  );
  items.push({
    ...named,
    kind,
    scope,
    public: exported,
    members,
    aliasOf,
    attributes: paths.length > 0 ? paths : undefined,
  });
  for (const { name: attribute, parts } of attributes.filter(({ name }) => name.startsWith("proc_macro"))) {
    const called = (attribute === "proc_macro_derive" && parts[0]?.[0]?.text) || name;
    items.push({ ...named, name: called, kind: "macro", scope, public: true, members });
  }
  const owner = ownerWithin(walk, context, { scope, name });
  if (kind !== "struct" && kind !== "enum" && kind !== "trait") return { ...context, place: "code", owner };

  const derives = attributes.filter(({ name, test }) => name === "derive" && (!test || walk.includeTests));
  for (const part of derives.flatMap(({ parts }) => parts)) {
    const trait = pathAmong(part, 0)?.path.join("::");
    if (trait) impls.push({ scope, type: name, trait, members: [] });
  }
  return { ...context, place: "members", members, owner, selfType: [name] };
}

function declareMember({ summary: { owners } }: Walk, context: Context, member: Member): Context {
  context.members?.push(member);
  const parent = context.owner === undefined ? undefined : owners[context.owner];
  // The members of a type that is local to a function are still that function's code.
  const ownsItself = parent !== undefined && parent.member === undefined && parent.name === context.selfType?.at(-1);
  const owner = ownsItself ? owners.push({ ...parent, member: member.name }) - 1 : context.owner;
  return { ...context, place: "code", members: undefined, owner };
}

function declareImpl(walk: Walk, node: SyntaxNode, context: Context): Context {
  const selfType = namedType(pastReferences(node.child("type")), context);
  const members: Member[] = [];
  const inside: Context = { ...context, place: "members", members, selfType };
  if (!selfType || context.quoted) return inside;
  // `impl !Send for T` and `impl Trait for &T` do not make `T` implement anything.
  const holds = !node.childOfType("!") && pathOf(node.child("type")) !== undefined;
  const trait = holds ? pathOf(node.child("trait"))?.join("::") : undefined;
  const { scope } = context;
  const type = selfType.join("::");
  walk.summary.impls.push({ scope, type, trait, members });
  return { ...inside, owner: ownerWithin(walk, context, { scope, name: selfType.at(-1) ?? type, type }) };
}

/** The path of a type, unless it is a generic parameter or has no name. */
export function namedType(type: SyntaxNode | undefined, { generics, selfType }: Context): Path | undefined {
  const path = pathOf(type);
  if (path?.join() === "Self") return selfType;
  return path && !generics.includes(path[0] ?? "") ? path : undefined;
}

/** The `Store` of `&'a mut dyn Store + Send`. */
export function pastReferences(type: SyntaxNode | undefined): SyntaxNode | undefined {
  let inner = type;
  while (inner && /^(?:reference|dynamic|abstract|bounded)_type$/.test(inner.type)) {
    inner = inner.child("type") ?? inner.child("trait") ?? inner.children[0];
  }
  return inner;
}

function declareModule(
  walk: Walk,
  node: SyntaxNode,
  name: SyntaxNode,
  context: Context,
  attributes: readonly Attribute[],
): Context {
  const isInline = node.child("body") !== undefined;
  if (context.quoted && !isInline) return context;
  const body = isInline ? walk.openScope(context) : undefined;
  const placements = attributes.filter((attribute) => attribute.name === "path");
  const usual = placements.every(({ conditional }) => conditional) ? [null] : [];
  const module: WrittenModule = {
    name: nameOf(name),
    ...name.position,
    scope: context.scope,
    test: context.test,
    public: isPublic(node),
    body,
    paths: [...placements.flatMap(({ value }) => value ?? []), ...usual],
    sharesMacros: has(attributes, "macro_use"),
  };
  walk.summary.modules.push(module);
  return body === undefined ? context : { ...context, scope: body, place: "module", module };
}

/** Flattens a `use`: `a::{self, b as c, d::*}` is `a`, `a::b as c` and `a::d::*`. An `extern crate` is one import. */
export function noteImports(walk: Walk, node: SyntaxNode, context: Context, attributes: readonly Attribute[]): void {
  const { scope, owner, quoted, opaque } = context;
  const common = { scope, owner, public: isPublic(node), quoted: quoted || opaque };
  const add = (at: SyntaxNode, path: Path, name: string | undefined, more?: object): void => {
    walk.summary.imports.push({ ...common, ...at.position, path: path.join("::"), name: name ?? "_", ...more });
  };
  const crate = node.child("name");
  if (crate) {
    const macros = attributes.find(({ name }) => name === "macro_use")?.parts.flatMap(([name]) => name?.text ?? []);
    add(crate, [nameOf(crate)], nameOf(node.child("alias") ?? crate), { externCrate: true, macros });
  }
  const pending: [prefix: Path, clause: SyntaxNode | undefined][] = [[[], node.child("argument")]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [prefix, clause] = next;
    if (clause?.type === "use_list") for (const inner of clause.children.toReversed()) pending.push([prefix, inner]);
    else if (clause?.type === "scoped_use_list") {
      const outer = clause.child("path") ? pathOf(clause.child("path")) : [""];
      if (outer) pending.push([[...prefix, ...outer], clause.child("list")]);
    } else if (clause?.type === "use_wildcard") {
      const outer = clause.children.length > 2 ? pathOf(clause.children[0]) : [];
      if (outer) add(clause.children.at(-1) ?? clause, [...prefix, ...outer], "*");
    } else {
      const alias = clause?.child("alias");
      const target = alias ? clause?.child("path") : clause;
      const own = pathOf(target);
      if (!target || !own) continue;
      const path = [...prefix, ...own].filter((name, index) => index === 0 || name !== "self");
      add(target.child("name") ?? target, path, alias ? nameOf(alias) : path.at(-1));
    }
  }
}

function ownerWithin({ summary }: Walk, context: Context, owner: Owner): number {
  return context.owner ?? summary.owners.push(owner) - 1;
}

/** `pub(crate)` and the like count: the compiler has already refused any use from too far away. */
function isPublic(node: SyntaxNode): boolean {
  const visibility = node.childOfType("visibility_modifier");
  return visibility !== undefined && !visibility.childOfType("self");
}
