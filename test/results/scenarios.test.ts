import { readdirSync } from "node:fs";
import { decode } from "@toon-format/toon";
import { describe, expect, it } from "vitest";
import { checkScenarios } from "../../src/api/evidence.js";
import { InputError } from "../../src/model/diagnostic.js";
import { cucumberMessages } from "../../src/results/formats/formats.fixture.js";
import { example, sandbox, savedForms } from "../support/sandbox.js";

const feature = (...names) =>
  `Feature: Cart\n${names.map((name) => `  Scenario: ${name}\n    When it runs\n`).join("")}`;
const children = { pass: "", fail: '<failure message="1 is not 2"/>', skip: "<skipped/>" };

/** vitest's JUnit for tests under `spec:shop/cart`, each a title or a title and a status. */
function junit(...tests) {
  const rows = tests.map((test) => {
    const [title, status = "pass"] = [test].flat();
    return `<testcase classname="cart.test.ts" name="spec:shop/cart &gt; ${title}">${children[status]}</testcase>`;
  });
  return `<testsuites><testsuite name="cart.test.ts">${rows.join("\n")}</testsuite></testsuites>\n`;
}

const source = (adapter, reportPath, more = "") =>
  `[[source]]\nadapter = "${adapter}"\nreportPath = "${reportPath}"\n${more}\n`;
const toml = ".agents/sdd/scenario-bridge.toml";
const cart = ["scenarios", "--feature", "cart.feature", "--node", "shop/cart"];

describe("ddd scenarios", () => {
  const mixed = () =>
    sandbox({
      "cart.feature": `${feature("pays", "refuses", "waits", "it's late", "is new")}  @id:gift\n  Scenario: wraps\n`,
      "r.xml": junit("pays", "pays", ["refuses", "fail"], ["waits", "skip"], "it’s late", "helper"),
    });

  it("shows each scenario, the titles to paste, extras, mismatches and the summary, and writes nothing", () => {
    const project = mixed();
    expect(project.ddd(...cart, "--report", "r.xml")).toEqual({
      status: 1,
      stdout: `PASS     pays (2 results)
FAIL     refuses
           1 is not 2
           at cart.test.ts
SKIP     waits
           at cart.test.ts
PASS     it's late
UNBOUND  is new
UNBOUND  wraps (@id:gift)

Titles to paste into tests under "spec:shop/cart":
  cart.feature:10  is new
  cart.feature:13  @id:gift

EXTRA  helper
PROBABLE TITLE MISMATCH  scenario "it's late", test "it’s late"

4/6 BOUND, 2 pass, 1 fail, 2 unbound, 1 skip
`,
      stderr: `Scenario gate failed: 1 scenario failing.
Scenario gate failed: 2 scenarios unbound. Give a test under "spec:shop/cart" the scenario's exact title.
Scenario gate failed: 1 scenario with a skipped test. Run it, or pass --allow-skipped.
`,
    });
    expect(readdirSync(project.root).sort()).toEqual(["cart.feature", "r.xml"]);
  });

  it("prints the same document as JSON and as TOON", () => {
    const project = mixed();
    const document = JSON.parse(project.ddd(...cart, "--report", "r.xml", "--json").stdout);
    expect(document).toEqual({
      node: "shop/cart",
      ...{ total: 6, bound: 4, pass: 2, fail: 1, skip: 1, unbound: 2 },
      scenarios: [
        { name: "pays", key: "pays", state: "pass", resultCount: 2 },
        { name: "refuses", key: "refuses", state: "fail", resultCount: 1 },
        { name: "waits", key: "waits", state: "skip", resultCount: 1 },
        { name: "it's late", key: "it's late", state: "pass", resultCount: 1, matchedKey: "it’s late" },
        { name: "is new", key: "is new", state: "unbound", resultCount: 0 },
        { name: "wraps", key: "gift", state: "unbound", resultCount: 0 },
      ],
      extras: ["helper"],
      mismatches: [{ key: "it's late", matchedKey: "it’s late" }],
      runErrors: [],
    });
    expect(decode(project.ddd(...cart, "--report", "r.xml", "--format", "toon").stdout)).toEqual(document);
  });

  it.each([
    ["--allow-skipped", junit(["pays", "skip"])],
    ["--allow-run-errors", junit("pays").replace("</testsuite>", "<error/>$&")],
  ])("passes only with %s, and says that it was used", (flag, report) => {
    const project = sandbox({ "cart.feature": feature("pays"), "r.xml": report });
    expect(project.ddd(...cart, "--report", "r.xml").status).toBe(1);
    const stderr = expect.stringContaining(`note: ${flag} accepted`);
    expect(project.ddd(...cart, "--report", "r.xml", flag)).toMatchObject({ status: 0, stderr });
  });

  it("warns of a wrapper that nearly names the node", () => {
    const project = sandbox({
      "cart.feature": feature("pays"),
      "r.xml": junit("pays").replace("shop/cart", "$& helpers"),
    });
    const stderr = expect.stringContaining('warning: 1 test under "spec:shop/cart helpers" cannot bind');
    expect(project.ddd(...cart, "--report", "r.xml")).toMatchObject({ status: 1, stderr });
  });

  it("binds the example's feature to its real tests, through the configured reports", () => {
    const { status, stdout } = example("shop").ddd(
      ...["scenarios", "--feature", "features/checkout.feature", "--node", "shop/checkout", "--run"],
    );
    expect([status, stdout]).toEqual([0, expect.stringMatching(/(\d+)\/\1 BOUND, \1 pass/)]);
  });
});

