// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the samples are source code
import { describe, expect, it } from "vitest";
import { readTests } from "./read-tests.js";

const testsIn = (text: string) => readTests({ path: "a.test.ts", text }).tests;
const only = (text: string) => testsIn(text)[0];
const textsOf = (text: string) => only(text)?.assertions.map(({ kind, text }) => `${kind} ${text}`);

describe("tests in JavaScript source", () => {
  it("gives each its name, groups, lines and tags", () => {
    const text = `test.describe("Order", { tag: "@slow" }, () => {\n  test("pays", { tag: ["@TC-1"] }, () => {\n  });\n});`;
    expect(testsIn(text)).toMatchObject([
      { name: "pays", groups: ["Order"], line: 2, column: 3, endLine: 3, tags: ["slow", "TC-1"], skipped: false },
    ]);
  });

  it.each([
    `import { it as check } from "vitest"; check("a", f)`,
    `import ava from "ava"; ava.serial("a", f)`,
    `import * as v from "vitest"; v.it("a", f)`,
    `const { test: t } = require("node:test"); t("a", f)`,
    `import { test as base } from "@playwright/test"; const mine = base.extend({}); mine("a", f)`,
    `const title = "a"; specify(title, f)`,
  ])("follows %s", (text) => {
    expect(testsIn(text)).toMatchObject([{ name: "a", skipped: false, inverted: false }]);
  });

  it("takes no hook, step or namesake for a test", () => {
    const text = `test.beforeEach("a", f); test.step("b", f); /x/.test("c"); function it() {} it("d", f); const p = q, q = p; p("e", f)`;
    expect(testsIn(text)).toEqual([]);
  });

  it("takes a subtest to be in its parent", () => {
    expect(testsIn(`test("a", async (t) => { await t.test("b", f); })`)[1]).toMatchObject({ name: "b", groups: ["a"] });
  });

  it.each([
    `it.skip("a", f)`,
    `it.todo("a")`,
    `xit("a", f)`,
    `it("a")`,
    `describe.skip("g", () => it("a", f))`,
    `it.skipIf(true)("a", f)`,
    `it("a", { skip: "later" }, f)`,
    `it("a", function () { this.skip(); })`,
    `it("a", ({ skip }) => { skip(); })`,
    `test("a", () => { test.fixme(); })`,
    `it("a", f); it.only("b", f)`,
    `if (false) it("a", f)`,
  ])("sees that %s is skipped", (text) => {
    expect(only(text)).toMatchObject({ name: "a", skipped: true });
  });

  it.each([
    [`it.skipIf(ci)("a", f)`, "ci"],
    [`it.runIf(a && b)("a", f)`, "!(a && b)"],
    [`const maybe = ci ? it.skip : it; maybe("a", f)`, "ci"],
    [`test("a", () => { test.skip(mobile, "no room"); })`, "mobile"],
    [`test("a", (t) => { if (ci) t.skip("slow"); })`, "ci"],
  ])("gives the condition of %s", (text, condition) => {
    expect(testsIn(text)).toMatchObject([{ skipped: false, skippedIf: [condition] }]);
  });

  it.each([`it.fails("a", f)`, `test.failing.each([1])("a", f)`, `test("a", () => { test.fail(); })`])(
    "sees that %s is inverted",
    (text) => expect(only(text)?.inverted).toBe(true),
  );

  it("writes an assertion the same however it is formatted", () => {
    const tidy = textsOf(
      `it("a", async () => { expect((await f(x => x + 1 * 2)).b).toEqual({ a: "b", c: [1000] }); })`,
    );
    const loose = `it('a', async () => {\n expect(\n(await f((x: number) => x + (1 * 2)))!.b, // why\n).toEqual({\n'a': \`b\`,\n c: [1_000,],\n})\n})`;
    expect(tidy).toEqual([`assertion expect((await f((x) => x + (1 * 2))).b).toEqual({a: "b", c: [1000]})`]);
    expect(textsOf(loose)).toEqual(tidy);
  });

  it("lists rows, the assertions of helpers, and calls that could hold one", () => {
    const text = `const limit = 10;
      function within(n) { assert.ok(n < limit); within(n); }
      it.each([[1], [2]])("a %i", (n) => { const order = make(); order.pay(); within(n); return; expect(n).toBe(0); })`;
    expect(textsOf(text)).toEqual([
      "row [1]",
      "row [2]",
      "call order.pay()",
      "assertion assert.ok(n < 10)",
      "assertion within(n)",
    ]);
    expect(textsOf("it.each`\na | b\n${1} | ${2}\n${3} | ${4}`('a', () => {})")).toEqual(["row 1 | 2", "row 3 | 4"]);
  });

  it.each([
    ["() => {}", "empty"],
    ["async () => { /* later */ }, 5000", "empty"],
    ["() => { const a = b; console.log(a); }", "no-assertion"],
    ["() => { expect(a); expect(a).toBe; }", "no-assertion"],
    ["() => { nothing(); }", "no-assertion"],
    ["() => { return; expect(a).toBe(1); }", "no-assertion"],
    ["(done) => { done(); }", "no-assertion"],
    ["() => expect(true).toBe(true)", "only-literals"],
    ["() => { const a = 2; assert.equal(1 + 1, a); expect([1]).to.eql([1]); }", "only-literals"],
    ["(t) => { t.pass(); }", "only-literals"],
  ])("finds %s hollow", (body, why) => {
    expect(only(`function nothing() {} it("a", ${body})`)?.hollow).toBe(why);
  });

  it.each([
    "() => { expect(a).toBe(1); }",
    "() => { checks(); }",
    "checks",
    "imported",
    "() => { imported(); expect(1).toBe(1); }",
    "() => { new Order(); }",
    "() => { expect.assertions(1); }",
    "() => { expect(1).toMatchSnapshot(); }",
    "() => { expect('a').toBeAnOrder(); }",
    "() => { a.should.be.true; }",
    "() => { expect(a).to.be.true; }",
    "() => { if (a) assert(false); }",
    "() => { if (a !== 1) throw a; }",
    "() => { expect(seen).toEqual([]); }",
    "async () => { await ready; }",
    "() => ready",
    "() => { expectTypeOf<A>().toEqualTypeOf<B>(); }",
    "() => {\n// @ts-expect-error\nconst a: A = 1; }",
  ])("stays quiet about %s", (body) => {
    const test = only(`const seen = []; const checks = () => expect(a).toBe(1); it("a", ${body})`);
    expect(test).toMatchObject({ name: "a", hollow: undefined });
  });

  it("accuses nothing in a file that does not parse", () => {
    expect(readTests({ path: "a.test.ts", text: `it("a", () => {` })).toMatchObject({
      tests: [{ hollow: undefined }],
      syntaxError: { line: 1 },
    });
  });
});
