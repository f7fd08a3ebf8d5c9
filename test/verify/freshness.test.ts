import { cpSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { committed, passing, smallProject, verified } from "./project.fixture.js";

const fresh = { status: 0, verdicts: ["VERIFIED"], freshness: ["fresh"] };
const stale = { status: 1, verdicts: ["UNVERIFIED"], freshness: ["stale"] };

function afterRun(project) {
  expect(verified(project, "--run")).toMatchObject(fresh);
  return project;
}

function backdate(project, path) {
  utimesSync(project.path(path), new Date("2019-03-01"), new Date("2019-03-01"));
}

describe.each([
  ["without git", (project) => project],
  ["in a repository", committed],
])("%s", (_, prepare) => {
  test.each([
    ["src/sum.js changed", (project) => project.edit("src/sum.js", "+", "-")],
    ["src/more.js is new", (project) => project.write({ "src/more.js": "" })],
    ["src/sum.js is gone", (project) => project.remove("src/sum.js")],
    ["the report itself changed", (project) => project.edit("reports/unit.json", "]", '],"version":1')],
  ])("a report is stale and verifies nothing once %s", (cause, change) => {
    const project = afterRun(prepare(smallProject()));
    change(project);
    const { stderr, ...outcome } = verified(project, "--allow-missing");
    expect(outcome).toMatchObject(stale);
    expect(stderr).toContain(`Verification gate failed: reports/unit.json is stale: ${cause}.`);
    expect(verified(project, "--allow-stale")).toMatchObject({
      ...stale,
      status: 0,
      verdicts: ["VERIFIED"],
      stderr: expect.stringContaining(`note: --allow-stale let reports/unit.json count, although ${cause}.`),
    });
  });

  test("prose, the model's layout, line ends, file times, ignored files and a move make nothing stale", () => {
    const project = afterRun(prepare(smallProject()));
    project.edit("README.md", "Sums", "All about sums").edit("model.ddd", "{ type", "{\n  // Why\n  type");
    project.edit("src/sum.js", "\n", "\r\n").write({ "reports/coverage.txt": "", "intent/a.intent": "" });
    backdate(project, "reports/unit.json");
    const moved = sandbox();
    cpSync(project.root, moved.root, { recursive: true });
    expect(verified(moved, "--strict")).toMatchObject(fresh);
  });
});

test("an edit that keeps a file's size and time is seen, though its hash was cached", async () => {
  const project = smallProject();
  backdate(project, "src/sum.js");
  // A hash is kept only for a file that has been left alone for a while.
  await new Promise((resolve) => setTimeout(resolve, 2100));
  afterRun(project);
  expect(project.exists(".loom/cache/inputs")).toBe(true);
  backdate(project.edit("src/sum.js", "+", "-"), "src/sum.js");
  expect(verified(project)).toMatchObject(stale);
});

test("a stamp from a repository holds in a copy without git, and sees a tracked file that is ignored", () => {
  const project = committed(smallProject({ "gen/table.js": "1" }));
  afterRun(project.edit(".gitignore", "run.json", "run.json\ngen/")).remove(".git");
  expect(verified(project)).toMatchObject(fresh);
  expect(verified(project.write({ "gen/table.js": "2" })).stderr).toContain("gen/table.js changed");
});

test("a project in a folder that a repository around it ignores still has inputs", () => {
  const outer = committed(sandbox({ ".gitignore": "scratch/\n" }));
  cpSync(smallProject().root, outer.path("scratch"), { recursive: true });
  expect(verified(afterRun(outer.in("scratch")).edit("src/sum.js", "+", "-"))).toMatchObject(stale);
});

test("the files of a submodule are inputs", () => {
  const [project, library] = [committed(smallProject()), committed(sandbox({ "lib.js": "1" }))];
  project.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "vendor");
  expect(verified(afterRun(project).write({ "vendor/lib.js": "2" })).stderr).toContain("vendor/lib.js changed");
});

