import { describe, expect, it } from "vitest";
import { sandbox } from "../support/sandbox.js";

const suite = `
import { describe, expect, it } from "vitest";
describe("Order", () => {
  it("pays", () => {});
  it("007", () => {});
  it(" padded ", () => {});
  it("a > b & it's \\"q\\" # SKIP", () => {});
  it("twice", () => {});
  it("twice", () => expect({ a: [{ b: 1 }] }).toEqual({ a: [{ b: 2 }] }));
  it("throws TAP", () => { throw new Error("one\\nok 9 - two\\n}\\nC:\\\\shop"); });
  it.skip("skipped", () => {});
  it.todo("later");
  describe("refunds", () => it("pays", () => expect(1).toBe(2)));
});
it("stands alone", () => {});
`;

const expected = [
  ['test "pays" in "Order"', "VERIFIED"],
  ['test "007" in "Order"', "VERIFIED"],
  ['test " padded " in "Order"', "VERIFIED"],
  [`test "a > b & it's \\"q\\" # SKIP" in "Order"`, "VERIFIED"],
  ['test "twice" in "Order"', "FAILING"],
  ['test "throws TAP" in "Order"', "FAILING"],
  ['test "skipped" in "Order"', "UNVERIFIED"],
  ['test "later" in "Order"', "UNVERIFIED"],
  ['test "pays" in "refunds"', "FAILING"],
  ['test "stands alone"', "VERIFIED"],
];

const model = expected
  .map(
    ([evidence], index) => `requirement R-${index} { type: UserStory title: "Requirement ${index}" }
testCase TC-${index} verifies R-${index} { evidence { ${evidence} } }`,
  )
  .join("\n");

const reports = [
  ["--from-vitest", "r.json"],
  ["--from-junit", "r.xml"],
  ["--from-tap", "r.tap"],
];

function afterVitest(files) {
  const project = sandbox({ "package.json": { type: "module" }, ...files }).linkPackages();
  const reporters = ["json", "junit", "tap"].map((name) => `--reporter=${name}`);
  const outputs = ["--outputFile.json=r.json", "--outputFile.junit=r.xml"];
  const { stdout } = project.run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...reporters, ...outputs]);
  return project.write({ "r.tap": stdout });
}

describe("vitest's JSON, JUnit and TAP reporters", () => {
  it("give the same verdicts, and place the same failures", () => {
    const project = afterVitest({ "order.test.js": suite, "model.ddd": model });
    for (const report of reports) {
      const { requirements } = JSON.parse(project.ddd("verify", "model.ddd", ...report, "--json").stdout);
      expect(
        expected.map(([evidence], index) => [evidence, requirements[`R-${index}`].verdict]),
        report[0],
      ).toEqual(expected);

      const { stdout } = project.ddd("results", ...report, "--json");
      const failures = JSON.parse(stdout).results.filter(({ status }) => status === "fail");
      expect(
        failures.map(({ location }) => `${location.file}:${location.line}`),
        report[0],
      ).toEqual([9, 10, 13].map((line) => `order.test.js:${line}`));
      expect(failures[1].message).toContain("one\nok 9 - two\n}\nC:\\shop");
      expect(stdout).not.toContain(project.root);
    }
  });

  it("each show a hook that failed and a file that did not load as run errors", () => {
    const project = afterVitest({
      "hook.test.js": `import { afterAll, describe, it } from "vitest";
        describe("Order", () => { afterAll(() => { throw new Error("no"); }); it("pays", () => {}); });`,
      "load.test.js": 'import "./missing.js";',
    });
    for (const report of reports) {
      const { runErrors } = JSON.parse(project.ddd("results", ...report, "--json").stdout);
      expect(runErrors.map(({ location }) => location.file).sort(), report[0]).toEqual([
        "hook.test.js",
        "load.test.js",
      ]);
    }
  });
});

it("vitest's JSON shows a hook that failed beside a failing test", () => {
  const project = afterVitest({
    "hook.test.js": `import { afterAll, describe, it } from "vitest";
      describe("Order", () => { afterAll(() => { throw new Error("no"); }); it("pays", () => {}); });
      it("fails", () => { throw new Error("no"); });`,
  });
  expect(project.ddd("results", "--from-vitest", "r.json").stdout).toContain("run error: A group failed");
});

describe("Node's own test runner", () => {
  it("has in its TAP no result for an empty suite, a parent's failure, and titles as they are", () => {
    const project = sandbox({
      "order.test.mjs": `import { after, describe, it, test } from "node:test";
        describe("empty", () => {});
        test("parent", async (t) => { await t.test('"a" & <b>', () => {}); throw new Error("no"); });
        describe("hooked", () => { after(() => { throw new Error("no"); }); it("fails", () => { throw new Error("no"); }); });`,
    });
    const { stdout } = project.run(process.execPath, ["--test-reporter=tap", "order.test.mjs"]);
    expect(
      JSON.parse(project.write({ report: stdout }).ddd("results", "--from-tap", "report", "--json").stdout),
    ).toMatchObject({
      results: [
        { name: '"a" & <b>', status: "pass" },
        { name: "fails", status: "fail" },
      ],
      runErrors: [
        { message: expect.stringContaining('"parent" failed') },
        { message: expect.stringContaining('"hooked" failed') },
      ],
    });
  });

  it.each(["tap", "junit"])("is read through its %s reporter", (reporter) => {
    const project = sandbox({
      "order.test.mjs": `import { describe, it } from "node:test";
        describe("Order", () => {
          it("pays #1", () => {});
          it("fails", () => { throw new Error("no"); });
          it("later", { todo: true }, () => { throw new Error("not yet"); });
        });`,
    });
    const { stdout } = project.run(process.execPath, [`--test-reporter=${reporter}`, "order.test.mjs"]);
    const read = project.write({ report: stdout }).ddd("results", `--from-${reporter}`, "report", "--json");
    expect(JSON.parse(read.stdout)).toMatchObject({
      results: [
        { suite: "Order", name: "pays #1", status: "pass" },
        { suite: "Order", name: "fails", status: "fail" },
        { suite: "Order", name: "later", status: "skip" },
      ],
      runErrors: [],
    });
  });
});
