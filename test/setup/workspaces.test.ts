import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const member = (name, source = "", manifest = {}) => ({
  [`packages/${name}/package.json`]: {
    name: `@acme/${name}`,
    main: "index.js",
    scripts: { test: "node --test" },
    ...manifest,
  },
  [`packages/${name}/index.js`]: source,
  [`packages/${name}/test/index.js`]:
    'const { test } = require("node:test");\ntest("works", (t) => require("node:assert").ok(t.name));',
});
const workspace = {
  "package.json": { workspaces: ["packages/*"], scripts: { test: "npm test --workspaces" } },
  ...member("app", 'require("@acme/core");', { dependencies: { "@acme/core": "*" } }),
  ...member("core"),
  ...member("mail"),
};

function reportsOf(files) {
  const project = sandbox({ ...workspace, ...files });
  expect(project.throughline("init")).toMatchObject({ status: 0 });
  return project.readJson("verification.config.json").reports;
}

test("each package has its own report, which only a change that can reach it makes stale", () => {
  const project = sandbox({ ...workspace, "README.md": "" });
  expect(project.throughline("init").stdout).toContain("found  node:test in packages/core\n");
  expect(project.ddd("verify", "--run").stdout).toContain("Verified 4/4");
  project.write({ "README.md": "new", "packages/core/notes.md": "" });
  expect(project.ddd("verify", "--require-all")).toMatchObject({ status: 0, stderr: "" });

  const stale = () => {
    project.ddd("verify");
    const { reports } = project.readJson(".loom/verification.json").provenance;
    return reports.filter(({ freshness }) => freshness === "stale").map(({ path }) => path.split("/")[1]);
  };
  project.write({ "packages/core/index.js": 'require("@acme/app");' });
  expect(stale()).toEqual(["app", "core"]);
  expect(project.intent("check").stdout).toContain("layer-violation");
  project.write({ "package-lock.json": {} });
  expect(stale()).toEqual(["app", "core", "mail"]);
});

const withRootScripts = (scripts) => reportsOf({ "package.json": { workspaces: ["packages/*"], scripts } });

test.each([
  { pretest: "npm run build", test: "npm test --workspaces" },
  { test: "eslint . && npm run build && npm test --workspaces" },
])("the root's build in %j runs once, before the first tests, after any change", (scripts) => {
  const [first, ...rest] = withRootScripts(scripts);
  expect(first.command).toMatch(/^npm run build && cd packages\/app && /);
  expect(first).not.toHaveProperty("inputs");
  expect(rest).toMatchObject(Array(2).fill({ command: expect.stringMatching(/^cd /), inputs: expect.any(Array) }));
});

test.each(["turbo run build test", "npm test --workspaces && npm run build", "tsc --noEmit && npm test --workspaces"])(
  "the root's script %s has no build to run first",
  (script) => expect(withRootScripts({ test: script })[0].command).toMatch(/^cd /),
);

test.each([
  ["an undeclared import", { "packages/mail/index.js": 'require("@acme/core/sum");' }],
  ["a relative path", { "packages/mail/test/data.js": 'readFileSync("../../core/data.json");' }],
  [
    "a tsconfig",
    { "packages/mail/tsconfig.json": { extends: "../core/tsconfig.json" }, "packages/core/tsconfig.json": {} },
  ],
  ["the root's setup file", { "setup.js": 'require("./packages/core");' }],
])("a package that is reached through %s is an input too", (_, files) => {
  expect(reportsOf(files).at(-1).inputs).toEqual(["packages/mail", "packages/core", "*.*", "!**/*.{ddd,intent,md}"]);
});

test.each(['join(__dirname, "..", name)', 'glob("../*/data.json")'])("%s may lead into any package", (code) => {
  expect(reportsOf({ "packages/mail/index.js": code }).at(-1)).not.toHaveProperty("inputs");
});

test("what is in no package is an input of all", () => {
  const [{ inputs }] = reportsOf({ Makefile: "", "packages/base.json": {}, "fixtures/a/b.txt": "", "docs/a.md": "" });
  expect(inputs.slice(2, -1)).toEqual(["*.*", "Makefile", "fixtures", "packages/base.json"]);
});

test.each([{ "nx.json": {} }, { "tsconfig.base.json": { compilerOptions: { paths: {} } } }])(
  "with %j a package may reach any other, so no inputs are named",
  (files) => expect(reportsOf(files).map(({ inputs }) => inputs)).toEqual([undefined, undefined, undefined]),
);

test.each([
  [{}, "npx --no-install tsc && TZ=UTC npx --no-install jest --json --outputFile=.loom/tests.json"],
  [
    { "pnpm-workspace.yaml": "packages:\n  - packages/*" },
    "pnpm exec tsc && TZ=UTC pnpm exec jest --json --outputFile=.loom/tests.json",
  ],
  [{ ".yarnrc.yml": "" }, 'yarn exec "tsc && TZ=UTC jest --json --outputFile=.loom/tests.json"'],
])("with %j a package's own tools are found", (files, command) => {
  const manifest = { scripts: { test: "tsc && TZ=UTC jest" }, devDependencies: { jest: "*", typescript: "*" } };
  expect(reportsOf({ ...files, ...member("app", "", manifest) })[0].command).toBe(`cd packages/app && ${command}`);
});

test.each([
  ['A="b && c" jest', 'A="b && c" npx --no-install jest'],
  ["cross-env TZ=UTC jest", "npx --no-install cross-env TZ=UTC jest"],
  ["npm run jest-setup -- jest-x && cd src && jest", "npm run jest-setup -- jest-x && cd src && npx --no-install jest"],
])("a package's own runner is found in %s", (script, command) => {
  const manifest = { scripts: { test: script }, devDependencies: { jest: "*" } };
  expect(reportsOf(member("app", "", manifest))[0].command).toContain(`cd packages/app && ${command} --json`);
});

test("a package with no tests has no report, nor has a root that only installs the runner", () => {
  const reports = reportsOf({
    "package.json": { workspaces: ["packages/*"], devDependencies: { vitest: "*" } },
    "packages/types/package.json": { scripts: { test: "vitest" } },
  });
  expect(reports.map(({ reportPath }) => reportPath.split("/")[1])).toEqual(["app", "core", "mail"]);
});

test("a root whose runner takes in the packages has the one report", () => {
  const installed = { scripts: {}, devDependencies: { vitest: "*" } };
  const reports = reportsOf({
    "package.json": { workspaces: ["packages/*"], scripts: { test: "vitest" } },
    ...Object.assign({}, ...["app", "core", "mail"].map((name) => member(name, "", installed))),
  });
  expect(reports.map(({ reportPath }) => reportPath)).toEqual([".loom/tests.json"]);
});

test("a hollow test is held against its own package's test case alone", () => {
  const project = sandbox(workspace).edit("packages/mail/test/index.js", 'require("node:assert").ok(t.name)', "{}");
  project.throughline("init");
  expect(project.ddd("verify", "--run").stderr).toMatch(/^packages\/mail.*which backs TC-003, cannot fail/m);
});

test("a folder's name stays text in the command", () => {
  const project = sandbox({ "package.json": { workspaces: ["packages/*"] }, ...member("it's $HOME; `x`") });
  project.throughline("init");
  expect(project.ddd("verify", "--run", "--require-all").status).toBe(0);
});