test("the provenance names the commit, and only the project's own edits make it dirty", () => {
  const project = committed(smallProject({ ".gitignore": "run.json\n" }));
  const commit = project.git("rev-parse", "HEAD").stdout.trim();
  const { json } = verified(afterRun(project));
  expect(json.provenance).toEqual({
    commit,
    dirty: false,
    reports: [{ path: "reports/unit.json", freshness: "fresh", commit }],
  });
  expect(json.testCases["T-1"].reports).toEqual(["reports/unit.json"]);
  expect(project.readJson("reports/unit.json.stamp.json")).toMatchObject({ version: 1, commit });
  expect(verified(project.edit("README.md", "Sums", "More")).json.provenance.dirty).toBe(true);
  expect(verified(afterRun(smallProject())).json.provenance).toMatchObject({ commit: null, dirty: false });
});

test.each([
  ["--from-junit", '<testsuite timestamp="2019-03-01T10:00:00"><testcase name="adds"/></testsuite>'],
  [
    "--from-vitest",
    { startTime: 1551434400000, testResults: [{ name: "a", assertionResults: [{ title: "adds", status: "passed" }] }] },
  ],
  ["--from-ctrf", { results: { summary: { start: 1551434400000 }, tests: [{ name: "adds", status: "passed" }] } }],
])("a report with no stamp counts with a warning of its age, unless fresh evidence is required (%s)", (flag, old) => {
  const project = smallProject({ old });
  expect(verified(project, flag, "old")).toMatchObject({
    status: 0,
    freshness: ["unstamped"],
    stderr: expect.stringMatching(/old has no stamp.* ran on 2019-03-01, \d+ days ago/),
  });
  expect(verified(project, flag, "old", "--require-fresh")).toMatchObject({
    status: 1,
    verdicts: ["UNVERIFIED"],
    stderr: expect.stringContaining("old has no stamp, so it may be about other code, against --require-fresh"),
  });
});

describe("with inputs of its own", () => {
  const report = (name, inputs) => ({
    adapter: "results",
    reportPath: `reports/${name}.json`,
    command: `cp run.json reports/${name}.json && echo ${name} >> reports/runs`,
    inputs,
  });
  const twoReports = (files) =>
    smallProject({ "web/page.js": "", ...files }, { reports: [report("api", ["src/**"]), report("web", ["web"])] });

  test("--only-stale runs only the command whose inputs changed", () => {
    const project = twoReports();
    project.ddd("verify", "--run", "--only-stale");
    project.write({ "web/page.js": "1", "other.js": "" }).ddd("verify", "--run", "--only-stale");
    expect(verified(project, "--run", "--only-stale").freshness).toEqual(["fresh", "fresh"]);
    expect(project.read("reports/runs")).toBe("api\nweb\nweb\n");
    expect(project.ddd("verify", "--only-stale").status).toBe(2);
  });

  test("a fresh report verifies its own tests, and cannot speak for those of a stale one", () => {
    const project = twoReports({
      "model.ddd": `requirement R { type: UserStory title: "r" } testCase T-1 verifies R { evidence { tagged } }`,
      "reports/api.json": { results: [{ name: "adds @T-1", status: "pass" }] },
      "reports/web.json": { results: [{ name: "shows @T-1", status: "pass" }] },
    });
    project.ddd("stamp");
    expect(verified(project.write({ "web/page.js": "1" })).verdicts).toEqual(["UNVERIFIED"]);
    project.write({ "reports/web.json": project.read("reports/api.json") });
    expect(verified(project)).toMatchObject({ status: 1, verdicts: ["VERIFIED"], freshness: ["fresh", "stale"] });
  });

  test("a glob that matches nothing is refused, since nothing could make the report stale", () => {
    const { status, stderr } = smallProject({}, { reports: [report("api", ["scr/**"])] }).ddd("verify", "--run");
    expect([status, stderr]).toEqual([2, expect.stringContaining('"scr/**", which matches no file')]);
  });
});

