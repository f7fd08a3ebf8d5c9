// Breaks a copy of the shop in five ways that its tests do not notice, and shows what `ddd verify` says of each.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

interface Break {
  readonly name: string;
  readonly story: string;
  readonly edit: readonly [file: string, before: string | RegExp, after: string];
  /** Without `--run`, the report is the one from before the break. */
  readonly flags: readonly string[];
  /** What the output must say. A gate that fails for another reason has caught nothing. */
  readonly cause: RegExp;
}

const breaks: readonly Break[] = [
  {
    name: "A changed threshold",
    story: "The breaker opens after 300 failures, where 3 were decided on.",
    edit: ["src/payments/limits.ts", "failures: 3,", "failures: 300,"],
    flags: ["--run"],
    cause: /US-004.*\b300\b/s,
  },
  {
    name: "A breaker that ignores a failed probe",
    story: "It should open again when a trial call fails. No test tries that.",
    edit: ["src/payments/circuit-breaker.ts", /(?<=failed\(\): void \{\s+if \(this\.state )=== "Open"/, '!== "Closed"'],
    flags: ["--run"],
    cause: /US-004.*HalfOpen/s,
  },
  {
    name: "A reworded requirement",
    story: "AC-002 says the opposite of what was approved, and keeps its test.",
    edit: ["model.ddd", "Nobody is charged twice", "Everybody is charged twice"],
    flags: [],
    cause: /AC-002 .* is suspect/,
  },
  {
    name: "Broken code with an old report",
    story: "A paid order can be charged again, and nobody has run the tests since.",
    edit: ["src/domain/order.ts", 'if (this.status !== "open") return;', ""],
    flags: [],
    cause: /is stale: src\/domain\/order\.ts changed/,
  },
  {
    name: "Emptied tests",
    story: "The tests of Order keep their names and lose their bodies.",
    edit: ["tests/order.test.ts", /(?<=^ {2}it\(.*\{)\r?\n[\s\S]*?^ {2}(?=\}\);)/gm, ""],
    flags: ["--run", "--strict"],
    cause: /hollow-test/,
  },
];

const shop = fileURLToPath(new URL("..", import.meta.url));
const reports = join(shop, ".loom", "tour");
const packages = installedPackages();
const scratch = mkdtempSync(join(tmpdir(), "shop-tour-"));

function installedPackages(): string {
  const folders = createRequire(import.meta.url).resolve.paths("throughline") ?? [];
  const found = folders.find((folder) => existsSync(join(folder, "throughline")));
  if (found === undefined) throw new Error("Throughline is not installed. Run `npm ci` first.");
  return found;
}

function copyOf(source: string, name: string): string {
  const copy = join(scratch, name);
  cpSync(source, copy, { recursive: true, filter: (path) => !["node_modules", ".loom"].includes(basename(path)) });
  symlinkSync(packages, join(copy, "node_modules"), "junction");
  return copy;
}

function ddd(cwd: string, ...args: readonly string[]): { status: number | null; output: string } {
  console.log(`   $ ddd ${args.join(" ")}`);
  const program = join(packages, "throughline", "bin", "ddd.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...args], { cwd, encoding: "utf8" });
  const output = stdout + stderr;
  console.log(output.trimEnd().replace(/^(?=.)/gm, "   "));
  return { status, output };
}

function testsPassing(copy: string): string {
  const report: { numPassedTests: number; numTotalTests: number } = JSON.parse(
    readFileSync(join(copy, "reports", "unit.json"), "utf8"),
  );
  return `${report.numPassedTests}/${report.numTotalTests} tests pass`;
}

function keepReport(copy: string, step: number): void {
  const report = join(copy, ".loom", "verification.html");
  if (existsSync(report)) cpSync(report, join(reports, `${step}.html`));
}

function isCaught({ edit: [file, before, after], flags, cause }: Break, copy: string): boolean {
  const text = readFileSync(join(copy, file), "utf8");
  const broken = text.replace(before, after);
  if (broken === text) throw new Error(`The tour cannot break ${file}, which does not contain ${before}.`);
  writeFileSync(join(copy, file), broken);
  const { status, output } = ddd(copy, "verify", ...flags);
  return status === 1 && cause.test(output);
}

function tour(): boolean {
  rmSync(reports, { recursive: true, force: true });
  console.log("0. The shop as it is");
  const sound = copyOf(shop, "0");
  const passes = (...args: readonly string[]): boolean => ddd(sound, ...args).status === 0;
  const signedOff = passes("approve", "AC-002", "--by", "Tour") && passes("done", "US-005");
  if (!signedOff || !passes("verify", "--run", "--strict")) return false;
  keepReport(sound, 0);

  const outcomes = breaks.map((each, index) => {
    const step = index + 1;
    console.log(`\n${step}. ${each.name}\n   ${each.story}`);
    const copy = copyOf(sound, String(step));
    const caught = isCaught(each, copy);
    keepReport(copy, step);
    return { caught, line: `  ${step}. ${each.name.padEnd(39)}${testsPassing(copy)}  ${caught ? "caught" : "MISSED"}` };
  });

  const caught = outcomes.filter((outcome) => outcome.caught).length;
  // npm starts a script in its package's folder, and says in INIT_CWD where the user is.
  const first = relative(process.env.INIT_CWD ?? process.cwd(), join(reports, "0.html"));
  console.log(`\nThroughline caught ${caught} of ${breaks.length} breaks:`);
  for (const { line } of outcomes) console.log(line);
  console.log(`\nThe sound shop's report, with each break's beside it: ${first}`);
  return caught === breaks.length;
}

try {
  process.exitCode = tour() ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
