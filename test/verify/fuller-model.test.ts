import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const requirement = (head, body = "") => `requirement ${head} { type: UseCase title: "t" ${body} }\n`;

/** Each result is a passing test's title, or a whole result. */
function project(model, ...results) {
  const rows = results.map((result) => ({ status: "pass", ...(result.name ? result : { name: result }) }));
  return sandbox({ "model.ddd": model, "r.json": { results: rows } });
}

function verify(shop, ...flags) {
  const run = shop.ddd("verify", "--results", "r.json", ...flags);
  const verification = run.status === 2 ? { requirements: {} } : shop.readJson(".loom/verification.json");
  const verdicts = Object.entries(verification.requirements).map(([id, { verdict }]) => [id, verdict]);
  return { ...run, verification, verdicts: Object.fromEntries(verdicts) };
}

describe("several parents", () => {
  const model = `${requirement("Top")}${requirement("A parent Top")}${requirement("B parent Top")}
    ${requirement('"SYS.4.1" parent A, B, A', 'description: "Why." attributes { risk: "high", "ASIL level": D  rev: 007 }')}
    requirement C { type: "Safety goal" title: "t" }
    testCase "t~1" verifies "SYS.4.1", C { evidence { test "pays" } }`;

  test("a shared child decides every parent, and counts once", () => {
    const { verification, stdout } = verify(project(model, { name: "pays", status: "fail" }));
    expect(verification.summary).toMatchObject({ total: 5, failing: 5 });
    expect(verification.requirements).toMatchObject({
      Top: { testCaseIds: ["t~1"], failingTestCaseIds: ["t~1"] },
      "SYS.4.1": {
        parent: "A",
        parents: ["A", "B"],
        description: "Why.",
        attributes: { risk: "high", "ASIL level": "D", rev: "007" },
      },
      C: { type: "Safety goal" },
    });
    expect(verification.testCases["t~1"]).toMatchObject({ requirement: "SYS.4.1", requirements: ["SYS.4.1", "C"] });
    expect(stdout).toMatch(/B t\n\s+through SYS\.4\.1/);
  });

  test("the trace and its diagram have every link", () => {
    const shop = project(model);
    expect(JSON.parse(shop.ddd("trace", "--json").stdout).coverage.requirements).toMatchObject({
      covered: 5,
      total: 5,
    });
    expect(shop.read(".loom/traceability.mmd").match(/r\d --> r\d|verified by/g)).toHaveLength(6);
  });

  test("a lattice with 2^60 paths gets its verdict", () => {
    const level = (n) => ["L", "R"].map((side) => requirement(`${side}${n} ${n ? `parent L${n - 1}, R${n - 1}` : ""}`));
    const { verification } = verify(project(Array.from({ length: 61 }, (_, n) => level(n).join("")).join(""), "@L60"));
    expect(verification.summary).toMatchObject({ total: 122, verified: 121 });
    expect(verification.requirements.R0.testCaseIds).toEqual(["@L60"]);
  });

  test("a cycle through a second parent is an error", () => {
    const cycle = requirement("Top") + requirement("A parent Top, B") + requirement("B parent Top, A");
    expect(project(cycle).ddd("validate")).toMatchObject({ status: 2, stderr: expect.stringContaining("A -> B -> A") });
  });

  test("an approval covers the description and every parent", () => {
    const shop = project(model, "pays");
    expect(shop.ddd("approve", "SYS.4.1", "--by", "tester").status).toBe(0);
    const changes = () => verify(shop).verification.requirements["SYS.4.1"].approval.changes.map(({ name }) => name);
    expect(changes()).toEqual([]);
    shop.edit("model.ddd", '"Why."', '"Why not."');
    shop.edit("model.ddd", "B parent Top {", 'B parent Top { description: "More"');
    expect(changes().sort()).toEqual(["its parent B", "its text"]);
  });
});

