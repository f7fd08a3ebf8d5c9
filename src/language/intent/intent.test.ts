import { describe, expect, test } from "vitest";
import { diagnosticAtMark, fullIntent, intent, meaning, services } from "../language.fixture.js";

describe("a file with every construct", async () => {
  const { model, diagnostics } = await intent(fullIntent);
  const [layering, payments] = model.concerns;

  test("loads", () => {
    expect(diagnostics).toEqual([]);
    expect(layering.layers.map(({ name }) => name)).toEqual(["presentation", "domain"]);
    expect(layering.layersExhaustive).toMatchObject({ line: 5 });
  });

  test("has each rule, with the text that was written", () => {
    const { rules } = payments.constraints[0];
    expect(rules.map(({ kind }) => kind).join(" ")).toBe(
      "must-not-depend must-not-reference must-depend must-reference occur-only-in must-implement must-only-depend independent acyclic only-accesses",
    );
    expect(rules.map(({ text }) => `        ${text}\n`).join("")).toBe(
      /isolation \{\n([^}]*\n) +\}/.exec(fullIntent)[1],
    );
    expect(rules[0]).toMatchObject({ transitively: true, ignoringTypes: true });
  });

  test("keeps a constraint's terms, and each rule's loops, as plain data", () => {
    expect(payments.constraints[0]).toMatchObject({ severity: "error", because: [], allowances: [] });
    const { rules, ...terms } = payments.constraints[1];
    expect(terms).toMatchObject({
      severity: "warning",
      includeTests: true,
      because: ["Gateways fail."],
      allowances: [{ from: { pattern: "web/old.ts" }, to: { pattern: "db/pool.ts" }, until: "2027-06-30" }],
    });
    expect(rules[0]).toMatchObject({
      subject: { kind: "variable", name: "feature" },
      forEach: [{ variable: "feature", over: { pattern: "features/*" } }],
    });
  });

  test("resolves scopes, and inside a layer its own name is the module", () => {
    expect(payments.constraints[0].rules[1].subject).toMatchObject({
      kind: "scope",
      concern: "Layering",
      selector: { members: [{ kind: "name", name: "domain" }] },
    });
    expect(payments.scopes[1].selector).toMatchObject({ kind: "within", modules: { text: "[payments]" } });
    expect(payments.boundaries).toMatchObject([
      { target: { kind: "scope", name: "gateways" }, within: { name: "features.cart" } },
    ]);
    expect(payments.constraints[0].rules[9].target.selector).toBe(payments.boundaries[0].target);
  });

  test("applies its own and the library's patterns, with durations in seconds and TLA+ untouched", () => {
    expect(meaning(payments.applications)).toMatchObject([
      {
        pattern: { name: "Retry" },
        arguments: [
          ["attempts", 3],
          ["pause", 120],
        ],
        target: "Router.send",
      },
      {
        pattern: { properties: [{ formula: "in_flight \\in 0..limit" }, { kind: "step" }, { kind: "reachable" }] },
        refines: { path: "tla/Pool.tla" },
        bindings: [
          { value: { formula: "Cardinality(busy)" } },
          { value: { name: "SLOTS" } },
          { value: { literal: 2 } },
        ],
      },
    ]);
  });

  test("keeps the rationale", () => {
    expect(meaning(payments)).toMatchObject({
      decidedBecause: ["Gateways fail.", "Retries stay safe."],
      rejectedAlternatives: [{ name: "retry_only", reason: "Requests pile up." }],
      revisitWhen: [
        { condition: { selector: { pattern: "*Gateway" }, comparison: ">", count: 2 } },
        { reason: "The team doubles" },
      ],
    });
  });
});

const keywords = Object.keys(services.intent.parser.Lexer.definition).filter((word) => /^[a-z]/.test(word));

test.each([...keywords, "__proto__", "2fa", "3rd-party", "$lib", "données"])(
  "%s may name a module or scope",
  async (word) => {
    const rules = [
      `${word} must_not depend_on [${word}]`,
      `${word} must_depend_on [${word}, a.${word}]`,
      `${word} must_be acyclic`,
      `only ${word} accesses ${word}`,
    ];
    const { model, diagnostics } =
      await intent(`concern ${word} { layer ${word} { ${word} } constraint ${word} { ${rules.join("\n")} } }
    concern Other { use ${word}.${word} scope _s { ${word} within ${word} } }`);
    expect(diagnostics).toEqual([]);
    expect(model.concerns[0].constraints[0].rules.map(({ text }) => text)).toEqual(rules);
  },
);

