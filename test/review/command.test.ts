import { readFileSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { all, branched, commit, edit, found, move, remove, review } from "./branch.fixture.js";

const model = `requirement R { type: UserStory title: "Pays once" }
requirement P { type: UserStory title: "Is built" status: Done proof { gates ["file_exists:built.txt"] } }
testCase T verifies R { evidence { manual "Look" } }
`;
const files = {
  "verification.config.json": { model: "model.ddd" },
  "model.ddd": model,
  "built.txt": "",
  ".gitignore": ".loom/\n",
};
const reword = edit("model.ddd", "Pays once", "Pays");
const reworded = () => reword(branched(sandbox(files)));
const acceptAll = (project) =>
  review(project, "--accept", ...review(project).weakenings.map(({ id }) => id), "--reason", "Agreed <b>");
const log = ".verification/verification_events.jsonl";

describe("its answer", () => {
  test("as JSON, text, a comment and annotations", () => {
    const project = reworded().edit(
      "model.ddd",
      "testCase",
      'requirement N { type: UserStory title: "<b>New</b>" }\ntestCase',
    );
    const report = review(project);
    const [{ id }] = report.weakenings;
    expect(report).toMatchObject({ status: 1, ok: false, accepted: [], impact: { files: ["model.ddd"] } });
    expect(report.weakenings).toEqual([
      {
        id,
        kind: "requirement-reworded",
        subject: "R",
        before: "Pays once",
        after: "Pays",
        location: { file: "model.ddd", line: 1, column: 13 },
        requirements: ["R"],
      },
    ]);
    expect(project.ddd("review", "main").stdout).toContain(
      `${id}  Requirement reworded: R\n  model.ddd:1:13\n  - Pays once\n  + Pays\n`,
    );
    const comment = project.ddd("review", "main", "--format", "markdown").stdout;
    expect(comment.match(/^#+ .*/gm)).toEqual([
      "## Throughline review: 1 weakening to undo or accept",
      "### Weakenings",
      "### Added",
      "### Impact",
    ]);
    expect(comment).toContain("N \\<b\\>New");
    project.env.GITHUB_STEP_SUMMARY = project.path(".loom/summary.md");
    expect(project.ddd("review", "main", "--format", "github").stdout).toMatch(
      /^::error file=model.ddd,line=1,col=13,title=Requirement reworded%3A R::- Pays once%0A/,
    );
    expect(project.read(".loom/summary.md")).toContain(comment);
  });

  test("runs no filter, and leaves the index alone", () => {
    const project = reworded().write({ ".gitattributes": "* filter=spy\n" });
    project.git("config", "filter.spy.clean", "touch ran; cat");
    project.git("config", "filter.spy.required", "true");
    utimesSync(project.path("built.txt"), 1, 1);
    const index = readFileSync(project.path(".git/index"));
    expect(review(project).impact.files).toEqual([".gitattributes", "model.ddd"]);
    expect(project.exists("ran")).toBe(false);
    expect(readFileSync(project.path(".git/index"))).toEqual(index);
  });

  test("sees an edit that git was told to overlook, and not later work on the other branch", () => {
    const project = branched(sandbox(files));
    project.git("switch", "-q", "main");
    commit(project.edit("model.ddd", "testCase", 'requirement L { type: UserStory title: "Later" }\ntestCase')).git(
      "switch",
      "-q",
      "work",
    );
    project.git("update-index", "--assume-unchanged", "model.ddd");
    expect(found(reword(project))).toEqual(["requirement-reworded R"]);
  });
});

describe("--accept", () => {
  test("holds for that change wherever it moves, is still shown, and ends when the change is edited", () => {
    const project = reworded();
    expect(acceptAll(project)).toMatchObject({
      status: 0,
      weakenings: [],
      accepted: [{ subject: "R", reason: "Agreed <b>", by: "Test <test@example.com>" }],
    });
    expect(JSON.parse(project.read(log))).toMatchObject({ event: "acceptance", notes: "Agreed <b>" });
    commit(project.edit("model.ddd", "requirement R", "\n\nrequirement R"));
    expect(project.ddd("review", "main", "-q")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(": Agreed <b>\n"),
      stderr: expect.stringContaining("--accept"),
    });
    expect(review(project.edit("model.ddd", '"Pays"', '"Pays or not"'))).toMatchObject({
      status: 1,
      accepted: [],
      warnings: [{ code: "void-acceptance" }],
    });
  });

  test.each([
    ["another change", (record, other) => ({ ...record, id: other.id })],
    ["another change, with its texts", (record, other) => ({ ...record, ...other })],
  ])("a record that was edited to be about %s accepts nothing", (_, forge) => {
    const project = reworded();
    const record = project.readJson(`.verification/accepted/${acceptAll(project).accepted[0].id}.json`);
    const [other] = review(project.edit("model.ddd", '"Pays"', '"Anything"')).weakenings;
    project.write({ [`.verification/accepted/${other.id}.json`]: forge(record, other) });
    expect(review(project)).toMatchObject({ status: 1, accepted: [] });
  });

  test("one that was merged does not excuse the same change again", () => {
    const project = reworded();
    acceptAll(project);
    commit(project.write(files)).git("branch", "-f", "main");
    expect(review(reword(project))).toMatchObject({
      status: 1,
      warnings: [{ message: expect.stringContaining("earlier change") }],
    });
    expect(acceptAll(project).status).toBe(0);
  });

  test("an unknown id, or no reason, is exit 2 and writes nothing", () => {
    const project = reworded();
    const [{ id }] = review(project).weakenings;
    for (const args of [[id], [id, "--reason", " "], [id, "nope", "--reason", "x"]])
      expect(project.ddd("review", "main", "--accept", ...args).status).toBe(2);
    expect(project.exists(".verification")).toBe(false);
  });
});

