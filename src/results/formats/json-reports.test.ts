import { describe, expect, it } from "vitest";
import { outline, read, sampleOutline, samples } from "./formats.fixture.js";

describe("a results document", () => {
  it("names the row whose status is misspelt, and the spellings", async () => {
    const results = [
      { name: "a", status: "pass" },
      { name: "b", status: "passed" },
    ];
    await expect(read("results", { results })).rejects.toThrow(
      'results[1].status must be "pass", "fail" or "skip", not "passed"',
    );
  });

  it("takes null for a field that is not known, and refuses a later version", async () => {
    expect(await outline("results", { results: [{ name: "a", suite: null, status: "skip" }] })).toEqual(["skip /a"]);
    await expect(read("results", { version: 2, results: [] })).rejects.toThrow("version must be 1");
  });
});

describe("a vitest or jest report", () => {
  const file = (assertionResults, more) => ({ testResults: [{ name: "/p/a.test.js", assertionResults, ...more }] });

  it.each([
    [{ status: "pending" }, "skip Inner/t"],
    [{ status: "todo" }, "skip Inner/t"],
    [{ status: "passed", failureMessages: ["first try"] }, "pass Inner/t (flaky)"],
    [{ status: "passed", invocations: 2 }, "pass Inner/t (flaky)"],
  ])("reads %j as %s", async (row, expected) => {
    expect(await outline("vitest", file([{ title: "t", ancestorTitles: ["Outer", "Inner"], ...row }]))).toEqual([
      expected,
    ]);
  });

  it("places a failure at its line in the test file", async () => {
    const failureMessages = ["Error: no\n    at pay (/p/data.test.js:1:1)\n    at /p/a.test.js:7:3"];
    const { results } = await read("vitest", file([{ title: "t", status: "failed", failureMessages }]));
    expect(results[0].location).toEqual({ file: "/p/a.test.js", line: 7, column: 3 });
  });

  it("has a run error only for a failure that no row explains", async () => {
    const failed = { status: "failed", message: "boom" };
    expect(await outline("vitest", file([{ title: "t", status: "passed" }], failed))).toEqual([
      "pass /t",
      "error boom",
    ]);
    expect(await outline("vitest", file([{ title: "t", status: "failed" }], failed))).toEqual(["fail /t"]);
    expect(await outline("vitest", { success: false, testResults: [] })).toEqual([
      "error The run failed. It found no test files.",
    ]);
  });
});

describe("a Playwright report", () => {
  const report = (tests, errors) => ({
    suites: [{ title: "e2e\\Shop.ui.spec.ts", specs: [{ title: "t", tests }] }],
    errors,
  });

  it("has one result for each project, in the suite of its file", async () => {
    const tests = ["expected", "flaky", "unexpected", "skipped"].map((status) => ({ status }));
    expect(await outline("playwright", report(tests))).toEqual([
      "pass e2e/Shop.ui.spec.ts/t",
      "pass e2e/Shop.ui.spec.ts/t (flaky)",
      "fail e2e/Shop.ui.spec.ts/t",
      "skip e2e/Shop.ui.spec.ts/t",
    ]);
  });

  it("has a run error for each of its errors, and for an interruption", async () => {
    expect(await outline("playwright", report([], [{ message: "Timed out" }]))).toEqual(["error Timed out"]);
    const interrupted = report([{ status: "skipped", results: [{ status: "interrupted" }] }]);
    expect(await outline("playwright", interrupted)).toContain("error The run was interrupted.");
  });

  it("is read from among log lines, with a warning", async () => {
    const noisy = `[env] loaded { a: 1 }\n{ "level": "info" }\n${samples.playwright}Done.\n`;
    expect(await outline("playwright", noisy)).toEqual(sampleOutline);
    expect((await read("playwright", noisy)).warnings).toMatchObject([{ message: expect.stringContaining("3 lines") }]);
  });

  it("is refused when a second run was appended to it", async () => {
    await expect(read("playwright", samples.playwright.repeat(2))).rejects.toThrow("not valid JSON");
  });
});

describe("a CTRF report", () => {
  it.each([
    [{ name: "Shop Cart pays", suite: "a.test.ts > Shop > Cart", status: "passed" }, "pass Cart/pays"],
    [{ name: "pays", suite: "chromium > a.spec.ts > Cart", status: "pending" }, "skip Cart/pays"],
    [{ name: "pays", status: "passed", retries: 1 }, "pass /pays (flaky)"],
    [{ name: "pays", status: "other", rawStatus: "todo" }, "skip /pays"],
    [{ name: "pays", status: "other", rawStatus: "timedOut" }, "fail /pays"],
  ])("reads %j as %s", async (test, expected) => {
    expect(await outline("ctrf", { results: { tests: [test] } })).toEqual([expected]);
  });
});

describe("a hook that failed beside a failing test", () => {
  const row = (status, ...ancestorTitles) => ({ title: "t", status, ancestorTitles });
  const errorsOf = async ([numFailedTestSuites, numTotalTestSuites], assertionResults, message = "") => {
    const testResults = [{ name: "a.test.ts", status: "failed", message, assertionResults }];
    return (await read("vitest", { numFailedTestSuites, numTotalTestSuites, testResults })).runErrors.map(
      (error) => error.message,
    );
  };

  it("shows in the file's message, unless that is jest's list of failures", async () => {
    expect(await errorsOf([1, 1], [row("failed")], "no pool")).toEqual(["no pool"]);
    const testResults = [{ status: "failed", message: "● t", assertionResults: [row("failed")] }];
    expect(
      (await read("vitest", { numTotalTestSuites: 1, numRuntimeErrorTestSuites: 0, testResults })).runErrors,
    ).toEqual([]);
  });

  it("shows in the count of failed groups, unless groups of one name explain that", async () => {
    expect(await errorsOf([3, 3], [row("failed", "A"), row("passed", "B")])).toEqual([
      expect.stringContaining("A group failed"),
    ]);
    expect(await errorsOf([2, 3], [row("failed", "A"), row("passed", "B")])).toEqual([]);
    expect(await errorsOf([3, 3], [row("failed", "A"), row("failed", "A")])).toEqual([]);
  });
});
