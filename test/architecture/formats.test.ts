import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { renderCheckJunit } from "../../src/architecture/output/ci.js";
import { summaryTable } from "../../src/output/github.js";
import { sandbox } from "../support/sandbox.js";
import { check, db, project } from "./project.js";

function printed(format) {
  const items = `constraint k { [app] must_not depend_on db }
    constraint fine { db must_not depend_on app }
    decided because { "100% <sure>, & more" }`;
  const { status, stdout } = project(items, { ...db, "app/a b.ts": 'import { a } from "../db/pool";' }).intent(
    "check",
    "--format",
    format,
  );
  expect(status).toBe(1);
  return stdout;
}

const suiteOf = (xml) =>
  new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", htmlEntities: true }).parse(xml).testsuites
    .testsuite;

test("SARIF locates the violation, its rule and its chain", () => {
  const { version, runs } = JSON.parse(printed("sarif"));
  const at = (uri, region) => ({ physicalLocation: { artifactLocation: { uri }, region } });
  const place = at("src/app/a%20b.ts", { startLine: 1, startColumn: 10, endColumn: 11 });
  expect(version).toBe("2.1.0");
  expect(runs[0].tool.driver.rules).toMatchObject([{ id: "forbidden-dependency" }]);
  expect(runs[0].results).toMatchObject([
    {
      ruleId: "forbidden-dependency",
      ruleIndex: 0,
      level: "error",
      message: { text: expect.stringContaining("Decided because: 100% <sure>, & more") },
      locations: [place],
      relatedLocations: [at("intent/c.intent", { startLine: 2 })],
      codeFlows: [
        { threadFlows: [{ locations: [{ location: place }, { location: at("src/db/pool.ts", { startLine: 2 }) }] }] },
      ],
    },
  ]);
});

test("a GitHub annotation is one line, with the concern's reason", () => {
  expect(printed("github").split("\n")[0]).toMatch(
    /^::error file=src\/app\/a b\.ts,line=1,col=10,title=C\.k::This imports a .*%0ADecided because: 100%25 <sure>, & more$/,
  );
});

test("JUnit has a case for each constraint", () => {
  expect(suiteOf(printed("junit"))).toMatchObject({
    tests: "2",
    failures: "1",
    testcase: [{ name: "k", failure: { "#text": expect.stringContaining("<sure>, & more") } }, { name: "fine" }],
  });
});

test.each([
  ["a blind spot", "constraint k { app must_not depend_on db }"],
  ["an empty scope", "scope s { [nope] }"],
  ["a revisit", 'revisit when { "Now" if count(db) > 0 }'],
])("JUnit has a failure when %s fails the gate", async (_, items) => {
  const report = await check(items, { ...db, "app.ts": 'import "./gone";' }, { failOnRevisit: true });
  expect(suiteOf(renderCheckJunit(report)).failures).toBe("1");
});

/** Twelve violations in a package of a repository. */
function inPackage() {
  const sources = Array.from({ length: 12 }, (_, n) => [`pkg/src/app/f${n}.ts`, 'import { a } from "../db/pool";']);
  const repository = sandbox({
    "pkg/package.json": {},
    "pkg/intent/c.intent": "concern C { constraint k { app must_not depend_on db } }",
    "pkg/model.ddd": 'requirement R { type: UserStory title: "T" }\ntestCase T verifies R { evidence { concern C } }',
    "pkg/src/db/pool.ts": "export const a = 1;",
    ...Object.fromEntries(sources),
  });
  repository.git("init", "-q");
  return repository.in("pkg");
}

test("from a sub-folder, GitHub gets paths from the repository's root, and a summary with every place", () => {
  const code = inPackage();
  code.env.GITHUB_STEP_SUMMARY = code.path("summary.md");
  code.intent("check");
  expect(code.exists("summary.md")).toBe(false);
  expect(code.intent("check", "--format", "github").stdout).toMatch(/^::error file=pkg\/src\/app\/f0\.ts,/);
  expect(code.read("summary.md")).toContain("## Architecture failed");
  expect(code.read("summary.md").match(/^\| error \| pkg\/src\/app\/f\d+\.ts:1:10 \| C\.k \|/gm)).toHaveLength(12);
  expect(code.ddd("verify", "--format", "github").stdout).toMatch(/^::error file=pkg\//m);
  expect(code.read("summary.md")).toMatch(/\| pkg\/model\.ddd:1:13 \| T: .* at pkg\/src\/app\/f0\.ts:1:10 \|/);

  const [{ tool, results }] = JSON.parse(code.intent("check", "--format", "sarif").stdout).runs;
  const uris = JSON.stringify(results[0]).match(/(?<="uri":")[^"]+/g);
  expect(new Set(uris)).toEqual(new Set(["pkg/src/app/f0.ts", "pkg/intent/c.intent", "pkg/src/db/pool.ts"]));
  expect(tool.driver.rules).toMatchObject([
    {
      fullDescription: { text: expect.stringContaining("`must_not depend_on`") },
      help: { text: expect.stringContaining("Remove the dependency") },
    },
  ]);
});

test("SARIF gives a line to a problem with a whole file", () => {
  const code = inPackage();
  code.intent("check", "--update-baseline");
  code.remove("src/app/f0.ts");
  const [{ results }] = JSON.parse(code.intent("check", "--format", "sarif").stdout).runs;
  expect(results).toMatchObject([
    { ruleId: "baseline-outdated", locations: [{ physicalLocation: { region: { startLine: 1 } } }] },
  ]);
});

test("a job summary stays under GitHub's limit, and says what it left out", () => {
  const lines = summaryTable(["A"], Array(2000).fill(["é".repeat(500)]), "elsewhere");
  expect(Buffer.byteLength(lines.join("\n"))).toBeLessThan(2 ** 20);
  expect(lines.at(-2)).toBe(`${2000 - lines.filter((line) => line.includes("é")).length} more are elsewhere.`);
});

test("GitLab's fingerprints are distinct, and outlast code that moves", () => {
  const code = inPackage();
  const entries = () => JSON.parse(code.intent("check", "--format", "gitlab").stdout);
  const before = entries();
  expect(new Set(before.map(({ fingerprint }) => fingerprint)).size).toBe(12);
  expect(before[0]).toEqual({
    description: expect.stringMatching(/^C\.k: This imports a from/),
    check_name: "forbidden-dependency",
    fingerprint: expect.any(String),
    severity: "major",
    location: { path: "pkg/src/app/f0.ts", lines: { begin: 1 } },
  });
  code.edit("src/app/f0.ts", "import", "\nimport");
  expect(entries()[0]).toMatchObject({ fingerprint: before[0].fingerprint, location: { lines: { begin: 2 } } });
});
