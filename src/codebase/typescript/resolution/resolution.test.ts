import { mkdirSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { ts } from "ts-morph";
import { describe, expect, it } from "vitest";
import { sandbox, savedForms } from "../../../../test/support/sandbox.js";
import { indexOf, inspect, open } from "../../index.fixture.js";

const options = (compilerOptions, more) => ({ compilerOptions, ...more });
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, "export {};"]));

/** Where each specifier leads from the importer: a file, a package, "unresolved", or nowhere for an asset. */
async function expectResolved(files, expected, { importer = "user.ts", folder } = {}) {
  const specifiers = Object.keys(expected);
  const code = specifiers.map((specifier) => `import ${JSON.stringify(specifier)};`).join("\n");
  const codebase = await indexOf({ ...files, [folder ? `/${folder}/${importer}` : importer]: code }, { folder });
  const outcome = (line) => {
    const { target } = codebase.uses(importer).find((use) => use.line === line) ?? {};
    if (codebase.blindSpots(importer).some((spot) => spot.line === line)) return "unresolved";
    return target ? (target.path ?? `package ${target.name}`) : "asset";
  };
  expect(Object.fromEntries(specifiers.map((specifier, index) => [specifier, outcome(index + 1)]))).toEqual(expected);
}

describe("with no tsconfig and nothing installed", () => {
  it("relative specifiers find their files", () =>
    expectResolved(
      empty(..."a.ts a.js b.tsx c.mts d.cts e.js f/index.ts g.d.ts h.service.ts i.mjs ../out.ts index.ts".split(" ")),
      {
        "./a": "a.ts",
        "./a.js": "a.ts",
        "./a.ts": "a.ts",
        "./b.jsx": "b.tsx",
        "./c.mjs": "c.mts",
        "./d.cjs": "d.cts",
        "./e": "e.js",
        "./f": "f/index.ts",
        "./f/": "f/index.ts",
        ".\\f\\index": "f/index.ts",
        "./g": "g.d.ts",
        "./h.service": "h.service.ts",
        "./i": "i.mjs",
        "../out": "../out.ts",
        "../src/a": "a.ts",
        ".": "index.ts",
        "./a.ts?worker": "a.ts",
        "./gone": "unresolved",
        "./gone.service": "unresolved",
        "./Gone.vue": "unresolved",
        "./A": "unresolved",
      },
    ));

  it("bare specifiers are packages, whatever local file shares their name", () =>
    expectResolved(empty("pg.ts", "fs.ts"), {
      pg: "package pg",
      "@aws-sdk/client-s3/dist/x.js": "package @aws-sdk/client-s3/dist/x.js",
      fs: "package node:fs",
      "node:fs/promises": "package node:fs/promises",
      "node:sqlite": "package node:sqlite",
      "virtual:routes": "package virtual:routes",
      "../node_modules/pg/lib/client": "package pg",
      "@/pg": "unresolved",
      "~/pg": "unresolved",
      "#pg": "unresolved",
    }));

  it("assets are no fault, present or not", () =>
    expectResolved(
      { "a.css": "", "data.json": "{}", "odd.xyz": "", "theme.css.ts": "", "code.ts": "" },
      {
        "./a.css": "asset",
        "./gone.module.scss": "asset",
        "@/logo.SVG": "asset",
        "./data.json": "asset",
        "./data": "asset",
        "./odd.xyz": "asset",
        "./code.ts?raw": "asset",
        "!!raw-loader!./code": "asset",
        "./theme.css": "theme.css.ts",
        "bootstrap/dist/x.css": "package bootstrap/dist/x.css",
      },
    ));

  it("accents match however they are composed", () =>
    expectResolved(empty("cafe\u0301/e\u0301.ts", "th\u00e9.ts"), {
      "./caf\u00e9/\u00e9": "cafe\u0301/e\u0301.ts",
      "./the\u0301": "th\u00e9.ts",
    }));
});

