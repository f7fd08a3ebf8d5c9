import { expect, test } from "vitest";
import { indexOf, spell } from "../index.fixture.js";

const shop = {
  "db/Pool.java":
    "package shop.db; public class Pool { public static class Lease {} static void open() {} void close() {} }",
  "db/Row.java": "package shop.db; public @interface Row {}",
  "app/Cart.java": "package shop.app; class Cart {}",
};
const app = (text) => indexOf({ ...shop, "app/A.java": `package shop.app;\n${text}` });
const pool = "db/Pool.java#Pool";

test.each([
  ["import shop.db.Pool; class A {}", [pool]],
  ["import shop.db.*; class A { java.util.List<? extends Pool[]> a; }", [pool, "package java.util#List"]],
  ["import shop.db.Pool.Lease; class A {}", [`${pool}.Lease`]],
  ["import static shop.db.Pool.open; class A { { open(); } }", [`${pool}.open`]],
  ["import static shop.db.Pool.*; class A { { open(); } }", [pool, `${pool}.open`]],
  ["class A { { shop.db.Pool.open(); } }", [`${pool}.open`]],
  ["class A { Runnable r = shop.db.Pool::open; }", [`${pool}.open`]],
  ["@shop.db.Row class A { Object o = Cart.class; }", ["app/Cart.java#Cart", "db/Row.java#Row"]],
  ['class A { { Class.forName("shop.db.Pool$Lease"); } }', [`${pool}.Lease`]],
  ["import shop.db.QPool; class A {}", ["db/QPool.java#QPool"]],
  ["import lombok.*; @Value class A {}", ["package lombok", "package lombok#Value"]],
  ["import other.Cart; class A { Cart c; }", ["package other#Cart"]],
  ['/** {@link Cart} */ class A { String s = "Cart"; }', []],
  ["class A<Cart> { Cart c; }", []],
  ["class A { Cart c = Cart.make(); static class Cart {} }", []],
  ["class A { void f(B Cart, B shop) { Cart.g(); shop.db.Pool.open(); config.DEFAULT.g(); } }", []],
  ["class A { void f() { switch (x) { case Cart: break; } g(Cart -> Cart); } }", []],
  ["class A { void f(Object o) { Cart Cart; if (o instanceof a.B.C(var d)) {} } }", ["app/Cart.java#Cart"]],
])("%s", async (text, expected) => {
  const index = await app(text);
  expect(index.dependencies("app/A.java")).toEqual(expected);
  expect(index.blindSpots("app/A.java")).toEqual([]);
});

test("a type has its supertypes, annotations and members", async () => {
  const index = await app(`import shop.db.*;
@Row class A<T> extends Pool implements Comparable<T> {
  private Pool pool;
  void stop(int pool) { this.pool.close(); System.exit(1); }
}`);
  const [type] = index.symbols("app/A.java");
  expect(type).toMatchObject({ kind: "class", line: 3, endLine: 6, decorators: ["Row"] });
  expect(type.supertypes.map(spell)).toEqual([pool, "global Comparable"]);
  expect(type.members.map(({ name }) => name)).toEqual(["pool", "stop"]);
  expect(index.memberUses("app/A.java", "close")).toMatchObject([{ line: 5, owner: { symbol: "A", member: "stop" } }]);
  expect(index.globals("app/A.java")).toContain("System.exit");
});

test("of two types with one name, the module that the build depends on is meant", async () => {
  const config = "package shop; public class Config {}";
  const index = await indexOf({
    "a/pom.xml": "<project><parent><artifactId>all</artifactId></parent><artifactId>shop-a</artifactId></project>",
    "a/src/main/java/shop/Config.java": config,
    "b/build.gradle": "",
    "b/src/main/java/shop/Config.java": config,
    "b/src/test/java/shop/ConfigTest.java": "",
    "b/build/generated/G.java": "",
    "c/pom.xml": "<artifactId>c</artifactId><dependency><artifactId>shop-a</artifactId></dependency>",
    "c/src/main/java/build/C.java": "package build; class C { shop.Config c; }",
    "d/build.gradle.kts": 'dependencies { implementation(project(":b")) }',
    "d/src/main/java/D.java": "class D { shop.Config c; }",
  });
  expect(index.paths).toHaveLength(4);
  expect(index.dependencies("c/src/main/java/build/C.java")).toEqual(["a/src/main/java/shop/Config.java#Config"]);
  expect(index.dependencies("d/src/main/java/D.java")).toEqual(["b/src/main/java/shop/Config.java#Config"]);
});

test("a computed class and a syntax error are blind spots", async () => {
  const index = await app("class A { { Class.forName(name); }\n void f( }");
  expect(index.blindSpots("app/A.java").map(({ kind }) => kind)).toEqual(["computed-import", "syntax-error"]);
});
