import { dirname, join, posix } from "node:path";
import { writeDraft } from "../architecture/index.js";
import { findProgram, splitLines } from "../host/files.js";
import { Gitignore } from "../host/gitignore.js";
import { foldersFrom } from "../host/project-folder.js";
import { appendLine } from "../host/shared-files.js";
import { type Configuration, configurationFileName } from "../model/configuration.js";
import { type Diagnostic, diagnostic, InputError } from "../model/diagnostic.js";
import type { ReportSource } from "../model/results.js";
import { json } from "../output/text.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import { detectImports } from "../sources/detect.js";
import { codebaseOf, partsOf } from "./codebase.js";
import { shellWord } from "./ecosystems/ecosystem.js";
import { workspaceInputs } from "./inputs.js";
import { firstTestTitle, type Package, type Repository, surveyRepository } from "./packages.js";
import { type InitReport, type StarterTests, starterModel } from "./starter.js";

export interface InitOptions extends ProjectOptions {
  /** The folder of source code. Default: the configured one, else where the project's packages keep theirs. */
  readonly codebase?: string;
  /** The script that is running, for the next command of a project in which Throughline is not installed. */
  readonly script?: string;
}

type FileAction = InitReport["files"][number];

/** Gives a project whichever it lacks of a configuration, a first concern and a first model. It overwrites nothing. */
export async function initProject(options: InitOptions = {}): Promise<InitReport> {
  const project = await openProject(options);
  const { files, configuration } = project;
  const repository = await surveyRepository(project);
  const tested = repository.packages.filter(({ tests }) => tests);
  const configured = files.kind(project.path(configurationFileName)) !== undefined;
  const codebase =
    options.codebase === undefined
      ? (configuration.codebase ?? codebaseOf(repository))
      : project.fromRoot(options.codebase);
  const models = files.list(project.root, "project").filter((name) => /\.ddd$/i.test(name));
  const model = configuration.model ?? (models.length === 1 ? models.join() : "model.ddd");
  const imports = detectImports(files, project.root, dirname(project.path(model)));
  const reports = reportsOf(repository);
  const fresh: Configuration = {
    model,
    codebase,
    reports: reports.length > 0 ? reports : undefined,
    gate: { requireFresh: true },
  };
  const hasReports = (configured ? configuration : fresh).reports !== undefined;

  // Before the code is read, so that what builds have left is not taken for source.
  const writes = [{ line: ".loom/", path: ".loom/" }, ...tested.flatMap(writtenBy)];
  const ignored = tested.length > 0 ? ignore(project, writes) : undefined;
  // Of the rest this comes first, because it alone can be refused, and then nothing is half set up.
  const concern = await firstConcern(project, repository, { ...options, folders: [codebase].flat(), imports });
  const ddd = dddCommand(project, repository, options.script);
  const schema = "./node_modules/throughline/generated/schema/verification.config.schema.json";
  const hasSchema =
    files.kind(project.path(schema)) || (ddd === "npx ddd" && !files.kind(project.path("node_modules")));
  const tests = (): StarterTests[] => tested.map((each) => starterTests(repository, each, hasReports));
  const actions = [
    writeIfAbsent(project, configurationFileName, () => json({ $schema: hasSchema ? schema : undefined, ...fresh })),
    ...(concern.action ? [concern.action] : []),
    writeIfAbsent(project, model, () => starterModel({ imports, concern: concern.name, tests: tests(), ddd })),
    ...(configured ? [] : tested.flatMap((each) => runnerSettings(project, each))),
    ignored ?? ignore(project, writes),
  ];
  const packages = tested.flatMap(({ folder, tests }) => (tests?.runner ? [{ folder, runner: tests.runner }] : []));
  const unreported = tested.filter(({ tests }) => !configured && !tests?.report);
  const noReport = unreported.map(({ folder, tests }) => ({ configured, folder, advice: tests?.advice }));
  return {
    version: 1,
    runner: packages[0]?.runner,
    packages,
    files: actions,
    nextCommand: `${ddd} verify${configured && configuration.model === undefined ? ` ${shellWord(files.shown(project.path(model)))}` : ""} --run`,
    warnings: [
      ...concern.warnings,
      ...(hasReports || noReport.length > 0 ? noReport : [{ configured }]).map((facts) =>
        diagnostic("no-test-runner", facts),
      ),
    ],
  };
}

function reportsOf(repository: Repository): ReportSource[] {
  const inputs = workspaceInputs(repository);
  // The root's build is needed once. It goes before the first tests, which any change must then make stale.
  const build = repository.packages.find((each) => each.build && !each.tests?.report)?.build;
  const first = repository.packages.find(({ member, tests }) => member && tests?.report);
  return repository.packages.flatMap((each) => {
    const { adapter, reportPath, command } = each.tests?.report ?? {};
    if (!adapter || !reportPath || !command) return [];
    const { folder } = each;
    const builds = build !== undefined && each === first;
    return {
      adapter,
      reportPath: posix.join(folder, reportPath),
      command: `${builds ? `${build} && ` : ""}${runIn(folder, command)}`,
      inputs: builds ? undefined : inputs.get(each),
    };
  });
}

