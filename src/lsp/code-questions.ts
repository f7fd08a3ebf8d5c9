import { posix } from "node:path";
import { checkRules, moduleNames, selectorMatches } from "../architecture/index.js";
import type { Codebase } from "../codebase/codebase.js";
import type { IntentReport, SelectorMatch } from "../model/architecture.js";
import type { CodeIndex, CodeSymbol } from "../model/code-index.js";
import type { Diagnostic } from "../model/diagnostic.js";
import { languageDiagnostics } from "../model/diagnostics/language.js";
import type { Concern, Selector } from "../model/intent.js";
import type { Location } from "../model/location.js";
import type { Project } from "../project/project.js";
import { suspectWarnings } from "../signoff/approvals.js";
import { checkConsistency } from "../verify/validate.js";

export interface CodeNames {
  readonly modules: readonly string[];
  /** `Symbol` and `Symbol.member`. */
  readonly symbols: readonly string[];
}

export type RuleResults = Pick<IntentReport, "violations" | "blindSpots" | "warnings">;

/** Everything that an editor asks which may take indexing. Each codebase stays open between questions. */
export class CodeQuestions {
  private readonly codebases = new Map<string, Codebase>();
  private readonly names = new WeakMap<Codebase, CodeNames>();

  /** Looks at the disk again. */
  async checkRules(project: Project, concerns: readonly Concern[]): Promise<RuleResults> {
    const key = keyOf(project);
    const codebase = await (this.codebases.get(key)?.refresh() ?? project.codebase());
    this.codebases.set(key, codebase);
    const { violations, blindSpots, warnings } = await checkRules(project, codebase, concerns);
    return { violations, blindSpots, warnings };
  }

  /** What `ddd validate` finds beyond the model's own text. */
  async checkOutsideNames(project: Project, modelPath: string): Promise<Diagnostic[]> {
    const { model, diagnostics } = await checkConsistency(project, modelPath);
    return [...diagnostics.filter(({ code }) => !(code in languageDiagnostics)), ...suspectWarnings(project, model)];
  }

  async matches(project: Project, selector: Selector): Promise<SelectorMatch[]> {
    return selectorMatches(await this.open(project), selector);
  }

  async codeNames(project: Project): Promise<CodeNames> {
    const codebase = await this.open(project);
    const names = this.names.get(codebase) ?? namesIn(codebase);
    this.names.set(codebase, names);
    return names;
  }

  /** What may stand in the string after `workspace`, `tagged`, `decorated` or `package`. */
  async traitNames(project: Project, trait: string): Promise<string[]> {
    const codebase = await this.open(project);
    const { index } = codebase;
    if (trait === "package")
      return [...new Set(index.files.map((file) => index.dependenciesOf(file)))].flatMap((it) => it?.declared ?? []);
    if (trait === "decorated")
      return index.files.flatMap((file) => index.symbolsIn(file)).flatMap((it) => it.decorators ?? []);
    return (await codebase.workspace()).flatMap(({ name, tags }) => (trait === "tagged" ? tags : name));
  }

  /** What a `code "…"` can name: the codebase's files, from the project root, or else the symbols of one of them. */
  async sourceNames(project: Project, path?: string): Promise<string[]> {
    const { index } = await this.open(project);
    const root = project.fromRoot(index.root);
    if (path === undefined) return index.files.map((file) => posix.join(root, file.path));
    return symbolNames(
      index,
      index.files.filter((file) => posix.join(root, file.path) === posix.normalize(path)),
    );
  }

  /** Where `Symbol` or `Symbol.member` is declared in these files, which are relative to the project root. */
  async declarations(project: Project, paths: readonly string[], name: string): Promise<Location[]> {
    const { index } = await this.open(project);
    const root = project.fromRoot(index.root);
    const wanted = new Set(paths);
    const [symbol, member] = name.split(".");
    return index.files
      .filter(({ path }) => wanted.has(posix.join(root, path)))
      .flatMap((source) =>
        index
          .symbolsIn(source)
          .filter((declared) => declared.name === symbol)
          .flatMap((declared): CodeSymbol["members"] =>
            member === undefined ? [declared] : declared.members.filter((it) => it.name === member),
          )
          .map((found) => found.writtenAt ?? { ...found, path: source.path })
          .map(({ path, line, column }) => ({ file: posix.join(index.root, path), line, column })),
      );
  }

  /** Stores the indexes, so that the next start, and the command line, find them ready. */
  save(): void {
    for (const codebase of this.codebases.values()) codebase.save();
  }

  /** The next question looks at the disk again. */
  async refresh(project: Project): Promise<void> {
    const codebase = this.codebases.get(keyOf(project));
    if (codebase) this.codebases.set(keyOf(project), await codebase.refresh());
  }

  private async open(project: Project): Promise<Codebase> {
    const codebase = this.codebases.get(keyOf(project)) ?? (await project.codebase());
    this.codebases.set(keyOf(project), codebase);
    return codebase;
  }
}

/** A codebase holds on to the configuration that it was opened with. */
function keyOf({ root, configuration }: Project): string {
  return JSON.stringify([root, configuration.codebase, configuration.includeTests, configuration.exclude]);
}

function namesIn(codebase: Codebase): CodeNames {
  const { index } = codebase;
  return { modules: moduleNames(codebase), symbols: symbolNames(index, index.files) };
}

function symbolNames(index: CodeIndex, files: CodeIndex["files"]): string[] {
  const names = files
    .flatMap((file) => index.symbolsIn(file))
    .flatMap(({ name, members }) => [name, ...members.map((member) => `${name}.${member.name}`)]);
  return [...new Set(names)];
}
