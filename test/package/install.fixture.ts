import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { copyOfExample, repository, sandbox } from "../support/sandbox.js";

export function succeed(project, program, ...args) {
  const run = project.run(program, args);
  expect(run.status, `${run.stdout}\n${run.stderr}`).toBe(0);
  return run.stdout;
}

/** The checkout's files as they are now, committed or not, in a folder of their own. Building there leaves `dist/` alone. */
export function copyOfCheckout() {
  const copy = sandbox();
  const listed = copy.run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: repository });
  for (const file of listed.stdout.split("\0").filter(Boolean)) cpSync(join(repository, file), copy.path(file));
  return copy;
}

/** A copy of the example with Throughline really installed in it. */
export function shopWith(source) {
  const shop = copyOfExample("shop");
  shop.env.NODE_EXTRA_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
  succeed(shop, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  symlinkSync(join(repository, "node_modules/vitest"), shop.path("node_modules/vitest"));
  symlinkSync("../vitest/vitest.mjs", shop.path("node_modules/.bin/vitest"));
  return shop;
}

export function expectBothJobsToRun(shop) {
  expect(succeed(shop, "node_modules/.bin/ddd", "verify", "--run")).toContain("Verified 11/11 requirements");
  const { ok, obligations } = JSON.parse(succeed(shop, "node_modules/.bin/intent", "check", "--json"));
  expect([ok, obligations[0].status]).toEqual([true, "pass"]);
}
