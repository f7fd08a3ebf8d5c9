import { concernsGoverning } from "../architecture/index.js";
import { Files } from "../host/files.js";
import { type BranchChanges, changesSince } from "../host/git.js";
import { appendTo } from "../model/collections.js";
import { type Diagnostic, inputError } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import { filesAt } from "../project/named-code.js";
import type { ModelOptions } from "../project/project.js";
import { openProject, Project } from "../project/project.js";
import { type Impact, impactOf, type Touched } from "./impact.js";

export interface ImpactOptions extends ModelOptions {
  /** A git ref: the changes are those made since HEAD left it, committed or not. */
  readonly changed?: string;
  /** Or the changed files themselves, each taken as wholly new. */
  readonly files?: readonly string[];
}

export interface ImpactReport {
  readonly impact: Impact;
  readonly warnings: readonly Diagnostic[];
}

const mayHoldTests = /(?:^|[/._-])(?:tests?|specs?|e2e|__tests__)[/._-]|(?:Tests?|Spec)\.\w+$|\.rs$/;

/** Names the requirements, test cases, concerns and proofs that a set of changes touches. */
export async function traceImpact(options: ImpactOptions): Promise<ImpactReport> {
  const project = await openProject(options, options.model);
  const modelPath = project.modelPath(options.model);
  // Names of code are not checked: a branch that deletes a covered file is one that a reviewer must hear of.
  const { model, warnings } = await project.model(modelPath);
  const changes = await changesOf(project, options);
  const files = changes.files.filter((file) => !/(?:^|\/)(?:\.loom|node_modules)\//.test(file));

  const modelsBefore = new Map<string, string>();
  const testSources = new Map<string, string>();
  for (const file of files) {
    const path = project.path(file);
    if (/\.ddd$/i.test(file)) modelsBefore.set(path, await changes.textBefore(file));
    else if (mayHoldTests.test(file) && !/\.(?:md|json|xml|png|jpe?g|snap|feature)$/.test(file)) {
      const now = project.files.kind(path) === "file" ? project.files.readText(path, "changed file") : "";
      testSources.set(file, `${await changes.textBefore(file)}\n${now}`);
    }
  }
  const past = new Project(new RewoundFiles(project.files, modelsBefore), project.root, project.configuration);
  const before = modelsBefore.size === 0 ? model : (await past.modelWithErrors(modelPath)).model;
  const concerns = await touchedConcerns(project, files);
  return { impact: impactOf(model, before, { files, testSources, concerns }), warnings };
}

async function changesOf(project: Project, { changed, files }: ImpactOptions): Promise<BranchChanges> {
  if (changed !== undefined && files === undefined) return changesSince(project.root, changed);
  if (changed !== undefined || files === undefined) {
    throw inputError("invalid-usage", { cause: "Give either a git ref or the changed files." });
  }
  const inside = files.map((file) => project.fromRoot(project.confinedPath(project.fromRoot(file))));
  return { files: [...new Set(inside)].sort(compareText), textBefore: async () => "" };
}

async function touchedConcerns(project: Project, files: readonly string[]): Promise<Touched[]> {
  if (!project.files.kind(project.intentPath())) return [];
  const { intent } = await project.concerns();
  const changed = new Set(files);
  const reasons = new Map<string, string[]>();
  for (const { name, location, applications } of intent.concerns) {
    const declaredIn = project.fromRoot(location.file);
    if (changed.has(declaredIn)) appendTo(reasons, name, `declared in ${declaredIn}`);
    for (const { refines, driver, traces, codeArguments } of applications) {
      const named = { refines: [refines], "is driven by": [driver], "is traced in": [traces], reads: codeArguments };
      for (const [verb, entries] of Object.entries(named)) {
        // A file that is gone matches no glob, and is known by its path alone.
        const paths = entries.flatMap((it) =>
          it ? [project.fromRoot(project.path(it.path)), ...filesAt(project, it.path)] : [],
        );
        for (const path of new Set(paths)) if (changed.has(path)) appendTo(reasons, name, `${verb} ${path}`);
      }
    }
  }
  for (const [name, governed] of await concernsGoverning(
    project,
    files.map((file) => project.path(file)),
  )) {
    for (const file of governed) appendTo(reasons, name, `governs ${project.fromRoot(file)}`);
  }
  return [...reasons].map(([id, why]) => ({ id, reasons: why })).sort((a, b) => compareText(a.id, b.id));
}

/** The file system with some files as they used to be. */
class RewoundFiles extends Files {
  constructor(
    private readonly present: Files,
    private readonly earlier: ReadonlyMap<string, string>,
  ) {
    super(present.cwd);
  }

  override kind(path: string): "file" | "folder" | undefined {
    return this.earlier.has(this.absolute(path)) ? "file" : this.present.kind(path);
  }

  override readText(path: string, what: string, limitBytes?: number): string {
    return this.earlier.get(this.absolute(path)) ?? this.present.readText(path, what, limitBytes);
  }
}