function runIn(folder: string, command: string): string {
  return folder === "." ? command : `cd ${shellWord(folder.replace(/^-/, "./-"))} && ${command}`;
}

function starterTests(repository: Repository, each: Package, hasReports: boolean): StarterTests {
  const { folder, tests } = each;
  return {
    folder: folder === "." ? undefined : folder,
    title: hasReports && (tests?.report || folder === ".") ? firstTestTitle(repository, each) : undefined,
    command: tests?.command && runIn(folder, tests.command),
  };
}

/** `npx` would fetch a stranger's `ddd` for a project that has not installed Throughline. */
function dddCommand(project: Project, { read }: Repository, script: string | undefined): string {
  const { files, root } = project;
  const isDeclared = /"throughline"\s*:/.test(read("package.json"));
  if (isDeclared && files.kind(project.path(".pnp.cjs"))) return "yarn ddd";
  if (isDeclared || foldersFrom(root).some((folder) => files.kind(join(folder, "node_modules/throughline"))))
    return "npx ddd";
  // What `npx` puts on the PATH is gone when it ends.
  const isOnPath = /^(?!.*node_modules)./.test(findProgram(files, "throughline") ?? "");
  if (isOnPath || script === undefined) return "ddd";
  return `node ${shellWord(join(dirname(files.real(script)), "ddd.js"))}`;
}

interface FirstConcern {
  /** Absent when there is none that could be evidence. */
  readonly name?: string;
  readonly action?: FileAction;
  readonly warnings: readonly Diagnostic[];
}

async function firstConcern(
  project: Project,
  repository: Repository,
  { folders, imports, ...options }: InitOptions & Readonly<Record<"folders" | "imports", readonly string[]>>,
): Promise<FirstConcern> {
  const { files } = project;
  const path = project.intentPath();
  const kind = files.kind(path);
  if (kind === "file" || (kind === "folder" && files.glob(["**/*.intent"], path).length > 0)) {
    const { intent, warnings } = await project.concerns(path);
    return { name: intent.concerns[0]?.name, action: { file: files.shown(path), action: "kept" }, warnings };
  }
  try {
    const codebase = folders.map((folder) => project.path(folder));
    const { concern, file, warnings, canFail } = await writeDraft({ ...options, codebase }, partsOf(repository));
    const action = { file, action: "wrote" } as const;
    if (canFail) return { name: concern, action, warnings };
    return { action, warnings: [...warnings, diagnostic("no-first-concern", { drafted: true }, { file })] };
  } catch (error) {
    // Tests are evidence in any language, also in one whose code cannot be read. And a specification may come first.
    const isUnread = error instanceof InputError && error.diagnostics.every(({ code }) => code === "no-source-files");
    const hasMore = imports.length > 0 || repository.packages.some(({ tests }) => tests);
    if (!isUnread || options.codebase !== undefined || !hasMore) throw error;
    return { warnings: [diagnostic("no-first-concern", { drafted: false })] };
  }
}

function writeIfAbsent(project: Project, pathFromRoot: string, content: () => string): FileAction {
  const path = project.path(pathFromRoot);
  const absent = project.files.kind(path) === undefined;
  if (absent) project.files.write(path, content());
  return { file: project.files.shown(path), action: absent ? "wrote" : "kept" };
}

/** Adds to a file, or makes it of, the lines that `lacking` finds it to lack. */
function addLines(project: Project, pathFromRoot: string, lacking: (text: string) => readonly string[]): FileAction {
  const { files } = project;
  const found = writeIfAbsent(project, pathFromRoot, () => "");
  const lines = lacking(files.readText(found.file, "file"));
  if (lines.length > 0) appendLine(files, found.file, lines.join("\n"));
  return found.action === "kept" && lines.length > 0 ? { ...found, action: "updated" } : found;
}

function runnerSettings(project: Project, { folder, tests }: Package): FileAction[] {
  if (!tests?.settings) return [];
  const { file, lines } = tests.settings;
  return [addLines(project, `${folder}/${file}`, (text) => (splitLines(text).includes(lines[0] ?? "") ? [] : lines))];
}

interface Written {
  /** From the root. A folder's ends in `/`. */
  readonly path: string;
  /** What the root's `.gitignore` gets if git does not ignore it yet. */
  readonly line: string;
}

function writtenBy({ folder, tests }: Package): Written[] {
  return [".loom/", ...(tests?.writes ?? [])].map((line) => {
    const path = posix.join(folder, line);
    return { path, line: line.startsWith("/") ? `/${path.replace(/[\\*?[]/g, "\\$&")}` : line };
  });
}

/** What a run writes must be ignored, or it would count as a change to the code that was tested. */
function ignore(project: Project, written: readonly Written[]): FileAction {
  const { files, root } = project;
  const isIgnored = ({ path }: Written): boolean => {
    const prefixes = ["", ...Array.from(path.slice(0, -1).matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
    return prefixes
      .filter((prefix) => files.kind(project.path(`${prefix}.gitignore`)))
      .reduce((outer, prefix) => outer.inside(prefix), Gitignore.above(files, root, root))
      .ignores(path);
  };
  const lines = new Set(written.filter((each) => !isIgnored(each)).map(({ line }) => line));
  return addLines(project, ".gitignore", () => [...lines]);
}
