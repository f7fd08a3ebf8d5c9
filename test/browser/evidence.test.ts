import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { branched, review } from "../review/branch.fixture.js";
import { allKilled, mutant, mutation, orders } from "../strength/project.fixture.js";
import { copyOfExample, repository, sandbox } from "../support/sandbox.js";
import { requirement } from "../verify/models.fixture.js";
import { committed, smallProject } from "../verify/project.fixture.js";
import { useBrowser } from "./browser.fixture.js";
import { evidenceOf, headerOf, shownIds, verifiedReport } from "./reports.fixture.js";

const open = useBrowser();
const commitOf = (project) => project.git("rev-parse", "HEAD").stdout.slice(0, 10);
const withModel = (project, more) => project.write({ "model.ddd": project.read("model.ddd") + more });

describe("the header", () => {
  test("has no reservation when all is verified on fresh evidence", async () => {
    const project = committed(smallProject());
    const page = await open(verifiedReport(project, "--run"));
    expect(await headerOf(page)).toBe(
      `Verification passed model.ddd at commit ${commitOf(project)} 100% of 1 requirement verified 1 verified`,
    );
  });

  test("says when the gate passes with nothing verified", async () => {
    const project = smallProject({ "run.json": { results: [{ name: "adds", status: "skip" }] } });
    const page = await open(verifiedReport(project, "--run"));
    expect(await page.title()).toBe("Verification passed, with reservations · model.ddd");
    expect(await headerOf(page)).toMatch(/^Verification passed, with reservations.*No requirement is verified/);
  });

  test("says when a proof is waived or stale", async () => {
    const proved = (id, gate) =>
      `requirement ${id} { type: UserStory  title: "Done"  proof { gates ["file_exists:${gate}"] } }\n`;
    const project = withModel(smallProject(), proved("Waived", "gone.txt") + proved("Old", "README.md"));
    project.ddd("done", "Waived");
    expect(project.ddd("replay", "Waived", "--waive", "--reason", "It moved").status).toBe(0);
    expect(project.ddd("done", "Old").status).toBe(0);
    const proof = ".verification/proofs/Old.json";
    project.write({ [proof]: project.read(proof).replace(/"\d{4}(?=-\d\d-\d\dT)/g, '"2020') });
    const page = await open(verifiedReport(project, "--run"));
    expect(await headerOf(page)).toMatch(
      /^Verification passed, with reservations.*has a waived proof: Waived.*rests on stale evidence: Old/,
    );
    expect(await page.locator("article h3 .badge").allTextContents()).toEqual(["!waived", "!stale"]);
  });

  test("says when finished work has no proof yet", async () => {
    const project = smallProject().edit(
      "model.ddd",
      'add up"',
      'add up"  status: Done  proof { gates ["validate_passes"] }',
    );
    expect(await headerOf(await open(verifiedReport(project, "--run")))).toMatch(
      /^Verification passed, with reservations.*a proof that was never captured: R-1/,
    );
  });

  test("says when a pass was flaky, or a test failed that no test case names", async () => {
    const others = ["pass", "fail"].map((status) => ({
      name: `a ${status}`,
      status,
      suite: status === "pass" ? "A" : "Z",
    }));
    const project = smallProject({
      "run.json": { results: [{ name: "adds", status: "pass", flaky: true }, ...others] },
    });
    const page = await open(verifiedReport(project, "--run"));
    expect(await headerOf(page)).toMatch(
      /^Verification passed, with reservations.*1 test failed that no test case names: "a fail".*flaky test: R-1 Warnings 1 in/,
    );
    expect(await page.locator("details[open] .plain .row").allTextContents()).toEqual([
      "✕failZ › a fail",
      "✓passA › a pass",
    ]);
    expect(await page.getByRole("button", { name: "flaky 1" }).count()).toBe(1);
  });

  test("gives missing evidence as the reason without JavaScript too", async () => {
    const project = smallProject({ "run.json": { results: [{ name: "other", status: "pass" }] } });
    const page = await open(verifiedReport(project, "--run"), { javaScriptEnabled: false });
    expect(await page.locator("body").innerText()).toMatch(/^Verification failed.*no matching result \(T-1/s);
  });
});

test("a requirement shows its approval, and the report and commit that its evidence comes from", async () => {
  const project = committed(smallProject());
  project.ddd("approve", "R-1", "--by", "Reviewer", "--reason", "Read both");
  const commit = commitOf(project);
  expect(await evidenceOf(await open(verifiedReport(project, "--run")), "R-1")).toMatch(
    new RegExp(
      `approved by Reviewer on .* at commit ${commit} Read both .* pass test adds Read from reports/unit.json fresh stamped at commit ${commit}`,
    ),
  );
});

test("evidence by a tag lists the tests that carry it", async () => {
  const results = ["adds", "carries @T-1", "is apart"].map((name) => ({ name, status: "pass" }));
  const project = smallProject({ "run.json": { results } }).edit("model.ddd", 'test "adds"', "tagged");
  expect(await evidenceOf(await open(verifiedReport(project, "--run")), "R-1")).toContain(
    "pass tagged @T-1 Reported: carries @T-1 pass Read from",
  );
});

test("suspect and stale requirements say what changed, and can be filtered", async () => {
  const project = withModel(smallProject(), requirement("R-2", "", "Sums are exact") + requirement("R-3"));
  project.ddd("approve", "R-2", "--by", "Reviewer");
  project.ddd("verify", "--run");
  project.edit("model.ddd", "are exact", "are close").edit("src/sum.js", "+", "-");
  const page = await open(verifiedReport(project, "--allow-stale"));
  expect(await evidenceOf(page, "R-2")).toMatch(/suspect .* its text changed: − Sums are exact \+ Sums are close/);
  expect(await evidenceOf(page, "R-1")).toContain("reports/unit.json stale");
  expect(await page.getByRole("region", { name: "Provenance" }).innerText()).toContain("src/sum.js");
  await page.getByRole("button", { name: "suspect 1" }).click();
  expect(await shownIds(page)).toEqual(["R-2"]);
  await page.getByRole("button", { name: "stale 1" }).click();
  expect(await shownIds(page)).toEqual(["R-1", "R-2"]);
});

test("an attestation shows who made it, carries its pictures, and links its attachments", async () => {
  const project = withModel(
    smallProject({ "label #1.png": readFileSync(join(repository, "docs/report.png")), "log.txt": "2.5 m" }),
    `${requirement("R-2")}testCase T-2 verifies R-2 { evidence { manual "Inspect the label" } }`,
  );
  const attach = ["--attach", "label #1.png", "--attach", "log.txt"];
  project.ddd("attest", "T-2", "--pass", "--by", "Inspector", "--note", "Legible", ...attach);
  const page = await open(verifiedReport(project, "--run"));
  expect(await evidenceOf(page, "R-2")).toMatch(
    /Inspect the label Attested by Inspector on .* Legible label #1.png sha256:/,
  );
  expect(
    await page.locator(".attachments img").evaluate((img) => img.decode().then(() => img.naturalWidth)),
  ).toBeGreaterThan(0);
  expect(await page.locator(".attachments a").evaluateAll((links) => links.map(({ href }) => href))).toEqual(
    ["label #1.png", "log.txt"].map((path) => pathToFileURL(project.path(path)).href),
  );
});

describe("a fuller model", () => {
  const fuller = () =>
    smallProject({
      "spec.md": "## REQ-1 Sums are quick\n\nUnder <b>one</b> second.\n",
      "model.ddd": `import markdown "spec.md"
        requirement A { type: BusinessReq  title: "Safe"  attributes { risk: "high"  team: "web, api" } }
        requirement B { type: BusinessReq  title: "Cheap"  attributes { risk: "low"  team: "web" } }
        requirement Shared parent A, B { type: "Hazard"  title: "No overflow"  description: "Not even at the limit." }
        ${requirement("Below", "parent Shared")}
        testCase T-1 verifies Below, REQ-1 { evidence { test "adds" } }`,
    });

  test("shows a shared child under each parent, counts it once, and filters by attribute", async () => {
    const page = await open(verifiedReport(fuller(), "--run"));
    expect((await shownIds(page)).filter((id) => id !== "REQ-1")).toEqual(["A", "Shared", "Below", "B", "Shared"]);
    await page.getByRole("searchbox").fill("the limit");
    expect(await shownIds(page)).toEqual(["A", "Shared", "B", "Shared"]);
    expect(await page.locator(".count").innerText()).toBe("Found 1 of 5 requirements.");
    expect(await evidenceOf(page, "Shared")).toMatch(/Hazard part of A B model.ddd:4:\d+ Not even at the limit/);

    await page.getByRole("searchbox").fill("");
    await page.getByLabel("Filter by attribute").selectOption("risk");
    expect(await shownIds(page)).toEqual(["A", "B"]);
    await page.getByLabel("Its value").selectOption("low");
    expect(await shownIds(page)).toEqual(["B"]);
    await page.getByLabel("Filter by attribute").selectOption("team");
    await page.getByLabel("Its value").selectOption("web");
    expect(await shownIds(page)).toEqual(["A", "B"]);
    expect(await evidenceOf(page, "REQ-1")).toMatch(/spec.md:1.* Under .*one.* second.* T-1 pass/);
    expect(await page.getByRole("region", { name: "Provenance" }).innerText()).toContain('from markdown "spec.md"');
  });

  test("says in the header when --where left requirements out", async () => {
    expect(await headerOf(await open(verifiedReport(fuller(), "--run", "--where", "risk=high")))).toMatch(
      /^Verification passed, with reservations.*Limited by --where risk=high to 3 of 5 requirements/,
    );
  });
});

test("the architecture view tells a violation from a warning and from an allowed dependency", async () => {
  const uses = 'import "../db/pool.js";\n';
  const project = sandbox({
    "src/db/pool.ts": "export {};\n",
    ...Object.fromEntries(["web", "jobs", "cli"].map((name) => [`src/${name}/old.ts`, uses])),
    "intent/data.intent": `concern Data {
      constraint strict {
        [web, cli] must_not depend_on db
        allow "web/old.ts" -> "db/pool.ts" until "2999-06-30" because "It goes with the old site"
      }
      constraint phased { jobs must_not depend_on db  severity warning  because "Jobs move to the queue" }
    }`,
  });
  project.write({ "intent.html": project.intent("check", "--codebase", "src", "--format", "html").stdout });
  const page = await open(project.path("intent.html"));
  expect(await page.locator(".findings > li").allTextContents()).toEqual([
    "✕cli → db (1 file) breaks Data.strict",
    "!jobs → db (1 file) is tolerated by Data.phased",
    "!web → db (1 file) is tolerated by Data.strict",
  ]);
  expect([await page.locator(".edge.tolerated").count(), await page.locator(".guilty").count()]).toEqual([2, 2]);
  expect(await page.locator(".concern").innerText()).toMatch(
    /WARNINGS.*jobs.old.ts:1.*ALLOWED.*until 2999-06-30.*the old site.*warning\s+phased\s+warns only.*to the queue/s,
  );
});

test("a concern is not shown as a plain pass when it checks nothing, or the baseline excuses it", async () => {
  const project = withModel(
    smallProject({
      "src/web/page.ts": "export {};\n",
      "src/db/pool.ts": 'import "../web/page.js";\n',
      "intent/all.intent": `concern Excused {
          constraint c { db must_not depend_on web }
          revisit when { "There is a page" if count(web) > 0 }
        }
        concern Idle {}
        concern Sound { constraint c { web must_not depend_on db } }`,
    }),
    "testCase T-2 verifies R-1 { evidence { concern Excused  concern Idle  concern Sound } }",
  );
  project.intent("check", "--update-baseline");
  const page = await open(verifiedReport(project, "--run", "--allow-missing"));
  expect(await page.locator(".concern h3").allTextContents()).toEqual([
    "Excused!passes with exceptions",
    "Idle!checks nothing",
    "Sound✓pass",
  ]);
  expect(await headerOf(page)).toContain("1 concern is due to be decided again: Excused.");
  expect(await evidenceOf(page, "R-1")).toContain("pass concern Excused 1 violation in the baseline");
  expect(await page.locator(".findings > li").allTextContents()).toEqual([
    "!db → web (1 file) is tolerated by Excused.c",
  ]);
});

describe("strength", () => {
  const measured = (...flags) => {
    const project = orders({
      "mutation.json": mutation([...allKilled, mutant("pay", "cents >= 0", "Survived", { coveredBy: ["pays"] })]),
      "lcov.info": "SF:src/order.ts\nDA:2,1\nDA:3,1\nDA:6,1\nend_of_record\n",
    });
    return verifiedReport(project, "--from-mutation", "mutation.json", "--from-coverage", "lcov.info", ...flags);
  };

  test("shows each change that went unnoticed, and whose tests ran the code", async () => {
    const page = await open(measured());
    expect(await evidenceOf(page, "PAY")).toMatch(
      /50% weak Its own tests notice 1 of 2 .* src.order.ts:3:12 − cents > 0 \+ cents >= 0 .* 100% The whole suite/,
    );
    await page.getByRole("button", { name: "weak" }).click();
    expect(await shownIds(page)).toEqual(["US", "PAY"]);
  });

  test("that reaches --min-strength is not weak", async () => {
    const page = await open(measured("--min-strength", "50"));
    expect(await evidenceOf(page, "PAY")).toContain("50% Its own tests");
    expect(await headerOf(page)).not.toContain("weak");
  });

  test("of a test that cannot fail is called out in the header and beside its pass", async () => {
    const page = await open(verifiedReport(smallProject({ "sum.test.js": 'test("adds", () => {});\n' }), "--run"));
    expect(await headerOf(page)).toMatch(/with reservations.*1 requirement rests on a test that cannot fail: R-1/);
    expect(await evidenceOf(page, "R-1")).toMatch(/pass test adds .* its body is empty.* sum.test.js:1/);
  });
});

describe("an obligation", () => {
  const shopWithConcernOnly = () =>
    copyOfExample("shop")
      .linkPackages()
      .write({
        "model.ddd": `${requirement("R")}testCase T verifies R { evidence { concern ResilientPayments } }`,
        "verification.config.json": { model: "model.ddd", intent: "intent", codebase: "src" },
      });

  test("of which only the spec was checked says so, in the header too", async () => {
    const shop = shopWithConcernOnly();
    const concern = "intent/resilient-payments.intent";
    const page = await open(
      verifiedReport(shop.write({ [concern]: shop.read(concern).replace(/(driver|traces) ".*"/g, "") })),
    );
    expect(await headerOf(page)).toMatch(/with reservations.*the code was not held to it: CircuitBreaker on/);
    expect(await evidenceOf(page, "R")).toContain("Only the spec was checked, not the code.");
  });

  test("whose driver last ran on other code is stale evidence", async () => {
    const shop = shopWithConcernOnly();
    expect(await headerOf(await open(verifiedReport(shop, "--run")))).not.toContain("stale");
    shop.edit("src/payments/circuit-breaker.ts", "failed(): void {", "failed(): void { ");
    expect(await headerOf(await open(verifiedReport(shop)))).toContain("1 requirement rests on stale evidence: R");
  });

  test("shows where the code and a trace part from the spec", async () => {
    const shop = shopWithConcernOnly()
      .edit(
        "src/payments/circuit-breaker.ts",
        "failed(): void {",
        'failed(): void { if (this.state === "HalfOpen") return;',
      )
      .edit("traces/outage.ndjson", '"failure_count":2', '"failure_count":7');
    const page = await open(verifiedReport(shop, "--run"));
    expect(await evidenceOf(page, "R")).toContain("held to the spec by the driver tests/breaker.driver.ts and 1 trace");
    expect(await page.locator(".concern").innerText()).toMatch(
      /LIMITS.failures.*In the code\s+"HalfOpen".*Expected after \w+\s+"Open".*outage.ndjson:3.*In the trace\s+"Closed"\s+7/s,
    );
  });
});

test("a review's page has the weakenings, the accepted ones with their reasons, the additions and the impact", async () => {
  const project = branched(withModel(smallProject(), requirement("R-2", "", "Sums are exact")));
  const pageOf = (status) => {
    const answer = project.ddd("review", "main", "--format", "html");
    expect(answer.status).toBe(status);
    return open(project.write({ "reports/review.html": answer.stdout }).path("reports/review.html"));
  };
  expect(await (await pageOf(0)).title()).toBe("Review passed · against main");

  project.edit("model.ddd", "are exact", "are <b>close</b>").edit("model.ddd", 'test "adds"', 'command "true"');
  const reworded = review(withModel(project, requirement("R-3"))).weakenings.find(({ subject }) =>
    subject.includes("R-2"),
  );
  review(project, "--accept", reworded.id, "--reason", "Floats round", "--by", "Reviewer");
  const page = await pageOf(1);
  const part = (name) => page.getByRole("region", { name }).innerText();
  expect(await headerOf(page)).toMatch(/^Review failed against main.*1 weakening to decide 1 accepted/);
  expect(await part("Weakenings")).toMatch(/T-1.*test "adds".*command "true".*ddd review main --accept/s);
  expect(await part("Accepted")).toMatch(/Requirement reworded.*exact.*<b>close<.b>.*by Reviewer.*Floats round/s);
  expect(await part("Added")).toContain("R-3");
  expect(await part("Impact")).toContain("R-1");
});
