import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository, sandbox } from "../support/sandbox.js";
import { copyOfCheckout, expectBothJobsToRun, shopWith, succeed } from "./install.fixture.js";

test("installed from npm pack, it runs, holds only what it needs, and has working types", () => {
  const checkout = copyOfCheckout();
  // This packs what `npm test` has just built. That the package builds itself is tested in `from-git`.
  cpSync(join(repository, "dist"), checkout.path("dist"), { recursive: true });
  checkout.write({ "package.json": { ...checkout.readJson("package.json"), scripts: {} } });
  const packed = sandbox();
  succeed(checkout, "npm", "pack", "--silent", "--pack-destination", packed.root);
  const shop = shopWith(packed.path(readdirSync(packed.root)[0]));
  expectBothJobsToRun(shop);

  expect(readdirSync(shop.path("node_modules/throughline")).sort()).toEqual([
    "LICENSE",
    "README.md",
    "bin",
    "dist",
    "generated",
    "package.json",
    "tla",
  ]);

  mkdirSync(shop.path("node_modules/@types"));
  symlinkSync(join(repository, "node_modules/@types/node"), shop.path("node_modules/@types/node"));
  shop.write({
    "typed/tsconfig.json": { compilerOptions: { module: "NodeNext", strict: true, noEmit: true, types: ["node"] } },
    "typed/use.ts": `
      import { checkIntent, type Verdict, verifyRequirements } from "throughline";
      import { steps } from "throughline/specs";
      import { defineVerificationTests } from "throughline/vitest";

      const { verification } = await verifyRequirements({ requireAll: true });
      export const verdict: Verdict = verification.requirements["US-001"].verdict;
      export const line: number = (await checkIntent()).violations[0].line;
      // @ts-expect-error
      await verifyRequirements({ min: "90" });
      // @ts-expect-error
      steps(() => ({ count: 0 })).stimulus("I add {int}", (_, n) => ({ count: n.length }));
      await defineVerificationTests({ cwd: "." });`,
  });
  succeed(shop, join(repository, "node_modules/.bin/tsc"), "-p", "typed");
});
