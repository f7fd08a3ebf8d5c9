import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const model = [1, 2, 3]
  .map((n) => `requirement R-${n} { type: UserStory title: "R${n}" }\ntestCase TC-${n} verifies R-${n} {}`)
  .join("\n");

/** Each row is `class name`, with a `!` before it if it failed. */
const report = (...rows) =>
  `<testsuite name="pytest">${rows
    .map((row) => /^(!?)(\S+) (.*)/.exec(row))
    .map(
      ([, failed, type, name]) => `<testcase classname="${type}" name="${name}">${failed && "<failure/>"}</testcase>`,
    )
    .join("")}</testsuite>`;

async function verdicts(project, path = "r.xml") {
  const { stdout } = await project.ddd("verify", "model.ddd", "--from-junit", path, "--json");
  return Object.values(JSON.parse(stdout).requirements).map(({ verdict }) => verdict);
}

const python = `import pytest
@pytest.mark.testCase("TC-1")
class TestCart:
    def test_adds(self): assert len([1]) == 1
@pytest.mark.testCase("TC-2")
@pytest.mark.parametrize("n", [1, 2])
def test_caps(n): assert n == 1
@pytest.mark.depends("TC-3")
def test_other(): assert len([]) == 0
`;

test.skipIf(spawnSync("pytest", ["--version"]).status !== 0)("pytest's markers bind in a real run", async () => {
  const project = sandbox({ "model.ddd": model, "package.json": {}, "tests/test_cart.py": python });
  await project.run("pytest", ["--junitxml=r.xml"]);
  expect(await verdicts(project)).toEqual(["VERIFIED", "FAILING", "UNVERIFIED"]);
});

test("of two services with the same test, the one beside the report is meant", async () => {
  const rows = report("tests.test_cart.TestCart test_adds");
  const project = sandbox({
    "model.ddd": model,
    "package.json": {},
    "a/tests/test_cart.py": python,
    "b/tests/test_cart.py": "class TestCart:\n  def test_adds(self): go()",
    ...Object.fromEntries(["a/r.xml", "b/r.xml", "r.xml"].map((path) => [path, rows])),
  });
  const first = async (path) => (await verdicts(project, path))[0];
  expect([await first("a/r.xml"), await first("b/r.xml"), await first("r.xml")]).toEqual([
    "VERIFIED",
    "UNVERIFIED",
    "UNVERIFIED",
  ]);
});

const java = `package shop;
class CartTest {
  @Test @Tag("TC-1") @DisplayName("adds an item") void adds() { go(); }
  @ParameterizedTest @Tag("TC-2") void caps(int n) { go(); }
  @Nested @DisplayName("when full @TC-3") class Full { @Test void refuses() { go(); } }
}`;

test.each([
  ["Surefire", ["shop.CartTest adds", "!shop.CartTest caps(int)[2]", "shop.CartTest$Full refuses"]],
  ["Gradle", ["shop.CartTest adds an item", "!shop.CartTest [2] 11", "shop.CartTest$Full refuses()"]],
])("JUnit's tags and display names bind in a report of %s", async (_, rows) => {
  const files = { "model.ddd": model, "package.json": {}, "src/test/java/shop/CartTest.java": java };
  const project = sandbox({ ...files, "r.xml": report(...rows, "!other.CartTest adds") });
  expect(await verdicts(project)).toEqual(["VERIFIED", "FAILING", "VERIFIED"]);
});

const contract = `import pytest
pytestmark = pytest.mark.testCase("TC-3")
@pytest.mark.testCase("TC-1")
class Contract:
    @pytest.mark.testCase("TC-2")
    def test_refunds(self): assert self.refund == 1
`;

