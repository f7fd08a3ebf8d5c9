import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { Sandbox, savedForms } from "../../../test/support/sandbox.js";
import { indexOf, inspect, open, spell } from "../index.fixture.js";

const library = {
  "db.ts": `export class Db { static open() {} }
    export interface Row { id: string }
    export const other = 1;
    export default class Pool {}`,
  "ok.ts": "export const ok = 1;",
  "twin.ts": "export class Db {}",
  "barrel.ts": `export * from "./db"; export * from "./ok";`,
  "renamed.ts": `export { Db as Store, default as Main } from "./db"; export { ok } from "./ok";`,
  "nested.ts": `export * as db from "./db"; export * as fine from "./ok";`,
  "relay.ts": `import Anything, { Db } from "./db"; export { Db as Relayed }; export default Anything;`,
  "aliases.ts": `import * as all from "./db"; export import Alias = all.Db;
    export namespace Group { export import Inner = all.Db; export const own = 1; }`,
  "assigned.ts": "class Legacy { static make() {} } export = Legacy;",
  "common.js": `function a() {} module.exports = { a, b() {}, Db: require("./db").Db, ...require("./ok") };`,
  "named.cjs": "exports.x = exports.y = void 0; exports.x = function () {}; module.exports.y = class {};",
  "typed.js": "exports.run = () => {};",
  "typed.d.ts": "export function run(): void; export interface Job {}",
  "whole.js": `module.exports = require("./common");`,
  "packages.ts": `export { Client } from "pg"; export * from "zod"; export { default as Stripe } from "stripe";`,
};

/** Most cases differ in one file, so they share a folder, and the library is parsed once. */
const shared = new Sandbox().write(
  Object.fromEntries(Object.entries(library).map(([path, text]) => [`src/${path}`, text])),
);
afterAll(() => shared.remove("."));
let latest = null;
async function withLibrary(path, code) {
  shared.write({ [`src/${path}`]: code });
  latest = await (latest?.refresh() ?? open(shared));
  onTestFinished(() => void shared.remove(`src/${path}`));
  return inspect(latest.index);
}

const everythingInDb = ["db.ts", "db.ts#Db", "db.ts#Pool", "db.ts#Row", "db.ts#other"];

