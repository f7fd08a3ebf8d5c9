import { expect, test } from "vitest";
import { orders, requirementsOf } from "./project.fixture.js";

const sound = "() => expect(a).toBe(1)";
const suite = (pays) =>
  `describe("Order", () => {\n  ${pays};\n  it("cancels @TC-2", ${sound});\n  it("backs nothing", () => {});\n});`;

function withTests(pays, { placed = true, ...files } = {}) {
  const location = placed ? { file: "test/order.test.ts" } : undefined;
  const results = ["pays", "cancels @TC-2", "backs nothing"].map((name) => ({
    name,
    suite: "Order",
    status: "pass",
    location,
  }));
  return orders({ "test/order.test.ts": suite(pays), "results.json": { results }, ...files }).stamped("results.json");
}

test.each([true, false])(
  "a backing test that cannot fail is a warning, and fails --strict (file in the report: %s)",
  (placed) => {
    const project = withTests(`it("pays", () => {})`, { placed });
    const { status, stderr } = project.ddd("verify");
    expect(status).toBe(0);
    expect(stderr.match(/^test.*/gm)).toEqual([
      expect.stringMatching(/^test\/order.test.ts:2:3.*"pays", which backs TC-1, cannot fail: its body is empty/),
    ]);
    expect(project.ddd("verify", "--strict")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("1 hollow test, against --strict"),
    });
  },
);

test("an inverted test verifies nothing", () => {
  const run = withTests(`it.fails("pays", ${sound})`).ddd("verify", "--json");
  expect(run.stderr).toContain("is inverted");
  expect(requirementsOf(run)).toMatchObject({
    PAY: { verdict: "UNVERIFIED" },
    US: { verdict: "UNVERIFIED" },
    CANCEL: { verdict: "VERIFIED" },
  });
});

test("a row of a hollow table is found by its template", () => {
  expect(withTests(`it.each(["s"])("pay%s", () => {})`).ddd("verify").stderr).toContain('"pay%s", which backs TC-1');
});

test.each([
  ["a namesake in another suite", `it("pays", ${sound}); describe("Cart", () => it.fails("pays", () => {}))`, {}],
  ["a namesake in another file", `it("pays", ${sound})`, { "test/old.test.ts": suite(`it.fails("pays", () => {})`) }],
  ["a namesake that is skipped", `it("pays", ${sound}); it.skip("pays", () => {})`, {}],
  ["a template that fits too", `it("pays", ${sound}); it.fails.each([1])("pay%s", () => {})`, {}],
])("a sound test is not accused for %s", (_, pays, files) => {
  expect(withTests(pays, files).ddd("verify", "--strict")).toMatchObject({ status: 0, stderr: "" });
});

test("only the files that hold backing tests are parsed, and an unchanged one loads no compiler", () => {
  const spy = `process.on("exit", () => console.error(Object.keys(require.cache).some((path) => path.includes("ts-morph")) ? "compiler" : "none"))`;
  const unnamed = `requirement R { type: UserStory title: "r" }\ntestCase TC-2 verifies R { evidence { tagged } }`;
  const project = withTests("", {
    placed: false,
    "model.ddd": unnamed,
    "spy.cjs": spy,
    "test/cart.test.ts": `it("a", f)`,
  }).endToEnd();
  project.env.NODE_OPTIONS = "--require ./spy.cjs";
  const loaded = () => project.ddd("verify", "--allow-stale").stderr.trim().split("\n").at(-1);
  expect(loaded()).toBe("compiler");
  project.write({ "test/cart.test.ts": `it("b", f)` });
  expect(loaded()).toBe("none");
});
