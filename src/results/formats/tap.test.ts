import { describe, expect, it } from "vitest";
import { outline, read } from "./formats.fixture.js";

const tap = (...lines) => outline("tap", `${lines.join("\n")}\n`);

describe("a TAP stream", () => {
  it.each([
    ["ok 1 - a # SKIP not here", "skip /a"],
    ["not ok 1 - a # todo", "skip /a"],
    ["ok 1 - issue \\#12 \\# SKIP", "pass /issue #12 # SKIP"],
    ["ok 1 -  padded  # time=1ms", "pass / padded "],
    ["ok 1 - a brace { # time=1ms", "pass /a brace {"],
    ["ok 1 - aligned     # SKIP", "skip /aligned"],
    ["ok 1 - a  ", "pass /a"],
    ["ok 1 007", "pass /007"],
    ["not ok 1 - a\u2028b", "fail /a b"],
    ["\x1b[31mnot ok\x1b[0m 1 - red", "fail /red"],
    ["not ok 1 - loads src/index.js", "fail /loads src/index.js"],
    ["ok 1 - a.test.ts > Cart > pays", "pass Cart/pays"],
    ["ok 1 - cart › pays", "pass cart/pays"],
  ])("reads %j as %j", async (line, expected) => {
    expect(await tap("1..1", line)).toEqual([expected]);
  });

  it.each([
    [["1..2", "ok 1 - a", "Bail out! No database"], "The run bailed out. No database"],
    [["1..3", "ok 1 - a"], "The run planned 3 tests and reported 1."],
    [["ok 1 - a"], "The run has no plan, so it may have stopped midway."],
    [
      ["ok 1 - a", "1..1", "not ok 2 - b"],
      '"not ok 2 - b" stands outside the plan or is wrongly indented, and was not counted.',
    ],
    [["1..2", "ok 1 - a", "not ok 2 - b.test.js"], '"b.test.js" failed outside its tests.'],
  ])("has a run error for %j", async (lines, error) => {
    expect(await tap(...lines)).toEqual(["pass /a", `error ${error}`]);
  });

  it.each([
    ["1..1", '"Cart" failed outside its tests.'],
    ["1..2", '"Cart" planned 2 tests and reported 1.'],
  ])("has a run error for a failed group with the plan %s and one green leaf", async (plan, error) => {
    expect(await tap("1..1", "not ok 1 - Cart {", `    ${plan}`, "    ok 1 - a", "}")).toEqual([
      "pass Cart/a",
      `error ${error}`,
    ]);
  });

  it("has a run error for each crash that AVA reports as a point", async () => {
    const uncaught = ["not ok 2 - Error: late", "  ---", "    name: Error", "    message: late", "  ..."];
    const exited = "test/a.js exited with a non-zero exit code: 1";
    expect(await tap("ok 1 - a", ...uncaught, `not ok 3 - ${exited}`, "1..1")).toEqual([
      "pass /a",
      "error Error: late",
      `error ${exited}`,
    ]);
  });

  it("keeps the details of an AVA assertion, and not its place inside AVA", async () => {
    const block = "  ---\n  details:\n    'Difference:': '- 2'\n  message: ''\n  at: /node_modules/ava/a.js:3:1\n  ...";
    expect((await read("tap", `1..1\nnot ok 1 - a\n${block}\n`)).results).toMatchObject([
      { message: "Difference:\n- 2", location: undefined },
    ]);
  });

  it("is refused at once with more than a million points", async () => {
    await expect(read("tap", "ok\n".repeat(1_000_001))).rejects.toThrow("limit of 1,000,000");
  });

  it("proves nothing under a group that is skipped", async () => {
    expect(await tap("# Subtest: Cart", "    ok 1 - a", "    1..1", "ok 1 - Cart # SKIP", "1..1")).toEqual([
      "skip Cart/a",
    ]);
  });

  it("has no results when everything was skipped by its plan", async () => {
    expect(await tap("1..0 # SKIP no browser")).toEqual([]);
  });

  it("reads each of several runs written one after another", async () => {
    const runs = await tap(
      "> npm test",
      "TAP version 13",
      "ok 1 - a",
      "1..1",
      "TAP version 13",
      "not ok 1 - b",
      "1..1",
    );
    expect(runs).toEqual(["pass /a", "fail /b"]);
  });

  it("keeps the message and place of a failure", async () => {
    const block = "  ---\n  error: 1 == 2\n  location: 'C:\\shop\\a.js:2:8'\n  ...";
    expect((await read("tap", `1..1\nnot ok 1 - a\n${block}\n`)).results).toMatchObject([
      { message: "1 == 2", location: { file: "C:\\shop\\a.js", line: 2, column: 8 } },
    ]);
  });
});
