import type { SourceTest, TestsInSource } from "../../model/source-tests.js";
import type { SourceText } from "../connector.js";
import { arityOf, type Dialect, descendants, normalised, readBody, testAt, testsIn } from "../test-body.js";
import { loadGrammar, type SyntaxNode } from "../tree-sitter.js";
import { grammarGaps } from "./syntax/grammar-gaps.js";

/** Each `#[test]`, named by its path in a crate that is laid out as usual: `cart::tests::adds`. */
export async function readTests({ path, text }: Pick<SourceText, "path" | "text">): Promise<TestsInSource> {
  const servesTests = /(?:^|\/)test/.test(path);
  if (!servesTests && !/#\[[\w:]*\btest\b/.test(text)) return { tests: [] };
  const parsed = (await loadGrammar("rust", grammarGaps)).parse(text);
  const module =
    /(?:^|\/)src\/(?!bin\/)(.*?)(?:(?:^|\/)?\b(?:lib|main|mod))?\.rs$/.exec(path)?.[1]?.split("/").filter(Boolean) ??
    [];
  const tests: SourceTest[] = [];
  const pending = [{ block: parsed.root, module }];
  for (const { block, module } of pending) {
    const functions = block.children.filter(({ type }) => type === "function_item");
    const stepOf = dialect(functions);
    let attributes: string[] = [];
    for (const node of block.children) {
      const [name, body] = [node.child("name"), node.child("body")];
      const starting = (pattern: RegExp): string[] => attributes.filter((attribute) => pattern.test(attribute));
      if (name && body && node.type === "mod_item") pending.push({ block: body, module: [...module, name.text] });
      else if (name && starting(/^(?:\w+::)*test\b/).length > 0) {
        const facts = {
          name: [...module, name.text].join("::"),
          skipped: starting(/^ignore\b/).length > 0,
          skippedIf: starting(/^cfg\(|^cfg_attr\(.*\bignore\b/),
          assertions: starting(/^should_panic\b/).map((text) => ({
            kind: "assertion" as const,
            text,
            line: name.position.line,
          })),
        };
        tests.push(testAt(name, node, readBody(body, stepOf), facts));
      }
      attributes = node.type === "attribute_item" ? [...attributes, normalised(node.children[2] ?? node)] : [];
    }
  }
  const isFunction = ({ type }: SyntaxNode): boolean => type === "function_item";
  const helpers = servesTests ? descendants(parsed.root, isFunction).filter(isFunction) : [];
  return testsIn(
    parsed,
    tests.sort((a, b) => a.line - b.line),
    helpers,
    dialect(helpers),
  );
}

/** A macro's arguments are only tokens, and the comma in `pair::<A, B>()` parts none. */
function messageOf({ children }: SyntaxNode, arity: number = Infinity): SyntaxNode[] {
  let [commas, depth] = [0, 0];
  const start = children.findIndex(({ type, text }, at) => {
    if (/^<+$/.test(text) && (depth > 0 || children[at - 1]?.text === "::")) depth += text.length;
    if (/^>+$/.test(text)) depth = Math.max(0, depth - text.length);
    if (text === "," && depth === 0) commas++;
    return commas >= arity && type.endsWith("string_literal");
  });
  return start < 0 ? [] : children.slice(start, -1);
}

function dialect(functions: readonly SyntaxNode[]): Dialect {
  const helpers = new Map(functions.map((node) => [node.child("name")?.text, node.child("body")]));
  return (node) => {
    if (node.type === "call_expression") {
      const body = helpers.get(node.child("function")?.text);
      return body ? { kind: "helper", body } : { kind: "call" };
    }
    // Some tests are there only to be compiled.
    if (node.type === "let_declaration" && node.child("type")) return { kind: "call" };
    if (node.type !== "macro_invocation") return undefined;
    const [name = "", tokens = node] = [node.child("macro")?.text, node.children.at(-1)];
    if (/^(?:debug_)?assert/.test(name))
      return { kind: "assertion", compared: [tokens], text: normalised(node, messageOf(tokens, arityOf(name))) };
    if (/^(?:panic|unreachable)$/.test(name)) return { kind: "assertion", compared: [], text: "panic!()" };
    const isOnlyText = !descendants(tokens).some(({ type }) => type === "identifier");
    return /^e?print/.test(name) && isOnlyText ? undefined : { kind: "call" };
  };
}
