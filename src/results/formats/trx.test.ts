import { describe, expect, it } from "vitest";
import { outline, read } from "./formats.fixture.js";

const row = (name, outcome, inside = "") =>
  `<UnitTestResult testId="1" testName="${name}" outcome="${outcome}">${inside}</UnitTestResult>`;
const inner = (...rows) => `<InnerResults>${rows.join("")}</InnerResults>`;
const info = (outcome, text) => `<RunInfos><RunInfo outcome="${outcome}"><Text>${text}</Text></RunInfo></RunInfos>`;
const run = (rows, outcome = "Completed", infos = "") => `<TestRun><Results>${rows}</Results>
  <TestDefinitions><UnitTest id="1">
    <TestCategory><TestCategoryItem TestCategory="TC-1"/></TestCategory>
    <TestMethod className="Shop.Cart, Shop.Tests, Version=1.0.0.0"/>
  </UnitTest></TestDefinitions>
  <ResultSummary outcome="${outcome}">${infos}</ResultSummary></TestRun>`;

describe("a TRX report", () => {
  it.each([
    ["Passed", "pass"],
    ["NotExecuted", "skip"],
    ["Inconclusive", "skip"],
    ["Timeout", "fail"],
    ["Aborted", "fail"],
    ["Error", "fail"],
  ])("reads %s as %s", async (outcome, status) => {
    expect(await outline("trx", run(row("t", outcome)))).toEqual([`${status} Shop.Cart/t`]);
  });

  it("keeps the method's name, its categories, and where it failed", async () => {
    const error = "<Message>no</Message><StackTrace>at Shop.Cart.Pay() in C:\\shop\\Cart.cs:line 12</StackTrace>";
    const failed = row("Shop.Cart.Pay(sum: 1.5)", "Failed", `<Output><ErrorInfo>${error}</ErrorInfo></Output>`);
    expect((await read("trx", run(failed))).results).toMatchObject([
      {
        name: "Pay(sum: 1.5)",
        className: "Shop.Cart",
        tags: ["TC-1"],
        location: { file: "C:\\shop\\Cart.cs", line: 12 },
      },
    ]);
  });

  it("counts the leaves of inner results", async () => {
    const rows = row("all", "Failed", inner(row("a", "Passed"), row("b", "Failed", inner(row("b1", "Failed")))));
    expect(await outline("trx", run(rows, "Failed"))).toEqual(["pass Shop.Cart/a", "fail Shop.Cart/b1"]);
  });

  it.each([
    [run(row("t", "Passed"), "Failed", info("Error", "Host crashed")), "Host crashed"],
    [run(row("t", "Passed"), "Aborted"), "The run as a whole ended as Aborted."],
    [run(row("t", "Passed"), "Failed"), "The run as a whole ended as Failed."],
    [run(row("all", "Failed", inner(row("t", "Passed")))), "all failed, though none of its rows did."],
  ])("has a run error when it broke with every row green (%#)", async (report, error) => {
    expect(await outline("trx", report)).toEqual(["pass Shop.Cart/t", `error ${error}`]);
  });

  it("does not take xUnit's log of a failing row for a run error", async () => {
    const report = run(row("t", "Failed"), "Failed", info("Error", "[xUnit.net 00:00:01.00] t [FAIL]"));
    expect(await outline("trx", report)).toEqual(["fail Shop.Cart/t"]);
  });
});