describe("the tsconfig that owns a file", () => {
  it("makes a missing file in a folder of baseUrl unresolved, unless a dependency has that name", () =>
    expectResolved(
      {
        ...empty("db/pool.ts", "db/esm.mjs", "redux/store.ts", "util/a.ts"),
        "/tsconfig.json": options({ baseUrl: "src" }),
        "/package.json": { dependencies: { redux: "5" } },
      },
      {
        "db/pool": "db/pool.ts",
        "db/esm": "db/esm.mjs",
        "db/gone": "unresolved",
        "db/gone.css": "asset",
        "redux/saga": "package redux/saga",
        "util/types": "package node:util/types",
        "pg/lib": "package pg/lib",
      },
    ));

  it("gives its paths, with comments and trailing commas, however it was saved", async () => {
    const text = `{\n// aliases\n"compilerOptions": { "paths": { "@/*": ["./gone/*", "./src/*"], }, /* end */ },\n}\n`;
    for (const saved of [text, ...Object.values(savedForms(text))]) {
      await expectResolved(
        { "/tsconfig.json": saved, ...empty("db/index.ts"), "Card.vue": "" },
        { "@/db": "db/index.ts", "@/Card.vue": "Card.vue", "@/gone": "unresolved", "@scope/db": "package @scope/db" },
      );
    }
  });

  it("tells an alias that leads nowhere from a package that its pattern also matches", () =>
    expectResolved(
      {
        "/tsconfig.json": options({
          paths: { "@*": ["./src/*"], react: ["./node_modules/preact/compat"], "*": ["./types/*"] },
        }),
        "/package.json": { dependencies: { "@nest/core": "1" } },
        ...empty("db.ts"),
      },
      {
        "@db": "db.ts",
        "@gone": "unresolved",
        "@nest/core": "package @nest/core",
        react: "package preact",
        pg: "package pg",
      },
    ));

  it("gives its baseUrl, rootDirs and moduleSuffixes", () =>
    expectResolved(
      {
        "/tsconfig.json": options({ baseUrl: "src", rootDirs: ["src", "src/gen"], moduleSuffixes: [".ios", ""] }),
        ...empty("domain/index.ts", "gen/routes.ts", "view.ts", "view.ios.ts"),
      },
      {
        domain: "domain/index.ts",
        events: "package node:events",
        "./routes": "gen/routes.ts",
        "./view": "view.ios.ts",
      },
    ));

  it("may be a jsconfig.json", () =>
    expectResolved({ "/jsconfig.json": options({ baseUrl: "." }), ...empty("a.js") }, { "src/a": "a.js" }));

  it("extends files and packages, installed or not", () =>
    expectResolved(
      {
        "/tsconfig.json": { extends: ["@tsconfig/absent/tsconfig.json", "shared-config/base.json", "./config/paths"] },
        "/node_modules/shared-config/base.json": options({ moduleSuffixes: [".web", ""] }),
        "/config/paths.json": options({ paths: { "~/*": ["../src/*"] }, futureOption: true, target: "es2099" }),
        ...empty("a.ts", "a.web.ts"),
      },
      { "~/a": "a.web.ts" },
    ));

  it("makes what may be an alias unresolved when it extends a package that is not installed", () =>
    expectResolved(
      {
        "/tsconfig.json": { extends: "@shop/tsconfig/base.json" },
        "/package.json": { dependencies: { redux: "5" } },
        ...empty("db/pool.ts", "redux/index.ts", "events.ts"),
      },
      {
        "src/db/pool": "unresolved",
        "db/pool": "unresolved",
        "@db/pool": "unresolved",
        "@app/db/pool": "unresolved",
        redux: "package redux",
        events: "package node:events",
        pg: "package pg",
      },
    ));

  it("takes ${configDir} for its own folder in a base, and null for taking a setting back", () =>
    expectResolved(
      {
        "/tsconfig.json": options({ moduleSuffixes: null }, { extends: "base/strict" }),
        "/node_modules/base/package.json": { exports: { "./strict": "./configs/a.json" } },
        "/node_modules/base/configs/a.json": options({
          paths: { "~/*": ["${configDir}/src/*"] },
          moduleSuffixes: [".web"],
        }),
        ...empty("a.ts", "a.web.ts"),
      },
      { "~/a": "a.ts" },
    ));

  it("is the referenced project that includes it", async () => {
    const files = {
      "/tsconfig.json": { files: [], references: [{ path: "./tsconfig.node.json" }, { path: "./app.json" }] },
      "/tsconfig.node.json": options({ paths: { "@/*": ["./src/server/*"] } }, { include: ["src/server"] }),
      "/app.json": options({ paths: { "@/*": ["./src/web/*"] } }, { include: ["src/**/*"], exclude: ["src/server"] }),
      ...empty("server/a.ts", "web/a.ts"),
    };
    await expectResolved(files, { "@/a": "web/a.ts" }, { importer: "web/user.ts" });
    await expectResolved(files, { "@/a": "server/a.ts" }, { importer: "server/user.ts" });
  });

  it("is the nearest that includes it", async () => {
    const files = {
      "/tsconfig.json": options({ paths: { x: ["./src/outer.ts"] } }),
      "tools/tsconfig.json": options({ paths: { x: ["./inner.ts"] } }, { include: ["own*.ts"] }),
      ...empty("outer.ts", "tools/inner.ts"),
    };
    await expectResolved(files, { x: "tools/inner.ts" }, { importer: "tools/own.ts" });
    await expectResolved(files, { x: "outer.ts" }, { importer: "tools/other.ts" });
  });

  it.each([
    [
      `{\n  "compilerOptions": {\n    "paths": oops\n`,
      /^tsconfig.json:\d+:\d+: This TypeScript configuration is broken: /,
    ],
    [{ extends: "./gone.json" }, /^tsconfig.json.*broken: Cannot read file 'gone.json'/],
    [{ extends: "./gone" }, /^tsconfig.json.*broken: File '.\/gone' not found/],
    [{ extends: "./tsconfig.json" }, /broken: Circularity detected .*: tsconfig.json -> tsconfig.json/],
    [options({ paths: 3 }), /broken: Compiler option 'paths' requires a value of type object/],
    [options({ paths: { "@/*": "./src/*" } }), /broken: .*"@\/\*".*list/],
    [{ references: [{ path: "./gone" }], files: [] }, /broken: .*gone\/tsconfig.json/],
  ])("is refused when broken (%#)", async (config, message) => {
    const codebase = await indexOf({ "/tsconfig.json": config, "a.ts": "export {};" });
    expect(() => codebase.blindSpots("a.ts")).toThrow(message);
  });
});

