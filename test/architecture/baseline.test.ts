import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkIntent } from "../../src/architecture/check.js";
import { renderCheck } from "../../src/architecture/output/text.js";
import { plain } from "../../src/output/text.js";
import { chainOf, db, messages, places, project } from "./project.js";

const baseline = ".verification/intent-baseline.json";
const firstVersion = readFileSync(new URL("../fixtures/structure/intent-baseline.v1.json", import.meta.url), "utf8");

function legacy() {
  return project('constraint k { app must_not depend_on [db, package "pg"] }', {
    ...db,
    "app/x.ts": 'import { a } from "../db/pool";',
    "app/y.ts": 'import "pg";',
  });
}

const run = ({ root }, options = {}) => checkIntent({ cwd: root, cache: false, ...options });
const recorded = () => legacy().write({ [baseline]: firstVersion });

test("--update-baseline records today's violations, and says so", () => {
  const code = legacy();
  const { status, stdout } = code.intent("check", "--update-baseline");
  expect(status).toBe(0);
  expect(stdout).toContain(`Wrote ${baseline}: 2 entries (2 added, 0 removed).`);
  expect(code.read(baseline)).toBe(firstVersion);
});

test("a version 1 baseline excuses its entries after lines move, from any working directory", async () => {
  const code = recorded().edit("src/app/x.ts", "import", "\n\n// moved\nimport");
  const report = await run(code, { cwd: code.path("src/app") });
  expect(report).toMatchObject({ ok: true, violations: [], baseline: { excused: 2, fixed: [] } });
  expect(report.optOuts).toEqual([`2 known violations are excused by ../../${baseline}.`]);
});

test("one more name in an excused import is new, and only it is reported", async () => {
  const report = await run(recorded().edit("src/app/x.ts", "{ a }", "{ a, b }"));
  expect(messages(report)).toEqual(["This imports b from src/db/pool.ts, but app must not depend on db."]);
  expect(report.violations[0].column).toBe(13);
});

test("a fixed or deleted offence is reported, and an update drops it", async () => {
  const code = recorded().remove("src/app/y.ts");
  const report = await run(code);
  expect(report.ok).toBe(true);
  expect(report.warnings).toMatchObject([
    { code: "baseline-outdated", message: expect.stringContaining("src/app/y.ts") },
  ]);
  expect((await run(code, { updateBaseline: true })).baseline.updated).toEqual({ entries: 1, added: 0, removed: 1 });
});

test("an update keeps the entries that the run did not look for", async () => {
  const code = recorded().write({
    "intent/d.intent": "concern D { constraint k { db must_not depend_on app } }",
    "src/app/x.test.ts": 'import "pg";',
  });
  await run(code, { updateBaseline: true, includeTests: true });
  const whole = code.read(baseline);
  for (const options of [{}, { concerns: ["D"] }, { path: "intent/d.intent" }]) {
    await run(code, { ...options, updateBaseline: true });
    expect(code.read(baseline)).toBe(whole);
  }
});

test("a mistyped selector is never excused, and loses no entry", async () => {
  const code = recorded().edit("intent/c.intent", "app must", "ap must");
  expect(places(await run(code, { updateBaseline: true }))).toEqual(["intent/c.intent:2 empty-selector"]);
  expect(code.read(baseline)).toBe(firstVersion);
});

test("an excused tangle may not grow, and the cycle shown is the new one", async () => {
  const code = project("constraint k { app must_be acyclic }", {
    "app/a.ts": 'import "./b";',
    "app/b.ts": 'import "./a";',
    "app/c.ts": 'import "./a";',
  });
  await run(code, { updateBaseline: true });
  const report = await run(code.write({ "src/app/b.ts": 'import "./a";\nimport "./c";' }));
  expect(places(report)).toEqual(["app/b.ts:2 dependency-cycle"]);
  expect(chainOf(report.violations[0])).toEqual(["app/c.ts:1", "app/a.ts:1", "app/b.ts:2"]);
});

test.each([
  ["{", /damaged/],
  ['{ "version": 2 }', /Upgrade Throughline/],
])("the baseline %s is refused and left as it is", async (text, cause) => {
  const code = legacy().write({ [baseline]: text });
  await expect(run(code, { updateBaseline: true })).rejects.toThrow(cause);
  expect(code.read(baseline)).toBe(text);
});

test("a concern whose violations are only excused is not said to hold", async () => {
  const text = renderCheck(await run(recorded()), plain);
  expect(text).toContain("✓ C  no new violations, 2 in the baseline");
  expect(text).toContain("no new violations, 2 known in the baseline.");
});
