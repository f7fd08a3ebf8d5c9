import type { Position } from "../../../model/code-index.js";
import { Agenda } from "../../agenda.js";
import type { Grammar, SyntaxNode } from "../../tree-sitter.js";
import { primitives } from "../prelude.js";
import type { Member, Role, Summary } from "../summary.js";
import type { Path } from "./paths.js";

/** What surrounds a node. */
export interface Context {
  readonly scope: number;
  /** What a declaration here is: a module's item, a member of a type or trait, or local to some code. */
  readonly place: "module" | "members" | "code";
  /** The file or inline module, which `#![cfg(test)]` can mark. */
  readonly module: { test?: boolean };
  readonly members?: Member[];
  readonly owner?: number;
  readonly selfType?: Path;
  readonly generics: readonly string[];
  /** Those of the innermost declaration, by name. */
  readonly variables: Map<string, Variable[]>;
  readonly test?: boolean;
  /** Inside a macro that may do anything with its tokens, so that they are evidence of no `impl` and no fault. */
  readonly quoted?: boolean;
  /** Inside a macro whose tokens are not Rust that can be parsed, so that its variables are unknown. */
  readonly opaque?: boolean;
  readonly macroDepth: number;
}

/** It is visible between these offsets. */
export interface Variable {
  readonly start: number;
  readonly end: number;
  /** Its type, where that is written down. */
  readonly type?: Path;
}

export interface Attribute {
  readonly at: SyntaxNode;
  /** `derive`, `tokio::main`. */
  readonly name: string;
  /** The parts of `name(a, b)`. */
  readonly parts: readonly (readonly SyntaxNode[])[];
  /** The string of `name = "…"`. */
  readonly value?: string;
  /** It applies only in some builds, through `cfg_attr`. */
  readonly conditional: boolean;
  /** It applies only when tests are built. */
  readonly test: boolean;
}

export type Visitor = (walk: Walk, node: SyntaxNode, context: Context, attributes: readonly Attribute[]) => void;

/** One pass over a file's tree, in the order of the text. */
export class Walk {
  /** Names that are being declared, and so refer to nothing. */
  readonly declaredNames = new Set<SyntaxNode>();
  private readonly agenda = new Agenda();

  constructor(
    readonly summary: Summary,
    readonly grammar: Grammar,
    readonly includeTests: boolean,
    private readonly visitor: Visitor,
  ) {}

  run(): void {
    this.agenda.run();
  }

  visit(node: SyntaxNode | undefined, context: Context, attributes: readonly Attribute[] = []): void {
    if (node) this.agenda.add(() => this.visitor(this, node, context, attributes));
  }

  isLeftOut({ test }: Context): boolean {
    return test === true && !this.includeTests;
  }

  openScope({ scope }: Context): number {
    return this.summary.scopes.push({ parent: scope }) - 1;
  }

  noteGeneratedItems({ scope, place }: Context): void {
    const written = this.summary.scopes[scope];
    if (written && place === "module") written.expandsMacros = true;
  }

  /** Notes a path, unless it begins with a generic parameter or is no more than a primitive type. */
  refer(context: Context, at: { readonly position: Position }, written: Path | undefined, role: Role): void {
    const [first = "", ...rest] = written ?? [];
    if (!written || this.isLeftOut(context) || (role !== "macro" && context.generics.includes(first))) return;
    if (rest.length === 0 && (/^(?:|_|[Ss]elf|super|crate)$/.test(first) || (role === "type" && primitives.has(first))))
      return;
    const path = first === "Self" ? context.selfType?.concat(rest) : written;
    const { scope, owner, opaque } = context;
    if (path) this.summary.references.push({ path: path.join("::"), role, ...at.position, scope, owner, opaque });
  }

  variableAt({ variables }: Context, name: string, { start: offset }: SyntaxNode): Variable | undefined {
    return variables.get(name)?.findLast(({ start, end }) => start <= offset && offset < end);
  }

  /** `value.member`, if the value is `self` or a variable whose type is written down. */
  referToMember(context: Context, value: SyntaxNode, member: SyntaxNode, name: string): void {
    const type = value.type === "self" ? context.selfType : this.variableAt(context, value.text, value)?.type;
    if (type) this.refer(context, member, [...type, name], "member");
  }
}
