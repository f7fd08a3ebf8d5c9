import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { attestTestCase, verifyRequirements } from "../../src/index.js";
import { repository, sandbox } from "../support/sandbox.js";
import { committed, smallProject, verified } from "../verify/project.fixture.js";

const log = ".verification/verification_events.jsonl";

describe("approval", () => {
  const model = `requirement P { type: BusinessReq  title: "Arithmetic works" }
requirement R-1 parent P { type: UserStory  title: "Numbers add up" }
testCase T-1 verifies R-1 { evidence { test "adds"  test "adds" in "Sum" } }
`;
  function approved() {
    const project = smallProject({
      "model.ddd": model,
      "run.json": { results: [{ name: "adds", suite: "Sum", status: "pass" }] },
    });
    project.ddd("verify", "--run");
    expect(project.ddd("approve", "R-1", "--by", "Reviewer", "--reason", "Read both").status).toBe(0);
    return project;
  }

  test("a requirement that is reworded is suspect, with the old text and the new, until it is approved again", () => {
    const project = approved().edit("model.ddd", "Numbers add up", "Numbers never add up");
    const { status, stdout, stderr } = project.ddd("verify");
    expect([status, stderr]).toEqual([1, expect.stringContaining("1 suspect requirement (R-1)")]);
    expect(stdout).toMatch(/R-1 at model.ddd:2:13 is suspect. Since Reviewer approved it on /);
    expect(stdout).toContain("its text changed:\n     - Numbers add up\n     + Numbers never add up\n");
    expect(verified(project, "--allow-suspect")).toMatchObject({
      status: 0,
      verdicts: ["UNVERIFIED", "UNVERIFIED"],
      stderr: expect.stringContaining("note: --allow-suspect accepted"),
    });
    expect(project.ddd("validate").stderr).toMatch(/^model.ddd:2:13: warning: R-1 is suspect/);
    expect(project.ddd("approve", "R-1").stdout).toContain("+ Numbers never add up");
    expect(verified(project)).toMatchObject({ status: 0, verdicts: ["VERIFIED", "VERIFIED"] });
  });

  test.each([
    ["its parent P", "Arithmetic works", "Arithmetic is optional"],
    ["its parent P", " parent P", ""],
    ["the evidence of T-1", '  test "adds" in "Sum"', ""],
    ["the evidence of T-2", "testCase", 'testCase T-2 verifies R-1 { evidence { test "adds" } } testCase'],
  ])("covers %s", (name, before, after) => {
    const { approval } = verified(approved().edit("model.ddd", before, after)).json.requirements["R-1"];
    expect(approval).toMatchObject({ status: "suspect", by: "Reviewer", reason: "Read both", changes: [{ name }] });
  });

  test("does not cover layout, comments, order, priority or the file that it is in", () => {
    const project = approved().write({
      "model.ddd": `import "parts/r.ddd"\n// Why\n${model.split("\n")[0]}`,
      "parts/r.ddd": `testCase T-1 verifies R-1 {\r\n  evidence { test "adds" in "Sum", test "adds" }\r\n}
        requirement R-1 parent P {\r\n  title: "Numbers\r\n    add up"\r\n  priority: 2\r\n  type: UserStory\r\n}`,
    });
    expect(verified(project)).toMatchObject({ status: 0, verdicts: ["VERIFIED", "VERIFIED"] });
  });

  test("--require-approved refuses one never approved, and --all approves only what needs it", () => {
    const project = approved();
    expect(verified(project, "--require-approved").stderr).toContain("never approved, against --require-approved (P)");
    expect(JSON.parse(project.ddd("approve", "--all", "--json").stdout)).toMatchObject({
      by: "Test <test@example.com>",
      approved: [{ id: "P", file: ".verification/approvals/P.json" }],
    });
    expect(verified(project, "--require-approved").status).toBe(0);
    expect(project.ddd("replay", "--history").stdout).toMatch(
      /R-1 +approval +pass +Reviewer +Read both\n.* P +approval/,
    );
  });

  test("renaming a requirement does not shed its approval in silence", () => {
    const project = approved().write({ "model.ddd": model.replaceAll("R-1", "R-2") });
    expect(verified(project).stderr).toContain(
      ".verification/approvals/R-1.json: warning: This approves a requirement",
    );
  });

  test("an unknown id is refused with a suggestion, and nothing is written", () => {
    const project = smallProject();
    expect(project.ddd("approve", "R-1", "R-l")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no requirement "R-l". Did you mean "R-1"?'),
    });
    for (const args of [[], ["R-1", "--all"]]) expect(project.ddd("approve", ...args).status).toBe(2);
    expect(project.exists(".verification")).toBe(false);
  });

  test("a damaged one is refused by name, and neither it nor any other is written", () => {
    const project = approved().write({ ".verification/approvals/R-1.json": "<<<<<<< HEAD\n" });
    const logged = project.read(log);
    for (const command of [["verify"], ["approve", "P", "R-1"]]) {
      expect(project.ddd(...command)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("approvals/R-1.json: error: The approval is damaged (it has merge conflict"),
      });
    }
    expect([project.read(log), project.exists(".verification/approvals/P.json")]).toEqual([logged, false]);
  });

  test("several writers leave every record whole and every act in the log", async () => {
    const ids = Array.from({ length: 20 }, (_, n) => `R-${n}`);
    const project = sandbox({
      "m.ddd": ids.map((id) => `requirement ${id} { type: UserStory title: "t" }`).join("\n"),
    });
    const approve = (by) =>
      promisify(execFile)(process.execPath, [join(repository, "bin/ddd.js"), "approve", ...ids, "--by", by], {
        cwd: project.root,
      });
    await Promise.all(["a", "b", "c"].map(approve));
    const events = project.read(log).trim().split("\n").map(JSON.parse);
    expect(events).toHaveLength(60);
    for (const id of ids) {
      const { actor } = events.findLast(({ todo_id }) => todo_id === id);
      expect(project.readJson(`.verification/approvals/${id}.json`).by).toBe(actor);
    }
  });
});

