import type { SyntaxNode } from "../../tree-sitter.js";

/** `a::b::C`. An empty first segment stands for a leading `::`. */
export type Path = readonly string[];

const nameTypes: ReadonlySet<string> = new Set(
  "identifier type_identifier primitive_type self super crate default union gen".split(" "),
);
/** In a macro's body, the grammar takes these for names. */
const keywords: ReadonlySet<string> = new Set("_ dyn else extern in move ref yield".split(" "));

/** In NFC, and without `r#`. */
export function nameOf({ text }: SyntaxNode): string {
  return /^\w*$/.test(text) ? text : text.replace(/^r#|^\$(?=crate$)/, "").normalize();
}

export function isName(node: SyntaxNode | undefined): node is SyntaxNode {
  if (node?.type === "metavariable") return node.text === "$crate";
  return node !== undefined && nameTypes.has(node.type) && !keywords.has(node.text);
}

/**
 * The path that a node is, if it is one. Type arguments are passed over, so `Vec::<u8>::new` is `Vec::new`.
 * `onOther` is given those, and the `<T as Store>` of a path that begins so.
 */
export function pathOf(node: SyntaxNode | undefined, onOther?: (other: SyntaxNode) => void): Path | undefined {
  const reversed: string[] = [];
  for (let part = node; part; ) {
    if (part.children.length === 0 && isName(part)) return [nameOf(part), ...reversed.reverse()];
    const isScoped = part.type.startsWith("scoped_");
    if (!isScoped && !part.type.startsWith("generic_type")) {
      if (part !== node) onOther?.(part);
      return undefined;
    }
    const field = isScoped ? "path" : "type";
    for (const child of part.children) {
      // A name without text was put there to get past a gap in the grammar.
      if (child.field === "name" && child.text !== "") reversed.push(nameOf(child));
      else if (child.field !== field && child.children.length > 0) onOther?.(child);
    }
    part = part.child(field);
  }
  return reversed.length > 0 ? ["", ...reversed.reverse()] : undefined;
}

/** The path that begins at one of a row of tokens, and the place just past it. */
export function pathAmong(tokens: readonly SyntaxNode[], start: number): { path: Path; end: number } | undefined {
  if (!beginsPath(tokens, start)) return undefined;
  const path = tokens[start]?.type === "::" ? [""] : [];
  let end = start;
  for (let index = start + path.length, token = tokens[index]; isName(token); token = tokens[index]) {
    path.push(nameOf(token));
    end = index + 1;
    const separator =
      tokens[end]?.type === "::" && tokens[end + 1]?.type === "<" ? pastArguments(tokens, end + 1) : end;
    if (tokens[separator]?.type !== "::") break;
    index = separator + 1;
  }
  return end > start ? { path, end } : undefined;
}

const angles: Readonly<Record<string, number>> = { "<": 1, "<<": 2, ">": -1, ">>": -2 };

function pastArguments(tokens: readonly SyntaxNode[], open: number): number {
  let index = open;
  for (let depth = 0; index < tokens.length && tokens[index]?.type !== ";"; index++) {
    depth += angles[tokens[index]?.type ?? ""] ?? 0;
    if (depth <= 0) break;
  }
  return index + 1;
}

/** Rather than a field, a lifetime, a macro's variable or the rest of a longer path. */
function beginsPath(tokens: readonly SyntaxNode[], index: number): boolean {
  const [before, token] = [tokens[index - 1], tokens[index]];
  if (token?.type !== "::") {
    return before?.text === "$" ? token?.type === "crate" : ![".", "::", "#", "'"].includes(before?.type ?? "");
  }
  // These continue a path: `<T as Store>::open`, and in a macro's rules `$type::new` and `$($path)::*::new`.
  const continues = before?.end === token.start && /[\w>*)\]}]$/.test(before.text);
  return !continues && before?.type !== "metavariable" && !(before?.type === "identifier" && isName(before));
}

/** Rust's naming convention tells a type, a variant or a constant from a variable, a function or a module. */
export function isCapitalised(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}