describe("a package's own manifest", () => {
  it("gives its imports and its own name, on the source", () =>
    expectResolved(
      {
        "/package.json": {
          name: "shop",
          imports: {
            "#db/*": "./src/db/*.js",
            "#built/*": "./out/*.js",
            "#env": { browser: "./src/b.ts", node: "./src/n.ts" },
            "#pg": "pg",
          },
          exports: { "./db": { types: "./out/db/a.d.ts", default: "./out/db/a.js" } },
        },
        "/tsconfig.json": options({ module: "nodenext", rootDir: "src", outDir: "out" }),
        ...empty("db/a.ts", "b.ts", "n.ts", "/out/b.js"),
      },
      {
        "#db/a": "db/a.ts",
        "#built/b": "b.ts",
        "#built/n": "n.ts",
        "#env": "n.ts",
        "#pg": "package pg",
        "#gone": "unresolved",
        "shop/db": "db/a.ts",
      },
    ));

  it("is refused when it is not JSON", async () => {
    const codebase = await indexOf({ "/package.json": "{ name", "a.ts": `import "./b";` });
    expect(() => codebase.uses("a.ts")).toThrow("package.json:1:3: The package manifest is not valid JSON");
  });
});

describe("a workspace package", () => {
  it("is found under the name that the importer's manifest gives it", () =>
    expectResolved(
      {
        ...empty("db/src/index.ts"),
        "db/package.json": { name: "@acme/db" },
        "web/package.json": {
          name: "web",
          dependencies: { linked: "file:../db/", aliased: "workspace:@acme/db@*", far: "file:../../far", pg: "8" },
        },
      },
      { linked: "db/src/index.ts", aliased: "db/src/index.ts", far: "package far", pg: "package pg" },
      { importer: "web/user.ts" },
    ));

  const workspace = {
    "/package.json": { workspaces: ["packages/*"] },
    "/packages/built/package.json": { name: "@acme/built", main: "dist/index.js", types: "dist/index.d.ts" },
    "/packages/odd/package.json": {
      name: "odd",
      exports: { ".": "./target/entry.js", "./parts/*": "./target/parts/*.js" },
    },
    "/packages/odd/tsconfig.json": options({ rootDir: "code", outDir: "target" }),
    "/packages/dual/package.json": {
      name: "dual",
      exports: { import: "./dist/esm/m.mjs", require: "./dist/cjs/c.cjs" },
    },
    "/packages/plain/package.json": { name: "plain", main: "lib/main.js" },
    "/packages/direct/package.json": {
      name: "direct",
      exports: { "./ui": "./src/Button.tsx", "./x.css": "./dist/x.css" },
    },
    ...empty(
      ...`built/src/index.ts built/src/deep.ts built/dist/index.js built/dist/index.d.ts odd/code/entry.ts odd/code/parts/a.ts
          dual/src/m.ts dual/src/c.ts plain/lib/main.js direct/src/Button.tsx direct/src/hidden.ts`
        .split(/\s+/)
        .map((path) => `/packages/${path}`),
    ),
  };

  it("lands on its source, built or not", () =>
    expectResolved(
      workspace,
      {
        "@acme/built": "built/src/index.ts",
        "@acme/built/dist/deep": "built/src/deep.ts",
        "@acme/built/gone": "unresolved",
        "@acme/other": "package @acme/other",
        odd: "odd/code/entry.ts",
        "odd/parts/a": "odd/code/parts/a.ts",
        "../odd/target/entry.js": "odd/code/entry.ts",
        dual: "dual/src/m.ts",
        plain: "plain/lib/main.js",
        "direct/ui": "direct/src/Button.tsx",
        "direct/x.css": "asset",
        "direct/src/hidden": "direct/src/hidden.ts",
      },
      { folder: "packages", importer: "app/user.ts" },
    ));

  it("is not an example named after what it shows, nor a namesake of a module of Node's", () =>
    expectResolved(
      {
        "/packages/vue/package.json": { name: "vue", dependencies: { vue: "3" } },
        "/packages/events/package.json": { name: "events" },
        ...empty("/packages/vue/src/index.ts", "/packages/events/src/index.ts"),
      },
      { vue: "package vue", events: "package node:events" },
      { folder: "packages", importer: "vue/src/user.ts" },
    ));

  it.each([
    { exports: { types: "./types.d.ts", default: "./main.js" } },
    { exports: { import: { types: "./types.d.ts", default: "./main.js" } } },
    { types: "types.d.ts", main: "main.js" },
  ])("is both its declarations and the script that runs, given %j", async (manifest) => {
    const codebase = await indexOf({
      "core/package.json": { name: "core", ...manifest },
      "core/types.d.ts": "export declare const load: unknown; export interface Row {}",
      "core/main.js": "export const load = 1;",
      "barrel.ts": `export * from "core";`,
      "user.ts": `import { load } from "core";`,
      "far.ts": `import { load } from "./barrel";`,
      "typed.ts": `import { Row } from "core";`,
    });
    expect(codebase.dependencies("user.ts")).toEqual(["core/main.js#load", "core/types.d.ts#load"]);
    expect(codebase.dependencies("far.ts")).toContain("barrel.ts > core/main.js#load");
    expect(codebase.dependencies("typed.ts")).toEqual(["core/types.d.ts#Row"]);
  });

  it("takes the require condition from a CommonJS file", () =>
    expectResolved(workspace, { dual: "dual/src/c.ts" }, { folder: "packages", importer: "app/user.cts" }));

  it("is a package like any other when it is outside the codebase", () =>
    expectResolved(workspace, { odd: "package odd" }, { folder: "packages/app" }));

  it("keeps its name, and yields to an installed package of that name", async () => {
    const project = sandbox({
      ...Object.fromEntries(Object.entries(workspace).map(([path, text]) => [path.slice(1), text])),
      "node_modules/plain/index.js": "",
      "packages/app/user.ts": `import "@acme/built"; import "plain";`,
    });
    mkdirSync(project.path("node_modules/@acme"));
    symlinkSync("../../packages/built", project.path("node_modules/@acme/built"));
    const codebase = inspect((await open(project, { folder: "packages" })).index);
    expect(codebase.uses("app/user.ts")).toMatchObject([
      { target: { path: "built/src/index.ts" }, importedAs: "@acme/built" },
      { target: { kind: "package", name: "plain" }, importedAs: undefined },
    ]);
  });
});

