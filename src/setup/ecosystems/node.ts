import { join, posix } from "node:path";
import * as z from "zod/mini";
import { checkSettings } from "../../host/settings.js";
import { globAmong } from "../../model/glob.js";
import { parseJson } from "../../model/json.js";
import { type Ecosystem, type PackageFolder, shellWord } from "./ecosystem.js";
import { buildBeforeTests, type FoundRunner, findTestRunner, type Manifest } from "./node-runners.js";
import { likeliestToRun, plainTestTitles } from "./node-tests.js";

const testFile =
  /^(?!(?:.*\/)?(?:dist|build|fixtures|examples|\.[^/]*)\/)(?:.*[._-](?:test|spec)|(?:.*\/)?(?:tests?|__tests__)\/.*|test)\.[cm]?[jt]sx?$/;

export const node: Ecosystem = {
  manifest: /^package\.json$/,
  testFile,
  tests(folder) {
    const manifest = readManifest(folder);
    const hasScript = !/no test specified/.test(manifest.scripts.get("test") ?? "no test specified");
    const command = hasScript ? `${packageManagerOf(folder)} test` : undefined;
    const runner = findTestRunner(manifest, (found) => configurationOf(folder, found));
    if (!runner) return command === undefined ? undefined : { command, assumed: true };
    const { name, report, assumed, endToEnd, writes } = runner;
    const prefix = runner.folder === "." ? "" : `${runner.folder}/`;
    const within = folder.testFiles.flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
    const runnable = within.filter((path) => endToEnd || !/(?:^|\/)e2e\//.test(path));
    const configuration = configurationOf(folder, runner) || manifest.runnerSettings;
    return {
      runner: name,
      report: { ...report, command: withOwnTools(folder, manifest, report.command) },
      command,
      assumed,
      endToEnd,
      writes,
      testFiles: likeliestToRun(runnable, { arguments: runner.arguments, configuration }).map((path) => prefix + path),
    };
  },
  build(folder) {
    const manifest = readManifest(folder);
    const command = buildBeforeTests(manifest);
    return command && withOwnTools(folder, manifest, command);
  },
  titles: plainTestTitles,
};

function packageManagerOf({ inherits }: PackageFolder): "npm" | "pnpm" | "yarn" {
  if (inherits("pnpm-lock.yaml") || inherits("pnpm-workspace.yaml")) return "pnpm";
  return inherits("yarn.lock") ? "yarn" : "npm";
}

/** A report's command has only the root's `node_modules/.bin` on its PATH, and Plug'n'Play has no such folder. */
function withOwnTools(folder: PackageFolder, { dependencies }: Manifest, command: string): string {
  if (folder.inherits(".yarnrc.yml") || folder.inherits(".pnp.cjs")) return `yarn exec ${shellWord(command)}`;
  if (folder.isRoot) return command;
  const exec = packageManagerOf(folder) === "pnpm" ? "pnpm exec" : "npx --no-install";
  const isOwn = (program: string): boolean =>
    dependencies.has(packageOfProgram[program] ?? program) || folder.has(`node_modules/.bin/${program}`);
  // Its own program may be started by another's, as in `cross-env TZ=UTC jest`.
  return command.replace(step, (whole, before: string, words: string) =>
    !/^(?:cd|export|npm|npx|pnpm|yarn) /.test(words) && words.match(bareWord)?.some(isOwn)
      ? `${before}${exec} ${words}`
      : whole,
  );
}

const step = /((?:^|&& )\(?(?:\w+=(?:"[^"]*"|'[^']*'|\S)* )*)((?:"[^"]*"|'[^']*'|[^&)])+)/g;
const bareWord = /(?<!\S)[\w-]+(?!\S)/g;
const packageOfProgram: Readonly<Record<string, string>> = {
  tsc: "typescript",
  playwright: "@playwright/test",
  craco: "@craco/craco",
};

function configurationOf(
  { paths, read }: PackageFolder,
  runner: Pick<FoundRunner, "folder" | "arguments" | "settings">,
): string {
  const given = runner.arguments.find((_, at, words) => ["-c", "--config"].includes(words[at - 1] ?? ""));
  const pattern = given ?? runner.settings;
  if (pattern === undefined) return "";
  const glob = globAmong(posix.join(runner.folder, pattern), paths);
  return paths
    .filter((path) => glob.lists(path))
    .map(read)
    .join("\n");
}

const texts = z.optional(z.record(z.string(), z.string()));
const manifestSchema = z.object({
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  jest: z.optional(z.unknown()),
  mocha: z.optional(z.unknown()),
  ava: z.optional(z.unknown()),
});

function readManifest({ files, path }: PackageFolder): Manifest {
  const [what, file] = ["package manifest", files.shown(join(path, "package.json"))];
  const value = parseJson(files.readText(file, what), what, file);
  const {
    scripts = {},
    dependencies,
    devDependencies,
    ...runnerSettings
  } = checkSettings(manifestSchema, value, what, file);
  return {
    scripts: new Map(Object.entries(scripts)),
    dependencies: new Set(Object.keys({ ...dependencies, ...devDependencies })),
    runnerSettings: JSON.stringify(runnerSettings),
  };
}
