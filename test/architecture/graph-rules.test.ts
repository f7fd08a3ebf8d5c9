import { describe, expect, test } from "vitest";
import { renderCheck } from "../../src/architecture/output/text.js";
import { plain } from "../../src/output/text.js";
import { chainOf, check, checkRule, db, messages, places } from "./project.js";

describe("transitively", () => {
  const rule = "app must_not depend_on db transitively";

  test("shows the shortest chain", async () => {
    const report = await checkRule(rule, {
      ...db,
      "app.ts": 'import { far } from "./far";\nimport { near } from "./near";',
      "far.ts": 'import { near } from "./near";\nexport const far = near;',
      "near.ts": '\n\nimport { a } from "./db/pool";\nexport const near = a;',
    });
    expect(places(report)).toEqual(["app.ts:2 forbidden-dependency"]);
    expect(chainOf(report.violations[0])).toEqual(["near.ts:3", "db/pool.ts:2"]);
  });

  test("accuses the file that leaves the subject, not those that import it", async () => {
    const report = await checkRule(rule, {
      ...db,
      "app/outer.ts": 'import "./inner";',
      "app/inner.ts": 'import "../middle";',
      "middle.ts": 'import "./db/pool";',
    });
    expect(places(report)).toEqual(["app/inner.ts:1 forbidden-dependency"]);
  });

  test.each([
    ['import { ok } from "./lib";', true],
    ['import { own } from "./lib";', true],
    ['import * as lib from "./lib";\nlib.ok;', true],
    ['import { stored } from "./lib";', false],
    ['import "./lib";', false],
    ['import * as lib from "./lib";\nconsole.log(lib);', false],
  ])("through a barrel, %j passes: %s", async (code, passes) => {
    const report = await checkRule(rule, {
      ...db,
      "lib/index.ts":
        'export * from "./ok";\nimport { stored } from "./stored";\nexport { stored };\nexport const own = 1;',
      "lib/ok.ts": "export const ok = 1;",
      "lib/stored.ts": 'import { a } from "../db/pool";\nexport const stored = a;',
      "app.ts": code,
    });
    expect(report.ok).toBe(passes);
  });

  test("a namespace that a barrel only hands on is not picked up", async () => {
    const report = await checkRule('app must_not depend_on [db, package "pg"] transitively', {
      ...db,
      "lib/index.ts": `import * as pool from "../db/pool";
        import * as pg from "pg";
        export { pool, pg };
        export * from "./ok";`,
      "lib/ok.ts": "export const ok = 1;",
      "app.ts": 'import { ok } from "./lib";',
    });
    expect(places(report)).toEqual([]);
  });

  test("a chain that ends in a package shows its one step", async () => {
    const report = await checkRule('app must_not depend_on package "pg" transitively', {
      "app.ts": 'import "./mid";',
      "mid.ts": '\nimport "pg";',
    });
    expect(renderCheck(report, plain)).toContain("→ src/mid.ts:2");
  });

  test("follows a barrel's bare imports, which run whatever is taken from it", async () => {
    const report = await checkRule(rule, {
      ...db,
      "lib/index.ts": 'import "../db/pool";\nexport * from "./ok";',
      "lib/ok.ts": "export const ok = 1;",
      "app.ts": 'import { ok } from "./lib";',
    });
    expect(chainOf(report.violations[0])).toEqual(["lib/index.ts:1", "db/pool.ts:1"]);
  });

  test.each([
    ['import "./db/pool"; export * from "./db/pool";', false],
    ['import "./db/pool"; import { a } from "./db/pool"; export { a };', false],
    ['import { Pool } from "./db/pool"; new Pool();', false],
    ['import { a } from "./db/pool"; function start() { return a; } start();', false],
    ['import { a } from "./db/pool"; export function start() { return a; }', true],
    ['import { a } from "./db/pool"; export default a;', true],
    ['import { a } from "./db/pool"; const b = () => a; export default b;', true],
    ['const { a } = require("./db/pool"); const b = () => a; exports.b = b;', true],
  ])("with %j in a barrel, its other names pass: %s", async (code, passes) => {
    const report = await checkRule(rule, {
      ...db,
      "lib.ts": `${code} export * from "./ok"; export const own = 1;`,
      "ok.ts": "export const ok = 1;",
      "app/passing.ts": 'import { ok } from "../lib";',
    });
    expect(report.ok).toBe(passes);
  });

  test("passing through a Rust module does not pick up its private imports", async () => {
    const report = await checkRule(rule, {
      "lib.rs": "mod app; mod db; mod mid; mod ok;",
      "app.rs": "use crate::mid::fine;",
      "mid.rs": "use crate::db; pub use crate::ok::fine; fn other() { db::open() }",
      "ok.rs": "pub fn fine() {}",
      "db.rs": "pub fn open() {}",
    });
    expect(places(report)).toEqual([]);
  });

  test.each(["app/helper.test.ts", "../outside.ts"])("goes on through %s, which is left out", async (path) => {
    const report = await checkRule(rule, {
      ...db,
      [path]: `import "./gone"; import { a } from "${path.startsWith("app") ? ".." : "./src"}/db/pool"; export const b = a;`,
      "app/x.ts": `import { b } from "../${path}";`,
    });
    expect(places(report)).toEqual(["app/x.ts:1 forbidden-dependency"]);
    expect(report.blindSpots).toEqual([]);
  });

  test("goes on through the script that a declaration file describes", async () => {
    const report = await checkRule(rule, {
      ...db,
      "app.js": 'require("./mid").read();',
      "mid.js": 'const { a } = require("./db/pool");\nexports.read = () => a;',
      "mid.d.ts": "export function read(): number;",
    });
    expect(chainOf(report.violations[0])).toEqual(["mid.js:1", "db/pool.ts:2"]);
  });

  test("follows a symbol through the helpers of its own file, and no further", async () => {
    const report = await checkRule("*Handler must_not depend_on db transitively", {
      ...db,
      "app.ts": `import { a } from "./db/pool";
        const load = () => a, pure = () => 1;
        export const BadHandler = () => load();
        export const GoodHandler = () => pure();`,
    });
    expect(places(report)).toEqual(["app.ts:3 forbidden-dependency"]);
  });

  test("follows a chain through the inline modules of one file", async () => {
    const lib = (body) => ({
      "lib.rs": `mod app { fn f() { crate::mid::g() } }
        mod mid { pub fn g() { ${body} } }
        mod other { fn k() { crate::db::h() } }
        mod db { pub fn h() {} }`,
    });
    expect(places(await checkRule(rule, lib("crate::db::h()")))).toEqual(["lib.rs:1 forbidden-dependency"]);
    expect((await checkRule(rule, lib(""))).ok).toBe(true);
  });

  test("a type-only link breaks the chain under `ignoring types`", async () => {
    const sources = { ...db, "app.ts": 'import "./mid";', "mid.ts": 'import type { Row } from "./db/pool";' };
    expect((await checkRule(rule, sources)).ok).toBe(false);
    expect((await checkRule(`${rule} ignoring types`, sources)).ok).toBe(true);
  });
});