describe("the sources of ddd scenarios", () => {
  it("are merged from the bridge's configuration, whatever their adapters", () => {
    const project = sandbox({
      "cart.feature": feature("pays", "refuses", "waits"),
      [toml]: source("junit", "r.xml") + source("tap", "r.tap") + source("cucumber", "r.ndjson"),
      "r.xml": junit("pays"),
      "r.tap": "1..1\nok 1 - spec:shop/cart > refuses\n",
      "r.ndjson": cucumberMessages([["waits", ["PASSED"]]]).replace("features/", ""),
    });
    expect(project.ddd(...cart)).toMatchObject({ status: 0, stdout: expect.stringContaining("3/3 BOUND") });
  });

  it("are found and run under --root, while the feature is under --feature-root", () => {
    const project = sandbox({
      "specs/cart.feature": feature("pays"),
      [`app/${toml}`]: source("junit", "r.xml", 'command = "node run.cjs"'),
      "app/run.cjs": `require("fs").writeFileSync("r.xml", ${JSON.stringify(junit("pays"))})`,
      "app/r.xml": junit(["pays", "fail"]),
    });
    const rooted = [...cart, "--root", "app", "--feature-root", "specs"];
    expect(project.ddd(...rooted).status).toBe(1);
    expect(project.ddd(...rooted, "--run").status).toBe(0);
    expect(project.ddd(...cart, "--root", "app").stderr).toContain("app/cart.feature: error: Cannot read the feature");
  });

  it("are bypassed by --report, and replaced by --config", () => {
    const files = { [toml]: "not toml", "other.toml": source("junit", "r.xml"), "r.xml": junit("pays") };
    const project = sandbox({ "cart.feature": feature("pays"), ...files });
    expect(project.ddd(...cart, "--report", "r.xml").status).toBe(0);
    expect(project.ddd(...cart, "--config", "other.toml").status).toBe(0);
  });

  it.each([
    [{}, "No test report was given"],
    [{ [toml]: "[[source]\n" }, /scenario-bridge.toml:1:\d+: .* not valid TOML/],
    [{ [toml]: "" }, "source is missing"],
    [{ [toml]: source("aced", "r.xml") }, "source[0].adapter must be"],
    [{ [toml]: source("junit", "r.xml", 'comand = "x"') }, 'Did you mean "command"?'],
    [{ [toml]: source("junit", "r.xml") }, "r.xml: Cannot read"],
    [{ "cart.feature": feature() }, "no scenarios"],
    [{ "cart.feature": feature("pays", "pays") }, "cart.feature:4:3: The scenario on line 2"],
  ])("are refused for %j", async (files, message) => {
    const { root } = sandbox({ "cart.feature": feature("pays"), ...files });
    const error = await checkScenarios({ cwd: root, feature: "cart.feature", node: "shop/cart" }).catch(
      (thrown) => thrown,
    );
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  it("read the same however the feature and the configuration were saved", async () => {
    const [text, config] = [feature("règle", "pays"), source("junit", "r.xml")];
    const project = sandbox({ "r.xml": junit("règle".normalize("NFD"), "pays") });
    const check = (files) =>
      checkScenarios({ cwd: project.write(files).root, feature: "cart.feature", node: "shop/cart" });
    const clean = await check({ "cart.feature": text, [toml]: config });
    expect(clean).toMatchObject({ ok: true, mismatches: [] });
    for (const [form, saved] of Object.entries(savedForms(text))) {
      expect(await check({ "cart.feature": saved, [toml]: savedForms(config)[form] }), form).toEqual(clean);
    }
  });
});

describe("ddd scenarios on many features", () => {
  const shop = () =>
    sandbox({
      "features/shop/cart.feature": feature("pays"),
      "features/gifts.feature": `@spec:shop/cart\n${feature("wraps")}`,
      "features/shop/stock.feature": feature("counts"),
      "r.xml": junit("pays", "wraps", "helper"),
    });

  it("takes a folder, with each feature's node from its tag or its path, and prints one summary", () => {
    expect(shop().ddd("scenarios", "--feature", "features", "--report", "r.xml")).toEqual({
      status: 1,
      stdout: `features/gifts.feature (spec:shop/cart)
PASS     wraps

EXTRA  helper

features/shop/cart.feature (spec:shop/cart)
PASS     pays

features/shop/stock.feature (spec:shop/stock)
UNBOUND  counts

Titles to paste into tests under "spec:shop/stock":
  features/shop/stock.feature:2  counts

3 features: 2/3 BOUND, 2 pass, 0 fail, 1 unbound, 0 skip
`,
      stderr:
        'Scenario gate failed: 1 scenario unbound. No test in the reports stands under a group called "spec:shop/stock".\n',
    });
  });

  it("takes globs and files, each feature once, and runs the tests once", () => {
    const project = shop().write({
      "run.cjs": 'const fs = require("fs"); fs.appendFileSync("runs", "x"); fs.copyFileSync("r.xml", "new.xml");',
      [toml]: source("junit", "new.xml", 'command = "node run.cjs"'),
    });
    const features = ["features/**/{cart,gifts}.feature", "features/gifts.feature"].flatMap((each) => [
      "--feature",
      each,
    ]);
    const { status, stdout } = project.ddd("scenarios", ...features, "--run", "--json");
    expect([status, project.read("runs")]).toEqual([0, "x"]);
    expect(JSON.parse(stdout)).toMatchObject({
      total: 2,
      pass: 2,
      features: [
        { file: "features/gifts.feature", node: "shop/cart" },
        { file: "features/shop/cart.feature", total: 1 },
      ],
      runErrors: [],
    });
  });

  it.each([
    ["features/*.story", "No .feature file matches"],
    ["features/shop/cart.feature", "needs a node"],
  ])("refuses %s", (given, message) => {
    expect(shop().ddd("scenarios", "--feature", given, "--report", "r.xml")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it("holds a configured report to its stamp", () => {
    const project = sandbox({
      "verification.config.json": { reports: [{ adapter: "junit", reportPath: "r.xml" }] },
      "cart.feature": feature("pays"),
      "cart.ts": "",
      "r.xml": junit("pays"),
    });
    expect(project.ddd(...cart)).toMatchObject({ status: 0, stderr: "" });
    const unstamped = { status: 1, stderr: expect.stringContaining("r.xml has no stamp") };
    expect(project.ddd(...cart, "--require-fresh")).toMatchObject(unstamped);
    expect(project.stamped("r.xml").ddd(...cart, "--require-fresh")).toMatchObject({ status: 0, stderr: "" });

    project.write({ "cart.ts": "broken" });
    expect(project.ddd(...cart)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("stale: cart.ts changed"),
    });
    const allowed = { status: 0, stderr: expect.stringContaining("--allow-stale let r.xml count") };
    expect(project.ddd(...cart, "--allow-stale")).toMatchObject(allowed);
    expect(project.ddd(...cart, "--report", "r.xml", "--require-fresh").status).toBe(2);
  });

  it("places a near miss in the package that the test is in", () => {
    const project = sandbox({
      "verification.config.json": {},
      "packages/cart/cart.feature": feature("pays"),
      "packages/cart/cart.test.ts": "",
      "packages/cart/reports/r.xml": junit("pays").replace("shop/cart", "shop/cart helpers"),
    });
    for (const where of [
      ["--root", "packages/cart", "--report", "reports"],
      ["--feature-root", "packages/cart", "--report", "packages/cart/reports"],
    ]) {
      expect(project.ddd(...cart, ...where).stderr).toMatch(
        /^packages\/cart\/cart\.test\.ts: warning: .*near-miss-wrapper/,
      );
    }
  });
});