describe("records", () => {
  const ddd =
    (...args) =>
    (project) =>
      void expect(project.ddd(...args).status).toBeLessThan(2);
  const done = ddd("done", "P");
  const failing = all(done, remove("built.txt"), ddd("replay", "P"));
  test.each([
    ["a new approval", all(), ddd("approve", "R"), ["approval-added R"]],
    [
      "a deleted approval",
      ddd("approve", "R"),
      remove(".verification/approvals"),
      ["record-changed the approval of R"],
    ],
    ["a new attestation", all(), ddd("attest", "T", "--pass"), ["attestation-added T"]],
    ["a waiver", failing, ddd("replay", "P", "--waive", "--reason", "Later"), ["waiver-added P"]],
    [
      "a proof edited to pass",
      failing,
      edit(".verification/proofs/P.json", '"last_verified_status": "fail"', '"last_verified_status": "pass"'),
      ["record-changed the proof of P"],
    ],
    ["a deleted proof", failing, remove(".verification/proofs"), ["record-changed the proof of P"]],
    ["a line cut from the log", failing, edit(log, /.*\n$/, ""), [`audit-log-rewritten ${log}`]],
    ["nothing in a proof captured and replayed", all(), all(done, ddd("replay", "P")), []],
    ["nothing in a check that failed", all(), ddd("attest", "T", "--fail"), []],
    ["nothing in a log that a merge reordered", failing, edit(log, /(.*\n)(.*\n)/, "$2$1"), []],
  ])("finds %s", (_, prepare, change, expected) => {
    const project = sandbox(files);
    prepare(project);
    change(branched(project));
    expect(found(project)).toEqual(expected);
  });
});

describe("repositories", () => {
  const refused = (text) => ({ status: 2, stderr: expect.stringContaining(text) });
  const nested = Object.fromEntries(Object.entries(files).map(([path, text]) => [`apps/shop/${path}`, text]));

  test("none, an unknown ref and a shallow clone are exit 2, with the remedy", () => {
    expect(sandbox(files).ddd("review", "main")).toMatchObject(refused("in a git checkout"));
    const project = commit(reworded());
    expect(project.ddd("review", "mian")).toMatchObject(refused("Check its spelling"));
    const clone = sandbox();
    clone.git("clone", "-q", "--depth=1", "--no-single-branch", `file://${project.root}`, ".");
    expect(clone.ddd("review", "origin/main")).toMatchObject(refused("git fetch --unshallow"));
  });

  test("a base from before Throughline has no weakenings", () => {
    const project = branched(sandbox({ "README.md": "" })).write({
      ...files,
      "verification.config.json": { exclude: ["old/**"] },
    });
    project.ddd("approve", "R");
    expect(review(project)).toMatchObject({ status: 0, weakenings: [] });
  });

  test.each([
    ["model.ddd", `${model} requirement {`],
    ["verification.config.json", "{"],
  ])("a base whose %s does not load needs accepting", (path, text) => {
    const project = branched(sandbox({ ...files, [path]: text })).write(files);
    expect(review(project).weakenings[0]).toMatchObject({
      kind: "base-unreadable",
      before: expect.stringContaining(path),
    });
    expect(acceptAll(project).status).toBe(0);
    expect(found(project.write({ "model.ddd": `${model} testCase U verifies R {}` }))[0]).toContain("base-unreadable");
  });

  test("a branch whose model does not load is exit 2, and one that deletes it removes everything", () => {
    const project = branched(sandbox(files));
    expect(project.write({ "model.ddd": "requirement {" }).ddd("review", "main").status).toBe(2);
    expect(found(project.remove("model.ddd").remove("verification.config.json"))).toEqual([
      "requirement-removed R",
      "requirement-removed P",
    ]);
  });

  test("a sub-folder gives the same id from anywhere, also once it has moved", () => {
    const project = branched(sandbox(nested)).edit("apps/shop/model.ddd", "Pays once", "Pays");
    const ids = (...args) => review(...args).weakenings.map(({ id }) => id);
    const expected = ids(reworded());
    expect(ids(project.in("apps/shop"))).toEqual(expected);
    expect(ids(project, "--model", "apps/shop/model.ddd")).toEqual(expected);
    move("apps/shop", "shop")(project);
    expect(ids(project.in("shop"))).toEqual(expected);
  });

  test("a worktree", () => {
    const tree = sandbox();
    branched(sandbox(files)).git("worktree", "add", "-q", "--detach", tree.root);
    expect(found(reword(tree))).toEqual(["requirement-reworded R"]);
  });

  test("changes inside a submodule, committed or not", () => {
    const project = sandbox({ "model.ddd": 'import "./specs/model.ddd"' });
    project.git("init", "-qb", "main");
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", branched(sandbox(files)).root, "specs");
    reword(branched(project).in("specs"));
    expect(review(project)).toMatchObject({ weakenings: [{ subject: "R" }], impact: { files: ["specs/model.ddd"] } });
    commit(project.in("specs"));
    expect(found(commit(project))).toEqual(["requirement-reworded R"]);
    expect(JSON.parse(project.ddd("trace", "--changed", "main", "--json").stdout).files).toEqual(["specs/model.ddd"]);
  });
});
