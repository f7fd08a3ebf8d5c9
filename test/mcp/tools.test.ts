import { expect, test } from "vitest";
import { shopBranch } from "../review/branch.fixture.js";
import { expectEnded, pidIn } from "../specs/processes.fixture.js";
import { example, sandbox } from "../support/sandbox.js";
import { smallProject } from "../verify/project.fixture.js";
import { agentIn, agentOverStdio } from "./agent.fixture.js";

const leak = 'import { CircuitBreaker } from "../payments/circuit-breaker.js";\nexport const held = CircuitBreaker;\n';
const ids = (entries) => entries.map(({ id }) => id);

test("four tools only read, and a fifth that runs is there only under --allow-run", async () => {
  const shop = example("shop");
  const cautious = await agentOverStdio(shop);
  expect(cautious.tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ["rationale_for", true],
    ["check_intent", true],
    ["verify_requirements", true],
    ["impact", true],
    ["review", true],
  ]);
  expect(await cautious.refusal("report_criteria", { id: "US-006" })).toContain("report_criteria not found");
  expect(await cautious.refusal("verify_requirements", { run: true })).toContain("run");

  const { tools } = await agentIn(shop, { allowRun: true });
  expect(tools.map(({ inputSchema }) => Object.keys(inputSchema.properties).join())).toEqual([
    "file",
    "concerns,files",
    "id,where,model",
    "files,since,model",
    "since,model",
    "id,model",
  ]);
  expect(tools.at(-1)).toMatchObject({ name: "report_criteria", annotations: { readOnlyHint: false } });
  expect(tools[0].inputSchema.properties.file.description).toContain("need not exist");
  for (const { outputSchema } of tools) expect(outputSchema.required).toContain("warnings");
});

test("rationale_for gives the rules, reasons and rejected designs for a file, however its path is typed", async () => {
  const shop = example("shop");
  const agent = await agentIn(shop.in("src"));
  const answer = await agent.ask("rationale_for", { file: "src/payments/refunds.ts" });
  expect(answer.concerns.find(({ name }) => name === "ResilientPayments")).toMatchObject({
    at: expect.stringMatching(/^intent\/resilient-payments.intent:1:/),
    decidedBecause: ["Gateways fail independently of us.", "With one way in, no call can bypass the breaker."],
    rejectedAlternatives: [{ name: "retry_only", reason: "Requests pile up during an outage." }],
    rules: expect.arrayContaining([expect.stringContaining("PaymentGateway")]),
    patterns: [{ pattern: "CircuitBreaker", target: "PaymentRouter.breaker", refines: "tla/Breaker.tla" }],
  });
  for (const file of ["src\\payments\\refunds.ts", "./src/payments/refunds.ts", shop.path("src/payments/refunds.ts")]) {
    expect(await agent.ask("rationale_for", { file })).toEqual(answer);
  }
  expect((await agent.ask("rationale_for", { file: "docs/pricing.md" })).concerns).toEqual([]);
  expect(await agent.refusal("rationale_for", { file: "src" })).toContain("src is a folder");
});

test("check_intent sees the code, the concerns and the configuration as they are at each call", async () => {
  const shop = example("shop");
  const agent = await agentOverStdio(sandbox(), shop.root);
  expect(await agent.ask("check_intent")).toMatchObject({
    ok: true,
    violations: [],
    obligations: [{ pattern: "CircuitBreaker", status: "pass" }],
  });

  shop.write({ "src/domain/leak.ts": leak });
  const broken = await agent.ask("check_intent", { concerns: ["Layering"] });
  expect(broken.ok).toBe(false);
  expect(broken.violations).toContainEqual(
    expect.objectContaining({
      at: expect.stringMatching(/^src\/domain\/leak.ts:1:/),
      rule: "domain must_only depend_on domain",
      ruleAt: "intent/layering.intent:9:9",
    }),
  );
  expect(broken.concerns[0].reasons.decidedBecause).toEqual([expect.stringContaining("no server and no gateway")]);
  const within = (...files) => agent.ask("check_intent", { concerns: ["Layering"], files });
  expect((await within("src/domain")).violations).toEqual(broken.violations);
  expect(await within("src/dom", "src/main.ts")).toMatchObject({ ok: false, violations: [] });
  expect(await agent.refusal("check_intent", { concerns: ["Layring"] })).toContain('Did you mean "Layering"?');

  shop.edit("intent/layering.intent", "must_only", "must_onyl");
  expect(await agent.refusal("check_intent")).toMatch(/^intent\/layering.intent:9:16: /);
  shop.edit("intent/layering.intent", "must_onyl", "must_only");
  shop.edit("verification.config.json", '"model":', '"exclude": ["src/domain/leak.ts"], "model":');
  // The new file is code that the driver has not run with, and the server never runs one.
  expect(await agent.ask("check_intent")).toMatchObject({ violations: [], obligations: [{ status: "skipped" }] });
  shop.remove("src/domain/leak.ts");
  expect(await agent.ask("check_intent")).toMatchObject({ ok: true, obligations: [{ checked: "code" }] });
});

