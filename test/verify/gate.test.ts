import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { many, oneTest, requirement, results, verdictsIn, vitestReport } from "./models.fixture.js";

const verify = (project, ...flags) =>
  project.stamped("r.json").ddd("verify", "shop.ddd", "--results", "r.json", ...flags);
const withStatuses = (...statuses) =>
  sandbox({
    "shop.ddd": many(statuses.length),
    "r.json": results(...statuses.map((status, n) => [`t${n}`, status, "S"])),
  });

test("a failing requirement fails the gate, and the summary counts every verdict", () => {
  const { status, stdout, stderr } = verify(withStatuses("pass", "pass", "pass", "fail", "skip"));
  expect(stdout.split("\n")[0]).toBe("Verified 3/5 requirements (1 failing, 1 unverified, 0 untested).");
  expect(stderr).toBe("Verification gate failed: 1 requirement(s) failing.\n");
  expect(status).toBe(1);
});

test("a passing run prints one line and nothing else", () => {
  expect(verify(withStatuses("pass"))).toEqual({
    status: 0,
    stdout: "Verified 1/1 requirements (0 failing, 0 unverified, 0 untested).\n",
    stderr: "",
  });
});

test("failing dominates unverified, and a child with no test case does not hold its parent back", () => {
  const model = ["A", "B", "C"].map((id) => requirement(id)).join("");
  const child = (id, parent, name) =>
    `${requirement(id, `parent ${parent}`)}${name ? `testCase T${id} verifies ${id} { evidence { test "${name}" } }` : ""}\n`;
  const project = sandbox({
    "shop.ddd": [
      model,
      child("A1", "A", "f"),
      child("A2", "A", "s"),
      child("B1", "B", "s"),
      child("B2", "B", "p"),
      child("C1", "C", "p"),
      child("C2", "C"),
    ].join(""),
    "r.json": results(["f", "fail"], ["s", "skip"], ["p", "pass"]),
  });
  verify(project);
  expect(verdictsIn(project)).toMatchObject({ A: "FAILING", B: "UNVERIFIED", C: "VERIFIED", C2: "UNTESTED" });
});

describe("--require-all", () => {
  test("fails on a skip, which the default gate lets by as unverified", () => {
    const project = withStatuses("pass", "skip");
    expect(verify(project).status).toBe(0);
    expect(verify(project, "--require-all")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("R-1 is UNVERIFIED"),
    });
  });

  test("fails on a requirement with no test case and a test case with no evidence", () => {
    const model = `${many(1)}${requirement("BARE")}${requirement("EMPTY")}testCase T-9 verifies EMPTY {}`;
    const project = withStatuses("pass").write({ "shop.ddd": model });
    expect(verify(project).status).toBe(0);
    expect(project.readJson(".loom/verification.json").diagnostics.unmappedTestCases).toEqual(["T-9"]);
    expect(verify(project, "--require-all").stderr).toContain("BARE is UNTESTED, EMPTY is UNVERIFIED");
  });

  test("is not softened by --allow-missing", () => {
    const project = sandbox({ "shop.ddd": oneTest, "r.json": results() });
    expect(verify(project, "--require-all", "--allow-missing").status).toBe(1);
  });
});

describe("--min", () => {
  test("compares exactly", () => {
    const hundred = withStatuses(...Array.from({ length: 100 }, (_, n) => (n < 29 ? "pass" : "skip")));
    expect(["29", "29.01"].map((min) => verify(hundred, "--min", min).status)).toEqual([0, 1]);
    expect(verify(withStatuses("pass", "pass", "skip"), "--min", "67")).toMatchObject({
      status: 1,
      stderr: "Verification gate failed: 2 of 3 requirements verified (66%) is below --min 67.\n",
    });
  });

  test.each(["101", "-1", "most", ""])("refuses %j", (min) => {
    expect(verify(withStatuses("pass"), "--min", min)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("0 to 100"),
    });
  });
});

