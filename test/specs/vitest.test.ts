import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { example, repository } from "../support/sandbox.js";
import { counterProject, storedReport, vitest } from "./counter.fixture.js";

const baseline = ".verification/baseline.json";

/** Replaces the link to this checkout with the files that it publishes. */
function install(project) {
  project.remove("node_modules/throughline");
  for (const path of ["package.json", ...manifest.files])
    cpSync(join(repository, path), project.path("node_modules/throughline", path), { recursive: true });
  symlinkSync(join(repository, "node_modules/jiti"), project.path("node_modules/jiti"));
  return project;
}

test("the example's pricing gives the same results under vitest and ddd specs, from the installed package", () => {
  const project = install(example("shop"));
  const committed = project.read(baseline);
  const ddd = () => project.run(process.execPath, ["node_modules/throughline/bin/ddd.js", "specs"]);
  const both = (status) => {
    expect(ddd()).toMatchObject({ status });
    const report = storedReport(project);
    const { stdout, stderr, ...run } = vitest(project.remove(".verification/report.json"), "--reporter=verbose");
    expect(run.status, stdout + stderr).toBe(status);
    expect(storedReport(project)).toEqual(report);
    return stdout + stderr;
  };
  const passing = both(0);
  expect(passing).toContain("docs/pricing.md > Pricing > Shipping > The total is $0.00.");
  expect(passing).toContain("no examples silently reverted to prose");
  expect(passing).toContain("10 passed");
  project.edit("src/domain/pricing.ts", '"STAFF", 25', '"STAFF", 20');
  expect(both(1)).toMatch(/docs\/pricing.md:30:23: In .* Expected 2500, actual 2000\./);
  expect(project.read(baseline)).toBe(committed);
});

test("under vitest only a full run advances the baseline, and drift fails its own test until it is accepted", () => {
  const project = counterProject().linkPackages();
  expect(vitest(project, "-t", "Adding").status).toBe(0);
  expect(storedReport(project).documents[0].examples.map(({ status }) => status)).toEqual(["pass", "skip"]);
  expect(project.exists(baseline)).toBe(false);

  expect(vitest(project).status).toBe(0);
  const recorded = project.read(baseline);
  const drifted = vitest(project.edit("docs/counter.md", "total is 5", "totl is 5"));
  expect([drifted.status, project.read(baseline)]).toEqual([1, recorded]);
  expect(drifted.stderr).toContain('docs/counter.md:5:10: error: "The totl is 5." no longer matches a step.');

  expect(vitest(project.edit("tests/docs.test.ts", "{ cwd", "{ acceptDrift: true, cwd")).status).toBe(0);
  expect(project.read(baseline)).toContain("The totl is 5.");
});

test("under vitest the steps get the project's aliases, and both of two matching steps are placed", () => {
  const project = counterProject(
    { "vitest.config.js": 'export default { resolve: { alias: { "#sum": import.meta.dirname + "/src/add.ts" } } };' },
    'sensor("the {word} is 0", () => "total");',
  );
  const { stdout, stderr } = vitest(project.linkPackages().edit("tests/counter.steps.ts", "../src/add.js", "#sum"));
  expect(stdout).toContain("1 failed | 2 passed");
  expect(stderr).toContain('(tests/counter.steps.ts:10:8) and "the {word} is 0" (tests/counter.steps.ts:11:8)');
});
