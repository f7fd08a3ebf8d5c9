import type { SyntaxNode } from "../../tree-sitter.js";
import { has, marksTestCode, noteAttribute, readAttributes } from "./attributes.js";
import { type Declared, declareItem } from "./declarations.js";
import { isCapitalised, isName, nameOf, pathAmong } from "./paths.js";
import type { Attribute, Context, Walk } from "./walk.js";

type Tokens = readonly SyntaxNode[];

/** A body is parsed again for each macro that it lies in, so past this depth it is only read as tokens. */
const deepestParsed = 12;

const itemKinds: ReadonlyMap<string, Declared["kind"]> = new Map([
  ["struct", "struct"],
  ["enum", "enum"],
  ["trait", "trait"],
  ["type", "type"],
  ["fn", "fn"],
  ["const", "const"],
  ["static", "const"],
] as const);
const itemWords = new Set([...itemKinds.keys(), "mod", "impl", "use", "extern", "union", "macro_rules"]);
const bindingWords = new Set(["|", "=>", "let", "for", "fn", "if", "struct", "enum"]);

/**
 * Macros are not expanded, but most hold plain Rust: items, as in `cfg_net! { pub mod tcp; }`, or expressions.
 * Such a body is parsed as what it holds. Any other stays a token tree.
 */
export function visitMacroBody(walk: Walk, body: SyntaxNode, outer: Context): void {
  const context = { ...outer, macroDepth: outer.macroDepth + 1 };
  const parse = (before: string, after: string): SyntaxNode | undefined => {
    if (context.macroDepth > deepestParsed) return undefined;
    const inside = { source: body.source, start: body.start + 1, end: Math.max(body.start + 1, body.end - 1) };
    const { root, syntaxError } = walk.grammar.parsePart(inside, before, after);
    return syntaxError ? undefined : root;
  };
  if (outer.place !== "code") {
    walk.noteGeneratedItems(outer);
    const items = holdsAny(body, itemWords) ? parse("", "\n;") : undefined;
    walk.visit(items ?? body, { ...context, opaque: items ? undefined : true });
  } else if (outer.opaque || !holdsAny(body, bindingWords)) {
    // Without a variable of its own, a body reads the same unparsed.
    walk.visit(body, { ...context, quoted: true });
  } else {
    const code = isBraced(body) ? parse("{", "}") : parse("[", "];");
    walk.visit(code ?? body, { ...context, quoted: true, opaque: code ? undefined : true });
  }
}

/** The bodies of macros within it are left for their own turn. */
function holdsAny(body: SyntaxNode, words: ReadonlySet<string>): boolean {
  const groups = [body];
  for (const { children } of groups) {
    for (const [index, token] of children.entries()) {
      if (token.type !== "token_tree") {
        if (words.has(token.type === "identifier" ? token.text : token.type)) return true;
      } else if (!opensMacroBody(children, index)) groups.push(token);
    }
  }
  return false;
}

function opensMacroBody(tokens: Tokens, index: number): boolean {
  return tokens[index]?.type === "token_tree" && tokens[index - 1]?.type === "!" && isName(tokens[index - 2]);
}

function opensAttribute(tokens: Tokens, index: number): boolean {
  return tokens[index]?.type === "#" && tokens[index + 1]?.children[0]?.type === "[";
}

function isBraced(token: SyntaxNode | undefined): boolean {
  return token?.type === "token_tree" && token.children[0]?.type === "{";
}

/** Finds what can be told from a row of tokens: those of a macro's own syntax, or of code that did not parse. */
export function visitTokens(walk: Walk, { type, children }: SyntaxNode, outer: Context): void {
  const tokens = type === "ERROR" ? children : children.slice(type === "token_tree" ? 1 : 2, -1);
  const opensScope = outer.place === "code" && tokens.some(({ type }) => type === "use");
  const around = opensScope ? { ...outer, scope: walk.openScope(outer) } : outer;
  for (let start = 0; start < tokens.length; ) {
    const attributes: Attribute[] = [];
    for (; opensAttribute(tokens, start); start += 2) {
      attributes.push(...readAttributes(tokens[start + 1]?.children.slice(1, -1) ?? []));
    }
    const end = endOfStatement(tokens, start);
    const context = attributes.some(marksTestCode) ? { ...around, test: true } : around;
    visitStatement(walk, tokens.slice(start, end), context, attributes);
    start = end;
  }
}

/** Just past a `;` or a group in braces, or at an attribute. That is as far as an attribute is taken to reach. */
function endOfStatement(tokens: Tokens, start: number): number {
  const isUse = tokens.slice(start, start + 3).some(({ type }) => type === "use");
  for (let index = start; index < tokens.length; index++) {
    const type = tokens[index]?.type;
    if (type === ";" || (!isUse && (type === "," || isBraced(tokens[index])) && !continues(tokens, start, index)))
      return index + 1;
    if (index > start && opensAttribute(tokens, index)) return index;
  }
  return tokens.length;
}

