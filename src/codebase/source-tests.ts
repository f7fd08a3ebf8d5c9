import { posix } from "node:path";
import { CacheEntry } from "../host/cache.js";
import { Disk } from "../host/disk.js";
import type { ProjectFolder } from "../host/project-folder.js";
import { configurationFileName } from "../model/configuration.js";
import type { TestFile, TestsInSource } from "../model/source-tests.js";
import type { TestReader } from "./connector.js";
import { discover } from "./discovery.js";
import { languageOf } from "./languages.js";
import { digestOf, sourceText } from "./summaries.js";

export interface SourceTestOptions {
  /** The files to read, from the project root. Default: every file that may hold tests. */
  readonly paths?: readonly string[];
  /** Asked before a file is parsed. */
  readonly wanted?: (path: string, text: string) => boolean;
  /** Whether to read and write the cache in `.loom/`. Default: true. */
  readonly cache?: boolean;
}

/** The tests of a project, wherever under its root they lie. */
export async function findSourceTests(project: ProjectFolder, options: SourceTestOptions = {}): Promise<TestFile[]> {
  const found: TestFile[] = [];
  for (const path of options.paths ?? (await findTestFiles(project))) {
    if (!(await readerFor(path))) continue;
    const text = sourceText(project.files.readBytes(project.path(path), "test file"));
    if (options.wanted?.(path, text) ?? true) found.push(await sourceTestsIn(project, path, text, options));
  }
  return found;
}

/** The configuration's `exclude` is about the codebase, and hides no test. */
async function findTestFiles(project: ProjectFolder): Promise<string[]> {
  const { paths } = await discover(project, new Disk(project.files), project.root, undefined, { wholeProject: true });
  return testFilesAmong(paths);
}

/**
 * Of all the files under a project's root, today or at some commit, those that may hold its tests.
 * A folder with a configuration of its own is another project.
 */
export async function testFilesAmong(paths: readonly string[]): Promise<string[]> {
  const otherProjects = paths
    .filter((path) => path.endsWith(`/${configurationFileName}`))
    .map((path) => `${posix.dirname(path)}/`);
  const found: string[] = [];
  for (const path of paths) {
    if ((await readerFor(path))?.mayHoldTests(path) && !otherProjects.some((folder) => path.startsWith(folder))) {
      found.push(path);
    }
  }
  return found;
}

/** The tests in one text, which need not be what the file holds today. No parser is loaded for a text seen before. */
export async function sourceTestsIn(
  project: Pick<ProjectFolder, "root">,
  path: string,
  savedText: string,
  { cache = true }: Pick<SourceTestOptions, "cache"> = {},
): Promise<TestFile> {
  const reader = await readerFor(path);
  if (!reader) return { path, tests: [] };
  const text = savedText.replace(/\r\n?/g, "\n");
  const digest = digestOf(`${path}\0${text}`);
  const entry = cache ? new CacheEntry<TestsInSource>(project.root, `tests/${digest}`, digest) : undefined;
  let found = entry?.read();
  if (!found) {
    found = await reader.read({ path, text });
    entry?.write(found);
  }
  return { path, ...found };
}

const readers = new Map<string, Promise<TestReader | undefined>>();

function readerFor(path: string): Promise<TestReader | undefined> | undefined {
  const language = languageOf(path);
  if (!language) return undefined;
  const reader = readers.get(language.name) ?? language.load().then(({ connector }) => connector.tests);
  readers.set(language.name, reader);
  return reader;
}
