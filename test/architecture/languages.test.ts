import { describe, expect, test } from "vitest";
import { chainOf, check, checkRule, messages, places, project } from "./project.js";

/** In each language: `app` uses `db`, which uses a driver, and `Memory` is no `Store`. */
const languages = {
  Python: {
    driver: "psycopg",
    user: "app/cart.py:1",
    files: {
      "app/cart.py": "from db.pool import Pool\ndef total(pool: Pool): pool.open()",
      "db/pool.py":
        "import psycopg.rows\nclass Store: ...\nclass Pool(Store):\n  def open(self): ...\nclass Memory: ...",
    },
  },
  Go: {
    driver: "github.com/lib/pq",
    user: "app/cart.go:2",
    files: {
      "go.mod": "module shop",
      "app/cart.go": 'package app\nimport "shop/db"\nfunc total(pool db.Pool) { pool.open() }\n',
      "db/pool.go":
        "package db\ntype Store interface{ open() }\ntype Pool int\nfunc (Pool) open() {}\ntype Memory int\n",
      "db/driver.go": 'package db\nimport _ "github.com/lib/pq/oid"\n',
    },
  },
  Java: {
    driver: "org.postgresql",
    user: "app/Cart.java:2",
    files: {
      "app/Cart.java": "package shop.app;\nimport shop.db.*;\nclass Cart { void total(Pool pool) { pool.open(); } }",
      "db/Pool.java": "package shop.db; class Pool implements Store { org.postgresql.ds.Source s; void open() {} }",
      "db/Store.java": "package shop.db; interface Store {} class Memory {}",
    },
  },
};

describe.each(Object.entries(languages))("in %s", (_, { driver, user, files }) => {
  test.each([
    ["app must_not depend_on db", "db must_not depend_on app"],
    [`app must_not depend_on package "${driver}" transitively`, `app must_not depend_on package "${driver}"`],
    ["app must_not reference Pool.open", "app must_not reference Memory"],
    ["db must_only depend_on db", `db must_only depend_on package "${driver}"`],
    ["Memory must_implement Store", "Pool must_implement Store"],
  ])("%s is broken, and %s holds", async (broken, kept) => {
    const report = await check(`constraint broken { ${broken} }\nconstraint kept { ${kept} }`, files);
    expect(report.violations.map(({ constraint }) => constraint)).toEqual(["broken"]);
    expect(report.violations[0].code).not.toBe("empty-selector");
    expect(report.blindSpots).toEqual([]);
  });

  test("a violation is at the import", async () => {
    expect(places(await checkRule("app must_not depend_on db", files))).toEqual([`${user} forbidden-dependency`]);
  });
});

test("a model can name a symbol or a member in each language", async () => {
  const files = Object.assign({}, ...Object.values(languages).map((each) => each.files));
  const shop = project("", { ...files, "twice.py": "LIMIT = 1\nif fast:\n  LIMIT = 2" });
  const validate = (...names) => {
    const covers = names.map((name) => `code "src/${name}"`).join(", ");
    shop.write({
      "model.ddd": `requirement R { type: UserStory title: "R" }\ntestCase T verifies R { covers [${covers}] }`,
    });
    return shop.ddd("validate");
  };
  const named = ["db/pool.py#Pool.open", "db/pool.go#Pool.open", "db/Pool.java#Pool.open", "twice.py#LIMIT"];
  expect((await validate(...named)).stdout).toContain("is consistent");
  expect((await validate("db/pool.go#Pool.shut")).stderr).toContain("shut");
});

test("a chain goes through every file of a Go package", async () => {
  const report = await checkRule('app must_not depend_on package "github.com/lib/pq" transitively', languages.Go.files);
  expect(chainOf(report.violations[0])).toEqual(["db/driver.go:2"]);
});

