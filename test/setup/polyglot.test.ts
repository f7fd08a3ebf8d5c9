import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { example } from "../support/sandbox.js";

const runs = (program, ...args) => spawnSync(program, args).status === 0;

test("init finds three runners, and one concern holds all three languages", () => {
  const project = example("polyglot");
  expect(project.read("README.md")).toContain(`$ npx throughline init\n${project.throughline("init").stdout}`);
  expect(project.intent("check").status).toBe(0);

  project.write({
    "web/src/money/up.ts": 'import "../pages/basket.js";',
    "pricing/pricing/discounts.py": "import pricing.quotes",
    "shipping/rates/up.go": 'package rates\n\nimport _ "example.com/shipping/parcels"\n',
  });
  const { violations } = JSON.parse(project.intent("check", "--json").stdout);
  expect(violations).toHaveLength(3);
});

test.runIf(runs("go", "version") && runs("python3", "-m", "pytest", "--version"))(
  "with the real vitest, pytest and Go, the verdict is true and stays fresh",
  () => {
    const project = example("polyglot");
    project.throughline("init");
    for (const flags of [["--run"], []]) {
      const { status, stdout } = project.ddd("verify", "--require-all", ...flags);
      expect([status, stdout]).toEqual([0, "Verified 4/4 requirements (0 failing, 0 unverified, 0 untested).\n"]);
    }
    project.edit("shipping/rates/rates.go", "250", "251").edit("pricing/pricing/discounts.py", "// 10", "// 5");
    expect(project.ddd("verify", "--run").stdout).toContain("Verified 2/4 requirements (2 failing");
  },
);
