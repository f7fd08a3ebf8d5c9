import { isWithin } from "../host/confined-files.js";
import { languageOf } from "../language/services.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { type Diagnostic, isError } from "../model/diagnostic.js";
import type { Location } from "../model/location.js";
import type { Project } from "../project/project.js";
import type { Indexer } from "./indexer.js";
import { describeViolation } from "./violation.js";
import { type IntentUnit, type ModelUnit, problemsIn, type Workspace } from "./workspace.js";

export interface Problem extends Diagnostic {
  /** Other places that explain it. The first is the rule that it breaks. */
  readonly related?: readonly { readonly location: Location; readonly message: string }[];
}

export interface ProblemListener {
  /** All the problems that a file now has. */
  publish(path: string, problems: readonly Problem[]): void;
  fault(error: unknown): void;
}

type Check = () => Promise<readonly Problem[]>;

/**
 * Keeps the problems of the open files true. Those in a model's or concern's own text are found on the spot; those
 * that take the codebase arrive from the indexer later, and until then its earlier answer stands.
 */
export class Problems {
  /** The source files that are open. They are judged as saved. */
  private readonly sourceFiles = new Set<string>();
  private readonly saved = new Set<string>();
  /** Files that were opened, edited or saved, and are owed an answer even if it is the same. */
  private readonly owed = new Set<string>();
  /** The same, until an update has seen them: an answer before that would be about their earlier text. */
  private readonly touched = new Set<string>();
  private readonly published = new Map<string, string>();
  private ownText: readonly Problem[] = [];
  private readonly fromIndexer = new Map<string, readonly Problem[]>();
  private pending = new Map<string, Check>();
  private wanted = new Set<string>();
  private isAsking = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly indexer: Indexer,
    private readonly listener: ProblemListener,
  ) {}

  touch(path: string, event: "open" | "edit" | "save" | "close"): void {
    if (event === "save") this.saved.add(path);
    if (event === "open" && !languageOf(path)) this.sourceFiles.add(path);
    if (event === "close") this.sourceFiles.delete(path);
    else if (languageOf(path) || this.sourceFiles.has(path)) this.touched.add(path);
  }

  async update(): Promise<void> {
    const seen = [...this.touched];
    this.touched.clear();
    const found: (readonly Problem[])[] = [];
    const checks = new Map<string, Check>();
    const projects = new Map<string, Project>();
    const models = new Set<ModelUnit>();
    for (const path of [...this.workspace.files.texts.keys(), ...this.sourceFiles]) {
      const { project, problems } = await this.workspace.projectOf(path);
      found.push(problems);
      try {
        const unit = await this.workspace.unitOf(path);
        if (unit) found.push(unit.findings);
        if (unit?.language === "ddd") models.add(unit);
        if (unit ? unit.path === project.intentPath() : isWithin(project.codebasePath(), path))
          projects.set(project.root, project);
      } catch (error) {
        found.push(problemsIn(error));
      }
    }
    // Rules come first: a save is waiting for them.
    for (const project of projects.values()) {
      const intent = this.soundIntent(project, found);
      if (intent) checks.set(`rules ${project.root}`, () => this.brokenRules(intent));
    }
    for (const model of models) {
      if (!model.findings.some(isError)) checks.set(`model ${model.path}`, () => this.outsideNames(model, projects));
    }
    this.ownText = [...new Set(found)].flat();
    for (const path of seen) this.owed.add(path);
    this.schedule(checks);
  }

  /** Concerns with errors check nothing, so the errors are shown even when only a source file is open. */
  private soundIntent(project: Project, found: (readonly Problem[])[]): IntentUnit | undefined {
    try {
      const intent = this.workspace.projectIntent(project);
      if (intent) found.push(intent.findings);
      return intent?.model.concerns.length && !intent.findings.some(isError) ? intent : undefined;
    } catch (error) {
      found.push(problemsIn(error));
      return undefined;
    }
  }

  private async brokenRules({ project, model }: IntentUnit): Promise<Problem[]> {
    this.takeSaved(project);
    const { violations, blindSpots, warnings } = await this.indexer.ask("checkRules", project, model.concerns);
    const concerns = new Map(model.concerns.map((concern) => [concern.name, concern]));
    return [
      ...violations.map((violation) => describeViolation(violation, concerns.get(violation.concern))),
      ...blindSpots,
      ...warnings,
    ];
  }

  private async outsideNames({ project, path }: ModelUnit, checked: ReadonlyMap<string, Project>): Promise<Problem[]> {
    const saved = checked.has(project.root) ? [] : this.takeSaved(project);
    if (saved.length > 0) await this.indexer.ask("refresh", project);
    return this.indexer.ask("checkOutsideNames", project, path);
  }

  private takeSaved({ root }: Project): string[] {
    return [...this.saved].filter((path) => isWithin(root, path) && this.saved.delete(path));
  }

  private schedule(checks: Map<string, Check>): void {
    this.pending = checks;
    this.wanted = new Set(checks.keys());
    for (const key of this.fromIndexer.keys()) if (!this.wanted.has(key)) this.fromIndexer.delete(key);
    this.publish(checks.size === 0 && !this.isAsking);
    if (!this.isAsking) this.askIndexer().catch((error) => this.listener.fault(error));
  }

  /** One question at a time, each about the latest text: edits made meanwhile are not queued up. */
  private async askIndexer(): Promise<void> {
    this.isAsking = true;
    try {
      for (let [next] = this.pending; next; [next] = this.pending) {
        const [key, check] = next;
        this.pending.delete(key);
        const problems = await check().catch(problemsIn);
        if (this.wanted.has(key)) this.fromIndexer.set(key, problems);
        this.publish(![...this.pending.keys()].some((waiting) => waiting.startsWith("rules ")));
      }
    } finally {
      this.isAsking = false;
    }
  }

  private publish(sourcesAreJudged: boolean): void {
    const { files } = this.workspace;
    const all = [...this.ownText, ...[...this.fromIndexer.values()].flat()];
    const byPath = groupBy(all, ({ location }) => files.absolute(location?.file ?? "."));
    for (const path of new Set([...byPath.keys(), ...this.published.keys(), ...this.owed])) {
      const isSource = this.sourceFiles.has(path);
      if (this.touched.has(path) || (isSource && !sourcesAreJudged)) continue;
      const isShown = isSource || languageOf(path) !== undefined || path.endsWith(".json");
      const problems = uniqueBy((isShown && byPath.get(path)) || [], (problem) => JSON.stringify(problem));
      const digest = JSON.stringify(problems);
      if (this.owed.delete(path) || digest !== (this.published.get(path) ?? "[]"))
        this.listener.publish(path, problems);
      if (problems.length > 0) this.published.set(path, digest);
      else this.published.delete(path);
    }
  }
}
