import { describe, expect, test } from "vitest";
import {
  all,
  append,
  configure,
  edit,
  everywhere,
  move,
  passes,
  remove,
  review,
  shopBranch,
  weakens,
  write,
} from "./branch.fixture.js";

describe("backing tests", () => {
  const file = "tests/order.test.ts";
  const order = (before, after) => edit(file, before, after);
  const once = '"Order" > "charges the card once"';
  const [opening, check] = ['it("charges the card once"', "expect(charge.mock.calls).toEqual([[1500]]);"];
  const body = /(it\("charges the card once", async \(\) => \{).*?\n {2}}\);/s;
  const twoChecks = order(check, `${check}\n    expect(order.status).toBe("paid");`);
  const extra = (title, code = "expect(new Order('a', 1).id).toBe('a');") =>
    append(file, `it("${title}", () => { ${code} });`);
  const table = append(
    file,
    'it.each([1, 2, 3])("costs %i @TC-003", (cents) => { expect(new Order("a", cents).totalCents).toBe(cents); });',
  );
  const snapshot = all(
    order(check, "expect(charge.mock.calls).toMatchSnapshot();"),
    write({
      "tests/__snapshots__/order.test.ts.snap":
        "exports[`Order > charges the card once 1`] = `[[1500]]`;\n\nexports[`other 1`] = `1`;\n",
    }),
  );
  const helper = all(
    write({
      "tests/helpers.ts":
        'import { expect } from "vitest";\nexport function expectOnce(spy) {\n  expect(spy).toHaveBeenCalledOnce();\n}\nexport const other = () => 1;\n',
    }),
    order(check, "expectOnce(charge);"),
    order(/^/, 'import { expectOnce } from "./helpers.js";\n'),
  );
  const ownHelper = all(
    order(check, "expectOnce(charge);"),
    append(file, "function expectOnce(spy) { expect(spy).toHaveBeenCalledOnce(); }"),
  );
  const runner = (settings) => edit("vitest.config.ts", "test: {", `test: { ${settings},`);
  const tagged = write({ "tests/more/paid.test.ts": 'it("again @TC-003", () => { expect(pay()).toBe(1); });' });
  const skipped = order(opening, opening.replace("it", "it.skip"));
  weakens([
    [
      "no longer skipped, and asserting less",
      all(order("it.skip(", "it("), order("toEqual([[1500]])", "toBeDefined()")),
      `test-changed ${once}`,
      skipped,
    ],
    [
      "an expected key put where a spread overrides it",
      order("...got, a: 1", "a: 1, ...got"),
      `test-changed ${once}`,
      order("[[1500]]", "{ ...got, a: 1 }"),
    ],
    ["its assertion in one arm of a choice", order(check, `process.env.CI ? 0 : ${check}`), `test-changed ${once}`],
    [
      "its assertion's rejection caught",
      order(check, `await ready.then(() => { ${check} }).catch(() => {});`),
      `test-changed ${once}`,
    ],
    [
      "the method under test replaced by a spy",
      order("const charge =", 'vi.spyOn(order, "pay").mockImplementation(once); $&'),
      `test-changed ${once}`,
    ],
    [
      "the class under test replaced by its own",
      edit("tests/circuit-breaker.test.ts", /import \{ CircuitBreaker.*/, "class CircuitBreaker {}"),
      'test-changed "CircuitBreaker" > "opens at the threshold and closes after its probes"',
    ],
    [
      "excluded from its runner",
      runner('exclude: [...defaults, "tests/more/**"]'),
      'test-skipped "again @TC-003"',
      tagged,
    ],
    [
      "no longer included",
      edit("vitest.config.ts", "tests/**/", "tests/"),
      'test-skipped "again @TC-003"',
      all(tagged, runner('include: ["tests/**/*.test.ts"]')),
    ],
    [
      "ignored by Jest",
      edit("package.json", "{", '{ "jest": { "testPathIgnorePatterns": ["/more/"] },'),
      'test-skipped "again @TC-003"',
      tagged,
    ],
    [
      "its assertion in a loop that may not run",
      order(check, `for (const _ of failures()) ${check}`),
      `test-changed ${once}`,
    ],
    [
      "the class under test replaced by one from another file",
      all(
        write({ "tests/fake.ts": "export class CircuitBreaker {}" }),
        edit("tests/circuit-breaker.test.ts", "../src/payments/circuit-breaker", "./fake"),
      ),
      'test-changed "CircuitBreaker" > "opens at the threshold and closes after its probes"',
    ],
    [
      "the method under test replaced in a hook",
      append(file, 'beforeEach(() => vi.spyOn(Order.prototype, "pay").mockResolvedValue());'),
      ['test-changed "Order" > "stays open when declined"', `test-changed ${once}`],
    ],
    ["its comparison made less strict", order("toEqual", "toMatchObject"), `test-changed ${once}`],
    [
      "the same, by negating a stricter one",
      order("toEqual", "toBe"),
      `test-changed ${once}`,
      order("toEqual", "not.toEqual"),
    ],
    ["emptied", order(body, "$1});"), `test-changed ${once}`],
    ["marked it.fails", order(opening, opening.replace("it", "it.fails")), `test-inverted ${once}`],
    ["skipped", order(opening, opening.replace("it", "it.skip")), `test-skipped ${once}`],
    ["skipped in CI", order(opening, opening.replace("it", "it.skipIf(process.env.CI)")), `test-skipped ${once}`],
    ["removed", order(body, ""), `test-removed ${once}`],
    ["its expected value changed", order("[[1500]]", "[[1500], [1500]]"), `test-changed ${once}`],
    [
      "the same, in a constant",
      order("= [[1500]]", "= []"),
      `test-changed ${once}`,
      order(check, "const calls = [[1500]]; expect(charge.mock.calls).toEqual(calls);"),
    ],
    ["its matcher loosened", order("toEqual([[1500]])", "toBeDefined()"), `test-changed ${once}`],
    ["one of two assertions commented out", order(check, `// ${check}`), `test-changed ${once}`, twoChecks],
    ["a return before its assertion", order(check, `return; ${check}`), `test-changed ${once}`],
    ["a return before it, in CI", order(check, `if (process.env.CI) return; ${check}`), `test-changed ${once}`],
    [
      "its assertion under a condition",
      order(check, `if (charge.mock.calls.length === 1) ${check}`),
      `test-changed ${once}`,
    ],
    ["its assertion's failure caught", order(check, `try { ${check} } catch {}`), `test-changed ${once}`],
    [
      "its assertion in a function that nobody calls",
      order(check, `const later = () => { ${check} };`),
      `test-changed ${once}`,
    ],
    ["its assertion in a timer", order(check, `setTimeout(() => { ${check} });`), `test-changed ${once}`],
    [
      "the step that provokes the fault dropped",
      order("await order.pay(charge);\n    await", "await"),
      `test-changed ${once}`,
    ],
    [
      "expect replaced by its own",
      all(order("expect, ", ""), append(file, "const expect = () => new Proxy({}, { get: () => () => {} });")),
      [
        'test-changed "Order" > "stays open when declined"',
        `test-changed ${once}`,
        'test-changed "Order" > "cannot be cancelled once paid @TC-003"',
      ],
    ],
    [
      "the code under test mocked",
      append("tests/circuit-breaker.test.ts", 'vi.mock("../src/payments/circuit-breaker.js");'),
      'test-changed "CircuitBreaker" > "opens at the threshold and closes after its probes"',
    ],
    [
      "renamed, with a hollow one under its name",
      all(order("charges the card once", "once"), order(/}\);\n$/, `${opening}, () => {});\n});`)),
      `test-changed ${once}`,
    ],
    ["its tag taken off", order("again @TC-003", "again"), 'test-removed "again @TC-003"', extra("again @TC-003")],
    [
      "one that carries a requirement's id emptied",
      order(/expect\(new Order.*'a'\);/, ""),
      'test-changed "again @AC-003"',
      extra("again @AC-003"),
    ],
    ["a row of its table dropped", order("[1, 2, 3]", "[1, 2]"), 'test-changed "costs %i @TC-003"', table],
    [
      "its file given a name that no runner looks for",
      all(
        move("tests/circuit-breaker.test.ts", "tests/circuit-breaker.ts"),
        everywhere("breaker.test.ts", "breaker.ts"),
      ),
      'test-skipped "CircuitBreaker" > "opens at the threshold and closes after its probes"',
    ],
    [
      "its snapshot changed",
      edit("tests/__snapshots__/order.test.ts.snap", "[[1500]]", "[]"),
      `test-changed ${once}`,
      snapshot,
    ],
    [
      "its helper in another file emptied",
      edit("tests/helpers.ts", "expect(spy).toHaveBeenCalledOnce();", ""),
      "test-changed expectOnce in tests/helpers.ts",
      helper,
    ],
    [
      "the test of a scenario emptied",
      edit("tests/checkout.test.ts", /(it\("Pay by card", async \(\) => \{).*?\n {2}}\);/s, "$1});"),
      'test-changed "spec:shop/checkout" > "Pay by card"',
    ],
  ]);
  passes([
    ["an assertion added", twoChecks],
    ["its assertion made soft", order("expect(charge.mock", "expect.soft(charge.mock")],
    ["an expected object's keys reordered", order("a: 1, b: 2", "b: 2, a: 1"), order("[[1500]]", "{ a: 1, b: 2 }")],
    [
      "a method that it replaced all along renamed",
      everywhere(/\bpay\b(?=\(|"| ]|,)/g, "settle"),
      order("const charge =", 'vi.spyOn(order, "pay").mockImplementation(once); $&'),
    ],
    ["its comparison made stricter", order("toEqual", "toStrictEqual")],
    [
      "the method replaced in a new test beside it",
      extra("retries", 'vi.spyOn(Order.prototype, "pay").mockResolvedValue(); retry();'),
    ],
    [
      "a field added to a fixture that it passes in",
      edit("tests/checkout.test.ts", "quantity: 1 }", "quantity: 1, sku: 7 }"),
    ],
    [
      "its subject given a name",
      edit(
        "tests/checkout.test.ts",
        /expect\((await postOrder\(shop, \{ lines: \[\].*?\))\)/,
        "const response = $1; expect(response)",
      ),
    ],
    [
      "a variable renamed that stood for a key too",
      all(
        edit("tests/checkout.test.ts", "charge, status", "charge, code"),
        edit("tests/checkout.test.ts", "{ status }", "{ status: code }"),
      ),
    ],
    [
      "tests excluded from coverage, and other files from the run",
      runner('coverage: { exclude: ["tests/**"] }, exclude: ["dist/**"]'),
    ],
    [
      "handed to another project of its runner",
      runner('projects: [{ test: { exclude: ["tests/more/**"] } }, { test: { include: ["tests/more/*.ts"] } }]'),
      tagged,
    ],
    [
      "the method under test only watched, and its namesake replaced",
      order("const charge =", 'vi.spyOn(order, "pay"); vi.spyOn(bank, "pay").mockReturnValue(0); $&'),
    ],
    [
      "its helper moved to another file",
      all(order(/function expectOnce.*/, ""), order("expectOnce(charge);", check), helper),
      ownHelper,
    ],
    ["its helper's parameter renamed", edit("tests/helpers.ts", /spy/g, "mock"), helper],
    ["a test added", extra("again @TC-003")],
    ["a row added", order("[1, 2, 3]", "[0, 1, 2, 3]"), table],
    [
      "reformatted and commented",
      all(order(/"/g, "'"), order(/;\n/g, " // why\n"), order("toEqual([[1500]])", "toEqual([\n[1500],\n])")),
    ],
    ["a variable renamed", order(/\bcharge\b/g, "spy")],
    [
      "an expected value given a name",
      order(check, "const calls = [[1500]]; expect(charge.mock.calls).toEqual(calls);"),
    ],
    ["renamed, with its evidence", everywhere("charges the card once", "charges once")],
    ["moved to another file", all(move(file, "tests/domain/purchase.spec.ts"))],
    [
      "split in two",
      all(
        order('expect(order.status).toBe("paid");', ""),
        extra("is paid @TC-002", 'expect(order.status).toBe("paid");'),
      ),
      twoChecks,
    ],
    [
      "a step moved to a hook",
      all(
        order('await order.pay(async () => "approved");', ""),
        order(/^describe.*/m, '$&\n  beforeEach(async () => { await order.pay(async () => "approved"); });'),
      ),
    ],
    [
      "a field that it checks renamed in the source",
      all(order(/status/g, "state"), edit("src/domain/order.ts", /status/g, "state")),
    ],
    ["one that backs nothing removed", order(/it\("other".*/, ""), extra("other")],
    ["no longer skipped", order("it.skip(", "it("), order(opening, opening.replace("it", "it.skip"))],
    ["another test's snapshot changed", edit("tests/__snapshots__/order.test.ts.snap", "`1`", "`2`"), snapshot],
    ["another helper changed", edit("tests/helpers.ts", "() => 1", "() => 2"), helper],
    ["a package mocked", append(file, 'vi.mock("node:fs");')],
  ]);

  describe("in Python", () => {
    const python = (before, after) => edit("tests/test_tax.py", before, after);
    const taxed = all(
      write({ "tests/test_tax.py": "def test_tax():\n    total = tax(10)\n    assert total == 10 // 5\n" }),
      edit("model.ddd", "{ tagged }", '{ tagged test "test_tax" }'),
    );
    weakens([
      ["its expected value changed", python("// 5", "// 2"), 'test-changed "test_tax"', taxed],
      [
        "ignored by pytest",
        write({ "pytest.ini": "[pytest]\naddopts = --ignore=tests/test_tax.py" }),
        'test-skipped "test_tax"',
        taxed,
      ],
      [
        "the method under test patched",
        python("    total =", '    monkeypatch.setattr(Order, "cancel", stub)\n$&'),
        'test-changed "test_tax"',
        taxed,
      ],
    ]);
    passes([
      ["a variable renamed, and a comment added", all(python(/total/g, "owed"), python("(10)", "(10)  # why")), taxed],
    ]);
  });

  test("one in a language whose tests cannot be read is called out", () => {
    const shop = shopBranch(write({ "tests/order_spec.rb": 'it "charges the card once" do expect(a).to eq 1 end' }));
    shop.write({ "tests/order_spec.rb": 'it "charges the card once" do end' });
    expect(review(shop).warnings).toMatchObject([{ code: "unread-tests", location: { file: "tests/order_spec.rb" } }]);
  });
});

describe("scenarios", () => {
  const file = "features/checkout.feature";
  const feature = (before, after) => edit(file, before, after);
  const outline = feature(
    /Scenario: Pay by card(.*?is paid)/s,
    "Scenario Outline: Pay by card$1 <n>\n    Examples:\n      | n |\n      | 1 |\n      | 2 |",
  );
  weakens([
    ["a step removed", feature("    Then the order is paid\n", ""), 'scenario-changed "Pay by card"'],
    [
      "a step changed",
      feature("is refused\n    Given an empty", "is refused\n    Given a full"),
      'scenario-changed "An empty basket is refused"',
    ],
    ["a row of examples removed", feature("\n      | 2 |", ""), 'scenario-removed "Pay by card"', outline],
    ["a row's value changed", feature("| 2 |", "| 3 |"), 'scenario-changed "Pay by card"', outline],
    [
      "one of a whole feature removed",
      edit("features/payment-problems.feature", /\n {2}Scenario: Late.*/s, ""),
      'scenario-removed "Late"',
      append("features/payment-problems.feature", "  Scenario: Late\n    Then it times out"),
    ],
  ]);
  passes([
    ["a step and a comment added", feature("is paid\n", "is paid\n    # Why\n    And a receipt is sent\n")],
    [
      "a step moved to the background",
      all(feature(/ {4}Given a shop\n/g, ""), feature("Checkout\n", "Checkout\n  Background:\n    Given a shop\n")),
      feature(/ {4}Given/g, "    Given a shop\n$&"),
    ],
    ["renamed, with its test and its evidence", everywhere("Pay by card", "Paying by card")],
    ["its file moved", all(move(file, "features/shop/buy.feature"), everywhere(file, "features/shop/buy.feature"))],
    ["rows reordered and added", feature("| 1 |\n      | 2 |", "| 2 |\n      | 0 |\n      | 1 |"), outline],
  ]);
});

describe("executable markdown", () => {
  const page = (before, after) => edit("docs/pricing.md", before, after);
  const [totals, shipping, discounts] = ["Totals", "Shipping", "Discounts"].map(
    (name) => `"Pricing > ${name}" in docs/pricing.md`,
  );
  weakens([
    ["an expected value changed", page("Shipping costs $5.00", "Shipping costs $6.00"), `example-changed ${shipping}`],
    [
      "the same, with no baseline",
      page("Shipping costs $5.00", "Shipping costs $6.00"),
      `example-changed ${shipping}`,
      remove(".verification"),
    ],
    ["a value in a table changed", page("$38.00", "$39.00"), `example-changed ${totals}`],
    ["a row of examples removed", page(/\| \$19\.99.*\n/, ""), `example-removed ${discounts}`],
    [
      "a step turned into prose",
      page("WELCOME. Shipping costs $0.00.", "WELCOME. Shipping is free."),
      `example-changed ${discounts}`,
    ],
    ["an expected error removed", page(/```error.*/s, ""), `example-changed ${discounts}`],
    ["an example put in a comment", page(/- An empty basket.*/, "<!-- $& -->"), `example-removed ${shipping}`],
    [
      "an example moved out of the section that evidence names",
      page("Other codes", "## Other\n\nOther codes"),
      `example-removed ${discounts}`,
    ],
    [
      "a sensor turned into a stimulus",
      edit("tests/pricing.steps.ts", 'sensor("the quote is"', 'stimulus("the quote is"'),
      `example-changed ${totals}`,
    ],
    [
      "a sensor made to echo what is expected",
      edit("tests/pricing.steps.ts", /(sensor\("the total is \{money}", ).*/, "$1(_, cents) => cents);"),
      'example-changed the sensor "the total is {money}"',
    ],
    [
      "a document left out",
      configure({ docs: { include: ["docs/pricing.md"] } }),
      ['example-removed "More" in docs/more.md', "configuration-relaxed docs.include"],
      write({ "docs/more.md": "# More\n\nThe total is $9.00.\n" }),
    ],
  ]);
  passes([
    [
      "prose rewritten and wrapped",
      all(
        page("Small orders pay a flat rate.", "The total is what you pay:\n  **little** orders cost extra."),
        page(/ +\|/g, " |"),
      ),
    ],
    [
      "an example and a row added",
      all(
        append("docs/pricing.md", "The total is $0.00."),
        page("| $100.00", "| $10.00 | STAFF | $2.50 | $12.50 |\n| $100.00"),
      ),
    ],
    [
      "a section renamed, with its evidence",
      all(page("## Discounts", "## Codes"), edit("model.ddd", '"Discounts"', '"Codes"')),
    ],
    [
      "the document moved",
      all(move("docs/pricing.md", "docs/shop/prices.md"), everywhere("docs/pricing.md", "docs/shop/prices.md")),
    ],
    ["a function that a sensor calls renamed", everywhere(/\bquote\b(?=\(|"| })/g, "priceOf")],
  ]);
});
