import type { SourceTest, TestsInSource } from "../../model/source-tests.js";
import type { SourceText } from "../connector.js";
import { dottedName } from "../outline/walk.js";
import {
  arityOf,
  type Body,
  type Dialect,
  descendants,
  itemsOf,
  normalised,
  readBody,
  testAt,
  testsIn,
} from "../test-body.js";
import { loadGrammar, type SyntaxNode } from "../tree-sitter.js";
import { grammarGaps, links } from "./syntax.js";

/** Each `Test` function and each `t.Run` in it, named as `go test` names them: `TestPay/by_card`. */
export async function readTests({ text }: Pick<SourceText, "text">): Promise<TestsInSource> {
  const parsed = (await loadGrammar("go", grammarGaps)).parse(text);
  const declared = parsed.root.children.filter(({ type }) => type === "function_declaration");
  const functions = new Map(declared.map((node) => [node.child("name")?.text ?? "", node]));
  const constraints =
    text.slice(0, parsed.root.childOfType("package_clause")?.start).match(/^\/\/go:build .*\S/gm) ?? [];
  const tests: SourceTest[] = [];
  for (const [name, node] of functions) {
    if (!/^Test(?!\p{Ll})/u.test(name) || !/\*\s*(?:\w+\.)?T\b/.test(node.child("parameters")?.text ?? "")) continue;
    const stepOf = dialect(functions, testersIn(node));
    const pending = [
      { name, at: node.child("name") ?? node, whole: node, templated: false, outer: undefined as Body | undefined },
    ];
    for (const { name, at, whole, templated, outer } of pending) {
      const body = whole.child("body");
      const subtests = body ? descendants(body, isSubtest).filter(isSubtest) : [];
      // A subtest that is skipped does not skip the test around it.
      const isInSubtest = (step: SyntaxNode): boolean =>
        subtests.some(({ start, end }) => start <= step.start && step.end <= end);
      const read = readBody(body, (each) =>
        stepOf(each)?.kind === "skip" && isInSubtest(each) ? undefined : stepOf(each),
      );
      // A subtest with a computed name is driven by the tables around it.
      const rows = templated ? outer?.assertions.filter(({ kind }) => kind === "row") : [];
      const test = testAt(at, whole, read, {
        name,
        ...(templated && { templated }),
        skipped: outer?.skipped,
        skippedIf: outer?.skippedIf ?? constraints.map((line) => `not ${line}`),
        assertions: rows,
      });
      tests.push(test);
      for (const call of subtests) {
        const [title = call, run = call] = itemsOf(call.child("arguments"));
        const isLiteral = title.type.endsWith("string_literal");
        const own = isLiteral
          ? title.text.slice(1, -1).replace(/\s/g, "_")
          : `\${${normalised(title).replace(/[{}]/g, "")}}`;
        pending.push({
          name: `${name}/${own}`,
          at: title,
          whole: run,
          templated: templated || !isLiteral,
          outer: test,
        });
      }
    }
  }
  return testsIn(
    parsed,
    tests.sort((a, b) => a.line - b.line),
    [...declared, ...parsed.root.children.filter(({ type }) => type === "method_declaration")],
    dialect(functions, testersIn(parsed.root)),
  );
}

function calleeOf(node: SyntaxNode): string[] {
  return node.type === "call_expression" ? (dottedName(node.child("function"), links) ?? [""]) : [];
}

function isSubtest(node: SyntaxNode): boolean {
  const [title, run, more] = calleeOf(node)[1] === "Run" ? itemsOf(node.child("arguments")) : [];
  return (
    !!title && !more && run?.type === "func_literal" && /\*\s*(?:\w+\.)?T\b/.test(run.child("parameters")?.text ?? "")
  );
}

/** The names that a `*testing.T` goes by: `t`, and any that this test gives one. */
function testersIn({ text }: SyntaxNode): ReadonlySet<string> {
  return new Set(["t", "tb", ...Array.from(text.matchAll(/(\w+)\s+\*\s*testing\.T\b/g), ([, name = ""]) => name)]);
}

function dialect(functions: ReadonlyMap<string, SyntaxNode>, testers: ReadonlySet<string>): Dialect {
  const methodOfTester = (node: SyntaxNode): string => {
    const [receiver = "", method = ""] = calleeOf(node);
    return testers.has(receiver) ? method : "";
  };
  const fails = (node: SyntaxNode): boolean => /^(?:Errorf?|Fatalf?|Fail|FailNow)$/.test(methodOfTester(node));
  const failureOf = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
    node?.type === "if_statement"
      ? node
          .child("consequence")
          ?.childOfType("statement_list")
          ?.children.flatMap(({ children }) => children)
          .find(fails)
      : undefined;
  return (node) => {
    // Go's assertion is an `if` that reports a failure. The words of the report are no part of it.
    if (failureOf(node)) {
      const compared = [node.child("initializer"), node.child("condition")].flatMap((part) => part ?? []);
      return {
        kind: "assertion",
        compared,
        text: `if ${compared.map((part) => normalised(part)).join("; ")}`,
        goesOn: true,
      };
    }
    if (node.type === "composite_literal" && /^(?:\[|map\[)[\s\S]*\bstruct\b/.test(node.child("type")?.text ?? ""))
      return { kind: "rows", rows: itemsOf(node.child("body")) };
    const [first, second] = calleeOf(node);
    if (first === undefined || isSubtest(node) || /^fmt\.Print/.test(`${first}.${second}`)) return undefined;
    if (fails(node))
      return failureOf(node.parent?.parent?.parent?.parent)
        ? undefined
        : { kind: "assertion", compared: [], text: "t.Fail()" };
    if (/^Skip(?:f|Now)?$/.test(methodOfTester(node))) return { kind: "skip" };
    if (/^(?:Logf?|Helper|Parallel|Attr)$/.test(methodOfTester(node))) return undefined;
    if (second && /^(?:assert|require)$/.test(first)) {
      const values = itemsOf(node.child("arguments")).filter(({ text }) => !testers.has(text));
      // `Equalf` is `Equal` with a format for its message.
      const name = second.replace(/(?<!O)f$/, "");
      const text = normalised(node, values.slice(arityOf(name) ?? Infinity)).replace(second, name);
      return { kind: "assertion", compared: second.startsWith("Fail") ? [] : values, text };
    }
    const body = second === undefined ? functions.get(first)?.child("body") : undefined;
    return body ? { kind: "helper", body } : { kind: "call" };
  };
}