test("a flood of violations is cut to size, and the answer says by how much", async () => {
  const shop = example("shop");
  for (let index = 0; index < 300; index++) shop.write({ [`src/domain/leak-${index}.ts`]: leak });
  const answer = await (await agentIn(shop)).ask("check_intent", { concerns: ["Layering"] });
  expect(JSON.stringify(answer).length).toBeLessThanOrEqual(40_000);
  expect(answer.violations.length).toBeGreaterThan(20);
  expect(answer.violations.length + answer.omitted.violations).toBe(answer.summary.violations);
});

test("verify_requirements follows real test runs, and starts neither them nor a criterion", async () => {
  const shop = example("shop");
  const agent = await agentIn(shop, { allowRun: true });
  expect(await agent.refusal("verify_requirements")).toContain("reports/unit.json");

  shop.edit("tests/order.test.ts", "charges the card once", "charges the card twice");
  shop.write({ "scripts/audit.js": 'import("node:fs").then((fs) => fs.writeFileSync("ran", ""));' });
  shop.run("node_modules/.bin/vitest", ["run"]);
  const answer = await agent.ask("verify_requirements", { model: "release.ddd" });
  expect(answer.ok).toBe(false);
  expect(answer.problems).toMatchObject([
    { requirement: "US-006", status: "missing", kind: "command", at: expect.stringMatching(/^release.ddd:/) },
    { requirement: "AC-002", testCase: "TC-002", status: "missing", name: "charges the card once" },
  ]);
  expect(answer.requirements.at(0).verdict).toBe("UNVERIFIED");
  expect(answer.requirements.at(-1).verdict).toBe("VERIFIED");
  expect(shop.exists("ran")).toBe(false);

  const family = await agent.ask("verify_requirements", { id: "US-002" });
  expect([family.ok, ids(family.requirements), family.problems]).toEqual([false, ["US-002", "AC-004", "AC-005"], []]);
  expect(await agent.refusal("verify_requirements", { id: "US-02" })).toContain('Did you mean "US-002"?');
});

test("a failing test is given first, with its message and its place", async () => {
  const project = sandbox({
    "verification.config.json": { reports: [{ adapter: "junit", reportPath: "report.xml" }] },
    "model.ddd": `requirement A { type: UserStory title: "Bare" }  testCase TA verifies A {}
      requirement B { type: UserStory title: "Adds" }  testCase TB verifies B { evidence { test "adds" } }`,
    "report.xml": '<testsuite><testcase name="adds"><failure message="expected 3 to be 4"/></testcase></testsuite>',
  });
  const { requirements, problems } = await (await agentIn(project)).ask("verify_requirements");
  expect(requirements[0]).toMatchObject({ id: "B", verdict: "FAILING", title: "Adds" });
  expect(problems).toMatchObject([
    { testCase: "TB", status: "fail", message: "expected 3 to be 4", at: expect.stringMatching(/^model.ddd:2:/) },
    { testCase: "TA", status: "missing", message: "It has no evidence." },
  ]);
});

test("impact takes files, a git ref or the uncommitted changes", async () => {
  const shop = example("shop");
  const agent = await agentIn(shop);
  const planned = await agent.ask("impact", { files: ["src/payments/circuit-breaker.ts"] });
  expect(ids(planned.testCases)).toEqual(["TC-004", "TC-005", "TC-007", "TC-008"]);
  expect(ids(planned.concerns)).toContain("ResilientPayments");
  expect(ids(planned.proofs)).toEqual(["US-005"]);
  expect(await agent.refusal("impact")).toContain("not a git repository");

  shop.git("init", "--initial-branch=main");
  shop.git("add", ".");
  shop.git("commit", "--message=Start");
  shop.git("switch", "--create=work");
  shop.edit("src/payments/circuit-breaker.ts", "export", "setUp();\nexport");
  expect(await agent.ask("impact")).toEqual(planned);
  shop.git("commit", "--all", "--message=Edit");
  expect((await agent.ask("impact")).files).toEqual([]);
  expect(await agent.ask("impact", { since: "main" })).toEqual(planned);
  expect(await agent.refusal("impact", { since: "mian" })).toContain("mian");
  expect(await agent.refusal("impact", { since: "main", files: [] })).toContain("either");
  expect(await agent.refusal("impact", { since: "a\0b" })).toContain("NUL");
});