const cases = {
  "a named import": [`import { Db } from "./db";`, ["db.ts#Db"]],
  "a renamed import": [`import { Db as D } from "./db"; new D();`, ["db.ts#Db"]],
  "a side-effect import": [`import "./db";`, ["db.ts"]],
  "a side-effect import beside a named one": [`import "./db"; import { Db } from "./db";`, ["db.ts", "db.ts#Db"]],
  "an empty import": [`import {} from "./db";`, ["db.ts"]],
  "import type": [`import type { Row } from "./db";`, ["db.ts#Row"]],
  "an inline type import": [`import { type Row } from "./db";`, ["db.ts#Row"]],
  "a default import under any name": [`import Whatever from "./db";`, ["db.ts#Pool"]],
  "export from": [`export { Db } from "./db";`, ["db.ts#Db"]],
  "export *, which leaves out the default": [
    `export * from "./db";`,
    ["db.ts", "db.ts#Db", "db.ts#Row", "db.ts#other"],
  ],
  "export * as": [`export * as db from "./db";`, everythingInDb],
  "a name behind export *": [`import { Db } from "./barrel";`, ["barrel.ts > db.ts#Db"]],
  "the other user of that barrel": [`import { ok } from "./barrel";`, ["barrel.ts > ok.ts#ok"]],
  "a renamed re-export": [`import { Store } from "./renamed";`, ["renamed.ts > db.ts#Db"]],
  "a renamed default": [`import { Main } from "./renamed";`, ["renamed.ts > db.ts#Pool"]],
  "an import that is exported again": [`import { Relayed } from "./relay";`, ["relay.ts > db.ts#Db"]],
  "a default that is exported again": [`import P from "./relay";`, ["relay.ts > db.ts#Pool"]],
  "a member of a namespace import": [`import * as b from "./barrel"; b.ok;`, ["barrel.ts > ok.ts#ok"]],
  "a member in brackets, through a cast": [`import * as d from "./db"; (d as any)["Db"];`, ["db.ts#Db"]],
  "a destructured namespace": [`import * as d from "./db"; const { other: o } = d;`, ["db.ts#other"]],
  "a type in a namespace": [`import * as d from "./db"; let r: d.Row;`, ["db.ts#Row"]],
  "a namespace that is passed around": [`import * as d from "./db"; use(d);`, everythingInDb],
  "a namespace indexed by a variable": [`import * as d from "./db"; d[key];`, everythingInDb],
  "the rest of a namespace": [`import * as d from "./db"; const { ...rest } = d;`, everythingInDb],
  "a member of a re-exported namespace": [`import { db } from "./nested"; db.other;`, ["nested.ts > db.ts#other"]],
  "a namespace in a namespace": [`import * as n from "./nested"; n.fine.ok;`, ["nested.ts > ok.ts#ok"]],
  "a static member": [`import { Db } from "./db"; Db.open();`, ["db.ts#Db", "db.ts#Db.open"]],
  "import() for its effect": [`await import("./db");`, ["db.ts"]],
  "import() that is passed around": [`lazy(() => import("./db"));`, everythingInDb],
  "a destructured import()": ["async function f() { const { Db } = await import(`./db`); }", ["db.ts#Db"]],
  "a member of an awaited import()": [`(await import("./db")).other;`, ["db.ts#other"]],
  "a variable that holds an import()": [`const m = await import("./db"); m.other;`, ["db.ts#other"]],
  "import().then": [`import("./db").then((m) => m.other);`, ["db.ts#other"]],
  "import().then with a pattern": [`import("./db").then(({ default: P }) => new P());`, ["db.ts#Pool"]],
  "an import type": [`let r: import("./db").Row;`, ["db.ts#Row"]],
  "typeof import": [`let m: typeof import("./db");`, everythingInDb],
  require: [`const d = require("./db"); d.other;`, ["db.ts#other"]],
  "a destructured require": [`function f() { const { Db: D } = require("./db"); }`, ["db.ts#Db"]],
  "a created require": [`const require = createRequire(url); require("./db");`, ["db.ts"]],
  "a created require of another name": [`function f() { load("./db"); } const load = createRequire(url);`, ["db.ts"]],
  "a created require that is called at once": [`m.createRequire(url)("./db").other;`, ["db.ts#other"]],
  "a created require that is shadowed": [`const load = createRequire(url); (load) => load("./db");`, []],
  "module.require": [`module.require("./db");`, ["db.ts"]],
  "an exported variable that holds a module": [`export const d = await import("./db");`, everythingInDb],
  "a variable that holds either of two modules": [
    `if (a) { var m = require("./db"); } else { var m = require("./ok"); } m.other;`,
    [...everythingInDb, "ok.ts#other"],
  ],
  "an indexed typeof import": [`let o: typeof import("./db")["other"];`, ["db.ts#other"]],
  "an indexed typeof a namespace": [`import * as d from "./db"; let o: (typeof d)["other"];`, ["db.ts#other"]],
  "an indexed type": [`import type { Row } from "./db"; let id: Row["id"];`, ["db.ts#Row", "db.ts#Row.id"]],
  "Node's triple-slash types": [`/// <reference types="node" />`, ["package @types/node"]],
  "a script behind its declaration file": [`import { run } from "./typed";`, ["typed.d.ts#run", "typed.js#run"]],
  "a type that only the declaration file has": [`import type { Job } from "./typed";`, ["typed.d.ts#Job"]],
  "import = require": [`import d = require("./db"); d.other;`, ["db.ts#other"]],
  "export import": [`import { Alias } from "./aliases";`, ["aliases.ts > db.ts#Db"]],
  "export import in a namespace": [
    `import { Group } from "./aliases"; Group.Inner;`,
    ["aliases.ts > db.ts#Db", "aliases.ts#Group", "aliases.ts#Group.Inner"],
  ],
  "the other user of that namespace": [
    `import { Group } from "./aliases"; Group.own;`,
    ["aliases.ts#Group", "aliases.ts#Group.own"],
  ],
  "export =": [`import L = require("./assigned"); L.make();`, ["assigned.ts#Legacy", "assigned.ts#Legacy.make"]],
  "export = as a default": [`import L from "./assigned";`, ["assigned.ts#Legacy"]],
  "module.exports": [`import { a, b } from "./common";`, ["common.js#a", "common.js#b"]],
  "a barrel of module.exports": [
    `const { Db, ok } = require("./common");`,
    ["common.js > db.ts#Db", "common.js > ok.ts#ok"],
  ],
  "module.exports as a default": [`import c from "./common"; c.a();`, ["common.js#a"]],
  "exports.name": [`import { x, y } from "./named.cjs";`, ["named.cjs#x", "named.cjs#y"]],
  "module.exports = require": [`require("./whole").a();`, ["whole.js > common.js#a"]],
  "a triple-slash path": [`/// <reference path="db.ts" />`, ["db.ts"]],
  "triple-slash types": [`/// <reference types="vite/client" />`, ["package vite/client"]],
  "a module augmentation": [`export {}; declare module "./db" { interface Row { more: 1 } }`, ["db.ts"]],
  "a package's symbol": [`import { Client } from "pg/lib";`, ["package pg/lib#Client"]],
  "a package's default, by its local name": [`import Stripe from "stripe";`, ["package stripe#Stripe"]],
  "a member of a package's default": [
    `import pg from "pg"; new pg.Client();`,
    ["package pg#Client", "package pg#pg", "package pg#pg.Client"],
  ],
  "a package's namespace": [`import * as fs from "fs"; fs.open();`, ["package node:fs", "package node:fs#open"]],
  "a package behind a barrel": [
    `import { Client, Stripe } from "./packages";`,
    ["packages.ts > package pg#Client", "packages.ts > package stripe#Stripe"],
  ],
  "a package behind export *": [`import { z } from "./packages";`, ["packages.ts > package zod#z", "packages.ts#z"]],
  "a same-named symbol elsewhere": [`import { Db } from "./twin"; new Db();`, ["twin.ts#Db"]],
  comments: [`// import { Db } from "./db";\n/** @see {import("./db").Db} require("./db") */ export {};`, []],
  strings: ['export const s = `import { Db } from "./db"` + \'require("./db")\';', []],
  "a shadowed require": [`export function f(require) { require("./db"); }`, []],
  "a method called require": [`loader.require("./db"); loader.import("./db");`, []],
  "a worker's script": [`new Worker(new URL("./db.js", import.meta.url), { type: "module" });`, ["db.ts"]],
  "a worker's script without an extension": [`new SharedWorker(new URL("db", import.meta.url));`, ["db.ts"]],
  "the address of a script": [`fork(new URL("./db.ts", import.meta.url));`, ["db.ts"]],
  "other addresses": [
    `new URL("./db", import.meta.url); new URL("./built.js", import.meta.url); new URL("./db.ts", location.href);`,
    [],
  ],
  "AMD's define": [`define("name", ["exports", "./db", "./ok"], (e, d) => d.other);`, ["db.ts#other", "ok.ts"]],
  "AMD's require": [`require(["./ok"], function ({ ok }) {});`, ["ok.ts#ok"]],
  "the require that AMD hands over": [`define(function (require) { require("./db").other; });`, ["db.ts#other"]],
  "a define that is not AMD's": [`function define() {} define(["./db"], () => {}); a.define(["./db"]);`, []],
  "an in-source test": [`if (import.meta.vitest) { const { Db } = await import("./db"); }`, []],
};

