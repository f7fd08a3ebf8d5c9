import { expect, test } from "vitest";
import { example, sandbox } from "../support/sandbox.js";
import { referenceSpec, resultOf } from "./obligations.fixture.js";

const record = ".verification/drivers/C_Bulkhead_Pool.json";

function pool(admit = "pool.busy++", entries = 'driver "tests/pool.mjs"') {
  return sandbox({
    "package.json": { type: "module" },
    "verification.config.json": { timeouts: { stepSeconds: 30 } },
    "README.md": "A pool.",
    "Bulkhead.tla": referenceSpec("Bulkhead"),
    "src/pool.js": "export class Pool { busy = 0; }\n",
    "tests/helper.js": 'export { Pool } from "../src/pool.js";\n',
    "tests/pool.mjs": `import { Pool } from "./helper.js";
export default {
  start: () => new Pool(),
  actions: { Admit(pool) { ${admit}; }, Finish(pool) { pool.busy--; } },
  observe: (pool) => ({ in_flight: pool.busy }),
  inputs: ["data/*.json"],
};`,
    "data/slots.json": "2",
    "intent/a.intent": `concern C { apply Bulkhead(limit: 2) to Pool { refines "Bulkhead.tla" ${entries} } }`,
    "model.ddd":
      'requirement R { type: UserStory title: "Bounded" }\ntestCase T verifies R { evidence { concern C } }\n',
  });
}

/** Its driver writes the file `loaded`. */
const noisyPool = () =>
  pool().edit(
    "tests/pool.mjs",
    "export default",
    '(await import("node:fs")).writeFileSync("loaded", "");\nexport default',
  );
const read = (project) => resultOf(project, "embedded");
const run = (project) => resultOf(project, "embedded", { run: true });

test("without --run the driver is not loaded, and its last result counts while its inputs are unchanged", async () => {
  const project = noisyPool();
  expect(await read(project)).toMatchObject({
    status: "skipped",
    checked: "spec",
    detail: "tests/pool.mjs has not been run. Pass --run to run it.",
  });
  expect(project.exists("loaded")).toBe(false);
  await run(project);
  project
    .remove(".loom")
    .remove("loaded")
    .write({ "README.md": "Reworded.", "src/NOTES.md": "Prose.", "tests/other.js": "" });
  project.edit("intent/a.intent", "{ apply", "{\n  // Reformatted.\n  apply").edit("src/pool.js", "\n", "\r\n");
  expect(await read(project)).toMatchObject({ status: "pass", checked: "code", driver: { recorded: true } });
  expect(project.exists("loaded")).toBe(false);

  for (const [file, text, change] of [
    ["src/pool.js", "// Edited", "src/pool.js changed"],
    ["src/table.csv", "1,2", "src/table.csv is new"],
    ["tests/helper.js", "// Edited", "tests/helper.js changed"],
    ["tests/pool.mjs", "// Edited", "tests/pool.mjs changed"],
    ["data/slots.json", "3", "data/slots.json changed"],
    ["package-lock.json", "{}", "package-lock.json is new"],
    ["Bulkhead.tla", referenceSpec("Bulkhead").replace("> 0", ">= 1"), "Bulkhead.tla changed"],
    ["intent/a.intent", project.read("intent/a.intent").replace("2", "3"), "the parameter limit changed"],
  ]) {
    const before = project.exists(file) && project.read(file);
    expect(await read(project.write({ [file]: text }))).toMatchObject({
      status: "skipped",
      detail: `Since tests/pool.mjs last ran, ${change}. Pass --run to run it.`,
    });
    if (before) project.write({ [file]: before });
    else project.remove(file);
  }
  expect(await read(project)).toMatchObject({ status: "pass" });
});

test("--only-stale runs a driver only if its last result no longer counts", async () => {
  const project = noisyPool();
  const runs = async (...flags) => {
    project.write({ loaded: "no" });
    const { status } = await project.ddd("verify", "model.ddd", "--run", "--require-all", ...flags);
    expect(status).toBe(0);
    return project.read("loaded") !== "no";
  };
  expect([await runs("--only-stale"), await runs("--only-stale"), await runs()]).toEqual([true, false, true]);
  project.write({ "src/table.csv": "1,2" });
  expect(await runs("--only-stale")).toBe(true);
});

test("a failure is recorded too, and a record that is damaged or newer is refused and kept", async () => {
  const project = pool("pool.busy += 2");
  const { counterexample } = await run(project);
  expect(await read(project)).toMatchObject({ status: "fail", counterexample });
  project.edit(record, '"version": 1', '"version": 2');
  await expect(run(project)).rejects.toThrow(record);
  expect(project.readJson(record).version).toBe(2);
});

