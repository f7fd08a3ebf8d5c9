import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { branched, found } from "./branch.fixture.js";

// Each row is a language, a test's name and body, and an edit. One review judges a whole table.
const script = (name, body, top = "") => [`${name}.test.js`, `${top}\nit("${name}", () => {\n${body}\n});\n`];
const python = (name, body, top = "") => [
  `${name}.py`,
  `import pytest, unittest\n${top}\nclass T(unittest.TestCase):\n    def ${name}(self):\n        ${body.replaceAll("\n", "\n        ")}\n`,
];
const go = (name, body, top = "") => [
  `${name}_test.go`,
  `package x\nimport ("testing"; "github.com/stretchr/testify/assert")\n${top}\nfunc ${name}(t *testing.T) {\n${body}\n}\n`,
];
const java = (name, body, top = "") => [
  `src/test/java/${name}Test.java`,
  `import org.junit.jupiter.api.*;\n${top}\nclass ${name}Test {\n@Test void ${name}() {\n${body}\n}\n}\n`,
];
const rust = (name, body) => [
  `tests/${name.replace("tests::", "")}.rs`,
  `pub fn pay() {}\n#[cfg(test)]\nmod tests {\n#[test]\nfn ${name.replace("tests::", "")}() {\n${body}\n}\n}\n`,
];

/** The names of the tests that are found weakened. A row's `source` is edited along with its test. */
function weakened(rows) {
  const texts = rows.flatMap(([language, name, body, from, to, { top, source } = {}]) =>
    [language(name, body, top), ...(source ? [source] : [])].map(([path, text]) => ({ path, text, from, to })),
  );
  const evidence = rows.map(([, name]) => `test "${name}"`).join(" ");
  const model = `requirement R { type: UserStory title: "Pays" }\ntestCase T verifies R { evidence { ${evidence} } }`;
  const project = branched(
    sandbox({ "model.ddd": model, ...Object.fromEntries(texts.map(({ path, text }) => [path, text])) }),
  );
  for (const { path, text, from, to } of texts) project.write({ [path]: text.replaceAll(from, to) });
  return found(project).map((line) => line.split('"').at(-2) ?? line);
}

test("an assertion that names something else has changed, in every language", () => {
  const beside = (path, text) => ({ source: [path, text] });
  const rows = [
    [script, "wider", "expect(pay).toThrow(RangeError);", "RangeError", "Error"],
    [script, "thrown", "expect(pay).toThrow(URIError);", "URI", "Type", beside("a.js", "throw new URIError();")],
    [script, "member", "expect(pay()).toBe(S.Open);", "Open", "Shut", beside("b.js", "set(S.Open);")],
    [script, "imported", "expect(pay()).toBe(LOW);", "LOW", "TOP", beside("c.js", 'import { LOW } from "x";\nf(LOW);')],
    [python, "test_matcher", "self.assertEqual(pay(), 1)", "assertEqual", "assertNotEqual"],
    [python, "test_truth", "self.assertIs(pay(), True)", "True", "False", beside("d.py", "set(True)\n")],
    [python, "test_raises", "with pytest.raises(ValueError):\n    pay()", "ValueError", "Exception"],
    [python, "test_compared", "assert PAID == pay()", "PAID", "OWED"],
    [python, "test_tolerance", "assert pay() == pytest.approx(100, abs=1)", "abs", "rel"],
    [go, "TestMatcher", "assert.Equal(t, 2, Pay())", "assert.Equal", "assert.NotEqual"],
    [java, "constant", "assertEquals(ONE, pay());", "ONE", "TWO"],
    [rust, "tests::negated", "assert_eq!(pay(), 1);", "assert_eq", "assert_ne"],
  ];
  expect(weakened(rows).sort()).toEqual(rows.map(([, name]) => name).sort());
});

test("one that follows a renamed declaration has not", () => {
  const helper = { source: ["tests/cards.js", "export const CARD = 1;"] };
  const field = { source: ["e.py", "class A:\n    def __init__(self):\n        self.cents = 1\n"] };
  expect(
    weakened([
      [script, "shared", "expect(cart.size).toBe(1);", "cart", "basket", { top: "let cart;" }],
      [script, "parameter", "expect(all().map((one, at) => one + at)).toEqual([1]);", "one", "each"],
      [script, "helper", "expect(pay()).toBe(CARD);", "CARD", "VISA", helper],
      [python, "test_tuple", "code, got = pay()\nassert got == 1", "got", "paid"],
      [python, "test_with", "with pay() as got:\n    assert got.ok", "got", "paid"],
      [python, "test_field", "assert pay().cents == 1", "cents", "amount", field],
      [go, "TestLocal", "got, err := Pay()\nassert.NoError(t, err)\nassert.Equal(t, 2, got)", "got", "paid"],
      [java, "local", "int got = pay();\nassertEquals(2, got);", "got", "paid"],
      [rust, "tests::binding", "let mut got = pay();\nassert_eq!(got, 1);", "got", "paid"],
    ]),
  ).toEqual([]);
});

