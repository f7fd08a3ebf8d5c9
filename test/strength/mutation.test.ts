import { describe, expect, test } from "vitest";
import { savedForms } from "../support/sandbox.js";
import { allKilled, killedBy, model, mutant, mutation, orders, requirementsOf, source } from "./project.fixture.js";

const strength = (project, ...args) => project.ddd("strength", "--from-mutation", "m.json", ...args);
const verify = (project, ...args) => project.ddd("verify", "--from-mutation", "m.json", ...args);
const scored = (report, files) => requirementsOf(strength(orders({ "m.json": report, ...files }), "--json"));

describe("a mutant of a requirement's code", () => {
  const both = ["pays", "other"];
  const bailed = { config: undefined };
  test.each([
    ["killed by its own test", "Killed", killedBy("other", "pays"), {}, undefined],
    ["killed only by another's", "Killed", { killedBy: ["other"], coveredBy: both }, {}, "survived"],
    ["reached only by another's", "Killed", killedBy("other"), {}, "not-reached"],
    ["killed by another's first", "Killed", { killedBy: ["other"], coveredBy: both }, bailed, "unknown"],
    [
      "killed by another's last",
      "Killed",
      { killedBy: ["other"], coveredBy: both, testsCompleted: 2 },
      bailed,
      "survived",
    ],
    ["killed by nobody known", "Killed", {}, {}, "unknown"],
    ["timed out under its own test", "Timeout", { coveredBy: both }, {}, undefined],
    ["timed out under another's", "Timeout", { coveredBy: ["other"] }, {}, "not-reached"],
    ["timed out on loading", "Timeout", { coveredBy: [], static: true }, {}, "unknown"],
    ["passed by all", "Survived", { coveredBy: both }, {}, "survived"],
    ["passed by all on loading", "Survived", { coveredBy: ["other"], static: true }, {}, "survived"],
    ["run by no test", "NoCoverage", {}, {}, "not-reached"],
    ["that broke the runner", "RuntimeError", { coveredBy: both }, {}, "unknown"],
  ])("%s", (_, status, fields, rest, reason) => {
    const { strength } = scored(mutation([mutant("pay", "true", status, fields)], rest)).PAY;
    expect(strength).toMatchObject({ total: 1, killed: reason ? 0 : 1, unknown: reason === "unknown" ? 1 : 0 });
    expect(strength.survivors.map((each) => each.reason)).toEqual(reason ? [reason] : []);
  });

  test("is left out if it is ignored or does not compile", () => {
    const report = mutation([...allKilled, mutant("pay", "1", "Ignored"), mutant("pay", "2", "CompileError")]);
    expect(scored(report).PAY.strength).toEqual({ killed: 1, total: 1, score: 100, survivors: [], unknown: 0 });
  });

  test("counts for a parent when any descendant's test kills it, and once for a shared child", () => {
    const shared = `${model}requirement TOP { type: UserStory title: "t" }`
      .replace("US {", "US parent TOP {")
      .replace("PAY parent US", "PAY parent US, TOP");
    const report = mutation([...allKilled, mutant("pay", "false", "Killed", killedBy("cancels"))]);
    expect(scored(report, { "model.ddd": shared })).toMatchObject({
      PAY: { strength: { killed: 1, total: 2, score: 50 } },
      TOP: { strength: { killed: 3, total: 3 } },
    });
  });

  test("is one that its solution entitles or, with none named, one that its tests run", () => {
    const unnamed = model.replace(/covers \[.*?\]/g, "");
    const entitled = `${unnamed}solution S for CANCEL { entitles [ code "src/order.ts" ] }`;
    expect(scored(mutation(allKilled), { "model.ddd": entitled })).toMatchObject({
      PAY: { strength: { killed: 1, total: 1 } },
      CANCEL: { strength: { killed: 1, total: 2 } },
    });
  });

  test("counts once when two reports have it", () => {
    const project = orders({
      "m.json": mutation([mutant("pay", "true", "NoCoverage")]),
      "n.json": mutation(allKilled),
    });
    const { PAY } = requirementsOf(strength(project, "--from-mutation", "n.json", "--json"));
    expect(PAY.strength).toMatchObject({ killed: 1, total: 1 });
  });
});

