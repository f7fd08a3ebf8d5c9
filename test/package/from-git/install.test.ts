import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { copyOfCheckout, expectBothJobsToRun, shopWith, succeed } from "../install.fixture.js";

test("installed from a git URL, it builds itself and runs", () => {
  const checkout = copyOfCheckout();
  for (const args of [["init"], ["add", "."], ["commit", "-m", "All"]]) succeed(checkout, "git", ...args);
  expectBothJobsToRun(shopWith(`git+${pathToFileURL(checkout.root)}`));
});
