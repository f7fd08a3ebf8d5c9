import { join } from "node:path";
import * as z from "zod/mini";
import { draftConcern } from "../architecture/index.js";
import { splitLines } from "../host/files.js";
import { checkSettings } from "../host/settings.js";
import { appendLine } from "../host/shared-files.js";
import { type Configuration, configurationFileName } from "../model/configuration.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { parseJson } from "../model/json.js";
import { json } from "../output/text.js";
import { type CodebaseOptions, openProject, type Project, type ProjectOptions } from "../project/project.js";
import { firstTestTitle } from "./first-test.js";
import { type InitReport, starterModel } from "./starter.js";
import { findTestRunner, type Manifest } from "./test-runners.js";

export interface InitOptions extends ProjectOptions {
  /** The folder of source code. Default: the configured one, else the usual one that exists, else the project root. */
  readonly codebase?: string;
}

type FileAction = InitReport["files"][number];

/** Gives a project whichever it lacks of a configuration, a first concern and a first model. It overwrites nothing. */
export async function initProject(options: InitOptions = {}): Promise<InitReport> {
  const project = await openProject(options);
  const { files, configuration } = project;
  const manifest = readManifest(project);
  const runner = findTestRunner(manifest);
  const configured = files.kind(project.path(configurationFileName)) !== undefined;
  const codebase =
    options.codebase === undefined
      ? (configuration.codebase ?? likeliestCodebase((folder) => files.kind(project.path(folder)) === "folder"))
      : project.fromRoot(options.codebase);
  const models = files.list(project.root, "project").filter((name) => /\.ddd$/i.test(name));
  const model = configuration.model ?? (models.length === 1 ? models.join() : "model.ddd");
  const fresh: Configuration = { model, codebase, reports: runner && [runner.report], gate: { requireFresh: true } };

  // This comes first because it alone can be refused, and then nothing is half set up.
  const concern = await firstConcern(project, {
    ...options,
    codebase: [codebase].flat().map((it) => project.path(it)),
  });
  const hasReports = (configured ? configuration : fresh).reports !== undefined;
  const command = /no test specified/.test(manifest.scripts.get("test") ?? "no test specified")
    ? undefined
    : "npm test";
  const actions = [
    writeIfAbsent(project, configurationFileName, () =>
      json({ $schema: "./node_modules/throughline/generated/schema/verification.config.schema.json", ...fresh }),
    ),
    concern.action,
    writeIfAbsent(project, model, () =>
      starterModel({
        concern: concern.name,
        test: hasReports ? firstTestTitle(project, manifest, runner) : undefined,
        command,
      }),
    ),
    ignoreDerivedFiles(project),
  ];
  return {
    version: 1,
    runner: runner?.name,
    files: actions,
    nextCommand: `npx ddd verify${configured && configuration.model === undefined ? ` ${files.shown(project.path(model))}` : ""} --run`,
    warnings: [...concern.warnings, ...(hasReports ? [] : [diagnostic("no-test-runner", { configured })])],
  };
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

function readManifest({ files, root }: Project): Manifest {
  const [what, path] = ["package manifest", join(root, "package.json")];
  const file = files.shown(path);
  const value = files.kind(path) ? parseJson(files.readText(path, what), what, file) : {};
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

async function firstConcern(
  project: Project,
  options: Omit<InitOptions, "codebase"> & Pick<CodebaseOptions, "codebase">,
): Promise<{ name?: string; action: FileAction; warnings: readonly Diagnostic[] }> {
  const { files } = project;
  const path = project.intentPath();
  const kind = files.kind(path);
  if (kind === "file" || (kind === "folder" && files.glob(["**/*.intent"], path).length > 0)) {
    const { intent, warnings } = await project.concerns(path);
    return { name: intent.concerns[0]?.name, action: { file: files.shown(path), action: "kept" }, warnings };
  }
  const { concern, file, warnings } = await draftConcern(options);
  return { name: concern, action: { file, action: "wrote" }, warnings };
}

function writeIfAbsent(project: Project, pathFromRoot: string, content: () => string): FileAction {
  const path = project.path(pathFromRoot);
  const absent = project.files.kind(path) === undefined;
  if (absent) project.files.write(path, content());
  return { file: project.files.shown(path), action: absent ? "wrote" : "kept" };
}

function ignoreDerivedFiles(project: Project): FileAction {
  const { files } = project;
  const created = writeIfAbsent(project, ".gitignore", () => ".loom/\n");
  if (splitLines(files.readText(created.file, ".gitignore")).some((line) => /^(?:\*\*\/|\/)?\.loom\/?\s*$/.test(line)))
    return created;
  appendLine(files, created.file, ".loom/");
  return { ...created, action: "updated" };
}

const wholeCodebases: readonly string[] = ["src", "source"];
/** Each of these may hold all of a project's code, or stand beside the others, as in Next.js or a monorepo. */
const parts: readonly string[] = ["lib", "libs", "app", "apps", "packages", "components", "pages", "server", "client"];

/** The smallest folder that holds all of the project's source code, going by the usual names. */
export function likeliestCodebase(isFolder: (name: string) => boolean): string {
  const [first = ".", ...others] = parts.filter(isFolder);
  return wholeCodebases.find(isFolder) ?? (others.length === 0 ? first : ".");
}