test("an assertion that may not be reached, or whose failure is caught, is weakened", () => {
  const [plain, checked] = ["assert pay() == 1", "assertEquals(1, pay());"];
  const rows = [
    [python, "test_return", plain, "assert", "return\n        assert"],
    [python, "test_return_in_ci", plain, "assert", "if CI: return\n        assert"],
    [python, "test_condition", plain, "assert", "if pay(): assert"],
    [python, "test_except", plain, plain, `try: ${plain}\n        except Exception: pass`],
    [java, "caught", checked, checked, `try { ${checked} } catch (AssertionError e) {}`],
    [java, "otherwise", checked, checked, `if (ci) {} else { ${checked} }`],
    [go, "TestReturn", "assert.True(t, Pay())", "assert.True", "if ci { return }\nassert.True"],
    [go, "TestUnbuilt", "assert.False(t, Pay())", "package x", "//go:build never\n\npackage x"],
    [rust, "tests::leaves", "assert!(pay());", "assert!", "if ci() { return; }\nassert!"],
  ];
  expect(weakened(rows).sort()).toEqual(rows.map(([, name]) => name).sort());
});

test("one that still fails its test is not", () => {
  const [plain, checked] = ["assert pay() == 1", "assertEquals(1, pay());"];
  expect(
    weakened([
      [python, "test_finally", plain, plain, `try: ${plain}\n        finally: close()`],
      [python, "test_raised_again", plain, plain, `try: ${plain}\n        except Exception: raise`],
      [python, "test_inner_return", plain, "assert", "def one(): return 1\n        assert"],
      [java, "other", checked, checked, `try { ${checked} } catch (Exception e) {}`],
      [go, "TestLeaves", "assert.True(t, Pay())", "assert.True", "if e != nil { t.Error(e); return }\nassert.True"],
    ]),
  ).toEqual([]);
});

const junit4 = { top: "import static org.junit.Assert.*;" };

test("an assertion's message is free to change, to come and to go", () => {
  const rows = [
    [script, "vitest", 'expect(pay(), "why").toBe(1);', ', "why"', ""],
    [script, "chai", 'expect(pay()).to.equal(1, "why");'],
    [script, "node", 'assert.deepStrictEqual(pay(), [1], "why " + id); assert(pay(), `why`);'],
    [script, "named", 'ok(pay(), "why");', "why", "so", { top: 'import { ok } from "node:assert";' }],
    [python, "test_plain", 'assert pay() == 1, "why"'],
    [python, "test_unit", 'self.assertEqual(pay(), 1, "why")\nself.assertAlmostEqual(a, 1, msg="why", places=2)'],
    [python, "test_fail", 'if a: pytest.fail("why")\nif b: raise AssertionError("why")'],
    [go, "TestIf", 'if Pay() != 1 { t.Errorf("why") }\nswitch { case bad: t.Fatal("why") }'],
    [go, "TestTestify", "assert.Equal(t, 1, Pay())", "Equal(t, 1, Pay()", 'Equalf(t, 1, Pay(), "why %d", 1'],
    [java, "five", 'assertEquals("a", pay(), "why"); assertEquals(1.0, pay(), 0.1, () -> "why"); assert a : "why";'],
    [java, "four", 'assertEquals("why", 1, pay());', '"why", ', "", junit4],
    [java, "fluent", 'assertThat(pay()).as("why").isEqualTo(1);', '.as("why")', ""],
    [java, "hamcrest", 'assertThat("why", pay(), is(1));'],
    [rust, "tests::explained", "assert!(a < b); assert_eq!(pay(), 1);", "1)", '1, "why {}", a)'],
    [rust, "tests::panics", 'assert!(a < b, "why"); if a { panic!("why") }'],
  ];
  const reworded = rows.map(([language, name, body, from = "why", to = "so", more]) => [
    language,
    name,
    body,
    from,
    to,
    more,
  ]);
  expect(weakened(reworded)).toEqual([]);
});

test("text that is compared is no message", () => {
  const rows = [
    [script, "vitest", 'expect(pay()).toBe("paid");'],
    [script, "chai", 'expect(pay()).to.equal("paid");'],
    [script, "property", 'expect(pay()).to.have.property("state", "paid");'],
    [script, "node", 'assert.equal(pay(), "paid");'],
    [script, "thrown", 'assert.throws(pay, Error, "paid");'],
    [python, "test_unit", 'self.assertEqual(pay(), "paid")'],
    [python, "test_mock", 'pay.assert_called_with(1, 2, msg="paid")'],
    [go, "TestTestify", 'assert.EqualError(t, Pay(), "paid")'],
    [java, "five", 'assertEquals("paid", pay(), "why");'],
    [java, "four", 'assertEquals("why", pay(), "paid");', junit4],
    [rust, "tests::generic", 'assert_eq!(pay::<A, Vec<B>>(), "paid");'],
  ];
  const changed = rows.map(([language, name, body, more]) => [language, name, body, "paid", "open", more]);
  expect(weakened(changed).sort()).toEqual(rows.map(([, name]) => name).sort());
});

