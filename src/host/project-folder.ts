import { dirname, join, resolve } from "node:path";
import { type Configuration, configurationFileName } from "../model/configuration.js";
import { inputError } from "../model/diagnostic.js";
import type { Place } from "../model/location.js";
import { ConfinedFiles, isWithin } from "./confined-files.js";
import { Files, relativePath } from "./files.js";

/** What every function of the API accepts. */
export interface ProjectOptions {
  /** What the paths given and shown are relative to. Default: the process's working directory. */
  readonly cwd?: string;
  /** Refuse to read a model, concern, report or source file that lies outside `cwd`. Default: false. */
  readonly confined?: boolean;
  /** Default: the system's. */
  readonly clock?: () => Date;
  /** Told what is starting, whenever that may take a while. */
  readonly onProgress?: (activity: string) => void;
  /** Ends the project's commands, with all that they started, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Where a user's project is, how it is configured, and the means to reach its files. */
export class ProjectFolder {
  readonly now: () => Date;
  readonly progress: (activity: string) => void;
  readonly signal?: AbortSignal;
  /** How many of the user's commands have ended. Each may have changed any file. */
  commandsRun = 0;

  constructor(
    readonly files: Files,
    /** Absolute. Configured and modelled paths resolve against it, and commands run in it. */
    readonly root: string,
    readonly configuration: Configuration,
    options: ProjectOptions = {},
  ) {
    this.now = options.clock ?? (() => new Date());
    this.signal = options.signal;
    this.progress = options.onProgress ?? (() => {});
  }

  /** The absolute form of a path from the configuration or a model, which may have been typed on Windows. */
  path(pathFromRoot: string): string {
    return resolve(this.root, pathFromRoot.replaceAll("\\", "/"));
  }

  /** A path as stored files hold it: relative to the root, with `/`. */
  fromRoot(path: string): string {
    return relativePath(this.root, this.files.absolute(path));
  }

  /** Whether the path stays under the root, even through symbolic links. */
  contains(path: string): boolean {
    return isWithin(this.files.real(this.root), this.files.real(path));
  }

  /** Like `path`, for one that must not leave the project. */
  confinedPath(pathFromRoot: string, namedAt?: Place): string {
    const path = this.path(pathFromRoot);
    if (!this.contains(path)) throw inputError("outside-project", { path: pathFromRoot }, namedAt);
    return path;
  }

  /** For code that reads by a faster way than `files`: throws if the project is `confined` and the path is outside. */
  admit(path: string): void {
    if (this.files instanceof ConfinedFiles) this.files.confine(path);
  }

  /** The model that was named, else the configured one, else the only one in the working directory. */
  modelPath(given?: string): string {
    if (given !== undefined) return this.files.absolute(given);
    if (this.configuration.model !== undefined) return this.path(this.configuration.model);
    const found = this.files.list(".", "working directory").filter((name) => /\.ddd$/i.test(name));
    if (found.length !== 1) throw inputError("no-model", { found });
    return this.files.absolute(found.join());
  }

  intentPath(given?: string): string {
    return given === undefined ? this.path(this.configuration.intent ?? "intent") : this.files.absolute(given);
  }

  codebaseFolders(given?: string | readonly string[]): string[] {
    const configured = [this.configuration.codebase ?? "src"].flat().map((folder) => this.path(folder));
    const named = [given ?? []].flat().map((folder) => this.files.absolute(folder));
    return [...new Set(named.length > 0 ? named : configured)];
  }

  /** Where the names of modules start: in the one folder of source code or, with several, at the project's root. */
  codebasePath(given?: string | readonly string[]): string {
    const folders = this.codebaseFolders(given);
    if (folders.length === 1) return folders.join();
    return foldersFrom(this.root).find((outer) => folders.every((folder) => isWithin(outer, folder))) ?? this.root;
  }
}

const rootMarkers: readonly string[] = ["package.json", "Cargo.toml", ".git"];

/** Finds the project around `input` (the model or the intent folder), or around the working directory. */
export async function findProject(options: ProjectOptions, input: string = "."): Promise<ProjectFolder> {
  const cwd = options.cwd ?? process.cwd();
  const files = options.confined ? new ConfinedFiles(cwd) : new Files(cwd);
  const nearest = (start: string, names: readonly string[]): string | undefined =>
    foldersFrom(files.absolute(start)).find((folder) => names.some((name) => files.kind(join(folder, name))));

  const configured = nearest(input, [configurationFileName]) ?? nearest(".", [configurationFileName]);
  if (configured === undefined) return new ProjectFolder(files, nearest(input, rootMarkers) ?? files.cwd, {}, options);
  const { readConfiguration } = await import("./configuration.js");
  return new ProjectFolder(
    files,
    configured,
    readConfiguration(files, join(configured, configurationFileName)),
    options,
  );
}

/** The path and each folder above it, nearest first. */
export function foldersFrom(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...foldersFrom(parent)];
}

/** A path from the root, with its accents composed or decomposed as they are on the disk; as given if it is not there. */
export function spelledOnDisk(project: ProjectFolder, pathFromRoot: string): string {
  const spellings = new Set([pathFromRoot, pathFromRoot.normalize("NFC"), pathFromRoot.normalize("NFD")]);
  return [...spellings].find((spelling) => project.files.kind(project.path(spelling))) ?? pathFromRoot;
}

/** The top of the git repository that a folder is in. Asking this saves starting git where it has nothing to say. */
export function repositoryRoot(files: Files, folder: string): string | undefined {
  return foldersFrom(folder).find((each) => files.kind(join(each, ".git")));
}

/**
 * Turns a path as shown into one from the root of the git repository, which is where CI services look for it.
 * Outside a repository it stays as it is.
 */
export function repositoryPaths(cwd: string): (shown: string) => string {
  const files = new Files(cwd);
  const root = repositoryRoot(files, files.cwd) ?? files.cwd;
  return (shown) => relativePath(root, files.absolute(shown));
}
