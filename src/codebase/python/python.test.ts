import { describe, expect, test } from "vitest";
import { indexOf, spell } from "../index.fixture.js";

const shop = {
  "/pyproject.toml": '[project]\nname = "shop"\ndependencies = ["redis>=5", "PyYAML"]\n',
  "shop/__init__.py": "",
  "shop/db/__init__.py": "from .pool import Pool\nfrom .rows import *\n",
  "shop/db/pool.py": "class Pool:\n    def open(self): ...\n",
  "shop/db/rows.py": '__all__ = ["Row"]\nclass Row: ...\nclass Hidden: ...\n',
};
const app = (text, more) => indexOf({ ...shop, "shop/app.py": text, ...more });
const [db, pool] = ["shop/db/__init__.py", "shop/db/pool.py"];

describe("an import", () => {
  test.each([
    ["import shop.db.pool", [pool]],
    ["import shop.db.pool as p\np.Pool()", [pool, `${pool}#Pool`]],
    ["import shop.db.pool\nshop.db.pool.Pool.open", [pool, `${pool}#Pool.open`]],
    ["from shop.db import pool", [pool]],
    ["from .db.pool import Pool as P", [`${pool}#Pool`]],
    ["from . import db", [db]],
    ["from shop.db import Pool", [`${db} > ${pool}#Pool`]],
    ["from shop.db import Row", [`${db} > shop/db/rows.py#Row`]],
    ["from shop.db.rows import *\nRow(), Hidden()", ["shop/db/rows.py", "shop/db/rows.py#Row"]],
    ["class A:\n  def f(self):\n    if x:\n      from shop.db.pool import Pool", [`${pool}#Pool`]],
    [
      "import importlib\nimportlib.import_module('shop.db.pool')",
      ["package importlib", "package importlib#import_module", pool],
    ],
    [
      "from importlib import import_module as load\nload('.pool', 'shop.db')",
      ["package importlib#import_module", pool],
    ],
    ["from sqlalchemy.orm import Session", ["package sqlalchemy.orm#Session"]],
    ["# import shop.db\n'''import shop.db'''", []],
  ])("%s", async (text, expected) => {
    const index = await app(text);
    expect(index.dependencies("shop/app.py")).toEqual(expected);
    expect(index.blindSpots("shop/app.py")).toEqual([]);
  });

  test("finds namespace packages, and takes no neighbour for a library of its name", async () => {
    const index = await indexOf({
      "/pyproject.toml": shop["/pyproject.toml"],
      "acme/core/money.py": "class Money: ...",
      "acme/io/json.py": "",
      "acme/io/celery.py": "",
      "acme/io/cache.py": "import json, celery\nfrom acme.core.money import Money\nfrom ..core import money",
    });
    expect(index.dependencies("acme/io/cache.py")).toEqual([
      "acme/core/money.py",
      "acme/core/money.py#Money",
      "package celery",
      "package json",
    ]);
  });

  test("starts above a codebase that is itself a package", async () => {
    const files = { ...shop, "shop/app.py": "from shop.db import pool" };
    expect((await indexOf(files, { folder: "src/shop" })).dependencies("app.py")).toEqual(["db/pool.py"]);
  });

  test("prefers its own project's package, and finds another project's", async () => {
    const index = await indexOf({
      "a/pyproject.toml": "",
      "a/app/__init__.py": "import app.x, common",
      "a/app/x.py": "",
      "b/pyproject.toml": "",
      "b/app/x.py": "",
      "b/common/__init__.py": "",
    });
    expect(index.dependencies("a/app/__init__.py")).toEqual(["a/app/x.py", "b/common/__init__.py"]);
  });

  test("ends among modules that import each other", async () => {
    const index = await indexOf({
      "a.py": "from b import *\nfrom b import x\ny",
      "b.py": "from a import *\nfrom a import x",
    });
    expect(index.dependencies("a.py")).toContain("b.py");
  });

  test("under TYPE_CHECKING is for types only, and its else is not", async () => {
    const index = await app(
      "if t.TYPE_CHECKING:\n  from shop.db.pool import Pool\nelse:\n  import os\ndef f(p: 'list[Pool]'): ...",
    );
    expect(index.references("shop/app.py")).toEqual([`${pool}#Pool`]);
    expect(index.atRunTime("shop/app.py")).toEqual(["package os"]);
  });
});

