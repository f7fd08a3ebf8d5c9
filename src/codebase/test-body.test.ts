import { describe, expect, test } from "vitest";
import { sourceTestsIn } from "./source-tests.js";

const read = async (path, text) => (await sourceTestsIn({ root: "." }, path, text, { cache: false })).tests;
const python = (body) => read("tests/test_cart.py", `def test_a():\n  ${body}\ndef check(x):\n  assert x > 0\n`);
const go = (body) => read("cart_test.go", `package cart\nfunc TestA(t *testing.T) {\n${body}\n}\n`);
const java = (body) => read("CartTest.java", `class CartTest { @Test void a() { ${body} } }`);
const rust = (body) => read("src/lib.rs", `#[test]\nfn a() { ${body} }`);
const texts = ({ assertions }) => assertions.map(({ kind, text }) => `${kind} ${text}`);

test.each([
  ['"""Pays."""\n  pass', "empty", python],
  ["x = 1; print(x)", "no-assertion", python],
  ["assert 1 + 1 == 2, message", "only-literals", python],
  ["assert total == 2", undefined, python],
  ["pay()", undefined, python],
  ["import shop", undefined, python],
  ["if broken:\n    assert False", undefined, python],
  ["with pytest.raises(E): 1 / 0", undefined, python],
  ["// later", "empty", go],
  ['t.Parallel(); t.Log("x")', "no-assertion", go],
  ['if 1 != 1 { t.Fatal("x") }', "only-literals", go],
  ["assert.True(t, true)", "only-literals", go],
  ['if got != 1 { t.Fatal("x") }', undefined, go],
  ['switch { case bad: t.Fatal("x") }', undefined, go],
  ['t.Run("a", check)', undefined, go],
  ["", "empty", java],
  ["int a = 1; System.out.println(a);", "no-assertion", java],
  ["assertThat(1).isEqualTo(1); Assertions.assertTrue(true);", "only-literals", java],
  ["assertThat(1).isEqualTo(cart.size());", undefined, java],
  ["new Cart();", undefined, java],
  ["", "empty", rust],
  ["assert_eq!(2 + 2, 4);", "only-literals", rust],
  ["assert!(cart().is_empty());", undefined, rust],
])("the hollowness of %j is %s", async (body, hollow, language) => {
  const [first] = await language(body);
  expect(first.hollow).toBe(hollow);
});

test.each([
  ["test_a.py", "def test_a(migrated_database): pass"],
  ["test_a.py", "@snapshot\ndef test_a(): pass"],
  ["ATest.java", "@SpringBootTest class ATest { @Test void loads() {} }"],
  ["ATest.java", "class ATest { @Test(expected = E.class) public void a() { int a = 1 / 0; } }"],
  ["a.rs", "#[test] #[should_panic] fn a() { let _ = [0][1]; }"],
  ["a_test.go", "package a\nfunc TestA(t *testing.T) {}\nfunc ("],
])("in %s, %j is not accused", async (path, text) => {
  expect((await read(path, text)).map(({ hollow }) => hollow)).toEqual([undefined]);
});

describe("Python", () => {
  test("assertions are the same however they are laid out, and take in those of helpers", async () => {
    const [one] = await python("assert pay('a', [1]) == 2\n  check(1)\n  cart.close()");
    const [other] = await python('assert (\n pay("a", [1,],) # why\n == 2\n)\n  check(1)\n  cart . close( )');
    expect(texts(one)).toEqual([
      'assertion assert pay("a", [1]) == 2',
      "assertion check(1)",
      "assertion assert x > 0",
      "call cart.close()",
    ]);
    expect(texts(other)).toEqual(texts(one));
  });

  test("marks come from the module, the class and its bases, and the function", async () => {
    const tests = await read(
      "tests/test_cart.py",
      `pytestmark = [pytest.mark.requirement("US-1")]
class Shared:
    @pytest.mark.xfail(reason="soon")
    def test_shared(self): self.skipTest("no")
@pytest.mark.testCase("TC-1", "TC-2")
class TestCart(Shared):
    @pytest.mark.depends("TC-9")
    @pytest.mark.skipif(sys.platform == 'win32', reason="")
    @pytest.mark.parametrize("n", [1, 2])
    def test_adds(self, n): self.assertEqual(add(n), n)
    def helper(self): pass`,
    );
    const common = { groups: ["TestCart"], className: "tests.test_cart.TestCart", tags: ["US-1", "TC-1", "TC-2"] };
    expect(tests).toMatchObject([
      { ...common, name: "test_shared", skipped: true, inverted: true },
      { ...common, name: "test_adds", line: 10, skipped: false, skippedIf: ['sys.platform == "win32"'] },
    ]);
    expect(texts(tests[1])).toEqual(["row 1", "row 2", "assertion self.assertEqual(add(n), n)"]);
  });
});

test("Go's subtests are named as go test names them, and have their tables", async () => {
  const tests = await go(`t.Run("caps at ten @TC-1", func(t *testing.T) { t.Skip() })
for _, c := range []struct{ name string }{{"a"}, {"b"}} {
  t.Run(c.name, func(t *testing.T) { if got := cap(c); got != 10 { t.Errorf("got %d", got) } })
}`);
  expect(tests).toMatchObject([
    { name: "TestA", skipped: false },
    { name: "TestA/caps_at_ten_@TC-1", skipped: true },
    { name: expect.stringMatching(/^TestA\/\$\{c\.name\}$/), templated: true },
  ]);
  expect(texts(tests[2])).toEqual(['row {"a"}', 'row {"b"}', "assertion if got := cap(c); got != 10"]);
});

test("JUnit's tags and display names reach nested classes, and no others", async () => {
  const tests = await read(
    "CartTest.java",
    `package shop; @Tag(CartTest.X) @Tag(ID) @DisplayName("Cart [US-1]") class CartTest {
  static final String ID = "TC-1";
  @Nested class Full { @Test @Disabled @DisplayName("caps @TC-2.") void caps() { assumeTrue(ci); } }
  static class Apart { @ParameterizedTest(name = "{0} fits") @ValueSource(ints = {1, 2}) void fits(int n) {} }
}`,
  );
  expect(tests).toMatchObject([
    {
      name: "caps",
      className: "shop.CartTest$Full",
      tags: ["TC-1", "US-1", "TC-2"],
      skipped: true,
      skippedIf: ["not assumeTrue(ci)"],
    },
    { name: "fits", tags: [], rowName: "%s fits", assertions: [{ text: "1" }, { text: "2" }] },
  ]);
});

test.each([
  ["src/lib.rs", "tests::adds"],
  ["crates/a/src/cart/mod.rs", "cart::tests::adds"],
  ["src/cart/domain.rs", "cart::domain::tests::adds"],
  ["tests/cart.rs", "tests::adds"],
])("a Rust test in %s is %s", async (path, name) => {
  expect(await read(path, "mod tests { #[tokio::test] #[ignore] async fn adds() {} fn other() {} }")).toMatchObject([
    { name, skipped: true },
  ]);
});
