import { spawn } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkIntent } from "../../src/architecture/check.js";
import { concernOutcomes } from "../../src/architecture/evidence.js";
import { renderCheck } from "../../src/architecture/output/text.js";
import { plain } from "../../src/output/text.js";
import { openProject } from "../../src/project/project.js";
import { example, repository, sandbox, savedForms } from "../support/sandbox.js";
import { check, checkRule, db, payments, places, project } from "./project.js";

const isolation = `constraint isolation { [services] must_not depend_on StripeClient }
decided because { "Gateways fail independently of us." }
rejected alternatives { retry_only: "Requests pile up." }`;
const refund = { ...payments, "services/refund.ts": '// Refunds\nimport { StripeClient } from "../payments";\n' };

test("a violation shows its place, its line, its chain, the next step and the concern's reasons", () => {
  expect(project(isolation, refund).intent("check")).toEqual({
    status: 1,
    stdout: `✗ C  1 violation

  isolation: [services] must_not depend_on StripeClient  intent/c.intent:2:24

    src/services/refund.ts:2:10: This imports StripeClient from src/payments/stripe.ts, but services must not depend on StripeClient. [forbidden-dependency]
      2 | import { StripeClient } from "../payments";
        |          ^^^^^^^^^^^^
      → src/payments/index.ts:1
      → src/payments/stripe.ts:2

    Next: Remove the dependency, or move what is needed to a module that both sides may use.

  Decided because:
    - Gateways fail independently of us.
  Already rejected:
    - retry_only: Requests pile up.

Checked 4 files against 1 rule of 1 concern: 1 violation.
`,
    stderr: "Intent gate failed: 1 violation of C. Mend the code or, if the decision has changed, the concern.\n",
  });
});

test("in Langium's source, exactly three utilities depend on its languages", () => {
  const rules = sandbox({ "rules.intent": "concern C { constraint k { [utils] must_not depend_on languages } }" });
  const codebase = join(repository, "node_modules/langium/src");
  const { status, stdout } = rules.intent("structural", "rules.intent", "--codebase", codebase, "--json");
  const report = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(report).toMatchObject({ version: 1, ok: false, blindSpots: [], obligations: [], revisit: [] });
  expect([...new Set(report.violations.map(({ file }) => file.split("/").at(-1)))]).toEqual([
    "cst-utils.ts",
    "grammar-loader.ts",
    "grammar-utils.ts",
  ]);
});

test("flags choose the concern, take in tests, and turn a revisit into a failure", () => {
  const code = project(isolation, { ...refund, "services/a.test.ts": "export class TestClient {}" }).write({
    "intent/more/d.intent": 'concern D { revisit when { "A second client" if count(*Client) > 1 } }',
  });
  const flags = ["check", "--concern", "D", "--fail-on-revisit", "--no-cache"];
  expect(code.intent(...flags).status).toBe(0);
  const { status, stderr } = code.intent(...flags, "--include-tests");
  expect(status).toBe(1);
  expect(stderr).toContain('D is due for review: "A second client"');
  expect(code.exists(".loom")).toBe(false);
});

describe("blind spots", () => {
  const rule = "app must_not depend_on db";

  test.each([
    ['import "./gone";', "unresolved-import"],
    ["const = ;", "unparsable-source"],
  ])("%s fails the check in examined code, unless allowed, and nowhere else", async (text, code) => {
    const refused = await checkRule(rule, { ...db, "app.ts": text });
    expect(refused).toMatchObject({ ok: false, violations: [], concerns: [{ status: "incomplete" }] });
    expect(refused.blindSpots[0]).toMatchObject({ code, location: { file: "src/app.ts", line: 1 } });

    const allowed = await checkRule(rule, { ...db, "app.ts": text }, { allowUnresolved: true });
    expect(allowed).toMatchObject({ ok: true, optOuts: [expect.stringContaining("--allow-unresolved")] });
    expect(allowed.warnings[0]).toMatchObject({ code, severity: "warning" });

    expect(await checkRule(rule, { ...db, "app.ts": "", "other.ts": text })).toMatchObject({ ok: true, warnings: [] });
  });

  test("a computed import is a counted warning", async () => {
    const report = await checkRule(rule, { ...db, "app.ts": "import(name);" });
    expect(report).toMatchObject({
      ok: true,
      summary: { computedImports: 1 },
      warnings: [{ code: "computed-import" }],
    });
  });
});

describe("apply", () => {
  const apply = (target) => `apply CircuitBreaker(threshold: 3, timeout: 30s, probe_limit: 2) to ${target}`;

  test("without `refines`, only the target is checked, and the output says so", () => {
    const { status, stdout } = project(apply("StripeClient.pay"), payments).intent("check");
    expect(status).toBe(0);
    expect(stdout).toContain("only the target's existence was checked");
  });

  test("a target that is not in the code fails, with a suggestion", async () => {
    const { violations } = await check(apply("StripeClient.pai"), payments);
    expect(violations).toMatchObject([
      { code: "missing-target", message: expect.stringContaining('"StripeClient.pay"') },
    ]);
  });

  test("an obligation that fails fails its concern, and `structural` decides none", async () => {
    const shop = example("shop").remove("tla/Breaker.tla");
    const { outcomes, report } = await concernOutcomes(await openProject({ cwd: shop.root }), [
      "ResilientPayments",
      "Layering",
    ]);
    expect(report).toMatchObject({ ok: false, obligations: [{ status: "error" }] });
    expect(Object.fromEntries(outcomes)).toMatchObject({
      ResilientPayments: { status: "fail" },
      Layering: { status: "pass" },
    });
    const { status, stdout } = shop.intent("structural");
    expect(status).toBe(0);
    expect(stdout).toContain("its obligation is left to `intent check`");
  });
});

