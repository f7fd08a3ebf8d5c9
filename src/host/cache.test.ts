import { readFileSync, writeFileSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { sandbox } from "../../test/support/sandbox.js";
import { CacheEntry } from "./cache.js";

const value = { answer: [4, "é"] };

function written() {
  const project = sandbox({});
  const entry = new CacheEntry(project.root, "kind/name", ["input"]);
  entry.write(value);
  return { project, entry, path: project.path(".loom/cache/kind/name") };
}

it("gives a value back under its own key only", () => {
  const { project, entry } = written();
  expect(entry.read()).toEqual(value);
  expect(new CacheEntry(project.root, "kind/name", ["other input"]).read()).toBeUndefined();
  expect(new CacheEntry(project.root, "kind/other", ["input"]).read()).toBeUndefined();
});

it("misses when any byte is changed or cut off", () => {
  const { entry, path } = written();
  const whole = readFileSync(path);
  for (let at = 0; at < whole.length; at++) {
    for (const damaged of [whole.subarray(0, at), whole.with(at, whole[at] ^ 1)]) {
      writeFileSync(path, damaged);
      expect(entry.read()).toBeUndefined();
    }
  }
});

it("misses where it cannot write", () => {
  const entry = new CacheEntry(sandbox({ ".loom": "a file" }).root, "name", "key");
  entry.write(value);
  expect(entry.read()).toBeUndefined();
});

it("misses what another build wrote", async () => {
  const { project } = written();
  vi.resetModules();
  vi.doMock("./package.js", () => ({ buildId: "another" }));
  const later = await import("./cache.js");
  expect(new later.CacheEntry(project.root, "kind/name", ["input"]).read()).toBeUndefined();
});
