import type { Declaration, Outline } from "../outline/outline.js";
import type { Context, Scope, Visitor, Walk } from "../outline/walk.js";
import type { GrammarGap, SyntaxNode } from "../tree-sitter.js";

export interface PythonOutline extends Outline {
  /** `__all__`, unless there is none or it is computed. */
  exported?: string[];
  /** It has a `__getattr__` or writes to `globals()`, so it may have names that its text does not show. */
  makesNames?: boolean;
}

export interface Around extends Context {
  /** Where a name that is bound here goes. */
  readonly place: "module" | "class" | "function";
  /** What a function or comprehension here can see, which leaves out the body of a class. */
  readonly closure: Scope;
  /** The top-level class that this code is part of, and whether it stands directly in its body. */
  readonly type?: Declaration;
  readonly inTypeBody?: boolean;
  readonly inAnnotation?: boolean;
  readonly typeChecking?: boolean;
  readonly optional?: boolean;
  /** Of the whole file: the names that `global` or `nonlocal` hands outwards, and what `__all__` is set to. */
  readonly file: { released: [Scope, string][]; exports: (string[] | undefined)[] };
}

export type PythonWalk = Walk<PythonOutline, Around>;
export type Visit = Visitor<PythonOutline, Around>;

export const links: ReadonlySet<string> = new Set(["attribute"]);

/** Valid Python that tree-sitter-python 0.25 rejects. */
export const grammarGaps: readonly GrammarGap[] = [
  // `class Box[T = int]`
  [/=(?<=\b(?:class|def|type)\s+\w+\[[^\n()]*=)(?=[^\n()=]*(?:=[^\n()=]*)*\]\s*[(:=])/g, ","],
  // `*args: *tuple[int, ...]`, `Shape[*(a, b)]`
  [/\*(?<=[:[,]\s*\*)(?=[\w.]*[[(])/g, ""],
  // A line inside brackets that is indented less than its block, after an operator or a dot
  [/\n(?<=(?:[.+\-*/%|&=<>]|\b(?:and|or|not|in|is|if|else))[ \t]*\n)/g, " "],
];

/** The text of a string with nothing computed in it. */
export function literalOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" || node.childOfType("interpolation")) return undefined;
  return node.childOfType("string_content")?.text ?? "";
}

/** The strings of `["a", "b"]`, `("a",)` or `"a"`. Nothing if any is computed. */
export function listedNames(node: SyntaxNode | undefined): string[] | undefined {
  const isList = node && ["list", "tuple", "expression_list"].includes(node.type);
  const items = isList ? node.children.filter(({ type }) => !/^[[\](),]$/.test(type)) : [node];
  const names = items.flatMap((item) => literalOf(item) ?? []);
  return names.length === items.length ? names : undefined;
}
