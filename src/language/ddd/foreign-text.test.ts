import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ddd, diagnosticAtMark, fullModel, services } from "../language.fixture.js";
import { templateEnd } from "./foreign-text.js";

describe("a full application model", async () => {
  const { model, diagnostics } = await ddd(fullModel);

  test("loads with its requirements", () => {
    expect(diagnostics).toEqual([]);
    expect(model.requirements.map(({ id }) => id)).toEqual(["US-001", "AC-001", "Audit"]);
  });

  test("keeps each test, with its suite and tier", () => {
    expect(model.tests.map(({ suite, name, tier, testCase }) => `${suite} | ${name} | ${tier} | ${testCase}`)).toEqual([
      "Money | adds up | unit | TC-001",
      "Order | stays open when declined | unit | TC-001",
      "Order | is unlinked | unit | undefined",
      "Pricing | quotes | unit | Logged",
      "Checkout (integration) | pays across aggregates | unit | TC-002",
      "Card | cards are accounts | unit | TC-002",
      "Shop e2e | pays for a basket | api | TC-002",
      "Shop e2e | clicks through | ui | TC-002",
      "Shop e2e | shows the basket | ui | TC-001",
    ]);
  });

  test("names its code, and takes no field for a declaration", () => {
    expect(model.elements.map(({ kind, name }) => `${kind} ${name.replace("Sales.Checkout.", "~")}`)).toEqual([
      "valueobject Money",
      "subdomain Sales",
      "context Sales.Checkout",
      "event ~Paid",
      "aggregate ~Account",
      "aggregate ~Card",
      "aggregate ~Order",
      "operation ~Order.settle",
      "operation ~Order.pay",
      "repository ~Orders",
      "repository ~Cards",
      "view ~Unpaid",
      "workflow ~refund",
      "operation ~Pricing.quote",
      "api Public",
      "deployable api",
      "deployable webApp",
    ]);
    expect(model.deployables).toEqual([
      { name: "api", slug: "api", platform: "node" },
      { name: "webApp", slug: "web_app", platform: "react" },
    ]);
  });
});

const fieldNames = Object.keys(services.ddd.parser.Lexer.definition).filter(
  (word) => /^[a-z]/.test(word) && !["test", "operation", "for", "as"].includes(word),
);

test.each(fieldNames)("%s may name a field or parameter, and end an expression", async (word) => {
  const members = [
    "operation run() {}",
    'test "t" {}',
    "event E {}",
    "create { }",
    "other: List<int> event F {}",
    "entity Line { }",
  ];
  const ends = ["invariant a >", "derived d: int =", "derived d: int = a ??", "invariant", "invariant a when"];
  const leads = [`${word}: string`, `${word}: string?`, ...ends.map((end) => `${end} ${word}`)];
  for (const lead of leads) {
    const body = members.map((member) => `${lead}\n${member}`).join("\n");
    const { model, diagnostics } = await ddd(
      `context C { aggregate A { ${body} operation go(${word}: int) { ${word} := 1 } } }`,
    );
    expect(diagnostics, lead).toEqual([]);
    expect(
      model.elements.map(({ name }) => name),
      lead,
    ).toEqual(["C", "C.A", "C.A.run", "C.A.E", "C.A.F", "C.A.go"]);
    expect(
      model.tests.map(({ suite }) => suite),
      lead,
    ).toEqual(["A"]);
  }
});

test.each(fieldNames)("%s may name a parameter at a file's root, or a deployable", async (word) => {
  const { model, diagnostics } = await ddd(`
    component Card(first: int, ${word}: int) { }
    function pick(${word}: int): int = ready ? ${word} : ${word}
    requirement Login { type: UseCase title: "t" }
    deployable ${word} { platform: node }`);
  expect(diagnostics).toEqual([]);
  expect([model.requirements[0].id, ...model.elements.map(({ name }) => name)]).toEqual(["Login", word]);
});

test.each([
  ["plain }", true],
  ["\\` \\{", true],
  ['{"`}"}', true],
  ["{f(`{a}`)}", true],
  ['{f(a, "}")}', true],
  ['{n, plural, one {"} other {`}}', true],
  ["{X { a: 1, b: `}` }}", true],
  ["{open", false],
  ['{"open}', false],
])("the template `%s` ends at its last backtick: %s", (inner, ends) => {
  expect(templateEnd(`\`${inner}\` rest`, 0)).toBe(ends ? inner.length + 2 : undefined);
});

