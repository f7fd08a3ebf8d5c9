import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const junit = (file, inside = "") =>
  `<testsuite name="Money"><testcase name="rounds"${file ? ` file="${file}"` : ""}>${inside}</testcase></testsuite>`;
const failing = (file) => junit(file, "<failure/>");

/** Verifies one test case for each place, in a repository whose two packages have a test of one name. */
function verify(places, reports, adapter = "junit") {
  const blocks = places.map(
    (place, n) => `requirement R${n} { type: UserStory title: "t" }
testCase T${n} verifies R${n} { evidence { test "rounds" in "Money" ${place && `file "${place}"`} } }`,
  );
  const project = sandbox({
    "verification.config.json": {
      model: "model.ddd",
      reports: Object.keys(reports).map((reportPath) => ({ adapter, reportPath })),
    },
    "model.ddd": blocks.join("\n"),
    "api/package.json": {},
    "api/test/money.test.js": "",
    "api/test/[id]/tax.test.js": "",
    "web/package.json": {},
    "web/test/money.test.js": "",
    "shared/expect.js": "",
    ...reports,
  });
  const { stderr } = project.in("web").ddd("verify");
  const rows = Object.values(project.readJson(".loom/verification.json").testCases).map(({ backing }) => backing[0]);
  return { stderr, rows, statuses: rows.map(({ status }) => status) };
}

test("a namesake in another package neither verifies nor fails a test that is tied to its file", () => {
  const places = ["api", "api/test/money.test.js", "api/**/*.test.js", "web/**", "ap"];
  const reports = { "api/out/r.xml": junit("test/money.test.js"), "web/r.xml": failing("test/money.test.js") };
  const { statuses, stderr } = verify(places, reports);
  expect(statuses).toEqual(["pass", "pass", "pass", "fail", "missing"]);
  expect(stderr).not.toContain("test-in-several-files");
});

test("when only the namesake ran, the test is missing, and the reason says where it ran", () => {
  const { rows, stderr } = verify(["api"], { "web/r.xml": junit("test/money.test.js") });
  expect(rows).toMatchObject([{ status: "missing", file: "api" }]);
  expect(stderr).toContain(
    'the FILE does not match: that test ran only in web/test/money.test.js, and the model has file "api"',
  );
});

test.each([
  ["test/money.test.js", "api/test/money.test.js, web/test/money.test.js"],
  [undefined, "api/, web/"],
])("a name that is reported from several places is called out (file %s)", (file, places) => {
  const { stderr } = verify([""], { "api/r.xml": junit(file), "web/r.xml": junit(file) });
  expect(stderr).toContain(`Tests called "rounds" ran in several places (${places})`);
});

test("one test in several reports is not", () => {
  const reports = { "api/a.xml": junit("test/money.test.js"), "api/b.xml": junit(), "c.xml": junit() };
  expect(verify([""], reports).stderr).not.toContain("several places");
});

test("a result with no file is in the package of its report, and in no narrower place", () => {
  const reports = { "api/target/r.xml": junit(), "web/r.xml": failing() };
  const { statuses, rows } = verify(["api", "api/**", "api/**/*.test.js", "web/test/money.test.js"], reports);
  expect(statuses).toEqual(["pass", "pass", "missing", "fail"]);
  expect(rows[2].message).toBe(
    'the FILE is not known: api/target/r.xml gives no file for that test; name its whole package: file "api"',
  );
  expect(verify(["api"], { "r.xml": junit() }).rows[0].message).toContain("have the report written inside its package");
});

test("a path from an unnamed package counts only where it can mean nothing else", () => {
  expect(verify(["api/test/[id]", "web"], { "r.xml": junit("test/[id]/tax.test.js") }).statuses).toEqual([
    "pass",
    "missing",
  ]);
  const { statuses, rows } = verify(["api", "test/**"], { "r.xml": junit("test/money.test.js") });
  expect(statuses).toEqual(["missing", "missing"]);
  expect(rows[0].message).toContain("may be any of api/test/money.test.js, web/test/money.test.js");
});

test("a failure that is placed in a shared helper is not hidden by a run that passed", () => {
  const tap = (point) => `TAP version 13\n# Subtest: Money\n${point}    1..1\nok 1 - Money\n1..1\n`;
  const reports = {
    "api/a.tap": tap("    ok 1 - rounds\n"),
    "api/b.tap": tap("    not ok 1 - rounds\n      ---\n      at: shared/expect.js:1:1\n      ...\n"),
  };
  expect(verify(["api"], reports, "tap").statuses).toEqual(["fail"]);
});

test.each(["", "/home/api", "../api", "!web"])("the file %j is refused", (file) => {
  const model = `requirement R { type: UserStory title: "t" } testCase T verifies R { evidence { test "a" file "${file}" } }`;
  const { status, stderr } = sandbox({ "model.ddd": model }).ddd("validate");
  expect([status, stderr]).toEqual([2, expect.stringContaining("under the project root")]);
});