test.skipIf(spawnSync("pytest", ["--version"]).status !== 0).each([
  ["from tests.base import Contract", "Contract"],
  ["from .base import Contract as Shared", "Shared"],
  ["from . import base", "base.Contract"],
  ["import tests.base", "tests.base.Contract"],
  ["from .middle import *", "Middle"],
  ["from tests import InPackage", "InPackage"],
])("after `%s`, an inherited test has its own markers and its class's, and not its module's", async (line, base) => {
  const project = sandbox({
    "model.ddd": model,
    "tests/__init__.py": "from .base import Contract\nclass InPackage(Contract): pass",
    "tests/base.py": contract,
    "tests/middle.py": "from .base import Contract\nclass Middle(Contract): pass",
    "tests/test_card.py": `${line}\nclass TestCard(${base}):\n  refund = 2\n  def test_pays(self): assert self.refund`,
  });
  await project.run("pytest", ["--junitxml=r.xml"]);
  expect(await verdicts(project)).toEqual(["FAILING", "FAILING", "UNVERIFIED"]);
});

test.each([
  ["a library's class of the same name", "from vendor import Contract\nclass TestCard(Contract): pass", "UNVERIFIED"],
  [
    "an overridden test",
    "from base import Contract\nclass TestCard(Contract):\n  def test_refunds(self): go()",
    "FAILING",
  ],
])("%s hands down no marker of a method", async (_, text, ofClass) => {
  const files = { "model.ddd": model, "base.py": contract, "test_card.py": text };
  const project = sandbox({ ...files, "r.xml": report("!test_card.TestCard test_refunds") });
  expect(await verdicts(project)).toEqual([ofClass, "UNVERIFIED", "UNVERIFIED"]);
});

test.each([
  ["package shop;", "abstract class", "extends Contract<Card>"],
  ["package shop; import kit.Contract;", "abstract class", "extends Contract<Card>"],
  ["package shop; import kit.*;", "interface", "implements Other, Contract<Card>"],
  ["package shop;", "interface", "implements kit.Contract"],
])("in `%s`, a test of an %s binds in the class that `%s`", async (head, kind, clause) => {
  const home = `${head} ${clause}`.includes("kit") ? "kit" : "shop";
  const project = sandbox({
    "model.ddd": model,
    [`test/${home}/Contract.java`]: `package ${home};
      @DisplayName("not inherited @TC-3") ${kind} Contract<T> {
        @Test @Tag("TC-2") @DisplayName("gives it back") default void refunds() { go(); }
      }`,
    "test/other/Contract.java": 'package other; @Tag("TC-3") class Contract {}',
    "test/shop/CardTest.java": `${head} @Tag("TC-1") class CardTest ${clause} { @Test void pays() { go(); } }`,
    "maven.xml": report("shop.CardTest pays", "!shop.CardTest refunds"),
    "gradle.xml": report("shop.CardTest pays()", "shop.CardTest gives it back"),
  });
  expect(await verdicts(project, "maven.xml")).toEqual(["FAILING", "FAILING", "UNVERIFIED"]);
  expect(await verdicts(project, "gradle.xml")).toEqual(["VERIFIED", "VERIFIED", "UNVERIFIED"]);
});

test("classes that extend each other are read to an end", async () => {
  const project = sandbox({
    "model.ddd": model,
    "A.java": '@Tag("TC-1") class A extends B {}',
    "B.java": "class B extends A { @Test void b() { go(); } }",
    "r.xml": report("B b"),
  });
  expect(await verdicts(project)).toEqual(["VERIFIED", "UNVERIFIED", "UNVERIFIED"]);
});

test("a failing test that is inherited from a library counts against the ids of its class", async () => {
  const project = sandbox({
    "model.ddd": model,
    "CardTest.java": '@Tag("TC-1") class CardTest extends vendor.Contract { @Test @Tag("TC-2") void pays() { go(); } }',
    "r.xml": report("CardTest pays", "!CardTest refunds"),
  });
  expect(await verdicts(project)).toEqual(["FAILING", "VERIFIED", "UNVERIFIED"]);
});

