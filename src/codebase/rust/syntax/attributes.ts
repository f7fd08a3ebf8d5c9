import { limits } from "../../../model/limits.js";
import type { SyntaxNode } from "../../tree-sitter.js";
import { builtInDerives } from "../prelude.js";
import { isCapitalised, pathAmong } from "./paths.js";
import type { Attribute, Context, Walk } from "./walk.js";

type Tokens = readonly SyntaxNode[];

/** What the inside of one `#[…]` says, with `cfg_attr(…)` and `unsafe(…)` opened. */
export function readAttributes(inside: Tokens): Attribute[] {
  const attributes: Attribute[] = [];
  const pending = [{ tokens: inside.flatMap(tokensOfPath), conditional: false, test: false }];
  for (const { tokens, conditional, test } of pending) {
    const [at] = tokens;
    if (!at) continue;
    const { path, end } = pathAmong(tokens, 0) ?? { path: [at.text], end: 1 };
    const name = path.join("::");
    const parts = partsOf(tokens[end]);
    if (name === "cfg_attr") {
      const onlyInTests = test || holdsOnlyInTests(parts[0] ?? []);
      for (const part of parts.slice(1)) pending.push({ tokens: part, conditional: true, test: onlyInTests });
    } else if (name === "unsafe") {
      for (const part of parts) pending.push({ tokens: part, conditional, test });
    } else attributes.push({ at, name, parts, value: stringAssigned(tokens.slice(end))?.text, conditional, test });
  }
  return attributes;
}

function tokensOfPath(node: SyntaxNode): SyntaxNode[] {
  return node.type === "scoped_identifier" ? node.children.flatMap(tokensOfPath) : [node];
}

/** What lies between the commas of a group in brackets. */
function partsOf(group: SyntaxNode | undefined): SyntaxNode[][] {
  const parts: SyntaxNode[][] = [[]];
  for (const token of group?.type === "token_tree" ? group.children.slice(1, -1) : []) {
    if (token.type === ",") parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

/** The content of `= "…"`, and the offset at which it starts. */
function stringAssigned([sign, literal]: Tokens): { text: string; start: number } | undefined {
  if (sign?.type !== "=" || !literal?.type.endsWith("string_literal")) return undefined;
  const { text, start } = literal;
  const content = text.indexOf('"') + 1;
  return { text: text.slice(content, text.lastIndexOf('"')), start: start + content };
}

export function has(attributes: readonly Attribute[], wanted: string): boolean {
  return attributes.some(({ name }) => name === wanted);
}

const testMacros = /(?:^|::)(?:test|bench|rstest|test_case|quickcheck|wasm_bindgen_test)$/;

export function marksTestCode({ name, parts: [condition = []], conditional }: Attribute): boolean {
  return name === "cfg" ? !conditional && holdsOnlyInTests(condition) : testMacros.test(name);
}

/** `all(test, unix)` does; `any(test, feature = "mock")` and `not(test)` do not. */
function holdsOnlyInTests([word, group]: Tokens, depth: number = 0): boolean {
  if (!group) return word?.text === "test" || word?.text === "doctest";
  if (depth > limits.nesting) return false;
  const parts = partsOf(group).map((part) => holdsOnlyInTests(part, depth + 1));
  return parts.includes(true) && (word?.text === "all" || (word?.text === "any" && !parts.includes(false)));
}

/** Attributes of the compiler and its tools. They name no code, and declare none. */
const inert = new Set(
  `allow automatically_derived cfg cold default deny deprecated doc expect export_name feature forbid global_allocator
  ignore inline link link_name link_section macro_export macro_use must_use no_link no_main no_mangle no_std
  non_exhaustive panic_handler path proc_macro proc_macro_attribute proc_macro_derive recursion_limit repr should_panic
  target_feature test track_caller used warn`.split(/\s+/),
);

function isInert({ name }: Attribute): boolean {
  return inert.has(name) || /^(?:clippy|diagnostic|rustfmt|rust_analyzer)::/.test(name);
}

/** `#[derive(Builder)]` and `#[automock]` declare items beside the one that they are on. */
export function mayGenerateItems(attribute: Attribute): boolean {
  const { name, parts } = attribute;
  return name === "derive" ? parts.some(([first]) => !builtInDerives.has(first?.text ?? "")) : !isInert(attribute);
}

/** `#[tokio::main]`, each name in `#[derive(…)]`, and the paths among other attributes' arguments. */
export function noteAttribute(walk: Walk, context: Context, attribute: Attribute): void {
  const { at, name, parts, test } = attribute;
  if (isInert(attribute) || (test && !walk.includeTests)) return;
  if (name === "derive") {
    for (const part of parts) walk.refer(context, part[0] ?? at, pathAmong(part, 0)?.path, "derive");
    return;
  }
  walk.refer(context, at, name.split("::"), "attribute");
  const rows = [...parts];
  for (const tokens of rows) {
    for (const [index, token] of tokens.entries()) {
      for (const inner of partsOf(token)) rows.push(inner);
      const { path = [] } = pathAmong(tokens, index) ?? {};
      if (path.length > 1) walk.refer(context, token, path, "value");
    }
    if (quotingAttributes.has(name)) noteQuotedPaths(walk, context, tokens);
  }
}

/** These give the paths of functions and types as strings, under these keys. */
const quotingAttributes: ReadonlySet<string> = new Set(["serde", "serde_as", "schemars"]);
const quotingKeys = /^(?:(?:\w+_)?(?:with|as)|default|skip_serializing_if|getter|(?:try_)?from|into|remote)$/;

function noteQuotedPaths(walk: Walk, context: Context, [key, ...rest]: Tokens): void {
  const quoted = stringAssigned(rest);
  if (!key || !quoted || !quotingKeys.test(key.text)) return;
  for (const { 0: written, index } of quoted.text.matchAll(
    /(?<![\w'])(?:::)?[\p{L}_][\p{L}\d_]*(?:::[\p{L}\d_]+)*/gu,
  )) {
    const at = { position: key.source.lines.positionAt(quoted.start + index) };
    const path = written.split("::");
    // `with` names a module that has these two functions.
    const functions =
      key.text === "with" && !isCapitalised(path.at(-1) ?? "") ? [["serialize"], ["deserialize"]] : [[]];
    for (const name of functions) walk.refer(context, at, [...path, ...name], "value");
  }
}
