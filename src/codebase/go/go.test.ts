import { describe, expect, test } from "vitest";
import { indexOf, spell } from "../index.fixture.js";

const shop = {
  "go.mod": "module example.com/shop // ours\n\nrequire (\n\texample.com/shop/sdk v1.0.0\n)\n",
  "db/pool.go": "package store\ntype Pool struct{}\n",
  "db/open.go": "package store\nfunc Open() {}\nfunc (p *Pool) Close() error { return nil }\n",
  "db/gen.go": "//go:build ignore\npackage main\nfunc Open() {}\n",
};
const app = (text, more) => indexOf({ ...shop, "app/a.go": `package app\n${text}\n`, ...more });
const db = '"example.com/shop/db"';

describe("an import", () => {
  test.each([
    [`import ${db}\nvar p store.Pool`, ["db/pool.go#Pool"]],
    [`import s ${db}\nfunc f() { s.Open() }`, ["db/open.go#Open"]],
    [`import . ${db}\nfunc f() { Open() }`, ["db/open.go#Open"]],
    [`import _ ${db}`, ["db/open.go", "db/pool.go"]],
    ['import "gopkg.in/yaml.v3"\nvar n yaml.Node', ["package gopkg.in/yaml.v3", "package gopkg.in/yaml.v3#Node"]],
    ['import _ "example.com/shop/sdk/v"', ["package example.com/shop/sdk/v"]],
    [`// import ${db}\nvar s = \`store.Pool\``, []],
  ])("%s", async (text, expected) => {
    const index = await app(text);
    expect(index.dependencies("app/a.go")).toEqual(expected);
    expect(index.blindSpots("app/a.go")).toEqual([]);
  });

  test.each([
    [{ "/go.work": "use (\n ./src\n ./lib\n)" }],
    [{ "go.mod": "module example.com/shop\nreplace example.com/lib v1.0.0 => ../lib" }],
  ])("follows %j out of the codebase", async (files) => {
    const lib = { "/lib/go.mod": 'module "example.com/lib"', "/lib/x/x.go": "package x\nconst X = 1\n" };
    const index = await app('import "example.com/lib/x"\nvar _ = x.X', { ...lib, ...files });
    expect(index.dependencies("app/a.go")).toEqual(["../lib/x/x.go#X"]);
  });

  test("of a package that is missing, or that only a go.mod could place, is a blind spot", async () => {
    const lost = [{ kind: "unresolved-import", line: 2 }];
    expect((await app('import "example.com/shop/gone"')).blindSpots("app/a.go")).toMatchObject(lost);
    const loose = await indexOf({ "db/a.go": "package db\n", "a.go": `package a\nimport ${db}\nimport "os"\n` });
    expect(loose.blindSpots("a.go")).toMatchObject(lost);
    expect((await app('import "shop/db"', { "go.mod": "" })).blindSpots("app/a.go")).toMatchObject(lost);
  });
});

test.each([
  ["func f(store T) { store.Open() }", false],
  ["func f() { store := g(); store.Open() }", false],
  ["func f() { for _, store := range x { store.Open() } }", false],
  ["func f() { switch store := x.(type) { case T: store.Open() } }", false],
  ["func f() { store := store.Open() }", true],
  ["func f() { if store := g(); x {}; store.Open() }", true],
  ["func f(store int, p store.Open) {}", true],
])("%s names the package: %s", async (text, counts) => {
  expect((await app(`import ${db}\n${text}`)).references("app/a.go")).toEqual(counts ? ["db/open.go#Open"] : []);
});

test("a name in the same package leads to its file for every build tag, but a field's name does not", async () => {
  const index = await app("var t = T{Size: limit}", {
    "app/linux.go": "//go:build linux\npackage app\nconst limit = 1\n",
    "app/other.go": "//go:build !linux\npackage app\nconst limit = 2\nvar ( Size = 1 )\n",
  });
  expect(index.references("app/a.go")).toEqual(["app/linux.go#limit", "app/other.go#limit"]);
  expect(index.blindSpots("app/other.go")).toEqual([]);
});

test("a type has the methods of its package's other files", async () => {
  const index = await app(`import ${db}\nfunc f(p *store.Pool) { p.Close() }`);
  expect(index.symbols("db/pool.go")).toMatchObject([{ members: [{ name: "Close" }], continuedIn: ["db/open.go"] }]);
  expect(index.memberUses("app/a.go", "Close").map(({ target }) => spell(target))).toEqual(["db/pool.go#Pool.Close"]);
});

test.each([
  ["func (T) Save(c ctx.Context, a, b []uint8) (err error)\nfunc (*T) Close() error", true],
  ["type B = []byte\nfunc (T) Save(ctx.Context, B, B) error\nfunc (T) Close() error", true],
  ["func (T) Save(c ctx.Context, a, b []byte) error", false],
  ["func (T) Save(c ctx.Context, a []byte) error\nfunc (T) Close() error", false],
  ["type Context int\nfunc (T) Save(c Context, a, b []byte) error\nfunc (T) Close() error", false],
])("%j implements the interface: %s", async (methods, holds) => {
  const index = await app(`import ctx "context"\ntype T struct{}\n${methods}`, {
    "port/p.go":
      'package port\nimport ("context"; "io")\ntype Saver interface { io.Closer; Save(c context.Context, k []byte, v []byte) error }\n',
  });
  expect(index.symbols("app/a.go")[0].supertypes.map(spell).includes("port/p.go#Saver")).toBe(holds);
});

test("embedding promotes methods, a type parameter fits any type, and a library's interface needs an assertion", async () => {
  const index = await app(`import (${db}; "x.io/lib")
type T struct{ *store.Pool }
type Getter[V any] interface{ Get() V; Close() error }
type Partly interface{ lib.Unknown; Close() error }
func (T) Get() []int
var _ lib.Plugin = (*T)(nil)`);
  expect(index.symbols("app/a.go")[0].supertypes.map(spell).sort()).toEqual([
    "app/a.go#Getter",
    "db/pool.go#Pool",
    "package io#Closer",
    "package x.io/lib#Plugin",
  ]);
});

test("vendor and testdata are never read, and tests only when asked for", async () => {
  const names = ["a.go", "a_test.go", "vendor/v/v.go", "testdata/t.go", "_old/o.go"];
  const files = Object.fromEntries(names.map((name) => [name, "package a\n"]));
  expect((await indexOf(files)).paths).toEqual(["a.go"]);
  expect((await indexOf(files, { includeTests: true })).paths).toEqual(["a.go", "a_test.go"]);
});
