import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { branched, found } from "./branch.fixture.js";

// Each row is a language, a test's name and body, and an edit. One review judges a whole table.
const script = (name, body, top = "") => [`${name}.test.js`, `${top}\nit("${name}", () => {\n${body}\n});\n`];
const python = (name, body) => [
  `${name}.py`,
  `import pytest, unittest\nclass T(unittest.TestCase):\n    def ${name}(self):\n        ${body.replaceAll("\n", "\n        ")}\n`,
];
const go = (name, body) => [
  `${name}_test.go`,
  `package x\nimport ("testing"; "github.com/stretchr/testify/assert")\nfunc ${name}(t *testing.T) {\n${body}\n}\n`,
];
const java = (name, body) => [
  `src/test/java/${name}Test.java`,
  `import org.junit.jupiter.api.*;\nclass ${name}Test {\n@Test void ${name}() {\n${body}\n}\n}\n`,
];
const rust = (name, body) => [
  "src/lib.rs",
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
  return found(project).map((line) => line.split('"').at(-2));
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

test("in a Python script that evidence runs, a statement's depth counts and the width of an indent does not", () => {
  const audit = (indent, last) => ({ "audit.py": `if findings():\n${indent}report(\n${indent}  1)\n${last}exit(1)\n` });
  const model = `requirement R { type: UserStory title: "Is sound" }
testCase T verifies R { evidence { command "python3 audit.py" } }`;
  const project = branched(sandbox({ "model.ddd": model, ...audit("  ", "") }));
  expect(found(project.write(audit("    ", "")))).toEqual([]);
  expect(found(project.write(audit("  ", "  ")))).toEqual(["command-changed the script audit.py"]);
});
