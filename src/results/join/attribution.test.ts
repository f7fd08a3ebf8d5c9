import { describe, expect, test } from "vitest";
import { judged, modelBackedBy, rowStatuses } from "../../verify/model.fixture.js";
import { attribute } from "./attribution.js";
import { ExpectedTests } from "./expected-tests.js";

const status = (declared, ...results) => rowStatuses(modelBackedBy(declared), results)[0];

describe("suites @PROMISE-ATTRIBUTION", () => {
  const pays = { name: "pays", suite: "OrderTest" };

  test.each(["com.shop.OrderTest", "Shop\\OrderTest", "shop::OrderTest", "Outer$OrderTest", "Shop.Outer+OrderTest"])(
    "the last segment of %s matches",
    (className) => expect(status(pays, { name: "pays", suite: className, className })).toBe("pass"),
  );

  test("a class name matches in full", () => {
    const declared = { name: "pays", suite: "com.shop.OrderTest" };
    expect(status(declared, { name: "pays", suite: "inner", className: "com.shop.OrderTest" })).toBe("pass");
  });

  test("a group that merely ends like the suite does not match", () => {
    expect(status(pays, { name: "pays", suite: "Other.OrderTest" })).toBe("missing");
    expect(status(pays, { name: "pays", suite: "MyOrderTest", className: "shop.MyOrderTest" })).toBe("missing");
  });

  test("two classes with one last segment prove nothing, and do not hide a failure", () => {
    const [a, b] = ["a.OrderTest", "b.OrderTest"].map((className) => ({ name: "pays", suite: className, className }));
    expect(judged(modelBackedBy(pays), [a, b]).missingTests.diagnosis).toContain(
      'the SUITE is ambiguous: "OrderTest" ends "a.OrderTest", "b.OrderTest"',
    );
    expect(status(pays, a, b)).toBe("missing");
    expect(status(pays, a, { ...b, status: "fail" })).toBe("fail");
  });

  test("a flattened title is read every way that it can be split", () => {
    const result = { name: "b", suite: "a", ancestors: ["Order", "a"], joined: true };
    expect(status({ name: "a > b", suite: "Order" }, result)).toBe("pass");
  });

  test("a group that is read as part of the title is left out of the path", () => {
    const result = { name: "b", suite: "a", ancestors: ["Shop", "Order", "a"], joined: true };
    const statuses = ["Shop > Order", "Order > a"].map((suite) => status({ name: "a > b", suite }, result));
    expect(statuses).toEqual(["pass", "missing"]);
  });

  test.each([
    ["a › b", "a > b"],
    ["[undefined] loads", "loads"],
  ])("the test %s is not credited with a plain result called %s", (name, reported) => {
    const expected = new ExpectedTests(modelBackedBy({ kind: "test", name }));
    expect(attribute({ name: reported, status: "pass" }, expected)).toEqual([]);
  });

  test("a title that holds the chevron which its runner joins groups with still matches", () => {
    const result = { name: "b", suite: "a", ancestors: ["order", "a"], joined: true };
    expect(status({ name: "a › b", suite: "order" }, result)).toBe("pass");
  });

  describe("of nested groups", () => {
    const result = { name: "pays", suite: "when valid", ancestors: ["Shop", "Order", "when valid"] };
    const evidence = (suite) => ({ kind: "test", name: "pays", suite });

    test("a path that ends at the innermost one matches, and no other", () => {
      const suites = ["Order > when valid", "Shop > Order > when valid", "Shop > Order", "Cart > when valid"];
      expect(suites.map((suite) => status(evidence(suite), result))).toEqual(["pass", "pass", "missing", "missing"]);
    });

    test("an outer one is answered with the path to write, and no talk of tiers", () => {
      const { missingTests, warnings } = judged(modelBackedBy(evidence("Order")), [result]);
      expect(missingTests.diagnosis).toMatch(/"pays"\) — 1 result.* is an outer one .*in "Order > when valid"\)$/);
      expect(warnings[0].message).toContain("ddd results prints");
    });
  });

  test("composed and decomposed accents are one name", () => {
    expect(status({ name: "café", suite: "Été" }, { name: "cafe\u0301", suite: "E\u0301te\u0301" })).toBe("pass");
  });

  test("evidence with no suite counts that name in every suite, and warns if there are several", () => {
    const model = modelBackedBy({ kind: "test", name: "pays" });
    const results = [
      { name: "pays", suite: "A" },
      { name: "pays", suite: "B", status: "fail" },
    ];
    expect(rowStatuses(model, results)).toEqual(["fail"]);
    expect(judged(model, results).warnings.map(({ code }) => code)).toEqual(["test-in-several-suites"]);
  });
});

test("a name that differs only in a no-break space is said to", () => {
  const { missingTests } = judged(modelBackedBy({ name: "pays\u00a0once", suite: "S" }), [
    { name: "pays once", suite: "S" },
  ]);
  expect(missingTests.diagnosis).toContain("differs only in spaces or invisible characters");
});

test("a failed test that no test case names is a warning", () => {
  const results = [{ name: "pays" }, { name: "ships", status: "fail" }, { name: "waits", status: "skip" }];
  expect(judged(modelBackedBy({ kind: "test", name: "pays" }), results).warnings).toMatchObject([
    { message: 'No verdict shows 1 failed test that no test case names: "ships".' },
  ]);
});

