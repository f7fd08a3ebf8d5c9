import { describe, expect, test } from "vitest";
import { crate, manifest, spell } from "./crate.fixture.js";

const db = `pub struct Pool; impl Pool { pub fn open() {} pub fn query(&self) {} }
  pub enum Mode { Fast, Slow(u8) } pub trait Store {} pub fn connect() {} pub const LIMIT: u8 = 1;`;

const withApp = (app, more = {}, options = {}) =>
  crate({ "src/lib.rs": "mod app; mod db;", "src/db.rs": db, "src/app.rs": app, ...more }, options);

const referencesToDb = async (app) =>
  (await withApp(app))
    .references("app.rs")
    .filter((target) => target.startsWith("db.rs:"))
    .map((target) => target.slice("db.rs:".length));

describe("a reference is found", () => {
  test.each([
    ["in a type", "struct A { pools: Vec<crate::db::Pool> }", ["Pool"]],
    ["in a bound", "fn f<T>() where T: super::db::Store {}", ["Store"]],
    ["in an expression", "fn f() { crate::db::Pool::open(); }", ["Pool.open"]],
    ["in a pattern", "use crate::db; fn f() { match m { db::Mode::Slow(db::LIMIT) => {} } }", ["Mode.Slow", "LIMIT"]],
    ["as a bare constant in a pattern", "use crate::db::LIMIT; fn f() { if let LIMIT = 1 {} }", ["LIMIT"]],
    ["in a macro's arguments", 'fn f() { println!("{}", vec![crate::db::connect()]); }', ["connect"]],
    ["in a macro's own syntax", "use crate::db::*; fn f() { select! { x = connect() => Pool } }", ["connect", "Pool"]],
    ["in a macro's rules", "macro_rules! m { ($Pool:ty) => { $crate::db::Pool::open($Pool) } }", ["Pool.open"]],
    ["by a use in a macro's rules", "macro_rules! m { () => {{ use $crate::db::{connect}; connect() }} }", ["connect"]],
    ["in an attribute", "struct A { #[arg(default = crate::db::LIMIT)] a: u8 }", ["LIMIT"]],
    ["in serde's strings", 'struct A { #[serde(default = "crate::db::connect")] a: u8 }', ["connect"]],
    ["as a type in one", '#[cfg_attr(unix, serde(try_from = "Vec<super::db::Mode>"))] struct A;', ["Mode"]],
    ["through an alias", "use crate::db::{self as d, Pool as P}; fn f(_: P) { d::connect() }", ["Pool", "connect"]],
    ["through a glob of variants", "use crate::db::Mode::*; const A: u8 = Fast;", ["Mode.Fast"]],
    ["through a use later in the block", "fn f() { connect(); use crate::db::connect; }", ["connect"]],
    ["past type arguments", "use crate::db::*; fn f() { Pool::<Mode>::open() }", ["Pool.open", "Mode"]],
    ["in a qualified path", "use crate::db::*; fn f() { <Pool as Store>::connect() }", ["Pool", "Store"]],
    ["in what a variable of its name is set to", "use crate::db::*; fn f() { let connect = connect(); }", ["connect"]],
    ["after a variable's block", "use crate::db::*; fn f() { { let connect = 1; } connect() }", ["connect"]],
    ["in the else of an if let", "use crate::db::*; fn f() { if let connect = 1 {} else { connect() } }", ["connect"]],
    ["in a nested function", "use crate::db::*; fn f(connect: u8) { fn g() { connect() } }", ["connect"]],
    [
      "beside a variable named as its module",
      "use crate::db; fn f(db: db::Pool) { db::connect() }",
      ["Pool", "connect"],
    ],
    ["by a raw name", "fn f() { crate::r#db::r#connect() }", ["connect"]],
  ])("%s", async (_, app, expected) => {
    expect(await referencesToDb(app)).toEqual(expected);
  });
});