test.each([
  ["Admit(pool)", "Admitt(pool)", 'The driver has no handler for Admit. It has one for Admitt. Did you mean "Admit"?'],
  ["pool.busy++", 'pool.busy++; Promise.reject(new Error("Late"))', "nothing awaited was rejected: Error: Late"],
  ["pool.busy++", 'throw new Error("Full")', "The driver's Admit threw at step 1: Error: Full (tests/pool.mjs:4)"],
  ["pool.busy++", "process.exit(0)", "The driver's process exited with 0 at step 1 of the run Admit."],
  ["export default", "export const driver =", "The driver's default export must be { start(constants)"],
  ["./helper.js", "./gone.js", "The driver could not be loaded: Cannot find module"],
])("a driver with %s replaced by %s is an error", async (before, after, cause) => {
  expect(await run(pool().edit("tests/pool.mjs", before, after))).toMatchObject({
    status: "error",
    detail: expect.stringContaining(cause),
  });
});

test.each(["for (;;);", "return new Promise(() => {})"])("a driver that hangs in %s is ended", async (hang) => {
  const project = pool(hang).write({ "verification.config.json": { timeouts: { stepSeconds: 1 } } });
  expect(await run(project)).toMatchObject({
    status: "error",
    detail: expect.stringContaining("The driver hung at step 1 of the run Admit: it gave no answer within 1 s"),
  });
});

test("a driver that is not there is an error, with or without --run", async () => {
  expect(await read(pool().remove("tests/pool.mjs"))).toMatchObject({
    status: "error",
    detail: "There is no driver at tests/pool.mjs.",
  });
});

test.each([
  ["spec", "", "Only the spec was checked, not the code."],
  ["code", 'driver "tests/pool.mjs"', "The code was held to the spec by the driver tests/pool.mjs."],
])("every output says that it was the %s that was checked", (checked, entries, sentence) => {
  const project = pool(undefined, entries);
  const verified = project.ddd("verify", "--run");
  expect([verified.status, verified.stdout.includes("only the spec")]).toEqual([0, checked === "spec"]);
  expect(project.readJson(".loom/verification.json").testCases.T.backing).toMatchObject([
    { obligations: [{ checked }] },
  ]);
  for (const format of ["text", "junit", "sarif", "github"])
    expect(project.intent("check", "--format", format)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(sentence),
    });
  expect(JSON.parse(project.intent("check", "--json").stdout).obligations).toMatchObject([{ checked }]);
  const { concerns } = JSON.parse(project.intent("rationale", "--codebase", "src", "--json").stdout);
  expect(concerns[0].behavioral_obligations).toMatchObject([{ checked }]);
  expect(project.intent("rationale").stdout).toContain(
    checked === "spec" ? "only that spec is checked" : "by tests/pool.mjs",
  );
});

test("the result that the example ships is the one that its code gives", () => {
  const shop = example("shop");
  const path = ".verification/drivers/ResilientPayments_CircuitBreaker_PaymentRouter_breaker.json";
  const shipped = shop.read(path);
  expect(shop.intent("check", "--run").stdout).toContain("The code follows the spec in all 71 transitions.");
  expect(shop.read(path), "Run `intent check --run` in examples/shop, and commit the result.").toBe(shipped);
});

test.each([
  [
    "src/payments/limits.ts",
    "failures: 3",
    "failures: 300",
    /threshold must be 3, and LIMITS.failures is 300.*\n +3 +Fail +cb_state: "Closed" -> "Open"/s,
  ],
  [
    "src/payments/circuit-breaker.ts",
    "private failed(): void {",
    'private failed(): void {\nif (this.state === "HalfOpen") return;',
    /After step 35, Fail, the code has cb_state = "HalfOpen".*4-33 +Tick.*35 +Fail/s,
  ],
])(
  "a change to the example's %s turns its requirement red, with the run that shows why",
  (file, before, after, run) => {
    const shop = example("shop").edit(file, before, after).write({
      "verification.config.json": {},
      "model.ddd":
        'requirement US-004 { type: UserStory title: "Contained" }\ntestCase T verifies US-004 { evidence { concern ResilientPayments } }',
    });
    const { status, stdout } = shop.ddd("verify", "model.ddd", "--run");
    expect([status, stdout]).toEqual([1, expect.stringContaining("❌ US-004")]);
    expect(stdout).toMatch(run);
  },
);
