import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

function init(files, path = "") {
  const project = sandbox(files);
  project.env.PATH = path && project.path(path);
  const { stdout, stderr } = project.throughline("init", "--json");
  return {
    ...JSON.parse(stdout),
    stderr,
    project,
    configuration: project.readJson("verification.config.json"),
    evidence: project.read("model.ddd").match(/(?<=evidence \{ ).*(?= \})/g),
    ignored: project.read(".gitignore").trim().split("\n"),
  };
}

const python = { "shop/a.py": "", "shop/b.py": "import shop.a", "tests/test_a.py": "def test_adds():\n    pass" };
const go = (folder) => ({
  [`${folder}/go.mod`]: "module example.com/a",
  [`${folder}/a.go`]: "package a",
  [`${folder}/a_test.go`]: "package a\n\nfunc TestMain(m *testing.M) {}\nfunc TestAdds(t *testing.T) {}",
});
const java = {
  "core/src/main/java/shop/build/A.java": "package shop.build; public class A {}",
  "core/src/main/java/shop/web/B.java": "package shop.web; class B { shop.build.A a; }",
  "core/src/test/java/shop/AIT.java": "class AIT {\n  @Test\n  @Disabled void waits() {}\n}",
  "core/src/test/java/shop/ATest.java": "class ATest {\n  @Test\n  void adds() {}\n}",
};
const rust = {
  "Cargo.toml": '[package]\nname = "shop"',
  "src/lib.rs": "mod money;",
  "src/money/mod.rs": "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {}\n}",
};

test.each([
  ["requirements.txt", "python3"],
  ["uv.lock", "uv run python"],
  ["poetry.lock", "poetry run python"],
  [".venv/bin/python", ".venv/bin/python"],
])("with %s, pytest is started by %s", (file, program) => {
  const { configuration } = init({ ...python, "pyproject.toml": "", [file]: "" });
  expect(configuration.reports[0].command).toMatch(`${program} -m pytest --junitxml`);
});

