import { describe, expect, test } from "vitest";
import { example, sandbox } from "../support/sandbox.js";
import { requirement } from "./models.fixture.js";

test("without any results it gives the tree, coverage, the matrix and the gaps", () => {
  const project = sandbox({
    "src/cart/[id].ts": "export class Cart { add() {} }",
    "src/cart/total.ts": "export const total = 0;",
    "src/tax.ts": "export const rate = 0;",
    "shop.ddd": `${requirement("US-1")}${requirement("US-2")}
      requirement AC-1 parent US-1 { type: AcceptanceCriteria  title: "Adds" }
      solution S-1 for US-1 { title: "Cart"  entitles [ code "src/cart/[id].ts#Cart.add", code "src/**", C.Order.pay, C.Bill ] }
      testCase TC-1 verifies AC-1 { covers [ code "src/cart", Order ]  evidence { tagged } }
      testCase TC-2 verifies US-1 {}
      context C { aggregate Order { operation pay() {} }  aggregate Bill {} }`,
  });
  expect(project.ddd("trace")).toEqual({
    status: 0,
    stderr: "",
    stdout: `Test cases cover 2/3 (66%) of the requirements and 4/6 (66%) of the named code.
Stories with no solution: US-2
Requirements with no test case: US-2
Test cases with no evidence: TC-2
Named code that nothing covers: C.Bill, src/**
A test that carries a requirement's id needs no test case. Only ddd verify sees those tests.
`,
  });
  expect(project.readJson(".loom/traceability.json").solutions[0].coverage).toEqual({
    covered: 2,
    total: 4,
    percent: 50,
  });
  expect(project.read(".loom/traceability.md")).toContain(
    "| Requirement | `TC-1` | `TC-2` |\n| --- | --- | --- |\n| `US-1` | ○ | ● |\n",
  );
  expect(project.read(".loom/traceability.mmd")).toContain("r2 -->|verified by| t0");
  expect(project.ddd("trace", "--json").stdout).toBe(project.read(".loom/traceability.json"));
});

describe("--changed", () => {
  function onBranch() {
    const shop = example("shop");
    for (const args of [
      ["init", "-b", "main"],
      ["add", "."],
      ["commit", "-m", "Start"],
      ["switch", "-c", "work"],
    ])
      shop.git(...args);
    return shop;
  }
  function touched(shop) {
    const { requirements, testCases, concerns, proofs } = JSON.parse(
      shop.ddd("trace", "--changed", "main", "--json").stdout,
    );
    return [requirements, testCases, concerns, proofs].map((list) => list.map(({ id }) => id).join(" "));
  }

  test("follows a committed change of code to its test cases, requirements, concerns and proofs", () => {
    const shop = onBranch().edit("src/payments/circuit-breaker.ts", "Stops calling", "Ceases calling");
    shop.git("commit", "-am", "Reword");
    expect(touched(shop)).toEqual(["BR-001 US-004 US-005", "TC-007 TC-008", "Layering ResilientPayments", "US-005"]);
    expect(JSON.parse(shop.ddd("trace", "--changed", "main", "--json").stdout).requirements[0]).toMatchObject({
      id: "BR-001",
      chain: [expect.stringContaining("src/payments/circuit-breaker.ts")],
    });
    expect(shop.ddd("trace", "--changed", "main").stdout).toContain(
      "  TC-008  covers src/payments/circuit-breaker.ts#CircuitBreaker\n",
    );
  });

  test("sees uncommitted, untracked and deleted files, but not later work on the other branch", () => {
    const shop = onBranch();
    shop.git("switch", "main");
    shop.edit("docs/pricing.md", "Discounts", "Discounts ").git("commit", "-am", "Later");
    shop.git("switch", "work");
    expect(touched(shop)).toEqual(["", "", "", ""]);
    shop.remove("features/payment-problems.feature").write({ "tests/more.test.ts": 'it("again @TC-003")' });
    expect(touched(shop).slice(0, 2)).toEqual(["BR-001 US-001 AC-003 US-002 AC-005", "TC-003 TC-005"]);
  });

  test("in the model, names what was edited or removed and not what only moved", () => {
    const shop = onBranch();
    const model = shop
      .read("model.ddd")
      .replace("Nobody is", "No one is")
      .replace(/testCase TC-006.*?\n}/s, "");
    shop.write({ "model.ddd": `\n\n${model}` });
    expect(touched(shop).slice(0, 2)).toEqual(["BR-001 US-001 AC-002 US-003", "TC-006"]);
  });

  test("an unknown ref, an option as the ref, and a folder outside git are exit 2", () => {
    const shop = onBranch();
    expect(shop.ddd("trace", "--changed", "mian")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('since "mian"'),
    });
    expect(shop.ddd("trace", "--changed=--all").status).toBe(2);
    expect(example("shop").ddd("trace", "--changed", "main")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not a git repository"),
    });
  });
});