describe("a run", () => {
  const running = (command) =>
    smallProject({}, { reports: [{ adapter: "results", reportPath: "reports/unit.json", command }] });

  test("that writes a log is fresh, and one during which the source was edited is not", () => {
    const logging = afterRun(afterRun(running("cp run.json reports/unit.json && echo ran >> test.log")));
    expect(verified(logging)).toMatchObject(fresh);
    expect(verified(running("cp run.json reports/unit.json && echo >> src/sum.js"), "--run")).toMatchObject(stale);
  });

  test("that crashed after writing its report stays a broken run, and is run again", () => {
    const project = running("cp run.json reports/unit.json; echo >> reports/runs; exit 7");
    for (const flags of [["--run"], [], ["--run", "--only-stale"]]) {
      const { status, json } = verified(project, ...flags);
      expect([status, json.diagnostics.runErrors]).toEqual([
        1,
        [{ message: expect.stringContaining("exited with 7") }],
      ]);
    }
    expect(project.read("reports/runs")).toBe("\n\n");
  });
});

describe("ddd stamp", () => {
  test("stamps the configured reports, or those named, which are then no inputs of each other", () => {
    const project = smallProject({ "reports/unit.json": passing, "a.json": passing, "b.json": passing });
    expect(project.ddd("stamp", "a.json", "b.json").stdout).toBe(
      "Stamped a.json for 3 inputs.\nStamped b.json for 3 inputs.\n",
    );
    expect(project.ddd("stamp").status).toBe(0);
    expect(verified(project, "--require-fresh")).toMatchObject(fresh);
    expect(verified(project, "--results", "a.json")).toMatchObject(fresh);
  });

  test("refuses a report that is older than an input, or than the deletion of one, and stamps nothing", () => {
    const project = smallProject({ "old.json": passing, "new.json": passing });
    backdate(project, "old.json");
    expect(project.ddd("stamp", "new.json", "old.json")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^old.json: error: This report is older than a change to .*src\/sum.js/),
    });
    expect(project.exists("new.json.stamp.json")).toBe(false);
    expect(afterRun(project).remove("src/sum.js").ddd("stamp").stderr).toContain("older than a change to src/sum.js");
  });

  test("refuses what is no report, which would stop being an input", () => {
    const project = smallProject();
    for (const path of ["src/sum.js", "src", "nothing.json"]) expect(project.ddd("stamp", path).status).toBe(2);
  });

  test("gives each file of a large folder a stamp, and lists their inputs once", () => {
    const files = Array.from({ length: 12 }, (_, n) => [`reports/many/${n}.json`, passing]);
    const project = smallProject(Object.fromEntries(files));
    project.ddd("stamp", "reports/many");
    expect(files.filter(([path]) => project.readJson(`${path}.stamp.json`).inputs)).toHaveLength(1);
    const check = () => verified(project, "--results", "reports/many");
    expect(check().freshness).toEqual(files.map(() => "fresh"));
    project.edit("src/sum.js", "+", "-");
    expect(check().stderr.match(/is stale: src\/sum.js changed/g)).toHaveLength(1);
    project.remove("reports/many/0.json");
    expect(check().stderr).toContain("is stale: its inputs changed");
  });

  test.each([
    ["{", "is damaged"],
    ['{"version":2}', "has version 2"],
  ])("a stamp that reads %s is refused by name, and never overwritten", (text, cause) => {
    const project = afterRun(smallProject()).write({ "reports/unit.json.stamp.json": text });
    for (const command of [["verify"], ["verify", "--run"], ["stamp"]]) {
      const { status, stderr } = project.ddd(...command);
      expect([status, stderr]).toEqual([2, expect.stringContaining(`unit.json.stamp.json: error: The stamp ${cause}`)]);
    }
    expect(project.read("reports/unit.json.stamp.json")).toBe(text);
  });
});

