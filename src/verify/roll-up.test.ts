import { describe, expect, test } from "vitest";
import { rollUp } from "./roll-up.js";

const family = [
  { id: "TOP", parents: [] },
  { id: "A", parents: ["TOP"] },
  { id: "B", parents: ["TOP"] },
];

/** `statuses` has that of the one test case of each requirement. */
function rolledUp(statuses, standings = {}, requirements = family) {
  const testCases = Object.entries(statuses).map(([id, status]) => [`T-${id}`, { status, requirements: [id] }]);
  return Object.fromEntries(rollUp(requirements, new Map(testCases), standings));
}

const verdictsOf = (...given) => Object.values(rolledUp(...given)).map(({ verdict }) => verdict);

describe("the roll-up @PROMISE-ROLL-UP", () => {
  test.each([
    [{}, ["UNTESTED", "UNTESTED", "UNTESTED"]],
    [{ A: "VERIFIED" }, ["VERIFIED", "VERIFIED", "UNTESTED"]],
    [{ A: "VERIFIED", B: "UNVERIFIED" }, ["UNVERIFIED", "VERIFIED", "UNVERIFIED"]],
    [{ TOP: "VERIFIED", A: "UNVERIFIED", B: "FAILING" }, ["FAILING", "UNVERIFIED", "FAILING"]],
  ])("of %j is %j", (statuses, verdicts) => {
    expect(verdictsOf(statuses)).toEqual(verdicts);
  });

  test("lists the test cases beneath a requirement, and those that fail", () => {
    expect(rolledUp({ A: "VERIFIED", B: "FAILING" }).TOP).toEqual({
      verdict: "FAILING",
      parents: [],
      testCaseIds: ["T-A", "T-B"],
      failingTestCaseIds: ["T-B"],
    });
  });

  test("says when a list was cut short", () => {
    const chain = Array.from({ length: 103 }, (_, n) => ({ id: `R${n}`, parents: n > 0 ? [`R${n - 1}`] : [] }));
    const statuses = Object.fromEntries(chain.map(({ id }) => [id, "VERIFIED"]));
    expect(rolledUp(statuses, {}, chain).R0.abridged).toBe(true);
  });

  test("holds back what is suspect, and hides no failure by it", () => {
    const approvals = new Map([
      ["A", { status: "suspect" }],
      ["B", { status: "approved" }],
    ]);
    expect(verdictsOf({ A: "VERIFIED", B: "VERIFIED" }, { approvals })).toEqual([
      "UNVERIFIED",
      "UNVERIFIED",
      "VERIFIED",
    ]);
    expect(verdictsOf({ B: "VERIFIED" }, { approvals })).toEqual(["VERIFIED", "UNTESTED", "VERIFIED"]);
    expect(rolledUp({ A: "FAILING" }, { approvals }).A).toMatchObject({
      verdict: "FAILING",
      approval: { status: "suspect" },
    });
  });

  test("fails on a proof that fails", () => {
    const proofs = new Map([["A", { status: "fail" }]]);
    expect(rolledUp({ A: "VERIFIED" }, { proofs })).toMatchObject({
      TOP: { verdict: "FAILING" },
      A: { proof: { status: "fail" } },
    });
  });
});
