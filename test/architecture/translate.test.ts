import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const translate = (project, file) => JSON.parse(project.intent("init", "--from", file, "--json").stdout);

/** Each violation as `constraint file`, whether it fails or warns. */
function found(project) {
  const { violations, advisories } = JSON.parse(project.intent("check", "--json").stdout);
  return [...violations, ...advisories].map(({ constraint, file }) => `${constraint} ${file}`).sort();
}

describe("from dependency-cruiser", () => {
  const code = {
    "package.json": { devDependencies: { vitest: "4" }, dependencies: { pg: "8" } },
    "src/main.ts": 'import { a } from "./features/a";\nimport "node:fs/promises";',
    "src/features/a/index.ts": 'export { a } from "./inner";',
    "src/features/a/inner.ts": 'import "../b/index";\nimport "node:fs";\nexport const a = 1;',
    "src/features/b/index.ts": 'import "vitest";\nimport "pg/lib";',
    "src/features/b/b.test.ts": 'import "vitest";\nimport "node:fs";',
    "src/alone.ts": "",
  };
  const [inner, b] = ["src/features/a/inner.ts", "src/features/b/index.ts"];
  const withRules = (configuration) => sandbox({ ...code, "rules.json": configuration });

  test.each([
    [
      { from: { path: "^src/features/([^/]+)/" }, to: { path: "^src/features/", pathNot: "^src/features/$1/" } },
      [inner],
    ],
    [{ from: { path: "^src/main" }, to: { path: "inner", dependencyTypes: ["local"] } }, []],
    [{ from: { path: "^src/main" }, to: { path: "^src/features/b/", reachable: true } }, ["src/main.ts"]],
    [{ from: {}, to: { path: "^fs$" } }, [inner, "src/features/b/b.test.ts"]],
    [{ from: { pathNot: "[.]test[.]" }, to: { dependencyTypes: ["npm-dev"] } }, [b]],
    [{ from: {}, to: { path: "node_modules/(pg|mysql)/" } }, [b]],
    [{ from: { orphan: true }, to: {} }, ["src/alone.ts"]],
    [{ from: { path: "^src/main" }, to: { pathNot: "test", reachable: false } }, ["src/alone.ts"]],
    [{ from: {}, module: { path: "^src/features/b/", numberOfDependentsLessThan: 1 } }, ["src/features/b/b.test.ts"]],
    [{ from: {}, to: { circular: true } }, []],
  ])("%j finds %j", (rule, files) => {
    const project = withRules({ forbidden: [{ name: "r", severity: "error", ...rule }] });
    translate(project, "rules.json");
    expect(found(project)).toEqual(files.map((file) => `r ${file}`));
  });

  test("allowed and required rules, severities, comments and exclusions come over, well formatted", () => {
    const project = withRules({
      allowed: [
        { from: {}, to: { path: "^src" } },
        { from: { path: "^src/(main|features/a)" }, to: { dependencyTypes: ["core"] } },
      ],
      required: [
        {
          name: "2 Uses-b",
          comment: 'Say "why".',
          severity: "error",
          module: { path: "^src/features/a/" },
          to: { path: "^src/features/b/" },
        },
      ],
      options: { exclude: { path: "[.]test[.]" } },
    });
    translate(project, "rules.json");
    expect(found(project)).toEqual([
      `not_in_allowed ${b}`,
      `not_in_allowed ${b}`,
      "rule_2_uses_b src/features/a/index.ts",
    ]);
    expect(project.intent("check").stdout).toMatch(/Because: Say "why"\..*1 violation, 2 warnings/s);
    expect(project.throughline("format", "--check").stdout).toContain("already formatted");
  });

  test("whatever is dropped or loosened is listed, on the screen and in the file", () => {
    const project = withRules({
      extends: "dependency-cruiser/configs/recommended",
      forbidden: [
        { name: "unstable", from: {}, to: { moreUnstable: true } },
        { name: "lookahead", from: { path: "^(?!src)" }, to: {} },
        { name: "elsewhere", from: { path: "^tools/" }, to: {} },
        { name: "half", from: { path: ["^src/", "^tools/"] }, to: { dependencyTypes: ["core"] } },
        { name: "via", from: {}, to: { circular: true, via: "x" } },
        { name: "off", severity: "ignore", from: {}, to: {} },
      ],
    });
    const { stdout } = project.intent("init", "--from", "rules.json");
    const notes = [
      "moreUnstable",
      "look-around",
      "tools is outside the codebase",
      "to.via",
      '"ignore"',
      "configs/recommended",
    ];
    for (const text of [stdout, project.read("intent/translated.intent")])
      for (const note of notes) expect(text).toContain(note);
    const { rules } = translate(project.remove("intent") ?? project, "rules.json");
    expect(rules.map(({ status }) => status).join(" ")).toBe(
      "untranslated untranslated untranslated partial stricter off",
    );
  });

  test.each([
    ["rules.cjs", "module.exports = {}", "--output-type json"],
    ["rules.json", "{", "JSON"],
    ["rules.json", '// ours\n{"forbidden": [{"severity": "Error"},]}', 'severity must be "error"'],
    ["rules.json", '{"forbidden": {}}', "forbidden"],
    ["rules.json", '{"forbidden": [{"to": {"path": "["}}]}', "regular expression"],
    ["setup.cfg", "[metadata]\nname = a", "No rules"],
  ])("%s holding %s is refused", (file, text, cause) => {
    const project = sandbox({ ...code, [file]: text });
    expect(project.intent("init", "--from", file).stderr).toContain(cause);
    expect(project.exists("intent")).toBe(false);
  });
});

