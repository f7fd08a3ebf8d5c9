import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { captureProof, listDueProofs, readProofHistory, replayProofs, waiveProof } from "../../dist/index.js";
import { repository, sandbox, savedForms } from "../support/sandbox.js";
import { eventsOf, faultsOf, planned, requirement } from "./project.fixture.js";

const onDay = ({ root }, day) => ({ cwd: root, clock: () => new Date(Date.UTC(2026, 0, 1) + day * 86_400_000) });
const withNote = () => planned(["file_exists:a.txt"], 'artifacts [ "a.txt" ]', { "a.txt": "one" });

test("the report reads as documented, and a failed proof stays due until it is mended", () => {
  const project = planned(["validate_passes", "cmd:node say.js", "lint"], 'artifacts [ "say.js" ]', {
    "say.js": "console.log(1)",
  });
  expect(project.ddd("done", "US-1")).toMatchObject({ status: 1, stdout: expect.stringContaining("? UNKNOWN") });
  project.edit("model.ddd", ',"lint"', "");
  expect(project.ddd("done", "US-1").status).toBe(0);
  project.write({ "say.js": "console.log(2)" });
  expect(project.ddd("replay", "--force")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("accept the change with `ddd done US-1`"),
    stdout: `⚡ VERIFICATION REPORT

ℹ US-1: Pay
  ● Proof: validate_passes → PASS (no drift)
  ● Proof: cmd:node say.js → FAIL (output changed)
      - 1
      + 2
  ● Artifact: say.js → FAIL (hash mismatch)
  ✗ FAILED (1 proof failed, 1 artifact drifted)

Summary:
  1 requirement verified
  0 passed
  1 failed
  0 stale
`,
  });
  expect(project.ddd("replay", "--stale")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^1 of 1 proof due:\n +US-1 +fail/),
  });
  expect(project.write({ "say.js": "console.log(1)" }).ddd("replay").stdout).toContain("✓ PASSED");
  expect(project.ddd("replay", "US-1", "--history").stdout).toMatch(
    /^(\S+Z +US-1 +\w+ +\w+ +Test <test@example.com> .*\n){4}$/,
  );
});

describe("staleness", () => {
  test.each([
    ["", 90],
    ["critical", 30],
    ["critical stale after 14 days", 14],
  ])("with %j a proof is due after %i days, which warns and does not fail", async (policy, days) => {
    const project = planned(["file_exists:model.ddd"], policy);
    await captureProof({ ...onDay(project, 0), id: "US-1" });
    expect((await replayProofs(onDay(project, days))).results).toEqual([]);
    expect((await listDueProofs(onDay(project, days + 0.01))).due).toMatchObject([{ todo_id: "US-1", stale: true }]);
    expect(await replayProofs(onDay(project, days + 1))).toMatchObject({
      ok: true,
      summary: { total: 1, passed: 1, stale: 1 },
      stale_after_days: days,
      warnings: [{ code: "stale-proof" }],
    });
    expect((await listDueProofs(onDay(project, days + 2))).due).toEqual([]);
  });

  test("proofs.enforce stages what ddd validate makes of stale critical proofs and missing captures", async () => {
    const gates = ["validate_passes"];
    const project = sandbox({
      "model.ddd": [
        requirement("OLD", gates),
        requirement("KEY", gates, "critical"),
        requirement("NEW", gates),
        requirement("LATER", gates, "", "Draft"),
      ].join(""),
    });
    for (const id of ["OLD", "KEY"]) await captureProof({ ...onDay(project, -1000), id });
    const validate = (enforce) => {
      const { status, stdout, stderr } = project
        .write({ "verification.config.json": { proofs: { enforce } } })
        .ddd("validate");
      return [status, ...(`${stdout}${stderr}`.match(/(?:warning|error): .*proof of \w+/g) ?? [])];
    };
    expect(validate("off")).toEqual([0]);
    expect(validate("warn")).toEqual([0, "warning: The critical proof of KEY", "warning: The proof of NEW"]);
    expect(validate("fail")).toEqual([1, "error: The critical proof of KEY", "error: The proof of NEW"]);
    expect(project.ddd("done", "NEW").status).toBe(0);
  });
});

