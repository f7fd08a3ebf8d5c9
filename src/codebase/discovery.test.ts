import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { sandbox, savedForms } from "../../test/support/sandbox.js";
import { indexOf, inspect, open } from "./index.fixture.js";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

describe("the files of a codebase", () => {
  it("are its source files, each the module that its path spells", async () => {
    const sources = "a.cjs a.cts a.d.ts a.js a.jsx a.mjs a.mts a.svelte a.ts a.tsx a.vue".split(" ");
    const { index } = await indexOf(empty(...sources, "b/user.service.ts", "a.css", "node_modules/x/index.js"));
    expect(index.files).toEqual([
      ...sources.map((path) => ({ path, module: ["a"] })),
      { path: "b/user.service.ts", module: ["b", "user.service"] },
    ]);
  });

  it("leave out tests unless asked", async () => {
    const files = empty("a.test.ts", "a.spec.tsx", "b/__tests__/c.ts", "contest.ts", "spec/latest.ts");
    expect((await indexOf(files)).paths).toEqual(["contest.ts", "spec/latest.ts"]);
    expect((await indexOf(files, { includeTests: true })).paths).toHaveLength(5);
  });

  it("leave out what .gitignore files say, the nearest having the last word", async () => {
    const patterns = "*.gen.ts\nbuilt/\n/src/only-here.ts\n";
    for (const text of [patterns, ...Object.values(savedForms(patterns))]) {
      const { paths } = await indexOf({
        "/.gitignore": text,
        "kept/.gitignore": "!*.gen.ts\n!built/\nlocal.ts\n",
        ...empty("a.gen.ts", "built/a.ts", "only-here.ts", "local.ts"),
        ...empty("kept/a.gen.ts", "kept/built/a.ts", "kept/only-here.ts", "kept/local.ts"),
      });
      expect(paths).toEqual(["kept/a.gen.ts", "kept/built/a.ts", "kept/only-here.ts", "local.ts"]);
    }
  });

  it("include what git tracks, whatever .gitignore says", async () => {
    const project = sandbox({
      ".gitignore": "*.gen.ts\nbuild/\n",
      ...empty("src/a.ts", "src/é.gen.ts", "src/no.gen.ts", "src/build/deep/kept.ts", "src/build/deep/made.ts"),
    });
    project.git("init", "--quiet");
    project.git("add", "--force", "src/é.gen.ts", "src/build/deep/kept.ts");
    expect(inspect((await open(project)).index).paths).toEqual(["a.ts", "build/deep/kept.ts", "é.gen.ts"]);
  });

  it.each([
    ["broken.ts", true],
    ["broken.rs", true],
    ["shared", true],
    ["logo.png", false],
    [".#a.ts", false],
    ["ignored.ts", false],
  ])("are refused if a link called %s leads nowhere: %s", async (name, refused) => {
    const project = sandbox({ "src/a.ts": "", "src/.gitignore": "ignored.ts" });
    symlinkSync("gone", project.path("src", name));
    const outcome = await open(project).then(({ index }) => index.files.length, String);
    expect(outcome).toEqual(refused ? expect.stringContaining(`src/${name}: This link leads nowhere`) : 1);
  });

  it("are found in an ignored folder that was asked for by name", async () => {
    const files = { "/.gitignore": "node_modules\n*.js\n", "/node_modules/x/src/a.js": "" };
    expect((await indexOf(files, { folder: "node_modules/x/src" })).paths).toEqual(["a.js"]);
  });

  it("leave out what the configuration excludes, which imports still lead through", async () => {
    const codebase = await indexOf({
      "/verification.config.json": { exclude: ["src/vendor/**", "src\\old\\", "**/*.stories.ts"] },
      ...empty("old/a.ts", "b/a.stories.ts", "b/vendor/a.ts"),
      "vendor/index.ts": `export * from "../db";`,
      "db.ts": "export class Db {}",
      "user.ts": `import { Db } from "./vendor";`,
    });
    expect(codebase.paths).toEqual(["b/vendor/a.ts", "db.ts", "user.ts"]);
    expect(codebase.dependencies("user.ts")).toEqual(["vendor/index.ts > db.ts#Db"]);
  });

  it("are listed once however links lead to them, and loops end", async () => {
    const project = sandbox({
      "real/db/a.ts": "export const a = 1;",
      "real/user.ts": `import { a } from "./alias/a"; import { s } from "../shared/s"; import "./db/loop/db/a";`,
      "shared/s.ts": "export const s = 1;",
      "shared/inner/i.ts": "",
    });
    const links = { src: "real", "real/alias": "db", "real/db/loop": "..", "real/up": "..", "real/lib": "../shared" };
    for (const [link, target] of Object.entries({
      ...links,
      "real/inner": "../shared/inner",
      "shared/back": "../real",
    })) {
      symlinkSync(target, project.path(link));
    }
    const codebase = inspect((await open(project)).index);
    expect(codebase.paths).toEqual(["db/a.ts", "inner/i.ts", "lib/s.ts", "user.ts"]);
    expect(codebase.dependencies("user.ts")).toEqual(["db/a.ts", "db/a.ts#a", "lib/s.ts#s"]);
  });

  it.each([
    [{ "/other.ts": "" }, 'src: Cannot read the codebase: no such file or directory. Set "codebase"'],
    [{ "/src": "" }, "src: The codebase must be a folder"],
    [empty("notes.md"), "src: The codebase has no source files (.ts, .tsx,"],
    [empty("a.test.ts"), "src: The codebase has no source files but tests. Pass --include-tests"],
    [{ "big.ts": " ".repeat(2 ** 24 + 1) }, "src/big.ts: The source file is larger than the limit of 16 MiB."],
  ])("must exist and be readable (%#)", async (files, message) => {
    await expect(indexOf(files)).rejects.toThrow(message);
  });
});