describe("manual evidence", () => {
  const files = {
    ".gitignore": "*.pyc\n",
    "model.ddd": `requirement R { type: UserStory  title: "The label is legible" }
testCase T verifies R {
  covers [ code "src/label.js#label", code "art" ]
  evidence { manual "Inspect the label" valid for 90 days }
}`,
    "src/label.js": 'export function label() {\n  return "Fragile";\n}\nexport const other = 1;\n',
    "art/label.svg": "<svg/>",
    "photo.png": "picture",
  };
  function attested() {
    const project = sandbox(files);
    expect(project.ddd("attest", "T", "--pass", "--note", "Clear at 2 m", "--attach", "photo.png").status).toBe(0);
    return project;
  }
  const row = (project) => verified(project).json.testCases.T.backing[0];

  test("is missing until it is attested, and then says who checked it, when and at which commit", () => {
    const project = committed(sandbox(files));
    expect(verified(project)).toMatchObject({ status: 1, stderr: expect.stringContaining("ddd attest T --pass") });
    project.in("src").ddd("attest", "T", "--pass", "--model", "../model.ddd", "--attach", "../photo.png");
    expect(row(project)).toMatchObject({
      kind: "manual",
      name: "Inspect the label",
      status: "pass",
      attestation: {
        commit: project.git("rev-parse", "HEAD").stdout.trim(),
        attachments: [{ path: "photo.png", hash: expect.stringMatching(/^sha256:/) }],
      },
    });
    expect(JSON.parse(project.read(log))).toMatchObject({ event: "attestation", todo_id: "T", status: "pass" });
  });

  test("fails when it is attested so", () => {
    const project = attested();
    project.ddd("attest", "T", "--fail", "--by", "Inspector", "--note", "Smudged");
    expect(row(project)).toMatchObject({
      status: "fail",
      message: expect.stringMatching(/^Inspector .* fails: Smudged/),
    });
  });

  test.each([
    ["its instruction changed", "model.ddd", "Inspect", "Glance at"],
    ["the text of R changed", "model.ddd", "legible", "absent"],
    ["src/label.js#label changed", "src/label.js", "Fragile", "Sturdy"],
    ["art/label.svg changed", "art/label.svg", "svg", "g"],
    ["art/label.svg is gone", "model.ddd", ', code "art"', ""],
    ["photo.png changed", "photo.png", "picture", "another"],
  ])("is missing once %s", (cause, path, before, after) => {
    const { status, message } = row(attested().edit(path, before, after));
    expect([status, message]).toEqual(["missing", expect.stringContaining(cause)]);
  });

  test("outlasts edits to other code, to line ends and to ignored files", () => {
    const project = attested().write({ "art/cache.pyc": "" });
    project.write({ "src/label.js": `// Labels\n${files["src/label.js"].replace("1", "2")}`.replaceAll("\n", "\r\n") });
    expect(row(project).status).toBe("pass");
  });

  test("expires, and does not count if it is dated in the future", async () => {
    const { root: cwd } = sandbox(files);
    await attestTestCase({ cwd, id: "T", result: "pass", clock: () => new Date("2030-01-01") });
    const on = async (day) =>
      (await verifyRequirements({ cwd, clock: () => new Date(day) })).verification.testCases.T.backing[0];
    expect((await on("2030-04-01")).status).toBe("pass");
    expect((await on("2030-04-02")).message).toMatch(/of 2030-01-01 expired after 90 days\. \S.* attested it last/);
    expect((await on("2029-06-01")).message).toContain("in the future");
  });

  test.each([
    [["T"], "--pass or --fail"],
    [["T", "--pass", "--fail"], "cannot be used with"],
    [["t", "--pass"], 'Did you mean "T"?'],
    [["U", "--pass"], "U has no manual evidence"],
    [["T", "--pass", "--attach", "lost.png"], "lost.png: error: Cannot read the attachment"],
    [["T", "--pass", "--attach", "../outside.png"], "outside the project root"],
  ])("ddd attest %j is refused, and writes nothing", (args, cause) => {
    const project = sandbox({ ...files, "model.ddd": `${files["model.ddd"]} testCase U verifies R {}` });
    expect(project.ddd("attest", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(project.exists(".verification")).toBe(false);
  });

  test.each(['manual " "', 'manual "Look" valid for 0 days'])("%s is an error in the model", (entry) => {
    const project = sandbox(files).edit("model.ddd", 'manual "Inspect the label" valid for 90 days', entry);
    expect(project.ddd("validate").stderr).toContain("[invalid-value]");
  });
});
