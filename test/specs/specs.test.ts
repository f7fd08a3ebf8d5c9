import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { acceptDrift, runSpecs } from "../../src/api/evidence.js";
import { repository, savedForms } from "../support/sandbox.js";
import { counterDocument, counterProject, counterSteps, storedReport } from "./counter.fixture.js";
import { expectEnded, pidIn, startsChild } from "./processes.fixture.js";

const baseline = ".verification/baseline.json";
const sample = readFileSync(join(repository, "test/fixtures/specs/baseline-v1.json"), "utf8");

describe("ddd specs", () => {
  test("a passing run writes the report and the baseline, and the next leaves the baseline alone", () => {
    const project = counterProject();
    expect(project.ddd("specs")).toEqual({
      status: 0,
      stdout: `pass  docs/counter.md  2 of 2 examples\n\n2 examples: 2 passed, 0 failed; no drift.\nUpdated ${baseline}; commit it.\n`,
      stderr: "",
    });
    expect(project.read(baseline)).toBe(sample);
    project.edit("docs/counter.md", "## Adding", "More words.\n\n## Adding");
    expect(JSON.parse(project.ddd("specs", "--json").stdout)).toMatchObject({ ok: true, baseline: { updated: false } });
  });

  test("a failure shows its place with expected and actual, from any folder, and writes no baseline", () => {
    const project = counterProject().edit("src/add.ts", "a + b", "a + b + 1");
    const { status, stdout, stderr } = project.run(process.execPath, [join(repository, "bin/ddd.js"), "specs"], {
      cwd: project.path("docs"),
    });
    expect(stdout).toContain(
      [
        'counter.md:5:23: error: In "The total is 5.", the value differs. [value-mismatch]',
        "  5 | I add 5. The total is 5.",
        "    |                       ^",
        "  expected: 5",
        "  actual:   6",
      ].join("\n"),
    );
    expect([status, stderr]).toEqual([1, "Specs gate failed: 1 example failed. Correct the code or the document.\n"]);
    expect(storedReport(project).documents[0].file).toBe("docs/counter.md");
    expect(project.exists(baseline)).toBe(false);
  });

  test("what a step throws is shown with the project's own frames, and an ambiguity with both definitions", () => {
    const project = counterProject(
      { "src/add.ts": 'export function add(): number {\n  throw new RangeError("full");\n}' },
      'sensor("the {word} is 0", () => "total");',
    );
    const { stdout } = project.ddd("specs");
    expect(stdout).toMatch(
      /threw RangeError: full .*\n.*\n.*\n {2}at src\/add.ts:2\n {2}at tests\/counter.steps.ts:9\n/,
    );
    expect(stdout).toContain('(tests/counter.steps.ts:10:8) and "the {word} is 0" (tests/counter.steps.ts:11:8)');
  });

  test("every way of saving a document gives the same results", () => {
    const text = `---\ntitle: I add 1.\n---\n\n# Été\n\nÇa va. I add\n<n>. The total is 5.\n\n| n |\n|---|\n| 5 |\n| 6 |\n`;
    const forms = [text, text.normalize("NFD"), ...Object.values(savedForms(text))];
    const project = counterProject(Object.fromEntries(forms.map((form, index) => [`docs/form ${index}.md`, form])));
    project.remove("docs/counter.md").ddd("specs");
    const [clean, ...others] = storedReport(project).documents.map(({ file, ...rest }) => rest);
    expect(clean.examples.map(({ status, position }) => [status, position.line])).toEqual([
      ["pass", 12],
      ["fail", 13],
    ]);
    expect(others).toEqual(forms.slice(1).map(() => clean));
  });

  test("documents with no example do not pass", () => {
    const { status, stderr } = counterProject({ "docs/counter.md": "Only prose." }).ddd("specs");
    expect([status, stderr]).toEqual([1, expect.stringContaining("nothing was checked")]);
  });

  test("steps load from plain JavaScript and through the project's path aliases", () => {
    const project = counterProject({
      "verification.config.json": {},
      "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
      "tests/counter.steps.ts": counterSteps.replace("../src/add.js", "@/add"),
      "more.steps.mjs":
        'import { steps } from "throughline/specs";\nsteps().sensor("counters are {word}", () => "old");',
    });
    expect(project.ddd("specs").stdout).toContain("3 passed, 0 failed");
  });

  test("a glob that matches nothing is exit 2", () => {
    const project = counterProject({ "verification.config.json": { docs: { include: ["docs/*.md", "doc/*.md"] } } });
    expect(project.ddd("specs")).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining('No file matches "doc/*.md"'),
    });
  });

  test.each([
    ['No file matches "x/*.ts". Set "steps"', { "verification.config.json": { steps: ["x/*.ts"] } }],
    ["No file matches", { "verification.config.json": { docs: { include: ["docs/*.md"], exclude: ["**/c*"] } } }],
    ["tests/counter.steps.ts: Cannot load the steps:", { "src/add.ts": "export const = ;" }],
    ["Cannot load the steps: their process exited with 0.", { "src/add.ts": "process.exit(0);" }],
    ['steps.ts:9:10: "I add {itn}"', { "tests/counter.steps.ts": counterSteps.replace("{int}", "{itn}") }],
    ["The baseline is damaged", { [baseline]: "<<<<<<< HEAD\n" }, { acceptDrift: true }],
    ["The baseline has version 2", { [baseline]: { version: 2 } }],
    ['Did you mean "docs/counter.md"?', {}, { paths: ["docs/countr.md"] }],
    ["No example matches the filter", {}, { grep: "nothing" }],
    ["needs a full run", {}, { paths: ["docs"], acceptDrift: true }],
  ])("unusable input is refused with: %s", async (message, files, options = {}) => {
    await expect(runSpecs({ cwd: counterProject(files).root, ...options })).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining(message),
    });
  });
});