describe("a killing test", () => {
  const killedByOne = (names, files) => {
    const tests = names.map((name, id) => ({ id: `${id}`, name }));
    const report = mutation([mutant("pay", "true", "Killed", killedBy("0"))], {
      testFiles: { "test/a.test.ts": { tests } },
    });
    return scored(report, { "verification.config.json": {}, ...files }).PAY.strength.killed;
  };
  const anySuite = { "model.ddd": model.replace(' in "Order"', "") };

  test.each([
    "Order pays",
    "Shop Order pays",
    "Shop.Tests.Order.pays",
    "Shop.Order.pays(cents: 1)",
    "any @TC-1",
    "any @PAY",
  ])("is known by the name %s", (name) => expect(killedByOne([name])).toBe(1));

  test("is not taken for one whose name it only ends in", () => {
    expect(killedByOne(["Cart pays"])).toBe(0);
    expect(killedByOne(["Big Order pays", "Order pays"])).toBe(0);
    expect(killedByOne(["never pays", "pays"], anySuite)).toBe(0);
    expect(killedByOne(["never pays"], { ...anySuite, "test/a.test.ts": `it("never pays", f)` })).toBe(0);
  });

  test("is known by its source: a tag, a row of a table, a scenario", () => {
    expect(killedByOne(["any"], { "test/a.test.ts": `it("any", { tags: ["TC-1"] }, f)` })).toBe(1);
    const table = `describe.each(["Order"])("%s", () => it("pays", f))`;
    expect(killedByOne(["Order pays", "Big Order pays"], { "test/a.test.ts": table })).toBe(1);
    expect(
      killedByOne(["spec:shop Pay by card"], {
        "model.ddd": model.replace('test "pays" in "Order"', 'feature "a.feature" node "shop"'),
        "a.feature": "Feature: Paying\n  Scenario: Pay by card\n    Given a card",
        "test/a.test.ts": `describe("spec:shop", () => it("Pay by card", f))`,
      }),
    ).toBe(1);
  });

  test("must be in the file that the evidence names", () => {
    const inFile = (file) => ({
      "model.ddd": model.replace('"Order" }', `"Order" file "${file}" }`),
      "test/a.test.ts": "",
      "test/b.test.ts": "",
    });
    expect([
      killedByOne(["Order pays"], inFile("test/a.test.ts")),
      killedByOne(["Order pays"], inFile("test/b.test.ts")),
    ]).toEqual([1, 0]);
  });
});