describe("a waiver", () => {
  test("covers its failure only, is always shown, and is spent once that is mended", async () => {
    const project = withNote();
    const options = { cwd: project.root, id: "US-1" };
    const replayWith = async (text) =>
      (await replayProofs({ ...options, cwd: project.write({ "a.txt": text }).root })).results[0];
    await captureProof(options);
    project.write({ "a.txt": "two" });
    await waiveProof({ ...options, reason: "A typo was mended" });
    expect(project.ddd("replay")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/US-1 +waived/),
      stderr: expect.stringContaining('US-1 passes only because of --waive: "A typo was mended"'),
    });
    expect(await replayWith("three")).toMatchObject({ status: "fail", waived: false });
    expect(await replayWith("two")).toMatchObject({ status: "pass", waived: true });
    expect(await replayWith("one")).toMatchObject({ status: "pass", waived: false });
    expect(await replayWith("two")).toMatchObject({ status: "fail", waived: false });
    expect(eventsOf(project)[1]).toMatchObject({ event: "waiver", waiver_reason: "A typo was mended" });
  });

  test("for a failing command does not cover it failing in another way", async () => {
    const failing = (message) => ({
      "t.js": `console.error("${message} at " + new Date().toISOString()); process.exit(1)`,
    });
    const project = planned(["exit:node t.js"], "", failing("refunds"));
    const options = { cwd: project.root, id: "US-1" };
    await captureProof(options);
    await waiveProof({ ...options, reason: "Known" });
    expect((await replayProofs(options)).ok).toBe(true);
    project.write(failing("payments"));
    expect((await replayProofs(options)).ok).toBe(false);
  });

  test("is not recorded for a proof that passes", async () => {
    const options = { cwd: withNote().root, id: "US-1" };
    await captureProof(options);
    expect(await waiveProof({ ...options, reason: "In case" })).toMatchObject({
      optOuts: [],
      warnings: [{ code: "nothing-to-waive" }],
    });
  });
});

test("a manual check runs nothing, is marked, and does not outlast the next replay", () => {
  const project = withNote();
  project.ddd("done", "US-1");
  project.remove("a.txt");
  const manual = project.ddd("replay", "US-1", "--manual", "--notes", "Read it");
  expect(manual).toMatchObject({ status: 0, stdout: expect.stringContaining("✓ PASSED (manual) Read it") });
  expect(eventsOf(project)[1]).toMatchObject({ event: "manual", notes: "Read it", actor: "Test <test@example.com>" });
  expect(project.ddd("replay", "US-1").status).toBe(1);
});

describe("a requirement that changes", () => {
  test("is due at once, and each change is named", async () => {
    const project = withNote();
    await captureProof({ cwd: project.root, id: "US-1" });
    project.write({ "model.ddd": requirement("US-1", ["validate_passes"], "critical stale after 90 days") });
    expect(faultsOf(await replayProofs({ cwd: project.root }))).toEqual([
      'plan: gate "file_exists:a.txt" was removed',
      'plan: gate "validate_passes" was added',
      'plan: artifact "a.txt" was removed',
      "plan: `critical` was added",
    ]);
  });

  test("fails when its plan is removed, and leaves a warning when it is itself removed", async () => {
    const project = withNote();
    await captureProof({ cwd: project.root, id: "US-1" });
    project.write({ "model.ddd": 'requirement US-1 { type: UserStory title: "Pay" }' });
    expect(faultsOf(await replayProofs({ cwd: project.root }))).toEqual(["plan: the plan was removed"]);
    project.edit("model.ddd", "US-1", "US-2");
    expect((await replayProofs({ cwd: project.root })).warnings[0]).toMatchObject({
      code: "orphaned-proof",
      location: { file: ".verification/proofs/US-1.json" },
    });
  });

  test("is not one that is only saved differently", async () => {
    const model = requirement("US-1", ["validate_passes"]).replace("Pay", "Café\nau lait");
    const project = sandbox({ "model.ddd": model });
    await captureProof({ cwd: project.root, id: "US-1" });
    for (const saved of [...Object.values(savedForms(model)), model.normalize("NFD")]) {
      expect(faultsOf(await replayProofs({ cwd: project.write({ "model.ddd": saved }).root, id: "US-1" }))).toEqual([]);
    }
  });
});

