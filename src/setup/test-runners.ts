import type { ReportFormat, ReportSource } from "../model/results.js";

/** What `package.json` says of a project's tests. */
export interface Manifest {
  readonly scripts: ReadonlyMap<string, string>;
  readonly dependencies: ReadonlySet<string>;
  /** Its `jest`, `mocha` and `ava` sections, as JSON. */
  readonly runnerSettings: string;
}

export interface FoundRunner {
  readonly name: string;
  readonly report: ReportSource;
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
    invocation: /(?<![\w/.-])vitest(?: run| watch)?(?= |$)/,
    command: "vitest run",
    adapter: "vitest",
    extension: "json",
    flags: (path) => `--reporter=json --outputFile=${path}`,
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
  },
  {
    name: "node:test",
    invocation: /(?<=\b(?:node|tsx) (?:\S+ )*)--test(?= |$)/,
    command: "node --test",
    // Its JUnit reporter passes an empty suite, loses a parent's failure and escapes titles twice.
    adapter: "tap",
    extension: "tap",
    flags: (path) => `--test-reporter=tap --test-reporter-destination=${path}`,
  },
  {
    name: "bun test",
    invocation: /\bbun test(?= |$)/,
    command: "bun test",
    adapter: "junit",
    extension: "xml",
    flags: (path) => `--reporter=junit --reporter-outfile=${path}`,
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
    prints: true,
  },
];

/** The project's test runner, and the command that makes it write a report with the project's own options. */
export function findTestRunner({ scripts, dependencies }: Manifest): FoundRunner | undefined {
  // Sorted, so that `test` comes before `test:unit`.
  const names = [...scripts.keys()].filter((name) => /^test\b(?!.*(?:watch|\bui\b|debug))/.test(name)).sort();
  const candidates = [
    ...names.flatMap((name) => {
      const steps = stepsOf(name, scripts);
      return steps.flatMap((step, at) =>
        runners
          .filter(({ invocation }) => invocation.test(step))
          .map((runner) => ({ runner, step, before: steps.slice(0, at) })),
      );
    }),
    ...runners
      .filter((runner) => dependencies.has(runner.package ?? ""))
      .map((runner) => ({ runner, step: runner.command, before: [] })),
  ];
  const found = candidates.find(({ runner }) => !runner.endToEnd) ?? candidates[0];
  if (!found) return undefined;
  const { runner, step, before } = found;
  const reportPath = `.loom/tests.${runner.extension}`;
  // Of the earlier steps only a build is kept: a linter's complaint is no reason to have no test report.
  const builds = before.filter((each) => /\b(?:build|compile|tsc)\b(?!.*--noEmit)/.test(each));
  const command = [...builds, reportingStep(runner, step, reportPath)].join(" && ");
  return {
    name: runner.name,
    report: { adapter: runner.adapter, reportPath, command },
    arguments: (step.split(runner.invocation)[1] ?? "").replace(reporting, "").match(/[^\s"'=]+/g) ?? [],
    settings: runner.settings,
  };
}

const otherScript = /^(?:npm|pnpm|yarn)(?: run(?:-script)?)? (\S+)(?: --(?= ))?(.*)$/;

/** The commands of a script and its `pre` script. One that starts the tests through another script is replaced by that. */
function stepsOf(name: string, scripts: Manifest["scripts"], callers: readonly string[] = []): string[] {
  const steps = [`pre${name}`, name].flatMap((each) => scripts.get(each)?.split(/&&|; /) ?? []);
  return steps.flatMap((text) => {
    // What follows a pipe only dresses up the output.
    const step = text.replace(/ \|\|? .*/, "").trim();
    const [, called = name, passed = ""] = otherScript.exec(step) ?? [];
    const chain = [...callers, name];
    const inner = chain.includes(called) || chain.length > deepestCall ? [] : stepsOf(called, scripts, chain);
    return inner.some(startsTests) ? inner.map((each) => (startsTests(each) ? each + passed : each)) : [step];
  });
}

const deepestCall = 3;

function startsTests(step: string): boolean {
  return runners.some(({ invocation }) => invocation.test(step));
}

const watching = / --watch(?:All)?(?= |$)/g;
const reporting =
  / (?:--(?:test-)?reporters?(?:-destination|-options?)?|--outputFile[.\w]*|-R)[= ]\S+| --(?:tap|json)(?= |$)/g;

function reportingStep({ invocation, flags, prints }: Runner, step: string, reportPath: string): string {
  const run = step
    .replace(watching, "")
    .replace(reporting, "")
    .replace(invocation, (words) => `${words.replace(/^vitest.*/, "vitest run")} ${flags(reportPath)}`);
  return prints ? `${run} > ${reportPath}` : run;
}
