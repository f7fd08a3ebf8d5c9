import { expect, test } from "vitest";
import { globAmong } from "./glob.js";

const globMatcher = (glob) => (path) => globAmong(glob, [path]).matchesIn(path);

test.each([
  ["a/*", "a/b/c.ts", ["a/b"]],
  ["a/*.ts", "a/b/c.ts", []],
  ["a/**", "a/b/c.ts", ["a/b/c.ts"]],
  ["a/**", "ab/c.ts", []],
  ["**", "a/b.ts", ["a/b.ts"]],
  ["**/*.ts", "c.ts", ["c.ts"]],
  ["**/ui", "ui/x/ui/c.ts", ["ui", "ui/x/ui"]],
  ["**/ui", "gui/c.ts", []],
  ["a/**/c.ts", "a/c.ts", ["a/c.ts"]],
  ["a**", "ab/c.ts", ["ab"]],
  ["*.{ts,tsx}", "c.tsx", ["c.tsx"]],
  ["{a/x,b*}/c.ts", "bb/c.ts", ["bb/c.ts"]],
  ["a?c.ts", "a/c.ts", []],
  ["a?c.ts", "abc.ts", ["abc.ts"]],
  ["[id]/(x)", "[id]/(x)/c.ts", ["[id]/(x)"]],
  ["./a/", "a/c.ts", ["a"]],
  ["a\\*.ts", "a/c.ts", ["a/c.ts"]],
  ["{a", "{a/c.ts", ["{a"]],
  ["", "a.ts", []],
])("%j in %j matches %j", (glob, path, matched) => {
  expect(globMatcher(glob)(path)).toEqual(matched);
});

test("a pattern that would make a regular expression backtrack for years is answered", () => {
  expect(globMatcher(`${"*a{a,aa}".repeat(30)}b`)("a".repeat(200))).toEqual([]);
});

test.each(["*(", "+(", "!(", "(", "{"])("forty groups %j inside each other are answered", (opening) => {
  const glob = `${`${opening}*`.repeat(40)}${(opening === "{" ? "}" : ")").repeat(40)}?b?`;
  expect(globMatcher(glob)(`b${"({a".repeat(8)}`)).toEqual([]);
});
