import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { many, requirement, results } from "../verify/models.fixture.js";
import { printed, useBrowser } from "./browser.fixture.js";
import { headerOf, numbers, reportOf, shownIds, verifiedReport } from "./reports.fixture.js";

const open = useBrowser();
const passing = (count) => numbers(count).map((n) => [`t${n}`, "pass", "S"]);
const padded = (n) => String(n).padStart(3, "0");

test("printing leaves nothing out, whatever is filtered or paged, and the screen is then as it was", async () => {
  const title = (n) => `A title that is much too long for one line of the matrix, and that ends in word${padded(n)}`;
  const cases = (n) => numbers(n === 39 ? 40 : 1).map((k) => `T${padded(n)}x${padded(k)}`);
  const model = [
    ...numbers(40).map((n) => requirement(`R${padded(n)}`, "", title(n))),
    ...numbers(40).flatMap((n) =>
      cases(n).map((id) => `testCase ${id} verifies R${padded(n)} { evidence { test "t${n}" } }`),
    ),
    ...numbers(221).map((n) => `testCase Gap${padded(n)} verifies R000 {}`),
  ];
  const message = `${"line\n".repeat(60)}${"wide".repeat(60)} the last line`;
  const rows = numbers(40).map((n) => ({
    name: `t${n}`,
    ...(n === 30 ? { status: "fail", message } : { status: "pass" }),
  }));
  const page = await open(reportOf(model.join("\n"), ...rows));
  await page.getByRole("searchbox").fill("word007");

  const [, tree, gaps, matrix] = (await printed(page)).split(
    /All40requirements|Coveredbyatestcase|Requirementsbytestcase/,
  );
  const lacking = (text, wanted) => wanted.filter((word) => !text.includes(word));
  const titles = numbers(40).map((n) => `word${padded(n)}`);
  const testCases = numbers(40).flatMap(cases);
  expect(lacking(tree, [...titles, ...testCases, "widethelastline"])).toEqual([]);
  expect(
    lacking(
      gaps,
      numbers(221).map((n) => `Gap${padded(n)}`),
    ),
  ).toEqual([]);
  expect(lacking(matrix, [...titles, ...testCases])).toEqual([]);
  expect([matrix.match(/✓/g).length, matrix.match(/✕/g).length]).toEqual([78, 1]);
  expect(await shownIds(page)).toEqual(["R007"]);
});

test("a violating arrow joins the two guilty modules, no arrow runs behind a box, and the cross is on top", async () => {
  const uses = {
    web: "app jobs db",
    app: "auth billing db",
    jobs: "billing",
    auth: "db",
    billing: "db billing2",
    db: "web",
  };
  const project = sandbox({
    "src/billing2/index.ts": "export {};\n",
    ...Object.fromEntries(
      Object.entries(uses).map(([name, used]) => [
        `src/${name}/index.ts`,
        used.replace(/(\w+) ?/g, 'import "../$1/index.js";\n'),
      ]),
    ),
    "intent/layers.intent": `concern Layers {
      layer top { [web] }  layer upper { [app, jobs] }  layer lower { [auth, billing, billing2] }  layer bottom { [db] }
    }`,
  });
  project.write({ "intent.html": project.intent("check", "--codebase", "src", "--format", "html").stdout });
  const page = await open(project.path("intent.html"), { viewport: { width: 1100, height: 1400 } });
  const arrows = await page.locator(".edge").evaluateAll((edges) => {
    const boxes = [...document.querySelectorAll(".node")].map((node) => [node.ariaLabel, node.firstChild.getBBox()]);
    const at = ({ x, y }, margin) =>
      boxes
        .filter(([, box]) => Math.abs(x - box.x - box.width / 2) < box.width / 2 + margin)
        .filter(([, box]) => Math.abs(y - box.y - box.height / 2) < box.height / 2 + margin)
        .map(([name]) => name);
    return edges.map((edge) => {
      const [line, head] = edge.querySelectorAll("path");
      const points = Array.from({ length: 200 }, (_, n) => line.getPointAtLength((n * line.getTotalLength()) / 200));
      return {
        says: edge.querySelector("title").textContent.split(" (")[0],
        joins: `${at(points[0], 1)} → ${at(head.getPointAtLength(0), 1)}`,
        behind: points.flatMap((point) => at(point, -1)),
      };
    });
  });
  expect(arrows).toHaveLength(11);
  expect(arrows).toEqual(arrows.map(({ says }) => ({ says, joins: says, behind: [] })));
  expect(await page.locator(".edge.violating title").textContent()).toBe("db → web (1 file) breaks Layers.layers");
  expect(await page.locator(".guilty text:first-of-type").allTextContents()).toEqual(["web", "db"]);
  expect(await page.locator(".graph svg > :last-child").getAttribute("class")).toBe("cross violating");
});

