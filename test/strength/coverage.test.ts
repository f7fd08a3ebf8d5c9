import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { repository, sandbox } from "../support/sandbox.js";
import { model, orders, requirementsOf } from "./project.fixture.js";

const verify = (project, ...args) => project.ddd("verify", "--from-coverage", "coverage.out", ...args);
const lcov = (name, path, lines) =>
  `TN:${name}\nSF:${path}\n${lines.map((line) => `DA:${line}\n`).join("")}end_of_record\n`;
const covering = (path) => model.replace("src/order.ts#Order.pay", path);

test.each([
  ["LCOV", "src/order.ts", lcov("", "/ci/shop/src/order.ts", ["2,1", "3,4", "6,0"])],
  [
    "Cobertura",
    "api/shop/order.py",
    `<?xml version="1.0" ?><!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage><sources><source>/ci/api/shop</source></sources>
    <packages><package><classes><class filename="order.py"><methods/><lines>
    <line number="2" hits="1"/><line number="3" hits="1"/><line number="6" hits="0"/></lines></class></classes></package></packages></coverage>`,
  ],
  [
    "JaCoCo",
    "api/src/main/java/com/shop/Order.java",
    `<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report name="a"><group name="b"><package name="com/shop">
    <sourcefile name="Order.java"><line nr="2" mi="0" ci="3"/><line nr="3" mi="1" ci="1"/><line nr="6" mi="2" ci="0"/></sourcefile></package></group></report>`,
  ],
  [
    "Go",
    "api/pay/order.go",
    "mode: set\nexample.com/shop/pay/order.go:2.10,3.2 1 1\nexample.com/shop/pay/order.go:6.1,6.9 1 0\n",
  ],
])("%s gives the share of the named code that ran, and says that it is the suite's", (_, file, report) => {
  const namesakes = {
    "web/order.py": "",
    "web/pay/order.go": "",
    "web/Order.java": "",
    "api/go.mod": "module example.com/shop",
  };
  const project = orders({
    ...(file.endsWith(".ts") ? {} : { [file]: "" }),
    ...namesakes,
    "model.ddd": covering(file),
    "coverage.out": report,
  });
  expect(verify(project)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("the whole suite's, and not the requirement's own"),
  });
  expect(project.readJson(".loom/verification.json").requirements.PAY.coverage).toEqual({
    covered: 2,
    total: 3,
    percent: 66,
    by: "suite",
  });
});

const ofPython = { "": [17, 23], "#discount": [2, 3], "#decorated": [0, 1], "#Used.other": [0, 1] };

test.each([
  [
    "jacoco.xml",
    "core/src/main/java/shop/core/Discount.java",
    { "": [4, 9], "#Discount.of": [3, 3], "#Discount.oneLine": [0, 1], "#Discount.Voucher": [0, 1] },
  ],
  ["go.txt", "shop/pay/pay.go", { "": [12, 20], "#Discount": [7, 11], "#Never": [0, 2], "#OneLine": [1, 1] }],
  ["cobertura.xml", "src/shop/pay.py", ofPython],
  ["lcov.info", "src/shop/pay.py", ofPython],
])("%s, as its tool wrote it, gives the lines that ran in %s", (report, file, shares) => {
  const declaration = (symbol, n) =>
    `requirement R${n} { type: UserStory title: "t" } testCase T${n} verifies R${n} { covers [ code "${file}${symbol}" ] }`;
  const project = sandbox({
    "verification.config.json": { codebase: "." },
    "model.ddd": Object.keys(shares).map(declaration).join("\n"),
  });
  cpSync(`${repository}/test/fixtures/coverage`, project.root, { recursive: true });
  const { stdout } = project.ddd("strength", "--from-coverage", report);
  expect(stdout).not.toContain("not measured");
  expect(Array.from(stdout.matchAll(/(\d+) of (\d+) line/g), ([, ran, all]) => [+ran, +all])).toEqual(
    Object.values(shares),
  );
});