test.each([
  ["def f(Pool): Pool()", false],
  ["def f():\n  Pool()\n  Pool = 1", false],
  ["[Pool for Pool in x]", false],
  ["lambda Pool: Pool", false],
  ["def f():\n  with x as (a, Pool): Pool", false],
  ["def f[Pool](a: Pool): ...", false],
  ["def f(x):\n  match x:\n    case [Pool]: Pool", false],
  ["f(Pool=1); x.Pool; 'Pool'", false],
  ["x: Literal['Pool']", false],
  ["def f(Pool=Pool): ...", true],
  ["[Pool for Pool in Pool]", true],
  ["class A:\n  Pool = 1\n  def f(self): Pool", true],
  ["class A:\n  Pool: Pool = None", true],
  ["def f():\n  global Pool\n  Pool = Pool()", true],
  ["match x:\n  case Pool(): ...", true],
  ["f'{Pool}'", true],
])("%j names the import: %s", async (text, counts) => {
  const index = await app(`from shop.db.pool import Pool\n${text}`);
  expect(index.references("shop/app.py")).toEqual(counts ? [`${pool}#Pool`] : []);
});

test("a class has its bases, decorators and members, and owns its methods' code", async () => {
  const index = await app(`from shop import db
@attr.s(frozen=True)
class Cache(db.Pool, Generic[T], metaclass=Meta):
    size = 1
    def fill(self, pool: db.Pool):
        self.rows = pool.open()
`);
  const [cache] = index.symbols("shop/app.py");
  expect(cache).toMatchObject({ name: "Cache", kind: "class", line: 3, endLine: 6, decorators: ["attr.s"] });
  expect(cache.supertypes.map(spell)).toEqual([`${pool}#Pool`, "global Generic"]);
  expect(cache.members.map(({ name }) => name)).toEqual(["size", "fill", "rows"]);
  expect(index.memberUses("shop/app.py", "open")).toMatchObject([
    { line: 6, owner: { symbol: "Cache", member: "fill" } },
  ]);
});

test.each([
  ["from .gone import x", "unresolved-import"],
  ["import shop.gone", "unresolved-import"],
  ["from shop import gone", "unresolved-import"],
  ["import importlib\nimportlib.import_module(f'shop.{x}')", "computed-import"],
  ["def f(:", "syntax-error"],
  ["try:\n  from . import gone\nexcept ImportError: pass", undefined],
  ["from . import fast", undefined],
  ["plugins.import_module(x)", undefined],
  ["class Box[T = int]: ...", undefined],
  ["def f():\n    return (a.\n  b)", undefined],
])("the blind spot of %j is %s", async (text, kind) => {
  const index = await app(text, { "shop/fast.pyx": "" });
  expect(index.blindSpots("shop/app.py")[0]?.kind).toBe(kind);
});

test("a package that imports a missing part of itself has a blind spot", async () => {
  const index = await indexOf({ "p/__init__.py": "from . import here, gone", "p/here.py": "" });
  expect(index.blindSpots("p/__init__.py")).toMatchObject([{ kind: "unresolved-import", detail: ".gone" }]);
});

test("tests and installed packages are left out", async () => {
  const names = [
    "a.py",
    "test_a.py",
    "conftest.py",
    "tests/b.py",
    "env/pyvenv.cfg",
    "env/bin/c.py",
    "env/lib/site-packages/d.py",
  ];
  expect((await indexOf(Object.fromEntries(names.map((name) => [name, ""])))).paths).toEqual(["a.py"]);
});

test("the manifest tells declared packages from others and from the standard library", async () => {
  const { index } = await app("");
  const { about } = index.dependenciesOf(index.files[0]);
  expect(["yaml", "redis.asyncio", "flask"].map((name) => about(name).declaredAs)).toEqual([
    ["production"],
    ["production"],
    [],
  ]);
  expect(about("os.path").isBuiltIn).toBe(true);
});