describe("what a file depends on", () => {
  it.each(Object.entries(cases))("is exact for %s", async (_, [code, expected]) => {
    const codebase = await withLibrary("user.ts", code);
    expect(codebase.dependencies("user.ts")).toEqual(expected);
    expect(codebase.blindSpots("user.ts")).toEqual([]);
  });
});

describe("a reference", () => {
  const referencesIn = async (code) =>
    (await withLibrary("user.tsx", `import { Db, other } from "./db";\n${code}`)).references("user.tsx");

  it.each([
    "new Db();",
    "let x: Db;",
    "let x: typeof Db;",
    "class A extends Db {}",
    "class A implements Db {}",
    "interface A extends Db {}",
    "<Db />;",
    "<a b={Db}></a>;",
    "@Db class A {}",
    "class A { constructor(@inject(Db) Db) {} }",
    "const o = { Db };",
    "const o = { [Db]: 1 };",
    "const { a = Db } = o;",
    "const { a } = o as Db;",
    "`${Db}`;",
    "function f(a = Db) { const Db = 1; }",
    "function f(Db: Db) {}",
    "function f<Db>() { return Db; }",
    "{ const Db = 1; } Db;",
    "type T<A> = A extends (infer Db)[] ? 1 : Db;",
    "function f(x): x is Db {}",
    "if (import.meta.vitest) {} else { Db; }",
    "export default Db;",
  ])("is found in %s", async (code) => {
    expect(await referencesIn(code)).toEqual(["db.ts#Db"]);
  });

  it.each([
    "function f(Db) { return Db; }",
    "function f({ a: [Db] }) { return Db; }",
    "function f() { Db; if (x) { var Db; } }",
    "function f() { Db(); function Db() {} }",
    "const f = function Db() { Db(); };",
    "const c = class Db { m(): Db {} };",
    "try {} catch (Db) { Db; }",
    "for (const Db of all) Db;",
    "function f<Db>(x: Db) {}",
    "type T<A> = A extends (x: infer Db) => void ? Db : 1;",
    "type T = { [Db in Keys]: Db };",
    "type T = (Db: 1) => typeof Db;",
    "type T = [Db: string];",
    "namespace N { class Db {} new Db(); }",
    "enum E { Db, B = Db }",
    "o.Db; const p = { Db: 1, other() {} }; const { Db: q } = o;",
    "class A { Db = 1; other() {} }",
    "Db: for (;;) { break Db; }",
    "<other Db='1'>Db</other>;",
    "export { Db };",
  ])("is not found in %s", async (code) => {
    expect(await referencesIn(code)).toEqual([]);
  });

  it("has its place and its owner, however the file was saved", async () => {
    const code = `import { Db } from "./db";\nexport class A {\n\tconstructor(private a: Db, b: Db) {}\n\tm() { Db; }\n}\nDb;\n`;
    for (const text of [code, code.replaceAll("\n", "\r"), ...Object.values(savedForms(code))]) {
      const uses = (await indexOf({ ...library, "user.ts": text })).uses("user.ts");
      expect(uses.map(({ kind, line, column, owner }) => [kind, line, column, owner])).toEqual([
        ["import", 1, 10, undefined],
        ["reference", 3, 25, { symbol: "A", member: "a" }],
        ["reference", 3, 32, { symbol: "A", member: "constructor" }],
        ["reference", 4, 8, { symbol: "A", member: "m" }],
        ["reference", 6, 1, undefined],
      ]);
    }
  });

  it("may be to a symbol of the same file, whatever it is called", async () => {
    const codebase = await indexOf({
      "a.ts": "export const __proto__ = 1; export function constructor() { __proto__; }",
    });
    expect(codebase.uses("a.ts").map(({ target }) => spell(target))).toEqual(["a.ts#__proto__"]);
  });
});