test.each([
  [`▸requirment US-1 { type: UseCase title: "t" }`, /^lost-declaration: .*Did you mean "requirement"\?$/],
  [`▸requirment Login {}`, /^lost-declaration: .*Did you mean "requirement"\?$/],
  [`▸Requirement US-1 {}`, /^keyword-case: .*write "requirement"/],
  [`▸testcase TC-1 verifies US-1 {}`, /^keyword-case: .*write "testCase"/],
  [`story ▸US-1 { type: UseCase title: "t" }`, /^lost-declaration: This reads like a requirement.*requirement ID/],
  [`context C { ▸tset "x" verifies TC-1 {} }`, /^lost-declaration: .*Did you mean "test"\?$/],
  [`context C { ▸tset "x" {} }`, /^lost-declaration: .*Did you mean "test"\?$/],
  [`context C { it "x" ▸verifies TC-1 {} }`, /^lost-declaration: This reads like a test/],
  [`context C { ▸agregate A { test "x" {} } }`, /^lost-declaration: .*Did you mean "aggregate"\?$/],
  [`context C { ▸Aggregate A { test "x" {} } }`, /^keyword-case/],
  [`context C { entity A { ▸test "x" {} } }`, /^lost-declaration: .*block that is not read/],
  [`▸imprt "./a.ddd"`, /^lost-declaration: .*Did you mean "import"\?$/],
  [`include ▸"./a.ddd"`, /^lost-declaration: This reads like an import/],
  [`system S { import ▸"./a.ddd" }`, /^lost-declaration: This reads like an import/],
  [`ui Web ▸{ page A {}`, /^unclosed: This brace/],
  ["function f() = ▸`a {b`", /^unclosed: This backtick/],
  [`▸req R2 { title: "t" }`, /^lost-declaration: .*Did you mean "requirement"\?$/],
  [`story R2 ▸{ title: "t" priority: 1 }`, /^lost-declaration: This reads like a requirement/],
  [`▸story US-1`, /^syntax-error: Expected a declaration/],
  [`▸TODO refunds`, /^syntax-error: Expected a declaration/],
  [`▸this is not a model`, /^syntax-error: Expected a declaration/],
  [`enum A {}\n▸check the sums later\nand tell finance\nenum B {}`, /^syntax-error: Expected a declaration/],
  [`▸some words requirement A { type: UseCase title: "t" }`, /^syntax-error: Expected a declaration/],
  [`system S { ▸import markdown "a.md" }`, /^lost-declaration: This reads like an import/],
  [`enum A {} ▸}`, /^syntax-error/],
  [`▸<<<<<<< HEAD\nrequirement A { type: UseCase title: "t" }`, /^syntax-error/],
])("%s is not passed over", async (marked, expected) => {
  expect(await diagnosticAtMark(ddd, marked)).toMatch(expected);
});

test.each([
  'layout Main { title: "Shop" header: Top }',
  "abstract aggregate A {}",
  "function f(a: int): int =\na + 1",
  "function f(\na: int,\nb: int\n): int = a\n  + b",
  "ui Web\nwith scaffold\n{ }",
  "payload P = A | B\nenum C { X }",
  "api Public from Sales\nuser { id: string }",
])("%j is foreign text at a file's root", async (text) => {
  expect((await ddd(text)).diagnostics).toEqual([]);
});

test.each([
  "theme dark",
  'version "1.2"',
  "version 1.2",
  "package shop.web;",
  "locales en, de",
  "ui Web with scaffold",
  'use Money from "shared"',
])("the line %j has no body, and is passed over with a warning", async (line) => {
  const requirement = (id) => `requirement ${id} { type: UseCase title: "t" }`;
  const { model, diagnostics } = await ddd([line, requirement("A"), line, line, requirement("B"), line].join("\n"));
  expect(model.requirements.map(({ id }) => id)).toEqual(["A", "B"]);
  expect(diagnostics.map(({ severity, code, location }) => `${severity} ${code} ${location.line}`)).toEqual(
    [1, 3, 4, 6].map((number) => `warning unread-line ${number}`),
  );
});

describe("changing one token of a full model", () => {
  const { tokens } = services.ddd.parser.Lexer.scan(fullModel);
  const vocabulary = [...new Set(tokens.map(({ image }) => image)), '"', "`", "import", "e2e"];
  const mutation = fc.oneof(
    fc.constant(() => ""),
    fc.constant((image) => `${image} ${image}`),
    fc.constant((image) => image.charAt(0).toUpperCase() + image.slice(1)),
    fc.nat(12).map((at) => (image) => image.slice(0, at) + image.slice(at + 1)),
    fc.constantFrom(...vocabulary).map((other) => () => ` ${other} `),
    fc.constantFrom(...vocabulary).map((other) => (image) => ` ${other} ${image}`),
  );

  /** What a reader still sees declared, found without the scanner: by the marks that each declaration leaves. */
  function declaredIn(text) {
    const count = (pattern) => text.match(pattern)?.length ?? 0;
    return {
      requirements: count(/title: "(A customer|A declined|Everything)/g),
      linkedTests: count(/\bverifies\s+(TC-00[12]|Logged)\b/g),
    };
  }

  test("never gives a model with fewer requirements or linked tests than the text declares", async () => {
    let loaded = 0;
    const holds = fc.asyncProperty(fc.nat(tokens.length - 1), mutation, async (at, mutate) => {
      const { image, startOffset } = tokens[at];
      const text = fullModel.slice(0, startOffset) + mutate(image) + fullModel.slice(startOffset + image.length);
      const { model, diagnostics } = await ddd(text);
      if (diagnostics.some(({ severity }) => severity === "error")) return;
      loaded++;
      const declared = declaredIn(text);
      expect(model.requirements.length, text).toBeGreaterThanOrEqual(declared.requirements);
      expect(model.tests.filter(({ testCase }) => testCase).length, text).toBeGreaterThanOrEqual(declared.linkedTests);
    });
    await fc.assert(holds, { seed: 5, numRuns: 1000, endOnFailure: true });
    expect(loaded).toBeGreaterThan(200);
  });
});
