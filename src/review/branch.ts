import { basename, dirname, join } from "node:path";
import { type BranchChanges, changesSince } from "../host/changes.js";
import { EarlierFiles } from "../host/earlier-files.js";
import { foldersFrom } from "../host/project-folder.js";
import { hasConcerns, mayChangeSpecification } from "../impact/trace-impact.js";
import { languageOf } from "../language/file-kinds.js";
import { type Configuration, configurationFileName } from "../model/configuration.js";
import { type Diagnostic, diagnosticsOf, isError } from "../model/diagnostic.js";
import type { Concern } from "../model/intent.js";
import { noRequirements, type RequirementsModel } from "../model/requirements.js";
import { Project } from "../project/project.js";
import { Lineage } from "./lineage.js";
import { Renames } from "./renames.js";

/** A project and what it specifies, at one end of a branch. */
export interface Side {
  readonly project: Project;
  readonly model: RequirementsModel;
  readonly concerns: readonly Concern[];
}

export interface Branch {
  readonly before: Side;
  readonly after: Side;
  readonly changes: BranchChanges;
  /** The absolute paths of the project's own files that changed. */
  readonly changed: readonly string[];
  readonly renames: Renames;
  /** A text of the base, with each path in it that was moved as it is on the branch. */
  readonly follow: (text: string) => string;
  readonly lineage: Lineage;
  /** Whether the base had a configuration, a model or concerns. */
  readonly wasAdopted: boolean;
  /** Why some of the base could not be read. `before` holds the rest. */
  readonly faults: readonly Diagnostic[];
  readonly warnings: readonly Diagnostic[];
}

/** Opens a project as it is and as it was at the merge base. What is wrong with it today is an `InputError`. */
export async function openBranch(project: Project, ref: string, givenModel: string | undefined): Promise<Branch> {
  const changes = await changesSince(project.root, ref);
  const everywhere = [...changes.earlier.keys()];
  const earlier = new EarlierFiles(project.files, changes.earlier);
  const renames = new Renames(earlier, project.files, everywhere);
  const faults: Diagnostic[] = [];
  const orElse = async <Value>(read: () => Promise<Value>, fallback: Value): Promise<Value> => {
    try {
      return await read();
    } catch (error) {
      faults.push(...diagnosticsOf(error).filter(isError));
      return fallback;
    }
  };

  const configured = earlierConfiguration(project, earlier, renames);
  const readConfiguration = async (): Promise<Configuration> => {
    if (configured === undefined) return {};
    if (!changes.earlier.has(configured)) return project.configuration;
    return (await import("../host/configuration.js")).readConfiguration(earlier, configured);
  };
  const configuration = await orElse(readConfiguration, project.configuration);
  const base = new Project(earlier, configured ? dirname(configured) : project.root, configuration);

  const modelPath = modelIn(project, givenModel);
  const formerPath = modelPath && renames.earlierPath(modelPath);
  const isNamed = givenModel !== undefined || (configuration.model === undefined && modelsBeside(base).length !== 1);
  const baseModelPath = isNamed && formerPath && earlier.kind(formerPath) ? formerPath : modelIn(base);
  const wasAdopted = configured !== undefined || baseModelPath !== undefined || hasConcerns(base);
  // With nothing to review on either side, this says what is missing.
  if (modelPath === undefined && baseModelPath === undefined && !hasConcerns(project) && !hasConcerns(base)) {
    project.modelPath();
  }

  const isGone = modelPath === undefined || (!project.files.kind(modelPath) && changes.earlier.has(modelPath));
  const { model, warnings } = isGone ? { model: noRequirements, warnings: [] } : await project.model(modelPath);
  const after = { project, model, concerns: await concernsOf(project) };
  const readModel = async (): Promise<RequirementsModel> => {
    if (baseModelPath === undefined) return noRequirements;
    const { model, diagnostics } = await base.modelWithErrors(baseModelPath);
    faults.push(...diagnostics.filter(isError));
    return model;
  };
  const before = mayChangeSpecification(everywhere)
    ? {
        project: base,
        model: await orElse(readModel, noRequirements),
        concerns: await orElse(() => concernsOf(base), []),
      }
    : { ...after, project: base };
  const isOwn = (path: string): boolean => [project, base].some((side) => !side.fromRoot(path).startsWith("../"));
  const lineage = new Lineage(before.model, model);
  const follow = (text: string): string => renames.followedIn(text, base, project);
  return {
    before,
    after,
    changes,
    changed: everywhere.filter(isOwn),
    renames,
    follow,
    lineage,
    wasAdopted,
    faults,
    warnings,
  };
}

/** The project's own file, wherever it was moved from; else the one that a new file would hide. */
function earlierConfiguration(project: Project, earlier: EarlierFiles, renames: Renames): string | undefined {
  const isConfigured = project.files.kind(join(project.root, configurationFileName)) !== undefined;
  const candidates = [
    renames.earlierPath(join(project.root, configurationFileName)),
    ...foldersFrom(earlier.cwd).map((folder) => join(folder, configurationFileName)),
  ];
  // A new project inside another has its own specification, and leaves the outer one as it was.
  return candidates.find(
    (path, at) => basename(path) === configurationFileName && earlier.kind(path) && (at === 0 || !isConfigured),
  );
}

function modelsBeside({ files }: Project): string[] {
  return files.list(".", "working directory").filter((name) => languageOf(name) === "ddd");
}

/** Nothing for a project that has only concerns. */
function modelIn(project: Project, given?: string): string | undefined {
  const isNamed = given !== undefined || project.configuration.model !== undefined;
  return isNamed || modelsBeside(project).length > 0 ? project.modelPath(given) : undefined;
}

async function concernsOf(project: Project): Promise<readonly Concern[]> {
  if (!hasConcerns(project)) return [];
  try {
    return (await project.concerns()).intent.concerns;
  } catch (error) {
    if (diagnosticsOf(error).every(({ code }) => code === "no-concerns")) return [];
    throw error;
  }
}

/** A file's text; empty if there is no such file. */
export function textIn({ files }: Project, path: string, what: string): string {
  return files.kind(path) === "file" ? files.readText(path, what) : "";
}
