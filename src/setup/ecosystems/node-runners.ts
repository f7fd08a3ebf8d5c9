import { posix } from "node:path";
import { type ReportFormat, type ReportSource, stampSuffix } from "../../model/results.js";

/** What `package.json` says of a project's tests. */
export interface Manifest {
  readonly scripts: ReadonlyMap<string, string>;
  readonly dependencies: ReadonlySet<string>;
  /** Its `jest`, `mocha` and `ava` sections, as JSON. */
  readonly runnerSettings: string;
}

export interface FoundRunner {
  readonly name: string;
  readonly report: ReportSource & { readonly command: string };
  /** Where the script starts it, from the package. */
  readonly folder: string;
  /** It is installed, and no script starts it. */
  readonly assumed: boolean;
  readonly endToEnd?: boolean;
  /** What it writes outside `.loom/`, as lines of a `.gitignore`. */
  readonly writes: readonly string[];
  /** What follows the runner's name in the project's own script. */
  readonly arguments: readonly string[];
  /** A glob of the files in which it may be configured. */
  readonly settings?: string;
}

interface Runner {
  readonly name: string;
  readonly package?: string;
  /** The words of a script that start it. Flags go straight after them, since some runners take none after a path. */
  readonly invocation: RegExp;
  /** How to start it when no script does. */
  readonly command: string;
  readonly adapter: ReportFormat;
  readonly extension: string;
  readonly flags: (reportPath: string) => string;
  /** Its options that would send the report elsewhere or in another form, each with a value. */
  readonly reporting?: string;
  /** It takes the report's path from its `root`, which a project can move. */
  readonly movesRoot?: true;
  /** Finds a path for the report in its configuration that no flag overrules. */
  readonly fixedPath?: RegExp;
  readonly writes?: readonly string[];
  /** It can only print its report. */
  readonly prints?: true;
  readonly settings?: string;
  /** It needs more than a command to run, so any other runner is preferred. */
  readonly endToEnd?: true;
}

