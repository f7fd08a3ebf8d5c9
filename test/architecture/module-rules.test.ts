import { describe, expect, test } from "vitest";
import { chainOf, checkRule, messages, places, project } from "./project.js";

const features = {
  "features/cart/index.ts": 'export { total } from "./total";',
  "features/cart/total.ts": "export const total = 1;",
  "features/orders/index.ts": 'import { total } from "../cart";\nexport const order = total;',
};
const deep = { "features/orders/deep.ts": '\nimport { total } from "../cart/total";\nexport const a = total;' };
const eachFeature = (rule) => `for each feature in "features/*" { ${rule} }`;

describe("accessed_through", () => {
  const rule = 'features.cart must_be accessed_through "features/cart/index.ts"';

  test("lets the entry point hand on what lies behind it, and accuses a deep import", async () => {
    const report = await checkRule(rule, { ...features, ...deep });
    expect(places(report)).toEqual(["features/orders/deep.ts:2 deep-import"]);
    expect(messages(report)).toEqual([
      'This imports total from src/features/cart/total.ts, but features.cart may be accessed only through "features/cart/index.ts".',
    ]);
  });

  test("is no evidence when every file is a way in", async () => {
    const isHollow = async (text) => (await checkRule(text, features)).concerns[0].checksNothing;
    expect(await isHollow('features.cart must_be accessed_through "features/cart/*.ts"')).toBe(true);
    expect(await isHollow(rule)).toBeUndefined();
  });

  test("accuses an outside barrel that reaches in, and not those who use it", async () => {
    const report = await checkRule(rule, {
      ...features,
      "all.ts": 'export * from "./features/cart/total";',
      "app.ts": 'import { total } from "./all";\ntotal;',
    });
    expect(places(report)).toEqual(["all.ts:1 deep-import"]);
  });

  test.each([
    'await import("./features/cart/total");',
    'import type { total } from "./features/cart/total";',
    'import "./features/cart/style.css";',
    'import { total } from "./features/cart"; import { total as t } from "./features/cart/total";',
  ])("sees %s", async (code) => {
    expect(places(await checkRule(rule, { ...features, "app.ts": code }))).toEqual(["app.ts:1 deep-import"]);
  });

  test("does not vouch for a file that it could not follow", async () => {
    expect((await checkRule(rule, { ...features, "app.ts": 'import "./gone";' })).blindSpots).toHaveLength(1);
  });

  test("in Rust, a path past the module's re-exports is a deep import", async () => {
    const report = await checkRule('cart must_be accessed_through "cart/mod.rs"', {
      "lib.rs": "mod cart; mod good; mod bad;",
      "cart/mod.rs": "pub mod inner; mod more; pub use inner::Cart;",
      "cart/inner.rs": "pub struct Cart;",
      "cart/more.rs": "impl super::Cart { pub fn new() {} }",
      "good.rs": "use crate::cart::Cart;\nfn f() { Cart::new(); crate::cart::Cart::new(); }",
      "bad.rs": "use crate::cart;\nfn f(_: cart::inner::Cart) {}",
    });
    expect(places(report)).toEqual(["bad.rs:2 deep-import"]);
  });
});

describe("for each", () => {
  const entry = eachFeature('feature must_be accessed_through "features/{feature}/index.ts"');

  test("runs its rules for each folder, as one rule that names the folder at fault", async () => {
    const report = await checkRule(entry, { ...features, ...deep, "features/index.ts": 'import "./cart";' });
    expect(messages(report)).toEqual([
      expect.stringContaining('features/cart may be accessed only through "features/cart/index.ts"'),
    ]);
    expect(report.violations[0].rule.text).toBe(entry);
    expect(report.summary.rules).toBe(1);
  });

  test("a folder that lacks a part is no fault, but one without its entry point has no way in", async () => {
    const sources = { ...features, "features/(shop)/a.ts": "export {};" };
    expect((await checkRule(entry, sources)).ok).toBe(true);
    const report = await checkRule(entry, { ...sources, "app.ts": 'import "./features/(shop)/a";' });
    expect(places(report)).toEqual(["app.ts:1 deep-import"]);
  });

  test.each([
    eachFeature('feature must_be accessed_through "features/{feature}/indx.ts"'),
    eachFeature('"features/{feature}/ui" must_not depend_on package "pg"'),
    'for each feature in "featurs/*" { feature must_be acyclic }',
    eachFeature('for each part in "features/{feature}/none/*" { part must_be acyclic }'),
  ])("what matches nothing for any folder fails, and accuses no code: %s", async (rule) => {
    expect((await checkRule(rule, { ...features, ...deep })).violations.map(({ code }) => code)).toEqual([
      "empty-selector",
    ]);
  });

  test.each([
    'feature must_not depend_on "features/*" except feature',
    '"features/*" except feature must_not depend_on feature',
    "only feature accesses feature",
    '[* within feature] must_not reference ["features/*" except feature]',
  ])("the variable is a selector: %s", async (rule) => {
    const report = await checkRule(eachFeature(rule), features);
    expect(new Set(report.violations.map(({ file }) => file))).toEqual(new Set(["src/features/orders/index.ts"]));
  });

  test("loops nest, and a name may use the variable", async () => {
    const rule = eachFeature('for each part in "features/{feature}/*" { part must_be named "{feature}-{part}*" }');
    const report = await checkRule(rule, { "features/a/ui/a-ui.ts": "", "features/b/ui/a-ui.ts": "" });
    expect(places(report)).toEqual(["features/b/ui/a-ui.ts:1 misnamed"]);
  });
});

