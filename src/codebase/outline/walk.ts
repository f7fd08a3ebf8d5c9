import type { CodeSymbol } from "../../model/code-index.js";
import { appendTo } from "../../model/collections.js";
import { Agenda } from "../agenda.js";
import type { Parsed, SyntaxNode } from "../tree-sitter.js";
import type { Declaration, Member, Outline, Role } from "./outline.js";

/** What a local name stands for. With none of the optional fields, it only hides what lies further out. */
export interface Binding {
  /** The offset from which it is visible. By default it is so in all of its scope. */
  readonly from?: number;
  /** A variable's type, where that is written down. */
  readonly type?: readonly string[];
  /** The place in `imports` of the import that binds it. */
  readonly imported?: number;
}

export class Scope {
  private names?: Map<string, Binding[]>;

  constructor(readonly parent?: Scope) {}

  bind(name: string, binding: Binding = {}): void {
    this.names ??= new Map();
    appendTo(this.names, name, binding);
  }

  /** Leaves the name to the scopes around this one, as Python's `global` does. */
  release(name: string): void {
    this.names?.delete(name);
  }

  /** The bindings of the nearest scope in which the name is visible at this offset. */
  find(name: string, offset: number): Binding[] | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const visible = scope.names?.get(name)?.filter(({ from = 0 }) => from <= offset);
      if (visible?.length) return visible;
    }
    return undefined;
  }
}

/** What surrounds a node. A language adds what else it needs. */
export interface Context {
  readonly scope: Scope;
  readonly owner?: number;
}

export type Visitor<Result extends Outline, Around extends Context> = (
  walk: Walk<Result, Around>,
  node: SyntaxNode,
  context: Around,
) => void;

interface Mention {
  readonly context: Context;
  readonly at: SyntaxNode;
  readonly path: readonly string[];
  readonly role: Role;
  readonly key: string;
}

export function emptyOutline({ syntaxError }: Parsed): Outline {
  return { declarations: [], imports: [], references: [], owners: [], blindSpots: syntaxError ? [syntaxError] : [] };
}

/** One pass over a file's tree. A node with no visitor of its own is looked into. */
export class Walk<Result extends Outline, Around extends Context> {
  private readonly agenda = new Agenda();
  private readonly mentions: Mention[] = [];

  constructor(
    readonly outline: Result,
    private readonly visitors: ReadonlyMap<string, Visitor<Result, Around>>,
    /** The key under which a type is bound, in a language that keeps types apart from variables. */
    private readonly typeKey: (name: string) => string = (name) => name,
  ) {}

  /** `settle` runs when every name is bound, before any is looked up. */
  run(root: SyntaxNode, context: Around, settle?: () => void): Result {
    this.visit(root, context);
    this.agenda.run();
    settle?.();
    this.noteReferences();
    return this.outline;
  }

  visit(node: SyntaxNode | undefined, context: Around): void {
    if (!node) return;
    const visitor = this.visitors.get(node.type);
    if (visitor) this.agenda.add(() => visitor(this, node, context));
    else if (node.children.length > 0) this.agenda.add(() => this.visitChildren(node, context));
  }

  /** All but those in the given fields. */
  visitChildren(node: SyntaxNode, context: Around, ...skipped: string[]): void {
    for (const child of node.children) if (!child.field || !skipped.includes(child.field)) this.visit(child, context);
  }

  declare(name: SyntaxNode, whole: SyntaxNode, kind: CodeSymbol["kind"]): Declaration {
    const declaration = { ...memberAt(name, whole), kind, members: [], supertypes: [], decorators: [] };
    this.outline.declarations.push(declaration);
    return declaration;
  }

  ownerFor(symbol: string, member?: string): number {
    return this.outline.owners.push({ symbol, member }) - 1;
  }

  /** Notes a dotted name. It is dropped if a local name turns out to hide `key`. */
  refer(context: Context, at: SyntaxNode, path: readonly string[], role: Role, key: string = path[0] ?? ""): void {
    this.mentions.push({ context, at, path, role, key });
  }

  noteComputedImport({ position, text }: SyntaxNode): void {
    this.outline.blindSpots.push({ kind: "computed-import", ...position, detail: text.slice(0, 80) });
  }

  private noteReferences(): void {
    const seen = new Set<string>();
    const note = ({ context: { owner }, at }: Mention, path: string, role: Role, boundBy?: number[]): void => {
      const key = `${owner} ${role} ${path} ${boundBy ?? ""}`;
      if (!seen.has(key)) this.outline.references.push({ path, role, ...at.position, owner, boundBy });
      seen.add(key);
    };
    for (const mention of this.mentions.sort((a, b) => a.at.start - b.at.start)) {
      const { context, at, path, role, key } = mention;
      const bindings = context.scope.find(key, at.start);
      const imports = importsAmong(bindings);
      if (!bindings || imports) note(mention, path.join("."), role, imports);
      const type = path.length > 1 ? bindings?.findLast((binding) => binding.type)?.type : undefined;
      if (!type) continue;
      const ofType = context.scope.find(this.typeKey(type[0] ?? ""), at.start);
      if (!ofType || importsAmong(ofType))
        note(mention, `${type.join(".")}.${path[1]}`, "member", importsAmong(ofType));
    }
  }
}

function importsAmong(bindings: readonly Binding[] | undefined): number[] | undefined {
  return bindings?.some(({ imported }) => imported !== undefined)
    ? bindings.flatMap(({ imported }) => imported ?? [])
    : undefined;
}

export function memberAt(name: SyntaxNode, whole: SyntaxNode): Member {
  return { name: name.text, ...name.position, endLine: whole.endLine };
}

/** The parts of `a.b.c`, where `links` are the types of node that join two parts. Nothing if it is no plain name. */
export function dottedName(node: SyntaxNode | undefined, links: ReadonlySet<string>): string[] | undefined {
  const parts: string[] = [];
  let first = node;
  for (; first && links.has(first.type); first = first.children[0]) parts.push(first.children.at(-1)?.text ?? "");
  return first && (first.type === "this" || first.type.endsWith("identifier"))
    ? [first.text, ...parts.reverse()]
    : undefined;
}

/** What `a.b.c` or `f().b.c` begins with. */
export function startOf(node: SyntaxNode, links: ReadonlySet<string>): SyntaxNode | undefined {
  let first: SyntaxNode | undefined = node;
  while (first && links.has(first.type)) first = first.children[0];
  return first;
}
