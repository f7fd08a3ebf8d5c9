import { execSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { largeCorpus } from "./corpus.js";
import { cli, scratchProject, sideBySide, target } from "./measure.js";

const covered = ["theia/browser/widgets/widget.ts", "viem/actions/public/call.ts", "matrix/client.ts"];
const cwd = scratchProject({
  ".gitignore": ".loom/\n",
  "intent/bench.intent": "concern Bench { scope boundary { only [theia] accesses theia.browser } }\n",
  "model.ddd": covered
    .map(
      (file, n) =>
        `requirement R${n} { type: UserStory title: "r" } testCase T${n} verifies R${n} { covers [ code "src/${file}" ] }\n`,
    )
    .join(""),
});
for (const name of ["src", "tsconfig.json", "package.json", "verification.config.json"]) {
  cpSync(join(largeCorpus(), name), join(cwd, name), { recursive: true });
}
// Git does not trust the times of a file that has only just been written.
await setTimeout(1500);
execSync("git init -q && git add . && git -c user.name=Bench -c user.email=bench@example.com commit -qm All", { cwd });

// A widely used function, so that the change has far to spread.
const edited = join(cwd, "src/theia/common/disposable.ts");
writeFileSync(edited, readFileSync(edited, "utf8").replace("dispose(): void {", "$& void 0;"));

const check = { command: cli("intent", "check", "--allow-unresolved"), cwd, exits: [0, 1] };
const review = { command: cli("ddd", "review", "HEAD"), cwd };
sideBySide([check, review], 1);
const [checked, reviewed] = sideBySide([check, review], 3);
const detail = [reviewed, checked].map(
  ({ seconds, cpuSeconds }) => `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} of processor)`,
);
target(
  "Reviewing a one-file change, against a cached check",
  reviewed.seconds / checked.seconds,
  3,
  detail.join(" against "),
);
