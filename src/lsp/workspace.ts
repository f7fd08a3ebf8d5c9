import { basename, dirname, resolve } from "node:path";
import { isWithin } from "../host/confined-files.js";
import { foldersFrom } from "../host/project-folder.js";
import type { Finding } from "../language/finding.js";
import { examineIntent } from "../language/load-intent.js";
import { examineModel, importsOf } from "../language/load-model.js";
import type { Source } from "../language/parse.js";
import { languageOf } from "../language/services.js";
import { readSource } from "../language/sources.js";
import type { Analysis } from "../language/symbols.js";
import { appendTo, uniqueBy } from "../model/collections.js";
import { type Diagnostic, InputError } from "../model/diagnostic.js";
import type { IntentModel } from "../model/intent.js";
import type { RequirementsModel } from "../model/requirements.js";
import { openProject, Project } from "../project/project.js";
import { OpenFiles } from "./open-files.js";

/** Files that are read together: a model with its imports, or a folder of concerns. */
export type Unit = ModelUnit | IntentUnit;

interface UnitBase {
  readonly project: Project;
  /** The model's entry file, or the folder. */
  readonly path: string;
}

export interface ModelUnit extends UnitBase, Analysis<RequirementsModel> {
  readonly language: "ddd";
}

export interface IntentUnit extends UnitBase, Analysis<IntentModel> {
  readonly language: "intent";
}

/** What an editor has open, and the models and concerns that those files belong to. Paths are absolute. */
export class Workspace {
  readonly files: OpenFiles;
  private readonly units = new Map<string, Unit>();
  private readonly listings = new Map<string, string[]>();

  /** `folders` are those that the user opened, which alone may be searched. */
  constructor(private readonly folders: readonly string[]) {
    this.files = new OpenFiles(folders[0] ?? ".");
  }

  edit(path: string, text: string): void {
    if (!this.files.texts.has(path)) this.listings.clear();
    this.files.texts.set(path, text);
    this.units.clear();
  }

  close(path: string): void {
    this.files.texts.delete(path);
    this.forgetDisk();
  }

  /** Files may have come, gone or changed. */
  forgetDisk(): void {
    this.units.clear();
    this.listings.clear();
  }

  source(path: string): Source | undefined {
    const language = languageOf(path);
    return language && readSource(this.files, path, language);
  }

  /** With a broken configuration the languages still work, and the `problems` say what is wrong with it. */
  async projectOf(path: string): Promise<{ project: Project; problems: readonly Diagnostic[] }> {
    const cwd = this.folderOf(path) ?? dirname(path);
    try {
      const { root, configuration } = await openProject({ cwd }, path);
      return { project: new Project(this.files, root, configuration), problems: [] };
    } catch (error) {
      const problems = problemsIn(error).map((problem) => {
        const file = resolve(cwd, problem.location?.file ?? path);
        return { ...problem, location: { ...problem.location, file } };
      });
      return { project: new Project(this.files, dirname(problems[0]?.location.file ?? path), {}), problems };
    }
  }

  private folderOf(path: string): string | undefined {
    return this.folders.find((folder) => isWithin(folder, path));
  }

  async unitOf(path: string): Promise<Unit | undefined> {
    const language = languageOf(path);
    if (!language) return undefined;
    const { project } = await this.projectOf(path);
    return language === "ddd" ? this.modelOf(project, path) : this.intentOf(project, path);
  }

  /** The unit as it would be if one of its files had this text. */
  supposing(unit: Unit, file: string, text: string): Unit {
    const { files } = this;
    const actual = files.texts;
    files.texts = new Map(actual).set(files.absolute(file), text);
    try {
      return unit.language === "ddd"
        ? { ...unit, ...examineModel(files, unit.path) }
        : { ...unit, ...examineIntent(files, unit.model.files) };
    } finally {
      files.texts = actual;
    }
  }

  /** The concerns that `intent check` would read. */
  projectIntent(project: Project): IntentUnit | undefined {
    const path = project.intentPath();
    return this.files.kind(path) && this.intentAt(project, path, true);
  }

