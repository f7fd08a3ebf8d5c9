import { expect, test } from "vitest";
import { crate, spell } from "./crate.fixture.js";

const symbolsOf = async (source) => {
  const { index, file } = await crate({ "src/lib.rs": source });
  return index
    .symbolsIn(file("lib.rs"))
    .map(({ kind, name, members }) => [kind, name, ...members.map((m) => m.name)].join(" "));
};

test("every kind of item is a symbol, with its fields, variants and methods", async () => {
  expect(
    await symbolsOf(`struct A { a: u8, #[cfg(test)] spy: u8 } impl A { fn b() { struct Local; } const C: u8 = 1; }
      enum E { F { g: u8 } } trait T { type U; fn v(); } type Y = u8; static S: u8 = 1; const _: () = ();
      extern "C" { fn ffi(); } macro_rules! m { () => { struct Unexpanded; } } #[test] fn checks() {}`),
  ).toEqual(["class A a b C", "enum E F", "interface T U v", "type Y", "variable S", "function ffi", "function m"]);
});

test("items that a macro wraps are declared", async () => {
  expect(
    await symbolsOf(`cfg_net! { cfg_unix! { pub struct Socket; } }
      impl Socket { cfg_rt! { fn spawn() {} } }
      cfg_if! { if #[cfg(unix)] { fn unix() {} } else { fn other() {} } }
      thread_local!(static DEPTH: u8 = 0);
      bitflags! { #[derive(Debug)] pub struct Mode: u8 { const READ = 1; } }
      mock! { pub File { pub fn open(); } }
      fn generate() { quote! { struct Quoted; } }`),
  ).toEqual([
    "class Socket spawn",
    "function unix",
    "function other",
    "variable DEPTH",
    "class Mode",
    "function generate",
  ]);
});

const supertypesOf = async (declaration, impls) => {
  const { symbol } = await crate({
    "src/lib.rs": "mod ports; mod pg; mod impls;",
    "src/ports.rs": "pub trait Store<T = ()> {}",
    "src/pg.rs": declaration,
    "src/impls.rs": `use crate::pg::Pg;\n${impls}`,
  });
  return symbol("pg.rs", "Pg").supertypes.map(spell);
};

test.each([
  "impl crate::ports::Store for Pg {}",
  "use crate::ports::Store as Port; impl<T: Send> Port<T> for crate::pg::Pg<T> where T: Sync {}",
  "use super::ports::*; unsafe impl Store for Pg {}",
  "const _: () = { impl crate::ports::Store for Pg {} };",
  "type Alias = Pg; type Again = Alias; impl crate::ports::Store for Again {}",
  "cfg_pg! { impl crate::ports::Store for Pg {} }",
])("a type implements a trait by %s", async (impls) => {
  expect(await supertypesOf("pub struct Pg;", impls)).toEqual(["ports.rs:Store"]);
});

test.each([
  "// impl crate::ports::Store for Pg {}",
  "impl !crate::ports::Store for Pg {}",
  "impl crate::ports::Store for &Pg {}",
  "impl crate::ports::Store for Vec<Pg> {}",
  "type Alias = Vec<Pg>; impl crate::ports::Store for Alias {}",
  "type Alias<Pg> = Pg; impl crate::ports::Store for Alias<u8> {}",
  "type A = B; type B = A; impl crate::ports::Store for A {}",
  "impl<Pg> crate::ports::Store for Pg {}",
  "mod other { struct Pg; impl crate::ports::Store for Pg {} }",
  "#[cfg(test)] impl crate::ports::Store for Pg {}",
  "fn generate() { quote! { impl crate::ports::Store for Pg { fn f() {} } } }",
])("a type implements nothing by %s", async (impls) => {
  expect(await supertypesOf("pub struct Pg;", impls)).toEqual([]);
});

test("a derive implements its trait", async () => {
  const declaration = `use serde::Serialize;
    #[derive(Debug, Serialize, sqlx::FromRow)] #[cfg_attr(unix, derive(Clone))] #[cfg_attr(test, derive(Eq))] pub struct Pg;`;
  expect(await supertypesOf(declaration, "")).toEqual([
    "global Debug",
    "package serde::Serialize",
    "package sqlx::FromRow",
    "global Clone",
  ]);
});

test("a trait extends its supertraits", async () => {
  expect(await supertypesOf("pub trait Pg: crate::ports::Store<u8> + Send + 'static {}", "")).toEqual([
    "ports.rs:Store",
    "global Send",
  ]);
});

test("an alias is what it names", async () => {
  expect(await supertypesOf("pub type Pg = crate::impls::Real;", "pub struct Real;")).toEqual(["impls.rs:Real"]);
});

test("a symbol and its members end where their code does", async () => {
  const { symbol } = await crate({
    "src/lib.rs": "mod far;\nstruct A {\n  a: u8,\n}\nimpl A {\n  fn near() {\n  }\n}",
    "src/far.rs": "impl crate::A { fn far() {} }",
  });
  const lines = ({ name, line, endLine }) => `${name} ${line}-${endLine}`;
  const found = symbol("lib.rs", "A");
  expect([found, ...found.members].map(lines).sort()).toEqual(["A 2-4", "a 3-3", "far 2-4", "near 6-7"]);
});