describe("a test that carries a requirement's id", () => {
  const ids = ["SYS", "SYS.4", "SYS.4.1", "req~login~2", "auth", "auth/login", "auth/login-works", "C++", "a b", "1"];
  const model = ids.map((id) => requirement(`"${id}"`)).join("");

  test.each([
    ["pays @SYS.4.1", ["SYS.4.1"]],
    ["pays (@SYS.4.1), as @SYS.4.", ["SYS.4", "SYS.4.1"]],
    ["[req~login~2][a b] pays", ["req~login~2", "a b"]],
    ["@auth/login-works: pays", ["auth/login-works"]],
    ["@C++, @1", ["1", "C++"]],
    ["TestPay/@SYS.4.1_caps_at_ten", ["SYS.4.1"]],
    [{ name: "pays", tags: ["auth/login"] }, ["auth/login"]],
    [{ name: "pays", testCases: ["req~login~2"] }, ["req~login~2"]],
    ["@SYS.4.2 @SYS.4.10 @req~login~21 @auth/login-fails @auth/logout me@SYS", []],
    ["[1] test_pay[1]", []],
  ])("%j verifies %j", (result, expected) => {
    const { verdicts } = verify(project(model, result));
    expect(Object.keys(verdicts).filter((id) => verdicts[id] === "VERIFIED")).toEqual(expected);
  });

  test("fails it beside a test case that passes", () => {
    const both = `${requirement("R-1")} testCase T-1 verifies R-1 {}`;
    const { status, stdout } = verify(project(both, "@T-1/visa", { name: "pays @R-1", status: "fail" }));
    expect([status, stdout]).toEqual([1, expect.stringContaining("tagged @R-1 failed")]);
  });

  test("is warned of when the id is misspelt", () => {
    expect(verify(project(model, "@auth/login-work")).stderr).toContain('Did you mean "auth/login-works"?');
  });
});

describe("--where", () => {
  const model = `${requirement("A", 'attributes { Risk: "High" team: "web, api" }')}${requirement("B", 'attributes { risk: "low" }')}
    ${requirement("C parent B, A")}${requirement("D", 'attributes { risk: "mid" }')}
    testCase T verifies B { evidence { test "never ran" } }`;

  test("keeps what fits and its descendants, and says so", () => {
    const { status, stdout, stderr, verification } = verify(
      project(model, "@C", { name: "@D", status: "fail" }),
      ...["--where", "risk=high", "--where", "team=api", "--require-all"],
    );
    expect([status, Object.keys(verification.requirements)]).toEqual([0, ["A", "C"]]);
    expect(stderr).not.toContain("@D");
    expect(stdout).toContain(
      "Limited by --where risk=high, team=api to 2 of 4 requirements: 1 that fit, and 1 descendant.",
    );
  });

  test("takes two values of one attribute as alternatives", () => {
    const { stdout } = project(model).ddd("trace", "--json", "--where", "risk=high", "--where", "risk=mid");
    expect(JSON.parse(stdout).requirements.map(({ id }) => id)).toEqual(["A", "C", "D"]);
  });

  test("still misses the evidence of what it keeps", () => {
    expect(verify(project(model, "@C"), "--where", "risk=low").status).toBe(1);
  });

  test("takes nothing for vanished, and makes no approval suspect", () => {
    const shop = project(model, "@C", "@D", "never ran");
    shop.ddd("approve", "--all", "--by", "tester");
    shop.write({ "before.json": verify(shop).verification });
    const run = verify(shop, "--where", "risk=high", "--compare", "before.json", "--no-regressions");
    expect([run.status, run.verdicts]).toEqual([0, { A: "VERIFIED", C: "VERIFIED" }]);
  });

  test.each([
    [["risk=hihg"], 'Did you mean "high"?'],
    [["rsik=high"], 'Did you mean "risk"?'],
    [["risk=high", "risk=none"], "risk=none selects nothing"],
    [["risk=low", "team=web"], "no requirement fits them all"],
    [["risk"], "takes attribute=value"],
  ])("%j is refused", (conditions, message) => {
    const { status, stderr } = verify(project(model, "@C"), ...conditions.flatMap((it) => ["--where", it]));
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