describe("the baseline", () => {
  test("of version 1 is read; drift fails until it is accepted", () => {
    const project = counterProject({ [baseline]: sample }).edit("docs/counter.md", "total is 5", "totl is 5");
    const drifted = project.ddd("specs");
    expect([drifted.status, project.read(baseline)]).toEqual([1, sample]);
    expect(drifted.stdout).toContain(
      'docs/counter.md:5:10: error: "The totl is 5." no longer matches a step. The nearest step is "the total is {int}".',
    );
    expect(drifted.stderr).toContain("warning: This example checks nothing.");
    expect(drifted.stderr).not.toContain("near-miss");
    expect(project.ddd("specs", "--accept-drift", "--quiet")).toMatchObject({
      status: 0,
      stderr: "note: --accept-drift let 1 change into the baseline.\n",
    });
    expect(project.ddd("specs").status).toBe(0);
  });

  test("does not advance after a filtered run or a failing one", () => {
    const project = counterProject({ [baseline]: sample, "docs/more.md": "I add 1. The total is 1." });
    expect(project.ddd("specs", "--grep", "counter > adding").stdout).toContain("1 passed, 0 failed, 2 not run");
    expect(project.ddd("specs", "docs").status).toBe(0);
    project.write({ "docs/counter.md": `${counterDocument}\nThe total is 1.` });
    expect(project.ddd("specs").status).toBe(1);
    expect(project.read(baseline)).toBe(sample);
  });
});

