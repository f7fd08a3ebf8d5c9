import { describe, expect, it } from "vitest";
import { titleReadings } from "../../model/results.js";
import { outline, read } from "./formats.fixture.js";

const suite = (rows, name = "S") => `<testsuite name="${name}">${rows}</testsuite>`;
const rowsOf = (rows, name) => outline("junit", suite(rows, name));
const only = async (row, name) => (await read("junit", suite(row, name))).results[0];

describe("a JUnit row", () => {
  it.each([
    ['<testcase name="t"/>', "pass S/t"],
    ['<testcase name="t"><error message="boom"/></testcase>', "fail S/t"],
    ['<testcase name="t"><failure/></testcase>', "fail S/t"],
    ['<testcase name="t" status="failed"/>', "fail S/t"],
    ['<testcase name="t"><skipped/><failure/></testcase>', "fail S/t"],
    ['<testcase name="t"><skipped type="todo"/><failure/></testcase>', "skip S/t"],
    ['<testcase name="t"><system-out><![CDATA[</system-out><a>]]></system-out><failure/></testcase>', "fail S/t"],
    ['<testcase name="t" status="disabled"/>', "skip S/t"],
    ['<testcase name="t" status="notrun"/>', "skip S/t"],
    ['<testcase name="t" status="run" result="skipped"/>', "skip S/t"],
    ['<testcase name="t"><flakyFailure/><flakyError/></testcase>', "pass S/t (flaky)"],
    ['<testcase name="t"><failure/><rerunFailure/></testcase>', "fail S/t (flaky)"],
    ['<testcase name="t"><system-out><![CDATA[<failure/>]]></system-out></testcase>', "pass S/t"],
  ])("%s is %s", async (row, expected) => {
    expect(await rowsOf(row)).toEqual([expected]);
  });

  it.each([
    ["007", "007"],
    ["1.10", "1.10"],
    [" padded ", " padded "],
    ["it&#39;s &#x1F600; &amp;lt; a &gt; b", "it's 😀 &lt; a > b"],
    ["a & b < c; d", "a & b < c; d"],
    ["two\nlines\tand a tab", "two\nlines\tand a tab"],
    ["\x1b[1m &#x1b;[0m &nbsp;", "\x1b[1m \x1b[0m &nbsp;"],
    ["&quot;".repeat(5000), '"'.repeat(5000)],
  ])("keeps its name verbatim and decoded (%#)", async (written, name) => {
    expect((await only(`<testcase name="${written}"/>`)).name).toBe(name);
  });

  it("keeps its message, place, class and properties", async () => {
    const row = `<testcase name="pays" classname="tests.test_order" file="tests/test_order.py" line="3">
      <properties><property name="testCase" value="TC-1, TC-2"/><property name="tag" value="slow"/></properties>
      <failure message="1 != 2">tests/test_order.py:9: \x1b[31mAssertionError</failure></testcase>`;
    expect(await only(row)).toMatchObject({
      className: "tests.test_order",
      testCases: ["TC-1", "TC-2"],
      tags: ["slow"],
      message: "1 != 2\ntests/test_order.py:9: \x1b[31mAssertionError",
      location: { file: "tests/test_order.py", line: 9 },
    });
  });

  it.each([
    ["vitest", "a.test.ts", 'classname="a.test.ts" name="Shop &gt; Cart &gt; pays"', "pass Cart/pays"],
    ["vitest outside any group", "a.test.ts", 'classname="a.test.ts" name="pays"', "pass /pays"],
    ["Playwright", "a.spec.ts", 'classname="a.spec.ts" name="Cart › pays"', "pass Cart/pays"],
    ["mocha", "Cart", 'classname="pays" name="Shop Cart pays"', "pass Cart/pays"],
    ["jest", "Cart", 'classname="Cart pays" name="Cart pays"', "pass Cart/pays"],
    ["mocha's xunit reporter", "Mocha Tests", 'classname="Cart" name="pays"', "pass Cart/pays"],
    ["pytest", "pytest", 'classname="tests.test_cart" name="pays"', "pass tests.test_cart/pays"],
    ["a group named like a script", "Next.js", 'name="pays"', "pass Next.js/pays"],
    ["a class with no suite", "", 'classname="shop.CartTest" name="pays"', "pass shop.CartTest/pays"],
  ])("has its group and title told apart for %s", async (_, suiteName, attributes, expected) => {
    expect(await rowsOf(`<testcase ${attributes}/>`, suiteName)).toEqual([expected]);
  });

  it("has the text of its failure decoded, with CDATA as it stands and without comments", async () => {
    const failure = "<failure>a &lt; b<!-- <c> --> <![CDATA[&lt;</failure>]]></failure>";
    expect((await only(`<testcase name="t">${failure}</testcase>`)).message).toBe("a < b &lt;</failure>");
  });

  it("offers every way to cut a name that vitest joined", async () => {
    expect(titleReadings(await only('<testcase name="Cart > a > b"/>', "a.test.ts"))).toEqual([
      { name: "b", suite: "a" },
      { name: "a > b", suite: "Cart" },
      { name: "Cart > a > b" },
    ]);
  });
});

