import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { chromiumOnPath } from "../test/browser/chromium.js";
import { cli, median, scratchProject, target } from "./measure.js";

/** The report of this many requirements, all failing, in families of ten and each with an attribute of its own. */
function reportOf(count: number): string {
  const indices = Array.from({ length: count }, (_, index) => index);
  const model = indices.map(
    (index) => `requirement R-${index} ${index % 10 > 0 ? `parent R-${index - (index % 10)}` : ""} {
        type: UserStory  title: "Story ${index}"  description: "What it means."  attributes { ticket: "J-${index}" }
      }
      testCase T-${index} verifies R-${index} { evidence { test "case ${index}" } }\n`,
  );
  const results = indices.map((index) => ({ name: `case ${index}`, status: "fail", message: "expected 1 to be 2" }));
  const cwd = scratchProject({ "model.ddd": model.join(""), "results.json": JSON.stringify({ results }) });
  const [program = "", ...args] = cli("ddd", "verify", "--results", "results.json");
  spawnSync(program, args, { cwd, stdio: "ignore" });
  return pathToFileURL(join(cwd, ".loom/verification.html")).href;
}

const browser = await chromium.launch({ executablePath: chromiumOnPath() });

async function secondsToOpenAndSearch(url: string): Promise<number> {
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(url);
  await page.fill("input", "story 499");
  await page.locator(".count", { hasText: "Found" }).waitFor();
  const seconds = (performance.now() - started) / 1000;
  await page.close();
  return seconds;
}

const [small, large] = [reportOf(500), reportOf(5000)];
const [smallTimes, largeTimes]: [number[], number[]] = [[], []];
for (let round = 0; round < 5; round++) {
  smallTimes.push(await secondsToOpenAndSearch(small));
  largeTimes.push(await secondsToOpenAndSearch(large));
}
await browser.close();
const [base, tenfold] = [median(smallTimes), median(largeTimes)];
target(
  "Opening and searching a report of 5,000 requirements, time",
  tenfold / base,
  12,
  `${base.toFixed(2)} s to ${tenfold.toFixed(2)} s`,
);
