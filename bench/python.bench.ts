import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { againstParsing } from "./against-parsing.js";
import { sideBySide } from "./measure.js";

const folder = process.env.PYTHON_PACKAGE ?? "/usr/lib/python3/dist-packages/django";
if (!existsSync(folder)) throw new Error("Install python3-django, or set PYTHON_PACKAGE to the folder of a package.");
const name = basename(folder);

const { cwd, cold, cached } = againstParsing({
  language: "Python",
  extension: ".py",
  parts: { [`src/${name}`]: folder },
  leftOut: /(?:^|\/)(?:tests$|(?:test_[^/]*|[^/]*_test|tests|conftest)\.py$)/,
  cachedShare: 0.25,
});

writeFileSync(
  join(cwd, ".importlinter"),
  `[importlinter]
root_package = ${name}
include_external_packages = True
[importlinter:contract:all]
name = All code
type = forbidden
source_modules = ${name}
forbidden_modules = never_used
`,
);

/** Each is shown if it is on the PATH. grimp builds import-linter's graph, and so is the least that that can take. */
const peers = [
  { peer: "import-linter", probe: ["lint-imports", "--help"], command: ["lint-imports", "--no-cache"] },
  {
    peer: "grimp",
    probe: ["python3", "-c", "import grimp"],
    command: [
      "python3",
      "-c",
      `import grimp; grimp.build_graph("${name}", include_external_packages=True, cache_dir=None)`,
    ],
  },
];
for (const { peer, probe, command } of peers) {
  const [program = "", ...args] = probe;
  if (spawnSync(program, args).status !== 0) {
    console.log(`      ${peer} is not installed, so it is not shown`);
    continue;
  }
  const [{ seconds }] = sideBySide([{ command, cwd, env: { PYTHONPATH: "src" } }]);
  const ours = `${cold.seconds.toFixed(2)} s cold and ${cached.seconds.toFixed(2)} s cached`;
  console.log(`      ${peer}, which reads only imports: ${seconds.toFixed(2)} s without its cache, against ${ours}`);
}
