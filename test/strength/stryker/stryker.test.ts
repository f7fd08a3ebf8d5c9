import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { example, repository, sandbox } from "../../support/sandbox.js";

function withStryker(project) {
  symlinkSync(join(repository, "node_modules/@stryker-mutator"), project.path("node_modules/@stryker-mutator"));
  // On a busy machine a slow run would count as a time-out, and so as a kill. The other two must be overruled.
  return project.write({ "stryker.config.json": { timeoutMS: 120_000, inPlace: true, thresholds: { break: 100 } } });
}

function strengths(project, ...ids) {
  const { status, stdout, stderr } = project.endToEnd().ddd("strength", ...ids, "--concurrency", "1", "--json");
  expect(status, stderr).toBe(0);
  return Object.fromEntries(Object.entries(JSON.parse(stdout).requirements).map(([id, each]) => [id, each.strength]));
}

test("emptying a requirement's test takes its score to 0, though other tests kill the same mutants", () => {
  const project = withStryker(example("shop")).write({ ".gitignore": "node_modules\n.loom" });
  project.git("init", "-q");
  project.git("add", "-A");
  const tree = project.git("status", "--porcelain").stdout;
  expect(strengths(project, "AC-002")["AC-002"]).toMatchObject({
    killed: 9,
    total: 10,
    score: 90,
    survivors: [{ original: '"paid"', replacement: '""', reason: "survived", location: { line: 13 } }],
  });
  expect(project.git("status", "--porcelain").stdout).toBe(tree);

  const tests = project.read("tests/order.test.ts");
  project.write({ "tests/order.test.ts": tests.replace(/(card once", async \(\) => \{).*?\n {2}\}/s, "$1}") });
  expect(strengths(project, "AC-002")["AC-002"]).toMatchObject({ killed: 0, total: 10, score: 0, unknown: 0 });
  const [stored] = readdirSync(project.path(".loom/strength"));
  const { mutants } = project.readJson(`.loom/strength/${stored}`).files["src/domain/order.ts"];
  expect(mutants.filter(({ status }) => status === "Killed").length).toBeGreaterThan(5);
});

test("with no code named it mutates what the tests run, and a mended test gets credit for a mutant that was killed already", () => {
  const testOf = (title, body) =>
    `import { expect, it } from "vitest";\nimport * as code from "./[id].js";\nit("${title}", () => { ${body}; });`;
  const project = withStryker(
    sandbox({
      "package.json": { type: "module" },
      "model.ddd": `requirement A { type: UserStory title: "a" }\nrequirement B { type: UserStory title: "b" }`,
      "src/[id].js": ["one", "two", "unused"].map((name) => `export function ${name}() {\n  return 1;\n}\n`).join(""),
      "src/a.test.js": testOf("a @A", "code.one()"),
      "src/b.test.js": testOf("b @B", "expect(code.one() + code.two()).toBe(2)"),
    }).linkPackages(),
  );
  expect(strengths(project)).toMatchObject({ A: { killed: 0, total: 1 }, B: { killed: 2, total: 2 } });
  expect(project.readJson(".loom/strength/all.json").files["src/[id].js"].mutants).toHaveLength(2);
  expect(readdirSync(project.path(".loom")).filter((name) => name.startsWith("sandbox"))).toEqual([]);

  project.write({ "src/a.test.js": testOf("a @A", "expect(code.one()).toBe(1)") });
  expect(strengths(project)).toMatchObject({ A: { killed: 1, total: 1 }, B: { killed: 2, total: 2 } });

  // Nothing has changed, so Stryker is not needed.
  project.remove("node_modules");
  expect(strengths(project, "A")).toMatchObject({ A: { score: 100 } });
});
