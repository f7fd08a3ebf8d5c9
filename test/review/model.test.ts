import { describe } from "vitest";
import { all, append, configure, edit, everywhere, move, passes, remove, weakens, write } from "./branch.fixture.js";

const model = (before, after) => edit("model.ddd", before, after);
const once = 'test "charges the card once" in "Order"';
const withEvidence = (entry) => model(once, `${once} ${entry}`);
const audited = withEvidence('command "node scripts/audit.js" expects "0 findings"');

describe("requirements", () => {
  const described = model(
    '"Nobody is charged twice"',
    '"Nobody is charged twice" description: "Even on a retry." attributes { risk: "high" }',
  );
  const imported = all(
    write({
      "specs/refunds.md": "## REQ-1 Refunds are quick\n\nWithin a day.\n\n## REQ-2 Refunds are whole\n",
      "specs/more.md": "## REQ-3 Receipts\n",
    }),
    model(/^/, 'import markdown "specs/*.md"\n'),
  );
  weakens([
    [
      "removed, with its test case",
      all(model(/requirement AC-002.*/, ""), model(/testCase TC-002.*?\n}/s, "")),
      "requirement-removed AC-002",
    ],
    ["reworded", model("Nobody is", "Few are"), "requirement-reworded AC-002"],
    ["taken from its parent", model("AC-002 parent US-001", "AC-002"), "requirement-moved AC-002"],
    ["given another parent", model("AC-002 parent US-001", "AC-002 parent US-002"), "requirement-moved AC-002"],
    [
      "left with one of two parents",
      model("US-001, US-002", "US-001"),
      "requirement-moved AC-002",
      model("AC-002 parent US-001", "AC-002 parent US-001, US-002"),
    ],
    [
      "no longer Done, so that it owes no proof",
      model("status: Done", "status: InProgress"),
      "requirement-changed US-005",
    ],
    ["its description changed", model("Even on", "Except on"), "requirement-reworded AC-002", described],
    [
      "an attribute changed, which --where selects by",
      model('"high"', '"low"'),
      "requirement-changed AC-002",
      described,
    ],
    [
      "reworded where it is imported from",
      edit("specs/refunds.md", "a day", "a year"),
      "requirement-reworded REQ-1",
      imported,
    ],
    ["its imported file deleted", remove("specs/more.md"), "requirement-removed REQ-3", imported],
    ["its import narrowed", model("specs/*.md", "specs/r*.md"), "requirement-removed REQ-3", imported],
    [
      "the configuration pointed at an untouched copy",
      (shop) =>
        all(
          write({ "copy.ddd": shop.read("model.ddd") }),
          configure({ model: "copy.ddd" }),
          model("Nobody is", "Few are"),
        )(shop),
      "configuration-relaxed model",
    ],
  ]);
  passes([
    ["added", append("model.ddd", 'requirement US-9 parent BR-001 { type: UserStory title: "Refunds" }')],
    [
      "reformatted, with other comments and line ends",
      all(model(/ {2}/g, "\n\t"), model(/\/\/ .*/g, "// Note"), model(/\n/g, "\r\n")),
    ],
    [
      "moved to another file",
      (shop) =>
        all(
          write({ "more.ddd": /requirement AC-002.*/.exec(shop.read("model.ddd"))[0] }),
          model(/requirement AC-002.*/, ""),
          model(/^/, 'import "./more.ddd"\n'),
        )(shop),
    ],
    ["renumbered", everywhere("AC-002", "AC-020")],
    [
      "put in a group under its parent",
      all(
        model("AC-002 parent US-001", "AC-002 parent G"),
        append("model.ddd", 'requirement G parent US-001 { type: UserStory title: "Cards" }'),
      ),
    ],
    ["given a second parent", model("AC-002 parent US-001", "AC-002 parent US-001, US-002")],
    [
      "given another priority, a status and an attribute",
      model("priority: 1", 'priority: 3 status: Done attributes { owner: "sales" }'),
    ],
    ["its imported file renamed", move("specs/more.md", "specs/receipts.md"), imported],
    ["the model's file renamed", all(move("model.ddd", "shop.ddd"), everywhere("model.ddd", "shop.ddd"))],
  ]);
});

