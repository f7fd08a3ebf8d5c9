import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { everyTier, oneTest, playwrightReport, results, verdictsIn, vitestReport } from "./models.fixture.js";

function verify(model, ...rows) {
  const project = sandbox({ "shop.ddd": model, "r.json": results(...rows) }).stamped("r.json");
  return { ...project.ddd("verify", "shop.ddd", "--results", "r.json"), verdicts: verdictsIn(project), project };
}

describe("several reports", () => {
  test("each runner's report is read, with its titles normalised", () => {
    const project = sandbox({
      "shop.ddd": everyTier,
      "unit.json": vitestReport(["complete works", "passed", "outer", "Order"]),
      "e2e.json": vitestReport(
        ["pays against api", "passed", "Shop e2e"],
        ["pays against net_api", "passed", "Shop e2e"],
      ),
      "ui.json": playwrightReport("e2e/Shop.ui.spec.ts", "clicks", "expected", "flaky"),
    });
    const run = project
      .stamped("unit.json", "e2e.json", "ui.json")
      .ddd(
        "verify",
        "shop.ddd",
        "--from-vitest",
        "unit.json",
        "--from-vitest",
        "e2e.json",
        "--from-playwright",
        "ui.json",
      );
    expect(run).toEqual({
      status: 0,
      stdout: "Verified 3/3 requirements (0 failing, 0 unverified, 0 untested).\n",
      stderr: "",
    });
    expect(project.readJson(".loom/verification.json").testCases["TC-003"].backing[0].flaky).toBe(true);
  });

  test.each([
    ["pass", "failed", "FAILING"],
    ["fail", "passed", "FAILING"],
    ["fail", "skipped", "FAILING"],
    ["pass", "pending", "UNVERIFIED"],
    ["pass", "todo", "UNVERIFIED"],
  ])("the most pessimistic run wins: %s and %s", (first, second, verdict) => {
    const project = sandbox({
      "shop.ddd": oneTest,
      "a.json": results(["go works", first, "A"]),
      "b.json": vitestReport(["go works", second, "A"]),
    });
    project.ddd("verify", "--results", "a.json", "--from-vitest", "b.json");
    expect(verdictsIn(project)["US-001"]).toBe(verdict);
  });

  test("one failing Playwright project fails the test", () => {
    const project = sandbox({
      "shop.ddd": everyTier,
      "ui.json": playwrightReport("Shop.ui.spec.ts", "clicks", "expected", "unexpected"),
    });
    project.ddd("verify", "--from-playwright", "ui.json");
    expect(verdictsIn(project).UI).toBe("FAILING");
  });

  test("a report that added nothing is named, although the gate passes", () => {
    const project = sandbox({ "shop.ddd": oneTest, "a.json": results(["go works", "pass", "A"]), "b.json": results() });
    expect(
      project.stamped("a.json", "b.json").ddd("verify", "--results", "a.json", "--results", "b.json"),
    ).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: --results b.json holds no results/),
    });
  });
});

describe("titles", () => {
  test("an api test that fails on one backend is failing", () => {
    const { verdicts } = verify(
      everyTier,
      ["pays against api", "pass", "Shop e2e"],
      ["pays against net_api", "fail", "Shop e2e"],
    );
    expect(verdicts.API).toBe("FAILING");
  });

  test("a title that is itself a declared name is never stripped", () => {
    const model = everyTier.replace('"clicks" against webApp', '"pays against api" against api');
    expect(verify(model, ["pays against api", "pass", "Shop e2e"]).verdicts).toMatchObject({
      API: "UNVERIFIED",
      UI: "VERIFIED",
    });
  });

  test("only an api test is replayed, and only a ui test is found by its spec file", () => {
    const { verdicts } = verify(
      everyTier,
      ["clicks against web_app", "pass", "Shop e2e"],
      ["pays", "pass", "Shop.ui.spec.ts"],
    );
    expect(verdicts).toMatchObject({ API: "UNVERIFIED", UI: "UNVERIFIED" });
  });

  test("a ui spec file may have Windows folders before it", () => {
    expect(verify(everyTier, ["clicks", "pass", "web\\e2e\\Shop.ui.spec.ts"]).verdicts.UI).toBe("VERIFIED");
  });

  test("a result with no suite binds when one test has its name, and counts like any other", () => {
    expect(verify(oneTest, ["go works", "pass", "A"], ["go works", "fail"]).verdicts["US-001"]).toBe("FAILING");
  });

  test("a result with no suite that two tests could own is reported, not picked", () => {
    const { verdicts, stderr } = verify(
      oneTest.replace("aggregate A {", 'aggregate B { test "go works" {} } aggregate A {'),
      ["go works", "pass"],
    );
    expect(verdicts["US-001"]).toBe("UNVERIFIED");
    expect(stderr).toContain('the SUITE is missing: reported {name: "go works"}; 2 declared tests have that name');
  });

  test("a replay that could be of two tests is reported, not picked", () => {
    const model = `${everyTier} system Admin { deployable desk { platform: node } test e2e "pays" against desk {} }`;
    const { verdicts, stderr } = verify(model, ["pays against api", "pass"]);
    expect(verdicts.API).toBe("UNVERIFIED");
    expect(stderr).toContain("it could be a replay of more than one declared test");
  });
});