/** A comma does not end an item, as in `static A: Map<K, V> = …`. */
function continues(tokens: Tokens, start: number, index: number): boolean {
  return tokens[index]?.type === "," && tokens.slice(start, start + 3).some(({ type }) => itemKinds.has(type));
}

function visitStatement(walk: Walk, tokens: Tokens, outer: Context, attributes: readonly Attribute[]): void {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) return;
  // An import and a module are plain Rust wherever they stand.
  const isPlain = tokens.slice(0, 3).some(({ text }) => /^(?:use|mod|extern)$/.test(text));
  if (isPlain && outer.macroDepth > 0 && (last.type === ";" || !outer.quoted)) {
    const { root, syntaxError } = walk.grammar.parsePart({ source: first.source, start: first.start, end: last.end });
    if (!syntaxError) {
      walk.visit(root.children[0], outer, attributes);
      return;
    }
  }
  const [, bang, name] = tokens;
  if (first.text === "macro_rules" && bang?.type === "!" && last.type === "token_tree") {
    // One that another macro defines is out of the grammar's sight, yet other crates import it by name.
    const isExported = isName(name) && has(attributes, "macro_export") && !walk.isLeftOut(outer);
    const inside = isExported
      ? declareItem(walk, outer, attributes, { kind: "macro", name, last, public: true })
      : outer;
    // The left side of each rule is syntax to match, and not code.
    const bodies = last.children.filter((_, index) => last.children[index - 1]?.type === "=>");
    for (const body of bodies) walk.visit(body, { ...inside, place: "code", quoted: true, opaque: true });
    return;
  }
  const declared = outer.place === "code" || walk.isLeftOut(outer) ? undefined : itemAmong(tokens, last);
  const context: Context = declared ? { ...declareItem(walk, outer, attributes, declared), place: "code" } : outer;
  for (const attribute of attributes) noteAttribute(walk, context, attribute);
  for (const [index, token] of tokens.entries()) {
    // A branch of `cfg_if! { if #[cfg(unix)] { … } else { … } }` holds items, as a macro's body does.
    const isBranch = context.place !== "code" && isBraced(token) && (index === 0 || tokens[index - 1]?.text === "else");
    if (isBranch || opensMacroBody(tokens, index)) visitMacroBody(walk, token, context);
    else if (token.children.length > 0) {
      const isVisibility = tokens[index - 1]?.type === "pub";
      if (!isVisibility) walk.visit(token, token.type === "token_tree" ? { ...context, place: "code" } : context);
    } else if (token !== declared?.name) notePathAt(walk, tokens, index, context);
  }
}

/** The name that a statement declares when the rest is a macro's own syntax: `bitflags! { struct Mode: u8 { … } }`. */
function itemAmong(tokens: Tokens, last: SyntaxNode): Declared | undefined {
  for (const [index, { type }] of tokens.entries()) {
    const kind = tokens[index - 1]?.type === "'" || tokens[index - 1]?.type === "*" ? undefined : itemKinds.get(type);
    const name = tokens[index + (/^(?:ref|mut)$/.test(tokens[index + 1]?.text ?? "") ? 2 : 1)];
    if (kind && isName(name)) return { kind, name, last, public: tokens[0]?.type === "pub" };
  }
  return undefined;
}

const declaringWords = new Set(["enum", "fn", "let", "mod", "static", "struct", "trait", "type"]);

function notePathAt(walk: Walk, tokens: Tokens, index: number, context: Context): void {
  const { path, end = 0 } = pathAmong(tokens, index) ?? {};
  const [token, next, afterNext] = [tokens[index], tokens[end], tokens[end + 1]];
  if (!path || !token) return;
  const [name = ""] = path;
  if (opensMacroBody(tokens, end + 1)) walk.refer(context, token, path, "macro");
  else if (path.length > 1) walk.refer(context, token, path, "value");
  else if (name === "self" || walk.variableAt(context, name, token)) {
    if (next?.type === "." && isName(afterNext)) walk.referToMember(context, token, afterNext, nameOf(afterNext));
  } else if (next?.type !== ":" && !declaringWords.has(tokens[index - 1]?.type ?? "")) {
    // Where variables are unknown, only a call is sure to name a function. `name = 1` is a macro's named argument.
    const isCalled = next?.type === "::" || (next?.children[0] ?? next)?.type === "(";
    const isItem = isCapitalised(name) || (context.opaque ? isCalled : next?.type !== "=");
    if (isItem) walk.refer(context, token, path, "value");
  }
}