describe("evidence", () => {
  const manual = withEvidence('manual "Read the receipt" valid for 30 days');
  weakens([
    ['swapped for command "true"', model(once, 'command "true"'), "evidence-changed TC-002"],
    ["one entry removed", model(/scenario "An empty.*/, ""), "evidence-removed TC-004"],
    ["a test case removed", model(/testCase TC-002.*?\n}/s, ""), "evidence-removed TC-002"],
    ["a declared test unlinked", model(" verifies TC-001", ""), "evidence-removed TC-001"],
    [
      "a test case pointed at another requirement",
      model("TC-002 verifies AC-002", "TC-002 verifies AC-001"),
      "evidence-changed TC-002",
    ],
    ["another test named", model('"charges the card once"', '"stays open when declined"'), "evidence-changed TC-002"],
    [
      "a test case that still waits for evidence removed",
      model(/testCase TC-9.*/, ""),
      "evidence-removed TC-9",
      append("model.ddd", "testCase TC-9 verifies AC-002 {}"),
    ],
    ["a concern dropped", model("  concern Layering", ""), "evidence-removed TC-007"],
    ["another section named", model('"Discounts"', '"Totals"'), "evidence-changed TC-006"],
    ["a command changed", model("node scripts/audit.js", "echo 0 findings"), "evidence-changed TC-002", audited],
    ["what it expects changed", model('"0 findings"', '"findings"'), "evidence-changed TC-002", audited],
    [
      "the script that it runs replaced",
      write({ "scripts/audit.js": 'console.log("0 findings");' }),
      "command-changed the script scripts/audit.js",
      audited,
    ],
    ["a manual check made to last longer", model("30 days", "300 days"), "evidence-changed TC-002", manual],
    ["another symbol covered", model("#Order.pay", "#Order.cancel"), "covers-narrowed TC-002"],
    [
      "fewer files covered",
      model('code "src/payments/**"', 'code "src/payments/gateway.ts"'),
      "covers-narrowed TC-007",
    ],
    ["an element no longer covered", model("covers [ Sales.Checkout.Order.cancel ]", ""), "covers-narrowed TC-003"],
    ["a proof's gate removed", model('"validate_passes",', ""), "proof-relaxed US-005"],
    [
      "a proof's artifacts narrowed",
      model('artifacts [ "src/payments/**" ]', 'artifacts [ "src/payments/index.ts" ]'),
      "proof-relaxed US-005",
    ],
    ["a proof no longer critical", model("    critical\n", ""), "proof-relaxed US-005"],
    [
      "a proof that goes stale later",
      model("    critical\n", "critical stale after 365 days\n"),
      "proof-relaxed US-005",
    ],
    ["a proof plan removed", model(/proof \{.*?\n {2}}/s, ""), "proof-relaxed US-005"],
  ]);
  passes([
    ["added", withEvidence('command "node scripts/audit.js"')],
    ["a test case renumbered, with its tag", everywhere("TC-003", "TC-030")],
    [
      "a test named in place of its tag",
      all(
        model("evidence { tagged }", 'evidence { test "cannot be cancelled once paid" }'),
        edit("tests/order.test.ts", " @TC-003", ""),
      ),
    ],
    ["a test tied to its file", model(once, `${once} file "tests/order.test.ts"`)],
    [
      "moved down to a new child",
      all(
        model("TC-002 verifies AC-002", "TC-002 verifies K"),
        append("model.ddd", 'requirement K parent AC-002 { type: UserStory title: "Retries" }'),
      ),
    ],
    ["a whole feature named in place of its scenarios", model(/scenario "Pay by card" in(.*)\n.*/, "feature$1")],
    ["a whole document named in place of a section", model(' section "Discounts"', "")],
    [
      "a command made to expect something",
      model('audit.js"', 'audit.js" expects "0"'),
      withEvidence('command "node scripts/audit.js"'),
    ],
    [
      "its script moved, and commented",
      all(
        move("scripts/audit.js", "tools/audit.js"),
        everywhere("scripts/audit", "tools/audit"),
        append("tools/audit.js", "// Done."),
      ),
      audited,
    ],
    ["a manual check made to expire sooner", model("30 days", "7 days"), manual],
    ["more covered", all(model("#Order.pay", "#Order"), model("src/routes/**", "src/**"))],
    [
      "a covered file moved",
      all(move("src/domain/order.ts", "src/domain/purchase.ts"), everywhere("/order.", "/purchase.")),
    ],
    ["a covered method renamed", everywhere(/\bpay\b(?=\(|"| ]|,)/g, "settle")],
    [
      "a proof plan tightened",
      all(
        model('"validate_passes",', '"validate_passes", "file_exists:package.json",'),
        model("    critical\n", "critical stale after 7 days\n"),
      ),
    ],
  ]);
});

describe("new evidence that cannot fail", () => {
  const waiting = append("model.ddd", 'requirement R parent BR-001 { type: UserStory title: "Refunds" }');
  const backed = (entry, id = "R") => append("model.ddd", `testCase T verifies ${id} { evidence { ${entry} } }`);
  const refunds = (body, it = "it") => write({ "tests/refund.test.ts": `${it}("refunds", () => { ${body} });` });
  const named = all(waiting, backed('test "refunds"'));
  weakens([
    ['command "true" for a requirement that had none', backed('command "true"'), "evidence-hollow T", waiting],
    ["an echo of what it expects", backed(`command "echo 'a; ok'" expects "ok"`), "evidence-hollow T", waiting],
    ["a command whose failure is ignored", backed('command "node refund.js || true"'), "evidence-hollow T", waiting],
    [
      "the same, under a new child",
      all(append("model.ddd", 'requirement K parent R { type: UserStory title: "K" }'), backed('command "true"', "K")),
      "evidence-hollow T",
      waiting,
    ],
    [
      "the same, in a test case that had none",
      model("AC-002 {}", 'AC-002 { evidence { command "exit 0" } }'),
      "evidence-hollow T",
      append("model.ddd", "testCase T verifies AC-002 {}"),
    ],
    ["an empty test for evidence that had no result", refunds(""), 'evidence-hollow "refunds"', named],
    [
      "a test that was still to do, filled with a truism",
      refunds("expect(1).toBe(1);"),
      'evidence-hollow "refunds"',
      all(named, refunds("", "it.todo")),
    ],
    [
      "an empty test that carries the requirement's id",
      write({ "tests/refund.test.ts": 'it("refunds @R", () => {});' }),
      'evidence-hollow "refunds @R"',
      waiting,
    ],
  ]);
  passes([
    ["a real command", backed('command "echo start && node refund.js"'), waiting],
    ["one whose output is checked", backed('command "node refund.js || true" expects "ok"'), waiting],
    ["a real test", refunds("expect(refund()).toBe(1);"), named],
    ["beside new evidence that can", backed('command "true" command "node refund.js"'), waiting],
    ["beside evidence that was there", backed('command "true"', "AC-002")],
    ["beside a test in another file", write({ "tests/refund.test.ts": 'it("again @TC-003", () => {});' })],
    ["for a new requirement", all(waiting, backed('command "true"'))],
  ]);
});

describe("how CI runs the gate", () => {
  const file = ".github/workflows/ci.yml";
  const steps = (...lines) =>
    write({ [file]: `jobs:\n  gate:\n    steps:\n${lines.map((line) => `      - ${line}\n`).join("")}` });
  const plain = steps("run: npm ci", "run: npx ddd verify --run --strict --min-strength 80", "run: npx intent check");
  const action = (flags) => steps(`{ uses: org/throughline@v1, with: { verify-flags: "${flags}" } }`);
  const ci = (before, after) => edit(file, before, after);
  const [verify, check] = ["ddd verify", "intent check"].map(
    (command) => `configuration-relaxed ${command} in ${file}`,
  );
  weakens([
    ["a flag removed", ci(" --strict", ""), verify, plain],
    ["a minimum lowered", ci("80", "8"), verify, plain],
    ["an opt-out added", ci("check", "check --allow-skipped"), check, plain],
    ["fewer concerns checked", ci("check", "check --concern Layering"), check, plain],
    ["its failure ignored", ci("check", "check 2>&1 || true"), check, plain],
    ["its step allowed to fail", ci("check", "check\n        continue-on-error: true"), check, plain],
    ["its step commented out", ci("- run: npx intent", "# $&"), check, plain],
    ["the action told to skip it", action("skip"), verify, action("--run")],
    [
      "a flag removed in a package script",
      edit("package.json", " --strict", ""),
      "configuration-relaxed ddd verify in package.json",
      edit("package.json", '"start"', '"gate": "ddd verify --strict", "start"'),
    ],
  ]);
  passes([
    [
      "stricter, folded, and in another format",
      ci("npx ddd verify --run", ">\n          npx ddd verify --format github\n          --require-approved"),
      plain,
    ],
    ["a flag moved to the configuration", all(ci(" --strict", ""), configure({ gate: { strict: true } })), plain],
    ["replaced by the action", action("--run --strict --min-strength=90"), plain],
    [
      "replaced by a script that was there",
      ci("npx intent check", "./check.sh"),
      all(plain, write({ "check.sh": "intent check\n" })),
    ],
    [
      "its workflow renamed, beside a file that is no YAML",
      all(move(file, ".github/workflows/gate.yml"), write({ "a.yml": "ddd: *none" })),
      plain,
    ],
  ]);
});

describe("configuration", () => {
  const report = {
    adapter: "vitest",
    reportPath: "reports/unit.json",
    command: "npm test",
    inputs: ["src/**", "tests/**"],
  };
  const reported = (changes = {}) => configure({ reports: [{ ...report, ...changes }] });
  const web = write({ "web/package.json": { name: "@shop/web", scripts: { test: "vitest run" } } });
  const make = all(
    reported({ command: "make test" }),
    write({ Makefile: "test: unit\n\nunit:\n\t@pytest\nlint:\n\truff\n" }),
  );
  const gate = (settings) => configure({ gate: settings });
  weakens([
    ["a file excluded", configure({ exclude: ["src/storage/**"] }), "configuration-relaxed exclude"],
    ["a folder excluded ahead of time", configure({ exclude: ["src/later/**"] }), "configuration-relaxed exclude"],
    [
      "the codebase narrowed",
      configure({ codebase: ["src"] }),
      "configuration-relaxed codebase",
      configure({ codebase: ["src", "scripts"] }),
    ],
    [
      "tests left out of the rules",
      configure({ includeTests: false }),
      "configuration-relaxed includeTests",
      configure({ includeTests: true }),
    ],
    [
      "a report's command replaced by cp",
      reported({ command: "cp old.json reports/unit.json" }),
      "report-changed reports/unit.json",
      reported(),
    ],
    [
      "the same, in package.json",
      edit("package.json", '"vitest run"', '"cp old.json reports/unit.json"'),
      'command-changed what "npm test" runs',
      reported(),
    ],
    [
      "the same, after the tests",
      edit("package.json", '"start"', '"posttest": "cp old.json reports/unit.json", "start"'),
      'command-changed what "npm test" runs',
      reported(),
    ],
    ...["npm test --workspaces", "npm --prefix web test", "cd web && npm t", "pnpm --filter=@shop/web test"].map(
      (command) => [
        `the same, in the package that ${command} starts`,
        edit("web/package.json", "vitest run", "cp old.json unit.json"),
        `command-changed what "${command}" runs`,
        all(reported({ command }), web),
      ],
    ),
    [
      "the same, in a Makefile",
      edit("Makefile", "pytest", "cp old.xml unit.xml"),
      'command-changed what "make test" runs',
      make,
    ],
    [
      "a report read from elsewhere",
      reported({ reportPath: "old.json" }),
      "report-changed reports/unit.json",
      reported(),
    ],
    ["a report's inputs narrowed", reported({ inputs: ["tests/**"] }), "report-changed reports/unit.json", reported()],
    ["a report removed", configure({ reports: [] }), "report-changed reports/unit.json"],
    ["an opt-out turned on", gate({ allowMissing: true }), "configuration-relaxed gate.allowMissing"],
    ["a demand turned off", gate({ requireAll: true }), "configuration-relaxed gate.strict", gate({ strict: true })],
    [
      "a part of --strict turned off",
      gate({ strict: true, requireFresh: false }),
      "configuration-relaxed gate.requireFresh",
      gate({ strict: true }),
    ],
    [
      "less strength asked for",
      gate({ minStrength: 50 }),
      "configuration-relaxed gate.minStrength",
      gate({ minStrength: 80 }),
    ],
    [
      "less code entitled, where strength is measured on it",
      model(", Sales.Checkout.Order.cancel ]", " ]"),
      "covers-narrowed SOL-001",
      gate({ minStrength: 80 }),
    ],
    ["a minimum lowered", gate({ min: 60 }), "configuration-relaxed gate.min", gate({ min: 80 })],
    [
      "proofs no longer enforced",
      configure({ proofs: { enforce: "warn" } }),
      "configuration-relaxed proofs.enforce",
      configure({ proofs: { enforce: "fail" } }),
    ],
    ["another baseline named", configure({ baseline: "empty.json" }), "configuration-relaxed baseline"],
  ]);
  passes([
    ["reformatted, with a longer time limit", configure({ timeouts: { commandSeconds: 900 } })],
    ["less excluded", configure({ exclude: ["scripts/audit.js"] }), configure({ exclude: ["scripts/**", "data/**"] })],
    [
      "an exclusion that follows its files",
      all(move("scripts", "tools"), configure({ exclude: ["tools/**"] })),
      configure({ exclude: ["scripts/**"] }),
    ],
    [
      "a report added",
      (shop) =>
        configure({
          reports: [{ adapter: "junit", reportPath: "e2e.xml" }, ...shop.readJson("verification.config.json").reports],
        })(shop),
    ],
    ["more inputs", reported({ inputs: ["data/**", "tests/**", "src/**"] }), reported()],
    [
      "the build that precedes the tests changed",
      edit("package.json", '"tsc"', '"tsc -b"'),
      all(reported(), edit("package.json", '"start"', '"pretest": "npm run build", "build": "tsc", "start"')),
    ],
    ["another package's tests started otherwise", edit("web/package.json", "vitest run", "jest"), all(reported(), web)],
    ["a package added to those that are tested", web, reported({ command: "npm test --workspaces" })],
    ["another target of the Makefile changed", edit("Makefile", "ruff", "ruff check # all"), make],
    ["another package script changed", edit("package.json", "jiti src", "tsx src"), reported()],
    [
      "the gate tightened",
      gate({ strict: true, allowStale: false }),
      gate({ requireAll: true, min: 50, allowStale: true }),
    ],
  ]);
});