describe("steps that misbehave", () => {
  test("what they print stays off stdout, and what they leave running is ended", async () => {
    const project = counterProject(
      { "docs/noise.md": "I make noise. The total is 0." },
      `console.log("loading");
      stimulus("I make noise", () => {
        process.getBuiltinModule("fs").writeSync(1, "raw");
        process.send("ready");
        setInterval(() => {}, 10);
        ${startsChild("child.pid")}
      });`,
    );
    const { status, stdout, stderr } = project.ddd("specs", "--json");
    expect([status, JSON.parse(stdout).summary.passed, stderr]).toEqual([0, 3, "loading\nraw"]);
    await expectEnded(await pidIn(project, "child.pid"));
  });

  test("one that loops, hangs, exits or leaves an error behind fails alone", () => {
    const project = counterProject(
      { "docs/bad.md": ["I loop.", "I hang.", "I exit.", "I forget."].join("\n\nThe total is 0.\n\n") },
      `stimulus("I loop", async () => { await null; for (;;); }, { timeoutSeconds: 0.1 });
      stimulus("I hang", () => new Promise(() => {}), { timeoutSeconds: 0.1 });
      stimulus("I exit", () => process.exit(0));
      stimulus("I forget", () => { Promise.reject(new Error("lost")); });`,
    );
    const { summary, failures } = JSON.parse(project.ddd("specs", "--json").stdout);
    expect(summary).toMatchObject({ passed: 5, failed: 4, skipped: 0 });
    expect(failures.map(({ location, message }) => `${location.line} ${message}`)).toEqual([
      expect.stringContaining('1 "I loop." did not finish in 0.1 s.'),
      expect.stringContaining('5 "I hang." did not finish in 0.1 s.'),
      '9 "I exit." did not finish, because its process exited with 0.',
      '13 "I forget." ran while an error went unhandled: Error: lost',
    ]);
  });
});

test("aborting the signal ends the steps, with what they started", async () => {
  const project = counterProject({ "src/add.ts": `${startsChild("child.pid")} await new Promise(() => {});` });
  const stop = new AbortController();
  const running = runSpecs({ cwd: project.root, signal: stop.signal });
  const pid = await pidIn(project, "child.pid");
  stop.abort(new Error("enough"));
  await expect(running).rejects.toThrow("enough");
  await expectEnded(pid);
});

test("a second run in one process sees edited code and steps", async () => {
  const project = counterProject();
  const options = { cwd: project.root };
  expect((await runSpecs(options)).ok).toBe(true);
  project.edit("src/add.ts", "a + b", "a - b");
  expect((await runSpecs(options)).failures).toMatchObject([{ expected: "5", actual: "-5" }]);
  project.edit("tests/counter.steps.ts", "the total", "the sum");
  expect((await runSpecs(options)).summary.drifted).toBe(2);
  expect(await acceptDrift(options)).toMatchObject({ ok: true, baseline: { updated: true } });
});

test("steps import packages under Yarn Plug'n'Play, also one that cannot be required", () => {
  const manifest = (name, more) => ({ name, version: "1.0.0", ...more });
  const project = counterProject({
    "package.json": { type: "module", dependencies: { sum: "file:./sum", zero: "file:./zero" } },
    "sum/package.json": manifest("sum"),
    "sum/index.js": "exports.sum = (a, b) => a + b;",
    "zero/package.json": manifest("zero", { type: "module", exports: { import: "./index.js" } }),
    "zero/index.js": "export const zero = 0;",
    "src/add.ts":
      'import { sum } from "sum";\nimport { zero } from "zero";\nexport const add = (a, b) => sum(a, b) + zero;',
    ".yarnrc.yml":
      "enableNetwork: false\nenableTelemetry: false\nenableImmutableInstalls: false\nglobalFolder: .yarn/global\n",
    "yarn.lock": "",
  });
  const yarn = (...args) =>
    project.run(process.execPath, [`${repository}/node_modules/@yarnpkg/cli-dist/bin/yarn.js`, ...args]);
  expect(yarn("install").status).toBe(0);
  const passed = { status: 0, stdout: expect.stringContaining("2 passed") };
  expect(project.ddd("specs")).toMatchObject(passed);
  expect(yarn("node", `${repository}/bin/ddd.js`, "specs")).toMatchObject(passed);
});