describe("missing evidence", () => {
  test("an empty report fails the gate, unless a partial run is allowed, and then it says so", () => {
    const { status, stdout, project } = verify(oneTest);
    expect(stdout).toBe(
      "Verified 0/2 requirements (0 failing, 2 unverified, 0 untested) — 1 declared test(s) with no result.\n",
    );
    expect(status).toBe(1);
    expect(project.ddd("verify", "--results", "r.json", "--allow-missing")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("note: --allow-missing accepted 1 piece(s) of missing evidence."),
    });
  });

  test("a drifted name", () => {
    const { status, stdout, stderr } = verify(oneTest, ["go works!", "pass", "A"]);
    expect(stdout).toBe(
      "Verified 0/2 requirements (0 failing, 2 unverified, 0 untested) — 1 declared test(s) with no result, 1 result(s) matching no declared test.\n",
    );
    expect(stderr.split("\n")).toEqual([
      "warning: none of the 1 result(s) in --results r.json matched a declared test — check it is a report of this model's generated suites.",
      `Verification gate failed: 1 declared test(s) had no matching result (TC-001 → "go works") — no result was attributed to ANY unit test (1 of the missing test(s) are unit): either the backend unit-test runner's report was not passed, or it was and its titles do not match; and 1 result(s) matched no declared test — the NAME does not match: reported {name: "go works!", suite: "A"}; suite "A" is correct, but no declared test in it is called that (declared there: "go works"); pass --allow-missing to accept a partial run.`,
      "",
    ]);
    expect(status).toBe(1);
  });

  test("a whole tier absent, beside a result of a test with no verifies", () => {
    const model = everyTier.replace(/testCase TC-003.*|requirement UI.*| verifies TC-003/g, "");
    const { stdout, stderr, project } = verify(
      model,
      ["pays against api", "pass", "Shop e2e"],
      ["clicks", "pass", "Shop e2e"],
    );
    expect(stdout).toBe(
      "Verified 1/2 requirements (0 failing, 1 unverified, 0 untested) — 1 declared test(s) with no result, 1 result(s) from declared tests with no `verifies`.\n",
    );
    expect(stderr).toBe(
      `Verification gate failed: 1 declared test(s) had no matching result (TC-001 → "complete works") — no result for ANY unit test was supplied (1 of the missing test(s) are unit), so the backend unit-test runner's report was most likely not passed — each runner project writes its own report, and --from-vitest / --from-playwright / --results are repeatable: pass every one; pass --allow-missing to accept a partial run.\n`,
    );
    expect(project.readJson(".loom/verification.json").diagnostics).toMatchObject({
      unknownTests: [],
      unlinkedTests: [{ name: "clicks" }],
    });
  });

  test.each([
    [
      "the suite",
      oneTest,
      ["go works", "pass", "a.test.ts"],
      'the SUITE does not match: reported {name: "go works", suite: "a.test.ts"}; the name is correct, but it is declared in suite "A"',
    ],
    [
      "both",
      oneTest,
      ["go work", "pass", "B"],
      'BOTH the name and the suite differ: reported {name: "go work", suite: "B"}; the model has {name: "go works", suite: "A"}',
    ],
    [
      "nothing alike",
      oneTest,
      ["other", "pass", "B"],
      "none resembles a missing test, which either did not run or differs in BOTH name and suite",
    ],
    [
      "the replay suffix",
      everyTier,
      ["pays against netApi", "pass", "Shop e2e"],
      '"netApi" is no deployable of this model (its slugs: "api", "net_api", "web_app")',
    ],
    [
      "a replay's suite",
      everyTier,
      ["pays against api", "pass", "e2e"],
      'the SUITE does not match: reported {name: "pays against api", suite: "e2e"}',
    ],
  ])("the diagnosis names %s", (_, model, row, cause) => {
    expect(verify(model, row).stderr).toContain(cause);
  });

  test("the drifted result is found among many that are unrelated", () => {
    const unrelated = Array.from({ length: 30 }, (_, n) => [`case ${n}`, "pass", "A"]);
    expect(verify(oneTest, ...unrelated, ["Go works", "pass", "A"]).stderr).toContain(
      'reported {name: "Go works", suite: "A"}',
    );
  });

  test("a test that simply did not run", () => {
    const { stderr } = verify(oneTest.replace("aggregate A {", 'aggregate A { test "stops" verifies TC-001 {}'), [
      "stops",
      "pass",
      "A",
    ]);
    expect(stderr).toContain("so 1 test(s) simply did not run in the reports given");
    expect(stderr).not.toMatch(/does not match|ANY/);
  });
});

