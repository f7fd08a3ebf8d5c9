import { posix } from "node:path";
import { type Ecosystem, type PackageFolder, titlesBy } from "./ecosystem.js";

/** Each tool that keeps an environment, by its lock file. */
const managers = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile.lock": "pipenv" };
const environments: readonly string[] = [".venv", "venv"];

export const python: Ecosystem = {
  manifest: /^(?:pyproject\.toml|setup\.(?:py|cfg)|(?:pytest|tox)\.ini|requirements.*\.txt|Pipfile)$/,
  testFile: /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/,
  sourceFolder({ read, has }) {
    const [, name] = /^name\s*=\s*["']?([\w-]+)/m.exec(["pyproject.toml", "setup.cfg"].map(read).join("\n")) ?? [];
    const module = name?.toLowerCase().replaceAll("-", "_");
    return has(`${module}/__init__.py`) ? module : undefined;
  },
  tests(folder) {
    const command = `${interpreterOf(folder)} -m pytest`;
    const settings = ["pyproject.toml", "pytest.ini", "tox.ini", "setup.cfg"].map(folder.read).join("\n");
    const [, named = ""] = /^testpaths\s*=\s*(\[[^\]]*\]|.*(?:\r?\n[ \t]+.*)*)/m.exec(settings) ?? [];
    const testPaths = named.match(/[^\s"',[\]]+/g)?.map((path) => posix.join(path, "/")) ?? ["./"];
    return {
      runner: "pytest",
      // Only the xunit1 family gives each test's file.
      report: {
        adapter: "junit",
        reportPath: ".loom/pytest.xml",
        command: `${command} --junitxml=.loom/pytest.xml -o junit_family=xunit1`,
      },
      command,
      assumed: !/^\[(?:tool[.:])?pytest/m.test(settings),
      testFiles: folder.testFiles.filter((path) =>
        testPaths.some((start) => start === "./" || `${path}/`.startsWith(start)),
      ),
      writes: ["__pycache__/", ".pytest_cache/", ...environments.filter(folder.has).map((name) => `/${name}/`)],
    };
  },
  titles: titlesBy(/^(?: {4}(?=.*\(self))?def (test\w*)\(/gm, /\b(?:skip|xfail|importorskip)|\bmark\.(?!parametrize)/i),
};

function interpreterOf({ has, inherits }: PackageFolder): string {
  const [, manager] = Object.entries(managers).find(([lock]) => inherits(lock)) ?? [];
  if (manager) return `${manager} run python`;
  const own = environments.map((name) => `${name}/bin/python`).find(has);
  return own ?? (process.platform === "win32" ? "python" : "python3");
}
