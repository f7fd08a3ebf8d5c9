import { describe, expect, test } from "vitest";
import { example, sandbox, savedForms } from "../support/sandbox.js";

const teller = "src/services/teller.rs";
const breakBoundary = (project) => project.edit(teller, "pub struct", "use crate::storage::MemoryStore;\npub struct");
const report = ({ stdout }) => JSON.parse(stdout);
const places = (run) => [
  ...new Set(report(run).violations.map(({ file, line, column }) => `${file}:${line}:${column}`)),
];

describe("the ledger example", () => {
  test("keeps its rules, with no Rust toolchain in reach", () => {
    const project = example("ledger");
    project.env.PATH = "";
    const run = project.intent("check", "--json");
    expect(run.status).toBe(0);
    expect(report(run).summary).toMatchObject({ files: 11, violations: 0 });
  });

  test("shows where a boundary is crossed, and why it is there", () => {
    const { status, stdout } = breakBoundary(example("ledger")).intent("check");
    expect(status).toBe(1);
    expect(stdout).toContain(`${teller}:3:21`);
    expect(stdout).toContain("src/storage/mod.rs:4");
    expect(stdout).toContain("Only storage should notice.");
  });

  test("has its unit tests examined only with --include-tests", () => {
    expect(places(example("ledger").intent("check", "--json", "--include-tests"))).toContain(`${teller}:31:25`);
  });

  test("can carry a known violation in a baseline, while lines move", () => {
    const project = breakBoundary(example("ledger"));
    expect(project.intent("check", "--update-baseline").status).toBe(0);
    expect(project.edit(teller, "use", "\n\nuse").intent("check").status).toBe(0);
    expect(project.edit(teller, "pub struct", "use std::fs;\npub struct").intent("check").status).toBe(1);
  });

  test.each(Object.keys(savedForms("")))("gives the same answer when saved as %s", (form) => {
    const project = breakBoundary(example("ledger"));
    for (const path of [teller, "Cargo.toml", "src/lib.rs"])
      project.write({ [path]: savedForms(project.read(path))[form] });
    expect(places(project.intent("check", "--json"))).toEqual([`${teller}:3:21`]);
  });

  test.each([
    ["Teller.journal", 0],
    ["Teller.transfer", 0],
    ["Teller.refund", 1],
  ])("as the target of apply, %s exits with %i", (target, status) => {
    const project = example("ledger");
    project.write({ "intent/limit.intent": `concern Limit { apply Bulkhead(limit: 2) to ${target} }` });
    expect(project.intent("check").status).toBe(status);
  });
});

const forbidding = (rule) => ({ "intent/a.intent": `concern A { constraint c { ${rule} } }` });

test("the cache follows an edit to another file, and to the manifest", () => {
  const project = sandbox({
    ...forbidding('app must_not depend_on package "sqlx"'),
    "Cargo.toml": '[package]\nname = "a"\n[dependencies]\ndb = { package = "redis" }',
    "src/lib.rs": "mod app; pub struct Pool;",
    "src/app.rs": "use crate::Pool;",
  });
  expect(project.intent("check").status).toBe(0);
  expect(project.exists(".loom/cache/codebase")).toBe(true);
  expect(project.edit("src/lib.rs", "struct Pool", "use db::Pool").intent("check").status).toBe(0);
  expect(places(project.edit("Cargo.toml", "redis", "sqlx").intent("check", "--json"))).toEqual(["src/app.rs:1:12"]);
});

describe("a crate of a workspace", () => {
  const workspace = {
    "Cargo.toml": '[workspace]\nmembers = ["crates/*"]',
    "crates/core/Cargo.toml": '[package]\nname = "shop-core"\n[dependencies]\nshop-db = { path = "../db" }',
    "crates/core/src/lib.rs": "mod orders;",
    "crates/core/src/orders.rs": "use shop_db::Pool;",
    "crates/db/Cargo.toml": '[package]\nname = "shop-db"',
    "crates/db/src/lib.rs": "mod pg; pub use pg::PgPool as Pool;",
    "crates/db/src/pg.rs": "pub struct PgPool;",
  };

  test.each([
    ["crates", "core must_not depend_on db.src.pg"],
    ["crates", 'core must_not depend_on package "shop-db"'],
    ["crates/core/src", 'orders must_not depend_on package "shop-db"'],
    ["crates/core/src", "orders must_not depend_on PgPool"],
  ])("in the codebase %s breaks %s", (codebase, rule) => {
    const run = sandbox({ ...workspace, ...forbidding(rule) }).intent(
      "check",
      "intent/",
      "--codebase",
      codebase,
      "--json",
    );
    expect(places(run)).toEqual(["crates/core/src/orders.rs:1:14"]);
  });
});

test("one rule covers both languages of a codebase", () => {
  const project = sandbox({
    ...forbidding("ui must_not depend_on db"),
    "src/lib.rs": "mod ui; mod db;",
    "src/ui/mod.rs": "use crate::db::Pool;",
    "src/ui/page.ts": 'import { pool } from "../db/pool.js";',
    "src/db/mod.rs": "pub struct Pool;",
    "src/db/pool.ts": "export const pool = 1;",
  });
  expect(places(project.intent("check", "--json"))).toEqual(["src/ui/mod.rs:1:16", "src/ui/page.ts:1:10"]);
});

test.each([
  ["fn f() { let x = 1 }", "unparsable-source"],
  ["use crate::db::Gone;", "unresolved-import"],
  ["mod gone;", "unresolved-import"],
])("%s fails the check as %s, unless that is allowed", (app, code) => {
  const project = sandbox({
    ...forbidding("app must_not depend_on db"),
    "src/lib.rs": "mod app; mod db;",
    "src/db.rs": "",
    "src/app.rs": app,
  });
  const { status, stdout, stderr } = project.intent("check");
  expect(status).toBe(1);
  expect(stdout + stderr).toContain(code);
  expect(project.intent("check", "--allow-unresolved").status).toBe(0);
});

test("a broken Cargo.toml is refused at its line", () => {
  const project = sandbox({
    ...forbidding("lib must_be acyclic"),
    "Cargo.toml": '[package]\nname = "a',
    "src/lib.rs": "",
  });
  const { status, stderr } = project.intent("check");
  expect(status).toBe(2);
  expect(stderr).toMatch(/Cargo\.toml:2:\d+.*not valid TOML/s);
});
