import { readdirSync, renameSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { compileObligations, verifyObligations } from "../../src/api/architecture.js";
import { example, sandbox } from "../support/sandbox.js";
import { claiming, decideIn, referenceSpec, resultOf } from "./obligations.fixture.js";

afterEach(() => vi.unstubAllEnvs());

const apply = (limit, spec = "tla/Bulkhead.tla") => `apply Bulkhead(limit: ${limit}) to Pool { refines "${spec}" }`;

function pool(applications = apply(2)) {
  return sandbox({
    "tla/Bulkhead.tla": referenceSpec("Bulkhead"),
    "intent/a.intent": `concern Uploads { ${applications} }`,
  });
}

const compile = (project, output = "out") => compileObligations({ cwd: project.root, output });
const verify = (project, options = {}) =>
  verifyObligations({ cwd: project.root, obligations: "out", engine: "embedded", ...options });

test("with only Node, intent check proves the example's breaker, and shows how a late one fails", () => {
  const shop = example("shop");
  shop.env = { PATH: "" };
  const proved = shop.intent("check");
  expect(proved.stdout).toContain("9 properties hold over all 36 states. [embedded]");
  expect(proved.status).toBe(0);

  const late = shop.edit("tla/Breaker.tla", "failure_count + 1 < FAILURE", "failure_count < FAILURE").intent("check");
  expect(late.stdout).toContain("ClosedBelowThreshold is violated after 3 steps.");
  expect(late.stdout).toMatch(/3 +Fail +failure_count: 2 -> 3/);
  expect(late.status).toBe(1);
});

test("intent compile writes a folder that stands alone, and intent verify decides it", () => {
  const project = pool(`${apply(2)} ${apply(3)} apply Bulkhead(limit: 1) to Other`);
  const compiled = project.intent("compile", "intent", "--output", "out");
  expect(compiled).toMatchObject({ status: 0, stderr: expect.stringContaining("[nothing-to-compile]") });
  expect(readdirSync(project.path("out")).sort()).toEqual([
    "Bulkhead.tla",
    "Uploads_Bulkhead_Pool.cfg",
    "Uploads_Bulkhead_Pool.tla",
    "Uploads_Bulkhead_Pool_2.cfg",
    "Uploads_Bulkhead_Pool_2.tla",
    "obligations.json",
  ]);
  expect(project.read("out/Uploads_Bulkhead_Pool.tla")).toMatch(
    /^EXTENDS Bulkhead.*^THEOREM Behaviours => \[\]NeverOverLimit$/ms,
  );
  expect(project.read("out/Uploads_Bulkhead_Pool_2.cfg")).toContain("CONSTANT MAX_CONCURRENT = 3\n");

  const elsewhere = sandbox();
  renameSync(project.path("out"), elsewhere.path("moved"));
  const { status, stdout } = elsewhere.intent("verify", "--obligations", "moved", "--engine", "embedded", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ version: 1, ok: true, obligations: [{ states: 3 }, { states: 4 }] });
  expect(status).toBe(0);
});

test.runIf(process.env.TLA2TOOLS_JAR)("TLC checks a compiled folder by hand, as it is", async () => {
  const project = pool();
  await compile(project);
  const args = ["-cp", process.env.TLA2TOOLS_JAR, "tlc2.TLC", "Uploads_Bulkhead_Pool"];
  expect(project.run("java", args, { cwd: project.path("out") }).stdout).toContain("No error has been found");
});

test.runIf(process.env.TLA2TOOLS_JAR)("TLC's verdict survives a trace of megabytes", async () => {
  const spec = `VARIABLES x, pad\nInit == x = 0 /\\ pad = "${"p".repeat(4000)}"\nNext == x' = x + 1 /\\ pad' = pad`;
  expect(await resultOf(claiming(spec, "invariant Small `x < 400`"), "tlc")).toMatchObject({
    detail: "Small is violated after 400 steps.",
  });
});

test("an invariant that is not a truth value is an error that says so", async () => {
  const project = claiming("VARIABLE x\nInit == x = 0\nNext == x' = 1", "invariant Sum `x + 1`");
  expect((await resultOf(project, "embedded")).detail).toContain("neither TRUE nor FALSE");
});