test("the last run of executable markdown is stale once its steps or the code have changed", () => {
  const project = sandbox({
    "package.json": { type: "module" },
    "model.ddd": `requirement R { type: UserStory title: "r" } testCase T verifies R { evidence { spec "docs/a.md" } }`,
    "docs/a.md": "# A\n\nThe answer is 42.\n",
    "src/answer.js": "export const answer = 42;",
    "a.steps.js": `import { steps } from "throughline/specs";
      import { answer } from "./src/answer.js";
      steps().sensor("The answer is {int}", () => answer);`,
  }).linkPackages();
  expect(verified(project, "--run", "--strict").verdicts).toEqual(["VERIFIED"]);
  const record = project.read(".verification/report.json");
  project.write({ "README.md": "" }).ddd("verify", "--run", "--only-stale");
  expect(project.read(".verification/report.json")).toBe(record);
  expect(verified(project.edit("src/answer.js", "42", "41"), "--allow-missing")).toMatchObject({
    status: 1,
    verdicts: ["UNVERIFIED"],
    stderr: expect.stringContaining("executable markdown is stale: src/answer.js changed"),
  });
  expect(verified(project, "--allow-stale")).toMatchObject({ status: 0, verdicts: ["VERIFIED"] });
  expect(project.readJson(".loom/verification.json").testCases.T.backing).toMatchObject([
    { status: "pass", stale: true },
  ]);

  project.write({ ".verification/report.json": { ...JSON.parse(record), inputs: undefined } });
  expect(verified(project)).toMatchObject({ status: 0, stderr: expect.stringContaining("markdown has no stamp") });
  expect(verified(project, "--require-fresh").status).toBe(1);
});

test("a proof whose artifact has changed holds its requirement back, until that very change is accepted", () => {
  const project = smallProject({ "data/a.txt": "1", "reports/unit.json": passing });
  project.edit("model.ddd", 'up" }', 'up" status: Done proof { gates ["validate_passes"] artifacts ["data"] } }');
  project.ddd("done", "R-1");
  const verdict = () => verified(project).verdicts[0];
  expect(verdict()).toBe("VERIFIED");
  for (const overrule of [
    ["--waive", "--reason", "Meant"],
    ["--manual", "--notes", "Read it"],
  ]) {
    project.write({ "data/a.txt": overrule[0] });
    expect(verdict()).toBe("UNVERIFIED");
    expect(project.ddd("verify").stdout).toContain("since it was last verified, data/a.txt changed");
    project.ddd("replay", "R-1", ...overrule);
    expect(verdict()).toBe("VERIFIED");
  }
  expect(verified(project.write({ "data/b.txt": "" })).json.requirements["R-1"].proof.changed).toEqual(["data/b.txt"]);
});

test("a proof's artifacts are hashed after --run, which may write them", () => {
  const project = afterRun(smallProject());
  project.edit("model.ddd", 'up" }', 'up" status: Done proof { gates ["validate_passes"] artifacts ["reports"] } }');
  project.ddd("done", "R-1");
  afterRun(project.remove("reports/unit.json"));
  project.write({ "run.json": { ...passing, version: 1 } });
  expect(verified(project, "--run").verdicts).toEqual(["UNVERIFIED"]);
});

test("a proof's acceptance gate refuses a stale report, unless its own plan has just written it", () => {
  const project = afterRun(smallProject());
  project.edit("model.ddd", 'up" }', 'up" status: Done proof { gates ["acceptance:reports/unit.json"] } }');
  expect(project.ddd("done", "R-1").status).toBe(0);
  expect(project.edit("src/sum.js", "+", "-").ddd("replay", "R-1")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("the report is stale: src/sum.js changed"),
  });
  project.edit("model.ddd", "gates [", 'gates ["exit:cp run.json reports/unit.json", ').remove(".verification");
  expect(project.ddd("done", "R-1").status).toBe(0);
});

