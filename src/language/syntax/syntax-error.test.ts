import { expect, test } from "vitest";
import { ddd, diagnosticAtMark, intent } from "../language.fixture.js";

test.each([
  [`requirement A { type ▸UseCase }`, 'syntax-error: Expected ":", but found "UseCase".'],
  [`requirement A { type: UseCase ▸oops\n title: "t" }`, 'syntax-error: Expected ":" after "oops".'],
  [
    `enum A {}\ntestCase T verifies A {}\n▸?`,
    'syntax-error: Expected a declaration such as "requirement" or "testCase", but found "?".',
  ],
  [`testCase T verifies A { covers▸: [a] }`, 'syntax-error: "covers" takes no colon. Remove it.'],
  [`testCase T ▸{}`, 'syntax-error: Expected "verifies", but found "{".'],
  [`testCase T ▸verify A {}`, 'syntax-error: Expected "verifies", but found "verify".'],
  [`requirement A ▸parnet B {}`, 'syntax-error: Expected "parent" or "{", but found "parnet". Did you mean "parent"?'],
  [
    `solution S for A { ▸entitle [a] }`,
    'syntax-error: Expected "entitles" or "}", but found "entitle". Did you mean "entitles"?',
  ],
  [`requirement ▸A`, 'syntax-error: Expected "parent" or "{", but found the end of the file.'],
  [`requirement A▸\u200b {}`, 'syntax-error: Expected "parent" or "{", but found the invisible character U+200B.'],
  [`requirement A { priority: 1▸.5 }`, expect.stringContaining('but found "."')],
  [`requirement A ▸Parent B {}`, 'keyword-case: Keywords are case-sensitive: write "parent", not "Parent".'],
  [`requirement A { title: ▸“t” }`, expect.stringMatching(/^wrong-quotes: “ is a curly quote/)],
  [`requirement A { title: "it’s▸” }`, expect.stringMatching(/^wrong-quotes: ” is a curly quote/)],
  [`requirement A { title: ▸'t' }`, expect.stringMatching(/^wrong-quotes: This is a single quote/)],
  [
    `requirement A { title: ▸"t }\nrequirement B { title: "u" }`,
    'unclosed: This string is never closed. Add the missing ".',
  ],
  [`requirement A {} ▸/* note`, "unclosed: This comment is never closed. Add the missing */."],
  [`requirement A ▸{\n  title: "t"\nrequirement B {}`, "unclosed: This brace is never closed. Add the missing }."],
  [`system S {\n  context C ▸{\n    aggregate A {}\n}`, "unclosed: This brace is never closed. Add the missing }."],
  [`${"ui A { ".repeat(100)}ui B ▸{`, "nested-too-deep: Nesting here is deeper than the limit of 100 levels."],
])("in a model, %s", async (marked, expected) => {
  expect(await diagnosticAtMark(ddd, marked)).toEqual(expected);
});

test.each([
  ["▸Concern A {}", /^keyword-case: .*"concern"/],
  ["concern A { ▸scop s { a } }", /^syntax-error: Expected "use", .* but found "scop". Did you mean "scope"\?$/],
  ["concern A { constraint c { a must_not ▸depend b } }", /^syntax-error: Expected "depend_on" or "reference", but/],
  ["concern A { constraint c { a ▸MUST_NOT depend_on b } }", /^keyword-case: .*"must_not"/],
  ["concern A { constraint c { a ▸must not depend on b } }", /^syntax-error: Expected .*"must_not".* but found "must"/],
  ["concern A { constraint c { ▸Only a accesses b } }", /^keyword-case: .*"only"/],
  [
    "concern A { constraint c { a must_not reference b ▸transitively } }",
    /^syntax-error: .*only follow "must_not depend_on"/,
  ],
  [
    "concern A { constraint c { *Error ▸within [a] must_implement Error } }",
    /^syntax-error: "within" belongs in a scope/,
  ],
  ["concern A { constraint c { a must_not reference b ▸within [c] } }", /^syntax-error: "within" belongs in a scope/],
  ["concern A { scope s { [a ▸b] } }", /^syntax-error: Expected .*"," or "\]", but found "b".$/],
  ["concern A { scope s { [▸features/cart] } }", /^syntax-error: .*features.cart.*"features\/cart\/\*\*"/],
  [
    "concern A { apply P(a: ▸5x) to X }",
    /^syntax-error: Expected a whole number, a duration such as 30s, a string or "code"/,
  ],
  ["pattern P { step S ▸`a }", /^unclosed: This backtick/],
  [`concern A { scope s { ${"[".repeat(98)}▸[`, /^nested-too-deep/],
])("in an intent file, %s", async (marked, expected) => {
  expect(await diagnosticAtMark(intent, marked)).toMatch(expected);
});

test("brackets may nest up to the limit", async () => {
  expect((await intent(`concern A { scope s { ${"[".repeat(98)}a${"]".repeat(98)} } }`)).diagnostics).toEqual([]);
});

const placesIn = async (built) => (await built).diagnostics.map(({ location }) => location.line);

test("a model reports each line that has a syntax error, and none that only follows one", async () => {
  const text = `requirement A {
      type UseCase
      title: "t"
      priority 2
    }
    testCase T {}
    testCase U {}
    solution S for A { entitles [
      a b,
      c,
      d ] }
    requirment US-2 { type: UseCase title: "t" }
    requirement B parent Gone { type: UseCase title: "t" }
    context C { tset "x" verifies TC-1 {} }`;
  expect(await placesIn(ddd(text))).toEqual([2, 4, 6, 7, 9, 12, 14]);
});

test("so do concerns", async () => {
  const text = `concern A {
      scope s { [a b] }
      constraint c {
        a must_not depend b
        a must_be acyclic
        b must_be cyclic
      }
    }
    concern B { apply P(a 1) to X }`;
  expect(await placesIn(intent(text))).toEqual([2, 4, 6, 9]);
});