test("a project without Node gets no schema and no npx, and its environment is not read as source", () => {
  const { configuration, nextCommand, ignored, project } = init({ ...python, "setup.cfg": "", "venv/lib/x.py": "(" });
  expect(configuration).not.toHaveProperty("$schema");
  expect(nextCommand).toMatch(/^node .*ddd\.js"? verify --run$/);
  expect(ignored).toEqual([".loom/", "__pycache__/", ".pytest_cache/", "/venv/"]);
  expect(project.intent("check").status).toBe(0);
  expect(init({ ...python, "setup.cfg": "", "bin/throughline": "" }, "bin").nextCommand).toBe("ddd verify --run");
});

test.each([{ "pyproject.toml": '[project]\nname = "Shop"' }, { "setup.cfg": "[metadata]\r\nname = shop\r\n" }])(
  "with %j, a Python project's code is in the package that has its name",
  (manifest) => {
    const files = { ...python, ...manifest, "shop/__init__.py": "", "tools/a.py": "" };
    const { configuration, project } = init(files);
    expect(configuration.codebase).toBe("shop");
    expect(project.write({ "shop/a.py": "import shop.b" }).intent("check").stdout).toContain("layer-violation");
  },
);

test("the first test is one that pytest collects and does not skip", () => {
  const { evidence } = init({
    ...python,
    "tox.ini": "[pytest]\r\ntestpaths =\r\n    tests\r\n",
    "tests-by-hand/test_by_hand.py": "def test_by_hand():\n    pass",
    "tests/test_0.py": "@pytest.mark.skip\ndef test_waits():\n    pass",
  });
  expect(evidence[0]).toBe('test "test_adds"');
});

test("each Go module has a report, and a sample or a copy has none", () => {
  const { configuration, evidence } = init({ ...go("."), ...go("tools/lint"), ...go("testdata/a"), ...go("vendor/a") });
  expect(configuration.reports.map(({ command }) => command)).toEqual([
    "go test -json ./... > .loom/go.json",
    "cd tools/lint && go test -json ./... > .loom/go.json",
  ]);
  expect(evidence.slice(0, 2)).toEqual(['test "TestAdds"', 'test "TestAdds" file "tools/lint"']);
});

test.each([
  ["pom.xml", "mvnw", ["/target/", "/core/target/"]],
  ["build.gradle.kts", "gradlew", [".gradle/", "/build/", "/core/build/"]],
])("the modules under a %s are one run, and only their own build folders are ignored", (manifest, wrapper, folders) => {
  const text = manifest === "pom.xml" ? "<project/>" : "";
  const { configuration, evidence, ignored, project } = init({
    ...java,
    [manifest]: text,
    [`core/${manifest}`]: text,
    [wrapper]: "",
  });
  expect(configuration.reports).toMatchObject([{ command: expect.stringMatching(`^./${wrapper} `) }]);
  expect(evidence).toEqual(['test "adds"', "concern Layers"]);
  expect(ignored).toEqual([".loom/", ...folders]);
  expect(project.intent("check").status).toBe(0);
});

test("the first test may be in any module, whether or not that has a build file", () => {
  const tagged = { "web/src/test/java/BTest.java": '@Tag("slow") class BTest {\n  @Test void waits() {}\n}' };
  expect(init({ ...java, ...tagged, "settings.gradle": "", "core/build.gradle": "" }).evidence[0]).toBe('test "adds"');
});

test("the layers of a single Java module are named after its packages", () => {
  const files = Object.entries(java).map(([path, text]) => [path.replace("core/", ""), text]);
  const { project } = init({ ...Object.fromEntries(files), "build.gradle": "" });
  expect(project.read("intent/layers.intent")).toContain("layer level_2 { [shop.web] }");
});

test("tests are set up where no source can be read", () => {
  const files = { "build.gradle": "", "src/test/kotlin/ATest.kt": "class ATest {\n  @Test\n  fun adds() {}\n}" };
  const { evidence, stderr } = init(files);
  expect([evidence, stderr]).toEqual([['test "adds"'], expect.stringContaining("no concern was drafted")]);
});

test("nextest is given a profile that writes a report, beside those that it has", () => {
  const { project, evidence } = init({ ...rust, ".config/nextest.toml": "[profile.ci]\nretries = 2" });
  expect(project.read(".config/nextest.toml")).toBe(
    '[profile.ci]\nretries = 2\n[profile.throughline.junit]\npath = "junit.xml"\n',
  );
  expect(evidence[0]).toBe('test "money::tests::adds"');
});

test("without nextest, cargo test is the evidence", () => {
  const { evidence, stderr, ignored } = init({ ...rust, ".gitignore": "target\n" });
  expect(evidence[0]).toBe('command "cargo test --workspace"');
  expect(stderr).toContain("cargo-nextest does");
  expect(ignored).toEqual(["target", ".loom/"]);
});

test("a Cargo workspace is run once, and not once more for each crate", () => {
  const crate = (name) => ({ [`${name}/Cargo.toml`]: `[package]\nname = "${name}"`, [`${name}/src/lib.rs`]: "" });
  const { evidence } = init({ "Cargo.toml": '[workspace]\nmembers = ["a", "b"]', ...crate("a"), ...crate("b") });
  expect(evidence.filter((entry) => entry.startsWith("command"))).toEqual(['command "cargo test --workspace"']);
});

test("a file that is added to a module of one folder needs no layer of its own", () => {
  const { project } = init({ ...go("a"), ...go("b"), "b/go.mod": "module example.com/b" });
  expect(project.write({ "a/more.go": "package a" }).intent("check").status).toBe(0);
});

test("a concern that no code could break is not made evidence", () => {
  const { evidence, stderr } = init(go("."));
  expect([evidence, stderr]).toEqual([['test "TestAdds"'], expect.stringContaining("all in one layer")]);
});
