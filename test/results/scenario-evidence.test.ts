import { describe, expect, it } from "vitest";
import { openProject } from "../../src/project/project.js";
import { provider } from "../../src/scenarios/evidence.js";
import { sandbox } from "../support/sandbox.js";

const file = "features/cart.feature";
const text = `Feature: Cart
  Scenario: pays
  @id:ships
  Scenario Outline: ships <n>
    When it ships <n>
    Examples:
      | n |
      | 2 |
`;
const location = { file: "model.ddd", line: 5, column: 3 };
const scenario = (name, more) => ({ kind: "scenario", name, file, location, ...more });
const feature = (more) => ({ kind: "feature", file, location, ...more });
const open = (files) => openProject({ cwd: sandbox({ [file]: text, ...files }).root });

async function judge(entry, results, files) {
  const reports = [{ results, runErrors: [] }];
  const { outcomes, usedResults, warnings } = await provider.evaluate([entry], await open(files), { reports });
  return {
    ...outcomes[0],
    results: undefined,
    used: new Set(usedResults).size,
    warnings: warnings.map(({ code }) => code),
  };
}

describe("scenario evidence that names nothing", () => {
  it.each([
    [scenario("pay"), 'features/cart.feature has no scenario "pay". Did you mean "pays"?'],
    [feature({ file: "feature/cart.feature" }), 'Did you mean "features/cart.feature"?'],
  ])("is an error at the evidence, with a suggestion (%#)", async (entry, message) => {
    expect(await provider.check([entry], await open())).toMatchObject([
      { severity: "error", location, message: expect.stringContaining(message) },
    ]);
  });

  it("is not what a name, an id or a Windows path is", async () => {
    const entries = [scenario("ships <n>"), scenario("@id:ships"), feature({ file: "features\\cart.feature" })];
    expect(await provider.check(entries, await open())).toEqual([]);
  });

  it("includes a name that two scenarios share", async () => {
    const project = await open({ [file]: `${text}  @id:other\n  Scenario: pays\n` });
    expect(await provider.check([scenario("pays")], project)).toMatchObject([{ code: "ambiguous-scenario" }]);
  });

  it("reports a broken feature once, however often it is named", async () => {
    const project = await open({ [file]: "Cart" });
    expect(await provider.check([scenario("a"), feature()], project)).toMatchObject([{ code: "malformed-feature" }]);
  });
});

describe("scenario evidence with a node", () => {
  const node = { node: "cart" };
  const test = (name, status = "pass") => ({ name, suite: "spec:cart", status });

  it("passes for a scenario whose test passed, whatever became of the others", async () => {
    const results = [test("pays"), test("@id:ships", "fail"), test("helper")];
    expect(await judge(scenario("pays", node), results)).toEqual({ status: "pass", used: 2, warnings: [] });
    expect(await judge(feature(node), results)).toMatchObject({ status: "fail" });
  });

  it("fails, with the title to paste, for a scenario that the node's tests leave out", async () => {
    expect(await judge(feature(node), [test("pays")])).toMatchObject({
      status: "fail",
      message: expect.stringContaining('titled "@id:ships" under "spec:cart"'),
      location: { file, line: 4 },
    });
  });

  it("is missing when no test of the node ran, and points out a wrapper that nearly names it", async () => {
    const outcome = await judge(feature(node), [{ ...test("pays"), suite: "spec:cart tests" }]);
    expect(outcome).toMatchObject({ status: "missing", warnings: ["near-miss-wrapper"] });
  });
});

describe("scenario evidence without a node", () => {
  const ran = (at, group = "Cart") =>
    ["pays", "ships 2"].map((name) => ({ name, ancestors: [group], status: "pass", location: { file: at } }));

  it.each([file, "cart.feature", "/ci/shop/features/cart.feature"])("binds to what Cucumber ran as %s", async (at) => {
    expect(await judge(feature(), ran(at))).toMatchObject({ status: "pass", used: 2 });
  });

  it("does not bind to another feature with the same file name", async () => {
    expect((await judge(feature(), ran("admin/cart.feature"))).status).toBe("missing");
    expect((await judge(feature(), ran("cart.feature", "Admin"))).status).toBe("missing");
    expect((await judge(feature(), ran("cart.feature"), { "cart.feature": text })).status).toBe("missing");
  });

  it("fails for an outline of which Cucumber ran only some rows", async () => {
    const files = { [file]: `${text}      | 3 |\n` };
    const rows = (...lines) =>
      lines.map((line) => ({ name: "ships <n>", ancestors: ["Cart"], status: "pass", location: { file, line } }));
    const outline = scenario("@id:ships");
    expect(await judge(outline, rows(8, 8), files)).toMatchObject({
      status: "fail",
      message: expect.stringContaining("ran only 1 of its 2 rows"),
      location: { file, line: 9 },
    });
    expect((await judge(outline, rows(4), files)).status).toBe("fail");
    expect((await judge(outline, rows(8, 9), files)).status).toBe("pass");
    expect((await judge(outline, rows(4, 4), files)).status).toBe("pass");
  });

  it("does not bind to tests that merely have the scenario's name", async () => {
    expect((await judge(scenario("pays"), [{ name: "pays", suite: "Cart", status: "pass" }])).status).toBe("missing");
  });
});