test("a Java package is a module by its own name too, with the types that the build generates", async () => {
  const files = { ...languages.Java.files, "app/Query.java": "package shop.app; import shop.db.QPool;" };
  const report = await checkRule("shop.app must_not depend_on shop.db transitively", files);
  expect(places(report)).toEqual(["app/Cart.java:2 forbidden-dependency", "app/Query.java:1 forbidden-dependency"]);
});

test("dots lead into a Python package, and not into one from npm", async () => {
  const files = { "a.py": "from lodash import debounce", "b.ts": 'import "lodash.debounce";' };
  expect(places(await checkRule('"**" must_not depend_on package "lodash"', files))).toEqual([
    "a.py:1 forbidden-dependency",
  ]);
  expect((await checkRule('"**" must_not depend_on package "lodash.debounce"', files)).violations).toHaveLength(2);
});

test("one codebase holds all five languages, and the cache changes nothing", async () => {
  const others = {
    "app/a.ts": 'import "../db/b";',
    "db/b.ts": "",
    "app.rs": "use crate::db;",
    "db.rs": "",
    "lib.rs": "mod app; mod db;",
  };
  const files = Object.assign(others, ...Object.values(languages).map((each) => each.files));
  const shop = project("constraint k { app must_not depend_on db }", files);
  const [cold, cached] = [await shop.intent("check", "--json"), await shop.intent("check", "--json")];
  expect(
    JSON.parse(cold.stdout)
      .violations.map(({ file }) => file.replace(/.*\./, ""))
      .sort(),
  ).toEqual(["go", "java", "py", "rs", "ts"]);
  expect(cached.stdout).toBe(cold.stdout);
});

describe("source that is not read", () => {
  const files = {
    "app/a.ts": "export class ACart {}",
    "db/b.ts": "",
    "app/Cart.kt": "",
    "app/Till.kt": "",
    "other/c.rb": "",
  };
  const rule = "app must_not depend_on db";

  test.each([rule, "db must_not depend_on app", "*Cart must_not depend_on db", '"app/**" must_be acyclic'])(
    "fails %s, and is named",
    async (each) => {
      const report = await checkRule(each, files);
      expect(report).toMatchObject({ ok: false, concerns: [{ status: "incomplete" }] });
      expect(messages({ violations: report.blindSpots })).toEqual([
        "Kotlin is not read, so no rule can vouch for src/app/Cart.kt, src/app/Till.kt.",
      ]);
    },
  );

  test("fails a rule whose optional folder holds nothing else", async () => {
    expect((await checkRule("optional other must_not depend_on db", files)).blindSpots).toMatchObject([
      { code: "unread-source", files: ["src/other/c.rb"] },
    ]);
  });

  test("passes by its own opt-out only, which is then named", async () => {
    expect((await checkRule(rule, files, { allowUnresolved: true })).ok).toBe(false);
    const shop = project(`constraint k { ${rule} }`, files);
    expect((await shop.intent("check", "--allow-unread")).stderr).toContain("--allow-unread lets pass");
    shop.write({ "verification.config.json": { gate: { allowUnread: true } } });
    expect(JSON.parse((await shop.intent("check", "--json")).stdout)).toMatchObject({ ok: true, blindSpots: [] });
  });

  test("is not what rules could not mean", async () => {
    const innocent = ["a.css", "q.sql", "run.sh", "build.gradle.kts", "Api.g.cs", "vendor/x.rb", "CartTest.kt"];
    const report = await checkRule('[app except "app/native"] must_not depend_on db', {
      ...Object.fromEntries(innocent.map((name) => [`app/${name}`, ""])),
      "app/Stub.kt": "// Generated by the protocol buffer compiler. DO NOT EDIT!",
      "app/glow.fs": "#version 300 es",
      "app/native/addon.cc": "",
      "app/native/index.ts": "",
      "app/a.ts": "",
      "db/b.ts": "",
    });
    expect(report).toMatchObject({ ok: true, optOuts: [] });
  });
});