test("specs that share a module name are kept apart", async () => {
  const project = pool(`${apply(2)} ${apply(2, "other/Bulkhead.tla")}`);
  await compile(project.write({ "other/Bulkhead.tla": referenceSpec("Bulkhead").replace("< MAX", "<= MAX") }));
  expect((await verify(project)).obligations).toMatchObject([{ status: "pass" }, { status: "fail" }]);
});

test.each([
  ["tla/Bulkhead.tla", "< MAX", "<= MAX"],
  ["out/Uploads_Bulkhead_Pool.cfg", "= 2", "= 3"],
  ["out/Bulkhead.tla", "< MAX", "<= MAX"],
  ["out/Uploads_Bulkhead_Pool.tla", "<= limit", "<= limit + 1"],
])("verify refuses a folder that no longer matches %s", async (file, before, after) => {
  const project = pool();
  await compile(project);
  expect((await verify(project.edit(file, before, after))).obligations).toMatchObject([
    {
      status: "error",
      detail: `${file}: it has changed since the obligation was compiled. Run \`intent compile\` again.`,
    },
  ]);
});

test("an obligation that could not be compiled fails both commands", async () => {
  const project = pool(apply(2, "Gone.tla"));
  expect(await compile(project)).toMatchObject({
    ok: false,
    obligations: [{ problem: expect.stringContaining("Gone.tla") }],
  });
  expect(await verify(project, { allowSkipped: true })).toMatchObject({
    ok: false,
    obligations: [{ status: "error" }],
  });
});

test("compiling again removes what is out of date, and never the user's own spec", async () => {
  const project = pool();
  await compile(project, "tla");
  await compile(project.edit("intent/a.intent", apply(2), ""), "tla");
  expect(readdirSync(project.path("tla")).sort()).toEqual(["Bulkhead.tla", "obligations.json"]);
  expect(await verify(project, { obligations: "tla" })).toMatchObject({
    ok: false,
    gateFailures: [expect.stringContaining("no obligations")],
  });
});

test("a file that compile did not write is never overwritten", async () => {
  const project = pool().write({ "out/Bulkhead.tla": "mine" });
  await expect(compile(project)).rejects.toThrow("out/Bulkhead.tla: This file was not written by `intent compile`");
  expect(project.read("out/Bulkhead.tla")).toBe("mine");
  await expect(verify(project)).rejects.toThrow("There is no obligations.json here");
});

test.each([
  [{ engine: "embedded" }, false, []],
  [
    { engine: "embedded", allowSkipped: true },
    true,
    ["1 obligation went undecided (Claim on T), which --allow-skipped allows."],
  ],
  [{ engine: "none" }, true, ["1 obligation went undecided (Claim on T), which --engine none allows."]],
])("a skipped obligation under %j", async (options, ok, optOuts) => {
  const project = claiming("VARIABLE x\nInit == x = 0\nNext == \\E n \\in Nat : x' = n", "invariant Holds `x >= 0`");
  expect(await decideIn(project, options)).toMatchObject({ ok, optOuts, obligations: [{ status: "skipped" }] });
});

test("a verdict is reused until something that it rests on changes", async () => {
  const project = pool();
  const runs = async (options = {}) => {
    const onProgress = vi.fn();
    await compile(project);
    await verify(project, { onProgress, ...options });
    return onProgress.mock.calls.length;
  };
  expect([await runs(), await runs(), await runs({ cache: false })]).toEqual([1, 0, 1]);
  project.edit("intent/a.intent", "2", "3");
  expect(await runs()).toBe(1);
  project.edit("tla/Bulkhead.tla", "> 0", "> 1");
  expect(await runs()).toBe(1);
  project.write({ ".loom/cache/obligations/Uploads_Bulkhead_Pool.embedded": "damaged" });
  expect(await runs()).toBe(1);
});

test.each([
  ["tlc", "", "There is no tlc on the PATH, and TLA2TOOLS_JAR is not set"],
  ["apalache", "", "There is no apalache-mc on the PATH"],
  ["auto", "gone.jar", "TLA2TOOLS_JAR is gone.jar, which is not a file"],
  ["auto", "intent/a.intent", "there is no java on the PATH"],
])("--engine %s with TLA2TOOLS_JAR=%s names what is missing", async (engine, jar, cause) => {
  vi.stubEnv("PATH", "");
  vi.stubEnv("TLA2TOOLS_JAR", jar);
  await expect(resultOf(pool(), engine)).rejects.toThrow(cause);
});
