import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { AstUtils, GrammarAST } from "langium";
import { describe, expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { dddGrammar } from "../../editor/src/grammars/ddd.js";
import { intentGrammar } from "../../editor/src/grammars/intent.js";
import { DddGrammar, IntentGrammar } from "../../generated/langium/grammar.js";
import { repository } from "../support/sandbox.js";

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => structuredClone([dddGrammar, intentGrammar].find((it) => it.scopeName === scope)),
});
const ddd = await registry.loadGrammar("source.ddd");
const intent = await registry.loadGrammar("source.intent");

/** The text of each token whose innermost scope starts so. */
function scoped(grammar, text, scope) {
  let state = textmate.INITIAL;
  const found = text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => new RegExp(`^(?:${scope})`).test(scopes.at(-1)))
      .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
  });
  expect(state.depth, "something is left open").toBe(1);
  return found;
}

const keywords = (grammar, text) => scoped(grammar, text, "keyword|storage|support").join(" ");

function keywordsOfParser(grammar) {
  const values = AstUtils.streamAst(grammar)
    .filter(GrammarAST.isKeyword)
    .map(({ value }) => value);
  return values.filter((value) => /^\w/.test(value)).toSet();
}

function unhighlighted(parser, grammar, text) {
  const shown = new Set(keywords(grammar, text).split(/\s+/));
  return [...keywordsOfParser(parser)].filter((word) => !shown.has(word)).sort();
}

const shop = (path) => readFileSync(join(repository, "examples/shop", path), "utf8");

describe(".ddd", () => {
  test("every keyword of the parser is highlighted where it is one", () => {
    const rest = `valueobject V {} domainService D {} event E repository R workflow W view X api A deployable d {}
      test e2e "pays" against d as {} {}  proof { stale after 1 day  stale after 9 days }
      attributes { a: 1 }  test "t" file "f"  manual "m" valid for 9 days`;
    // The parser names these two, but they are a property and a variable.
    expect(unhighlighted(DddGrammar(), ddd, shop("model.ddd") + shop("release.ddd") + rest)).toEqual([
      "platform",
      "ui",
    ]);
  });

  test("a hyphenated id is one token, whatever it is made of", () => {
    const text = "requirement test-in-007 parent for-US-1 { priority: 12 }\ntestCase Prüfung-1 verifies 要求-2 {}";
    expect(scoped(ddd, text, "entity.name")).toEqual(["test-in-007", "Prüfung-1"]);
    expect(scoped(ddd, text, "variable.other$")).toEqual(["for-US-1", "要求-2"]);
    expect(scoped(ddd, text, "constant")).toEqual(["12"]);
    expect(keywords(ddd, text)).toBe("requirement parent testCase verifies");
  });

  test("a keyword that is a name, a field or part of one is not highlighted", () => {
    const text = `deployable api { context: string  testing  spec-sheet  critical_path }
      covers [ api, Sales.view.test,
        event, code "src/a.ts" ]`;
    expect(keywords(ddd, text)).toBe("deployable covers code");
  });

  test("a string spans lines, and hides keywords, comments and escaped quotes", () => {
    const text = 'title: "one \\" // requirement A\n two /* \\\\" type: UserStory // "\nsolution S';
    expect(scoped(ddd, text, "string|constant.character").join("")).toBe('"one \\" // requirement A two /* \\\\"');
    expect(scoped(ddd, text, "constant.language|comment|storage")).toEqual(["UserStory", '// "', "solution"]);
  });

  test("a template of a full application model ends where it does, through nested holes", () => {
    const text = 'label: `it"s \\` {pick("`", `in {x}`)} }\nrequirement B`  /* test "a"\n */ requirement A';
    expect(scoped(ddd, text, "storage|entity")).toEqual(["requirement", "A"]);
  });
});

describe(".intent", () => {
  test("every keyword of the parser is highlighted where it is one", () => {
    const rest = `use A.b  a must_not depend_on optional b except package "pg" transitively ignoring types
      a must_not reference b  a must_depend_on b  a must_be acyclic  a must_be independent  with { x: 1 }
      pattern P(name: string) {}
      for each f in workspace "*" { f must_be accessed_through tagged "a"  f must_be acyclic by module as written }
      decorated "A" must_be named "B"  a must_be reachable from b  a must_have dependents > 1 in dependency "dev"
      a must_have dependencies < 1 in license "MIT"  a must_have links == 1 in imported "type"
      severity warning  severity error  includeTests true  includeTests false  allow a -> b until "2027-01-01"`;
    const library = readFileSync(join(repository, "tla/Retry.intent"), "utf8");
    const text = shop("intent/layering.intent") + shop("intent/resilient-payments.intent") + library + rest;
    expect(unhighlighted(IntentGrammar(), intent, text)).toEqual([]);
  });

  test("folders named after keywords are names", () => {
    const text = `layer layer { [scope, pattern, use-cases, optional, within, features.only.count, apply*] }
      pattern must_not depend_on scope
      use must_only depend_on to-do`;
    expect(keywords(intent, text)).toBe("layer must_not depend_on must_only depend_on");
    expect(scoped(intent, text, "entity.name|string.regexp")).toEqual(["layer", "apply*"]);
  });

  test("durations and numbers are told from names that start with a digit", () => {
    expect(scoped(intent, "(a: 30s, b: 250ms, c: 3) [3d, 2-factor, v2]", "constant")).toEqual(["30s", "250ms", "3"]);
  });

  test("a formula is TLA+ up to its backtick, where a backslash escapes nothing", () => {
    const text = 'invariant A `x \\in {"a // b"} /\\\n  IF y \\* it"s a note` step B `"x \\` reachable C `TRUE`';
    expect(scoped(intent, text, "entity.name")).toEqual(["A", "B", "C"]);
    expect(scoped(intent, text, "keyword")).toEqual(["\\in", "/\\", "IF", "\\"]);
    expect(scoped(intent, text, "comment|string.quoted.double")).toEqual(['"a // b"', '\\* it"s a note']);
  });

  test("a backtick in a reason or a comment starts no formula", () => {
    expect(keywords(intent, 'decided because { "a `\n b" } // `\nlayers exhaustive')).toBe(
      "decided because layers exhaustive",
    );
  });
});
