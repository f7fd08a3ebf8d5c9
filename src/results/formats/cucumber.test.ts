import { describe, expect, it } from "vitest";
import { cucumberMessages, ndjson, outline, read } from "./formats.fixture.js";

const steps = (...statuses) => statuses.map((status) => ({ name: "a step", result: { status } }));
const features = (...elements) => [{ name: "Cart", uri: "classpath:shop/cart.feature", elements }];

describe("a Cucumber scenario, in either report,", () => {
  it.each([
    [["passed", "passed"], "pass"],
    [["passed", "skipped"], "skip"],
    [[], "skip"],
    [["failed", "skipped"], "fail"],
    [["passed", "undefined"], "fail"],
    [["ambiguous"], "fail"],
    [["pending"], "fail"],
  ])("with the steps %j is a %s", async (statuses, status) => {
    const messages = cucumberMessages([["pays", statuses.map((each) => each.toUpperCase())]]);
    expect(await outline("cucumber", messages)).toEqual([`${status} Cart/pays`]);
    expect(await outline("cucumber", features({ name: "pays", steps: steps(...statuses) }))).toEqual([
      `${status} Cart/pays`,
    ]);
  });
});

describe("Cucumber messages", () => {
  const passing = [["pays", ["PASSED"]]];

  it("count the last attempt, under the outline's own name", async () => {
    const messages = cucumberMessages([["pays <n>", ["FAILED"], ["PASSED"]]]);
    expect(await outline("cucumber", messages)).toEqual(["pass Cart/pays <n> (flaky)"]);
  });

  it("say which step is at fault", async () => {
    const { results } = await read("cucumber", cucumberMessages([["pays", ["PASSED", "UNDEFINED"]]]));
    expect(results[0].message).toContain('The step "step 2" is undefined.');
  });

  it("have a run error when the run failed with every scenario green", async () => {
    expect(await outline("cucumber", cucumberMessages(passing, { success: false }))).toEqual([
      "pass Cart/pays",
      "error The run failed, though no scenario did.",
    ]);
  });

  it("have a run error for a scenario that never finished, and for a feature that does not parse", async () => {
    const unfinished = cucumberMessages(passing).replace(/.*testCaseFinished.*\n/, "");
    expect(await outline("cucumber", unfinished)).toEqual(['error "pays" never finished.']);
    expect(await outline("cucumber", ndjson([{ parseError: { message: "bad" } }]))).toEqual(["error bad"]);
  });

  it("are refused when they stop between two lines", async () => {
    const cut = cucumberMessages(passing).replace(/.*testRunFinished.*\n/, "");
    await expect(read("cucumber", cut)).rejects.toThrow("stop before the end of the run");
  });
});

describe("Cucumber's older JSON", () => {
  it("charges a background to the scenario after it, and a hook to its own", async () => {
    const report = features(
      { type: "background", steps: steps("failed") },
      { name: "a", steps: steps("skipped") },
      { name: "b", steps: steps("passed"), after: steps("failed") },
      { name: "c", steps: steps("passed"), line: 9, tags: [{ name: "@TC-1" }] },
    );
    expect(await outline("cucumber", report)).toEqual(["fail Cart/a", "fail Cart/b", "pass Cart/c"]);
    expect((await read("cucumber", report)).results[2]).toMatchObject({
      tags: ["@TC-1"],
      location: { file: "shop/cart.feature", line: 9 },
    });
  });
});

it.each([
  ["classpath:shop/my%20caf%C3%A9.feature", "shop/my café.feature"],
  ["file:src/my%20cart.feature", "src/my cart.feature"],
  ["features/my%20cart.feature", "features/my cart.feature"],
  ["features/50% off.feature", "features/50% off.feature"],
])("the feature at %s is the file %s", async (uri, file) => {
  const { results } = await read("cucumber", [{ name: "Cart", uri, elements: [{ name: "pays" }] }]);
  expect(results[0].location.file).toBe(file);
});
