import { concernsGoverning } from "../architecture/index.js";
import { languageOf } from "../codebase/languages.js";
import { type BranchChanges, changesSince } from "../host/changes.js";
import { EarlierFiles } from "../host/earlier-files.js";
import type { Files } from "../host/files.js";
import { concernFilesIn } from "../language/file-kinds.js";
import { mayHoldTests } from "../model/code-text.js";
import { appendTo } from "../model/collections.js";
import { type Diagnostic, diagnostic, inputError } from "../model/diagnostic.js";
import type { Impact, Touched } from "../model/impact.js";
import { compareText } from "../model/location.js";
import { noRequirements, type RequirementsModel } from "../model/requirements.js";
import { codeReferencesOf, filesAt } from "../project/named-code.js";
import { type ModelOptions, openProject, Project } from "../project/project.js";
import { changedCode } from "./changed-code.js";
import { changedTestText } from "./changed-tests.js";
import { impactOf } from "./impact.js";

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

/** Names the requirements, test cases, concerns and proofs that a set of changes touches. */
export async function traceImpact(options: ImpactOptions): Promise<ImpactReport> {
  const { changed: ref, files } = options;
  if ((ref === undefined) === (files === undefined)) {
    throw inputError("invalid-usage", { cause: "Give either a git ref or the changed files." });
  }
  const project = await openProject(options, options.model);
  const modelPath = project.modelPath(options.model);
  // Names of code are not checked: a branch that deletes a covered file is one that a reviewer must hear of.
  const { model, warnings } = await project.model(modelPath);
  const changes = ref === undefined ? takenAsNew(project, files ?? []) : await changesSince(project.root, ref);
  const earlier = new EarlierFiles(project.files, changes.earlier);
  const changed = [...changes.earlier.keys()];

  let before = earlier.kind(modelPath) ? model : noRequirements;
  if (before === model && mayChangeSpecification(changed)) {
    before = (await new Project(earlier, project.root, project.configuration).modelWithErrors(modelPath)).model;
  }
  const impact = await impactIn(project, { model, before, earlier, changed });
  return { impact, warnings: [...warnings, ...unreadSubmodules(project, changes)] };
}

function takenAsNew(project: Project, files: readonly string[]): Pick<BranchChanges, "earlier" | "unread"> {
  const paths = files.map((file) => project.confinedPath(project.fromRoot(file))).sort(compareText);
  return { earlier: new Map(paths.map((path) => [path, { kind: "absent" }])), unread: [] };
}

/** No model, concern or setting is written in source code, so most changes leave them as they are. */
export function mayChangeSpecification(changed: readonly string[]): boolean {
  return !changed.every(languageOf);
}

export function unreadSubmodules({ files }: Project, { unread }: Pick<BranchChanges, "unread">): Diagnostic[] {
  return unread.map((path) => diagnostic("unread-submodule", undefined, { file: files.shown(path) }));
}

export interface Difference {
  readonly model: RequirementsModel;
  readonly before: RequirementsModel;
  readonly earlier: Files;
  /** Absolute. Those outside the project count only where its code uses them. */
  readonly changed: readonly string[];
}

export async function impactIn(project: Project, { model, before, earlier, changed }: Difference): Promise<Impact> {
  const all = changed
    .map((path) => project.fromRoot(path))
    .filter((file) => !/(?:^|\/)(?:\.loom|node_modules)\//.test(file));
  const files = all.filter((file) => !file.startsWith("../"));
  const testSources = new Map<string, string>();
  for (const file of files.filter(mayHoldTests)) testSources.set(file, await changedTestText(project, earlier, file));
  const references = codeReferencesOf(model).filter((reference) => reference.kind === "source");
  const code = await changedCode(project, references, all, earlier);
  return impactOf(model, before, { files, testSources, code, concerns: await touchedConcerns(project, files) });
}

export function hasConcerns(project: Project): boolean {
  const [{ files }, path] = [project, project.intentPath()];
  return files.kind(path) === "file" || (files.kind(path) === "folder" && concernFilesIn(files, path).length > 0);
}

async function touchedConcerns(project: Project, files: readonly string[]): Promise<Touched[]> {
  if (files.length === 0 || !hasConcerns(project)) return [];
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