test("`must_have` is a name after `optional` and `except`, and a verb with its comparison", async () => {
  const rules = [
    "a must_not depend_on optional must_have",
    "dependents except must_have must_be acyclic",
    "only a except must_have accesses b",
    "optional must_have dependents > 1",
  ];
  const { model, diagnostics } = await intent(`concern A { constraint c { ${rules.join("\n")} } }`);
  expect(diagnostics).toEqual([]);
  expect(model.concerns[0].constraints[0].rules.map(({ text }) => text)).toEqual(rules);
});

test("where a name can only be told from a keyword by the rule after it, the message asks for brackets", async () => {
  const marked = "concern A { constraint c { a must_not depend_on optional b ▸must_be acyclic } }";
  expect(await diagnosticAtMark(intent, marked)).toMatch(/in brackets, as in \[optional\]/);
});

test("a user's pattern hides the library's", async () => {
  const { model, diagnostics } = await intent(
    "concern C { apply Retry to X }",
    "pattern Retry { invariant Mine `TRUE` }",
  );
  expect(diagnostics).toEqual([]);
  expect(model.concerns[0].applications[0].pattern.properties[0].name).toBe("Mine");
});

test.each([
  ["concern A {} concern ▸A {}", /^duplicate-name: The concern "A"/],
  ["concern A { scope s { a } layer ▸s { b } }", /^duplicate-name: The scope or layer "s"/],
  ["concern A { scope s { a } } concern B { scope s { b } use A.▸s }", /^duplicate-name/],
  ["concern A { constraint c { a must_be acyclic } constraint ▸c { a must_be acyclic } }", /^duplicate-name/],
  ["concern Layers {} concern B { use ▸Layer.s }", /^unresolved-reference: .*Did you mean "Layers"/],
  [
    "concern A { scope domain { a } } concern B { use A.▸domian }",
    /^unresolved-reference: .*in the concern A. Did you mean "domain"/,
  ],
  ["concern A { scope a { b } scope b { [c, ▸a] } }", /^scope-cycle: .*a -> b -> a/],
  ["concern A { use B.b scope a { b } } concern B { use A.a scope b { ▸a } }", /^scope-cycle/],
  ["concern A { scope a { ▸[] } }", /^empty-list/],
  ['concern A { scope a { ▸package "" } }', /^invalid-value/],
  ["concern A { constraint ▸c {} }", /^empty-constraint/],
  ["concern A { ▸layers exhaustive }", /^no-layers/],
  ["concern A { apply ▸Rety() to X }", /^unknown-pattern: .*Did you mean "Retry"/],
  ["concern A { apply ▸Saga() to X }", /^unknown-pattern: .*use one of Retry/],
  ["concern A { apply ▸Retry(attempts: 1) to X }", /^missing-parameter: .*"pause", a duration/],
  [
    "concern A { apply Retry(attempts: 1, pause: 1s, ▸pose: 1) to X }",
    /^unknown-parameter: .*takes attempts and pause/,
  ],
  ["concern A { apply Retry(attempts: 1, pause: ▸30) to X }", /^ill-typed-parameter: .*a duration such as 30s, not 30/],
  ['concern A { apply Retry(attempts: ▸"1", pause: 1s) to X }', /^ill-typed-parameter/],
  [
    "concern A { apply Retry(attempts: 1, pause: ▸1500ms) to X }",
    /^invalid-value: .*whole number of seconds, not 1500ms/,
  ],
  ["concern A { apply Retry(attempts: 1, pause: 1s, ▸pause: 1s) to X }", /^repeated-property/],
  ["concern A { apply Retry(attempts: 1, pause: 1s) to X { with { n: a, ▸n: b } } }", /^repeated-property/],
  ["pattern ▸P { observes [a] }", /^empty-pattern/],
  ["pattern P(a: int) { observes [▸a] step S `a` }", /^duplicate-name/],
  ["pattern P(▸a-b: int) { step S `a` }", /^invalid-value: A name in TLA\+/],
  ["pattern P { step S ▸` ` }", /^invalid-value: A formula/],
])("reports one mistake in %s", async (marked, expected) => {
  expect(await diagnosticAtMark(intent, marked)).toMatch(expected);
});

test.each([
  ["each naming the next", (at) => at + 1],
  ["each naming the one before", (at) => at - 1],
])("refuses a chain of 10,000 scopes, %s", async (_, other) => {
  const scopes = Array.from({ length: 10_000 }, (_, at) => `scope s${at} { [s${other(at)}] }`);
  expect((await intent(`concern A { ${scopes.join("\n")} }`)).diagnostics).toMatchObject([{ code: "nested-too-deep" }]);
});