it("a CommonJS barrel re-exports, and does not reference, what it hands on", async () => {
  const codebase = await indexOf({
    ...library,
    "index.js": `const { Db } = require("./db"); module.exports = { Db, fine: require("./ok").ok };`,
  });
  const handedOn = codebase.uses("index.js").filter(({ kind }) => kind === "re-export");
  expect(new Set(handedOn.map(({ target }) => spell(target)))).toEqual(new Set(["db.ts#Db", "ok.ts#ok"]));
  expect(codebase.references("index.js")).toEqual([]);
});

describe("a dependency is type-only", () => {
  it.each([
    [`import type { Db } from "./db";`, []],
    [`import { type Db, other } from "./db";`, ["db.ts#other"]],
    [`import { Db } from "./db"; let x: Db;`, []],
    [`import { Db } from "./db"; let x: Db = new Db();`, ["db.ts#Db"]],
    [`import { Db } from "./db"; declare class A extends Db {}`, []],
    [`import { other } from "./db"; interface A { [other]: typeof other }`, []],
    [`export { Row } from "./db"; export type { Db } from "./db"; export type * from "./ok";`, []],
    [`import * as d from "./db"; let x: d.Db;`, []],
  ])("as the compiler has it in %s", async (code, expected) => {
    expect((await indexOf({ ...library, "user.ts": code })).atRunTime("user.ts")).toEqual(expected);
  });

  it("only where it says so under verbatimModuleSyntax", async () => {
    const codebase = await indexOf({
      ...library,
      "/tsconfig.json": { compilerOptions: { verbatimModuleSyntax: true } },
      "user.ts": `import { Db } from "./db"; let x: Db;`,
    });
    expect(codebase.atRunTime("user.ts")).toEqual(["db.ts#Db"]);
  });
});

