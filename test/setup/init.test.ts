import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const code = {
  "src/domain/sum.js": "export const sum = (a, b) => a + b;",
  "src/api/total.js": 'import { sum } from "../domain/sum.js";\nexport const total = (list) => list.reduce(sum);',
};
const testFile = (
  runner,
) => `import assert from "node:assert";\nimport { test } from "${runner}";\nimport { total } from "../src/api/total.js";
test("adds up a list", () => assert.equal(total([1, 2]), 3));`;

test.each([
  ["vitest", "vitest", "vitest"],
  ["node:test", "node --test", "node:test"],
])("with %s, init and the command that it prints give a real verdict", (name, script, runner) => {
  const project = sandbox({
    ...code,
    "package.json": { type: "module", scripts: { test: script } },
    "test/total.test.js": testFile(runner),
    ".gitignore": "node_modules",
  }).linkPackages();
  expect(project.throughline("init")).toEqual({
    status: 0,
    stderr: "",
    stdout: `found    ${name}\nwrote    verification.config.json\nwrote    intent/layers.intent\nwrote    model.ddd\nupdated  .gitignore\n\nNext: npx ddd verify --run\n`,
  });
  expect(project.read(".gitignore")).toBe("node_modules\n.loom/\n");
  expect(project.remove(".loom").ddd("verify", "--run", "--require-all")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Verified 2/2"),
  });

  project.edit("src/domain/sum.js", "a + b;", 'a - b;\nimport "../api/total.js";');
  expect(project.ddd("verify", "--run").stdout).toContain("Verified 0/2 requirements (2 failing");
});

test("the first model names a test that the project's own script runs", () => {
  const project = sandbox({
    ...code,
    "package.json": { type: "module", scripts: { test: "npm run unit", unit: "vitest --config=unit.config.js" } },
    "unit.config.js": 'export default { test: { include: ["test/total.test.js"] } };',
    "test/database.test.js": 'test("needs a database", () => {});',
    "test/total.test.js": testFile("vitest"),
  }).linkPackages();
  project.throughline("init");
  expect(project.ddd("verify", "--run", "--require-all")).toMatchObject({ status: 0, stderr: "" });
  expect(project.read("model.ddd")).toContain('test "adds up a list"');
});

test("it reads the runner's section of package.json, and takes in code that is spread over several folders", () => {
  const project = sandbox({
    "package.json": { scripts: { test: "jest" }, jest: { testMatch: ["**/unit.js"] } },
    "app/page.js": 'import "../lib/sum.js";',
    "lib/sum.js": "",
    "test/database.js": 'test("needs a database", () => {});',
    "test/unit.js": 'test("adds", () => {});',
  });
  project.throughline("init");
  expect(project.read("model.ddd")).toContain('test "adds"');
  expect(project.read("intent/layers.intent")).toContain("[app]");
});

test("it overwrites nothing, so a second run changes nothing", () => {
  const mine = {
    "mine.ddd": "// mine",
    "intent/mine.intent": "concern Mine {}",
    "verification.config.json": "{}",
    ".gitignore": "/.loom\r\n",
  };
  const project = sandbox({ ...code, ...mine }).linkPackages();
  const { files, nextCommand } = JSON.parse(project.throughline("init", "--json").stdout);
  expect(files.map(({ action }) => action)).toEqual(["kept", "kept", "kept", "kept"]);
  expect(nextCommand).toBe("npx ddd verify mine.ddd --run");
  for (const [path, text] of Object.entries(mine)) expect(project.read(path)).toBe(text);
});

test("with no known runner it says so, and holds the project to its test script", () => {
  const project = sandbox({ "lib/a.js": "", "lib/b.js": "", "package.json": { scripts: { test: "node lib/a.js" } } });
  expect(project.throughline("init").stderr).toContain("No known test runner was found");
  expect(project.read("model.ddd")).toContain('command "npm test"');
  expect(project.ddd("verify", "--run").stdout).toContain("Verified 2/2");
});

test("with no source code it writes nothing", () => {
  const project = sandbox({ "package.json": {} });
  expect(project.throughline("init")).toMatchObject({ status: 2, stderr: expect.stringContaining("--codebase") });
  expect(["model.ddd", "verification.config.json", ".gitignore"].filter((path) => project.exists(path))).toEqual([]);
});

test.each([
  ["vitest", 'export default { root: "web", test: { outputFile: { json: "other.json" } } };'],
  ["vitest", 'export default { test: { reporters: [["json", { outputFile: "out/own.json" }]] } };'],
  ["cd web && vitest", ""],
])("the script %j with the configuration %j writes its report where it is looked for", (script, configuration) => {
  const inWeb = Object.entries({ ...code, "test/total.test.js": testFile("vitest") }).map(([path, text]) => [
    `web/${path}`,
    text,
  ]);
  const project = sandbox({
    ...Object.fromEntries(inWeb),
    "package.json": { type: "module", scripts: { test: script } },
    ...(configuration && { "vitest.config.js": configuration }),
  }).linkPackages();
  project.throughline("init");
  expect(project.ddd("verify", "--run", "--require-all").status).toBe(0);
  expect(project.ddd("verify", "--require-all")).toMatchObject({ status: 0, stderr: "" });
});
