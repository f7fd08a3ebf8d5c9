import { describe, expect, test } from "vitest";
import { sandbox, savedForms } from "../support/sandbox.js";
import { oneTest, requirement, results, vitestReport } from "./models.fixture.js";

const passing = results(["go works", "pass", "A"]);
const configured = { reports: [{ adapter: "results", reportPath: "r.json" }] };

describe("unusable input is exit 2, names the file and the cause, and leaves earlier artifacts", () => {
  test.each([
    ["an empty model", { "shop.ddd": "" }, /^shop.ddd: error: The model has no requirement declarations/],
    [
      "a model with no requirements",
      { "shop.ddd": "system S { deployable api { platform: node } }" },
      /no requirement declarations/,
    ],
    [
      "a syntax error",
      { "shop.ddd": "requirement US-1 { type UserStory }" },
      /^shop.ddd:1:\d+: error: .*\n {2}1 \| requirement US-1/,
    ],
    ["an unknown name", { "shop.ddd": oneTest.replace("verifies AC-001", "verifies AC-01") }, /Did you mean "AC-001"/],
    ["an empty report", { "r.json": "" }, /^r.json.*empty/],
    ["a malformed report", { "r.json": '{"results": [' }, /^r.json.*JSON/],
    ["a misspelt status", { "r.json": results(["go works", "passed", "A"]) }, /^r.json.*"pass"/],
    [
      "a vitest report under --results",
      { "r.json": vitestReport(["go works", "passed", "A"]) },
      /^r.json.*--from-vitest/,
    ],
    ["an empty configuration", { "verification.config.json": "" }, /^verification.config.json: error: .*it is empty/],
    [
      "a malformed configuration",
      { "verification.config.json": '{\n  "model": "a",\n}' },
      /^verification.config.json:3:1: error: The configuration is not valid JSON/,
    ],
    [
      "an unknown key",
      { "verification.config.json": { reprots: [] } },
      /unknown key "reprots". Did you mean "reports"\?/,
    ],
    [
      "an unknown inner key",
      { "verification.config.json": { reports: [{ adapter: "tap", reportpath: "a" }] } },
      /Did you mean "reportPath"\?/,
    ],
    [
      "a wrong value",
      { "verification.config.json": { proofs: { enforce: true } } },
      /proofs.enforce must be "off", "warn" or "fail"/,
    ],
  ])("%s", (_, files, message) => {
    const project = sandbox({ "shop.ddd": oneTest, "r.json": passing, ".loom/verification.json": "earlier", ...files });
    const { status, stdout, stderr } = project.ddd("verify", "shop.ddd", "--results", "r.json");
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect([status, stdout, project.read(".loom/verification.json")]).toEqual([2, "", "earlier"]);
  });

  test.each([
    [["nothing.ddd", "--results", "r.json"], /^nothing.ddd: error: .*no such file/],
    [["shop.ddd", "--results", "nothing.json"], /nothing.json/],
    [["shop.ddd"], /report/],
    [["shop.ddd", "--result", "r.json"], /Did you mean --results\?/],
  ])("ddd verify %j", (args, message) => {
    expect(sandbox({ "shop.ddd": oneTest, "r.json": passing }).ddd("verify", ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe("defaults", () => {
  test("the model is the only one in the folder, and is never guessed among several", () => {
    const project = sandbox({ "shop.ddd": oneTest, "r.json": passing, "verification.config.json": configured });
    expect(project.ddd("verify").status).toBe(0);
    expect(project.write({ "other.ddd": oneTest }).ddd("verify")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("other.ddd, shop.ddd"),
    });
  });

  test("from any folder the configuration is found and the same bytes are written", () => {
    const project = sandbox({
      "spec/shop.ddd": oneTest,
      "r.json": passing,
      "verification.config.json": { ...configured, model: "spec/shop.ddd" },
    });
    const fromRoot = project.stamped("r.json").ddd("verify", "--json");
    expect(project.in("spec").ddd("verify", "--json")).toEqual(fromRoot);
    expect(fromRoot.status).toBe(0);
  });

  test("a report flag outranks the configured reports", () => {
    const project = sandbox({
      "shop.ddd": oneTest,
      "r.json": passing,
      "f.json": results(["go works", "fail", "A"]),
      "verification.config.json": configured,
    });
    expect(project.ddd("verify", "--results", "f.json").status).toBe(1);
  });

  test("only --run starts a report's command", () => {
    const reports = [
      { adapter: "results", reportPath: "r.json", command: `node -e "fs.copyFileSync('fresh.json', 'r.json')"` },
    ];
    const project = sandbox({
      "shop.ddd": oneTest,
      "r.json": results(),
      "fresh.json": passing,
      "verification.config.json": { reports },
    });
    expect([project.ddd("verify").status, project.ddd("verify", "--run").status]).toEqual([1, 0]);
  });
});

test.each(Object.keys(savedForms("")))("files saved as %s give the same result", (form) => {
  const texts = {
    "shop.ddd": `${oneTest.replace("go works", "gö wörks")}${requirement("US-002", "", "Été")}`,
    "r.json": JSON.stringify(results(["gö wörks", "pass", "A"]), null, 2),
    "verification.config.json": JSON.stringify(configured, null, 2),
  };
  const clean = sandbox(texts).ddd("verify", "--json");
  const saved = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, savedForms(text)[form]]));
  expect(sandbox(saved).ddd("verify", "--json")).toEqual(clean);
  expect(clean.status).toBe(0);
});
