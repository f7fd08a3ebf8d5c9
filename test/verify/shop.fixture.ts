import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { example } from "../support/sandbox.js";

const report = "reports/unit.json";
let recorded = null;

/** One real run of the whole shop, made once: its result, and the files that it left. */
export function realRun() {
  if (recorded) return recorded;
  const shop = example("shop");
  const run = shop.ddd("verify", "release.ddd", "--run", "--require-all");
  const paths = globSync(["reports/**", ".verification/**", ".loom/**"], { cwd: shop.root, dot: true });
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(shop.path(path))]));
  recorded = { run, root: shop.root, files };
  return recorded;
}

/** A shop of its own, as that run left it. */
export function testedShop() {
  const { root, files } = realRun();
  const shop = example("shop").write(files);
  return shop.write({ [report]: shop.read(report).replaceAll(root, shop.root) }).stamped(report);
}

/** The same, where `--run` writes that report again and starts no Vitest. For changes that no unit test can see. */
export function shopWithRecordedTests() {
  const shop = testedShop();
  return shop
    .write({ "reports/recorded.json": shop.read(report) })
    .edit("verification.config.json", "npx vitest run", `cp reports/recorded.json ${report}`);
}
