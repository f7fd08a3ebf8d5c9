import { describe, expect, test } from "vitest";
import { ddd, diagnosticAtMark, meaning, services } from "../language.fixture.js";

const story = (id, rest = "") => `requirement ${id} ${rest} { type: UserStory title: "t" }\n`;
const base = `${story("US-1")}testCase TC-1 verifies US-1 {}\n`;

describe("a valid model", () => {
  test("takes properties in any order, with or without commas", async () => {
    const { model, diagnostics } = await ddd(
      `requirement REQ-AUTH-007 { priority: 2, title: "a\\"b\\n" status: Done, type: UseCase, }`,
    );
    expect(diagnostics).toEqual([]);
    expect(meaning(model.requirements)).toEqual([
      { id: "REQ-AUTH-007", parents: [], type: "UseCase", title: 'a"b\n', status: "Done", priority: 2 },
    ]);
  });

  test("lowers every kind of evidence and code reference", async () => {
    const { model, diagnostics } = await ddd(String.raw`${story("US-1")} testCase TC-1 verifies US-1 {
      covers [ code "src/a.ts#Order.pay", code "src/**", ]
      evidence {
        test "a" in "S"  test "b"  tagged
        scenario "Pay" in "a.feature" node "shop/a"  feature "b.feature"
        spec "docs\pricing.md" section "Discounts"  concern Payments  command "audit" expects "0"
      } }`);
    expect(diagnostics).toEqual([]);
    expect(meaning(model.testCases[0])).toMatchObject({
      covers: [
        { kind: "source", path: "src/a.ts", symbol: "Order", member: "pay" },
        { kind: "source", path: "src/**" },
      ],
      evidence: [
        { kind: "test", name: "a", suite: "S" },
        { kind: "test", name: "b" },
        { kind: "tagged" },
        { kind: "scenario", name: "Pay", file: "a.feature", node: "shop/a" },
        { kind: "feature", file: "b.feature" },
        { kind: "spec", file: "docs\\pricing.md", section: "Discounts" },
        { kind: "concern", name: "Payments" },
        { kind: "command", command: "audit", expects: "0" },
      ],
    });
  });

  test("lowers a proof plan", async () => {
    const plan = `proof { stale after 14 days critical gates ["a"] artifacts ["src/**"] }`;
    const { model } = await ddd(`requirement A { type: UseCase ${plan} title: "t" }`);
    expect(meaning(model.requirements[0].proof)).toEqual({
      gates: ["a"],
      artifacts: ["src/**"],
      critical: true,
      staleAfterDays: 14,
    });
  });

  test("has one scope for all its files", async () => {
    expect((await ddd(story("A", "parent B"), story("B"))).diagnostics).toEqual([]);
  });

  test("treats a composed and a decomposed id as one", async () => {
    expect((await ddd(story("Café-1") + story("B", `parent ${"Café-1".normalize("NFD")}`))).diagnostics).toEqual([]);
  });

  const keywords = Object.keys(services.ddd.parser.Lexer.definition).filter((word) => /^[a-z]/.test(word));
  test.each([...keywords, "__proto__", "constructor"])(
    "may use %s as an id, deployable and operation",
    async (word) => {
      const { model, diagnostics } = await ddd(`${story(word)} ${story("B", `parent ${word}`)}
      solution S for ${word} { entitles [ ${word}, C.A.${word} ] }
      system Shop {
        context C { aggregate A { operation ${word}() {} } }
        deployable ${word} { platform: ${word} }
        test e2e "x" against ${word} {}
      }`);
      expect(diagnostics).toEqual([]);
      expect(model.solutions[0].entitles.map(({ name }) => name)).toEqual([word, `C.A.${word}`]);
    },
  );

  test("may chain 10,000 parents", async () => {
    const chain = Array.from({ length: 10_000 }, (_, at) => story(`R-${at}`, `parent R-${at + 1}`)).join("");
    expect((await ddd(chain + story("R-10000"))).diagnostics).toEqual([]);
    expect((await ddd(chain + story("R-10000", "parent R-0"))).diagnostics.map(({ message }) => message)).toEqual([
      'These parents form a cycle: R-0 -> R-1 -> R-2 -> R-3 -> R-4 -> (9996 more) -> R-0. Remove one "parent".',
    ]);
  });
});