describe("globals", () => {
  it("are not shadowed by a declaration that only gives them a type", async () => {
    const codebase = await indexOf({
      "a.ts": "declare const process: any; declare function fetch(): void; export const a = fetch(process.env.A);",
      "b.ts": "const process = { env: {} }; export const b = process.env;",
    });
    expect(codebase.globals("a.ts")).toEqual(["fetch", "process.env.A"]);
    expect(codebase.globals("b.ts")).toEqual([]);
  });

  it("are the names that nothing shadows, with the properties read from them", async () => {
    const codebase = await indexOf({
      "a.ts": `export const { env: { HOME } } = process; window.fetch(); import.meta.env.MODE;
        function f(console) { console.log(undefined, [] as const); }`,
    });
    expect(codebase.globals("a.ts")).toEqual(["fetch", "import.meta.env.MODE", "process.env.HOME", "window.fetch"]);
  });

  it("lead to the file that declares them, in a script or in a global block", async () => {
    const codebase = await indexOf({
      "script.d.ts": "/*\nexport nothing\n*/\ninterface Account {}\ndeclare namespace Api {\nexport type Id = 1;\n}",
      "block.ts": `import "x"; declare global { var registry: 1; interface Window { extra: 1 } } const hidden = 1;`,
      "common.js": "const Secret = 1; module.exports = {};",
      "user.ts": "export let a: Account, b: Api.Id = globalThis.registry;",
      "innocent.ts": "interface Account {} export let a: Account, w: Window = hidden + Secret;",
    });
    expect(codebase.dependencies("user.ts")).toEqual([
      "block.ts#registry",
      "script.d.ts#Account",
      "script.d.ts#Api.Id",
    ]);
    expect(codebase.dependencies("innocent.ts")).toEqual([]);
  });
});

describe("components", () => {
  it("reference a store by its name with a dollar, in Svelte alone", async () => {
    const text = `<script>import { other } from "./db"; $other + $state(1);</script>`;
    const codebase = await indexOf({ ...library, "a.svelte": text, "a.vue": text });
    expect([codebase.references("a.svelte"), codebase.references("a.vue")]).toEqual([["db.ts#other"], []]);
  });

  it.each([
    [`<input placeholder="<!--">\n<script>import "./db"</script>\n<!-- x -->`, ["db.ts"]],
    [`<p class="a">it's <!-- 5" --></p><script>import "./db"</script>`, ["db.ts"]],
    [`<script type="text/babel">import "./db"</script><script type="text/x-template"><p></script>`, ["db.ts"]],
    [`<script type="ts">import type { Row } from "./db"</script>`, ["db.ts#Row"]],
    ['{@html `<p><script>import "./db"</script></p>`}', []],
    [`<docs>\n<script>import "./db"</script>\n</docs>\n<script>import "./ok"</script>`, ["ok.ts"]],
  ])("tell a script from its look-alike in %j", async (text, expected) => {
    expect((await indexOf({ ...library, "a.vue": text })).dependencies("a.vue")).toEqual(expected);
  });

  it("are read by their script blocks, at their true places", async () => {
    const codebase = await indexOf({
      ...library,
      "Card.vue": `<template><p>import { other } from "./db"</p></template>
<!-- <script>import "./twin"</script> -->
<script lang="ts">import { ok } from "./ok"</script>
<script setup lang="ts" generic="T extends Array<string>">
import type { Row } from "./db";
</script>`,
      "Split.vue": `<script src="./ok.ts" />`,
      "Page.svelte": `<svelte:head><script type="application/ld+json">{ "a": 1, "b": 2 }</script></svelte:head>
<script>import Card from "./Card.vue"; import Split from "./Split"; $: shown = Card;</script>`,
    });
    expect(codebase.uses("Card.vue").map(({ target, line, column }) => [spell(target), line, column])).toEqual([
      ["ok.ts#ok", 3, 28],
      ["db.ts#Row", 5, 15],
    ]);
    expect(codebase.dependencies("Split.vue")).toEqual(["ok.ts", "ok.ts#ok"]);
    expect(codebase.dependencies("Page.svelte")).toEqual(["Card.vue#Card", "Split.vue#Split"]);
    expect(codebase.paths.flatMap(codebase.blindSpots)).toEqual([]);
  });
});

