import { isDeepStrictEqual } from "node:util";
import type * as lsp from "vscode-languageserver";
import { DiagnosticSeverity } from "vscode-languageserver";
import { isWithin } from "../host/confined-files.js";
import { pollFile } from "../host/watch.js";
import { type DocumentGroup, rangeOf } from "../language/documents.js";
import { languageOf } from "../language/file-kinds.js";
import type { FixableDiagnostic } from "../language/fixes.js";
import { lowerConcerns } from "../language/intent/lower.js";
import type { Violation } from "../model/architecture.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { diagnosticsOf, isError } from "../model/diagnostic.js";
import type { Concern } from "../model/intent.js";
import type { Location } from "../model/location.js";
import type { Project } from "../project/project.js";
import { approvalKind } from "../signoff/approvals.js";
import type { Indexer } from "./indexer.js";
import { LatestSurvivors } from "./survivors.js";
import type { EditorWorkspace } from "./workspace.js";

interface Problem extends FixableDiagnostic {
  /** Other places that explain it. The first is the rule that it breaks. */
  readonly related?: readonly { readonly location: Location; readonly message: string }[];
}

type Check = () => Promise<readonly Problem[]>;

/**
 * Keeps the problems of the open files true. Those in a model's or concern's own text are found on the spot; those
 * that take the codebase arrive from the indexer later, and until then its earlier answer stands.
 */
export class DiagnosticPublisher {
  /** The source files that are open. They are judged as saved. */
  private readonly sourceFiles = new Set<string>();
  private readonly saved = new Set<string>();
  /** Files that were opened, edited or saved, and are owed an answer even if it is the same. */
  private readonly owed = new Set<string>();
  /** The same, until an update has seen them: an answer before that would be about their earlier text. */
  private readonly touched = new Set<string>();
  private readonly published = new Map<string, readonly Problem[]>();
  private ownText: readonly Problem[] = [];
  private readonly fromIndexer = new Map<string, readonly Problem[]>();
  private pending = new Map<string, Check>();
  private wanted = new Set<string>();
  /** The checks that have not begun since a source file was last opened or saved. Its answer waits for them. */
  private readonly awaited = new Set<string>();
  private isAsking = false;
  private readonly watched = new Set<string>();
  private readonly survivors = new LatestSurvivors((path) => this.watch(path));

  private timer?: NodeJS.Timeout;
  private updates = Promise.resolve();

  constructor(
    private readonly workspace: EditorWorkspace,
    private readonly indexer: Indexer,
    private readonly lsp: {
      readonly Connection?: lsp.Connection;
      readonly LanguageServer: { client: lsp.ClientCapabilities };
    },
  ) {}

  /** What the file's latest diagnostics were. */
  shownIn(path: string): readonly Problem[] {
    return this.published.get(path) ?? [];
  }

  updateIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.updates = this.updates.then(() => this.update()).catch((error) => this.fault(error));
    }, milliseconds);
  }

  /** For what our own commands write, since not every client watches files. */
  private watch(path: string): void {
    if (!this.watched.has(path)) pollFile(path, () => this.updateIn(0));
    this.watched.add(path);
  }

  private fault(error: unknown): void {
    this.lsp.Connection?.console.error(error instanceof Error ? `${error.stack}` : String(error));
  }

  touch(path: string, event: "open" | "edit" | "save" | "close"): void {
    if (event === "save") this.saved.add(path);
    if (event === "open" && !languageOf(path)) this.sourceFiles.add(path);
    if (event === "close") this.sourceFiles.delete(path);
    else if (languageOf(path) || this.sourceFiles.has(path)) this.touched.add(path);
  }

  private async update(): Promise<void> {
    const { workspace } = this;
    const seen = [...this.touched];
    this.touched.clear();
    const found: (readonly Problem[])[] = [];
    const failed = (error: unknown): undefined => void found.push(diagnosticsOf(error));
    const groups = new Map<DocumentGroup, Project>();
    const judged = new Map<string, Project>();
    for (const path of [...workspace.files.texts.keys(), ...this.sourceFiles]) {
      const { project, problems } = await workspace.projectOf(path);
      found.push(problems);
      if (this.sourceFiles.has(path)) found.push(this.survivors.in(project, path));
      const group = languageOf(path) && (await workspace.groupAt(path).catch(failed));
      if (group) groups.set(group, project);
      if (group ? group.path === project.intentPath() : isWithin(project.codebasePath(), path))
        judged.set(project.root, project);
    }
    // Rules come first: a save is waiting for them.
    const checks = new Map<string, Check>();
    for (const project of judged.values()) {
      // Concerns with errors check nothing, so the errors are shown even when only a source file is open.
      const group = await workspace.concernsOf(project).catch(failed);
      if (group) groups.set(group, project);
      const concerns = group && !group.diagnostics.some(isError) ? lowerConcerns(group).concerns : [];
      if (concerns.length > 0) checks.set(`rules ${project.root}`, () => this.brokenRules(project, concerns));
    }
    for (const [{ language, path, diagnostics }, project] of groups) {
      found.push(diagnostics);
      if (language !== "ddd" || diagnostics.some(isError)) continue;
      this.watch(project.path(approvalKind.folder));
      checks.set(`model ${path}`, () => this.outsideNames(project, path, judged.has(project.root)));
    }
    this.ownText = found.flat();
    for (const path of seen) this.owed.add(path);
    // Typing asks for the rules again and again, and must not keep a source file waiting for ever.
    if (seen.some((path) => this.sourceFiles.has(path))) {
      for (const key of checks.keys()) if (key.startsWith("rules ")) this.awaited.add(key);
    }
    this.schedule(checks);
  }

  private async brokenRules(project: Project, concerns: readonly Concern[]): Promise<Problem[]> {
    this.takeSaved(project);
    const { violations, blindSpots, warnings } = await this.indexer.ask("checkRules", project, concerns);
    const byName = new Map(concerns.map((concern) => [concern.name, concern]));
    return [...violations.map((it) => describeViolation(it, byName.get(it.concern))), ...blindSpots, ...warnings];
  }

  private async outsideNames(project: Project, model: string, isRefreshed: boolean): Promise<Problem[]> {
    const saved = isRefreshed ? [] : this.takeSaved(project);
    if (saved.length > 0) await this.indexer.ask("refresh", project);
    return this.indexer.ask("checkOutsideNames", project, model);
  }

  private takeSaved({ root }: Project): string[] {
    return [...this.saved].filter((path) => isWithin(root, path) && this.saved.delete(path));
  }

  private schedule(checks: Map<string, Check>): void {
    this.pending = checks;
    this.wanted = new Set(checks.keys());
    for (const key of this.fromIndexer.keys()) if (!this.wanted.has(key)) this.fromIndexer.delete(key);
    this.publish(checks.size === 0 && !this.isAsking);
    if (!this.isAsking) this.askIndexer().catch((error) => this.fault(error));
  }

  /** One question at a time, each about the latest text: edits made meanwhile are not queued up. */
  private async askIndexer(): Promise<void> {
    this.isAsking = true;
    try {
      for (let next = this.nextCheck(); next; next = this.nextCheck()) {
        const [key, check] = next;
        this.pending.delete(key);
        this.awaited.delete(key);
        const problems = await check().catch(diagnosticsOf);
        if (this.wanted.has(key)) this.fromIndexer.set(key, problems);
        this.publish(![...this.pending.keys()].some((waiting) => this.awaited.has(waiting)));
      }
    } finally {
      this.isAsking = false;
    }
  }

  private nextCheck(): [string, Check] | undefined {
    const checks = [...this.pending];
    return checks.find(([key]) => this.awaited.has(key)) ?? checks[0];
  }

  private publish(sourcesAreJudged: boolean): void {
    const { files } = this.workspace;
    const all = [...this.ownText, ...[...this.fromIndexer.values()].flat()];
    const byPath = groupBy(all, ({ location }) => files.absolute(location?.file ?? "."));
    const inOwnText = new Set(this.ownText.map(({ location }) => location && files.absolute(location.file)));
    for (const path of new Set([...byPath.keys(), ...this.published.keys(), ...this.owed])) {
      const isSource = this.sourceFiles.has(path);
      if (this.touched.has(path) || (isSource && !sourcesAreJudged)) continue;
      const isShown = isSource || inOwnText.has(path) || languageOf(path) !== undefined || path.endsWith(".json");
      const problems = uniqueBy((isShown && byPath.get(path)) || [], (problem) => JSON.stringify(problem));
      if (this.owed.delete(path) || !isDeepStrictEqual(problems, this.shownIn(path))) {
        const diagnostics = problems.map((problem) => this.toProtocol(problem));
        void this.lsp.Connection?.sendDiagnostics({ uri: this.workspace.uriOf(path), diagnostics });
      }
      if (problems.length > 0) this.published.set(path, problems);
      else this.published.delete(path);
    }
  }

  private toProtocol({ code, severity, message, location, related, fix, suggestion }: Problem): lsp.Diagnostic {
    const client = this.lsp.LanguageServer.client.textDocument?.publishDiagnostics;
    const rule = client?.codeDescriptionSupport ? related?.[0]?.location : undefined;
    const links = client?.relatedInformation ? related : undefined;
    return {
      source: "throughline",
      code,
      severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      message,
      range: rangeOf(location ?? {}),
      codeDescription: rule && { href: `${this.workspace.uriOf(rule.file)}#L${rule.line}` },
      relatedInformation: links?.map((it) => ({
        message: it.message,
        location: { uri: this.workspace.uriOf(it.location.file), range: rangeOf(it.location) },
      })),
      data: client?.dataSupport && (fix || suggestion) ? { fix, suggestion } : undefined,
    };
  }
}

/** A violation as an editor shows it: with the reason for the rule, and links to the rule and along the chain. */
function describeViolation(violation: Violation, concern: Concern | undefined): Problem {
  const { file, line, column, endLine, endColumn, code, rule, chain } = violation;
  const name = `${violation.concern}.${violation.constraint}`;
  const reasons = file === rule.location.file ? [] : (concern?.decidedBecause ?? []);
  const lines = [
    violation.message,
    `Rule ${name}: ${rule.text}`,
    ...(rule.because ?? []).map((reason) => `Because: ${reason}`),
    ...reasons.map((reason) => `Decided because: ${reason}`),
    violation.nextStep,
  ];
  return {
    code,
    severity: "error",
    message: lines.join("\n"),
    suggestion: violation.suggestion,
    location: { file, line, column, endLine, endColumn },
    related: [
      { location: rule.location, message: `The rule, in ${name}` },
      ...chain.map((location, index) => ({
        location,
        message: index === chain.length - 1 ? "Ends here" : "Leads through here",
      })),
    ],
  };
}