describe("acyclic by module", () => {
  const tangle = {
    "features/a/one.ts": 'import "../b/two";',
    "features/a/four.ts": "",
    "features/b/two.ts": "",
    "features/b/three.ts": '\nimport "../a/four";',
  };

  test.each(["features", '"features/*"', '"features/**"', "[features.a, features.b]"])(
    "finds a cycle between the folders of %s where no files form one",
    async (subject) => {
      const report = await checkRule(`${subject} must_be acyclic  ${subject} must_be acyclic by module`, tangle);
      expect(places(report)).toEqual(["features/a/one.ts:1 module-cycle"]);
      expect(messages(report)[0]).toMatch(/features.a → features.b → features.a\.$/);
      expect(chainOf(report.violations[0])).toEqual([
        "features/b/two.ts:1",
        "features/b/three.ts:2",
        "features/a/four.ts:1",
      ]);
    },
  );

  test('"**" means the top folders', async () => {
    const rule = '"**" must_be acyclic by module';
    expect((await checkRule(rule, { ...tangle, "other/a.ts": "" })).ok).toBe(true);
    const top = Object.fromEntries(Object.entries(tangle).map(([path, text]) => [path.slice(9), text]));
    expect(places(await checkRule(rule, top))).toEqual(["a/one.ts:1 module-cycle"]);
  });

  test("a file beside the folders is no module, but carries a cycle between two", async () => {
    const rule = "features must_be acyclic by module";
    const sources = {
      ...tangle,
      "features/b/three.ts": "",
      "features/a/x.ts": 'import "../all";',
      "features/all.ts": 'import "./a/four";',
    };
    expect((await checkRule(rule, sources)).ok).toBe(true);
    expect((await checkRule(rule, { ...sources, "features/b/three.ts": 'import "../all";' })).ok).toBe(false);
  });

  test("an allowed import breaks the cycle", async () => {
    const report = await checkRule(
      'features must_be acyclic by module  allow "features/b/three.ts" -> "features/a"',
      tangle,
    );
    expect([report.ok, report.warnings]).toEqual([true, []]);
  });
});

describe("reachable from", () => {
  const rule = '"**" must_be reachable from main';

  test("finds orphans, and dead files that only use each other", async () => {
    const report = await checkRule(rule, {
      ...features,
      "main.js": '/** @import { T } from "./types.js" */\nawait import("./features/orders");',
      "types.ts": "export type T = 1;",
      "dead/a.ts": 'import "./b"; import "../main";',
      "dead/b.ts": 'import "./a";',
    });
    expect(places(report)).toEqual(["dead/a.ts:1 unreachable-file", "dead/b.ts:1 unreachable-file"]);
  });

  test("a file that holds only methods is reached with its type", async () => {
    const report = await checkRule('"**" must_be reachable from "main.rs"', {
      "main.rs": "mod a; mod more; mod dead;\nfn main() { a::A; }",
      "a.rs": "pub struct A;",
      "more.rs": "impl Clone for crate::a::A {}",
      "dead.rs": "pub fn f() {}",
    });
    expect(places(report)).toEqual(["dead.rs:1 unreachable-file"]);
  });

  test.each([
    [{ "main.py": "import a.b", "a/__init__.py": "", "a/b.py": "", "c/__init__.py": "" }, "c/__init__.py"],
    [{ "main.rs": "mod a; mod c;\nuse a::b::B;", "a.rs": "pub mod b;", "a/b.rs": "pub struct B;", "c.rs": "" }, "c.rs"],
  ])("the file that opens a module is reached with what is in it", async (sources, dead) => {
    expect(places(await checkRule('"**" must_be reachable from "main.*"', sources))).toEqual([
      `${dead}:1 unreachable-file`,
    ]);
  });

  test("as written, a chain ends at an asset or a missing file", async () => {
    const sources = { "main.js": '/** @type {import("./gone.js").T} */\nimport "./a.css";', "dead.ts": "" };
    const report = await checkRule(`${rule} as written  main must_not depend_on dead transitively as written`, sources);
    expect(places(report)).toEqual(["dead.ts:1 unreachable-file"]);
  });

  test("a mistyped entry point accuses no file", async () => {
    expect((await checkRule(rule, features)).violations.map(({ code }) => code)).toEqual(["empty-selector"]);
  });
});