describe("symbols", () => {
  it("have their kinds, members and supertypes, with merged declarations as one", async () => {
    const codebase = await indexOf({
      ...library,
      "a.ts": `import { Store } from "./renamed"; import * as d from "./db"; const fs = require("fs");
        export class A extends Mixin(Store) implements d.Row { constructor(readonly x, y) {} m() {} }
        namespace A { export const n = 1; }
        type T = d.Row & { t: 1 }; enum E { One } function f() {} const o: T = { k: 1 }; namespace N.Inner {}`,
    });
    const described = codebase
      .symbols("a.ts")
      .map(({ kind, name, members, supertypes }) => [
        kind,
        name,
        members.map((each) => each.name),
        supertypes.map(spell),
      ]);
    expect(described).toEqual([
      ["class", "A", ["constructor", "x", "m", "n"], ["global Mixin", "db.ts#Db", "db.ts#Row"]],
      ["type", "T", ["t"], ["db.ts#Row"]],
      ["enum", "E", ["One"], []],
      ["function", "f", [], []],
      ["variable", "o", ["k"], ["a.ts#T"]],
      ["namespace", "N", ["Inner"], []],
    ]);
  });
});

it.each([
  `type A = import("./db").Row & { a: 1 };`,
  `type A = (import("./barrel").Row & {}) & {};`,
  `const A: import("./db").Row & {} = { id: "" };`,
])("a supertype is found in %s", async (code) => {
  const [{ supertypes }] = (await indexOf({ ...library, "a.ts": code })).symbols("a.ts");
  expect(supertypes.map(spell)).toEqual(["db.ts#Row"]);
});

it("a symbol and its members end where their code does, overloads included", async () => {
  const text = "class A {\n  m(): void;\n  m() {\n  }\n  p = 1;\n}\n\nconst b = {\n};\n";
  const symbols = (await indexOf({ "a.ts": text })).symbols("a.ts");
  const lines = symbols.flatMap((symbol) => [symbol, ...symbol.members]);
  expect(lines.map(({ name, line, endLine }) => `${name} ${line}-${endLine}`)).toEqual([
    "A 1-6",
    "m 2-4",
    "p 5-5",
    "b 8-9",
  ]);
});

