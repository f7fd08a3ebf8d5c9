import type { BlindSpot, ImportForm } from "../../../model/code-index.js";
import { type TS, ts } from "../compiler.js";
import type { ModuleRequest, Name, RequestKind, Role } from "../summary.js";
import type { ParsedFile } from "./parse.js";
import { type Alias, Scope, type Subject } from "./scope.js";

export interface Mention {
  readonly role: Role;
  readonly subject: Subject;
  /** A node, or an offset in the text. */
  readonly at: TS.Node | number;
  readonly typeOnly: boolean;
  /** The name that an `import` declares. */
  readonly declares?: Alias;
}

export interface DraftExport {
  readonly name: string;
  readonly origin: Subject;
  readonly at: TS.Node;
  readonly typeOnly: boolean;
}

/** Deals with one kind of node, and visits whichever of its children it has not dealt with. */
export type Visitor<Node extends TS.Node> = (walk: Walk, node: Node, scope: Scope) => void;
export type Visitors = { readonly [Kind in keyof typeof TS.SyntaxKind]?: Visitor<never> };

const madeRequire = /\b(?:const|let|var)\s+([\w$]+)(?::\s*[\w.]+)?\s*=\s*[\w$.]*createRequire\(/g;

/**
 * One pass over a syntax tree, noting declarations and mentions. Names are looked up only afterwards, so hoisting
 * needs no care and the order is free: the pass keeps its own stack, and no depth of nesting overflows it.
 */
export class Walk {
  readonly fileScope: Scope;
  readonly mentions: Mention[] = [];
  readonly requests: ModuleRequest[] = [];
  readonly exports: DraftExport[] = [];
  readonly blindSpots: BlindSpot[] = [];
  /** What may be `require` here. The text tells, since a call may be met before the declaration. */
  readonly requireNames = new Set(["require"]);
  /** The scopes that declare a `require` which is the real one. */
  readonly realRequires = new Set<Scope>();
  private readonly firstCompound = ts.SyntaxKind.FirstNode;
  private readonly identifier = ts.SyntaxKind.Identifier;
  private readonly nodes: TS.Node[] = [];
  private readonly scopes: Scope[] = [];
  private readonly postponed: (() => void)[] = [];

  constructor(
    readonly file: ParsedFile,
    readonly includeTests: boolean,
  ) {
    this.fileScope = new Scope(undefined, "function", file.tree.isDeclarationFile);
    this.fileScope.exportPrefix = "";
    const { text } = file.tree;
    for (const [, name = ""] of text.includes("createRequire") ? text.matchAll(madeRequire) : [])
      this.requireNames.add(name);
  }

  run(visitorsByKind: readonly (Visitor<never> | undefined)[]): void {
    this.visitChildren(this.file.tree, this.fileScope);
    for (let node = this.nodes.pop(); node; node = this.nodes.pop()) {
      const scope = this.scopes.pop() as Scope;
      const visitor = visitorsByKind[node.kind];
      if (visitor) visitor(this, node as never, scope);
      else this.visitChildren(node, scope);
    }
    for (const step of this.postponed) step();
  }

  visit(node: TS.Node | undefined, scope: Scope): void {
    // A keyword, a literal or a mark names nothing and holds nothing.
    if (!node || (node.kind < this.firstCompound && node.kind !== this.identifier)) return;
    this.nodes.push(node);
    this.scopes.push(scope);
  }

  visitAll(nodes: readonly TS.Node[] | undefined, scope: Scope): void {
    if (nodes) for (const node of nodes) this.visit(node, scope);
  }

  /** All but the identifier that names the node itself: any identifier that is visited is a use. */
  visitChildren(node: TS.Node, scope: Scope): void {
    const { name } = node as TS.NamedDeclaration;
    ts.forEachChild(node, (child) => {
      if (child !== name || child.kind !== this.identifier) this.visit(child, scope);
    });
  }

  /** For what depends on whether a name is shadowed. It may not visit anything. */
  onceDeclared(step: () => void): void {
    this.postponed.push(step);
  }

  mention(role: Role, subject: Subject, at: TS.Node | number, typeOnly: boolean, declares?: Alias): void {
    this.mentions.push({ role, subject, at, typeOnly, declares });
  }

  /** Notes that a module is asked for, and returns its name. */
  request(kind: RequestKind, specifier: string, at: TS.Node | number, forms?: readonly ImportForm[]): Name {
    const { line, column } = this.file.positionOf(at);
    this.requests.push({ kind, specifier, line, column, forms });
    return { root: kind, head: specifier, path: [], alias: undefined };
  }
}
