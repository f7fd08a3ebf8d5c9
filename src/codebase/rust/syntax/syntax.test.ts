import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sourceText } from "../../summaries.js";
import { summariser } from "./summarise.js";

const summarise = await summariser();
const summaryOf = (source) => summarise({ path: "a.rs", text: sourceText(Buffer.from(source)), includeTests: false });
const paths = (source) => summaryOf(source).references.map(({ path }) => path);

describe("valid Rust is no syntax error, and hides nothing after it", () => {
  test.each(
    Object.entries({
      "a variable called raw": "fn f(raw: u8) { g(&raw); g(&raw[1..]); g(&raw.x); g(&raw::Kind); g(1 & raw); }",
      "raw borrows": "fn f(mut x: u8) { let _ = (&raw const x, &raw mut x); }",
      "other contextual words as names":
        "fn f(default: u8, union: u8, safe: u8, auto: u8, gen: u8) { union(default); }",
      "a union": "union U { a: u8 }",
      "try! of the 2015 edition": "fn f() { let x = try!(g()); try::h(); }",
      "a cast before <=": "fn f() { if a as u64 <= b as Wide && c as Wide <= 1 { d <<= 1; } }",
      "an inclusive range without a start": "fn f() { g(|end| ..=end); match x { ..=4 | 5..=9 => {} } }",
      "a unit struct with a where clause": "struct A where u8: Send; struct B where u8: Send {}",
      "any token in a macro": "macro_rules! m { ([$]) => { $crate::a }; (~) => {}; } fn f() { m![~]; }",
      "attributes in patterns and tuples": "fn f() { let P { #[cfg(a)] x, .. } = (1, #[cfg(b)] 2); }",
      "the 2024 edition": `#[unsafe(no_mangle)] fn f<T>(g: impl AsyncFn()) -> impl Sized + use<T> { async || 1; }
      unsafe extern "C" { pub safe fn a(); pub unsafe fn b(x: u8, ...); pub safe static C: u8; unsafe static D: u8; }`,
      "let chains and let else": "fn f() { let Some(a) = b else { return }; if let Some(c) = a && c > 1 {} }",
      "function pointers": "type F = for<'a> unsafe extern \"C\" fn(name: &'a u8) -> !;",
      "literals of every form": String.raw`fn f<'a>() { ('\'', '"', b'\\', '🔀', '\u{1F500}', 1.5e-3, 1., 0xFFu8, t.0.1,
      "a\"b", r#"a"b"#, br##"a"#b"##, c"x", cr"\"); 'outer: loop { break 'outer; } }`,
      "constant generic arguments": "type A = B<-1, 'x', { N + 1 }>;",
      "empty bounds": "fn f<T:>() where T:, {} trait A: {}",
      "bounds on associated types": "trait A { type B<'a>: Iterator<Item: Copy> + 'a where Self: 'a;  }",
      "a lifetime first in a trait object": "type A = Box<dyn 'static + Send>;",
      "bounds on types without a name": "fn f() where (): Mark, u8: Mark, fn(u8): Copy, dyn A: B {}",
      "a plus after the last bound": "fn f<T: Copy +, U: 'static +>(_: impl A +) where T: Send + { a + { 1 }; }",
      "a turbofish in a type": "fn f(a: Map::<u8, Vec::<u8>>) -> Vec::<u8> { a.g::<u8>(); None::<u8> } type E = A<>;",
      "numbered fields": "fn f() { let Pair { 1: b, .. } = Pair { 0: 1, 1: 2 }; }",
      "destructuring assignment": "fn f() { S { a, .. } = s; S { a: _, b } = s; (S { .. }, [c, ..]) = t; }",
      "a macro named as a type": 'fn f() { str!["a"]; }',
      "an underscore in an escape": String.raw`const A: &str = "\u{1_F600}";`,
      "an inner attribute in a match": "fn f() { match a { #![allow(x)] } }",
      "raw and foreign names": "fn r#match(größe: u8, 名前: u8) {}",
      "a shebang and nested comments": "#!/usr/bin/env cargo\n/* a /* b */ c */",
    }),
  )("%s", (_, source) => {
    const { syntaxError, references } = summaryOf(`${source}\nfn last() { crate::after(); }`);
    expect(syntaxError).toBeUndefined();
    expect(references.at(-1).path).toBe("crate::after");
  });

  test.each([
    ["fn f() where (): db::Mark {}", ["db::Mark"]],
    ["fn f<T: db::A +>() -> db::B::<db::C> {}", ["db::A", "db::B", "db::C"]],
    ["struct A where db::B: db::C;", ["db::B", "db::C"]],
    ["fn f() { let db::Pair { 1: b } = db::g(); db::S { a, .. } = b; }", ["db::Pair", "db::g", "db::S", "a"]],
  ])("and no path is lost or moved in %s", (source, expected) => {
    const found = summaryOf(source).references.map(({ path, column }) => source.substr(column - 1, path.length));
    expect([paths(source), found]).toEqual([expected, expected]);
  });

  test("and a real error beside it is the one that is reported", () => {
    expect(summaryOf("fn f<T: Copy +>() {}\nfn g() { let x = ; }").syntaxError).toMatchObject({ line: 2 });
  });

  test("a path beside &raw is still seen", () => {
    expect(paths("fn f(raw: u8) { db::decode(&raw, db::Mode::Fast, &raw::Kind); }")).toEqual([
      "db::decode",
      "db::Mode::Fast",
      "raw::Kind",
    ]);
  });
});

describe("a syntax error", () => {
  test.each([
    ["fn f() {\n  let x = ;\n}", '2:9 unexpected "="'],
    ["struct A { a: u8 }\nconst B: u8 = 1\nfn f() {}", '2:16 expected ";"'],
    ["fn f() {\n  g();\n", '1:8 this "{" is never closed'],
    ["fn f() { m!(a]; }", '1:14 unexpected "]"'],
    ['fn f() { "open }', "1:10 this string is never closed"],
    ["/* a /* b */", '1:13 expected "*/"'],
  ])("in %j is placed and named", (source, expected) => {
    const { line, column, detail } = summaryOf(source).syntaxError;
    expect(`${line}:${column} ${detail}`).toBe(expected);
  });

  test("hides no path around it", () => {
    expect(paths("fn f() { a::b(); let = = c::D; } fn g() { e::f() }")).toEqual(["a::b", "c::D", "e::f"]);
  });

  test("of any kind is survived", () => {
    const pieces =
      `fn struct enum impl for trait mod use pub extern crate macro_rules let if else match where self Self a
      B :: : ; , . < > ( ) [ ] { } # ! $ | => = * " ' r#" /* cfg test derive cfg_attr`.split(/\s+/);
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }), (chosen) => {
        const { scopes, references, imports, items } = summaryOf(chosen.join(" "));
        expect([...references, ...imports, ...items].every(({ scope }) => scope in scopes)).toBe(true);
      }),
      { seed: 10, numRuns: 400 },
    );
  });
});

test("lines are counted through strings, comments and every kind of line end", () => {
  const [reference] = summaryOf('const A: &str = "a\r\nb\\\n";\r/*\n*/\r\n\tfn f() { "🔀"; a::b() }').references;
  expect(reference).toMatchObject({ line: 6, column: 17 });
});

test("nesting of any depth takes no stack", () => {
  const depth = 5000;
  expect(paths(`fn f() { ${"(".repeat(depth)}a::b${")".repeat(depth)} }`)).toEqual(["a::b"]);
  expect(paths(`fn f() { ${"m!(|x| ".repeat(depth)}a::b${")".repeat(depth)} }`).at(-1)).toBe("a::b");
});