it("finds the file that the compiler finds, among random files and settings", async () => {
  const extensions = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".d.cts", ".cjs", ".ios.ts"];
  const paths = ["a", "a/index", "a/main", "gen/a", "gen/b"].flatMap((stem) => extensions.map((end) => stem + end));
  const specifiers = ["./a", "@/a", "@/gen/a", "a", "#a", "#x/a", "./b", "./a/main"].flatMap((stem) =>
    ["", "/", ".js", ".jsx", ".ts", ".mjs", ".cjs"].map((end) => stem + end),
  );
  const settings = fc.record(
    {
      baseUrl: fc.constant("./src"),
      paths: fc.constant({ "@/*": ["./gen/*", "./src/*", "./*"], "@/gen/*": ["./src/a/main.js"] }),
      rootDirs: fc.constant(["src", "src/gen"]),
      moduleSuffixes: fc.constant([".ios", ""]),
    },
    { requiredKeys: [] },
  );
  const manifest = fc.constantFrom({}, { main: "main.js" }, { types: "main.d.ts" }, { main: "./main" });
  const imports = { "#a": { types: "./src/a.d.ts", default: "./src/a.js" }, "#x/*": ["./src/gen/*", "./src/*"] };
  let compared = 0;
  const property = fc.asyncProperty(
    fc.subarray(paths, { maxLength: 12 }),
    settings,
    manifest,
    async (present, chosen, inner) => {
      const compilerOptions = { ...chosen, module: "preserve", allowJs: true };
      const project = sandbox({
        ...empty(...present.map((path) => `src/${path}`)),
        "src/a/package.json": inner,
        "package.json": { imports },
        "tsconfig.json": { compilerOptions },
        "src/user.ts": specifiers.map((specifier) => `import "${specifier}";`).join("\n"),
      });
      const uses = inspect((await open(project)).index).uses("user.ts");
      const parsed = ts.parseJsonConfigFileContent({ compilerOptions }, ts.sys, project.root).options;
      for (const [index, specifier] of specifiers.entries()) {
        const theirs = ts.resolveModuleName(specifier, project.path("src/user.ts"), parsed, ts.sys).resolvedModule;
        // Under moduleSuffixes, the compiler may name a file that does not exist.
        if (!theirs || !ts.sys.fileExists(theirs.resolvedFileName)) continue;
        const ours = uses.find(({ line }) => line === index + 1)?.target.path;
        expect([specifier, ours && project.path("src", ours)]).toEqual([specifier, theirs.resolvedFileName]);
        compared++;
      }
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 30, endOnFailure: true });
  expect(compared).toBeGreaterThan(200);
});

