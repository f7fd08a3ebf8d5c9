import fc from "fast-check";
import { expect, test } from "vitest";
import { judged, modelBackedBy } from "./model.fixture.js";

const flat = modelBackedBy(
  { name: "a", suite: "A" },
  { name: "a", suite: "B" },
  { name: "b", suite: "A" },
  { name: "e", suite: "Shop e2e", tier: "api" },
  { name: "u", suite: "Shop e2e", tier: "ui" },
  { kind: "test", name: "c" },
  { kind: "tagged" },
  {},
);
const model = {
  ...flat,
  requirements: flat.requirements.map((requirement, n) => ({
    ...requirement,
    parent: n < 3 ? undefined : `R-${n % 3}`,
  })),
};

const optional = (...values) => fc.constantFrom(undefined, ...values);
const result = (...statuses) =>
  fc.record({
    name: fc.constantFrom(
      "a",
      "a[1]",
      "b",
      "c",
      "e against api",
      "e against nothing",
      "u",
      "x @TC-6",
      "x [TC-7]",
      "x @TC-99",
    ),
    suite: optional("A", "B", "C", "Shop e2e", "Shop.ui.spec.ts"),
    className: optional("one.A", "two.A"),
    message: optional("first", "second"),
    flaky: fc.boolean(),
    status: fc.constantFrom(...statuses),
  });
const results = fc.array(result("pass", "pass", "pass", "fail", "skip"), { maxLength: 30, size: "max" });
const seeded = { seed: 8, numRuns: 500 };

test("the order of reports and rows never matters", () => {
  const reordered = results.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length }), fc.nat(rows.length)),
  );
  fc.assert(
    fc.property(reordered, ([rows, shuffled, cut]) => {
      const [once, again] = [judged(model, rows), judged(model, shuffled.slice(cut), shuffled.slice(0, cut))];
      expect(JSON.stringify(again.verification)).toBe(JSON.stringify(once.verification));
      expect(again.missingTests).toEqual(once.missingTests);
    }),
    seeded,
  );
});

test("adding a failed or skipped result never improves a verdict", () => {
  const ranks = (rows) =>
    Object.values(judged(model, rows).verification.requirements).map(({ verdict }) =>
      ["FAILING", "UNVERIFIED", "VERIFIED"].indexOf(verdict),
    );
  fc.assert(
    fc.property(results, result("fail", "skip"), (rows, added) => {
      const before = ranks(rows);
      for (const [n, rank] of ranks([...rows, added]).entries()) expect(rank).toBeLessThanOrEqual(before[n]);
    }),
    seeded,
  );
});

test("a failure at the end of a chain of 10,000 parents reaches the top, with its lists cut short", () => {
  const chain = modelBackedBy(...Array.from({ length: 10_000 }, (_, n) => ({ name: `t${n}`, suite: "S" })));
  chain.requirements = chain.requirements.map((requirement, n) => ({
    ...requirement,
    parents: n ? [`R-${n - 1}`] : [],
  }));
  const rows = chain.tests.map(({ name }) => ({ name, suite: "S", status: name === "t9999" ? "fail" : "pass" }));
  const { requirements } = judged(chain, rows).verification;
  expect(requirements["R-0"]).toMatchObject({ verdict: "FAILING", failingTestCaseIds: ["TC-9999"], abridged: true });
  expect(requirements["R-0"].testCaseIds).toHaveLength(100);
  expect(requirements["R-9900"].testCaseIds).toHaveLength(100);
  expect(requirements["R-9900"].abridged).toBeUndefined();
});