describe("parameterised rows @PROMISE-ATTRIBUTION", () => {
  test.each([
    ["test_pay", "test_pay[visa]"],
    ["pay", 'pay(card: "visa")'],
    ["pay", "pay()"],
    ["pay", "pay(String)[2]"],
    ["TestPay", "TestPay/visa/debit"],
    ["pay", "pay{String}[1]"],
    ["pay", "pay{Path}"],
    ["testPay", "testPay with data set #3"],
    ["it_pays", 'it_pays with data set "by (gift) card"'],
    ["test_pay", "test_pay (card='visa')"],
    ["test_pay", "test_pay [by card] (n=2)"],
  ])("%s takes %s", (name, row) => {
    expect(status({ name, suite: "S" }, { name, suite: "S" }, { name: row, suite: "S", status: "fail" })).toBe("fail");
  });

  test.each([
    ["pays", "pays (slowly)"],
    ["read", "read/write works"],
    ["pay", "pay(x) twice"],
    ["Pays", "Pays (slowly)"],
    ["testing", "testing (slowly)"],
    ["works", "works with data set aside"],
  ])("%s does not take the prose %s", (name, row) => {
    expect(status({ name, suite: "S" }, { name: row, suite: "S" })).toBe("missing");
  });

  test("MSTest's rows fold into their method, and prose in a group named after a function does not", () => {
    const row = (className) => ({ name: "Pay (Visa,2)", suite: className, className });
    expect(status({ name: "Pay", suite: "OrderTests" }, row("Shop.OrderTests"))).toBe("pass");
    expect(status({ name: "Pay", suite: "Order.total" }, row("Order.total"))).toBe("missing");
  });

  test.each(["OrderTests", "Shop.OrderTests"])("the runs of NUnit's fixture fold into the class %s", (suite) => {
    const run = (className, status) => ({ name: "Pay", suite: "Shop.dll", className, status });
    const runs = [run('Shop.OrderTests("a.b")', "pass"), run("Shop.OrderTests<Int32>", "pass")];
    expect(status({ name: "Pay", suite }, ...runs)).toBe("pass");
    expect(status({ name: "Pay", suite }, ...runs, run("Shop.OrderTests(2)", "fail"))).toBe("fail");
    expect(status({ name: "Pay", suite }, run("Shop.OrderTestsOld(2)", "pass"))).toBe("missing");
  });

  test("a row that is declared by its exact name does not fold", () => {
    const model = modelBackedBy({ name: "pay", suite: "S" }, { name: "pay[visa]", suite: "S" });
    expect(rowStatuses(model, [{ name: "pay[visa]", suite: "S" }])).toEqual(["missing", "pass"]);
  });
});

describe("ids in results", () => {
  test.each([
    { name: "pays @TC-0" },
    { name: "[TC-0] pays" },
    { name: "pays (@TC-0)." },
    { name: "pays", ancestors: ["Order @TC-0", "inner"], suite: "inner" },
    { name: "TestPay/by_card_@TC-0" },
    { name: "TestPay/@TC-0_by_card#01" },
    { name: "TestPay/by_card_@TC-7_@TC-0/debit" },
    { name: "pays", tags: ["TC-0"] },
    { name: "pays", testCases: ["TC-0"] },
  ])("%j carries the id, with or without the word tagged", (result) => {
    expect([status({ kind: "tagged" }, result), status({}, result)]).toEqual(["pass", "pass"]);
  });

  test.each([
    "pays TC-0",
    "pays @TC-01",
    "pays @TC-0-b",
    "mail@TC-0",
    "[TC-0 draft]",
    "pays @TC-0_b",
    "mail_@TC-0",
    "TestPay/mail@TC-0",
    "TestPay/by_card_@TC-01",
  ])("%s does not", (name) => {
    expect([status({ kind: "tagged" }, { name }), status({}, { name })]).toEqual(["missing", undefined]);
  });

  test("a tag shaped like the model's ids that names no test case is a warning, and other tags are not", () => {
    const { warnings } = judged(modelBackedBy({ kind: "tagged" }), [{ name: "a @TC-0 @TC-9 @smoke @R-0 [visa]" }]);
    expect(warnings.map(({ message }) => message.replace(/^.* carries /, ""))).toEqual([
      'TC-9, which names no test case or requirement. Did you mean "TC-0"?',
    ]);
  });
});

test("a Playwright test binds with its project's prefix, and without @PROMISE-ATTRIBUTION", () => {
  const model = modelBackedBy(
    ...[
      { name: "pays", suite: "[firefox] Order" },
      { name: "pays", suite: "[webkit] Order" },
      { name: "pays", suite: "Order" },
      { name: "[firefox] loads" },
      { name: "[webkit] loads" },
    ].map((title) => ({ kind: "test", ...title })),
  );
  const pays = { name: "pays", suite: "Order", ancestors: ["Order"], joined: true };
  const results = [
    { ...pays, project: "firefox" },
    { ...pays, project: "webkit", status: "fail" },
    { name: "loads", project: "firefox" },
  ];
  expect(rowStatuses(model, results)).toEqual(["pass", "fail", "fail", "pass", "missing"]);
});