  /** Every model and set of concerns in the open folders, or open itself. One that cannot be read is left out. */
  async everyUnit(): Promise<Unit[]> {
    const units: Unit[] = [];
    const covered = new Set<string>();
    for (const path of [...this.files.texts.keys(), ...this.folders.flatMap((folder) => this.listing(folder, true))]) {
      if (covered.has(this.files.shown(path))) continue;
      const unit = await this.unitOf(path).catch((error) => void problemsIn(error));
      if (unit) units.push(unit);
      for (const file of unit?.model.files ?? []) covered.add(file);
    }
    return uniqueBy(units, ({ path, language }) => language + path);
  }

  /** All of a model's files share one scope, so a file is read as part of the model that imports it. */
  private modelOf(project: Project, path: string): ModelUnit {
    const configured = project.configuration.model === undefined ? undefined : project.modelPath();
    if (configured !== undefined && this.files.kind(configured) === "file") {
      const unit = this.modelAt(project, configured);
      if (unit.model.files.includes(this.files.shown(path))) return unit;
    }
    return this.modelAt(project, this.outermostImporter(project, path));
  }

  private outermostImporter(project: Project, path: string): string {
    const opened = this.folderOf(path);
    const top = opened !== undefined && isWithin(opened, project.root) ? project.root : opened;
    const importers = new Map<string, string[]>();
    for (const file of this.listing(top ?? dirname(path), top !== undefined).filter((it) => it.endsWith(".ddd"))) {
      for (const imported of this.importedBy(file)) appendTo(importers, imported, file);
    }
    const chain = new Set([path]);
    for (const file of chain) {
      const importer = importers.get(file)?.find((candidate) => !chain.has(candidate));
      if (importer !== undefined) chain.add(importer);
    }
    return [...chain].at(-1) ?? path;
  }

  private importedBy(path: string): string[] {
    try {
      return importsOf(this.files, readSource(this.files, path, "ddd")).map((imported) => imported.path);
    } catch (error) {
      problemsIn(error);
      return [];
    }
  }

  private modelAt(project: Project, path: string): ModelUnit {
    return this.remembered(`ddd ${path}`, () => ({
      language: "ddd",
      project,
      path,
      ...examineModel(this.files, path),
    }));
  }

  /** The configured folder if the file is in it, else the nearest one called `intent`, else the file's neighbours. */
  private intentOf(project: Project, path: string): IntentUnit {
    const named = foldersFrom(path).find((folder) => basename(folder) === "intent" && isWithin(project.root, folder));
    const tree = isWithin(project.intentPath(), path) ? project.intentPath() : named;
    return this.intentAt(project, tree ?? dirname(path), tree !== undefined);
  }

  private intentAt(project: Project, path: string, deep: boolean): IntentUnit {
    const { files } = this;
    const listed =
      files.kind(path) === "file" ? [path] : this.listing(path, deep).filter((it) => it.endsWith(".intent"));
    return this.remembered(`intent ${deep} ${path}`, () => ({
      language: "intent",
      project,
      path,
      ...examineIntent(files, listed),
    }));
  }

  private remembered<Kind extends Unit>(key: string, analyse: () => Kind): Kind {
    const unit = (this.units.get(key) as Kind | undefined) ?? analyse();
    this.units.set(key, unit);
    return unit;
  }

  /** The files of both languages in a folder, with those that are not yet saved. */
  private listing(folder: string, deep: boolean): string[] {
    const key = `${deep} ${folder}`;
    const known = this.listings.get(key);
    if (known) return known;
    const saved = this.files
      .search([`${deep ? "**/" : ""}*.{ddd,intent}`], folder)
      .map((path) => this.files.absolute(path));
    const open = [...this.files.texts.keys()].filter((path) =>
      deep ? isWithin(folder, path) : dirname(path) === folder,
    );
    const listing = uniqueBy([...open, ...saved], (path) => this.files.real(path)).sort();
    this.listings.set(key, listing);
    return listing;
  }
}

/** What an `InputError` says. Any other error is a fault, and goes on. */
export function problemsIn(error: unknown): readonly Finding[] {
  if (error instanceof InputError) return error.diagnostics;
  throw error;
}