describe("the answer", () => {
  const weak = mutation([...allKilled, mutant("pay", "cents >= 0", "Survived", { coveredBy: ["pays"] })]);

  test("shows each survivor once, as a diff at its place, and is in verification.json", () => {
    const project = orders({ "m.json": weak });
    const shown = `src/order.ts:3:12: this change breaks nothing that PAY checks
  - cents > 0
  + cents >= 0

Strength, the share of changes to a requirement's code that its own tests notice:
  US       66%  2 of 3 killed  Orders
  PAY      50%  1 of 2 killed  Pays
  CANCEL  100%  1 of 1 killed  Cancels
`;
    expect(strength(project)).toMatchObject({ status: 0, stdout: shown });
    expect(verify(project).stdout).toBe(`Verified 3/3 requirements (0 failing, 0 unverified, 0 untested).\n\n${shown}`);
    expect(project.readJson(".loom/verification.json").requirements.PAY.strength).toMatchObject({
      killed: 1,
      total: 2,
      score: 50,
    });
  });

  test("is narrowed to the ids given, and an unknown one is refused", () => {
    const project = orders({ "m.json": weak });
    expect(Object.keys(requirementsOf(strength(project, "CANCEL", "--json", "--min-strength", "100")))).toEqual([
      "CANCEL",
    ]);
    expect(strength(project, "PAI")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Did you mean "PAY"?'),
    });
  });

  test("fails --min-strength below it, and passes at it", () => {
    const project = orders({ "m.json": weak });
    expect([verify(project, "--min-strength", "50").status, verify(project, "--min-strength", "101").status]).toEqual([
      0, 2,
    ]);
    for (const run of [verify, strength]) {
      expect(run(project, "--min-strength", "51")).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("1 requirement below --min-strength 51 (PAY has 50%)"),
      });
    }
  });

  test("fails --min-strength for a verified requirement that has tests and no measure, and for no other", () => {
    const others = `${model}requirement NEW { type: UserStory title: "n" }
      requirement RUN { type: UserStory title: "r" }
      testCase TC-3 verifies RUN { covers [ code "src/order.ts" ] evidence { command "exit 0" } }`;
    const project = orders({ "model.ddd": others, "m.json": mutation(allKilled.slice(0, 1)) });
    const { status, stderr } = verify(project, "--run", "--min-strength", "0");
    expect(status).toBe(1);
    expect(stderr).toContain("1 requirement backed by tests and not measured, against --min-strength 0 (CANCEL)");
    project.edit("verification.config.json", "{", '{"gate":{"minStrength":80},');
    expect(project.ddd("verify", "--run").stderr).toContain(
      "(US, PAY, CANCEL). For US, no mutation run was made for it",
    );
  });

  test("warns of a covers that the requirement's own tests never reach, and of no other", () => {
    expect(verify(orders({ "m.json": weak })).stderr).not.toContain("No test of");
    const { stderr } = verify(
      orders({ "m.json": mutation([mutant("pay", "true", "Killed", killedBy("cancels")), allKilled[1]]) }),
    );
    expect(stderr.match(/No test of .*?\./g)).toEqual(['No test of PAY runs "src/order.']);
  });

  test("says when it is unknown", () => {
    const report = mutation([mutant("pay", "true", "Killed", { killedBy: ["other"] })], { config: undefined });
    expect(strength(orders({ "m.json": report }))).toMatchObject({
      stdout: expect.stringContaining("0 of 1 killed, 1 unknown"),
      stderr: expect.stringContaining("the answer is unknown, and they earn no credit"),
    });
  });
});

describe("a mutation report", () => {
  test("is stamped by --run when it is configured, and goes stale like any other", () => {
    const project = orders({ "made.txt": mutation(allKilled) });
    const command = `node -e "fs.copyFileSync('made.txt', 'm.json')"`;
    project.edit(
      "verification.config.json",
      "[",
      `[${JSON.stringify({ adapter: "mutation", reportPath: "m.json", command })},`,
    );
    expect(project.ddd("results", "--run").status).toBe(0);
    expect(project.exists("m.json")).toBe(false);
    expect(requirementsOf(project.ddd("verify", "--run", "--json")).PAY.strength.score).toBe(100);

    project.write({ "src/other.ts": "" });
    const stale = project.ddd("verify", "--json");
    expect(stale).toMatchObject({ status: 1, stderr: expect.stringContaining("m.json is stale: src/other.ts is new") });
    expect(requirementsOf(stale).PAY.strength).toBeUndefined();
    expect(requirementsOf(project.ddd("strength", "--allow-stale", "--json")).PAY.strength.score).toBe(100);
  });

  test("counts under --require-fresh once `ddd stamp` has stamped it", () => {
    const project = orders({ "m.json": mutation(allKilled) });
    expect(strength(project, "--require-fresh").status).toBe(1);
    expect(strength(project.stamped("m.json"), "--require-fresh")).toMatchObject({ status: 0, stderr: "" });
  });

  test("is stale with no stamp if it quotes other source, however that is saved", () => {
    const project = orders({ "m.json": mutation(allKilled) });
    for (const saved of Object.values(savedForms(source)))
      expect(strength(project.write({ "src/order.ts": saved })).status).toBe(0);
    expect(strength(project.write({ "src/order.ts": `\n${source}` }))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("m.json is stale: src/order.ts changed"),
    });
  });

  test.each(["/ci/build/src/order.ts", "D:\\a\\shop\\src\\order.ts", "order.ts"])("may name a file as %s", (path) => {
    expect(scored(mutation([], { files: { [path]: { mutants: allKilled } } })).PAY.strength.score).toBe(100);
  });

  test.each([
    [{ testResults: [], numTotalTests: 0 }, "This is a vitest or jest JSON report, not a mutation report"],
    ["TN:\nSF:src/order.ts\nend_of_record", "Pass it with --from-coverage"],
    [{ name: "shop" }, "This is not a mutation report"],
    [JSON.stringify(mutation(allKilled)).slice(0, -40), "not valid JSON"],
    [mutation([mutant("pay", "true", "Maimed")]), "status must be"],
    [
      mutation([], { files: { "lib/cart.ts": { mutants: allKilled } } }),
      "No path in this report is a file of the project (lib/cart.ts)",
    ],
    [mutation([], { files: {} }), "names no source file"],
  ])("that is unusable is exit 2 with the cause (%#)", (report, cause) => {
    expect(verify(orders({ "m.json": report }))).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  });
});