describe("blind spots", () => {
  it.each([
    [`require.context("./db", true);`, "computed-import"],
    [`import.meta.webpackContext("./db");`, "computed-import"],
    ["define([name], () => {});", "computed-import"],
    ["new Worker(new URL(name, import.meta.url));", "computed-import"],
    [`new Worker(new URL("./gone.js", import.meta.url));`, "unresolved-import"],
  ])("include %s", async (code, kind) => {
    expect((await indexOf({ "a.js": code })).blindSpots("a.js")).toMatchObject([{ kind }]);
  });

  it("are syntax errors, unresolved imports and computed imports, each at its place", async () => {
    const codebase = await indexOf({ "a.ts": `import "./gone";\nimport(\`./\${name}\`);\nrequire(path);\nconst = 1;` });
    expect(codebase.blindSpots("a.ts")).toEqual([
      { kind: "unresolved-import", line: 1, column: 8, detail: "./gone" },
      { kind: "computed-import", line: 2, column: 1, detail: "`./${name}`" },
      { kind: "computed-import", line: 3, column: 1, detail: "path" },
      { kind: "syntax-error", line: 4, column: 7, detail: "Variable declaration expected." },
    ]);
  });

  it("are not raised by valid code, old or new", async () => {
    const codebase = await indexOf({
      "old.cjs": `#!/usr/bin/env node\nwith (o) chmod(0755, "\\033[0m"); return;`,
      "new.ts": `import a from "./a.json" with { type: "json" }; import b from "./a.json" assert { type: "json" };
        import defer * as c from "c"; await using d = open(); class E { @f accessor #g = 1n; static {} }`,
      "flow.js": "export const a: number = 1; export class A { @b() c(@d e) {} }",
      "view.js": "export const view = <a>{1}</a>;",
    });
    expect(codebase.paths.flatMap(codebase.blindSpots)).toEqual([]);
  });

  it("reach the file that imports a name through a broken barrel, and not its other users", async () => {
    const codebase = await indexOf({
      "barrel.ts": `export * from "./gone"; export * from "./ok";`,
      "ok.ts": "export const ok = 1;",
      "user.ts": `import { lost } from "./barrel"; lost();`,
      "innocent.ts": `import { ok } from "./barrel";`,
    });
    expect(codebase.blindSpots("user.ts")).toEqual([
      { kind: "unresolved-import", line: 1, column: 10, detail: "./gone", through: "barrel.ts" },
    ]);
    expect(codebase.blindSpots("innocent.ts")).toEqual([]);
  });
});