describe("a member reached through a value", () => {
  it("is found in a destructuring assignment", async () => {
    const codebase = await indexOf({
      "a.ts": "export class Order { id = 1 }\nlet id;\n({ id } = new Order());\n({ id } = { id: 2 });",
    });
    expect(codebase.memberUses("a.ts", "id").map(({ line, target }) => [line, spell(target)])).toEqual([
      [3, "a.ts#Order.id"],
    ]);
  });

  it("is found by its type, and a same-named member of another type is not mistaken for it", async () => {
    const codebase = await indexOf({
      "/tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
      "/node_modules/stream-of/index.d.ts": "export declare class Source<T> { each(f: (item: T) => void): void }",
      "order.ts": `export class Order { pay() {} } export class Rush extends Order {} export class Bill { pay() {} }
        export async function load(): Promise<Order[]> { return []; }`,
      "user.ts": `import { load, Bill, Rush } from "@/order"; import { Source } from "stream-of";
        export async function run(bill: Bill, rush: Rush | undefined, source: Source<Bill>) {
          (await load()).map((order) => order.pay());
          bill["pay"]();
          const { pay } = rush;
          source.each((item) => item.pay());
          ({ pay() {} }).pay(); // order.pay()
        }`,
      "View.vue": `<script lang="ts">import { Bill } from "./order"; new Bill().pay();</script>`,
    });
    const found = (path) =>
      codebase.memberUses(path, "pay", "each").map(({ line, target }) => `${line} ${spell(target)}`);
    expect(found("user.ts")).toEqual([
      "3 order.ts#Order.pay",
      "4 order.ts#Bill.pay",
      "5 order.ts#Order.pay",
      "5 order.ts#Rush.pay",
      "6 package stream-of#Source.each",
      "6 order.ts#Bill.pay",
    ]);
    expect(found("View.vue")).toEqual(["1 order.ts#Bill.pay"]);
  });
});

describe("hard cases end", () => {
  it("barrels and aliases that go round in circles", async () => {
    const codebase = await indexOf({
      "a.ts": `export * from "./b"; export { x } from "./b"; export * as self from "./a"; import P = Q; import Q = P; P;`,
      "b.ts": `export * from "./a"; export { x } from "./a"; export const real = 1;`,
      "c.js": `module.exports = require("./c");`,
      "user.ts": `import { x, real, missing } from "./a"; import c from "./c";`,
    });
    expect(codebase.dependencies("user.ts")).toContain("a.ts > b.ts#real");
    expect(codebase.dependencies("a.ts")).toContain("b.ts#real");
  });

  it("a chain of 10,000 barrels is followed, and refused only when each is examined", async () => {
    const barrels = Array.from({ length: 10_000 }, (_, n) => [
      `b${n}.ts`,
      `export ${n < 5_000 ? "*" : "{ end }"} from "./b${n + 1}";`,
    ]);
    const codebase = await indexOf({
      ...Object.fromEntries(barrels),
      "b10000.ts": "export const end = 1;",
      "user.ts": `import { end } from "./b0";`,
    });
    const [{ target, via }] = codebase.uses("user.ts");
    expect([spell(target), via.length]).toEqual(["b10000.ts#end", 10_000]);
    expect(codebase.uses("b0.ts").map((use) => spell(use.target))).toEqual([
      "b1.ts",
      "b10000.ts#end",
      "b2.ts",
      "b5000.ts",
    ]);
    expect(() => barrels.slice(5_000).map(([path]) => codebase.blindSpots(path))).toThrow(
      /^src\/b\d+.ts:1:\d+: This re-export starts a chain of/,
    );
  });

  it("a member sought along a chain of 3,000 imports", async () => {
    const chain = Array.from({ length: 3_000 }, (_, n) => [`m${n}.ts`, `import "./m${n + 1}";`]);
    const codebase = await indexOf({
      ...Object.fromEntries(chain),
      "m3000.ts": "export class Order { pay() {} }",
      "a.ts": `import "./m0"; import { Order } from "./m3000"; new Order().pay();`,
    });
    expect(codebase.memberUses("a.ts", "pay").map(({ target }) => spell(target))).toEqual(["m3000.ts#Order.pay"]);
  });

  it("an expression of 50,000 terms, and brackets too deep for the parser", async () => {
    const codebase = await indexOf({
      ...library,
      "long.ts": `import { ok } from "./ok"; export const sum = ok${" + 1".repeat(50_000)};`,
      "deep.ts": `export const deep = ${"[".repeat(50_000)}${"]".repeat(50_000)};`,
    });
    expect(codebase.blindSpots("deep.ts")).toMatchObject([{ detail: "The code is nested too deeply to parse." }]);
    expect(codebase.references("long.ts")).toEqual(["ok.ts#ok"]);
  });
});