test("without Stryker, the message gives the command that installs it", () => {
  const project = orders({ "package.json": { scripts: { test: "jest" } }, "pnpm-lock.yaml": "" }).endToEnd();
  project.env.NODE_PATH = "";
  expect(project.ddd("strength")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("pnpm add -D @stryker-mutator/core@9 @stryker-mutator/jest-runner@9"),
  });
});

test("a project that is not Node's is not told to install Stryker", () => {
  const project = orders().endToEnd();
  project.env.NODE_PATH = "";
  const { status, stderr } = project.ddd("strength");
  expect([status, stderr]).toEqual([2, expect.stringContaining("--from-coverage")]);
  expect(stderr).not.toContain("npm install");
});

describe("a report that does not say what each test runs", () => {
  const mutants = [mutant("pay", "true", "Killed", { killedBy: ["pays"] }), mutant("pay", "false", "Survived")];

  test("gives no score to a requirement that names no code, of which it would show only the kills", () => {
    const { PAY } = scored(mutation(mutants), { "model.ddd": model.replace(/covers \[.*?\]/, "") });
    expect([PAY.strength, PAY.unmeasured]).toEqual([undefined, expect.stringContaining("what each test runs")]);
  });

  test("does not blame the tests when it names none", () => {
    const report = mutation([mutant("pay", "true", "Killed")], { testFiles: undefined });
    const { stderr } = strength(orders({ "m.json": report }));
    expect(stderr).toContain("the answer is unknown");
    expect(stderr).not.toContain("took part");
  });
});

describe.each([
  ["Stryker.NET", "Shop/Order.cs", "C:\\ci\\Shop\\Order.cs", (type) => `C:\\ci\\Shop.Tests\\${type}.cs`],
  ["Stryker4s", "src/main/scala/Order.scala", "src/main/scala/Order.scala", (type) => `shop/${type}.scala`],
])("a report of %s", (_, file, written, testFile) => {
  const results = ["OrderTests", "CartTests"].map((type) => ({
    name: "Pays",
    suite: `shop.${type}`,
    className: `shop.${type}`,
    status: "pass",
  }));

  function strength(name, { files, reported = [] } = {}) {
    const tests = (type) => [testFile(type), { tests: [{ id: type, name: name(type) }] }];
    const mutants = [
      mutant("pay", "true", "Killed", killedBy("OrderTests")),
      mutant("pay", "false", "Killed", killedBy("CartTests")),
    ];
    return orders({
      [file]: source,
      "Shop/Cart.cs": "class Cart {}",
      "results.json": { results: reported },
      "model.ddd": `requirement PAY { type: UserStory title: "Pays" }
        testCase TC-1 verifies PAY { covers [ code "${file}" ] evidence { test "Pays" in "OrderTests" } }`,
      "m.json": {
        files: { [written]: { source, mutants }, ...files },
        testFiles: Object.fromEntries(["OrderTests", "CartTests"].map(tests)),
      },
    }).ddd("strength", "--from-mutation", "m.json", "--json");
  }

  test.each([
    ["with its class", (type) => `shop.${type}.Pays`, []],
    ["without", () => "Pays", []],
    ["without, beside test results", () => "Pays", results],
  ])("gives no credit for a namesake in another class, when a test is named %s", (_, name, reported) => {
    expect(requirementsOf(strength(name, { reported })).PAY.strength).toMatchObject({ killed: 1, total: 2 });
  });

  test("is not made stale by a file that was not to be mutated", () => {
    const files = { "Shop/Cart.cs": { language: "none", source: "File ignored by mutate filter", mutants: [] } };
    expect(strength(() => "Pays", { files })).toMatchObject({ status: 0 });
  });
});