test("the Markdown page says what the verdicts do not: why the gate failed, and what an opt-out let through", () => {
  const project = afterRun(smallProject());
  const page = (...flags) => {
    project.ddd("verify", ...flags);
    return project.read(".loom/verification.md");
  };
  expect(page()).not.toContain("The gate");
  expect(page("--require-approved")).toContain("## The gate failed\n\n1 requirement never approved");
  project.write({ "out.txt": "" }).ddd("approve", "R-1");
  expect(page()).toMatch(/## The gate failed.*out.txt is new.*have git ignore it.*adds \(no fresh result\)/s);
  expect(page("--allow-stale")).toContain("## The gate passed\n\n--allow-stale let reports/unit.json count");
  project.edit("model.ddd", "add up", "never add up");
  expect(page("--allow-stale", "--allow-suspect")).toContain("Numbers never add up — suspect: its text changed");
});

describe("policy", () => {
  test("--strict fails on a failed scenario beside the one that the model names", () => {
    const run = (status) => ({
      results: [
        { name: "pays", suite: "spec:cart", status: "pass" },
        { name: "ships", suite: "spec:cart", status },
        { name: "unknown", status: "pass" },
      ],
    });
    const project = smallProject({
      "cart.feature": "Feature: Cart\n  Scenario: pays\n  Scenario: ships\n",
      "run.json": run("pass"),
    }).edit("model.ddd", 'test "adds"', 'scenario "pays" in "cart.feature" node "cart"');
    expect(verified(project, "--run", "--strict")).toMatchObject(fresh);
    project.write({ "run.json": run("fail") });
    expect(verified(project, "--run", "--strict")).toMatchObject({
      status: 1,
      verdicts: ["VERIFIED"],
      stderr: expect.stringContaining('against --strict ("ships")'),
    });
  });

  test("the configuration's gate gives the defaults, and flags add to them", () => {
    const project = smallProject(
      { "reports/unit.json": passing },
      { gate: { requireFresh: true, noRegressions: true } },
    );
    expect(verified(project).stderr).toContain("against --require-fresh");
    project.ddd("stamp");
    expect(verified(project).status).toBe(0);
    expect(verified(project, "--require-approved").status).toBe(1);
    expect(smallProject({}, { gate: { requireFesh: true } }).ddd("verify").stderr).toContain('mean "requireFresh"');
  });

  test("it reaches the architecture's gate too", () => {
    const files = {
      "intent/a.intent": 'concern A { constraint c { "**" must_be acyclic } }',
      "src/a.js": 'import "./x"',
    };
    expect(smallProject(files).intent("check").status).toBe(1);
    expect(smallProject(files, { gate: { allowUnresolved: true } }).intent("check").status).toBe(0);
  });

  test("--strict fails on a failed test that the model does not name", () => {
    const project = smallProject({ "run.json": { results: [...passing.results, { name: "other", status: "fail" }] } });
    afterRun(project);
    expect(verified(project, "--strict")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('1 test that no test case names failed, against --strict ("other")'),
    });
  });

  test("--no-regressions counts a verified requirement that vanished", () => {
    const project = afterRun(smallProject());
    project.write({ "before.json": project.read(".loom/verification.json") });
    project.write({ "model.ddd": project.read("model.ddd").replaceAll("R-1", "R-2") });
    expect(verified(project, "--compare", "before.json")).toMatchObject(fresh);
    expect(verified(project, "--compare", "before.json", "--no-regressions").stderr).toContain("(R-1 vanished)");
  });

  test("a key that the configuration repeats is refused at its place", () => {
    const project = smallProject({ "verification.config.json": '{\n "gate": { "min": 1 },\n "gate": {}\n}' });
    expect(project.ddd("verify").stderr).toMatch(/^verification.config.json:3:2: error: .* "gate" twice/);
  });
});
