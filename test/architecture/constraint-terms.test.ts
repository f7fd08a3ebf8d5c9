import { describe, expect, test } from "vitest";
import { checkRule, db, messages, places, project } from "./project.js";

const rule = "web must_not depend_on db";
const web = { ...db, "web/old.ts": 'import { Pool } from "../db/pool";' };
const model = (project) =>
  project.write({
    "model.ddd": 'requirement R { type: UseCase title: "t" }\ntestCase T verifies R { evidence { concern C } }',
  });

test("a constraint's own reason is shown with its violations", () => {
  const sandbox = model(project(`constraint k { ${rule}  because "Pools leak." }`, web));
  for (const output of [
    sandbox.intent("check"),
    sandbox.intent("check", "--format", "sarif"),
    sandbox.intent("rationale"),
    sandbox.ddd("verify"),
  ]) {
    expect(output.stdout).toContain("Because: Pools leak.");
  }
});

describe("severity warning", () => {
  test("reports without failing, says so, and is no evidence", async () => {
    const report = await checkRule(`${rule}  severity warning`, { ...web, "web/broken.ts": 'import "./gone";' });
    expect(report).toMatchObject({ ok: true, violations: [], blindSpots: [], concerns: [{ checksNothing: true }] });
    expect(report.advisories.map(({ file }) => file)).toEqual(["src/web/old.ts"]);
    expect(report.warnings.map(({ code }) => code)).toEqual(["unresolved-import", "forbidden-dependency"]);
    expect(report.optOuts).toEqual(["1 violation of C.k, which `severity warning` lets pass."]);
  });

  test("does not excuse a rule that matches nothing", async () => {
    expect((await checkRule("wbe must_not depend_on db  severity warning", web)).ok).toBe(false);
  });

  test("earns no tick", () => {
    expect(project(`constraint k { ${rule}  severity warning }`, web).intent("check").stdout).toContain(
      "! C  1 warning",
    );
  });
});

describe("allow", () => {
  const allow = 'allow "web/old.ts" -> "db/pool.ts" until "2027-06-30" because "It is being rewritten."';
  const on = (time) => ({ clock: () => new Date(time) });
  const today = on("2027-06-30T23:59:59Z");

  test("excuses its own edge through its last day, and no other", async () => {
    const report = await checkRule(
      `${rule}  ${allow}`,
      {
        ...web,
        "web/old.ts": `${web["web/old.ts"]}\nimport "../db/other";`,
        "web/new.ts": web["web/old.ts"],
        "db/other.ts": "",
      },
      today,
    );
    expect(places(report)).toEqual(["web/new.ts:1 forbidden-dependency", "web/old.ts:2 forbidden-dependency"]);
    expect(report.optOuts).toEqual(['C.k makes an exception until 2027-06-30: allow "web/old.ts" -> "db/pool.ts".']);
    expect(report.warnings).toEqual([]);
  });

  test("fails once it has expired, and no baseline hides that", async () => {
    const later = on("2027-07-01T00:00:00Z");
    const report = await checkRule(`${rule}  ${allow}`, web, later);
    expect(report.violations.map(({ code }) => code)).toEqual(["expired-allowance", "forbidden-dependency"]);
    expect(messages(report)[0]).toContain("expired after 2027-06-30. It was allowed because: It is being rewritten.");
    expect((await checkRule(`${rule}  ${allow}`, web, { ...later, updateBaseline: true })).ok).toBe(false);
  });

  test.each([
    ["the import is gone", rule, { ...web, "web/old.ts": "" }],
    ["no rule forbids the import", 'web must_not depend_on package "pg"', web],
    ["the rule requires the import", "web must_depend_on db", web],
  ])("warns when %s", async (_, rule, sources) => {
    const report = await checkRule(`${rule}  ${allow}`, sources, today);
    expect([report.ok, report.optOuts, report.warnings.map(({ code }) => code)]).toEqual([
      true,
      [],
      ["unneeded-allowance"],
    ]);
  });

  test("cuts a chain in the middle, and excuses a package", async () => {
    const report = await checkRule(
      `app must_not depend_on [db, package "pg"] transitively  ${allow}  allow app -> package "pg"`,
      { ...web, "app.ts": 'import "./web/old"; import "pg";' },
      today,
    );
    expect([report.ok, report.warnings, report.allowed.length]).toEqual([true, [], 2]);
  });
});

