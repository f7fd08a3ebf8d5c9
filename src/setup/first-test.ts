import { groupBy } from "../model/collections.js";
import type { Project } from "../project/project.js";
import type { FoundRunner, Manifest } from "./test-runners.js";
import { likeliestToRun } from "./test-selection.js";
import { plainTestTitles } from "./test-titles.js";

const testFiles: readonly string[] = [
  "**/*.{test,spec}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}",
  "**/{test,tests,__tests__}/**/*.{js,mjs,cjs,ts,tsx}",
  "test.{js,mjs,cjs,ts}",
];
const mostTestFilesRead = 200;

/** The title of a test that the runner should run. Only one test has it, so that it needs no suite. */
export function firstTestTitle(
  project: Project,
  manifest: Manifest,
  runner: FoundRunner | undefined,
): string | undefined {
  const { files, root } = project;
  const paths = files
    .glob(testFiles, root, ["**/{dist,build,e2e,fixtures,examples,.*}/**"])
    .map((path) => project.fromRoot(path));
  const settings = {
    arguments: runner?.arguments ?? [],
    configuration: (runner && configurationOf(project, runner)) || manifest.runnerSettings,
  };
  const titles = likeliestToRun(paths, settings)
    .slice(0, mostTestFilesRead)
    .flatMap((path) => plainTestTitles(files.readText(project.path(path), "test file")));
  return [...groupBy(titles, (title) => title)].find(([, same]) => same.length === 1)?.[0];
}

function configurationOf({ files, root }: Project, runner: FoundRunner): string {
  const given = runner.arguments.find((_, at, words) => ["-c", "--config"].includes(words[at - 1] ?? ""));
  const pattern = given ?? runner.settings;
  const paths = pattern === undefined ? [] : files.glob([pattern], root);
  return paths.map((path) => files.readText(path, "test runner's configuration")).join("\n");
}