const runners: readonly Runner[] = [
  {
    name: "vitest",
    package: "vitest",
    settings: "{vitest,vite}.config.*",
    invocation: /(?<![\w/.-])vitest(?: run| watch| dev)?(?= |$)/,
    command: "vitest run",
    adapter: "vitest",
    extension: "json",
    flags: (path) => `--reporter=json --outputFile=${path}`,
    reporting: String.raw`--reporter|--outputFile[.\w-]*`,
    movesRoot: true,
    fixedPath: /\[\s*["']json["']\s*,\s*\{[^}]*\boutputFile["']?\s*:\s*["']([\w./-]+)["']/,
  },
  {
    name: "jest",
    package: "jest",
    settings: "jest.config.*",
    invocation: /(?<![\w.-])jest(?:\.js)?(?= |$)/,
    command: "jest",
    adapter: "vitest",
    extension: "json",
    flags: (path) => `--json --outputFile=${path}`,
    // Its `--reporters` stay: they do not replace the JSON, and nothing marks the end of their list.
    reporting: "--outputFile",
  },
  {
    name: "jest",
    invocation: /\b(?:react-scripts|craco|react-app-rewired) test(?= |$)/,
    command: "react-scripts test",
    adapter: "vitest",
    extension: "json",
    flags: (path) => `--watchAll=false --json --outputFile=${path}`,
    reporting: "--outputFile",
  },
  {
    name: "mocha",
    package: "mocha",
    settings: ".mocharc*",
    invocation: /(?<![\w.-])mocha(?= |$)/,
    command: "mocha",
    adapter: "junit",
    extension: "xml",
    flags: (path) => `--reporter=xunit --reporter-option=output=${path}`,
    reporting: "--reporter(?:-options?)?|-[RO]",
  },
  {
    name: "node:test",
    invocation: /(?<=\b(?:node|tsx) (?:\S+ )*)--test(?= |$)/,
    command: "node --test",
    // Its JUnit reporter passes an empty suite, loses a parent's failure and escapes titles twice.
    adapter: "tap",
    extension: "tap",
    flags: (path) => `--test-reporter=tap --test-reporter-destination=${path}`,
    reporting: "--test-reporter(?:-destination)?",
  },
  {
    name: "bun test",
    invocation: /\bbun test(?= |$)/,
    command: "bun test",
    adapter: "junit",
    extension: "xml",
    flags: (path) => `--reporter=junit --reporter-outfile=${path}`,
    reporting: "--reporter(?:-outfile)?",
  },
  {
    name: "AVA",
    package: "ava",
    settings: "ava.config.*",
    invocation: /(?<![\w/.-])ava(?= |$)/,
    command: "ava",
    adapter: "tap",
    extension: "tap",
    flags: () => "--tap",
    prints: true,
  },
  {
    name: "Playwright",
    package: "@playwright/test",
    settings: "playwright.config.*",
    endToEnd: true,
    invocation: /\bplaywright test(?= |$)/,
    command: "playwright test",
    adapter: "playwright",
    extension: "json",
    flags: () => "--reporter=json",
    reporting: "--reporter",
    writes: ["test-results/"],
    prints: true,
  },
];

/** The project's test runner, and the command that makes it write a report with the project's own options. */
export function findTestRunner(
  { scripts, dependencies }: Manifest,
  configurationOf: (runner: Pick<FoundRunner, "folder" | "arguments" | "settings">) => string,
): FoundRunner | undefined {
  // Sorted, so that `test` comes before `test:unit`.
  const names = [...scripts.keys()].filter((name) => /^test\b(?!.*(?:watch|\bui\b|debug))/.test(name)).sort();
  const candidates = [
    ...names.flatMap((name) => {
      const steps = stepsOf(name, scripts);
      return steps.flatMap((step, at) =>
        runners
          .filter(({ invocation }) => invocation.test(step) && !inOtherPackage.test(step) && !onlyChecks(step))
          .map((runner) => ({ runner, step, before: steps.slice(0, at), assumed: false })),
      );
    }),
    ...runners
      .filter((runner) => dependencies.has(runner.package ?? ""))
      .map((runner) => ({ runner, step: runner.command, before: [], assumed: true })),
  ];
  const found = candidates.find(({ runner }) => !runner.endToEnd) ?? candidates[0];
  if (!found) return undefined;
  const { runner, before, assumed } = found;
  const step = withoutReporting(runner, found.step);
  const folder = posix.join(".", ...before.flatMap((each) => changeOfFolder.exec(each)?.[1] ?? [])).replace(/\/$/, "");
  const setting = {
    folder,
    arguments: step.split(runner.invocation)[1]?.match(/[^\s"'=]+/g) ?? [],
    settings: runner.settings,
  };
  const settings = `${step}\n${configurationOf(setting)}`;
  const fixed = runner.fixedPath?.exec(settings)?.[1];
  const path = fixed ?? `.loom/tests.${runner.extension}`;
  const isMoved = runner.movesRoot && / (?:--root|-r)\b|\broot["']?\s*[:,]/.test(settings);
  const here = process.platform === "win32" ? "%CD%" : "$PWD";
  const flags = runner.flags(isMoved ? `"${here}/${path}"` : path);
  const run = step.replace(runner.invocation, (words) => `${words.replace(/^vitest.*/, "vitest run")} ${flags}`);
  // A linter's complaint, or another runner's, is no reason to have no report.
  const needed = before.filter((each) => !onlyChecks(each) && !startsTests(each));
  const command = [...needed, runner.prints ? `${run} > ${path}` : run].join(" && ");
  const written = [
    ...(/coverage|\b(?:c8|nyc)\b/i.test(settings) ? ["coverage/"] : []),
    ...(/\bnyc\b/.test(step) ? [".nyc_output/"] : []),
    ...(fixed ? [fixed, fixed + stampSuffix] : []),
    ...(runner.writes ?? []),
  ];
  return {
    ...setting,
    name: runner.name,
    report: { adapter: runner.adapter, reportPath: posix.join(folder, path), command },
    assumed,
    endToEnd: runner.endToEnd,
    writes: written.map((path) => posix.join("/", folder, path)),
  };
}

/** The steps by which the `test` script builds before it tests, when they start in the package's own folder. */
export function buildBeforeTests({ scripts }: Manifest): string | undefined {
  const steps = stepsOf("test", scripts);
  const firstOther = steps.findIndex((step) => /\btest\b/.test(step) || startsTests(step) || changeOfFolder.test(step));
  const before = steps.slice(0, Math.max(firstOther, 0));
  return before.filter((step) => builds.test(step)).join(" && ") || undefined;
}

/** Whether a step's program or script, past what only starts it, is one that finds faults and prepares nothing. */
function onlyChecks(step: string): boolean {
  const [program = ""] = step.replace(starters, "").split(/[ )]/);
  return / --noEmit\b/.test(step) || checker.test(program);
}

const starters = /^\(?(?:(?:cd \S+ &&|npm|npx|pnpm|yarn|run|run-s|exec|cross-env|\w+=\S*|-\S+) )*/;
const checker = /lint|check|format|^(?:test(?::|$)|(?:xo|standard|prettier|biome|tsd|types|knip|audit)$)/;
const builds = /\b(?:build|compile|tsc)\b(?!.*--noEmit)/;
const changeOfFolder = /^cd ["']?([^"']+?)["']?(?: \|\| .*)?$/;
const inOtherPackage =
  /^(?:npm|npx|pnpm|yarn)(?: exec| run)? (?:-[rwCF]|--(?:filter|dir|prefix|cwd|recursive|workspaces?)|workspaces?)\b/;
const otherScript = /^(?:npm|pnpm|yarn)(?: run(?:-script)?)? (\S+)(?: --(?= ))?(.*)$/;

/** The commands of a script and its `pre` script. One that starts the tests through another script is replaced by that. */
function stepsOf(name: string, scripts: Manifest["scripts"], callers: readonly string[] = []): string[] {
  const pre = scripts.get(`pre${name}`) ?? "";
  // Each script starts in the package's folder, wherever the one before it went.
  const steps = [/\bcd /.test(pre) && !startsTests(pre) ? `(${pre})` : pre, scripts.get(name) ?? ""].flatMap(
    commandsOf,
  );
  return steps.flatMap((step) => {
    const [, called = name, passed = ""] = otherScript.exec(step) ?? [];
    const chain = [...callers, name];
    const inner = chain.includes(called) || chain.length > deepestCall ? [] : stepsOf(called, scripts, chain);
    return inner.some(startsTests) ? inner.map((each) => (startsTests(each) ? each + passed : each)) : [step];
  });
}

/** A group in brackets stays whole, unless the tests are in it. What runs in the background stays with the next command. */
function commandsOf(script: string): string[] {
  return (script.match(/(?:\([^()]*\)|"[^"]*"|'[^']*'|[^&;]|(?<!&)&(?!&))+/g) ?? []).flatMap((text) => {
    const [, group] = /^\s*\((.*)\)\s*$/.exec(text) ?? [];
    if (group === undefined) return text.trim();
    return startsTests(group) ? commandsOf(group) : `(${group})`;
  });
}

const deepestCall = 3;

function startsTests(step: string): boolean {
  return runners.some(({ invocation }) => invocation.test(step));
}

/** Also without the options that keep it running, and a pipe that dresses up its output. */
function withoutReporting({ name, reporting = "--reporter" }: Runner, step: string): string {
  const valued = new RegExp(String.raw` (?:${reporting})[= ](?:"[^"]*"|'[^']*'|\S)+`, "g");
  const plain = step
    .replace(/ (?:\|\|? |\d?>).*/, "")
    .replace(valued, "")
    .replace(/ --(?:watch(?:All)?(?:=true)?|tap|json)(?= |$)/g, "");
  return name === "vitest" ? plain.replace(/ (?:--ui|-w)(?= |$)/g, "") : plain;
}