test.each([
  [`requirement A { type: UseCase title: "t" ▸titel: "t" }`, /^unknown-property: .*Did you mean "title"\?$/],
  [`requirement A { type: UseCase title: "t" ▸title: "u" }`, /^repeated-property: "title"/],
  [`requirement ▸A { title: "t" }`, /^missing-property: The requirement A has no type/],
  [`requirement A { type: ▸UserStroy title: "t" }`, /^invalid-value: .*not UserStroy. Did you mean "UserStory"\?$/],
  [`requirement A { type: ▸"" title: "t" }`, /^invalid-value: .*or your own in double quotes, not empty/],
  [`requirement ▸"@a" { type: UseCase title: "t" }`, /^invalid-value: An id/],
  [`requirement A { type: UseCase title: "t" attributes { a: 1 ▸"a": 2 } }`, /^repeated-property/],
  [`context C { ▸requirment "a.1" { type: UseCase title: "t" } }`, /^lost-declaration/],
  [`requirement A { type: UseCase title: ▸t }`, /^invalid-value: The title must be a string/],
  [`requirement A { type: UseCase title: "t" priority: ▸high }`, /^invalid-value: The priority must be a whole number/],
  [`requirement A { type: UseCase title: "t" ▸proof { critical } }`, /^missing-property: This proof plan has no gates/],
  [`requirement A { type: UseCase title: "t" ▸proof { gates [] } }`, /^missing-property: This proof plan has no gates/],
  [`requirement A { type: UseCase title: "t" proof { gates ["a"] stale after ▸0 days } }`, /^invalid-value/],
  [base + story("A", "parent ▸US-2"), /^unresolved-reference: There is no requirement "US-2". Did you mean "US-1"\?$/],
  [
    base + story("A", "parent ▸TC-1"),
    /^invalid-value: This id must be that of a requirement, not of the testCase TC-1/,
  ],
  [base + story("▸TC-1"), /^duplicate-name: The id "TC-1" is already declared at 0.ddd:2:10/],
  [story("▸A", "parent A"), /^parent-cycle: .*A -> A/],
  [`${base}solution S for US-1 { entitles [ code ▸"a#b.c.d" ] }`, /^invalid-value: A code reference/],
  [`${base}testCase T verifies US-1 { evidence { ▸command " " } }`, /^invalid-value: A command/],
  [`${base}solution S for US-1 { entitles [] ▸entitles [] }`, /^repeated-property/],
  [
    `${base}solution S for US-1 { entitles [ ▸A.pay ] } context C { aggregate A { operation pay() } }`,
    /^unresolved-reference: .*Did you mean "C.A.pay"/,
  ],
  [
    `${base}solution S for US-1 { entitles [ ▸A ] } context C { aggregate A {} } context D { aggregate A {} }`,
    /^ambiguous-reference: .*C.A or D.A/,
  ],
  [`context C { test "a" verifies ▸TC-9 {} }`, /^unresolved-reference: There is no test case "TC-9"/],
  [`context C { test "a" for ▸Nothing {} }`, /^unresolved-reference/],
  [`system S { deployable api {} test e2e "a" against ▸apj {} }`, /^unresolved-reference: .*Did you mean "api"/],
  [`test ▸"a" {}`, /^test-without-suite: This test/],
  [`deployable api {} test e2e ▸"a" against api {}`, /^test-without-suite: This end-to-end/],
  [`context C { test "a" {} test ▸"a" {} }`, /^duplicate-test: The suite "C \(integration\)"/],
])("reports one mistake in %s", async (marked, expected) => {
  expect(await diagnosticAtMark(ddd, marked)).toMatch(expected);
});

test("an id repeated in another file names the first", async () => {
  expect((await ddd(story("A"), story("A"))).diagnostics).toMatchObject([
    { location: { file: "1.ddd" }, message: expect.stringContaining("0.ddd:1:13") },
  ]);
});

test("a model with errors still has only references that resolve", async () => {
  const { model } = await ddd(`${story("A", "parent B")} ${story("B", "parent A")} ${story("C", "parent Gone")}
    testCase T verifies Gone {} context C { test "a" verifies T {} }`);
  expect(model.requirements.map(({ parent }) => parent)).toEqual([undefined, "A", undefined]);
  expect([model.testCases, model.tests[0].testCase]).toEqual([[], undefined]);
});