test("named code that never ran is a warning and has no share, though its first line ran on loading", () => {
  const { stdout, stderr } = verify(orders({ "coverage.out": lcov("", "src/order.ts", ["2,1", "3,1", "5,1", "6,0"]) }));
  expect(stdout).toMatch(/CANCEL +0% +0 of 1 line/);
  expect(stderr.match(/No test ran \S+/g)).toEqual(["No test ran src/order.ts#Order.cancel."]);
});

test("named code that the report leaves out is a warning, unless it is in another language", () => {
  const project = orders({ "src/cart.ts": "", "src/cart.py": "", "coverage.out": lcov("", "src/order.ts", ["6,1"]) });
  const run = (file) => verify(project.write({ "model.ddd": covering(file) }), "--json");
  expect(run("src/cart.ts").stderr).toContain("The coverage report has no line of src/cart.ts");
  expect(requirementsOf(run("src/cart.ts")).PAY.coverage).toBeUndefined();
  expect(run("src/cart.py").stderr).not.toContain("has no line");
});

test("with a record for each test, the share is the requirement's own, and a covers that they miss is a warning", () => {
  const report =
    lcov("Order pays", "src/order.ts", ["3,1", "6,1"]) + lcov("Order cancels @TC-2", "src/order.ts", ["3,1", "6,0"]);
  const run = orders({ "coverage.out": report }).ddd("strength", "--from-coverage", "coverage.out", "--json");
  expect(requirementsOf(run)).toMatchObject({
    PAY: { coverage: { percent: 100, by: "own" } },
    CANCEL: { coverage: { percent: 0, by: "own" } },
  });
  expect(run.stderr.match(/No test of \w+/g)).toEqual(["No test of CANCEL"]);
});

test.each([
  ["<testsuites><testsuite name='a'/></testsuites>", "This is a JUnit XML report, not a coverage report"],
  ["<coverage clover='3'><project/></coverage>", "it should be LCOV, Cobertura, JaCoCo or a Go cover profile"],
  ["", "The coverage report is empty"],
  ["SF:src/order.ts\nDA:1,1\n", "no end_of_record"],
  ["mode: set\nsrc/order.ts:1.1,", "no block of code"],
  [lcov("", "dist/order.js", ["1,1"]), "No path in this report is a file of the project"],
  [lcov("", "index.ts", ["1,1"]), "No path in this report is a file of the project"],
])("an unusable report is exit 2 with the cause (%#)", (report, cause) => {
  const project = orders({ "coverage.out": report, "src/a/index.ts": "", "src/b/index.ts": "" });
  expect(verify(project)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test.each([
  ["go", "package a\ntype Cart struct{}\n", "package a\n\nfunc (Cart) total() int {\n  return 1\n}\n"],
  ["rs", "mod total;\npub struct Cart;\n", "use crate::Cart;\nimpl Cart {\nfn total() -> u8 {\n  1\n} }\n"],
])("a method in another .%s file than its type has its own lines, by either file's name", (ending, type, method) => {
  const names = [`lib.${ending}#Cart.total`, `total.${ending}#Cart.total`, `lib.${ending}#Cart`];
  const declaration = (name, n) =>
    `requirement R${n} { type: UserStory title: "t" } testCase T${n} verifies R${n} { covers [ code "src/${name}" ] }`;
  const project = sandbox({
    "Cargo.toml": '[package]\nname = "a"\n',
    "model.ddd": names.map(declaration).join("\n"),
    [`src/lib.${ending}`]: type,
    [`src/total.${ending}`]: method,
    "lcov.info": `SF:src/total.${ending}\nDA:3,1\nDA:4,1\nDA:5,0\nend_of_record\n`,
  });
  const found = requirementsOf(project.ddd("strength", "--from-coverage", "lcov.info", "--json"));
  expect(Object.values(found).map(({ coverage }) => [coverage?.covered, coverage?.total])).toEqual(
    names.map(() => [1, 2]),
  );
});
