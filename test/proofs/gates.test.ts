import { createHash } from "node:crypto";
import { symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { captureProof, replayProofs } from "../../dist/index.js";
import { repository, sandbox } from "../support/sandbox.js";
import { commit, faultsOf, planned, requirement } from "./project.fixture.js";

const capture = async ({ root }, id = "US-1") => faultsOf(await captureProof({ cwd: root, id }));
const replay = async ({ root }) => faultsOf(await replayProofs({ cwd: root, force: true }));

describe("commands", () => {
  test("cmd: minds what is printed, and exit: does not", async () => {
    const project = planned(["cmd:node say.js", "exit:node say.js"], "", { "say.js": "console.log(1)" });
    expect(await capture(project)).toEqual([]);
    project.write({ "say.js": "console.log(2)" });
    expect(await replay(project)).toEqual(["cmd:node say.js: output changed"]);
    project.write({ "say.js": "process.exit(3)" });
    expect(await replay(project)).toContain("exit:node say.js: passed at capture, now: exited with 3");
  });

  test("a command that several proofs share runs once a replay", async () => {
    const project = sandbox({
      "model.ddd": requirement("US-1", ["test:node count.cjs"]) + requirement("US-2", ["exit:node count.cjs"]),
      "count.cjs": 'require("fs").appendFileSync("runs", "x")',
    });
    await capture(project);
    await capture(project, "US-2");
    expect(await replay(project.remove("runs"))).toEqual([]);
    expect(project.read("runs")).toBe("x");
  });

  test("a gate that replays its own proof fails, and does not loop", async () => {
    const project = planned([`exit:node "${repository}bin/ddd.js" done US-1`]);
    const { results } = await captureProof({ cwd: project.root, id: "US-1" });
    expect(results[0].proofs[0].details.join()).toContain("it runs itself");
  });
});

test("every gate's result is stored with a hash of its output", async () => {
  const project = planned(["validate_passes", "state_commit", "exit:node -v", "file_exists:model.ddd", "other"]);
  await capture(project);
  const results = project.readJson(".verification/proofs/US-1.json").verification_artifacts.proof_plan_results;
  expect(results.map(({ output_hash }) => /^sha256:[0-9a-f]{64}$/.test(output_hash))).toEqual(Array(5).fill(true));
});

test("a gate finds a file whose accents are decomposed on the disk", async () => {
  const [typed, onDisk] = ["café.xml", "café.xml".normalize("NFD")];
  const project = planned([`file_exists:${typed}`, `acceptance:${onDisk}`], "", {
    [onDisk]: '<testsuite name="a"><testcase name="b"/></testsuite>',
  });
  expect(await capture(project)).toEqual([]);
});

test("validate_passes is captured while failing, and passes once the model is mended", async () => {
  const project = planned(["validate_passes"]);
  const sound = project.read("model.ddd");
  project.write({ "model.ddd": `${sound}testCase TC-1 verifies US-9 {}` });
  expect(await capture(project)).toEqual(["validate_passes: validation finds 1 error"]);
  expect(await replay(project.write({ "model.ddd": sound }))).toEqual([]);
});

test("no proof passes in a model with errors, whatever its plan", async () => {
  const project = planned(["file_exists:model.ddd"]);
  await capture(project);
  project.write({ "model.ddd": `${project.read("model.ddd")}testCase TC-1 verifies US-9 {}` });
  expect(await replayProofs({ cwd: project.root })).toMatchObject({ ok: false, results: [] });
  expect(await capture(project)).toEqual(["validate_passes: validation finds 1 error"]);
});

test("state_commit holds while the commit is an ancestor, and is unknown where git cannot tell", async () => {
  const project = planned(["state_commit"]);
  expect(await capture(project)).toEqual(["state_commit: the project is not in a git repository that has a commit"]);
  expect(await capture(commit(project))).toEqual([]);
  expect(await replay(commit(project))).toEqual([]);

  const shallow = sandbox();
  shallow.git("clone", "-q", "--depth=1", pathToFileURL(project.root).href, ".");
  expect(await replay(shallow)).toEqual([expect.stringContaining("run git fetch --unshallow")]);

  project.git("checkout", "-q", "--orphan", "rewritten");
  expect(await replay(commit(project))).toEqual([
    expect.stringMatching(/now: commit \w{12} is not an ancestor of HEAD/),
  ]);
});

test("file_hash survives git's line endings, and not an edit", async () => {
  const gate = `file_hash:a.txt:sha256:${createHash("sha256").update("a\n").digest("hex")}`;
  const project = planned([gate], "", { "a.txt": "a\r\n" });
  expect(await capture(project)).toEqual([]);
  expect(await replay(project.write({ "a.txt": "b\n" }))).toEqual([`${gate}: passed at capture, now: hash mismatch`]);
});

test("concern: holds while the concern does", async () => {
  const project = planned(["concern:Boundary", "concern:Boundry"], "", {
    "intent/rules.intent": `concern Boundary {
      layer core { [core] }
      layer web { [web] }
      constraint inward { core must_not depend_on web }
    }`,
    "src/core/a.ts": "export const a = 1;",
    "src/web/b.ts": "export const b = 1;",
  });
  expect(await capture(project)).toEqual(['concern:Boundry: there is no such concern; did you mean "Boundary"?']);
  project.write({ "src/core/a.ts": 'export { b } from "../web/b";' });
  const { results } = await replayProofs({ cwd: project.root });
  expect(results[0].proofs[0]).toMatchObject({ status: "fail", details: [expect.stringContaining("core/a.ts")] });
});

describe("acceptance:", () => {
  test("a test report must be there, and all pass", async () => {
    const junit = (inner) => `<testsuite name="Shop"><testcase name="pays">${inner}</testcase></testsuite>`;
    const project = planned(["acceptance:r.xml"], "", { "r.xml": junit("") });
    expect(await capture(project)).toEqual([]);
    expect(await replay(project.write({ "r.xml": junit("<skipped/>") }))).toEqual([
      expect.stringContaining("1 test skipped"),
    ]);
    expect(await replay(project.remove("r.xml"))).toEqual([expect.stringContaining("the report cannot be read")]);
  });

  describe("in a plan with commands", () => {
    const green = '<testsuite name="Shop"><testcase name="pays"/></testsuite>';
    const writer = { "run.cjs": `require("fs").writeFileSync("r.xml", '${green}');` };
    const [command, gate] = ["exit:node run.cjs", "acceptance:r.xml"];
    const unwritten = [expect.stringContaining("no command before this gate wrote the report")];

    test("the report must be this run's", async () => {
      const project = planned([command, gate], "", { ...writer, "r.xml": green });
      expect(await capture(project)).toEqual([]);
      expect(await replay(project)).toEqual([]);
      expect(await replay(project.write({ "run.cjs": "" }))).toEqual(unwritten);
      expect(await capture(project)).toEqual(unwritten);
    });

    test("a gate before them may read a report that is kept, but not one that they write", async () => {
      const project = planned([gate, command], "", { "run.cjs": "", "r.xml": green });
      expect(await capture(project)).toEqual([]);
      expect(await replay(project.write(writer))).toEqual([expect.stringContaining("put this gate after")]);
    });

    test("a command that ran once for two proofs wrote the report of both", async () => {
      const model = requirement("US-1", [command]) + requirement("US-2", [command, gate]);
      const project = planned([], "", { ...writer, "model.ddd": model });
      for (const id of ["US-1", "US-2"]) await captureProof({ cwd: project.root, id });
      expect(await replayProofs({ cwd: project.root, force: true })).toMatchObject({
        ok: true,
        summary: { passed: 2 },
      });
    });
  });

  test("a mutation report fails when more survive than at capture", async () => {
    const report = (...statuses) => ({
      "m.json": { files: { "a.ts": { mutants: statuses.map((status) => ({ status })) } } },
    });
    const project = planned(["acceptance:m.json"], "", report("Killed", "Killed", "Survived"));
    expect(await capture(project)).toEqual([]);
    const [captured] = project.readJson(".verification/proofs/US-1.json").verification_artifacts.proof_plan_results;
    expect(captured.mutation).toEqual({ total: 3, killed: 2, survived: 1, errors: 0 });
    expect(await replay(project.write(report("Killed", "Killed", "Killed")))).toEqual([]);
    expect(await replay(project.write(report("Killed", "NoCoverage", "Survived")))).toEqual([
      "acceptance:m.json: 2 mutants survived, up from 1 at capture",
    ]);
    await capture(project.remove("m.json"));
    expect(await replay(project.write(report("Survived")))).toEqual([
      expect.stringContaining("no mutation summary was captured"),
    ]);
  });
});

describe("artifacts", () => {
  const pathsOf = (project) =>
    project.readJson(".verification/proofs/US-1.json").verification_artifacts.file_artifacts.map(({ path }) => path);

  test("are files, folders and globs, less exclusions", async () => {
    const plan = String.raw`artifacts [ "app/[id]/page.tsx", "app/(shop)", "./docs\\*.md", "!docs/draft.md" ]`;
    const names = ["app/(shop)/a/b.ts", "app/[id]/page.tsx", "docs/a.md", "docs/draft.md", "app/i/page.tsx"];
    const project = planned(["file_exists:model.ddd"], plan, Object.fromEntries(names.map((name) => [name, ""])));
    expect(await capture(project)).toEqual([]);
    expect(pathsOf(project)).toEqual(names.slice(0, 3));
  });

  test("do not drift by line endings, accents, litter or the ledger itself", async () => {
    const project = planned(["file_exists:model.ddd"], 'artifacts [ "**" ]', { "café.md": "a\nb\n" });
    await capture(project);
    project
      .remove("café.md")
      .write({ ["café.md".normalize("NFD")]: "a\r\nb\r\n", ".DS_Store": "", "__pycache__/a.pyc": "" });
    expect(await replay(project)).toEqual([]);
  });

  test("that name no file fail the capture, and every replay", async () => {
    const project = planned(["file_exists:model.ddd"], 'artifacts [ "scr/**" ]');
    expect(await capture(project)).toEqual(["scr/**: matches no file"]);
    expect(await replay(project)).toEqual(["scr/**: matches no file"]);
  });

  test("that are only exclusions name no file", async () => {
    const project = planned(["file_exists:model.ddd"], 'artifacts [ "!src/**" ]', { "src/a.ts": "" });
    expect(await capture(project)).toEqual(["!src/**: matches no file"]);
  });

  test("are hashed after the gates that write them", async () => {
    const project = planned(["exit:node make.cjs"], 'artifacts [ "out.txt" ]', {
      "make.cjs": 'require("fs").writeFileSync("out.txt", "built")',
    });
    expect(await capture(project)).toEqual([]);
    expect(await replay(project.remove("out.txt"))).toEqual([]);
  });

  test.each([
    [["state_commit"], 'artifacts [ "../**" ]'],
    [["state_commit"], 'artifacts [ "src/**" ]'],
    [["file_exists:../x"], ""],
    [["acceptance:src/link"], ""],
  ])("cannot reach outside the project: %j %s", async (gates, rest) => {
    const project = planned(gates, rest, { "src/a.ts": "" });
    symlinkSync(sandbox({ private: "" }).path("private"), project.path("src/link"));
    await expect(capture(project)).rejects.toThrow(/outside the project root/);
    expect(project.exists(".verification")).toBe(false);
  });
});

test("a proof that is dated in the future is due, unless only by a clock that is a little ahead", async () => {
  const project = planned(["file_exists:model.ddd"]);
  const at = (time) => ({ cwd: project.root, clock: () => new Date(time) });
  await captureProof({ ...at("2040-01-01T12:00Z"), id: "US-1" });
  expect((await replayProofs(at("2040-01-01T11:00Z"))).results).toEqual([]);
  expect(await replayProofs(at("2030-01-01T12:00Z"))).toMatchObject({
    results: [{ status: "pass" }],
    warnings: [{ message: "The proof of US-1 was stale: it was dated in the future." }],
  });
});

test.each([
  ["*.json text", "*.json text\nverification_events.jsonl merge=union\n"],
  [
    "# verification_events.jsonl merge=union\n",
    "# verification_events.jsonl merge=union\nverification_events.jsonl merge=union\n",
  ],
  ["verification_events.jsonl merge=ours\r\n", "verification_events.jsonl merge=ours\r\n"],
])("the attributes %j come to have one merge rule for the audit log", async (before, after) => {
  const project = planned(["file_exists:model.ddd"], "", { ".verification/.gitattributes": before });
  await capture(project);
  await replay(project);
  expect(project.read(".verification/.gitattributes")).toBe(after);
});
