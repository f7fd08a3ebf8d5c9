import { chmodSync, symlinkSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { Files } from "../../src/host/files.js";
import { sandbox } from "../support/sandbox.js";
import { checkRule, places } from "./project.js";

const treeOf = (paths) => sandbox(Object.fromEntries(paths.map((path) => [path, ""])));
const found = ({ root }, ...globs) => {
  const files = new Files(root);
  return files.glob(globs, ".").map((path) => files.shown(path));
};

test("globs match what tinyglobby matches, which stored proofs rest on", () => {
  const names = ["a.ts", "a.test.ts", "b.js", "v1.md", "v7.md", "vx.md", ".env", "aab.ts"];
  const folders = ["", "src/", "src/deep/er/", "test/", "testing/", ".hidden/", "node_modules/p/"];
  const tree = treeOf(folders.flatMap((folder) => names.map((name) => folder + name)));
  const globs = `** * */* src src/ ./src/* src/**/* **/*.ts src/**.ts **/er s*/d* {src,test}/*.js **/*.{ts,{j,x}s}
    {src/deep/**,test/a.ts} {src/**/b.js,a.ts} v[0-9].md **/v[!0-9].md v[^1].md v[[:digit:]].md v{1..3}.md [ab].* a{,ab}.ts
    *.@(ts|js) +(a)b.ts *(a)b.* a?(.test).ts (src|test)/a.ts !(test)/a.ts src/!(*.test).ts src/../test/*.js a.ts/x* ?.ts
    **/*.js/** *.{ts,js}/**/** s*/** {src/**,test}/b.js`;
  for (const list of [...globs.split(/\s+/).map((glob) => [glob]), ["**", "!src", "!**/*.{md,ts}"], ["!src"]]) {
    const expected = globSync(list, { cwd: tree.root, dot: true, ignore: ["**/node_modules/**"] }).sort();
    expect.soft(found(tree, ...list), list.join()).toEqual(expected);
  }
});

test("`**` at the end of an alternative stands for any depth, and what follows must still match", () => {
  const tree = treeOf(["b.js", "x/a.js", "x/b.js", "x/y/b.js"]);
  expect(found(tree, "{**,z}/b.js")).toEqual(["x/b.js", "x/y/b.js"]);
});

test("a folder with brackets is that folder, and not its look-alike", async () => {
  const tree = treeOf(["app/(shop)/a.ts", "app/shop/a.ts", "app/[id]/1.ts", "app/d/a.ts"]);
  expect(found(tree, "app/(shop)/**")).toEqual(["app/(shop)/a.ts"]);
  expect(found(tree, "app\\(shop)\\*.ts")).toEqual(["app/(shop)/a.ts"]);
  expect(found(tree, "app/\\(shop\\)/*.ts")).toEqual(["app/(shop)/a.ts"]);
  expect(found(tree, "**/[id]/*")).toEqual(["app/[id]/1.ts"]);
  expect(found(tree, "**/[id]/[0-9].ts")).toEqual(["app/[id]/1.ts"]);
  expect(found(tree, "app", "!**/(shop)", "!app/[id]")).toEqual(["app/d/a.ts", "app/shop/a.ts"]);

  const sources = { "[id]/a.ts": 'import "pg";', "d/a.ts": 'import "pg";', "v1.ts": 'import "pg";' };
  const report = await checkRule('["[id]", "v[0-9].ts"] must_not depend_on package "pg"', sources);
  expect(places(report)).toEqual(["[id]/a.ts:1 forbidden-dependency", "v1.ts:1 forbidden-dependency"]);
});

test("a dangling link is an error where it may hide a match, and only there", () => {
  const tree = treeOf(["a/x.md", "b/x.md", "c/x.md"]);
  for (const link of ["a/y.md", "b/shared", "c/y.png", "c/.#x.md"]) symlinkSync("gone", tree.path(link));
  symlinkSync(".", tree.path("c/loop"));
  expect(() => found(tree, "a/*.md")).toThrow("a/y.md: Cannot read the target of this link");
  expect(() => found(tree, "b/**/*.md")).toThrow("b/shared: Cannot read");
  expect(found(tree, "**/*.md", "!a", "!b/shared")).toEqual(["b/x.md", "c/x.md"]);
});

test.skipIf(process.getuid?.() === 0)("an unreadable folder is an error for the globs that enter it", () => {
  const tree = treeOf(["a.md", "shut/b.md"]);
  chmodSync(tree.path("shut"), 0);
  try {
    expect(() => found(tree, "**/*.md")).toThrow("shut: Cannot read the folder: permission denied");
    expect(found(tree, "*.md")).toEqual(["a.md"]);
  } finally {
    chmodSync(tree.path("shut"), 0o755);
  }
});

test("one tree lists each folder once, however many globs it is asked", () => {
  const folder = treeOf(["src/a.ts"]);
  const tree = new Files(folder.root).tree();
  tree.glob(["**/*.js"], folder.root);
  folder.write({ "src/b.ts": "" });
  expect(tree.glob(["src/*.ts"], folder.root)).toEqual([folder.path("src/a.ts")]);
});
