import { describe, expect, test } from "vitest";
import { example } from "../support/sandbox.js";
import { verdictsIn } from "./models.fixture.js";
import { realRun, shopWithRecordedTests, testedShop } from "./shop.fixture.js";

const notVerified = (project) =>
  Object.fromEntries(Object.entries(verdictsIn(project)).filter(([, verdict]) => verdict !== "VERIFIED"));
const failing = (...ids) => Object.fromEntries([...ids, "BR-001"].map((id) => [id, "FAILING"]));

test("with every kind of evidence produced for real, the example is verified", () => {
  expect(realRun().run).toMatchObject({ status: 0, stderr: "" });
  const shop = testedShop();
  const { testCases } = shop.readJson(".loom/verification.json");
  const kinds = new Set(Object.values(testCases).flatMap(({ backing }) => backing.map(({ kind }) => kind)));
  expect([...kinds]).toEqual(
    expect.arrayContaining(["test", "tagged", "scenario", "feature", "spec", "concern", "command"]),
  );

  expect(shop.ddd("verify", "model.ddd", "--require-all").status).toBe(0);
  expect(shop.ddd("verify", "release.ddd")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("only under --run"),
  });
  expect(notVerified(shop)).toEqual({ "US-006": "UNVERIFIED", "BR-001": "UNVERIFIED" });

  shop.write({ "docs/pricing.md": `${shop.read("docs/pricing.md")}\nA later thought.\n` });
  expect(shop.ddd("verify").status).toBe(1);
  expect(notVerified(shop)).toEqual({ "US-003": "UNVERIFIED", "BR-001": "UNVERIFIED" });
});

test("yesterday's report does not verify broken code, nor an approval a requirement that says the opposite", () => {
  const broken = testedShop().edit("src/domain/order.ts", 'if (this.status !== "open") return;', "");
  expect(broken.ddd("verify", "--require-all")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("reports/unit.json is stale: src/domain/order.ts changed"),
  });

  const reworded = testedShop();
  reworded.ddd("approve", "--all");
  reworded.edit("model.ddd", "Nobody is charged twice", "Everybody is charged twice");
  expect(reworded.ddd("verify", "--require-all").stderr).toContain("1 suspect requirement (AC-002)");
  expect(Object.keys(notVerified(reworded))).toEqual(["BR-001", "US-001", "AC-002"]);
});

describe("breaking one kind of evidence turns exactly its requirement and their parents red @PROMISE-03", () => {
  test.each([
    [
      "a declared test",
      ["tests/order.test.ts", 'toBe("open")', 'toBe("paid")'],
      ["AC-001", "US-001"],
      "tests/order.test.ts:8",
    ],
    [
      "a named test",
      ["src/domain/order.ts", 'if (this.status !== "open") return;', ""],
      ["AC-002", "US-001"],
      "charges the card once",
    ],
    [
      "a tagged test",
      ["src/domain/order.ts", "A paid order cannot", "It cannot"],
      ["AC-003", "US-001"],
      "cannot be cancelled once paid",
    ],
    [
      "an unbound scenario",
      ["tests/checkout.test.ts", "Pay by card", "Pays with a card"],
      ["AC-004", "US-002"],
      "features/checkout.feature:3",
    ],
    ["a feature", ["src/routes/orders.ts", "503", "500"], ["AC-005", "US-002"], "payment-problems.feature"],
    ["a document", ["src/domain/pricing.ts", '"WELCOME", 10', '"WELCOME", 15'], ["US-003"], "docs/pricing.md:"],
    [
      "an architecture rule",
      ["src/services/checkout.ts", "export class", "export const ping = () => fetch('/');\nexport class"],
      ["US-004"],
      "src/services/checkout.ts:6",
    ],
    [
      "an obligation",
      ["tla/Breaker.tla", "+ 1 < FAILURE_THRESHOLD", "< FAILURE_THRESHOLD"],
      ["US-004"],
      "CircuitBreaker",
    ],
    ["a command", ["data/catalogue.json", "1200", "0"], ["US-006"], "mug has no valid price"],
  ])("%s", (kind, edit, red, explanation) => {
    const unseenByTests = ["an architecture rule", "an obligation", "a command"].includes(kind);
    const shop = (unseenByTests ? shopWithRecordedTests() : testedShop()).edit(...edit);
    // `--run` runs the document itself, so only one case has Vitest run it as well.
    if (kind !== "a document") shop.remove("tests/docs.test.ts");
    const { status, stdout } = shop.ddd("verify", "release.ddd", "--run");
    expect(notVerified(shop)).toEqual(failing(...red));
    expect(stdout).toContain(explanation);
    expect(status).toBe(1);
  });

  test("a document that drifted", () => {
    const shop = testedShop();
    shop.write({ "docs/pricing.md": shop.read("docs/pricing.md").replace(/total is/i, "totl is") });
    expect(shop.ddd("verify", "--run").stdout).toContain("totl is");
    expect(notVerified(shop)).toEqual(failing("US-003"));
  });

  test("a proof that no longer replays, until it is waived", () => {
    const shop = shopWithRecordedTests();
    expect(shop.ddd("done", "US-005").status).toBe(0);
    expect(shop.ddd("verify", "--run").stdout).toMatch(/^US-005: proof passed \(/m);

    shop.edit("src/payments/gateway.ts", "Rejects when", "Throws when").ddd("replay", "US-005");
    expect(shop.ddd("verify", "--run")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("ddd replay US-005"),
    });
    expect(notVerified(shop)).toEqual(failing("US-005"));

    shop.ddd("replay", "US-005", "--waive", "--reason", "Only a comment changed");
    expect(shop.ddd("verify")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("US-005: proof passed, waived"),
    });
  });
});

