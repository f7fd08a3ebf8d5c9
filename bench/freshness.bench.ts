import { execSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { cli, scratchProject, sideBySide, target } from "./measure.js";

const sources = Array.from({ length: 10_000 }, (_, n) => [
  `src/${n % 100}/${n}.ts`,
  `export const n = ${n};\n`.repeat(40),
]);
const report = JSON.stringify({ results: [{ name: "adds", status: "pass" }] });
const files = {
  ".gitignore": "reports/\n.loom/\n",
  "model.ddd": 'requirement R { type: UserStory  title: "r" } testCase T verifies R { evidence { test "adds" } }',
};

function repository(more: Record<string, string>): string {
  const cwd = scratchProject({ ...files, ...more, "reports/unit.json": report });
  execSync("git init -q && git add . && git -c user.name=Bench -c user.email=bench@example.com commit -qm All", {
    cwd,
  });
  return cwd;
}

const [large, empty] = [repository(Object.fromEntries(sources)), repository({})];
// Neither git nor Throughline trusts the times of a file that has only just been written.
await setTimeout(2500);
execSync("git status", { cwd: large });
execSync(cli("ddd", "stamp", "reports/unit.json").join(" "), { cwd: large });

const verify = cli("ddd", "verify", "--results", "reports/unit.json");
const [status, checked, unchecked] = sideBySide(
  [
    { command: ["git", "status", "--porcelain"], cwd: large },
    { command: [...verify, "--require-fresh"], cwd: large },
    { command: verify, cwd: empty },
  ],
  15,
);
const added = checked.seconds - unchecked.seconds;
const detail = `${(1000 * added).toFixed(0)} ms against ${(1000 * status.seconds).toFixed(0)} ms`;
target("Freshness of 10,000 unchanged files, against git status", added / status.seconds, 3, detail);
