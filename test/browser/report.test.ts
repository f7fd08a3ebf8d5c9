import { expect, test } from "vitest";
import { example, sandbox } from "../support/sandbox.js";
import { many, requirement } from "../verify/models.fixture.js";
import { printed, useBrowser } from "./browser.fixture.js";
import { reportOf, shownIds, verifiedReport } from "./reports.fixture.js";

const open = useBrowser();

const small = () =>
  reportOf(
    `${requirement("US-1", "", "Paying")}${requirement("AC-1", "parent US-1", "Café orders")}${requirement("AC-2", "parent US-1", "Refunds")}${requirement("US-2")}
    testCase TC-1 verifies AC-1 { evidence { test "brews" } }  testCase TC-2 verifies AC-2 { evidence { test "refunds" } }`,
    { name: "brews", status: "pass" },
    { name: "refunds", status: "fail", message: "expected 5", location: { file: "a.test.ts", line: 4 } },
  );

test("the answer comes first, and a failure is open down to its message and place", async () => {
  const page = await open(small());
  expect(await page.title()).toBe("Verification failed · m.ddd");
  expect(await page.locator("main > :visible").first().innerText()).toMatch(
    /Verification failed\n.*Why it failed\n2 requirements failing.\n✕\s*AC-2 Refunds/s,
  );
  expect(await page.locator(".tree details[open]").innerText()).toMatch(
    /AC-2.*TC-2.*fail.*refunds.*a.test.ts:4.*expected 5/s,
  );
});

test("failing requirements stand under their own reason, and numbered ones keep the model's order", async () => {
  const project = sandbox({
    "m.ddd": 'import csv "all.csv"  testCase T verifies A { evidence { test "t" } }',
    "all.csv": "id,title\nA,First\n10,Second\n9,Third\n",
    "r.json": { results: [{ name: "t", status: "fail" }], runErrors: [{ message: "It crashed" }] },
  });
  const page = await open(verifiedReport(project, "--results", "r.json"));
  expect(await page.locator(".answer li:has(> .sources)").innerText()).toMatch(/^1 requirement failing.*A First$/s);
  expect(await page.locator(".answer").innerText()).toContain("It crashed");
  expect(await shownIds(page)).toEqual(["A", "10", "9"]);
});

test("search and filters keep a match's ancestors, and a link shows what they hid", async () => {
  const page = await open(small());
  await page.getByRole("searchbox").fill("cafe BREWS");
  expect(await shownIds(page)).toEqual(["US-1", "AC-1"]);
  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: "untested" }).click();
  expect(await shownIds(page)).toEqual(["US-2"]);
  await page.locator(".sources a").click();
  await page.locator("summary:focus", { hasText: "AC-2" }).waitFor();
  expect(await shownIds(page)).toHaveLength(4);
});

test("it works by keyboard", async () => {
  const page = await open(small());
  await page.keyboard.press("/");
  await page.keyboard.type("brews");
  for (let stop = 0; stop < 5; stop++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await page.locator("details:has(> summary:focus) .evidence").innerText()).toContain("brews");
});

test("it follows the system's theme, can be switched, and prints light without controls", async () => {
  const page = await open(small(), { colorScheme: "dark" });
  const ink = () =>
    page
      .locator(".answer .reasons")
      .first()
      .evaluate((element) => getComputedStyle(element).color);
  const [onDark, onLight] = ["rgb(228, 232, 238)", "rgb(26, 31, 39)"];
  expect(await ink()).toBe(onDark);
  await page.emulateMedia({ media: "print" });
  expect([await ink(), await page.getByRole("searchbox").isVisible()]).toEqual([onLight, false]);
  await page.emulateMedia({ media: "screen" });
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  expect(await ink()).toBe(onLight);
});

test("titles, ids and messages stay text", async () => {
  const text = '</script><!-- <img src=x onerror="throw 1"> &amp; \u2028 $&';
  const page = await open(
    reportOf(
      `${requirement("__proto__", "", text)}testCase constructor verifies __proto__ { evidence { test ${JSON.stringify(text)} } }`,
      { name: text, status: "fail", message: text },
    ),
  );
  expect([await page.locator(".title").textContent(), await page.locator(".tree pre").textContent()]).toEqual([
    text,
    text,
  ]);
  expect(await page.locator("img").count()).toBe(0);
});

test("with 5,000 requirements all are there to search, and rows, evidence and the matrix are built only as needed", async () => {
  const page = await open(reportOf(many(5000), ...Array.from({ length: 5000 }, (_, n) => [`t${n}`, "fail", "S"])));
  expect([await page.locator(".tree > li").count(), await page.locator(".evidence").count()]).toEqual([200, 20]);
  await page.getByRole("button", { name: "Show more (4800 left)" }).click();
  expect(await page.locator(".tree > li").count()).toBe(400);
  await page.evaluate(() => location.assign("#R-3000"));
  await page.locator("details[open] > summary:focus", { hasText: "R-3000" }).waitFor();
  await page.getByRole("searchbox").fill("t4999");
  expect(await page.locator(".tree > li").allTextContents()).toEqual([expect.stringContaining("R-4999")]);
  await page.locator(".controls button", { hasText: "Next" }).click();
  expect(await page.locator(".matrix thead a").allTextContents()).toEqual(
    Array.from({ length: 25 }, (_, n) => `T-${25 + n}`),
  );
});

test("a broken example shows its graph, reasons, counterexample and proof history, on a phone too", async () => {
  const shop = example("shop");
  shop.ddd("done", "US-005");
  shop.edit(
    "src/services/checkout.ts",
    "export class",
    'export { CardClient } from "../payments/index.js";\nexport class',
  );
  shop.edit("tla/Breaker.tla", "+ 1 < FAILURE_THRESHOLD", "< FAILURE_THRESHOLD").ddd("verify", "--run");
  const page = await open(shop.path(".loom/verification.html"), { viewport: { width: 375, height: 700 } });

  expect(await page.locator(".edge.violating title").allTextContents()).toEqual([
    expect.stringMatching(/^services → payments .* breaks ResilientPayments.boundary$/),
  ]);
  expect(await page.locator(".concern").first().innerText()).toMatch(
    /Gateways fail independently of us.*src\/services\/checkout.ts:6/s,
  );
  expect(await page.locator(".steps th").allTextContents()).toContain("failure_count");
  expect(await page.locator(".steps mark").allTextContents()).toEqual(["1", "2", "3"]);
  expect(await page.locator(".history > li").innerText()).toMatch(/pass.*capture/s);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

  expect(await printed(page)).toMatch(/3Fail.{0,40}failure_count=3.{0,40}time_in_open=0/);

  shop.write({ "intent.html": shop.intent("check", "--format", "html").stdout });
  const alone = await open(shop.path("intent.html"));
  expect(await alone.locator("h1").innerText()).toContain("Intent check failed");
  expect(await alone.locator("h2").allTextContents()).toEqual(["Why it failed", "Architecture"]);
  expect(await alone.locator(".band text").allTextContents()).toEqual([
    "presentation",
    "application",
    "infrastructure",
    "domain",
  ]);
});