function verifyJunit(evidence, rows, ...flags) {
  const project = sandbox({
    "shop.ddd": `requirement R { type: UserStory title: "t" } testCase TC-1 verifies R { evidence { ${evidence} } }`,
    "r.xml": `<testsuites>${rows}</testsuites>`,
    "a.test.js": "",
  });
  return project.stamped("r.xml").ddd("verify", "--from-junit", "r.xml", ...flags).stderr;
}
const row = (suite, name, inside = "") =>
  `<testsuite name="${suite}"><testcase name="${name}">${inside}</testcase></testsuite>`;

describe("after a broken run", () => {
  const hook = row("Cart", "setUpClass", '<error message="no database"/>');
  const crash = '<testsuite name="Cart"><error message="no database"/></testsuite>';
  const pays = 'test "pays" in "Cart"';

  test.each([
    ["a failed hook", pays, hook],
    ["a report with no rows", pays, crash],
    ["a namesake in another suite", pays, crash + row("Order", "pays")],
    ["a similar name in another suite", pays, crash + row("Order", "pay")],
    ["another test of the suite", pays, crash + row("Cart", "opens")],
    ["a namesake in another file", 'test "pays" file "b.test.js"', crash + row("a.test.js", "pays")],
  ])("the cause comes first, and %s gives no false lead", (_, evidence, rows) => {
    expect(verifyJunit(evidence, rows).trimEnd().split("\n")).toEqual([
      expect.stringMatching(/^Verification gate failed: the test run broke, .*no database/),
      expect.stringMatching(/"pays"\) — the test run broke, and may have stopped before it got there; pass --allow/),
    ]);
  });

  test("a misspelt name in a suite that ran is still pointed out, and so is another test's failure", () => {
    const said = verifyJunit(pays, hook + row("Cart", "pay") + row("Order", "ships", "<failure/>"));
    expect(said).toContain('the NAME does not match: reported {name: "pay", suite: "Cart"}');
    expect(said).toContain('1 failed test that no test case names: "ships".');
  });
});

describe("a Go test that fails", () => {
  const failed = (suite, ...names) => names.map((name) => row(suite, name, "<failure/>")).join("");
  const tagged = failed("cart", "TestCap", "TestCap/gold", "TestCap/gold/@TC-1_stops");

  test("with its subtest is no failure of its own", () => {
    expect(verifyJunit("tagged", tagged, "--strict")).not.toContain("no test case names");
  });

  test.each([
    [tagged + failed("cart", "TestCap/silver"), "TestCap/silver"],
    [tagged + failed("tax", "TestCap"), "TestCap"],
    [failed("cart", "TestCap") + row("cart", "TestCap/@TC-1_stops"), "TestCap"],
    [failed("cart", "reads", "reads/writes @TC-1"), "reads"],
  ])("otherwise is one (%#)", (rows, name) => {
    expect(verifyJunit("tagged", rows, "--strict")).toContain(`names failed, against --strict ("${name}")`);
  });
});