test("as evidence, a broken concern fails at its violation, and one without rules shows nothing", async () => {
  const code = project(isolation, refund).write({ "intent/d.intent": "concern D {}" });
  const { outcomes } = await concernOutcomes(await openProject({ cwd: code.root }), ["C", "D", "Unknown"]);
  expect([...outcomes]).toMatchObject([
    [
      "C",
      {
        status: "fail",
        message: expect.stringMatching(/\.\nDecided because: Gateways fail independently of us\.$/),
        location: { file: "src/services/refund.ts", line: 2 },
      },
    ],
    ["D", { status: "missing" }],
  ]);
});

test("a concern is evidence only if the code could break it", async () => {
  const apply = "apply Bulkhead(limit: 1) to Pool";
  const rule = (text) => `constraint k { ${text} }`;
  const idle = [
    apply,
    "scope s { [db] }",
    "layer one { [db] }",
    "layer one { [db] } layer two { optional gone }",
    "scope s { only app accesses optional gone }",
    rule("optional gone must_not depend_on db"),
    rule("app must_not depend_on optional gone"),
    rule('app must_not reference optional "gone/**"'),
    rule("optional gone must_depend_on db"),
    rule("optional *Gone occur_only_in db"),
    rule("optional app must_implement Row"),
    rule("[db, optional gone] must_be independent"),
    rule("db must_be acyclic"),
  ];
  const real = [
    `${apply} ${rule("app must_not depend_on db")}`,
    "layer one { [app] } layer two { optional db }",
    "layer one { [app, db] } layers exhaustive",
    rule("optional app must_not depend_on [db, optional gone]"),
    rule('app must_not depend_on package "pg"'),
    rule('app must_not depend_on optional "../generated"'),
    rule('global "fetch" occur_only_in db'),
    rule("[app, db] must_be independent"),
    rule('"**" must_be acyclic'),
  ];
  const all = [...idle, ...real];
  const code = project("", { ...db, "app.ts": "export const x = 1;" }).write({
    "intent/c.intent": all.map((items, n) => `concern C${n} { ${items} }`).join("\n"),
  });
  const names = all.map((_, n) => `C${n}`);
  const { outcomes } = await concernOutcomes(await openProject({ cwd: code.root }), names);
  expect(all.map((items, n) => [items, outcomes.get(`C${n}`)?.status])).toEqual([
    ...idle.map((items) => [items, "missing"]),
    ...real.map((items) => [items, "pass"]),
  ]);
});

describe("unusable input", () => {
  test.each([
    [{ path: "nowhere" }, /^nowhere: Cannot read/],
    [{ path: "docs" }, /^docs: /],
    [{ codebase: "nowhere" }, /^nowhere: /],
    [{ codebase: "docs" }, /^docs: /],
    [{ concerns: ["c"] }, 'There is no concern "c". Did you mean "C"?'],
  ])("%j is refused by name", async (options, message) => {
    const code = project(isolation, refund).write({ "docs/a.md": "" });
    await expect(checkIntent({ cwd: code.root, ...options })).rejects.toThrow(message);
  });

  test("a malformed concern is exit 2, with its place and nothing on stdout", () => {
    const { status, stdout, stderr } = project("constraint k { a must b }", refund).intent("check", "--json");
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(/^intent\/c\.intent:2:\d+: error:/);
  });
});

test.each(Object.keys(savedForms("")))("files saved with %s give the same report", async (form) => {
  const code = project(isolation, refund);
  const clean = await checkIntent({ cwd: code.root, cache: false });
  for (const file of ["intent/c.intent", "src/services/refund.ts"])
    code.write({ [file]: savedForms(code.read(file))[form] });
  expect(await checkIntent({ cwd: code.root, cache: false })).toEqual(clean);
  expect(places(clean)).toEqual(["services/refund.ts:2 forbidden-dependency"]);
});

async function watching(code) {
  const child = spawn(process.execPath, [join(repository, "bin/intent.js"), "check", "--watch"], {
    cwd: code.root,
    env: code.env,
  });
  onTestFinished(() => child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const afterSaving = async (files, expected) => {
    output = "";
    code.write(files);
    await vi.waitFor(() => expect(output).toContain(expected), { timeout: 120_000 });
  };
  await afterSaving({}, "Watching for changes");
  return afterSaving;
}

test("--watch checks again on each save, in new folders too, and outlives a broken concern", async () => {
  const afterSaving = await watching(project(isolation, refund));
  await afterSaving({ "src/services/refund.ts": "" }, "no violations");
  await afterSaving({ "src/services/new/a.ts": "" }, "Checked 5 files");
  await afterSaving({ "src/services/new/a.ts": 'export * from "../../payments";' }, "new/a.ts:1");
  await afterSaving({ "intent/c.intent": "concern {" }, "error:");
  await afterSaving({ "intent/c.intent": "concern Mended {}" }, "- Mended");
});

test("--watch notices a save in every language, read or not, and in its manifests", async () => {
  const rule = 'constraint c { "**" must_not depend_on [package "pg", package "shop/db"] }';
  const afterSaving = await watching(project(rule, { "a.go": "package a", "go.mod": "module other" }));
  await afterSaving({ "src/b.py": "import pg" }, "b.py:1");
  await afterSaving({ "src/C.java": "import pg.Pool; class C {}" }, "C.java:1");
  await afterSaving({ "src/a.go": 'package a\nimport _ "shop/db"\n' }, "a.go:2");
  await afterSaving({ "src/go.mod": "module shop" }, '"shop/db" cannot be found');
  await afterSaving({ "src/page.astro": "---\n---" }, "Astro");
});

test("a concern of reasons alone gets no tick", async () => {
  const report = await check('decided because { "Words." }', db);
  expect(renderCheck(report, plain)).toContain("- C  no rules");
});
