import { sandbox } from "../support/sandbox.js";

export const passing = { results: [{ name: "adds", status: "pass" }] };

/** One requirement, backed by one test of one function. Its "test run" copies a report that git ignores. */
export function smallProject(files = {}, configuration = {}) {
  return sandbox({
    ".gitignore": "reports/\nrun.json\n",
    "README.md": "# Sums\n",
    "src/sum.js": "export const sum = (a, b) => a + b;\n",
    "model.ddd": `requirement R-1 { type: UserStory  title: "Numbers add up" }
testCase T-1 verifies R-1 { evidence { test "adds" } }
`,
    "run.json": passing,
    "verification.config.json": {
      reports: [{ adapter: "results", reportPath: "reports/unit.json", command: "cp run.json reports/unit.json" }],
      ...configuration,
    },
    ...files,
  });
}

export function committed(project) {
  project.git("init", "--quiet");
  project.git("add", ".");
  project.git("commit", "--quiet", "--message", "First");
  return project;
}

/** `ddd verify --json`, with its document. */
export function verified(project, ...flags) {
  const { status, stdout, stderr } = project.ddd("verify", "--json", ...flags);
  const json = stdout === "" ? undefined : JSON.parse(stdout);
  const verdicts = json && Object.values(json.requirements).map(({ verdict }) => verdict);
  return { status, stderr, json, verdicts, freshness: json?.provenance.reports.map(({ freshness }) => freshness) };
}