describe("named, and decorated", () => {
  const nest = {
    "web/OrderController.ts":
      'import { Controller } from "@nestjs/common";\n@Controller() export class OrderController {}',
    "web/users.ts":
      'import { Controller as C } from "@nestjs/common";\n@C("u")\nexport class Users {}\nexport class Other {}',
  };

  test("a symbol is held to the name, however its decorator was imported", async () => {
    const report = await checkRule('decorated "Controller" must_be named "*Controller"', nest);
    expect(places(report)).toEqual(["web/users.ts:3 misnamed"]);
    expect(messages(report)).toEqual([
      'This is named Users, but each of decorated "Controller" must be named "*Controller".',
    ]);
  });

  test.each(["*Controller", "[A-Z]*.{ts,tsx}"])("a file is held to %s, with or without its extension", async (name) => {
    expect(places(await checkRule(`web must_be named "${name}"`, nest))).toEqual(["web/users.ts:1 misnamed"]);
  });

  test("decorated symbols can be a target, and a mistyped decorator fails", async () => {
    const sources = {
      ...nest,
      "a.ts": 'import { Other } from "./web/users";',
      "b.ts": 'import { Users } from "./web/users";',
    };
    expect(places(await checkRule('[a, b] must_not depend_on decorated "Controller"', sources))).toEqual([
      "b.ts:1 forbidden-dependency",
    ]);
    expect(messages(await checkRule('a must_not depend_on decorated "Controler"', sources))[0]).toContain(
      'Did you mean "Controller"?',
    );
  });

  test("Rust's attributes and derives are decorators", async () => {
    const report = await checkRule('[decorated "Serialize", decorated "tokio::main"] must_be named "*Dto"', {
      "lib.rs": "#[derive(serde::Serialize)] struct A;\n#[derive(Clone)] struct B;\n#[tokio::main] fn c() {}",
    });
    expect(places(report)).toEqual(["lib.rs:1 misnamed", "lib.rs:3 misnamed"]);
  });
});

test.each([
  ["util must_have dependents >= 2", ["util/once.ts"]],
  ["util must_have dependents >= 2 in a", ["util/once.ts", "util/twice.ts"]],
  ['"**" must_have dependencies <= 2', ["a.ts"]],
  ['"**" must_have links > 0', ["alone.ts"]],
  ['[a, b] must_have dependencies == 1 in package "pg"', ["b.ts"]],
])("%s is broken by %j", async (rule, files) => {
  const report = await checkRule(rule, {
    "a.ts": 'import "./util/once"; import { x, y } from "./util/twice"; import "pg";',
    "b.ts": 'import "./util/twice";',
    "alone.ts": "const own = 1; console.log(own);",
    "util/once.ts": "",
    "util/twice.ts": "export const x = 1, y = x;",
  });
  expect(places(report)).toEqual(files.map((file) => `${file}:1 wrong-count`));
});

test("the graph opens the folders of a rule, and marks cycles, dead files and what is tolerated", () => {
  const { stdout } = project(
    `constraint cycles { f must_be acyclic by module }
     constraint alive { dead must_be reachable from f }
     constraint soft { dead must_not depend_on f  severity warning }`,
    { "f/a/x.ts": 'import "../b/y";', "f/a/z.ts": "", "f/b/y.ts": 'import "../a/z";', "dead.ts": 'import "./f/a/z";' },
  ).intent("graph");
  expect(stdout).toContain('m0["dead violates C.alive"]');
  expect(stdout).toContain('m0 -.->|"tolerated by C.soft"| m1');
  expect(stdout).toContain('m1 ==>|"violates C.cycles"| m2\n  m2 ==>|"violates C.cycles"| m1');
});