describe("ddd validate", () => {
  test("says what a consistent model holds", () => {
    expect(example("shop").ddd("validate")).toEqual({
      status: 0,
      stdout: "model.ddd is consistent: 11 requirements, 1 solution, 8 test cases, 1 declared test.\n",
      stderr: "",
    });
  });

  test.each([
    ["concern ResilientPayments", "concern ResilientPayment", "ResilientPayments"],
    ['"Pay by card"', '"Pay by cart"', "Pay by card"],
    ["payment-problems.feature", "payment-problem.feature", "features/payment-problems.feature"],
    ["docs/pricing.md", "docs/prcing.md", "docs/pricing.md"],
    ['"Discounts"', '"Discount"', "Discounts"],
    ["src/routes/**", "src/route/**", "src/routes/**"],
    ["pricing.ts#quote", "pricing.ts#qoute", "quote"],
    ["order.ts#Order.pay", "order.ts#Order.pays", "Order.pay"],
  ])("when %s is mistyped, it is an error with a suggestion", (right, wrong, suggestion) => {
    const shop = example("shop").edit("model.ddd", right, wrong);
    const { status, stdout } = shop.ddd("validate", "--json");
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      {
        message: expect.stringContaining(`Did you mean "${suggestion}"?`),
        location: { file: "model.ddd" },
        sourceLine: expect.stringContaining(wrong),
      },
    ]);
    expect([status, shop.ddd("verify").status]).toEqual([2, 2]);
  });

  test("a symbol outside the codebase says so, and its file alone is fine", () => {
    const shop = example("shop").edit("model.ddd", "src/routes/**", "scripts/audit.js#findings");
    expect(shop.ddd("validate").stderr).toContain("scripts/audit.js is not a source file of the codebase (src)");
    expect(shop.edit("model.ddd", "#findings", "").ddd("validate").status).toBe(0);
  });

  test.each([
    ["off", 0, /^$/],
    ["warn", 0, /warning: .*US-005/],
    ["fail", 1, /error: .*US-005/],
  ])("with proofs.enforce %s, a Done requirement that was never captured exits with %i", (enforce, status, stderr) => {
    const shop = example("shop");
    shop.write({ "verification.config.json": { ...shop.readJson("verification.config.json"), proofs: { enforce } } });
    expect(shop.ddd("validate")).toMatchObject({ status, stderr: expect.stringMatching(stderr) });
  });
});