describe("from import-linter", () => {
  const code = Object.fromEntries(
    ["__init__", "web/old", "jobs/__init__", "db"].map((name) => [`src/shop/${name}.py`, ""]),
  );
  const ini = `[importlinter]
root_package = shop
include_external_packages = True

[importlinter:contract:1]
name = Layers
type = layers
containers = shop
layers =
    web | jobs
    # the bottom
    db

[importlinter:contract:2]
name: No ORM
type = forbidden
source_modules = shop.web
forbidden_modules = sqlalchemy
allow_indirect_imports = True
ignore_imports =
    shop.web.old -> sqlalchemy

[importlinter:contract:3]
name = Own
type = custom
`;
  const toml = `[tool.importlinter]
root_package = "shop"
include_external_packages = true
contracts = [
  { name = "Layers", type = "layers", containers = ["shop"], layers = ["web | jobs", "db"] },
  { name = "No ORM", type = "forbidden", source_modules = ["shop.web"], forbidden_modules = ["sqlalchemy"], allow_indirect_imports = true, ignore_imports = ["shop.web.old -> sqlalchemy"] },
  { name = "Own", type = "custom" },
]`;

  test.each([
    [".importlinter", ini],
    [".importlinter", `\uFEFF${ini.replaceAll("\n", "\r\n")}`],
    ["pyproject.toml", toml],
  ])("the contracts of %s become constraints", (file, text) => {
    const imports = { "src/shop/web/old.py": "import sqlalchemy", "src/shop/web/new.py": "import sqlalchemy" };
    const project = sandbox({ ...code, ...imports, "src/shop/db.py": "import shop.jobs", [file]: text });
    expect(translate(project, file).rules.map(({ status }) => status)).toEqual(["exact", "exact", "untranslated"]);
    expect(
      project
        .read("intent/translated.intent")
        .split("\n")
        .map((line) => line.trim())
        .filter((line) => /must_|allow/.test(line)),
    ).toEqual([
      '"shop/web" must_not depend_on "shop/jobs" transitively as written',
      '"shop/jobs" must_not depend_on "shop/web" transitively as written',
      '"shop/db.py" must_not depend_on ["shop/web", "shop/jobs"] transitively as written',
      '"shop/web" must_not depend_on package "sqlalchemy" as written',
      'allow "shop/web/old.py" -> package "sqlalchemy"',
    ]);
    expect(found(project)).toEqual(["layers src/shop/db.py", "no_orm src/shop/web/new.py"]);
  });

  // In each case, import-linter itself gives this verdict.
  const list = (key, ...names) => `${key} = ${JSON.stringify(names)}`;
  const forbids = (source, target) => ["forbidden", list("source_modules", source), list("forbidden_modules", target)];
  const independent = (name) => ["independence", list("modules", name)];
  const guards = ["protected", list("protected_modules", "shop.*.models"), list("allowed_importers", "shop.*.views")];
  const excusing = (name) => [...forbids("shop", "os"), list("ignore_imports", `${name} -> os`)];
  test.each([
    ["a single file beside packages is a sibling", independent("shop.*"), "db", "shop.web.views", "broken"],
    ["the package is not one of its modules", independent("shop.*"), "web/views", "shop", "kept"],
    ["a single file is protected as a package is", guards, "db", "shop.web.models", "broken"],
    ["a source may import itself", forbids("shop.web", "shop.*"), "web/views", "shop.web.models", "kept"],
    ["a source may not import its sibling", forbids("shop.*", "shop.*"), "web/views", "shop.db", "broken"],
    ["** is at least one name", forbids("shop.db", "shop.**.models"), "db", "shop.models", "kept"],
    ["* excuses the modules", excusing("shop.*"), "jobs/__init__", "os", "kept"],
    ["* does not excuse their package", excusing("shop.*"), "__init__", "os", "broken"],
    ["nor does **", excusing("shop.**"), "__init__", "os", "broken"],
  ])("with a wildcard, %s", (_, [type, ...settings], importer, imported, verdict) => {
    const modules = "__init__ db models web/__init__ web/models web/views jobs/__init__ jobs/models/__init__";
    const project = sandbox({
      ...Object.fromEntries(modules.split(" ").map((name) => [`src/shop/${name}.py`, ""])),
      [`src/shop/${importer}.py`]: `import ${imported}`,
      "pyproject.toml": `[tool.importlinter]\nroot_package = "shop"\ninclude_external_packages = true\n[[tool.importlinter.contracts]]
name = "c"\ntype = "${type}"\n${settings.join("\n")}`,
    });
    expect(translate(project, "pyproject.toml").rules).toMatchObject([{ status: "exact" }]);
    expect(found(project)).toEqual(verdict === "broken" ? [`c src/shop/${importer}.py`] : []);
  });

  test.each([
    ["partial", "type = layers\ncontainers = shop.*\nlayers = old | new"],
    ["partial", "type = protected\nprotected_modules = shop.**\nallowed_importers = shop.db"],
    ["stricter", "type = forbidden\nsource_modules = shop.web.old\nforbidden_modules = shop.*"],
    ["untranslated", "type = forbidden\nsource_modules = *.web\nforbidden_modules = os"],
    ["untranslated", "type = forbidden\nsource_modules = shop.web\nforbidden_modules = shpo.db"],
  ])("a name that does not come over exactly is %s: %j", (status, contract) => {
    const text = `[importlinter]\nroot_package = shop\n[importlinter:contract:1]\n${contract}`;
    expect(translate(sandbox({ ...code, "setup.cfg": text }), "setup.cfg").rules).toMatchObject([{ status }]);
  });

  test("a root package that is not there is named, and no module is taken for an installed package", () => {
    const project = sandbox({
      ...code,
      ".importlinter": ini.replace("root_package = shop", "root_package = shop ; ours"),
    });
    const [layers] = translate(project, ".importlinter").rules;
    expect(layers).toMatchObject({ status: "untranslated", notes: [expect.stringContaining('"shop ; ours"')] });
  });
});