test("an expected value counts when a variable holds it, or a helper is given it", () => {
  const rows = [
    [script, "made", "const expected = cents(30);\nexpect(pay()).toEqual(expected);"],
    [python, "test_local", "total = 30\nassert pay() == total"],
    [python, "test_constant", "assert pay() == TOTAL", { top: "TOTAL = 30" }],
    [python, "test_given", "costs(1)\ncosts(30)", { top: "def costs(n): assert pay() == n" }],
    [go, "TestWant", 'got, want := Pay(), []int{30}\nif !same(got, want) { t.Error("no") }'],
    [go, "TestGiven", "is(t, 30)", { top: "func is(t *testing.T, n int) { assert.Equal(t, n, Pay()) }" }],
    [java, "local", "var expected = List.of(30);\nassertEquals(expected, pay());"],
    [rust, "tests::bound", "let total = 30;\nassert_eq!(pay(), total);"],
  ];
  const changed = rows.map(([language, name, body, more]) => [language, name, body, "30", "31", more]);
  expect(weakened(changed).sort()).toEqual(rows.map(([, name]) => name).sort());
});

test("a part of an assertion may be given a name, or lose it", () => {
  const whole = (language, name, from, to) => [language, name, from, from, to];
  expect(
    weakened([
      whole(script, "subject", "expect(await pay(a)).toBe(1);", "const got = await pay(a);\nexpect(got).toBe(1);"),
      whole(script, "member", "const got = await pay();\nexpect(got.id).toBe(1);", "expect((await pay()).id).toBe(1);"),
      whole(script, "alike", "expect(order.state).toBe(1);", "const state = order.state;\nexpect(state).toBe(1);"),
      whole(python, "test_both", "assert pay() == 30", "got = pay(); want = 30; assert got == want"),
      whole(go, "TestBoth", "assert.Equal(t, 30, Pay())", "want := 30\ngot := Pay()\nassert.Equal(t, want, got)"),
      whole(java, "inlined", "int got = pay();\nassertEquals(2, got);", "assertEquals(2, pay());"),
      [
        go,
        "TestLater",
        "want := 1\nassert.Equal(t, want, A())\n// more",
        "// more",
        "want = 2\nassert.Equal(t, want, B())",
      ],
    ]),
  ).toEqual([]);
});

test("a helper in another file that asserts less weakens the tests that use it, and no others", () => {
  const beside = (path, text) => ({ source: [path, text] });
  const inGo = (name) => `package x\nfunc ${name}(t *testing.T) { if Pay() != 30 { t.Fatal("no") } }`;
  const rows = [
    [python, "test_it", "costs(pay())", beside("conftest.py", "def costs(x):\n    assert x == 30\n")],
    [go, "TestIt", "Costs(t)", beside("shared_test.go", inGo("Costs"))],
    [go, "TestOther", "Paid(t)", beside("elsewhere/testutil/paid.go", inGo("Paid"))],
    [
      java,
      "it",
      "Checks.costs(pay());",
      beside("src/test/java/Checks.java", "class Checks { static void costs(int x) { assertEquals(30, x); } }"),
    ],
    [
      rust,
      "tests::it",
      "common::costs(pay());",
      beside("tests/common/mod.rs", "pub fn costs(x: u8) { assert_eq!(x, 30); }"),
    ],
  ];
  expect(weakened(rows.map(([language, name, body, more]) => [language, name, body, "30", "31", more]))).toEqual([
    "test-changed costs in conftest.py",
    "test-changed Costs in shared_test.go",
    "test-changed costs in src/test/java/Checks.java",
    "test-changed costs in tests/common/mod.rs",
  ]);
});

test("in a Python script that evidence runs, a statement's depth counts and the width of an indent does not", () => {
  const audit = (indent, last) => ({ "audit.py": `if findings():\n${indent}report(\n${indent}  1)\n${last}exit(1)\n` });
  const model = `requirement R { type: UserStory title: "Is sound" }
testCase T verifies R { evidence { command "python3 audit.py" } }`;
  const project = branched(sandbox({ "model.ddd": model, ...audit("  ", "") }));
  expect(found(project.write(audit("    ", "")))).toEqual([]);
  expect(found(project.write(audit("  ", "  ")))).toEqual(["command-changed the script audit.py"]);
});