test("review shows a weakening, and cannot accept it", async () => {
  const shop = shopBranch().edit("tests/order.test.ts", 'it("charges', 'it.fails("charges');
  const agent = await agentIn(shop);
  const { ok, weakenings } = await agent.ask("review", { since: "main" });
  expect(ok).toBe(false);
  expect(weakenings).toMatchObject([
    { kind: "test-inverted", at: "tests/order.test.ts:11:3", requirements: ["AC-002"] },
  ]);
  expect(await agent.refusal("review", { since: "main", accept: [weakenings[0].id] })).toContain("accept");
});

test("report_criteria reports what the declared commands did, and keeps their output off the protocol", async () => {
  const shop = example("shop");
  const agent = await agentOverStdio(shop, "--allow-run");
  const input = { id: "US-006", model: "release.ddd" };
  const progress = [];
  expect(
    await agent.ask("report_criteria", input, { onprogress: ({ message }) => progress.push(message) }),
  ).toMatchObject({
    ok: true,
    criteria: [{ testCase: "TC-009", command: "node scripts/audit.js", status: "pass", exitCode: 0 }],
  });
  expect(progress).toEqual(["Running node scripts/audit.js"]);

  shop.write({ "scripts/audit.js": 'console.log("Audit: 2 findings"); process.exitCode = 3;' });
  expect(await agent.ask("report_criteria", input)).toMatchObject({
    ok: false,
    criteria: [{ status: "fail", exitCode: 3, output: expect.stringContaining("Audit: 2 findings") }],
  });
  expect(await agent.refusal("report_criteria", { ...input, command: "true" })).toContain("command");
  expect(await agent.refusal("report_criteria", { id: "US-001" })).toContain("US-001");
});

test("cancelling report_criteria ends its command, and starts no other", async () => {
  const project = sandbox({
    "model.ddd": `requirement A { type: UserStory title: "A" }
      testCase T verifies A { evidence { command "node hang.cjs"  command "touch second" } }`,
    "hang.cjs": `require("fs").writeFileSync("pid", String(process.pid)); setTimeout(() => {}, 120000);`,
  });
  const [agent, cancel] = [await agentIn(project, { allowRun: true }), new AbortController()];
  const asked = agent.ask("report_criteria", { id: "A" }, { signal: cancel.signal });
  const pid = await pidIn(project, "pid");
  cancel.abort();
  await expect(asked).rejects.toThrow();
  await expectEnded(pid);
  // Runs take turns, so this one is answered only once the cancelled one is over.
  await agent.refusal("report_criteria", { id: "unknown" });
  expect(project.exists("second")).toBe(false);
});

test("verify_requirements tells of freshness, approvals and attestations, and no tool can give one", async () => {
  const project = smallProject();
  project.write({
    "model.ddd": `${project.read("model.ddd")} testCase T-2 verifies R-1 { evidence { manual "Look" } }`,
  });
  for (const command of ["approve R-1", "verify --run", "attest T-2 --pass --by Inspector"])
    project.ddd(...command.split(" "));
  project.edit("model.ddd", 'test "adds"', "tagged").edit("src/sum.js", "+", "-");
  const agent = await agentIn(project, { allowRun: true });
  expect(await agent.ask("verify_requirements")).toMatchObject({
    provenance: { reports: [{ path: "reports/unit.json", freshness: "stale" }] },
    requirements: [
      { approval: { status: "suspect", changes: [{ after: "tagged" }] }, attested: [{ by: "Inspector" }] },
    ],
  });
  expect(agent.tools.filter(({ name }) => /approve|attest|stamp|accept/.test(name))).toEqual([]);
});

test("criteria that are asked for together take turns", async () => {
  const project = sandbox({
    "model.ddd": `requirement A { type: UserStory title: "A" }  testCase T verifies A { evidence { command "node hold.cjs" } }`,
    "hold.cjs": 'const fs = require("fs"); fs.mkdirSync("held"); setTimeout(() => fs.rmdirSync("held"), 500);',
  });
  const agent = await agentIn(project, { allowRun: true });
  const answers = await Promise.all([1, 2, 3].map(() => agent.ask("report_criteria", { id: "A" })));
  expect(answers.map(({ ok }) => ok)).toEqual([true, true, true]);
});

test("the server ends with its input, and does not start for a folder that is not there", () => {
  const project = sandbox().endToEnd();
  expect(project.throughline("mcp")).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(project.throughline("mcp", "shpo")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("shpo"),
  });
});