describe("a JUnit report", () => {
  it("is walked at every depth, keeps a name that comes twice, and ignores its totals", async () => {
    const inner = suite('<testcase name="t"/><testcase name="t"><failure/></testcase>', "Inner");
    const report = `<testsuites name="all" tests="9" failures="0"><testcase name="bare"/>${suite(inner, "Outer")}</testsuites>`;
    expect(await outline("junit", report)).toEqual(["pass /bare", "pass Inner/t", "fail Inner/t"]);
    expect((await read("junit", report)).results[1].ancestors).toEqual(["Outer", "Inner"]);
  });

  it.each([
    '<error message="crashed"/>',
    '<testcase name="initializationError" classname="S"><failure/></testcase>',
    '<testcase name="tests.test_x"><error message="collection failure"/></testcase>',
    '<testcase name="a.test.ts" classname="Test suite failed to run"><error/></testcase>',
    '<testcase name="Cart > pays"/><testcase name="Cart"><failure/></testcase>',
  ])("has a run error for %s", async (rows) => {
    expect((await read("junit", suite(rows, "a.test.ts"))).runErrors).toHaveLength(1);
  });

  it("passes over logs at any depth, but not over the rows after them", async () => {
    const rows =
      '<system-out/><testcase name="a"><system-err>a &lt; b</system-err><failure/></testcase><testcase name="b"/>';
    expect(await rowsOf(rows)).toEqual(["fail S/a", "pass S/b"]);
  });

  it("may have a blank line before its declaration, and prefixes that it never declares", async () => {
    const report = '\n<?xml version="1.0"?><x:testsuite name="S" xsi:type="a"><x:testcase name="t"/></x:testsuite>';
    expect(await outline("junit", report)).toEqual(["pass S/t"]);
  });

  it("never expands an entity that its DTD declares", async () => {
    const dtd = '<!DOCTYPE testsuite [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>';
    expect(await outline("junit", dtd + suite('<testcase name="&b;"/>'))).toEqual(["pass S/&b;"]);
  });

  it("is refused when its DTD names a file", async () => {
    const dtd = '<!DOCTYPE testsuite [<!ENTITY a SYSTEM "other.txt">]>';
    await expect(read("junit", dtd + suite('<testcase name="&a;"/>'))).rejects.toThrow("External entities");
  });

  it("says when it is cut off, and where it is otherwise malformed", async () => {
    await expect(read("junit", '<testsuite><testcase name="t"/>')).rejects.toThrow("stops midway");
    await expect(read("junit", "\n<testsuite>\n<a></b></testsuite>")).rejects.toThrow(/report:3:4: .*not well-formed/);
  });

  it("is refused when another was appended to it", async () => {
    await expect(read("junit", suite("") + suite('<testcase name="t"/>'))).rejects.toThrow("root");
  });
});

describe("a row that a runner made up for a hook or a crash", () => {
  const rows = [
    ["Cart Test execution failure: could be caused by test hooks like 'afterAll'.", "Cart"],
    ["Failure", "example.com/shop/cart"],
    ["Failure", "cart"],
    ["setUpModule (tests.test_cart)", ""],
    ["tearDownClass", "tests.CartTest"],
    ["test_cart", "unittest.loader._FailedTest"],
    ["teardown_suite", "cart.bats"],
    ["setup_file failed", "cart.bats"],
    ["(unnamed)", "Cart"],
    ["[AfterSuite] ", "Cart Suite"],
  ];
  const errorsOf = async (name, className, inside) =>
    (await read("junit", suite(`<testcase name="${name}" classname="${className}">${inside}</testcase>`))).runErrors;

  it.each(rows)("%s of %s is a run error when it failed, and only then", async (name, className) => {
    expect(await errorsOf(name, className, '<error message="no pool"/>')).toMatchObject([
      { message: expect.stringContaining("no pool") },
    ]);
    expect(await errorsOf(name, className, "")).toEqual([]);
  });

  it.each([
    ["Failure", "Shop.CartTests"],
    ["test_setUpClass_runs_once", "tests.CartTest"],
    ["setup_file is optional", "cart.bats"],
    ["greets an (unnamed) guest", "Cart"],
  ])("%s of %s is an ordinary test", async (name, className) => {
    expect(await errorsOf(name, className, "<failure/>")).toEqual([]);
  });

  it("is a run error in TAP and CTRF too", async () => {
    expect(await outline("tap", "1..1\nnot ok 1 setup_file failed\n")).toContain(
      "error setup_file failed failed outside any test.",
    );
    const tests = [{ name: '"after all" hook for "pays"', status: "failed" }];
    expect((await read("ctrf", { results: { tests } })).runErrors).toHaveLength(1);
  });
});

it("Playwright's project is no part of a name, and other brackets are", async () => {
  const rows =
    '<testcase name="[firefox] Cart › pays"/><testcase name="[firefox] opens"/><testcase name="[TC-1] ships"/>';
  const report = `<testsuite name="a.spec.ts" hostname="firefox">${rows}</testsuite>`;
  expect(await outline("junit", report)).toEqual(["pass Cart/pays", "pass /opens", "pass /[TC-1] ships"]);
});
