import { join } from "node:path";
import { expect, test } from "vitest";
import { example, repository } from "../support/sandbox.js";
import { nodesOf } from "./pages.fixture.js";

test("the tour catches five breaks that the tests miss, as the README shows, and leaves the shop unchanged", () => {
  const shop = example("shop");
  for (const args of [["init"], ["add", "."], ["commit", "-m", "The shop"]]) shop.git(...args);
  const { status, stdout, stderr } = shop.run(join(repository, "node_modules/.bin/jiti"), ["scripts/tour.ts"], {
    env: { ...shop.env, INIT_CWD: shop.root },
  });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout.match(/ (\d+)\/\1 tests pass +caught$/gm)).toHaveLength(5);
  expect(stdout).toMatch(/: \.loom\/tour\/0\.html\n$/);
  expect(shop.read(".loom/tour/3.html")).toContain("Everybody is charged twice");
  expect(shop.git("status", "--porcelain").stdout).toBe("");

  const shown = nodesOf("README.md", "code").filter(({ meta }) => meta === "tour");
  expect(shown).not.toEqual([]);
  for (const { value } of shown) expect(stdout).toContain(value.replaceAll("examples/shop/", ""));
});