test("every reason that fails the gate is printed", () => {
  const project = withStatuses("fail").write({ "shop.ddd": many(2) });
  expect(verify(project, "--min", "50", "--require-all").stderr.match(/^Verification gate failed:/gm)).toHaveLength(4);
});

test("a run that broke fails the gate with every row green, unless that is allowed, and then it says so", () => {
  const report = vitestReport(["go works", "passed", "A"]);
  report.testResults.push({ name: "b.test.ts", status: "failed", message: "Cannot find module", assertionResults: [] });
  const project = sandbox({ "shop.ddd": oneTest, "v.json": report }).stamped("v.json");
  const run = (...flags) => project.ddd("verify", "--from-vitest", "v.json", ...flags);
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringMatching(/the test run broke.*Cannot find module/) });
  expect(project.readJson(".loom/verification.json").diagnostics.runErrors).toHaveLength(1);
  expect(run("--allow-run-errors")).toMatchObject({
    status: 0,
    stderr: "note: --allow-run-errors accepted 1 run error(s).\n",
  });
});

test("what a broken command printed is shown, and not only that it failed", () => {
  const project = sandbox({
    "verification.config.json": { reports: [{ adapter: "vitest", reportPath: "v.json", command: "node run.cjs" }] },
    "shop.ddd": oneTest,
    "rows.json": vitestReport(["go works", "passed", "A"]),
    "run.cjs": `require("fs").copyFileSync("rows.json", "v.json"); console.error("b.ts(1,1): no such type"); process.exit(2);`,
  });
  expect(project.ddd("verify", "--run")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /run error: The command "node run.cjs" exited with 2.*\n +b\.ts\(1,1\): no such type/,
    ),
  });
});

test("Done on a requirement that is not verified is a warning, which --quiet drops", () => {
  const project = withStatuses("skip").edit("shop.ddd", "type:", "status: Done type:");
  expect(verify(project)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^shop.ddd:1:\d+: warning: R-0 is marked Done, but it is UNVERIFIED/),
  });
  expect(verify(project, "--quiet").stderr).toBe("");
});

describe("--compare", () => {
  const compared = (...flags) => {
    const project = withStatuses("pass", "skip", "pass");
    verify(project);
    project.write({ "shop.ddd": many(2), "r.json": results(["t0", "skip", "S"], ["t1", "pass", "S"]) });
    return verify(project, "--compare", ".loom/verification.json", ...flags);
  };

  test("lists what got worse or better and what vanished, even against the file that it then replaces", () => {
    const { status, stdout } = compared();
    expect(stdout).toContain(
      "  worse     R-0  VERIFIED → UNVERIFIED\n  better    R-1  UNVERIFIED → VERIFIED\n  vanished  R-2  was VERIFIED\n",
    );
    expect(status).toBe(0);
  });

  test("lists a requirement that was added, which is no regression", () => {
    const project = withStatuses("pass");
    verify(project);
    project.write({ "shop.ddd": many(2), "r.json": results(["t0", "pass", "S"], ["t1", "skip", "S"]) });
    const { status, stdout } = verify(project, "--compare", ".loom/verification.json", "--no-regressions");
    expect([status, stdout]).toEqual([0, expect.stringContaining("run:\n  added  R-1  is UNVERIFIED\n")]);
  });

  test("with --no-regressions fails on the worse ones", () => {
    const { status, stdout, stderr } = compared("--no-regressions", "--json");
    expect(JSON.parse(stdout).comparison.worse).toEqual([{ id: "R-0", before: "VERIFIED", after: "UNVERIFIED" }]);
    expect(stderr).toContain("2 requirement(s) got worse, against --no-regressions (R-0, R-2 vanished).");
    expect(status).toBe(1);
  });

  test("refuses a file that is no verification, and --no-regressions alone", () => {
    const project = withStatuses("pass");
    expect(verify(project, "--compare", "r.json")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^r.json: error: This is not a verification/),
    });
    expect(verify(project, "--no-regressions")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("needs --compare"),
    });
  });
});