describe("no reference is made by", () => {
  test.each([
    ["comments", '// Pool\n/// [`Pool`]\n/* /* */ Pool */ #[doc = "Pool"] fn f() {}'],
    ["strings", 'fn f() { "Pool"; r#"" Pool"#; println!("{LIMIT}"); }'],
    ["serde's other strings", 'struct A { #[serde(rename = "Pool")] #[other(with = "Pool")] a: u8 }'],
    ["a parameter", "fn f(connect: fn()) { connect() }"],
    ["a variable", "fn f() { let (a, A { b: connect, .. }) = x; g(connect); A { connect } }"],
    ["a closure's parameter", "fn f() { g(|connect| connect()); assert!(g(|connect: F| connect())); }"],
    [
      "a loop's or an arm's variable",
      "fn f() { for connect in a { connect } match a { B(connect) if connect => connect } }",
    ],
    ["a variable of if let or while let", "fn f() { while let A(connect) = a && connect { connect } }"],
    ["a variable in a macro's own syntax", "fn f() { matches!(a, Some(connect) if connect > 1); }"],
    ["a macro's named argument", 'fn f() { println!("{connect}", connect = 1); }'],
    ["generic parameters", "impl<A: B<Pool>, Pool, const LIMIT: u8> C<Pool> { fn f(_: Pool::D) { LIMIT } }"],
    ["fields and methods", "struct A { connect: u8 } impl A { fn connect() { a.connect(); A { connect: 1 } } }"],
    ["variants and associated types", "enum A { Pool } trait B { type Mode; } fn f(_: impl B<Mode = u8>) { A::Pool }"],
    ["an item of the module", "struct Pool; fn f(_: Pool) {}"],
    ["an item of the block", "fn f() { connect(); fn connect() {} }"],
    ["an inline module, which inherits no import", "mod inner { fn f(_: Pool) {} }"],
    ["lifetimes and labels", "fn f<'connect>() { 'connect: loop { break 'connect } }"],
    ["a restricted visibility", "pub(in crate::db) fn f() {}"],
  ])("%s", async (_, app) => {
    expect(await referencesToDb(`use crate::db::*;\n${app}`)).toEqual([]);
  });
});

describe("test code", () => {
  test.each([
    "#[cfg(test)] use crate::db::Pool;",
    "#[cfg(test)] mod checks { fn f() { crate::db::connect() } }",
    "mod checks { #![cfg(test)] fn f() { crate::db::connect() } }",
    "#[test] fn f() { crate::db::connect() }",
    '#[tokio::test(flavor = "x")] async fn f() { crate::db::connect() }',
    "#[cfg(all(unix, test))] impl crate::db::Store for u8 {}",
    "struct A { #[cfg(test)] a: Map<u8, crate::db::Pool> }",
    "#[cfg_attr(test, derive(crate::db::Store))] struct A;",
    "fn f() { #[cfg(test)] if a { b } else { crate::db::connect() } }",
    "cfg_if! { if #[cfg(test)] { use crate::db::Pool; } else { } }",
  ])("is left out unless asked for: %s", async (code) => {
    const app = `${code}\nconst AFTER: u8 = crate::db::LIMIT;`;
    const usesOfDb = async (options) =>
      (await withApp(app, {}, options)).uses("app.rs").filter(({ target }) => target.path === "db.rs");
    expect((await usesOfDb({})).map(({ line }) => line)).toEqual([2]);
    expect((await usesOfDb({ includeTests: true })).map(({ line }) => line)).toEqual([1, 2]);
  });

  test.each([
    "#[cfg(not(test))] fn f() { crate::db::connect() }",
    '#[cfg(any(test, feature = "mock"))] fn f() { crate::db::connect() }',
    '#[cfg(feature = "test")] fn f() { crate::db::connect() }',
    "#[cfg_attr(test, inline)] fn f() { crate::db::connect() }",
    "mod tests { fn f() { crate::db::connect() } }",
    "fn f() { #[cfg(test)] { a } crate::db::connect() }",
    "fn f() { match a { #[cfg(test)] 1 => {} _ => crate::db::connect() } }",
  ])("is not: %s", async (app) => {
    expect(await referencesToDb(app)).toEqual(["connect"]);
  });
});