describe("among 3,000 nested requirements", () => {
  const deep = () =>
    reportOf(
      [
        ...numbers(3000).map((n) => requirement(`R-${n}`, n % 50 > 0 ? `parent R-${n - 1}` : "")),
        ...numbers(60).map((n) => `testCase T-${n} verifies R-2449 { evidence { test "t${n}" in "S" } }\n`),
      ].join(""),
      ...passing(60),
    );
  const topOf = async (locator) => Math.round((await locator.boundingBox()).y);
  const inView = (locator) =>
    locator.evaluate((element) => {
      const { x, y } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + 10, y + 10));
    });

  test("reloading and going back lead to the same place", async () => {
    const page = await open(deep(), {}, "#R-2400");
    const row = page.locator("summary", { hasText: "R-2420" }).first();
    await row.click();
    await page.evaluate(() => scrollBy(0, 123));
    const top = await topOf(row);
    await page.waitForFunction(() => {
      const { landmark, top } = history.state;
      const element = [...document.querySelectorAll("[data-landmark]")].find((it) => it.dataset.landmark === landmark);
      return element.getBoundingClientRect().top === top;
    });
    await page.reload();
    expect([await topOf(row), await row.locator("..").getAttribute("open")]).toEqual([top, ""]);

    await page.locator(".inline a[href='#R-0']").first().dispatchEvent("click");
    expect(await row.count()).toBe(0);
    await page.goBack();
    expect(await topOf(row)).toBe(top);
  });

  test("a link works every time, lands on a test case itself, and says when it leads nowhere", async () => {
    const page = await open(deep(), {}, "#T-55");
    expect(await inView(page.locator(".test-case:focus", { hasText: "T-55" }))).toBe(true);
    for (const _ of [1, 2]) {
      await page.locator(".matrix a[href='#R-3']").click();
      expect(await inView(page.locator("summary:focus", { hasText: "R-3" }))).toBe(true);
    }
    await page.evaluate(() => location.assign("#R-3000%"));
    const alert = page.getByRole("alert").filter({ hasText: "Nothing in this report is called “R-3000%”." });
    expect(await inView(alert)).toBe(true);
  });
});

test("in the matrix a parent shows that its children cover it, though they are on another page", async () => {
  const model = [
    ...numbers(24).map((n) => requirement(`Bare-${n}`)),
    `${requirement("P")}${requirement("C", "parent P")}testCase T verifies C { evidence { test "t0" in "S" } }`,
  ];
  const page = await open(reportOf(model.join(""), ...passing(1)));
  expect((await page.locator(".covered").allTextContents()).slice(-2)).toEqual(["no", "by its children"]);
  await page.getByRole("button", { name: "Next" }).press("Enter");
  expect(await page.locator(".covered").allTextContents()).toEqual(["directly"]);
  expect(await page.locator("button:focus").innerText()).toBe("Next");
});

test("--compare lists a requirement that was added", async () => {
  const project = sandbox({ "m.ddd": many(1), "r.json": results(...passing(2)) });
  verifiedReport(project, "--results", "r.json");
  project.write({ "m.ddd": many(2) });
  const page = await open(verifiedReport(project, "--results", "r.json", "--compare", ".loom/verification.json"));
  expect(await headerOf(page)).toContain("Since the earlier run R-1 was added; it is verified");
});

test("search shows its count above the rows", async () => {
  const page = await open(reportOf(many(300), ...passing(300)));
  await page.getByRole("searchbox").fill("R-1");
  const count = page.getByRole("status").filter({ hasText: "Found 111 of 300 requirements." });
  expect((await count.boundingBox()).y).toBeLessThan((await page.locator(".tree").boundingBox()).y);
});

test("showing more by keyboard moves the focus to the new rows", async () => {
  const page = await open(reportOf(many(250), ...passing(250)));
  await page.getByRole("button", { name: "Show more (50 left)" }).press("Enter");
  expect(await page.locator("summary:focus").innerText()).toContain("R-200");
  await page.getByRole("button", { name: "Show more (150 left)" }).press("Enter");
  expect(await page.locator("li:focus").innerText()).toBe("R-100");
});

test("Arabic and Hebrew titles run from right to left", async () => {
  const titles = ["الدفع بالبطاقة (Visa)!", "תשלום בכרטיס.", "Paying by card"];
  const page = await open(reportOf(titles.map((title, n) => requirement(`R-${n}`, "", title)).join(""), ...passing(1)));
  const directions = await page
    .locator(".title, .matrix bdi")
    .evaluateAll((all) => all.map((element) => getComputedStyle(element).direction));
  expect(directions.join(" ")).toBe("rtl rtl ltr rtl rtl ltr");
});

test("missing tests are a list, in plain words", async () => {
  const page = await open(reportOf(many(40), ...passing(3), ["1 test(s)", "pass", "Other"]));
  await page.locator(".missing + button").click();
  expect(await page.locator(".missing > li").allTextContents()).toEqual(
    numbers(37).map((n) => `!T-${n + 3} test "t${n + 3}" in "S"`),
  );
  const header = await headerOf(page);
  expect(header).toMatch(/Missing evidence \(37\).*--allow-missing.*1 result matched no declared test.*"1 test\(s\)"/);
  expect(header.match(/\(s\)/g)).toHaveLength(1);
});