const rowsJava = `package shop;
@DisplayNameGeneration(ReplaceUnderscores.class)
class CartTest {
  @ParameterizedTest @Tag("TC-1") void caps(int n) { go(); }
  @RepeatedTest(2) @Tag("TC-2") void repeats() { go(); }
  @ParameterizedTest(name = "{0} items fit") @Tag("TC-3") void fits(int n) { go(); }
  @Test @Tag("TC-3") void is_never_full() { go(); }
  @ParameterizedTest @Disabled void waits(int n) { go(); }
}`;

test.each([
  [
    ["[1] 1", "[2] 2", "repetition 1 of 2", "1 items fit"],
    ["VERIFIED", "VERIFIED", "VERIFIED"],
  ],
  [
    ["[1] 1", "![2] 2", "repetition 1 of 2", "1 items fit"],
    ["FAILING", "FAILING", "VERIFIED"],
  ],
  [
    ["[1] 1", "[2] 2", "is never full"],
    ["UNVERIFIED", "UNVERIFIED", "VERIFIED"],
  ],
  [
    ["[1] 1", "repetition 1 of 2", "1 items fit", "!is never full"],
    ["VERIFIED", "VERIFIED", "FAILING"],
  ],
])("Gradle's rows %j, which name no method, bind once all that could have made them ran", async (names, expected) => {
  const rows = names.map((name) => name.replace(/^!?/, "$&shop.CartTest "));
  const files = { "model.ddd": model, "package.json": {}, "src/test/java/shop/CartTest.java": rowsJava };
  expect(await verdicts(sandbox({ ...files, "r.xml": report(...rows) }))).toEqual(expected);
});

test.each([
  ["tests/test_a.py", '@pytest.mark.testCase("TC-1")\ndef test_a(): pass', "tests.test_a test_a"],
  ["ATest.java", 'class ATest { @Test @DisplayName("pays @TC-1") void a() {} }', "ATest pays @TC-1"],
  [
    "a_test.go",
    'package a\nfunc TestA(t *testing.T) { t.Run("x @TC-1", func(t *testing.T) {}) }\n',
    "shop TestA/x_@TC-1",
  ],
])("a hollow test in %s is warned of", async (path, text, row) => {
  const project = sandbox({ "model.ddd": model, "package.json": {}, [path]: text, "r.xml": report(row) });
  const { stderr } = await project.ddd("verify", "model.ddd", "--from-junit", "r.xml");
  expect(stderr).toMatch(new RegExp(`${path}:.*its body is empty`));
});

test("no test is parsed unless it could carry an id", async () => {
  const files = { "model.ddd": model, "package.json": {}, "r.xml": report("test_a test_a") };
  const project = sandbox({ ...files, "test_a.py": "def test_a(): go()", "test_b.py": python });
  await project.ddd("results", "--from-junit", "r.xml");
  expect(project.exists(".loom/cache/tests")).toBe(false);
  project.write({ "test_a.py": python });
  await project.ddd("results", "--from-junit", "r.xml");
  expect(project.exists(".loom/cache/tests")).toBe(true);
});

test("a file that does not parse is a warning, and breaks the run if one of its tests failed", () => {
  const project = sandbox({
    "model.ddd": model,
    "tests/test_cart.py": python.replace('@pytest.mark.testCase("TC-2")', "x = (1,\n$&"),
    "pass.xml": report("tests.test_cart.TestCart test_adds"),
    "fail.xml": report("tests.test_cart.TestCart test_adds", "!tests.test_cart test_caps[2]"),
  });
  const [passed, failed] = ["pass.xml", "fail.xml"].map((path) => project.ddd("verify", "--from-junit", path));
  expect(passed.stderr).toContain("[test-ids-unread]");
  expect(passed.stdout + passed.stderr).not.toContain("its ids could not be read");
  expect([failed.status, failed.stdout + failed.stderr]).toEqual([1, expect.stringContaining("could not be read")]);
});