test("a use is type-only when it only names a type, and so is an import that serves nothing else", async () => {
  const { uses } = await withApp("use crate::db::{Pool, Mode, Store};\nfn f(_: Pool, _: Mode) { Mode { } }");
  expect(uses("app.rs").map(({ kind, target, typeOnly }) => `${kind} ${target.symbol} ${typeOnly}`)).toEqual([
    "import Pool true",
    "import Mode false",
    "import Store false",
    "reference Pool true",
    "reference Mode true",
    "reference Mode false",
  ]);
});

test("a use belongs to the item and the member that make it, wherever the type is declared", async () => {
  const { uses, symbol } = await withApp(`use crate::db::*;
    struct A { field: Mode }
    fn f() { struct Local { a: Mode } }
    impl Pool { fn more(_: Mode) {} }
    impl From<Mode> for String {}`);
  const owners = uses("app.rs").filter(({ target }) => target.symbol === "Mode");
  expect(owners.map(({ owner }) => owner)).toEqual([
    { symbol: "A", member: "field" },
    { symbol: "f" },
    { symbol: "Pool", member: "more", declaredIn: { kind: "file", path: "db.rs", symbol: "Pool" } },
    undefined,
  ]);
  expect(symbol("db.rs", "Pool").continuedIn).toEqual(["app.rs"]);
});

test("a member is seen through a value whose type is written down", async () => {
  const { index, file } = await withApp(`use crate::db::Pool;
    fn f<'a>(pool: &'a mut Pool, other: Other) { pool.query(); other.query(); }
    impl Pool { fn again(&self) { self.query() } }
    fn g() { let pool = make(); pool.query() }`);
  const uses = index.memberUsesIn(file("app.rs"), new Set(["query"]));
  expect(uses.map(({ line, target }) => `${line} ${spell(target)}`)).toEqual([
    "2 db.rs:Pool.query",
    "3 db.rs:Pool.query",
  ]);
});

test("the prelude and macros that nothing declares are globals", async () => {
  const app = 'fn f() -> Option<u8> { println!(""); Box::leak(u8::MAX) } struct Vec; type A = Vec;';
  const { uses } = await withApp(app, { "Cargo.toml": manifest("a") });
  expect(uses("app.rs").map(({ target }) => spell(target))).toEqual([
    "global Option",
    "global println",
    "global Box.leak",
    "app.rs:Vec",
  ]);
});

test("serde's `with` uses the functions of the module that it names", async () => {
  const { uses } = await withApp('struct A {\n#[serde(with = "crate::db")] a: u8 }', {
    "src/db.rs": "pub fn deserialize() {}",
  });
  expect(uses("app.rs")).toMatchObject([{ line: 2, column: 17, target: { path: "db.rs", symbol: "deserialize" } }]);
});

describe("#[macro_use] extern crate", () => {
  const using = (crates, app) => withApp(app, { "src/lib.rs": `${crates} mod app;` });
  const two = "#[macro_use] extern crate log; #[macro_use] extern crate lazy_static;";

  test.each([
    ["#[macro_use] extern crate log;", "fn f() { info!(); println!(); }", ["package log::info"]],
    ["#[macro_use] extern crate serde;", "#[derive(Debug, Serialize)] struct A;", ["package serde::Serialize"]],
    ["#[macro_use(warn)] extern crate log;", "fn f() { warn!(); other!(); }", ["package log::warn"]],
    [two, "lazy_static! {}", ["package lazy_static::lazy_static"]],
    [two, "macro_rules! info { () => {} } info!();", ["app.rs:info"]],
    ["extern crate log;", "fn f() { info!(); }", []],
  ])("after %s, %s", async (crates, app, expected) => {
    const { references, blindSpots } = await using(crates, app);
    expect([references("app.rs"), blindSpots]).toEqual([expected, []]);
  });

  test("is a blind spot where the macro may be from either of two", async () => {
    const { references, blindSpots } = await using(two, "info!(); info!();");
    expect([references("app.rs"), blindSpots]).toEqual([[], ["app.rs:1:1 computed-import info"]]);
  });
});
