import { describe, expect, test } from "vitest";
import { checkIntent, checkRules } from "../../src/architecture/check.js";
import { openProject } from "../../src/project/project.js";
import { sandbox } from "../support/sandbox.js";
import { messages, places } from "./project.js";

const withRule = (rule, files) =>
  sandbox({ "package.json": {}, "intent/c.intent": `concern C { constraint k { ${rule} } }`, ...files });
const check = (rule, files) => checkIntent({ cwd: withRule(rule, files).root, cache: false });
const lines = ({ violations }) => violations.map(({ line }) => line);

describe("by the manifest", () => {
  const names = ["pg/lib", "vitest", "react", "fsevents", "stray", "node:fs", "estree", "self/x"];
  const installed = (name, more) => ({ [`node_modules/${name}/package.json`]: { name, license: "MIT", ...more } });
  const files = {
    "package.json": {
      name: "self",
      dependencies: { pg: "8" },
      devDependencies: { vitest: "4", react: "19", "@types/estree": "1" },
      peerDependencies: { react: "19" },
      optionalDependencies: { fsevents: "2" },
    },
    "src/package.json": { type: "module" },
    "src/a.ts": names.map((name) => `import "${name}";`).join("\n"),
    "src/x.ts": "",
    ...installed("pg", { license: "GPL-3.0" }),
    ...installed("vitest", { deprecated: "Use another." }),
    ...Object.assign({}, ...["react", "fsevents", "stray", "@types/estree"].map((name) => installed(name))),
  };

  test.each([
    ['dependency "production"', [1]],
    ['dependency "dev"', [2, 7]],
    ['dependency "peer"', [3]],
    ['dependency "duplicate"', [3]],
    ['dependency "optional"', [4]],
    ['dependency "undeclared"', [5]],
    ['dependency "built-in"', [6]],
    ['dependency "deprecated"', [2]],
    ['license "*" except license "mit"', [1]],
  ])("%s", async (selector, expected) => {
    const report = await check(`a must_not depend_on ${selector}`, files);
    expect([lines(report), report.blindSpots]).toEqual([expected, []]);
  });

  test("the failure says what the manifest says", async () => {
    expect(messages(await check('a must_not depend_on license "*GPL*"', files))).toEqual([
      'This imports package "pg/lib" (license "GPL-3.0"), but a must not depend on license "*GPL*".',
    ]);
  });

  test("the licence of what is not installed does not pass in silence", async () => {
    const report = await check('a must_not depend_on license "*GPL*"', { "src/a.ts": 'import "pg";' });
    expect([report.ok, report.blindSpots[0].message]).toEqual([
      false,
      expect.stringContaining("no installed manifest was found for pg"),
    ]);
  });

  test("Cargo's tables are read, and a crate's licence is unknown", async () => {
    const crate = {
      "Cargo.toml": '[package]\nname = "a"\n[dependencies]\nserde = "1"\n[dev-dependencies]\ntokio-test = "1"',
      "src/lib.rs": "use serde::Serialize;\nuse tokio_test::task;\nuse std::fs;",
    };
    expect(lines(await check('"**" must_not depend_on [dependency "dev", dependency "undeclared"]', crate))).toEqual([
      2,
    ]);
    expect((await check('"**" must_not depend_on license "GPL"', crate)).blindSpots).toHaveLength(1);
  });

  test.each([
    ['package "vitset"', ['Did you mean "vitest"?']],
    ['package "@typs/*"', ['Did you mean "@types/*"?']],
    ['package "raect/jsx-runtime"', ['Did you mean "react/jsx-runtime"?']],
    ['[package "vitest", package "mongodb", optional package "preact", package "pg/unused"]', []],
  ])("%s is taken for a slip: %j", async (selector, hints) => {
    const { warnings } = await check(`x must_not depend_on ${selector}`, files);
    expect(warnings.map(({ message }) => message)).toEqual(hints.map((hint) => expect.stringContaining(hint)));
  });
});

