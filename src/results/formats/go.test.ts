import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ndjson, outline, read } from "./formats.fixture.js";

/** What Go 1.26 printed for a small module of packages that each go wrong in one way, and for one that passes. */
const recorded = (name) => readFileSync(new URL(`../../../test/fixtures/go/${name}.jsonl`, import.meta.url), "utf8");
const only = (name) =>
  recorded("broken")
    .split("\n")
    .filter((line) => line.includes(`":"example.com/shop/${name}`))
    .join("\n");
const linesOf = async (text) => (await outline("go", text)).map((line) => line.replace("example.com/shop/", ""));

describe("go test -json", () => {
  it("has a result for each test and subtest, and a run error for a test that fails around its subtests", async () => {
    expect(await linesOf(only("cart"))).toEqual([
      "pass cart/TestTotal",
      "fail cart/TestCap",
      "pass cart/TestCap/starts_at_zero",
      "fail cart/TestCap/stops_at_ten_@TC-2",
      "skip cart/TestCap/on_Sundays",
      "fail cart/TestParent",
      "pass cart/TestParent/fine",
      "error TestParent failed outside its subtests.",
    ]);
    expect((await read("go", only("cart"))).results[3].message).toBe("cart_test.go:9: got 11\n");
  });

  it.each([
    ["empty", []],
    ["broken", ["error The package broken did not build."]],
    [
      "panics",
      [
        "pass panics/TestFirst",
        "fail panics/TestPanics",
        "error The tests of panics stopped midway. panic: no stock [recovered, repanicked]",
      ],
    ],
    [
      "slow",
      [
        "pass slow/TestQuick",
        "fail slow/TestHangs",
        "fail slow/TestHangs/inner",
        "error The tests of slow stopped midway. panic: test timed out after 2s",
      ],
    ],
    [
      "teardown",
      [
        "pass teardown/TestTotal",
        "error The package teardown failed outside its tests, as it does when TestMain fails.",
      ],
    ],
  ])("reads the package %s", async (name, expected) => {
    expect(await linesOf(only(name))).toEqual(expected);
  });

  it("gives what the compiler and TestMain said", async () => {
    const said = (await read("go", recorded("broken"))).runErrors.map(({ message }) => message).join("\n");
    expect(said).toContain("broken_test.go:5:32: undefined: missing");
    expect(said).toContain("could not stop the database");
  });

  it("finds nothing wrong with repeated runs, benchmarks or a log that tells of a panic", async () => {
    expect(await linesOf(recorded("green"))).toEqual(["pass green/TestTotal", "pass green/TestTotal"]);
    expect((await read("go", recorded("green"))).results[0].testCases).toEqual(["TC-1"]);
  });

  it("keeps packages apart when their events are mixed", async () => {
    const event = (Action, Package, Test) => ({ Action, Package, Test });
    const events = [event("run", "a", "T"), event("run", "b", "T"), event("fail", "a", "T"), event("pass", "b", "T")];
    expect(await linesOf(ndjson([...events, event("pass", "b"), event("fail", "a")]))).toEqual([
      "fail a/T",
      "pass b/T",
    ]);
  });

  it("takes the plain line in which an older Go tells of a failed build, and warns of other lines", async () => {
    const text = `go: downloading example.com/money v1.0.0\nFAIL\texample.com/shop/old [build failed]\n${only("empty")}`;
    expect(await linesOf(text)).toEqual(["error The package old did not build."]);
    expect((await read("go", text)).warnings).toMatchObject([{ code: "log-lines-in-report" }]);
  });
});
