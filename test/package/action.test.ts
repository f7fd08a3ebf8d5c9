import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { nodesOf } from "../docs/pages.fixture.js";
import { repository, sandbox } from "../support/sandbox.js";

const source = readFileSync(join(repository, "action.yml"), "utf8");
const action = parse(source);

/** Runs the action's scripts as GitHub's runner does, and gives each one's outcome by its name. */
function runAction(project, given) {
  const values = { "steps.throughline.outputs.program": "" };
  for (const [name, input] of Object.entries(action.inputs)) values[`inputs.${name}`] = given[name] ?? input.default;
  const expand = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => values[name]);
  const runner = sandbox({ output: "", summary: "" });
  const outcomes = {};
  for (const step of action.runs.steps) {
    outcomes[step.name] = project.run("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step.run)], {
      cwd: project.path(expand(step["working-directory"])),
      env: {
        ...project.env,
        ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)])),
        GITHUB_OUTPUT: runner.path("output"),
        GITHUB_STEP_SUMMARY: runner.path("summary"),
      },
    });
    values["steps.throughline.outputs.program"] = /^program=(.*)/.exec(runner.read("output"))?.[1];
  }
  return outcomes;
}

const statuses = (outcomes) => Object.values(outcomes).map(({ status }) => status);
const requirement = (id, command) => `requirement ${id} { type: UserStory  title: "It works" }
testCase TC-${id} verifies ${id} { evidence { command "${command}" } }\n`;

function committedProject() {
  const project = sandbox({
    ".gitignore": "node_modules\n.loom\n",
    "my app/verification.config.json": { model: "model.ddd" },
    "my app/model.ddd": requirement("A", "test -f src/db.py"),
    "my app/intent/a.intent": "concern Layers { layer upper { [web] } layer lower { [db] } }",
    "my app/src/web.py": "import db\n",
    "my app/src/db.py": "",
  }).linkPackages();
  for (const args of [
    ["init", "-b", "main"],
    ["add", "."],
    ["commit", "-m", "Base"],
  ])
    project.git(...args);
  return project;
}

const inputs = { "working-directory": "my app", base: "main" };

test("the action passes a sound branch, and each of its three gates can fail", () => {
  const project = committedProject();
  expect(statuses(runAction(project, { ...inputs, "verify-flags": "--strict\n--run\n" }))).toEqual([0, 0, 0, 0]);

  project.write({ "my app/model.ddd": requirement("A", "false"), "my app/src/db.py": "import web\n" });
  const outcomes = runAction(project, inputs);
  expect(statuses(outcomes)).toEqual([0, 1, 1, 1]);
  expect(outcomes["Review the branch"].stdout).toMatch(/^::error file=my app\/model.ddd/m);
  expect(outcomes["Verify the requirements"].stdout).toContain("A is FAILING");
  expect(outcomes["Check the architecture"].stdout).toMatch(/^::error file=my app\/src\/db.py/m);
});

test("the action says what it left out", () => {
  const [, ...gates] = Object.values(
    runAction(sandbox().linkPackages(), { base: "", "verify-flags": "skip", "check-flags": "skip" }),
  );
  expect(gates).toMatchObject(Array(3).fill({ status: 0, stdout: expect.stringMatching(/^::notice::/) }));
});

test("the action's inputs stay text", () => {
  const project = committedProject();
  const text = '$(touch ran) "; touch ran; `touch ran`';
  const outcomes = runAction(project, { ...inputs, base: "--help", "verify-flags": text, "check-flags": text });
  expect(statuses(outcomes)).toEqual([0, 2, 2, 2]);
  expect(project.exists("my app/ran")).toBe(false);
  expect(action.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
});

test.runIf(spawnSync("actionlint", ["-version"]).status === 0)("actionlint accepts the action and the CI page", () => {
  const workflows = nodesOf("docs/ci.md", "code")
    .filter(({ value }) => /^jobs:/m.test(value))
    .map(({ value }) => value.replace(/uses: \S+\/throughline@\S+/, "uses: ./"));
  expect(workflows.join("")).toContain("uses: ./");
  // actionlint reads an action's inputs but not its steps, so those are given to it as a workflow too.
  const typed = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const job = { "runs-on": "ubuntu-latest", steps: action.runs.steps };
  workflows.push(stringify({ on: { workflow_call: { inputs: typed } }, jobs: { job } }));

  const project = sandbox({ "action.yml": source });
  for (const [index, text] of workflows.entries()) project.write({ [`.github/workflows/${index}.yml`]: text });
  project.git("init");
  expect(project.run("actionlint", [])).toMatchObject({ status: 0, stdout: "" });
});