test.each([
  [["done", "US-2"], 'no requirement "US-2". Did you mean "US-1"?'],
  [["done", "../../US-1"], "no requirement"],
  [["done", "BARE"], "BARE has no proof plan"],
  [["replay", "US-1", "--waive"], "--waive needs --reason"],
  [["replay", "US-1", "--manual", "--notes", " "], "--manual needs --notes"],
  [["replay", "--waive", "--reason", "x"], "needs the id"],
  [["replay", "US-1", "--reason", "x"], "--reason goes with --waive"],
  [["replay", "--stale", "--force"], "cannot be used with"],
  [["replay", "US-1", "--waive", "--reason", "x"], "never captured"],
])("ddd %j is refused", (args, message) => {
  const project = sandbox({
    "model.ddd": `${requirement("US-1", ["validate_passes"])}requirement BARE { type: UseCase title: "B" }`,
  });
  expect(project.ddd(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(project.exists(".verification")).toBe(false);
});

test("a proof and a log of version 1 are read, and replay as they did", async () => {
  const project = sandbox();
  cpSync(join(repository, "test/fixtures/proofs/version-1"), project.root, { recursive: true });
  const { events, warnings } = await readProofHistory({ cwd: project.root });
  expect([events.map(({ event }) => event), warnings]).toEqual([["capture", "manual", "replay", "waiver"], []]);
  const changed = () => {
    project.ddd("verify", "--results", "none.json");
    return project.readJson(".loom/verification.json").requirements["US-001"].proof.changed;
  };
  const prices = project.write({ "none.json": { results: [{ name: "other", status: "pass" }] } }).read("prices.txt");
  expect(changed()).toBeUndefined();
  project.write({ "prices.txt": "not what was waived" });
  expect(changed()).toEqual(["prices.txt"]);
  project.write({ "prices.txt": prices });
  const report = await replayProofs({ cwd: project.root, force: true });
  expect(report).toMatchObject({ ok: true, summary: { total: 1, waived: 1 } });
  expect(faultsOf(report)).toEqual(["prices.txt: hash mismatch"]);
});

test("a capture keeps the reading of globs that it was made with", async () => {
  const project = planned(["validate_passes"], 'artifacts [ "{**/b.js,a.js}" ]', { "a.js": "", "lib/b.js": "" });
  const faults = async () => faultsOf(await replayProofs({ cwd: project.root, force: true }));
  project.ddd("done", "US-1");
  project.write({ "b.js": "" });
  expect(await faults()).toEqual(["b.js: new file"]);
  project.edit(".verification/proofs/US-1.json", '"glob_version": 2,', "");
  expect(await faults()).toEqual([]);
  project.write({ "web/b.js": "" });
  expect(await faults()).toEqual(["web/b.js: new file"]);
});

test("stamps and approvals are no artifacts, but a file that is only named like a stamp is", async () => {
  const project = planned(["validate_passes"], 'artifacts [ "**/*.json" ]', { "r.json": "", "build.stamp.json": "1" });
  const faults = async () => faultsOf(await replayProofs({ cwd: project.root, force: true }));
  project.ddd("done", "US-1");
  expect(project.write({ "r.json.stamp.json": "" }).ddd("approve", "US-1").status).toBe(0);
  expect(await faults()).toEqual([]);
  project.write({ "build.stamp.json": "2" });
  expect(await faults()).toEqual(["build.stamp.json: hash mismatch"]);
});
