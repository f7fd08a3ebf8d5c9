import { posix } from "node:path";
import { type WorkspacePackage, workspacePackages } from "../codebase/workspace-packages.js";
import { unignoredFiles } from "../host/gitignore.js";
import { groupBy } from "../model/collections.js";
import { InputError } from "../model/diagnostic.js";
import type { Project } from "../project/project.js";
import { cargo } from "./ecosystems/cargo.js";
import { depthOf, type Ecosystem, type PackageFolder, type Tests } from "./ecosystems/ecosystem.js";
import { go } from "./ecosystems/go.js";
import { gradle, maven } from "./ecosystems/jvm.js";
import { node } from "./ecosystems/node.js";
import { python } from "./ecosystems/python.js";

const ecosystems: readonly Ecosystem[] = [node, python, go, maven, gradle, cargo];

/** What a repository holds. Its paths start at the project root, which is `.`. */
export interface Repository {
  readonly paths: readonly string[];
  /** Outermost first. */
  readonly packages: readonly Package[];
  /** Empty if there is no such file. */
  read(path: string): string;
}

export interface Package {
  readonly folder: string;
  readonly ecosystem: Ecosystem;
  /** It is in the root's npm, pnpm or Yarn workspace. */
  readonly member?: WorkspacePackage;
  /** From its folder. */
  readonly sourceFolder?: string;
  /** Absent when it has none, or a package around it runs them. */
  readonly tests?: Tests;
  readonly testFiles: readonly string[];
  /** What it builds before any tests. Only the root has this. */
  readonly build?: string;
}

/** What runs and installs leave behind, in case git does not ignore it yet. */
const installed = /(?:^|\/)(?:\.loom|\.?venv|site-packages|__pycache__)\//;
/** A manifest in one of these is a sample, a copy or a tool's, unless a workspace lists it. */
const notOwn =
  /(?:^|\/)(?:\.[^/]+|vendor|third[_-]party|testdata|_*fixtures_*|_*tests?(?:_[^/]*)?|examples?|samples?|templates?|docs?|dist|build|target|requirements)(?:\/|$)/;

export async function surveyRepository(project: Project): Promise<Repository> {
  const { files, root } = project;
  const paths = (await unignoredFiles(files, root))
    .filter((path) => !installed.test(path) && files.kind(project.path(path)) === "file")
    .sort();
  const members = new Map((await workspacePackages(project)).map((it) => [project.fromRoot(it.folder), it]));
  const read = (path: string): string => readIfThere(project, path);
  const packages = ecosystems.flatMap((ecosystem) => {
    const manifests = paths.filter((path) => ecosystem.manifest.test(posix.basename(path)));
    const memberAt = (folder: string): WorkspacePackage | undefined =>
      ecosystem === node ? members.get(folder) : undefined;
    const folders = [...new Set(manifests.map(posix.dirname))]
      .filter((folder) => memberAt(folder) || !notOwn.test(folder))
      .sort((a, b) => depthOf(a) - depthOf(b));
    const found = folders.map((folder): Package => {
      const seen = packageFolder(project, folder, paths, ecosystem);
      const tests = ecosystem.tests(seen);
      // A runner fails where it finds no tests. Only the root's own script is trusted to know of some that we miss.
      const hasTests = seen.testFiles.length > 0 || (ecosystem === node && seen.isRoot);
      const testFiles = (tests?.testFiles ?? seen.testFiles).map((path) => posix.join(folder, path));
      const sourceFolder = ecosystem.sourceFolder?.(seen);
      return {
        folder,
        ecosystem,
        member: memberAt(folder),
        sourceFolder,
        tests: hasTests ? tests : undefined,
        testFiles,
        build: seen.isRoot ? ecosystem.build?.(seen) : undefined,
      };
    });
    return eachTestOnce(found);
  });
  return { paths, packages: packages.sort((a, b) => depthOf(a.folder) - depthOf(b.folder)), read };
}

/** Where the packages of one ecosystem lie inside each other, settles which of them run tests. */
function eachTestOnce(packages: readonly Package[]): Package[] {
  const settled: Package[] = [];
  for (const each of packages) {
    const { folder, ecosystem, member, tests } = each;
    const inner = packages.filter((other) => other !== each && other.tests?.report && holds(folder, other.folder));
    const own = each.testFiles.filter((path) => !inner.some((other) => holds(other.folder, path)));
    const [runsInner, skipsInner] = [ecosystem.innerPackages === "run", ecosystem.innerPackages === "skipped"];
    const outer = settled.find(
      (other) => (runsInner ? other.tests : other.tests?.report) && holds(other.folder, folder),
    );
    const standsAlone = skipsInner || (member && !(tests?.assumed && !outer?.tests?.assumed));
    const yields = tests?.assumed || skipsInner;
    const leavesToInner = yields && inner.length > 0 && (own.length === 0 || !tests?.report);
    const runs = !leavesToInner && (!outer || standsAlone);
    const testFiles = own.length === 0 || runsInner ? [...new Set([...own, ...each.testFiles])] : own;
    settled.push({ ...each, tests: runs ? tests : undefined, testFiles });
  }
  return settled;
}

function packageFolder(project: Project, folder: string, all: readonly string[], ecosystem: Ecosystem): PackageFolder {
  const { files } = project;
  const start = folder === "." ? 0 : folder.length + 1;
  const paths = all.filter((path) => holds(folder, path)).map((path) => path.slice(start));
  const exists = (from: string, path: string): boolean => files.kind(project.path(`${from}/${path}`)) !== undefined;
  const inherits = (from: string, name: string): boolean =>
    exists(from, name) || (from !== "." && inherits(posix.dirname(from), name));
  return {
    files,
    path: project.path(folder),
    paths,
    testFiles: paths.filter((path) => ecosystem.testFile.test(path)),
    isRoot: folder === ".",
    has: (path) => exists(folder, path),
    inherits: (name) => inherits(folder, name),
    read: (path) => readIfThere(project, `${folder}/${path}`),
  };
}

/** These files only give hints, so one that cannot be read is no reason to refuse the project. */
function readIfThere(project: Project, path: string): string {
  try {
    return project.files.readText(project.path(path), "file");
  } catch (error) {
    if (error instanceof InputError) return "";
    throw error;
  }
}

const mostTestFilesRead = 200;

/** The title of a test that the package's command should run. Only one test has it, so that it needs no suite. */
export function firstTestTitle({ read }: Repository, { folder, ecosystem, testFiles }: Package): string | undefined {
  const titles = testFiles
    .slice(0, mostTestFilesRead)
    .flatMap((path) => ecosystem.titles(read(path), posix.relative(folder, path)));
  return [...groupBy(titles, (title) => title)].find(([, same]) => same.length === 1)?.[0];
}

/** Whether a path is the folder, or in it. */
export function holds(folder: string, path: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

/** The outermost part of a path that holds none of the folders: `tools` for `tools/a.js`, beside `packages/a`. */
export function partBeside(folders: readonly string[], path: string): string {
  const names = path.split("/");
  const starts = names.map((_, last) => names.slice(0, last + 1).join("/"));
  return starts.find((start) => !folders.some((folder) => holds(start, folder))) ?? path;
}