describe("imported", () => {
  const code = [
    'import { b } from "./b";',
    'import type { B } from "./b";',
    'const lazy = await import("./b");',
    'import "#sub";',
    'import "@/aliased";',
    'import "src/based";',
    'export * from "../up";',
    'type T = import("./typed").T;',
    'require("not-installed");',
    'import "./data.json";',
    "b; lazy; let x: B;",
  ];
  const files = {
    "package.json": { imports: { "#sub": "./src/app/sub.ts" } },
    "tsconfig.json": { compilerOptions: { baseUrl: ".", paths: { "@/*": ["src/app/*"] } } },
    "src/app/a.ts": code.join("\n"),
    "src/app/b.ts": "export const b = 1; export type B = 1;",
    "src/app/typed.ts": "export type T = 1;",
    ...Object.fromEntries(
      ["app/sub.ts", "app/aliased.ts", "based.ts", "up.ts", "app/data.json"].map((it) => [`src/${it}`, "1"]),
    ),
  };

  test.each([
    ['imported "type"', [2]],
    ['imported "dynamic"', [3]],
    ['imported "subpath"', [4]],
    ['imported "alias"', [5]],
    ['imported "base-url"', [6]],
    ['imported "re-export"', [7]],
    ['imported "ancestor"', [6, 7]],
    ['imported "inline-type"', [8]],
    ['[imported "require" within imported "unresolved"]', [9]],
    ['"**" except imported "relative"', [4, 5, 6]],
    ['"**/*.json" as written', [10]],
  ])("%s", async (target, expected) => {
    expect(lines(await check(`app.a must_not depend_on ${target}`, files))).toEqual(expected);
  });

  test("Rust's paths have forms too", async () => {
    const report = await check('b must_not depend_on imported "relative"', {
      "src/lib.rs": "mod a; mod b; mod c;",
      "src/a.rs": "pub struct A;",
      "src/c.rs": "pub struct C;",
      "src/b.rs": "use crate::a::A;\nuse super::c::C;",
    });
    expect(lines(report)).toEqual([2]);
  });

  test.each(['imported "dynamic"', 'dependency "dev"', 'optional decorated "Service"'])(
    "%s fails on a language that cannot answer it",
    async (selector) => {
      const project = await openProject({
        cwd: withRule(`a must_not depend_on ${selector}`, { "src/a.ts": "class A {}" }).root,
      });
      const { index, ...codebase } = await project.codebase({ cache: false });
      const symbolsIn = (file) => index.symbolsIn(file).map(({ decorators, ...symbol }) => symbol);
      const plain = { ...index, symbolsIn, importsIn: () => undefined, dependenciesOf: () => undefined };
      const report = await checkRules(
        project,
        { ...codebase, index: plain },
        (await project.concerns()).intent.concerns,
      );
      expect([report.ok, report.blindSpots.map(({ code }) => code)]).toEqual([false, ["unanswered-selector"]]);
    },
  );
});

test.each(["dev", "undeclared"])('dependency "%s" is no pass for Java, whose manifests do not tell', async (kind) => {
  const files = { "pom.xml": "<project/>", "src/A.java": "import org.junit.Test; class A { Test t; }" };
  const { ok, blindSpots } = await check(`"**" must_not depend_on optional dependency "${kind}"`, files);
  expect([ok, blindSpots.map(({ code }) => code)]).toEqual([false, ["unanswered-selector"]]);
});

describe("in a monorepo", () => {
  const member = (name, tags, dependencies) => ({
    name: `@acme/${name}`,
    main: "src/index.ts",
    nx: { tags },
    dependencies,
  });
  const monorepo = {
    "verification.config.json": { codebase: ["apps", "packages/db/src", "packages/ui"] },
    "pnpm-workspace.yaml": "packages: [apps/*, packages/*]",
    "apps/web/package.json": member("web", ["type:app"], { "@acme/ui": "workspace:*" }),
    "apps/web/src/index.ts": 'import { ui } from "@acme/ui";\nimport { db } from "@acme/db";',
    "apps/web/src/theme.ts": "",
    "packages/ui/package.json": member("ui", ["scope:shared"]),
    "packages/ui/src/index.ts": 'import "../../../apps/web/src/theme";\nexport const ui = 1;',
    "packages/db/package.json": member("db", ["scope:server"]),
    "packages/db/src/index.ts": "export const db = 1;",
    "packages/db/scripts/seed.ts": 'import "./gone";',
    "tools/build.ts": 'import "./gone";',
  };
  const [web, ui] = ["apps/web/src/index.ts", "packages/ui/src/index.ts"];

  test.each([
    ['tagged "scope:shared" must_only depend_on tagged "scope:shared"', `${ui}:1 unlisted-dependency`],
    ['workspace "@acme/web" must_not depend_on tagged "*:server"', `${web}:2 forbidden-dependency`],
    ['workspace "@acme/*" must_be acyclic by module', `${web}:1 module-cycle`],
    ['"**" must_not depend_on dependency "undeclared"', `${web}:2 forbidden-dependency`],
    [
      'for each member in workspace "*" { member must_be accessed_through "*/{member}/src/index.ts" }',
      `${ui}:1 deep-import`,
    ],
  ])("%s", async (rule, place) => {
    const report = await check(rule, monorepo);
    expect([places(report), report.blindSpots, report.summary.files]).toEqual([[place], [], 4]);
  });

  test("a mistyped tag fails, with the tag that was meant", async () => {
    expect(messages(await check('apps must_not depend_on tagged "scope:sever"', monorepo))[0]).toContain(
      'Did you mean "scope:server"?',
    );
  });

  test("from inside one package, the others are known by name", () => {
    const project = withRule('workspace "@acme/web" must_not depend_on tagged "scope:server"', monorepo);
    const { violations } = JSON.parse(project.intent("check", "--codebase", "apps/web/src", "--json").stdout);
    expect(violations.map(({ file, line }) => `${file}:${line}`)).toEqual([`${web}:2`]);
  });

  test.each([
    ["missing", "no such file"],
    ["intent", "source file"],
  ])("one of several folders that is %s is refused by name", (folder, cause) => {
    const { stderr } = withRule("apps must_be acyclic", monorepo).intent(
      "check",
      "--codebase",
      "apps",
      "--codebase",
      folder,
    );
    expect(stderr).toMatch(new RegExp(`^${folder}:.*${cause}`));
  });
});
