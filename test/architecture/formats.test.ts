import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { renderCheckJunit } from "../../src/architecture/output/ci.js";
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
