import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { repository, sandbox } from "../support/sandbox.js";

const files = {
  "package.json": {},
  "intent/a.intent": "concern Layers { constraint apart { [ui] must_not depend_on db } }",
  "src/ui/page.ts": `import { shown } from "../shared";`,
  "src/shared.ts": `export * from "./db/rows";`,
  "src/db/rows.ts": "export const shown = 1;",
  "tell-of-compiler.cjs": `const fs = require("node:fs");
    const read = fs.readFileSync;
    fs.readFileSync = (path, ...rest) => {
      if (String(path).endsWith("typescript.js")) console.error("The compiler was loaded.");
      return read(path, ...rest);
    };
    require("node:module").syncBuiltinESMExports();`,
};

it("loads no compiler when nothing has changed, and sees the very next edit", () => {
  const project = sandbox({
    ...files,
    "tsconfig.json": { extends: "./base.json" },
    "base.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "src/ui/page.ts": `import { shown } from "@/shared";`,
  }).endToEnd();
  project.env.NODE_OPTIONS = "--require ./tell-of-compiler.cjs";
  const cold = project.intent("check", "--json");
  const warm = project.intent("check", "--json");
  expect([cold.status, cold.stderr]).toEqual([1, expect.stringContaining("The compiler was loaded.")]);
  expect(warm.stdout).toBe(cold.stdout);
  expect(warm.stderr).not.toContain("compiler");
  expect(project.write({ "src/shared.ts": "export const shown = 2;" }).intent("check").status).toBe(0);
});

it("gives runs that start together the answer of a run without the cache", async () => {
  const project = sandbox(files);
  const { stdout } = project.intent("check", "--json", "--no-cache");
  expect(project.exists(".loom")).toBe(false);
  const check = () =>
    promisify(execFile)(process.execPath, [join(repository, "bin/intent.js"), "check", "--json"], {
      cwd: project.root,
      env: project.env,
    }).catch((failed) => failed);
  const runs = [...(await Promise.all([check(), check()])), await check()];
  expect(runs.map((run) => [run.code, run.stdout])).toEqual(Array(3).fill([1, stdout]));
});

it("refuses a broken tsconfig with its place, even after a run that cached its answers", () => {
  const project = sandbox({ ...files, "tsconfig.json": {} });
  expect(project.intent("check").status).toBe(1);
  const { status, stderr } = project.write({ "tsconfig.json": `{\n  "compilerOptions" {}\n}` }).intent("check");
  expect(status).toBe(2);
  expect(stderr).toContain("tsconfig.json:2:21");
  expect(stderr).toContain("This TypeScript configuration is broken: ':' expected.");
});