describe("includeTests", () => {
  const sources = { ...db, "web/a.ts": "", "web/a.test.ts": 'import "../db/pool";' };
  const broken = (run) => JSON.parse(run.stdout).violations.map(({ constraint }) => constraint);

  test("on a constraint takes in tests for it alone, and reaches ddd verify", () => {
    const items = `scope tests { "**/*.test.ts" } constraint k { tests must_not depend_on db  includeTests } constraint other { ${rule} }`;
    const sandbox = model(project(items, sources));
    expect(broken(sandbox.intent("check", "--json"))).toEqual(["k"]);
    expect(sandbox.ddd("verify").stdout).toContain("web/a.test.ts");
    expect(sandbox.intent("rationale", "--for", "src/web/a.test.ts").stdout).toContain("must not depend on db");

    sandbox.intent("check", "--update-baseline");
    expect(sandbox.write({ "src/web/a.test.ts": "" }).intent("check").stderr).toContain("baseline-outdated");
  });

  test("in the configuration reaches ddd verify, and a constraint can opt out", () => {
    const sandbox = model(
      project(`constraint k { ${rule} } constraint other { includeTests false  ${rule} }`, sources),
    );
    expect(sandbox.ddd("verify").stdout).not.toContain("web/a.test.ts");
    sandbox.write({ "verification.config.json": { includeTests: true } });
    expect(broken(sandbox.intent("check", "--json"))).toEqual(["k"]);
    expect(sandbox.ddd("verify").stdout).toContain("web/a.test.ts");
  });
});

test.each([
  ['allow a -> b until "2027-02-30"', "a date such as"],
  ['allow a -> b until "30 June 2027"', "a date such as"],
  ["severity warning  severity error", "severity"],
  ['a must_not depend_on dependency "development"', '"dev"'],
  ['a must_not depend_on imported "lazy"', '"dynamic"'],
  ['a must_be named "web/*"', "without folders"],
  ['for each feature in "*" {}', "for each"],
  ['for each feature in "*" { a must_not depend_on package "{featur}" }', "{feature}"],
])("%s is refused", async (entry, hint) => {
  await expect(checkRule(`${rule}  ${entry}`, web)).rejects.toThrow(hint);
});

const words =
  `workspace tagged decorated dependency license imported for each in allow until because severity warning error
  includeTests true false as written by module named reachable from accessed_through dependents links`.split(/\s+/);

test("no new word is reserved, wherever a name may stand", async () => {
  const rules = words.flatMap((word) => [
    `a must_not depend_on ${word}`,
    '"a.ts" must_be acyclic',
    `${word} must_be acyclic`,
    `${word}.x except a must_not depend_on a except ${word}`,
    '"a.ts" except b must_have links >= 0',
    `${word} except a must_not reference [${word}, b]`,
  ]);
  const sources = { "a.ts": "", "b.ts": "", ...Object.fromEntries(words.map((word) => [`${word}/x.ts`, ""])) };
  const report = await checkRule(rules.join("\n"), sources);
  expect(report.concerns[0].constraints[0].rules.map(({ text }) => text)).toEqual(rules);
  expect(report.ok).toBe(true);
});

test("the formatter lays out every new form", () => {
  const sandbox = project(
    'constraint k {\nfor each f in "a/*"{\nf must_have dependents>=2 in [ b within c ] as written f must_be named"x"}\nseverity warning includeTests\nallow"a"->"b"until"2027-01-01"\nbecause "c"}',
    {},
  );
  sandbox.throughline("format");
  expect(sandbox.read("intent/c.intent")).toBe(`concern C {
    constraint k {
        for each f in "a/*" {
            f must_have dependents >= 2 in [b within c] as written
            f must_be named "x"
        }
        severity warning
        includeTests
        allow "a" -> "b" until "2027-01-01"
            because "c"
    }
}
`);
});