describe("must_be acyclic", () => {
  test("shows one shortest cycle for each tangle", async () => {
    const report = await checkRule("app must_be acyclic", {
      "app/a.ts": 'import "./b";',
      "app/b.ts": 'import "./c";',
      "app/c.ts": 'import "./a";\nimport "./b";',
      "app/x.ts": 'import "./y";\nimport "./a";',
      "app/y.ts": 'import "./x";',
      "app/leads-in.ts": 'import "./a";',
    });
    expect(messages(report)).toEqual([
      "This starts a cycle of 2 files, in a tangle of 3.",
      "This starts a cycle of 2 files.",
    ]);
    expect(chainOf(report.violations[0])).toEqual(["app/c.ts:2", "app/b.ts:1"]);
  });

  test("a sibling imported by name through the barrel makes no cycle", async () => {
    const report = await checkRule("app must_be acyclic", {
      "app/index.ts": 'export * from "./a";\nexport * from "./b";',
      "app/a.ts": 'import { b } from "./index";\nexport const a = b;',
      "app/b.ts": "export const b = 1;",
    });
    expect(report.ok).toBe(true);
  });

  test("a cycle of types passes under `ignoring types`", async () => {
    const sources = {
      "app/a.ts": 'import type { B } from "./b";\nexport class A {}',
      "app/b.ts": 'import { A } from "./a";\nexport class B extends A {}',
    };
    expect((await checkRule("app must_be acyclic", sources)).ok).toBe(false);
    expect((await checkRule("app must_be acyclic ignoring types", sources)).ok).toBe(true);
  });
});

describe("must_be independent", () => {
  const features = {
    "features/index.ts": 'import "./cart/a";\nimport "./pay/a";',
    "features/cart/a.ts": 'import "./b";\nimport "../pay/a";',
    "features/cart/b.ts": "",
    "features/pay/a.ts": "",
  };

  test.each(['"features/*"', '"features/*/**"', "[features.cart, features.pay]"])(
    "%s has two members",
    async (members) => {
      expect(places(await checkRule(`${members} must_be independent`, features))).toEqual([
        "features/cart/a.ts:2 not-independent",
      ]);
    },
  );

  test("a listed scope is one member", async () => {
    const items = "scope shop { [features.cart, features.pay] }\nconstraint k { [shop, admin] must_be independent }";
    const report = await check(items, { ...features, "admin.ts": 'import "./features/pay/a";' });
    expect(messages(report)).toEqual(["This imports src/features/pay/a.ts, but admin must be independent of shop."]);
  });

  test("one member could never fail, so it does not pass", async () => {
    expect(places(await checkRule("features must_be independent", features))).toEqual([
      "intent/c.intent:2 too-few-members",
    ]);
  });
});

test.each(["store", "db transitively"])("a Rust method written apart from its type leads to %s", async (target) => {
  const report = await checkRule(`[saving, adding] must_not depend_on ${target}`, {
    "lib.rs": "mod order; mod store; mod db; mod saving; mod adding;",
    "order.rs": "pub struct Order; pub struct Cart; impl Cart { pub fn save() {} }",
    "store.rs": "impl crate::order::Order { pub fn save() { crate::db::open() } }",
    "db.rs": "pub fn open() {}",
    "saving.rs": "fn f() { crate::order::Order::save() }",
    "adding.rs": "fn f(order: crate::order::Order) { crate::order::Cart::save() }",
  });
  expect(places(report)).toEqual(["saving.rs:1 forbidden-dependency"]);
});
